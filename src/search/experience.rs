//! What one asker has done on a grid, which decides what it gets prepared.

use serde::{Deserialize, Serialize};

use super::ledger::{Ledger, PREPARING};
use super::partition::Partition;
use super::prepared::{Current, Ground};
use crate::grid::Size;

/// On a grid with no more cells A* is always quick, so a repeatable asker keeps to it. An edit then
/// never changes its choice among equally cheap paths elsewhere.
const SMALL_GRID: usize = 64 * 64;
/// On a grid with more cells, a repeatable asker does without jump points if it can have the
/// hierarchy. They are made in one go, which would hold up its tick.
const LARGE_GRID: usize = 512 * 512;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Experience {
    /// The work of its queries since the last edit, in cells that A* expands.
    work: usize,
    /// Whether the answers, down to ties and effort, must follow from this value alone. If so, what
    /// others have had prepared is not used before it has been earned.
    is_repeatable: bool,
    #[serde(default)]
    ledger: Ledger,
    #[serde(skip)]
    pub(super) regions: Partition,
}

impl Experience {
    pub(crate) fn new(is_repeatable: bool) -> Self {
        Self { is_repeatable, ..Self::default() }
    }

    pub(super) const fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    pub(crate) const fn work(&self) -> usize {
        self.work
    }

    pub(crate) const fn add_work(&mut self, cells: usize) {
        self.work = self.work.saturating_add(cells);
    }

    /// Counts cells that A* has expanded on a grid of this size.
    pub(super) const fn note_search(&mut self, cells: usize, size: Size) {
        self.add_work(cells);
        self.ledger.note_search(cells, self.work > PREPARING * size.area());
    }

    /// Counts a query by the hierarchy. Jump points would save only a little of that.
    pub(super) const fn note_lookup(&mut self, gates: usize, saving: usize) {
        self.add_work(gates / 8);
        self.ledger.note_saving(saving);
    }

    /// For when walking on so many cells may have changed. The regions are left to the caller.
    pub(crate) fn note_edits(&mut self, cells: usize) {
        self.work = 0;
        self.ledger.note_edits(cells);
    }

    /// Whether it has done enough to have the regions and any jump points of such a grid prepared.
    pub(crate) const fn has_earned(&self, size: Size) -> bool {
        let does_without =
            size.area() <= SMALL_GRID || size.area() > LARGE_GRID && !self.ledger.is_over_budget();
        self.work > PREPARING * size.area() && !(self.is_repeatable && does_without)
    }

    /// Whether it may use the hierarchy with no more work on that.
    pub(super) fn has_hierarchy(&self, ground: &Ground) -> bool {
        if self.is_repeatable { self.ledger.is_paid_up() } else { ground.current(None).is_some() }
    }

    /// The hierarchy, if it may use that after the work on it that it has earned.
    pub(super) fn afford<'a>(&mut self, ground: &'a Ground) -> Option<Current<'a>> {
        if !self.is_repeatable {
            self.ledger.afford(ground)
        } else if ground.grid.size().area() > SMALL_GRID {
            self.ledger.afford_by_schedule(ground)
        } else {
            None
        }
    }

    /// What saving it and reading it back would give.
    pub(crate) fn as_saved(&self) -> Self {
        Self { regions: Partition::default(), ledger: self.ledger.clone(), ..*self }
    }

    /// Forgets all that is not saved.
    pub(crate) fn forget_regions(&mut self) {
        self.regions = Partition::default();
    }
}
