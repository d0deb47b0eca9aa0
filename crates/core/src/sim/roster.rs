//! Who is in a run: the level's agents, kept in step with it as it is edited, and any that were added.

use std::collections::HashMap;

use super::Agent;
use super::actor::Actor;
use super::schema::stored;
use crate::grid::{Cell, Point};
use crate::level::{AgentSpec, Mode};
use crate::navigator::{Change, Navigator};

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    /// The cell that each of the level's agents was written to start on.
    starts: Vec<Cell>,
    /// The agents that are not in the level, which are numbered after the level's own.
    extras: Vec<Extra>,
}

stored! { struct Roster { starts, extras } }

/// An agent that is not in the level.
#[derive(Clone, Debug)]
pub(super) enum Extra {
    /// The default agent, for a level that has none.
    You,
    InCrowd(String, Cell),
}

stored! { enum Extra { You, InCrowd(name, at) } }

impl Extra {
    fn spec(&self, navigator: &Navigator) -> AgentSpec {
        let you = || AgentSpec { name: AgentSpec::YOU.to_owned(), ..AgentSpec::default() };
        match self {
            // Routing by table would first have to find the rooms of the whole game.
            Self::You if navigator.level().whole_game().is_some() => {
                AgentSpec { mode: Mode::AStar, ..you() }
            }
            Self::You => you(),
            Self::InCrowd(name, at) => AgentSpec { mode: Mode::Crowd, ..AgentSpec::new(name, *at) },
        }
    }
}

impl Roster {
    /// Every agent's settings, unless this is the roster of another level.
    pub(super) fn specs(&self, navigator: &Navigator) -> Option<Vec<AgentSpec>> {
        let written = &navigator.level().settings().agents;
        let extras = self.extras.iter().map(|extra| extra.spec(navigator));
        (written.len() == self.starts.len())
            .then(|| written.iter().cloned().chain(extras).collect())
    }

    pub(super) fn add(
        &mut self,
        agents: &mut Vec<Agent>,
        navigator: &Navigator,
        extra: Extra,
        seed: u64,
    ) {
        let spec = extra.spec(navigator);
        let start = navigator.start_of(&spec);
        let actor = Actor::new(&spec, navigator.grid(), start, agents.len(), seed);
        agents.push(Agent::new(spec, actor));
        self.extras.push(extra);
    }

    /// Updates the agents to match the level's settings. An existing agent keeps its position and
    /// orders, unless the edit changed those settings. Returns each old agent's new number, or
    /// `None` if it has gone.
    pub(super) fn apply_change(
        &mut self,
        agents: &mut Vec<Agent>,
        navigator: &Navigator,
        change: &Change,
        seed: u64,
    ) -> Vec<Option<usize>> {
        let specs = &navigator.level().settings().agents;
        let Self { starts, extras } = std::mem::take(self);
        let now: HashMap<_, _> = specs.iter().map(|spec| spec.name.as_str()).zip(0..).collect();
        let mut numbers: Vec<_> =
            agents[..starts.len()].iter().map(|it| now.get(it.name()).copied()).collect();
        let mut before: Vec<Option<(Agent, Cell)>> = vec![None; specs.len()];
        let mut is_new = vec![starts.len() == specs.len(); specs.len()];
        numbers.iter().flatten().for_each(|&number: &usize| is_new[number] = false);
        let added = agents.split_off(starts.len());
        for (index, old) in agents.drain(..).zip(starts).enumerate() {
            // If an agent's name has gone and a new name is at its index, it has been renamed.
            numbers[index] = numbers[index].or((is_new.get(index) == Some(&true)).then_some(index));
            if let Some(number) = numbers[index] {
                before[number] = Some(old);
            }
        }

        let mut cells = HashMap::new();
        for (index, (spec, before)) in specs.iter().zip(before).enumerate() {
            let start = *cells.entry(&spec.at).or_insert_with(|| navigator.start_of(spec));
            let actor = match before {
                Some((agent, old_start)) => {
                    // A start also moves when a wall is painted on it, and when that is undone.
                    // Neither should move an agent that has already left its start.
                    let is_displaced =
                        is_wall(navigator, spec, old_start) || change.terrain.has(start);
                    let has_left = !agent.actor.mover.is_on(old_start) || !agent.is_still();
                    let is_fetched = start != old_start && !(is_displaced && has_left);
                    updated_actor(agent, spec, is_fetched.then_some(start))
                }
                None => Actor::new(spec, navigator.grid(), start, index, seed),
            };
            self.starts.push(start);
            agents.push(Agent::new(spec.clone(), actor));
        }
        for (agent, extra) in added.into_iter().zip(extras) {
            let joined_as_crowd = matches!(extra, Extra::InCrowd(..));
            let stays = specs.is_empty() || joined_as_crowd && !now.contains_key(agent.name());
            numbers.push(stays.then_some(agents.len()));
            if stays {
                agents.push(Agent::new(agent.spec, agent.actor));
                self.extras.push(extra);
            }
        }
        for Agent { spec, actor, .. } in agents.iter_mut() {
            actor.set_quarry(spec.hunts.as_deref().and_then(|name| now.get(name).copied()));
        }
        if agents.is_empty() {
            self.add(agents, navigator, Extra::You, seed);
        }
        numbers
    }
}

fn is_wall(navigator: &Navigator, agent: &AgentSpec, cell: Cell) -> bool {
    let level = navigator.level();
    let tile = agent.costs.tile(level.plan().glyph(cell), level.unlocked_tile(cell));
    level.size().contains(cell) && !tile.is_walkable()
}

/// An agent's actor, updated for new settings. If its `at` has changed and `start` is given, it is
/// moved there.
fn updated_actor(agent: Agent, new: &AgentSpec, start: Option<Cell>) -> Actor {
    let Agent { spec: old, mut actor, .. } = agent;
    if let Some(start) = start.filter(|_| old.at != new.at) {
        actor.put(start);
    }
    if old.mode != new.mode {
        actor.set_mode(new.mode, new);
    }
    if old.goal != new.goal || old.via != new.via {
        actor.send(new.goal.clone(), new);
    }
    if old.patrol != new.patrol || old.repeat != new.repeat {
        actor.begin_beat();
    }
    if (old.size, old.avoid, old.turn_cost) != (new.size, new.avoid, new.turn_cost)
        || old.costs != new.costs
    {
        actor.start_over();
    }
    if old.facing != new.facing {
        actor.mover.heading = Point::from_angle(new.facing);
    }
    actor
}
