//! The editor's tools as the sidebar lists them, with what can be done with the one in hand.

use ratatui::style::Stylize;

use super::agents::{ROLES, Template};
use super::palette;
use crate::tui::action::{Action, Axis, Context, Tool};
use crate::tui::paint::Panel;
use crate::tui::stage::Stage;

#[rustfmt::skip]
pub(super) const TOOLS: [(Tool, &str, &str); 16] = [
    (Tool::Paint, "paint", "Click or drag to paint, or type # . + under the cursor."),
    (Tool::Line, "line", "Drag a line, or press Enter at each end."),
    (Tool::Outline, "box", "Drag a box, or press Enter at two corners."),
    (Tool::Block, "solid", "Drag a solid rectangle, or press Enter at two corners."),
    (Tool::Fill, "fill", "Click an area to fill it."),
    (Tool::Waypoint, "waypoint", "Click to add a waypoint, drag one to move it, click one for its details."),
    (Tool::Link, "link", "Drag from one waypoint to another, or press Enter at each."),
    (Tool::Agent, "agent", "Click to add an agent, drag one to move it, click one for its settings."),
    (Tool::Patrol, "patrol", "Click each stop of the chosen agent's patrol. x takes the last away."),
    (Tool::Select, "select", "Drag over a rectangle to select it, or press Enter at two corners."),
    (Tool::Goal, "goal, errand", "Click the chosen agent's goal, after any places on the way. x takes one away."),
    (Tool::Portal, "stairs, portal", "Pick two cells to join them. Drag an end to move it, click one for details."),
    (Tool::OneWay, "one-way", "Drag the way that one may go: over an edge for a ledge, further for arrows."),
    (Tool::ThinWall, "thin wall", "Drag across the edge between two cells, and along it for a longer wall."),
    (Tool::Key, "key and door", "Click floor to put a key there, or a door or a wall to make a door need one."),
    (Tool::Smoke, "smoke", "Click or drag over cells to make them block sight, or to clear them."),
];

const PAINTING_TOOLS: usize = 5;
/// The sidebar has room for this many tools. While a later one is in use, it leaves out those that paint.
const FIRST_TOOLS: usize = 10;

/// The tools that add to a game's settings. The others would change what its own files say.
const IN_A_GAME: [Tool; 5] = [Tool::Agent, Tool::Patrol, Tool::Goal, Tool::Waypoint, Tool::Portal];

pub(super) fn is_usable(tool: Tool, stage: &Stage) -> bool {
    stage.game().is_none() || IN_A_GAME.contains(&tool)
}

/// The next tool that can be used.
pub(super) fn after(tool: Tool, stage: &Stage) -> Tool {
    let mut later = TOOLS.iter().cycle().skip(index(tool) + 1).map(|row| row.0);
    later.find(|&tool| is_usable(tool, stage)).unwrap_or(tool)
}

pub(super) fn index(tool: Tool) -> usize {
    TOOLS.iter().position(|row| row.0 == tool).unwrap_or(0)
}

pub(super) fn paints(tool: Tool) -> bool {
    index(tool) < PAINTING_TOOLS
}

/// The tools that the sidebar has room for, each with its name.
fn listed(stage: &Stage, in_hand: Tool, panel: &Panel) -> Vec<(Tool, &'static str)> {
    if stage.game().is_some() {
        return IN_A_GAME.iter().map(|&tool| (tool, TOOLS[index(tool)].1)).collect();
    }
    let is_folded = index(in_hand) < FIRST_TOOLS;
    // On a short screen, agents and their patrols need the room.
    let is_cramped = !panel.is_roomy() && matches!(in_hand, Tool::Agent | Tool::Patrol);
    let first = if is_cramped { PAINTING_TOOLS } else { 0 };
    let tiles = (Tool::Paint, "tiles…");
    let (shown, last) = if is_folded {
        (first..FIRST_TOOLS, (Tool::Portal, "stairs, keys…"))
    } else {
        (PAINTING_TOOLS..TOOLS.len(), tiles)
    };
    let shown = TOOLS[shown].iter().map(|&(tool, name, _)| (tool, name));
    is_cramped.then_some(tiles).into_iter().chain(shown).chain([last]).collect()
}

pub(super) fn panel(
    stage: &Stage,
    in_hand: Tool,
    (brush, template): (char, &Template),
    panel: &mut Panel,
) {
    for (tool, name) in listed(stage, in_hand, panel) {
        panel.option(Context::Editing, Action::Tool(tool), name, tool == in_hand);
    }
    if paints(in_hand) {
        palette::panel(stage, brush, panel);
    } else {
        panel.row("");
        if in_hand == Tool::Agent {
            templates(template, panel);
        }
        let actions: &[_] = match in_hand {
            Tool::Waypoint => &[
                (Action::Rename, "rename"),
                (Action::NameRoom, "name the room"),
                (Action::Details, "details"),
            ],
            Tool::Link => &[
                (Action::Weigh, "weight"),
                (Action::BothWays, "both ways"),
                (Action::Reverse, "reverse"),
            ],
            Tool::Portal => &[
                (Action::BothWays, "one way or both"),
                (Action::Reverse, "reverse"),
                (Action::Details, "details"),
            ],
            Tool::Select => &[
                (Action::Duplicate, "copy"),
                (Action::Flip(Axis::Across), "flip left to right"),
                (Action::Flip(Axis::Down), "flip top to bottom"),
            ],
            Tool::Agent => &[(Action::Details, "settings")],
            Tool::OneWay | Tool::ThinWall | Tool::Key | Tool::Smoke => &[],
            _ => &[(Action::Details, "settings"), (Action::Choose(1), "next agent")],
        };
        let delete =
            (!actions.is_empty() || in_hand == Tool::Key).then_some(&(Action::Delete, "delete"));
        for &(action, name) in actions.iter().chain(delete) {
            panel.option(Context::Editing, action, name, false);
        }
        panel.row(format!("chosen: {}", stage.agent().name()).fg(panel.theme.dim));
    }
}

fn templates(template: &Template, panel: &mut Panel) {
    let roles =
        ROLES.map(|(role, name)| (Action::Role(role), name, *template == Template::Role(role)));
    let copy = (Action::Duplicate, "duplicate", matches!(template, Template::CopyOf(_)));
    for (action, name, is_chosen) in roles.into_iter().chain([copy]) {
        panel.option(Context::Editing, action, name, is_chosen);
    }
}
