//! Follows a run tick by tick, and holds every agent's moves to the oracle's rules.

use std::collections::{BTreeSet, HashMap};

use bungalow::grid::{Cell, Point};
use bungalow::level::{Mode, Place};
use bungalow::sim::{Command, Event, EventKind, Sim};
use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;

use super::Mixed;
use super::oracle::{Gait, Ground, Held, Portal};

/// What is known of an agent.
#[derive(Clone)]
pub(super) struct Track {
    pub(super) gait: Gait,
    pub(super) keys: Held,
    /// On the plane.
    position: Point,
    /// Where the level has it start.
    start: Option<Place>,
    /// The cells that it may be on: more than one on an edge, and none if it has no floor anywhere.
    pub(super) cells: BTreeSet<Cell>,
    /// Whether it has just been put down, so that a crowd may move it to a free cell.
    is_dropped: bool,
}

pub(super) struct Referee {
    pub(super) ground: Ground,
    pub(super) tracks: Vec<Track>,
    /// The cells that one step on foot leads to, by the agent, its cell and its keys.
    steps: HashMap<(usize, Cell, Held), Vec<Cell>>,
}

fn keys_of(sim: &Sim, agent: usize) -> Held {
    let legend = &sim.navigator().level().settings().legend;
    ["brass", "iron"].map(|name| sim.agents()[agent].keys().contains(legend.keys_named(&[name])))
}

/// The cells whose centres are nearest to a point of the plane: on an edge, all that meet there.
fn cells_at(ground: &Ground, point: Point) -> Vec<Cell> {
    let (board, two) = (ground.board, Cell::new(2, 2));
    let pitch = (board.centre(two) - board.centre(Cell::default())) * 0.5;
    let rough = Point::new(point.x / pitch.x, point.y / pitch.y).cell();
    let mut cells: Vec<_> = (0..9).map(|way| rough.offset(way % 3 - 1, way / 3 - 1)).collect();
    let gap = |&cell: &Cell| board.centre(cell).distance(point);
    let least = cells.iter().map(gap).fold(f64::MAX, f64::min);
    cells.retain(|cell| gap(cell) < least + 2e-6);
    cells
}

/// The shortest way from one point to another that touches a corner of the second's square.
fn by_a_corner(from: Point, to: Point) -> f64 {
    let offsets = [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)];
    let corners = offsets.map(|(dx, dy)| Point::from(to.cell()) + Point::new(dx, dy));
    corners.map(|it| from.distance(it) + it.distance(to)).into_iter().fold(f64::MAX, f64::min)
}

impl Referee {
    pub(super) fn new(case: &Mixed, sim: &Sim) -> Self {
        let ground = case.ground.clone();
        let mut referee = Self { ground, tracks: Vec::new(), steps: HashMap::new() };
        for (agent, role) in case.cast.iter().enumerate() {
            referee.tracks.push(referee.put_down(sim, agent, role.gait));
        }
        referee
    }

    fn floor_at(&self, gait: Gait, point: Point, keys: Held) -> BTreeSet<Cell> {
        cells_at(&self.ground, point)
            .into_iter()
            .filter(|&cell| self.ground.cost(gait, cell, keys).is_some())
            .collect()
    }

    fn put_down(&self, sim: &Sim, agent: usize, gait: Gait) -> Track {
        let (position, keys) = (sim.agents()[agent].point(), keys_of(sim, agent));
        let (start, cells) =
            (sim.agents()[agent].spec().at.clone(), self.floor_at(gait, position, keys));
        Track { gait, keys, position, start, cells, is_dropped: true }
    }

    /// Takes in a command, or else an edit. Nobody jumps, unless it is put or its floor has gone.
    pub(super) fn after_input(&mut self, sim: &Sim, command: Option<&Command>) -> TestCaseResult {
        self.read_level(sim);
        for (agent, now) in sim.agents().iter().enumerate() {
            let old = self.tracks.get(agent).cloned();
            let gait = old.as_ref().map_or(Gait::PLAIN, |old| old.gait);
            let gait = Gait { size: now.spec().size, ..gait };
            let mut new = self.put_down(sim, agent, gait);
            let has_floor = |&cell: &Cell| self.ground.cost(gait, cell, new.keys).is_some();
            prop_assert!(
                !new.cells.is_empty() || !self.ground.cells().iter().any(has_floor),
                "after tick {}, {} is left in a wall at {:?}",
                sim.ticks(),
                now.name(),
                new.position
            );
            let is_put = matches!(command, Some(&Command::Put { agent: it, .. }) if it == agent);
            let goes_with_its_start = |old: &Track| {
                let is_there = matches!(old.start, Some(Place::Cell(at)) if old.position == self.ground.board.centre(at));
                is_there && old.start != new.start
            };
            let old = old.filter(|old| !goes_with_its_start(old));
            let keeps_its_floor = |old: &Track| {
                old.cells.iter().any(|&cell| self.ground.cost(gait, cell, old.keys).is_some())
            };
            if let Some(old) = old.filter(|old| !is_put && keeps_its_floor(old)) {
                prop_assert_eq!(old.position, new.position, "{} jumps on an input", now.name());
                new.is_dropped = old.is_dropped;
            }
            self.tracks.truncate(sim.agents().len());
            self.tracks.resize(self.tracks.len().max(agent + 1), new.clone());
            self.tracks[agent] = new;
        }
        Ok(())
    }

