//! The agents in mode `crowd`: planned together, and moved a cell to the beat.

use std::collections::{BTreeMap, HashSet};

use pathfinding::prelude::bfs_reach;

use super::agent::Progress;
use super::course::Stop;
use super::world::World;
use super::{Agent, EventKind, Sim};
use crate::crowd::Crowd;
use crate::grid::{Cell, Grid, Kind};
use crate::level::Place;
use crate::navigator::Reason;

#[derive(Clone, Debug, Default)]
pub(super) struct Throng {
    /// False once a member, a goal or a wall has changed.
    is_formed: bool,
    crowd: Option<Crowd>,
    /// The agent of each of the crowd's numbers.
    members: Vec<usize>,
    pub(super) stride: f64,
}

impl Throng {
    pub(super) fn disband(&mut self) {
        self.is_formed = false;
    }

    /// Once every member has got to its cell, gives each its next.
    pub(super) fn plan(&mut self, agents: &mut [Agent], world: &mut World, seed: u64) {
        if !self.is_formed {
            self.form(agents, world, seed);
        }
        let Some(crowd) = &mut self.crowd else { return };
        if self.members.iter().any(|&index| !agents[index].course.is_done())
            || self.members.iter().all(|&index| agents[index].progress != Progress::Underway)
        {
            return;
        }
        let has_stepped = crowd.step();
        for (member, &index) in self.members.iter().enumerate() {
            let (agent, cell) = (&mut agents[index], crowd.position(member));
            let is_moving = agent.position != cell.into();
            agent.course.stops.extend(is_moving.then(|| Stop::at(cell)));
            match crowd.jam() {
                _ if crowd.is_cut_off(member) && !is_moving && agent.reason().is_some() => {}
                _ if crowd.is_cut_off(member) && !is_moving => explain(agent, world, cell),
                _ if is_moving || has_stepped && !crowd.has_arrived(member) => {
                    agent.progress = Progress::Underway;
                }
                Some(jam) if !crowd.has_arrived(member) => {
                    agent.give_up(world, Reason::Jammed(jam));
                }
                _ if agent.goal.is_none() => agent.progress = Progress::Idle,
                _ => {
                    if agent.rounds.spot.replace(cell).is_none() {
                        world.report(index, EventKind::Arrived);
                    }
                    agent.progress = Progress::Arrived;
                }
            }
        }
    }

    pub(super) fn form(&mut self, agents: &mut [Agent], world: &mut World, seed: u64) {
        let mut wanting: Vec<_> =
            agents.iter().filter(|agent| agent.is_in_crowd()).map(|agent| agent.index).collect();
        wanting.sort_by_key(|&index| agents[index].is_dropped);
        let wishes: Vec<_> = wanting.iter().map(|&index| agents[index].footing(world)).collect();
        let (mut cells, mut slowest) = (Vec::new(), f64::from(Sim::TICKS_PER_SECOND));
        self.members.clear();
        for ((&index, &wish), cell) in
            wanting.iter().zip(&wishes).zip(spread(world.navigator.grid(), &wishes))
        {
            let agent = &mut agents[index];
            agent.course.clear();
            let Some(cell) = cell else {
                agent.give_up(world, Reason::Jammed(wish));
                continue;
            };
            if std::mem::take(&mut agent.is_dropped) {
                agent.position = cell.into();
            } else if agent.position != cell.into() {
                let path = world.navigator.finder(1).find(wish, cell);
                agent.follow_cells(world.navigator.grid(), path.cells());
            }
            (agent.progress, slowest) = (Progress::Underway, slowest.min(agent.spec.speed));
            self.members.push(index);
            cells.push(cell);
        }
        // A beat is a whole number of ticks, and none of them finds an agent just between two cells.
        self.stride = 1.0 / ((f64::from(Sim::TICKS_PER_SECOND) / slowest).ceil() - 0.02);
        self.crowd = (!cells.is_empty())
            .then(|| Crowd::new(world.navigator.grid(), cells, seed).ok())
            .flatten();
        self.is_formed = true;
        self.send_all(agents, world);
    }

    /// Those with one goal gather there; if all of them had arrived, they keep their spots.
    fn send_all(&mut self, agents: &mut [Agent], world: &mut World) {
        let Some(crowd) = &mut self.crowd else { return };
        let mut parties: BTreeMap<Cell, (Option<Place>, Vec<usize>)> = BTreeMap::new();
        for (member, &index) in self.members.iter().enumerate() {
            if let Some(hub) = agents[index].goal_cell(world) {
                parties
                    .entry(hub)
                    .or_insert_with(|| (agents[index].goal.clone(), Vec::new()))
                    .1
                    .push(member);
            }
        }
        let navigator = &world.navigator;
        for (hub, (goal, party)) in parties {
            let spot = |&member: &usize| {
                agents[self.members[member]]
                    .rounds
                    .spot
                    .filter(|&spot| navigator.grid().is_walkable(spot))
            };
            if let Some(spots) = party.iter().map(spot).collect::<Option<Vec<_>>>() {
                party.iter().zip(spots).for_each(|(&member, spot)| crowd.send(member, spot));
            } else {
                let room = goal.and_then(|goal| navigator.room_meant(&goal));
                let is_floor = |cell| navigator.grid().tile(cell).kind() == Kind::Floor;
                crowd.gather(&party, hub, |cell| {
                    room.is_some() && navigator.room_at(cell) == room && is_floor(cell)
                });
            }
        }
    }
}

fn explain(agent: &mut Agent, world: &mut World, from: Cell) {
    if let Some(goal) = agent.goal_cell(world) {
        // Only a diagonal step, which a crowd never takes, can be what joins the two.
        let is_joined = world.navigator.finder(1).find(from, goal).is_found();
        let reason = if is_joined {
            Reason::Walled(goal)
        } else {
            world.navigator.explain_grid(from, goal, 1)
        };
        agent.give_up(world, reason);
    }
}

/// A cell of its own for each wish: the one wished for, for the first to wish for it, and else the
/// nearest that is free, if any is.
fn spread(grid: &Grid, wishes: &[Cell]) -> Vec<Option<Cell>> {
    let mut taken = HashSet::new();
    let mut cells: Vec<_> = wishes
        .iter()
        .map(|&wish| (grid.is_walkable(wish) && taken.insert(wish)).then_some(wish))
        .collect();
    let mut others: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (index, &wish) in wishes
        .iter()
        .enumerate()
        .filter(|&(index, &wish)| cells[index].is_none() && grid.is_walkable(wish))
    {
        others.entry(wish).or_default().push(index);
    }
    for (wish, waiting) in others {
        let around =
            bfs_reach(wish, |cell| cell.sides().into_iter().filter(|&side| grid.is_walkable(side)));
        waiting
            .into_iter()
            .zip(around.filter(|&cell| taken.insert(cell)))
            .for_each(|(index, cell)| cells[index] = Some(cell));
    }
    cells
}
