//! The parts: rectangles within rectangles, and which cells are on their borders.

use std::ops::Range;

use crate::grid::{Area, Cell, Grid, Size};

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub(super) rect: Area,
    pub(super) parent: usize,
    /// The parts that it is made of, which come after it in the list. A leaf has none.
    pub(super) halves: Range<usize>,
}

/// The part that holds all others. It is not cut along a line: its one "half" is the whole grid, and
/// what it adds to that is the portals.
pub(super) const TOP: usize = 0;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    size: Size,
    pub(super) parts: Vec<Part>,
    /// The ends of portals, sorted. A path can leave any part by one, so they count as border.
    portals: Vec<Cell>,
}

impl Layout {
    /// A layout of two parts: the top, and the whole grid as one leaf.
    pub(super) fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let part = |halves| Part { rect: size.into(), parent: TOP, halves };
        let mut portals: Vec<_> = grid.hops().iter().flat_map(|hop| [hop.from, hop.to]).collect();
        portals.sort_unstable();
        portals.dedup();
        Self { size, parts: vec![part(1..2), part(0..0)], portals }
    }

    pub(super) fn split(&mut self, parent: usize, halves: [Area; 2]) {
        self.parts[parent].halves = self.parts.len()..self.parts.len() + 2;
        self.parts.extend(halves.map(|rect| Part { rect, parent, halves: 0..0 }));
    }

    /// A leaf that a cell lies in. A cell on a cut lies in several, and any of them will do.
    #[inline]
    pub(super) fn leaf_of(&self, cell: Cell) -> usize {
        let mut part = TOP;
        while !self.parts[part].halves.is_empty() {
            let first = self.parts[part].halves.start;
            let last = self.parts[first].rect.last;
            part = first + usize::from((cell.x - last.x).max(cell.y - last.y) > 0);
        }
        part
    }

    /// The smallest part that holds both of two parts: their lowest common ancestor.
    pub(super) fn around(&self, mut one: usize, mut other: usize) -> usize {
        while one != other {
            // A part comes after its parent, so the later of two does not hold the earlier.
            (one, other) = (one.min(other), self.parts[one.max(other)].parent);
        }
        one
    }

    /// What is left of a rectangle without its border. The grid's own edge is no border.
    pub(super) fn inside(&self, Area { first, last }: Area) -> Area {
        let (right, bottom) = (last.x + 1 < self.size.width(), last.y + 1 < self.size.height());
        Area {
            first: first.offset((first.x > 0).into(), (first.y > 0).into()),
            last: last.offset(-i32::from(right), -i32::from(bottom)),
        }
    }

    /// Which stretch of a part's border a cell of the part is on: 0 to 3 for the four sides, 4 for
    /// a portal's end, or `None` if it is not on the border. Gates are sorted by this, so that
    /// neighbours on the grid are neighbours in a table.
    pub(super) fn border(&self, part: usize, cell: Cell) -> Option<usize> {
        let Area { first, last } = self.inside(self.parts[part].rect);
        let sides = [cell.y < first.y, cell.x < first.x, cell.y > last.y, cell.x > last.x];
        let side = sides.iter().position(|&is_on| is_on);
        side.or_else(|| {
            (part != TOP && self.portals.binary_search(&cell).is_ok()).then_some(sides.len())
        })
    }

    /// How many ends of portals lie in a rectangle.
    pub(super) fn portals_in(&self, rect: Area) -> usize {
        let onwards = &self.portals[self.portals.partition_point(|end| end.x < rect.first.x)..];
        let columns = onwards.iter().take_while(|end| end.x <= rect.last.x);
        columns.filter(|&&end| rect.contains(end)).count()
    }
}
