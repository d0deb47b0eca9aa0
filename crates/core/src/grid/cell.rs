//! Whole-number positions, and the eight steps between them.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A cell's position. It prints as `x,y` and serialises as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column, from 0 at the left.
    pub x: i32,
    /// The row, from 0 at the top.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell `dx` to the right and `dy` further down.
    #[must_use]
    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// How many steps apart two cells are on open ground, diagonals allowed.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    #[inline]
    pub(crate) const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.delta();
        Self::new(self.x + dx, self.y + dy)
    }

    /// The four cells that share a side with this one.
    pub fn sides(self) -> [Self; 4] {
        Direction::STRAIGHT.map(|direction| self.step(direction))
    }

    /// The cells of a square that has this one at its top left, row by row.
    pub(crate) fn square(self, side: usize) -> impl Iterator<Item = Self> {
        let side = side as i32;
        (0..side).flat_map(move |dy| (0..side).map(move |dx| self.offset(dx, dy)))
    }

    /// The eight cells around this one.
    #[cfg(test)]
    pub(crate) fn around(self) -> [Self; 8] {
        Direction::ALL.map(|direction| self.step(direction))
    }
}

impl From<(i32, i32)> for Cell {
    fn from((x, y): (i32, i32)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[i32; 2]>::deserialize(deserializer).map(|[x, y]| Self::new(x, y))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

/// One of the eight steps: east, south, west, north, then the diagonal clockwise of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    pub(crate) const STRAIGHT: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    pub(crate) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];
    const DELTAS: [(i32, i32); 8] =
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

    #[inline]
    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index & 7)
    }

    /// The step from one cell to another, if they are neighbours.
    pub(crate) fn between(from: Cell, to: Cell) -> Option<Self> {
        (from.steps_to(to) == 1).then(|| Self::towards(to.x - from.x, to.y - from.y))
    }

    /// The direction of a step by `dx` columns and `dy` rows, each from -1 to 1. It is east if both
    /// are 0.
    #[inline]
    pub(crate) const fn towards(dx: i32, dy: i32) -> Self {
        Self([6, 3, 7, 2, 0, 0, 5, 1, 4][(3 * dy + dx + 4) as usize])
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self.0 & 7) as usize
    }

    #[inline]
    pub(crate) const fn delta(self) -> (i32, i32) {
        Self::DELTAS[self.index()]
    }

    #[inline]
    pub(crate) const fn is_diagonal(self) -> bool {
        self.0 >= 4
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }
}
