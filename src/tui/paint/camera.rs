//! Which part of the level is on the screen, and how large.

use bungalow::grid::{Area, Cell, Cells, Geometry, Point, Size};
use ratatui::layout::{Position, Rect};

use super::Theme;

/// The fewest rows for which square cells are enlarged, and the sidebar shows extra panels, by
/// default. On a smaller terminal the user has to ask for those.
pub(crate) const ROOMY_ROWS: u16 = 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Scale {
    /// This many pixels to a cell's side, from 3 up. A pixel is a column wide and half a row high.
    Large(i32),
    /// Two columns to a cell, which looks square. Hexagons in columns take three, by two rows.
    #[default]
    Wide,
    /// One column to a cell.
    Narrow,
    /// Two pixels to a character, one above the other, each this many cells square.
    Overview(i32),
}

/// The column and row of whatever is in another map: far off any screen.
const ELSEWHERE: (i32, i32) = (-1_000_000, -1_000_000);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Camera {
    /// The cells of the map that the last frame showed, including those scrolled out of view.
    bounds: Option<Area>,
    /// The rules of the board, for the shape of its cells.
    pub(crate) geometry: Geometry,
    area: Rect,
    scale: Scale,
    /// The user's choice of scale, if there has been one.
    zoom: Option<Scale>,
    /// Whether a level that does not fit is shown in the overview, and not scrolled.
    shows_whole: bool,
    /// The column and row of the bounds' corner, from the area's top left.
    origin: (i32, i32),
    /// Whether half a character can have a colour of its own.
    has_pixels: bool,
}

/// The pixels of a cell: a rectangle, which for a large hexagon is drawn out to a point at two ends.
#[derive(Clone, Copy)]
pub(super) struct Outline {
    size: (i32, i32),
    /// How many pixels long each point is.
    point: i32,
    has_flat_top: bool,
}

impl Outline {
    /// How many pixels a hexagon's points stick out of its rectangle, sideways and upwards.
    pub(super) const fn rim(self) -> (i32, i32) {
        let rim = if self.point > 0 { 1 } else { 0 };
        if self.has_flat_top { (rim, 0) } else { (0, rim) }
    }

    /// Whether a pixel is on the line that parts it from its neighbours. Only the largest hexagons have room for one.
    pub(super) fn is_seam(self, x: i32, y: i32) -> bool {
        self.point > 1 && !(self.has(x + 1, y) && self.has(x, y + 1))
    }

    /// Whether a pixel, counted from the rectangle's top left, is inside the outline.
    pub(super) fn has(self, x: i32, y: i32) -> bool {
        let (x, y, (width, height)) = (x + self.rim().0, y + self.rim().1, self.size);
        let (along, across, side, length) =
            if self.has_flat_top { (x, y, height, width) } else { (y, x, width, height) };
        let from_end = along.min(length + self.point - 1 - along);
        // A point narrows evenly to nothing, and each of its lines is as wide as it is in its middle.
        let to_tip = (2 * (self.point - from_end) - 1).max(0);
        let inset = (to_tip * side + 2 * self.point) / (4 * self.point).max(1);
        from_end >= 0 && (inset..side - inset).contains(&across)
    }
}

impl Scale {
    /// Pixels across and down from one cell to the next, where a cell has any.
    const fn pitch(self, cells: Cells) -> (i32, i32) {
        match self {
            Self::Large(side) => (side, side),
            Self::Wide if cells.has_shifted_columns() => (3, 4),
            Self::Wide => (2, 2),
            Self::Narrow | Self::Overview(_) => (1, 2),
        }
    }

