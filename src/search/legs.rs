//! An errand taken apart into legs, so that a search that is watched can go from key to key.

use super::Path;
use super::errand::{Errand, pickups};
use crate::grid::{Cell, Grid};

#[derive(Clone, Debug)]
pub(super) struct Legs {
    /// It holds the keys of the leg in hand.
    pub(super) grid: Grid,
    /// The ends of the legs, the last first.
    stops: Vec<Cell>,
    pub(super) answer: Path,
    /// The nodes that earlier legs have expanded.
    pub(super) expanded: usize,
}

impl Legs {
    pub(super) fn of(errand: Errand<'_>, to: Cell) -> Self {
        let (answer, wanted) = (errand.find(&[], to), errand.grid.keys_to_fetch());
        let keys = pickups(errand.grid, answer.cells.iter().copied()).into_iter().rev();
        let keys = keys.filter(|key| !(key.1 & wanted).is_empty()).map(|key| answer.cells[key.0]);
        let stops = [to].into_iter().chain(keys).chain([errand.from]).collect();
        Self { grid: errand.grid.clone(), stops, answer, expanded: 0 }
    }

    /// Goes on to the next leg, and gives its ends.
    pub(super) fn next(&mut self) -> Option<(Cell, Cell)> {
        let (from, &to) = self.stops.pop().zip(self.stops.last())?;
        self.grid.hold(self.grid.keys() | self.grid.tile(from).gives());
        Some((from, to))
    }
}
