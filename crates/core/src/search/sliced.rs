//! A search that advances a few nodes at a time, and can be looked into between slices.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::best_first::Order;
use super::heuristic::{Heuristic, Tuning};
use super::hierarchy::{Hierarchy, HierarchySearch, VisitedGate};
use super::jump::JumpGraph;
use super::key_search::{KeySearch, milestones, turns};
use super::scratch::Space;
use super::{Outcome, Path, Pathfinder, Scratch};
use crate::grid::{Cell, Grid, OpenGround, TurnCost};
use crate::version::Version;

/// The algorithm that a [`Search`] uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// By the cost so far plus an estimate of the rest, the heuristic.
    AStar,
    /// By the cost so far alone: outwards in all directions.
    Dijkstra,
    /// By the estimate alone: quick, but its path may not be a cheapest one.
    Greedy,
    /// A* over the jump points of a [prepared](Pathfinder::prepare) map.
    #[doc(alias = "JPS", alias = "subgoal graph")]
    JumpPoints,
    /// From both ends outwards, over the cuts of a [prepared](Pathfinder::prepare) map. Its nodes are the floor cells on those cuts.
    #[doc(alias = "CCH", alias = "contraction hierarchy")]
    Hierarchy,
    /// In the order that cells are first seen. Its path has the fewest steps, whatever they cost.
    #[doc(alias = "BFS")]
    BreadthFirst,
}

impl Method {
    /// Every method.
    pub const ALL: &[Self] = &[
        Self::AStar,
        Self::Dijkstra,
        Self::Greedy,
        Self::JumpPoints,
        Self::Hierarchy,
        Self::BreadthFirst,
    ];

    /// The method and the order to use when searching from cell to cell. Jump points and the
    /// hierarchy fall back to A*.
    const fn order(self, goal: Cell) -> (Self, Order) {
        match self {
            Self::Dijkstra => (self, Order::Cost),
            Self::BreadthFirst => (self, Order::Arrival),
            Self::Greedy => (self, Order::Remaining(goal)),
            Self::AStar | Self::JumpPoints | Self::Hierarchy => (Self::AStar, Order::Total(goal)),
        }
    }

    /// The method's name, for people.
    pub const fn name(self) -> &'static str {
        match self {
            Self::AStar => "A*",
            Self::Dijkstra => "Dijkstra",
            Self::Greedy => "greedy",
            Self::JumpPoints => "jump points",
            Self::Hierarchy => "hierarchy",
            Self::BreadthFirst => "breadth-first",
        }
    }
}

/// What a search knows of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Node {
    /// The cost of the best way to it so far.
    pub g: f64,
    /// The estimate from it to the goal, times its weight.
    #[doc(alias = "heuristic")]
    pub h: f64,
    /// Whether it has been expanded; otherwise it is on the frontier. In the hierarchy: whether the
    /// search from the start has come to it; otherwise only the one from the goal has.
    pub visited: bool,
    /// The node before it on the best way so far. The start has none, nor has any node of the
    /// hierarchy.
    pub parent: Option<Cell>,
}

/// One query, run by the same engines as [`Pathfinder::find`], but a slice at a time.
///
/// Where there are keys to fetch, places to go by or turns to count, the first slice works out the
/// whole cheapest path, and the slices then show the search for each of its legs. Greedy search,
/// breadth-first search and A* with another heuristic or weight answer with the legs that they
/// found themselves, which may cost more.
///
/// If the pathfinder is edited or replaced between slices, the search starts again by itself.
///
/// ```
/// use bungalow::grid::{Cell, Grid, Size};
/// use bungalow::search::{Method, Pathfinder, Search};
///
/// let finder = Pathfinder::new(Grid::new(Size::new(100, 100)?));
/// let mut search = Search::new(Method::AStar, Cell::new(0, 0), Cell::new(99, 0));
/// let mut frames = 1;
/// while search.advance(&finder, 25).is_none() {
///     frames += 1;
/// }
/// assert_eq!((frames, search.path().map(|path| path.cost())), (4, Some(99.0)));
/// # Ok::<(), bungalow::grid::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    wanted: Method,
    from: Cell,
    to: Cell,
    via: Vec<Cell>,
    tuning: Tuning,
    scratch: Box<Scratch>,
    /// The method in use, and the version of the pathfinder that it began on.
    running: Option<(Method, Version)>,
    /// Whether someone looks on, and expects to see every step tried.
    is_watched: bool,
    /// The legs of a key search, if the query needs one.
    legs: Option<Box<Legs>>,
    /// The graph that a search by jump points runs over.
    jumps: Option<Arc<JumpGraph>>,
    replay: Option<Box<Replay>>,
    path: Option<Path>,
}

