//! Crowds against their lower bound, and against the figures measured for LaCAM.

use std::path::Path;

use bungalow::crowd::{Solver, Status};
use bungalow::grid::Grid;

use crate::maps::{self, Trip};
use crate::{median, time};

/// A map, its agents, and the median cost ratio of Okumura's `lacam0` on them.
const PROBLEMS: [(&str, usize, Option<f64>); 6] = [
    ("room-32-32-4", 100, Some(1.59)),
    ("room-64-64-8", 100, Some(1.24)),
    ("room-64-64-8", 1000, Some(5.62)),
    ("den520d", 1000, Some(1.33)),
    ("warehouse-20-40-10-2-2", 1000, None),
    ("warehouse-20-40-10-2-2", 10_000, Some(2.09)),
];

pub(crate) fn run(folder: Option<&Path>) {
    println!(
        "{:24}{:>7}{:>12}{:>7}{:>14}{:>11}{:>16}",
        "map", "agents", "cost/bound", "LaCAM", "distances ms", "search ms", "ns/agent/step"
    );
    if let Some(folder) = folder {
        for (name, agents, published) in PROBLEMS {
            let grid = maps::open(folder, name);
            let scenarios = maps::files(folder, name, ".scen")
                .into_iter()
                .map(|path| maps::scenario(&path, &grid));
            // A scenario that is too short gives way to trips that are drawn from a seed.
            let trips = scenarios.map(|rows| {
                rows.get(..agents).map_or_else(|| maps::trips(&grid, agents, 0), <[_]>::to_vec)
            });
            report(name, &grid, &trips.collect::<Vec<_>>(), published);
        }
    } else {
        for (name, grid, agents) in [
            ("rooms 64", maps::rooms(64, 8), 100),
            ("town 256", maps::town(256), 1000),
            ("town 256", maps::town(256), 10_000),
        ] {
            report(name, &grid, &[maps::trips(&grid, agents, 0)], None);
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("The most memory so far: {}", peak.trim());
    }
    scaling(&folder.map_or_else(|| maps::town(256), |folder| maps::open(folder, PROBLEMS[5].0)));
}

/// Steps a thousand agents and ten thousand in turn, so that both meet the same machine.
fn scaling(grid: &Grid) {
    let mut solvers =
        [1000, 10_000].map(|agents| Solver::new(grid, &maps::trips(grid, agents, 0), 0).unwrap());
    let mut spent = [0.0; 2];
    for solver in &mut solvers {
        solver.advance(usize::MAX);
    }
    for _ in 0..9 {
        for (solver, spent) in solvers.iter_mut().zip(&mut spent) {
            *spent += time(|| solver.advance(50));
        }
    }
    println!(
        "With ten times the agents, a step costs {:.2} times as much for each.",
        spent[1] / spent[0] / 10.0
    );
}

fn report(name: &str, grid: &Grid, problems: &[Vec<Trip>], published: Option<f64>) {
    let solve = |trips: &Vec<Trip>| {
        let mut solver = Solver::new(grid, trips, 0).unwrap();
        let measuring = time(|| while solver.advance(1) == Status::Measuring {});
        let mut steps = 1;
        let searching = time(|| {
            while solver.advance(1) == Status::Searching {
                steps += 1;
            }
        });
        while !solver.is_polished() {
            solver.advance(4);
        }
        let ratio =
            solver.solution().unwrap().sum_of_costs() as f64 / solver.lower_bound().unwrap() as f64;
        [ratio, measuring * 1e3, searching * 1e3, searching * 1e9 / (steps * trips.len()) as f64]
    };
    let runs: Vec<_> = problems.iter().map(solve).collect();
    let [ratio, measuring, searching, step] =
        [0, 1, 2, 3].map(|column| median(runs.iter().map(|run| run[column]).collect()));
    let published = published.map_or("-".to_owned(), |ratio| ratio.to_string());
    println!(
        "{name:24}{:7}{ratio:12.2}{published:>7}{measuring:14.0}{searching:11.0}{step:16.0}",
        problems[0].len()
    );
}
