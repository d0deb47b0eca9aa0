//! Edits to a level that is in use: they stay local, and none undoes another.

use std::fmt::Write;

use bungalow::grid::{Cell, Grid, Point, Size, Tile};
use bungalow::level::{Edit, Level, Mode, WaypointSpec};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::{Method, Pathfinder, Search};
use bungalow::sim::{Agent, Command, Sim, State};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::support::{level, navigator, run, seeded, sim, walled};

fn lock(sim: &mut Sim, x: i32, y: i32, locked: bool) {
    _ = sim.apply(Edit::lock(sim.navigator().level(), Cell::new(x, y), locked)).unwrap();
}

#[test]
fn an_edit_that_turns_one_lock_twice_is_undone_or_refused_whole() {
    let (mut door, locks) = (level("A+B"), json!([[[1, 0], true], [[1, 0], false]]));
    let edit = |json| serde_json::from_value::<Edit>(json).unwrap();
    let undo = door.apply(edit(json!({ "locks": locks }))).unwrap();
    _ = door.apply(undo).unwrap();
    assert_eq!(door, level("A+B"));
    assert!(door.apply(edit(json!({ "locks": locks, "cells": [[[0, 0], "§"]] }))).is_err());
    assert_eq!(door, level("A+B"));
}

#[test]
fn a_door_elsewhere_changes_nothing_for_anyone() {
    let agents = "
        [map]
        find = false
        [[agents]]
        name = 'guard'
        at = 'A'
        mode = 'patrol'
        patrol = ['A', 'B']
        pause = 0.3
        hunts = 'cat'
        chase = false
        fire = { delay = [0.1, 0.2], speed = 3 }
        [[agents]]
        name = 'cat'
        at = 'B'
        mode = 'walk'
        [[agents]]
        name = 'slow'
        at = 'A'
        goal = [8, 2]
        mode = 'astar'
        speed = 1";
    let mut calm = sim(&format!("A........#. / ...&.....+. / ......B..#.\n{agents}"));
    let (mut edited, mut shots) = (calm.clone(), 0);
    for tick in 0..400 {
        lock(&mut edited, 9, 1, tick % 2 == 0);
        assert_eq!(edited.tick(), calm.tick());
        let seen = |sim: &Sim| {
            sim.agents().iter().map(Agent::position).chain(sim.shots()).collect::<Vec<_>>()
        };
        assert_eq!(seen(&edited), seen(&calm), "tick {tick}");
        shots += calm.shots().count();
    }
    assert!(shots > 0);
}

#[test]
fn a_door_on_the_way_is_gone_round_at_once_and_used_again_once_it_opens() {
    let mut sim = sim(
        "@...+...G / ....#.... / ....#.... / .........\n[[agents]]\nname = 'you'\ngoal = 'G'\nmode = 'astar'",
    );
    let goes_round = |sim: &Sim| sim.agents()[0].ahead().any(|at| at.y == 3.0);
    sim.tick();
    lock(&mut sim, 4, 0, true);
    assert!(goes_round(&sim));
    sim.tick();
    lock(&mut sim, 4, 0, false);
    assert!(!goes_round(&sim));
}

#[test]
fn one_that_is_still_stuck_does_not_say_so_again() {
    let mut sim = sim(
        "@.+.+.G\n[map]\nlocked = [[2, 0]]\n[[agents]]\nname = 'you'\ngoal = [3, 0]\nmode = 'astar'",
    );
    assert_eq!(run(&mut sim, 5).len(), 1);
    lock(&mut sim, 4, 0, true);
    lock(&mut sim, 4, 0, false);
    assert_eq!(run(&mut sim, 5), []);
    lock(&mut sim, 2, 0, false);
    run(&mut sim, 100);
    assert_eq!(sim.agents()[0].state(), State::Arrived);
}

#[test]
fn one_that_fits_nowhere_moves_to_the_first_floor_that_it_does_fit() {
    let mut sim = sim(".########.. / #########.#\n[[agents]]\nname = 'ox'\nat = [0, 0]\nsize = 2");
    _ = sim.apply(Edit::paint(sim.navigator().level(), [Cell::new(10, 1)], '.')).unwrap();
    assert_eq!(sim.agents()[0].position(), Point::new(9.0, 0.0));
}

#[test]
fn one_that_fits_nowhere_takes_no_key_from_inside_the_wall() {
    let legend = "[legend]\nk = { gives = 'brass' }\nd = { needs = 'brass' }";
    let mut sim = sim(&format!("#k#dd / ..#dd\n{legend}\n[[agents]]\nname = 'ox'\nat = [0, 1]"));
    let grow = Edit::settings(sim.navigator().level(), |settings| settings.agents[0].size = 2);
    _ = sim.apply(grow).unwrap();
    for cell in sim.navigator().grid().size().cells() {
        sim.command(Command::Put { agent: 0, cell }).unwrap();
        sim.tick();
        assert!(sim.agents()[0].keys().is_empty(), "at {cell}");
    }
}

