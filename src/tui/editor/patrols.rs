//! Laying out an agent's patrol or its goals a stop at a time, and showing each patrol's loop and
//! lap time.

use std::collections::HashMap;

use bungalow::analysis::Beat;
use bungalow::grid::{Cell, Point};
use bungalow::level::Mode;
use bungalow::sim::{Agent, Command};
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use super::agents::{change, suits_chosen};
use crate::tui::action::Tool;
use crate::tui::markers::markers;
use crate::tui::paint::{Canvas, Label, Panel, RowSpan, Theme, mix};
use crate::tui::scene::RouteLine;
use crate::tui::stage::Stage;

/// Makes a cell the chosen agent's goal. The goal that it had becomes a place on the way.
pub(super) fn add_goal(stage: &mut Stage, cell: Cell) {
    if !suits_chosen(stage, cell) {
        return stage.warn("An errand's place needs floor.");
    }
    let (name, place) = (stage.agent().name().to_owned(), stage.place_at(cell));
    if stage.agent().spec().goal.as_ref() == Some(&place) {
        return stage.say("That is its goal already.");
    }
    let done =
        format!("Set the goal of {name} to {}. ] chooses another agent.", stage.place_name(&place));
    change(stage, &name, done, |spec| spec.via.extend(spec.goal.replace(place)));
}

pub(super) fn remove_goal(stage: &mut Stage) {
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
    let (name, place) = (stage.agent().name().to_owned(), stage.place_at(cell));
    if stage.agent().mode() == Mode::Patrol && stage.agent().spec().patrol.last() == Some(&place) {
        return stage.say("That is the last stop already. Choose another tool when you are done.");
    }
    let number = stage.agent().spec().patrol.len() + 1;
    let done = format!("Stop {number} of {name}'s patrol is at {}.", stage.place_name(&place));
    let is_added = change(stage, &name, done, |spec| {
        spec.mode = Mode::Patrol;
        spec.patrol.push(place);
    });
    if is_added {
        stage.command(Command::SetMode { agent: stage.chosen(), mode: Mode::Patrol });
        if let Some(start) = start_off_patrol(stage).map(|cell| stage.cell_text(cell)) {
            stage.add_remark(&format!("To come back to its start, pick {start} too."));
        }
    }
}

/// The chosen agent's start, if that is none of its patrol's stops.
fn start_off_patrol(stage: &Stage) -> Option<Cell> {
    let spec = stage.agent().spec();
    let locate = |place| stage.locate(place);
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

/// Numbers the chosen agent's via places and goal for the goal tool, and its patrol's stops for any
/// other tool.
pub(super) fn paint_stops(stage: &Stage, canvas: &mut Canvas, tool: Tool) {
    let (theme, spec) = (canvas.theme, stage.agent().spec());
    let places: Vec<_> = if tool == Tool::Goal {
        spec.via.iter().chain(&spec.goal).collect()
    } else {
        spec.patrol.iter().collect()
    };
    for (index, stop) in places.into_iter().filter_map(|place| stage.locate(place)).enumerate() {
        let beside = if stage.waypoint_at(stop).is_some() { -0.5 } else { 0.0 };
        let style = theme.badge(mix(theme.violet, theme.blue, 0.3));
        canvas.text(Point::from(stop) + Point::new(beside, 0.0), &(index + 1).to_string(), style);
    }
}

pub(super) fn prepare(stage: &mut Stage) {
    if stage.settings().agents.iter().any(|spec| spec.patrol.len() > 1) {
        stage.insights.beats.want(stage.sim.navigator(), (), |navigator, ()| {
            let agents = navigator.level().settings().agents.iter();
            let patrols = agents.filter(|spec| spec.mode == Mode::Patrol && spec.patrol.len() > 1);
            patrols.map(|spec| (spec.name.clone(), Beat::new(navigator, spec))).collect()
        });
    }
}

fn beats(stage: &Stage) -> &[(String, Beat)] {
    stage.insights.beats.get().map_or(&[], Vec::as_slice)
}

/// For each beat, its agent's colour, or red if it is broken.
fn colours(stage: &Stage, theme: &Theme) -> Vec<Color> {
    if beats(stage).is_empty() {
        return Vec::new();
    }
    let names = stage.sim.agents().iter().map(Agent::name);
    let markers: HashMap<_, _> = names.zip(markers(stage, theme)).collect();
    let own = |name: &str| markers.get(name).map_or(theme.dim, |it| it.colour);
    let colour = |(name, it): &(String, Beat)| if it.is_broken() { theme.red } else { own(name) };
    beats(stage).iter().map(colour).collect()
}

fn lap(beat: &Beat) -> String {
    format!("{:.1}s{}", beat.seconds(), if beat.is_broken() { "!" } else { "" })
}

pub(super) fn paint(stage: &Stage, canvas: &mut Canvas) {
    let (theme, beats) = (canvas.theme, beats(stage));
    let colours = colours(stage, &theme);
    let is_chosen = |index: &usize| beats[*index].0 == stage.agent().name();
    let (chosen, others): (Vec<_>, Vec<_>) = (0..beats.len()).partition(is_chosen);
    for index in others.into_iter().chain(chosen) {
        let beat = &beats[index].1;
        let ink = mix(theme.floor, colours[index], if is_chosen(&index) { 1.0 } else { 0.8 });
        RouteLine::new(beat.cells().iter().copied(), beat.portals()).paint(canvas, '∘', ink);
    }
    if canvas.is_overview() {
        return;
    }
    for ((_, beat), colour) in beats.iter().zip(colours) {
        let time = Line::from(lap(beat)).style(theme.badge(colour));
        let forms = vec![(time, places_for_time(beat, canvas))];
        canvas.label(Label { forms, covers_lines: true, ..Label::default() });
    }
}

/// Where a lap time's label may go: on the beat's horizontal stretches in view, the longest first.
fn places_for_time(beat: &Beat, canvas: &Canvas) -> Vec<RowSpan> {
    /// The width of a long lap time's label.
    const MIN_COLUMNS: i32 = 7;
    /// How many stretches are tried.
    const MAX_RUNS: usize = 64;
    let runs = beat.cells().chunk_by(|a, b| a.y == b.y && (a.x - b.x).abs() == 1);
    let mut runs: Vec<_> =
        runs.filter(|run| canvas.shows(run[run.len() / 2])).take(MAX_RUNS).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let span = |run: &[Cell]| {
        let spots = || run.iter().map(|&cell| canvas.camera.project(cell));
        let ((a, row), (b, _)) = spots().min().zip(spots().max()).unwrap_or_default();
        let width = ((a - b).abs() + 1).max(MIN_COLUMNS);
        RowSpan { left: a.midpoint(b) - width / 2, row, width }
    };
    runs.into_iter().map(span).collect()
}

pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    let (theme, beats) = (panel.theme, beats(stage));
    let colours = colours(stage, &theme);
    if !beats.is_empty() {
        panel.heading("A lap takes");
    }
    for ((name, beat), ink) in beats.iter().zip(colours) {
        let is_chosen = name == stage.agent().name();
        let style = if is_chosen { theme.badge(ink) } else { Style::new().fg(ink) };
        panel.row(panel.pair(name, &lap(beat), style));
    }
    if beats.iter().any(|(_, beat)| beat.is_broken()) {
        panel.paragraph("! leaves out a stop that it can't get to.", theme.red);
    }
}
