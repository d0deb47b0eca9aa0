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
    let (width, rows) = canvas.cell_size();
    let ink = mix(theme.wall, theme.text, 0.45);
    // Top and bottom come first, so that left and right show at a corner.
    for side in [Side::Top, Side::Bottom, Side::Left, Side::Right] {
        // In ASCII a wall that was drawn from both its sides would look like two.
        let is_doubled = theme.is_ascii && matches!(side, Side::Top | Side::Left);
        if is_doubled || !is_thin_wall(grid, cell, side) {
            continue;
        }
        let (on_rows, shift, line) = match side {
            Side::Top => (0..1, 0, "▔".repeat(width as usize)),
            Side::Bottom => (rows - 1..rows, 0, "▁".repeat(width as usize)),
            Side::Left => (0..rows, 0, "▏".to_owned()),
            Side::Right => (0..rows, width - 1, "▕".to_owned()),
        };
        if canvas.is_detailed() {
            // One pixel thick is enough, so only one of its two cells shows it.
            let last = width - 1;
            canvas.shade(cell, ink, |x, y| match side {
                Side::Bottom if y == last => 0.8,
                Side::Right if x == last => 0.8,
                _ => 0.0,
            });
            continue;
        }
        for row in on_rows {
            let stretch = canvas.row_of(cell, row);
            canvas.write((stretch.left + shift, stretch.row), &line, ink);
        }
    }
    // A door keeps its own sign, if there is room for both.
    let first = if tile.kind() == Kind::Door { right } else { left };
    let ways = tile.no_entry().filter(|&side| !is_thin_wall(grid, cell, side));
    for (column, side) in (first..=right).zip(ways) {
        canvas.write((column, row), arrow(side), mix(theme.wood, theme.text, 0.3));
    }
}
