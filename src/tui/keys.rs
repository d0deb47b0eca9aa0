//! The one table of keys, from which come the input, the hint bar, the help and the manual's page.

use bungalow::level::Mode;
use crossterm::event::KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};

use super::action::Context::{
    self, ChoosingWalls, Comparing, CrowdPlan, Editing, Inspecting, Playing, Rewinding, Watching,
};
use super::action::{Action, Axis, Pen, Role, Tool};
use super::input::Key::{self, Backspace, Char, Ctrl, Delete, Enter, Esc, F, Plain, Shift, Tab};

/// How many of a view's hints its help begins with.
const FIRST_KEYS: usize = 6;

/// How many rooms, places or menu items can be chosen by a digit: the keys 1 to 9.
pub(super) const DIGIT_KEYS: usize = 9;

/// A key, or a family of keys.
pub(super) struct Binding {
    /// The heading that the binding is listed under, in the help and the manual.
    pub(super) topic: &'static str,
    pub(super) contexts: &'static [Context],
    pub(super) keys: &'static [Key],
    /// What to show for the keys, such as `1-9`. With `None`, they are listed.
    label: Option<&'static str>,
    /// Gives the action for the key at an index in `keys`.
    action: fn(usize) -> Action,
    pub(super) help: &'static str,
}

impl Binding {
    /// The binding's keys as the help and the hints show them.
    pub(super) fn label(&self) -> String {
        let listed = || self.keys.iter().map(Key::to_string).collect::<Vec<_>>().join(" ");
        self.label.map_or_else(listed, str::to_owned)
    }

    /// What a click on the binding does. `None` if no single action can stand for all of its keys.
    pub(super) fn on_click(&self) -> Option<Action> {
        match (self.action)(0) {
            Action::Room(_) => Some(Action::Rooms),
            Action::Brush(_) => Some(Action::Brushes),
            Action::Move(..) | Action::Dash(..) | Action::Put(_) => None,
            action => Some(action),
        }
    }

    fn actions(&self) -> impl Iterator<Item = (Key, Action)> {
        self.keys.iter().copied().zip((0..).map(self.action))
    }
}

pub(super) fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS.iter().filter(move |binding| binding.contexts.contains(&context))
}

pub(super) fn action(context: Context, key: Key) -> Option<Action> {
    Some(bindings(context).flat_map(Binding::actions).find(|it| it.0 == key)?.1)
}

/// How the key for an action is written. It is empty if the view has none.
pub(super) fn label(context: Context, action: Action) -> String {
    let bound = bindings(context).flat_map(Binding::actions).find(|it| it.1 == action);
    bound.map_or_else(String::new, |(key, _)| key.to_string())
}

/// A view's bindings with their headings: the few that matter most, and then the rest by topic.
pub(super) fn by_topic(context: Context) -> Vec<(&'static str, &'static Binding)> {
    let first = || hints(context).take(FIRST_KEYS).map(|hint| hint.0);
    let rest = bindings(context).filter(|&it| !first().any(|other| std::ptr::eq(it, other)));
    first().map(|it| ("To begin with", it)).chain(rest.map(|it| (it.topic, it))).collect()
}

