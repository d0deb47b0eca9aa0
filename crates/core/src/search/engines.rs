//! Which engine answers a query. Games and runs go by the same rule:
//!
//! A* answers until it has done as much work as preparing something faster would take. Then jump
//! points answer if the ground is even and has never been edited, and the hierarchy otherwise. Each
//! edit is charged its likely repair, each query is credited with what A* took or would have taken,
//! and A* answers again while the balance is below zero.
//!
//! All work is counted in cells that A* would expand in the same time. The rule reads only the
//! [`Account`] and the grid, and never how far the preparing has really got. So a run that has saved
//! its account goes on with the same answers, down to the choice among equally cheap paths.

use std::sync::{Arc, OnceLock};

use super::hierarchy::{Cuts, Design, Hierarchy, Plan, Scale};
use super::jump::{JumpGraph, Making};
use super::key_search::KeyFields;
use super::partition::Partition;
use super::scratch::Engine;
use crate::grid::{Cell, Grid};

/// The work for each cell that A* does before anything is prepared. It is about what making the jump
/// points takes on the benchmark maps.
const OPENING_PRICE: i64 = 3;
/// So much of the hierarchy's price is let off, as nobody would notice it: a few milliseconds.
const UNNOTICED: i64 = 100_000;
/// The most work on making an engine that a game's query does before A* answers it: about a millisecond.
/// Afterwards it may do twice what A* did.
const SLICE: usize = 30_000;
/// The hierarchy answers for no less work than this, or than twice a large grid's width and height
/// together. So it could not have saved that much.
const LEAST_WORK: usize = 384;
/// A trip is short if its ends are no more steps apart than this. It seldom pays for a repair, so on
/// an edited grid it goes by A* until the account is full.
const SHORT_TRIP: usize = 32;
/// How many times dearer the worst repair is than a usual one. On the benchmark maps it is 3 to 9.
const WORST_REPAIR: usize = 6;

/// All that the choice of engine depends on, beside the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Account {
    /// The credits less the charges. It is kept within the [price](Self::price) either side of zero,
    /// so that neither a calm spell nor a storm of edits is remembered for long.
    pub(crate) balance: i64,
    /// False once the grid has been edited, or jump points have proved to be of no use on it.
    pub(crate) may_jump: bool,
    pub(crate) hierarchy: Quote,
}

/// What is known of the hierarchy before it is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Quote {
    Unplanned,
    /// How it is to be made, the work of that, and the work of a usual repair.
    Planned(Design, i64, i64),
    /// It would take more memory than the budget.
    TooLarge,
}

impl Account {
    fn wants_jumps(&self, grid: &Grid) -> bool {
        self.may_jump && JumpGraph::suits(grid)
    }

    /// The work of preparing the engine that is next in line.
    fn price(&self, grid: &Grid) -> i64 {
        match self.hierarchy {
            Quote::Planned(_, making, _) => making.max(1),
            _ => OPENING_PRICE * grid.size().area() as i64,
        }
    }

    fn add(&mut self, grid: &Grid, work: i64) {
        let price = self.price(grid);
        self.balance = self.balance.saturating_add(work).clamp(-price, price);
    }
}

/// How a slice of preparing has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Ready,
    Unfinished,
    /// It can't be made as the account has it.
    Failed,
}

#[derive(Clone, Debug, Default)]
enum Jumps {
    #[default]
    Unmade,
    Making(Box<Making>),
    Made(Arc<JumpGraph>),
    GivenUp,
}

