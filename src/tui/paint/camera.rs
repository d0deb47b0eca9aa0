//! Which part of the level is on the screen, and how large.

use bungalow::grid::{Area, Cell, Point, Size};
use ratatui::layout::{Position, Rect};

use super::Theme;

/// With fewer rows, the map and the sidebar are a small terminal's: cells are enlarged, and the
/// sidebar is filled, only when that is asked for.
pub(crate) const ROOMY_ROWS: u16 = 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scale {
    /// This many pixels to a cell's side, from 3 up. A pixel is a column wide and half a row high.
    Large(i32),
    /// Two columns to a cell, which looks square.
    #[default]
    Wide,
    Narrow,
    /// Two pixels to a character, one above the other, each this many cells square.
    Overview(i32),
}

/// The column and row of whatever is in another map: far off any screen.
const ELSEWHERE: (i32, i32) = (-1_000_000, -1_000_000);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Camera {
    /// What the last frame showed.
    bounds: Option<Area>,
    area: Rect,
    scale: Scale,
    /// The user's choice of scale, if there has been one.
    zoom: Option<Scale>,
    /// The scale without such a choice.
    usual: Scale,
    /// Whether a level that does not fit is shown in the overview, and not scrolled.
    shows_whole: bool,
    /// The column and row of the bounds' corner, from the area's top left.
    origin: (i32, i32),
}