/// The bindings of the hint bar, each with its word there. Those that matter most come first.
#[rustfmt::skip]
pub(super) fn hints(context: Context) -> impl Iterator<Item = (&'static Binding, &'static str)> {
    let own: &[_] = match context {
        Watching => &[(Char('1'), "room"), (Tab, "table/A*"), (Char('w'), "walk")],
        Playing => &[(Plain(Left), "move"), (Char('H'), "run"), (Char('x'), "look"), (Char('v'), "fog"), (Char('T'), "turns")],
        Inspecting => &[(Char(' '), "play"), (Char('.'), "step"), (Char(','), "back"), (Tab, "method"), (Char('w'), "wall"), (Char('m'), "mud"), (Enter, "goal"), (Char('s'), "start")],
        Comparing => &[(Tab, "mode"), (Char('a'), "all modes"), (Enter, "goal"), (Char('s'), "start"), (Char('p'), "partial"), (Char('m'), "smooth")],
        CrowdPlan => &[(Char(' '), "play"), (Char('.'), "step"), (Char(','), "back")],
        Editing => &[(Tab, "tool"), (Enter, "use"), (Char('i'), "details"), (Char('x'), "delete"), (Char('u'), "undo"), (Ctrl('S'), "save"), (Char('m'), "more"), (Char('F'), "fair?"), (Char('o'), "overlays"), (Char('r'), "restart"), (Char('d'), "door")],
        Rewinding => &[(Char(' '), "play"), (Enter, "play on"), (Plain(Left), "second"), (Char(','), "tick"), (Plain(Up), "event"), (Char('o'), "overlays")],
        ChoosingWalls => &[(Plain(Up), "show"), (Char(' '), "tick"), (Enter, "open")],
    };
    let of_a_run: &[_] = match context {
        Watching | Playing => &[(Char(' '), "pause"), (Char('o'), "overlays"), (Char('e'), "edit"), (Char(','), "rewind"), (Char('i'), "inspect"), (Char('c'), "compare"), (Char('F'), "fair?"), (Char('m'), "modes"), (Char('M'), "maps"), (Char('r'), "restart")],
        _ => &[],
    };
    let all = own.iter().chain(of_a_run).chain(&[(Char('z'), "zoom"), (Char('/'), "find")]);
    all.filter_map(move |(key, word)| Some((bindings(context).find(|it| it.keys.contains(key))?, *word)))
}

/// The direction for the key at `index` in a list of moves, which is in the order of `hjklyubn`.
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

/// Under its topic, a row is `views: keys => label, action, help;`, and may leave out `=> label`.
macro_rules! bindings {
    ($($topic:literal { $($contexts:tt: $keys:expr $(=> $label:literal)?, $action:expr, $help:literal;)* })*) => {
        &[$($(Binding {
            topic: $topic,
            contexts: &$contexts,
            keys: &$keys,
            label: [$(Some($label),)? None][0],
            action: $action,
            help: $help,
        },)*)*]
    };
}

pub(super) const ALL: [Context; 8] =
    [Watching, Playing, Editing, Rewinding, Inspecting, Comparing, CrowdPlan, ChoosingWalls];
/// The views that show the run as it goes on, without the editor and with it.
const RUN: [Context; 2] = [Watching, Playing];
const LIVE: [Context; 3] = [Watching, Playing, Editing];
/// The views that have a start and a goal.
const TRIP: [Context; 2] = [Inspecting, Comparing];
/// The views that play a search or a plan step by step.
const STEPS: [Context; 2] = [Inspecting, CrowdPlan];
/// The views in which letters move the cursor.
const CURSOR: [Context; 4] = [Watching, Inspecting, Comparing, CrowdPlan];
const DIGITS: [Key; DIGIT_KEYS] = chars(*b"123456789");
const ARROWS: [Key; 4] = [Plain(Left), Plain(Down), Plain(Up), Plain(Right)];

