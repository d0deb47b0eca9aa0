//! Patrols, moving waypoints, sight, chases and shots.

use bungalow::analysis::Coverage;
use bungalow::grid::{Cell, Point};
use bungalow::sim::{Command, EventKind, Sim, State};

use crate::support::{navigator, run, sim};

/// Open ground of 41 by 21 cells, and settings with `; ` for line ends and `AGENT` for an agent's header.
fn field(settings: &str) -> Sim {
    let settings = settings.replace("; ", "\n").replace("AGENT", "[[agents]]");
    sim(&format!("{}[map]\nfind = false\n{settings}", format!("{}\n", ".".repeat(41)).repeat(21)))
}

fn track(sim: &mut Sim, agent: usize, ticks: usize) -> Vec<Point> {
    let mut step = |_| {
        sim.tick();
        sim.agents()[agent].position()
    };
    (0..ticks).map(&mut step).collect()
}

#[test]
fn a_beat_is_walked_in_a_loop_back_and_forth_or_once() {
    for (repeat, expected) in [("loop", "ABCABCA"), ("back", "ABCBABC"), ("once", "ABC")] {
        let mut sim = sim(&format!(
            "A...B / ..... / .@..C\n[[agents]]\nname = 'you'\nmode = 'patrol'\npatrol = ['A', 'B', 'C']\nrepeat = '{repeat}'"
        ));
        let visit = |event: bungalow::sim::Event| {
            if let EventKind::Waypoint(id) = event.kind { Some(id) } else { None }
        };
        let visits: Vec<_> = run(&mut sim, 300).into_iter().filter_map(visit).take(7).collect();
        assert_eq!(
            visits
                .iter()
                .map(|&id| sim.navigator().waypoint(id).unwrap().name.as_str())
                .collect::<String>(),
            expected
        );
    }
}

#[test]
fn an_agent_pauses_at_a_waypoint() {
    let mut sim = field(
        "[waypoints]; A = [0, 0]; B = { at = [5, 0], pause = 1 }; AGENT; name = 'g'; at = 'A'; mode = 'patrol'; patrol = ['B', 'A']; speed = 50",
    );
    // The tick of arriving, and then a second of them.
    assert_eq!(track(&mut sim, 0, 60).iter().filter(|at| at.x == 5.0).count(), 51);
}

#[test]
fn a_quarter_period_between_the_axes_makes_a_circle_and_it_is_reached() {
    let mut sim = field(
        "[waypoints]; A = { at = [20, 10], sway = { x = true, y = { phase = 0.25 } } }; AGENT; name = 'g'; at = [0, 0]; goal = 'A'; speed = 6",
    );
    let id = sim.navigator().waypoints()[0].id;
    for _ in 0..1000 {
        let has_reached = sim.tick().iter().any(|event| event.kind == EventKind::Waypoint(id));
        assert!(
            (sim.waypoint_position(id).unwrap().distance(Point::new(20.0, 10.0)) - 5.0).abs()
                < 1e-6
        );
        if has_reached {
            return assert!(
                sim.agents()[0].position().distance(sim.waypoint_position(id).unwrap()) < 0.2
            );
        }
    }
    panic!("the waypoint was never reached");
}

#[test]
fn a_swaying_waypoint_stays_out_of_walls() {
    let mut sim = sim("######## / #..A.#.# / ########\n[waypoints]\nA = { sway = { x = true } }");
    let id = sim.navigator().waypoints()[0].id;
    let (mut least, mut most) = (3.0, 3.0);
    for _ in 0..200 {
        sim.tick();
        let x = sim.waypoint_position(id).unwrap().x;
        (least, most) = (x.min(least), x.max(most));
    }
    // The floor runs from 0.5 to 4.5, and the sway would take it from -2 to 8.
    assert!((0.5..1.0).contains(&least) && (4.0..4.5).contains(&most), "{least} to {most}");
}

#[test]
fn fifteen_with_a_swing_of_five_runs_from_ten_to_twenty() {
    let mut sim = field(
        "AGENT; name = 'g'; at = [0, 0]; goal = [40, 0]; mode = 'astar'; speed = 15; swing = { amount = 5, period = 2 }",
    );
    let speeds: Vec<_> =
        track(&mut sim, 0, 101).windows(2).map(|pair| (pair[1].x - pair[0].x) * 50.0).collect();
    let (least, most) =
        (speeds.iter().copied().fold(99.0, f64::min), speeds.iter().copied().fold(0.0, f64::max));
    assert!((least - 10.0).abs() < 0.01 && (most - 20.0).abs() < 0.01, "{least} to {most}");
}

