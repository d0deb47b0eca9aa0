//! One agent's part in a film. Each of its lists is in the order of the ticks that begin its items.

use bungalow_core::grid::{Cell, Point};
use bungalow_core::sim::{Agent, Sim};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Track {
    name: String,
    colour: &'static str,
    size: usize,
    is_guard: bool,
    /// The tick and the place, in hundredths of a cell. Between two, it goes straight and evenly.
    /// Before the first and after the last, it is not in the run.
    places: Vec<(u64, i32, i32)>,
    facings: Vec<(u64, i32)>,
    states: Vec<(u64, String)>,
    /// The numbers of the film's shapes that it sees.
    pub(super) sights: Vec<(u64, Option<usize>)>,
    #[serde(skip)]
    leg: Leg,
    /// The cell, the angle and the level's revision that its sight was last worked out for.
    #[serde(skip)]
    pub(super) last_look: Option<(Cell, i32, u64)>,
}

/// The stretch since the last of the places.
#[derive(Clone, Copy)]
struct Leg {
    start: (u64, Point),
    end: (u64, Point),
    /// The velocity in its first tick.
    velocity: Option<Point>,
}

/// Adds an item if it differs from the last.
pub(super) fn push_if_new<T: PartialEq>(list: &mut Vec<(u64, T)>, tick: u64, value: T) {
    if list.last().is_none_or(|last| last.1 != value) {
        list.push((tick, value));
    }
}

impl Track {
    /// How many cells a place may be off the line that its leg began on.
    const SLACK: f64 = 0.02;

    pub(super) fn new(agent: &Agent, colour: &'static str, tick: u64) -> Self {
        let (spec, start) = (agent.spec(), (tick, agent.point()));
        let mut track = Self {
            name: spec.name.clone(),
            colour,
            size: spec.size,
            is_guard: spec.hunts.is_some(),
            places: Vec::new(),
            facings: Vec::new(),
            states: Vec::new(),
            sights: Vec::new(),
            leg: Leg { start, end: start, velocity: None },
            last_look: None,
        };
        track.end_leg();
        track
    }

    /// Whether it is the track of this agent, and has no gap before this tick.
    pub(super) fn goes_on(&self, agent: &Agent, tick: u64) -> bool {
        self.leg.end.0 + 1 == tick
            && self.size == agent.spec().size
            && self.is_guard == agent.spec().hunts.is_some()
    }

    /// Notes where the agent is, and what it is doing.
    pub(super) fn follow(&mut self, sim: &Sim, agent: &Agent) {
        let (tick, position) = (sim.ticks(), agent.point());
        let Leg { start, velocity, .. } = self.leg;
        let expected = |velocity: Point| start.1 + velocity * (tick - start.0) as f64;
        if velocity.is_some_and(|it| expected(it).distance(position) > Self::SLACK) {
            self.end_leg();
        }
        if tick > self.leg.end.0 {
            self.leg.velocity.get_or_insert(position - self.leg.end.1);
            self.leg.end = (tick, position);
        }
        if self.is_guard {
            push_if_new(&mut self.facings, tick, agent.facing().round() as i32);
        }
        let keys = sim.navigator().level().settings().legend.key_names(agent.keys());
        let state = keys.fold(agent.state().to_string(), |text, key| text + ", has " + key);
        push_if_new(&mut self.states, tick, state);
    }

    pub(super) fn end_leg(&mut self) {
        let (tick, point) = self.leg.end;
        let [x, y] = [point.x, point.y].map(|at| (at * 100.0).round() as i32);
        self.places.push((tick, x, y));
        self.leg = Leg { start: self.leg.end, end: self.leg.end, velocity: None };
    }

    /// About how many bytes it comes to.
    pub(super) fn bytes(&self) -> usize {
        16 * (self.places.len() + self.states.len()) + 11 * (self.facings.len() + self.sights.len())
    }
}
