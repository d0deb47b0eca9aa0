//! Whether the hierarchy is worth making or repairing now, by what an asker has counted.
//!
//! Searching earns credit, and work on the hierarchy spends it. A query by A* earns what it took, and
//! one by the hierarchy what A* would have taken. Without credit, A* answers. So a hierarchy that
//! does not pay is left stale, and as credit has a cap, no query is held up for long.

use serde::{Deserialize, Serialize};

use super::hierarchy::{Cuts, Plan};
use super::prepared::{Current, Ground};
use crate::grid::Size;

/// Preparing begins once A* has expanded every cell this many times.
pub(super) const PREPARING: usize = 4;
/// A few milliseconds of work, in cells that A* would expand.
const SLICE: usize = 100_000;
/// A search that expands no more than this could not have been any quicker.
const QUICK: usize = 128;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Ledger {
    /// What A* has earned in all.
    earned: usize,
    /// How far the credit is below its cap.
    spent: usize,
    /// Whether the credit ran out before the work did. It then has to build up again.
    is_behind: bool,
    /// Whether the hierarchy has ever answered.
    has_served: bool,
    schedule: Option<Schedule>,
    is_over_budget: bool,
}

/// A repeatable asker's own reckoning of the hierarchy.
///
/// The real one is shared: others may have cut it differently or repaired it already, and a run that
/// is read from a file finds none. So the asker keeps its own cuts, takes each edit to need the most
/// work that it could, and uses the hierarchy from when it has paid for that.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Schedule {
    cuts: Cuts,
    whole: usize,
    for_an_edit: usize,
    owed: usize,
}

impl Ledger {
    /// Counts a search by A*, which is work that the hierarchy could have saved.
    pub(super) const fn note_search(&mut self, expanded: usize, is_calm: bool) {
        let work = expanded.saturating_sub(QUICK);
        self.earned = self.earned.saturating_add(work);
        // While edits outrun the repairs, trying again should cost little beside the searching.
        let is_outrun = self.has_served && !is_calm && self.schedule.is_none();
        self.note_saving(if is_outrun { work / 16 } else { work });
    }

    pub(super) const fn note_saving(&mut self, work: usize) {
        self.spent = self.spent.saturating_sub(work);
    }

    pub(super) fn note_edits(&mut self, cells: usize) {
        if let Some(Schedule { whole, for_an_edit, owed, .. }) = &mut self.schedule {
            *owed = cells.saturating_mul(*for_an_edit).saturating_add(*owed).min(*whole);
        }
    }

    /// Whether a repeatable asker has found that the hierarchy would take too much memory.
    pub(super) const fn is_over_budget(&self) -> bool {
        self.is_over_budget
    }

    /// Whether a repeatable asker owes nothing for the hierarchy.
    pub(super) fn is_paid_up(&self) -> bool {
        self.schedule.as_ref().is_some_and(|schedule| schedule.owed == 0)
    }

    const fn has_earned(&self, size: Size) -> bool {
        self.earned > PREPARING * size.area()
    }

    /// The hierarchy, if it is current or the credit is enough to make it so.
    pub(super) fn afford<'a>(&mut self, ground: &'a Ground) -> Option<Current<'a>> {
        let current = ground.current(None).or_else(|| {
            let cap = SLICE.max(PREPARING * ground.grid.size().area());
            let is_begun = self.has_earned(ground.grid.size()) || ground.has_hierarchy();
            if !is_begun || self.is_behind && self.spent > cap / 2 || ground.is_over_budget() {
                return None;
            }
            let (done, current) =
                ground.advance(None, cap.saturating_sub(self.spent).min(ground.slice));
            self.spent = self.spent.saturating_add(done);
            self.is_behind = current.is_none() && self.spent >= cap;
            current
        });
        self.has_served |= current.is_some();
        current
    }

    /// The same for a repeatable asker: whether there is one follows from this ledger and the grid.
    pub(super) fn afford_by_schedule<'a>(&mut self, ground: &'a Ground) -> Option<Current<'a>> {
        if self.schedule.is_none() && self.has_earned(ground.grid.size()) {
            let plan = Plan::new(&ground.grid, &Cuts::default());
            if plan.most_bytes() > ground.budget {
                return self.give_up();
            }
            let Plan { cuts, work, work_of_an_edit: for_an_edit, .. } = plan;
            self.schedule = Some(Schedule { cuts, whole: work, for_an_edit, owed: work });
        }
        let Schedule { cuts, owed, .. } = self.schedule.as_mut()?;
        if *owed > 0 {
            let payment = SLICE.saturating_sub(self.spent).min(*owed);
            if payment < (*owed).min(SLICE / 2) {
                return None;
            }
            (self.spent, *owed) = (self.spent + payment, *owed - payment);
            if *owed > 0 {
                ground.advance(Some(cuts), payment);
                return None;
            }
        }
        let current =
            ground.current(Some(cuts)).or_else(|| ground.advance(Some(cuts), usize::MAX).1);
        current.filter(|it| it.most_bytes() <= ground.budget).or_else(|| self.give_up())
    }

    fn give_up<T>(&mut self) -> Option<T> {
        *self = Self { is_over_budget: true, ..Self::default() };
        None
    }
}