    /// Reads what is written in the level, and nothing that is derived from it.
    fn read_level(&mut self, sim: &Sim) {
        let (level, ground) = (sim.navigator().level(), &mut self.ground);
        for cell in level.size().cells() {
            ground.rows[cell.y as usize][cell.x as usize] = level.plan().glyph(cell);
        }
        ground.locked = level.settings().locked.iter().copied().collect();
        ground.portals.clear();
        for it in &level.settings().portals {
            let (&Place::Cell(from), &Place::Cell(to)) = (&it.from, &it.to) else { unreachable!() };
            ground.portals.push(Portal { from, to, cost: it.cost, is_one_way: it.one_way });
        }
        self.steps.clear();
    }

    pub(super) fn after_tick(&mut self, sim: &Sim, events: &[Event]) -> TestCaseResult {
        for (agent, now) in sim.agents().iter().enumerate() {
            let own = events.iter().filter(|event| event.agent == agent);
            let portals = own.filter_map(|event| match event.kind {
                EventKind::Portal(entry, exit) => Some((entry, exit)),
                _ => None,
            });
            let was_dropped = std::mem::take(&mut self.tracks[agent].is_dropped);
            if let Err(foul) = self.follow(sim, agent, &portals.collect::<Vec<_>>()) {
                let is_seated = was_dropped && now.mode() == Mode::Crowd;
                let from = self.tracks[agent].position;
                let (name, to) = (now.name(), now.point());
                prop_assert!(
                    is_seated,
                    "{name} {foul} in tick {}: {from:?} to {to:?}",
                    sim.ticks()
                );
                let track = self.put_down(sim, agent, Gait::PLAIN);
                self.tracks[agent] = Track { is_dropped: false, ..track };
            }
        }
        Ok(())
    }

    /// Follows an agent through a tick in which it has taken these portals, or says what it did wrong.
    fn follow(
        &mut self,
        sim: &Sim,
        agent: usize,
        portals: &[(Cell, Cell)],
    ) -> Result<(), &'static str> {
        let Track { gait, keys: old_keys, position: start, .. } = self.tracks[agent];
        let (spec, end) = (sim.agents()[agent].spec(), sim.agents()[agent].point());
        // A crowd does each step in a fiftieth of a tick less than its beat, and waits out the rest.
        let haste = if sim.agents()[agent].mode() == Mode::Crowd { 0.02 } else { 0.0 };
        let ticks_a_cell = 50.0 / (spec.speed + spec.swing.amount);
        let (keys, stride) = (keys_of(sim, agent), 1.0 / (ticks_a_cell - haste));
        if start == end && keys == old_keys && portals.is_empty() {
            return Ok(());
        }
        // Two steps make a corner.
        let most_steps = if stride < 1.0 { 2 } else { 2 * stride.ceil() as usize + 1 };
        let (mut from, mut cells, mut passed) = (start, self.tracks[agent].cells.clone(), vec![]);
        let board = self.ground.board;
        let entries = portals.iter().map(|&portal| (board.centre(portal.0), Some(portal)));
        for (to, portal) in entries.chain([(end, None)]) {
            if from.distance(to) > stride * 1.001 {
                return Err("jumps");
            }
            // One that steers can go round a cell's corner in three, if it passes that close.
            let steers = sim.agents()[agent].mode() == Mode::Potential;
            let goes_round = steers && (board.is_hex() || by_a_corner(from, to) <= stride);
            let near = self.within(agent, cells, keys, most_steps + usize::from(goes_round));
            cells =
                cells_at(&self.ground, to).into_iter().filter(|cell| near.contains(cell)).collect();
            passed.extend(near);
            if cells.is_empty() {
                return Err("enters a wall or crosses a barred side");
            }
            let Some((entry, exit)) = portal else { break };
            let steps = self.ground.steps(gait, entry, keys);
            if !steps.iter().any(|step| (step.0, step.2) == (exit, None)) {
                return Err("takes a portal that is not there");
            }
            (from, cells) = (board.centre(exit), BTreeSet::from([exit]));
        }
        let most = passed.iter().fold(old_keys, |keys, &cell| self.ground.take(gait, cell, keys));
        if (0..2).any(|key| keys[key] && !most[key] || old_keys[key] && !keys[key]) {
            return Err("has keys from nowhere, or has lost one");
        }
        if cells.iter().all(|&cell| self.ground.take(gait, cell, keys) != keys) {
            return Err("leaves a key lying");
        }
        let start = spec.at.clone();
        self.tracks[agent] = Track { gait, keys, position: end, start, cells, is_dropped: false };
        Ok(())
    }

    /// Where so many steps on foot can take an agent.
    fn within(
        &mut self,
        agent: usize,
        mut cells: BTreeSet<Cell>,
        keys: Held,
        steps: usize,
    ) -> BTreeSet<Cell> {
        let (gait, mut edge) = (self.tracks[agent].gait, cells.iter().copied().collect::<Vec<_>>());
        for _ in 0..steps {
            for cell in std::mem::take(&mut edge) {
                let next = self.steps.entry((agent, cell, keys)).or_insert_with(|| {
                    let steps = self.ground.steps(gait, cell, keys).into_iter();
                    steps.filter(|step| step.2.is_some()).map(|step| step.0).collect()
                });
                edge.extend(next.iter().filter(|&&next| cells.insert(next)));
            }
        }
        cells
    }
}
