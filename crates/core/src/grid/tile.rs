//! What one cell is made of.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Keys, Side};

/// What a tile is, as far as walking and seeing go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
pub struct CostError(pub(super) f64);

/// What a cell is made of: its kind, the cost of crossing it, and whatever else bears on walking and
/// seeing there.
///
/// ```
/// use bungalow::grid::{Keys, Side, Tile};
///
/// let ledge = Tile::FLOOR.with_no_entry(Side::Bottom, true);
/// let vault = Tile::DOOR.with_needs(Keys::one(0)).with_opaque(true);
/// assert!(ledge.bars(Side::Bottom) && vault.is_opaque());
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Parts", try_from = "Parts")]
pub struct Tile {
    pub(super) surface: Surface,
    pub(super) needs: Keys,
    pub(super) gives: Keys,
}

/// A tile without its keys, in four bytes, since a grid holds up to sixteen million. From the low
/// end: 24 bits of cost, one for each barred side, one for being opaque, and three for the kind, among
/// which a locked door counts as one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Surface(pub(super) u32);

impl Surface {
    const COST: u32 = (1 << 24) - 1;
    const SIDES_SHIFT: u32 = 24;
    const SIDES: u32 = 0xf << Self::SIDES_SHIFT;
    const OPAQUE: u32 = 1 << 28;
    const KIND_SHIFT: u32 = 29;
    const LOCKED_DOOR: u32 = 6;

    #[inline]
    pub(crate) const fn raw_cost(self) -> u32 {
        self.0 & Self::COST
    }

    /// Floor of a raw cost, or a wall for 0.
    #[inline]
    pub(super) const fn of_raw_cost(raw: u32) -> Self {
        if raw == 0 { Tile::WALL.surface } else { Self(raw) }
    }

    /// All ones if it can be walked on, and otherwise 0. Vector code is made of such masks.
    #[inline]
    pub(super) const fn walkable_mask(self) -> u32 {
        (self.tile().is_walkable() as u32).wrapping_neg()
    }

    /// The tile that has this surface, and neither needs nor gives any key.
    #[inline]
    pub(super) const fn tile(self) -> Tile {
        Tile { surface: self, needs: Keys::NONE, gives: Keys::NONE }
    }
}

/// A tile as it is saved.
#[derive(Serialize, Deserialize)]
struct Parts {
    kind: Kind,
    cost: f64,
    locked: bool,
    #[serde(default)]
    no_entry: Vec<Side>,
    #[serde(default)]
    opaque: bool,
    #[serde(default)]
    needs: Keys,
    #[serde(default)]
    gives: Keys,
}

impl From<Tile> for Parts {
    fn from(tile: Tile) -> Self {
        Self {
            kind: tile.kind(),
            cost: tile.cost(),
            locked: tile.is_locked(),
            no_entry: tile.no_entry().collect(),
            opaque: tile.is_cover(),
            needs: tile.needs,
            gives: tile.gives,
        }
    }
}

impl TryFrom<Parts> for Tile {
    type Error = CostError;

