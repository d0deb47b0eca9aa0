//! Picking an agent up, and putting it down elsewhere.

use bungalow::grid::Cell;
use bungalow::level::{Mode, Place};
use bungalow::sim::Command;

use super::agents::{change, place_at, suits_chosen};
use super::roles::Pattern;
use super::{form, links};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// How many cells from a waypoint a dropped agent snaps on to it.
const SNAP: f64 = 1.5;

/// An agent that has been picked up.
pub(super) struct Lifted {
    name: String,
    from: Cell,
    goal: Option<Place>,
    has_moved: bool,
}

/// Picks up the agent on a cell, or a moving one beside it. If there is none, adds one.
pub(super) fn lift_or_add(stage: &mut Stage, cell: Cell, pattern: &Pattern) -> Option<Lifted> {
    let passing = || {
        stage.sim.agents().iter().position(|agent| {
            agent.ahead().next().is_some() && agent.position().distance(cell.into()) <= SNAP
        })
    };
    let Some(index) = stage.agent_at(cell).or_else(passing) else {
        pattern.add(stage, cell);
        return None;
    };
    stage.choose(index);
    let lifted = Lifted {
        name: stage.agent().name().to_owned(),
        from: cell,
        goal: stage.agent().goal().cloned(),
        has_moved: false,
    };
    lifted.put(stage, cell);
    Some(lifted)
}

/// Puts an agent on a place in this run, and has it carry on from there.
pub(super) fn bring(stage: &mut Stage, name: String, place: &Place) {
    if let (Some(agent), Ok(from)) = (stage.sim.agent_named(&name), stage.navigator().locate(place))
    {
        let goal = stage.sim.agents()[agent].goal().cloned();
        Lifted { name, from, goal, has_moved: false }.put_back(stage);
    }
}

impl Lifted {
    fn put(&self, stage: &mut Stage, cell: Cell) {
        if let Some(agent) = stage.sim.agent_named(&self.name) {
            stage.command(Command::Put { agent, cell });
            stage.trail.clear();
        }
    }

    fn set_off(&self, stage: &mut Stage) {
        let Some(agent) = stage.sim.agent_named(&self.name) else { return };
        stage.command(Command::SetMode { agent, mode: stage.sim.agents()[agent].mode() });
        if let Some(goal) =
            self.goal.clone().filter(|_| stage.sim.agents()[agent].mode() != Mode::Player)
        {
            stage.command(Command::Send { agent, goal });
        }
    }

    pub(super) fn carry(&mut self, stage: &mut Stage) {
        self.has_moved |= stage.cursor_cell() != self.from;
        self.put(stage, stage.cursor_cell());
    }

    pub(super) fn put_back(&self, stage: &mut Stage) {
        self.put(stage, self.from);
        self.set_off(stage);
    }

    /// Makes the cell its start. One that has not been moved at all shows its settings instead.
    pub(super) fn drop_at(self, stage: &mut Stage, cell: Cell) -> Next {
        if !self.has_moved {
            self.set_off(stage);
            return form::agent(self.name).menu(stage, 0);
        }
        let grid = stage.navigator().grid();
        let cell = if suits_chosen(stage, cell) {
            cell
        } else {
            grid.nearest_walkable(cell).unwrap_or(cell)
        };
        let waypoint = links::snap(stage, cell)
            .map(|waypoint| waypoint.cell)
            .filter(|&at| at.distance(cell) <= SNAP && grid.can_walk(cell, at));
        let (name, cell) = (&self.name, waypoint.unwrap_or(cell));
        let place = place_at(stage, cell);
        change(
            stage,
            name,
            format!("{name} now starts at {}.", stage.place_name(&place)),
            |spec| spec.at = Some(place),
        );
        self.put(stage, cell);
        let has_no_goal = self.goal.is_none() && Mode::ROUTING.contains(&stage.agent().mode());
        if waypoint.is_some() && has_no_goal && stage.agent().name() == name {
            stage.command(Command::SetMode { agent: stage.chosen(), mode: Mode::Walk });
            stage.add_remark("It sets off along the links.");
        } else if waypoint.is_some() {
            self.set_off(stage);
        }
        Next::Stay
    }
}
