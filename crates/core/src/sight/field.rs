//! The field of view, as rows of bits.

use std::ops::RangeInclusive;

use super::{ShadowCaster, Vision, blocked_at};
use crate::grid::{Cell, Grid, Point, Size};

/// The cells in view from one place: exactly the open cells that [`Vision::look`] calls visible,
/// and the walls next to those, as far as they are in range and in the cone.
///
/// Keep one and [`update`](Self::update) it to look again without allocating.
#[derive(Clone, Debug, Default)]
#[doc(alias = "FOV", alias = "shadowcasting")]
pub struct FieldOfView {
    /// The top left cell of the window that the bits cover.
    corner: Cell,
    /// How many words a row of the window takes.
    stride: usize,
    /// The cells in view that are not walls.
    open: Vec<u64>,
    /// All cells in view, with the walls.
    seen: Vec<u64>,
    caster: ShadowCaster,
}

impl FieldOfView {
    /// What can be seen from `origin`. From inside a wall, that is nothing.
    pub fn new(grid: &Grid, origin: Cell, vision: Vision) -> Self {
        let mut view = Self::default();
        view.update(grid, origin, vision);
        view
    }

    /// Looks again, from `origin`.
    pub fn update(&mut self, grid: &Grid, origin: Cell, vision: Vision) {
        let size = grid.size();
        let range_squared = vision.range_squared().min(2.0 * (Size::MAX * Size::MAX) as f64);
        // The rows of hexagons are half the root of 3 apart.
        let is_hex = grid.geometry().cells().is_hex();
        let reach = (range_squared * if is_hex { 4.0 / 3.0 } else { 1.0 }).sqrt() as i32;
        let corner = size.clamp(origin.offset(-reach, -reach));
        let far = size.clamp(origin.offset(reach, reach));
        let stride = (far.x - corner.x) as usize / 64 + 1;
        (self.corner, self.stride) = (corner, stride);
        for bits in [&mut self.open, &mut self.seen] {
            bits.clear();
            bits.resize(stride * (far.y - corner.y + 1) as usize, 0);
        }

        if grid.solid().get(origin) {
            return;
        }

        if is_hex {
            return self.look_over_hexagons(grid, origin, reach, vision);
        }

        // The columns of a row that are in range, counted from the window's left.
        let in_range = |y: i32| {
            let half = (range_squared - f64::from((y - origin.y).pow(2))).sqrt() as i32;
            (origin.x - half).max(corner.x) - corner.x..=(origin.x + half).min(far.x) - corner.x
        };
        let open = &mut self.open;
        let (mut top, mut bottom) = (far.y + 1, corner.y - 1);
        self.caster.on_squares(grid.opaque(), size, origin, reach, |y, run| {
            (top, bottom) = (top.min(y - 1), bottom.max(y + 1));
            let range = in_range(y);
            let run = (run.start() - corner.x).max(*range.start())
                ..=(run.end() - corner.x).min(*range.end());
            let row = &mut open[(y - corner.y) as usize * stride..][..stride];
            for (word, bits) in row.iter_mut().enumerate() {
                *bits |= mask(&run, word);
            }
        });
        if grid.has_cover() {
            // Cover is in view by a line that ends on it, which shadow casting takes to be stopped.
            for y in corner.y..=far.y {
                for word in 0..stride {
                    let left = corner.x + 64 * word as i32;
                    let cover = grid.opaque().window(left, y) & !grid.solid().window(left, y);
                    for bit in ones(cover & mask(&in_range(y), word)) {
                        if blocked_at(grid, origin, Cell::new(left + bit, y)).is_none() {
                            self.open[(y - corner.y) as usize * stride + word] |= 1 << bit;
                            (top, bottom) = (top.min(y - 1), bottom.max(y + 1));
                        }
                    }
                }
            }
        }
        if vision.has_cone() {
            keep_faced(&mut self.open, corner, stride, origin, vision);
        }
        for y in top.max(corner.y)..=bottom.min(far.y) {
            self.add_walls(grid, y, &in_range(y));
        }
        if vision.has_cone() {
            keep_faced(&mut self.seen, corner, stride, origin, vision);
        }
    }

    fn look_over_hexagons(&mut self, grid: &Grid, origin: Cell, reach: i32, vision: Vision) {
        let (geometry, Self { corner, stride, seen, caster, .. }) = (grid.geometry(), self);
        let is_covered = |&cell: &Cell| {
            let way = geometry.between(origin, cell);
            grid.size().contains(cell)
                && way.dot(way) <= vision.range_squared()
                && vision.faces(way)
        };
        caster.on_hexagons(grid.opaque(), geometry.cells(), origin, reach, |cell| {
            if !grid.solid().get(cell) && is_covered(&cell) {
                let walls = geometry.sides(cell).filter(|&near| grid.solid().get(near));
                for cell in walls.filter(is_covered).chain([cell]) {
                    let (x, y) = ((cell.x - corner.x) as usize, (cell.y - corner.y) as usize);
                    seen[y * *stride + x / 64] |= 1 << (x % 64);
                }
            }
        });
    }

