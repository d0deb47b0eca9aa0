//! The ways in which an agent gets about.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{UnknownWord, choose};

/// How an agent gets about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// By the waypoint table.
    #[default]
    Table,
    /// By a cheapest path over the grid.
    AStar,
    /// From waypoint to waypoint, drawing each link by its weight.
    Walk,
    /// Round a beat of its own, each leg by A*.
    Patrol,
    /// Straight at its goal, until something is in the way.
    Linear,
    /// At its goal, veering round whatever is in the way.
    Potential,
    /// Planned together with the other agents in this mode, so that no two share a cell.
    Crowd,
    /// By the player's keys.
    Player,
}

impl Mode {
    /// Every mode.
    pub const ALL: &[Self] = &[
        Self::Table,
        Self::AStar,
        Self::Walk,
        Self::Patrol,
        Self::Linear,
        Self::Potential,
        Self::Crowd,
        Self::Player,
    ];
    /// The modes that give a route between two places.
    pub const ROUTING: &[Self] =
        &[Self::AStar, Self::Table, Self::Walk, Self::Linear, Self::Potential];

    pub(crate) const fn steers(self) -> bool {
        matches!(self, Self::Linear | Self::Potential)
    }

    pub(crate) const fn goes_by_graph(self) -> bool {
        matches!(self, Self::Table | Self::Walk)
    }

    /// The mode's name in map files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::AStar => "astar",
            Self::Walk => "walk",
            Self::Patrol => "patrol",
            Self::Linear => "linear",
            Self::Potential => "potential",
            Self::Crowd => "crowd",
            Self::Player => "player",
        }
    }
}

impl fmt::Display for Mode {
    /// The name for people, in which `astar` is A*.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::AStar { "A*" } else { self.name() })
    }
}

impl FromStr for Mode {
    type Err = UnknownWord;
    fn from_str(word: &str) -> Result<Self, UnknownWord> {
        if word.eq_ignore_ascii_case("a*") {
            Ok(Self::AStar)
        } else {
            choose("mode", word, Self::ALL, Self::name)
        }
    }
}
