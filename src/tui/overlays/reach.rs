//! The overlay of the cells that the chosen agent can reach within a cost.

use super::Overlay;
use crate::tui::action::Action;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::stage::Stage;

pub(super) struct Reach;

impl Overlay for Reach {
    fn prepare(&self, stage: &mut Stage) {
        let (from, options) = (stage.agent_cell(), stage.agent().route_options());
        stage.insights.want_reach(stage.sim.navigator(), from, options, stage.layers.range);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (Some(Some(costs)), theme) = (stage.insights.reach.get(), canvas.theme) else { return };
        for (cell, cost) in canvas.cells().filter_map(|cell| Some((cell, *costs.get(&cell)?))) {
            canvas.tint(cell, theme.cyan, 0.4 - 0.18 * cost / f64::from(stage.layers.range), '░');
        }
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        panel.heading(&format!("Reach within {}", stage.layers.range));
        match stage.insights.reach.get() {
            Some(Some(costs)) => {
                panel.figure("cells", &costs.len().to_string());
                if let Some((cell, cost)) = stage.pointed().and_then(|it| costs.get_key_value(&it))
                {
                    panel.figure(&format!("to {cell}"), &format!("{cost:.1}"));
                }
            }
            Some(None) => panel.paragraph("Too many keys and turns to search.", panel.theme.red),
            None => panel.figure("cells", "…"),
        }
        panel.choice("(", "less", false, Action::Range(-1));
        panel.choice(")", "more", false, Action::Range(1));
    }
}
