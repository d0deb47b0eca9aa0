//! Works out which spaces are floor, in a grid that has no `version`.
//!
//! A *region* is a set of spaces connected through their sides. It is floor or void as a whole.
//!
//! - A region that touches floor is floor, if it is closed in or runs between walls. So the gaps
//!   among pellets are floor, and the rock around a dungeon is not.
//! - A maze is *drawn with spaces* if its floor and marks adjoin far more spaces than floor glyphs.
//!   In such a maze a region is floor unless it is outside: open to the edge, touching no floor or
//!   mark, and for the most part not between walls.
//! - Such a maze has no outside at all if its floor reaches a border that is less than two thirds
//!   wall, or opens in two places onto spaces that are written beyond one side.

use bungalow_core::grid::{Cell, Kind, Size, Tile};
use bungalow_core::level::{Legend, Plan};

use super::cells::{Form, TextGrid};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    /// Past the end of its row.
    Missing,
    /// A space that has not been classified yet.
    Space,
    /// A space that has been found to be floor.
    FloorSpace,
    /// A space that has been found to be void, or whose region is being filled.
    VoidSpace,
    Floor,
    /// A door, a letter, or whatever else stands on the floor.
    Mark,
    Wall,
}

/// An inclusive range of coordinates along a row or a column.
#[derive(Clone, Copy)]
struct Extent {
    first: i32,
    last: i32,
}

impl Extent {
    const NONE: Self = Self::new(i32::MAX, i32::MIN);

    const fn new(first: i32, last: i32) -> Self {
        Self { first, last }
    }

    fn add(&mut self, at: i32) {
        *self = Self::new(self.first.min(at), self.last.max(at));
    }

    const fn surrounds(self, at: i32) -> bool {
        self.first < at && at < self.last
    }

    const fn contains(self, at: i32) -> bool {
        self.first <= at && at <= self.last
    }
}

/// The grid, with each cell reduced to its [`Content`].
struct Picture {
    size: Size,
    contents: Vec<Content>,
    /// The columns and the rows that belong to the level, without the blank margins.
    across: Extent,
    down: Extent,
}

/// Decides for each space whether it is floor. If any is, the others become blank cells. Then crops
/// the blank margins. Returns whether the maze is drawn with spaces.
pub(super) fn classify(grid: &mut TextGrid<'_>, legend: &mut Legend) -> bool {
    // Inside quotes or brackets, every space is a cell.
    let has_margins = !matches!(grid.form, Form::Quoted | Form::Bracketed);
    let mut picture = Picture::of(&grid.plan, legend, has_margins);
    let given = legend.get(' ').map(|meaning| meaning.tile);
    let are_spaces_floor = given.map_or_else(|| picture.is_drawn_with_spaces(), Tile::is_walkable);
    let is_filled_out = are_spaces_floor && given.is_none();
    if is_filled_out {
        picture.replace_all(Content::Missing, Content::Space);
    } else if picture.contents.contains(&Content::Missing) {
        picture.drop_trailing_spaces();
    }
    match given {
        Some(_) => picture.replace_all(Content::Space, Content::FloorSpace),
        None => picture.classify_regions(are_spaces_floor),
    }
    if are_spaces_floor && picture.take_in_open_edges() {
        picture.replace_all(Content::Space, Content::FloorSpace);
        picture.replace_all(Content::VoidSpace, Content::FloorSpace);
        if is_filled_out {
            picture.replace_all(Content::Missing, Content::FloorSpace);
        }
    }

    let has_floor = picture.contents.contains(&Content::FloorSpace);
    if has_floor && given.is_none() {
        legend.define(' ', Kind::Floor);
    }
    for (y, contents) in (0..).zip(picture.contents.chunks(picture.size.width() as usize)) {
        for (glyph, content) in grid.plan.row_mut(y).iter_mut().zip(contents) {
            match content {
                Content::FloorSpace => *glyph = ' ',
                Content::Missing => *glyph = Plan::BLANK,
                Content::Space | Content::VoidSpace if has_floor => *glyph = Plan::BLANK,
                _ => {}
            }
        }
    }
    let Picture { across, down, size, .. } = picture;
    let [width, height] = [across, down].map(|Extent { first, last }| (last - first + 1) as usize);
    grid.crop(Cell::new(across.first, down.first), Size::new(width, height).unwrap_or(size));
    are_spaces_floor
}

