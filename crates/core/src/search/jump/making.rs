//! Makes the graph a little at a time: the jump points, their edges, and then the landmarks.

use super::JumpGraph;
use super::course::Course;
use super::edges::{Edge, Edges};
use super::landmarks::LandmarkBuilder;
use super::scan::{Stops, is_jump_point};
use crate::grid::{Cell, Grid};

/// The most bytes that the graph may take for each cell. With the grid and its regions, the total
/// stays under 64.
const BYTES_PER_CELL: usize = 53;
/// The bytes that the graph may take however small the grid is.
const MIN_BUDGET: usize = 1 << 16;
/// A grid is cluttered if more than one walkable cell in this many is a jump point.
const CLUTTER_RATIO: usize = 8;
/// A graph of at most this many jump points never counts as cluttered.
const SMALL_GRAPH: usize = 1 << 14;

/// Builds a [`JumpGraph`] a slice at a time. Its work is counted in cells that A* would expand in
/// the same time.
#[derive(Clone, Debug)]
pub(in crate::search) struct JumpGraphBuilder {
    graph: JumpGraph,
    stage: Stage,
    budget: usize,
}

#[derive(Clone, Debug)]
enum Stage {
    Scanning,
    Joining,
    Landmarks(Box<LandmarkBuilder>),
    Done,
}

impl JumpGraphBuilder {
    /// Begins the graph for a grid that [suits](JumpGraph::suits) jump points, within `budget`
    /// bytes.
    pub(in crate::search) fn new(grid: &Grid, budget: usize) -> Self {
        Self {
            graph: JumpGraph {
                rates: grid.geometry().small_rates(),
                has_slack_ties: !grid.geometry().has_dearer_detours(),
                stops: Stops::new(grid.size()),
                cells: Vec::new(),
                rows: vec![0],
                edges: Edges { starts: vec![0], edges: Vec::new() },
                landmark_distances: Vec::new(),
            },
            stage: Stage::Scanning,
            budget: (grid.size().area() * BYTES_PER_CELL).max(MIN_BUDGET).min(budget),
        }
    }

    pub(in crate::search) const fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    /// Does the next slice, and returns the work that it took. `None` if the graph is given up:
    /// because it takes too much memory, because its distances don't fit 32 bits, or because it has
    /// so many corners that it would be little quicker than A* and `has_alternative` says that
    /// another engine can serve.
    pub(in crate::search) fn step(
        &mut self,
        grid: &Grid,
        has_alternative: impl FnOnce() -> bool,
    ) -> Option<usize> {
        let (graph, size) = (&mut self.graph, grid.size());
        match &mut self.stage {
            Stage::Scanning if graph.rows.len() <= size.height() as usize => {
                return Some(scan_row(graph, grid));
            }
            Stage::Scanning => {
                let is_cluttered =
                    graph.cells.len() > (grid.walkable_count() / CLUTTER_RATIO).max(SMALL_GRAPH);
                if is_cluttered && has_alternative() {
                    return None;
                }
                self.stage = Stage::Joining;
            }
            Stage::Joining if graph.bytes() > self.budget => return None,
            Stage::Joining if graph.edges.nodes() < graph.cells.len() => {
                return Some(join_next(graph, grid));
            }
            Stage::Joining => {
                graph.cells.shrink_to_fit();
                graph.edges.starts.shrink_to_fit();
                graph.edges.edges.shrink_to_fit();
                self.stage = Stage::Landmarks(Box::new(LandmarkBuilder::new(
                    graph.cells.len(),
                    graph.rates.straight,
                )));
            }
            Stage::Landmarks(builder) if !builder.is_done() => return builder.step(&graph.edges),
            Stage::Landmarks(builder) => {
                graph.landmark_distances = std::mem::take(&mut builder.landmark_distances);
                self.stage = Stage::Done;
            }
            Stage::Done => {}
        }
        Some(0)
    }

    /// The graph, once it is done.
    pub(in crate::search) fn into_graph(self) -> JumpGraph {
        self.graph
    }
}

fn scan_row(graph: &mut JumpGraph, grid: &Grid) -> usize {
    let (y, width) = (graph.rows.len() as i32 - 1, grid.size().width());
    for cell in (0..width).map(|x| Cell::new(x, y)) {
        let is_corner = is_jump_point(grid, cell);
        if is_corner {
            graph.cells.push(cell);
        }
        if is_corner || !grid.is_walkable(cell) {
            graph.stops.add(cell);
        }
    }
    graph.rows.push(graph.cells.len() as u32);
    1 + width as usize / 8
}

/// Finds the edges of the first node that has none yet.
fn join_next(graph: &mut JumpGraph, grid: &Grid) -> usize {
    let (cell, mut edges) =
        (graph.cells[graph.edges.nodes()], std::mem::take(&mut graph.edges.edges));
    let first = edges.len();
    let scans = graph.stops.joined_to(grid, cell, |other| {
        edges.push(Edge::new(
            graph.node(other),
            graph.length(cell, other),
            Course::of(cell, other),
        ));
    });
    edges[first..].sort_unstable_by_key(|edge| edge.course());
    let work = 2 + scans / 4 + edges.len() - first;
    graph.edges.starts.push(edges.len() as u32);
    graph.edges.edges = edges;
    work
}