#[test]
fn a_lock_finds_no_room_again() {
    let mut navigator = navigator("....#.... / ....+.... / ....#....");
    let rooms = navigator.rooms().as_ptr();
    _ = navigator.apply(Edit::lock(navigator.level(), Cell::new(4, 1), true)).unwrap();
    assert!(navigator.grid().tile(Cell::new(4, 1)).is_locked());
    assert_eq!(navigator.rooms().as_ptr(), rooms);
}

#[test]
fn two_edits_made_together_both_take_effect_or_the_second_is_refused() {
    let before = level(".+.+.");
    let add = |name: &'static str| {
        Edit::settings(&before, |settings| {
            settings.waypoints.push(WaypointSpec::new(name, Cell::new(0, 0)));
        })
    };
    let locks = [1, 3].map(|x| Edit::lock(&before, Cell::new(x, 0), true));
    let rename = Edit::settings(&before, |settings| settings.name = Some("Hall".to_owned()));
    let paint = Edit::paint(&before, [Cell::new(4, 0)], '#');
    let mut both = before.clone();
    for edit in locks.into_iter().chain([add("a"), rename, paint]) {
        _ = both.apply(edit).unwrap();
    }
    let expected =
        level(".+.+#\n[map]\nname = 'Hall'\nlocked = [[1, 0], [3, 0]]\n[waypoints]\na = [0, 0]");
    assert_eq!(both, expected);
    for late in [add("b"), Edit::resize(&before, Size::new(6, 1).unwrap(), '.')] {
        assert!(both.apply(late).unwrap_err().to_string().contains("another edit"));
        assert_eq!(both, expected);
    }
}

#[test]
fn a_fault_names_the_place_that_has_gone() {
    let mut navigator = navigator("@...G\n[[agents]]\nname = 'you'\ngoal = 'G'");
    let error =
        navigator.apply(Edit::settings(navigator.level(), |it| it.waypoints.clear())).unwrap_err();
    assert_eq!(error.faults()[0].unknown_place.as_deref(), Some("G"));
}

#[test]
fn a_search_and_a_run_notice_that_their_level_was_replaced() {
    let open = Grid::new(Size::new(9, 1).unwrap());
    let shut =
        Grid::from_fn(open.size(), |cell| if cell.x == 1 { Tile::WALL } else { Tile::FLOOR });
    let mut search = Search::new(Method::AStar, Cell::new(0, 0), Cell::new(8, 0));
    assert!(search.advance(&Pathfinder::new(open), 4).is_none());
    assert!(!search.advance(&Pathfinder::new(shut), 100).unwrap().is_found());

    let agent = "\n[[agents]]\nname = 'you'\ngoal = [4, 0]\nmode = 'astar'";
    let mut sim = sim(&format!("@....{agent}"));
    sim.tick();
    *sim.navigator_mut() = navigator(&format!("@.#..{agent}"));
    run(&mut sim, 100);
    assert_eq!(sim.agents()[0].state(), State::Stuck);
}

#[test]
fn threads_route_by_one_navigator() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<Sim>();
    let (shared, own) = (navigator("night-watch"), navigator("night-watch"));
    let by = |mode| RouteOptions::by(mode).size(1 + usize::from(mode == Mode::AStar));
    let modes = Mode::ROUTING;
    let costs = std::thread::scope(|scope| {
        let ask = |&mode| {
            scope.spawn({
                let shared = &shared;
                move || shared.route("Garden", "Vault", by(mode)).unwrap().cost()
            })
        };
        let threads: Vec<_> = modes.iter().map(ask).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
    });
    let alone = modes.iter().map(|&mode| own.route("Garden", "Vault", by(mode)).unwrap().cost());
    assert_eq!(costs, alone.collect::<Vec<_>>());
}

