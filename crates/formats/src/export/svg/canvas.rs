//! The surface that a picture is drawn on, and helpers for SVG paths. One SVG unit is one cell.
//! Marks and labels are placed in cell coordinates.

use std::collections::HashSet;
use std::fmt::{self, Display, Write};

use bungalow_core::grid::{Cell, Geometry, Grid, Point};
use bungalow_core::level::printable;

use super::palette::OUTLINE;

/// About the most pixels along a drawing's longest side.
const MAX_WIDTH: i32 = 1400;
/// The least width of a mark, in pixels.
const MIN_MARK: f64 = 16.0;
/// The most entries in the legend.
const MAX_LEGEND_ENTRIES: usize = 40;

/// A name that is to be written by a point, where there is room.
pub(super) struct Label {
    pub(super) text: String,
    pub(super) at: Point,
    pub(super) kind: LabelKind,
    pub(super) colour: &'static str,
}

/// The kinds of label, in the order in which they are placed. A `Detail` is dropped if there is no
/// room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LabelKind {
    Room,
    Thing,
    Detail,
}

#[derive(Default)]
pub(super) struct Canvas {
    pub(super) geometry: Geometry,
    /// The top left and bottom right corners of the whole grid.
    pub(super) corners: [Point; 2],
    /// Pixels to a cell.
    pub(super) scale: f64,
    /// How many cells wide a mark is: more than one where a cell is too small to see.
    pub(super) unit: f64,
    pub(super) drawing: String,
    pub(super) labels: Vec<Label>,
    /// The marks that no label should cover.
    pub(super) marks: Vec<Point>,
    /// The picture's legend: a sample that is drawn about 0,0 in one cell, and what it means.
    pub(super) legend: Vec<(String, String)>,
}

impl Canvas {
    pub(super) fn new(grid: &Grid) -> Self {
        let size = grid.size();
        let geometry = grid.geometry();
        let scale = scale_of(grid);
        let half = half_cell(geometry);
        let shift = if geometry.cells().is_hex() { 0.5 } else { 0.0 };
        let last = geometry.centre(Cell::new(size.width() - 1, size.height() - 1));
        let last = if geometry.cells().has_shifted_columns() {
            Point::new(last.x, f64::from(size.height() - 1) + shift)
        } else {
            Point::new(f64::from(size.width() - 1) + shift, last.y)
        };
        let corners = [half * -1.0, last + half];
        Self { geometry, corners, scale, unit: f64::max(1.0, MIN_MARK / scale), ..Self::default() }
    }

    /// The width and height of all its cells, in pixels.
    pub(super) fn size(&self) -> Point {
        (self.corners[1] - self.corners[0]) * self.scale
    }

    pub(super) fn draw(&mut self, element: impl Display) {
        // A string takes whatever is written to it.
        _ = writeln!(self.drawing, "{element}");
    }

    /// Draws a mark: a shape that is centred on 0,0 and one cell wide, with a title to show under
    /// the pointer.
    pub(super) fn mark(&mut self, at: impl Into<Point>, shape: &str, title: &str) {
        let at = self.geometry.to_plane(at);
        let unit = Rounded(self.unit);
        let title = escaped(title);
        self.marks.push(at);
        self.draw(format_args!(
            r#"<g transform="translate({}) scale({unit})"><title>{title}</title>{shape}</g>"#,
            Xy(at)
        ));
    }

    /// Draws a path's outline. `width` is in marks, and `more` is further SVG attributes.
    pub(super) fn stroke(&mut self, path: &str, colour: &str, width: f64, more: &str) {
        self.draw(stroke(path, colour, width * self.unit, more));
    }

    pub(super) fn label(
        &mut self,
        text: &str,
        at: impl Into<Point>,
        kind: LabelKind,
        colour: &'static str,
    ) {
        let at = self.geometry.to_plane(at);
        self.labels.push(Label { text: text.to_owned(), at, kind, colour });
    }

    /// Adds an entry to the legend, unless it is full or has an entry with the same meaning.
    pub(super) fn add_to_legend(&mut self, sample: impl Into<String>, meaning: &str) {
        if self.legend.len() < MAX_LEGEND_ENTRIES
            && self.legend.iter().all(|entry| entry.1 != meaning)
        {
            self.legend.push((sample.into(), meaning.to_owned()));
        }
    }
}

/// Pixels to a cell.
fn scale_of(grid: &Grid) -> f64 {
    /// The most pixels to a cell, which keep a small level from being drawn huge.
    const MAX_FOR_HEXAGONS: i32 = 40;
    const MAX_FOR_SQUARES: i32 = 28;
    let most = if grid.geometry().cells().is_hex() { MAX_FOR_HEXAGONS } else { MAX_FOR_SQUARES };
    (MAX_WIDTH / grid.size().width().max(grid.size().height())).clamp(1, most).into()
}

