//! Every patrol's loop on the map, and its lap time there and in the sidebar.

use std::collections::HashMap;

use bungalow::analysis::Beat;
use bungalow::grid::Cell;
use bungalow::sim::Agent;
use ratatui::style::{Color, Style};
use ratatui::text::Line;

use crate::tui::cast::cast;
use crate::tui::paint::{Canvas, Label, Panel, Stretch, Theme, mix};
use crate::tui::scene::Way;
use crate::tui::stage::Stage;

fn beats(stage: &Stage) -> &[(String, Beat)] {
    stage.insights.beats.get().map_or(&[], Vec::as_slice)
}

/// For each beat, its agent's colour, or red if it is broken.
fn colours(stage: &Stage, theme: &Theme) -> Vec<Color> {
    if beats(stage).is_empty() {
        return Vec::new();
    }
    let names = stage.sim.agents().iter().map(Agent::name);
    let markers: HashMap<_, _> = names.zip(cast(stage, theme)).collect();
    let own = |name: &str| markers.get(name).map_or(theme.dim, |it| it.colour);
    beats(stage)
        .iter()
        .map(|(name, it)| if it.is_broken() { theme.red } else { own(name) })
        .collect()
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
        Way::new(beat.cells().iter().map(|&cell| cell.into()), beat.portals())
            .paint(canvas, '∘', ink);
    }
    for (index, (_, beat)) in beats.iter().enumerate() {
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
    let runs = beat.cells().chunk_by(|a, b| a.y == b.y && (a.x - b.x).abs() == 1);
    let mut runs: Vec<_> = runs.filter(|run| canvas.shows(run[run.len() / 2])).take(64).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let stretch = |run: &[Cell]| {
        let spots = || run.iter().map(|&cell| canvas.camera.project(cell));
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
    for ((name, beat), ink) in beats.iter().zip(colours) {
        let is_chosen = name == stage.agent().name();
        let style = if is_chosen { theme.badge(ink) } else { Style::new().fg(ink) };
        panel.row(panel.pair(name, &lap(beat), style));
    }
    if beats.iter().any(|(_, beat)| beat.is_broken()) {
        panel.paragraph("! leaves out a stop that it can't get to.", theme.red);
    }
}
