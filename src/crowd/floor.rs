//! The walkable cells as a 4-way graph.

use crate::grid::{Cell, Grid, Regions, Size};

/// A walkable cell's number.
pub(super) type Node = u32;
/// No node, or no agent.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Floor {
    size: Size,
    nodes: Vec<Node>,
    cells: Vec<Cell>,
    /// Each node's neighbours, filled up with the node itself.
    sides: Vec<[Node; 4]>,
    regions: Vec<u32>,
}

impl Floor {
    /// Nodes are numbered a square at a time, so that what a distance field knows of the cells
    /// around an agent lies in one cache line.
    const SQUARE: i32 = 16;

    pub(super) fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let mut cells = Vec::with_capacity(grid.walkable_count());
        for corner in
            size.cells().filter(|cell| cell.x % Self::SQUARE == 0 && cell.y % Self::SQUARE == 0)
        {
            let square = (0..Self::SQUARE * Self::SQUARE)
                .map(|i| corner.offset(i % Self::SQUARE, i / Self::SQUARE));
            cells.extend(square.filter(|&cell| grid.is_walkable(cell)));
        }
        let mut nodes = vec![NONE; size.area()];
        for (node, &cell) in (0..).zip(&cells) {
            nodes[size.at(cell)] = node;
        }
        let sides_of = |(node, &cell): (Node, &Cell)| {
            let mut sides = [node; 4];
            let open = grid.neighbours(cell).filter(|side| side.x == cell.x || side.y == cell.y);
            sides.iter_mut().zip(open).for_each(|(slot, side)| *slot = nodes[size.at(side)]);
            sides
        };
        let sides = (0..).zip(&cells).map(sides_of).collect();
        let labels = Regions::four_way(grid).into_labels();
        let regions = cells.iter().map(|&cell| labels[size.at(cell)]).collect();
        Self { size, nodes, cells, sides, regions }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn node(&self, cell: Cell) -> Option<Node> {
        Some(self.nodes[self.size.index(cell)?]).filter(|&node| node != NONE)
    }

    pub(super) fn cell(&self, node: Node) -> Cell {
        self.cells[node as usize]
    }

    /// The neighbours, and then the node itself in place of each that is missing.
    #[inline]
    pub(super) fn padded_sides(&self, node: Node) -> [Node; 4] {
        self.sides[node as usize]
    }

    #[inline]
    pub(super) fn sides(&self, node: Node) -> impl Iterator<Item = Node> + use<> {
        self.sides[node as usize].into_iter().take_while(move |&side| side != node)
    }

    pub(super) fn are_joined(&self, a: Node, b: Node) -> bool {
        self.regions[a as usize] == self.regions[b as usize]
    }
}