impl Search {
    /// A search that has done nothing yet.
    pub fn new(method: Method, from: Cell, to: Cell) -> Self {
        Self {
            wanted: method,
            from,
            to,
            via: Vec::new(),
            tuning: Tuning::NONE,
            scratch: Box::default(),
            running: None,
            is_watched: true,
            legs: None,
            jumps: None,
            replay: None,
            path: None,
        }
    }

    /// Starts again with another heuristic for A* and greedy search. Where that is
    /// too high, the path may not be a cheapest one.
    #[must_use]
    pub fn with_heuristic(mut self, heuristic: Heuristic) -> Self {
        self.tuning.heuristic = heuristic;
        self.restart();
        self
    }

    /// Starts again with the heuristic multiplied by a weight from 0 to 100. Above 1,
    /// A* as a rule expands fewer nodes, for a path that may cost up to that many times the least.
    #[must_use]
    #[doc(alias = "weighted A*")]
    pub fn with_weight(mut self, weight: f64) -> Self {
        self.tuning.weight = if weight.is_nan() { 1.0 } else { weight.clamp(0.0, 100.0) };
        self.restart();
        self
    }

    /// Starts again by way of some cells in order. Jump points and the hierarchy then
    /// give way to A*.
    #[must_use]
    pub fn with_via(mut self, via: &[Cell]) -> Self {
        via.clone_into(&mut self.via);
        self.restart();
        self
    }

    /// Restarts as plain A* between other cells, keeping the memory. The search no longer counts as
    /// watched, so it may prune steps.
    pub(crate) fn reuse(&mut self, from: Cell, to: Cell) {
        (self.wanted, self.from, self.to, self.is_watched) = (Method::AStar, from, to, false);
        self.restart();
    }

    /// Goes back to the beginning, keeping the memory.
    pub fn restart(&mut self) {
        (self.running, self.path) = (None, None);
    }

    /// The method in use. Jump points and the hierarchy give way to A* where they are not prepared.
    pub fn method(&self) -> Method {
        self.running.as_ref().map_or(self.wanted, |&(method, _)| method)
    }

    /// Expands at most `nodes` more nodes, and returns the answer if there is one by then.
    pub fn advance(&mut self, finder: &Pathfinder, nodes: usize) -> Option<&Path> {
        if !self.is_current(finder) {
            self.begin(finder);
        }
        if self.legs.is_some() {
            self.advance_legs(nodes);
        } else if let Some(replay) = self.replay.as_mut().filter(|_| self.path.is_none()) {
            self.path = replay.advance(nodes);
        } else if self.path.is_none() {
            let space = self.jumps.as_deref().map_or(Space::Cells, Space::Jumps);
            self.path = self.scratch.advance(finder.grid(), space, self.to, nodes);
        }
        self.path()
    }

    fn advance_legs(&mut self, nodes: usize) {
        let Some(legs) = self.legs.as_deref_mut().filter(|_| self.path.is_none()) else {
            return;
        };
        let Some(leg) = self.scratch.advance(&legs.grid, Space::Cells, legs.end, nodes) else {
            return;
        };
        legs.add(leg);
        let Some((from, to)) = legs.next() else {
            let is_exact = match self.wanted {
                Method::Greedy | Method::BreadthFirst => false,
                method => method == Method::Dijkstra || self.tuning == Tuning::NONE,
            };
            self.path = legs.walked().filter(|_| !is_exact).or_else(|| Some(legs.answer.clone()));
            return;
        };
        legs.expanded += self.scratch.cells.expanded();
        legs.begin_search(&mut self.scratch, from, self.wanted.order(to).1, self.tuning);
    }

    fn is_current(&self, finder: &Pathfinder) -> bool {
        self.running.as_ref().is_some_and(|(_, version)| version == finder.version())
    }

