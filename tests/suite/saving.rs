//! A run follows from level, seed and commands alone, and goes on the same once restored.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bungalow::analysis;
use bungalow::formats::Bundled;
use bungalow::grid::{Cell, Grid, Point, Size, Tile};
use bungalow::level::{AgentSpec, Edit, Level, Mode, Place};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::DistanceField;
use bungalow::sim::{Command, Event, Run, RunError, Sim};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::support::{navigator, run, sim};

fn through_json<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// The run, restored on a navigator that has worked out nothing yet.
fn reloaded(sim: &Sim) -> Sim {
    let mut loaded = Sim::new(Navigator::new(sim.navigator().level().clone()).unwrap(), 99);
    loaded.restore(&through_json(&sim.save())).unwrap();
    loaded
}

fn tick(sim: &mut Sim) -> (Vec<Event>, Vec<(Point, f64)>, Vec<Point>) {
    let events = sim.tick();
    let agents = sim.agents().iter().map(|agent| (agent.position(), agent.facing())).collect();
    (events, agents, sim.shots().chain(sim.balls()).collect())
}

/// Runs three alike, with random commands and edits: one as it is, one that is saved and loaded
/// again and again, and one whose navigator is asked other things meanwhile.
fn assert_repeats(navigator: &Navigator, seed: u64, ticks: usize, every: u32) {
    let (mut rng, size) = (Xoshiro256PlusPlus::seed_from_u64(seed), navigator.grid().size());
    let mut sims =
        [(); 3].map(|()| Sim::new(Navigator::new(navigator.level().clone()).unwrap(), seed));
    for now in 0..ticks {
        let cell = Cell::new(rng.random_range(0..size.width()), rng.random_range(0..size.height()));
        let agent = rng.random_range(0..sims[0].agents().len());
        let commands = [
            Command::Send { agent, goal: cell.into() },
            Command::SetMode { agent, mode: *Mode::ALL.choose(&mut rng).unwrap() },
            Command::Put { agent, cell },
            Command::Step { agent, dx: 1, dy: 0 },
            Command::Throw { from: cell, velocity: Point::new(7.0, 3.0) },
            Command::AddCrowd(2),
            Command::SendCrowd(Place::Cell(cell)),
        ];
        let choice = rng.random_range(0..8 * every as usize);
        for sim in &mut sims {
            match commands.get(choice) {
                Some(command) => _ = sim.command(through_json(command)),
                None if choice == commands.len() => {
                    _ = sim.apply(Edit::paint(
                        sim.navigator().level(),
                        [cell],
                        ['#', '.'][now % 2],
                    ));
                }
                None => {}
            }
        }
        if rng.random_ratio(1, every) {
            sims[1] = reloaded(&sims[1]);
            sims[2].navigator_mut().prepare();
            if size.area() < 4096 {
                analysis::check(sims[2].navigator_mut());
            }
        }
        let [plain, loaded, asked] = sims.each_mut().map(tick);
        assert_eq!((&loaded, &asked), (&plain, &plain), "seed {seed}, tick {now}");
    }
}

#[test]
fn every_bundled_map_repeats() {
    for (seed, map) in (0..).zip(Bundled::ALL) {
        assert_repeats(&navigator(map.name), seed, 400, 12);
    }
}

/// Patrols and hunters among rows of pillars.
fn hall(width: usize, agents: i32) -> Navigator {
    let is_pillar =
        |cell: Cell| cell.x % 7 > 3 && cell.y % 9 > 1 && cell.x < 60 || cell.x == 65 && cell.y > 0;
    let grid = Grid::from_fn(Size::new(width, width).unwrap(), |cell| {
        if is_pillar(cell) { Tile::WALL } else { Tile::FLOOR }
    });
    with_patrols(&grid, agents)
}

