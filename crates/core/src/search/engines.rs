//! Prepares the engines that a grid's [`Account`] has earned, a slice at a time, and keeps them.

use std::sync::{Arc, OnceLock};

use super::account::{Account, Estimate, FastEngine, Planning};
use super::hierarchy::{Blueprint, Cuts, Design, Hierarchy, Scale};
use super::jump::{JumpGraph, JumpGraphBuilder};
use super::key_search::KeyFields;
use super::partition::Partition;
use super::scratch::Engine;
use crate::grid::{Cell, Grid};

/// The most work on an engine's first making that a game's query does before A* answers it: about a
/// millisecond.
const MAX_WORK_WAITED_FOR: usize = 30_000;
/// How many times dearer the worst repair is than a usual one. On the benchmark maps it is 3 to 9.
const WORST_TO_USUAL_REPAIR: usize = 6;

/// How a slice of preparing has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Ready,
    Unfinished,
    /// It can't be made as the account has it, which for the hierarchy may be with no plan yet.
    Failed,
}

#[derive(Clone, Debug, Default)]
enum Jumps {
    #[default]
    Unmade,
    Making(Box<JumpGraphBuilder>),
    Made(Arc<JumpGraph>),
    GivenUp,
}

/// The account of one grid, and what has been prepared for it. A clone shares the tables.
#[derive(Clone, Debug)]
pub(crate) struct Engines {
    account: Account,
    /// The bytes that the jump points, the hierarchy and the key fields may take together.
    budget: usize,
    /// The most work on preparing that one query may do.
    pub(super) work_per_query: usize,
    /// Whether A* answers while an engine is first made. A run waits for that, as its answers must not
    /// depend on how far the making has got.
    is_paced: bool,
    /// What A* has found to be cut off.
    pub(super) regions: Partition,
    jumps: Jumps,
    /// It is of the design in the account.
    hierarchy: Option<Arc<Hierarchy>>,
    key_fields: OnceLock<Option<Arc<KeyFields>>>,
}

impl Engines {
    pub(crate) fn new(grid: &Grid, budget: usize) -> Self {
        Self {
            account: Account::new(grid),
            budget,
            work_per_query: usize::MAX,
            is_paced: true,
            regions: Partition::default(),
            jumps: Jumps::Unmade,
            hierarchy: None,
            key_fields: OnceLock::new(),
        }
    }

    /// Those of a run, whose answers follow from the account alone.
    pub(crate) fn for_a_run(grid: &Grid, budget: usize) -> Self {
        Self { is_paced: false, ..Self::new(grid, budget) }
    }

    /// The account, unless there is no memory for any engine but A*, so that it does not matter.
    pub(crate) fn account(&self) -> Option<&Account> {
        (self.budget > 0).then_some(&self.account)
    }

    /// Goes on from a saved account, with as much of what is prepared as suits that.
    pub(crate) fn set_account(&mut self, account: Account) {
        self.hierarchy.take_if(|_| account.hierarchy != self.account.hierarchy);
        if account.is_edited || account.jumps_failed {
            self.jumps = Jumps::Unmade;
        }
        self.key_fields.take();
        self.account = account;
    }

    pub(crate) fn forget_regions(&mut self) {
        self.regions = Partition::default();
    }

    /// The engine for a query. One that has been paid for is first made ready.
    #[inline]
    pub(super) fn choose(&mut self, grid: &Grid, is_short_trip: bool) -> Engine {
        let mut work = self.work_per_query;
        while self.account().is_some_and(|account| account.is_paid(grid, is_short_trip)) {
            let wanted = self.account.wanted(grid);
            if self.is_paced && self.is_new(wanted) {
                work = work.min(MAX_WORK_WAITED_FOR);
            }
            match self.make(grid, wanted, &mut work) {
                Status::Ready => return self.ready(wanted).unwrap_or(Engine::AStar),
                Status::Failed if self.fall_back(grid, wanted) => {}
                Status::Failed | Status::Unfinished => break,
            }
        }
        Engine::AStar
    }

    /// Credits the work that A* has done. From half of the price on, this also does twice that work of
    /// preparing, so that the engine is ready by the time it is paid for.
    pub(super) fn credit_search(&mut self, grid: &Grid, work: usize) {
        self.account.credit_search(grid, work);
        let Some(account) = self.account().filter(|it| it.is_half_paid(grid)) else { return };
        let (wanted, is_paid) = (account.wanted(grid), account.is_paid(grid, false));
        // Once it is paid for, `choose` makes the repairs, and has done a part of any first making.
        if !is_paid || self.is_new(wanted) {
            let done = if is_paid { MAX_WORK_WAITED_FOR } else { 0 };
            self.make(grid, wanted, &mut (2 * work).min(self.work_per_query.saturating_sub(done)));
        }
    }

