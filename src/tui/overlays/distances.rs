//! Overlays of costs: each cell's to the cursor or the goal, and what is within reach.

use crate::tui::action::Action;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::stage::Stage;

pub(super) fn prepare_distances(stage: &mut Stage) {
    let goal = stage.goal_cell();
    let target = stage.cursor.or(goal).unwrap_or_else(|| stage.agent_cell());
    let options = stage.route_options();
    stage.insights.want_distances(stage.sim.navigator(), target, options);
}

pub(super) fn paint_distances(stage: &Stage, canvas: &mut Canvas) {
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

pub(super) fn distances_panel(stage: &Stage, panel: &mut Panel) {
    panel.heading("Distances");
    let cell = stage.hover.unwrap_or_else(|| stage.agent_cell());
    let distance = stage.insights.distances.get().and_then(|field| field.distance(cell));
    panel.figure(
        &format!("at {}", stage.spot(cell)),
        &distance.map_or("-".to_owned(), |distance| format!("{distance:.1}")),
    );
}

pub(super) fn prepare_reach(stage: &mut Stage) {
    let (from, options) = (stage.agent_cell(), stage.route_options());
    stage.insights.want_reach(stage.sim.navigator(), from, options, stage.layers.range);
}

pub(super) fn paint_reach(stage: &Stage, canvas: &mut Canvas) {
    let (Some(Some(costs)), theme) = (stage.insights.reach.get(), canvas.theme) else { return };
    for (cell, cost) in canvas.cells().filter_map(|cell| Some((cell, *costs.get(&cell)?))) {
        canvas.tint(cell, theme.cyan, 0.4 - 0.18 * cost / f64::from(stage.layers.range), '░');
    }
}

pub(super) fn reach_panel(stage: &Stage, panel: &mut Panel) {
    panel.heading(&format!("Reach within {}", stage.layers.range));
    match stage.insights.reach.get() {
        Some(Some(costs)) => {
            panel.figure("cells", &costs.len().to_string());
            if let Some((cell, cost)) = stage.pointed().and_then(|it| costs.get_key_value(&it)) {
                panel.figure(&format!("to {}", stage.spot(*cell)), &format!("{cost:.1}"));
            }
        }
        Some(None) => panel.paragraph("Too many keys and turns to search.", panel.theme.red),
        None => panel.figure("cells", "…"),
    }
    panel.choice("(", "less", false, Action::Range(-1));
    panel.choice(")", "more", false, Action::Range(1));
}
