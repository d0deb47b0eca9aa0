//! One query on the jump graph.

use super::JumpGraph;
use super::course::{Course, Courses};
use super::landmarks::LandmarkDistances;
use super::legs::{direct_path, path_by};
use crate::grid::{Cell, Grid};
use crate::search::Path;
use crate::search::best_first::Progress;
use crate::search::queue::Queue;

/// Stands for the start where a node is expected.
const START: u32 = u32::MAX;

/// What a query knows of a node. It is valid only if `query` is the current query's number, so
/// nothing has to be wiped between queries.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    query: u32,
    /// The number of the last query whose goal has an edge to this node.
    joined: u32,
    so_far: u32,
    estimate: u32,
    parent: u32,
    /// The courses that are worth taking from it, given the one that it was reached on.
    onward: Courses,
    /// The courses of `onward` that have been expanded.
    taken: Courses,
}

#[derive(Clone, Debug)]
pub(in crate::search) struct JumpSearch {
    from: Cell,
    to: Cell,
    goal: LandmarkDistances,
    query: u32,
    visits: Vec<Visit>,
    queue: Queue,
    /// The node that the goal is reached from, once it is known.
    last: Option<u32>,
    /// The answer, if it needs no jump point.
    direct: Option<Path>,
    turns: Vec<Cell>,
    expanded: usize,
}

impl Default for JumpSearch {
    fn default() -> Self {
        Self {
            from: Cell::default(),
            to: Cell::default(),
            goal: LandmarkDistances::UNKNOWN,
            query: 0,
            visits: Vec::new(),
            queue: Queue::default(),
            last: None,
            direct: None,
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
        }
        self.query += 1;
        (self.from, self.to, self.expanded) = (from, to, 0);
        self.direct = direct_path(grid, from, to);
        self.last = self.direct.as_ref().map(|_| START);
        if self.last.is_some() {
            return;
        }
        self.goal = LandmarkDistances::UNKNOWN;
        let mut join_goal = |cell| {
            let node = graph.node(cell) as usize;
            self.visits[node].joined = self.query;
            self.goal.reach_via(&graph.landmark_distances[node], graph.length(cell, to));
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

    /// Records a way to `node`, and queues the node, if that way is the best so far.
    #[inline]
    fn offer(&mut self, graph: &JumpGraph, node: u32, so_far: u32, parent: u32, course: Course) {
        let visit = &mut self.visits[node as usize];
        if visit.query != self.query {
            let by_landmarks = graph.landmark_distances[node as usize].bound(&self.goal);
            visit.taken = Courses::NONE;
            visit.estimate = by_landmarks.max(graph.length(graph.cells[node as usize], self.to));
        } else if so_far > visit.so_far {
            return;
        } else if so_far == visit.so_far {
            let (known, is_waiting) = (visit.onward, visit.onward != visit.taken);
            if graph.has_slack_ties {
                visit.onward = known.with(course.onward());
            }
            if !is_waiting && visit.onward != known {
                self.queue.push(u64::from(so_far) + u64::from(visit.estimate), node);
            }
            return;
        }
        *visit = Visit { query: self.query, so_far, parent, onward: course.onward(), ..*visit };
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
            let visit = &mut self.visits[node as usize];
            let (so_far, onward) = (visit.so_far, visit.onward.without(visit.taken));
            visit.taken = visit.onward;
            if onward == Courses::NONE {
                continue;
            }
            self.expanded += 1;
            // From a node joined to the goal the estimate is exact, so nothing can do better.
            if self.visits[node as usize].joined == self.query {
                self.last = Some(node);
                break;
            }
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
        Some((steps(visit.so_far), steps(visit.estimate), visit.taken != Courses::NONE))
    }

    /// Where a jump point that has been seen is reached from.
    pub(in crate::search) fn parent(&self, graph: &JumpGraph, cell: Cell) -> Option<Cell> {
        let parent = self.visits.get(graph.find(cell).ok()? as usize)?.parent;
        Some(if parent == START { self.from } else { graph.cells[parent as usize] })
    }

    pub(in crate::search) fn head(&self, graph: &JumpGraph, count: usize) -> Vec<Cell> {
        let count = if self.last.is_some() { 0 } else { count };
        let head = self.queue.head(count, |node| self.visits[node as usize].taken == Courses::NONE);
        head.into_iter().map(|node| graph.cells[node as usize]).collect()
    }

    /// The path of a query that has reached its goal, cell by cell.
    pub(in crate::search) fn path(&mut self, grid: &Grid, graph: &JumpGraph) -> Path {
        if let Some(path) = self.direct.take() {
            return path;
        }
        let parent =
            |&node: &u32| Some(self.visits[node as usize].parent).filter(|&it| it != START);
        let nodes = std::iter::successors(self.last, parent).map(|node| graph.cells[node as usize]);
        self.turns.clear();
        self.turns.extend([self.to].into_iter().chain(nodes).chain([self.from]));
        self.turns.reverse();
        path_by(grid, &self.turns, self.expanded)
    }
}
