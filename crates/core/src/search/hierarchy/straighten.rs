//! Puts a path's steps in an order that turns less, wherever that costs the same.
//!
//! Even ground has many equally cheap paths, and the one that is pieced together from the tables
//! bends at every cut. So where it goes one way, another, and the first again, two of those runs
//! change places if the ground allows it.

use crate::grid::{Cell, Direction, Grid};

/// Steps in one direction.
#[derive(Clone, Copy, Debug)]
struct Run {
    from: Cell,
    direction: Direction,
    steps: i32,
}

impl Run {
    #[inline]
    const fn after(self, steps: i32) -> Cell {
        let (dx, dy) = self.direction.delta();
        Cell::new(self.from.x + dx * steps, self.from.y + dy * steps)
    }

    /// Whether every step is legal, and leads to a cell of this raw cost.
    #[inline]
    fn is_even(self, grid: &Grid, raw: u32) -> bool {
        let ((surfaces, moves), (dx, dy)) = (grid.rows(), self.direction.delta());
        let (mut at, stride) =
            (grid.size().at(self.from), (dy * grid.size().width() + dx) as isize);
        (0..self.steps).all(|_| {
            let is_legal = moves[at].contains(self.direction);
            at = at.wrapping_add_signed(stride);
            is_legal && surfaces[at].raw_cost() == raw
        })
    }
}

/// Two runs in the other order, if both orders are over ground of one cost.
#[inline]
fn swapped(grid: &Grid, first: Run, second: Run) -> Option<[Run; 2]> {
    let raw = grid.rows().0[grid.size().at(first.from)].raw_cost();
    let early = Run { from: first.from, ..second };
    let late = Run { from: early.after(early.steps), ..first };
    [early, late, first, second].iter().all(|run| run.is_even(grid, raw)).then_some([early, late])
}

/// A path as it is being written. It is working memory.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    cells: Vec<Cell>,
    /// The steps since the last of the cells.
    steps: Vec<Direction>,
    runs: Vec<Run>,
}

impl Trail {
    pub(super) fn begin(&mut self, from: Cell) {
        self.cells.clear();
        self.cells.push(from);
    }

    #[inline]
    pub(super) fn extend(&mut self, steps: impl Iterator<Item = Direction>) {
        self.steps.extend(steps);
    }

    /// Adds steps that are given from their far end.
    pub(super) fn extend_backwards(&mut self, steps: impl Iterator<Item = Direction>) {
        let start = self.steps.len();
        self.steps.extend(steps.map(Direction::opposite));
        self.steps[start..].reverse();
    }

    /// Goes through a portal.
    pub(super) fn hop(&mut self, grid: &Grid, to: Cell) {
        self.write_cells(grid);
        self.cells.push(to);
    }

    pub(super) fn finish(&mut self, grid: &Grid) -> Vec<Cell> {
        self.write_cells(grid);
        self.cells.clone()
    }

    fn write_cells(&mut self, grid: &Grid) {
        let mut from = self.cells[self.cells.len() - 1];
        for same in self.steps.chunk_by(|a, b| a == b) {
            let run = Run { from, direction: same[0], steps: same.len() as i32 };
            from = run.after(run.steps);
            push(&mut self.runs, grid, run);
        }
        self.steps.clear();
        for run in self.runs.drain(..) {
            self.cells.extend((0..run.steps).map(|step| run.after(step + 1)));
        }
    }
}

/// Adds a run, and saves what turns it can.
#[inline]
fn push(runs: &mut Vec<Run>, grid: &Grid, mut new: Run) {
    loop {
        match runs[..] {
            [.., ref mut last] if last.direction == new.direction => {
                return last.steps += new.steps;
            }
            [.., ref mut first, ref mut between] if first.direction == new.direction => {
                if let Some([early, late]) = swapped(grid, *between, new) {
                    first.steps += early.steps;
                    *between = late;
                    return;
                }
                let Some([early, late]) = swapped(grid, *first, *between) else { break };
                runs.truncate(runs.len() - 2);
                match runs.last_mut().filter(|last| last.direction == early.direction) {
                    Some(last) => last.steps += early.steps,
                    None => runs.push(early),
                }
                new = Run { steps: late.steps + new.steps, ..late };
            }
            _ => break,
        }
    }
    runs.push(new);
}
