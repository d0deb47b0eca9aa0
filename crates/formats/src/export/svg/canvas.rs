//! What is drawn on: a unit to the cell, with the cells' centres at whole numbers.

use std::collections::HashSet;
use std::fmt::{self, Display, Write};

use bungalow_core::grid::{Cell, Grid, Point, Size};
use bungalow_core::level::printable;

pub(super) const INK: &str = "#33302e";
pub(super) const PAPER: &str = "#ffffff";

/// A name that is to be written by a point, where there is room.
pub(super) struct Label {
    pub(super) text: String,
    pub(super) at: Point,
    pub(super) kind: LabelKind,
    pub(super) colour: &'static str,
}

/// In the order in which they get their places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LabelKind {
    Room,
    Thing,
    Detail,
}

pub(super) struct Canvas {
    pub(super) size: Size,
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
    pub(super) fn new(size: Size) -> Self {
        let scale = (1400 / size.width().max(size.height())).clamp(1, 28).into();
        let (drawing, labels, marks, legend) = Default::default();
        Self { size, scale, unit: f64::max(1.0, 16.0 / scale), drawing, labels, marks, legend }
    }

    pub(super) fn draw(&mut self, element: impl Display) {
        // A string takes whatever is written to it.
        _ = writeln!(self.drawing, "{element}");
    }

    /// Draws a shape that is about 0,0 and a cell wide, with a name to show under the pointer.
    pub(super) fn mark(&mut self, at: impl Into<Point>, shape: &str, title: &str) {
        let (at, unit, title) = (at.into(), Short(self.unit), escaped(title));
        self.marks.push(at);
        self.draw(format_args!(
            r#"<g transform="translate({}) scale({unit})"><title>{title}</title>{shape}</g>"#,
            Xy(at)
        ));
    }

    /// Draws a path's outline, with a width in marks.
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
        self.labels.push(Label { text: text.to_owned(), at: at.into(), kind, colour });
    }

    /// Adds an entry to the legend, unless it has one that says the same.
    pub(super) fn explain(&mut self, sample: impl Into<String>, meaning: &str) {
        if self.legend.len() < 40 && self.legend.iter().all(|entry| entry.1 != meaning) {
            self.legend.push((sample.into(), meaning.to_owned()));
        }
    }
}

/// A number to two decimals at most.
pub(super) struct Short(pub(super) f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", (self.0 * 100.0).round() / 100.0 + 0.0)
    }
}

pub(super) struct Xy(pub(super) Point);

impl Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Short(self.0.x), Short(self.0.y))
    }
}

pub(super) fn stroke(path: &str, colour: &str, width: f64, more: &str) -> String {
    let width = Short(width);
    format!(r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {more}/>"#)
}

/// A sample of a filled cell.
pub(super) fn swatch(colour: &str, opacity: f64) -> String {
    format!(
        r##"<path d="M-.4-.4h.8v.8h-.8z" fill="{colour}" fill-opacity="{opacity}" stroke="#b9b2a6" stroke-width=".04"/>"##
    )
}

/// The head of an arrow that comes from one point and has its tip on another.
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

/// The path through cells that are a step apart. It leaves out portals, and any step that it has drawn
/// already, whose dashes would fill the gaps of the first.
pub(super) fn steps(grid: &Grid, cells: &[Cell]) -> String {
    let mut drawn = HashSet::new();
    let is_gap = |&[from, to]: &[Cell; 2]| {
        grid.portal_cost(from, to).is_some() || !drawn.insert((from.min(to), from.max(to)))
    };
    let gaps: Vec<_> = cells.array_windows().map(is_gap).collect();
    polyline(&cells.iter().map(|&cell| cell.into()).collect::<Vec<_>>(), |leg| gaps[leg])
}

/// A path that fills some cells, which come in reading order, by a rectangle for each run.
pub(in crate::export) fn runs(cells: impl IntoIterator<Item = Cell>) -> String {
    let (mut path, mut cells) = (String::new(), cells.into_iter().peekable());
    while let Some(first) = cells.next() {
        let mut length = 1;
        while cells.next_if_eq(&first.offset(length, 0)).is_some() {
            length += 1;
        }
        _ = write!(
            path,
            "M{}h{length}v1h-{length}z",
            Xy(Point::from(first) - Point::new(0.5, 0.5))
        );
    }
    path
}

/// Text as text, for XML and HTML alike. XML also bars two characters that are not control ones.
pub(in crate::export) fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text))
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
