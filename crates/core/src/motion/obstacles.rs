//! What a body can bump into: a grid's cells and other bodies.

use super::hexagon::Hexagon;
use super::rounded_rect::RoundedRect;
use super::world_grid::Frame;
use super::{Bodies, BodyId, Filter, Shape, WorldGrid};
use crate::grid::{BitRows, Cell, Grid, Point};

/// Where a move meets something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The share of the move, from 0 to 1, that is free.
    pub share: f64,
    /// The way that the surface faces there, with length 1.
    pub normal: Point,
    /// The cell that was met, if it was a cell.
    pub cell: Option<Cell>,
    /// The body that was met, if it was a body.
    pub body: Option<BodyId>,
}

/// A cell, or a part of a body.
#[derive(Clone, Copy)]
enum Piece {
    RoundedRect(RoundedRect),
    Hexagon(Hexagon),
}

impl Piece {
    #[inline]
    fn overlaps(self, mover: RoundedRect) -> bool {
        match self {
            Self::RoundedRect(rect) => mover.overlaps(rect),
            Self::Hexagon(hexagon) => hexagon.overlaps(mover),
        }
    }

    #[inline]
    fn met_by(self, mover: RoundedRect, by: Point) -> Option<(f64, Point)> {
        match self {
            Self::RoundedRect(rect) => mover.impact(by, rect),
            Self::Hexagon(hexagon) => hexagon.impact(mover, by),
        }
    }
}

