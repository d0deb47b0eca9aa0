//! A level as lines of text, with something drawn over it.

use std::collections::HashSet;
use std::io::{self, Write};

use bungalow::grid::{Cell, Grid, Kind};
use bungalow::level::Legend;
use bungalow::navigator::Navigator;

use super::output::Output;

/// A larger level would only scroll the answer out of sight.
const LARGEST: (i32, i32) = (120, 70);

/// The signs that are no glyph of a map, and what each stands for.
pub(super) const LANDMARKS: [(char, &str); 3] =
    [('>', "a portal"), ('$', "a key"), ('x', "a door that is locked or needs a key")];

/// Gives the sign of a cell, if it has one of those.
pub(super) fn landmarks(grid: &Grid) -> impl Fn(Cell) -> Option<char> {
    let ends: HashSet<Cell> =
        grid.portals().iter().flat_map(|portal| <[_; 2]>::from(portal.ends())).collect();
    move |cell| match grid.tile(cell) {
        tile if ends.contains(&cell) && tile.is_walkable() => Some('>'),
        tile if !tile.gives().is_empty() => Some('$'),
        tile => (!tile.needs().is_empty() || tile.is_locked()).then_some('x'),
    }
}

pub(super) const fn fits(navigator: &Navigator) -> bool {
    let size = navigator.grid().size();
    size.width() <= LARGEST.0 && size.height() <= LARGEST.1
}

/// Prints the level in the usual glyphs, if it is small enough. `over` may replace any of them.
pub(super) fn print(
    out: &mut Output,
    navigator: &Navigator,
    over: impl Fn(Cell) -> Option<char>,
) -> io::Result<()> {
    let (grid, size) = (navigator.grid(), navigator.grid().size());
    if !fits(navigator) {
        return Ok(());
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
    for y in 0..size.height() {
        let row: String = (0..size.width())
            .map(|x| Cell::new(x, y))
            .map(|cell| over(cell).or_else(|| landmark(cell)).unwrap_or_else(|| glyph(cell)))
            .collect();
        writeln!(out, "{}", row.trim_end())?;
    }
    writeln!(out)
}
