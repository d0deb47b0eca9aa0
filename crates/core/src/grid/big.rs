//! The grid as an agent of several cells meets it.

use super::{Cell, Grid, Side, Size, Tile};

impl Grid {
    /// The grid as an agent of `side` by `side` cells meets it, its position being its top left
    /// cell: walkable where all of it fits, at the cost of the dearest cell under it. It takes a step
    /// only if each of its cells could, and never stands across a thin wall. It has no meaning on hexagons.
    #[must_use]
    pub fn for_size(&self, side: usize) -> Self {
        let (whole, width) = (self.size(), side.clamp(1, Size::MAX + 1) as i32);
        // A thin wall lies between two cells, so a single tile can't show it. Where there may be
        // any, start from overlapping 2x2 squares: each thin wall is inside one of them.
        let (first, overlap) = if self.has_barred_sides() && width > 1 { (2, 1) } else { (1, 0) };
        let mut tiles: Vec<_> = match first {
            1 => self.tiles().collect(),
            _ => whole.cells().map(|cell| Tile::under(cell, 2, |at| self.tile(at))).collect(),
        };
        for (dx, dy) in [(1, 0), (0, 1)] {
            // Each pass joins two stretches, which about doubles the length covered.
            let mut covered = first;
            while covered < width {
                let shift = (covered - overlap).min(width - covered);
                for (index, cell) in whole.cells().enumerate() {
                    let other = whole.index(cell.offset(dx * shift, dy * shift));
                    tiles[index] =
                        tiles[index].combined_with(other.map_or(Tile::VOID, |i| tiles[i]));
                }
                covered += shift;
            }
        }
        self.with_tiles(tiles)
    }

    /// The tiles of [`for_size`](Self::for_size) that an edit to `cell` can change, each with its
    /// position.
    pub fn for_size_about(&self, side: usize, cell: Cell) -> impl Iterator<Item = (Cell, Tile)> {
        let corners = cell.offset(1 - side as i32, 1 - side as i32).square(side);
        (corners.filter(|&corner| self.size().contains(corner)))
            .map(move |corner| (corner, Tile::under(corner, side, |at| self.tile(at))))
    }
}

impl Tile {
    /// The tile of [`Grid::for_size`] at `corner`, worked out from the `side` by `side` tiles that
    /// the agent would cover there.
    pub(crate) fn under(corner: Cell, side: usize, tile: impl Fn(Cell) -> Self) -> Self {
        let far = corner.offset(side as i32 - 1, side as i32 - 1);
        let is_parted = |cell: Cell, side: Side| {
            let next = side.of(cell);
            next.x <= far.x
                && next.y <= far.y
                && tile(cell).bars(side)
                && tile(next).bars(side.opposite())
        };
        let stood_on = |cell| {
            let straddles = is_parted(cell, Side::Right) || is_parted(cell, Side::Bottom);
            if straddles { tile(cell).combined_with(Self::WALL) } else { tile(cell) }
        };
        corner.square(side).map(stood_on).reduce(Self::combined_with).unwrap_or(Self::VOID)
    }
}
