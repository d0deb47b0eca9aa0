//! Grids for tests: drawn as text, or drawn by chance.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Cell, Diagonals, Grid, Kind, Size, Tile};

/// A grid from rows parted by ` / `. `~` costs 5 and `_` costs 0.1; letters are floor.
pub(crate) fn plan(rows: &str) -> Grid {
    let rows: Vec<_> = rows.split(" / ").map(str::as_bytes).collect();
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    Grid::from_fn(size, |cell| match rows[cell.y as usize][cell.x as usize] {
        b'#' => Tile::WALL,
        b'+' => Tile::DOOR,
        b'L' => Tile::DOOR.with_lock(true),
        b'=' => Tile::new(Kind::Window),
        b'&' => Tile::new(Kind::Furniture),
        b'~' => Tile::FLOOR.with_cost(5.0).unwrap(),
        b'_' => Tile::FLOOR.with_cost(0.1).unwrap(),
        _ => Tile::FLOOR,
    })
}

/// Where a letter stands in a plan.
pub(crate) fn mark(rows: &str, letter: char) -> Cell {
    let mut rows = rows.split(" / ").enumerate();
    rows.find_map(|(y, row)| Some(Cell::new(row.find(letter)? as i32, y as i32))).unwrap()
}

/// Whether the segment between two centres meets a cell's closed square, by separating axes.
pub(crate) fn touches(from: Cell, to: Cell, cell: Cell) -> bool {
    let between = |a: i32, b: i32, value: i32| a.min(b) <= value && value <= a.max(b);
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let off_line = (dx * (cell.y - from.y) - dy * (cell.x - from.x)).abs();
    between(from.x, to.x, cell.x)
        && between(from.y, to.y, cell.y)
        && 2 * off_line <= dx.abs() + dy.abs()
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(7);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn any_tile() -> impl Strategy<Value = Tile> {
    let costly = |cost| Tile::FLOOR.with_cost(cost).unwrap();
    prop_oneof![
        6 => Just(Tile::FLOOR),
        4 => Just(Tile::WALL),
        1 => Just(Tile::DOOR),
        1 => prop::sample::select(vec![0.01, 0.3, 2.5, 1000.0]).prop_map(costly),
    ]
}

/// Floor and walls at some density, under `strict` diagonals.
pub(crate) fn any_plain_grid(width: usize, height: usize) -> impl Strategy<Value = Grid> {
    (1..=width, 1..=height, 0.0..0.45).prop_flat_map(|(width, height, density)| {
        let size = Size::new(width, height).unwrap();
        prop::collection::vec(prop::bool::weighted(density * density * 2.0), size.area()).prop_map(
            move |walls| {
                Grid::from_fn(size, |c| if walls[size.at(c)] { Tile::WALL } else { Tile::FLOOR })
            },
        )
    })
}

/// Any rule, and half the time some other tiles among the floor and walls.
pub(crate) fn any_grid(width: usize, height: usize) -> impl Strategy<Value = Grid> {
    let others = prop::collection::vec((0..width as i32, 0..height as i32, any_tile()), 0..200);
    let rule = prop::sample::select(Diagonals::ALL);
    (any_plain_grid(width, height), prop::option::of(others), rule).prop_map(
        |(mut grid, others, rule)| {
            for (x, y, tile) in others.into_iter().flatten() {
                grid.set(Cell::new(x, y), tile);
            }
            grid.with_diagonals(rule)
        },
    )
}
