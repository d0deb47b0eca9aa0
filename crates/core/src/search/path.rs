//! The answers to queries: a path, and a movement range.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::grid::{Cell, Grid};

/// How a query ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// The path ends at the goal.
    Found,
    /// The path stops short of the goal. It may be the start alone.
    Partial,
    /// Both ends are walkable, but nothing joins them.
    Unreachable,
    /// The start can't be stood on.
    StartBlocked,
    /// The goal can't be stood on.
    GoalBlocked,
    /// It is not known whether there is a path: there are too many ways to take the keys, or too
    /// much floor to count turns on.
    OverLimit,
}

impl Outcome {
    /// The outcome's name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Partial => "partial",
            Self::Unreachable => "unreachable",
            Self::StartBlocked => "start-blocked",
            Self::GoalBlocked => "goal-blocked",
            Self::OverLimit => "over-limit",
        }
    }

    /// Whether the goal can be reached, or `None` if the search could not tell.
    pub const fn is_reachable(self) -> Option<bool> {
        match self {
            Self::Found => Some(true),
            Self::Partial | Self::Unreachable | Self::StartBlocked | Self::GoalBlocked => {
                Some(false)
            }
            Self::OverLimit => None,
        }
    }

    /// The outcome that is settled by the two ends alone, if one of them is blocked.
    #[inline]
    pub(crate) fn of_blocked_end(grid: &Grid, from: Cell, to: Cell) -> Option<Self> {
        if !grid.is_walkable(from) {
            return Some(Self::StartBlocked);
        }
        // A goal that only lacks its key is not blocked in itself.
        let shut =
            || if grid.tile(to).is_walkable() { Self::Unreachable } else { Self::GoalBlocked };
        (!grid.is_walkable(to)).then(shut)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A path, cell by cell, or the reason that there is none.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Path {
    pub(super) outcome: Outcome,
    pub(super) cells: Vec<Cell>,
    pub(super) portals: Vec<usize>,
    pub(super) cost: f64,
    pub(super) expanded: usize,
}

impl Path {
    pub(super) const fn found(cells: Vec<Cell>, cost: f64, expanded: usize) -> Self {
        Self { outcome: Outcome::Found, cells, portals: Vec::new(), cost, expanded }
    }

    /// This path, knowing which of its steps go through the portals of its grid.
    #[inline]
    pub(super) fn noting_portals(mut self, grid: &Grid) -> Self {
        if !grid.hops().is_empty() {
            let steps = self.cells.array_windows().enumerate();
            let hops = steps.filter(|&(_, &[from, to])| grid.hop_taken(from, to).is_some());
            self.portals = hops.map(|(index, _)| index).collect();
        }
        self
    }

    /// This path followed by `next`, which starts where this one ends. If either was not found,
    /// neither is the result.
    pub(crate) fn then(mut self, next: Self) -> Self {
        let expanded = self.expanded + next.expanded;
        if !self.is_found() || !next.is_found() {
            return Self::none(if self.is_found() { next.outcome } else { self.outcome }, expanded);
        }
        self.cells.pop();
        self.portals.extend(next.portals.iter().map(|index| index + self.cells.len()));
        self.cells.extend(next.cells);
        Self { cost: self.cost + next.cost, expanded, ..self }
    }

    pub(super) const fn none(outcome: Outcome, expanded: usize) -> Self {
        Self { outcome, cells: Vec::new(), portals: Vec::new(), cost: f64::INFINITY, expanded }
    }

    /// Whether it is a whole path, and each of its steps can be taken on another grid too.
    pub(crate) fn is_legal_on(&self, grid: &Grid) -> bool {
        let is_legal = |(index, &[from, to]): (usize, &[Cell; 2])| {
            if self.portals.contains(&index) {
                grid.hop(from, to).is_some()
            } else {
                grid.is_move(from, to)
            }
        };
        self.is_found()
            && grid.is_walkable(self.cells[0])
            && self.cells.array_windows().enumerate().all(is_legal)
    }

    /// How the query ended.
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether the path ends at the goal. If not, there may still be one: see [`Outcome::is_reachable`].
    pub fn is_found(&self) -> bool {
        self.outcome == Outcome::Found
    }

    /// Every cell from the start to the end, both included. Empty where there is no path.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cells, without a copy.
    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }

    /// The index in [`cells`](Self::cells) of each cell that is left through a portal.
    pub fn portals(&self) -> &[usize] {
        &self.portals
    }

    /// What walking the path costs, with any turns. Infinite where there is no path.
    pub const fn cost(&self) -> f64 {
        self.cost
    }

    /// How many nodes the search expanded.
    pub const fn expanded(&self) -> usize {
        self.expanded
    }
}

/// Every cell that can be reached for at most some cost.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[doc(alias = "movement range")]
pub struct Reach {
    pub(super) outcome: Outcome,
    #[serde(serialize_with = "triples")]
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

/// Writes each cell as `[x, y, cost]`.
fn triples<S: Serializer>(cells: &[(Cell, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().map(|(cell, cost)| (cell.x, cell.y, cost)))
}
