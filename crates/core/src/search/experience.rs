//! What one asker has done on a grid, which decides what it gets prepared.

use serde::{Deserialize, Serialize};

use super::ground::{Current, Ground};
use super::ledger::{Ledger, PREPARING, SLICE};
use super::partition::Partition;
use super::prepared::Prepared;
use super::schedule::Schedule;
use crate::grid::Size;

/// On a grid with no more cells A* is always quick, so a repeatable asker keeps to it. An edit then
/// never changes its choice among equally cheap paths elsewhere.
const SMALL_GRID: usize = 64 * 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Experience {
    /// The work of its queries since the last edit, in cells that A* expands.
    work: usize,
    account: Account,
    #[serde(skip)]
    pub(super) regions: Partition,
}

/// How it pays for the hierarchy.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Account {
    /// Its answers, down to ties and effort, must follow from its experience alone. So what others
    /// have had prepared is not used before it has been paid for.
    Schedule(Schedule),
    /// It takes whatever is there.
    #[serde(skip)]
    Ledger(Ledger),
}

impl Default for Experience {
    fn default() -> Self {
        Self::new(false)
    }
}

impl Experience {
    pub(crate) fn new(is_repeatable: bool) -> Self {
        let account = if is_repeatable {
            Account::Schedule(Schedule::default())
        } else {
            Account::Ledger(Ledger::default())
        };
        Self { work: 0, account, regions: Partition::default() }
    }

    const fn is_repeatable(&self) -> bool {
        matches!(self.account, Account::Schedule(_))
    }

    pub(crate) const fn work(&self) -> usize {
        self.work
    }

    /// Counts work on another grid as done on this one, but no more than can be acted on in a tick.
    pub(crate) fn inherit(&mut self, work: usize) {
        self.work = self.work.saturating_add(work.min(SLICE));
    }

    /// Counts cells that A* has expanded.
    pub(super) fn note_search(&mut self, cells: usize) {
        self.work = self.work.saturating_add(cells);
        // A search that expands no more than this could not have been any quicker.
        let avoidable = cells.saturating_sub(128);
        match &mut self.account {
            Account::Ledger(ledger) => ledger.note_search(avoidable),
            Account::Schedule(schedule) => schedule.note_search(avoidable),
        }
    }

    /// Counts a query by the hierarchy. Jump points would save only a little of that.
    pub(super) const fn note_lookup(&mut self, gates: usize, saving: usize) {
        self.work = self.work.saturating_add(gates / 8);
        match &mut self.account {
            Account::Ledger(ledger) => ledger.note_saving(saving),
            Account::Schedule(schedule) => schedule.note_saving(saving),
        }
    }

    /// For when walking on so many cells may have changed. The regions are left to the caller.
    pub(crate) fn note_edits(&mut self, cells: usize) {
        self.work = 0;
        match &mut self.account {
            Account::Ledger(ledger) => ledger.note_edit(),
            Account::Schedule(schedule) => schedule.note_edits(cells),
        }
    }

    /// Whether it has done enough for the regions and any jump points of such a grid to be begun.
    pub(crate) const fn has_earned(&self, size: Size) -> bool {
        self.work > PREPARING * size.area() && !(self.is_repeatable() && size.area() <= SMALL_GRID)
    }

    /// Those, if it may use them after the work on them that it has earned.
    pub(super) fn prepared<'a>(&self, ground: &'a Ground) -> Option<&'a Prepared> {
        let size = ground.grid.size();
        if !self.has_earned(size) {
            ground.prepared().filter(|_| !self.is_repeatable())
        } else if self.is_repeatable() {
            let paid = (self.work - PREPARING * size.area()).saturating_mul(2);
            ground.prepare(|_| paid).filter(|prepared| prepared.work <= paid)
        } else {
            ground.prepare(|done| done.saturating_add(ground.slice))
        }
    }

    /// Whether it may use the hierarchy with no more work on that.
    pub(super) fn has_hierarchy(&self, ground: &Ground) -> bool {
        match &self.account {
            Account::Ledger(_) => ground.current(None).is_some(),
            Account::Schedule(schedule) => schedule.is_paid_up(),
        }
    }

    /// The hierarchy, if it may use that after the work on it that it has earned.
    pub(super) fn afford<'a>(&mut self, ground: &'a Ground) -> Option<Current<'a>> {
        match &mut self.account {
            Account::Ledger(ledger) => ledger.afford(ground),
            Account::Schedule(_) if ground.grid.size().area() <= SMALL_GRID => None,
            Account::Schedule(schedule) => schedule.afford(ground),
        }
    }

    /// For when the hierarchy has had too few bits for a query.
    pub(super) fn widen(&mut self, ground: &Ground) {
        match &mut self.account {
            Account::Ledger(_) => ground.widen(),
            Account::Schedule(schedule) => schedule.widen(),
        }
    }

    /// What saving it and reading it back would give.
    pub(crate) fn as_saved(&self) -> Self {
        Self { work: self.work, account: self.account.clone(), regions: Partition::default() }
    }

    /// Forgets all that is not saved.
    pub(crate) fn forget_regions(&mut self) {
        self.regions = Partition::default();
    }
}
