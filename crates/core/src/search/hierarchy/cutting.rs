//! Where to cut.
//!
//! A table grows with the square of its gates, so a good cut has little floor on it: it runs along
//! a wall, through the doors. It also parts the floor fairly, which keeps the tree shallow. Cuts
//! only decide how fast the answers come. Any cuts give right ones, so edits leave them alone.

use std::sync::Arc;

use super::lanes::Narrow;
use super::layout::{Layout, TOP};
use super::matrix::{CostDirection, is_directed};
use super::table::{Footprint, TableSize};
use crate::grid::{Area, Cell, Grid};

/// How many cells an all-floor leaf has on the smallest grids. Small leaves are quicker to repair.
const SMALLEST_LEAF: usize = 256;
/// How many cells an all-floor leaf has on the largest grids. Large leaves take less memory.
const LARGEST_LEAF: usize = 1024;
/// A cut is unbalanced if one half has less than one part in this many of the weight.
const BALANCE: usize = 5;
/// In a part's weight, a floor cell counts for this many wall cells. Walls count too, since an edit
/// may turn them into floor.
const FLOOR_WEIGHT: usize = 4;

/// The cut of each part in turn: a column as x, a row as -y, and 0 for none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cuts(pub(crate) Arc<[i16]>);

/// A grid's parts, and what their tables will take.
#[derive(Clone, Debug)]
pub(in crate::search) struct Blueprint {
    pub(in crate::search) cuts: Cuts,
    pub(super) layout: Layout,
    pub(super) footprint: Footprint,
    /// The work of making every table.
    pub(in crate::search) work: usize,
    /// The greatest work of remaking the tables from any one leaf up to the top.
    pub(in crate::search) work_of_an_edit: usize,
}

impl Blueprint {
    /// Plans the parts of a grid. It follows the `given` cuts as far as they go and fit the grid,
    /// and chooses the rest.
    pub(in crate::search) fn new(grid: &Grid, given: &Cuts) -> Self {
        Self::with_leaves(
            grid,
            given,
            (2 * grid.size().area()).isqrt().clamp(SMALLEST_LEAF, LARGEST_LEAF),
        )
    }

    pub(super) fn with_leaves(grid: &Grid, given: &Cuts, leaf: usize) -> Self {
        let (floor, mut layout) = (FloorCounts::of(grid), Layout::new(grid));
        let mut cuts = vec![0];
        while let Some(rect) = layout.parts.get(cuts.len()).map(|part| part.rect) {
            let is_small = |most| floor.weight(rect) <= most * FLOOR_WEIGHT;
            let cut = match given.0.get(cuts.len()) {
                Some(0) if is_small(LARGEST_LEAF * FLOOR_WEIGHT) => 0,
                Some(&cut) if halves(rect, cut).is_some() => cut,
                _ if is_small(leaf) => 0,
                _ => floor.best_cut(rect),
            };
            if let Some(halves) = halves(rect, cut) {
                layout.split(cuts.len(), halves);
            }
            cuts.push(cut);
        }

        let (mut footprint, mut work) = (Footprint::default(), 0usize);
        let mut from_top = vec![0usize; cuts.len()];
        for (index, part) in layout.parts.iter().enumerate() {
            let shape = floor.shape(&layout, index, CostDirection::all(is_directed(grid)).len());
            footprint.add(Footprint::PART);
            footprint.add(shape.footprint());
            work = work.saturating_add(shape.work());
            from_top[index] = from_top[part.parent].saturating_add(shape.work());
        }
        let cuts = if *given.0 == cuts { given.clone() } else { Cuts(cuts.into()) };
        let work_of_an_edit = from_top.into_iter().max().unwrap_or(0);
        Self { cuts, layout, footprint, work, work_of_an_edit }
    }

    /// The memory that its tables take, with costs of 32 bits.
    pub(in crate::search) const fn bytes(&self) -> usize {
        self.footprint.bytes::<Narrow>()
    }
}

/// The two sides of a cut, if it runs through the rectangle. The cut itself belongs to both.
fn halves(Area { first, last }: Area, cut: i16) -> Option<[Area; 2]> {
    let (x, y) = (i32::from(cut), -i32::from(cut));
    let (end, start) = if first.x < x && x < last.x {
        (Cell::new(x, last.y), Cell::new(x, first.y))
    } else if first.y < y && y < last.y {
        (Cell::new(last.x, y), Cell::new(first.x, y))
    } else {
        return None;
    };
    Some([Area { first, last: end }, Area { first: start, last }])
}

/// A summed-area table of the walkable cells, which counts the floor in any rectangle in constant
/// time.
struct FloorCounts {
    counts: Vec<u32>,
    stride: usize,
}

impl FloorCounts {
    fn of(grid: &Grid) -> Self {
        let (size, stride) = (grid.size(), grid.size().width() as usize + 1);
        let mut counts = vec![0; stride * (size.height() as usize + 1)];
        for y in 0..size.height() {
            let mut in_row = 0;
            for x in 0..size.width() {
                in_row += u32::from(grid.is_walkable(Cell::new(x, y)));
                let above = y as usize * stride + x as usize + 1;
                counts[above + stride] = counts[above] + in_row;
            }
        }
        Self { counts, stride }
    }

    fn count(&self, Area { first, last }: Area) -> usize {
        let at = |x: i32, y: i32| self.counts[y as usize * self.stride + x as usize] as usize;
        at(last.x + 1, last.y + 1) + at(first.x, first.y)
            - at(first.x, last.y + 1)
            - at(last.x + 1, first.y)
    }

    fn weight(&self, rect: Area) -> usize {
        self.count(rect) * (FLOOR_WEIGHT - 1) + rect.count()
    }

    /// The cut with the least floor on it relative to the product of its halves' weights, or 0 if
    /// there is no room for one. Balanced cuts come before all others.
    fn best_cut(&self, rect: Area) -> i16 {
        let (columns, rows) = (rect.first.x + 1..rect.last.x, rect.first.y + 1..rect.last.y);
        let whole = self.weight(rect);
        let judged = columns.chain(rows.map(|y| -y)).filter_map(|cut| {
            let [one, other] = halves(rect, cut as i16)?;
            let on_it = self.count(Area { first: other.first, last: one.last });
            let (one, other) = (self.weight(one), self.weight(other));
            let is_unbalanced = one.min(other) < whole / BALANCE;
            let share = (on_it + 1) as f64 / (one as f64 * other as f64);
            Some((is_unbalanced, share.to_bits(), cut as i16))
        });
        judged.min().map_or(0, |(.., cut)| cut)
    }

    fn shape(&self, layout: &Layout, index: usize, ways: usize) -> TableSize {
        let (part, inside) = (&layout.parts[index], layout.inside(layout.parts[index].rect));
        let border = self.count(part.rect) - self.count(inside) + layout.portals_in(inside);
        if index == TOP {
            return TableSize { gates: border, cut: border, cells: 0, ways };
        }
        let halves = &layout.parts[part.halves.clone()];
        let within: usize = halves.iter().map(|half| self.count(layout.inside(half.rect))).sum();
        let (cut, cells) = if halves.is_empty() {
            (0, part.rect.count())
        } else {
            (self.count(inside) - within, 0)
        };
        TableSize { gates: border + cut, cut, cells, ways }
    }
}
