//! Drawing on the map, in cells, at any scale.

use bungalow::grid::{Cell, Point};
use ratatui::buffer::{Buffer, Cell as Character};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::label::Drawn;
use super::{Camera, Label, RowSpan, Scale, Theme, halves, mix};

const BRAILLE: u32 = 0x2800;
/// The bit of each of a Braille character's dots, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The glyph of a path that is in the background, and so is drawn thin.
const FAINT: char = '·';
/// How much darker the seams between large hexagons are.
const SEAM: f64 = 0.45;

pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(crate) camera: Camera,
    pub(crate) theme: Theme,
    /// What is on each character of the buffer.
    drawn: Vec<Drawn>,
    /// The labels that [`place_labels`](Self::place_labels) will draw once all else is drawn.
    labels: Vec<Label>,
}

/// The part of a cell that one character shows.
#[derive(Clone, Copy)]
struct Part {
    /// Pixels from the cell's top left, to the character's upper half.
    x: i32,
    y: i32,
    /// Which halves are the cell's. Hexagons and cells of an odd side share a row with a neighbour.
    halves: [bool; 2],
    /// Whether this character is the one that the cell's glyph goes on.
    is_middle: bool,
}

impl Part {
    /// `amount` for each half of the character that belongs to the cell, and 0 for a half that is a
    /// neighbour's.
    fn own(self, amount: f64) -> [f64; 2] {
        self.halves.map(|is_own| if is_own { amount } else { 0.0 })
    }
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, camera: Camera, theme: Theme) -> Self {
        let drawn = vec![Drawn::Ground; buffer.content.len()];
        Self { buffer, camera, theme, drawn, labels: Vec::new() }
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.camera.cells()
    }

    pub(crate) fn shows(&self, point: impl Into<Point>) -> bool {
        self.camera.clip(self.camera.project(point)).is_some()
    }

    pub(crate) fn is_overview(&self) -> bool {
        matches!(self.camera.scale(), Scale::Overview(_))
    }

    pub(crate) fn is_large(&self) -> bool {
        matches!(self.camera.scale(), Scale::Large(_))
    }

    /// Whether cells are large, and can be painted pixel by pixel.
    pub(crate) fn is_detailed(&self) -> bool {
        self.is_large() && self.theme.has_pixels()
    }

    /// How many columns a cell's sign has: two, unless the cell is narrower.
    pub(crate) fn columns(&self) -> i32 {
        self.cell_size().0.min(2)
    }

    /// The columns and the whole rows that each cell has to itself.
    pub(crate) fn cell_size(&self) -> (i32, i32) {
        let (_, (across, down)) = self.camera.block(Cell::new(0, 0));
        (across, down / 2)
    }

    /// One of a cell's whole rows, counted from its top.
    pub(crate) fn row_of(&self, cell: Cell, row: i32) -> RowSpan {
        let ((left, top), (width, _)) = self.camera.block(cell);
        RowSpan { left, row: (top + 1).div_euclid(2) + row, width }
    }

    /// Writes in the middle of one of a cell's rows, as part of its ground. Text that does not fit is left out.
    pub(crate) fn caption(&mut self, cell: Cell, row: i32, text: &str, style: impl Into<Style>) {
        let span = self.row_of(cell, row);
        let spare = span.width - text.width() as i32;
        if spare >= 0 && (0..self.cell_size().1).contains(&row) && !self.is_overview() {
            self.put((span.left + spare / 2, span.row), text, style.into(), Drawn::Ground);
        }
    }

    fn index(&self, spot: (i32, i32)) -> Option<usize> {
        self.camera.clip(spot).map(|position| self.buffer.index_of(position.x, position.y))
    }

    /// What has been drawn on a character. Outside the map's area it is a `Mark`, so that nothing
    /// is placed there.
    fn drawn_at(&self, spot: (i32, i32)) -> Drawn {
        self.index(spot).map_or(Drawn::Mark, |index| self.drawn[index])
    }

    fn symbol_at(&self, spot: (i32, i32)) -> Option<&str> {
        self.index(spot).map(|index| self.buffer.content[index].symbol())
    }

    fn each_part(&mut self, cell: Cell, mut change: impl FnMut(Part, &mut Character)) {
        let ((left, top), (across, down)) = self.camera.block(cell);
        let middle = ((across - 1) / 2, (top + (down - 1) / 2).div_euclid(2));
        let (outline, rim) = (self.camera.outline(), self.camera.outline().rim());
        for row in (top - rim.1).div_euclid(2)..(top + down + rim.1 + 1).div_euclid(2) {
            let y = 2 * row - top;
            for x in -rim.0..across + rim.0 {
                let halves = [outline.has(x, y), outline.has(x, y + 1)];
                if halves != [false; 2]
                    && let Some(index) = self.index((left + x, row))
                {
                    let part = Part { x, y, halves, is_middle: (x, row) == middle };
                    change(part, &mut self.buffer.content[index]);
                }
            }
        }
    }

    /// Fills a cell with a pair of glyphs, or with the first if the cell has one column. A large
    /// cell repeats the pair, unless the second is a space: then the first is drawn once, in the
    /// middle.
    pub(crate) fn fill(&mut self, cell: Cell, glyphs: &str, ink: Color, paper: Color) {
        let mut letters = glyphs.chars();
        let pair = [(); 2].map(|()| letters.next().unwrap_or(' '));
        self.each_part(cell, |part, character| {
            if part.halves != [true; 2] {
                return halves::paint(character, part.halves, [paper; 2]);
            }
            let is_second = if pair[1] == ' ' { !part.is_middle } else { part.x % 2 == 1 };
            character.reset();
            character.set_char(pair[usize::from(is_second)]).set_fg(ink).set_bg(paper);
        });
    }

    /// Paints a large cell, given the colour of the pixel at each place in it.
    pub(crate) fn picture(&mut self, cell: Cell, colour: impl Fn(i32, i32) -> Color) {
        // The points of a hexagon carry on the edge of its picture.
        let last = self.cell_size().0 - 1;
        let colour = |x: i32, y: i32| colour(x.clamp(0, last), y.clamp(0, last));
        let (outline, background) = (self.camera.outline(), self.theme.background);
        let colour =
            |x, y| mix(colour(x, y), background, if outline.is_seam(x, y) { SEAM } else { 0.0 });
        self.each_part(cell, |Part { x, y, halves: own, .. }, character| {
            halves::paint(character, own, [colour(x, y), colour(x, y + 1)]);
        });
    }

    /// Tints a cell's background. Where that can't be shown, a blank cell gets `mark`.
    pub(crate) fn tint(&mut self, cell: Cell, colour: Color, amount: f64, mark: char) {
        let (camera, lacks_backgrounds) = (self.camera, self.theme.lacks_backgrounds);
        self.each_part(cell, |part, character| match camera.scale() {
            _ if lacks_backgrounds => {
                if part.is_middle && character.symbol() == " " {
                    character.set_char(mark).set_fg(colour);
                }
            }
            Scale::Large(_) => halves::tint(character, colour, part.own(amount)),
            Scale::Overview(side)
                if camera.is_in_upper_half(cell, side) && character.symbol() == halves::SPLIT =>
            {
                character.fg = mix(character.fg, colour, amount);
            }
            _ => character.bg = mix(character.bg, colour, amount),
        });
    }

    /// Tints a cell by `amount` of each point of the plane in it: pixel by pixel in a detailed
    /// cell, and otherwise by the amount at its centre.
    pub(crate) fn light(&mut self, cell: Cell, colour: Color, amount: impl Fn(Point) -> f64) {
        let centre = self.camera.geometry.centre(cell);
        if !self.is_detailed() {
            return self.tint(cell, colour, amount(centre), ' ');
        }
        let side = self.cell_size().0;
        // A cell's own point is where its glyph is.
        let middle = Point::new(
            ((side - 1) / 2).into(),
            f64::from(side - 1 - 2 * i32::from(side % 4 == 0)) / 2.0,
        );
        self.shade(cell, colour, |x, y| {
            let pixel = Point::new(x.into(), y.into()) - middle;
            amount(centre + pixel * (1.0 / f64::from(side)))
        });
    }

    /// Tints a large cell, given the amount for the pixel at each place in it.
    pub(crate) fn shade(&mut self, cell: Cell, colour: Color, amount: impl Fn(i32, i32) -> f64) {
        self.each_part(cell, |Part { x, y, halves: own, .. }, character| {
            let half = |n: usize| if own[n] { amount(x, y + n as i32).max(0.0) } else { 0.0 };
            halves::tint(character, colour, [half(0), half(1)]);
        });
    }

    /// Writes on a cell as part of its ground, which a line may cross.
    pub(crate) fn stamp(&mut self, cell: Cell, text: &str, colour: Color) {
        self.put(self.camera.project(cell), text, colour.into(), Drawn::Ground);
    }

    /// Fades all that is drawn on a cell towards the background.
    pub(crate) fn fade(&mut self, cell: Cell, amount: f64) {
        let Theme { background, lacks_backgrounds, .. } = self.theme;
        self.each_part(cell, |part, character| {
            if part.halves == [true; 2] {
                (character.fg, character.bg) =
                    (mix(character.fg, background, amount), mix(character.bg, background, amount));
                character.modifier.set(Modifier::DIM, lacks_backgrounds);
            } else {
                halves::tint(character, background, part.own(amount));
            }
        });
    }

    /// Sets a cell off from its neighbours, as the cursor does.
    pub(crate) fn highlight(&mut self, cell: Cell) {
        let (theme, is_detailed) = (self.theme, self.is_detailed());
        self.each_part(cell, |part, character| {
            if is_detailed && [" ", "▐", "▌", halves::SPLIT].contains(&character.symbol())
                || part.halves != [true; 2]
            {
                return halves::tint(character, theme.text, part.own(0.8));
            }
            if character.symbol() == "█" {
                character.set_char('#');
            }
            character.set_style(theme.badge(theme.text));
        });
    }

    /// Writes from a point to the right, over the background that is there.
    pub(crate) fn text(&mut self, point: impl Into<Point>, text: &str, style: impl Into<Style>) {
        self.write(self.camera.project(point), text, style);
    }

    /// Writes from a column and row, and fades the background wherever the text would have too
    /// little contrast.
    pub(crate) fn write_legibly(&mut self, (left, row): (i32, i32), text: &str, style: Style) {
        self.write((left, row), text, style);
        let (Some(ink), None) = (style.fg, style.bg) else { return };
        for column in left..left + text.trim_end().width() as i32 {
            if let Some(index) = self.index((column, row)) {
                let paper = &mut self.buffer.content[index].bg;
                *paper = self.theme.paper_for(ink, *paper);
            }
        }
    }

    /// Writes from a column and row. What would start outside the map's area is left out.
    pub(crate) fn write(&mut self, spot: (i32, i32), text: &str, style: impl Into<Style>) {
        self.put(spot, text, style.into(), Drawn::Mark);
    }

    fn put(&mut self, spot: (i32, i32), text: &str, style: Style, kind: Drawn) {
        let Some(position) = self.camera.clip(spot) else { return };
        let room = usize::from(self.camera.area().right() - position.x);
        let (first, is_large) = (self.buffer.index_of(position.x, position.y), self.is_large());
        for index in first..first + text.width().min(room) {
            let character = &mut self.buffer.content[index];
            if is_large {
                halves::join(character);
            }
            character.modifier = Modifier::empty();
            self.drawn[index] = kind;
        }
        self.buffer.set_stringn(position.x, position.y, text, room, style);
    }

    /// A dot, or in the overview a pixel.
    pub(crate) fn dot(&mut self, cell: Cell, glyph: char, colour: Color) {
        if self.is_overview() && self.theme.has_pixels() {
            self.tint(cell, colour, 1.0, glyph);
        } else {
            let spot = self.camera.project(cell);
            self.put(spot, glyph.encode_utf8(&mut [0; 4]), colour.into(), Drawn::Line);
        }
    }

    /// Queues a label for [`place_labels`](Self::place_labels). Earlier labels get the better
    /// places.
    pub(crate) fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    /// Draws the labels, in the places that all else has left clear.
    pub(crate) fn place_labels(&mut self) {
        for label in std::mem::take(&mut self.labels) {
            if label.sign.is_some_and(|(sign, spot)| self.symbol_at(spot) != Some(sign)) {
                continue;
            }
            let Some((line, (mut column, row))) = label.place(|spot| self.drawn_at(spot)) else {
                continue;
            };
            for span in line {
                self.write_legibly((column, row), &span.content, line.style.patch(span.style));
                column += span.width() as i32;
            }
        }
    }

    /// A leg of a path, with a glyph on each cell where cells are small.
    pub(crate) fn leg(&mut self, from: Point, to: Point, glyph: char, colour: Color) {
        // Counted from the far end, so that the dots stay put as an agent walks up to them.
        if self.is_large() {
            self.trace(to, from, Some(glyph).filter(|&glyph| glyph != FAINT), colour);
        } else {
            for point in self.steps(to, from, 1) {
                self.dot(self.camera.geometry.cell_at(point), glyph, colour);
            }
        }
    }

    /// A thin straight line, without its ends.
    pub(crate) fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, colour: Color) {
        let (from, to) = (from.into(), to.into());
        let geometry = self.camera.geometry;
        let glyphs = match self.slope(from, to).round() as i32 {
            _ if self.is_overview() => return self.leg(from, to, FAINT, colour),
            _ if self.is_large() => return self.trace(from, to, None, colour),
            0 | 180 if self.columns() == 2 => "──",
            0 | 180 => "─",
            90 => "│",
            45 => "╲",
            135 => "╱",
            60 if geometry.cells().is_hex() => "╲",
            120 if geometry.cells().is_hex() => "╱",
            _ => "·",
        };
        let points = self.steps(from, to, 1).map(|point| geometry.to_cells(point));
        for point in points.filter(|point| ![from.cell(), to.cell()].contains(&point.cell())) {
            let spot =
                self.camera.project(if glyphs == "·" { point } else { point.cell().into() });
            self.put(spot, glyphs, colour.into(), Drawn::Line);
        }
    }

    /// The angle of a line on the screen, from 0 to 180 degrees.
    fn slope(&self, from: Point, to: Point) -> f64 {
        let geometry = self.camera.geometry;
        (geometry.to_plane(to) - geometry.to_plane(from)).angle().rem_euclid(180.0)
    }

    /// Draws a line through large cells, in Braille dots. With a `glyph` it is thick, and in ASCII
    /// it is made of that glyph.
    fn trace(&mut self, from: Point, to: Point, glyph: Option<char>, colour: Color) {
        let Scale::Large(side) = self.camera.scale() else { return };
        if self.theme.is_ascii {
            let slope = (self.slope(from, to) / 45.0).round() as usize % 4;
            let glyph = glyph.unwrap_or(['─', '╲', '│', '╱'][slope]).to_string();
            for point in self.steps(from, to, side) {
                let spot = self.camera.project(self.camera.geometry.to_cells(point));
                self.put(spot, &glyph, colour.into(), Drawn::Line);
            }
            return;
        }
        // A character has two dots by four. The line runs through the glyphs of the cells on it.
        let ((left, top), middle) = (self.camera.top_left(), (side - 1) / 2);
        let first_row = if side % 2 == 0 { middle / 2 * 4 + 1 } else { 2 * middle };
        let dot = |along: f64| (along * f64::from(2 * side)).round() as i32;
        let thickness = if glyph.is_some() { 4 } else { 1 };
        for point in self.steps(from, to, 2 * side) {
            let point = self.camera.local(point);
            let (x, y) = (2 * (left + middle) + dot(point.x), 4 * top + first_row + dot(point.y));
            (0..thickness).for_each(|n| self.braille(x + n % 2, y + n / 2, colour));
        }
    }

    fn braille(&mut self, x: i32, y: i32, colour: Color) {
        let spot = (x.div_euclid(2), y.div_euclid(4));
        if self.drawn_at(spot) == Drawn::Mark {
            return;
        }
        let old = self.symbol_at(spot).and_then(|symbol| symbol.chars().next()).map(u32::from);
        let old = old.filter(|old| old & !0xff == BRAILLE).unwrap_or(BRAILLE);
        let new = old | DOTS[y.rem_euclid(4) as usize][x.rem_euclid(2) as usize];
        if let Some(glyph) = char::from_u32(new) {
            self.put(spot, glyph.encode_utf8(&mut [0; 4]), colour.into(), Drawn::Line);
        }
    }

    /// Points of the plane along a leg, `density` to a cell. There are none if the leg is wholly to
    /// one side of the view, or has an end in another map.
    fn steps(&self, from: Point, to: Point, density: i32) -> impl Iterator<Item = Point> + use<> {
        let a = self.camera.project(from);
        let b = self.camera.project(to);
        let area = self.camera.area();
        let misses =
            |a: i32, b: i32, low: u16, high: u16| a.max(b) < low.into() || a.min(b) >= high.into();
        let is_hidden = misses(a.0, b.0, area.left(), area.right())
            || misses(a.1, b.1, area.top(), area.bottom())
            || !(self.camera.has(from.cell()) && self.camera.has(to.cell()));
        let geometry = self.camera.geometry;
        let (from, leg) =
            (geometry.to_plane(from), geometry.to_plane(to) - geometry.to_plane(from));
        let cells = if geometry.cells().is_hex() {
            (leg.length() - 1e-6).ceil()
        } else {
            leg.x.abs().max(leg.y.abs())
        };
        let length = cells * f64::from(density);
        let count = if is_hidden { 0 } else { length as u32 + 1 };
        (0..count).map(move |step| from + leg * (f64::from(step) / length.max(1.0)))
    }
}
