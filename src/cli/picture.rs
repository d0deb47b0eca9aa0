//! A level as lines of text, with something drawn over it.

use std::collections::HashSet;
use std::io::{self, Write};

use bungalow::grid::{Area, Cell, Grid, Kind};
use bungalow::level::{Legend, Map, printable};
use bungalow::navigator::Navigator;

use super::output::Output;

/// The size in cells of the largest map that is printed. A larger one would only scroll the answer
/// out of sight.
const MAX_WIDTH: i32 = 120;
const MAX_HEIGHT: i32 = 70;

/// The signs that a picture adds to a map's own glyphs, and what each stands for.
pub(super) const LANDMARKS: [(char, &str); 3] =
    [('>', "a portal"), ('$', "a key"), ('x', "a door that is locked or needs a key")];

/// Returns a function that gives a cell's sign from [`LANDMARKS`], if it has one.
pub(super) fn landmarks(grid: &Grid) -> impl Fn(Cell) -> Option<char> {
    let ends: HashSet<Cell> =
        grid.portals().iter().flat_map(|portal| <[_; 2]>::from(portal.ends())).collect();
    move |cell| match grid.tile(cell) {
        tile if ends.contains(&cell) && tile.is_walkable() => Some('>'),
        tile if !tile.gives().is_empty() => Some('$'),
        tile => (!tile.needs().is_empty() || tile.is_locked()).then_some('x'),
    }
}

/// The area to print: the map that contains `around` in a game, and otherwise the whole level.
fn area(navigator: &Navigator, around: Cell) -> Area {
    let level = navigator.level();
    level.settings().map_of(around).map_or(level.size().into(), Map::area)
}

/// Whether the map that contains `around` is small enough to be printed.
pub(super) fn fits(navigator: &Navigator, around: Cell) -> bool {
    let size = area(navigator, around).size();
    size.width() <= MAX_WIDTH && size.height() <= MAX_HEIGHT
}

/// Prints the map that contains `around` in the usual glyphs, if it [`fits`]. Where `over` returns
/// a character for a cell, that is printed in place of the glyph.
pub(super) fn print(
    out: &mut Output,
    navigator: &Navigator,
    around: Cell,
    over: impl Fn(Cell) -> Option<char>,
) -> io::Result<()> {
    let grid = navigator.grid();
    let area = area(navigator, around);
    if !fits(navigator, around) {
        return Ok(());
    }
    if let Some(map) = navigator.level().spot(around).map {
        writeln!(out, "{}:", printable(map))?;
    }
    let landmark = landmarks(grid);
    let glyph = |cell| match (grid.tile(cell).kind(), grid.tile(cell).cost()) {
        (Kind::Floor, _) if let [side] = grid.tile(cell).no_entry().collect::<Vec<_>>()[..] => {
            Legend::ARROWS[side as usize]
        }
        (Kind::Floor, _) if grid.tile(cell).is_opaque() => '"',
        (Kind::Floor, 1.0) => '.',
        (Kind::Floor, _) => '~',
        (Kind::Door, _) => '+',
        (Kind::Window, _) => '=',
        (Kind::Furniture, _) => '&',
        (Kind::Void, _) => ' ',
        _ => '#',
    };
    // Hexagons have a space between them, and shifted columns a line for each half of a row.
    let cells = grid.geometry().cells();
    let gap = if cells.is_hex() { " " } else { "" };
    let lines = 1 + i32::from(cells.has_shifted_columns());
    for line in 0..area.size().height() * lines {
        let first = area.first.offset(0, line / lines);
        let mut row = " ".repeat(usize::from(lines == 1 && cells.is_shifted(first)));
        for cell in (0..area.size().width()).map(|x| first.offset(x, 0)) {
            let is_here = lines == 1 || cells.is_shifted(cell) == (line % 2 == 1);
            let sign = over(cell).or_else(|| landmark(cell)).unwrap_or_else(|| glyph(cell));
            row.push(if is_here { sign } else { ' ' });
            row.push_str(gap);
        }
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(out)
}
