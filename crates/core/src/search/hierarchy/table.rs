//! What is kept for each part, and what making it takes.

use std::sync::Arc;

use super::lanes::{LANES, OPERATIONS_PER_WORK, Weight};
use super::layout::Layout;
use super::matrix::{Matrix, triangle};
use crate::grid::{Area, Cell, Grid};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Gate {
    pub(super) cell: Cell,
    /// The gate's index in the table of each half, or `ABSENT`.
    pub(super) below: [u32; 2],
}

impl Gate {
    pub(super) const ABSENT: u32 = u32::MAX;

    pub(super) const fn new(cell: Cell) -> Self {
        Self { cell, below: [Self::ABSENT; 2] }
    }

    #[inline]
    pub(super) fn in_half(self, half: usize) -> Option<usize> {
        (self.below[half] != Self::ABSENT).then_some(self.below[half] as usize)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table<W> {
    /// The gates on the part's cut, and then those on its border.
    pub(super) gates: Box<[Gate]>,
    /// How many of the gates are on the cut. A leaf has no cut.
    pub(super) cut: usize,
    /// For two gates of the border: the cheapest way between them inside the part. For one of the
    /// cut and a later one: the cheapest that crosses the cut only at earlier gates than both.
    pub(super) matrix: Matrix<W>,
    /// For each half, the index in `gates` of each gate on that half's border.
    pub(super) from_halves: [Box<[u32]>; 2],
    /// In a leaf: for each direction and gate, a *sheet* that holds every cell's next step to that
    /// gate.
    pub(super) steps: Box<[u32]>,
}

impl<W: Weight> Table<W> {
    pub(super) fn empty() -> Self {
        let (gates, from_halves, steps) = Default::default();
        Self { gates, cut: 0, matrix: Matrix::new(0, false), from_halves, steps }
    }

    pub(super) fn footprint(&self) -> Footprint {
        Footprint::new(self.gates.len(), self.matrix.lanes.len(), self.steps.len())
    }
}

/// How many steps a `u32` of a sheet holds, at four bits each.
pub(super) const STEPS_IN_A_WORD: usize = 8;

/// How many words a sheet of steps takes, for a leaf of `cells` cells.
pub(super) const fn sheet_length(cells: usize) -> usize {
    cells.div_ceil(STEPS_IN_A_WORD)
}

/// The memory that tables take, in a form that does not depend on the choice of [`Weight`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footprint {
    weights: usize,
    other_bytes: usize,
}

impl Footprint {
    /// The fixed overhead of a part, which it takes even with no gates.
    pub(super) const PART: Self = Self { weights: 0, other_bytes: 256 };

    const fn new(gates: usize, lanes: usize, steps: usize) -> Self {
        let for_gates = gates * (size_of::<Gate>() + 2 * size_of::<u32>());
        Self { weights: lanes * LANES, other_bytes: for_gates + steps * size_of::<u32>() }
    }

    pub(super) const fn bytes<W>(self) -> usize {
        self.weights * size_of::<W>() + self.other_bytes
    }

    pub(super) const fn add(&mut self, other: Self) {
        self.weights += other.weights;
        self.other_bytes += other.other_bytes;
    }

    pub(super) const fn remove(&mut self, other: Self) {
        self.weights -= other.weights;
        self.other_bytes -= other.other_bytes;
    }
}

/// The dimensions of a table, from which its memory and work are estimated before it is made.
#[derive(Clone, Copy, Debug)]
pub(super) struct TableSize {
    pub(super) gates: usize,
    pub(super) cut: usize,
    /// The cells of a leaf, and 0 for any other part.
    pub(super) cells: usize,
    pub(super) ways: usize,
}

impl TableSize {
    /// The operations that it takes to fetch sixteen costs from the tables of the halves.
    pub(super) const FETCH_OPERATIONS: usize = 64;

    const fn steps(self) -> usize {
        self.ways * self.gates * sheet_length(self.cells)
    }

    pub(super) const fn footprint(self) -> Footprint {
        Footprint::new(self.gates, self.ways * triangle(self.gates), self.steps())
    }

    /// The work of making it from nothing.
    pub(super) const fn work(self) -> usize {
        let (all, border) = (self.gates, self.gates - self.cut);
        // Each gate of the cut is tried between every two that come after it.
        let trials = all.saturating_pow(3).saturating_sub(border.saturating_pow(3)) / (6 * LANES);
        let operations = trials + 2 * self.cut * all + Self::FETCH_OPERATIONS * triangle(all);
        let sweeping = 2 * self.gates.div_ceil(LANES) * self.cells;
        self.ways * (operations / OPERATIONS_PER_WORK + sweeping) + self.cells / 2 + all + 16
    }
}

/// What is needed beside a leaf's table to read it, or to search within the leaf.
#[derive(Clone, Copy)]
pub(super) struct LeafView<'a> {
    pub(super) grid: &'a Grid,
    /// The raw cost that the table's costs are multiples of.
    pub(super) unit: u32,
    pub(super) rect: Area,
}

/// The parts and their tables. A clone shares the tables, and a repair replaces them one by one.
#[derive(Clone, Debug)]
pub(super) struct Tree<W> {
    pub(super) layout: Arc<Layout>,
    /// What the tables' costs are in multiples of.
    pub(super) unit: u32,
    pub(super) tables: Vec<Arc<Table<W>>>,
}

impl<W> Tree<W> {
    pub(super) fn leaf<'a>(&self, grid: &'a Grid, part: usize) -> LeafView<'a> {
        LeafView { grid, unit: self.unit, rect: self.layout.parts[part].rect }
    }

    /// A part's parent, and which of the parent's halves the part is: 0 or 1.
    #[inline]
    pub(super) fn above(&self, part: usize) -> (usize, usize) {
        let parent = self.layout.parts[part].parent;
        (parent, part - self.layout.parts[parent].halves.start)
    }
}
