//! The cells that tiles and shapes cover, by either rule of [`Coverage`].

use std::ops::Range;

use bungalow_core::grid::{Area, Cell, Geometry, Point, Side, Size};

use super::scene::{
    Coverage, HALF, Layer, Scene, Tile, cell_containing, corner_of, floor, square_at,
};
use super::shape::{Shape, Transform, distance_to_segment, segments_cross};
use crate::{Problem, Result};

/// How far, in cells, an area must reach into a cell to cover it under [`Coverage::Overlap`].
pub(super) const MIN_OVERLAP: f64 = 0.25;
/// The most cells that are drawn for one map: 32 passes over the largest grid.
const MAX_WORK: usize = 32 * Size::MAX * Size::MAX;
/// About how many cells could be drawn in the time that a shape's corner takes.
const WORK_PER_CORNER: usize = 8;
/// A tiny offset for shapes, so that an edge through a cell's centre passes on one side of it and
/// leaves no gap. Its slope is one that drawn edges are unlikely to have.
const NUDGE: Point = Point::new(-1.0e-6, -1.618e-6);

/// Which cells are blocked, and which steps a thin wall bars.
#[derive(Clone)]
pub(super) struct Mask {
    size: Size,
    geometry: Geometry,
    cells: Vec<u8>,
}

impl Mask {
    pub(super) const WALL: u8 = 1;
    /// A cell that can't be walked, and is no wall: water, say.
    pub(super) const GAP: u8 = 2;
    const THIN_LEFT: u8 = 4;
    const THIN_TOP: u8 = 8;
    /// On hexagons, a thin wall on any side.
    const THIN_HEX: u8 = 16;

    pub(super) fn new(&Raster { size, geometry, .. }: &Raster) -> Self {
        Self { size, geometry, cells: vec![0; size.area()] }
    }

    pub(super) fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, bit: u8) {
        for index in cells.into_iter().filter_map(|cell| self.size.index(cell)) {
            self.cells[index] |= bit;
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.cells.iter_mut().zip(&other.cells).for_each(|(own, other)| *own |= other);
    }

    pub(super) fn has(&self, cell: Cell, bits: u8) -> bool {
        self.size.index(cell).is_some_and(|index| self.cells[index] & bits != 0)
    }

    /// For each cell in reading order, whether it can't be walked.
    pub(super) fn blocked(&self) -> impl Iterator<Item = bool> {
        self.cells.iter().map(|bits| bits & (Self::WALL | Self::GAP) != 0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.iter().all(|&bits| bits == 0)
    }

    pub(super) fn has_floor(&self) -> bool {
        self.blocked().any(|is_blocked| !is_blocked)
    }

    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.has(cell, Self::WALL | Self::GAP)
    }

    pub(super) fn has_thin_walls(&self) -> bool {
        self.cells.iter().any(|bits| bits & (Self::THIN_LEFT | Self::THIN_TOP) != 0)
    }

    /// Two hexagons of floor that a thin wall may part, if there are any.
    pub(super) fn parted_hexagons(&self) -> Option<(Cell, Cell)> {
        let is_by_wall = |&cell: &Cell| self.has(cell, Self::THIN_HEX) && self.is_floor(cell);
        if !self.geometry.cells().is_hex() {
            return None;
        }
        let mut cells = self.size.cells().filter(is_by_wall);
        cells.find_map(|cell| Some((cell, self.geometry.sides(cell).find(is_by_wall)?)))
    }

    pub(super) fn has_thin_wall(&self, cell: Cell, side: Side) -> bool {
        match side {
            Side::Left => self.has(cell, Self::THIN_LEFT),
            Side::Top => self.has(cell, Self::THIN_TOP),
            Side::Right => self.has(side.of(cell), Self::THIN_LEFT),
            Side::Bottom => self.has(side.of(cell), Self::THIN_TOP),
        }
    }

    /// Whether this mask, which blocks all that `fewer` does and more, splits a region of floor
    /// that is connected in `fewer`.
    pub(super) fn divides(&self, fewer: &Self) -> bool {
        /// A cut-off region of up to this many cells is ignored, since art often encloses a cell or
        /// two.
        const POCKET: usize = 3;
        let mut old_region = vec![0; self.size.area()];
        let mut count = 0;
        fewer.regions(|cells| {
            for &cell in cells {
                old_region[self.size.at(cell)] = count;
            }
            count += 1;
        });
        let mut parts = vec![0; count as usize];
        self.regions(|cells| {
            let old: u32 = old_region[self.size.at(cells[0])];
            parts[old as usize] += u32::from(cells.len() > POCKET);
        });
        parts.iter().any(|&parts| parts > 1)
    }

    /// Calls `visit` with the cells of each connected region of floor.
    fn regions(&self, mut visit: impl FnMut(&[Cell])) {
        let (mut is_taken, mut region) = (self.blocked().collect::<Vec<_>>(), Vec::new());
        let mut take = |cell| {
            self.size.index(cell).is_some_and(|at| !std::mem::replace(&mut is_taken[at], true))
        };
        for first in self.size.cells() {
            if !take(first) {
                continue;
            }
            region.push(first);
            let mut next = 0;
            while let Some(&cell) = region.get(next) {
                let is_open = |&other: &Cell| {
                    Side::facing(cell, other).is_none_or(|side| !self.has_thin_wall(cell, side))
                };
                region
                    .extend(self.geometry.sides(cell).filter(is_open).filter(|&other| take(other)));
                next += 1;
            }
            visit(&region);
            region.clear();
        }
    }
}

