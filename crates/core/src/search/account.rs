//! Which engine a grid has earned. Games and runs go by the same rule:
//!
//! A* answers until it has done as much work as preparing something faster would take. Then jump
//! points answer if the ground is even and has not been edited, and the hierarchy otherwise. Each
//! edit is charged its likely repair, each query is credited with what the hierarchy saved or would
//! have saved, and A* answers again while the balance is below zero.
//!
//! All work is counted in cells that A* would expand in the same time. The rule reads only the
//! [`Account`] and the grid, and never how far the preparing has really got. So a run that has saved
//! its account goes on with the same answers, down to the choice among equally cheap paths.

use super::hierarchy::Design;
use super::jump::JumpGraph;
use crate::grid::Grid;

/// The price, for each cell, until the hierarchy has been planned and its own is known. It is about
/// what making the jump points takes on the benchmark maps.
const FIRST_PRICE_PER_CELL: i64 = 3;
/// This is taken off the hierarchy's price, as nobody would notice so much work: a few milliseconds.
const HIERARCHY_DISCOUNT: i64 = 100_000;
/// The least work of a query by the hierarchy. On a large grid it is twice the width plus the height.
const MIN_HIERARCHY_QUERY: usize = 384;

/// An engine that has to be prepared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FastEngine {
    JumpPoints,
    Hierarchy,
}

/// All that the choice of engine depends on, beside the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Account {
    /// The credits less the charges. It is kept within the [price](Self::price) either side of zero,
    /// so that neither a calm spell nor a storm of edits is remembered for long.
    pub(crate) balance: i64,
    /// Whether the grid has been edited since it came into use.
    pub(crate) is_edited: bool,
    /// Whether jump points have been tried, and the grid has too many corners for them.
    pub(crate) jumps_failed: bool,
    pub(crate) hierarchy: Planning,
}

/// What is known of the hierarchy before it is made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Planning {
    Unplanned,
    Planned(Estimate),
    /// It would take more memory than the budget.
    TooLarge,
}

/// How a hierarchy is to be made, and what that will take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    pub(crate) design: Design,
    /// The work of making all of it.
    pub(crate) making: i64,
    /// The work of a usual repair after one edit.
    pub(crate) repair: i64,
    /// The memory that it will take.
    pub(crate) bytes: usize,
}

impl Account {
    /// That of a grid which has earned nothing, and so owes the whole price.
    pub(super) fn new(grid: &Grid) -> Self {
        Self {
            balance: -first_price(grid),
            is_edited: false,
            jumps_failed: false,
            hierarchy: Planning::Unplanned,
        }
    }

    /// The fast engine that suits the grid, whether or not it has been paid for.
    pub(super) fn wanted(&self, grid: &Grid) -> FastEngine {
        if !self.is_edited && !self.jumps_failed && JumpGraph::suits(grid) {
            FastEngine::JumpPoints
        } else {
            FastEngine::Hierarchy
        }
    }

    /// Whether the wanted engine has been paid for. A short trip seldom pays for a repair, so on an
    /// edited grid it waits until the account is full.
    pub(super) fn is_paid(&self, grid: &Grid, is_short_trip: bool) -> bool {
        self.balance >= if is_short_trip && self.is_edited { self.price(grid) } else { 0 }
    }

    /// Whether it is time to begin preparing, so that no one query has to wait for all of it.
    pub(super) fn is_half_paid(&self, grid: &Grid) -> bool {
        self.balance >= -self.price(grid) / 2
    }

    /// Whether the grid has neither earned anything nor been edited, as one made for a single path.
    pub(super) fn is_fresh(&self) -> bool {
        self.balance < 0 && !self.is_edited && self.hierarchy == Planning::Unplanned
    }

    /// Credits the work that A* has done: on an edited grid, only what the hierarchy would have saved.
    pub(super) fn credit_search(&mut self, grid: &Grid, work: usize) {
        let across = (grid.size().width() + grid.size().height()) as usize;
        let by_hierarchy = if self.is_edited { MIN_HIERARCHY_QUERY.max(2 * across) } else { 0 };
        self.credit_saving(grid, work.saturating_sub(by_hierarchy));
    }

    /// Credits the work that the hierarchy has spared A*.
    pub(super) fn credit_saving(&mut self, grid: &Grid, work: usize) {
        self.add(grid, work as i64);
    }

    /// Credits all that the account can hold, for when the game has asked for preparing.
    pub(super) fn fill(&mut self, grid: &Grid) {
        self.balance = self.price(grid);
    }

    /// Charges for a change in how a cell is walked on.
    pub(super) fn charge_edit(&mut self, grid: &Grid) {
        match self.hierarchy {
            // There is nothing to repair yet. Before its first query, a grid is still being drawn.
            Planning::Unplanned => self.is_edited |= self.balance > -self.price(grid),
            Planning::Planned(Estimate { repair, .. }) => {
                self.is_edited = true;
                self.add(grid, repair.saturating_neg());
            }
            // Jump points are then all that there is, and have to be earned and made from nothing.
            Planning::TooLarge => *self = Self { hierarchy: Planning::TooLarge, ..Self::new(grid) },
        }
    }

    /// Takes a new plan for the hierarchy, and charges its price.
    pub(super) fn charge_plan(&mut self, grid: &Grid, hierarchy: Planning) {
        self.hierarchy = hierarchy;
        self.balance = (HIERARCHY_DISCOUNT - self.price(grid)).min(0);
    }

    /// The work of preparing the engine that is next in line.
    fn price(&self, grid: &Grid) -> i64 {
        match self.hierarchy {
            Planning::Planned(Estimate { making, .. }) => making.max(1),
            _ => first_price(grid),
        }
    }

    fn add(&mut self, grid: &Grid, work: i64) {
        let price = self.price(grid);
        self.balance = self.balance.saturating_add(work).clamp(-price, price);
    }
}

fn first_price(grid: &Grid) -> i64 {
    FIRST_PRICE_PER_CELL * grid.size().area() as i64
}
