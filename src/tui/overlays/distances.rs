//! The overlay of each cell's cost to the cursor, or to the chosen agent's goal.

use super::Overlay;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::stage::Stage;

pub(super) struct Distances;

impl Overlay for Distances {
    fn prepare(&self, stage: &mut Stage) {
        let goal = stage.agent().goal().and_then(|goal| stage.navigator().locate(goal).ok());
        let target = stage.cursor.or(goal).unwrap_or_else(|| stage.agent_cell());
        let options = stage.agent().route_options();
        stage.insights.want_distances(stage.sim.navigator(), target, options);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (Some(field), theme) = (stage.insights.distances.get(), canvas.theme) else { return };
        let distances: Vec<_> =
            canvas.cells().filter_map(|cell| Some((cell, field.distance(cell)?))).collect();
        let furthest = distances.iter().map(|&(_, distance)| distance).fold(1.0, f64::max);
        for (cell, distance) in distances {
            let digit = char::from(b'0' + (distance.round() as u64 % 10) as u8);
            canvas.tint(cell, theme.heat(1.0 - distance / furthest), 0.4, digit);
            if canvas.is_large() {
                canvas.caption(cell, 0, &format!("{distance:.0}"), theme.text);
            }
        }
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        panel.heading("Distances");
        let cell = stage.hover.unwrap_or_else(|| stage.agent_cell());
        let distance = stage.insights.distances.get().and_then(|field| field.distance(cell));
        panel.figure(
            &format!("at {cell}"),
            &distance.map_or("-".to_owned(), |distance| format!("{distance:.1}")),
        );
    }
}
