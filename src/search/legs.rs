//! An errand taken apart into legs, so that a search that is watched can go from key to key.

use super::Path;
use super::errand::{Errand, pickups};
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
    pub(super) fn of(errand: Errand<'_>, via: &[Cell], to: Cell) -> Self {
        let (answer, wanted) = (errand.find(via, to), errand.grid.keys_to_fetch());
        let keys = pickups(errand.grid, answer.cells.iter().copied()).into_iter();
        let keys = keys.filter(|key| !(key.1 & wanted).is_empty()).map(|key| key.0);
        let places = via.iter().scan(0, |index, place| {
            *index += answer.cells[*index..].iter().position(|cell| cell == place)?;
            Some(*index)
        });
        let mut breaks: Vec<_> = keys.chain(places).collect();
        breaks.sort_unstable();
        let breaks = breaks.into_iter().rev().map(|index| answer.cells[index]);
        let stops = [to].into_iter().chain(breaks).chain([errand.from]).collect();
        let (grid, turn) = (errand.grid.clone(), errand.turn);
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
        let is_turn = |&(index, &[a, b, c]): &(usize, &[Cell; 3])| {
            (b.x - a.x, b.y - a.y) != (c.x - b.x, c.y - b.y)
                && !path.portals.contains(&index)
                && !path.portals.contains(&(index + 1))
        };
        let turns = path.cells.array_windows().enumerate().filter(is_turn).count();
        path.cost += turns as f64 * Cost::to_f64(self.turn);
        Some(path)
    }
}
