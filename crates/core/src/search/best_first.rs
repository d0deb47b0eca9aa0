//! Best-first search from cell to cell: A*, Dijkstra and greedy search, for any costs and rules.

use rustc_hash::FxHashMap;

use super::canonical::Successors;
use super::heuristic::{LowerBound, Tuning};
use super::queue::Queue;
use crate::grid::{Cell, Direction, Flow, Geometry, Grid, Moves, Size};

/// How many of the queue's buckets the cheapest step spans. Buckets this narrow seldom hold two
/// different costs.
const BUCKETS_PER_STEP: u64 = 64;

/// What orders the frontier.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    /// The cost so far: Dijkstra.
    Cost,
    /// The cost so far over steps taken backwards, which gives the costs towards the start.
    CostBack,
    /// The cost so far plus a lower bound on the rest: A*.
    Total(Cell),
    /// The lower bound alone: greedy.
    Remaining(Cell),
    /// The order in which cells were first seen: breadth-first.
    Arrival,
}

impl Order {
    /// Dijkstra's order, over steps that are followed forwards or backwards.
    pub(super) const fn by_cost(flow: Flow) -> Self {
        match flow {
            Flow::Away => Self::Cost,
            Flow::Towards => Self::CostBack,
        }
    }

    /// The cell that this order estimates the remaining cost to, if it uses an estimate.
    const fn goal(self) -> Option<Cell> {
        match self {
            Self::Total(goal) | Self::Remaining(goal) => Some(goal),
            Self::Cost | Self::CostBack | Self::Arrival => None,
        }
    }
}

/// Tells whether a search is to stop at a cell.
pub(super) type IsGoal<'a> = &'a mut dyn FnMut(Cell) -> bool;

/// Where a search stands after a slice of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Reached(Cell),
    Exhausted,
    Paused,
}

/// What is known of a cell that has been seen, beside its cost.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The steps to try from it.
    onward: Moves,
    /// The direction that it was entered in, and the flags below.
    flags: u8,
}

impl Mark {
    const START: u8 = 8;
    const CLOSED: u8 = 16;
    const BY_PORTAL: u8 = 32;

    const fn is_closed(self) -> bool {
        self.flags & Self::CLOSED != 0
    }

    /// Records `step` as the direction that the cell was entered in, if it is straight. The caller
    /// has found it to be as cheap as the recorded one. Where diagonals are free, a walk down a
    /// field would otherwise swerve for no reason.
    const fn prefer_straight(&mut self, step: Direction) {
        if !step.is_diagonal() && self.flags < Self::START {
            self.flags = step.index() as u8;
        }
    }
}

/// A heuristic that a user has chosen, with what it needs to know of the query.
#[derive(Clone, Copy, Debug)]
struct TunedHeuristic {
    tuning: Tuning,
    goal: Cell,
    geometry: Geometry,
    /// The cost of a straight step over the cheapest ground.
    straight: u64,
}

