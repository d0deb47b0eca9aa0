//! Adding, removing and carrying agents, and laying out their patrols.

use bungalow::grid::{Cell, Point};
use bungalow::level::{AgentSpec, Edit, Mode, Place, Settings};
use bungalow::sim::Command;

use super::form;
use crate::tui::paint::{Canvas, mix};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// How many cells from a waypoint a dropped agent snaps on to it.
const SNAP: f64 = 1.5;

/// An agent's settings in the level. One that was only in the run is written down first.
pub(super) fn written<'a>(
    settings: &'a mut Settings,
    stage: &Stage,
    name: &str,
) -> Option<&'a mut AgentSpec> {
    let agent = &stage.sim.agents()[stage.sim.agent_named(name)?];
    // Once the level lists any agent, it no longer gets one for nothing.
    let unasked = stage
        .sim
        .agents()
        .iter()
        .filter(|other| settings.agents.is_empty() && other.name() == AgentSpec::YOU);
    for agent in unasked.chain([agent]).collect::<Vec<_>>() {
        if settings.agents.iter().all(|spec| spec.name != agent.name()) {
            let mut spec = agent.spec().clone();
            spec.at.get_or_insert_with(|| stage.sim.cell_of(agent).into());
            settings.agents.push(spec);
        }
    }
    settings.agents.iter_mut().find(|spec| spec.name == name)
}

fn change(
    stage: &mut Stage,
    name: &str,
    done: String,
    change: impl FnOnce(&mut AgentSpec),
) -> bool {
    let edit = Edit::settings(stage.level(), |settings| {
        if let Some(spec) = written(settings, stage, name) {
            change(spec);
        }
    });
    stage.edit(edit, done)
}

/// A cell as a place: by its waypoint's name, if it has one of the author's.
fn place_at(stage: &Stage, cell: Cell) -> Place {
    let waypoint = stage.navigator().waypoint_at(cell).filter(|waypoint| !waypoint.found);
    waypoint.map_or(cell.into(), |waypoint| Place::Named(waypoint.name.clone()))
}

/// An agent that has been picked up.
pub(super) struct Lifted {
    name: String,
    from: Cell,
    goal: Option<Place>,
    has_moved: bool,
}

/// Picks up the agent on a cell, or a moving one beside it. If there is none, adds one.
pub(super) fn lift_or_add(stage: &mut Stage, cell: Cell) -> Option<Lifted> {
    let passing = || {
        stage.sim.agents().iter().position(|agent| {
            agent.ahead().next().is_some() && agent.position().distance(cell.into()) <= SNAP
        })
    };
    let Some(index) = stage.agent_at(cell).or_else(passing) else {
        add(stage, cell);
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

fn add(stage: &mut Stage, cell: Cell) {
    if !stage.navigator().grid().is_walkable(cell) {
        return stage.warn("An agent needs floor.");
    }
    let mut names = ["guard".to_owned()]
        .into_iter()
        .chain((2..usize::MAX).map(|number| format!("guard {number}")));
    let name = names.find(|name| stage.sim.agent_named(name).is_none()).unwrap_or_default();
    let mut spec = AgentSpec::new(&name, place_at(stage, cell));
    spec.speed = 5.0;
    let edit = Edit::settings(stage.level(), |settings| {
        if settings.agents.is_empty() {
            written(settings, stage, AgentSpec::YOU);
        }
        settings.agents.push(spec);
    });
    if stage.edit(edit, format!("Added {name}. t lays out its patrol, and i has its settings.")) {
        stage.choose(stage.sim.agent_named(&name).unwrap_or(0));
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
        let cell = grid.nearest_walkable(cell).unwrap_or(cell);
        let waypoint = super::links::snap(stage, cell)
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
        let is_errandless = self.goal.is_none() && Mode::ROUTING.contains(&stage.agent().mode());
        if waypoint.is_some() && is_errandless && stage.agent().name() == name {
            stage.command(Command::SetMode { agent: stage.chosen(), mode: Mode::Walk });
            stage.add_remark("It sets off along the links.");
        } else if waypoint.is_some() {
            self.set_off(stage);
        }
        Next::Stay
    }
}

pub(super) fn remove(stage: &mut Stage, name: &str) {
    if stage.level().settings().agents.iter().all(|spec| spec.name != name) {
        return stage.say(format!("{name} is only in this run, not in the level."));
    }
    stage.edit_settings(format!("Deleted {name}."), |settings| settings.remove_agent(name));
}

/// Adds a stop to the chosen agent's patrol, and sets it patrolling.
pub(super) fn add_stop(stage: &mut Stage, cell: Cell) {
    if !stage.navigator().grid().is_walkable(cell) {
        return stage.warn("A patrol's stop needs floor.");
    }
    let (name, place) = (stage.agent().name().to_owned(), place_at(stage, cell));
    if stage.agent().mode() == Mode::Patrol && stage.agent().spec().patrol.last() == Some(&place) {
        return stage.say("That is the last stop already. Choose another tool when you are done.");
    }
    let done = format!(
        "Stop {} of {name}'s patrol is at {}.",
        stage.agent().spec().patrol.len() + 1,
        stage.place_name(&place)
    );
    let is_added = change(stage, &name, done, |spec| {
        spec.mode = Mode::Patrol;
        spec.patrol.push(place);
    });
    if is_added {
        stage.command(Command::SetMode { agent: stage.chosen(), mode: Mode::Patrol });
    }
}

pub(super) fn remove_stop(stage: &mut Stage) {
    let name = stage.agent().name().to_owned();
    if stage.agent().spec().patrol.is_empty() {
        return stage.say(format!("{name} has no patrol."));
    }
    change(stage, &name, format!("Took away the last stop of {name}'s patrol."), |spec| {
        spec.patrol.pop();
        if spec.patrol.is_empty() && spec.mode == Mode::Patrol {
            spec.mode = Mode::default();
        }
    });
}

/// Numbers the stops of the chosen agent's patrol.
pub(super) fn paint_patrol(stage: &Stage, canvas: &mut Canvas) {
    let (theme, patrol) = (canvas.theme, &stage.agent().spec().patrol);
    for (index, stop) in
        patrol.iter().filter_map(|place| stage.navigator().locate(place).ok()).enumerate()
    {
        let beside = if stage.navigator().waypoint_at(stop).is_some() { -0.5 } else { 0.0 };
        canvas.text(
            Point::from(stop) + Point::new(beside, 0.0),
            &(index + 1).to_string(),
            theme.badge(mix(theme.violet, theme.blue, 0.3)),
        );
    }
}
