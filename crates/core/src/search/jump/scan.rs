//! Finds the jump points that a cell is joined to, reading rows and columns 64 cells at a time.

use crate::grid::{BitRows, Cell, Direction, Grid, Moves, Size};

/// The cells that end a straight scan: obstacles and jump points.
#[derive(Clone, Debug)]
pub(super) struct Stops {
    rows: BitRows,
    columns: BitRows,
}

/// Whether a cell has an obstacle at a corner, with both ways round it open.
pub(super) fn is_jump_point(grid: &Grid, cell: Cell) -> bool {
    let (moves, corners) = (grid.moves(cell).0, open_corners(grid.moves(cell)));
    let is_blocked = |corner: Direction| !grid.is_walkable(cell.step(corner));
    Moves(corners.0 & !moves).iter().any(is_blocked)
}

/// The diagonals that have a legal straight step on either side.
#[inline]
const fn open_corners(moves: Moves) -> Moves {
    let straight = moves.0 & 0x0f;
    Moves((straight & (straight >> 1 | straight << 3)) << 4)
}

/// Whether a step is legal, or would be if the grid had diagonal steps.
#[inline]
fn is_open(grid: &Grid, cell: Cell, step: Direction) -> bool {
    let (moves, to) = (grid.moves(cell), cell.step(step));
    moves.contains(step)
        || open_corners(moves).contains(step) && !grid.blocked().get_padded(to.x, to.y)
}

impl Stops {
    /// A set with no stop inside the grid yet.
    pub(super) fn new(size: Size) -> Self {
        let [rows, columns] = [size, size.transposed()].map(|it| BitRows::from_fn(it, |_| false));
        Self { rows, columns }
    }

    pub(super) fn add(&mut self, cell: Cell) {
        self.rows.set(cell, true);
        self.columns.set(Cell::new(cell.y, cell.x), true);
    }

    /// How many steps it is to the first stop along a row, to the right if `dx` is positive.
    #[inline]
    fn along_row(&self, Cell { x, y }: Cell, dx: i32) -> i32 {
        if dx > 0 { self.rows.next_set(x + 1, y) - x } else { x - self.rows.previous_set(x - 1, y) }
    }

    #[inline]
    fn along_column(&self, Cell { x, y }: Cell, dy: i32) -> i32 {
        if dy > 0 {
            self.columns.next_set(y + 1, x) - y
        } else {
            y - self.columns.previous_set(y - 1, x)
        }
    }

    /// Calls `found` with each jump point such that every open-ground way to it from `origin` is
    /// free and passes no other. Returns from how many cells it scanned.
    ///
    /// It walks each diagonal and scans straight out from every cell on it. A scan counts only as
    /// far as all those before it got, which keeps the whole parallelogram between the two free.
    #[inline]
    pub(super) fn joined_to(
        &self,
        grid: &Grid,
        origin: Cell,
        mut found: impl FnMut(Cell),
    ) -> usize {
        let mut stop_at = |cell: Cell| {
            if !grid.blocked().get_padded(cell.x, cell.y) {
                found(cell);
            }
        };
        let across = [-1, 1].map(|dx| self.along_row(origin, dx));
        let down = [-1, 1].map(|dy| self.along_column(origin, dy));
        for (side, sign) in [-1, 1].into_iter().enumerate() {
            stop_at(Cell::new(origin.x + sign * across[side], origin.y));
            stop_at(Cell::new(origin.x, origin.y + sign * down[side]));
        }
        let mut scans = 1;
        for &diagonal in &Direction::ALL[4..] {
            let (dx, dy) = diagonal.delta();
            let (mut row_limit, mut column_limit) =
                (across[usize::from(dx > 0)], down[usize::from(dy > 0)]);
            let mut cell = origin;
            while is_open(grid, cell, diagonal) {
                cell = cell.step(diagonal);
                if self.rows.get_padded(cell.x, cell.y) {
                    stop_at(cell);
                    break;
                }
                scans += 1;
                let steps = self.along_row(cell, dx);
                if steps < row_limit {
                    row_limit = steps;
                    stop_at(Cell::new(cell.x + dx * steps, cell.y));
                }
                let steps = self.along_column(cell, dy);
                if steps < column_limit {
                    column_limit = steps;
                    stop_at(Cell::new(cell.x, cell.y + dy * steps));
                }
            }
        }
        scans
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.bytes() + self.columns.bytes()
    }
}

/// Where the open-ground way between two cells bends, if it is free with its diagonal steps first or last.
#[inline]
pub(super) fn free_bend(grid: &Grid, from: Cell, to: Cell) -> Option<Cell> {
    let is_free = |from: Cell, to: Cell| {
        let (dx, dy) = ((to.x - from.x).signum(), (to.y - from.y).signum());
        let cells = (0..from.steps_to(to) as i32)
            .map(|step| Cell::new(from.x + dx * step, from.y + dy * step));
        let step = Direction::towards(dx, dy);
        cells.into_iter().all(|cell| is_open(grid, cell, step))
    };
    let diagonals = (to.x - from.x).abs().min((to.y - from.y).abs());
    let (dx, dy) = ((to.x - from.x).signum() * diagonals, (to.y - from.y).signum() * diagonals);
    let bends = [Cell::new(from.x + dx, from.y + dy), Cell::new(to.x - dx, to.y - dy)];
    bends.into_iter().find(|&bend| is_free(from, bend) && is_free(bend, to))
}
