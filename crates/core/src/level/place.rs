//! Where something is, or is going.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::grid::Cell;

/// A cell, or the name of a waypoint or a room.
///
/// From text, `x,y` is a cell and anything else is [`Named`](Self::Named).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// This cell.
    Cell(Cell),
    /// The waypoint of this name, or else the room.
    Named(String),
    /// The room of this name, even if a waypoint has the same name.
    Room(String),
}

impl Place {
    /// The name, unless it is a cell.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Cell(_) => None,
            Self::Named(name) | Self::Room(name) => Some(name),
        }
    }
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<&str> for Place {
    fn from(text: &str) -> Self {
        let number = |part: &str| part.trim().parse().ok();
        let cell = text.split_once(',').and_then(|(x, y)| Some(Cell::new(number(x)?, number(y)?)));
        cell.map_or_else(|| Self::Named(text.to_owned()), Self::Cell)
    }
}

impl From<&Self> for Place {
    fn from(place: &Self) -> Self {
        place.clone()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Named(name) | Self::Room(name) => f.write_str(name),
        }
    }
}
