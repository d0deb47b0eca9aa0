//! The prepared graph over a grid's jump points.

use super::edges::Edges;
use super::landmarks::LandmarkDistances;
use super::scan::Stops;
use crate::grid::{Cell, Grid, OpenGround};

#[derive(Clone, Debug)]
pub(in crate::search) struct JumpGraph {
    /// What a straight and a diagonal step count for. The numbers are small, so that distances fit
    /// 32 bits.
    pub(super) rates: OpenGround,
    /// Whether a path that is not pulled taut round the corners can be as cheap as one that is. A
    /// node that is reached again at the same cost must then keep the onward courses of both
    /// arrivals.
    pub(super) has_slack_ties: bool,
    pub(super) stops: Stops,
    /// The jump points, row by row. A node is an index into these.
    pub(super) cells: Vec<Cell>,
    /// The first node of each row.
    pub(super) rows: Vec<u32>,
    pub(super) edges: Edges,
    pub(super) landmark_distances: Vec<LandmarkDistances>,
}

impl JumpGraph {
    /// Whether a grid's cheapest paths turn only at the corners of obstacles.
    pub(in crate::search) fn suits(grid: &Grid) -> bool {
        grid.is_even()
    }

    /// The length of the open-ground way between two cells.
    #[inline]
    pub(super) fn length(&self, from: Cell, to: Cell) -> u32 {
        self.rates.between(from, to) as u32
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
        let for_each_node = size_of::<Cell>() + size_of::<LandmarkDistances>() + size_of::<u32>();
        self.stops.bytes()
            + size_of_val(&*self.rows)
            + size_of_val(&*self.edges.edges)
            + self.cells.len() * for_each_node
    }
}
