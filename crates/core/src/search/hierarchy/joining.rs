//! Makes a part's table from those of its halves.
//!
//! A way between two gates either stays in one half, whose table has its cost, or passes gates of the
//! cut. Then it is two shorter ways that meet at the last of those in the list, and the columns
//! before this one have the costs of both. So the columns are filled in one after another.

use std::sync::Arc;

use super::lanes::{CostOverflow, LANES, Lanes, OPERATIONS_PER_WORK, Weight};
use super::layout::{Layout, TOP};
use super::matrix::{CostDirection, Matrix, is_directed};
use super::revision::{Revised, Revision};
use super::table::{Gate, Table, TableSize};
use crate::grid::Grid;

/// Makes a part's table from the tables of its halves. The work can be paused between any two
/// columns.
#[derive(Clone, Debug)]
pub(super) struct TableBuilder<W> {
    pub(super) part: usize,
    pub(super) table: Table<W>,
    halves: Vec<Arc<Table<W>>>,
    portals: Option<Matrix<W>>,
    ways: &'static [CostDirection],
    /// The next column to fill in.
    column: usize,
    /// The gates of the cut that the current column's gate has a way to, each with the cost. They
    /// are looked for only when a band needs them.
    crossings: Vec<(u32, W)>,
    revision: Option<Revision<W>>,
}

impl<W: Weight> TableBuilder<W> {
    /// Begins a table from nothing.
    pub(super) fn new(
        grid: &Grid,
        unit: u32,
        layout: &Layout,
        part: usize,
        halves: Vec<Arc<Table<W>>>,
    ) -> Self {
        let mut all = Vec::new();
        for (half, table) in halves.iter().enumerate() {
            let border = table.gates.iter().enumerate().skip(table.cut);
            all.extend(
                border.map(|(at, gate)| (layout.border(part, gate.cell), gate.cell, half, at)),
            );
        }
        all.sort_unstable();
        let mut from_halves: [Box<[u32]>; 2] = Default::default();
        for (from_half, table) in from_halves.iter_mut().zip(&halves) {
            *from_half = vec![0; table.gates.len() - table.cut].into();
        }
        let (mut gates, mut cut) = (Vec::new(), 0);
        for same in all.chunk_by(|a, b| a.1 == b.1) {
            let mut gate = Gate::new(same[0].1);
            for &(_, _, half, at) in same {
                gate.below[half] = at as u32;
                from_halves[half][at - halves[half].cut] = gates.len() as u32;
            }
            cut += usize::from(same[0].0.is_none());
            gates.push(gate);
        }
        let matrix = Matrix::new(gates.len(), is_directed(grid));
        let portals = (part == TOP).then(|| portals(grid, unit, &gates));
        let table = Table { gates: gates.into(), cut, matrix, from_halves, steps: Box::default() };
        let (ways, crossings) = (CostDirection::all(is_directed(grid)), Vec::new());
        Self { part, table, halves, portals, ways, column: 0, crossings, revision: None }
    }

    /// Begins a table as a revision of the `old` one, which was made from the `former` halves.
    /// Those must have the same gates as `halves`. `None` if no cost on their borders has changed,
    /// so that the old table is still right.
    pub(super) fn revise(
        grid: &Grid,
        unit: u32,
        part: usize,
        old: &Arc<Table<W>>,
        halves: Vec<Arc<Table<W>>>,
        former: &[Arc<Table<W>>],
    ) -> Option<Self> {
        let ways = CostDirection::all(is_directed(grid));
        let revision = Some(Revision::new(old, ways, &halves, former)?);
        let portals = (part == TOP).then(|| portals(grid, unit, &old.gates));
        let (table, crossings) = (Table::clone(old), Vec::new());
        Some(Self { part, table, halves, portals, ways, column: 0, crossings, revision })
    }

    pub(super) fn is_done(&self) -> bool {
        self.column == self.table.gates.len()
    }

