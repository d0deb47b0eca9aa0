//! The playtest against simply running the level for as long.

use bungalow::analysis::Playtest;
use bungalow::grid::{Cell, Grid};
use bungalow::level::{AgentSpec, Edit, Level, Mode, Sweep};
use bungalow::navigator::Navigator;
use bungalow::sim::Sim;

use crate::{maps, time};

/// The width of a room and its wall.
const ROOM: i32 = 10;

/// What the last guard does. By the goal, it has most of the level searched in vain.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Last {
    Patrols,
    SweepsTheGoal,
    StandsOnTheGoal,
}

/// From corner to corner.
fn heist(grid: &Grid, guards: usize, last: Last) -> Navigator {
    let (floor, goal) = (maps::shuffled_floor(grid, 0), grid.size().clamp(Cell::new(4096, 4096)));
    let mut you = AgentSpec::new("you", Cell::new(1, 1));
    (you.mode, you.goal) = (Mode::Player, Some(goal.into()));
    let mut places = floor.iter().copied().filter(|cell| cell.x + cell.y > 2 * ROOM);
    let guard = |index: usize| {
        let at = places.next().unwrap();
        let other = places.clone().find(|cell| cell.distance(at) < 25.0).unwrap();
        let mut spec = AgentSpec::new(index.to_string(), at);
        (spec.mode, spec.patrol) = (Mode::Patrol, vec![other.into(), at.into()]);
        (spec.speed, spec.sight, spec.cone, spec.hunts) =
            (4.0, Some(8.0), 90.0, Some("you".into()));
        match last {
            Last::SweepsTheGoal if index + 1 == guards => {
                (spec.at, spec.mode) = (Some(goal.offset(-2, -2).into()), Mode::AStar);
                spec.sweep = Some(Sweep { angle: 360.0, ..Sweep::default() });
            }
            Last::StandsOnTheGoal if index + 1 == guards => {
                (spec.at, spec.mode, spec.cone) = (Some(goal.into()), Mode::AStar, 360.0);
            }
            _ => {}
        }
        spec
    };
    let agents = [you].into_iter().chain((0..guards).map(guard)).collect();
    let mut level = Level::from_grid(grid);
    _ = level.apply(Edit::settings(&level, |settings| settings.agents = agents)).unwrap();
    Navigator::new(level).unwrap()
}

pub(crate) fn run() {
    println!(
        "{:40}{:>8}{:>10}{:>14}{:>18}",
        "level", "ticks", "seconds", "plain runs", "without a margin"
    );
    let all = [Last::Patrols, Last::SweepsTheGoal, Last::StandsOnTheGoal];
    for (width, height, guards, lasts) in
        [(50, 30, 5, &all[..]), (256, 256, 100, &all), (256, 256, 5000, &all[..1])]
    {
        for &last in lasts {
            let navigator = heist(&maps::building(width, height, ROOM), guards, last);
            let (name, mut playtest) =
                (format!("{width}x{height}, {guards} guards, {last:?}"), None);
            let whole = time(|| playtest = Playtest::new(&navigator, 0, None).ok());
            let Some(Playtest { ticks_searched: ticks, summary, .. }) = playtest else {
                println!("{name:48}{whole:10.3}  refused");
                continue;
            };
            let mut sim = Sim::new(navigator.clone(), 0);
            let runs = whole / time(|| (0..ticks).for_each(|_| _ = sim.tick()));
            print!("{name:40}{ticks:8}{whole:10.3}{runs:14.1}");
            let less = time(|| Playtest::without_margin(&navigator, 0, None));
            println!("{:18.1}  {summary}", whole / less);
        }
    }
}
