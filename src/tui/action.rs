//! Everything that the user can ask for, whether by key or by click.

use bungalow::grid::Cell;
use bungalow::level::Mode;

/// Which view is on top, and so which key bindings apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Context {
    Watching,
    Playing,
    Inspecting,
    Comparing,
    CrowdPlan,
    Editing,
    Rewinding,
    ChoosingWalls,
}

impl Context {
    /// Whether this is a context of the bottom view of the stack, from which the others are opened.
    pub(super) const fn is_home(self) -> bool {
        matches!(self, Self::Watching | Self::Playing)
    }

    /// The view's name in the title, the list of actions and the manual.
    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Watching => "watching",
            Self::Playing => "playing",
            Self::Inspecting => "inspector",
            Self::Comparing => "comparison",
            Self::CrowdPlan => "crowd plan",
            Self::Editing => "editor",
            Self::Rewinding => "timeline",
            Self::ChoosingWalls => "walls",
        }
    }
}

/// What a click or `Enter` does on the map in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Paint,
    Line,
    Outline,
    Block,
    Fill,
    Waypoint,
    Link,
    Agent,
    Patrol,
    Select,
    Goal,
    Portal,
    OneWay,
    ThinWall,
    Key,
    Smoke,
}

/// A kind of agent that is ready to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Guard,
    Wanderer,
    Player,
}

impl Role {
    pub(super) const fn name(self) -> &'static str {
        ["guard", "wanderer", "player"][self as usize]
    }
}

/// What the mouse draws in the inspector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pen {
    Wall,
    Mud,
}

/// The direction of a flip: `Across` swaps left and right, and `Down` swaps top and bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Across,
    Down,
}

/// What a key or a click asks for. The top view decides what it means. The test of release 0.1's
/// keys compares these variants by their `Debug` names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Help,
    /// Opens the list of every action.
    Find,
    /// Shows the map's next caption (1), or the one before (-1).
    Caption(i32),
    Back,
    Quit,
    Suspend,
    Redraw,
    Zoom,
    Sidebar,
    /// Scrolls the sidebar by this many half pages.
    Page(i32),
    /// Moves the cursor, or the player.
    Move(i32, i32),
    /// Moves the cursor far, or has the player run.
    Dash(i32, i32),
    /// Does what a click at the cursor would.
    Confirm,
    /// Switches to the next of the view's alternatives: mode, method or tool.
    Cycle,
    /// Chooses the item with this index in a dialog or in the sidebar.
    Pick(usize),

    Pause,
    /// Moves by this many ticks, or steps of a search. A negative number goes back.
    Step(i32),
    /// Moves by this many seconds of a run. A negative number goes back.
    Skip(i32),
    /// Goes to this tick on the timeline.
    Seek(u64),
    /// Goes to the next event of the log (1), or the one before (-1).
    Event(i32),
    /// Replays the last seconds before a game's ending.
    LastSeconds,
    /// Goes to the end of a search, a plan or the timeline.
    Finish,
    /// Doubles (1) or halves (-1) the speed.
    Pace(i32),
    Restart,

    /// Makes the room or numbered place with this index the goal.
    Room(usize),
    /// Makes the game's named place on this cell the goal.
    GoTo(Cell),
    /// Sends the chosen agent to a cell.
    Send(Cell),
    Rooms,
    /// Shows a cell, in whichever map of a game it is.
    LookAt(Cell),
    /// Takes the cursor through the door that it is on.
    LookThrough,
    Mode(Mode),
    Modes,
    /// Moves the choice of agent, or of walls, by this many places in its list.
    Choose(i32),
    Lock,
    AddCrowd,
    SendCrowd,
    Throw,
    Overlays,
    /// Widens or narrows the overlay of what is within reach.
    Range(i32),
    Findings,
    /// Shows the playtest's unseen run, or why there is none.
    Ghost,
    /// Adds the chosen agent's route, or the player's verdict, as an expectation.
    Expect,
    ExpectRoute,
    Expectations,
    Maps,
    Inspect,
    Compare,
    Edit,
    EditFile,

    TakePortal,
    /// Switches a player between playing, and looking about with the keys for watching.
    Look,
    Fog,
    Turns,

    StartHere,
    AllModes,
    Partial,
    Smooth,
    /// Changes the size of the agent that the comparison routes.
    Grow(i32),
    /// Goes by the chosen agent's places on the way, or leaves them out.
    Via,
    Heuristic,
    /// Steps the weight of the inspector's heuristic up or down.
    Weight(i32),
    /// Switches the number that the inspector shows in large cells: f, g or h.
    NextNodeValue,
    Pen(Pen),
    /// Uses a pen at the cursor.
    Sketch(Pen),
    /// Puts the inspector's sketch into the level.
    ApplySketch,
    /// When choosing walls, ticks or unticks the choice on show.
    ToggleChoice,

    Tool(Tool),
    Role(Role),
    Duplicate,
    Flip(Axis),
    Brush(usize),
    Brushes,
    /// Paints the tile for this usual glyph under the cursor.
    Put(char),
    Details,
    Delete,
    Rename,
    NameRoom,
    /// Asks for a link's weight or a portal's cost.
    Weigh,
    Reverse,
    BothWays,
    /// Opens the editor's menu of edits to the whole level.
    More,
    Undo,
    Redo,
    Save,
}