/// Puts a scene's tiles and shapes on its grid.
pub(super) struct Raster {
    pub(super) size: Size,
    pub(super) geometry: Geometry,
    pub(super) to_cells: Transform,
    coverage: Coverage,
    /// How many more cells may be drawn. A small file can ask for a million shapes the size of the level.
    budget: std::cell::Cell<usize>,
}

impl Raster {
    pub(super) fn of(scene: &Scene) -> Result<Self> {
        let size = Size::new(scene.columns, scene.rows)?;
        let geometry = Geometry::default().with_cells(scene.cells);
        let budget = MAX_WORK.into();
        Ok(Self { size, geometry, to_cells: scene.to_cells(), coverage: scene.coverage, budget })
    }

    /// Charges work, counted in cells drawn, to the budget. Fails once it is used up.
    pub(super) fn spend(&self, work: usize) -> Result<()> {
        let over = || Problem::new("the shapes are too many and too large", "draw walls as tiles");
        self.budget.set(self.budget.get().checked_sub(work).ok_or_else(over)?);
        Ok(())
    }

    /// The cell that contains a point, which is in cell coordinates.
    pub(super) fn cell_at(&self, point: Point) -> Cell {
        cell_containing(self.geometry.cells(), point)
    }

    /// The cell that contains a point, which is in the scene's pixels.
    pub(super) fn cell_at_pixel(&self, pixel: Point) -> Cell {
        self.cell_at(self.to_cells.apply(pixel))
    }

    fn columns(&self, range: Range<i32>) -> Range<i32> {
        range.start.max(0)..range.end.min(self.size.width())
    }

    fn rows(&self, range: Range<i32>) -> Range<i32> {
        range.start.max(0)..range.end.min(self.size.height())
    }

