//! Who is in a run: the level's agents, kept in step with it as it is edited.

use std::collections::HashMap;

use super::agent::Progress;
use super::course::{Meeting, Stop};
use super::hunt::Hunt;
use super::rounds::Rounds;
use super::world::World;
use super::{Agent, Sim};
use crate::grid::{Cell, Point};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::Navigator;
use crate::waypoints::is_found_waypoint_name;

/// On a grid with more cells, an agent with no `at` is not worth finding the rooms for.
const LARGE_GRID: usize = 512 * 512;

impl Sim {
    /// Makes the agents those of the level as it is now. Each that was there keeps its place and
    /// its orders, unless the edit was to just those.
    pub(super) fn follow_level(&mut self) {
        let world = &mut self.world;
        let specs = world.navigator.level().settings().agents.clone();
        let (written, mut added): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.agents).into_iter().partition(|agent| agent.is_written);
        let is_same_cast = written.len() == specs.len();
        let names: Vec<_> = written.iter().map(|agent| agent.spec.name.clone()).collect();
        let mut before: HashMap<_, _> = names.iter().zip(written).collect();
        if !specs.is_empty() {
            added.retain(|agent| {
                agent.mode == Mode::Crowd
                    && agent.spec.name != AgentSpec::YOU
                    && specs.iter().all(|spec| spec.name != agent.spec.name)
            });
        }
        let kept: Vec<_> = specs.iter().map(|spec| before.remove(&spec.name)).collect();
        let mut starts = HashMap::new();
        for (index, (spec, kept)) in specs.into_iter().zip(kept).enumerate() {
            let start = *starts
                .entry(spec.at.clone())
                .or_insert_with(|| start_of(&world.navigator, spec.at.as_ref()));
            let renamed = || before.remove(names.get(index).filter(|_| is_same_cast)?);
            self.agents.push(match kept.or_else(renamed) {
                Some(agent) => agent.recast(spec, start),
                None => Agent::new(spec, start, index, self.seed),
            });
        }
        self.agents.append(&mut added);
        if self.agents.is_empty() {
            let spec = AgentSpec { name: AgentSpec::YOU.to_owned(), ..AgentSpec::default() };
            let start = start_of(&world.navigator, None);
            self.agents.push(Agent { is_written: false, ..Agent::new(spec, start, 0, self.seed) });
        }

        let numbers: HashMap<_, _> = self
            .agents
            .iter()
            .enumerate()
            .map(|(index, agent)| (agent.spec.name.clone(), index))
            .collect();
        for (index, agent) in self.agents.iter_mut().enumerate() {
            agent.index = index;
            let quarry = agent.spec.hunts.as_ref().and_then(|name| numbers.get(name).copied());
            agent.hunt = quarry
                .map(|quarry| agent.hunt.take().unwrap_or_else(|| Hunt::new(quarry)).of(quarry));
            agent.gaze = agent.gaze.filter(|_| quarry.is_some());
            agent.find_feet(world);
        }
        world.scents.clear();
        world.events.clear();
        world.long_search = None;
        self.missiles.shots.clear();
        self.missiles.balls.retain(|ball| world.navigator.grid().is_walkable(ball.position.cell()));
        self.throng.disband();
        self.revision = world.navigator.revision();
    }
}

/// The cell that an agent starts on, given its `at`.
pub(crate) fn start_of(navigator: &Navigator, at: Option<&Place>) -> Cell {
    let size = navigator.grid().size();
    let first_room = || Some(navigator.waypoint(navigator.rooms().first()?.waypoint).cell);
    let mut written = navigator.level().settings().waypoints.iter();
    let first_waypoint = || written.find(|it| !is_found_waypoint_name(&it.name)).map(|it| it.at);
    let by_default =
        || (size.area() <= LARGE_GRID).then(first_room).flatten().or_else(first_waypoint);
    let middle = Cell::new(size.width() / 2, size.height() / 2);
    at.map_or_else(by_default, |place| navigator.find_place(place)).unwrap_or(middle)
}

impl Agent {
    fn recast(mut self, spec: AgentSpec, start: Cell) -> Self {
        let old = std::mem::replace(&mut self.spec, spec);
        if old.at != self.spec.at && self.start != start {
            self.put(start);
        }
        if old.mode != self.spec.mode {
            self.set_mode(self.spec.mode);
        }
        if old.goal != self.spec.goal {
            self.send(self.spec.goal.clone());
        }
        if old.patrol != self.spec.patrol || old.repeat != self.spec.repeat {
            self.think_again();
            self.rounds = Rounds::default();
        }
        if old.facing != self.spec.facing {
            self.heading = Point::from_angle(self.spec.facing);
        }
        self.start = start;
        self
    }

    /// After an edit: gets out of any wall, and plans anew. A walker goes on to the waypoint that
    /// it was making for if it can, and one that has arrived stays so.
    pub(super) fn find_feet(&mut self, world: &mut World) {
        let grid = world.grid(self.spec.size);
        if grid.footing(self.position).is_none() {
            let floor = grid.nearest_walkable(self.position.cell());
            self.put(floor.unwrap_or_else(|| grid.size().clamp(self.position.cell())));
        }
        let is_clear = |stop: &&Stop| {
            stop.meeting == Meeting::None
                && grid.obstacle_between(self.position, stop.point).is_none()
        };
        let next = self.course.stops.front().filter(is_clear).copied();
        let goal = self.goal.as_ref().and_then(|goal| world.navigator.find_place(goal));
        if self.progress == Progress::Arrived
            && !self.is_in_crowd()
            && goal.is_none_or(|goal| self.position == goal.into())
        {
            self.journey = None;
            return;
        }
        let (spot, is_walking) =
            (self.rounds.spot, self.mode == Mode::Walk && self.rounds.waypoint.is_some());
        self.think_again();
        self.rounds.spot = spot.filter(|_| self.is_in_crowd());
        let Some(next) = next else { return };
        if self.mode == Mode::Player {
            self.course.stops.push_back(next);
        } else if let Some(id) = is_walking
            .then(|| world.navigator.waypoint_at(next.point.cell()))
            .flatten()
            .map(|waypoint| waypoint.id)
            && next.waypoint.is_some()
        {
            self.course.stops.push_back(self.stop_at(world, next.point, id));
            (self.rounds.waypoint, self.progress) = (Some(id), Progress::Underway);
        }
    }
}
