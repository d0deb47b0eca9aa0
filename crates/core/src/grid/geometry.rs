//! The shape of a cell: which cells are its neighbours, how long a step is, how far apart two cells
//! are, and what a straight line passes through. Whatever depends on that asks here.

use std::f64::consts::SQRT_2;

use serde::{Deserialize, Serialize};

use super::{
    Cell, Cells, Diagonals, Direction, FixedPoint, Line, OpenGround, Pay, Point, StepCosts, Tile,
};

/// The rules of the board: how its cells lie against each other, and what a step counts for.
///
/// A neighbour always lies in one of the eight directions, so a search reads the same table of
/// moves whatever the shape is. Hexagons have no diagonals, and go by no rule for them.
///
/// ```
/// use bungalow::grid::{Cell, Cells, Geometry};
///
/// let hexagons = Geometry::default().with_cells(Cells::HexOddRows);
/// assert_eq!(hexagons.neighbours(Cell::new(3, 3)).count(), 6);
/// assert_eq!(hexagons.steps_between(Cell::new(0, 0), Cell::new(3, 4)), 5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Geometry {
    cells: Cells,
    diagonals: Diagonals,
    /// What a diagonal step counts for, in ten-thousandths of a straight one. `None` stands for the
    /// square root of 2.
    diagonal_cost: Option<u16>,
    pay: Pay,
}

/// The rules of a board do not make sense.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum GeometryError {
    /// A diagonal step's cost is out of range.
    #[error("a diagonal_cost of {0} is outside the range 1 to 2")]
    DiagonalCost(f64),
    /// A setting has no meaning on hexagons.
    #[error("hexagons have no diagonal steps, so leave out {0}")]
    NoDiagonals(&'static str),
}

/// A [`Geometry`] as serde reads and writes it. The settings for diagonals may be left out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    cells: Cells,
    diagonals: Option<Diagonals>,
    diagonal_cost: Option<f64>,
    pay: Pay,
}

impl From<Geometry> for Written {
    fn from(it: Geometry) -> Self {
        let is_square = !it.cells.is_hex();
        let diagonal_cost = (is_square && it.diagonal_cost.is_some()).then(|| it.diagonal_cost());
        Self {
            cells: it.cells,
            diagonals: is_square.then_some(it.diagonals),
            diagonal_cost,
            pay: it.pay,
        }
    }
}

impl TryFrom<Written> for Geometry {
    type Error = GeometryError;

    fn try_from(it: Written) -> Result<Self, Self::Error> {
        Self::new(it.cells, it.diagonals, it.diagonal_cost, it.pay)
    }
}

impl From<Diagonals> for Geometry {
    fn from(diagonals: Diagonals) -> Self {
        Self::SQUARES.with_diagonals(diagonals)
    }
}

impl Geometry {
    /// Squares, on which no corner is cut.
    pub(crate) const SQUARES: Self = Self {
        cells: Cells::Square,
        diagonals: Diagonals::Strict,
        diagonal_cost: None,
        pay: Pay::Crossing,
    };

    /// The rules as a user gives them, where `None` is what was left out.
    ///
    /// # Errors
    /// If the cost is not from 1 to 2, or if hexagons are given a setting for diagonals.
    pub fn new(
        cells: Cells,
        diagonals: Option<Diagonals>,
        diagonal_cost: Option<f64>,
        pay: Pay,
    ) -> Result<Self, GeometryError> {
        if cells.is_hex() && (diagonals.is_some() || diagonal_cost.is_some()) {
            let setting = if diagonals.is_some() { "diagonals" } else { "diagonal_cost" };
            return Err(GeometryError::NoDiagonals(setting));
        }
        Self { cells, diagonals: diagonals.unwrap_or_default(), diagonal_cost: None, pay }
            .with_diagonal_cost(diagonal_cost.unwrap_or(SQRT_2))
    }

