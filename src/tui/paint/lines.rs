//! Routes and links: a glyph to a cell, or in large cells true lines of Braille dots.

use bungalow::grid::Point;
use ratatui::style::Color;

use super::label::Use;
use super::{Canvas, Scale};

const BRAILLE: u32 = 0x2800;

/// The bit of each of a Braille character's dots, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];

/// The glyph of a path that is in the background, and so is drawn thin.
const FAINT: char = '·';

impl Canvas<'_> {
    /// The legs between corners, with a glyph on each cell where cells are small.
    pub(in crate::tui) fn path(
        &mut self,
        corners: impl IntoIterator<Item = Point>,
        glyph: char,
        colour: Color,
    ) {
        let mut corners = corners.into_iter();
        let Some(mut from) = corners.next() else { return };
        for to in corners {
            // Counted from the far end, so that the dots stay put as an agent walks up to them.
            if self.is_large() {
                self.trace(to, from, Some(glyph).filter(|&glyph| glyph != FAINT), colour);
            } else {
                self.steps(to, from, 1).for_each(|point| self.dot(point.cell(), glyph, colour));
            }
            from = to;
        }
    }

    /// A thin straight line, without its ends.
    pub(in crate::tui) fn line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        colour: Color,
    ) {
        let (from, to) = (from.into(), to.into());
        let glyphs = match (to - from).angle().rem_euclid(180.0).round() as i32 {
            _ if self.is_overview() => return self.path([from, to], FAINT, colour),
            _ if self.is_large() => return self.trace(from, to, None, colour),
            0 | 180 if self.columns() == 2 => "──",
            0 | 180 => "─",
            90 => "│",
            45 => "╲",
            135 => "╱",
            _ => "·",
        };
        for point in self
            .steps(from, to, 1)
            .filter(|point| ![from.cell(), to.cell()].contains(&point.cell()))
        {
            let spot =
                self.camera.project(if glyphs == "·" { point } else { point.cell().into() });
            self.put(spot, glyphs, colour.into(), Use::Line);
        }
    }

    /// A line through large cells. One that has a glyph is thick, or in ASCII is made of that.
    fn trace(&mut self, from: Point, to: Point, glyph: Option<char>, colour: Color) {
        let Scale::Large(side) = self.camera.scale() else { return };
        if self.theme.is_ascii {
            let slope = ((to - from).angle().rem_euclid(180.0) / 45.0).round() as usize % 4;
            let glyph = glyph.unwrap_or(['─', '╲', '│', '╱'][slope]).to_string();
            for point in self.steps(from, to, side) {
                self.put(self.camera.project(point), &glyph, colour.into(), Use::Line);
            }
            return;
        }
        // A character has two dots by four. The line runs through the glyphs of the cells on it.
        let ((left, top), middle) = (self.camera.top_left(), (side - 1) / 2);
        let first_row = if side % 2 == 0 { middle / 2 * 4 + 1 } else { 2 * middle };
        let dot = |along: f64| (along * f64::from(2 * side)).round() as i32;
        let thickness = if glyph.is_some() { 4 } else { 1 };
        for point in self.steps(from, to, 2 * side) {
            let (x, y) = (2 * (left + middle) + dot(point.x), 4 * top + first_row + dot(point.y));
            (0..thickness).for_each(|n| self.braille(x + n % 2, y + n / 2, colour));
        }
    }

    fn braille(&mut self, x: i32, y: i32, colour: Color) {
        let spot = (x.div_euclid(2), y.div_euclid(4));
        if self.use_at(spot) == Use::Mark {
            return;
        }
        let old = self.symbol_at(spot).and_then(|symbol| symbol.chars().next()).map(u32::from);
        let old = old.filter(|old| old & !0xff == BRAILLE).unwrap_or(BRAILLE);
        let new = old | DOTS[y.rem_euclid(4) as usize][x.rem_euclid(2) as usize];
        if let Some(glyph) = char::from_u32(new) {
            self.put(spot, glyph.encode_utf8(&mut [0; 4]), colour.into(), Use::Line);
        }
    }

    /// Points along a leg, so many to a cell, unless it is wholly to one side of the view.
    fn steps(&self, from: Point, to: Point, density: i32) -> impl Iterator<Item = Point> + use<> {
        let (a, b, area) = (self.camera.project(from), self.camera.project(to), self.camera.area());
        let misses =
            |a: i32, b: i32, low: u16, high: u16| a.max(b) < low.into() || a.min(b) >= high.into();
        let is_hidden = misses(a.0, b.0, area.left(), area.right())
            || misses(a.1, b.1, area.top(), area.bottom());
        let leg = to - from;
        let length = leg.x.abs().max(leg.y.abs()) * f64::from(density);
        let count = if is_hidden { 0 } else { length as u32 + 1 };
        (0..count).map(move |step| from + leg * (f64::from(step) / length.max(1.0)))
    }
}
