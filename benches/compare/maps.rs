//! Maps to measure on: generated from a seed, or read from a folder.

use std::fs;
use std::path::{Path, PathBuf};

use bungalow::formats;
use bungalow::grid::{Cell, Grid, Size, Tile};
use bungalow::search::DistanceField;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub(crate) type Trip = (Cell, Cell);

fn walls(side: usize, mut is_wall: impl FnMut(Cell) -> bool) -> Grid {
    Grid::from_fn(Size::new(side, side).unwrap(), |cell| {
        if is_wall(cell) { Tile::WALL } else { Tile::FLOOR }
    })
}

/// Walls strewn by chance.
pub(crate) fn clutter(side: usize, share: f64) -> Grid {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    walls(side, |_| rng.random_bool(share))
}

/// Square rooms, with a gap somewhere in each wall.
pub(crate) fn rooms(side: usize, room: i32) -> Grid {
    let gap = |a: i32, b: i32| {
        Xoshiro256PlusPlus::seed_from_u64((a * 4096 + b) as u64).random_range(1..room)
    };
    walls(side, |Cell { x, y }| {
        x % room == 0 && y % room != gap(x, y / room)
            || y % room == 0 && x % room != gap(y + 1, x / room)
    })
}

/// Square rooms, with a door in the middle of each wall.
pub(crate) fn building(width: usize, height: usize, room: i32) -> Grid {
    Grid::from_fn(Size::new(width, height).unwrap(), |cell| match (cell.x % room, cell.y % room) {
        (0, at) | (at, 0) if at == room / 2 && cell.x > 0 && cell.y > 0 => Tile::DOOR,
        (0, _) | (_, 0) => Tile::WALL,
        _ => Tile::FLOOR,
    })
}

/// Blocks of several sizes on open ground.
pub(crate) fn town(side: usize) -> Grid {
    walls(side, |Cell { x, y }| {
        let mut plot = Xoshiro256PlusPlus::seed_from_u64((x / 24 * 4096 + y / 24) as u64);
        let mut span = || plot.random_range(0..8)..plot.random_range(10..23);
        span().contains(&(x % 24)) & span().contains(&(y % 24))
    })
}

/// The cells of the region about the middle, in an order drawn from a seed.
pub(crate) fn shuffled_floor(grid: &Grid, seed: u64) -> Vec<Cell> {
    let middle = Cell::new(grid.size().width() / 2, grid.size().height() / 2);
    let field = DistanceField::new(grid, grid.nearest_walkable(middle));
    let mut cells: Vec<_> =
        grid.size().cells().filter(|&cell| field.distance(cell).is_some()).collect();
    cells.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    cells
}

/// Trips of which no two share a start or a goal.
pub(crate) fn trips(grid: &Grid, count: usize, seed: u64) -> Vec<Trip> {
    shuffled_floor(grid, 2 * seed)
        .into_iter()
        .zip(shuffled_floor(grid, 2 * seed + 1))
        .take(count)
        .collect()
}

pub(crate) fn open(folder: &Path, name: &str) -> Grid {
    formats::open(folder.join(format!("{name}.map")))
        .unwrap_or_else(|error| panic!("{error}"))
        .navigator
        .grid()
        .clone()
}

/// The files in a folder whose names begin and end so.
pub(crate) fn files(folder: &Path, beginning: &str, ending: &str) -> Vec<PathBuf> {
    let fits = |name: &str| name.starts_with(beginning) && name.ends_with(ending);
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut paths: Vec<_> = entries
        .filter(|entry| fits(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

pub(crate) fn scenario(path: &Path, grid: &Grid) -> Vec<Trip> {
    let queries =
        formats::read_scenario(&fs::read(path).unwrap(), "scenario", grid.size()).unwrap();
    queries
        .iter()
        .filter(|query| query.length.is_some())
        .map(|query| (query.from, query.to))
        .collect()
}

/// Of a folder that has these, only these are measured.
const NINE: [&str; 9] = [
    "den312d",
    "room-64-64-8",
    "brc202d",
    "AR0011SR",
    "Aftershock",
    "16room_000",
    "maze512-8-0",
    "random512-20-0",
    "Boston_0_1024",
];

/// The maps of a folder of Moving AI files, or else four that are generated.
pub(crate) fn cases(folder: Option<&Path>) -> Vec<(String, Grid)> {
    let Some(folder) = folder else {
        let generated = [
            ("rooms 80", rooms(80, 10)),
            ("rooms 512", rooms(512, 16)),
            ("town 512", town(512)),
            ("clutter 512", clutter(512, 0.2)),
        ];
        return generated.map(|(name, grid)| (name.to_owned(), grid)).into();
    };
    let stem = |path: &Path| path.file_name().unwrap().to_string_lossy().replace(".map.scen", "");
    let mut names: Vec<_> = files(folder, "", ".map.scen").iter().map(|path| stem(path)).collect();
    if NINE.iter().all(|name| names.iter().any(|there| there == name)) {
        names = NINE.map(str::to_owned).into();
    }
    names.into_iter().map(|name| (name.clone(), open(folder, &name))).collect()
}
