//! Everything that the user can ask for, whether by key or by click.

use bungalow::grid::Cell;
use bungalow::level::Mode;

/// Which keys are in force.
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
    /// Whether it is of the first view, which the others are opened from.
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

/// The way that a flip sends cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Across,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Help,
    /// Opens the list of every action.
    Find,
    /// To the map's next caption, or the one before.
    Caption(i32),
    Back,
    Quit,
    Suspend,
    Redraw,
    Zoom,
    Sidebar,
    Page(i32),
    /// Moves the cursor, or the player.
    Move(i32, i32),
    /// Moves the cursor far, or has the player run.
    Dash(i32, i32),
    /// As a click at the cursor.
    Confirm,
    /// On to the next of the view's alternatives: mode, method or tool.
    Cycle,
    /// An item of a dialog or of the sidebar.
    Pick(usize),

    Pause,
    /// Ticks, or steps of a search, forwards or back.
    Step(i32),
    /// Seconds of a run, forwards or back.
    Skip(i32),
    /// To the moment when so many ticks had been run.
    Seek(u64),
    /// To the next event of the log, or the one before.
    Event(i32),
    LastSeconds,
    Finish,
    Pace(i32),
    Restart,

    Room(usize),
    /// To the named place of a game that is on a cell.
    GoTo(Cell),
    /// To a cell, whatever is there.
    Send(Cell),
    Rooms,
    /// Shows a cell, in whichever map of a game it is.
    LookAt(Cell),
    /// Takes the cursor through the door that it is on.
    LookThrough,
    Mode(Mode),
    Modes,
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
    Look,
    Fog,
    Turns,

    StartHere,
    AllModes,
    Partial,
    Smooth,
    Grow(i32),
    /// Goes by the chosen agent's places on the way, or leaves them out.
    Via,
    Heuristic,
    Weight(i32),
    Figures,
    Pen(Pen),
    /// Uses a pen at the cursor.
    Sketch(Pen),
    /// Puts what has been drawn, or the walls on show, into the level.
    Keep,

    Tool(Tool),
    Role(Role),
    Duplicate,
    Flip(Axis),
    Brush(usize),
    Brushes,
    Put(char),
    Details,
    Delete,
    Rename,
    NameRoom,
    Weigh,
    Reverse,
    BothWays,
    More,
    Undo,
    Redo,
    Save,
}