    fn try_from(parts: Parts) -> Result<Self, CostError> {
        let tile = Self::new(parts.kind).with_lock(parts.locked).with_opaque(parts.opaque);
        let tile = parts.no_entry.into_iter().fold(tile, |tile, it| tile.with_no_entry(it, true));
        tile.with_needs(parts.needs).with_gives(parts.gives).with_cost(parts.cost)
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

    /// The raw cost that stands for a cost of 1.
    pub(crate) const COST_SCALE: u32 = 10_000;
    /// The least cost that is accepted. It is just under 0.01, since the nearest `f32` to 0.01 is too.
    pub(super) const MIN_COST: f64 = 0.009_999_999;
    pub(super) const MAX_COST: f64 = 1000.0;

    /// Its raw cost, if it can be walked on.
    pub(crate) fn cost_to_walk(self) -> Option<u32> {
        self.is_walkable().then(|| self.raw_cost())
    }

    /// Whether two tiles are alike for pathfinding: in being walkable, and in cost, barred sides
    /// and keys.
    pub(crate) fn walks_like(self, other: Self) -> bool {
        let way = |it: Self| (it.cost_to_walk(), it.barred(), it.needs, it.gives);
        way(self) == way(other)
    }

    /// The tile that a big agent meets when it covers both of these. It is whichever is an
    /// obstacle, or else the costlier, with the barred sides and the keys of both.
    pub(crate) const fn combined_with(self, other: Self) -> Self {
        let is_worse = !other.is_walkable() || other.raw_cost() > self.raw_cost();
        let worse = if self.is_walkable() && is_worse { other } else { self };
        let sides = (self.surface.0 | other.surface.0) & Surface::SIDES;
        Self { needs: self.needs.with(other.needs), gives: self.gives.with(other.gives), ..worse }
            .with_bits(Surface::SIDES, sides)
    }

    const fn with_bits(self, mask: u32, bits: u32) -> Self {
        Self { surface: Surface(self.surface.0 & !mask | bits & mask), ..self }
    }

    /// The bits that hold the kind: a [`Kind`]'s discriminant, or [`Surface::LOCKED_DOOR`].
    #[inline]
    const fn kind_bits(self) -> u32 {
        self.surface.0 >> Surface::KIND_SHIFT
    }

    const fn with_kind_bits(self, bits: u32) -> Self {
        self.with_bits(7 << Surface::KIND_SHIFT, bits << Surface::KIND_SHIFT)
    }

    /// A tile of a kind, at cost 1.
    pub const fn new(kind: Kind) -> Self {
        Surface(Self::COST_SCALE).tile().with_kind(kind)
    }

    /// This tile as another kind, and not locked.
    #[must_use]
    pub const fn with_kind(self, kind: Kind) -> Self {
        self.with_kind_bits(kind as u32)
    }

    /// This tile at another cost, which is kept to four decimals.
    ///
    /// # Errors
    /// If the cost is not from 0.01 to 1,000.
    pub const fn with_cost(self, cost: f64) -> Result<Self, CostError> {
        if cost >= Self::MIN_COST && cost <= Self::MAX_COST {
            Ok(self.with_raw_cost((cost * Self::COST_SCALE as f64 + 0.5) as u32))
        } else {
            Err(CostError(cost))
        }
    }

    /// This door, locked or unlocked. Other tiles have no lock and stay as they are.
    #[must_use]
    pub const fn with_lock(self, locked: bool) -> Self {
        match self.kind() {
            Kind::Door if locked => self.with_kind_bits(Surface::LOCKED_DOOR),
            kind => self.with_kind(kind),
        }
    }

    /// This tile, which can or can't be entered through a side. Leaving is free, so one such
    /// side makes a ledge or a one-way door, and two that face each other make a thin wall.
    #[must_use]
    #[doc(alias = "one-way", alias = "ledge", alias = "thin wall")]
    pub const fn with_no_entry(self, side: Side, is_barred: bool) -> Self {
        self.with_bits(
            1 << (Surface::SIDES_SHIFT + side as u32),
            if is_barred { u32::MAX } else { 0 },
        )
    }

    /// This tile, made to block sight across it even if it is walkable, as smoke does. With
    /// `false`, its kind alone decides whether it blocks sight. Whoever stands on an opaque tile
    /// still sees and is seen.
    #[must_use]
    pub const fn with_opaque(self, is_opaque: bool) -> Self {
        self.with_bits(Surface::OPAQUE, if is_opaque { u32::MAX } else { 0 })
    }

    /// This tile, made impassable for an agent that lacks any of these keys.
    #[must_use]
    pub const fn with_needs(self, keys: Keys) -> Self {
        Self { needs: keys, ..self }
    }

    /// This tile, on which an agent gets these keys for good.
    #[must_use]
    pub const fn with_gives(self, keys: Keys) -> Self {
        Self { gives: keys, ..self }
    }

    /// The keys that an agent must hold to stand on it.
    pub const fn needs(self) -> Keys {
        self.needs
    }

    /// The keys that lie on it.
    pub const fn gives(self) -> Keys {
        self.gives
    }

    /// Whether it can't be entered through a side.
    #[inline]
    pub const fn bars(self, side: Side) -> bool {
        self.barred() >> side as u8 & 1 == 1
    }

    /// The sides that it can't be entered through.
    pub fn no_entry(self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(move |&side| self.bars(side))
    }

    /// This tile with the barred sides of another.
    pub(crate) const fn with_sides_of(self, other: Self) -> Self {
        self.with_bits(Surface::SIDES, other.surface.0)
    }

    /// Whether it can't be entered through any side, as a warp can't.
    pub(crate) const fn bars_all_sides(self) -> bool {
        self.barred() == 0b1111
    }

    /// A bit for each side that it can't be entered through.
    #[inline]
    pub const fn barred(self) -> u8 {
        ((self.surface.0 & Surface::SIDES) >> Surface::SIDES_SHIFT) as u8
    }

    /// What the tile is.
    #[inline]
    pub const fn kind(self) -> Kind {
        if self.is_locked() { Kind::Door } else { Kind::ALL[self.kind_bits() as usize] }
    }

    /// The cost of going one cell's length over it.
    pub fn cost(self) -> f64 {
        f64::from(self.raw_cost()) / f64::from(Self::COST_SCALE)
    }

    /// Whether it is a locked door.
    pub const fn is_locked(self) -> bool {
        self.kind_bits() == Surface::LOCKED_DOOR
    }

    /// Whether an agent can stand on it, given any keys that it [needs](Self::needs).
    #[inline]
    pub const fn is_walkable(self) -> bool {
        self.kind_bits() <= Kind::Door as u32
    }

    /// Whether it stops a line of sight.
    #[inline]
    pub const fn is_opaque(self) -> bool {
        self.is_solid() || self.is_cover()
    }

    /// Whether it is a wall, void or a locked door. Such a tile stops shots, and stops sight even
    /// at either end of the line.
    #[inline]
    pub const fn is_solid(self) -> bool {
        self.kind_bits() >= Kind::Wall as u32
    }

    /// Whether it is cover, as smoke is: made [opaque](Self::with_opaque), whatever its kind.
    #[inline]
    pub const fn is_cover(self) -> bool {
        self.surface.0 & Surface::OPAQUE != 0
    }

    /// Its cost in ten-thousandths.
    #[inline]
    pub(crate) const fn raw_cost(self) -> u32 {
        self.surface.raw_cost()
    }

    /// This tile with another cost, given in ten-thousandths.
    #[must_use]
    pub(crate) const fn with_raw_cost(self, raw: u32) -> Self {
        self.with_bits(Surface::COST, raw)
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
        write!(f, "Tile({}, cost {}, locked {}", self.kind(), self.cost(), self.is_locked())?;
        self.no_entry().try_for_each(|side| write!(f, ", no entry {side}"))?;
        self.needs.numbers().try_for_each(|key| write!(f, ", needs {key}"))?;
        self.gives.numbers().try_for_each(|key| write!(f, ", gives {key}"))?;
        f.write_str(if self.is_cover() { ", opaque)" } else { ")" })
    }
}
