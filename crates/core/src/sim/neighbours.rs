//! The other agents in a tick, as obstacles for an agent that avoids them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Cell, Point};
use crate::motion::{Bodies, Body, BodyId, Filter, Obstacles, Shape};

/// The least distance between the centres of two agents of one cell.
const MIN_SEPARATION: f64 = 0.8;
/// The most bodies that are kept for one cell. More would block nothing further, and would make the
/// time quadratic when agents bunch up.
const MAX_ON_A_CELL: u8 = 3;
/// The widest square of cells that a big agent stands on or claims.
const WIDEST: usize = 8;
/// The spacing for a [`Bodies`] index of agents, which works best at about a large body's width.
pub(super) const BODY_SPACING: f64 = 2.0;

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
            bodies: Bodies::new(BODY_SPACING),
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
            Body::new(position + Point::new(extra, extra), Shape::circle(MIN_SEPARATION + extra));
        let count = self.counts.entry(cell).or_default();
        *count = count.saturating_add(1);
        self.ids.push((*count <= MAX_ON_A_CELL).then(|| self.bodies.insert(body)));
        if is_still {
            self.standing.extend(square(cell, size));
        }
    }

    /// `walls` together with the body of every agent but `agent`.
    pub(super) fn as_obstacles<'a>(&'a self, walls: Obstacles<'a>, agent: usize) -> Obstacles<'a> {
        let all = walls.with_bodies(&self.bodies, Filter::All);
        self.ids.get(agent).copied().flatten().map_or(all, |own| all.except(own))
    }

    /// Whether an agent of a size would overlap one that stands still.
    pub(super) fn is_stood_on(&self, cell: Cell, size: usize) -> bool {
        square(cell, size).any(|cell| self.standing.contains(&cell))
    }

    /// Whether another agent stands on these cells, or has claimed one of them.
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
