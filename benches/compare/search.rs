//! Grid search against `pathfinding::astar` and `grid_pathfinding`.

use std::hint::black_box;
use std::path::Path;

use bungalow::grid::{Cell, Grid, Tile};
use bungalow::search::{Pathfinder, Reference, Scratch};
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;

use crate::maps::{self, Trip};
use crate::{interleaved, median, time};

const QUERIES: usize = 200;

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

pub(crate) fn cases(folder: Option<&Path>) -> Vec<(String, Grid, Vec<Trip>)> {
    let Some(folder) = folder else {
        let generated = [
            ("rooms 64", maps::rooms(64, 8)),
            ("rooms 512", maps::rooms(512, 16)),
            ("town 512", maps::town(512)),
            ("clutter 512", maps::clutter(512, 0.2)),
        ];
        return generated
            .map(|(name, grid)| (name.to_owned(), grid.clone(), maps::trips(&grid, QUERIES, 0)))
            .into();
    };
    let stem = |path: &Path| path.file_name().unwrap().to_string_lossy().replace(".map.scen", "");
    let mut names: Vec<_> =
        maps::files(folder, "", ".map.scen").iter().map(|path| stem(path)).collect();
    if NINE.iter().all(|name| names.iter().any(|there| there == name)) {
        names = NINE.map(str::to_owned).into();
    }
    let case = |name: String| {
        let grid = maps::open(folder, &name);
        let all = maps::scenario(&folder.join(format!("{name}.map.scen")), &grid);
        (name, grid, (0..QUERIES).map(|n| all[n * all.len() / QUERIES]).collect())
    };
    names.into_iter().map(case).collect()
}

pub(crate) fn run(folder: Option<&Path>) {
    println!(
        "Times as fast as the reference. Preparing is in reference queries; an edit is with the query after it."
    );
    println!(
        "{:16}{:>13}{:>8}{:>8}{:>18}{:>11}{:>12}{:>7}",
        "map",
        "reference us",
        "astar",
        "auto",
        "grid_pathfinding",
        "preparing",
        "bytes/cell",
        "edit"
    );
    let mut ratios = Vec::new();
    for (name, grid, trips) in cases(folder) {
        let reference = Reference::new(&grid);
        let plain = Pathfinder::new(grid.clone()).with_memory_budget(0);
        let mut auto = Pathfinder::new(grid.clone());
        let preparing = median(
            (0..3).map(|_| auto.clone()).map(|mut fresh| time(|| fresh.prepare())).collect(),
        );
        auto.prepare();
        let peer = peer(&grid);
        let (mut scratch, mut other_scratch) = (Scratch::default(), Scratch::default());
        for &(from, to) in &trips {
            let cheapest = reference.find(from, to).cost();
            for path in [
                auto.find_with(&mut scratch, from, to),
                plain.find_with(&mut other_scratch, from, to),
            ] {
                assert!(
                    (grid.path_cost(path.cells()) - cheapest).abs() < 1e-3,
                    "{name}: {from} to {to}"
                );
            }
        }
        let mut edited = auto.clone();
        let [base, astar, fast, others, edit] = interleaved(
            3,
            [
                &mut || each(&trips, |from, to| reference.find(from, to)),
                &mut || each(&trips, |from, to| plain.find_with(&mut other_scratch, from, to)),
                &mut || each(&trips, |from, to| auto.find_with(&mut scratch, from, to)),
                &mut || {
                    each(&trips, |from, to| {
                        peer.get_path_single_goal(point(from), point(to), false)
                    });
                },
                &mut || each(&trips, |from, to| find_after_edit(&mut edited, from, to)),
            ],
        );
        let (query, bytes) =
            (base / QUERIES as f64, auto.prepared_bytes() as f64 / grid.size().area() as f64);
        let row = [astar, fast, others].map(|time| base / time);
        println!(
            "{name:16}{:13.0}{:8.1}{:8.1}{:18.1}{:11.1}{bytes:12.1}{:7.1}",
            query * 1e6,
            row[0],
            row[1],
            row[2],
            preparing / query,
            base / edit
        );
        ratios.push(row);
    }
    let mean = |column: usize| {
        (ratios.iter().map(|row| row[column].ln()).sum::<f64>() / ratios.len() as f64).exp()
    };
    println!("{:29}{:8.1}{:8.1}{:18.1}", "geometric mean", mean(0), mean(1), mean(2));
}

fn each<T>(trips: &[Trip], mut find: impl FnMut(Cell, Cell) -> T) {
    for &(from, to) in trips {
        black_box(find(from, to));
    }
}

/// Puts a wall halfway, or takes one away, asks the way, and puts the cell back.
fn find_after_edit(finder: &mut Pathfinder, from: Cell, to: Cell) -> bungalow::search::Path {
    let cell = Cell::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
    let old =
        finder.set(cell, if finder.grid().is_walkable(cell) { Tile::WALL } else { Tile::FLOOR });
    let path = finder.find(from, to);
    finder.set(cell, old);
    path
}

const fn point(cell: Cell) -> grid_util::point::Point {
    grid_util::point::Point { x: cell.x, y: cell.y }
}

/// It cuts corners, so its paths are not held to the reference's.
fn peer(grid: &Grid) -> PathingGrid {
    let mut peer =
        PathingGrid::new(grid.size().width() as usize, grid.size().height() as usize, false);
    for cell in grid.size().cells().filter(|&cell| !grid.is_walkable(cell)) {
        peer.set(cell.x, cell.y, true);
    }
    peer.generate_components();
    peer
}
