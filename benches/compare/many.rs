//! Very many agents, ways of moving and waypoints, each against a cheaper or a smaller job.

use bungalow::analysis::Traffic;
use bungalow::grid::Grid;
use bungalow::level::{AgentSpec, Edit, Level, Mode, Place, Settings, WaypointSpec};
use bungalow::navigator::Navigator;
use bungalow::sim::Sim;

use crate::{maps, terrain, time};

const TICKS: usize = 100;

pub(crate) fn run() {
    modes();
    own_costs();
    traffic();
}

fn navigator(grid: &Grid, write: impl FnOnce(&mut Settings)) -> Navigator {
    let mut level = Level::from_grid(grid);
    _ = level.apply(Edit::settings(&level, write)).unwrap();
    Navigator::new(level).unwrap()
}

/// The seconds that a run takes, and the share of its agents that have moved by its end. A tick has a
/// budget for planning, so in a run whose routes are dear many have yet to set off.
fn simulate(navigator: Navigator) -> (f64, f64) {
    let mut sim = Sim::new(navigator, 0);
    let starts: Vec<_> = sim.agents().iter().map(bungalow::sim::Agent::position).collect();
    let spent = time(|| (0..TICKS).for_each(|_| _ = sim.tick()));
    let moved = sim.agents().iter().zip(&starts).filter(|(it, start)| it.position() != **start);
    (spent, moved.count() as f64 / starts.len() as f64)
}

/// Each agent goes from a cell of its own to one of five rooms, or walks at random.
fn modes() {
    let grid = maps::rooms(512, 16);
    let (floor, plain) = (maps::shuffled_floor(&grid, 0), navigator(&grid, |_| {}));
    let goals: Vec<_> = plain.rooms().iter().step_by(200).map(|room| &room.name).collect();
    println!("{:16}{:>10}{:>10}{:>14}", "50,000 agents", "seconds", "set off", "times A*'s");
    let mut base = None;
    for mode in [Mode::AStar, Mode::Table, Mode::Walk, Mode::Potential] {
        let agent = |index: usize| {
            let mut spec = AgentSpec::new(index.to_string(), floor[index]);
            spec.mode = mode;
            spec.goal = (mode != Mode::Walk).then(|| Place::Room(goals[index % 5].clone()));
            spec
        };
        let navigator = navigator(&grid, |it| it.agents = (0..50_000).map(agent).collect());
        navigator.rooms();
        let (spent, moved) = simulate(navigator);
        let ratio = spent / *base.get_or_insert(spent);
        println!("{:16}{spent:10.2}{:9.0}%{ratio:14.2}", mode.to_string(), 100.0 * moved);
    }
}

fn own_costs() {
    let grid = terrain::terrain(maps::rooms(256, 16));
    let floor = maps::shuffled_floor(&grid, 0);
    let agent = |index: usize| {
        let mut spec = AgentSpec::new(index.to_string(), floor[index]);
        spec.goal = Some(floor[floor.len() - 1 - index].into());
        spec.costs.set('~', Some(1.0 + index as f64 / 100.0)).unwrap();
        spec
    };
    growth("agents with costs of their own", 3000, |count| {
        simulate(navigator(&grid, |it| it.agents = (0..count).map(agent).collect())).0
    });
}

/// The level grows with its waypoints, of which a room has about ten.
fn traffic() {
    growth("waypoints for traffic", 20_000, |count| {
        let grid = maps::rooms((count as f64 * 25.0).sqrt() as usize, 16);
        let floor = maps::shuffled_floor(&grid, 0);
        let waypoint = |index: usize| WaypointSpec::new(format!("w{index}"), floor[index]);
        let navigator = navigator(&grid, |it| it.waypoints = (0..count).map(waypoint).collect());
        time(|| Traffic::new(&navigator, navigator.waypoints()[0].id).unwrap())
    });
}

/// Prints what a job takes, and how that has grown from a tenth of its size.
fn growth(name: &str, count: usize, job: impl Fn(usize) -> f64) {
    let (small, large) = (job(count / 10), job(count));
    println!("{count} {name}: {large:.2} s, {:.1} times a tenth as many", large / small);
}
