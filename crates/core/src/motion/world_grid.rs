//! A grid laid over a world that has units of its own.

use super::rounded_rect::RoundedRect;
use super::{Bodies, Filter, Track};
use crate::grid::{Cell, Diagonals, Grid, Point, Size, Tile};
use crate::search::{Outcome, Pathfinder};

/// Where a grid's cells lie in the world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// The top left corner of the first cell.
    origin: Point,
    /// The width and height of each cell.
    pub(super) cell: Point,
}

impl Frame {
    /// The frame in which positions are in cells.
    pub(super) const CELLS: Self =
        Self { origin: Point::new(-0.5, -0.5), cell: Point::new(1.0, 1.0) };

    fn cell_at(self, point: Point) -> Cell {
        let along = point - self.origin;
        Cell::new((along.x / self.cell.x).floor() as i32, (along.y / self.cell.y).floor() as i32)
    }

    pub(super) fn rect(self, cell: Cell) -> RoundedRect {
        let along = Point::new(
            (f64::from(cell.x) + 0.5) * self.cell.x,
            (f64::from(cell.y) + 0.5) * self.cell.y,
        );
        RoundedRect { centre: self.origin + along, half: self.cell * 0.5, radius: 0.0 }
    }

    /// The cells under a bounding box, as far as they are on or beside a grid of the largest size.
    pub(super) fn cells_under(self, area: RoundedRect) -> impl Iterator<Item = Cell> {
        let (low, high) = area.corners();
        let (low, high) = (self.cell_at(low), self.cell_at(high));
        let clip = |low: i32, high: i32| {
            let first = low.max(high.min(-1));
            first..=high.min(first.max(Size::MAX as i32))
        };
        clip(low.y, high.y).flat_map(move |y| clip(low.x, high.x).map(move |x| Cell::new(x, y)))
    }

    /// A distance from a point beyond which nothing of any grid is left.
    pub(super) fn reach_from(self, point: Point) -> f64 {
        let across = self.cell.length() * Size::MAX as f64;
        (point.distance(self.origin) + across).min(3.0 * across)
    }
}

/// Which outline of a body decides the cells that it blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// By its bounding box.
    Bounds,
    /// By its exact shape.
    Precise,
}

/// A grid over a world in pixels or any other unit, searched by the usual [`Pathfinder`].
///
/// Paths are shortest in cells. With cells that are not square, that may not be so in the world.
#[derive(Clone, Debug)]
pub struct WorldGrid {
    pub(super) frame: Frame,
    finder: Pathfinder,
}

impl WorldGrid {
    /// A free grid whose top left corner is at `origin`, with diagonal steps that cut no corner.
    pub fn new(origin: Point, size: Size, cell_width: f64, cell_height: f64) -> Self {
        let cell = Point::new(cell_width.max(1e-6), cell_height.max(1e-6));
        Self { frame: Frame { origin, cell }, finder: Pathfinder::new(Grid::new(size)) }
    }

    /// This grid under another rule for diagonal steps.
    #[must_use]
    pub fn with_diagonals(self, diagonals: Diagonals) -> Self {
        Self { finder: Pathfinder::new(self.grid().clone().with_diagonals(diagonals)), ..self }
    }

    /// The cells.
    pub const fn grid(&self) -> &Grid {
        self.finder.grid()
    }

    /// The cell that a point of the world lies in, which may be outside the grid.
    pub(super) fn cell_at(&self, point: Point) -> Cell {
        self.frame.cell_at(point)
    }

    /// Where in the world a cell's centre is.
    pub fn centre(&self, cell: Cell) -> Point {
        self.frame.rect(cell).centre
    }

    /// Whether a cell is blocked, as all outside the grid are.
    pub fn is_blocked(&self, cell: Cell) -> bool {
        !self.grid().is_walkable(cell)
    }

    /// Blocks or frees a cell.
    pub fn set_cell(&mut self, cell: Cell, blocked: bool) {
        self.finder.set(cell, if blocked { Tile::WALL } else { Tile::FLOOR });
    }

    /// Blocks or frees every cell that a rectangle overlaps at all. Its corners may be in any order.
    pub fn set_rectangle(&mut self, corner: Point, opposite: Point, blocked: bool) {
        self.set_under(RoundedRect::between(corner, opposite), blocked);
    }

    /// Blocks every cell that a body overlaps at all, for each body that passes a filter.
    pub fn block_bodies(&mut self, bodies: &Bodies, filter: Filter, fit: Fit) {
        for (_, body) in bodies.iter().filter(|(_, body)| filter.accepts(body)) {
            if fit == Fit::Bounds {
                let (low, high) = body.shape.outline.shifted(body.position).corners();
                self.set_rectangle(low, high, true);
            } else {
                body.shape.rects(body.position).for_each(|rect| self.set_under(rect, true));
            }
        }
    }

    /// Frees every cell.
    pub fn clear(&mut self) {
        self.finder =
            Pathfinder::new(Grid::new(self.grid().size()).with_diagonals(self.grid().diagonals()));
    }

    /// Whether each cell is blocked, as `rows[y][x]`.
    pub fn to_rows(&self) -> Vec<Vec<bool>> {
        let size = self.grid().size();
        (0..size.height())
            .map(|y| (0..size.width()).map(|x| self.is_blocked(Cell::new(x, y))).collect())
            .collect()
    }

    /// Calls `draw` with each cell's top left and bottom right corners, and whether it is blocked.
    pub fn draw(&self, mut draw: impl FnMut(Point, Point, bool)) {
        for cell in self.grid().size().cells() {
            let (low, high) = self.frame.rect(cell).corners();
            draw(low, high, self.is_blocked(cell));
        }
    }

    /// A shortest track that starts exactly at `from`, runs through cell centres, and ends exactly
    /// at `to`.
    ///
    /// # Errors
    /// With the reason that there is none.
    pub fn path(&mut self, from: Point, to: Point) -> Result<Track, Outcome> {
        let path = self.finder.find(self.cell_at(from), self.cell_at(to));
        if !path.is_found() {
            return Err(path.outcome());
        }
        // The centres of the first and last cells are left out where that cuts no corner.
        let centres = |cell: &Cell| self.centre(*cell);
        let in_cells = |point: Point| {
            let along = point - self.frame.origin;
            Point::new(along.x / self.frame.cell.x - 0.5, along.y / self.frame.cell.y - 0.5)
        };
        let is_clear = |end: Point, cell: Cell| {
            self.grid().obstacle_between(in_cells(end), cell.into()).is_none()
        };
        let cells = match *path.cells() {
            [_] => &[],
            [_, second, ..] if is_clear(from, second) => &path.cells()[1..],
            _ => path.cells(),
        };
        let cells = match *cells {
            [.., before, _] if is_clear(to, before) => &cells[..cells.len() - 1],
            _ => cells,
        };
        Ok(Track::new(from, cells.iter().map(centres).chain([to])))
    }

    fn set_under(&mut self, rect: RoundedRect, blocked: bool) {
        let frame = self.frame;
        for cell in frame.cells_under(rect).filter(|&cell| frame.rect(cell).overlaps(rect)) {
            self.set_cell(cell, blocked);
        }
    }
}