    /// Fills in columns until it is done or has done this much work, and returns the work done.
    pub(super) fn advance(&mut self, work: usize) -> Result<usize, CostOverflow> {
        let mut operations = 0;
        while !self.is_done() && operations / OPERATIONS_PER_WORK < work {
            for &way in self.ways {
                operations += self.fill_column(way)?;
            }
            self.column += 1;
        }
        Ok(operations / OPERATIONS_PER_WORK)
    }

    /// Fills in the current column for one direction, and returns the operations that this took.
    fn fill_column(&mut self, way: CostDirection) -> Result<usize, CostOverflow> {
        let (column, own_band) = (self.column, self.column / LANES);
        let (mut operations, mut has_crossings) = (0, false);
        if let Some(revision) = &mut self.revision {
            revision.begin_column(&self.table.matrix, self.ways, way, column);
        }
        for band in own_band..self.table.matrix.bands() {
            let revised = self.revision.as_ref().and_then(|revision| {
                revision.revised(&self.table, way, band, column, &mut operations)
            });
            let mut costs = match revised {
                Some(Revised::Same) => continue,
                Some(Revised::To(costs)) => costs,
                None => {
                    if !std::mem::replace(&mut has_crossings, true) {
                        operations += 2 * self.find_crossings(way);
                    }
                    operations += TableSize::FETCH_OPERATIONS + self.crossings.len();
                    let mut costs = self.within_halves(way, band);
                    costs.relax_all(&self.crossings, self.table.matrix.band(way, band));
                    costs
                }
            };
            if band == own_band {
                costs.0[..=column % LANES].fill(W::NONE);
            }
            costs.check()?;
            let matrix = &mut self.table.matrix;
            let kept = &mut matrix.lanes[matrix.index(way, band, column)];
            if let Some(revision) = &mut self.revision
                && column < self.table.cut
                && costs.differs(kept)
            {
                revision.note_change(way, band, column);
            }
            *kept = costs;
        }
        Ok(operations)
    }

    /// Fills in `crossings` for the current column, and returns how many gates it looked at.
    fn find_crossings(&mut self, way: CostDirection) -> usize {
        let row = self.table.matrix.band(way.opposite(), self.column / LANES);
        let earlier = &row[..self.column.min(self.table.cut)];
        let costs = (0..).zip(earlier.iter().map(|lanes| lanes.0[self.column % LANES]));
        self.crossings.clear();
        self.crossings.extend(costs.filter(|&(_, cost)| cost != W::NONE));
        earlier.len()
    }

    /// The costs between the column's gate and a band's, by ways that pass no gate of the cut.
    fn within_halves(&self, way: CostDirection, band: usize) -> Lanes<W> {
        let by_portal = |portals: &Matrix<W>| portals.band(way, band)[self.column];
        let mut costs = self.portals.as_ref().map_or(Lanes::NONE, by_portal);
        for (half, table) in self.halves.iter().enumerate() {
            let Some(own) = self.table.gates[self.column].in_half(half) else { continue };
            for (cost, gate) in costs.0.iter_mut().zip(&self.table.gates[band * LANES..]) {
                if let Some(other) = gate.in_half(half) {
                    let (from, to) = way.ends(own, other);
                    *cost = table.matrix.cost(from, to).least(*cost);
                }
            }
        }
        costs
    }
}

/// The costs of the portals between the top part's gates, which are the portal ends that can be
/// stood on.
fn portals<W: Weight>(grid: &Grid, unit: u32, gates: &[Gate]) -> Matrix<W> {
    let mut matrix = Matrix::new(gates.len(), is_directed(grid));
    let place = |end| gates.binary_search_by_key(&end, |gate| gate.cell);
    for hop in grid.hops().iter().filter(|hop| hop.from != hop.to) {
        if let (Ok(from), Ok(to)) = (place(hop.from), place(hop.to)) {
            matrix.lower(from, to, W::new(hop.cost / u64::from(unit)));
        }
    }
    matrix
}