    /// The columns and rows that a level takes.
    fn extent(self, size: Size, cells: Cells) -> (i32, i32) {
        let (width, height) = (size.width(), size.height());
        let (across, down) = self.pitch(cells);
        let (right, below) = match self {
            Self::Overview(by) => return ((width - 1) / by + 1, (height - 1) / (2 * by) + 1),
            _ if !cells.is_hex() => (0, 0),
            _ if cells.has_shifted_columns() => {
                (self.margin(cells).0 + i32::from(across > 4), down / 2)
            }
            _ => (across / 2, 2 * self.margin(cells).1 + i32::from(down > 4)),
        };
        (width * across + right, (height * down + below + 1) / 2)
    }

    /// The columns and rows that the points of hexagons take before the first cell. Those of the largest
    /// also take a pixel after the last.
    const fn margin(self, cells: Cells) -> (i32, i32) {
        match self {
            Self::Large(_) if cells.has_shifted_columns() => (1, 0),
            Self::Large(_) if cells.is_hex() => (0, 1),
            _ => (0, 0),
        }
    }

    fn fits(self, size: Size, cells: Cells, area: Rect) -> bool {
        let (columns, rows) = self.extent(size, cells);
        columns <= area.width.into() && rows <= area.height.into()
    }

    /// The columns that a cell takes, by which scales are put in order.
    const fn columns(self) -> i32 {
        match self {
            Self::Overview(_) => 0,
            Self::Narrow => 1,
            Self::Wide => 2,
            Self::Large(side) => side,
        }
    }

    /// Whether cells of this shape can be drawn at this scale. A scale at which two cells share a
    /// row of characters needs half-character pixels.
    const fn suits(self, cells: Cells, has_pixels: bool) -> bool {
        match self {
            // Hexagons are shifted by half their side.
            Self::Narrow | Self::Large(3 | 5) if cells.is_hex() => false,
            Self::Large(6) if cells.has_shifted_columns() => has_pixels,
            Self::Large(side) => has_pixels || side % 2 == 0,
            _ => true,
        }
    }

    /// The default scale: the largest that shows the whole level, or else `Wide`, with scrolling.
    fn usual(size: Size, cells: Cells, area: Rect, has_pixels: bool) -> Self {
        let large: &[_] = match (cells.is_hex(), area.height >= ROOMY_ROWS) {
            (true, _) => &[8, 6, 4],
            (false, true) => &[6, 5, 4, 3],
            (false, false) => &[],
        };
        let mut scales = large.iter().copied().map(Self::Large).chain([Self::Wide, Self::Narrow]);
        scales
            .find(|it| it.suits(cells, has_pixels) && it.fits(size, cells, area))
            .unwrap_or(Self::Wide)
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
        let (cells, rows) = (self.geometry.cells(), area.height.saturating_mul(2));
        let whole =
            Scale::Overview(shrink(size.width(), area.width).max(shrink(size.height(), rows)));
        let usual = Scale::usual(size, cells, area, theme.has_pixels());
        // The zoom may have been chosen for cells of another shape.
        match self.zoom.filter(|zoom| zoom.suits(cells, theme.has_pixels())) {
            Some(Scale::Overview(_)) => whole,
            None if self.shows_whole && !usual.fits(size, cells, area) => whole,
            zoom => zoom.unwrap_or(usual),
        }
    }

    /// How many columns the level would take if it were given an area.
    pub(crate) fn columns_in(&self, area: Rect, size: Size, theme: &Theme) -> i32 {
        self.scale_in(area, size, theme).extent(size, self.geometry.cells()).0
    }

