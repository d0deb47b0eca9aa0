//! Adds waypoints and links to a graph.
//!
//! One flood from all nodes at once shows which are neighbours, and by what path. Neighbours are
//! linked, shortest first, with nodes at the path's bends, unless a way nearly as good is there
//! already. Last, nodes that turn out to be needless are taken out.

use std::collections::BTreeMap;

use pathfinding::prelude::{astar, dijkstra_all};
use rustc_hash::FxHashMap;

use super::areas::{Areas, Labels};
use super::{DisjointSets, Graph, WaypointId};
use crate::grid::{Cell, Grid};
use crate::search::{DistanceField, smooth};

/// A straight link is added if the graph's existing way costs more than this many times as much.
const LINK_DETOUR: f64 = 1.05;
/// A link that needs new waypoints at its bends, or one across a large room, is added if the
/// existing way costs more than this many times as much.
const BEND_DETOUR: f64 = 1.15;
/// In a room with no more waypoints than this, every pair is considered for a link.
const SMALL_ROOM: usize = 12;
/// In a larger room, the pairs among up to this many waypoints are considered, so that open ground
/// is crossed and not skirted.
const SAMPLED: usize = 48;
/// The most of the author's links to follow when seeing what they join.
const LINKS_FOLLOWED: usize = 1 << 22;
/// With more links than this, plus [`LINKS_TAKEN_PER_NODE`] for each node, the graph is an open
/// hall that needs no shortcuts.
const LINKS_TAKEN: usize = 20_000;
const LINKS_TAKEN_PER_NODE: usize = 8;
/// A node with more neighbours than this is a junction, and is never dropped.
const MAX_BYPASSED: usize = 4;
/// The millionths that two costs can have lost in being rounded down.
const ROUNDING: u64 = 2;

/// Which neighbours get a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LinkPolicy {
    /// Only neighbours that are not connected yet.
    Join,
    /// Also neighbours whose existing way is much longer than it need be, unless the author wrote
    /// both waypoints.
    ShortenFound,
    /// Also neighbours whose existing way is much longer than it need be, whoever wrote them.
    Shorten,
}

/// An undirected working copy of a graph. Its nodes are the graph's waypoints, followed by the new
/// ones.
pub(super) struct Builder<'a> {
    graph: &'a mut Graph,
    grid: &'a Grid,
    cells: Vec<Cell>,
    nodes: FxHashMap<Cell, usize>,
    /// Each node's neighbours, with the cost in millionths.
    edges: Vec<BTreeMap<usize, u64>>,
    /// Which nodes are connected to which.
    parts: DisjointSets,
    /// The nodes before this one stay even if they have no link.
    kept: usize,
}

impl<'a> Builder<'a> {
    pub(super) fn new(graph: &'a mut Graph, grid: &'a Grid) -> Self {
        let cells: Vec<_> = graph.waypoints().iter().map(|waypoint| waypoint.cell).collect();
        let nodes = cells.iter().enumerate().rev().map(|(node, &cell)| (cell, node)).collect();
        let (edges, kept) = (vec![BTreeMap::new(); cells.len()], cells.len());
        Self { graph, grid, cells, nodes, edges, parts: DisjointSets::default(), kept }
    }

    /// The nodes on some cells, which are added if need be. From now on, no node that exists so far
    /// is dropped.
    pub(super) fn keep(&mut self, cells: &[Cell]) -> Vec<usize> {
        let nodes = cells.iter().map(|&cell| self.node_at(cell)).collect();
        self.kept = self.cells.len();
        nodes
    }

