//! The editor's tools as the sidebar lists them, with what can be done with the one in hand.

use super::agents::Template;
use super::palette;
use crate::tui::action::Action::{self, Role as Add, Tool as Take};
use crate::tui::action::{Axis, Role, Tool};
use crate::tui::paint::Panel;
use crate::tui::stage::Stage;

/// Each tool in the order of `Tab`, with its name and what the message line says of it.
#[rustfmt::skip]
const TOOLS: [(Tool, &str, &str); 16] = [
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
    (Tool::Goal, "goal", "Click the chosen agent's goal, after any places on the way. x takes one away."),
    (Tool::Portal, "stairs", "Pick two cells to join them. Drag an end to move it, click one for details."),
    (Tool::OneWay, "one-way", "Drag the way that one may go: over an edge for a ledge, further for arrows."),
    (Tool::ThinWall, "thin wall", "Drag across the edge between two cells, and along it for a longer wall."),
    (Tool::Key, "key", "Click floor to put a key there, or a door or a wall to make a door need one."),
    (Tool::Smoke, "smoke", "Click or drag over cells to make them block sight, or to clear them."),
];

/// The sidebar's groups of tools. Each is laid out two to a row.
#[rustfmt::skip]
const GROUPS: [(&str, &[Action]); 3] = [
    ("Draw", &[Take(Tool::Paint), Take(Tool::Line), Take(Tool::Outline), Take(Tool::Block), Take(Tool::Fill), Take(Tool::Select)]),
    ("Agents", &[Add(Role::Player), Take(Tool::Goal), Add(Role::Guard), Take(Tool::Patrol), Take(Tool::Agent), Add(Role::Wanderer)]),
    ("Ways", &[Take(Tool::Link), Take(Tool::Waypoint), Take(Tool::Portal), Take(Tool::Key), Take(Tool::OneWay), Take(Tool::Smoke), Take(Tool::ThinWall)]),
];

/// The tools that can be used in a game, since they change only its settings. The others would have
/// to change the game's own files.
const IN_A_GAME: [Tool; 5] = [Tool::Agent, Tool::Patrol, Tool::Goal, Tool::Waypoint, Tool::Portal];

pub(super) fn is_usable(tool: Tool, stage: &Stage) -> bool {
    stage.game().is_none() || IN_A_GAME.contains(&tool)
}

/// The next tool that can be used.
pub(super) fn after(tool: Tool, stage: &Stage) -> Tool {
    let mut later = TOOLS.iter().map(|row| row.0).cycle().skip_while(|&it| it != tool).skip(1);
    later.find(|&tool| is_usable(tool, stage)).unwrap_or(tool)
}

fn name(tool: Tool) -> &'static str {
    TOOLS.iter().find(|row| row.0 == tool).map_or("", |&(_, name, _)| name)
}

/// What the message line says while a tool is in use.
pub(super) fn guidance(tool: Tool) -> &'static str {
    TOOLS.iter().find(|row| row.0 == tool).map_or("", |&(.., guidance)| guidance)
}

pub(super) const fn paints(tool: Tool) -> bool {
    matches!(tool, Tool::Paint | Tool::Line | Tool::Outline | Tool::Block | Tool::Fill)
}

/// What can be done with a tool in hand, besides using it.
#[rustfmt::skip]
const fn actions(tool: Tool) -> &'static [(Action, &'static str)] {
    use Action::{BothWays, Choose, Delete, Details, Duplicate, Flip, NameRoom, Rename, Reverse, Weigh};
    match tool {
        Tool::Waypoint => &[(Rename, "rename"), (Details, "details"), (Delete, "delete"), (NameRoom, "name the room")],
        Tool::Link => &[(Weigh, "weight"), (Reverse, "reverse"), (Delete, "delete"), (BothWays, "both ways")],
        Tool::Portal => &[(Details, "details"), (Reverse, "reverse"), (Delete, "delete"), (BothWays, "one way or both")],
        Tool::Select => &[(Duplicate, "copy"), (Delete, "delete"), (Flip(Axis::Across), "flip left to right"), (Flip(Axis::Down), "flip top to bottom")],
        Tool::Agent => &[(Duplicate, "copy"), (Details, "settings"), (Delete, "delete"), (Choose(1), "next")],
        Tool::Patrol | Tool::Goal => &[(Delete, "delete"), (Details, "settings"), (Choose(1), "next agent")],
        Tool::Key => &[(Delete, "delete")],
        _ => &[],
    }
}

pub(super) fn panel(
    stage: &Stage,
    in_hand: Tool,
    brush: char,
    template: &Template,
    panel: &mut Panel,
) {
    let taken = match template {
        &Template::Role(role) if in_hand == Tool::Agent => Add(role),
        _ => Take(in_hand),
    };
    for (heading, group) in GROUPS {
        let named = group.iter().filter_map(|&action| match action {
            Take(tool) if is_usable(tool, stage) => Some((action, name(tool), action == taken)),
            Add(role) => Some((action, role.name(), action == taken)),
            _ => None,
        });
        if panel.is_roomy() && named.clone().next().is_some() {
            panel.heading(heading);
        }
        panel.switches(named);
    }
    if matches!(in_hand, Tool::Agent | Tool::Patrol | Tool::Goal) {
        panel.heading(&format!("Chosen: {}", stage.agent().name()));
    } else {
        panel.row("");
    }
    if paints(in_hand) {
        palette::panel(stage, brush, panel);
    }
    panel.switches(actions(in_hand).iter().map(|&(action, name)| (action, name, false)));
}