fn is_in_wall(sim: &Sim, agent: &Agent) -> bool {
    let grid = sim.navigator().grid().for_size(agent.spec().size);
    let nudges = [(-1e-6, -1e-6), (1e-6, 1e-6), (-1e-6, 1e-6), (1e-6, -1e-6)];
    grid.walkable_count() > 0
        && !nudges.iter().any(|&by| grid.is_walkable((agent.position() + Point::from(by)).cell()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn an_edited_navigator_routes_as_a_new_one_does(
        rows in walled("........#++~"),
        edits in prop::collection::vec((any::<[Index; 3]>(), 0..6usize, 1..3usize), 1..12),
    ) {
        let mut edited = navigator(&rows.join("\n"));
        let cells: Vec<_> = edited.grid().size().cells().collect();
        for (picks, kind, size) in edits {
            let [at, from, to] = picks.map(|pick| *pick.get(&cells));
            let level = edited.level();
            let doors: Vec<_> = cells.iter().copied().filter(|&cell| level.plan().glyph(cell) == '+').collect();
            let edit = match ['.', '#', '~'].get(kind) {
                None if !doors.is_empty() => Edit::lock(level, *picks[0].get(&doors), kind < 5),
                glyph => Edit::paint(level, [at], *glyph.unwrap_or(&'+')),
            };
            _ = edited.apply(edit).unwrap();
            let fresh = Navigator::new(Level::new(edited.level().plan().clone(), edited.level().settings().clone()).unwrap()).unwrap();
            prop_assert_eq!(edited.waypoints(), fresh.waypoints());
            let [astar, table] = [RouteOptions::default(), RouteOptions::by(Mode::Table)].map(|options| {
                [&edited, &fresh].map(|it| it.route(from, to, options.clone().size(size)).unwrap().cost())
            });
            prop_assert_eq!((astar[0], table[0]), (astar[1], table[1]));
            prop_assert!(size > 1 || astar[0].is_finite() == table[0].is_finite());
        }
    }

    #[test]
    fn through_edits_nobody_is_in_a_wall_and_whoever_can_arrive_does(
        rows in walled("..........#+~"),
        ends in any::<[[Index; 2]; 3]>(),
        edits in prop::collection::vec((any::<Index>(), any::<bool>(), 0..6usize), 1..30),
    ) {
        let mut text = rows.join("\n") + "\n";
        let grid = level(&text).to_grid();
        let floor: Vec<_> = grid.size().cells().filter(|&cell| grid.is_walkable(cell)).collect();
        for (ends, (mode, size)) in ends.iter().zip([("astar", 1), ("table", 1), ("astar", 2)]) {
            let [at, goal] = ends.map(|end| *end.get(&floor));
            write!(text, "\n[[agents]]\nname = '{mode}{size}'\nat = [{at}]\ngoal = [{goal}]\nmode = '{mode}'\nsize = {size}").unwrap();
        }
        let mut sim = sim(&text);
        for (at, is_wall, ticks) in edits {
            let edit = Edit::paint(sim.navigator().level(), [*at.get(&floor)], if is_wall { '#' } else { '.' });
            prop_assume!(sim.apply(edit).is_ok());
            run(&mut sim, ticks);
            prop_assert!(!sim.agents().iter().any(|agent| is_in_wall(&sim, agent)));
        }
        run(&mut sim, 600);
        for agent in sim.agents() {
            let options = RouteOptions::default().size(agent.spec().size);
            let way = sim.navigator().route(agent.position().cell(), agent.goal().unwrap(), options).unwrap();
            prop_assert_eq!(agent.state() == State::Arrived, way.is_found(), "{} in\n{}", agent.name(), text);
        }
    }
}

#[test]
fn a_wall_on_its_start_does_not_fetch_an_agent_that_has_left() {
    let mut sim = sim("......G\n[[agents]]\nname = 'you'\nat = [0, 0]\ngoal = 'G'");
    run(&mut sim, 100);
    let undo = sim.apply(Edit::paint(sim.navigator().level(), [Cell::new(0, 0)], '#')).unwrap();
    assert_eq!(sim.agents()[0].spec().at, Some(Cell::new(1, 0).into()));
    assert_eq!(sim.agents()[0].position(), Cell::new(6, 0).into());
    _ = sim.apply(undo).unwrap();
    assert_eq!(sim.agents()[0].position(), Cell::new(6, 0).into());
}

#[test]
fn an_edit_and_its_undo_are_plain_data() {
    let through_json = |edit: Edit| -> Edit {
        serde_json::from_str(&serde_json::to_string(&edit).unwrap()).unwrap()
    };
    let start = crate::support::level("A.+.B");
    for map in bungalow::formats::Bundled::ALL {
        let (mut level, other) = (start.clone(), crate::support::level(map.text));
        let undo = level.apply(through_json(Edit::replace(other.clone()))).unwrap();
        assert_eq!(level, other, "{}", map.name);
        _ = level.apply(through_json(undo)).unwrap();
        assert_eq!(level, start);
    }
}

#[test]
fn an_edit_that_is_written_as_json_is_made_whole_or_not_at_all() {
    let (start, edit) = (crate::support::level("..+.."), |json| serde_json::from_str::<Edit>(json));
    let mut level = start.clone();
    let whole = r#"{"plan": ["....", ".."], "cells": [[[0, 0], "+"]], "settings": {}, "locks": [[[0, 0], true]]}"#;
    let undo = level.apply(edit(whole).unwrap()).unwrap();
    assert!(level.tile(Cell::new(0, 0)).is_locked() && level.size().height() == 2);
    _ = level.apply(undo).unwrap();
    assert!(level.apply(edit(r#"{"plan": ["+++"], "cells": [[[0, 0], "?"]]}"#).unwrap()).is_err());
    assert_eq!(level, start);
    assert!(edit(r#"{"plan": []}"#).is_err() && edit(r#"{"lock": []}"#).is_err());
}