/// The account of one grid, and what has been prepared for it. A clone shares the tables.
#[derive(Clone, Debug)]
pub(crate) struct Engines {
    account: Account,
    /// The bytes that the jump points and the hierarchy may take together.
    budget: usize,
    /// The most work on preparing that one query may do.
    pub(super) slice: usize,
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
        let mut account = Account { balance: 0, may_jump: true, hierarchy: Quote::Unplanned };
        account.add(grid, i64::MIN);
        let (regions, jumps, key_fields) = Default::default();
        Self {
            account,
            budget,
            slice: usize::MAX,
            is_paced: true,
            regions,
            jumps,
            hierarchy: None,
            key_fields,
        }
    }

    /// Those of a run, whose answers follow from the account alone.
    pub(crate) fn for_a_run(grid: &Grid, budget: usize) -> Self {
        Self { is_paced: false, ..Self::new(grid, budget) }
    }

    /// False if there is no memory for any engine but A*, so that the account does not matter.
    pub(crate) const fn has_account(&self) -> bool {
        self.budget > 0
    }

    pub(crate) fn account(&self) -> Option<Account> {
        self.has_account().then(|| self.account.clone())
    }

    /// Goes on from a saved account, with as much of what is prepared as suits that.
    pub(crate) fn set_account(&mut self, account: Account) {
        self.hierarchy.take_if(|_| account.hierarchy != self.account.hierarchy);
        if !account.may_jump {
            self.jumps = Jumps::Unmade;
        }
        self.key_fields.take();
        self.account = account;
    }

    pub(crate) fn forget_regions(&mut self) {
        self.regions = Partition::default();
    }

    /// Whether the grid has earned a hierarchy, though that may be unfinished or in need of repair.
    pub(super) const fn has_planned_hierarchy(&self) -> bool {
        matches!(self.account.hierarchy, Quote::Planned(..))
    }

    /// The engine for a query. If the balance allows, it is first made ready.
    #[inline]
    pub(super) fn choose(&mut self, grid: &Grid, from: Cell, to: Cell) -> Engine {
        let mut work = self.slice;
        let least = if !self.account.may_jump && is_short(grid, from, to) {
            self.account.price(grid)
        } else {
            0
        };
        while self.account.balance >= least && self.budget > 0 {
            let wants_jumps = self.account.wants_jumps(grid);
            if self.is_paced && self.is_new(wants_jumps) {
                work = work.min(SLICE);
            }
            match self.make(grid, wants_jumps, &mut work) {
                Status::Ready => return self.ready(wants_jumps),
                Status::Unfinished => break,
                Status::Failed if wants_jumps => self.account.may_jump = false,
                Status::Failed if self.account.hierarchy == Quote::TooLarge => break,
                Status::Failed => self.plan_again(grid),
            }
        }
        Engine::AStar
    }

    /// Whether an engine has yet to be made for the first time.
    fn is_new(&self, jumps: bool) -> bool {
        if jumps {
            !matches!(self.jumps, Jumps::Made(_))
        } else {
            self.hierarchy.as_ref().is_none_or(|it| it.is_new())
        }
    }

    fn ready(&self, wants_jumps: bool) -> Engine {
        let engine = if wants_jumps {
            self.jumps().map(Engine::JumpPoints)
        } else {
            self.hierarchy().map(Engine::Hierarchy)
        };
        engine.unwrap_or(Engine::AStar)
    }

    /// Credits the work that A* has done. Once half of the price is paid, the preparing keeps pace
    /// with the rest, so that no one query has to wait for all of it.
    pub(super) fn credit_search(&mut self, grid: &Grid, work: usize) {
        let across = (grid.size().width() + grid.size().height()) as usize;
        let unsaved = if self.account.may_jump { 0 } else { LEAST_WORK.max(2 * across) };
        self.account.add(grid, work.saturating_sub(unsaved) as i64);
        let (balance, jumps) = (self.account.balance, self.account.wants_jumps(grid));
        let is_due =
            balance >= -self.account.price(grid) / 2 && (balance < 0 || self.is_new(jumps));
        if is_due && self.budget > 0 {
            // With a balance to spend, choosing has had its share of the slice.
            let left = self.slice.saturating_sub(if balance < 0 { 0 } else { SLICE });
            self.make(grid, jumps, &mut (2 * work).min(left));
        }
    }

    /// Credits the work that A* has been spared.
    pub(super) fn credit_saving(&mut self, grid: &Grid, work: usize) {
        self.account.add(grid, work as i64);
    }

    /// Charges for a change in how a cell is walked on.
    pub(crate) fn charge_edit(&mut self, grid: &Grid, cell: Cell) {
        if let Some(hierarchy) = &mut self.hierarchy {
            Arc::make_mut(hierarchy).spoil(cell);
        }
        self.jumps = Jumps::Unmade;
        self.key_fields.take();
        let account = &mut self.account;
        match account.hierarchy {
            // Before its first query, a grid is still being drawn.
            Quote::Unplanned => account.may_jump &= account.balance <= -account.price(grid),
            Quote::Planned(_, _, repair) => {
                account.may_jump = false;
                account.add(grid, repair.saturating_neg());
            }
            // Jump points are then all that there is, and have to be made from nothing.
            Quote::TooLarge => {
                account.may_jump = true;
                account.add(grid, i64::MIN);
            }
        }
    }

    /// Lets jump points be tried again, on a grid that has been edited.
    pub(super) const fn forgive_edits(&mut self) {
        self.account.may_jump = true;
    }

    /// Does so much work on every engine that suits the grid, without waiting for queries to pay for
    /// it. Returns whether none is left.
    pub(super) fn prepare(&mut self, grid: &Grid, mut work: usize) -> bool {
        if self.account.wants_jumps(grid) {
            match self.make(grid, true, &mut work) {
                Status::Ready => {}
                Status::Unfinished => return false,
                Status::Failed => self.account.may_jump = false,
            }
        }
        let is_done = loop {
            match self.make(grid, false, &mut work) {
                Status::Failed if self.account.hierarchy != Quote::TooLarge => {
                    self.plan_again(grid);
                }
                status => break status != Status::Unfinished,
            }
        };
        self.account.balance = self.account.price(grid);
        is_done
    }

    /// Works on the jump points or on the hierarchy, and takes what it has done off `work`.
    #[inline]
    fn make(&mut self, grid: &Grid, jumps: bool, work: &mut usize) -> Status {
        if jumps { self.make_jumps(grid, work) } else { self.make_hierarchy(grid, work) }
    }

    fn make_jumps(&mut self, grid: &Grid, work: &mut usize) -> Status {
        let budget = self.budget;
        loop {
            match &mut self.jumps {
                Jumps::Made(_) => return Status::Ready,
                Jumps::GivenUp => return Status::Failed,
                _ if *work == 0 => return Status::Unfinished,
                Jumps::Unmade => self.jumps = Jumps::Making(Box::new(Making::new(grid, budget))),
                Jumps::Making(making) => {
                    let hierarchy_fits = || Plan::new(grid, &Cuts::default()).bytes() <= budget;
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
        let budget = self.room_for_hierarchy();
        let Quote::Planned(design, ..) = &self.account.hierarchy else { return Status::Failed };
        if !design.scale.suits(grid) {
            return Status::Failed;
        }
        let blank = || Arc::new(Hierarchy::new(Plan::new(grid, &design.cuts), design.scale));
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

    fn room_for_hierarchy(&self) -> usize {
        self.budget.saturating_sub(self.jumps().map_or(0, |jumps| jumps.bytes()))
    }

    /// Begins again with more bits for the costs, unless another thread has seen to that.
    pub(super) fn widen(&mut self, grid: &Grid, too_narrow: &Arc<Hierarchy>) {
        if self.hierarchy.as_ref().is_some_and(|own| Arc::ptr_eq(own, too_narrow)) {
            self.plan_again(grid);
        }
    }

    /// Plans the hierarchy for the first time, or after it has failed, and charges its price.
    fn plan_again(&mut self, grid: &Grid) {
        let (budget, old) = (self.room_for_hierarchy(), self.hierarchy.take());
        let scale = match &self.account.hierarchy {
            Quote::Planned(design, ..) if design.scale.suits(grid) => {
                // It has either outgrown the budget, or met costs that need more bits.
                design.scale.widened().filter(|_| old.is_none_or(|old| old.fits(budget)))
            }
            _ => Some(Scale::of(grid)),
        };
        self.account.hierarchy = Quote::TooLarge;
        if let Some(scale) = scale {
            let plan = Plan::new(grid, &Cuts::default());
            let (making, repair) = (plan.work as i64, (plan.work_of_an_edit / WORST_REPAIR) as i64);
            let design = Design { cuts: plan.cuts.clone(), scale };
            self.hierarchy =
                Some(Arc::new(Hierarchy::new(plan, scale))).filter(|it| it.fits(budget));
            if self.hierarchy.is_some() {
                self.account.hierarchy = Quote::Planned(design, making, repair);
            }
        }
        self.account.balance = UNNOTICED - self.account.price(grid).max(UNNOTICED);
    }

    /// The fields for fetching keys, if the grid suits them. They may take a quarter of the budget again.
    pub(super) fn key_fields(&self, grid: &Grid) -> Option<Arc<KeyFields>> {
        self.key_fields.get_or_init(|| KeyFields::of(grid, self.budget / 4).map(Arc::new)).clone()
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
    }
}

#[inline]
pub(super) fn is_short(grid: &Grid, from: Cell, to: Cell) -> bool {
    grid.geometry().steps_between(from, to) <= SHORT_TRIP
}
