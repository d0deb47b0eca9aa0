//! Best-first search from cell to cell: A*, Dijkstra and greedy search, for any costs and rules.

use super::queue::Queue;
use crate::grid::{Cell, Cost, Direction, Grid, Moves, Size};

/// What orders the frontier.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    /// The cost so far: Dijkstra.
    Cost,
    /// The cost so far plus a lower bound on the rest: A*.
    Total(Cell),
    /// The lower bound alone: greedy.
    Remaining(Cell),
}

/// Where a search stands after a slice of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Reached(Cell),
    Exhausted,
    Paused,
}

/// A cell's flags: the direction that it was entered in, and these.
const START: u8 = 8;
const CLOSED: u8 = 16;

#[derive(Clone, Debug)]
pub(super) struct BestFirst {
    size: Option<Size>,
    order: Order,
    /// Each cell's cost so far, inverted: 0 is "not seen", so fresh memory needs no filling.
    inverted: Vec<u64>,
    flags: Vec<u8>,
    /// The cells to wipe before the next search.
    seen: Vec<u32>,
    queue: Queue,
    trace: Vec<Cell>,
    expanded: usize,
}

impl Default for BestFirst {
    fn default() -> Self {
        Self {
            size: None,
            order: Order::Cost,
            inverted: Vec::new(),
            flags: Vec::new(),
            seen: Vec::new(),
            queue: Queue::default(),
            trace: Vec::new(),
            expanded: 0,
        }
    }
}

impl BestFirst {
    /// Starts a search from those of `starts` that are walkable.
    pub(super) fn begin(
        &mut self,
        grid: &Grid,
        starts: impl IntoIterator<Item = Cell>,
        order: Order,
    ) {
        let size = grid.size();
        for index in self.seen.drain(..) {
            self.inverted[index as usize] = 0;
        }
        if self.inverted.len() < size.area() {
            (self.inverted, self.flags) = (vec![0; size.area()], vec![0; size.area()]);
        }
        (self.size, self.order, self.expanded) = (Some(size), order, 0);
        self.queue.reset(0, Cost::rates(grid.least_cost(), grid.diagonals())[0] / 64);
        for start in starts.into_iter().filter(|&start| grid.is_walkable(start)) {
            let index = size.at(start);
            if self.inverted[index] == 0 {
                (self.inverted[index], self.flags[index]) = (!0, START);
                self.seen.push(index as u32);
                self.queue.push(self.estimate(grid, start), pack(start));
            }
        }
    }

    /// The lower bound on the cost from a cell to the goal that guides this search.
    pub(super) fn estimate(&self, grid: &Grid, cell: Cell) -> u64 {
        match self.order {
            Order::Cost => 0,
            Order::Total(goal) | Order::Remaining(goal) => {
                Cost::open_ground(cell, goal, Cost::rates(grid.least_cost(), grid.diagonals()))
            }
        }
    }

    /// Expands at most `budget` cells, and stops after one that is a goal. It can go on from there.
    pub(super) fn advance(
        &mut self,
        grid: &Grid,
        budget: usize,
        is_goal: impl FnMut(Cell) -> bool,
    ) -> Progress {
        let rates = Cost::rates(grid.least_cost(), grid.diagonals());
        let rest = |cell, goal| Cost::open_ground(cell, goal, rates);
        match self.order {
            Order::Cost => self.run(grid, budget, is_goal, |cost, _| cost),
            Order::Total(goal) => {
                self.run(grid, budget, is_goal, |cost, cell| cost + rest(cell, goal))
            }
            Order::Remaining(goal) => self.run(grid, budget, is_goal, |_, cell| rest(cell, goal)),
        }
    }

