//! Which cells are known to be cut off from one another.

use super::Outcome;
use crate::grid::{Cell, Grid};

/// A label for each cell, such that cells with different labels can't reach each other.
///
/// Cells with the same label need not be connected, which makes the labels cheap to keep. All cells
/// start with one label. A search that fails has flooded one region, which gets a label of its own.
/// A new wall changes nothing, and an opened cell merges the labels around it.
#[derive(Clone, Debug, Default)]
pub(super) struct Partition {
    /// Each cell's label, row by row. It is empty until a search has failed.
    labels: Vec<u32>,
    /// For each label, the label that it has been merged into, or itself.
    merged: Vec<u32>,
}

impl Partition {
    #[inline]
    fn label(&self, grid: &Grid, cell: Cell) -> u32 {
        self.labels.get(grid.size().at(cell)).map_or(0, |&label| self.merged[label as usize])
    }

    /// The outcome of a query that is known to have no path.
    #[inline]
    pub(super) fn known_outcome(&self, grid: &Grid, from: Cell, to: Cell) -> Option<Outcome> {
        Outcome::of_blocked_end(grid, from, to).or_else(|| {
            (self.label(grid, from) != self.label(grid, to)).then_some(Outcome::Unreachable)
        })
    }

    /// Records that no step leads out of these cell indices.
    pub(super) fn isolate(&mut self, grid: &Grid, region: &[u32]) {
        // A one-way step may still lead into the region.
        if grid.has_one_way_steps() {
            return;
        }
        // Forgetting is always safe, and keeps endless edits from piling up labels.
        if self.labels.is_empty() || self.merged.len() > self.labels.len() {
            (self.labels, self.merged) = (vec![0; grid.size().area()], vec![0]);
        }
        let label = self.merged.len() as u32;
        self.merged.push(label);
        for &index in region {
            self.labels[index as usize] = label;
        }
    }

    /// Records that a cell has become walkable. Any step that this makes legal is between cells
    /// that it can step to.
    pub(super) fn open(&mut self, grid: &Grid, cell: Cell) {
        // Past a barred side, a step that this makes legal may be between cells that it can't step to.
        if grid.has_barred_sides() {
            *self = Self::default();
        }
        if self.labels.is_empty() {
            return;
        }
        let mut around = grid.adjoining(cell);
        let Some(kept) = around.next().map(|first| self.label(grid, first)) else { return };
        self.labels[grid.size().at(cell)] = kept;
        for other in around {
            let dropped = self.label(grid, other);
            if dropped != kept {
                self.merged
                    .iter_mut()
                    .filter(|label| **label == dropped)
                    .for_each(|label| *label = kept);
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.labels) + size_of_val(&*self.merged)
    }
}
