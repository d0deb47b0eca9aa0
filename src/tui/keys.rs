//! The one table of keys, from which come the input, the hint bar, the help and the manual's page.

use bungalow::level::Mode;

use super::action::Context::{
    self, ChoosingWalls, Comparing, CrowdPlan, Editing, Inspecting, Playing, Rewinding, Watching,
};
use super::action::{Action, Axis, Pen, Role, Tool};
use super::input::Key::{self, Backspace, Char, Ctrl, Delete, Enter, Esc, F, Plain, Shift, Tab};
use super::input::Movement::{Down, End, Home, Left, PageDown, PageUp, Right, Up};

/// A key, or a family of keys.
pub(super) struct Binding {
    contexts: &'static [Context],
    keys: &'static [Key],
    /// How it is written for people, if not as a list of its keys.
    label: Option<&'static str>,
    /// The action for the key at a place in that list.
    action: fn(usize) -> Action,
    /// Its word in the hint bar, if it is there.
    pub(super) hint: &'static str,
    pub(super) help: &'static str,
}

impl Binding {
    pub(super) fn keys(&self) -> impl Iterator<Item = Key> + use<> {
        self.keys.iter().copied()
    }

    /// How it is written for people.
    pub(super) fn label(&self) -> String {
        let listed = || self.keys().map(|key| key.to_string()).collect::<Vec<_>>().join(" ");
        self.label.map_or_else(listed, str::to_owned)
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

pub(super) fn action(context: Context, key: Key) -> Option<Action> {
    bindings(context)
        .find_map(|binding| binding.keys().position(|bound| bound == key).map(binding.action))
}

/// How the key for an action is written.
pub(super) fn label(context: Context, action: Action) -> String {
    let key_of = |binding: &Binding| {
        (0..).zip(binding.keys()).find(|&(index, _)| (binding.action)(index) == action)
    };
    bindings(context).find_map(key_of).map_or_else(String::new, |(_, key)| key.to_string())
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

/// The keys that type these ASCII characters.
const fn chars<const N: usize>(text: [u8; N]) -> [Key; N] {
    let (mut keys, mut index) = ([Esc; N], 0);
    while index < N {
        keys[index] = Char(text[index] as char);
        index += 1;
    }
    keys
}

/// A row is `keys => label, action, hint, help;`, and may leave out `=> label`.
macro_rules! bindings {
    ($($contexts:expr => { $($keys:expr $(=> $label:literal)?, $action:expr, $hint:literal, $help:literal;)* })*) => {
        &[$($(Binding {
            contexts: $contexts,
            keys: &$keys,
            label: [$(Some($label),)? None][0],
            action: $action,
            hint: $hint,
            help: $help,
        },)*)*]
    };
}

const ALL: &[Context] =
    &[Watching, Playing, Inspecting, Comparing, CrowdPlan, Editing, Rewinding, ChoosingWalls];
const DIGITS: [Key; 9] = chars(*b"123456789");
const ARROWS: [Key; 4] = [Plain(Left), Plain(Down), Plain(Up), Plain(Right)];

/// Hints are shown in this order, for as long as they fit.
#[rustfmt::skip]
const BINDINGS: &[Binding] = bindings! {
    &[Watching] => {
        DIGITS => "1-9", Action::Room, "room", "send the chosen agent to a room, or to a named place of a game";
        [Char('g')], |_| Action::Rooms, "", "list every room or place, to send it there";
        [Enter], |_| Action::Confirm, "", "send it to the cursor, as a click does";
        [Tab], |_| Action::Cycle, "table/A*", "switch between the waypoint table and A*; in a game, play the agent";
        [Char('t')], |_| Action::Mode(Mode::Table), "", "go by the waypoint table";
        [Char('a')], |_| Action::Mode(Mode::AStar), "", "go by live A*";
        [Char('w')], |_| Action::Mode(Mode::Walk), "walk", "take a weighted random walk";
    }
    &[Playing] => {
        ARROWS => "arrows", step, "move", "take a step";
        chars(*b"hjklyubn") => "hjklyubn", step, "", "take a step, diagonals included; on hexagons, six of them lead to the six neighbours";
        chars(*b"aswd") => "wasd", step, "", "take a step";
        chars(*b"42867913") => "numpad", step, "", "take a step";
        [Plain(Home), Plain(PageUp), Plain(End), Plain(PageDown)] => "Home End PgUp PgDn", |n| step(n + 4), "", "step diagonally, as the numpad does without Num Lock";
        [Char('H'), Char('J'), Char('K'), Char('L'), Char('Y'), Char('U'), Char('B'), Char('N'), Shift(Left), Shift(Down), Shift(Up), Shift(Right)] => "Shift", dash, "run", "with an arrow or hjklyubn: run to the next wall or door";
        chars(*b"ASWD") => "WASD", dash, "", "run";
        [Char('>'), Enter], |_| Action::TakePortal, "", "take the stairs, or any portal that the player stands on";
        [Char('5')], |_| Action::Move(0, 0), "", "wait a turn";
        [Char('x')], |_| Action::Look, "look", "look about, with the keys for watching";
        [Char('v')], |_| Action::Fog, "fog", "show only what the player sees and has seen";
        [Char('T')], |_| Action::Turns, "turns", "let time pass only when the player moves";
        [Tab], |_| Action::Cycle, "", "stop playing, and go by the waypoint table; in a game, by A*";
    }
    &[Inspecting, CrowdPlan] => {
        [Char(' ')], |_| Action::Pause, "play", "play or pause";
        [Char('.')], |_| Action::Step(1), "step", "one step forwards";
        [Char(',')], |_| Action::Step(-1), "back", "one step back";
        [Plain(End)], |_| Action::Finish, "", "go to the end";
        [Char('r')], |_| Action::Restart, "", "go to the beginning";
    }
    &[Rewinding] => {
        [Char(' ')], |_| Action::Pause, "play", "play what happened, or pause";
        [Enter], |_| Action::Confirm, "play on", "play on from this moment, and drop what came after";
        [Plain(Left), Plain(Right), Char('h'), Char('l'), Char('<'), Char('>')] => "← →", |n| Action::Skip([-1, 1][n % 2]), "second", "a second back or forwards, as h l and < > do";
        [Shift(Left), Shift(Right), Char('H'), Char('L')] => "Shift", |n| Action::Skip([-10, 10][n % 2]), "", "with ← → or h l: ten seconds";
        [Char(','), Char('.')], |n| Action::Step([-1, 1][n]), "tick", "a tick back or forwards";
        [Plain(Up), Plain(Down), Char('k'), Char('j')] => "↑ ↓", |n| Action::Event([-1, 1][n % 2]), "event", "the event before or the next, as k j do";
        [Plain(Home), Char('r')], |_| Action::Restart, "", "go to the beginning";
        [Plain(End)], |_| Action::Finish, "", "go to the end";
        [Char(']'), Char('[')], |n| Action::Choose([1, -1][n]), "", "follow the next agent or the one before, or click on one";
        [Tab], |_| Action::Cycle, "", "switch the ghost between the safest run and the fastest";
        [Char('o')], |_| Action::Overlays, "overlays", "overlays: sight, links and more";
    }
    &[ChoosingWalls] => {
        [Plain(Down), Plain(Up), Char('j'), Char('k')] => "↑ ↓", |n| Action::Choose([1, -1][n % 2]), "show", "show another choice of walls, as k j do";
        [Char(' ')], |_| Action::Keep, "tick", "tick the choice on show, to take several together";
        DIGITS => "1-9", Action::Pick, "", "tick a choice, as a click does";
        [Enter], |_| Action::Confirm, "open", "open the level with the ticked choices, or else the one on show";
    }
    &[Inspecting] => {
        [Tab], |_| Action::Cycle, "method", "A*, Dijkstra, greedy, jump points, the hierarchy or breadth-first";
        [Char('w')], |_| Action::Pen(Pen::Wall), "wall", "draw walls for the search alone, by dragging";
        [Char('m')], |_| Action::Pen(Pen::Mud), "mud", "draw mud for the search alone, by dragging";
        [Char('#'), Char('~')], |n| Action::Sketch([Pen::Wall, Pen::Mud][n]), "", "draw a wall or mud at the cursor, or rub it out";
        [Char('x')], |_| Action::Delete, "", "clear the drawing";
        [Char('W')], |_| Action::Keep, "", "put the drawing into the level";
        [Char('e')], |_| Action::Heuristic, "", "the next heuristic: octile, Manhattan, Euclidean or Chebyshev";
        [Char(']'), Char('[')], |n| Action::Weight([1, -1][n]), "", "give the heuristic more weight, or less";
        [Char('a')], |_| Action::Arrows, "", "hide or show the arrows to parents";
        [Char('f')], |_| Action::Figures, "", "the number in large cells: f, g or h";
    }
    &[Comparing] => {
        [Tab], |_| Action::Cycle, "mode", "bring the next mode's path to the front";
        [Char('p')], |_| Action::Partial, "partial", "go as near as possible to a goal that can't be reached";
        [Char('m')], |_| Action::Smooth, "smooth", "replace steps by straight legs";
        [Char('+'), Char('=')] => "+", |_| Action::Grow(1), "", "a larger agent";
        [Char('-')], |_| Action::Grow(-1), "", "a smaller agent";
    }
    &[Inspecting, Comparing] => {
        [Enter], |_| Action::Confirm, "goal", "put the goal at the cursor, as a click does";
        [Char('s')], |_| Action::StartHere, "start", "put the start at the cursor, as a right click does";
        DIGITS => "1-9", Action::Room, "", "put the goal in a room";
        [Char('g')], |_| Action::Rooms, "", "list every room, to put the goal there";
        [Char('v')], |_| Action::Via, "", "leave out the chosen agent's via places, or go by them";
    }
    &[Editing] => {
        [Tab], |_| Action::Cycle, "tool", "the next tool";
        [Enter, Char(' ')] => "Enter", |_| Action::Confirm, "use", "use the tool at the cursor: once to take hold, again to let go";
        ARROWS => "arrows", step, "", "move the cursor";
        [Shift(Left), Shift(Down), Shift(Up), Shift(Right)] => "Shift-arrows", dash, "", "move it five cells";
        chars(*b"#.+=&~<>"), |n| Action::Put(char::from(b"#.+=&~<>"[n])), "", "put that tile under the cursor";
        DIGITS => "1-9", Action::Brush, "", "choose the tile to paint with";
        [Char('0')], |_| Action::Brushes, "", "list every tile, or add one";
        [Char('p')], |_| Action::Tool(Tool::Paint), "", "tool: paint cells";
        [Char('l')], |_| Action::Tool(Tool::Line), "", "tool: draw a line";
        [Char('b')], |_| Action::Tool(Tool::Outline), "", "tool: draw a box";
        [Char('s')], |_| Action::Tool(Tool::Block), "", "tool: draw a solid rectangle";
        [Char('f')], |_| Action::Tool(Tool::Fill), "", "tool: fill an area";
        [Char('w')], |_| Action::Tool(Tool::Waypoint), "", "tool: add and move waypoints";
        [Char('k')], |_| Action::Tool(Tool::Link), "", "tool: link one waypoint to another";
        [Char('a')], |_| Action::Tool(Tool::Agent), "", "tool: add, pick up and drop agents";
        [Char('G')], |_| Action::Role(Role::Guard), "", "tool: add guards, who look out for the player";
        [Char('N')], |_| Action::Role(Role::Wanderer), "", "tool: add wanderers, who walk the links at random";
        [Char('@')], |_| Action::Role(Role::Player), "", "tool: put the player down";
        [Char('t')], |_| Action::Tool(Tool::Patrol), "", "tool: lay out the chosen agent's patrol";
        [Char('e')], |_| Action::Tool(Tool::Goal), "", "tool: set the chosen agent's goal, or lay out an errand";
        [Char('g')], |_| Action::Tool(Tool::Portal), "", "tool: add stairs and other portals, and move their ends";
        [Char('j')], |_| Action::Tool(Tool::OneWay), "", "tool: draw ledges, arrows and one-way doors";
        [Char('h')], |_| Action::Tool(Tool::ThinWall), "", "tool: draw thin walls between cells";
        [Char('y')], |_| Action::Tool(Tool::Key), "", "tool: put keys down, and make doors need them";
        [Char('c')], |_| Action::Tool(Tool::Smoke), "", "tool: make cells block sight, as smoke does";
        [Char('S')], |_| Action::Tool(Tool::Select), "", "tool: select a rectangle, and drag it to move it";
        [Char('D')], |_| Action::Duplicate, "", "duplicate: copy the selection, or else an agent";
        [Char('|')], |_| Action::Flip(Axis::Across), "", "flip the selection, left to right";
        [Char('-')], |_| Action::Flip(Axis::Down), "", "flip the selection, top to bottom";
        [Char('i')], |_| Action::Details, "details", "settings of what is at the cursor, as a right click gives";
        [Char('x'), Delete, Backspace] => "x", |_| Action::Delete, "delete", "delete the selection, or the agent, waypoint, portal or link at the cursor";
        [Char('n')], |_| Action::Rename, "", "rename the waypoint, agent or portal at the cursor";
        [Char('R')], |_| Action::NameRoom, "", "name the room at the cursor";
        [Char('W')], |_| Action::Weigh, "", "change a link's weight, or a portal's cost";
        [Char('v')], |_| Action::Reverse, "", "reverse a link or a portal";
        [Char('V')], |_| Action::BothWays, "", "make a link run both ways, or a portal one way or both";
        [Char('E')], |_| Action::Expect, "", "expect what is so now: the chosen agent's route, or the player's verdict";
        [Char('X')], |_| Action::Expectations, "", "list the expectations, to see which hold or to remove one";
        [Char('u'), Ctrl('Z')] => "u", |_| Action::Undo, "undo", "undo, as Ctrl-Z does";
        [Ctrl('Y')], |_| Action::Redo, "", "redo";
        [Ctrl('S')], |_| Action::Save, "save", "save";
        [Char('m')], |_| Action::More, "more", "resize, start anew, adopt, clear, order the rooms, save as";
        [Char('P')], |_| Action::Pause, "", "pause";
    }
    &[Watching, Playing] => {
        [Char(' ')], |_| Action::Pause, "pause", "pause";
        [Char('o')], |_| Action::Overlays, "overlays", "overlays: links, table, traffic, sight and more";
        [Char('e')], |_| Action::Edit, "edit", "open the editor";
        [Char(',')], |_| Action::Step(-1), "rewind", "go back a tick, on the timeline";
        [Char('<')], |_| Action::Skip(-1), "", "go back a second, on the timeline";
        [Char('i')], |_| Action::Inspect, "inspect", "watch a search think";
        [Char('c')], |_| Action::Compare, "compare", "compare every mode on one trip";
        [Char('m')], |_| Action::Modes, "modes", "choose from every mode, or play the agent yourself";
        [Char('M')], |_| Action::Maps, "maps", "open another map, or list those of a game";
        [Char('E')], |_| Action::EditFile, "", "open the file in $VISUAL or $EDITOR";
        [Char('.')], |_| Action::Step(1), "", "run one tick";
        [Ctrl('S')], |_| Action::Save, "", "save";
    }
    &[Watching, Playing, Editing] => {
        [Char(']')], |_| Action::Choose(1), "", "choose the next agent, or click on one";
        [Char('[')], |_| Action::Choose(-1), "", "choose the agent before";
        [Char('!')], |_| Action::Findings, "", "list what is wrong with the level";
        [Char('F')], |_| Action::Ghost, "", "is it fair? show a ghost making the safest run, or where the way is closed";
        [Char('r')], |_| Action::Restart, "restart", "restart the run; edits stay";
        [Char(')'), Char('(')], |n| Action::Range([1, -1][n]), "", "show the chosen agent's reach, within a greater or a lesser cost";
    }
    &[Watching, Editing] => {
        [Char('d')], |_| Action::Lock, "door", "lock or unlock a door";
    }
    &[Editing, Inspecting, Comparing] => {
        [Char('M')], |_| Action::Maps, "", "list the maps of a game, or open another";
    }
    &[Watching, Inspecting, Comparing] => {
        [Char('>')], |_| Action::LookThrough, "", "in a game, look through the door at the cursor";
    }
    &[Editing] => {
        [Char('o')], |_| Action::Overlays, "overlays", "overlays: table, traffic, sight and more";
    }
    &[Watching] => {
        [Char('A')], |_| Action::AddCrowd, "", "add a crowd of a hundred";
        [Char('G')], |_| Action::SendCrowd, "", "send the crowd to a room";
        [Char('B')], |_| Action::Throw, "", "throw a ball towards the cursor";
        [Char('x')], |_| Action::Look, "", "go back to playing";
    }
    &[Watching, Playing, Inspecting, CrowdPlan, Rewinding] => {
        [Char('+'), Char('=')] => "+", |_| Action::Pace(1), "", "faster";
        [Char('-')], |_| Action::Pace(-1), "", "slower";
    }
    &[Watching, Inspecting, Comparing, CrowdPlan] => {
        ARROWS => "arrows", step, "", "move the cursor";
        chars(*b"hjklyubn") => "hjklyubn", step, "", "move the cursor, diagonals included";
        [Char('H'), Char('J'), Char('K'), Char('L'), Shift(Home), Shift(PageUp), Shift(End), Shift(PageDown), Shift(Left), Shift(Down), Shift(Up), Shift(Right)] => "Shift", dash, "", "with an arrow or hjkl: move it five cells";
    }
    &[Watching, Playing, Inspecting, Comparing] => {
        [Char(';'), Char(':')], |n| Action::Caption([1, -1][n]), "", "the map's next caption, or the one before";
    }
    ALL => {
        [Char('z')], |_| Action::Zoom, "zoom", "zoom in, and from the largest cells to the whole level";
        [Char('\\')], |_| Action::Sidebar, "", "hide or show the sidebar";
    }
    &[Watching, Inspecting, Comparing, CrowdPlan, Editing, Rewinding] => {
        [Plain(PageDown), Plain(PageUp)] => "PgDn PgUp", |n| Action::Page([1, -1][n]), "", "scroll the sidebar";
    }
    &[Watching, Playing, Inspecting, Comparing, CrowdPlan, Rewinding] => {
        [Ctrl('Z')], |_| Action::Suspend, "", "suspend";
    }
    ALL => {
        [Char('/')], |_| Action::Find, "find", "find an action, in this view or any other";
        [Char('?'), F(1)] => "?", |_| Action::Help, "", "this help";
        [Esc], |_| Action::Back, "", "go back";
        [Char('q'), Ctrl('C')] => "q", |_| Action::Quit, "", "quit, as Ctrl-C does";
    }
};
