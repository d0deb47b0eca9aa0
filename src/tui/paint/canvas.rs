//! Drawing on the map, in cells, at any scale.

use bungalow::grid::{Cell, Point, Size};
use ratatui::buffer::{self, Buffer};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::{Camera, Scale, Theme, mix};

/// The character that the overview is made of: its foreground is one pixel and its background another.
const PIXELS: &str = "▀";

pub(in crate::tui) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    size: Size,
    pub(in crate::tui) camera: Camera,
    pub(in crate::tui) theme: Theme,
}

impl<'a> Canvas<'a> {
    pub(in crate::tui) const fn new(
        buffer: &'a mut Buffer,
        size: Size,
        camera: Camera,
        theme: Theme,
    ) -> Self {
        Self { buffer, size, camera, theme }
    }

    pub(in crate::tui) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.camera.cells(self.size)
    }

    pub(in crate::tui) fn shows(&self, point: impl Into<Point>) -> bool {
        self.camera.clip(self.camera.project(point)).is_some()
    }

    pub(in crate::tui) fn is_overview(&self) -> bool {
        matches!(self.camera.scale(), Scale::Overview(_))
    }

    /// How many columns a cell has.
    pub(in crate::tui) fn columns(&self) -> i32 {
        if self.camera.scale() == Scale::Wide { 2 } else { 1 }
    }

    fn at(&mut self, spot: (i32, i32)) -> Option<&mut buffer::Cell> {
        self.buffer.cell_mut(self.camera.clip(spot)?)
    }

    fn each_column(&mut self, cell: Cell, mut change: impl FnMut(usize, &mut buffer::Cell)) {
        let (left, row) = self.camera.project(cell);
        for column in 0..self.columns() {
            if let Some(character) = self.at((left + column, row)) {
                change(column as usize, character);
            }
        }
    }

    /// Covers a cell with two glyphs, or the first of them where it has one column.
    pub(in crate::tui) fn fill(&mut self, cell: Cell, glyphs: &str, ink: Color, paper: Color) {
        self.each_column(cell, |column, character| {
            character.reset();
            character.set_char(glyphs.chars().nth(column).unwrap_or(' ')).set_fg(ink).set_bg(paper);
        });
    }

    /// Covers a character of the overview with two pixels.
    pub(in crate::tui) fn pixels(&mut self, cell: Cell, upper: Color, lower: Color) {
        self.fill(cell, PIXELS, upper, lower);
    }

    /// Tints a cell's background. Where that can't be shown, a blank cell gets `mark`.
    pub(in crate::tui) fn tint(&mut self, cell: Cell, colour: Color, amount: f64, mark: char) {
        let is_upper =
            matches!(self.camera.scale(), Scale::Overview(side) if cell.y / side % 2 == 0);
        let is_flat = self.theme.is_flat;
        self.each_column(cell, |column, character| {
            if is_flat {
                if column == 0 && character.symbol() == " " {
                    character.set_char(mark).set_fg(colour);
                }
            } else if is_upper && character.symbol() == PIXELS {
                character.fg = mix(character.fg, colour, amount);
            } else {
                character.bg = mix(character.bg, colour, amount);
            }
        });
    }

    /// Fades all that is drawn on a cell towards the background.
    pub(in crate::tui) fn fade(&mut self, cell: Cell, amount: f64) {
        let Theme { back, is_flat, .. } = self.theme;
        self.each_column(cell, |_, character| {
            (character.fg, character.bg) =
                (mix(character.fg, back, amount), mix(character.bg, back, amount));
            character.modifier.set(Modifier::DIM, is_flat);
        });
    }

    /// Sets a cell off from its neighbours, as the cursor does.
    pub(in crate::tui) fn highlight(&mut self, cell: Cell) {
        let theme = self.theme;
        self.each_column(cell, |_, character| {
            if character.symbol() == "█" {
                character.set_char('#');
            }
            character.set_style(theme.badge(theme.text));
        });
    }

    /// Writes from a point to the right, over the background that is there.
    pub(in crate::tui) fn text(
        &mut self,
        point: impl Into<Point>,
        text: &str,
        style: impl Into<Style>,
    ) {
        self.write(self.camera.project(point), text, style);
    }

    /// The same, from a column and row. What would start outside the map's area is left out.
    pub(in crate::tui) fn write(&mut self, spot: (i32, i32), text: &str, style: impl Into<Style>) {
        let Some(position) = self.camera.clip(spot) else { return };
        let room = usize::from(self.camera.area().right() - position.x);
        for column in 0..text.width() as i32 {
            if let Some(character) = self.at((spot.0 + column, spot.1)) {
                character.modifier = Modifier::empty();
            }
        }
        self.buffer.set_stringn(position.x, position.y, text, room, style);
    }

    /// A dot, or in the overview a pixel.
    pub(in crate::tui) fn dot(&mut self, cell: Cell, glyph: char, colour: Color) {
        if self.is_overview() && !self.theme.is_flat && !self.theme.is_ascii {
            self.tint(cell, colour, 1.0, glyph);
        } else {
            self.text(cell, glyph.encode_utf8(&mut [0; 4]), colour);
        }
    }

    /// Dots along the legs between corners, one to a cell.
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
            for point in self.steps(to, from) {
                self.dot(point.cell(), glyph, colour);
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
            _ if self.is_overview() => return self.path([from, to], '·', colour),
            0 | 180 if self.columns() == 2 => "──",
            0 | 180 => "─",
            90 => "│",
            45 => "╲",
            135 => "╱",
            _ => "·",
        };
        for point in
            self.steps(from, to).filter(|point| ![from.cell(), to.cell()].contains(&point.cell()))
        {
            self.text(if glyphs == "·" { point } else { point.cell().into() }, glyphs, colour);
        }
    }

    /// Points a cell apart along a leg, unless it is wholly to one side of the view.
    fn steps(&self, from: Point, to: Point) -> impl Iterator<Item = Point> + use<> {
        let (a, b, area) = (self.camera.project(from), self.camera.project(to), self.camera.area());
        let misses =
            |a: i32, b: i32, low: u16, high: u16| a.max(b) < low.into() || a.min(b) >= high.into();
        let is_hidden = misses(a.0, b.0, area.left(), area.right())
            || misses(a.1, b.1, area.top(), area.bottom());
        let leg = to - from;
        let length = leg.x.abs().max(leg.y.abs());
        let count = if is_hidden { 0 } else { length as u32 + 1 };
        (0..count).map(move |step| from + leg * (f64::from(step) / length.max(1.0)))
    }
}
