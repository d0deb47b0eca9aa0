//! Which part of the level is on the screen, and how large.

use bungalow::grid::{Cell, Point, Size};
use ratatui::layout::{Position, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::tui) enum Scale {
    /// Two columns to a cell, which looks square.
    #[default]
    Wide,
    Narrow,
    /// Two pixels to a character, one above the other, each this many cells square.
    Overview(i32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tui) struct Camera {
    area: Rect,
    scale: Scale,
    /// The user's choice of scale, if there has been one.
    zoom: Option<Scale>,
    /// The column and row of cell 0,0, from the area's top left.
    origin: (i32, i32),
}

impl Scale {
    /// Columns and rows to a cell.
    fn factors(self) -> (f64, f64) {
        match self {
            Self::Wide => (2.0, 1.0),
            Self::Narrow => (1.0, 1.0),
            Self::Overview(side) => (1.0 / f64::from(side), 0.5 / f64::from(side)),
        }
    }

    /// The columns and rows that a level takes.
    fn extent(self, size: Size) -> (i32, i32) {
        let (across, down) = self.factors();
        (
            (f64::from(size.width()) * across).ceil() as i32,
            (f64::from(size.height()) * down).ceil() as i32,
        )
    }
}

impl Camera {
    pub(in crate::tui) const fn area(&self) -> Rect {
        self.area
    }

    pub(in crate::tui) const fn scale(&self) -> Scale {
        self.scale
    }

    /// Takes an area, and scrolls as little as keeps `focus` well inside it.
    pub(in crate::tui) fn frame(&mut self, area: Rect, size: Size, focus: Option<Point>) {
        let (width, height) = (i32::from(area.width), i32::from(area.height));
        let is_narrower =
            size.width() * 2 > width && size.width() <= width && size.height() <= height;
        let shrink = |cells: i32, pixels: i32| (cells - 1) / pixels.max(1) + 1;
        self.area = area;
        self.scale = match self.zoom {
            Some(Scale::Overview(_)) => {
                Scale::Overview(shrink(size.width(), width).max(shrink(size.height(), 2 * height)))
            }
            Some(scale) => scale,
            None if is_narrower => Scale::Narrow,
            None => Scale::Wide,
        };
        let (columns, rows) = self.scale.extent(size);
        let focus = focus.map(|point| self.offset(point));
        self.origin = (
            scrolled(self.origin.0, width, columns, focus.map(|focus| focus.0)),
            scrolled(self.origin.1, height, rows, focus.map(|focus| focus.1)),
        );
    }

    pub(in crate::tui) fn shows_all(&self, size: Size) -> bool {
        let (columns, rows) = self.scale.extent(size);
        columns <= self.area.width.into() && rows <= self.area.height.into()
    }

    /// Goes on to the next scale. A level that is larger than the area is first shown whole.
    pub(in crate::tui) fn zoom(&mut self) {
        self.zoom = Some(match self.scale {
            Scale::Wide => Scale::Overview(1),
            Scale::Overview(_) => Scale::Narrow,
            Scale::Narrow => Scale::Wide,
        });
    }

    pub(in crate::tui) const fn pan(&mut self, columns: i32, rows: i32) {
        self.origin = (self.origin.0 - columns, self.origin.1 - rows);
    }

    /// A point's column and row from those of cell 0,0. At the wide scale there are half steps.
    fn offset(&self, point: Point) -> (i32, i32) {
        let cell = point.cell();
        match self.scale {
            Scale::Wide => ((point.x * 2.0).round() as i32, cell.y),
            Scale::Narrow => (cell.x, cell.y),
            Scale::Overview(side) => (cell.x.div_euclid(side), cell.y.div_euclid(2 * side)),
        }
    }

    /// A point's column and row on the screen, which may be outside the area.
    pub(in crate::tui) fn project(&self, point: impl Into<Point>) -> (i32, i32) {
        let (column, row) = self.offset(point.into());
        (
            i32::from(self.area.x) + self.origin.0 + column,
            i32::from(self.area.y) + self.origin.1 + row,
        )
    }

    pub(in crate::tui) fn clip(&self, (column, row): (i32, i32)) -> Option<Position> {
        let position = Position::new(column.try_into().ok()?, row.try_into().ok()?);
        self.area.contains(position).then_some(position)
    }

    /// The cell at a position, which may be outside the level; of several, the top left one.
    pub(in crate::tui) fn cell_at(&self, position: Position) -> Cell {
        let (left, top) = self.project(Point::ZERO);
        let (column, row) = (i32::from(position.x) - left, i32::from(position.y) - top);
        match self.scale {
            Scale::Wide => Cell::new(column.div_euclid(2), row),
            Scale::Narrow => Cell::new(column, row),
            Scale::Overview(side) => Cell::new(column * side, row * 2 * side),
        }
    }

    /// The cells in view, row by row. In the overview, one stands for each pixel.
    pub(in crate::tui) fn cells(&self, size: Size) -> impl Iterator<Item = Cell> + use<> {
        let first = size.clamp(self.cell_at(self.area.as_position()));
        let beyond = self.cell_at(Position::new(self.area.right(), self.area.bottom()));
        let step = if let Scale::Overview(side) = self.scale { side as usize } else { 1 };
        let columns = (first.x..size.width().min(beyond.x + 1)).step_by(step);
        let rows = (first.y..size.height().min(beyond.y)).step_by(step);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// The origin along one axis: centred if all fits, and else with a margin about the focus.
fn scrolled(origin: i32, room: i32, extent: i32, focus: Option<i32>) -> i32 {
    if extent <= room {
        return (room - extent) / 2;
    }
    let margin = room / 3;
    let following =
        focus.map_or(origin, |focus| origin.max(margin - focus).min(room - 1 - margin - focus));
    following.clamp(room - extent, 0)
}