fn with_patrols(grid: &Grid, agents: i32) -> Navigator {
    let (mut level, far) = (Level::from_grid(grid), grid.size().height() - 1);
    let agent = |index: i32| {
        let mut spec = AgentSpec::new(index.to_string(), Cell::new(1, index));
        (spec.mode, spec.speed) = (Mode::Patrol, 40.0);
        spec.patrol = vec![Cell::new(far, far - index).into(), Cell::new(1, far - index).into()];
        spec.hunts = (index % 4 == 3).then(|| "0".to_owned());
        spec
    };
    _ = level
        .apply(Edit::settings(&level, |it| it.agents = (0..agents).map(agent).collect()))
        .unwrap();
    Navigator::new(level).unwrap()
}

#[test]
fn a_run_repeats_when_the_engine_changes_and_when_searches_take_many_ticks() {
    assert_repeats(&hall(70, 24), 1, 400, 30);
    assert_repeats(&hall(520, 16), 2, 24, 4);
}

#[test]
fn a_run_repeats_while_the_hierarchy_is_made_and_repaired() {
    let grid = hall(70, 1).grid().clone().with_diagonals(bungalow::grid::Diagonals::Any);
    let navigator = with_patrols(&grid, 60);
    let mut sim = Sim::new(navigator.clone(), 3);
    run(&mut sim, 150);
    let saved = serde_json::to_value(sim.save()).unwrap();
    let account = &saved["shared"]["planner"]["engines"][0][1];
    assert!(account["hierarchy"]["planned"].is_object() && account["balance"].as_i64() >= Some(0));
    assert_repeats(&navigator, 3, 300, 10);
}

#[test]
fn a_run_goes_on_in_its_level_as_written_out_and_read_back() {
    let own = "Z....A.. / ........\n[waypoints]\ngate = [1, 1]\nB = [7, 1]\n[[agents]]\nname = 'cat'\nmode = 'walk'";
    for map in Bundled::ALL.iter().map(|map| map.name).chain([own]) {
        let mut sim = sim(map);
        run(&mut sim, 50);
        let mut loaded =
            crate::support::sim(&bungalow::formats::to_text(sim.navigator().level()).unwrap());
        loaded.restore(&sim.save()).unwrap();
        assert!((0..200).all(|_| tick(&mut loaded) == tick(&mut sim)), "{map}");
    }
}

#[test]
fn a_run_repeats_and_goes_the_cheapest_way_while_doors_open_and_shut() {
    let door = |at: usize| Cell::new(at as i32 % 7 * 10 + 10, at as i32 / 7 % 7 * 10 + 5);
    let grid = Grid::from_fn(Size::new(80, 70).unwrap(), |cell| match (cell.x % 10, cell.y % 10) {
        (0, 5) => Tile::DOOR,
        (0, _) => Tile::WALL,
        _ => Tile::FLOOR,
    });
    let mut sim = Sim::new(with_patrols(&grid, 40), 0);
    let mut loaded = sim.clone();
    for now in 0..400 {
        let at = door(now / 2 * 11);
        for sim in [&mut sim, &mut loaded] {
            _ = sim
                .apply(Edit::lock(sim.navigator().level(), at, now % 2 == 0 || now % 50 == 1))
                .unwrap();
        }
        if now % 40 == 0 {
            loaded = reloaded(&loaded);
        }
        assert_eq!(tick(&mut loaded), tick(&mut sim), "tick {now}");
        let (navigator, ends) =
            (sim.navigator(), (Cell::new(1, now as i32 % 70), Cell::new(79, 35)));
        let cost = navigator.route(ends.0, ends.1, RouteOptions::default()).unwrap().cost();
        let least = DistanceField::new(navigator.grid(), [ends.1]).distance(ends.0).unwrap();
        assert!((cost - least).abs() < 1e-6, "tick {now}");
        assert!(sim.agents().iter().all(|agent| navigator.grid().is_walkable(sim.cell_of(agent))));
    }
}

#[test]
fn a_run_goes_through_a_format_that_has_no_field_names() {
    let mut sim = sim("rush-hour");
    run(&mut sim, 30);
    let bytes = postcard::to_allocvec(&sim.save()).unwrap();
    let mut loaded = Sim::new(sim.navigator().clone(), 99);
    loaded.restore(&postcard::from_bytes(&bytes).unwrap()).unwrap();
    assert!((0..30).all(|_| tick(&mut loaded) == tick(&mut sim)));
}