    /// Sets the camera up for a frame that shows `bounds` in `area`. It picks the scale, and
    /// scrolls as little as keeps `focus` well inside the area.
    pub(crate) fn frame(&mut self, area: Rect, bounds: Area, focus: Option<Point>, theme: &Theme) {
        let size = bounds.size();
        let is_another_map = self.bounds.replace(bounds).is_some_and(|it| it.first != bounds.first);
        let (width, height) = (i32::from(area.width), i32::from(area.height));
        (self.area, self.has_pixels) = (area, theme.has_pixels());
        self.scale = self.scale_in(area, size, theme);
        let (columns, rows) = self.scale.extent(size, self.geometry.cells());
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
    pub(crate) fn would_zoom_out(&self) -> bool {
        self.zoom.is_none()
            && !self.scale.fits(self.bounds().size(), self.geometry.cells(), self.area)
    }

    /// Goes on to the next larger scale, and from the largest to the overview. A level that is
    /// larger than the area is first shown whole.
    pub(crate) fn zoom(&mut self) {
        let size = self.bounds().size();
        let cells = self.geometry.cells();
        let usual = Scale::usual(size, cells, self.area, self.has_pixels);
        let largest = if cells.is_hex() || usual.columns() > 4 { 8 } else { 6 };
        let scales = [Scale::Narrow, Scale::Wide, usual]
            .into_iter()
            .chain([4, 6, largest].map(Scale::Large));
        let larger = scales
            .filter(|it| it.columns() > self.scale.columns() && it.suits(cells, self.has_pixels));
        // The overview draws hexagons as squares, so it is only for those that need it.
        let needs_no_overview = cells.is_hex() && Scale::Wide.fits(size, cells, self.area);
        let smallest = if needs_no_overview { Scale::Wide } else { Scale::Overview(1) };
        let next = larger.min_by_key(|it| it.columns()).filter(|_| !self.would_zoom_out());
        self.zoom = Some(next.unwrap_or(smallest));
    }

    /// A camera that shows all of any level: at the default scale if that fits, and otherwise in
    /// the overview.
    pub(crate) fn whole() -> Self {
        Self { shows_whole: true, ..Self::default() }
    }

    pub(crate) const fn pan(&mut self, columns: i32, rows: i32) {
        self.origin = (self.origin.0 - columns, self.origin.1 - rows);
    }

    fn bounds(&self) -> Area {
        self.bounds.unwrap_or(Cell::default().into())
    }

    fn corner(&self) -> Cell {
        self.bounds().first
    }

    /// Converts a point of the plane to rows and columns of cells, counted from the top left of the
    /// map on show.
    pub(super) fn local(&self, point: Point) -> Point {
        let apart = |x, y| self.geometry.between(Cell::default(), Cell::new(x, y)) * 0.5;
        let rows = Point::new(apart(2, 0).x, apart(0, 2).y);
        Point::new(point.x / rows.x, point.y / rows.y) - self.corner().into()
    }

    /// Whether a cell is of the map on show.
    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.bounds.is_some_and(|bounds| bounds.contains(cell))
    }

    /// In the overview, whether a cell is in the upper pixel of its character.
    pub(crate) fn is_in_upper_half(&self, cell: Cell, side: i32) -> bool {
        (cell.y - self.corner().y) / side % 2 == 0
    }

