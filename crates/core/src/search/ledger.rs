//! Whether the hierarchy is worth making or repairing now, by what an asker has counted.
//!
//! Searching earns credit, and work on the hierarchy spends it. A query by A* earns what it took, and
//! one by the hierarchy what A* would have taken. Without credit, A* answers. While it does, each edit
//! is charged what a repair would have taken. So a hierarchy that would not pay is left as it is, and
//! as credit has a cap, no query is held up for long.

use super::ground::{Current, Ground};

/// Preparing begins once A* has expanded every cell this many times.
pub(super) const PREPARING: usize = 4;
/// A few milliseconds of work, in cells that A* would expand.
pub(super) const SLICE: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Ledger {
    /// What A* has earned in all.
    earned: usize,
    /// How far the credit is below its cap.
    spent: usize,
    /// Whether the credit ran out before the work did. It then has to build up again.
    is_behind: bool,
    /// What a repair has taken of late. Until one is done it is a guess, and 0 until there is a plan.
    repair: usize,
    /// Whether the grid has been edited since the last query.
    is_edited: bool,
    /// Whether the hierarchy answered the last query.
    has_served: bool,
    /// How many queries by A* have come after an edit.
    edits: usize,
    /// The charges for those that are still to be taken from what searching earns.
    debt: usize,
}

impl Ledger {
    /// Counts work by A* that the hierarchy could have saved.
    pub(super) fn note_search(&mut self, work: usize) {
        if std::mem::take(&mut self.is_edited) {
            self.edits += 1;
            self.debt = (self.debt + self.repair).min(32 * self.repair);
        }
        // A little is always kept, in case repairs have become cheaper than they were.
        let charge = self.debt.min(work - work / 128);
        (self.earned, self.debt) = (self.earned.saturating_add(work), self.debt - charge);
        self.spent = self.spent.saturating_sub(work - charge);
        self.has_served = false;
    }

    /// Counts a query by the hierarchy.
    pub(super) const fn note_saving(&mut self, work: usize) {
        self.spent = self.spent.saturating_sub(work);
        (self.has_served, self.is_edited, self.debt) = (true, false, 0);
    }

    pub(super) const fn note_edit(&mut self) {
        self.is_edited = true;
    }

    /// The hierarchy, if it is current or the credit is enough to make it so.
    pub(super) fn afford<'a>(&mut self, ground: &'a Ground) -> Option<Current<'a>> {
        ground.current(None).or_else(|| self.catch_up(ground))
    }

    fn catch_up<'a>(&mut self, ground: &'a Ground) -> Option<Current<'a>> {
        let threshold = PREPARING * ground.grid.size().area();
        let cap = SLICE.max(threshold);
        if self.repair == 0 {
            // On the benchmark maps, most repairs take from a third to a ninth of the most.
            self.repair = 1 + ground.work_of_an_edit(self.earned > threshold)? / 6;
            self.spent = cap.min(self.edits.saturating_mul(self.repair));
            self.is_behind = true;
        }
        if self.is_behind && self.spent > cap / 2 || ground.is_over_budget() {
            return None;
        }
        let (done, current) = ground.advance(None, (cap - self.spent).min(ground.slice));
        if self.has_served {
            self.repair = 1 + (15 * self.repair + done) / 16;
        }
        self.spent = cap.min(self.spent.saturating_add(done));
        self.is_behind = current.is_none() && self.spent == cap;
        current
    }
}
