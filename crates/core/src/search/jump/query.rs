//! One query on the jump graph.

use super::JumpGraph;
use super::course::{Course, Courses};
use super::landmarks::Bearings;
use crate::grid::{Cell, Grid};
use crate::search::Path;
use crate::search::best_first::Progress;
use crate::search::queue::Queue;

/// Stands for the start where a node is expected.
const START: u32 = u32::MAX;

/// What a query knows of a node. It holds only if `query` is the present one, so nothing is wiped.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    query: u32,
    so_far: u32,
    estimate: u32,
    parent: u32,
    /// The courses that are worth taking from it, given the one that it was reached on.
    onward: Courses,
}

#[derive(Clone, Debug)]
pub(in crate::search) struct JumpSearch {
    from: Cell,
    to: Cell,
    goal: Bearings,
    query: u32,
    visits: Vec<Visit>,
    /// For each node, the last query whose goal was joined to it, and the last that expanded it.
    joined: Vec<u32>,
    closed: Vec<u32>,
    queue: Queue,
    /// The node that the goal is reached from, once it is known.
    last: Option<u32>,
    turns: Vec<Cell>,
    expanded: usize,
}

impl Default for JumpSearch {
    fn default() -> Self {
        Self {
            from: Cell::default(),
            to: Cell::default(),
            goal: Bearings::UNKNOWN,
            query: 0,
            visits: Vec::new(),
            joined: Vec::new(),
            closed: Vec::new(),
            queue: Queue::default(),
            last: None,
            turns: Vec::new(),
            expanded: 0,
        }
    }
}

impl JumpSearch {
    /// Starts a query between two walkable cells.
    pub(in crate::search) fn begin(
        &mut self,
        grid: &Grid,
        graph: &JumpGraph,
        from: Cell,
        to: Cell,
    ) {
        let nodes = graph.cells.len();
        if self.visits.len() < nodes || self.query == u32::MAX {
            (self.visits, self.query) = (vec![Visit::default(); nodes], 0);
            (self.joined, self.closed) = (vec![0; nodes], vec![0; nodes]);
        }
        self.query += 1;
        (self.from, self.to, self.expanded) = (from, to, 0);
        self.last = graph.stops.is_direct(grid, from, to).then_some(START);
        if self.last.is_some() {
            return;
        }
        self.goal = Bearings::UNKNOWN;
        let mut join_goal = |cell| {
            let node = graph.node(cell) as usize;
            self.joined[node] = self.query;
            self.goal.reach_via(&graph.bearings[node], graph.length(cell, to));
        };
        if graph.find(to).is_ok() {
            join_goal(to);
        } else {
            graph.stops.joined_to(grid, to, join_goal);
        }
        self.queue.reset(graph.rates.straight / 2);
        graph.stops.joined_to(grid, from, |cell| {
            self.offer(
                graph,
                graph.node(cell),
                graph.length(from, cell),
                START,
                Course::of(from, cell),
            );
        });
    }

    /// Takes in a way to `node`, if it is the best so far.
    #[inline]
    fn offer(&mut self, graph: &JumpGraph, node: u32, so_far: u32, parent: u32, course: Course) {
        let visit = &mut self.visits[node as usize];
        if visit.query != self.query {
            let by_landmarks = graph.bearings[node as usize].bound(&self.goal);
            visit.estimate = by_landmarks.max(graph.length(graph.cells[node as usize], self.to));
        } else if so_far >= visit.so_far {
            return;
        }
        let onward = if graph.avoids_sharp_turns { course.onward() } else { Courses::ALL };
        *visit = Visit { query: self.query, so_far, parent, onward, ..*visit };
        self.queue.push(u64::from(so_far) + u64::from(visit.estimate), node);
    }

    /// Expands at most `budget` nodes.
    pub(in crate::search) fn advance(&mut self, graph: &JumpGraph, budget: usize) -> Progress {
        let limit = self.expanded.saturating_add(budget);
        while self.last.is_none() {
            if self.expanded == limit {
                return Progress::Paused;
            }
            let Some((_, node)) = self.queue.pop() else { return Progress::Exhausted };
            if std::mem::replace(&mut self.closed[node as usize], self.query) == self.query {
                continue;
            }
            self.expanded += 1;
            // From a node joined to the goal the estimate is exact, so nothing can do better.
            if self.joined[node as usize] == self.query {
                self.last = Some(node);
                break;
            }
            let Visit { so_far, onward, .. } = self.visits[node as usize];
            for edge in graph.edges.from(node).iter().filter(|edge| onward.contains(edge.course()))
            {
                self.offer(graph, edge.to, so_far + edge.length(), node, edge.course());
            }
        }
        Progress::Reached(self.to)
    }

