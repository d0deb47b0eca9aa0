//! Writes the legs between jump points out as cells, with few turns.

use super::scan::free_bend;
use crate::grid::{Cell, Grid};
use crate::search::Path;

/// The open-ground way between two cells of even ground, if nothing is in its way. It needs no graph.
#[inline]
pub(in crate::search) fn direct_path(grid: &Grid, from: Cell, to: Cell) -> Option<Path> {
    let bend = free_bend(grid, from, to)?;
    let is_square = !grid.geometry().has_diagonals() && one_turn(grid, (0, 0), from, to).is_some();
    Some(if is_square {
        path_by(grid, &[from, to], 0)
    } else {
        path_by(grid, &[from, bend, to], 0)
    })
}

/// The path that goes from each of some cells to the next by a leg.
pub(super) fn path_by(grid: &Grid, turns: &[Cell], expanded: usize) -> Path {
    let (open, legs) = (grid.least_costs(), || turns.array_windows());
    let cost = legs().map(|&[from, to]| open.between(from, to)).sum();
    let steps: usize = legs().map(|&[from, to]| grid.geometry().steps_between(from, to)).sum();
    let mut cells = Vec::with_capacity(steps + 1);
    cells.push(turns[0]);
    legs().for_each(|&[from, to]| write_leg(&mut cells, grid, from, to));
    Path::found(cells, grid.fixed_point().to_f64(cost), expanded)
}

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
        cells.extend((0..steps).map(|i| i + 1).map(|i| Cell::new(at.x + dx * i, at.y + dy * i)));
        at = Cell::new(at.x + dx * steps, at.y + dy * steps);
    }
}

/// A way in four directions with one turn, if there is room for it. It keeps a heading if it can.
fn one_turn(grid: &Grid, heading: (i32, i32), from: Cell, to: Cell) -> Option<[Run; 2]> {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let (across, down) = (((dx.signum(), 0), dx.abs()), ((0, dy.signum()), dy.abs()));
    let is_free = |from: Cell, ((dx, dy), steps): Run| {
        (0..steps)
            .map(|i| i + 1)
            .all(|i| !grid.blocked().get_padded(from.x + dx * i, from.y + dy * i))
    };
    let orders = if heading == down.0 {
        [[down, across], [across, down]]
    } else {
        [[across, down], [down, across]]
    };
    let fits = |&[first @ ((dx, dy), steps), second]: &[Run; 2]| {
        is_free(from, first) && is_free(from.offset(dx * steps, dy * steps), second)
    };
    orders.into_iter().find(fits)
}

/// Writes a leg on which each step of the open-ground way is free, in any order.
fn write_leg(cells: &mut Vec<Cell>, grid: &Grid, from: Cell, to: Cell) {
    let [diagonal @ ((dx, dy), diagonals), straight] = runs(from, to);
    if grid.geometry().has_diagonals() {
        // Going straight on first saves a turn.
        let order =
            if heading(cells) == straight.0 { [straight, diagonal] } else { [diagonal, straight] };
        write_runs(cells, from, order);
    } else if let Some(order) = one_turn(grid, heading(cells), from, to) {
        write_runs(cells, from, order);
    } else {
        // Split the leg in two. The recursion ends, since a single diagonal step can be gone round
        // either way.
        let first = if straight.1 > 0 { diagonals } else { diagonals / 2 };
        let middle = from.offset(dx * first, dy * first);
        write_leg(cells, grid, from, middle);
        write_leg(cells, grid, middle, to);
    }
}
