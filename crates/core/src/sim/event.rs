//! What a tick reports, and how a game ends.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Keys};
use crate::navigator::Reason;
use crate::waypoints::WaypointId;

/// Something that an agent did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// The tick that it happened in, from 1.
    pub tick: u64,
    /// The agent's number.
    pub agent: usize,
    /// What happened.
    pub kind: EventKind,
}

/// What happened. A number is that of the agent that it happened to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    /// It reached a waypoint that it was making for.
    Waypoint(WaypointId),
    /// It reached its goal, or the end of a beat that is walked once.
    Arrived,
    /// It has stopped short of its goal, or leaves out a place of its beat that it can't get to.
    Stuck(Reason),
    /// As a walker, it has no link to take.
    Resting(Reason),
    /// It has caught sight of its quarry.
    Saw(usize),
    /// It has lost sight of its quarry.
    Lost(usize),
    /// It has caught its quarry.
    Caught(usize),
    /// It has fired at its quarry.
    Fired(usize),
    /// A shot of its own has hit its quarry.
    Hit(usize),
    /// It has taken this one key, whose name the level's [`Legend`](crate::level::Legend) has.
    Took(Keys),
    /// It has gone through a portal, from the one cell to the other.
    Portal(Cell, Cell),
}

impl EventKind {
    /// The event's name in JSON.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Waypoint(_) => "waypoint",
            Self::Arrived => "arrived",
            Self::Stuck(_) => "stuck",
            Self::Resting(_) => "resting",
            Self::Saw(_) => "saw",
            Self::Lost(_) => "lost",
            Self::Caught(_) => "caught",
            Self::Fired(_) => "fired",
            Self::Hit(_) => "hit",
            Self::Took(_) => "took",
            Self::Portal(..) => "portal",
        }
    }

    /// The agent that it happened to, if it is between two.
    pub const fn target(&self) -> Option<usize> {
        match *self {
            Self::Saw(target)
            | Self::Lost(target)
            | Self::Caught(target)
            | Self::Fired(target)
            | Self::Hit(target) => Some(target),
            _ => None,
        }
    }

    /// Why the agent has stopped, if it has.
    pub const fn reason(&self) -> Option<&Reason> {
        if let Self::Stuck(reason) | Self::Resting(reason) = self { Some(reason) } else { None }
    }
}

/// How a game has ended for an agent in mode `player`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// The tick that it ended in.
    pub tick: u64,
    /// The player's number.
    pub player: usize,
    /// What became of the player.
    #[serde(rename = "fate")]
    pub kind: EndingKind,
}

/// What became of a player. A number is that of the agent that did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndingKind {
    /// It got to its goal.
    Won,
    /// It was caught.
    Caught(usize),
    /// It was hit for the [last](super::Agent::lives) time.
    Shot(usize),
}

impl EndingKind {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Caught(_) => "caught",
            Self::Shot(_) => "shot",
        }
    }
}
