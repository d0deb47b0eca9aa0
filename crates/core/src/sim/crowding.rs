//! The agents in mode `crowd`: planned together, and moved a cell at a time, all in step.

use std::collections::{BTreeMap, HashSet};

use pathfinding::prelude::bfs_reach;

use super::actor::{Actor, CrowdPlace, Progress};
use super::context::{Context, cell_under};
use super::course::{Intent, Passage, Stop, along_cells};
use super::shared::Shared;
use super::time::TICKS_PER_SECOND;
use super::{Agent, EventKind, schema};
use crate::crowd::Crowd;
use crate::grid::{Cell, Grid, Kind};
use crate::level::{Mode, Place};
use crate::navigator::{Navigator, Profile, Reason};

/// A step takes this much less than a whole number of ticks, so that no tick finds an agent exactly
/// on the edge between two cells.
const STEP_SHORTFALL: f64 = 0.02;
/// A saved stride above this is damaged, since a crowd takes at most about one step in a tick.
const MAX_STRIDE: f64 = 2.0;

/// The crowd of a run.
#[derive(Clone, Debug, Default)]
pub(super) struct Group {
    /// False once a member, a goal or a tile has changed.
    is_formed: bool,
    crowd: Option<Crowd>,
    /// The agent's number for each member of `crowd`.
    members: Vec<usize>,
    /// How far a member goes in a tick.
    pub(super) stride: f64,
}

impl Group {
    pub(super) fn save(&self) -> schema::Group {
        let (crowd, members) = (self.crowd.as_ref().map(Crowd::snapshot), self.members.clone());
        schema::Group { is_formed: self.is_formed, crowd, members, stride: self.stride }
    }

    /// Loads a saved crowd. `None` if it is not possible on this grid with this many agents.
    pub(super) fn load(saved: &schema::Group, grid: &Grid, agents: usize) -> Option<Self> {
        let &schema::Group { is_formed, ref members, stride, .. } = saved;
        let crowd = match &saved.crowd {
            Some(snapshot) => Some(Crowd::restore(grid, snapshot)?),
            None => None,
        };
        let is_valid = crowd.as_ref().is_none_or(|crowd| crowd.len() == members.len())
            && members.iter().all(|&member| member < agents)
            && (0.0..=MAX_STRIDE).contains(&stride);
        is_valid.then(|| Self { is_formed, crowd, members: members.clone(), stride })
    }

    pub(super) fn disband(&mut self) {
        *self = Self::default();
    }

    /// Once every member has got to its cell, gives each its next.
    pub(super) fn plan(
        &mut self,
        navigator: &Navigator,
        agents: &mut [Agent],
        shared: &mut Shared,
    ) {
        if !self.is_formed {
            self.form(navigator, agents, shared);
        }
        let Some(crowd) = &mut self.crowd else { return };
        let actors = || self.members.iter().map(|&index| &agents[index].actor);
        if actors().any(|actor| !actor.mover.is_done())
            || actors().all(|actor| actor.progress != Progress::Underway)
        {
            return;
        }
        let has_stepped = crowd.step();
        for (member, &index) in self.members.iter().enumerate() {
            let (actor, mut cx) = shared.actor_and_context(navigator, agents, index);
            let cell = crowd.position(member);
            let intent = match crowd.jam() {
                _ if !actor.mover.is_on(cell) => {
                    Intent::Go(vec![step(navigator.grid(), actor.mover.cell(), cell)], None)
                }
                _ if crowd.is_cut_off(member) && actor.reason().is_some() => Intent::Wait,
                _ if crowd.is_cut_off(member) => why_cut_off(actor, &mut cx, cell),
                _ if has_stepped && !crowd.has_arrived(member) => Intent::Go(Vec::new(), None),
                Some(jam) if !crowd.has_arrived(member) => Intent::GiveUp(Reason::Jammed(jam)),
                _ if actor.orders.goal.is_none() => Intent::Idle,
                _ => {
                    if !matches!(actor.crowd_place, CrowdPlace::Taken(_)) {
                        cx.report(EventKind::Arrived);
                    }
                    actor.crowd_place = CrowdPlace::Taken(cell);
                    actor.progress = Progress::Arrived;
                    Intent::Wait
                }
            };
            actor.apply_intent(intent, &mut cx);
        }
    }