    /// These rules for cells of another shape.
    #[must_use]
    pub const fn with_cells(self, cells: Cells) -> Self {
        Self { cells, ..self }
    }

    /// These rules with another rule for diagonal steps.
    #[must_use]
    pub const fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// These rules with a diagonal step counting for `cost` straight steps, to four decimals. By
    /// default it counts for its length, the square root of 2.
    ///
    /// # Errors
    /// If the cost is not from 1 to 2.
    pub fn with_diagonal_cost(self, cost: f64) -> Result<Self, GeometryError> {
        if !(1.0..=2.0).contains(&cost) {
            return Err(GeometryError::DiagonalCost(cost));
        }
        // Whoever writes the root to five decimals or more means the root.
        let is_own = (cost - SQRT_2).abs() > 1e-5;
        let raw = (cost * f64::from(Tile::COST_SCALE) + 0.5) as u16;
        Ok(Self { diagonal_cost: is_own.then_some(raw), ..self })
    }

    /// These rules with another way to pay for a step.
    #[must_use]
    pub const fn with_pay(self, pay: Pay) -> Self {
        Self { pay, ..self }
    }

    /// The shape of the cells.
    pub const fn cells(self) -> Cells {
        self.cells
    }

    /// The rule for diagonal steps.
    pub const fn diagonals(self) -> Diagonals {
        self.diagonals
    }

    /// How many straight steps a diagonal one counts for.
    pub fn diagonal_cost(self) -> f64 {
        self.diagonal_cost.map_or(SQRT_2, |raw| f64::from(raw) / f64::from(Tile::COST_SCALE))
    }

    /// Which cells a step is charged for.
    pub const fn pay(self) -> Pay {
        self.pay
    }

