//! Why somewhere can't be reached.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Tile};
use crate::level::{Level, Spot};

/// Why a route or an agent does not get to its goal. It prints as a clause, such as "the door at
/// 5,7 is locked". Two names are the waypoints at a link's start and end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The start or the goal is on a tile that can't be stood on.
    Blocked(Cell, Tile),
    /// This door is locked.
    Locked(Cell),
    /// Walls part the start from this cell.
    Walled(Cell),
    /// An agent of this size does not fit here.
    TooBig(Cell, usize),
    /// No waypoint can be walked to from here.
    NoWaypoint(Cell),
    /// The link that is needed runs through this cell.
    LinkBlocked(String, String, Cell),
    /// The link that is needed weighs 0.
    WeightZero(String, String),
    /// This link would be needed the other way.
    OneWay(String, String),
    /// No link joins these two; perhaps a cell is in the way.
    NoLink(String, String, Option<Cell>),
    /// No link that a walker can take leaves this waypoint.
    DeadEnd(String),
    /// From this waypoint, a walker can no longer get there.
    Trapped(String),
    /// A walk had not arrived after a million links.
    TooLong,
    /// Steering got no further than here.
    Stuck(Cell),
    /// A crowd is jammed here.
    Jammed(Cell),
    /// The place of this name is no longer in the level.
    Gone(String),
    /// This cell needs the key of this name, which the agent does not hold and can't fetch first.
    NeedsKey(Cell, String),
    /// The agent's own costs keep it off this cell.
    Forbidden(Cell),
    /// The step from the one cell to the other is through a barred side, or back through a one-way portal.
    Barred(Cell, Cell),
    /// The search is [over its limit](crate::search::Outcome::OverLimit).
    OverLimit,
}

impl Reason {
    /// The cell to look at, if there is one.
    pub const fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Blocked(cell, _)
            | Self::Locked(cell)
            | Self::Walled(cell)
            | Self::TooBig(cell, _)
            | Self::NoWaypoint(cell)
            | Self::LinkBlocked(_, _, cell)
            | Self::NeedsKey(cell, _)
            | Self::Forbidden(cell)
            | Self::Barred(_, cell)
            | Self::Stuck(cell)
            | Self::Jammed(cell) => Some(cell),
            Self::NoLink(_, _, cell) => cell,
            _ => None,
        }
    }

    /// Whether it only says that a limit was reached, so that there may well be a way.
    pub(crate) const fn is_undecided(&self) -> bool {
        matches!(self, Self::OverLimit | Self::TooLong)
    }

    /// What the author could do about it.
    pub const fn remedy(&self) -> &'static str {
        match self {
            Self::Blocked(..) | Self::Gone(_) => "choose a place on the floor",
            Self::Locked(_) => "unlock the door",
            Self::Walled(_) => "draw a door or a gap in the wall",
            Self::TooBig(..) | Self::Jammed(_) => "widen the way there",
            Self::NoWaypoint(_) => "add a waypoint on that floor",
            Self::LinkBlocked(..) => "clear the link's way, or lead it round by another waypoint",
            Self::WeightZero(..) => "give the link a weight",
            Self::OneWay(..) => "add the link back",
            Self::NoLink(_, _, Some(_)) => "add a waypoint that is in a straight line with both",
            Self::NoLink(..) => "add that link",
            Self::DeadEnd(_) | Self::Trapped(_) | Self::TooLong => {
                "add a link that leads on, or give one more weight"
            }
            Self::NeedsKey(..) => {
                "put that key where it can be fetched first, or list it in the agent's `keys`"
            }
            Self::Forbidden(_) => "draw a way round, or change the agent's `costs`",
            Self::Barred(..) => "draw a way that runs in this direction",
            Self::OverLimit => "use fewer keys that can be taken in any order, or no turn cost",
            Self::Stuck(_) => "route by table or A* here",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, |&cell| Spot { map: None, cell })
    }
}

impl Reason {
    /// The reason in words, with each cell in the coordinates of its own map.
    pub fn in_level(&self, level: &Level) -> String {
        fmt::from_fn(|f| self.write(f, |&cell| level.spot(cell))).to_string()
    }

    fn write<'a>(&self, f: &mut fmt::Formatter<'_>, at: impl Fn(&Cell) -> Spot<'a>) -> fmt::Result {
        match self {
            Self::Blocked(cell, tile) => write!(f, "{} can't be stood on ({tile})", at(cell)),
            Self::Locked(cell) => write!(f, "the door at {} is locked", at(cell)),
            Self::Walled(cell) => write!(f, "{} is walled off", at(cell)),
            Self::TooBig(cell, size) => write!(f, "{size}x{size} cells don't fit at {}", at(cell)),
            Self::NoWaypoint(cell) => write!(f, "no waypoint can be walked to from {}", at(cell)),
            Self::LinkBlocked(a, b, cell) => {
                write!(f, "the link from {a} to {b} is blocked at {}", at(cell))
            }
            Self::WeightZero(a, b) => write!(f, "the link from {a} to {b} has weight 0"),
            Self::OneWay(a, b) => write!(f, "the link from {a} to {b} runs one way only"),
            Self::NoLink(a, b, Some(cell)) => {
                write!(f, "there is no link from {a} to {b}: {} is in the way", at(cell))
            }
            Self::NoLink(a, b, None) => write!(f, "there is no link from {a} to {b}"),
            Self::DeadEnd(name) => write!(f, "waypoint {name} is a dead end"),
            Self::Trapped(name) => write!(f, "from waypoint {name} a walker never gets there"),
            Self::TooLong => f.write_str("the walk had not arrived after 1,000,000 links"),
            Self::Stuck(cell) => write!(f, "it is stuck at {}", at(cell)),
            Self::Jammed(cell) => write!(f, "the crowd is jammed at {}", at(cell)),
            Self::NeedsKey(cell, key) => {
                write!(f, "the way through {} needs the key {key}", at(cell))
            }
            Self::Forbidden(cell) => write!(f, "its own costs keep it off {}", at(cell)),
            Self::Barred(from, to) => write!(f, "{} can't be entered from {}", at(to), at(from)),
            Self::OverLimit => f.write_str("the search over keys and turns is past its limit"),
            Self::Gone(name) => write!(f, "{name} is no longer in the level"),
        }
    }
}