    fn begin(&mut self, finder: &Pathfinder) {
        let (grid, from, to) = (finder.grid(), self.from, self.to);
        (self.legs, self.jumps, self.replay) = (None, None, None);
        if !finder.key_search(from).is_plain() || !self.via.is_empty() {
            let mut legs = Legs::of(finder.key_search(from), &self.via, to);
            let (from, to) = legs.next().unwrap_or((from, to));
            let (method, order) = self.wanted.order(to);
            legs.begin_search(&mut self.scratch, from, order, self.tuning);
            (self.legs, self.path) = (Some(Box::new(legs)), None);
            self.running = Some((method, finder.version().clone()));
            return;
        }
        let blocked = Outcome::of_blocked_end(grid, from, to);
        self.path = blocked.map(|outcome| Path::none(outcome, 0));
        if self.wanted == Method::Hierarchy && blocked.is_none() {
            let hierarchy = finder.engines.lock().hierarchy();
            self.replay = hierarchy.and_then(|it| Replay::of(grid, &it, from, to)).map(Box::new);
        }
        if self.wanted == Method::JumpPoints && blocked.is_none() {
            self.jumps = finder.engines.lock().jumps();
        }
        let method = match (self.wanted, &self.jumps) {
            _ if self.replay.is_some() => Method::Hierarchy,
            (_, Some(graph)) => {
                self.scratch.jumps.begin(grid, graph, from, to);
                Method::JumpPoints
            }
            (wanted, _) => {
                let (method, order) = wanted.order(to);
                self.scratch.cells.begin(grid, blocked.is_none().then_some(from), order);
                if self.is_watched {
                    self.scratch.cells.tune(grid, self.tuning);
                    self.scratch.cells.try_every_step();
                }
                method
            }
        };
        self.running = Some((method, finder.version().clone()));
    }

    /// The answer, once there is one.
    pub const fn path(&self) -> Option<&Path> {
        self.path.as_ref()
    }

    /// How many nodes have been expanded.
    pub fn expanded(&self) -> usize {
        match self.running {
            None => 0,
            Some((Method::JumpPoints, _)) => self.scratch.jumps.expanded(),
            Some((Method::Hierarchy, _)) => self.replay.as_ref().map_or(0, |replay| replay.shown),
            Some(_) => {
                self.legs.as_ref().map_or(0, |it| it.expanded) + self.scratch.cells.expanded()
            }
        }
    }

    /// What the search knows of a cell, if it has seen it.
    pub fn node(&self, finder: &Pathfinder, cell: Cell) -> Option<Node> {
        let grid = finder.grid();
        if !self.is_current(finder) || !grid.tile(cell).is_walkable() {
            return None;
        }
        if let Some(replay) = &self.replay {
            let [g, h] = *replay.costs.get(&cell)?;
            // A gate that only one end has come to has an estimate for the other.
            let open =
                if grid.hops().is_empty() { grid.least_costs() } else { OpenGround::default() };
            let or_estimate = |cost: Option<u64>, end| {
                grid.fixed_point().to_f64(cost.unwrap_or_else(|| open.between(cell, end)))
            };
            let (g, h, visited) = (or_estimate(g, self.from), or_estimate(h, self.to), g.is_some());
            return Some(Node { g, h, visited, parent: None });
        }
        if let Some(graph) = &self.jumps {
            let (g, h, visited) = self.scratch.jumps.node(graph, cell)?;
            let rate = grid.tile(cell).cost();
            let parent = self.scratch.jumps.parent(graph, cell);
            return Some(Node { g: g * rate, h: h * rate, visited, parent });
        }
        let (g, visited) = self.scratch.cells.node(cell)?;
        let h = self.scratch.cells.estimate(cell);
        let parent = self.scratch.cells.back(cell).map(|(parent, _)| parent);
        Some(Node {
            g: grid.fixed_point().to_f64(g),
            h: grid.fixed_point().to_f64(h),
            visited,
            parent,
        })
    }