    /// The cells that one step would lead to on open ground.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.moves(cell, u8::MAX).iter().map(move |direction| cell.step(direction))
    }

    /// A cell's centre in the plane, where the centres of cells that share a side are 1 apart. On
    /// squares it has the cell's own coordinates.
    #[inline]
    pub fn centre(self, cell: Cell) -> Point {
        if self.cells.is_hex() { self.cells.hex_centre(cell) } else { cell.into() }
    }

    /// The cell that a point of the plane lies in.
    #[inline]
    pub fn cell_at(self, point: Point) -> Cell {
        if self.cells.is_hex() { self.cells.hex_at(point) } else { point.cell() }
    }

    /// The legal steps from a cell, given a bit for each direction in which the next cell is walkable.
    #[inline]
    pub(super) const fn moves(self, cell: Cell, walkable: u8) -> Moves {
        if self.cells.is_hex() {
            return Moves(walkable & self.cells.hex_moves(cell).0);
        }
        self.diagonals.masks().allow(walkable)
    }

    /// Applies [`moves`](Self::moves) in place to a whole grid whose rows are `width` cells long.
    #[inline]
    pub(super) fn keep_legal(self, walkable: &mut [Moves], width: usize) {
        if !self.cells.is_hex() {
            let masks = self.diagonals.masks();
            for moves in walkable {
                *moves = masks.allow(moves.0);
            }
            return;
        }
        for (y, row) in (0..).zip(walkable.chunks_exact_mut(width)) {
            (0..).zip(row).for_each(|(x, it)| *it = self.moves(Cell::new(x, y), it.0));
        }
    }

    /// The way that a step from a cell really points. Between hexagons, a step straight to the next row
    /// or column also goes half a cell to one side, and so counts as the diagonal on that side.
    #[inline]
    pub(crate) fn heading(self, cell: Cell, step: Direction) -> Direction {
        let ((dx, dy), side) = (step.delta(), if self.cells.is_shifted(cell) { -1 } else { 1 });
        let delta = match self.cells {
            Cells::HexOddRows | Cells::HexEvenRows if dx == 0 => (side, dy),
            Cells::HexOddColumns | Cells::HexEvenColumns if dy == 0 => (dx, side),
            _ => return step,
        };
        Direction::between(Cell::default(), delta.into()).unwrap_or(step)
    }

    /// Whether the cells are squares and some diagonal steps are allowed.
    #[inline]
    pub(crate) const fn has_diagonals(self) -> bool {
        !self.cells.is_hex() && !matches!(self.diagonals, Diagonals::None)
    }

    /// Whether there are diagonal steps, and they cost no more than straight ones.
    #[inline]
    pub(crate) fn has_free_diagonals(self) -> bool {
        self.has_diagonals() && self.diagonal_cost == Some(Tile::COST_SCALE as u16)
    }

    /// Whether a diagonal step costs more than one straight step and less than two. Then a way round a
    /// corner is dearer than the way across it, and a search can leave it out.
    #[inline]
    pub(crate) const fn has_dearer_detours(self) -> bool {
        let [straight, diagonal] = self.step_costs().lengths;
        self.has_diagonals() && straight < diagonal && diagonal < 2 * straight
    }

    /// Whether a straight leg is charged as the steps along it, and not by its length. It is on
    /// hexagons, and with a `diagonal_cost` or `pay = "entering"`.
    #[inline]
    pub(crate) const fn costs_legs_by_steps(self) -> bool {
        self.cells.is_hex() || self.diagonal_cost.is_some() || matches!(self.pay, Pay::Entering)
    }

    /// Whether every step is as long as every other.
    pub(crate) fn has_one_length(self) -> bool {
        !self.has_diagonals() || self.has_free_diagonals()
    }

    #[inline]
    pub(crate) const fn step_costs(self) -> StepCosts {
        let [straight, _] = StepCosts::TRUE_LENGTHS;
        let lengths = match self.diagonal_cost {
            _ if self.cells.is_hex() => [straight; 2],
            Some(raw) => [Tile::COST_SCALE, raw as u32],
            None => StepCosts::TRUE_LENGTHS,
        };
        let weights = if matches!(self.pay, Pay::Entering) { [0, 2] } else { [1, 1] };
        StepCosts { lengths, weights }
    }

    #[inline]
    pub(crate) const fn fixed_point(self) -> FixedPoint {
        FixedPoint(self.step_costs().lengths[0] as u64)
    }

    /// The costs over open ground of one raw cost, which no real way can beat.
    #[inline]
    pub(crate) const fn open_ground(self, raw: u32) -> OpenGround {
        let [straight, diagonal] = self.step_costs().lengths;
        self.at_rates(2 * raw as u64 * straight as u64, 2 * raw as u64 * diagonal as u64)
    }

    /// The costs over open ground, given the cost of a straight step and of a diagonal one.
    #[inline]
    pub(crate) const fn at_rates(self, straight: u64, diagonal: u64) -> OpenGround {
        let diagonal = if self.has_diagonals() { diagonal } else { 2 * straight };
        OpenGround { straight, diagonal, cells: self.cells }
    }

    /// Costs over open ground in small whole numbers that rank paths as the true costs do. 8119 /
    /// 5741 approximates the square root of 2 well enough for any two paths whose numbers of
    /// diagonal steps differ by less than 5,741.
    pub(crate) fn small_rates(self) -> OpenGround {
        match self.step_costs().lengths {
            _ if self.has_one_length() => self.at_rates(1, 1),
            StepCosts::TRUE_LENGTHS => self.at_rates(5741, 8119),
            [straight, diagonal] => self.at_rates(straight.into(), diagonal.into()),
        }
    }

    /// The fewest steps between two cells of open ground.
    #[inline]
    pub fn steps_between(self, from: Cell, to: Cell) -> usize {
        self.at_rates(1, 1).between(from, to) as usize
    }

    /// Every cell that the straight line between two points touches, in order, both ends included.
    ///
    /// A line through a corner touches all the cells that meet there, so it is the same line from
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
        self.trace(self.to_plane(from), self.to_plane(to)).cells()
    }

    /// The cells of the straight [line](Self::line) between two points of the plane, each with the
    /// share of the line's length that lies in it.
    #[inline]
    pub(crate) fn trace(self, from: Point, to: Point) -> Line {
        Line::new(self.cells, from, to)
    }
}

