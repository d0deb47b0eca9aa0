//! Rows whose cells are parted by commas, semicolons, tabs, bars or spaces.
//!
//! A cell is a glyph, a number or a name. A cell of several characters is given a single *stand-in*
//! glyph, so that the grid can be kept as a `Plan`.

use std::collections::HashMap;

use bungalow_core::grid::Size;

use super::lines::is_tile;
use crate::{Problem, Result};

/// Stand-ins come from the last plane for private use, which no map is drawn in.
const FIRST_STAND_IN: u32 = 0x10_0000;

/// How the rows of a matrix are split into cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Matrix {
    pub(super) separator: char,
    /// Whether the first row is a spreadsheet's column headings.
    pub(super) has_heading: bool,
    /// Whether the first column is a spreadsheet's row numbers.
    has_index: bool,
}

impl Matrix {
    /// Detects the separator and any headings. `None` if no separator splits the rows into
    /// plausible cells.
    pub(super) fn of(rows: &[&str]) -> Option<Self> {
        let bare = |separator| Self { separator, has_heading: false, has_index: false };
        let matrix = [',', ';', '\t', '|', ' '].map(bare).into_iter().find(|it| it.fits(rows))?;
        let top: Vec<_> = matrix.fields(rows[0]).collect();
        let has_index = top[0].is_empty()
            && counts_up(rows[1..].iter().filter_map(|row| matrix.fields(row).next()), 2);
        let has_heading =
            rows.len() > 1 && counts_up(top[usize::from(has_index)..].iter().copied(), 4);
        Some(Self { has_heading, has_index: has_index && has_heading, ..matrix })
    }

    /// Whether splitting the rows at this separator gives plausible cells.
    fn fits<'a>(self, rows: &[&'a str]) -> bool {
        /// A longer field is a sentence, and not the name of a tile.
        const MAX_NAME: usize = 40;
        let fields = |row: &'a str| self.fields(row).take(Size::MAX + 2);
        let all = || rows.iter().flat_map(|row| fields(row));
        let is_number = |field: &str| field.parse::<f64>().is_ok() && !field.starts_with('.');
        let is_name = |field: &str| {
            field.len() <= MAX_NAME
                && field.chars().all(|c| c.is_alphanumeric() || "_-+.".contains(c))
                && field.contains(char::is_alphanumeric)
        };
        let is_even = || rows.iter().all(|row| fields(row).count() == fields(rows[0]).count());
        let is_parted =
            |row: &&'a str| fields(row).filter(|field| !field.is_empty()).nth(1).is_some();
        rows.iter().any(|row| row.contains(self.separator) && is_parted(row))
            && match self.separator {
                '|' => all().all(is_number),
                // A space is a separator only between single digits or names. Otherwise it may be
                // the outside of a grid of ones and zeros, or a maze's floor.
                ' ' if all().all(|field| {
                    is_number(field) && glyph_of(field).is_some() && !field.starts_with("00")
                }) =>
                {
                    true
                }
                ' ' => {
                    let is_drawn = |field: &str| {
                        field.chars().all(|c| matches!(c, '0' | '1') || field.starts_with(c))
                    };
                    rows.len() > 1 && is_even() && all().all(is_name) && !all().all(is_drawn)
                }
                _ => {
                    let is_cell = |field: &str| field.chars().count() <= 1 || is_name(field);
                    let odd = || all().filter(|field| !is_cell(field) && glyph_of(field).is_none());
                    all().all(is_cell) || is_even() && 8 * odd().count() <= all().count()
                }
            }
    }

    /// A row's cells, without their quotes.
    pub(super) fn fields(self, row: &str) -> impl Iterator<Item = &str> {
        let row = if self.separator == '|' { row.trim().trim_matches('|') } else { row };
        let fields = row.split(self.separator).map(str::trim);
        let fields = fields.filter(move |field| self.separator != ' ' || !field.is_empty());
        fields.skip(self.has_index.into()).map(|field| {
            let inside = |quote| field.strip_prefix(quote)?.strip_suffix(quote);
            ['"', '\''].into_iter().find_map(inside).unwrap_or(field)
        })
    }
}

/// Whether there are at least `least` fields, and they run 0, 1, 2… or 1, 2, 3… or A, B, C…
fn counts_up<'a>(fields: impl Iterator<Item = &'a str>, least: usize) -> bool {
    let place = |field: &str| match field.as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => field.parse().ok(),
    };
    // Column letters run from A to Z, so no more than 26 fields are compared.
    let places: Option<Vec<usize>> = fields.take(26).map(place).collect();
    places.is_some_and(|places| {
        places.len() >= least
            && places[0] < 2
            && places.iter().copied().eq(places[0]..places[0] + places.len())
    })
}

/// The single glyph that a field is equivalent to, if any: `1` for `1.0`, `#` for `##`, and a space
/// for an empty field.
fn glyph_of(field: &str) -> Option<char> {
    let mut glyphs = field.chars();
    let Some(first) = glyphs.next() else { return Some(' ') };
    if glyphs.as_str().is_empty() || is_tile(first) && glyphs.all(|glyph| glyph == first) {
        return Some(first);
    }
    let number = field.parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number >= 0.0);
    char::from_digit(number? as u32, 10)
}

/// The stand-in glyph for each of a matrix's cells of several characters.
#[derive(Default)]
pub(super) struct StandIns {
    glyphs: HashMap<String, char>,
    cells: Vec<String>,
}

impl StandIns {
    pub(super) fn glyph_for(&mut self, field: &str) -> Result<char> {
        if let Some(glyph) = glyph_of(field).or_else(|| self.glyphs.get(field).copied()) {
            return Ok(glyph);
        }
        let glyph = char::from_u32(FIRST_STAND_IN + self.cells.len() as u32);
        let most = Problem::MAX_UNKNOWN;
        let Some(glyph) = glyph.filter(|_| self.cells.len() < most) else {
            let message = format!("the matrix has more different cells than the limit of {most}");
            let help = "export only what marks the walls, as 1 for wall and 0 for floor";
            return Err(Problem::new(message, help));
        };
        self.glyphs.insert(field.to_owned(), glyph);
        self.cells.push(field.to_owned());
        Ok(glyph)
    }

    /// The cell's text, if `glyph` is a stand-in.
    pub(super) fn get(&self, glyph: char) -> Option<&str> {
        Some(self.cells.get(u32::from(glyph).checked_sub(FIRST_STAND_IN)? as usize)?)
    }

    /// What is written in a cell that has this glyph.
    pub(super) fn text(&self, glyph: char) -> String {
        self.get(glyph).map_or_else(|| glyph.to_string(), str::to_owned)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (char, &str)> {
        self.cells.iter().map(|cell| (self.glyphs[cell], cell.as_str()))
    }
}