/// The cells and bodies that are in a mover's way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Obstacles<'a> {
    cells: Option<(&'a BitRows, Frame)>,
    /// The grid, if its cells are hexagons.
    hexagons: Option<&'a Grid>,
    /// The grid, if it has barred sides.
    sided: Option<&'a Grid>,
    bodies: Option<(&'a Bodies, Filter)>,
    except: Option<BodyId>,
}

impl<'a> Obstacles<'a> {
    /// Nothing at all.
    pub fn none() -> Self {
        Self::default()
    }

    /// A grid's cells that are not walkable, all outside it, and the sides that a cell can't be
    /// entered through. Positions are on the grid's [plane](crate::grid::Geometry::centre).
    pub fn of_grid(grid: &'a Grid) -> Self {
        Self {
            sided: grid.has_barred_sides().then_some(grid),
            ..Self::of_cells(grid, grid.blocked())
        }
    }

    fn of_cells(grid: &'a Grid, cells: &'a BitRows) -> Self {
        let hexagons = grid.geometry().cells().is_hex().then_some(grid);
        Self { cells: Some((cells, Frame::CELLS)), hexagons, ..Self::none() }
    }

    /// Like [`of_grid`](Self::of_grid), for what flies over furniture and through windows.
    pub(crate) fn of_solid(grid: &'a Grid) -> Self {
        Self::of_cells(grid, grid.solid())
    }

    /// A world grid's blocked cells, and all outside it. Positions are in the world's units.
    pub fn of_world(world: &'a WorldGrid) -> Self {
        Self { cells: Some((world.grid().blocked(), world.frame)), ..Self::none() }
    }

    /// These obstacles, together with the bodies that pass a filter.
    #[must_use]
    pub const fn with_bodies(self, bodies: &'a Bodies, filter: Filter) -> Self {
        Self { bodies: Some((bodies, filter)), ..self }
    }

    /// These obstacles without one body, which is usually the mover's own.
    #[must_use]
    pub(crate) const fn except(self, body: BodyId) -> Self {
        Self { except: Some(body), ..self }
    }

    /// Whether a shape at a position overlaps nothing. Touching is not overlapping.
    pub(crate) fn is_free(&self, shape: &Shape, position: Point) -> bool {
        let mut is_free = true;
        let mut test =
            |other: Piece| is_free &= shape.rects(position).all(|own| !other.overlaps(own));
        let area = shape.outline.shifted(position);
        self.cells_near(area, position, |_, piece| test(piece));
        self.bodies_near(area, |_, rect| test(Piece::RoundedRect(rect)));
        is_free
    }

    /// What a shape first meets in moving by `offset` from a position. The whole way is tested, so
    /// nothing is too thin to be met.
    pub(crate) fn sweep(&self, shape: &Shape, from: Point, offset: Point) -> Option<Hit> {
        let length = offset.length();
        if length == 0.0 || !length.is_finite() {
            return None;
        }
        let mut first: Option<Hit> = None;
        let test = |first: &mut Option<Hit>, other: Piece, cell, body| {
            for (share, normal) in shape.rects(from).filter_map(|own| other.met_by(own, offset)) {
                if first.is_none_or(|first| share < first.share) {
                    *first = Some(Hit { share, normal, cell, body });
                }
            }
        };
        let outline = shape.outline.shifted(from);
        if let Some((_, frame)) = self.cells {
            // A stretch at a time, so that a long move looks only at the cells along it.
            let stretch = (2.0 * frame.cell.x.min(frame.cell.y) / length).min(1.0);
            let mut done = 0.0;
            let reach = frame.reach_from(from) / length;
            while done < first.map_or(1.0, |hit| hit.share).min(reach) {
                let area = outline.shifted(offset * done).swept(offset * stretch);
                self.cells_near(area, from, |cell, piece| {
                    test(&mut first, piece, Some(cell), None);
                });
                for hit in self.sides_met(area, shape, from, offset) {
                    first = first.filter(|first| first.share <= hit.share).or(Some(hit));
                }
                done += stretch;
            }
        }
        let free = first.map_or(1.0, |hit| hit.share);
        self.bodies_near(outline.swept(offset * free), |id, rect| {
            test(&mut first, Piece::RoundedRect(rect), None, Some(id));
        });
        first
    }

    /// A function that tells whether a [sweep](Self::sweep) from `from` by an offset of at most
    /// `length` would meet nothing. The nearby bodies are looked up only once, for all its calls.
    pub(super) fn clear_within(
        &self,
        shape: Shape,
        from: Point,
        length: f64,
    ) -> impl Fn(Point) -> bool {
        let (mut area, mut near) = (shape.outline.shifted(from), Vec::new());
        area.radius += length;
        self.bodies_near(area, |_, rect| near.push(rect));
        let cells = Self { bodies: None, ..*self };
        move |offset| {
            let meets = |&other| shape.rects(from).any(|own| own.impact(offset, other).is_some());
            !near.iter().any(meets) && cells.sweep(&shape, from, offset).is_none()
        }
    }

    /// Where a move meets the barred sides near an area. Each is a thin wall just outside its cell,
    /// which is there only for a move that starts outside and heads in.
    fn sides_met(
        &self,
        area: RoundedRect,
        shape: &Shape,
        from: Point,
        offset: Point,
    ) -> impl Iterator<Item = Hit> {
        const THIN: f64 = 1e-3;
        let near = RoundedRect { half: area.half + Point::new(2.0 * THIN, 2.0 * THIN), ..area };
        let squares = self.sided.filter(|_| self.hexagons.is_none());
        let sides = squares.into_iter().flat_map(move |grid| {
            let cells = Frame::CELLS.cells_under(near);
            cells.flat_map(|cell| grid.tile(cell).no_entry().map(move |side| (cell, side)))
        });
        sides.filter_map(move |(cell, side)| {
            let normal = Point::from(side.of(cell)) - cell.into();
            let half = Point::new(0.5 * normal.y.abs() + THIN, 0.5 * normal.x.abs() + THIN);
            let barrier = RoundedRect {
                centre: Point::from(cell) + normal * (0.5 + THIN),
                half,
                radius: 0.0,
            };
            if offset.dot(normal) >= 0.0 || (from - cell.into()).dot(normal) < 0.5 {
                return None;
            }
            let met = |own: RoundedRect| {
                if own.overlaps(barrier) {
                    Some((0.0, normal))
                } else {
                    own.impact(offset, barrier)
                }
            };
            let (part, normal) =
                shape.rects(from).filter_map(met).min_by(|a, b| a.0.total_cmp(&b.0))?;
            Some(Hit { share: part, normal, cell: Some(cell), body: None })
        })
    }

    /// Visits the cells near an area that are in the way of someone at a point.
    fn cells_near(&self, area: RoundedRect, at: Point, mut visit: impl FnMut(Cell, Piece)) {
        let Some((blocked, frame)) = self.cells else { return };
        let Some(grid) = self.hexagons else {
            let cells = frame.cells_under(area).filter(|&cell| blocked.get(cell));
            return cells.for_each(|cell| visit(cell, Piece::RoundedRect(frame.rect(cell))));
        };
        let (low, high) = area.corners();
        let geometry = grid.geometry();
        let [first, last] = geometry.covering(low, high);
        let has_flat_top = geometry.cells().has_shifted_columns();
        // A hexagon that can't be entered is not in the way of whoever is already on it.
        let is_barred = |cell| {
            self.sided.is_some() && grid.tile(cell).bars_all_sides() && geometry.cell_at(at) != cell
        };
        let cells = frame.cells_under(RoundedRect::between(first.into(), last.into()));
        for cell in cells.filter(|&cell| blocked.get(cell) || is_barred(cell)) {
            visit(cell, Piece::Hexagon(Hexagon { centre: geometry.centre(cell), has_flat_top }));
        }
    }

    fn bodies_near(&self, area: RoundedRect, mut visit: impl FnMut(BodyId, RoundedRect)) {
        let Some((bodies, filter)) = self.bodies else { return };
        bodies.near(area, |id, body| {
            if Some(id) != self.except
                && filter.accepts(body)
                && area.overlaps(body.shape.outline.shifted(body.position))
            {
                body.shape.rects(body.position).for_each(|rect| visit(id, rect));
            }
        });
    }
}
