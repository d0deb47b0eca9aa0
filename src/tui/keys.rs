//! The one table of keys, from which come the input, the hint bar, the help and the manual's page.

use bungalow::level::Mode;

use super::action::Context::{Comparing, Editing, Inspecting, Playing, Replaying, Watching};
use super::action::{Action, Context, Tool};

/// A key, or a family of keys.
pub(super) struct Binding {
    contexts: &'static [Context],
    /// How it is written for people.
    pub(super) label: &'static str,
    /// The keys' names, with spaces between.
    keys: &'static str,
    /// The action for the key at a place in that list.
    action: fn(usize) -> Action,
    /// Its word in the hint bar, if it is there.
    pub(super) hint: &'static str,
    pub(super) help: &'static str,
}

impl Binding {
    pub(super) fn keys(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.keys.split(' ')
    }

    /// What a click on it does, if one action can stand for the family.
    pub(super) fn on_click(&self) -> Option<Action> {
        match (self.action)(0) {
            Action::Room(_) => Some(Action::Rooms),
            Action::Brush(_) => Some(Action::Brushes),
            Action::Move(..) | Action::Dash(..) | Action::Put(_) => None,
            action => Some(action),
        }
    }
}

pub(super) fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.contexts.contains(&context))
}

pub(super) fn action(context: Context, key: &str) -> Option<Action> {
    bindings(context)
        .find_map(|binding| binding.keys().position(|name| name == key).map(binding.action))
}

/// How the key for an action is written.
pub(super) fn label(context: Context, action: Action) -> &'static str {
    let key_of = |binding: &Binding| {
        (0..).zip(binding.keys()).find(|&(index, _)| (binding.action)(index) == action)
    };
    bindings(context).find_map(key_of).map_or("", |(_, key)| key)
}

const fn heading(index: usize) -> (i32, i32) {
    [(-1, 0), (0, 1), (0, -1), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)][index % 8]
}

const fn step(index: usize) -> Action {
    Action::Move(heading(index).0, heading(index).1)
}

const fn dash(index: usize) -> Action {
    Action::Dash(heading(index).0, heading(index).1)
}

macro_rules! bindings {
    ($($contexts:expr => { $($label:literal $(= $keys:literal)?, $action:expr, $hint:literal, $help:literal;)* })*) => {
        &[$($(Binding {
            contexts: $contexts,
            label: $label,
            keys: [$($keys,)? $label][0],
            action: $action,
            hint: $hint,
            help: $help,
        },)*)*]
    };
}

const ALL: &[Context] = &[Watching, Playing, Inspecting, Comparing, Replaying, Editing];