    /// Credits the work that the hierarchy has spared A*.
    pub(super) fn credit_saving(&mut self, grid: &Grid, work: usize) {
        self.account.credit_saving(grid, work);
    }

    /// Charges for a change in how a cell is walked on, and drops what that has made wrong.
    pub(crate) fn charge_edit(&mut self, grid: &Grid, cell: Cell) {
        if let Some(hierarchy) = &mut self.hierarchy {
            Arc::make_mut(hierarchy).invalidate(cell);
        }
        self.jumps = Jumps::Unmade;
        self.key_fields.take();
        self.account.charge_edit(grid);
    }

    /// Lets jump points be tried again, on a grid that has been edited.
    pub(super) const fn forget_edits(&mut self) {
        (self.account.is_edited, self.account.jumps_failed) = (false, false);
    }

    /// Does so much work on every engine that suits the grid, without waiting for queries to pay for
    /// it. Returns whether none is left.
    pub(super) fn prepare(&mut self, grid: &Grid, mut work: usize) -> bool {
        if self.account.wanted(grid) == FastEngine::JumpPoints {
            match self.make_jumps(grid, &mut work) {
                Status::Ready => {}
                Status::Unfinished => return false,
                Status::Failed => self.account.jumps_failed = true,
            }
        }
        let is_done = loop {
            // If it fits only without the jump points, it waits for the edit that drops them.
            if let Planning::Planned(Estimate { bytes, .. }) = self.account.hierarchy
                && bytes > self.room_for_hierarchy(grid)
            {
                break true;
            }
            match self.make_hierarchy(grid, &mut work) {
                Status::Failed if self.fall_back(grid, FastEngine::Hierarchy) => {}
                status => break status != Status::Unfinished,
            }
        };
        self.account.fill(grid);
        is_done
    }

    /// Whether an engine has yet to be made for the first time.
    fn is_new(&self, engine: FastEngine) -> bool {
        match engine {
            FastEngine::JumpPoints => !matches!(self.jumps, Jumps::Made(_)),
            FastEngine::Hierarchy => self.hierarchy.as_ref().is_none_or(|it| it.is_new()),
        }
    }

    fn ready(&self, engine: FastEngine) -> Option<Engine> {
        match engine {
            FastEngine::JumpPoints => self.jumps().map(Engine::JumpPoints),
            FastEngine::Hierarchy => self.hierarchy().map(Engine::Hierarchy),
        }
    }

    /// Works on an engine, and takes what it has done off `work`.
    #[inline]
    fn make(&mut self, grid: &Grid, engine: FastEngine, work: &mut usize) -> Status {
        match engine {
            FastEngine::JumpPoints => self.make_jumps(grid, work),
            FastEngine::Hierarchy => self.make_hierarchy(grid, work),
        }
    }

    /// Notes in the account that an engine has failed, and returns whether there is more to try.
    fn fall_back(&mut self, grid: &Grid, failed: FastEngine) -> bool {
        match failed {
            FastEngine::JumpPoints => self.account.jumps_failed = true,
            FastEngine::Hierarchy if self.account.hierarchy == Planning::TooLarge => return false,
            FastEngine::Hierarchy => self.plan_hierarchy(grid),
        }
        true
    }

    fn make_jumps(&mut self, grid: &Grid, work: &mut usize) -> Status {
        let taken = self.hierarchy.as_ref().map_or(0, |hierarchy| hierarchy.bytes());
        let budget = self.room_for_engines(grid).saturating_sub(taken);
        loop {
            match &mut self.jumps {
                Jumps::Made(_) => return Status::Ready,
                Jumps::GivenUp => return Status::Failed,
                _ if *work == 0 => return Status::Unfinished,
                Jumps::Unmade => {
                    self.jumps = Jumps::Making(Box::new(JumpGraphBuilder::new(grid, budget)));
                }
                Jumps::Making(making) => {
                    let hierarchy_fits =
                        || Blueprint::new(grid, &Cuts::default()).bytes() <= budget;
                    match making.step(grid, hierarchy_fits) {
                        Some(done) => *work = work.saturating_sub(done),
                        None => self.jumps = Jumps::GivenUp,
                    }
                }
            }
            self.jumps = match std::mem::take(&mut self.jumps) {
                Jumps::Making(it) if it.is_done() => Jumps::Made(Arc::new(it.into_graph())),
                unfinished => unfinished,
            };
        }
    }