/// Whether cells are hexagons that are large enough to be drawn as such.
pub(super) fn shows_hexagons(grid: &Grid) -> bool {
    /// A hexagon of fewer pixels looks no different from a square.
    const MIN_SCALE: f64 = 3.0;
    grid.geometry().cells().is_hex() && scale_of(grid) >= MIN_SCALE
}

/// Half of a cell's width and height.
pub(in crate::export) fn half_cell(geometry: Geometry) -> Point {
    let radius = if geometry.cells().is_hex() { 3f64.sqrt().recip() } else { 0.5 };
    if geometry.cells().has_shifted_columns() {
        Point::new(radius, 0.5)
    } else {
        Point::new(0.5, radius)
    }
}

/// The attribute that keeps seams from showing between filled squares.
pub(super) fn rendering(grid: &Grid) -> &'static str {
    if shows_hexagons(grid) { "" } else { r#"shape-rendering="crispEdges""# }
}

/// Displays a number with at most two decimals.
pub(super) struct Rounded(pub(super) f64);

impl Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        write!(f, "{}", (self.0 * 100.0).round() / 100.0 + 0.0)
    }
}

/// Displays a point as `x y`, for an SVG path.
pub(super) struct Xy(pub(super) Point);

impl Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Rounded(self.0.x), Rounded(self.0.y))
    }
}

pub(super) fn stroke(path: &str, colour: &str, width: f64, more: &str) -> String {
    let width = Rounded(width);
    format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {more}/>"#)
}

/// A sample of a filled cell.
pub(super) fn swatch(colour: &str, opacity: f64) -> String {
    format!(
        r#"<path d="M-.4-.4h.8v.8h-.8z" fill="{colour}" fill-opacity="{opacity}" stroke="{OUTLINE}" stroke-width=".04"/>"#
    )
}

/// The path of an arrowhead at `tip`, pointing away from `from`.
pub(super) fn arrowhead(from: Point, tip: Point, length: f64) -> String {
    let back = Point::from_angle((from - tip).angle()) * length;
    let side = Point::new(-back.y, back.x) * 0.55;
    format!("M{}L{}L{}", Xy(tip + back + side), Xy(tip), Xy(tip + back - side))
}

/// A line through some points, with a gap in place of each leg that is to be left out.
pub(super) fn polyline(points: &[Point], is_gap: impl Fn(usize) -> bool) -> String {
    let mut path = String::new();
    for (index, &[from, to]) in points.array_windows().enumerate().filter(|leg| !is_gap(leg.0)) {
        if index == 0 || is_gap(index - 1) {
            _ = write!(path, "M{}", Xy(from));
        }
        if points.get(index + 2).is_none_or(|&next| next - to != to - from || is_gap(index + 1)) {
            _ = write!(path, "L{}", Xy(to));
        }
    }
    path
}

/// The SVG path through cells that are a step apart. It leaves out portals. It also leaves out any
/// step that it has drawn already, since a second set of dashes would fill the gaps in the first.
pub(super) fn steps_path(grid: &Grid, cells: &[Cell]) -> String {
    let mut drawn = HashSet::new();
    let is_gap = |&[from, to]: &[Cell; 2]| {
        grid.portal_cost(from, to).is_some() || !drawn.insert((from.min(to), from.max(to)))
    };
    let gaps: Vec<_> = cells.array_windows().map(is_gap).collect();
    let centres: Vec<_> = cells.iter().map(|&cell| grid.geometry().centre(cell)).collect();
    polyline(&centres, |leg| gaps[leg])
}

/// An SVG path that fills some cells, which must be in reading order. It has a rectangle for each
/// run of cells in a row, or a hexagon for each cell.
pub(in crate::export) fn cells_path(grid: &Grid, cells: impl IntoIterator<Item = Cell>) -> String {
    /// A hexagon's first corner from its centre, and its outline from there.
    const FLAT_TOP: ((f64, f64), &str) = ((-0.29, -0.5), "h.577l.289.5l-.289.5h-.577l-.289-.5z");
    const POINTY_TOP: ((f64, f64), &str) = ((-0.5, -0.29), "v.577l.5.289l.5-.289v-.577l-.5-.289z");
    let geometry = grid.geometry();
    let (mut path, mut cells) = (String::new(), cells.into_iter().peekable());
    while let Some(first) = cells.next() {
        if shows_hexagons(grid) {
            let (start, outline) =
                if geometry.cells().has_shifted_columns() { FLAT_TOP } else { POINTY_TOP };
            _ = write!(path, "M{}{outline}", Xy(geometry.centre(first) + start.into()));
            continue;
        }
        let mut length = 1;
        while cells.next_if_eq(&first.offset(length, 0)).is_some() {
            length += 1;
        }
        let length = Rounded(geometry.between(first, first.offset(length, 0)).x);
        let corner = Xy(geometry.centre(first) - Point::new(0.5, 0.5));
        _ = write!(path, "M{corner}h{length}v1h-{length}z");
    }
    path
}

/// Escapes text for XML and HTML alike. U+FFFE and U+FFFF are replaced, since XML forbids them as
/// it does control characters.
pub(in crate::export) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text))
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
