//! The answer to a query.

use std::fmt;

use crate::grid::{Cell, Grid};

/// How a query ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        }
    }

    /// The outcome that is settled by the two ends alone, if one of them is blocked.
    #[inline]
    pub(crate) fn of_blocked_end(grid: &Grid, from: Cell, to: Cell) -> Option<Self> {
        if !grid.is_walkable(from) {
            return Some(Self::StartBlocked);
        }
        (!grid.is_walkable(to)).then_some(Self::GoalBlocked)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A path, cell by cell, or the reason that there is none.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub(super) outcome: Outcome,
    pub(super) cells: Vec<Cell>,
    pub(super) cost: f64,
    pub(super) expanded: usize,
}

impl Path {
    pub(super) const fn found(cells: Vec<Cell>, cost: f64, expanded: usize) -> Self {
        Self { outcome: Outcome::Found, cells, cost, expanded }
    }

    pub(super) const fn none(outcome: Outcome, expanded: usize) -> Self {
        Self { outcome, cells: Vec::new(), cost: f64::INFINITY, expanded }
    }

    /// How the query ended.
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether the path ends at the goal.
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

    /// What walking the path costs. Infinite where there is no path.
    pub const fn cost(&self) -> f64 {
        self.cost
    }

    /// How many nodes the search expanded.
    pub const fn expanded(&self) -> usize {
        self.expanded
    }
}
