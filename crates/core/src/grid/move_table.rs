//! Which cells can be stood on, and the legal steps from each: made for a whole grid at once, and
//! kept up to date cell by cell.

use multiversion::multiversion;

use super::{BitRows, Cell, Direction, Geometry, Moves, Side, Size, Surface, Tile};

/// The parts of a grid that decide whether a step is legal, apart from which cells can be stood on.
#[derive(Clone, Copy)]
pub(super) struct GridView<'a> {
    pub(super) size: Size,
    pub(super) geometry: Geometry,
    pub(super) surfaces: &'a [Surface],
    pub(super) has_barred_sides: bool,
}

#[derive(Clone, Debug)]
pub(super) struct MoveTable {
    pub(super) blocked: BitRows,
    /// The legal steps from each cell, row by row.
    pub(super) moves: Vec<Moves>,
}

impl MoveTable {
    /// The table for an agent that holds every key.
    pub(super) fn new(view: GridView<'_>) -> Self {
        let (blocked, mut moves) = all_moves(view.size, view.surfaces, view.geometry);
        if view.has_barred_sides {
            for (cell, moves) in view.size.cells().zip(&mut moves) {
                *moves = view.without_barred(cell, *moves);
            }
        }
        Self { blocked, moves }
    }

    /// Notes whether a cell can be stood on, and works out again the steps about it.
    pub(super) fn set(&mut self, view: GridView<'_>, cell: Cell, is_walkable: bool) {
        self.blocked.set(cell, !is_walkable);
        for y in (cell.y - 1).max(0)..(cell.y + 2).min(view.size.height()) {
            let rows = self.floor_around(cell.x - 2, y);
            for x in (cell.x - 1).max(0)..(cell.x + 2).min(view.size.width()) {
                let (near, rows) = (Cell::new(x, y), rows.map(|row| row >> (x + 1 - cell.x)));
                self.moves[view.size.at(near)] = view.legal_moves(near, rows);
            }
        }
    }

    /// The directions of the steps that would be legal from a cell, if it could be stood on.
    pub(super) fn moves_out_of(&self, view: GridView<'_>, cell: Cell) -> Moves {
        let [above, row, below] = self.floor_around(cell.x - 1, cell.y);
        view.legal_moves(cell, [above, row | 2, below])
    }

    /// The walkable cells of rows `y - 1`, `y` and `y + 1`, as a bit for each of the eight columns
    /// from `x` on.
    #[inline]
    fn floor_around(&self, x: i32, y: i32) -> [u8; 3] {
        [-1, 0, 1].map(|dy| !self.blocked.window(x, y + dy) as u8)
    }
}

impl GridView<'_> {
    /// The legal steps from a cell, given the walkable cells of the 3x3 block around it as three
    /// rows of bits.
    #[inline]
    fn legal_moves(self, cell: Cell, rows: [u8; 3]) -> Moves {
        if rows[1] & 2 == 0 {
            return Moves::default();
        }
        let moves = self.geometry.moves(cell, Moves(u8::MAX).among(rows, rows).0);
        if self.has_barred_sides { self.without_barred(cell, moves) } else { moves }
    }

    /// Removes the moves that enter a cell through a barred side. A diagonal step is barred if any
    /// straight step of its two ways round is.
    fn without_barred(self, cell: Cell, moves: Moves) -> Moves {
        let tile =
            |cell| self.size.index(cell).map_or(Tile::VOID, |index| self.surfaces[index].tile());
        let is_barred = |direction: &Direction| {
            let ((dx, dy), to) = (direction.delta(), cell.step(*direction));
            if self.geometry.cells().is_hex() {
                return tile(to).bars_all_sides();
            }
            let across = if dx > 0 { Side::Left } else { Side::Right };
            let along = if dy > 0 { Side::Top } else { Side::Bottom };
            dx != 0 && (tile(to).bars(across) || tile(cell.offset(dx, 0)).bars(across))
                || dy != 0 && (tile(to).bars(along) || tile(cell.offset(0, dy)).bars(along))
        };
        Moves(moves.iter().filter(|way| !is_barred(way)).map(|way| 1 << way.index()).sum())
    }
}

/// The cells that can't be stood on with every key, and each cell's steps if no side is barred. Every
/// loop here runs over a row of bytes, and becomes vector code.
#[multiversion(targets("x86_64+avx2"))]
fn all_moves(size: Size, surfaces: &[Surface], geometry: Geometry) -> (BitRows, Vec<Moves>) {
    // With a rim round the grid, its rows can be run through as one.
    let (width, stride) = (size.width() as usize, size.width() as usize + 1);
    let length = stride * size.height() as usize;
    let mut walls = vec![u8::MAX; length + 2 * stride + 64];
    for (row, surfaces) in
        walls[stride + 1..].chunks_exact_mut(stride).zip(surfaces.chunks_exact(width))
    {
        for (wall, surface) in row.iter_mut().zip(surfaces) {
            *wall = !surface.walkable_mask() as u8;
        }
    }
    let shifted =
        |(dx, dy): (i32, i32)| &walls[(dy + 1) as usize * stride + (dx + 1) as usize..][..length];
    let mut moves: Vec<_> = shifted((0, 0)).iter().map(|wall| Moves(!wall)).collect();
    for direction in Direction::ALL {
        for (moves, wall) in moves.iter_mut().zip(shifted(direction.delta())) {
            moves.0 &= !(wall & 1 << direction.index());
        }
    }
    geometry.keep_legal(&mut moves, stride);
    for y in 1..size.height() as usize {
        moves.copy_within(y * stride..y * stride + width, y * width);
    }
    moves.truncate(size.area());
    (BitRows::from_bytes(size, &walls[stride + 1..], stride), moves)
}
