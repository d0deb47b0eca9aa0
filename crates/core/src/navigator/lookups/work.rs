//! The limit on how much may be searched for the lookups.

use crate::grid::{Cell, Grid};
use crate::navigator::TooMany;
use crate::search::DistanceField;

/// How many more cells may be searched.
pub(super) struct Work {
    left: usize,
    field: DistanceField,
}

impl Work {
    const MAX_CELLS: usize = 100_000_000;
    /// Setting up a search and reading its result scans the whole grid. Scanning this many cells
    /// takes as long as searching one.
    const SCANNED_PER_SEARCHED: usize = 8;

    pub(super) fn new() -> Self {
        Self { left: Self::MAX_CELLS, field: DistanceField::default() }
    }

    pub(super) const fn left(&self) -> usize {
        self.left
    }

    /// Fails if searching `cells` more would pass the limit. It spends nothing.
    pub(super) fn ensure_left(&self, cells: usize) -> Result<(), TooMany> {
        (cells <= self.left).then_some(()).ok_or(TooMany::LookupWork)
    }

    pub(super) fn spend(&mut self, cells: usize) -> Result<(), TooMany> {
        self.ensure_left(cells)?;
        self.left -= cells;
        Ok(())
    }

    /// The cheapest way from every cell to a goal.
    pub(super) fn field(&mut self, grid: &Grid, goal: Cell) -> Result<&DistanceField, TooMany> {
        self.field.refill(grid, [goal]);
        self.spend(self.field.extent() + grid.size().area() / Self::SCANNED_PER_SEARCHED)?;
        Ok(&self.field)
    }
}
