//! The limit on how much may be searched for the table `next`.

use crate::grid::{Cell, Grid};
use crate::search::DistanceField;

/// The table would be too long, or would take too long to make.
pub(super) struct PastLimit(pub(super) &'static str);

/// How many more cells may be searched.
pub(super) struct Work {
    left: usize,
    field: DistanceField,
}

impl Work {
    pub(super) fn new() -> Self {
        Self { left: 100_000_000, field: DistanceField::default() }
    }

    /// Fails at once if so many more cells would be too many.
    pub(super) fn foresee(&self, cells: usize) -> Result<(), PastLimit> {
        let past = PastLimit("making it takes more than the limit of 100,000,000 cells searched");
        if cells <= self.left { Ok(()) } else { Err(past) }
    }

    pub(super) fn spend(&mut self, cells: usize) -> Result<(), PastLimit> {
        self.foresee(cells)?;
        self.left -= cells;
        Ok(())
    }

    /// The cheapest way from every cell to a goal.
    pub(super) fn field(&mut self, grid: &Grid, goal: Cell) -> Result<&DistanceField, PastLimit> {
        self.field.refill(grid, [goal]);
        self.spend(self.field.extent() + grid.size().area() / 8)?;
        Ok(&self.field)
    }
}
