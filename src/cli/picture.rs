//! A level as lines of text, with something drawn over it.

use std::io::{self, Write};

use bungalow::grid::{Cell, Kind};
use bungalow::navigator::Navigator;

use super::output::Output;

/// A larger level would only scroll the answer out of sight.
const LARGEST: (i32, i32) = (120, 70);

/// Prints the level in the usual glyphs, if it is small enough. `over` may replace any of them.
pub(super) fn print(
    out: &mut Output,
    navigator: &Navigator,
    over: impl Fn(Cell) -> Option<char>,
) -> io::Result<()> {
    let (grid, size) = (navigator.grid(), navigator.grid().size());
    if size.width() > LARGEST.0 || size.height() > LARGEST.1 {
        return Ok(());
    }
    let glyph = |cell| match (grid.tile(cell).kind(), grid.tile(cell).cost()) {
        (Kind::Floor, 1.0) => '.',
        (Kind::Floor, _) => '~',
        (Kind::Door, _) if grid.tile(cell).is_locked() => 'x',
        (Kind::Door, _) => '+',
        (Kind::Window, _) => '=',
        (Kind::Furniture, _) => '&',
        (Kind::Void, _) => ' ',
        _ => '#',
    };
    for y in 0..size.height() {
        let row: String = (0..size.width())
            .map(|x| Cell::new(x, y))
            .map(|cell| over(cell).unwrap_or_else(|| glyph(cell)))
            .collect();
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(out)
}
