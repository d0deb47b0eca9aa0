//! What is under the cursor or the mouse, in words.

use bungalow::grid::Kind;
use ratatui::style::Stylize;

use crate::tui::paint::{Panel, clipped};
use crate::tui::stage::Stage;

pub(in crate::tui) fn describe_pointed(stage: &Stage, panel: &mut Panel) {
    let Some(cell) = stage.pointed() else { return };
    let (theme, width, tile) = (panel.theme, panel.width(), stage.level().tile(cell));
    if stage.fog().is_some_and(|fog| !fog.remembers(cell)) {
        return panel.figure("unexplored", &cell.to_string());
    }
    panel.figure(stage.room_name(cell).unwrap_or("Here"), &cell.to_string());
    let name = stage.level().tile_name(cell).unwrap_or(tile.kind().name());
    let remark = match tile.kind() {
        Kind::Door if tile.is_locked() => ", locked".to_owned(),
        _ if tile.is_walkable() && tile.cost() != 1.0 => format!(", costs {}", tile.cost()),
        _ => String::new(),
    };
    let mut parts = vec![format!("{name}{remark}").fg(theme.text)];
    if let Some(waypoint) = stage.graph().and_then(|graph| graph.waypoint_at(cell)) {
        parts.push(
            format!(" {}{}", if waypoint.found { '◇' } else { '◆' }, waypoint.name).fg(theme.cyan),
        );
    }
    panel.row(parts);
    let agent = stage.agent_at(cell).filter(|_| stage.is_in_sight(cell));
    panel.row(agent.map_or_else(Default::default, |index| {
        let agent = &stage.sim.agents()[index];
        clipped(&format!("{}, {}", agent.name(), agent.state().name()), width)
            .fg(stage.agent_colour(index, &theme))
    }));
}