/// A search from cell to cell that can be paused, and whose memory is reused by the next search.
#[derive(Clone, Debug)]
pub(super) struct BestFirst {
    size: Option<Size>,
    order: Order,
    estimate: LowerBound,
    /// The heuristic that replaces the lower bound, if the search has been [tuned](Self::tune).
    tuning: Option<TunedHeuristic>,
    /// No cell with a greater key is expanded.
    pub(super) limit: u64,
    /// Each cell's cost so far, inverted: 0 is "not seen", so fresh memory needs no filling.
    inverted: Vec<u64>,
    marks: Vec<Mark>,
    /// Where a cell that was entered through a portal was entered from.
    portals: FxHashMap<Cell, Cell>,
    onward: &'static Successors,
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
            estimate: LowerBound::default(),
            tuning: None,
            limit: u64::MAX,
            portals: FxHashMap::default(),
            inverted: Vec::new(),
            marks: Vec::new(),
            onward: Successors::ANY,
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
            (self.inverted, self.marks) =
                (vec![0; size.area()], vec![Mark::default(); size.area()]);
        }
        (self.size, self.order, self.tuning, self.expanded) = (Some(size), order, None, 0);
        (self.onward, self.limit) = (Successors::fewest(grid), u64::MAX);
        self.portals.clear();
        match order.goal() {
            Some(goal) => self.estimate.aim(grid, goal),
            None => self.estimate.aim_nowhere(),
        }
        self.queue.reset(grid.least_costs().straight / BUCKETS_PER_STEP);
        starts.into_iter().for_each(|start| self.add_start(grid, start, 0));
    }

    /// Adds a start to a search that has just begun, with an initial cost. A cell that is not
    /// walkable is ignored.
    pub(super) fn add_start(&mut self, grid: &Grid, start: Cell, cost: u64) {
        if grid.is_walkable(start) && !cost > self.inverted[grid.size().at(start)] {
            let index = grid.size().at(start);
            self.seen.extend((self.inverted[index] == 0).then_some(index as u32));
            (self.inverted[index], self.marks[index]) =
                (!cost, Mark { onward: grid.moves(start), flags: Mark::START });
            self.queue.push(cost + self.estimate.of(start), pack(start));
        }
    }

    /// Starts A* between two cells.
    pub(super) fn begin_from(&mut self, grid: &Grid, from: Cell, to: Cell) {
        self.begin(grid, [from], Order::Total(to));
    }

    /// Turns off the pruning of steps for a search that has just begun. A greedy search needs every
    /// step, and someone who watches a search expects to see them all.
    pub(super) const fn try_every_step(&mut self) {
        self.onward = Successors::ANY;
    }

    /// Gives another heuristic to a search that has just begun from a single start. It has no
    /// effect on an order that uses no estimate.
    pub(super) fn tune(&mut self, grid: &Grid, tuning: Tuning) {
        if let Some(goal) = self.order.goal() {
            self.tuning = (tuning != Tuning::NONE).then(|| TunedHeuristic {
                tuning,
                goal,
                geometry: grid.geometry(),
                straight: grid.least_costs().straight,
            });
        }
    }

    /// The estimate of the cost from a cell to the goal that guides this search.
    pub(super) fn estimate(&self, cell: Cell) -> u64 {
        let own = self.estimate.of(cell);
        self.tuning.map_or(own, |TunedHeuristic { tuning, goal, geometry, straight }| {
            tuning.estimate(geometry.centre(goal) - geometry.centre(cell), straight, own)
        })
    }

    /// The cells that are next to be expanded.
    pub(super) fn head(&self, count: usize) -> Vec<Cell> {
        let is_open = |packed| self.node(unpack(packed)).is_some_and(|(_, is_closed)| !is_closed);
        self.queue.head(count, is_open).into_iter().map(unpack).collect()
    }

    /// Expands at most `budget` cells, and stops after expanding a goal. A later call goes on from
    /// there. If the order has a goal cell, `is_goal` must hold for that cell alone.
    pub(super) fn advance(&mut self, grid: &Grid, budget: usize, is_goal: IsGoal<'_>) -> Progress {
        let is_plain = match self.order {
            Order::Cost | Order::Total(_) => self.tuning.is_none(),
            Order::CostBack => !grid.has_barred_sides(),
            Order::Remaining(_) | Order::Arrival => false,
        };
        if !is_plain || !grid.hops().is_empty() {
            return self.run_by_steps(grid, budget, is_goal);
        }
        let (tiles, costs) = (grid.surfaces(), grid.step_costs(self.flow()));
        if let Some(raw) = grid.uniform_cost() {
            let steps = Direction::ALL.map(|direction| costs.of(raw, raw, direction));
            self.run_in_order(grid, budget, is_goal, |_, _, direction| steps[direction.index()])
        } else {
            self.run_in_order(grid, budget, is_goal, |from, to, direction| {
                costs.of(tiles[from].raw_cost(), tiles[to].raw_cost(), direction)
            })
        }
    }

    /// Calls [`run`](Self::run) with the estimate and the goal test that the order asks for.
    fn run_in_order(
        &mut self,
        grid: &Grid,
        budget: usize,
        is_goal: IsGoal<'_>,
        step: impl Fn(usize, usize, Direction) -> u64,
    ) -> Progress {
        let Some(goal) = self.order.goal() else {
            return self.run(grid, budget, is_goal, step, |_| 0);
        };
        let open = grid.least_costs();
        self.run(grid, budget, |cell| cell == goal, step, |cell| open.between(cell, goal))
    }

    /// A* or Dijkstra's search over the grid's table of moves. A copy is compiled for each cost of a
    /// step and each estimate, so that neither is decided inside the loop.
    #[inline(never)]
    fn run(
        &mut self,
        grid: &Grid,
        budget: usize,
        mut is_goal: impl FnMut(Cell) -> bool,
        step: impl Fn(usize, usize, Direction) -> u64,
        estimate: impl Fn(Cell) -> u64,
    ) -> Progress {
        let (size, moves) = (grid.size(), grid.all_moves());
        let (strides, has_free_diagonals) = (size.strides(), grid.geometry().has_free_diagonals());
        let (inverted, marks) = (&mut self.inverted[..moves.len()], &mut self.marks[..moves.len()]);
        let (limit, is_canonical) = (self.expanded.saturating_add(budget), self.onward.prunes());
        while self.expanded < limit {
            let Some((_, packed)) = self.queue.pop().filter(|it| it.0 <= self.limit) else {
                return Progress::Exhausted;
            };
            let cell = unpack(packed);
            let index = size.at(cell);
            let mark = marks[index];
            if mark.is_closed() {
                continue;
            }
            marks[index].flags |= Mark::CLOSED;
            self.expanded += 1;
            let (so_far, here) = (!inverted[index], moves[index]);
            let mut onward = mark.onward;
            if !is_canonical {
                // Few of the steps improve a neighbour's cost. Finding those without a branch is
                // quicker than trying each in turn.
                onward = Moves(Direction::ALL.into_iter().fold(0, |gains, direction| {
                    let next = index.wrapping_add_signed(if onward.contains(direction) {
                        strides[direction.index()]
                    } else {
                        0
                    });
                    let cost =
                        so_far + step(index, next, direction) - u64::from(has_free_diagonals);
                    gains | u8::from(!cost > inverted[next]) << direction.index()
                }));
            }
            for direction in onward.iter() {
                let next = index.wrapping_add_signed(strides[direction.index()]);
                let cost = so_far + step(index, next, direction);
                if !cost <= inverted[next] {
                    if has_free_diagonals && !cost == inverted[next] {
                        marks[next].prefer_straight(direction);
                    }
                    continue;
                }
                if inverted[next] == 0 {
                    self.seen.push(next as u32);
                } else if marks[next].is_closed() {
                    continue;
                }
                let onward = Moves(self.onward.after(direction, here).0 & moves[next].0);
                (inverted[next], marks[next]) =
                    (!cost, Mark { onward, flags: direction.index() as u8 });
                let next = cell.step(direction);
                self.queue.push(cost + estimate(next), pack(next));
            }
            if is_goal(cell) {
                return Progress::Reached(cell);
            }
        }
        Progress::Paused
    }

    /// The general and slower loop, which serves every order and heuristic, barred sides and
    /// portals.
    fn run_by_steps(&mut self, grid: &Grid, budget: usize, is_goal: IsGoal<'_>) -> Progress {
        let (flow, has_free_diagonals) = (self.flow(), grid.geometry().has_free_diagonals());
        let (size, limit) = (grid.size(), self.expanded.saturating_add(budget));
        let counts_cost = !matches!(self.order, Order::Remaining(_));
        let is_by_arrival = matches!(self.order, Order::Arrival);
        while self.expanded < limit {
            let Some((_, packed)) = self.queue.pop().filter(|it| it.0 <= self.limit) else {
                return Progress::Exhausted;
            };
            let (cell, index) = (unpack(packed), size.at(unpack(packed)));
            if self.marks[index].is_closed() {
                continue;
            }
            self.marks[index].flags |= Mark::CLOSED;
            self.expanded += 1;
            grid.steps(cell, flow).for_each(|step| {
                let (next, cost) = (size.at(step.cell), !self.inverted[index] + step.cost);
                let is_new = self.inverted[next] == 0;
                if let Some(direction) =
                    step.direction.filter(|_| has_free_diagonals && !cost == self.inverted[next])
                {
                    self.marks[next].prefer_straight(direction);
                }
                if !cost <= self.inverted[next]
                    || !is_new && (is_by_arrival || self.marks[next].is_closed())
                {
                    return;
                }
                self.seen.extend(is_new.then_some(next as u32));
                self.portals.extend(step.direction.is_none().then_some((step.cell, cell)));
                let flags = step.direction.map_or(Mark::BY_PORTAL, |way| way.index() as u8);
                (self.inverted[next], self.marks[next].flags) = (!cost, flags);
                let rest = self.estimate(step.cell);
                // The shift puts the keys so far apart that each has a bucket of its own.
                let arrival = (self.seen.len() as u64) << 36;
                let key =
                    if is_by_arrival { arrival } else { rest + if counts_cost { cost } else { 0 } };
                self.queue.push(key, pack(step.cell));
            });
            if is_goal(cell) {
                return Progress::Reached(cell);
            }
        }
        Progress::Paused
    }

    const fn flow(&self) -> Flow {
        if matches!(self.order, Order::CostBack) { Flow::Towards } else { Flow::Away }
    }

    pub(super) const fn size(&self) -> Option<Size> {
        self.size
    }

    pub(super) const fn expanded(&self) -> usize {
        self.expanded
    }

    /// The cheapest cost to a cell found so far, and whether the cell has been expanded.
    pub(super) fn node(&self, cell: Cell) -> Option<(u64, bool)> {
        let index = self.size?.index(cell)?;
        (self.inverted[index] != 0).then(|| (!self.inverted[index], self.marks[index].is_closed()))
    }

    /// The index and the cost of every cell that has been expanded.
    pub(super) fn settled(&self) -> impl Iterator<Item = (usize, u64)> {
        let seen = self.seen.iter().map(|&index| index as usize);
        seen.filter(|&index| self.marks[index].is_closed())
            .map(|index| (index, !self.inverted[index]))
    }

    /// The indices of every cell seen.
    pub(super) fn seen(&self) -> &[u32] {
        &self.seen
    }

    /// The parent of a seen cell, and the direction in which the parent lies, which is `None`
    /// through a portal. A start has no parent.
    #[inline]
    pub(super) fn back(&self, cell: Cell) -> Option<(Cell, Option<Direction>)> {
        let flags = self.marks[self.size?.index(cell)?].flags;
        if flags & Mark::BY_PORTAL != 0 {
            return Some((*self.portals.get(&cell)?, None));
        }
        let direction = Direction::from_index(flags).opposite();
        (flags & Mark::START == 0).then(|| (cell.step(direction), Some(direction)))
    }

    /// The path from the start to a seen cell. It keeps its direction wherever that is as cheap as
    /// turning, which avoids needless zigzags.
    pub(super) fn path_to(&mut self, grid: &Grid, mut cell: Cell) -> Vec<Cell> {
        let (size, surfaces, moves) = (grid.size(), grid.surfaces(), grid.all_moves());
        // Breadth first, a way that is as cheap may have more steps.
        let (mut heading, straightens) = (None, !matches!(self.order, Order::Arrival));
        self.trace.clear();
        self.trace.push(cell);
        while let Some(back) = self.back(cell) {
            let is_as_cheap = |direction: Direction| {
                let (here, before) = (size.at(cell), size.index(cell.step(direction))?);
                let [from, to] = [before, here].map(|at| surfaces[at].raw_cost());
                let step = grid.step_costs(Flow::Away).of(from, to, direction);
                (self.inverted[before].checked_sub(step) == Some(self.inverted[here])
                    && moves[before].contains(direction.opposite()))
                .then_some((cell.step(direction), Some(direction)))
            };
            let straight_on = heading.filter(|_| straightens && heading != back.1);
            (cell, heading) = straight_on.and_then(is_as_cheap).unwrap_or(back);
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