    /// The cells whose centres a tile stands on.
    pub(super) fn under_tile(&self, layer: &Layer, tile: &Tile) -> Result<Vec<Cell>> {
        let (placement, mut cells) = (layer.placement.then(self.to_cells), Vec::new());
        for &cell in &tile.cells {
            let placed = Transform::translation(layer.corner(cell)).then(placement);
            if self.geometry.cells().is_hex() {
                let area = Shape::rectangle(HALF * 2.0).transformed(placed);
                cells.extend(self.hexagons_under(&area, 0.0)?);
                continue;
            }
            let (a, b) =
                (square_at(placed.origin + HALF), square_at(placed.apply(HALF * 2.0) + HALF));
            let Area { first: low, last: high } = Area::between(a, b);
            let (columns, rows) = (self.columns(low.x..high.x), self.rows(low.y..high.y));
            self.spend(1 + (1 + columns.len()) * rows.len())?;
            cells.extend(rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))));
        }
        Ok(cells)
    }

    /// The cells that an area covers. The shape is in cell coordinates, and a line covers none.
    pub(super) fn under_shape(&self, shape: &Shape) -> Result<Vec<Cell>> {
        let (Shape::Area(corners), Some([low, high])) = (shape, shape.bounds()) else {
            return Ok(Vec::new());
        };
        if self.geometry.cells().is_hex() {
            let reach = if self.coverage == Coverage::Overlap { 0.5 - MIN_OVERLAP } else { 0.0 };
            return self.hexagons_under(shape, reach);
        }
        // For a thin area the overlap needed is less than half its thickness, so that it still
        // blocks the cells that it runs through.
        let twice_area: f64 = shape.edges().map(|(a, b)| a.x * b.y - a.y * b.x).sum();
        let around: f64 = shape.edges().map(|(a, b)| a.distance(b)).sum();
        let rim = MIN_OVERLAP.min(twice_area.abs() / 2.0 / around);
        let reached = |low: f64, high: f64| match self.coverage {
            Coverage::Overlap => floor(low + rim)..-floor(rim - high),
            Coverage::Centres => first_centre(low)..first_centre(high),
        };
        let (mut cells, mut crossings, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        for y in self.rows(reached(low.y, high.y)) {
            let mut run = |a: f64, b: f64| runs.push(self.columns(reached(a.min(b), a.max(b))));
            let [top, middle, bottom] = [rim, 0.5 + 1e-9, 1.0 - rim].map(|dy| f64::from(y) + dy);
            for (a, b) in shape.edges() {
                let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
                let x_at = |y: f64| a.x + (b.x - a.x) * (y.max(a.y).min(b.y) - a.y) / (b.y - a.y);
                // A cell is reached either by an edge, or by the inside where no edge is near.
                if self.coverage == Coverage::Overlap && b.y > top + 1e-9 && a.y < bottom - 1e-9 {
                    if a.y == b.y { run(a.x, b.x) } else { run(x_at(top), x_at(bottom)) }
                }
                crossings.extend((a.y <= middle && middle < b.y).then(|| x_at(middle)));
            }
            crossings.sort_unstable_by(f64::total_cmp);
            crossings.as_chunks().0.iter().for_each(|&[from, to]| run(from, to));
            crossings.clear();
            runs.sort_unstable_by_key(|run| run.start);
            let (before, mut done) = (cells.len(), 0);
            for Range { start, end } in runs.drain(..) {
                cells.extend((start.max(done)..end).map(|x| Cell::new(x, y)));
                done = done.max(end);
            }
            self.spend(WORK_PER_CORNER * corners.len() + cells.len() - before)?;
        }
        Ok(cells)
    }

    /// The hexagons whose centres could be within half a cell of a shape, each with its centre.
    fn hexagons_near(&self, shape: &Shape) -> Result<impl Iterator<Item = (Cell, Point)>> {
        let [first, last] = shape.bounds().unwrap_or_default().map(square_at);
        let near = Area { first, last }.grown(1).within(self.size.into());
        self.spend(near.size().area() * shape.points().len())?;
        Ok(near.cells().map(|cell| (cell, corner_of(self.geometry.cells(), cell) + HALF)))
    }

    /// The hexagons whose centres an area covers, or comes nearer to than `reach`.
    fn hexagons_under(&self, area: &Shape, reach: f64) -> Result<Vec<Cell>> {
        let is_under = |&(_, centre): &(Cell, Point)| {
            // Even-odd rule: the centre is inside if a ray from it crosses an odd number of edges.
            let ray = (centre + NUDGE, Point::new(1e12, centre.y + NUDGE.y));
            area.edges().filter(|&edge| segments_cross(edge, ray)).count() % 2 == 1
                || reach > 0.0
                    && area.edges().any(|edge| distance_to_segment(edge, centre) < reach - 1e-9)
        };
        Ok(self.hexagons_near(area)?.filter(is_under).map(|(cell, _)| cell).collect())
    }

    /// Marks in `mask` the walls and thin walls that a shape makes. The shape is in cell
    /// coordinates.
    pub(super) fn draw(&self, shape: &Shape, mask: &mut Mask) -> Result<()> {
        self.spend(WORK_PER_CORNER * shape.points().len())?;
        if self.coverage == Coverage::Overlap && matches!(shape, Shape::Area(_)) {
            mask.mark(self.under_shape(shape)?, Mask::WALL);
            return Ok(());
        }
        let shape = shape.moved(NUDGE);
        mask.mark(self.under_shape(&shape)?, Mask::WALL);
        if self.geometry.cells().is_hex() {
            for (cell, centre) in self.hexagons_near(&shape)? {
                let is_parted = |&other: &Cell| {
                    let step = (centre, corner_of(self.geometry.cells(), other) + HALF);
                    mask.is_floor(cell)
                        && mask.is_floor(other)
                        && shape.edges().any(|edge| segments_cross(edge, step))
                };
                if let Some(other) = self.geometry.sides(cell).find(is_parted) {
                    mask.mark([cell, other], Mask::THIN_HEX);
                }
            }
            return Ok(());
        }
        for (from, to) in shape.edges() {
            let swapped = |point: Point| Point::new(point.y, point.x);
            let rows = crossings(from, to, |rows| self.rows(rows));
            let columns = crossings(swapped(from), swapped(to), |columns| self.columns(columns));
            self.spend(rows.len() + columns.len())?;
            mask.mark(rows.map(|(x, y)| Cell::new(x, y)), Mask::THIN_LEFT);
            mask.mark(columns.map(|(y, x)| Cell::new(x, y)), Mask::THIN_TOP);
        }
        Ok(())
    }
}