#[test]
fn a_run_of_another_level_or_format_is_refused() {
    let mut sim = sim("@.+.G");
    let saved = sim.save();
    let undo = sim.apply(Edit::lock(sim.navigator().level(), Cell::new(2, 0), true)).unwrap();
    assert_eq!(sim.restore(&saved), Err(RunError::OtherLevel));
    _ = sim.apply(undo).unwrap();
    assert_eq!(sim.restore(&saved), Ok(()));
    let later = serde_json::from_str::<Run>(r#"{"version":3,"shared":"otherwise"}"#);
    assert!(later.unwrap_err().to_string().starts_with("the run is in format 3,"));
}

/// The JSON pointer of each value in another.
fn pointers(value: &Value, own: &str) -> Vec<String> {
    let inner: Vec<_> = match value {
        // The items of a long list are alike.
        Value::Array(items) if items.len() > 12 => vec![("0".to_owned(), &items[0])],
        Value::Array(items) => (0..).map(|index| index.to_string()).zip(items).collect(),
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let inner = inner.into_iter().flat_map(|(key, it)| pointers(it, &format!("{own}/{key}")));
    inner.chain([own.to_owned()]).collect()
}

/// What could stand in a value's place, and still be of its type.
fn wrong_values(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(number) if number.is_f64() => {
            [0.0, -1.0, 1e-300, 77.0, 1e300, -1e300].map(Value::from).into()
        }
        Value::Number(_) => {
            let small = [0, -1, 7, 77, i32::MAX, i32::MIN].map(Value::from);
            small.into_iter().chain([u32::MAX.into(), u64::MAX.into()]).collect()
        }
        Value::String(_) => ["", "crowd", "player", "patrol", "walk"].map(Value::from).into(),
        Value::Bool(flag) => vec![(!flag).into()],
        Value::Array(items) => {
            let rest = items.get(1..).unwrap_or_default().to_vec();
            [Vec::new(), rest, [&items[..], items].concat()].map(Value::from).into()
        }
        Value::Object(_) => vec![Value::Null],
        Value::Null => [0, 77].map(Value::from).into(),
    }
}

/// It tries a seeded sample of all the damage, and with `MONKEYS` set all of it.
#[test]
fn a_damaged_run_is_refused_or_goes_on() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let (mut sim, mut counts) = (sim(include_str!("../cases/every-feature.map")), [0, 0]);
    let share = if std::env::var_os("MONKEYS").is_some() { 1.0 } else { 0.1 };
    let mut panicked = Vec::new();
    for command in [
        Command::AddCrowd(2),
        Command::Throw { from: Cell::new(3, 6), velocity: Point::new(7.0, 3.0) },
        Command::Send { agent: 0, goal: "B".into() },
    ] {
        sim.command(command).unwrap();
        run(&mut sim, 23);
        let saved = serde_json::to_value(sim.save()).unwrap();
        for pointer in pointers(&saved, "") {
            let values = wrong_values(saved.pointer(&pointer).unwrap());
            for wrong in values.into_iter().filter(|_| rng.random_bool(share)) {
                let (mut damaged, mut sim) = (saved.clone(), sim.clone());
                *damaged.pointer_mut(&pointer).unwrap() = wrong.clone();
                let Ok(damaged) = serde_json::from_value::<Run>(damaged) else { continue };
                let goes_on = || sim.restore(&damaged).map(|()| run(&mut sim, 12)).is_ok();
                match catch_unwind(AssertUnwindSafe(goes_on)) {
                    Ok(goes_on) => counts[usize::from(goes_on)] += 1,
                    Err(_) => panicked.push(format!("{pointer} = {wrong}")),
                }
            }
        }
    }
    assert_eq!(panicked, [""; 0]);
    assert!(counts.iter().all(|&count| count > 100), "refused and restored: {counts:?}");
}
