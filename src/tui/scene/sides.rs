//! Sides that can't be entered: a line for a thin wall, and an arrow for a way that runs one way.

use bungalow::grid::{Cell, Grid, Kind, Side};

use crate::tui::paint::{Canvas, mix};

pub(in crate::tui) fn is_thin_wall(grid: &Grid, cell: Cell, side: Side) -> bool {
    grid.tile(cell).bars(side) && grid.tile(side.of(cell)).bars(side.opposite())
}

pub(in crate::tui) const fn arrow(side: Side) -> &'static str {
    ["←", "↑", "→", "↓"][side as usize]
}

pub(super) fn paint(grid: &Grid, cell: Cell, canvas: &mut Canvas) {
    let (tile, theme, (left, row)) = (grid.tile(cell), canvas.theme, canvas.camera.project(cell));
    let right = left + canvas.columns() - 1;
    // Top and bottom come first, so that left and right show at a corner.
    for side in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
        // In ASCII a wall that was drawn from both its sides would look like two.
        let is_doubled = theme.is_ascii && matches!(side, Side::Top | Side::Left);
        let (column, line) = match side {
            _ if is_doubled || !is_thin_wall(grid, cell, side) => continue,
            Side::Top => (left, "▔".repeat(canvas.columns() as usize)),
            Side::Bottom => (left, "▁".repeat(canvas.columns() as usize)),
            Side::Left => (left, "▏".to_owned()),
            Side::Right => (right, "▕".to_owned()),
        };
        canvas.write((column, row), &line, mix(theme.wall, theme.text, 0.45));
    }
    // A door keeps its own sign, if there is room for both.
    let first = if tile.kind() == Kind::Door { right } else { left };
    let ways = tile.no_entry().filter(|&side| !is_thin_wall(grid, cell, side));
    for (column, side) in (first..=right).zip(ways) {
        canvas.write((column, row), arrow(side), mix(theme.wood, theme.text, 0.3));
    }
}
