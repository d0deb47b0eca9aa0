//! Changing and removing agents.

use bungalow::grid::Cell;
use bungalow::level::{AgentSpec, Edit, Place, Settings};

use super::costs;
use crate::tui::stage::Stage;

/// An agent's settings in the level. One that was only in the run is written down first.
pub(super) fn written<'a>(
    settings: &'a mut Settings,
    stage: &Stage,
    name: &str,
) -> Option<&'a mut AgentSpec> {
    let agent = stage.agent_named(name)?;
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
