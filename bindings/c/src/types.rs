//! The header's types and constants.

use std::ffi::{CStr, c_char};
use std::ptr::null;

use bungalow_bindings::Options;
use bungalow_core::grid::Cell;
use bungalow_core::search::Outcome;

use crate::boundary::{Result, items};

/// Go as near as can be to a goal that can't be reached.
pub const BUNGALOW_PARTIAL: u32 = 1;
/// Give only the corners of a path that cuts across wherever that is clear and no dearer.
pub const BUNGALOW_SMOOTH: u32 = 2;
/// Let the path start on a blocked cell, such as the one that the asker stands on.
pub const BUNGALOW_LEAVING_BLOCKED: u32 = 4;

/// A finder's handle. It is never 0, and is never given out again once it is freed.
pub type BungalowFinder = u64;

/// How a call ended. For any but `BUNGALOW_STATUS_OK`, `bungalow_last_error` has the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum BungalowStatus {
    /// It is done.
    Ok = 0,
    /// A size, a cost, a name or another value is out of range.
    Invalid = 1,
    /// A cell is outside the grid.
    Outside = 2,
    /// The finder was freed, or never made.
    BadHandle = 3,
    /// A pointer is null or not aligned.
    BadPointer = 4,
    /// The answer does not fit in the buffer, which is untouched. Its length or count is written.
    TooSmall = 5,
    /// There is a fault in bungalow. Free the finder.
    Panic = 6,
}

/// How a search ended.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub enum BungalowOutcome {
    /// The path ends at a goal.
    Found = 0,
    /// The path stops short of the goal.
    Partial = 1,
    /// Nothing joins the ends.
    Unreachable = 2,
    /// The start can't be stood on.
    StartBlocked = 3,
    /// The goal can't be stood on.
    GoalBlocked = 4,
}

impl From<Outcome> for BungalowOutcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Found => Self::Found,
            Outcome::Partial => Self::Partial,
            Outcome::StartBlocked => Self::StartBlocked,
            Outcome::GoalBlocked => Self::GoalBlocked,
            _ => Self::Unreachable,
        }
    }
}

/// A cell.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BungalowCell {
    /// The column, from 0 at the left.
    pub x: i32,
    /// The row, from 0 at the top.
    pub y: i32,
}

impl From<BungalowCell> for Cell {
    fn from(cell: BungalowCell) -> Self {
        Self::new(cell.x, cell.y)
    }
}

impl From<Cell> for BungalowCell {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

/// A cell with a number.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BungalowValue {
    /// The cell.
    pub cell: BungalowCell,
    /// A cost, or what a field starts from.
    pub value: f64,
}

/// What is known of a path beside its cells.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BungalowPath {
    /// How many cells it has.
    pub length: usize,
    /// What its steps and turns cost, before any smoothing. Infinite if there is no path.
    pub cost: f64,
    /// How the search ended.
    pub outcome: BungalowOutcome,
}

/// One more step, between any two cells.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BungalowPortal {
    /// Where it starts.
    pub from: BungalowCell,
    /// Where it leads.
    pub to: BungalowCell,
    /// From 0.01 to 1000.
    pub cost: f64,
    /// Not 0 if there is no way back through it.
    pub one_way: i32,
}

/// The rules of the board, and how the agent moves. A field that is null or 0 has its default.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BungalowOptions {
    /// "square" (the default), "hex-odd-rows", "hex-even-rows", "hex-odd-columns" or "hex-even-columns".
    pub cells: *const c_char,
    /// "none", "strict" (the default, which cuts no corner), "loose" or "any".
    pub diagonals: *const c_char,
    /// "crossing" (the default) pays the mean of a step's two cells, and "entering" the second.
    pub pay: *const c_char,
    /// What a diagonal step counts for, from 1 to 2. The default is the square root of 2.
    pub diagonal_cost: f64,
    /// What each change of direction costs, up to 1000.
    pub turn_cost: f64,
    /// The agent's width and height in cells. Its position is its top left cell.
    pub size: u32,
    /// Stairs, teleporters and the like.
    pub portals: *const BungalowPortal,
    /// How many portals there are.
    pub portal_count: usize,
}

impl BungalowOptions {
    pub(crate) const USUAL: Self = Self {
        cells: null(),
        diagonals: null(),
        pay: null(),
        diagonal_cost: 0.0,
        turn_cost: 0.0,
        size: 0,
        portals: null(),
        portal_count: 0,
    };

    /// Each pointer must be null, or lead to what its field says.
    pub(crate) unsafe fn read(&self) -> Result<Options> {
        let text = |it: *const c_char| {
            (!it.is_null()).then(|| unsafe { CStr::from_ptr(it) }.to_string_lossy().into_owned())
        };
        let portals = unsafe { items("portals", self.portals, self.portal_count) }?.iter();
        let portals = portals.map(|it| (it.from.into(), it.to.into(), it.cost, it.one_way != 0));
        Ok(Options {
            cells: text(self.cells),
            diagonals: text(self.diagonals),
            pay: text(self.pay),
            diagonal_cost: (self.diagonal_cost != 0.0).then_some(self.diagonal_cost),
            turn_cost: self.turn_cost,
            size: self.size.max(1) as usize,
            portals: portals.collect(),
        })
    }
}
