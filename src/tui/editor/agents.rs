//! Changing and removing agents, and laying out their patrols and errands.

use bungalow::grid::{Cell, Point};
use bungalow::level::{AgentSpec, Edit, Mode, Place, Settings};
use bungalow::sim::Command;

use super::costs;
use crate::tui::paint::{Canvas, mix};
use crate::tui::stage::Stage;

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

pub(super) fn change(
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
pub(super) fn place_at(stage: &Stage, cell: Cell) -> Place {
    let waypoint = stage.navigator().waypoint_at(cell).filter(|waypoint| !waypoint.found);
    waypoint.map_or(cell.into(), |waypoint| Place::Named(waypoint.name.clone()))
}

/// A name that is not taken: this one, or it with the least number that makes it so.
pub(super) fn numbered(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
    let stem = stem.map_or(name, |(stem, _)| stem);
    let numbered = (2..usize::MAX).map(|number| format!("{stem} {number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

pub(super) fn remove(stage: &mut Stage, name: &str) {
    if stage.level().settings().agents.iter().all(|spec| spec.name != name) {
        return stage.say(format!("{name} is only in this run, not in the level."));
    }
    stage.edit_settings(format!("Deleted {name}."), |settings| settings.remove_agent(name));
}

/// Whether the chosen agent could stand on a cell, given any key.
pub(super) fn suits_chosen(stage: &Stage, cell: Cell) -> bool {
    let level = stage.level();
    costs::allow(&stage.agent().spec().costs, level.plan().glyph(cell), level.tile(cell))
}

/// Makes a cell the chosen agent's goal. The goal that it had becomes a place on the way.
pub(super) fn extend_errand(stage: &mut Stage, cell: Cell) {
    if !suits_chosen(stage, cell) {
        return stage.warn("An errand's place needs floor.");
    }
    let (name, place) = (stage.agent().name().to_owned(), place_at(stage, cell));
    if stage.agent().spec().goal.as_ref() == Some(&place) {
        return stage.say("That is its goal already.");
    }
    let done = format!("The errand of {name} now ends at {}.", stage.place_name(&place));
    change(stage, &name, done, |spec| spec.via.extend(spec.goal.replace(place)));
}

pub(super) fn shorten_errand(stage: &mut Stage) {
    let (name, spec) = (stage.agent().name().to_owned(), stage.agent().spec());
    if spec.goal.is_none() && spec.via.is_empty() {
        return stage.say(format!("{name} has no errand."));
    }
    let done = format!("Took away the last place of {name}'s errand.");
    change(stage, &name, done, |spec| spec.goal = spec.via.pop());
}

/// Adds a stop to the chosen agent's patrol, and sets it patrolling.
pub(super) fn add_stop(stage: &mut Stage, cell: Cell) {
    if !suits_chosen(stage, cell) {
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

/// Numbers the stops of the chosen agent's patrol, or else of its errand.
pub(super) fn paint_stops(stage: &Stage, canvas: &mut Canvas, is_errand: bool) {
    let (theme, spec) = (canvas.theme, stage.agent().spec());
    let places: Vec<_> = if is_errand {
        spec.via.iter().chain(&spec.goal).collect()
    } else {
        spec.patrol.iter().collect()
    };
    for (index, stop) in
        places.into_iter().filter_map(|place| stage.navigator().locate(place).ok()).enumerate()
    {
        let beside = if stage.navigator().waypoint_at(stop).is_some() { -0.5 } else { 0.0 };
        canvas.text(
            Point::from(stop) + Point::new(beside, 0.0),
            &(index + 1).to_string(),
            theme.badge(mix(theme.violet, theme.blue, 0.3)),
        );
    }
}
