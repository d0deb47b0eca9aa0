//! The overlay of what the chosen agent can get to within a cost.

use crate::tui::action::Action;
use crate::tui::paint::{Canvas, Panel, mix};
use crate::tui::stage::{Stage, costs_within};

pub(super) fn prepare(stage: &mut Stage) {
    let key = (stage.agent_cell(), stage.route_options(), stage.layers.range);
    stage.insights.reach.want(stage.sim.navigator(), key, |navigator, (from, options, range)| {
        costs_within(navigator, from, range.into(), &options)
    });
}

/// Tints the cells within reach. A large cell also shows its cost, under its glyph.
pub(super) fn paint(stage: &Stage, canvas: &mut Canvas) {
    let (Some(Some(costs)), theme) = (stage.insights.reach.get(), canvas.theme) else { return };
    for (cell, &cost) in canvas.cells().filter_map(|cell| Some((cell, costs.get(&cell)?))) {
        canvas.tint(cell, theme.cyan, 0.24, '░');
        if canvas.is_large() && cost > 0.0 {
            let row = (canvas.cell_size().1 + 1) / 2;
            canvas.caption(cell, row, &format!("{cost:.0}"), mix(theme.cyan, theme.text, 0.3));
        }
    }
}

pub(super) fn panel(stage: &Stage, panel: &mut Panel) {
    panel.heading(&format!("Reach within {}", stage.layers.range));
    match stage.insights.reach.get() {
        Some(Some(costs)) => {
            panel.figure("cells", &costs.len().to_string());
            if let Some((cell, cost)) = stage.pointed().and_then(|it| costs.get_key_value(&it)) {
                panel.figure(&format!("to {}", stage.cell_text(*cell)), &format!("{cost:.1}"));
            }
        }
        Some(None) => panel.paragraph("Too many keys and turns to search.", panel.theme.red),
        None => panel.figure("cells", "…"),
    }
    panel.switches([(Action::Range(-1), "less", false), (Action::Range(1), "more", false)]);
}