    pub(in crate::search) const fn expanded(&self) -> usize {
        self.expanded
    }

    /// For a jump point that has been seen: the cost so far and the estimate of the rest, in
    /// straight steps, and whether it has been expanded.
    pub(in crate::search) fn node(
        &self,
        graph: &JumpGraph,
        cell: Cell,
    ) -> Option<(f64, f64, bool)> {
        let node = graph.find(cell).ok()? as usize;
        let visit = self.visits.get(node).filter(|visit| visit.query == self.query)?;
        let steps = |length: u32| f64::from(length) / graph.rates.straight as f64;
        Some((steps(visit.so_far), steps(visit.estimate), self.closed[node] == self.query))
    }

    /// Where a jump point that has been seen is reached from.
    pub(in crate::search) fn parent(&self, graph: &JumpGraph, cell: Cell) -> Option<Cell> {
        let parent = self.visits.get(graph.find(cell).ok()? as usize)?.parent;
        Some(if parent == START { self.from } else { graph.cells[parent as usize] })
    }

    pub(in crate::search) fn head(&self, graph: &JumpGraph, count: usize) -> Vec<Cell> {
        let count = if self.last.is_some() { 0 } else { count };
        let head = self.queue.head(count, |node| self.closed[node as usize] != self.query);
        head.into_iter().map(|node| graph.cells[node as usize]).collect()
    }

    /// The path of a query that has reached its goal, cell by cell.
    pub(in crate::search) fn path(&mut self, grid: &Grid, graph: &JumpGraph) -> Path {
        self.turns.clear();
        self.turns.push(self.to);
        let mut node = self.last.unwrap_or(START);
        while node != START {
            self.turns.push(graph.cells[node as usize]);
            node = self.visits[node as usize].parent;
        }
        self.turns.push(self.from);
        let legs = || self.turns.windows(2).rev().map(|leg| (leg[1], leg[0]));
        let open = grid.least_costs();
        let (steps, cost) = legs().fold((0, 0), |(steps, cost), (from, to)| {
            (steps + grid.geometry().steps_between(from, to), cost + open.between(from, to))
        });

        let mut cells = Vec::with_capacity(steps + 1);
        cells.push(self.from);
        for (from, to) in legs() {
            if grid.geometry().has_diagonals() {
                write_leg(&mut cells, from, to);
            } else {
                write_square_leg(&mut cells, grid, from, to);
            }
        }
        Path::found(cells, grid.fixed_point().to_f64(cost), self.expanded)
    }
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
        cells.extend((1..steps + 1).map(|i| Cell::new(at.x + dx * i, at.y + dy * i)));
        at = Cell::new(at.x + dx * steps, at.y + dy * steps);
    }
}

/// Any order of a leg's steps is free, so this takes the one that saves a turn.
fn write_leg(cells: &mut Vec<Cell>, from: Cell, to: Cell) {
    let [diagonal, straight] = runs(from, to);
    write_runs(
        cells,
        from,
        if heading(cells) == straight.0 { [straight, diagonal] } else { [diagonal, straight] },
    );
}

/// Writes a leg in four directions: with one turn if there is room for that, and otherwise in two
/// parts. Each of its diagonal steps can be gone round either way, so the parting ends.
fn write_square_leg(cells: &mut Vec<Cell>, grid: &Grid, from: Cell, to: Cell) {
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
    if let Some(order) = orders.into_iter().find(fits) {
        return write_runs(cells, from, order);
    }
    let [((dx, dy), diagonals), (_, straights)] = runs(from, to);
    let first = if straights > 0 { diagonals } else { diagonals / 2 };
    let middle = from.offset(dx * first, dy * first);
    write_square_leg(cells, grid, from, middle);
    write_square_leg(cells, grid, middle, to);
}
