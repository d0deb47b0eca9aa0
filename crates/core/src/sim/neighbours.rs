//! The other agents, as one that minds them finds them in a tick.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Cell, Point};
use crate::motion::{Bodies, Body, BodyId, Filter, Obstacles, Shape};

/// How near an agent's centre lets another's come.
const ELBOW_ROOM: f64 = 0.8;
/// More bodies on one cell are no more in the way than these are, and would make a bunch quadratic.
const MOST_ON_A_CELL: u8 = 3;
/// The most cells along a side that a big agent holds.
const WIDEST: usize = 8;

#[derive(Debug)]
pub(super) struct Neighbours {
    bodies: Bodies,
    /// Each agent's body, if it has one here.
    ids: Vec<Option<BodyId>>,
    counts: FxHashMap<Cell, u8>,
    /// The cells on which agents stand still.
    standing: FxHashSet<Cell>,
    /// The cells on which agents mean to stand, each with the agent's number.
    claimed: FxHashMap<Cell, usize>,
}

impl Default for Neighbours {
    fn default() -> Self {
        Self {
            bodies: Bodies::new(2.0),
            ids: Vec::new(),
            counts: FxHashMap::default(),
            standing: FxHashSet::default(),
            claimed: FxHashMap::default(),
        }
    }
}

impl Neighbours {
    /// Adds the next agent.
    pub(super) fn add(&mut self, position: Point, cell: Cell, size: usize, is_still: bool) {
        let extra = (size - 1) as f64 / 2.0;
        let body =
            Body::new(position + Point::new(extra, extra), Shape::circle(ELBOW_ROOM + extra));
        let count = self.counts.entry(cell).or_default();
        *count = count.saturating_add(1);
        self.ids.push((*count <= MOST_ON_A_CELL).then(|| self.bodies.insert(body)));
        if is_still {
            self.standing.extend(square(cell, size));
        }
    }

    /// Some obstacles, and every agent but one.
    pub(super) fn and<'a>(&'a self, walls: Obstacles<'a>, agent: usize) -> Obstacles<'a> {
        let all = walls.with_bodies(&self.bodies, Filter::All);
        self.ids.get(agent).copied().flatten().map_or(all, |own| all.except(own))
    }

    /// Whether an agent of a size would overlap one that stands still.
    pub(super) fn is_stood_on(&self, cell: Cell, size: usize) -> bool {
        square(cell, size).any(|cell| self.standing.contains(&cell))
    }

    /// Whether another stands there, or means to.
    pub(super) fn is_taken(&self, cell: Cell, size: usize, agent: usize) -> bool {
        let is_others = |cell| self.claimed.get(&cell).is_some_and(|&holder| holder != agent);
        self.is_stood_on(cell, size) || square(cell, size).any(is_others)
    }

    pub(super) fn claim(&mut self, cell: Cell, size: usize, agent: usize) {
        self.claimed.extend(square(cell, size).map(|cell| (cell, agent)));
    }
}

fn square(corner: Cell, size: usize) -> impl Iterator<Item = Cell> {
    corner.square(size.min(WIDEST))
}
