//! Drawing on the map, in cells, at any scale.

use bungalow::grid::{Cell, Point, Size};
use ratatui::buffer::{Buffer, Cell as Character};
use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::label::Use;
use super::{Camera, Label, Scale, Stretch, Theme, halves, mix};

pub(in crate::tui) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    size: Size,
    pub(in crate::tui) camera: Camera,
    pub(in crate::tui) theme: Theme,
    /// For each character of the buffer.
    uses: Vec<Use>,
    /// Those that wait for all else to be drawn.
    labels: Vec<Label>,
}

/// The part of a cell that one character shows.
#[derive(Clone, Copy)]
struct Part {
    /// Pixels from the cell's top left, to the character's upper half.
    x: i32,
    y: i32,
    /// Which halves are the cell's. Cells of an odd side share a row with a neighbour.
    halves: [bool; 2],
    /// Whether it is where the cell's glyph goes.
    is_middle: bool,
}

impl<'a> Canvas<'a> {
    pub(in crate::tui) fn new(
        buffer: &'a mut Buffer,
        size: Size,
        camera: Camera,
        theme: Theme,
    ) -> Self {
        let uses = vec![Use::Ground; buffer.content.len()];
        Self { buffer, size, camera, theme, uses, labels: Vec::new() }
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

    pub(in crate::tui) fn is_large(&self) -> bool {
        matches!(self.camera.scale(), Scale::Large(_))
    }

    /// Whether cells are large, and can be painted pixel by pixel.
    pub(in crate::tui) fn is_detailed(&self) -> bool {
        self.is_large() && self.theme.has_pixels()
    }

    /// How many columns a cell's sign has: two, unless the cell is narrower.
    pub(in crate::tui) fn columns(&self) -> i32 {
        self.cell_size().0.min(2)
    }

    /// The columns and the whole rows that each cell has to itself.
    pub(in crate::tui) fn cell_size(&self) -> (i32, i32) {
        let (_, (across, down)) = self.camera.block(Cell::new(0, 0));
        (across, down / 2)
    }

    /// One of a cell's whole rows, counted from its top.
    pub(in crate::tui) fn row_of(&self, cell: Cell, row: i32) -> Stretch {
        let ((left, top), (width, _)) = self.camera.block(cell);
        Stretch { left, row: (top + 1).div_euclid(2) + row, width }
    }

    /// Writes in the middle of one of a cell's rows. Text that does not fit there is left out.
    pub(in crate::tui) fn caption(
        &mut self,
        cell: Cell,
        row: i32,
        text: &str,
        style: impl Into<Style>,
    ) {
        let stretch = self.row_of(cell, row);
        let spare = stretch.width - text.width() as i32;
        if spare >= 0 && (0..self.cell_size().1).contains(&row) && !self.is_overview() {
            self.write((stretch.left + spare / 2, stretch.row), text, style);
        }
    }

    fn index(&self, spot: (i32, i32)) -> Option<usize> {
        self.camera.clip(spot).map(|position| self.buffer.index_of(position.x, position.y))
    }

    /// What is outside the map's area counts as taken.
    pub(super) fn use_at(&self, spot: (i32, i32)) -> Use {
        self.index(spot).map_or(Use::Mark, |index| self.uses[index])
    }

    pub(super) fn symbol_at(&self, spot: (i32, i32)) -> Option<&str> {
        self.index(spot).map(|index| self.buffer.content[index].symbol())
    }

    fn each_part(&mut self, cell: Cell, mut change: impl FnMut(Part, &mut Character)) {
        let ((left, top), (across, down)) = self.camera.block(cell);
        let middle = ((across - 1) / 2, (top + (down - 1) / 2).div_euclid(2));
        for row in top.div_euclid(2)..(top + down + 1).div_euclid(2) {
            let y = 2 * row - top;
            for x in 0..across {
                let Some(index) = self.index((left + x, row)) else { continue };
                let part =
                    Part { x, y, halves: [y >= 0, y + 1 < down], is_middle: (x, row) == middle };
                change(part, &mut self.buffer.content[index]);
            }
        }
    }

    /// Covers a cell with two glyphs, or the first of them where it has one column. In a large cell
    /// they are repeated, but one that is followed by a space is not.
    pub(in crate::tui) fn fill(&mut self, cell: Cell, glyphs: &str, ink: Color, paper: Color) {
        let mut letters = glyphs.chars();
        let pair = [(); 2].map(|()| letters.next().unwrap_or(' '));
        self.each_part(cell, |part, character| {
            if part.halves != [true; 2] {
                let old = halves::of(character);
                return halves::set(
                    character,
                    [0, 1].map(|n| if part.halves[n] { paper } else { old[n] }),
                );
            }
            let is_second = if pair[1] == ' ' { !part.is_middle } else { part.x % 2 == 1 };
            character.reset();
            character.set_char(pair[usize::from(is_second)]).set_fg(ink).set_bg(paper);
        });
    }

    /// Paints a large cell, given the colour of the pixel at each place in it.
    pub(in crate::tui) fn picture(&mut self, cell: Cell, colour: impl Fn(i32, i32) -> Color) {
        self.each_part(cell, |Part { x, y, halves: own, .. }, character| {
            let old = halves::of(character);
            let half = |n: usize| if own[n] { colour(x, y + n as i32) } else { old[n] };
            halves::set(character, [half(0), half(1)]);
        });
    }

    /// Covers a character of the overview with two pixels.
    pub(in crate::tui) fn pixels(&mut self, cell: Cell, upper: Color, lower: Color) {
        self.fill(cell, halves::SPLIT, upper, lower);
    }

    /// Tints a cell's background. Where that can't be shown, a blank cell gets `mark`.
    pub(in crate::tui) fn tint(&mut self, cell: Cell, colour: Color, amount: f64, mark: char) {
        let (scale, is_flat) = (self.camera.scale(), self.theme.is_flat);
        self.each_part(cell, |part, character| match scale {
            _ if is_flat => {
                if part.is_middle && character.symbol() == " " {
                    character.set_char(mark).set_fg(colour);
                }
            }
            Scale::Large(_) => halves::tint(
                character,
                colour,
                part.halves.map(|own| if own { amount } else { 0.0 }),
            ),
            Scale::Overview(side)
                if cell.y / side % 2 == 0 && character.symbol() == halves::SPLIT =>
            {
                character.fg = mix(character.fg, colour, amount);
            }
            _ => character.bg = mix(character.bg, colour, amount),
        });
    }

    /// Tints each place in a cell by an amount of its own, as finely as the scale allows.
    pub(in crate::tui) fn light(
        &mut self,
        cell: Cell,
        colour: Color,
        amount: impl Fn(Point) -> f64,
    ) {
        if !self.is_detailed() {
            return self.tint(cell, colour, amount(cell.into()), ' ');
        }
        let side = self.cell_size().0;
        // A cell's own point is where its glyph is.
        let middle = Point::new(
            ((side - 1) / 2).into(),
            f64::from(side - 1 - 2 * i32::from(side % 4 == 0)) / 2.0,
        );
        self.shade(cell, colour, |x, y| {
            let pixel = Point::new(x.into(), y.into()) - middle;
            amount(Point::from(cell) + pixel * (1.0 / f64::from(side)))
        });
    }

    /// Tints a large cell, given the amount for the pixel at each place in it.
    pub(in crate::tui) fn shade(
        &mut self,
        cell: Cell,
        colour: Color,
        amount: impl Fn(i32, i32) -> f64,
    ) {
        self.each_part(cell, |Part { x, y, halves: own, .. }, character| {
            let half = |n: usize| if own[n] { amount(x, y + n as i32).max(0.0) } else { 0.0 };
            halves::tint(character, colour, [half(0), half(1)]);
        });
    }

    /// Writes on a cell as part of its ground, which a line may cross.
    pub(in crate::tui) fn stamp(&mut self, cell: Cell, text: &str, colour: Color) {
        self.put(self.camera.project(cell), text, colour.into(), Use::Ground);
    }

    /// Fades all that is drawn on a cell towards the background.
    pub(in crate::tui) fn fade(&mut self, cell: Cell, amount: f64) {
        let Theme { back, is_flat, .. } = self.theme;
        self.each_part(cell, |part, character| {
            if part.halves == [true; 2] {
                (character.fg, character.bg) =
                    (mix(character.fg, back, amount), mix(character.bg, back, amount));
                character.modifier.set(Modifier::DIM, is_flat);
            } else {
                halves::tint(
                    character,
                    back,
                    part.halves.map(|own| if own { amount } else { 0.0 }),
                );
            }
        });
    }

    /// Sets a cell off from its neighbours, as the cursor does.
    pub(in crate::tui) fn highlight(&mut self, cell: Cell) {
        let (theme, is_detailed) = (self.theme, self.is_detailed());
        self.each_part(cell, |part, character| {
            if is_detailed && [" ", "▐", "▌", halves::SPLIT].contains(&character.symbol())
                || part.halves != [true; 2]
            {
                return halves::tint(
                    character,
                    theme.text,
                    part.halves.map(|own| if own { 0.8 } else { 0.0 }),
                );
            }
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

    /// The same, and fades a background that it could not be read on.
    pub(in crate::tui) fn legible_text(
        &mut self,
        point: impl Into<Point>,
        text: &str,
        style: impl Into<Style>,
    ) {
        self.write_legibly(self.camera.project(point), text, style.into());
    }

    fn write_legibly(&mut self, (left, row): (i32, i32), text: &str, style: Style) {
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
    pub(in crate::tui) fn write(&mut self, spot: (i32, i32), text: &str, style: impl Into<Style>) {
        self.put(spot, text, style.into(), Use::Mark);
    }

    pub(super) fn put(&mut self, spot: (i32, i32), text: &str, style: Style, purpose: Use) {
        let Some(position) = self.camera.clip(spot) else { return };
        let room = usize::from(self.camera.area().right() - position.x);
        let (first, is_large) = (self.buffer.index_of(position.x, position.y), self.is_large());
        for index in first..first + text.width().min(room) {
            let character = &mut self.buffer.content[index];
            if is_large {
                halves::join(character);
            }
            character.modifier = Modifier::empty();
            self.uses[index] = purpose;
        }
        self.buffer.set_stringn(position.x, position.y, text, room, style);
    }

    /// A dot, or in the overview a pixel.
    pub(in crate::tui) fn dot(&mut self, cell: Cell, glyph: char, colour: Color) {
        if self.is_overview() && self.theme.has_pixels() {
            self.tint(cell, colour, 1.0, glyph);
        } else {
            self.put(
                self.camera.project(cell),
                glyph.encode_utf8(&mut [0; 4]),
                colour.into(),
                Use::Line,
            );
        }
    }

    /// Asks for a place for a label. Those that ask first get the best.
    pub(in crate::tui) fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    /// Draws the labels, in the places that all else has left clear.
    pub(in crate::tui) fn place_labels(&mut self) {
        for label in std::mem::take(&mut self.labels) {
            if label.sign.is_some_and(|(sign, spot)| self.symbol_at(spot) != Some(sign)) {
                continue;
            }
            let Some((line, (mut column, row))) = label.place(|spot| self.use_at(spot)) else {
                continue;
            };
            for span in line {
                self.write_legibly((column, row), &span.content, line.style.patch(span.style));
                column += span.width() as i32;
            }
        }
    }
}
