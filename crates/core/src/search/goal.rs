//! Where a path is to lead.

use serde::{Deserialize, Serialize};

use crate::grid::Cell;

/// Where a path is to lead, and by which cells. A plain [`Cell`] converts into one.
///
/// ```
/// use bungalow::grid::{Cell, Grid, Size};
/// use bungalow::search::{Goal, Pathfinder};
///
/// let (mut finder, at) = (Pathfinder::new(Grid::new(Size::new(9, 1)?)), |x| Cell::new(x, 0));
/// let to_an_exit = Goal::at(at(0)).or([at(8)]);
/// assert_eq!(finder.find(at(3), to_an_exit.clone()).cost(), 3.0);
/// assert_eq!(finder.find(at(3), to_an_exit.via([at(7)])).cost(), 5.0);
/// # Ok::<(), bungalow::grid::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Goal {
    pub(super) to: Cell,
    #[serde(default)]
    pub(super) or: Vec<Cell>,
    #[serde(default)]
    pub(super) via: Vec<Cell>,
    #[serde(default)]
    pub(super) partial: bool,
    #[serde(default)]
    pub(super) leaving_blocked: bool,
}

impl Goal {
    /// Straight to one cell.
    pub const fn at(to: Cell) -> Self {
        Self { to, or: Vec::new(), via: Vec::new(), partial: false, leaving_blocked: false }
    }

    /// Adds other cells to end on. The path leads to whichever is cheapest to reach.
    pub fn or(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.or.extend(cells);
        self
    }

    /// Adds cells to go by first, in order.
    pub fn via(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.via.extend(cells);
        self
    }

    /// Whether to settle for a [`Partial`](super::Outcome::Partial) path where there is no whole
    /// one. A partial path goes by as many of the `via` cells as it can, and ends as near as it
    /// can, in a straight line, to the first place that it can't reach. Of equally near cells, it
    /// ends on the cheapest to reach.
    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    /// Whether the path may start on a blocked cell, as when a game marks the asking monster's own
    /// cell as blocked. The start then counts as floor of the grid's least cost.
    pub fn leaving_blocked(self, leaving_blocked: bool) -> Self {
        Self { leaving_blocked, ..self }
    }
}

impl From<Cell> for Goal {
    fn from(to: Cell) -> Self {
        Self::at(to)
    }
}
