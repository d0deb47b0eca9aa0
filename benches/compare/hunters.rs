//! Many hunters on one core, against real time and against a tenth as many.

use bungalow::grid::{Cell, Grid};
use bungalow::level::{AgentSpec, Edit, Level, Mode};
use bungalow::navigator::Navigator;
use bungalow::sim::{Sim, State};

use crate::{maps, time};

const SECONDS: u32 = 10;

pub(crate) fn run() {
    println!("{:>8}{:>10}{:>17}{:>15}", "hunters", "chasing", "times real time", "ns each a tick");
    let (grid, ticks) = (maps::town(256), SECONDS * Sim::TICKS_PER_SECOND);
    let times = [1000, 10_000].map(|count| {
        let (mut sim, mut chasing, mut spent) = (level(&grid, count), 0, 0.0);
        for _ in 0..ticks {
            spent += time(|| sim.tick().len());
            chasing += sim.agents().iter().filter(|agent| agent.state() == State::Chasing).count();
        }
        let turns = count as f64 * f64::from(ticks);
        println!(
            "{count:8}{:9.0}%{:17.1}{:15.0}",
            100.0 * chasing as f64 / turns,
            f64::from(SECONDS) / spent,
            spent * 1e9 / turns
        );
        spent
    });
    println!("Ten times the hunters cost {:.1} times as much.", times[1] / times[0]);
}

/// A tenth of the hunters start about the quarry. The rest patrol all over the map.
fn level(grid: &Grid, hunters: usize) -> Sim {
    let floor = maps::shuffled_floor(grid, 0);
    let on_floor = |cell: Cell| grid.nearest_walkable(cell).unwrap();
    let start = on_floor(Cell::new(119, 119));
    let mut quarry = AgentSpec::new("quarry", start);
    (quarry.mode, quarry.speed) = (Mode::Patrol, 4.0);
    quarry.patrol = [(167, 119), (167, 167), (119, 167), (119, 119)]
        .map(|(x, y)| on_floor(Cell::new(x, y)).into())
        .into();
    let near: Vec<_> = floor
        .iter()
        .filter(|&&cell| {
            cell.distance(start) < 11.0 && bungalow::sight::blocked_at(grid, cell, start).is_none()
        })
        .collect();
    let hunter = |index: usize| {
        let at =
            if index.is_multiple_of(10) { *near[index / 10 % near.len()] } else { floor[index] };
        let mut spec = AgentSpec::new(index.to_string(), at);
        (spec.hunts, spec.sight) = (Some("quarry".to_owned()), Some(12.0 + (index % 9) as f64));
        (spec.mode, spec.speed) = (Mode::Patrol, 3.8);
        spec.patrol = vec![at.into(), on_floor(grid.size().clamp(at.offset(14, 9))).into()];
        spec
    };
    let mut navigator = Navigator::new(Level::from_grid(grid)).unwrap();
    let agents = [quarry].into_iter().chain((0..hunters).map(hunter)).collect();
    _ = navigator
        .apply(Edit::settings(navigator.level(), |settings| settings.agents = agents))
        .unwrap();
    Sim::new(navigator, 0)
}
