//! All that agents share: the level, the time, and what is left of a tick's planning.

use std::collections::HashMap;

use super::{Event, EventKind, Sim};
use crate::grid::{Cell, Grid};
use crate::motion::Bodies;
use crate::navigator::Navigator;
use crate::search::{DistanceField, Search};

#[derive(Clone, Debug)]
pub(super) struct World {
    pub(super) navigator: Navigator,
    /// The tick being run, or between ticks the next.
    pub(super) tick: u64,
    pub(super) events: Vec<Event>,
    /// The nodes that may still be expanded in this tick.
    pub(super) budget: usize,
    /// The one search that is being spread over ticks: its agent, and its two ends.
    pub(super) long_search: Option<(usize, (Cell, Cell), Search)>,
    /// For each quarry that is being chased round corners, its cell and the field about that.
    pub(super) scents: HashMap<usize, (Cell, DistanceField)>,
    /// The agents as obstacles. It is filled only while some agent steers.
    pub(super) bodies: Bodies,
}

impl World {
    /// A few milliseconds' worth.
    pub(super) const BUDGET: usize = 100_000;

    pub(super) fn new(navigator: Navigator) -> Self {
        Self {
            navigator,
            tick: 1,
            events: Vec::new(),
            budget: Self::BUDGET,
            long_search: None,
            scents: HashMap::new(),
            bodies: Bodies::new(2.0),
        }
    }

    /// The grid as an agent of a size meets it.
    pub(super) fn grid(&mut self, size: usize) -> &Grid {
        self.navigator.finder(size).grid()
    }

    pub(super) fn report(&mut self, agent: usize, kind: EventKind) {
        self.events.push(Event { tick: self.tick, agent, kind });
    }

    pub(super) const fn spend(&mut self, nodes: usize) {
        self.budget = self.budget.saturating_sub(nodes);
    }
}

pub(super) fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(Sim::TICKS_PER_SECOND)
}

pub(super) fn ticks(seconds: f64) -> u32 {
    (seconds * f64::from(Sim::TICKS_PER_SECOND)).round() as u32
}
