//! Short trips over squares of one cost, by breadth-first search in a window of the grid. It has a bit
//! for each cell, so that a whole ring of cells is reached at once, and it needs nothing prepared.
//!
//! Such a search can count a diagonal step as one straight step, or as two. Any real cost lies between
//! those, so a path that is shortest by both counts is a cheapest one. Nearly every short trip has one.

use multiversion::multiversion;

use super::Path;
use crate::grid::{Cell, DiagonalMasks, Direction, Grid, Moves};

/// The width and height of the window that is searched. It is centred between the two ends, so no
/// path that leaves it can be shorter than one that is found inside.
const SIDE: usize = u32::BITS as usize;

/// The window's rows, between two empty ones.
type Window = [u32; SIDE + 2];

type RowColumn = (usize, usize);

/// A cheapest path between two walkable cells. `None` means only that another engine must be asked.
pub(super) fn path(grid: &Grid, from: Cell, to: Cell) -> Option<Path> {
    let geometry = grid.geometry();
    let diagonal = if geometry.has_free_diagonals() { 1 } else { 2 };
    let is_close = geometry.at_rates(1, diagonal as u64).between(from, to) < SIDE as u64;
    if !is_close
        || geometry.cells().is_hex()
        || grid.uniform_cost().is_none()
        || !grid.has_only_plain_steps()
    {
        return None;
    }
    let half = SIDE as i32 / 2 - 1;
    let origin = Cell::new(from.x.midpoint(to.x) - half, from.y.midpoint(to.y) - half);
    let place = |cell: Cell| ((cell.y - origin.y + 1) as usize, (cell.x - origin.x) as usize);
    let mut open = [0; SIDE + 2];
    for y in origin.y.max(0)..grid.size().height().min(origin.y + SIDE as i32) {
        open[(y - origin.y + 1) as usize] = !grid.blocked().window(origin.x, y) as u32;
    }

    let mut floods = [Flood::EMPTY; 2];
    let floods = &mut floods[..if geometry.has_one_length() { 1 } else { 2 }];
    for (flood, diagonal) in floods.iter_mut().zip([diagonal, 1]) {
        flood.diagonal = diagonal;
        flood.remaining = fill(flood, &open, geometry.diagonals().masks(), [from, to].map(place))?;
    }
    let (mut cells, mut cost) = (Vec::with_capacity(floods[0].remaining), 0);
    let towards = |at: Cell| Direction::towards((to.x - at.x).signum(), (to.y - at.y).signum());
    let (mut at, mut heading) = (from, towards(from));
    cells.push(from);
    while at != to {
        let onward = floods.iter().fold(grid.moves(at), |moves, it| it.nearer(moves, place(at)));
        // A free diagonal is taken only where no straight step will do, or the path would swerve.
        let onward = if diagonal == 1 { onward.straight_if_any() } else { onward };
        if !onward.contains(heading) {
            heading =
                if onward.contains(towards(at)) { towards(at) } else { onward.iter().next()? };
        }
        for flood in floods.iter_mut() {
            flood.take(heading);
        }
        cost += grid.least_costs().between(at, at.step(heading));
        at = at.step(heading);
        cells.push(at);
    }
    Some(Path::found(cells, grid.fixed_point().to_f64(cost), 0))
}

/// A breadth-first search from the goal, under one of the two ways to count a diagonal step.
struct Flood {
    /// How many straight steps a diagonal one counts for.
    diagonal: usize,
    /// For each distance, the cells whose distance from the goal is less than that.
    nearer_than: [Window; SIDE + 1],
    /// One more than the distance to the goal from the last cell of the path so far.
    remaining: usize,
}

impl Flood {
    const EMPTY: Self = Self { diagonal: 0, nearer_than: [[0; SIDE + 2]; SIDE + 1], remaining: 0 };

    /// The `moves` from the last cell of the path that are on a shortest way to the goal.
    #[inline]
    fn nearer(&self, moves: Moves, (row, column): RowColumn) -> Moves {
        let about = |count: usize| {
            let ring = &self.nearer_than[self.remaining - count];
            let bits = |row: usize| (u64::from(ring[row]) << 1 >> column) as u8;
            [bits(row - 1), bits(row), bits(row + 1)]
        };
        moves.among(about(1), about(self.diagonal))
    }

    const fn take(&mut self, step: Direction) {
        self.remaining -= if step.is_diagonal() { self.diagonal } else { 1 };
    }
}

/// Floods the open cells from the goal until it reaches the start, and returns the start's distance
/// plus one. `None` if the start is too far or cut off. `ends` are the start and the goal.
#[multiversion(targets("x86_64+avx2"))]
fn fill(
    flood: &mut Flood,
    open: &Window,
    masks: DiagonalMasks,
    ends: [RowColumn; 2],
) -> Option<usize> {
    let [(row, column), goal] = ends;
    flood.nearer_than[1][goal.0] = 1 << goal.1;
    let mut count = 1;
    while flood.nearer_than[count][row] >> column & 1 == 0 {
        count += 1;
        let (next, earlier) = flood.nearer_than.get_mut(..=count)?.split_last_mut()?;
        let (straight, diagonal) = (&earlier[count - 1], &earlier[count - flood.diagonal]);
        for above in 0..SIDE {
            let (y, below) = (above + 1, above + 2);
            next[y] = open[y]
                & (straight[y]
                    | straight[y] << 1
                    | straight[y] >> 1
                    | straight[above]
                    | straight[below]
                    | masks.across(diagonal[above], open[above], open[y])
                    | masks.across(diagonal[below], open[below], open[y]));
        }
    }
    Some(count)
}
