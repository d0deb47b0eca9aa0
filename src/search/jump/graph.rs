//! The prepared graph over a grid's jump points.

use super::course::Course;
use super::edges::{Edge, Edges};
use super::landmarks::{self, Bearings};
use super::length;
use super::scan::{Stops, is_jump_point};
use crate::grid::{Cell, Diagonals, Grid};

#[derive(Clone, Debug)]
pub(in crate::search) struct JumpGraph {
    pub(super) stops: Stops,
    /// The jump points, row by row. A node is an index into these.
    pub(super) cells: Vec<Cell>,
    /// The first node of each row.
    rows: Vec<u32>,
    pub(super) edges: Edges,
    pub(super) bearings: Vec<Bearings>,
}

impl JumpGraph {
    /// What the graph may take for each cell. With the grid and its regions that stays under 64.
    const BYTES_PER_CELL: usize = 53;

    pub(in crate::search) fn suits(grid: &Grid) -> bool {
        grid.diagonals() == Diagonals::Strict && grid.uniform_cost().is_some() && grid.is_flat()
    }

    /// Whether there are so many corners that a search over them is not much quicker than A*.
    pub(in crate::search) fn is_cluttered(grid: &Grid) -> bool {
        let corners = grid.size().cells().filter(|&cell| is_jump_point(grid, cell)).count();
        corners > (grid.walkable_count() / 8).max(1 << 14)
    }

    /// The graph, unless the grid doesn't suit it, or it would take too much memory, or distances
    /// would not fit 32 bits.
    pub(in crate::search) fn new(grid: &Grid, budget: usize) -> Option<Self> {
        if !Self::suits(grid) {
            return None;
        }
        let size = grid.size();
        let mut cells: Vec<_> = size.cells().filter(|&cell| is_jump_point(grid, cell)).collect();
        cells.shrink_to_fit();
        let rows =
            (0..=size.height()).map(|y| cells.partition_point(|cell| cell.y < y) as u32).collect();
        let edges = Edges { starts: vec![0], edges: Vec::new() };
        let mut graph = Self { stops: Stops::new(grid), cells, rows, edges, bearings: Vec::new() };

        let budget = (size.area() * Self::BYTES_PER_CELL).max(1 << 16).min(budget);
        let most_edges = budget.checked_sub(graph.bytes())? / size_of::<Edge>();
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for &cell in &graph.cells {
            graph.stops.joined_to(grid, cell, |other| {
                edges.push(Edge::new(
                    graph.node(other),
                    length(cell, other),
                    Course::of(cell, other),
                ));
            });
            edges[starts[starts.len() - 1] as usize..].sort_unstable_by_key(|edge| edge.course());
            if edges.len() > most_edges {
                return None;
            }
            starts.push(edges.len() as u32);
        }
        starts.shrink_to_fit();
        edges.shrink_to_fit();
        graph.edges = Edges { starts, edges };
        graph.bearings = landmarks::survey(&graph.edges)?;
        Some(graph)
    }

    /// The node of a jump point.
    #[inline]
    pub(super) fn node(&self, cell: Cell) -> u32 {
        self.find(cell).unwrap_or_else(|node| node)
    }

    /// The node of a cell inside the grid, or where it would be if the cell were a jump point.
    #[inline]
    pub(super) fn find(&self, cell: Cell) -> Result<u32, u32> {
        let (first, end) = (self.rows[cell.y as usize], self.rows[cell.y as usize + 1]);
        let found =
            self.cells[first as usize..end as usize].binary_search_by_key(&cell.x, |cell| cell.x);
        found.map(|at| first + at as u32).map_err(|at| first + at as u32)
    }

    pub(in crate::search) fn bytes(&self) -> usize {
        let for_each_node = size_of::<Cell>() + size_of::<Bearings>() + size_of::<u32>();
        self.stops.bytes()
            + size_of_val(&*self.rows)
            + size_of_val(&*self.edges.edges)
            + self.cells.len() * for_each_node
    }
}
