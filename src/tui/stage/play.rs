//! Playing an agent: fog, turns and running.

use std::collections::HashSet;

use bungalow::grid::{Cell, Kind};
use bungalow::sight::{FieldOfView, Vision};
use bungalow::sim::{Agent, Command, Ending, Sim, State};

#[derive(Debug, Default)]
pub(crate) struct Play {
    /// Whether the keys are those for watching, though the chosen agent is a player.
    pub(crate) is_looking: bool,
    pub(crate) has_turns: bool,
    pub(crate) fog: Option<Fog>,
    /// The direction that the player is running in.
    pub(crate) dash: Option<(i32, i32)>,
    /// An ending to come back to, after a look at its last seconds.
    pub(crate) pending_ending: Option<Ending>,
}

/// What the player sees and has seen.
#[derive(Debug, Default)]
pub(crate) struct Fog {
    /// What is in sight, with the cell that it is seen from and the level's revision.
    view: Option<(FieldOfView, (Cell, u64))>,
    explored: HashSet<Cell>,
}

impl Fog {
    pub(crate) fn sees(&self, cell: Cell) -> bool {
        self.view.as_ref().is_some_and(|(view, ..)| view.contains(cell))
    }

    pub(crate) fn remembers(&self, cell: Cell) -> bool {
        self.explored.contains(&cell)
    }
}

impl Play {
    pub(super) fn new(agent: &Agent) -> Self {
        Self {
            has_turns: agent.spec().turns,
            fog: agent.spec().fog.then(Fog::default),
            ..Self::default()
        }
    }

    pub(super) fn restart(&mut self) {
        let fog = self.fog.is_some().then(Fog::default);
        *self = Self { has_turns: self.has_turns, fog, ..Self::default() };
    }

    pub(crate) fn toggle_fog(&mut self) {
        self.fog = self.fog.is_none().then(Fog::default);
    }

    /// The state for playing on from an earlier moment. What the player has explored stays known.
    pub(super) fn resumed(self) -> Self {
        let fog = self.fog.map(|fog| Fog { view: None, ..fog });
        Self { has_turns: self.has_turns, fog, ..Self::default() }
    }

    /// Whether time stands still for the player.
    pub(super) fn is_waiting(&self, sim: &Sim, player: &Agent) -> bool {
        let is_between_steps = player.ahead().next().is_none() && player.state() != State::Waiting;
        // It takes a tick for an arrival to be noticed.
        let is_on_goal = |goal| sim.navigator().locate(goal) == Ok(sim.cell_of(player));
        let has_goal_left = player.state() != State::Arrived && player.via().is_empty();
        let is_arriving = || has_goal_left && player.goal().is_some_and(is_on_goal);
        sim.ending().is_some()
            || self.has_turns && self.dash.is_none() && is_between_steps && !is_arriving()
    }

    /// Works out what the player sees, if it has moved or the level has changed, and marks that as
    /// explored.
    pub(crate) fn update_fog(&mut self, sim: &Sim, player: usize) {
        let Some(fog) = &mut self.fog else { return };
        let (player, navigator) = (&sim.agents()[player], sim.navigator());
        let now = (sim.cell_of(player), navigator.revision());
        if fog.view.as_ref().is_none_or(|(_, seen_at)| *seen_at != now) {
            let vision = player.spec().sight.map_or_else(Vision::default, Vision::within);
            let view = FieldOfView::new(navigator.grid(), now.0, vision);
            fog.explored.extend(view.cells());
            fog.view = Some((view, now));
        }
    }

    /// The command for the next step of a dash, which ends at a wall, in a door or on a portal.
    pub(super) fn next_step(&mut self, sim: &Sim, agent: usize) -> Option<Command> {
        let player = &sim.agents()[agent];
        let (dx, dy) = self.dash.filter(|_| player.ahead().nth(1).is_none())?;
        let has_own_ways = !player.spec().costs.is_empty() || !player.keys().is_empty();
        let own = has_own_ways
            .then(|| sim.navigator().pathfinder_for(&sim.route_options(player)).ok())
            .flatten();
        let grid = own.as_ref().map_or(sim.navigator().grid(), |finder| finder.grid());
        let from = player.ahead().next().unwrap_or(player.position()).cell();
        let to = grid.geometry().towards(from, dx, dy);
        let is_last = !grid.can_step(from, to)
            || grid.tile(to).kind() == Kind::Door
            || grid.portals().iter().any(|it| it.ends().0 == to || it.ends().1 == to)
            || player.spec().size > 1;
        if is_last {
            self.dash = None;
        }
        Some(sim.step_towards(agent, dx, dy))
    }
}
