//! Agents on their way: landing exactly, changing their minds, and meeting new walls.

use bungalow::formats::Bundled;
use bungalow::grid::{Cell, Point};
use bungalow::level::Mode;
use bungalow::sim::{Agent, Command, EventKind, Sim, State};
use proptest::prelude::*;

use crate::support::{build_wall, navigator, run, seeded, sim, walled};

fn agent(settings: &str) -> String {
    format!("\n[[agents]]\n{}\n", settings.replace("; ", "\n"))
}

fn position(sim: &Sim) -> Point {
    sim.agents()[0].position()
}

#[test]
fn spare_movement_carries_past_a_waypoint_and_the_goal_is_not_overshot() {
    let mut sim = sim(&format!(
        "S....1..G{}",
        agent("name = 'a'; at = 'S'; goal = 'G'; mode = 'table'; speed = 150")
    ));
    let xs = [(); 4].map(|()| {
        sim.tick();
        position(&sim).x
    });
    assert_eq!(xs, [3.0, 6.0, 8.0, 8.0]);
}

#[test]
fn one_that_is_at_its_goal_or_has_none_stands_still() {
    for goal in ["", "; goal = 'S'"] {
        let mut sim = sim(&format!(".S.{}", agent(&format!("name = 'a'; at = 'S'{goal}"))));
        run(&mut sim, 5);
        assert!(sim.is_still() && position(&sim) == Point::new(1.0, 0.0));
    }
    assert_eq!(sim("...").agents()[0].name(), "you");
}

#[test]
fn a_new_wall_is_gone_round_or_stops_the_agent_with_a_reason() {
    let map = format!(
        "S.....G / .#####. / .......\n[map]\ndiagonals = 'none'{}",
        agent("name = 'a'; at = 'S'; goal = 'G'; mode = 'astar'; speed = 50")
    );
    let mut sim = sim(&map);
    run(&mut sim, 2);
    build_wall(&mut sim, 4, 0);
    let mut blocked = sim.clone();
    let arrival = run(&mut sim, 20).into_iter().find(|event| event.kind == EventKind::Arrived);
    assert_eq!(arrival.map(|event| event.tick), Some(2 + 12));

    build_wall(&mut blocked, 3, 2);
    assert!(run(&mut blocked, 5).iter().any(|event| matches!(event.kind, EventKind::Stuck(_))));
    assert_eq!(
        (blocked.agents()[0].state(), position(&blocked)),
        (State::Stuck, Point::new(2.0, 0.0))
    );
}

#[test]
fn a_walker_that_is_sent_to_a_room_walks_on_from_there() {
    let mut sim = sim("bungalow");
    sim.command(Command::SetMode { agent: 0, mode: Mode::Walk }).unwrap();
    sim.command(Command::Send { agent: 0, goal: "Bathroom".into() }).unwrap();
    while !sim.tick().iter().any(|event| event.agent == 0 && event.kind == EventKind::Arrived) {}
    assert_eq!(position(&sim), Point::new(5.0, 3.0));
    run(&mut sim, 10);
    assert!(position(&sim).y > 4.0);
}

#[test]
fn steering_wins_in_the_open_and_fails_in_the_trap() {
    let mut sim = sim("steering");
    run(&mut sim, 1000);
    let states: Vec<_> = sim.agents().iter().map(|agent| (agent.name(), agent.state())).collect();
    let (arrived, stuck) = (State::Arrived, State::Stuck);
    assert_eq!(
        states,
        [
            ("you", stuck),
            ("line 1", arrived),
            ("pot 1", arrived),
            ("line 2", stuck),
            ("pot 2", arrived),
            ("line 3", stuck)
        ]
    );
}

#[test]
fn another_agent_is_steered_round() {
    for way in ["mode = 'potential'", "mode = 'astar'; avoid = true"] {
        let agents = agent(&format!("name = 'a'; at = 'S'; goal = 'G'; {way}"))
            + &agent("name = 'b'; at = [5, 2]");
        let mut sim = sim(&format!(
            "........... / ........... / S.........G / ........... / ...........{agents}"
        ));
        for _ in 0..150 {
            sim.tick();
            assert!(position(&sim).distance(Point::new(5.0, 2.0)) > 0.7, "{way}");
        }
        assert_eq!(sim.agents()[0].state(), State::Arrived, "{way}");
    }
}

#[test]
fn a_thrown_ball_bounces_and_comes_to_rest_on_the_floor() {
    let mut sim = sim("####### / #.....# / #######");
    sim.command(Command::Throw { from: Cell::new(1, 1), velocity: Point::new(400.0, 0.0) })
        .unwrap();
    let mut xs = Vec::new();
    while !sim.is_still() {
        sim.tick();
        xs.extend(sim.balls().map(|ball| ball.x));
    }
    assert!(
        xs.iter().all(|x| (0.5..5.5).contains(x)) && xs.windows(2).any(|pair| pair[1] < pair[0])
    );
}

#[test]
fn a_crowd_never_shares_a_cell_and_a_jam_is_reported() {
    let pair = agent("name = 'a'; at = 'A'; goal = 'B'; mode = 'crowd'")
        + &agent("name = 'b'; at = 'B'; goal = 'A'; mode = 'crowd'");
    for (map, ending) in [("..#.. / A...B / ..#..", State::Arrived), ("A..B", State::Stuck)] {
        let mut sim = sim(&format!("{map}{pair}"));
        for _ in 0..2000 {
            sim.tick();
            assert!(position(&sim).distance(sim.agents()[1].position()) > 0.7);
        }
        assert!(
            sim.is_still() && sim.agents().iter().all(|agent| agent.state() == ending),
            "{map}"
        );
    }
}

#[test]
fn a_seed_repeats_its_run_and_another_does_not() {
    let story = |name: &str, seed| {
        let mut sim = Sim::new(navigator(name), seed);
        (run(&mut sim, 600), sim.agents().iter().map(Agent::position).collect::<Vec<_>>())
    };
    for map in Bundled::ALL {
        assert_eq!(story(map.name, 7), story(map.name, 7), "{}", map.name);
    }
    assert_ne!(story("bungalow", 7), story("bungalow", 8));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn whatever_the_orders_nobody_jumps_or_enters_a_wall(
        rows in walled(".......##+~"),
        speed in prop::sample::select(vec![3.0, 12.0, 49.0, 400.0]),
        orders in prop::collection::vec((0..7usize, any::<prop::sample::Index>(), 1..25usize), 1..12),
    ) {
        let mut sim = sim(&format!("{}{}", rows.join("\n"), agent(&format!("name = 'a'; speed = {speed}"))));
        let grid = sim.navigator().grid().clone();
        let floor: Vec<_> = grid.size().cells().filter(|&cell| grid.is_walkable(cell)).collect();
        for (mode, goal, ticks) in orders {
            let mut before = position(&sim);
            sim.command(Command::SetMode { agent: 0, mode: Mode::ALL[mode] }).unwrap();
            sim.command(Command::Send { agent: 0, goal: (*goal.get(&floor)).into() }).unwrap();
            for _ in 0..ticks {
                sim.tick();
                prop_assert!(position(&sim).distance(before) <= speed / 50.0 + 1e-9);
                prop_assert!(grid.is_walkable(position(&sim).cell()));
                before = position(&sim);
            }
            if sim.agents()[0].state() == State::Arrived {
                prop_assert_eq!(position(&sim), (*goal.get(&floor)).into());
            }
        }
    }
}
