//! Runs that a release has saved. They open in every later one, and go on to their ends.

use std::fs;
use std::path::{Path, PathBuf};

use bungalow::formats;
use bungalow::grid::{Cell, Diagonals, Grid, Keys, Point, Size, Tile};
use bungalow::level::Level;
use bungalow::navigator::Navigator;
use bungalow::sim::{Sim, State};
use serde_json::{Value, json};

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files").join(name)
}

fn restored(navigator: Navigator, name: &str) -> Sim {
    let mut sim = Sim::new(navigator, 0);
    sim.restore(&serde_json::from_slice(&fs::read(file(name)).unwrap()).unwrap()).unwrap();
    sim
}

/// Where an agent is, once it has arrived.
fn end_of(sim: &mut Sim, name: &str) -> Point {
    let agent = sim.agent_named(name).unwrap();
    while sim.agents()[agent].state() != State::Arrived {
        assert!(sim.ticks() < 3000, "{name} has not arrived");
        sim.tick();
    }
    sim.agents()[agent].position()
}

#[test]
fn a_run_with_every_feature_goes_on() {
    let navigator = formats::open(file("every-feature.map")).unwrap().navigator;
    let mut sim = restored(navigator, "every-feature.run.json");
    assert_eq!((sim.ticks(), sim.agents().len(), sim.balls().count()), (90, 11, 1));
    let [you, thief, guard, ..] = sim.agents() else { panic!() };
    assert_eq!(you.position(), Point::new(13.0, 1.0));
    assert_eq!((thief.keys(), guard.state()), (Keys::one(0), State::Searching));
    for (name, goal) in [("ox", (12.0, 5.0)), ("duck", (26.0, 1.0)), ("dart", (25.0, 6.0))] {
        assert_eq!(end_of(&mut sim, name), goal.into());
    }
}

#[test]
fn a_run_that_had_earned_the_hierarchy_goes_on() {
    let tile = |cell: Cell| if cell.x == 33 && cell.y > 0 { Tile::WALL } else { Tile::FLOOR };
    let grid = Grid::from_fn(Size::new(66, 66).unwrap(), tile).with_diagonals(Diagonals::Any);
    let mut sim = restored(Navigator::new(Level::from_grid(&grid)).unwrap(), "hall.run.json");
    assert_eq!((sim.ticks(), end_of(&mut sim, "you")), (30, Point::new(65.0, 65.0)));
}

#[test]
fn what_was_made_on_an_earlier_copy_of_a_bundled_map_goes_on() {
    let now = formats::parse(formats::Bundled::named("night-watch").unwrap().text).unwrap();
    let bytes = fs::read(file("night-watch-0.2.jsonl")).unwrap();
    let (recording, notes) = formats::read_recording(&bytes, "run", &now).unwrap();
    assert!(notes.iter().all(|note| !note.contains("another level")), "{notes:?}");
    let mut sim = recording.start().unwrap();
    while sim.ending().is_none() {
        recording.feed(&mut sim).unwrap();
        assert!(sim.tick().iter().all(|event| event.kind.target().is_none()) && sim.ticks() <= 516);
    }
    // A saved run needs the same tiles, waypoints and names.
    Sim::new(Navigator::new(now).unwrap(), 0).restore(&sim.save()).unwrap();
}

/// Where everyone and everything is, to six decimals.
fn look(sim: &Sim) -> Value {
    let rounded = |at: Point| [at.x, at.y].map(|it| (it * 1e6).round() / 1e6);
    let agents = sim.agents().iter().map(|it| json!([rounded(it.position()), it.state().name()]));
    let flying = sim.shots().chain(sim.balls()).map(rounded);
    json!({ "agents": agents.collect::<Vec<_>>(), "flying": flying.collect::<Vec<_>>() })
}

/// Each file has a run in format 1, what 0.2 showed of it then, and what it showed some ticks later.
#[test]
fn runs_in_format_1_go_on_as_they_did_in_their_release() {
    for name in ["hunt", "sway", "locked"] {
        let path = file("../runs").join(name);
        let case: Value =
            serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
        // A binary format was given the run as one string of JSON.
        let bytes = postcard::to_allocvec(&case["run"].to_string()).unwrap();
        let runs = [
            serde_json::from_value(case["run"].clone()).unwrap(),
            postcard::from_bytes(&bytes).unwrap(),
        ];
        for run in runs {
            let mut sim = Sim::new(formats::open(path.with_extension("map")).unwrap().navigator, 0);
            sim.restore(&run).unwrap();
            assert_eq!(look(&sim), case["then"], "{name}");
            for _ in 0..case["ticks"].as_u64().unwrap() {
                sim.tick();
            }
            assert_eq!(look(&sim), case["later"], "{name}");
        }
    }
}