    /// Adds the new nodes and links to the graph.
    pub(super) fn finish(self) {
        let Self { graph, cells, edges, kept, .. } = self;
        let written = graph.waypoints().iter().filter(|waypoint| !waypoint.found).count();
        let mut ids: Vec<_> = graph.waypoints().iter().map(|waypoint| Some(waypoint.id)).collect();
        let mut number = 0;
        for (node, &cell) in cells.iter().enumerate().skip(ids.len()) {
            let stays = node < kept || !edges[node].is_empty();
            ids.push(stays.then(|| graph.add(graph.next_found_name(&mut number), cell, true)));
        }
        for (from, onward) in edges.iter().enumerate() {
            for &to in onward.keys().filter(|&&to| from.max(to) >= written) {
                if let (Some(from), Some(to)) = (ids[from], ids[to]) {
                    graph.add_found_link(from, to);
                }
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, node: usize) -> Cell {
        self.cells[node]
    }

    pub(super) fn are_apart(&mut self, nodes: impl IntoIterator<Item = usize>) -> bool {
        let mut parts = nodes.into_iter().map(|node| self.parts.find(node));
        parts.next().is_some_and(|first| parts.any(|part| part != first))
    }

    /// The two ends of each link.
    pub(super) fn legs(&self) -> impl Iterator<Item = (Cell, Cell)> {
        let onward = self.edges.iter().enumerate();
        let pairs = onward.flat_map(|(from, to)| to.range(from..).map(move |to| (from, *to.0)));
        pairs.map(|(from, to)| (self.cells[from], self.cells[to]))
    }

    pub(super) fn is_written(&self, node: usize) -> bool {
        self.graph.waypoints().get(node).is_some_and(|waypoint| !waypoint.found)
    }

    /// Whether links may be added that leave a node. The author's own list is final.
    fn is_open(&self, node: usize) -> bool {
        !self.is_written(node) || !self.graph.has_written_links(WaypointId::new(node))
    }

    fn node_at(&mut self, cell: Cell) -> usize {
        self.nodes.get(&cell).copied().unwrap_or_else(|| self.add_node(cell))
    }

    fn add_node(&mut self, cell: Cell) -> usize {
        self.nodes.insert(cell, self.cells.len());
        self.cells.push(cell);
        self.edges.push(BTreeMap::new());
        self.cells.len() - 1
    }

    /// Like `node_at`, for a node that routes must be able to leave.
    fn open_node_at(&mut self, cell: Cell) -> usize {
        let node = self.node_at(cell);
        if self.is_open(node) { node } else { self.add_node(cell) }
    }

    fn link(&mut self, a: usize, b: usize) {
        if a != b {
            let cost = millionths(self.grid.leg_cost(self.cells[a], self.cells[b]));
            self.edges[a].insert(b, cost);
            self.edges[b].insert(a, cost);
            self.parts.join(a, b);
        }
    }

    /// Links two nodes along a line, with a node at each of its bends.
    pub(super) fn link_along(&mut self, from: usize, line: &[Cell], to: usize) {
        let mut at = from;
        for &bend in line.get(1..line.len().saturating_sub(1)).unwrap_or_default() {
            let next = self.open_node_at(bend);
            self.link(std::mem::replace(&mut at, next), next);
        }
        self.link(at, to);
    }

    /// Whether there is a way between two nodes that costs at most `most`.
    pub(super) fn has_way(&mut self, from: usize, to: usize, most: f64) -> bool {
        if self.parts.find(from) != self.parts.find(to) {
            return false;
        }
        let (geometry, rate) = (self.grid.geometry(), self.grid.least_rate());
        let least = |a: usize, b: usize| {
            millionths(geometry.leg_length(self.cells[a], self.cells[b]) * rate)
        };
        let rest = |&node: &usize| least(node, to);
        let most = millionths(most);
        // Leaving out all that lies beyond the bound keeps the search local.
        let near = |node: usize| rest(&node) + least(node, from) <= most;
        let onward = |&node: &usize| {
            self.edges[node].iter().map(|(&to, &cost)| (to, cost)).filter(|&(to, _)| near(to))
        };
        astar(&from, onward, rest, |&node| node == to).is_some_and(|(_, cost)| cost <= most)
    }

    /// A function that gives the cost of the cheapest way from `from` to any node, over the links
    /// that exist now.
    pub(super) fn costs_from(&self, from: usize) -> impl Fn(usize) -> Option<f64> + use<> {
        let onward = |&node: &usize| self.edges[node].iter().map(|(&to, &cost)| (to, cost));
        let reached = dijkstra_all(&from, onward);
        move |node| reached.get(&node).map(|&(_, cost)| cost as f64 / 1e6)
    }

    /// Copies the graph's clear links into the builder, and returns true. They must all run both
    /// ways. It copies none, and returns false, if the author has written any links or there are
    /// too many to be worth it.
    pub(super) fn take_links(&mut self) -> bool {
        let (graph, mut links) = (&*self.graph, Vec::new());
        if graph.has_any_written_links() {
            return false;
        }
        for from in graph.waypoints() {
            let targets = graph.targets(self.grid, from.id).into_iter().map(|(to, ..)| to);
            let is_clear = |&to: &_| to > from.id && self.grid.can_walk(from.cell, graph.cell(to));
            links.extend(targets.filter(is_clear).map(|to| (from.id.index(), to.index())));
            if links.len() > LINKS_TAKEN + LINKS_TAKEN_PER_NODE * self.cells.len() {
                return false;
            }
        }
        for (from, to) in links {
            self.link(from, to);
        }
        true
    }

    /// Records which nodes the graph's open links connect, without copying any link. The
    /// [skeleton](Graph::skeleton) is enough to tell.
    pub(super) fn follow_skeleton(&mut self) {
        for link in self.graph.skeleton(self.grid).iter().filter(|link| link.is_open()) {
            self.parts.join(link.from.index(), link.to.index());
        }
    }

    /// Records which nodes are connected by the graph's links that pass `is_usable`, without
    /// copying any link.
    pub(super) fn follow_links(&mut self, is_usable: impl Fn(Cell, Cell) -> bool) {
        let mut followed = 0;
        for from in self.graph.waypoints() {
            for (to, ..) in self.graph.targets(self.grid, from.id) {
                if is_usable(from.cell, self.graph.cell(to)) {
                    self.parts.join(from.id.index(), to.index());
                }
                followed += 1;
            }
            if followed > LINKS_FOLLOWED {
                break;
            }
        }
    }

    /// Adds a node on each side of the doorways that are wanted, given their cells and the areas
    /// that they lead to.
    pub(super) fn add_doorway_nodes(
        &mut self,
        areas: &Areas<'_>,
        is_wanted: impl Fn(&[Cell], &[usize]) -> bool,
    ) {
        for doorway in &areas.doorways {
            let sum =
                |part: fn(&Cell) -> i32| doorway.iter().map(|it| i64::from(part(it))).sum::<i64>();
            let (count, xs, ys) = (doorway.len() as i64, sum(|it| it.x), sum(|it| it.y));
            let off_centre = |Cell { x, y }| {
                (i64::from(x) * count - xs).abs() + (i64::from(y) * count - ys).abs()
            };
            let mut fronts = BTreeMap::new();
            for (area, cell) in areas.beside(doorway) {
                let best = fronts.entry(area).or_insert((i64::MAX, cell));
                *best = (off_centre(cell), cell).min(*best);
            }
            if fronts.len() > 1 && is_wanted(doorway, &fronts.keys().copied().collect::<Vec<_>>()) {
                for (_, cell) in fronts.into_values() {
                    self.open_node_at(cell);
                }
            }
        }
    }

    /// Links the nodes whose nearest floor meets, shortest link first, as far as the policy asks
    /// for.
    pub(super) fn link_neighbours(&mut self, policy: LinkPolicy) {
        let grid = self.grid;
        let (open, closed): (Vec<_>, Vec<_>) =
            (0..self.cells.len()).partition(|&node| self.is_open(node));
        let field = DistanceField::new(grid, open.iter().map(|&node| self.cells[node]));
        let mut nearest = Labels::new(grid.size());
        for &node in open.iter().rev() {
            nearest.set(self.cells[node], node);
        }
        nearest.spread(&field);
        let distance = |cell| field.distance(cell).unwrap_or(f64::INFINITY);

        // For each pair of nodes whose floor meets, the step across on the cheapest way between.
        let mut borders: FxHashMap<(usize, usize), (u64, Cell, Cell)> = FxHashMap::default();
        nearest.borders(grid, |(cell, next), pair| {
            let cost = millionths(distance(cell) + grid.leg_cost(cell, next) + distance(next));
            let best = borders.entry(pair).or_insert((cost, cell, next));
            *best = (cost, cell, next).min(*best);
        });
        let mut borders: Vec<_> =
            borders.into_iter().map(|(pair, border)| (border, pair)).collect();
        borders.sort_unstable();
        for ((_, cell, next), (a, b)) in borders {
            let both_written = self.is_written(a) && self.is_written(b);
            if both_written && grid.can_walk(self.cells[a], self.cells[b]) {
                self.link(a, b);
            } else if policy == LinkPolicy::Shorten
                || policy == LinkPolicy::ShortenFound && !both_written
                || self.parts.find(a) != self.parts.find(b)
            {
                let path: Vec<_> = field
                    .path_downhill(cell)
                    .into_iter()
                    .rev()
                    .chain(field.path_downhill(next))
                    .collect();
                let line = smooth(grid, &path);
                let detour = if line.len() > 2 { BEND_DETOUR } else { LINK_DETOUR };
                if !self.has_way(a, b, grid.path_cost(&line) * detour) {
                    self.link_along(a, &line, b);
                }
            }
        }

        // No link may be added that leaves a node with written links, but it can at least be made
        // reachable.
        let mut closed: Vec<_> =
            closed.into_iter().map(|node| (millionths(distance(self.cells[node])), node)).collect();
        closed.sort_unstable();
        for (_, node) in closed {
            if let Some(other) = nearest.get(self.cells[node])
                && self.parts.find(node) != self.parts.find(other)
            {
                self.link_along(node, &smooth(grid, &field.path_downhill(self.cells[node])), other);
            }
        }
    }

    pub(super) fn link_within_rooms(&mut self, areas: &Areas<'_>) {
        let open = (0..self.cells.len()).filter(|&node| self.is_open(node));
        for nodes in areas.group(open.map(|node| (self.cells[node], node))) {
            let detour = if nodes.len() <= SMALL_ROOM { LINK_DETOUR } else { BEND_DETOUR };
            let sample: Vec<_> = sample_evenly(&nodes, SAMPLED).collect();
            for (a, b) in pairs(&sample) {
                let (from, to) = (self.cells[a], self.cells[b]);
                if !self.is_written(b)
                    && self.grid.can_walk(from, to)
                    && !self.has_way(a, b, self.grid.leg_cost(from, to) * detour)
                {
                    self.link(a, b);
                }
            }
        }
    }

    /// Cuts out each new node whose few neighbours can all go straight to each other.
    pub(super) fn drop_needless(&mut self) {
        let first = self.kept;
        let mut waiting: Vec<_> = (first..self.cells.len()).rev().collect();
        while let Some(node) = waiting.pop() {
            let edges = self.edges[node].iter().map(|(&near, &cost)| (near, cost));
            let around: Vec<_> = edges.take(MAX_BYPASSED + 1).collect();
            let can_bypass = |((a, to_a), (b, to_b)): ((usize, u64), (usize, u64))| {
                let (from, to) = (self.cells[a], self.cells[b]);
                !self.is_written(b)
                    && self.grid.can_walk(from, to)
                    && millionths(self.grid.leg_cost(from, to)) <= to_a + to_b + ROUNDING
            };
            if around.len() > MAX_BYPASSED || !pairs(&around).all(can_bypass) {
                continue;
            }
            for ((a, _), (b, _)) in pairs(&around) {
                self.link(a, b);
            }
            for near in std::mem::take(&mut self.edges[node]).into_keys() {
                self.edges[near].remove(&node);
                if near >= first {
                    waiting.push(near);
                }
            }
        }
    }
}

/// Each item with each later one.
fn pairs<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    let later =
        |(index, &first): (usize, &T)| items[index + 1..].iter().map(move |&it| (first, it));
    items.iter().enumerate().flat_map(later)
}

/// At most `most` of the nodes, evenly spaced through the list.
pub(super) fn sample_evenly(nodes: &[usize], most: usize) -> impl Iterator<Item = usize> {
    nodes.iter().copied().step_by(nodes.len().div_ceil(most.max(1)).max(1)).take(most)
}

fn millionths(cost: f64) -> u64 {
    (cost * 1e6) as u64
}
