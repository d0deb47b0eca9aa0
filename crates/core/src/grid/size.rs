//! How large a grid is, and where each of its cells is stored.

use std::fmt;

use super::{Cell, Direction};

/// The width and height of a grid, each from 1 to [`Size::MAX`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: i32,
    height: i32,
}

/// A grid would be empty, or larger than [`Size::MAX`] on a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a grid of {width}x{height} cells is outside the limit, 1x1 to {0}x{0}", Size::MAX)]
pub struct SizeError {
    width: usize,
    height: usize,
}

impl Size {
    /// The most cells on a side.
    pub const MAX: usize = 4096;

    pub(super) fn clamped(width: i32, height: i32) -> Self {
        Self { width: width.clamp(1, Self::MAX as i32), height: height.clamp(1, Self::MAX as i32) }
    }

    /// A size in cells.
    ///
    /// # Errors
    /// If a side is 0 or more than [`Size::MAX`].
    pub const fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        if width == 0 || height == 0 || width > Self::MAX || height > Self::MAX {
            return Err(SizeError { width, height });
        }
        Ok(Self { width: width as i32, height: height as i32 })
    }

    /// The number of columns.
    pub const fn width(self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> i32 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether a cell is inside.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    /// The cell inside that is nearest to `cell`.
    pub fn clamp(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(0, self.width - 1), cell.y.clamp(0, self.height - 1))
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell::new(x, y)))
    }

    /// A cell's place in row-by-row order, if it is inside.
    #[inline]
    pub const fn index(self, cell: Cell) -> Option<usize> {
        if self.contains(cell) { Some(self.at(cell)) } else { None }
    }

    /// The index of a cell known to be inside.
    #[inline]
    pub const fn at(self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    /// The cell at an index, counting row by row.
    #[inline]
    pub const fn cell(self, index: usize) -> Cell {
        let (index, width) = (index as u32, self.width as u32);
        Cell::new((index % width) as i32, (index / width) as i32)
    }

    /// How far a step in each direction moves an index.
    pub(crate) fn strides(self) -> [isize; 8] {
        Direction::ALL.map(Direction::delta).map(|(dx, dy)| (dy * self.width + dx) as isize)
    }

    /// The size with rows and columns exchanged.
    pub(crate) const fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
