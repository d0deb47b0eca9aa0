//! Overlays of what hunters see.

use bungalow::analysis::Coverage;
use bungalow::grid::Cell;
use bungalow::sight::{FieldOfView, Sighting};
use bungalow::sim::State;
use rustc_hash::FxHashMap;

use crate::tui::markers::{markers, sees_quarry};
use crate::tui::paint::{Canvas, Panel, mix};
use crate::tui::stage::{Stage, has_cone};

/// More cones than this would cover everything.
const MAX_CONES: usize = 100;
/// The cells over which a cone fades if its sight has no limit.
const FADE_CELLS: f64 = 20.0;

pub(super) fn paint_sight(stage: &Stage, canvas: &mut Canvas) {
    let sim = &stage.sim;
    let grid = stage.grid();
    let theme = canvas.theme;
    let sighted = sim.agents().iter().enumerate().filter(|(_, agent)| {
        has_cone(agent.spec())
            && canvas.shows(agent.position())
            && stage.is_in_sight(sim.cell_of(agent))
    });
    let sighted: Vec<_> = sighted.take(MAX_CONES).collect();
    if sighted.is_empty() {
        return;
    }
    let markers = markers(stage, &theme);
    // For each cell: whether the agent is alert, the tint's strength, and the agent's index. Where
    // cones overlap the greatest tuple wins, so an alert agent's shows first, and then the
    // brightest.
    let mut seen: FxHashMap<Cell, (bool, f64, usize)> = FxHashMap::default();
    for &(index, agent) in &sighted {
        let view = FieldOfView::new(grid, sim.cell_of(agent), agent.vision());
        let is_alert = agent.state() != State::Calm;
        let range = agent.spec().sight.unwrap_or(FADE_CELLS);
        for cell in view.cells().filter(|&cell| !grid.tile(cell).is_solid()) {
            let fall = (agent.point().distance(grid.geometry().centre(cell)) / range).min(1.0);
            let light = (is_alert, 0.42 - 0.2 * fall, index);
            let best = seen.entry(cell).or_insert(light);
            *best = if light > *best { light } else { *best };
        }
    }
    for (cell, (is_alert, amount, index)) in seen {
        let agent = &sim.agents()[index];
        // Fields that go all round overlap everywhere, and in their own colours would be a patchwork.
        let is_own = is_alert || agent.spec().cone < 360.0;
        let colour =
            if is_own { markers[index].colour } else { mix(theme.amber, theme.text, 0.25) };
        let amount = if agent.spec().cone < 360.0 { amount } else { 0.7 * amount };
        canvas.tint(cell, colour, amount, if sees_quarry(agent) { ':' } else { '·' });
    }
    for (_, agent) in sighted {
        let Some((quarry, sighting)) = agent.sighting() else { continue };
        let (eye, target) = (sim.cell_of(agent), sim.cell_of(&sim.agents()[quarry]));
        if sighting == Sighting::Visible {
            canvas.line(eye, target, theme.red);
        } else if let Some(cell) = sighting.blocked_at() {
            canvas.line(eye, target, mix(theme.floor, theme.green, 0.6));
            canvas.text(cell, "×", theme.badge(theme.green));
        }
    }
}

pub(super) fn prepare_unwatched(stage: &mut Stage) {
    stage.insights.coverage.want(stage.sim.navigator(), (), |it, ()| Coverage::new(it));
}

pub(super) fn paint_unwatched(stage: &Stage, canvas: &mut Canvas) {
    let Some(coverage) = stage.insights.coverage.get() else { return };
    let floor = canvas.cells().filter(|&cell| stage.grid().is_walkable(cell));
    for cell in floor.filter(|&cell| !coverage.is_watched(cell)) {
        canvas.tint(cell, canvas.theme.green, 0.28, '░');
    }
}

pub(super) fn unwatched_panel(stage: &Stage, panel: &mut Panel) {
    panel.heading("Unwatched floor");
    match stage.insights.coverage.get() {
        Some(_) => panel.paragraph("No patrol ever sees the shaded cells.", panel.theme.green),
        None => panel.pending(),
    }
}
