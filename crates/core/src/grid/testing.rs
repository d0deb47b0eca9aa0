//! Grids for tests: drawn as text, or drawn by chance.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Cell, Diagonals, Grid, Keys, Kind, Portal, Side, Size, Tile};

/// A grid from rows parted by ` / `. `~` costs 5 and `_` costs 0.1; `v` and `>` can't be
/// entered against the arrow; `*` is smoke; `a` and `b` are the keys to `X` and `Y`; other letters
/// are floor.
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
        b'v' => Tile::FLOOR.with_no_entry(Side::Bottom, true),
        b'>' => Tile::FLOOR.with_no_entry(Side::Right, true),
        b'*' => Tile::FLOOR.with_opaque(true),
        key @ (b'a' | b'b') => Tile::FLOOR.with_gives(Keys::one(usize::from(key - b'a'))),
        door @ (b'X' | b'Y') => Tile::DOOR.with_needs(Keys::one(usize::from(door - b'X'))),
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

/// A tile with some sides that it can't be entered through.
pub(crate) fn any_sided_tile() -> impl Strategy<Value = Tile> {
    (any_tile(), prop::sample::subsequence(&Side::ALL, 1..=3)).prop_map(|(tile, sides)| {
        sides.into_iter().fold(tile, |tile, side| tile.with_no_entry(side, true))
    })
}

/// A tile that needs or gives one of so many keys.
pub(crate) fn any_keyed_tile(keys: usize) -> impl Strategy<Value = Tile> {
    (0..keys, any::<bool>()).prop_map(|(key, is_door)| {
        if is_door {
            Tile::DOOR.with_needs(Keys::one(key))
        } else {
            Tile::FLOOR.with_gives(Keys::one(key))
        }
    })
}

/// Any grid, with barred sides or portals or both.
pub(crate) fn any_directed_grid(width: usize, height: usize) -> impl Strategy<Value = Grid> {
    let index = || 0..1usize << 20;
    let sided = prop::collection::vec((index(), any_sided_tile()), 0..width * height / 6 + 1);
    let cost = prop::sample::select(vec![0.01, 1.0, 1.0, 2.5, 40.0]);
    let portals = prop::collection::vec((index(), index(), cost, any::<bool>()), 0..6);
    (any_grid(width, height), prop::option::weighted(0.7, sided), portals).prop_map(
        |(mut grid, sided, portals)| {
            let size = grid.size();
            let cell = |index| size.cell(index % size.area());
            for (index, tile) in sided.into_iter().flatten() {
                grid.set(cell(index), tile);
            }
            grid.with_portals(portals.into_iter().map(|(from, to, cost, is_one_way)| {
                Portal::new(cell(from), cell(to)).with_one_way(is_one_way).with_cost(cost).unwrap()
            }))
        },
    )
}

/// Any grid, with some of so many keys and their doors.
pub(crate) fn any_keyed_grid(
    width: usize,
    height: usize,
    keys: usize,
) -> impl Strategy<Value = Grid> {
    let keyed = prop::collection::vec((0..1usize << 20, any_keyed_tile(keys)), 0..6 * keys);
    (any_directed_grid(width, height), keyed).prop_map(|(mut grid, keyed)| {
        for (index, tile) in keyed {
            grid.set(grid.size().cell(index % grid.size().area()), tile);
        }
        grid
    })
}

/// Whether a step to a neighbour is legal, by the manual's words and nothing derived.
pub(crate) fn is_legal(grid: &Grid, keys: Keys, from: Cell, to: Cell) -> bool {
    let is_open = |cell| grid.tile(cell).is_walkable() && keys.contains(grid.tile(cell).needs());
    let enters = |from, to| Side::facing(to, from).is_none_or(|side| !grid.tile(to).bars(side));
    let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
    let free = beside.iter().filter(|&&cell| is_open(cell)).count();
    let is_straight = from.x == to.x || from.y == to.y;
    from.steps_to(to) == 1
        && is_open(from)
        && is_open(to)
        && (is_straight || free >= [3, 2, 1, 0][grid.diagonals() as usize])
        && beside.iter().all(|&corner| enters(from, corner) && enters(corner, to))
}
