//! A movement range.

use super::Outcome;
use crate::grid::Cell;

/// Every cell that can be reached for at most some cost.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "movement range")]
pub struct Reach {
    pub(super) outcome: Outcome,
    pub(super) cells: Vec<(Cell, f64)>,
}

impl Reach {
    /// [`Found`](Outcome::Found), or why there are no cells: [`StartBlocked`](Outcome::StartBlocked) or
    /// [`OverLimit`](Outcome::OverLimit).
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Each cell with the cost of getting there, cheapest first. The start is one of them.
    pub fn cells(&self) -> &[(Cell, f64)] {
        &self.cells
    }
}
