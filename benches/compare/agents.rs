//! Routes on terrain through a `Navigator`: for a plain agent, a big one, and one with costs of its own.

use std::path::Path;

use bungalow::grid::Cell;
use bungalow::level::{AgentSpec, Edit, Level};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::{Goal, Reference};

use crate::maps::Trip;
use crate::{maps, terrain, time};

/// So many trips prepare the agent's grid, and as many others are timed.
const TRIPS: usize = 100;
const AGENTS: [&str; 3] = ["plain", "big", "duck"];

pub(crate) fn run(folder: Option<&Path>) {
    println!(
        "Times as fast as the reference on the agent's own grid, once its queries have prepared that."
    );
    println!("{:16}{:>10}{:>10}{:>10}", "map", AGENTS[0], AGENTS[1], AGENTS[2]);
    let (cases, mut logs) = (maps::cases(folder), [0.0; 3]);
    for (name, grid) in &cases {
        let trips = &maps::trips(grid, 2 * TRIPS, 0);
        let navigator = with_agents(Level::from_grid(&terrain::terrain(grid.clone())), trips[0].0);
        print!("{name:16}");
        for (agent, log) in AGENTS.into_iter().zip(&mut logs) {
            let ratio = measure(&navigator, &navigator.options_of(agent).unwrap(), trips);
            print!("{ratio:10.1}");
            *log += ratio.ln() / cases.len() as f64;
        }
        println!();
    }
    let [plain, big, duck] = logs.map(f64::exp);
    println!("{:16}{plain:10.1}{big:10.1}{duck:10.1}", "geometric mean");
}

/// The big agent is two cells wide. The duck pays a half on the ground that costs others 5.
fn with_agents(mut level: Level, start: Cell) -> Navigator {
    let mut agents = AGENTS.map(|name| AgentSpec::new(name, start));
    agents[1].size = 2;
    agents[2].costs.set('~', Some(0.5)).unwrap();
    _ = level.apply(Edit::settings(&level, |settings| settings.agents = agents.into())).unwrap();
    Navigator::new(level).unwrap()
}

/// Each end is moved to where the agent fits. A big one is cut off from much, and then goes as
/// far as it can.
fn measure(navigator: &Navigator, options: &RouteOptions, trips: &[Trip]) -> f64 {
    let mut own = navigator.pathfinder_for(options).unwrap();
    let grid = own.grid().clone();
    let possible = |&(from, to): &Trip| {
        let from = grid.nearest_walkable(from).unwrap();
        (from, *own.find(from, Goal::at(to).partial(true)).cells().last().unwrap())
    };
    let trips: Vec<_> = trips.iter().map(possible).collect();
    let route = |&(from, to): &Trip| navigator.route(from, to, options.clone()).unwrap().cost();
    let (earlier, trips) = trips.split_at(TRIPS);
    earlier.iter().cycle().take(2000).for_each(|trip| _ = route(trip));

    let (reference, mut cheapest, mut costs) = (Reference::new(&grid), Vec::new(), Vec::new());
    let base = time(|| cheapest.extend(trips.iter().map(|it| reference.find(it.0, it.1).cost())));
    let fast = time(|| costs.extend(trips.iter().map(route)));
    assert!(costs.iter().zip(cheapest).all(|(cost, cheapest)| (cost - cheapest).abs() < 1e-3));
    base / fast
}