impl Picture {
    fn of(plan: &Plan, legend: &Legend, has_margins: bool) -> Self {
        let content = |glyph: char| match (glyph, legend.tile(glyph).map(Tile::kind)) {
            (Plan::BLANK, _) => Content::Missing,
            (' ', _) => Content::Space,
            (_, Some(Kind::Floor)) => Content::Floor,
            (_, Some(Kind::Door | Kind::Furniture) | None) => Content::Mark,
            _ => Content::Wall,
        };
        let runs =
            plan.runs().flat_map(|(glyph, count)| std::iter::repeat_n(content(glyph), count));
        let (size, contents) = (plan.size(), runs.collect::<Vec<_>>());
        let (mut across, mut down) = (Extent::NONE, Extent::NONE);
        for (y, row) in (0..).zip(contents.chunks(size.width() as usize)) {
            let is_drawn =
                |content: &Content| !matches!(content, Content::Missing | Content::Space);
            let ends = [row.iter().position(is_drawn), row.iter().rposition(is_drawn)];
            for x in ends.into_iter().flatten() {
                across.add(x as i32);
                down.add(y);
            }
        }
        if !has_margins || across.first > across.last {
            (across, down) = (Extent::new(0, size.width() - 1), Extent::new(0, size.height() - 1));
        }
        Self { size, contents, across, down }
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (across, down) = (self.across, self.down);
        (down.first..=down.last)
            .flat_map(move |y| (across.first..=across.last).map(move |x| Cell::new(x, y)))
    }

    /// What a cell holds, even if it is in the margin.
    fn written(&self, cell: Cell) -> Content {
        self.size.index(cell).map_or(Content::Missing, |index| self.contents[index])
    }

    /// What a cell holds, or `Missing` if it is in the margin or beyond.
    fn at(&self, cell: Cell) -> Content {
        let is_inside = self.across.contains(cell.x) && self.down.contains(cell.y);
        if is_inside { self.contents[self.size.at(cell)] } else { Content::Missing }
    }

    fn replace_all(&mut self, from: Content, to: Content) {
        for index in self.cells().map(|cell| self.size.at(cell)) {
            if self.contents[index] == from {
                self.contents[index] = to;
            }
        }
    }

    fn drop_trailing_spaces(&mut self) {
        for row in self.contents.chunks_mut(self.size.width() as usize) {
            let tail = row.iter_mut().rev();
            tail.take_while(|content| matches!(content, Content::Space | Content::Missing))
                .for_each(|content| *content = Content::Missing);
        }
    }

    fn is_drawn_with_spaces(&self) -> bool {
        if !self.contents.contains(&Content::Floor) {
            return true;
        }
        let (mut spaces, mut dots) = (0, 0);
        if self.contents.contains(&Content::Space) && self.contents.contains(&Content::Wall) {
            for cell in
                self.cells().filter(|&cell| matches!(self.at(cell), Content::Floor | Content::Mark))
            {
                for side in cell.sides().map(|side| self.at(side)) {
                    spaces += usize::from(side == Content::Space);
                    dots += usize::from(side == Content::Floor);
                }
            }
        }
        2 * spaces > 3 * dots
    }

