//! Labels connected floor.

use std::collections::VecDeque;

use super::{Cell, Grid, Size};

/// A connected stretch of floor, which no step leads into or out of. Its cells can all reach each
/// other, unless some steps are one-way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    /// Its first cell in reading order.
    pub(crate) first: Cell,
    pub(crate) area: usize,
}

/// A grid's regions, numbered in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Regions {
    size: Size,
    /// Each cell's region, from 1. It is 0 where there is none.
    labels: Vec<u32>,
    all: Vec<Region>,
}

impl Regions {
    /// The regions that all of the grid's legal steps make.
    pub(crate) fn of(grid: &Grid) -> Self {
        Self::flood(grid, |_| true, |_, _| true, |_, _| {})
    }

    /// The regions that steps across a side and portals make, without diagonal steps.
    pub(crate) fn four_way(grid: &Grid) -> Self {
        Self::flood(
            grid,
            |_| true,
            |from, to| grid.is_four_way(from, to) || grid.is_four_way(to, from),
            |_, _| {},
        )
    }

    /// The regions of the walkable cells that pass `is_wanted`, connected by those of the grid's
    /// steps that pass `joins`. `visit` is given each cell with the number of its region, breadth
    /// first.
    pub(crate) fn flood(
        grid: &Grid,
        is_wanted: impl Fn(Cell) -> bool,
        joins: impl Fn(Cell, Cell) -> bool,
        mut visit: impl FnMut(usize, Cell),
    ) -> Self {
        let size = grid.size();
        let (mut labels, mut all, mut waiting) =
            (vec![0; size.area()], Vec::new(), VecDeque::new());
        for first in size.cells() {
            if labels[size.at(first)] != 0 || !grid.is_walkable(first) || !is_wanted(first) {
                continue;
            }
            let (label, mut area) = (all.len() as u32 + 1, 0);
            labels[size.at(first)] = label;
            waiting.push_back(first);
            while let Some(cell) = waiting.pop_front() {
                area += 1;
                visit(all.len(), cell);
                for near in grid.adjoining(cell) {
                    if labels[size.at(near)] == 0 && is_wanted(near) && joins(cell, near) {
                        labels[size.at(near)] = label;
                        waiting.push_back(near);
                    }
                }
            }
            all.push(Region { first, area });
        }
        Self { size, labels, all }
    }

    /// The number of the region that a cell is in.
    pub(crate) fn at(&self, cell: Cell) -> Option<usize> {
        (self.labels[self.size.index(cell)?] as usize).checked_sub(1)
    }

    pub(crate) fn all(&self) -> &[Region] {
        &self.all
    }

    /// Each cell's region from 1, or 0, row by row.
    pub(crate) fn into_labels(self) -> Vec<u32> {
        self.labels
    }
}
