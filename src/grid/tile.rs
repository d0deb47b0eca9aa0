//! What one cell is made of.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a tile is, as far as walking and seeing go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// Walked on and seen across.
    Floor,
    /// Like floor, but the border of a room. Locked, it is like a wall.
    Door,
    /// Part of a wall that can be seen through.
    Window,
    /// Stands in a room: seen across, but not walked through.
    Furniture,
    /// Blocks walking and sight.
    Wall,
    /// Nothing at all, as outside the grid. Blocks walking and sight.
    Void,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] =
        &[Self::Floor, Self::Door, Self::Window, Self::Furniture, Self::Wall, Self::Void];

    /// The kind's name in map files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Door => "door",
            Self::Window => "window",
            Self::Furniture => "furniture",
            Self::Wall => "wall",
            Self::Void => "void",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A cell's cost is not a number from 0.01 to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("a cost of {0} is outside the range 0.01 to 1000")]
pub struct CostError(f64);

/// A cell's kind, the cost of crossing it and, for a door, whether it is locked.
///
/// Packed into four bytes, since a grid holds up to sixteen million: the cost in the low 24 bits,
/// then the lock, then the kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Parts", try_from = "Parts")]
pub struct Tile(u32);

/// A tile as it is saved.
#[derive(Serialize, Deserialize)]
struct Parts {
    kind: Kind,
    cost: f64,
    locked: bool,
}

impl From<Tile> for Parts {
    fn from(tile: Tile) -> Self {
        Self { kind: tile.kind(), cost: tile.cost(), locked: tile.is_locked() }
    }
}

impl TryFrom<Parts> for Tile {
    type Error = CostError;

    fn try_from(Parts { kind, cost, locked }: Parts) -> Result<Self, CostError> {
        Self::new(kind).with_lock(locked).with_cost(cost)
    }
}

impl Tile {
    /// Floor that costs 1.
    pub const FLOOR: Self = Self::new(Kind::Floor);
    /// A wall.
    pub const WALL: Self = Self::new(Kind::Wall);
    /// An unlocked door that costs 1.
    pub const DOOR: Self = Self::new(Kind::Door);
    /// What lies outside the grid.
    pub const VOID: Self = Self::new(Kind::Void);

    pub(crate) const COST_SCALE: u32 = 10_000;
    const COST: u32 = (1 << 24) - 1;
    const LOCKED: u32 = 1 << 24;
    const KIND_SHIFT: u32 = 25;

    /// All that matters of it to a path: its raw cost, if it can be walked on.
    pub(crate) fn cost_to_walk(self) -> Option<u32> {
        self.is_walkable().then(|| self.raw_cost())
    }

    /// Of two tiles under one agent, the one that counts: an obstacle, or else the dearer.
    pub(crate) const fn or_worse(self, other: Self) -> Self {
        let is_worse = !other.is_walkable() || other.raw_cost() > self.raw_cost();
        if self.is_walkable() && is_worse { other } else { self }
    }

    /// A tile of a kind, at cost 1.
    pub const fn new(kind: Kind) -> Self {
        Self((kind as u32) << Self::KIND_SHIFT | Self::COST_SCALE)
    }

    /// The same tile at another cost, which is kept to four decimals.
    ///
    /// # Errors
    /// If the cost is not from 0.01 to 1,000.
    pub const fn with_cost(self, cost: f64) -> Result<Self, CostError> {
        if cost >= 0.01 && cost <= 1000.0 {
            Ok(self.with_raw_cost((cost * Self::COST_SCALE as f64 + 0.5) as u32))
        } else {
            Err(CostError(cost))
        }
    }

    /// The same door, locked or unlocked. Other tiles have no lock and stay as they are.
    #[must_use]
    pub const fn with_lock(self, locked: bool) -> Self {
        match self.kind() {
            Kind::Door if locked => Self(self.0 | Self::LOCKED),
            _ => Self(self.0 & !Self::LOCKED),
        }
    }

    /// What the tile is.
    #[inline]
    pub const fn kind(self) -> Kind {
        Kind::ALL[(self.0 >> Self::KIND_SHIFT) as usize]
    }

    /// The cost of going one cell's length over it.
    pub fn cost(self) -> f64 {
        f64::from(self.raw_cost()) / f64::from(Self::COST_SCALE)
    }

    /// Whether it is a locked door.
    pub const fn is_locked(self) -> bool {
        self.0 & Self::LOCKED != 0
    }

    /// Whether an agent can stand on it.
    #[inline]
    pub const fn is_walkable(self) -> bool {
        matches!(self.kind(), Kind::Floor | Kind::Door) && !self.is_locked()
    }

    /// Whether it stops a line of sight.
    #[inline]
    pub const fn is_opaque(self) -> bool {
        matches!(self.kind(), Kind::Wall | Kind::Void) || self.is_locked()
    }

    #[inline]
    pub(crate) const fn raw_cost(self) -> u32 {
        self.0 & Self::COST
    }

    pub(crate) const fn with_raw_cost(self, raw: u32) -> Self {
        Self(self.0 & !Self::COST | raw)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_locked() {
            f.write_str("locked ")?;
        }
        f.write_str(self.kind().name())?;
        if self.is_walkable() && self.raw_cost() != Self::COST_SCALE {
            write!(f, " that costs {}", self.cost())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tile({}, cost {}, locked {})", self.kind(), self.cost(), self.is_locked())
    }
}
