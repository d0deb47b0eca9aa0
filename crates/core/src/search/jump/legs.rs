//! Writes the legs between jump points out as cells, with few turns.

use crate::grid::{Cell, Grid};

/// A direction, and a number of steps in it.
type Run = ((i32, i32), i32);

/// The open-ground way between two cells: its diagonal steps, and its straight ones.
fn runs(from: Cell, to: Cell) -> [Run; 2] {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let along = if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
    [((dx.signum(), dy.signum()), dx.abs().min(dy.abs())), (along, (dx.abs() - dy.abs()).abs())]
}

/// The direction of a path's last step.
fn heading(cells: &[Cell]) -> (i32, i32) {
    cells.last_chunk().map_or((0, 0), |[before, last]| (last.x - before.x, last.y - before.y))
}

fn write_runs(cells: &mut Vec<Cell>, mut at: Cell, runs: [Run; 2]) {
    for ((dx, dy), steps) in runs {
        cells.extend((1..steps + 1).map(|i| Cell::new(at.x + dx * i, at.y + dy * i)));
        at = Cell::new(at.x + dx * steps, at.y + dy * steps);
    }
}

/// Writes a leg in four directions with one turn, if there is room for that.
pub(super) fn write_one_turn(cells: &mut Vec<Cell>, grid: &Grid, from: Cell, to: Cell) -> bool {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let (across, down) = (((dx.signum(), 0), dx.abs()), ((0, dy.signum()), dy.abs()));
    let is_free = |from: Cell, ((dx, dy), steps): Run| {
        (1..steps + 1).all(|i| !grid.blocked().get_near(from.x + dx * i, from.y + dy * i))
    };
    let orders = if heading(cells) == down.0 {
        [[down, across], [across, down]]
    } else {
        [[across, down], [down, across]]
    };
    let fits = |&[first @ ((dx, dy), steps), second]: &[Run; 2]| {
        is_free(from, first) && is_free(from.offset(dx * steps, dy * steps), second)
    };
    orders.into_iter().find(fits).map(|order| write_runs(cells, from, order)).is_some()
}

/// Writes a leg on which each step of the open-ground way is free, in any order.
pub(super) fn write_leg(cells: &mut Vec<Cell>, grid: &Grid, from: Cell, to: Cell) {
    let [diagonal @ ((dx, dy), diagonals), straight] = runs(from, to);
    if grid.geometry().has_diagonals() {
        // Going straight on first saves a turn.
        let order =
            if heading(cells) == straight.0 { [straight, diagonal] } else { [diagonal, straight] };
        write_runs(cells, from, order);
    } else if !write_one_turn(cells, grid, from, to) {
        // A single diagonal step can be gone round either way, so this parting ends.
        let first = if straight.1 > 0 { diagonals } else { diagonals / 2 };
        let middle = from.offset(dx * first, dy * first);
        write_leg(cells, grid, from, middle);
        write_leg(cells, grid, middle, to);
    }
}