impl Scale {
    /// Columns and rows to a cell.
    fn factors(self) -> (f64, f64) {
        match self {
            Self::Large(side) => (side.into(), f64::from(side) / 2.0),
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

    fn fits(self, size: Size, area: Rect) -> bool {
        let (columns, rows) = self.extent(size);
        columns <= area.width.into() && rows <= area.height.into()
    }

    /// The largest that shows the whole level, or else square cells that scroll.
    fn usual(size: Size, area: Rect, theme: &Theme) -> Self {
        // Cells of an odd side share rows, which only pixels can divide.
        let sides = (3..=6).rev().filter(|side| side % 2 == 0 || theme.has_pixels());
        let large = sides.map(Self::Large).filter(|_| area.height >= ROOMY_ROWS);
        let width = i32::from(area.width);
        let narrow = (size.width() * 2 > width).then_some(Self::Narrow);
        large.chain(narrow).find(|scale| scale.fits(size, area)).unwrap_or(Self::Wide)
    }
}

impl Camera {
    pub(crate) const fn area(&self) -> Rect {
        self.area
    }

    pub(crate) const fn scale(&self) -> Scale {
        self.scale
    }

    fn scale_in(&self, area: Rect, size: Size, theme: &Theme) -> Scale {
        let shrink = |cells: i32, pixels: u16| (cells - 1) / i32::from(pixels.max(1)) + 1;
        let usual = Scale::usual(size, area, theme);
        let shrinks = self.shows_whole && !usual.fits(size, area);
        match self.zoom.or(shrinks.then_some(Scale::Overview(1))) {
            Some(Scale::Overview(_)) => Scale::Overview(
                shrink(size.width(), area.width)
                    .max(shrink(size.height(), area.height.saturating_mul(2))),
            ),
            Some(scale) => scale,
            None => usual,
        }
    }

    /// How many columns the level would take if it were given an area.
    pub(crate) fn columns_in(&self, area: Rect, size: Size, theme: &Theme) -> i32 {
        self.scale_in(area, size, theme).extent(size).0
    }

    /// Takes an area, and scrolls as little as keeps `focus` well inside it.
    pub(crate) fn frame(&mut self, area: Rect, bounds: Area, focus: Option<Point>, theme: &Theme) {
        let size = bounds.size();
        let is_another_map = self.bounds.replace(bounds).is_some_and(|it| it.first != bounds.first);
        let (width, height) = (i32::from(area.width), i32::from(area.height));
        self.area = area;
        self.scale = self.scale_in(area, size, theme);
        self.usual = Scale::usual(size, area, theme);
        let (columns, rows) = self.scale.extent(size);
        let focus = focus.map(|point| self.offset(point));
        if let Some((column, row)) = focus.filter(|_| is_another_map) {
            self.origin = (width / 2 - column, height / 2 - row);
        }
        self.origin = (
            scrolled(self.origin.0, width, columns, focus.map(|focus| focus.0)),
            scrolled(self.origin.1, height, rows, focus.map(|focus| focus.1)),
        );
    }

    /// Whether [`zoom`](Self::zoom) would bring into view what is now outside it.
    pub(crate) fn would_zoom_out(&self, size: Size) -> bool {
        self.zoom.is_none() && !self.scale.fits(size, self.area)
    }

    /// Goes on to the next larger scale, and from the largest to the overview. A level that is
    /// larger than the area is first shown whole.
    pub(crate) fn zoom(&mut self, size: Size) {
        self.zoom = Some(match (self.scale, self.usual) {
            _ if self.would_zoom_out(size) => Scale::Overview(1),
            (Scale::Overview(_), _) => Scale::Narrow,
            (Scale::Narrow, _) => Scale::Wide,
            (Scale::Wide, Scale::Large(3)) | (Scale::Large(4), Scale::Large(5)) => self.usual,
            (Scale::Wide | Scale::Large(3), _) => Scale::Large(4),
            (Scale::Large(4 | 5), _) => Scale::Large(6),
            (Scale::Large(6), Scale::Large(5..)) => Scale::Large(8),
            (Scale::Large(_), _) => Scale::Overview(1),
        });
    }

    /// One that shows all of any level: at its usual scale if it fits, and else in the overview.
    pub(crate) fn whole() -> Self {
        Self { shows_whole: true, ..Self::default() }
    }

    pub(crate) const fn pan(&mut self, columns: i32, rows: i32) {
        self.origin = (self.origin.0 - columns, self.origin.1 - rows);
    }

    fn corner(&self) -> Cell {
        self.bounds.map(|it| it.first).unwrap_or_default()
    }

    /// A point counted from the corner.
    pub(super) fn own(&self, point: Point) -> Point {
        point - self.corner().into()
    }

    /// Whether a cell is of the map on show.
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.bounds.is_some_and(|bounds| bounds.contains(cell))
    }

    /// In the overview, whether a cell is in the upper pixel of its character.
    pub(crate) fn is_in_upper_half(&self, cell: Cell, side: i32) -> bool {
        (cell.y - self.corner().y) / side % 2 == 0
    }

    /// A point's column and row from those of the corner. Where a cell has several, there
    /// are steps between cells, and a cell's own point is in its middle.
    fn offset(&self, point: Point) -> (i32, i32) {
        let point = self.own(point);
        let cell = point.cell();
        match self.scale {
            Scale::Large(side) => {
                let pixel = |along: f64| (along * f64::from(side)).round() as i32 + (side - 1) / 2;
                (pixel(point.x), pixel(point.y).div_euclid(2))
            }
            Scale::Wide => ((point.x * 2.0).round() as i32, cell.y),
            Scale::Narrow => (cell.x, cell.y),
            Scale::Overview(side) => (cell.x.div_euclid(side), cell.y.div_euclid(2 * side)),
        }
    }

    /// A point's column and row on the screen, which may be outside the area.
    pub(crate) fn project(&self, point: impl Into<Point>) -> (i32, i32) {
        let point = point.into();
        if !self.has(point.cell()) {
            return ELSEWHERE;
        }
        let (column, row) = self.offset(point);
        let (left, top) = self.top_left();
        (left + column, top + row)
    }

    /// The column and row at which the map starts.
    pub(super) fn top_left(&self) -> (i32, i32) {
        (i32::from(self.area.x) + self.origin.0, i32::from(self.area.y) + self.origin.1)
    }

    /// The column and the half row of a cell's top left pixel, and how many it has across and down.
    pub(super) fn block(&self, cell: Cell) -> ((i32, i32), (i32, i32)) {
        if let Scale::Large(side) = self.scale {
            let (left, top) = if self.has(cell) { self.top_left() } else { ELSEWHERE };
            let own = self.own(cell.into()).cell();
            return ((left + own.x * side, 2 * top + own.y * side), (side, side));
        }
        let (column, row) = self.project(cell);
        ((column, 2 * row), (if self.scale == Scale::Wide { 2 } else { 1 }, 2))
    }

    pub(crate) fn clip(&self, (column, row): (i32, i32)) -> Option<Position> {
        let position = Position::new(column.try_into().ok()?, row.try_into().ok()?);
        self.area.contains(position).then_some(position)
    }

    /// The cell at a position, which may be outside the level; of several, the top left one.
    pub(crate) fn cell_at(&self, position: Position) -> Cell {
        let (left, top) = self.top_left();
        let (column, row) = (i32::from(position.x) - left, i32::from(position.y) - top);
        let own = match self.scale {
            Scale::Large(side) => Cell::new(column.div_euclid(side), (2 * row).div_euclid(side)),
            Scale::Wide => Cell::new(column.div_euclid(2), row),
            Scale::Narrow => Cell::new(column, row),
            Scale::Overview(side) => Cell::new(column * side, row * 2 * side),
        };
        own.offset(self.corner().x, self.corner().y)
    }

    /// The cells in view, row by row. In the overview, one stands for each pixel.
    pub(crate) fn cells(&self, bounds: Area) -> impl Iterator<Item = Cell> + use<> {
        let end = bounds.last.offset(1, 1);
        let first = bounds.clamp(self.cell_at(self.area.as_position()));
        let beyond = self.cell_at(Position::new(self.area.right(), self.area.bottom()));
        let step = if let Scale::Overview(side) = self.scale { side as usize } else { 1 };
        let columns = (first.x..end.x.min(beyond.x + 1)).step_by(step);
        let cut_off = i32::from(matches!(self.scale, Scale::Large(_)));
        let rows = (first.y..end.y.min(beyond.y + cut_off)).step_by(step);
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