/// A rule for diagonal steps as masks, so that a loop over it has no branch and becomes vector code.
#[derive(Clone, Copy)]
pub(crate) struct DiagonalMasks {
    /// All ones if a diagonal step is allowed when both cells beside it are open, and else 0.
    two_open: u32,
    /// All ones if a diagonal step is allowed when either cell beside it is open, and else 0.
    one_open: u32,
    /// All ones if a diagonal step is allowed whatever is beside it, and else 0.
    always: u32,
}

impl Diagonals {
    #[inline]
    pub(crate) const fn masks(self) -> DiagonalMasks {
        let (two_open, one_open, always) = match self {
            Self::None => (0, 0, 0),
            Self::Strict => (u32::MAX, 0, 0),
            Self::Loose => (0, u32::MAX, 0),
            Self::Any => (0, 0, u32::MAX),
        };
        DiagonalMasks { two_open, one_open, always }
    }
}

impl DiagonalMasks {
    /// The legal steps from a square, given a bit for each direction in which the next is walkable.
    #[inline]
    const fn allow(self, walkable: u8) -> Moves {
        // Each diagonal's bit gets the straight steps on either side of it.
        let (before, after) = (walkable << 4, walkable << 3 & 0x70 | walkable << 7);
        let diagonals = before & after & self.two_open as u8
            | (before | after) & self.one_open as u8
            | self.always as u8;
        Moves(walkable & (diagonals | 0x0f))
    }

    /// The cells of one row that a diagonal step leads to from the cells `from` of an adjacent row,
    /// with a bit for each cell. `open_from` and `open_to` are the open cells of the two rows. The
    /// result may include cells that are not open, which the caller must mask off.
    #[inline(always)]
    #[expect(
        clippy::inline_always,
        reason = "a loop over it must become vector code in WebAssembly too"
    )]
    pub(crate) const fn across(self, from: u32, open_from: u32, open_to: u32) -> u32 {
        let (straight_on, beside) = (from & open_to, from << 1 | from >> 1);
        let (down_first, across_first) = (straight_on << 1 | straight_on >> 1, beside & open_from);
        down_first & across_first & self.two_open
            | (down_first | across_first) & self.one_open
            | beside & self.always
    }
}

/// A set of directions. It iterates over the straight ones first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Moves(pub(crate) u8);

impl Moves {
    /// The moves of this set that lead to a marked cell. Each argument marks cells of the 3x3 block
    /// around the start, as three rows of three bits: `straight` is read for the straight moves,
    /// and `diagonal` for the diagonal ones.
    #[inline]
    pub(crate) fn among(self, straight: [u8; 3], diagonal: [u8; 3]) -> Self {
        /// The directions of the marked cells, by nine bits in reading order.
        const MARKED: [u8; 512] = {
            let (mut table, mut case) = ([0; 512], 0);
            while case < 8 * 512 {
                let (dx, dy) = Direction::ALL[case % 8].delta();
                table[case / 8] |= ((case / 8) >> (3 * dy + dx + 4) & 1) as u8 * (1 << (case % 8));
                case += 1;
            }
            table
        };
        let marked = |[above, own, below]: [u8; 3]| {
            MARKED[usize::from(above & 7 | (own & 7) << 3) | usize::from(below & 7) << 6]
        };
        Self(self.0 & (marked(straight) & 0x0f | marked(diagonal) & 0xf0))
    }

    /// The straight moves of this set, or its diagonal moves if it has no straight one.
    #[inline]
    pub(crate) const fn straight_if_any(self) -> Self {
        if self.0.trailing_zeros() < 4 { Self(self.0 & 0x0f) } else { self }
    }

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
