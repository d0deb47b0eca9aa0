//! Laying out the chosen agent's patrol or errand, a stop at a time.

use bungalow::grid::{Cell, Point};
use bungalow::level::Mode;
use bungalow::sim::Command;

use super::agents::{change, place_at, suits_chosen};
use crate::tui::paint::{Canvas, mix};
use crate::tui::stage::Stage;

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
pub(super) fn extend_patrol(stage: &mut Stage, cell: Cell) {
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
        if let Some(start) = start_off_patrol(stage) {
            stage.add_remark(&format!("To come back to its start, pick {start} too."));
        }
    }
}

/// The chosen agent's start, if that is none of its patrol's stops.
fn start_off_patrol(stage: &Stage) -> Option<Cell> {
    let (spec, locate) = (stage.agent().spec(), |place| stage.navigator().locate(place).ok());
    let start = locate(spec.at.as_ref()?)?;
    spec.patrol.iter().all(|stop| locate(stop) != Some(start)).then_some(start)
}

pub(super) fn shorten_patrol(stage: &mut Stage) {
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
pub(super) fn paint(stage: &Stage, canvas: &mut Canvas, is_errand: bool) {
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
