//! Labels connected floor.

use std::collections::VecDeque;

use super::{Cell, Grid, Size};

/// A stretch of floor that no step leads into or out of. Only where some steps run one way can there
/// be two cells of it with no way from the one to the other.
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
    /// As the grid's own steps join its floor.
    pub(crate) fn of(grid: &Grid) -> Self {
        Self::flood(grid, |_| true, |_, _| true, |_, _| {})
    }

    /// As straight steps and portals alone join it.
    pub(crate) fn four_way(grid: &Grid) -> Self {
        Self::flood(
            grid,
            |_| true,
            |from, to| grid.is_four_way(from, to) || grid.is_four_way(to, from),
            |_, _| {},
        )
    }

    /// The regions of the walkable cells that are `wanted`, joined by those of the grid's steps that
    /// `join`. `visit` is given each cell with its region, breadth first.
    pub(crate) fn flood(
        grid: &Grid,
        is_wanted: impl Fn(Cell) -> bool,
        joins: impl Fn(Cell, Cell) -> bool,
        visit: impl FnMut(usize, Cell),
    ) -> Self {
        let mut labelling = Labelling::new(grid.size());
        labelling.advance(grid, usize::MAX, is_wanted, joins, visit);
        labelling.regions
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

/// Regions in the making.
#[derive(Clone, Debug)]
pub(crate) struct Labelling {
    pub(crate) regions: Regions,
    /// The index of the next cell that may begin a region.
    next: usize,
    waiting: VecDeque<Cell>,
}

impl Labelling {
    pub(crate) fn new(size: Size) -> Self {
        let regions = Regions { size, labels: vec![0; size.area()], all: Vec::new() };
        Self { regions, next: 0, waiting: VecDeque::new() }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.next == self.regions.labels.len() && self.waiting.is_empty()
    }

    /// Goes on with what [`Regions::flood`] does, for at most so many looks at a cell. Each cell
    /// takes one, and one more if it is in a region.
    pub(crate) fn advance(
        &mut self,
        grid: &Grid,
        looks: usize,
        is_wanted: impl Fn(Cell) -> bool,
        joins: impl Fn(Cell, Cell) -> bool,
        mut visit: impl FnMut(usize, Cell),
    ) {
        let Self { regions: Regions { size, labels, all }, next, waiting } = self;
        for _ in 0..looks {
            let label = all.len();
            if let Some(cell) = waiting.pop_front() {
                all[label - 1].area += 1;
                visit(label - 1, cell);
                for near in grid.adjoining(cell) {
                    if labels[size.at(near)] == 0 && is_wanted(near) && joins(cell, near) {
                        labels[size.at(near)] = label as u32;
                        waiting.push_back(near);
                    }
                }
            } else if *next < labels.len() {
                let (at, first) = (*next, size.cell(*next));
                *next += 1;
                if labels[at] == 0 && grid.is_walkable(first) && is_wanted(first) {
                    labels[at] = label as u32 + 1;
                    all.push(Region { first, area: 0 });
                    waiting.push_back(first);
                }
            } else {
                return;
            }
        }
    }
}