    fn make_hierarchy(&mut self, grid: &Grid, work: &mut usize) -> Status {
        if self.hierarchy.as_ref().is_some_and(|hierarchy| hierarchy.is_current()) {
            return Status::Ready;
        }
        let budget = self.room_for_hierarchy(grid);
        let design = match &self.account.hierarchy {
            Planning::Planned(Estimate { design, .. }) if design.scale.suits(grid) => design,
            _ => return Status::Failed,
        };
        let blank = || Arc::new(Hierarchy::new(Blueprint::new(grid, &design.cuts), design.scale));
        let hierarchy = Arc::make_mut(self.hierarchy.get_or_insert_with(blank));
        *work = work.saturating_sub(hierarchy.advance(grid, *work, budget));
        if hierarchy.is_current() {
            Status::Ready
        } else if hierarchy.has_overflowed() || !hierarchy.fits(budget) {
            Status::Failed
        } else {
            Status::Unfinished
        }
    }

    /// Begins again with more bits for the costs, unless another thread has seen to that.
    pub(super) fn widen(&mut self, grid: &Grid, too_narrow: &Arc<Hierarchy>) {
        if self.hierarchy.as_ref().is_some_and(|own| Arc::ptr_eq(own, too_narrow)) {
            self.plan_hierarchy(grid);
        }
    }

    /// Plans the hierarchy for the first time, or after it has failed, and charges its price.
    fn plan_hierarchy(&mut self, grid: &Grid) {
        let (room, old) = (self.room_for_hierarchy(grid), self.hierarchy.take());
        let scale = match &self.account.hierarchy {
            Planning::Planned(Estimate { design, .. }) if design.scale.suits(grid) => {
                // It has either outgrown the budget, or met costs that need more bits.
                design.scale.widened().filter(|_| old.is_none_or(|old| old.fits(room)))
            }
            _ => Some(Scale::of(grid)),
        };
        let mut planning = Planning::TooLarge;
        if let Some(scale) = scale {
            let blueprint = Blueprint::new(grid, &Cuts::default());
            let design = Design { cuts: blueprint.cuts.clone(), scale };
            let making = blueprint.work as i64;
            let repair = (blueprint.work_of_an_edit / WORST_TO_USUAL_REPAIR) as i64;
            let hierarchy = Hierarchy::new(blueprint, scale);
            let bytes = hierarchy.final_bytes();
            if bytes <= self.room_for_engines(grid) {
                planning = Planning::Planned(Estimate { design, making, repair, bytes });
                self.hierarchy = (bytes <= room).then(|| hierarchy.into());
            }
        }
        self.account.charge_plan(grid, planning);
    }

    /// A quarter of the budget is kept for key fields, on a grid that has keys to fetch.
    fn room_for_key_fields(&self, grid: &Grid) -> usize {
        if grid.keys_to_fetch().is_empty() { 0 } else { self.budget / 4 }
    }

    fn room_for_engines(&self, grid: &Grid) -> usize {
        self.budget - self.room_for_key_fields(grid)
    }

    fn room_for_hierarchy(&self, grid: &Grid) -> usize {
        self.room_for_engines(grid).saturating_sub(self.jumps().map_or(0, |jumps| jumps.bytes()))
    }

    /// The fields for fetching keys, if the grid suits them.
    pub(super) fn key_fields(&self, grid: &Grid) -> Option<Arc<KeyFields>> {
        let make = || KeyFields::of(grid, self.room_for_key_fields(grid)).map(Arc::new);
        self.key_fields.get_or_init(make).clone()
    }

    /// The jump points, if they have been made.
    pub(super) fn jumps(&self) -> Option<Arc<JumpGraph>> {
        if let Jumps::Made(graph) = &self.jumps { Some(Arc::clone(graph)) } else { None }
    }

    /// The hierarchy, if it is right for the grid as that is now.
    pub(super) fn hierarchy(&self) -> Option<Arc<Hierarchy>> {
        self.hierarchy.clone().filter(|hierarchy| hierarchy.is_current())
    }

    pub(super) fn bytes(&self) -> usize {
        self.regions.bytes()
            + self.jumps().map_or(0, |jumps| jumps.bytes())
            + self.hierarchy.as_ref().map_or(0, |hierarchy| hierarchy.bytes())
            + self.key_fields.get().into_iter().flatten().map(|it| it.bytes()).sum::<usize>()
    }
}
