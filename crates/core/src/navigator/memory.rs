//! What one caller keeps between routes.

use super::change::Extent;
use super::finders::Finders;
use super::{Change, Profile};
use crate::cache::{Cache, Transient};
use crate::level::Plan;
use crate::search::{Account, Engines, Pathfinder, Query, Scratch};

/// On a grid of at most this many cells A* is always quick, so a run uses nothing else. An edit
/// then never changes the run's choice among equally cheap paths elsewhere.
const SMALL_GRID: usize = 64 * 64;

/// The profile that ignores locks. Locking or unlocking a door does not change its grid.
pub(super) const OPEN_DOORS: Profile = Profile::PLAIN.past_locks();

/// One caller's scratch space for searches, and for a run also its own engines.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    scratch: Transient<Option<Box<Scratch>>>,
    /// A run's routes must not depend on what others have asked, so it has engines of its own for
    /// each profile, the oldest first. Everyone else shares those of the navigator's pathfinders.
    own: Option<Vec<(Profile, Cache<Engines>)>>,
}

impl Memory {
    pub(crate) fn for_a_run() -> Self {
        Self { own: Some(Vec::new()), ..Self::default() }
    }

    /// Tells a run's engines of the cells that have been edited.
    pub(super) fn apply_change(&mut self, finders: &Finders, plan: &Plan, change: &Change) {
        let Some(own) = self.own.as_mut().filter(|_| !change.edited.is_empty()) else { return };
        let Extent::Cells(cells) = &change.edited else { return own.clear() };
        own.retain(|(profile, _)| profile.size <= Finders::LARGEST_REPAIRED);
        let is_only_locks = !change.moves_found_places;
        if is_only_locks && own.iter().all(|it| it.0 != OPEN_DOORS) {
            own.push((OPEN_DOORS, new_engines(finders)));
        }
        for (profile, engines) in own.iter_mut().filter(|it| !(is_only_locks && it.0.passes_locks))
        {
            let (finder, engines) = (finders.of(plan, *profile), engines.get_mut());
            for at in cells.iter().flat_map(|&cell| profile.covering(cell)) {
                engines.charge_edit(finder.grid(), at);
            }
            engines.forget_regions();
        }
    }

    /// Whether this is a run's memory that has engines for [`OPEN_DOORS`], which it gets when a
    /// door is first locked or unlocked.
    pub(super) fn has_seen_locks_turn(&self) -> bool {
        let mut own = self.own.iter().flatten();
        own.any(|(profile, engines)| *profile == OPEN_DOORS && engines.lock().account().is_some())
    }

    /// Forgets which regions the engines have found to be cut off. A saved run does not store that,
    /// so a run must not rely on it.
    pub(crate) fn forget_regions(&mut self) {
        self.own.iter_mut().flatten().for_each(|(_, it)| it.get_mut().forget_regions());
    }

    /// The accounts of a run's engines, which are all that a saved run stores of them.
    pub(crate) fn accounts(&self) -> Vec<(Profile, Account)> {
        let own = self.own.iter().flatten();
        own.filter_map(|(profile, engines)| Some((*profile, engines.lock().account()?.clone())))
            .collect()
    }

    /// Restores a run's engines from saved accounts. Prepared data that matches an account is kept.
    pub(super) fn set_accounts(&mut self, finders: &Finders, accounts: Vec<(Profile, Account)>) {
        let mut old = self.own.take().unwrap_or_default();
        let restored = accounts.into_iter().map(|(profile, account)| {
            let kept = old.iter().position(|it| it.0 == profile).map(|at| old.swap_remove(at).1);
            let mut engines = kept.unwrap_or_else(|| new_engines(finders));
            engines.get_mut().set_account(account);
            (profile, engines)
        });
        self.own = Some(restored.collect());
    }

    pub(super) fn scratch(&mut self) -> &mut Scratch {
        self.scratch.0.get_or_insert_default()
    }

    pub(super) fn query<'a>(
        &'a mut self,
        finders: &Finders,
        finder: &'a Pathfinder,
        profile: Profile,
    ) -> Query<'a> {
        let shared = finder.query(self.scratch.0.get_or_insert_default());
        let Some(own) = &mut self.own else { return shared };
        let at = own.iter().position(|it| it.0 == profile).unwrap_or_else(|| {
            // Engines are kept for no more profiles than grids are. The plain profile's are never
            // dropped.
            if own.len() > Finders::room_for_others(finder.grid().size()) {
                own.remove(usize::from(own[0].0 == Profile::PLAIN));
            }
            own.push((profile, new_engines(finders)));
            own.len() - 1
        });
        Query { engines: &own[at].1, ..shared }
    }
}

fn new_engines(finders: &Finders) -> Cache<Engines> {
    let is_small = finders.plain().grid().size().area() <= SMALL_GRID;
    let budget = if is_small { 0 } else { finders.memory_budget };
    Engines::for_a_run(finders.plain().grid(), budget).into()
}
