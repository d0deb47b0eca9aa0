//! Every patrol's loop on the map, and its lap time there and in the sidebar.

use std::collections::HashMap;

use bungalow::grid::Point;
use bungalow::sim::Agent;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use crate::tui::cast::cast;
use crate::tui::paint::{Canvas, Label, Panel, Stretch, Theme, mix};
use crate::tui::scene::Way;
use crate::tui::stage::{Beat, Stage};

fn beats(stage: &Stage) -> &[Beat] {
    stage.insights.beats.get().map_or(&[], Vec::as_slice)
}

/// For each beat, its agent's colour, or red if it is broken.
fn colours(stage: &Stage, theme: &Theme) -> Vec<Color> {
    if beats(stage).is_empty() {
        return Vec::new();
    }
    let names = stage.sim.agents().iter().map(Agent::name);
    let markers: HashMap<_, _> = names.zip(cast(stage, theme)).collect();
    let own = |beat: &Beat| markers.get(beat.agent.as_str()).map_or(theme.dim, |it| it.colour);
    beats(stage).iter().map(|beat| if beat.is_broken { theme.red } else { own(beat) }).collect()
}

fn lap(beat: &Beat) -> String {
    format!("{:.1}s{}", beat.seconds, if beat.is_broken { "!" } else { "" })
}

pub(super) fn paint(stage: &Stage, canvas: &mut Canvas) {
    let (theme, beats) = (canvas.theme, beats(stage));
    let colours = colours(stage, &theme);
    let is_chosen = |beat: &Beat| beat.agent == stage.agent().name();
    let others = beats.iter().enumerate().filter(|(_, beat)| !is_chosen(beat));
    for (index, beat) in others.chain(beats.iter().enumerate().filter(|it| is_chosen(it.1))) {
        let ink = mix(theme.floor, colours[index], if is_chosen(beat) { 1.0 } else { 0.8 });
        Way::new(beat.path.iter().copied(), &beat.portals).paint(canvas, '∘', ink);
    }
    for (index, beat) in beats.iter().enumerate() {
        if canvas.is_overview() {
            break;
        }
        let time = Line::from(lap(beat)).style(theme.badge(colours[index]));
        let forms = vec![(time, places_for_time(beat, canvas))];
        canvas.label(Label { forms, covers_lines: true, ..Label::default() });
    }
}

/// Along the loop's runs in a row, the longest first, and then beside any other part of it.
fn places_for_time(beat: &Beat, canvas: &Canvas) -> Vec<Stretch> {
    const LEAST: i32 = 7;
    let runs = beat.path.chunk_by(|a, b| a.y == b.y && (a.x - b.x).abs() == 1.0);
    let mut runs: Vec<_> = runs.filter(|run| canvas.shows(run[run.len() / 2])).take(64).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let stretch = |run: &[Point]| {
        let spots = || run.iter().map(|&point| canvas.camera.project(point));
        let ((a, row), (b, _)) = spots().min().zip(spots().max()).unwrap_or_default();
        let width = ((a - b).abs() + 1).max(LEAST);
        Stretch { left: a.midpoint(b) - width / 2, row, width }
    };
    runs.into_iter().map(stretch).collect()
}

pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    let (theme, beats) = (panel.theme, beats(stage));
    let colours = colours(stage, &theme);
    if !beats.is_empty() {
        panel.heading("A lap takes");
    }
    for (index, beat) in beats.iter().enumerate() {
        let ink = colours[index];
        let is_chosen = beat.agent == stage.agent().name();
        let style = if is_chosen { theme.badge(ink) } else { Style::new().fg(ink) };
        panel.row(panel.pair(&beat.agent, &lap(beat), style));
    }
    if beats.iter().any(|beat| beat.is_broken) {
        panel.paragraph("! leaves out a stop that it can't get to.", theme.red);
    }
}
