//! Overlays of what hunters see.

use std::collections::BTreeMap;

use bungalow::analysis::Coverage;
use bungalow::sight::{FieldOfView, Sighting};
use bungalow::sim::State;

use super::Overlay;
use crate::tui::paint::{Canvas, Panel, mix};
use crate::tui::stage::Stage;

/// More cones than this would cover everything.
const MOST_CONES: usize = 100;

pub(super) struct Cones;

impl Overlay for Cones {
    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (sim, grid, theme) = (&stage.sim, stage.navigator().grid(), canvas.theme);
        let sighted = sim.agents().iter().enumerate().filter(|(_, agent)| {
            let has_eyes = agent.sighting().is_some() || agent.spec().cone < 360.0;
            has_eyes && canvas.shows(agent.position()) && stage.is_in_sight(sim.cell_of(agent))
        });
        let sighted: Vec<_> = sighted.take(MOST_CONES).collect();
        // Where cones overlap, the most alarming one shows.
        let mut seen = BTreeMap::new();
        for &(index, agent) in &sighted {
            let (view, is_calm) = (
                FieldOfView::new(grid, sim.cell_of(agent), agent.vision()),
                agent.state() == State::Calm,
            );
            for cell in view.cells().filter(|&cell| !grid.tile(cell).with_opaque(false).is_opaque())
            {
                let owner = seen.entry(cell).or_insert(index);
                *owner = if is_calm { *owner } else { index };
            }
        }
        for (cell, index) in canvas.cells().filter_map(|cell| Some((cell, *seen.get(&cell)?))) {
            canvas.tint(cell, stage.agent_colour(index, &theme), 0.2, '·');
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
}

pub(super) struct Unwatched;

impl Overlay for Unwatched {
    fn prepare(&self, stage: &mut Stage) {
        stage.insights.coverage.want(stage.sim.navigator(), (), Coverage::new);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (Some(coverage), green) = (stage.insights.coverage.get(), canvas.theme.green) else {
            return;
        };
        for cell in canvas.cells().filter(|&cell| {
            stage.navigator().grid().is_walkable(cell) && !coverage.is_watched(cell)
        }) {
            canvas.tint(cell, green, 0.28, '░');
        }
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        panel.heading("Unwatched floor");
        let text = if stage.insights.coverage.get().is_some() {
            "No patrol ever sees the shaded cells."
        } else {
            "Working it out…"
        };
        panel.paragraph(text, panel.theme.green);
    }
}
