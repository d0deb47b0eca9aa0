//! The four sides of a cell.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Cell;

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Towards lower x.
    Left,
    /// Towards lower y.
    Top,
    /// Towards higher x.
    Right,
    /// Towards higher y.
    Bottom,
}

impl Side {
    /// Every side.
    pub const ALL: [Self; 4] = [Self::Left, Self::Top, Self::Right, Self::Bottom];

    /// The side's name in map files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Top => "top",
            Self::Right => "right",
            Self::Bottom => "bottom",
        }
    }

    /// The side across from it.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The neighbour of a cell on this side.
    pub const fn of(self, cell: Cell) -> Cell {
        let (dx, dy) = [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize];
        cell.offset(dx, dy)
    }

    /// The side of `cell` that `neighbour` lies against, if they share one.
    pub fn facing(cell: Cell, neighbour: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.of(cell) == neighbour)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