/// The first cell along an axis whose centre is at a position, or after it.
fn first_centre(position: f64) -> i32 {
    -floor(0.5 - position)
}

/// For each row whose line of centres the edge from `a` to `b` crosses: the x and y of the first
/// cell to the right of the crossing. `inside` clips the rows to the grid.
fn crossings(
    a: Point,
    b: Point,
    inside: impl Fn(Range<i32>) -> Range<i32>,
) -> impl ExactSizeIterator<Item = (i32, i32)> {
    inside(first_centre(a.y.min(b.y))..first_centre(a.y.max(b.y))).map(move |y| {
        (first_centre(a.x + (b.x - a.x) * (f64::from(y) + 0.5 - a.y) / (b.y - a.y)), y)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A grid of 4x3 with a shape on it: `#` is wall, and `|` floor with a thin wall on its left.
    fn by_centres(shape: &Shape, at: (f64, f64)) -> String {
        let (cell_size, coverage) = (Point::new(1.0, 1.0), Coverage::Centres);
        let scene = Scene { columns: 4, rows: 3, cell_size, coverage, ..Scene::default() };
        let raster = Raster::of(&scene).unwrap();
        let mut mask = Mask::new(&raster);
        raster.draw(&shape.moved(at.into()), &mut mask).unwrap();
        let glyph = |cell| match mask.is_floor(cell) {
            false => '#',
            true if mask.is_floor(Side::Left.of(cell)) && mask.has_thin_wall(cell, Side::Left) => {
                '|'
            }
            true => '.',
        };
        let row = |y| (0..4).map(|x| glyph(Cell::new(x, y))).collect::<String>();
        [0, 1, 2].map(row).join(" / ")
    }

    #[test]
    fn a_shape_walls_the_centres_that_it_covers_and_bars_the_steps_that_it_cuts() {
        let rectangle = |width, height| Shape::rectangle(Point::new(width, height));
        assert_eq!(by_centres(&rectangle(1.8, 1.0), (0.6, 1.0)), ".... / .#.. / ....");
        assert_eq!(by_centres(&rectangle(0.2, 2.0), (1.9, 0.0)), "..|. / ..|. / ....");
        // An edge that runs through centres does not make a wall thicker.
        assert_eq!(by_centres(&rectangle(1.0, 1.0), (0.5, 0.5)), "#... / .... / ....");
        // A line right through centres leaves no way across.
        let diagonal = Shape::Line(vec![Point::ZERO, Point::new(3.0, 3.0)]);
        assert_eq!(by_centres(&diagonal, (0.0, 0.0)), ".|.. / ..|. / ...|");
        let slope = Shape::Line(vec![Point::ZERO, Point::new(3.0, 3.0)]);
        assert_eq!(by_centres(&slope, (0.3, 0.0)), ".|.. / ..|. / ...|");
    }
}