    /// The head of the queue: at most `count` nodes of the frontier, the next to be expanded first.
    /// The hierarchy has no queue. This takes time in proportion to the frontier.
    #[doc(alias = "open list")]
    pub fn queue(&self, finder: &Pathfinder, count: usize) -> Vec<Cell> {
        match (self.method(), &self.jumps) {
            _ if !self.is_current(finder) || self.path.is_some() => Vec::new(),
            (Method::Hierarchy, _) => Vec::new(),
            (Method::JumpPoints, Some(graph)) => self.scratch.jumps.head(graph, count),
            _ => self.scratch.cells.head(count),
        }
    }
}

/// A path with keys or places on the way, taken apart so that it can be watched from one to the next.
#[derive(Clone, Debug)]
struct Legs {
    /// The grid, holding the keys that the agent has on the current leg.
    grid: Grid,
    /// The ends of the legs, the last first.
    stops: Vec<Cell>,
    /// Where the current leg ends.
    end: Cell,
    /// The cheapest path.
    answer: Path,
    /// The paths of the earlier legs, joined.
    walked: Option<Path>,
    turn: TurnCost,
    /// The nodes that earlier legs have expanded.
    expanded: usize,
}

impl Legs {
    fn of(search: KeySearch<'_>, via: &[Cell], to: Cell) -> Self {
        let answer = search.find(via, to);
        let breaks = milestones(search.grid, &answer.cells, via).into_iter().rev();
        let breaks = breaks.map(|(index, _)| answer.cells[index]);
        let stops = [to].into_iter().chain(breaks).chain([search.from]).collect();
        let (grid, turn) = (search.grid.clone(), search.turn);
        Self { grid, stops, end: to, answer, walked: None, turn, expanded: 0 }
    }

    /// Goes on to the next leg, and gives its ends.
    fn next(&mut self) -> Option<(Cell, Cell)> {
        let (from, &to) = self.stops.pop().zip(self.stops.last())?;
        self.grid.hold(self.grid.keys() | self.grid.tile(from).gives());
        self.end = to;
        Some((from, to))
    }

    /// Begins the watched search for the current leg, which starts on `from`.
    fn begin_search(&self, scratch: &mut Scratch, from: Cell, order: Order, tuning: Tuning) {
        scratch.cells.begin(&self.grid, [from], order);
        scratch.cells.tune(&self.grid, tuning);
        scratch.cells.try_every_step();
    }

    fn add(&mut self, leg: Path) {
        self.walked = Some(match self.walked.take() {
            Some(walked) => walked.then(leg),
            None => leg,
        });
    }

    /// The path that the legs make up, which pays for its turns.
    fn walked(&self) -> Option<Path> {
        let mut path = self.walked.clone().filter(|it| it.is_found() && self.answer.is_found())?;
        let centres: Vec<_> =
            path.cells.iter().map(|&cell| self.grid.geometry().centre(cell)).collect();
        path.cost += turns(&centres, &path.portals) as f64 * self.turn.get();
        Some(path)
    }
}

/// A query by the hierarchy, shown gate by gate. It takes too little time to be worth interrupting.
#[derive(Clone, Debug)]
struct Replay {
    answer: Path,
    visited_gates: Vec<VisitedGate>,
    shown: usize,
    /// For each gate shown, its cost from the start and its cost to the goal, where those are known.
    costs: FxHashMap<Cell, [Option<u64>; 2]>,
}

impl Replay {
    /// Runs the query between two walkable cells. `None` if the hierarchy's costs have too few bits
    /// to answer it.
    fn of(grid: &Grid, hierarchy: &Hierarchy, from: Cell, to: Cell) -> Option<Self> {
        let mut search = HierarchySearch::default();
        let answer = search.find(grid, hierarchy, from, to)?;
        let visited_gates = search.visited_gates(grid, hierarchy, [from, to]);
        Some(Self { answer, visited_gates, shown: 0, costs: FxHashMap::default() })
    }

    /// Shows at most `gates` more gates, and returns the answer once the last has been shown.
    fn advance(&mut self, gates: usize) -> Option<Path> {
        for VisitedGate { cell, costs } in self.visited_gates[self.shown..].iter().take(gates) {
            self.shown += 1;
            if costs.iter().any(Option::is_some) {
                let known = self.costs.entry(*cell).or_default();
                *known = [costs[0].or(known[0]), costs[1].or(known[1])];
            }
        }
        (self.shown == self.visited_gates.len()).then(|| self.answer.clone())
    }
}
