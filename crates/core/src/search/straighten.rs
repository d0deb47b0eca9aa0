//! Puts a path's steps in an order that turns less, wherever that costs the same.
//!
//! Even ground has many equally cheap paths, and the one that is pieced together from the tables
//! bends at every cut. So where it goes one way, another, and the first again, two of those runs
//! change places if the ground allows it. Where diagonal steps are free, a path can also swerve to
//! one side and back for nothing, and that is flattened.

use crate::grid::{Cell, Direction, Flow, Grid};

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

    /// The run's first `steps` steps, and the rest of it.
    const fn split(self, steps: i32) -> [Self; 2] {
        [
            Self { steps, ..self },
            Self { from: self.after(steps), steps: self.steps - steps, ..self },
        ]
    }

    /// What it costs, if every step is legal.
    fn cost(self, grid: &Grid) -> Option<u64> {
        let (costs, raw) =
            (grid.step_costs(Flow::Away), |cell| grid.surfaces()[grid.size().at(cell)].raw_cost());
        (0..self.steps).try_fold(0, |sum, step| {
            let (from, to) = (self.after(step), self.after(step + 1));
            grid.moves(from)
                .contains(self.direction)
                .then(|| sum + costs.of(raw(from), raw(to), self.direction))
        })
    }

    /// Whether every step is legal, and leads to a cell of this raw cost.
    #[inline]
    fn is_even(self, grid: &Grid, raw: u32) -> bool {
        let (surfaces, moves) = (grid.surfaces(), grid.all_moves());
        let (dx, dy) = self.direction.delta();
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
    let raw_at =
        |cell| grid.size().index(cell).map_or(0, |index| grid.surfaces()[index].raw_cost());
    let (early, raw) = (Run { from: first.from, ..second }, raw_at(first.from));
    let late = Run { from: early.after(early.steps), ..first };
    // Most swaps are ruled out by the corners of the parallelogram, which take one branch to test.
    let corners = [late.from, second.from, second.after(second.steps)];
    let may_be_even = corners
        .into_iter()
        .fold(grid.is_walkable(late.from), |all, cell| all & (raw_at(cell) == raw));
    (may_be_even && [early, late, first, second].iter().all(|run| run.is_even(grid, raw)))
        .then_some([early, late])
}

/// Collects a path's steps, and reorders them to turn less as it writes them out as cells. It is
/// kept between queries to save allocations.
#[derive(Clone, Debug, Default)]
pub(super) struct PathWriter {
    cells: Vec<Cell>,
    /// The steps since the last of the cells.
    steps: Vec<Direction>,
    runs: Vec<Run>,
}

impl PathWriter {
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

    /// A path of the same cost and number of steps without needless swerves. Only where diagonals
    /// are free can a cheapest path have any, so on other grids the path is returned as it is.
    #[inline]
    pub(super) fn without_swerves(&mut self, grid: &Grid, mut cells: Vec<Cell>) -> Vec<Cell> {
        if let Some(&from) = cells.first().filter(|_| grid.geometry().has_free_diagonals()) {
            self.begin(from);
            for &[from, to] in cells.array_windows() {
                match Direction::between(from, to).filter(|_| grid.hop_taken(from, to).is_none()) {
                    Some(step) => self.steps.push(step),
                    None => self.hop(grid, to),
                }
            }
            self.write_cells(grid);
            cells.copy_from_slice(&self.cells);
        }
        cells
    }

    fn write_cells(&mut self, grid: &Grid) {
        let mut from = self.cells[self.cells.len() - 1];
        // On hexagons, steps of one direction are no straight line, and no cheapest path swerves.
        if grid.geometry().cells().is_hex() {
            return self.cells.extend(self.steps.drain(..).map(|step| {
                from = from.step(step);
                from
            }));
        }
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

/// Appends a run, merging it with the last runs or reordering them wherever that saves a turn.
#[inline]
fn push(runs: &mut Vec<Run>, grid: &Grid, mut new: Run) {
    let may_swerve = grid.geometry().has_free_diagonals();
    loop {
        if may_swerve && let Some([flat, rest]) = flattened(runs, grid, new) {
            push(runs, grid, flat);
            if rest.steps == 0 {
                return;
            }
            new = rest;
            continue;
        }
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

/// Flattens a swerve: a diagonal run out to one side, perhaps a straight run, and then the diagonal
/// run `back`. Removes from `runs` as much of the swerve as can go straight at the same cost, and
/// returns the straight run that replaces it and what is left of `back`.
fn flattened(runs: &mut Vec<Run>, grid: &Grid, back: Run) -> Option<[Run; 2]> {
    let at = runs.len().checked_sub(if runs.last()?.direction.is_diagonal() { 1 } else { 2 })?;
    let (out, along) = (runs[at], runs.get(at + 1).copied());
    let ((out_x, out_y), (back_x, back_y)) = (out.direction.delta(), back.direction.delta());
    let ahead = Cell::new(out_x.midpoint(back_x), out_y.midpoint(back_y));
    let direction = Direction::between(Cell::default(), ahead).filter(|it| !it.is_diagonal())?;
    if !out.direction.is_diagonal()
        || !back.direction.is_diagonal()
        || along.is_some_and(|it| it.direction != direction)
    {
        return None;
    }
    let along = along.unwrap_or(Run { steps: 0, ..out });
    let halves = std::iter::successors(Some(out.steps.min(back.steps)), |&rows| {
        (rows > 1).then_some(rows / 2)
    });
    let (kept, flat, rest) = halves.into_iter().find_map(|rows| {
        let ([kept, last], [first, rest]) = (out.split(out.steps - rows), back.split(rows));
        let flat = Run { from: last.from, direction, steps: along.steps + 2 * rows };
        (flat.cost(grid)? == last.cost(grid)? + along.cost(grid)? + first.cost(grid)?)
            .then_some((kept, flat, rest))
    })?;
    runs.truncate(at);
    runs.extend((kept.steps > 0).then_some(kept));
    Some([flat, rest])
}
