//! A key search taken apart into legs, so that a search that is watched can go from key to key.

use super::Path;
use super::key_search::{KeySearch, milestones, turns};
use crate::grid::{Cell, Cost, Grid};

#[derive(Clone, Debug)]
pub(super) struct Legs {
    /// It holds the keys of the leg in hand.
    pub(super) grid: Grid,
    /// The ends of the legs, the last first.
    stops: Vec<Cell>,
    /// The cheapest path.
    pub(super) answer: Path,
    /// The paths of the earlier legs, joined.
    walked: Option<Path>,
    turn: u64,
    /// The nodes that earlier legs have expanded.
    pub(super) expanded: usize,
}

impl Legs {
    pub(super) fn of(search: KeySearch<'_>, via: &[Cell], to: Cell) -> Self {
        let answer = search.find(via, to);
        let breaks = milestones(search.grid, &answer.cells, via).into_iter().rev();
        let breaks = breaks.map(|(index, _)| answer.cells[index]);
        let stops = [to].into_iter().chain(breaks).chain([search.from]).collect();
        let (grid, turn) = (search.grid.clone(), search.turn);
        Self { grid, stops, answer, walked: None, turn, expanded: 0 }
    }

    /// Goes on to the next leg, and gives its ends.
    pub(super) fn next(&mut self) -> Option<(Cell, Cell)> {
        let (from, &to) = self.stops.pop().zip(self.stops.last())?;
        self.grid.hold(self.grid.keys() | self.grid.tile(from).gives());
        Some((from, to))
    }

    pub(super) fn add(&mut self, leg: Path) {
        self.walked = Some(match self.walked.take() {
            Some(walked) => walked.then(leg),
            None => leg,
        });
    }

    /// The path that the legs make up, which pays for its turns.
    pub(super) fn walked(&self) -> Option<Path> {
        let mut path = self.walked.clone().filter(|it| it.is_found() && self.answer.is_found())?;
        path.cost += turns(&path.cells, &path.portals) as f64 * Cost::to_f64(self.turn);
        Some(path)
    }
}