    /// Flood-fills each region of spaces, and marks it as floor or void by the module's rules.
    fn classify_regions(&mut self, are_spaces_floor: bool) {
        if !self.contents.contains(&Content::Space) {
            return;
        }
        let [mut rows, mut columns] =
            [self.size.height(), self.size.width()].map(|count| vec![Extent::NONE; count as usize]);
        for cell in self.cells().filter(|&cell| self.at(cell) == Content::Wall) {
            rows[cell.y as usize].add(cell.x);
            columns[cell.x as usize].add(cell.y);
        }
        let (mut region, mut has_inside) = (Vec::new(), false);
        for first in self.cells() {
            if self.at(first) != Content::Space {
                continue;
            }
            // How many of the region's cells lie between walls on neither axis, on one, and on
            // both.
            let mut between = [0; 3];
            let mut is_open = false;
            let mut is_by_floor = false;
            self.contents[self.size.at(first)] = Content::VoidSpace;
            region.push(self.size.at(first) as u32);
            let mut next = 0;
            while let Some(cell) = region.get(next).map(|&index| self.size.cell(index as usize)) {
                next += 1;
                let axes = [
                    rows[cell.y as usize].surrounds(cell.x),
                    columns[cell.x as usize].surrounds(cell.y),
                ];
                between[usize::from(axes[0]) + usize::from(axes[1])] += 1;
                for side in cell.sides() {
                    match self.at(side) {
                        Content::Missing => is_open = true,
                        Content::Floor | Content::Mark => is_by_floor = true,
                        Content::Space => {
                            self.contents[self.size.at(side)] = Content::VoidSpace;
                            region.push(self.size.at(side) as u32);
                        }
                        _ => {}
                    }
                }
            }
            has_inside |= between[2] > 0;
            let is_floor = if are_spaces_floor {
                !is_open || is_by_floor || 2 * between[2] >= region.len()
            } else {
                is_by_floor && (!is_open || between[0] == 0)
            };
            for index in region.drain(..).filter(|_| is_floor) {
                self.contents[index as usize] = Content::FloorSpace;
            }
        }
        if are_spaces_floor && !(has_inside && self.contents.contains(&Content::FloorSpace)) {
            self.replace_all(Content::VoidSpace, Content::FloorSpace);
        }
    }

    /// Widens the level into each margin that its floor opens onto. Returns whether the level has
    /// no outside, so that all its spaces are floor.
    fn take_in_open_edges(&mut self) -> bool {
        let Extent { first: left, last: right } = self.across;
        let Extent { first: top, last: bottom } = self.down;
        let row = |y| (left..=right).map(|x| Cell::new(x, y)).collect::<Vec<_>>();
        let column = |x| (top..=bottom).map(|y| Cell::new(x, y)).collect::<Vec<_>>();
        let sides =
            [(column(left), -1, 0), (column(right), 1, 0), (row(top), 0, -1), (row(bottom), 0, 1)];
        let is_floor = |content: Content| {
            matches!(content, Content::FloorSpace | Content::Floor | Content::Mark)
        };
        let edge = || sides.iter().flat_map(|side| &side.0).map(|&cell| self.at(cell));
        let walls = edge().filter(|&content| content == Content::Wall).count();
        let has_outline = 3 * walls >= 2 * edge().count() || !edge().any(is_floor);
        let has_floor = self.contents.iter().copied().any(is_floor);
        let margins = sides.each_ref().map(|(edge, dx, dy)| {
            let depth = |cell: &Cell| {
                let content = |step: i32| self.written(cell.offset(dx * step, dy * step));
                (1..i32::MAX).take_while(|&step| content(step) == Content::Space).count() as i32
            };
            let is_open = |&&cell: &&Cell| is_floor(self.at(cell)) || !has_outline || !has_floor;
            let depths = edge.iter().filter(is_open).map(depth).filter(|&depth| depth > 0);
            let needed = if has_outline { 2 } else { edge.len() / 2 + 1 };
            depths.clone().min().filter(|_| depths.count() >= needed).unwrap_or(0)
        });
        self.across = Extent::new(left - margins[0], right + margins[1]);
        self.down = Extent::new(top - margins[2], bottom + margins[3]);
        margins != [0; 4] || !has_outline
    }
}
