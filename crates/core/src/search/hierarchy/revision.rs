//! When a table is made again, skips the costs that an edit can't have changed.
//!
//! Every cost is the least of many sums. Only the sums that a changed cost is part of are looked at,
//! and a cost is worked out afresh only if the sum that gave it has grown.

use std::sync::Arc;

use multiversion::multiversion;

use super::lanes::{LANES, Lanes, Weight};
use super::matrix::{CostDirection, Matrix};
use super::table::{Table, TableSize};

/// How a table differs from the one that it replaces, which has the same gates.
#[derive(Clone, Debug)]
pub(super) struct Revision<W> {
    old: Arc<Table<W>>,
    /// For each of the matrix's lanes, whether a half has changed a cost there.
    is_dirty: Vec<bool>,
    /// For each way and band, the columns of the cut that have changed there.
    changed: [Vec<Vec<u32>>; 2],
    /// The columns of the cut whose cost for the current column's gate has changed.
    changed_for_column: Vec<u32>,
}

/// What becomes of sixteen costs of the old table.
pub(super) enum Revised<W> {
    Same,
    To(Lanes<W>),
}

impl<W: Weight> Revision<W> {
    /// Compares the new `halves` with the `former` ones that `old` was made from. `None` if no cost
    /// on their borders differs.
    pub(super) fn new(
        old: &Arc<Table<W>>,
        ways: &[CostDirection],
        halves: &[Arc<Table<W>>],
        former: &[Arc<Table<W>>],
    ) -> Option<Self> {
        let mut is_dirty = Vec::new();
        for ((new, former), from_half) in halves.iter().zip(former).zip(&old.from_halves) {
            if !Arc::ptr_eq(new, former) {
                differences(new, former, ways, |(from, to)| {
                    is_dirty.resize(old.matrix.lanes.len(), false);
                    is_dirty
                        [old.matrix.place(from_half[from] as usize, from_half[to] as usize).0] =
                        true;
                });
            }
        }
        (!is_dirty.is_empty()).then(|| Self {
            old: Arc::clone(old),
            is_dirty,
            changed: [(); 2].map(|()| vec![Vec::new(); old.matrix.bands()]),
            changed_for_column: Vec::new(),
        })
    }

    /// Notes that a column of the cut differs from the old table's in a band.
    pub(super) fn note_change(&mut self, way: CostDirection, band: usize, column: usize) {
        self.changed[way as usize][band].push(column as u32);
    }

    pub(super) fn begin_column(
        &mut self,
        new: &Matrix<W>,
        ways: &[CostDirection],
        way: CostDirection,
        column: usize,
    ) {
        let (back, band, lane) = (way.opposite(), column / LANES, column % LANES);
        let (old, new) = (self.old.matrix.band(back, band), new.band(back, band));
        let changed = self.changed[back as usize % ways.len()][band].iter().copied();
        self.changed_for_column.clear();
        self.changed_for_column
            .extend(changed.filter(|&at| old[at as usize].0[lane] != new[at as usize].0[lane]));
    }

    /// What becomes of a column's costs in a band, if that can be told from the changed sums alone.
    #[inline]
    pub(super) fn revised(
        &self,
        new: &Table<W>,
        way: CostDirection,
        band: usize,
        column: usize,
        operations: &mut usize,
    ) -> Option<Revised<W>> {
        let index = new.matrix.index(way, band, column);
        let changed = [&self.changed_for_column[..], &self.changed[way as usize][band]];
        let count = changed[0].len() + changed[1].len();
        *operations += 2;
        if self.is_dirty[index] || 4 * count > new.cut + TableSize::FETCH_OPERATIONS {
            return None;
        }
        if count == 0 {
            return Some(Revised::Same);
        }
        *operations += 8 + 3 * count;
        let [before, mut after] = [&self.old.matrix, &new.matrix]
            .map(|matrix| least_sums(matrix, way, band, column, changed));
        let old = &self.old.matrix.lanes[index];
        #[expect(
            clippy::needless_bitwise_bool,
            reason = "a branch would keep it from being vector code"
        )]
        let is_lost = |lane: usize| (before.0[lane] == old.0[lane]) & (old.0[lane] < after.0[lane]);
        if Lanes::<W>::any(is_lost) {
            return None;
        }
        after.relax(W::default(), old);
        Some(Revised::To(after))
    }
}

/// A column's costs in a band, by way of some gates of the cut only.
#[multiversion(targets("x86_64+avx2"))]
fn least_sums<W: Weight>(
    matrix: &Matrix<W>,
    way: CostDirection,
    band: usize,
    column: usize,
    gates: [&[u32]; 2],
) -> Lanes<W> {
    let (first, onward) = (matrix.band(way.opposite(), column / LANES), matrix.band(way, band));
    let mut least = Lanes::NONE;
    for gates in gates {
        for &gate in gates {
            least.relax(first[gate as usize].0[column % LANES], &onward[gate as usize]);
        }
    }
    least
}

/// Calls `tell` with each pair of border gates whose cost differs between two tables that have the
/// same gates. The gates are numbered from the first of the border.
fn differences<W: Weight>(
    new: &Table<W>,
    old: &Table<W>,
    ways: &[CostDirection],
    mut tell: impl FnMut((usize, usize)),
) {
    for &way in ways {
        for band in new.cut / LANES..new.matrix.bands() {
            let columns = new.matrix.band(way, band).iter().zip(old.matrix.band(way, band));
            let border = columns.skip(new.cut).enumerate();
            for (column, (now, before)) in border.filter(|(_, (now, before))| now.differs(before)) {
                for lane in (0..LANES).filter(|&lane| now.0[lane] != before.0[lane]) {
                    let row = band * LANES + lane - new.cut;
                    tell(way.ends(column, row));
                }
            }
        }
    }
}
