//! The shape of a cell: which cells are its neighbours, how long a step is, how far apart two cells
//! are, and what a straight line passes through. Whatever depends on that asks here.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Cost, Direction, Line, Point};

/// How the cells of a grid lie against each other.
///
/// A neighbour always lies in one of the eight directions, so a search reads the same table of
/// moves whatever the shape is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Geometry {
    pub(super) diagonals: Diagonals,
}

impl From<Diagonals> for Geometry {
    fn from(diagonals: Diagonals) -> Self {
        Self { diagonals }
    }
}

impl Geometry {
    /// Squares, on which no corner is cut.
    pub(crate) const SQUARES: Self = Self { diagonals: Diagonals::Strict };

    /// The legal steps from a cell, given a bit for each direction in which the next cell is walkable.
    #[inline]
    pub(super) const fn moves(self, walkable: u8) -> Moves {
        let straight = walkable & 0x0f;
        let clockwise = straight >> 1 | (straight & 1) << 3;
        let allowed = match self.diagonals {
            Diagonals::None => 0,
            Diagonals::Strict => straight & clockwise,
            Diagonals::Loose => straight | clockwise,
            Diagonals::Any => 0x0f,
        };
        Moves(straight | walkable & allowed << 4)
    }

    /// The length of a step in each direction.
    #[expect(clippy::unused_self, reason = "squares are the only shape")]
    #[inline]
    pub(crate) const fn lengths(self) -> StepLengths {
        StepLengths([Cost::STRAIGHT, Cost::DIAGONAL])
    }

    /// The costs over open ground of one raw cost, which no real way can beat.
    pub(crate) const fn open_ground(self, raw: u32) -> OpenGround {
        let [straight, diagonal] = self.lengths().0;
        self.at_rates(2 * raw as u64 * straight, 2 * raw as u64 * diagonal)
    }

    /// The costs over open ground where a straight step and a diagonal one cost so much.
    pub(crate) const fn at_rates(self, straight: u64, diagonal: u64) -> OpenGround {
        let has_diagonals = !matches!(self.diagonals, Diagonals::None);
        OpenGround { straight, diagonal: if has_diagonals { diagonal } else { 2 * straight } }
    }

    /// The fewest steps between two cells of open ground.
    pub(crate) fn steps_between(self, from: Cell, to: Cell) -> usize {
        self.at_rates(1, 1).between(from, to) as usize
    }

    /// Every cell that the straight line between two points touches, in order, both ends included.
    ///
    /// A line through the corner where four cells meet touches all four, so it is the same line from
    /// either end.
    ///
    /// ```
    /// use bungalow::grid::{Cell, Geometry};
    ///
    /// let line = Geometry::default().line(Cell::new(0, 0), Cell::new(1, 1));
    /// assert_eq!(line.map(|it| (it.x, it.y)).collect::<Vec<_>>(), [(0, 0), (1, 0), (0, 1), (1, 1)]);
    /// ```
    #[inline]
    pub fn line<P: Into<Point>>(self, from: P, to: P) -> impl Iterator<Item = Cell> {
        self.trace(from.into(), to.into()).map(|touch| touch.cell)
    }

    /// That [line](Self::line), with the share of its length that lies in each cell.
    #[expect(clippy::unused_self, reason = "squares are the only shape")]
    #[inline]
    pub(crate) fn trace(self, from: Point, to: Point) -> Line {
        Line::new(from, to)
    }
}

/// The lengths of a straight step and a diagonal one, in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepLengths([u64; 2]);

impl StepLengths {
    /// A step between cells of two raw costs: its length times their mean.
    #[inline]
    pub(crate) const fn cost(self, from: u32, to: u32, direction: Direction) -> u64 {
        (from + to) as u64 * self.0[direction.is_diagonal() as usize]
    }
}

/// What it costs to cross ground that has no obstacle and one cost: the estimate that guides A*.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenGround {
    pub(crate) straight: u64,
    /// Where there are no diagonal steps, the cost of the two straight ones that do instead.
    diagonal: u64,
}

impl OpenGround {
    #[inline]
    pub(crate) fn between(self, from: Cell, to: Cell) -> u64 {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        dx.max(dy) * self.straight + dx.min(dy) * (self.diagonal - self.straight)
    }
}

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