    /// Makes the crowd afresh from the agents in mode `crowd`, and gives each a cell of its own.
    pub(super) fn form(
        &mut self,
        navigator: &Navigator,
        agents: &mut [Agent],
        shared: &mut Shared,
    ) {
        let grid = navigator.grid();
        // Agents that have just been placed choose their cells last.
        let (dropped, mut candidates): (Vec<_>, Vec<_>) = (0..agents.len())
            .filter(|&index| agents[index].is_in_crowd())
            .partition(|&index| agents[index].actor.crowd_place == CrowdPlace::Dropped);
        candidates.extend(dropped);
        let wanted = |&index: &usize| cell_under(grid, agents[index].point());
        let wanted_cells: Vec<_> = candidates.iter().map(wanted).collect();
        let (mut cells, mut slowest) = (Vec::new(), f64::from(TICKS_PER_SECOND));
        self.members.clear();
        for ((&index, &wanted), cell) in
            candidates.iter().zip(&wanted_cells).zip(distinct_cells(grid, &wanted_cells))
        {
            let (actor, mut cx) = shared.actor_and_context(navigator, agents, index);
            actor.take_course(&cx, Vec::new());
            let Some(cell) = cell else {
                actor.apply_intent(Intent::GiveUp(Reason::Jammed(wanted)), &mut cx);
                continue;
            };
            if actor.crowd_place == CrowdPlace::Dropped {
                actor.put(cell);
                actor.crowd_place = CrowdPlace::Walking;
            } else if !actor.mover.is_on(cell) {
                let path = cx.router().find(wanted, cell, Profile::PLAIN);
                actor.take_course(&cx, along_cells(grid, actor.mover.position(), path.cells()));
            }
            let is_idle = actor.orders.goal.is_none() && actor.mover.is_done();
            actor.progress = if is_idle { Progress::Idle } else { Progress::Underway };
            slowest = slowest.min(cx.spec.speed);
            self.members.push(index);
            cells.push(cell);
        }
        self.stride = 1.0 / ((f64::from(TICKS_PER_SECOND) / slowest).ceil() - STEP_SHORTFALL);
        self.crowd =
            if cells.is_empty() { None } else { Crowd::new(grid, cells, shared.seed).ok() };
        self.is_formed = true;
        self.send_all(navigator, agents, shared);
    }

    /// Gives the crowd its goals. Members with the same goal gather there, or keep their cells if
    /// all of them had arrived.
    fn send_all(&mut self, navigator: &Navigator, agents: &mut [Agent], shared: &mut Shared) {
        let Some(crowd) = &mut self.crowd else { return };
        let mut parties: BTreeMap<Cell, (Place, Vec<usize>)> = BTreeMap::new();
        for (member, &index) in self.members.iter().enumerate() {
            let (actor, mut cx) = shared.actor_and_context(navigator, agents, index);
            let Some(goal) = actor.orders.goal.clone() else { continue };
            match cx.trip(actor.mover.position(), &goal, Mode::AStar) {
                Ok(trip) => parties.entry(trip.to).or_insert((goal, Vec::new())).1.push(member),
                Err(reason) => _ = actor.apply_intent(Intent::GiveUp(reason), &mut cx),
            }
        }
        for (hub, (goal, party)) in parties {
            let spot = |&member: &usize| match agents[self.members[member]].actor.crowd_place {
                CrowdPlace::Taken(spot) if navigator.grid().is_walkable(spot) => Some(spot),
                _ => None,
            };
            if let Some(spots) = party.iter().map(spot).collect::<Option<Vec<_>>>() {
                party.iter().zip(spots).for_each(|(&member, spot)| crowd.send(member, spot));
            } else {
                let room = navigator.room_meant(&goal);
                let is_floor = |cell| navigator.grid().tile(cell).kind() == Kind::Floor;
                crowd.gather(&party, hub, |cell| {
                    room.is_some() && navigator.room_at(cell) == room && is_floor(cell)
                });
            }
        }
    }
}

/// The stop for a member's next step. A portal takes a crowd as long as any other step.
fn step(grid: &Grid, from: Cell, to: Cell) -> Stop {
    let is_walked = grid.is_move(from, to) && grid.geometry().sides(from).any(|side| side == to);
    Stop {
        portal: (from != to && !is_walked).then_some(Passage { from, length: 1.0 }),
        ..Stop::at(grid.centre(to))
    }
}

fn why_cut_off(actor: &Actor, cx: &mut Context<'_>, from: Cell) -> Intent {
    let Some(goal) = &actor.orders.goal else { return Intent::Idle };
    Intent::GiveUp(match cx.trip(cx.centre(from), goal, Mode::AStar) {
        // Only a diagonal step, which a crowd never takes, can be what joins the two.
        Ok(trip) if cx.router().find(from, trip.to, Profile::PLAIN).is_found() => {
            Reason::Walled(trip.to)
        }
        Ok(trip) => cx.router().explain_grid(from, trip.to, Profile::PLAIN),
        Err(reason) => reason,
    })
}

/// A distinct cell for each wanted cell. The first agent to want a cell gets it, and the others get
/// the nearest free ones, if there are any.
fn distinct_cells(grid: &Grid, wanted_cells: &[Cell]) -> Vec<Option<Cell>> {
    let mut taken = HashSet::new();
    let mut cells = vec![None; wanted_cells.len()];
    let mut others: BTreeMap<Cell, Vec<usize>> = BTreeMap::new();
    for (index, &wanted) in
        wanted_cells.iter().enumerate().filter(|(_, wanted)| grid.is_walkable(**wanted))
    {
        if taken.insert(wanted) {
            cells[index] = Some(wanted);
        } else {
            others.entry(wanted).or_default().push(index);
        }
    }
    let sides = |&at: &Cell| grid.neighbours(at).filter(move |&side| grid.is_four_way(at, side));
    for (wanted, waiting) in others {
        let free = bfs_reach(wanted, sides).filter(|&cell| taken.insert(cell));
        for (index, cell) in waiting.into_iter().zip(free) {
            cells[index] = Some(cell);
        }
    }
    cells
}
