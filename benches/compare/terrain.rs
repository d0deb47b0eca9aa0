//! What games have and the benchmark maps lack: costs, one-way cells, portals, edits and short trips.

use bungalow::grid::{Cell, Grid, Portal, Side, Tile};
use bungalow::search::{Path, Pathfinder};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::maps::Trip;

fn floor(grid: &Grid) -> Vec<Cell> {
    grid.size().cells().filter(|&cell| grid.is_walkable(cell)).collect()
}

/// One disc for every 300 cells, of radius 3 to 12 and cost 1, 2, 3 or 5. Over them, every 64 rows
/// and every 64 columns, a wandering road two cells wide at cost 0.5.
pub(crate) fn terrain(mut grid: Grid) -> Grid {
    let (mut rng, size) = (Xoshiro256PlusPlus::seed_from_u64(1), grid.size());
    let mut paint = |cell, cost| {
        if grid.is_walkable(cell) {
            grid.set(cell, Tile::FLOOR.with_cost(cost).unwrap());
        }
    };
    for _ in 0..size.area() / 300 {
        let (x, y) = (rng.random_range(0..size.width()), rng.random_range(0..size.height()));
        let (radius, cost) =
            (rng.random_range(3..=12), *[1.0, 2.0, 3.0, 5.0].choose(&mut rng).unwrap());
        for (dx, dy) in (-radius..=radius).flat_map(|dx| (-radius..=radius).map(move |dy| (dx, dy)))
        {
            if dx * dx + dy * dy <= radius * radius {
                paint(Cell::new(x + dx, y + dy), cost);
            }
        }
    }
    for (is_row, length, breadth) in
        [(true, size.width(), size.height()), (false, size.height(), size.width())]
    {
        for mut across in (32..breadth).step_by(64) {
            for along in 0..length {
                across += rng.random_range(-1..=1);
                for across in [across, across + 1] {
                    paint(if is_row { (along, across) } else { (across, along) }.into(), 0.5);
                }
            }
        }
    }
    grid
}

/// One floor cell in a hundred can't be entered through one side, and 16 portals lead one way.
pub(crate) fn one_way(mut grid: Grid) -> Grid {
    let (mut rng, floor) = (Xoshiro256PlusPlus::seed_from_u64(2), floor(&grid));
    for _ in 0..floor.len() / 100 {
        let (cell, side) = (*floor.choose(&mut rng).unwrap(), *Side::ALL.choose(&mut rng).unwrap());
        grid.set(cell, grid.tile(cell).with_no_entry(side, true));
    }
    let mut end = || *floor.choose(&mut rng).unwrap();
    grid.with_portals((0..16).map(|_| Portal::new(end(), end()).with_one_way(true)))
}

/// The beginning of each trip, from 1 to 29 steps of it.
pub(crate) fn short_trips(finder: &Pathfinder, trips: &[Trip]) -> Vec<Trip> {
    let shorten = |(index, (path, &(from, to))): (usize, (Path, &Trip))| {
        (from, *path.cells().get(1 + index % 29).unwrap_or(&to))
    };
    finder.find_all(trips).into_iter().zip(trips).enumerate().map(shorten).collect()
}

/// 36 cells to edit, each with the floor that it turns into: a third on cheapest paths, a third
/// anywhere on the floor, and a third walls beside floor. None is the end of a long trip.
pub(crate) fn pool(finder: &Pathfinder, trips: &[Trip]) -> Vec<(Cell, Tile)> {
    let (mut rng, grid) = (Xoshiro256PlusPlus::seed_from_u64(3), finder.grid().clone());
    let on_paths = finder.find_all(trips).into_iter().flat_map(Path::into_cells).collect();
    let is_exposed = |cell: &Cell| {
        !grid.is_walkable(*cell) && Side::ALL.iter().any(|side| grid.is_walkable(side.of(*cell)))
    };
    let sorts: [Vec<_>; 3] =
        [on_paths, floor(&grid), grid.size().cells().filter(is_exposed).collect()];
    let mut pool = Vec::new();
    while pool.len() < 36 {
        let cell = *sorts[pool.len() % 3].choose(&mut rng).unwrap();
        // On a small map, every cell may be the end of some short trip.
        if trips.iter().take(300).all(|&(from, to)| cell != from && cell != to) {
            pool.push((cell, if grid.is_walkable(cell) { grid.tile(cell) } else { Tile::FLOOR }));
        }
    }
    pool
}

/// Turns a cell of the pool to wall, or back.
pub(crate) fn toggle(finder: &mut Pathfinder, (cell, floor): (Cell, Tile)) {
    finder.set(cell, if finder.grid().is_walkable(cell) { Tile::WALL } else { floor });
}
