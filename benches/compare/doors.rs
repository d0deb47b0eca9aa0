//! Patrols in a building whose doors open and shut, against the same run with the doors left alone.

use bungalow::grid::{Cell, Grid, Tile};
use bungalow::level::{AgentSpec, Edit, Level, Mode};
use bungalow::navigator::Navigator;
use bungalow::sim::Sim;

use crate::{interleaved, maps};

const TICKS: usize = 2000;
const PATROLS: usize = 1000;
/// The width of a room and its wall.
const ROOM: i32 = 16;

pub(crate) fn run() {
    let grid = maps::building(256, 256, ROOM);
    let floor = maps::shuffled_floor(&grid, 0);
    let doors: Vec<_> =
        floor.iter().copied().filter(|&cell| grid.tile(cell) == Tile::DOOR).collect();
    println!("{:16}{:>14}{:>12}{:>15}", "beats", "us a tick", "one door", "door by door");
    for (name, reach) in [("to rooms nearby", 2 * ROOM), ("anywhere", 256)] {
        let mut start = patrols(&grid, &floor, reach);
        (0..200).for_each(|_| _ = start.tick());
        let run = |doors: &[Cell]| {
            let mut sim = start.clone();
            for tick in 0..TICKS {
                if let Some(at) = (tick / 2).checked_rem(doors.len()) {
                    _ = sim
                        .apply(Edit::lock(sim.navigator().level(), doors[at], tick % 2 == 0))
                        .unwrap();
                }
                sim.tick();
            }
        };
        let middle = [Cell::new(128, 136)];
        let [calm, one, all] =
            interleaved(5, [&mut || run(&[]), &mut || run(&middle), &mut || run(&doors)]);
        println!(
            "{name:16}{:14.0}{:11.2}x{:14.2}x",
            calm * 1e6 / TICKS as f64,
            one / calm,
            all / calm
        );
    }
}

/// Each goes to and fro between its start and a cell within `reach` of that.
fn patrols(grid: &Grid, floor: &[Cell], reach: i32) -> Sim {
    let patrol = |index: usize| {
        let at = floor[index];
        let is_near = |cell: &&Cell| (cell.x - at.x).abs().max((cell.y - at.y).abs()) <= reach;
        let mut spec = AgentSpec::new(index.to_string(), at);
        spec.mode = Mode::Patrol;
        spec.patrol =
            vec![(*floor[PATROLS + index..].iter().find(is_near).unwrap()).into(), at.into()];
        spec
    };
    let mut level = Level::from_grid(grid);
    _ = level
        .apply(Edit::settings(&level, |it| it.agents = (0..PATROLS).map(patrol).collect()))
        .unwrap();
    Sim::new(Navigator::new(level).unwrap(), 0)
}
