//! Search on what games have: terrain, every rule, one-way cells, portals, edits and short trips.

use std::hint::black_box;

use bungalow::grid::{Cell, Diagonals, Grid};
use bungalow::search::{Pathfinder, Reference};

use crate::maps::Trip;
use crate::{terrain, time};

const ROUNDS: usize = 5;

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
    grid: fn(&Grid) -> Grid,
    is_short: bool,
    rivals: &'static [Work],
}

const CALM: &[Work] = &[Work::AStar, Work::Calm];
const EDITED: &[Work] =
    &[Work::AStar, Work::Calm, Work::Edits(1), Work::Edits(10), Work::Edits(100)];

const fn sort(name: &'static str, grid: fn(&Grid) -> Grid, rivals: &'static [Work]) -> Sort {
    Sort { name, grid, is_short: false, rivals }
}

const SORTS: [Sort; 8] = [
    sort("terrain", terrain::terrain, EDITED),
    sort("even", Grid::clone, EDITED),
    sort("none", |grid| grid.clone().with_diagonals(Diagonals::None), CALM),
    sort("any", |grid| grid.clone().with_diagonals(Diagonals::Any), CALM),
    sort("loose", |grid| grid.clone().with_diagonals(Diagonals::Loose), CALM),
    sort("one-way", |grid| terrain::one_way(&terrain::terrain(grid)), CALM),
    Sort { is_short: true, ..sort("short, terrain", terrain::terrain, EDITED) },
    Sort { is_short: true, ..sort("short, even", Grid::clone, EDITED) },
];

/// Prints a table for each sort of work.
pub(crate) fn run(cases: &[(String, Grid, Vec<Trip>)]) {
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
        for (name, grid, trips) in cases {
            let grid = (sort.grid)(grid);
            let trips =
                if sort.is_short { terrain::short_trips(&grid, trips) } else { trips.clone() };
            print!("{name:16}");
            for (log, ratio) in logs.iter_mut().zip(measure(&grid, &trips, sort.rivals)) {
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

/// Prints the first columns, and returns each rival's ratio. The reference is slow, so it does a
/// share of the trips in each round, and its time on the unedited map stands for all.
fn measure(grid: &Grid, trips: &[Trip], rivals: &[Work]) -> Vec<f64> {
    let mut prepared = Pathfinder::new(grid.clone());
    let preparing = time(|| prepared.prepare());
    let bytes = prepared.prepared_bytes() as f64 / grid.size().area() as f64;
    let pool = terrain::pool(&mut prepared.clone(), trips);
    let finder = |work: &Work| {
        let mut finder = prepared.clone();
        if *work == Work::AStar {
            finder = finder.with_memory_budget(0);
        }
        // The first query makes its working memory.
        finder.find(trips[0].0, trips[0].0);
        finder
    };
    let mut finders: Vec<_> = rivals.iter().map(finder).collect();
    let (mut base, mut times) = (0.0, vec![0.0; rivals.len()]);
    let mut costs = Vec::new();
    for round in 0..ROUNDS {
        let share: Vec<_> = trips.iter().copied().skip(round).step_by(ROUNDS).collect();
        let cost = |&(from, to): &Trip| (from, to, Reference::new(grid).find(from, to).cost());
        base += time(|| costs.extend(share.iter().map(cost))) / trips.len() as f64;
        for ((&work, finder), total) in rivals.iter().zip(&mut finders).zip(&mut times) {
            let (trips, queries, every) = match work {
                Work::AStar => (&share[..], share.len(), None),
                Work::Calm => (trips, trips.len(), None),
                Work::Edits(every) => (trips, trips.len().max(8 * every), Some(every)),
            };
            let queries = round * queries..(round + 1) * queries;
            let spent = time(|| {
                for query in queries.clone() {
                    if let Some(every) = every.filter(|&every| query % every == 0) {
                        terrain::toggle(finder, pool[query / every % pool.len()]);
                    }
                    // The trips are in order of length, and this mixes them.
                    let (from, to) = trips[query * 77 % trips.len()];
                    black_box(finder.find(from, to));
                }
            });
            *total += spent / (queries.len() * ROUNDS) as f64;
        }
    }
    for (work, finder) in rivals.iter().zip(&mut finders) {
        match work {
            Work::AStar => {}
            Work::Calm => costs.iter().for_each(|&(from, to, cost)| check(finder, from, to, cost)),
            Work::Edits(_) => {
                for &(from, to) in trips.iter().step_by(67) {
                    check(finder, from, to, Reference::new(finder.grid()).find(from, to).cost());
                }
            }
        }
    }
    print!("{:13.1}{:11.1}{bytes:12.0}", base * 1e6, preparing / base);
    times.into_iter().map(|time| base / time).collect()
}

fn check(finder: &mut Pathfinder, from: Cell, to: Cell, cheapest: f64) {
    let path = finder.find(from, to);
    let is_legal = path.cells().array_windows().all(|&[a, b]| finder.grid().can_step(a, b));
    let is_cheapest = path.cost() == cheapest || (path.cost() - cheapest).abs() < 1e-3;
    assert!(is_legal && is_cheapest, "{from} to {to}: {} for {cheapest}", path.cost());
}
