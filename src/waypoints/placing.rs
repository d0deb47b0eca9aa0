//! Places the waypoints and links that join the rooms, adding to the author's and changing none.
//!
//! Each room has a waypoint, and each doorway one in front of it on either side. One flood from
//! all of them at once shows which are neighbours, and by what path. Neighbours are linked,
//! shortest first, with waypoints at the path's bends, unless a way nearly as good is there
//! already. Last, waypoints that turn out to be needless are taken out.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use pathfinding::prelude::astar;

use super::areas::{Areas, Labels};
use super::{Graph, Sets, WaypointId};
use crate::grid::{Cell, Grid};
use crate::search::{DistanceField, smooth};

/// How much longer a way that is there may be, before a straight link is worth adding, and before
/// one with new waypoints at its bends is.
const LINK_DETOUR: f64 = 1.05;
const BEND_DETOUR: f64 = 1.15;
/// In a room with no more waypoints than this, every pair is considered for a link.
const SMALL_ROOM: usize = 12;
/// In a larger one, the pairs of up to this many are, so that open ground is crossed and not skirted.
const SAMPLED: usize = 48;
/// The most of the author's links to follow when seeing what they join.
const LINKS_FOLLOWED: usize = 1 << 22;

/// Adds to `graph` a waypoint at each of `hubs` that has none, and what it takes to join them all.
pub(super) fn join_rooms(graph: &mut Graph, grid: &Grid, areas: &Areas, hubs: &[Cell]) {
    let mut net = Net::new(graph, grid);
    let hubs: Vec<_> = hubs.iter().map(|&cell| net.node_at(cell)).collect();
    let needed = net.cells.len();
    if hubs.len() > 1 {
        net.follow_links(|_, _| true);
    }
    if hubs.iter().any(|&hub| net.parts.find(hub) != net.parts.find(hubs[0])) {
        net.add_aprons(areas, &hubs);
        net.link_neighbours();
        net.link_within_rooms(areas);
        net.drop_needless(needed);
    }

    let Net { cells, edges, .. } = net;
    add_to(graph, &cells, &edges, needed);
}

/// Adds what it takes to join `hubs` again on a grid where doors are locked. The links that
/// [`join_rooms`] makes are sparse, so a lock can cut them and still leave a way round.
pub(super) fn go_round_locks(graph: &mut Graph, grid: &Grid, hubs: &[Cell]) {
    let mut net = Net::new(graph, grid);
    net.is_mending = true;
    net.follow_links(|from, to| grid.can_walk(from, to));
    let hubs: Vec<_> = hubs.iter().map(|&cell| net.node_at(cell)).collect();
    if hubs.iter().any(|&hub| net.parts.find(hub) != net.parts.find(hubs[0])) {
        net.link_neighbours();
        let Net { cells, edges, .. } = net;
        add_to(graph, &cells, &edges, 0);
    }
}

/// Adds a net's new nodes and its links. Nodes from `needed` on are left out if they have no link.
fn add_to(graph: &mut Graph, cells: &[Cell], edges: &[BTreeMap<usize, u64>], needed: usize) {
    let (known, written) = (
        graph.waypoints().len(),
        graph.waypoints().iter().filter(|waypoint| !waypoint.found).count(),
    );
    let mut ids: Vec<_> = (0..known).map(|index| Some(WaypointId::new(index))).collect();
    let mut number = 0;
    for (node, &cell) in cells.iter().enumerate().skip(known) {
        ids.push((node < needed || !edges[node].is_empty()).then(|| {
            number = (number + 1..usize::MAX)
                .find(|n| graph.named(&format!("w{n}")).is_none())
                .unwrap_or(0);
            graph.add(format!("w{number}"), cell, true)
        }));
    }
    for (from, onward) in edges.iter().enumerate() {
        for &to in onward.keys().filter(|&&to| from.max(to) >= written) {
            if let (Some(from), Some(to)) = (ids[from], ids[to]) {
                graph.add_found_link(from, to);
            }
        }
    }
}

