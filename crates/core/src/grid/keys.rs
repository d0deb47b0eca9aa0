//! Keys, and the cells that need or give them.

use std::collections::BTreeMap;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Serialize};

use super::Cell;

/// A set of keys, which are numbered from 0 to 15. `|` is the union of two sets, `&` their
/// intersection and `-` their difference.
///
/// The ordering of sets is only for sorting. To ask whether one set has all of another, use
/// [`contains`](Self::contains).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Keys(u16);

impl Keys {
    /// How many different keys there can be.
    pub const MAX_COUNT: usize = 16;
    /// No key.
    pub const NONE: Self = Self(0);
    /// Every key.
    pub const ALL: Self = Self(u16::MAX);

    /// The set that has only the key of this number.
    ///
    /// # Panics
    /// If the number is not below [`MAX_COUNT`](Self::MAX_COUNT).
    pub const fn one(number: usize) -> Self {
        assert!(number < Self::MAX_COUNT, "keys are numbered from 0 to 15");
        Self(1 << number)
    }

    /// Whether it has no key.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has every key of another set.
    pub const fn contains(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// The number of each of its keys, lowest first.
    pub fn numbers(self) -> impl Iterator<Item = usize> + Clone {
        (0..Self::MAX_COUNT).filter(move |&number| self.contains(Self::one(number)))
    }

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOr for Keys {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl BitOrAssign for Keys {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for Keys {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Keys {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Self> for Keys {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::NONE, BitOr::bitor)
    }
}

/// The keys of the few cells that have any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyCells {
    cells: BTreeMap<Cell, Keys>,
    /// How many cells have each key.
    counts: [u32; Keys::MAX_COUNT],
}

impl KeyCells {
    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> Keys {
        self.cells.get(&cell).copied().unwrap_or_default()
    }

    pub(super) fn set(&mut self, cell: Cell, keys: Keys) {
        let old =
            if keys.is_empty() { self.cells.remove(&cell) } else { self.cells.insert(cell, keys) };
        old.unwrap_or_default().numbers().for_each(|number| self.counts[number] -= 1);
        keys.numbers().for_each(|number| self.counts[number] += 1);
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Every key that some cell has.
    pub(crate) fn all(&self) -> Keys {
        (0..Keys::MAX_COUNT).filter(|&number| self.counts[number] > 0).map(Keys::one).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, Keys)> {
        self.cells.iter().map(|(&cell, &keys)| (cell, keys))
    }
}