#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding] = bindings! {
    "Send agents about" {
        [Watching]: DIGITS => "1-9", Action::Room, "send the chosen agent to a room or a named place";
        [Watching]: [Char('g')], |_| Action::Rooms, "list every room or place, to send it there";
        [Watching]: [Enter], |_| Action::Confirm, "send it to the cursor, as a click does";
        [Watching]: [Tab], |_| Action::Cycle, "switch between the table and A*; in a game, play";
        [Watching]: [Char('t')], |_| Action::Mode(Mode::Table), "go by the waypoint table";
        [Watching]: [Char('a')], |_| Action::Mode(Mode::AStar), "go by live A*";
        [Watching]: [Char('w')], |_| Action::Mode(Mode::Walk), "take a weighted random walk";
        [Watching]: [Char('A')], |_| Action::AddCrowd, "add a crowd of a hundred";
        [Watching]: [Char('G')], |_| Action::SendCrowd, "send the crowd to a room";
        [Watching]: [Char('B')], |_| Action::Throw, "throw a ball towards the cursor";
        [Watching]: [Char('x')], |_| Action::Look, "go back to playing";
    }
    "Play" {
        [Playing]: ARROWS => "arrows", step, "take a step";
        [Playing]: chars(*b"hjklyubn") => "hjklyubn", step, "take a step, diagonals and hexagons included";
        [Playing]: chars(*b"aswd") => "wasd", step, "take a step";
        [Playing]: chars(*b"42867913") => "numpad", step, "take a step";
        [Playing]: [Plain(Home), Plain(PageUp), Plain(End), Plain(PageDown)] => "Home End", |n| step(n + 4), "step diagonally, as PgUp and PgDn do";
        [Playing]: [Char('H'), Char('J'), Char('K'), Char('L'), Char('Y'), Char('U'), Char('B'), Char('N'), Shift(Left), Shift(Down), Shift(Up), Shift(Right)] => "Shift", dash, "with an arrow or hjklyubn: run to a wall or a door";
        [Playing]: chars(*b"ASWD") => "WASD", dash, "run";
        [Playing]: [Char('>'), Enter], |_| Action::TakePortal, "take the stairs, or any portal underfoot";
        [Playing]: [Char('5')], |_| Action::Move(0, 0), "wait a turn";
        [Playing]: [Char('x')], |_| Action::Look, "look about, with the keys for watching";
        [Playing]: [Char('v')], |_| Action::Fog, "show only what the player sees and has seen";
        [Playing]: [Char('T')], |_| Action::Turns, "let time pass only when the player moves";
        [Playing]: [Tab], |_| Action::Cycle, "stop playing, and go by the table; in a game, by A*";
    }
    "Use the editor" {
        [Editing]: [Tab], |_| Action::Cycle, "the next tool";
        [Editing]: [Enter, Char(' ')] => "Enter", |_| Action::Confirm, "use the tool: once to take hold, again to let go";
        [Editing]: ARROWS => "arrows", step, "move the cursor";
        [Editing]: [Shift(Left), Shift(Down), Shift(Up), Shift(Right)] => "Shift", dash, "with an arrow: move it five cells";
        [Editing]: [Char('i')], |_| Action::Details, "settings of what is at the cursor, as a right click gives";
        [Editing]: [Char('n')], |_| Action::Rename, "rename what is at the cursor";
        [Editing]: [Char('x'), Delete, Backspace] => "x", |_| Action::Delete, "delete the selection, or what is at the cursor";
        [Editing]: [Char('u'), Ctrl('Z')] => "u", |_| Action::Undo, "undo, as Ctrl-Z does";
        [Editing]: [Ctrl('Y')], |_| Action::Redo, "redo";
        [Editing]: [Char('m')], |_| Action::More, "resize, set the board's rules, order the rooms, save as";
        [Editing]: [Char('P')], |_| Action::Pause, "pause";
    }
    "Draw" {
        [Editing]: chars(*b"#.+=&~<>") => "#.+=&~<>", |n| Action::Put(char::from(b"#.+=&~<>"[n])), "put that tile under the cursor";
        [Editing]: DIGITS => "1-9", Action::Brush, "choose the tile to paint with";
        [Editing]: [Char('0')], |_| Action::Brushes, "list every tile, or add one";
        [Editing]: [Char('p')], |_| Action::Tool(Tool::Paint), "paint cells";
        [Editing]: [Char('l')], |_| Action::Tool(Tool::Line), "draw a line";
        [Editing]: [Char('b')], |_| Action::Tool(Tool::Outline), "draw a box";
        [Editing]: [Char('s')], |_| Action::Tool(Tool::Block), "draw a solid rectangle";
        [Editing]: [Char('f')], |_| Action::Tool(Tool::Fill), "fill an area";
        [Editing]: [Char('S')], |_| Action::Tool(Tool::Select), "select a rectangle, and drag it to move it";
        [Editing]: [Char('|'), Char('-')], |n| Action::Flip([Axis::Across, Axis::Down][n]), "flip the selection left to right, or top to bottom";
        [Editing]: [Char('D')], |_| Action::Duplicate, "duplicate the selection, or else an agent";
    }
    "Add a player, a goal and guards" {
        [Editing]: [Char('@')], |_| Action::Role(Role::Player), "put the player down";
        [Editing]: [Char('e')], |_| Action::Tool(Tool::Goal), "set the chosen agent's goal, or lay out an errand";
        [Editing]: [Char('G')], |_| Action::Role(Role::Guard), "add guards, who look out for the player";
        [Editing]: [Char('t')], |_| Action::Tool(Tool::Patrol), "lay out the chosen agent's patrol";
        [Editing]: [Char('N')], |_| Action::Role(Role::Wanderer), "add wanderers, who walk the links at random";
        [Editing]: [Char('a')], |_| Action::Tool(Tool::Agent), "add, pick up and drop agents";
    }
    "Open and close ways" {
        [Editing]: [Char('w')], |_| Action::Tool(Tool::Waypoint), "add and move waypoints";
        [Editing]: [Char('R')], |_| Action::NameRoom, "name the room at the cursor";
        [Editing]: [Char('k')], |_| Action::Tool(Tool::Link), "link one waypoint to another";
        [Editing]: [Char('g')], |_| Action::Tool(Tool::Portal), "add stairs and other portals, and move their ends";
        [Editing]: [Char('W')], |_| Action::Weigh, "change a link's weight, or a portal's cost";
        [Editing]: [Char('v')], |_| Action::Reverse, "reverse a link or a portal";
        [Editing]: [Char('V')], |_| Action::BothWays, "make a link run both ways, or a portal one way or both";
        [Editing]: [Char('y')], |_| Action::Tool(Tool::Key), "put keys down, and make doors need them";
        [Editing]: [Char('j')], |_| Action::Tool(Tool::OneWay), "draw ledges, arrows and one-way doors";
        [Editing]: [Char('h')], |_| Action::Tool(Tool::ThinWall), "draw thin walls between cells";
        [Editing]: [Char('c')], |_| Action::Tool(Tool::Smoke), "make cells block sight, as smoke does";
    }
    "Choose the walls" {
        [ChoosingWalls]: [Plain(Down), Plain(Up), Char('j'), Char('k')] => "↑ ↓", |n| Action::Choose([1, -1][n % 2]), "show another choice of walls, as k j do";
        [ChoosingWalls]: [Char(' ')], |_| Action::ToggleChoice, "tick the choice on show, to take several together";
        [ChoosingWalls]: DIGITS => "1-9", Action::Pick, "tick a choice, as a click does";
        [ChoosingWalls]: [Enter], |_| Action::Confirm, "open the level with the ticked choices, or the one on show";
    }
    "Inspect a search" {
        [Inspecting]: [Tab], |_| Action::Cycle, "the next method: A*, Dijkstra, greedy and others";
        [Inspecting]: [Char('f')], |_| Action::NextNodeValue, "the number in large cells: f, g or h";
        [Inspecting]: [Char('e')], |_| Action::Heuristic, "the next heuristic: octile, Manhattan, Euclidean, Chebyshev";
        [Inspecting]: [Char(']'), Char('[')], |n| Action::Weight([1, -1][n]), "give the heuristic more weight, or less";
        [Inspecting]: [Char('w')], |_| Action::Pen(Pen::Wall), "draw walls for the search alone, by dragging";
        [Inspecting]: [Char('m')], |_| Action::Pen(Pen::Mud), "draw mud for the search alone, by dragging";
        [Inspecting]: [Char('#'), Char('~')], |n| Action::Sketch([Pen::Wall, Pen::Mud][n]), "draw a wall or mud at the cursor, or rub it out";
        [Inspecting]: [Char('x')], |_| Action::Delete, "clear the drawing";
        [Inspecting]: [Char('W')], |_| Action::ApplySketch, "put the drawing into the level";
    }
    "Compare the modes" {
        [Comparing]: [Tab], |_| Action::Cycle, "bring the next mode's path to the front";
        [Comparing]: [Char('a')], |_| Action::AllModes, "show linear and potential steering too";
        [Comparing]: [Char('p')], |_| Action::Partial, "go as near as possible to a goal that can't be reached";
        [Comparing]: [Char('m')], |_| Action::Smooth, "replace steps by straight legs";
        [Comparing]: [Char('+'), Char('-'), Char('=')] => "+ -", |n| Action::Grow([1, -1][n % 2]), "a larger agent, or a smaller one";
    }
    "Change the trip" {
        TRIP: [Enter], |_| Action::Confirm, "put the goal at the cursor, as a click does";
        TRIP: [Char('s')], |_| Action::StartHere, "put the start at the cursor, as a right click does";
        TRIP: DIGITS => "1-9", Action::Room, "put the goal in a room";
        TRIP: [Char('g')], |_| Action::Rooms, "list every room, to put the goal there";
        TRIP: [Char('v')], |_| Action::Via, "leave out the chosen agent's via places, or go by them";
    }
    "Step through a search or a plan" {
        STEPS: [Char(' ')], |_| Action::Pause, "play or pause";
        STEPS: [Char('.')], |_| Action::Step(1), "one step forwards";
        STEPS: [Char(',')], |_| Action::Step(-1), "one step back";
        STEPS: [Char('r')], |_| Action::Restart, "go to the beginning";
        STEPS: [Plain(End)], |_| Action::Finish, "go to the end";
    }
    "Go along the timeline" {
        [Rewinding]: [Char(' ')], |_| Action::Pause, "play what happened, or pause";
        [Rewinding]: [Enter], |_| Action::Confirm, "play on from this moment, and drop what came after";
        [Rewinding]: [Plain(Left), Plain(Right), Char('h'), Char('l'), Char('<'), Char('>')] => "← →", |n| Action::Skip([-1, 1][n % 2]), "a second back or forwards, as h l and < > do";
        [Rewinding]: [Shift(Left), Shift(Right), Char('H'), Char('L')] => "Shift", |n| Action::Skip([-10, 10][n % 2]), "with ← → or h l: ten seconds";
        [Rewinding]: [Char(','), Char('.')], |n| Action::Step([-1, 1][n]), "a tick back or forwards";
        [Rewinding]: [Plain(Up), Plain(Down), Char('k'), Char('j')] => "↑ ↓", |n| Action::Event([-1, 1][n % 2]), "the event before or the next, as k j do";
        [Rewinding]: [Plain(Home), Char('r')], |_| Action::Restart, "go to the beginning";
        [Rewinding]: [Plain(End)], |_| Action::Finish, "go to the end";
        [Rewinding]: [Tab], |_| Action::Cycle, "switch the ghost between the safest run and the fastest";
    }
    "Choose an agent and its mode" {
        [Watching, Playing, Editing, Rewinding]: [Char(']'), Char('[')], |n| Action::Choose([1, -1][n]), "choose the next agent or the one before, or click on one";
        RUN: [Char('m')], |_| Action::Modes, "choose from every mode, or play the agent yourself";
    }
    "See how the way is found" {
        RUN: [Char('i')], |_| Action::Inspect, "watch a search think";
        RUN: [Char('c')], |_| Action::Compare, "compare the table, A* and a walk on one trip";
        [Watching, Playing, Editing, Rewinding]: [Char('o')], |_| Action::Overlays, "overlays: the table, links, sight and more";
        LIVE: [Char(')'), Char('(')], |n| Action::Range([1, -1][n]), "show the chosen agent's reach, at a greater or lesser cost";
    }
    "Test the level" {
        LIVE: [Char('!')], |_| Action::Findings, "list what is wrong with the level";
        LIVE: [Char('F')], |_| Action::Ghost, "is it fair? show the safest run, or what bars it";
        [Watching, Editing]: [Char('d')], |_| Action::Lock, "lock or unlock a door";
        [Editing]: [Char('E')], |_| Action::Expect, "expect the chosen agent's route, or the player's verdict";
        [Editing]: [Char('X')], |_| Action::Expectations, "list the expectations, to see which hold or to remove one";
    }
    "Edit, open and save" {
        RUN: [Char('e')], |_| Action::Edit, "open the editor";
        RUN: [Char('E')], |_| Action::EditFile, "open the file in $VISUAL or $EDITOR";
        [Watching, Playing, Editing, Inspecting, Comparing]: [Char('M')], |_| Action::Maps, "open another map, or list those of a game";
        LIVE: [Ctrl('S')], |_| Action::Save, "save";
    }
    "Control time" {
        RUN: [Char(' ')], |_| Action::Pause, "pause";
        RUN: [Char('.')], |_| Action::Step(1), "run one tick";
        RUN: [Char(',')], |_| Action::Step(-1), "go back a tick, on the timeline";
        RUN: [Char('<')], |_| Action::Skip(-1), "go back a second, on the timeline";
        [Watching, Playing, Inspecting, CrowdPlan, Rewinding]: [Char('+'), Char('-'), Char('=')] => "+ -", |n| Action::Pace([1, -1][n % 2]), "faster, or slower";
        LIVE: [Char('r')], |_| Action::Restart, "restart the run; edits stay";
    }
    "Look about" {
        CURSOR: ARROWS => "arrows", step, "move the cursor";
        CURSOR: chars(*b"hjklyubn") => "hjklyubn", step, "move the cursor, diagonals and hexagons included";
        CURSOR: [Char('H'), Char('J'), Char('K'), Char('L'), Shift(Home), Shift(PageUp), Shift(End), Shift(PageDown), Shift(Left), Shift(Down), Shift(Up), Shift(Right)] => "Shift", dash, "with an arrow or hjkl: move it five cells";
        [Watching, Inspecting, Comparing]: [Char('>')], |_| Action::LookThrough, "in a game, look through the door at the cursor";
        ALL: [Char('z')], |_| Action::Zoom, "zoom in, and from the largest cells to the whole level";
        ALL: [Char('\\')], |_| Action::Sidebar, "hide or show the sidebar";
        [Watching, Inspecting, Comparing, CrowdPlan, Editing, Rewinding]: [Plain(PageDown), Plain(PageUp)] => "PgDn PgUp", |n| Action::Page([1, -1][n]), "scroll the sidebar";
        [Watching, Playing, Inspecting, Comparing]: [Char(';'), Char(':')], |n| Action::Caption([1, -1][n]), "the map's next caption, or the one before";
    }
    "Get help, or leave" {
        ALL: [Char('/')], |_| Action::Find, "find an action, in this view or any other";
        ALL: [Char('?'), F(1)] => "?", |_| Action::Help, "this help";
        ALL: [Ctrl('L')], |_| Action::Redraw, "redraw the screen";
        [Watching, Playing, Inspecting, Comparing, CrowdPlan, Rewinding]: [Ctrl('Z')], |_| Action::Suspend, "suspend";
        ALL: [Esc], |_| Action::Back, "go back";
        ALL: [Char('q'), Ctrl('C')] => "q", |_| Action::Quit, "quit, as Ctrl-C does";
    }
};