    /// A point's screen column and row, counted from the map's top left. Where a cell covers
    /// several characters, its own point is in their middle, and points between cells fall on the
    /// characters between.
    fn offset(&self, point: Point) -> (i32, i32) {
        let cell = point.cell().offset(-self.corner().x, -self.corner().y);
        let cells = self.geometry.cells();
        let point = self.local(self.geometry.to_plane(point));
        match self.scale {
            Scale::Large(side) => {
                let pixel = |along: f64| (along * f64::from(side)).round() as i32 + (side - 1) / 2;
                (pixel(point.x), pixel(point.y).div_euclid(2))
            }
            Scale::Wide if cells.has_shifted_columns() => {
                ((point.x * 3.0).round() as i32 + 1, (point.y * 2.0).round() as i32)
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
        let (left, top) = self.scale.margin(self.geometry.cells());
        let (x, y) = (i32::from(self.area.x), i32::from(self.area.y));
        (x + self.origin.0 + left, y + self.origin.1 + top)
    }

    /// The column and the half row of a cell's top left pixel, and how many it has across and down.
    pub(super) fn block(&self, cell: Cell) -> ((i32, i32), (i32, i32)) {
        let pitch = self.scale.pitch(self.geometry.cells());
        if let Scale::Overview(_) = self.scale {
            let (column, row) = self.project(cell);
            return ((column, 2 * row), pitch);
        }
        let (left, top) = if self.has(cell) { self.top_left() } else { ELSEWHERE };
        let (x, y) = self.pixel_of(cell);
        ((left + x, 2 * top + y), pitch)
    }

    /// A cell's top left pixel, from that at which the map starts.
    fn pixel_of(&self, cell: Cell) -> (i32, i32) {
        let (cells, own) = (self.geometry.cells(), cell.offset(-self.corner().x, -self.corner().y));
        let (across, down) = self.scale.pitch(cells);
        match (cells.is_shifted(cell), cells.has_shifted_columns()) {
            (false, _) => (own.x * across, own.y * down),
            (true, false) => (own.x * across + across / 2, own.y * down),
            (true, true) => (own.x * across, own.y * down + down / 2),
        }
    }

    pub(super) fn outline(&self) -> Outline {
        let cells = self.geometry.cells();
        let point = match self.scale {
            Scale::Large(side) if cells.is_hex() && self.has_pixels => (side / 2 - 1).min(2),
            _ => 0,
        };
        Outline { size: self.scale.pitch(cells), point, has_flat_top: cells.has_shifted_columns() }
    }

    /// A column and row as a position on the screen, if they are inside the map's area.
    pub(crate) fn clip(&self, (column, row): (i32, i32)) -> Option<Position> {
        let position = Position::new(column.try_into().ok()?, row.try_into().ok()?);
        self.area.contains(position).then_some(position)
    }

    /// The cell at a position, which may be outside the level; of several, the top left one.
    pub(crate) fn cell_at(&self, position: Position) -> Cell {
        let (left, top) = self.top_left();
        let (column, row) = (i32::from(position.x) - left, i32::from(position.y) - top);
        let (corner, geometry) = (self.corner(), self.geometry);
        if let Scale::Overview(side) = self.scale {
            return corner.offset(column * side, row * 2 * side);
        }
        let (across, down) = self.scale.pitch(geometry.cells());
        let unshifted = corner.offset(column.div_euclid(across), (2 * row).div_euclid(down));
        let is_there = |&cell: &Cell| {
            let (x, y) = self.pixel_of(cell);
            self.outline().has(column - x, 2 * row - y)
        };
        let mut about =
            [0, -1, 1].into_iter().flat_map(|dy| [0, -1, 1].map(|dx| unshifted.offset(dx, dy)));
        about.find(is_there).unwrap_or(unshifted)
    }

    /// The cells in view, row by row. In the overview, one stands for each pixel.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let bounds = self.bounds();
        let end = bounds.last.offset(1, 1);
        // Hexagons reach into view from the next row or column.
        let rim =
            i32::from(self.geometry.cells().is_hex() && !matches!(self.scale, Scale::Overview(_)));
        let first = bounds.clamp(self.cell_at(self.area.as_position()).offset(-rim, -rim));
        let beyond =
            self.cell_at(Position::new(self.area.right(), self.area.bottom())).offset(rim, 2 * rim);
        let step = if let Scale::Overview(side) = self.scale { side as usize } else { 1 };
        let columns = (first.x..end.x.min(beyond.x + 1)).step_by(step);
        let cut_off = i32::from(matches!(self.scale, Scale::Large(_)));
        let rows = (first.y..end.y.min(beyond.y + cut_off)).step_by(step);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// The new scroll origin along one axis, for a map of `extent` characters in a view of `room`. A
/// map that fits is centred. Any other scrolls to keep `focus` in the middle third.
fn scrolled(origin: i32, room: i32, extent: i32, focus: Option<i32>) -> i32 {
    if extent <= room {
        return (room - extent) / 2;
    }
    let margin = room / 3;
    let following =
        focus.map_or(origin, |focus| origin.max(margin - focus).min(room - 1 - margin - focus));
    following.clamp(room - extent, 0)
}