    fn run(
        &mut self,
        grid: &Grid,
        budget: usize,
        mut is_goal: impl FnMut(Cell) -> bool,
        key: impl Fn(u64, Cell) -> u64,
    ) -> Progress {
        let (size, (tiles, moves)) = (grid.size(), grid.rows());
        let strides = size.strides();
        let uniform = grid.uniform_cost().map(|raw| [false, true].map(|d| Cost::step(raw, raw, d)));
        let (inverted, flags) = (&mut self.inverted[..moves.len()], &mut self.flags[..moves.len()]);
        let limit = self.expanded.saturating_add(budget);
        while self.expanded < limit {
            let Some((_, packed)) = self.queue.pop() else { return Progress::Exhausted };
            let cell = unpack(packed);
            let index = size.at(cell);
            let entered = flags[index];
            if entered & CLOSED != 0 {
                continue;
            }
            flags[index] |= CLOSED;
            self.expanded += 1;

            let mut onward = moves[index];
            if uniform.is_some() && entered & START == 0 {
                let direction = Direction::from_index(entered).index();
                let parent = moves[index.wrapping_add_signed(-strides[direction])];
                onward.0 &= BEYOND_PARENT[direction][usize::from(parent.0)];
            }
            let so_far = !inverted[index];
            for direction in onward.iter() {
                let next = index.wrapping_add_signed(strides[direction.index()]);
                let diagonal = direction.is_diagonal();
                let cost = so_far
                    + match uniform {
                        Some(steps) => steps[usize::from(diagonal)],
                        None => {
                            Cost::step(tiles[index].raw_cost(), tiles[next].raw_cost(), diagonal)
                        }
                    };
                if !cost > inverted[next] {
                    if inverted[next] == 0 {
                        self.seen.push(next as u32);
                    } else if flags[next] & CLOSED != 0 {
                        continue;
                    }
                    (inverted[next], flags[next]) = (!cost, direction.index() as u8);
                    let next = cell.step(direction);
                    self.queue.push(key(cost, next), pack(next));
                }
            }
            if is_goal(cell) {
                return Progress::Reached(cell);
            }
        }
        Progress::Paused
    }

    pub(super) const fn expanded(&self) -> usize {
        self.expanded
    }

    /// The cheapest cost to a cell found so far, and whether the cell has been expanded.
    pub(super) fn node(&self, cell: Cell) -> Option<(u64, bool)> {
        let index = self.size?.index(cell)?;
        (self.inverted[index] != 0)
            .then(|| (!self.inverted[index], self.flags[index] & CLOSED != 0))
    }

    /// The indices of every cell seen.
    pub(super) fn seen(&self) -> &[u32] {
        &self.seen
    }

    /// The step from a seen cell back towards the start.
    pub(super) fn back(&self, cell: Cell) -> Option<Direction> {
        let flags = self.flags[self.size?.index(cell)?];
        (flags & START == 0).then(|| Direction::from_index(flags).opposite())
    }

    /// The path from the start to a seen cell. It keeps its direction wherever that is as cheap as
    /// turning, which avoids needless zigzags.
    pub(super) fn path_to(&mut self, grid: &Grid, mut cell: Cell) -> Vec<Cell> {
        self.trace.clear();
        self.trace.push(cell);
        let mut heading = None;
        while let Some(back) = self.back(cell) {
            let as_cheap = |&direction: &Direction| {
                let cost = |cell| self.node(cell).map(|(cost, _)| cost);
                let previous = cell.step(direction);
                direction != back
                    && grid.moves(cell).contains(direction)
                    && cost(previous).map(|cost| cost + grid.step_cost(previous, cell))
                        == cost(cell)
            };
            let direction = heading.filter(as_cheap).unwrap_or(back);
            (heading, cell) = (Some(direction), cell.step(direction));
            self.trace.push(cell);
        }
        self.trace.iter().rev().copied().collect()
    }
}

#[inline]
const fn pack(cell: Cell) -> u32 {
    (cell.y << 16 | cell.x) as u32
}

#[inline]
const fn unpack(packed: u32) -> Cell {
    Cell::new((packed & 0xffff) as i32, (packed >> 16) as i32)
}

/// By the direction that a cell was entered in and its parent's moves: the directions that lead to
/// cells which the parent could not step to. On even ground, one step is always cheaper than two,
/// so the others need not be looked at.
static BEYOND_PARENT: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut case = 0;
    while case < 8 * 8 * 256 {
        let (entered, onward, parent_moves) = (case % 8, case / 8 % 8, case / 64);
        let Cell { x, y } =
            Cell::new(0, 0).step(Direction::ALL[entered]).step(Direction::ALL[onward]);
        let mut covered = x == 0 && y == 0;
        let mut direct = 0;
        while direct < 8 {
            let (dx, dy) = Direction::ALL[direct].delta();
            covered |=
                dx == x && dy == y && Moves(parent_moves as u8).contains(Direction::ALL[direct]);
            direct += 1;
        }
        table[entered][parent_moves] |= (!covered as u8) << onward;
        case += 1;
    }
    table
};