#[test]
fn a_hunter_chases_searches_and_returns() {
    let mut sim = sim(
        "............ / .G......Y... / ############ / ............\n[[agents]]\nname = 'g'\nat = 'G'\nhunts = 'y'\nspeed = 5\n[[agents]]\nname = 'y'\nat = 'Y'",
    );
    let mut states = vec![sim.agents()[0].state()];
    let mut events = Vec::new();
    for tick in 0..400 {
        if tick == 10 {
            sim.command(Command::Put { agent: 1, cell: Cell::new(0, 3) }).unwrap();
        }
        events.extend(sim.tick().iter().map(|event| event.kind.clone()));
        states.push(sim.agents()[0].state());
    }
    states.dedup();
    assert_eq!(states, [State::Calm, State::Chasing, State::Searching, State::Calm]);
    assert_eq!(
        (events, sim.agents()[0].position()),
        (vec![EventKind::Saw(1), EventKind::Lost(1)], Point::new(1.0, 1.0))
    );
}

#[test]
fn a_caught_quarry_stays_and_its_hunter_stays_chasing() {
    let mut sim =
        field("AGENT; name = 'g'; at = [0, 0]; hunts = 'y'; AGENT; name = 'y'; at = [9, 4]");
    let events: Vec<_> = run(&mut sim, 300).into_iter().map(|event| event.kind).collect();
    assert_eq!(
        (events, sim.agents()[0].state()),
        (vec![EventKind::Saw(1), EventKind::Caught(1)], State::Chasing)
    );
}

#[test]
fn one_that_does_not_chase_keeps_its_route_and_faces_its_target() {
    let mut sim = field(
        "AGENT; name = 'g'; at = [0, 0]; goal = [20, 0]; mode = 'astar'; hunts = 'y'; chase = false; AGENT; name = 'y'; at = [10, 10]",
    );
    assert!(track(&mut sim, 0, 51).iter().all(|at| at.y == 0.0));
    assert_eq!((sim.agents()[0].heading(), sim.agents()[0].facing().round()), (0.0, 90.0));
}

#[test]
fn each_shot_has_a_delay_of_its_own_and_a_true_aim_hits() {
    let mut sim = field(
        "AGENT; name = 'g'; at = [0, 0]; hunts = 'y'; chase = false; fire = { spread = 0 }; AGENT; name = 'y'; at = [10, 5]",
    );
    let events = run(&mut sim, 3000);
    let shots: Vec<_> = events
        .iter()
        .filter(|event| event.kind == EventKind::Fired(1))
        .map(|event| event.tick)
        .collect();
    let delays: std::collections::BTreeSet<_> =
        shots.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(
        delays.len() > 10 && delays.iter().all(|delay| (50..=100).contains(delay)),
        "{delays:?}"
    );
    assert_eq!(
        events.iter().filter(|event| event.kind == EventKind::Hit(1)).count() + sim.shots().count(),
        shots.len()
    );
}

#[test]
fn shots_that_miss_end_at_the_edge() {
    let mut sim = field(
        "AGENT; name = 'g'; at = [0, 0]; hunts = 'y'; chase = false; fire = { spread = 180, delay = 0.1 }; AGENT; name = 'y'; at = [30, 15]",
    );
    let fired =
        run(&mut sim, 3000).iter().filter(|event| event.kind == EventKind::Fired(1)).count();
    // One every five ticks, and none flies for more than two and a half seconds.
    assert_eq!(fired, 600);
    assert!((1..25).contains(&sim.shots().count()));
}

#[test]
fn floor_behind_a_wall_is_never_watched() {
    let level = navigator(
        "A....B / ###### / ......\n[[agents]]\nname = 'g'\nat = 'A'\nmode = 'patrol'\npatrol = ['A', 'B']\nhunts = 'y'\nsight = 2\n[[agents]]\nname = 'y'\nat = [0, 2]",
    );
    let coverage = Coverage::new(&level);
    assert!(
        (0..6)
            .all(|x| coverage.is_watched(Cell::new(x, 0)) && !coverage.is_watched(Cell::new(x, 2)))
    );
}

#[test]
fn a_guard_does_not_watch_from_a_cell_that_it_only_passes_at_a_corner() {
    let guard = "[[agents]]\nat = 'A'\nmode = 'patrol'\npatrol = ['A', 'B']\nsight = 0";
    let level = navigator(&format!("A.. / ... / ..B\n{guard}"));
    let coverage = Coverage::new(&level);
    assert!(level.grid().size().cells().all(|it| coverage.is_watched(it) == (it.x == it.y)));
}

#[test]
fn a_big_hunter_catches_with_any_of_its_cells() {
    let mut sim = field(
        "AGENT; name = 'g'; at = [0, 0]; hunts = 'y'; size = 3; AGENT; name = 'y'; at = [40, 20]",
    );
    assert!(run(&mut sim, 400).iter().any(|event| event.kind == EventKind::Caught(1)));
}

#[test]
fn steering_too_homes_on_a_moving_waypoint() {
    for mode in ["linear", "potential"] {
        let mut sim = field(&format!(
            "[waypoints]; A = {{ at = [9, 9], sway = {{ y = {{ period = 40, phase = 0.25 }} }} }}; AGENT; name = 'g'; at = [0, 9]; goal = 'A'; mode = '{mode}'"
        ));
        let events = run(&mut sim, 100);
        assert!(
            matches!(events[0].kind, EventKind::Waypoint(_)) && sim.agents()[0].position().y > 13.0,
            "{events:?}"
        );
    }
}