/// Hints are shown in this order, for as long as they fit.
#[rustfmt::skip]
const BINDINGS: &[Binding] = bindings! {
    &[Watching] => {
        "1-9" = "1 2 3 4 5 6 7 8 9", Action::Room, "room", "send the chosen agent to a room";
        "g", |_| Action::Rooms, "", "list every room, to send it there";
        "Enter", |_| Action::Confirm, "", "send it to the cursor, as a click does";
        "Tab", |_| Action::Cycle, "table/A*", "switch between the waypoint table and A*";
        "t", |_| Action::Mode(Mode::Table), "", "go by the waypoint table";
        "a", |_| Action::Mode(Mode::AStar), "", "go by live A*";
        "w", |_| Action::Mode(Mode::Walk), "walk", "take a weighted random walk";
    }
    &[Playing] => {
        "arrows" = "Left Down Up Right", step, "move", "take a step";
        "hjklyubn" = "h j k l y u b n", step, "", "take a step, diagonals included";
        "wasd" = "a s w d", step, "", "take a step";
        "numpad" = "4 2 8 6 7 9 1 3", step, "", "take a step";
        "Home End PgUp PgDn" = "Home PageUp End PageDown", |n| step(n + 4), "", "step diagonally, as the numpad does without Num Lock";
        "Shift" = "H J K L Y U B N Shift-Left Shift-Down Shift-Up Shift-Right", dash, "run", "with an arrow or hjklyubn: run to the next wall or door";
        "WASD" = "A S W D", dash, "", "run";
        "5", |_| Action::Move(0, 0), "", "wait a turn";
        "x", |_| Action::Look, "look", "look about, with the keys for watching";
        "v", |_| Action::Fog, "fog", "show only what the player sees and has seen";
        "T", |_| Action::Turns, "turns", "let time pass only when the player moves";
        "Tab", |_| Action::Cycle, "", "stop playing, and go by the waypoint table";
    }
    &[Inspecting, Replaying] => {
        "Space", |_| Action::Pause, "play", "play or pause";
        ".", |_| Action::Step(1), "step", "one step forwards";
        ",", |_| Action::Step(-1), "back", "one step back";
        "End", |_| Action::Finish, "", "go to the end";
        "r", |_| Action::Restart, "", "go to the beginning";
    }
    &[Inspecting] => {
        "Tab", |_| Action::Cycle, "method", "A*, Dijkstra, greedy or jump points";
    }
    &[Comparing] => {
        "Tab", |_| Action::Cycle, "mode", "bring the next mode's path to the front";
        "p", |_| Action::Partial, "partial", "go as near as possible to a goal that can't be reached";
        "m", |_| Action::Smooth, "smooth", "replace steps by straight legs";
        "+" = "+ =", |_| Action::Grow(1), "", "a larger agent";
        "-", |_| Action::Grow(-1), "", "a smaller agent";
    }
    &[Inspecting, Comparing] => {
        "Enter", |_| Action::Confirm, "goal", "put the goal at the cursor, as a click does";
        "s", |_| Action::StartHere, "start", "put the start at the cursor, as a right click does";
        "1-9" = "1 2 3 4 5 6 7 8 9", Action::Room, "", "put the goal in a room";
        "g", |_| Action::Rooms, "", "list every room, to put the goal there";
    }
    &[Editing] => {
        "Tab", |_| Action::Cycle, "tool", "the next tool";
        "Enter" = "Enter Space", |_| Action::Confirm, "use", "use the tool at the cursor: once to take hold, again to let go";
        "arrows" = "Left Down Up Right", step, "", "move the cursor";
        "Shift-arrows" = "Shift-Left Shift-Down Shift-Up Shift-Right", dash, "", "move it five cells";
        "# . + = & ~", |n| Action::Put(['#', '.', '+', '=', '&', '~'][n]), "", "put that tile under the cursor";
        "1-9" = "1 2 3 4 5 6 7 8 9", Action::Brush, "", "choose the tile to paint with";
        "0", |_| Action::Brushes, "", "list every tile, or add one";
        "p", |_| Action::Tool(Tool::Paint), "", "tool: paint cells";
        "l", |_| Action::Tool(Tool::Line), "", "tool: draw a line";
        "b", |_| Action::Tool(Tool::Outline), "", "tool: draw a box";
        "s", |_| Action::Tool(Tool::Block), "", "tool: draw a solid rectangle";
        "f", |_| Action::Tool(Tool::Fill), "", "tool: fill an area";
        "w", |_| Action::Tool(Tool::Waypoint), "", "tool: add and move waypoints";
        "k", |_| Action::Tool(Tool::Link), "", "tool: link one waypoint to another";
        "a", |_| Action::Tool(Tool::Agent), "", "tool: add, pick up and drop agents";
        "t", |_| Action::Tool(Tool::Patrol), "", "tool: lay out the chosen agent's patrol";
        "i", |_| Action::Details, "details", "settings of what is at the cursor, as a right click gives";
        "x" = "x Delete Backspace", |_| Action::Delete, "delete", "delete the agent, waypoint or link at the cursor";
        "n", |_| Action::Rename, "", "rename the waypoint or agent at the cursor";
        "R", |_| Action::NameRoom, "", "name the room at the cursor";
        "W", |_| Action::Weigh, "", "change a link's weight";
        "v", |_| Action::Reverse, "", "reverse a link";
        "V", |_| Action::BothWays, "", "make a link run both ways";
        "u" = "u Ctrl-Z", |_| Action::Undo, "undo", "undo, as Ctrl-Z does";
        "Ctrl-Y", |_| Action::Redo, "", "redo";
        "Ctrl-S", |_| Action::Save, "save", "save";
        "m", |_| Action::More, "more", "resize, start anew, adopt, clear, order the rooms, save as";
        "P", |_| Action::Pause, "", "pause";
    }
    &[Watching, Playing] => {
        "Space", |_| Action::Pause, "pause", "pause";
        "o", |_| Action::Overlays, "overlays", "overlays: links, table, traffic, sight and more";
        "e", |_| Action::Edit, "edit", "open the editor";
        "i", |_| Action::Inspect, "inspect", "watch a search think";
        "c", |_| Action::Compare, "compare", "compare every mode on one trip";
        "m", |_| Action::Modes, "modes", "choose from every mode, or play the agent yourself";
        "M", |_| Action::Maps, "maps", "open another map";
        "E", |_| Action::EditFile, "", "open the file in $VISUAL or $EDITOR";
        ".", |_| Action::Step(1), "", "run one tick";
        "Ctrl-S", |_| Action::Save, "", "save";
    }
    &[Watching, Playing, Editing] => {
        "]", |_| Action::Choose(1), "", "choose the next agent, or click on one";
        "[", |_| Action::Choose(-1), "", "choose the agent before";
        "!", |_| Action::Findings, "", "list what is wrong with the level";
        "r", |_| Action::Restart, "restart", "restart the run; edits stay";
    }
    &[Watching, Editing] => {
        "d", |_| Action::Lock, "door", "lock or unlock a door";
    }
    &[Editing] => {
        "o", |_| Action::Overlays, "overlays", "overlays: table, traffic, sight and more";
    }
    &[Watching] => {
        "A", |_| Action::AddCrowd, "", "add a crowd of a hundred";
        "G", |_| Action::SendCrowd, "", "send the crowd to a room";
        "B", |_| Action::Throw, "", "throw a ball towards the cursor";
        "x", |_| Action::Look, "", "go back to playing";
    }
    &[Watching, Playing, Inspecting, Replaying] => {
        "+" = "+ =", |_| Action::Pace(1), "", "faster";
        "-", |_| Action::Pace(-1), "", "slower";
    }
    &[Watching, Inspecting, Comparing, Replaying] => {
        "arrows" = "Left Down Up Right", step, "", "move the cursor";
        "hjklyubn" = "h j k l y u b n", step, "", "move the cursor, diagonals included";
        "Shift" = "H J K L Shift-Home Shift-PageUp Shift-End Shift-PageDown Shift-Left Shift-Down Shift-Up Shift-Right", dash, "", "with an arrow or hjkl: move it five cells";
    }
    ALL => {
        "z", |_| Action::Zoom, "zoom", "zoom: the whole level, narrow cells, square cells";
        "\\", |_| Action::Sidebar, "", "hide or show the sidebar";
    }
    &[Watching, Inspecting, Comparing, Replaying, Editing] => {
        "PgDn PgUp" = "PageDown PageUp", |n| Action::Page([1, -1][n]), "", "scroll the sidebar";
    }
    &[Watching, Playing, Inspecting, Comparing, Replaying] => {
        "Ctrl-Z", |_| Action::Suspend, "", "suspend";
    }
    ALL => {
        "?" = "? F1", |_| Action::Help, "", "this help";
        "Esc", |_| Action::Back, "", "go back";
        "q" = "q Ctrl-C", |_| Action::Quit, "", "quit, as Ctrl-C does";
    }
};
