//! Search on what games have: terrain, every rule, one-way cells, portals, edits and short trips.

use std::ops::RangeInclusive;

use bungalow::grid::{Cells, Diagonals, Grid, Pay};
use bungalow::search::{Path, Pathfinder, Reference};

use crate::maps::{self, Trip};
use crate::terrain::{self, terrain};
use crate::time;

/// Every rival is asked each trip once, so none is answered from a cache that it has warmed itself.
/// Small maps get the most long trips, so that each takes a time that can be measured.
const LONG_TRIPS: RangeInclusive<usize> = 200..=2000;
const SHORT_TRIPS: usize = 3000;
const ROUNDS: usize = 3;

/// What a rival does.
#[derive(Clone, Copy, PartialEq)]
enum Work {
    /// A* alone, with no edits.
    AStar,
    Calm,
    /// An edit before every so many queries.
    Edits(usize),
}

struct Sort {
    name: &'static str,
    grid: fn(Grid) -> Grid,
    is_short: bool,
    rivals: &'static [Work],
}

const CALM: &[Work] = &[Work::Calm];
const EDITED: &[Work] = &[Work::AStar, Work::Calm, Work::Edits(1), Work::Edits(10)];

const fn sort(name: &'static str, grid: fn(Grid) -> Grid, rivals: &'static [Work]) -> Sort {
    Sort { name, grid, is_short: false, rivals }
}

fn diagonal(grid: Grid, cost: f64) -> Grid {
    grid.with_diagonal_cost(cost).unwrap()
}

const SORTS: [Sort; 12] = [
    sort("terrain", terrain, EDITED),
    sort("even", |grid| grid, EDITED),
    sort("none", |grid| grid.with_diagonals(Diagonals::None), CALM),
    sort("any", |grid| grid.with_diagonals(Diagonals::Any), CALM),
    sort("loose", |grid| grid.with_diagonals(Diagonals::Loose), CALM),
    sort("one-way", |grid| terrain::one_way(terrain(grid)), CALM),
    sort("hexagons", |grid| terrain(grid).with_cells(Cells::HexOddRows), CALM),
    sort("entering", |grid| terrain(grid).with_pay(Pay::Entering), CALM),
    sort("diagonal 1", |grid| diagonal(terrain(grid), 1.0).with_pay(Pay::Entering), CALM),
    sort("diagonal 1.5", |grid| diagonal(terrain(grid), 1.5), CALM),
    Sort { is_short: true, ..sort("short, terrain", terrain, EDITED) },
    Sort { is_short: true, ..sort("short, even", |grid| grid, EDITED) },
];

/// Prints a table for each sort of work.
pub(crate) fn run(cases: &[(String, Grid)]) {
    println!("Times as fast as the reference, and what preparing takes in its queries.");
    for sort in &SORTS {
        print!("\n{:16}{:>13}{:>11}{:>12}", sort.name, "reference us", "preparing", "bytes/cell");
        for work in sort.rivals {
            match work {
                Work::AStar => print!("{:>10}", "astar"),
                Work::Calm => print!("{:>10}", "auto"),
                Work::Edits(every) => print!("{:>10}", format!("edit/{every}")),
            }
        }
        println!();
        let mut logs = vec![0.0; sort.rivals.len()];
        for (name, grid) in cases {
            print!("{name:16}");
            for (log, ratio) in logs.iter_mut().zip(measure((sort.grid)(grid.clone()), sort)) {
                print!("{ratio:10.1}");
                *log += ratio.ln() / cases.len() as f64;
            }
            println!();
        }
        print!("{:52}", "geometric mean");
        for log in logs {
            print!("{:10.1}", log.exp());
        }
        println!();
    }
}

/// Prints the first columns, and returns each rival's ratio. The reference's time on the unedited
/// map stands for all.
fn measure(grid: Grid, sort: &Sort) -> Vec<f64> {
    let mut prepared = Pathfinder::new(grid);
    let preparing = time(|| prepared.prepare());
    let grid = prepared.grid();
    let bytes = prepared.prepared_bytes() as f64 / grid.size().area() as f64;
    let trips = if sort.is_short {
        terrain::short_trips(&prepared, &maps::trips(grid, SHORT_TRIPS, 0))
    } else {
        let count = ((1 << 26) / grid.size().area()).clamp(*LONG_TRIPS.start(), *LONG_TRIPS.end());
        maps::trips(grid, count, 0)
    };
    let pool = terrain::pool(&prepared, &trips);
    let finder = |work: &Work| {
        let mut finder = prepared.clone();
        if *work == Work::AStar {
            finder = finder.with_memory_budget(0);
        }
        // Other trips make its working memory.
        for (from, to) in maps::trips(grid, 3, 1) {
            finder.find(from, to);
        }
        finder
    };
    let mut finders: Vec<_> = sort.rivals.iter().map(finder).collect();
    let (mut base, mut times) = (0.0, vec![0.0; finders.len()]);
    let mut costs = Vec::with_capacity(trips.len());
    for share in trips.chunks(trips.len().div_ceil(ROUNDS)) {
        let first = costs.len();
        let cost = |&(from, to): &Trip| Reference::new(grid).find(from, to).cost();
        base += time(|| costs.extend(share.iter().map(cost)));
        for ((&work, finder), total) in sort.rivals.iter().zip(&mut finders).zip(&mut times) {
            *total += time(|| {
                for (query, &(from, to)) in (first..).zip(share) {
                    if let Work::Edits(every) = work
                        && query % every == 0
                    {
                        terrain::toggle(finder, pool[query / every % pool.len()]);
                    }
                    std::hint::black_box(finder.find(from, to));
                }
            });
        }
    }
    for (work, finder) in sort.rivals.iter().zip(&mut finders) {
        let every = if *work == Work::Calm { 1 } else { 67 };
        for (&(from, to), &unedited) in trips.iter().zip(&costs).step_by(every) {
            let is_edited = matches!(work, Work::Edits(_));
            let cheapest = if is_edited {
                Reference::new(finder.grid()).find(from, to).cost()
            } else {
                unedited
            };
            check(&finder.find(from, to), finder.grid(), (from, to), cheapest);
        }
    }
    let query = base / trips.len() as f64;
    print!("{:13.1}{:11.1}{bytes:12.0}", query * 1e6, preparing / query);
    times.into_iter().map(|time| base / time).collect()
}

fn check(path: &Path, grid: &Grid, (from, to): Trip, cheapest: f64) {
    let is_legal = path.cells().array_windows().all(|&[a, b]| grid.can_step(a, b));
    let is_cheapest = path.cost() == cheapest || (path.cost() - cheapest).abs() < 1e-3;
    assert!(is_legal && is_cheapest, "{from} to {to}: {} for {cheapest}", path.cost());
}
