//! Crowds against their lower bound, quick, improved and live, beside figures recorded for LaCAM.

use std::path::Path;
use std::time::{Duration, Instant};

use bungalow::crowd::{Crowd, Solver, Status};
use bungalow::grid::Grid;

use crate::maps::{self, Trip};
use crate::{median, time};

/// A map, its agents, and the median cost ratio that was once recorded for Okumura's `lacam0` on
/// them. It is not run here.
const PROBLEMS: [(&str, usize, Option<f64>); 6] = [
    ("room-32-32-4", 100, Some(1.59)),
    ("room-64-64-8", 100, Some(1.24)),
    ("room-64-64-8", 1000, Some(5.62)),
    ("den520d", 1000, Some(1.33)),
    ("warehouse-20-40-10-2-2", 1000, None),
    ("warehouse-20-40-10-2-2", 10_000, Some(2.09)),
];

/// As long as `bungalow crowd --improve 10` goes on.
const IMPROVING: Duration = Duration::from_secs(10);

pub(crate) fn run(folder: Option<&Path>) {
    println!("Sums of costs over the lower bound. Quick is the best of up to eight attempts, and");
    println!("improved is {IMPROVING:?} later. lacam0 is not run: its figures are recorded ones.");
    println!(
        "{:24}{:>7}{:>7}{:>10}{:>8}{:>7}{:>14}{:>14}{:>11}{:>15}",
        "map",
        "agents",
        "quick",
        "improved",
        "lacam0",
        "live",
        "live ms/step",
        "distances ms",
        "search ms",
        "ns/agent/step"
    );
    if let Some(folder) = folder {
        for (name, agents, recorded) in PROBLEMS {
            let grid = maps::open(folder, name);
            let scenarios = maps::files(folder, name, ".scen")
                .into_iter()
                .map(|path| maps::scenario(&path, &grid));
            // A scenario that is too short gives way to trips that are drawn from a seed.
            let trips = scenarios.map(|rows| {
                rows.get(..agents).map_or_else(|| maps::trips(&grid, agents, 0), <[_]>::to_vec)
            });
            report(name, &grid, &trips.collect::<Vec<_>>(), recorded);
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

/// A live crowd's sum of costs, which is infinite if it jams, and the seconds of its median step.
fn live(grid: &Grid, trips: &[Trip]) -> (f64, f64) {
    let mut crowd = Crowd::new(grid, trips.iter().map(|trip| trip.0), 0).unwrap();
    trips.iter().enumerate().for_each(|(agent, trip)| crowd.send(agent, trip.1));
    let (mut arrivals, mut times, mut goes_on) = (vec![0; trips.len()], Vec::new(), true);
    while goes_on {
        for (agent, arrival) in arrivals.iter_mut().enumerate() {
            if !crowd.has_arrived(agent) {
                *arrival = times.len() + 1;
            }
        }
        times.push(time(|| goes_on = crowd.step()));
    }
    let cost = crowd.jam().map_or(arrivals.iter().sum::<usize>() as f64, |_| f64::INFINITY);
    (cost, median(times))
}

fn report(name: &str, grid: &Grid, problems: &[Vec<Trip>], recorded: Option<f64>) {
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
        let bound = solver.lower_bound().unwrap() as f64;
        let ratio = |solver: &Solver| solver.solution().unwrap().sum_of_costs() as f64 / bound;
        let (quick, began) = (ratio(&solver), Instant::now());
        while began.elapsed() < IMPROVING {
            solver.advance(4);
        }
        let improved = ratio(&solver);
        drop(solver);
        let (cost, live_step) = live(grid, trips);
        let step = searching * 1e9 / (steps * trips.len()) as f64;
        [quick, improved, cost / bound, live_step * 1e3, measuring * 1e3, searching * 1e3, step]
    };
    let runs: Vec<_> = problems.iter().map(solve).collect();
    let [quick, improved, live, live_step, measuring, searching, step] =
        std::array::from_fn(|column| median(runs.iter().map(|run| run[column]).collect()));
    let recorded = recorded.map_or("-".to_owned(), |ratio| ratio.to_string());
    println!(
        "{name:24}{:7}{quick:7.2}{improved:10.2}{recorded:>8}{live:7.2}{live_step:14.2}\
         {measuring:14.0}{searching:11.0}{step:15.0}",
        problems[0].len()
    );
}
