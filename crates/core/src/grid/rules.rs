//! Which steps are legal.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Direction;

/// When a diagonal step is allowed, by the two cells beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Diagonals {
    /// Never.
    None,
    /// When both are walkable, so that no corner is cut.
    #[default]
    Strict,
    /// When at least one is walkable.
    Loose,
    /// Always, even between two walls.
    Any,
}

impl Diagonals {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::None, Self::Strict, Self::Loose, Self::Any];

    /// The rule's name in map files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Strict => "strict",
            Self::Loose => "loose",
            Self::Any => "any",
        }
    }
}

impl fmt::Display for Diagonals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of directions. It iterates over the straight ones first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moves(pub(crate) u8);

impl Moves {
    #[inline]
    pub(crate) const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 == 1
    }

    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = Direction> {
        std::iter::from_fn(move || {
            let first = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
            self.0 &= self.0 - 1;
            Some(Direction::from_index(first))
        })
    }
}