    /// Fills a row of `seen` with the open cells in view and the walls next to any of them.
    #[inline]
    fn add_walls(&mut self, grid: &Grid, y: i32, in_range: &RangeInclusive<i32>) {
        let (open, stride) = (&self.open, self.stride);
        let row = (y - self.corner.y) as usize * stride;
        let three_rows = |word: usize| {
            let at = |index: usize| open.get(index).copied().unwrap_or(0);
            let index = row + word;
            if word < stride {
                at(index.wrapping_sub(stride)) | at(index) | at(index + stride)
            } else {
                0
            }
        };
        let (mut before, mut here) = (0, three_rows(0));
        for word in 0..stride {
            let after = three_rows(word + 1);
            let near = here | here << 1 | here >> 1 | before >> 63 | after << 63;
            let walls = grid.solid().window(self.corner.x + 64 * word as i32, y);
            self.seen[row + word] = open[row + word] | near & walls & mask(in_range, word);
            (before, here) = (here, after);
        }
    }

    /// Whether a cell is in view.
    pub fn contains(&self, cell: Cell) -> bool {
        let Cell { x, y } = cell.offset(-self.corner.x, -self.corner.y);
        let (Ok(x), Ok(y)) = (usize::try_from(x), usize::try_from(y)) else { return false };
        x / 64 < self.stride
            && self.seen.get(y * self.stride + x / 64).is_some_and(|word| word >> (x % 64) & 1 == 1)
    }

    /// The cells in view, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let rows = (self.corner.y..).zip(self.seen.chunks(self.stride.max(1)));
        rows.flat_map(move |(y, row)| {
            row.iter().enumerate().flat_map(move |(word, &bits)| {
                let left = self.corner.x + 64 * word as i32;
                ones(bits).map(move |bit| Cell::new(left + bit, y))
            })
        })
    }
}

/// The bits of word number `word` that lie in a run of columns.
#[inline]
fn mask(run: &RangeInclusive<i32>, word: usize) -> u64 {
    let left = 64 * word as i32;
    let (first, last) = ((run.start() - left).max(0), (run.end() - left).min(63));
    if first > last { 0 } else { u64::MAX << first & u64::MAX >> (63 - last) }
}

#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as i32)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// Clears the bits of the cells that lie outside the vision's cone.
fn keep_faced(words: &mut [u64], corner: Cell, stride: usize, origin: Cell, vision: Vision) {
    for (index, word) in words.iter_mut().enumerate() {
        for bit in ones(*word) {
            let cell = corner.offset(64 * (index % stride) as i32 + bit, (index / stride) as i32);
            if !vision.faces(Point::from(cell) - origin.into()) {
                *word ^= 1 << bit;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::testing::{any_plain_grid, seeded};
    use crate::grid::{Cells, Tile};
    use crate::sight::Sighting;

    /// The field of view by its definition, one line at a time.
    fn by_lines(grid: &Grid, origin: Cell, vision: Vision) -> Vec<Cell> {
        let look = |cell| vision.look(grid, origin, cell);
        let bounds_view = |wall: Cell| {
            grid.tile(wall).is_solid()
                && look(wall).blocked_at().is_some()
                && grid.geometry().around(wall).any(|near| look(near) == Sighting::Visible)
        };
        grid.size().cells().filter(|&c| look(c) == Sighting::Visible || bounds_view(c)).collect()
    }

    #[test]
    fn matches_the_line_test_on_every_wall_pattern() {
        let mut view = FieldOfView::default();
        for size in [(4, 3), (3, 4), (7, 2)].map(|(w, h)| Size::new(w, h).unwrap()) {
            for walls in 0..1u32 << size.area() {
                let tile =
                    |cell| if walls >> size.at(cell) & 1 == 1 { Tile::WALL } else { Tile::FLOOR };
                let grid = Grid::from_fn(size, tile);
                for origin in size.cells() {
                    view.update(&grid, origin, Vision::default());
                    let expected = by_lines(&grid, origin, Vision::default());
                    assert!(view.cells().eq(expected), "{size}, walls {walls:b}, from {origin}");
                }
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn matches_the_line_test_with_any_range_and_cone(
            grid in any_plain_grid(140, 24),
            cells in prop_oneof![Just(Cells::Square), prop::sample::select(Cells::ALL)],
            smoke in prop::option::of(prop::collection::vec((0..140, 0..24), 0..400)),
            (x, y) in (0..140, 0..24),
            range in prop_oneof![0.0..90.0, (0..12).prop_map(f64::from)],
            (facing, cone) in (0.0..360.0, 10.0..600.0),
        ) {
            let mut grid = grid.with_cells(cells);
            for cell in smoke.into_iter().flatten() {
                grid.set(cell.into(), Tile::FLOOR.with_opaque(true));
            }
            let origin = Cell::new(x % grid.size().width(), y % grid.size().height());
            let vision = Vision::within(range).in_cone(facing, cone);
            let (view, expected) = (FieldOfView::new(&grid, origin, vision), by_lines(&grid, origin, vision));
            prop_assert_eq!(&view.cells().collect::<Vec<_>>(), &expected);
            prop_assert!(grid.size().cells().filter(|&cell| view.contains(cell)).eq(expected));
            let is_clear = |from, to| blocked_at(&grid, from, to).is_none();
            prop_assert!(grid.size().cells().all(|cell| is_clear(origin, cell) == is_clear(cell, origin)));
        }
    }
}
