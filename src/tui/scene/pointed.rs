//! What is under the cursor or the mouse, in words.

use bungalow::grid::{Cell, Keys, Kind, Side};
use bungalow::level::Spot;
use ratatui::style::Stylize;

use super::exits::exit_sign;
use super::signs::Sign;
use crate::tui::markers::markers;
use crate::tui::paint::{Panel, clipped};
use crate::tui::stage::{Exit, Leads, PortalEnd, Stage};

pub(crate) fn describe_pointed(stage: &Stage, panel: &mut Panel) {
    let Some(cell) = stage.pointed() else { return };
    let theme = panel.theme;
    let width = panel.width();
    let tile = stage.level().tile(cell);
    let Spot { map, cell: own } = stage.level().spot(cell);
    let own = own.to_string();
    if !stage.is_explored(cell) {
        return panel.figure("unexplored", &own);
    }
    panel.figure(map.or_else(|| stage.room_name(cell)).unwrap_or("Here"), &own);
    if let Some(exit) = stage.exit_at(cell) {
        describe_exit(stage, exit, panel);
        if exit.edge.is_none() {
            return;
        }
    }
    let name = stage.level().tile_name(cell).unwrap_or(tile.kind().name());
    let remark = match tile.kind() {
        Kind::Door if tile.is_locked() => ", locked".to_owned(),
        _ if tile.is_walkable() && tile.cost() != 1.0 => format!(", costs {}", tile.cost()),
        _ => String::new(),
    };
    let mut parts = vec![format!("{name}{remark}").fg(theme.text)];
    if let Some(waypoint) = stage.graph().and_then(|graph| graph.waypoint_at(cell)) {
        let sign = if waypoint.found { '◇' } else { '◆' };
        parts.push(format!(" {sign}{}", waypoint.name).fg(theme.cyan));
    } else if let Some(name) = stage.own_waypoint_at(cell) {
        parts.push(format!(" ◆{}", name.split_once(':').map_or(name, |it| it.1)).fg(theme.cyan));
    }
    panel.row(parts);
    describe_rules(stage, cell, panel);
    let agent = stage.agent_at(cell).filter(|_| stage.is_in_sight(cell));
    panel.row(agent.map_or_else(Default::default, |index| {
        let agent = &stage.sim.agents()[index];
        clipped(&format!("{}, {}", agent.name(), agent.state().name()), width)
            .fg(markers(stage, &theme)[index].colour)
    }));
}

fn describe_exit(stage: &Stage, exit: &Exit, panel: &mut Panel) {
    let (sign, colour) = exit_sign(exit, &panel.theme);
    panel.row(clipped(&format!("{sign} {}", exit.name), panel.width()).fg(colour));
    match &exit.leads {
        &Leads::To(cell) => {
            panel.paragraph(&format!("to {}", stage.cell_text(cell)), panel.theme.text);
        }
        Leads::Unknown => panel.paragraph("the game decides where it leads", panel.theme.dim),
        Leads::Broken(why) => panel.paragraph(why, colour),
    }
}

/// A row for each thing that bears on who can go there, and on what is seen.
fn describe_rules(stage: &Stage, cell: Cell, panel: &mut Panel) {
    let (level, theme) = (stage.level(), panel.theme);
    let tile = level.tile(cell);
    for PortalEnd { index, other_end, is_entrance } in stage.portals_at(cell).take(3) {
        let (portal, name) = (&level.settings().portals[index], stage.portal_name(index));
        let words = format!(
            "{name} {} {}",
            if is_entrance { "to" } else { "from" },
            stage.cell_text(other_end)
        );
        panel.row(Sign::portal(stage, index, cell, &theme).caption(&words, &theme));
        match (portal.one_way, portal.cost) {
            (false, 1.0) => {}
            (true, 1.0) => panel.row("   one-way".fg(theme.dim)),
            (false, cost) => panel.row(format!("   costs {cost}").fg(theme.dim)),
            (true, cost) => panel.row(format!("   one-way, costs {cost}").fg(theme.dim)),
        }
    }
    describe_keys(stage, tile.needs(), "needs", panel);
    describe_keys(stage, tile.gives(), "gives", panel);
    for (is_wall, words) in [(true, "thin wall"), (false, "no entry")] {
        let sides =
            tile.no_entry().filter(|&side| stage.grid().is_thin_wall(cell, side) == is_wall);
        let sides: Vec<_> = sides.map(Side::name).collect();
        if !sides.is_empty() {
            panel.paragraph(&format!("{words}: {}", sides.join(", ")), theme.text);
        }
    }
    if tile.is_cover() {
        panel.row("blocks sight");
    }
    let glyph = level.plan().glyph(cell);
    if let Some((_, cost)) = stage.agent().spec().costs.iter().find(|&(own, _)| own == glyph) {
        let who = markers(stage, &theme)[stage.chosen()].letter;
        panel.row(cost.map_or(format!("{who} can't go here"), |cost| format!("{who} pays {cost}")));
    }
}

/// A row for each of some keys: its sign, a verb and its name.
pub(crate) fn describe_keys(stage: &Stage, keys: Keys, verb: &str, panel: &mut Panel) {
    for (number, name) in keys.numbers().zip(stage.settings().legend.key_names(keys)) {
        if let Some(sign) = Sign::key(stage, Keys::one(number), &panel.theme) {
            panel.row(sign.caption(&format!("{verb} {name}"), &panel.theme));
        }
    }
}
