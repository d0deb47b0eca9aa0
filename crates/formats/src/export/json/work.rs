//! The limit on how much may be searched for the table `next`.

use bungalow_core::grid::{Cell, Grid};
use bungalow_core::search::DistanceField;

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

    /// Does a job for each item. It fails as soon as the rest would be too much at the rate so far,
    /// once enough has been searched to judge that by.
    pub(super) fn map<T: Copy, U>(
        &mut self,
        items: &[T],
        mut job: impl FnMut(T, &mut Self) -> Result<U, PastLimit>,
    ) -> Result<Vec<U>, PastLimit> {
        const SAMPLE: usize = 5_000_000;
        let (before, mut results) = (self.left, Vec::new());
        for (done, &item) in (1..).zip(items) {
            results.push(job(item, self)?);
            let spent = before - self.left;
            if spent > SAMPLE {
                self.foresee((spent / done).saturating_mul(items.len() - done))?;
            }
        }
        Ok(results)
    }

    /// The cheapest way from every cell to a goal.
    pub(super) fn field(&mut self, grid: &Grid, goal: Cell) -> Result<&DistanceField, PastLimit> {
        self.field.refill(grid, [goal]);
        self.spend(self.field.extent() + grid.size().area() / 8)?;
        Ok(&self.field)
    }
}
