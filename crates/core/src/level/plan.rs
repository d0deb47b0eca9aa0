//! The drawing of a level: a glyph for each cell.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Size, SizeError};

/// A glyph for each cell. The [`Legend`](super::Legend) says what each stands for.
///
/// Waypoints, labels and `@` are not here, though a map file draws them: their cells hold floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Plan {
    size: Size,
    glyphs: Vec<char>,
}

impl TryFrom<Vec<String>> for Plan {
    type Error = SizeError;

    fn try_from(rows: Vec<String>) -> Result<Self, SizeError> {
        Self::from_rows(&rows, |row| row.chars())
    }
}

impl From<Plan> for Vec<String> {
    fn from(plan: Plan) -> Self {
        (0..plan.size.height()).map(|y| plan.row(y).iter().collect()).collect()
    }
}

impl Plan {
    /// Where nothing is drawn, as past the end of a short row. It is void under any legend.
    pub const BLANK: char = '\0';

    /// A plan that asks `glyph` for each cell, row by row.
    pub fn from_fn(size: Size, mut glyph: impl FnMut(Cell) -> char) -> Self {
        let mut glyphs = Vec::with_capacity(size.area());
        size.cells().for_each(|cell| glyphs.push(glyph(cell)));
        Self { size, glyphs }
    }

    /// A plan of some rows, given the glyphs of each. A short row ends in [`BLANK`](Self::BLANK).
    ///
    /// # Errors
    /// If it would be too large, before any memory is taken.
    pub fn from_rows<'r, R, I: Iterator<Item = char>>(
        rows: &'r [R],
        glyphs: impl Fn(&'r R) -> I,
    ) -> Result<Self, SizeError> {
        let width = rows.iter().map(|row| glyphs(row).count()).max().unwrap_or(0);
        let mut plan = Self::blank(Size::new(width, rows.len())?);
        for (y, row) in (0..).zip(rows) {
            plan.row_mut(y).iter_mut().zip(glyphs(row)).for_each(|(cell, glyph)| *cell = glyph);
        }
        Ok(plan)
    }

    /// A plan with nothing drawn.
    pub fn blank(size: Size) -> Self {
        Self { size, glyphs: vec![Self::BLANK; size.area()] }
    }

    /// The glyphs of a row.
    pub fn row(&self, y: i32) -> &[char] {
        &self.glyphs[self.size.at(Cell::new(0, y))..][..self.size.width() as usize]
    }

    /// The glyphs of a row, to be changed.
    pub fn row_mut(&mut self, y: i32) -> &mut [char] {
        &mut self.glyphs[self.size.at(Cell::new(0, y))..][..self.size.width() as usize]
    }

    /// The width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The glyph of a cell. Outside the plan it is [`BLANK`](Self::BLANK).
    #[inline]
    pub fn glyph(&self, cell: Cell) -> char {
        self.size.index(cell).map_or(Self::BLANK, |index| self.glyphs[index])
    }

    /// Sets a glyph and returns the old one, unless the cell is outside.
    pub fn set(&mut self, cell: Cell, glyph: char) -> Option<char> {
        Some(std::mem::replace(&mut self.glyphs[self.size.index(cell)?], glyph))
    }

    /// Runs of one glyph, row by row, with their lengths. Working on these is quick on a huge plan.
    pub fn runs(&self) -> impl Iterator<Item = (char, usize)> {
        self.glyphs.chunk_by(|a, b| a == b).map(|run| (run[0], run.len()))
    }

    /// Each glyph in use, with the number of its cells and the first of them, in reading order.
    pub fn census(&self) -> Vec<(char, usize, Cell)> {
        let (mut census, mut index) = (Vec::<(char, usize, Cell)>::new(), 0);
        let mut slots = std::collections::BTreeMap::new();
        for (glyph, count) in self.runs() {
            let slot = *slots.entry(glyph).or_insert(census.len());
            if slot == census.len() {
                census.push((glyph, 0, self.size.cell(index)));
            }
            census[slot].1 += count;
            index += count;
        }
        census
    }
}
