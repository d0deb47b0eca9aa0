//! The parts and their tables: all that a query reads.

use std::sync::Arc;

use super::layout::{Layout, Rect};
use super::table::Table;
use crate::grid::Grid;

/// A copy shares the tables, and a repair replaces them one by one.
#[derive(Clone, Debug)]
pub(super) struct Tree<W> {
    pub(super) layout: Arc<Layout>,
    /// What the tables' costs are in multiples of.
    pub(super) unit: u32,
    pub(super) tables: Vec<Arc<Table<W>>>,
}

impl<W> Tree<W> {
    /// What a leaf's table needs to be read with.
    pub(super) fn leaf<'a>(&self, grid: &'a Grid, part: usize) -> (&'a Grid, u32, Rect) {
        (grid, self.unit, self.layout.parts[part].rect)
    }

    /// A part's parent, and which half of that it is.
    #[inline]
    pub(super) fn above(&self, part: usize) -> (usize, usize) {
        let parent = self.layout.parts[part].parent;
        (parent, part - self.layout.parts[parent].halves.start)
    }
}