/// The graph as it is being made: the author's waypoints and then the new ones, joined both ways.
struct Net<'a> {
    graph: &'a Graph,
    grid: &'a Grid,
    cells: Vec<Cell>,
    nodes: HashMap<Cell, usize>,
    /// Each node's neighbours, with the cost in millionths.
    edges: Vec<BTreeMap<usize, u64>>,
    parts: Sets,
    /// Whether it is only to join what is apart, and add no shortcuts.
    is_mending: bool,
}

impl<'a> Net<'a> {
    fn new(graph: &'a Graph, grid: &'a Grid) -> Self {
        let cells: Vec<_> = graph.waypoints().iter().map(|waypoint| waypoint.cell).collect();
        let nodes = cells.iter().enumerate().rev().map(|(node, &cell)| (cell, node)).collect();
        Self {
            graph,
            grid,
            edges: vec![BTreeMap::new(); cells.len()],
            cells,
            nodes,
            parts: Sets::default(),
            is_mending: false,
        }
    }

    fn is_written(&self, node: usize) -> bool {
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
    fn link_along(&mut self, from: usize, line: &[Cell], to: usize) {
        let mut at = from;
        for &bend in line.get(1..line.len().saturating_sub(1)).unwrap_or_default() {
            let next = self.open_node_at(bend);
            self.link(std::mem::replace(&mut at, next), next);
        }
        self.link(at, to);
    }

    /// Whether the net has a way between two nodes that costs at most `most`.
    fn has_way(&mut self, from: usize, to: usize, most: f64) -> bool {
        if self.parts.find(from) != self.parts.find(to) {
            return false;
        }
        let rate = self.grid.least_rate();
        let rest = |&node: &usize| millionths(self.cells[node].distance(self.cells[to]) * rate);
        let most = millionths(most);
        // Leaving out all that lies beyond the bound keeps the search local.
        let near = |node: usize| {
            rest(&node) + millionths(self.cells[node].distance(self.cells[from]) * rate) <= most
        };
        let onward = |&node: &usize| {
            self.edges[node].iter().map(|(&to, &cost)| (to, cost)).filter(|&(to, _)| near(to))
        };
        astar(&from, onward, rest, |&node| node == to).is_some_and(|(_, cost)| cost <= most)
    }

    fn follow_links(&mut self, is_usable: impl Fn(Cell, Cell) -> bool) {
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

    /// Adds a node on each side of every doorway of a room that has no waypoint of the author's.
    fn add_aprons(&mut self, areas: &Areas, hubs: &[usize]) {
        let bare = hubs.iter().filter(|&&hub| !self.is_written(hub));
        let bare: BTreeSet<_> = bare.filter_map(|&hub| areas.at(self.cells[hub])).collect();
        for doorway in &areas.doorways {
            let count = doorway.len() as i64;
            let sum = doorway
                .iter()
                .fold((0, 0), |(x, y), cell| (x + i64::from(cell.x), y + i64::from(cell.y)));
            let off_centre = |cell: Cell| {
                (i64::from(cell.x) * count - sum.0).abs()
                    + (i64::from(cell.y) * count - sum.1).abs()
            };
            let mut aprons = BTreeMap::new();
            for cell in doorway.iter().flat_map(|cell| cell.sides()) {
                if let Some(area) = areas.at(cell) {
                    let best = aprons.entry(area).or_insert((i64::MAX, cell));
                    *best = (off_centre(cell), cell).min(*best);
                }
            }
            if aprons.len() > 1 && aprons.keys().any(|area| bare.contains(area)) {
                for (_, cell) in aprons.into_values() {
                    self.open_node_at(cell);
                }
            }
        }
    }

    fn link_neighbours(&mut self) {
        let grid = self.grid;
        let (open, closed): (Vec<_>, Vec<_>) =
            (0..self.cells.len()).partition(|&node| self.is_open(node));
        let field = DistanceField::new(grid, open.iter().map(|&node| self.cells[node]));
        let mut nearest = Labels::new(grid);
        for &node in open.iter().rev() {
            nearest.set(grid, self.cells[node], node);
        }
        nearest.spread(grid, &field);
        let distance = |cell| field.distance(cell).unwrap_or(f64::INFINITY);
        let way_down = |cell| {
            std::iter::successors(Some(cell), |&cell| field.downhill(cell)).collect::<Vec<_>>()
        };

        // For each pair of nodes whose floor meets, the step across on the cheapest way between.
        let mut borders: HashMap<(usize, usize), (u64, Cell, Cell)> = HashMap::new();
        for (cell, a) in
            grid.size().cells().filter_map(|cell| Some((cell, nearest.get(grid, cell)?)))
        {
            for (next, b) in
                grid.neighbours(cell).filter_map(|next| Some((next, nearest.get(grid, next)?)))
            {
                if a < b {
                    let border = (
                        millionths(distance(cell) + grid.leg_cost(cell, next) + distance(next)),
                        cell,
                        next,
                    );
                    borders
                        .entry((a, b))
                        .and_modify(|best| *best = border.min(*best))
                        .or_insert(border);
                }
            }
        }
        let mut borders: Vec<_> =
            borders.into_iter().map(|(pair, border)| (border, pair)).collect();
        borders.sort_unstable();
        for ((_, cell, next), (a, b)) in borders {
            let both_written = self.is_written(a) && self.is_written(b);
            if both_written && grid.can_walk(self.cells[a], self.cells[b]) {
                self.link(a, b);
            } else if !both_written && !self.is_mending || self.parts.find(a) != self.parts.find(b)
            {
                let path: Vec<_> = way_down(cell).into_iter().rev().chain(way_down(next)).collect();
                let line = smooth(grid, &path);
                let detour = if line.len() > 2 { BEND_DETOUR } else { LINK_DETOUR };
                if !self.has_way(a, b, grid.path_cost(&line) * detour) {
                    self.link_along(a, &line, b);
                }
            }
        }

        // Nothing can be added that leaves these, but they can at least be reached.
        let mut closed: Vec<_> =
            closed.into_iter().map(|node| (millionths(distance(self.cells[node])), node)).collect();
        closed.sort_unstable();
        for (_, node) in closed {
            if let Some(other) = nearest.get(grid, self.cells[node])
                && self.parts.find(node) != self.parts.find(other)
            {
                self.link_along(node, &smooth(grid, &way_down(self.cells[node])), other);
            }
        }
    }

    fn link_within_rooms(&mut self, areas: &Areas) {
        let mut nodes_in = vec![Vec::new(); areas.cells.len()];
        for node in (0..self.cells.len()).filter(|&node| self.is_open(node)) {
            if let Some(area) = areas.at(self.cells[node]) {
                nodes_in[area].push(node);
            }
        }
        for nodes in &nodes_in {
            let (is_small, stride) =
                (nodes.len() <= SMALL_ROOM, nodes.len().div_ceil(SAMPLED).max(1));
            let (nodes, detour): (Vec<_>, _) = (
                nodes.iter().copied().step_by(stride).collect(),
                if is_small { LINK_DETOUR } else { BEND_DETOUR },
            );
            for (&a, &b) in
                nodes.iter().flat_map(|a| nodes.iter().filter(move |&b| a < b).map(move |b| (a, b)))
            {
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

    /// Cuts out each node from `first` on whose few neighbours can all go straight to each other.
    fn drop_needless(&mut self, first: usize) {
        let mut waiting: Vec<_> = (first..self.cells.len()).rev().collect();
        while let Some(node) = waiting.pop() {
            let around: Vec<_> =
                self.edges[node].iter().take(5).map(|(&near, &cost)| (near, cost)).collect();
            let pairs = || {
                around
                    .iter()
                    .flat_map(|a| around.iter().filter(move |b| a.0 < b.0).map(move |b| (a, b)))
            };
            let can_bypass = |(&(a, to_a), &(b, to_b)): (&(usize, u64), &(usize, u64))| {
                let (from, to) = (self.cells[a], self.cells[b]);
                !self.is_written(b)
                    && self.grid.can_walk(from, to)
                    && millionths(self.grid.leg_cost(from, to)) <= to_a + to_b + 2
            };
            if around.len() > 4 || !pairs().all(can_bypass) {
                continue;
            }
            for (a, b) in pairs() {
                self.link(a.0, b.0);
            }
            for near in std::mem::take(&mut self.edges[node]).into_keys() {
                self.edges[near].remove(&node);
                waiting.extend((near >= first).then_some(near));
            }
        }
    }
}

fn millionths(cost: f64) -> u64 {
    (cost * 1e6) as u64
}
