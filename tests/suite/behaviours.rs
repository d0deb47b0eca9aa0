//! What agents do when the way is barred by a window, a wall or one another, and how games end.

use bungalow::grid::{Cell, Point};
use bungalow::level::{Edit, Mode};
use bungalow::sim::{Agent, Command, EndingKind, Event, EventKind, Sim, State};

use crate::support::{KEYS, case, run, sim};

fn open(name: &str) -> Sim {
    sim(&std::fs::read_to_string(case(&format!("agents/{name}.map"))).unwrap())
}

/// The first agent's positions, and all events.
fn follow(sim: &mut Sim, ticks: usize) -> (Vec<Point>, Vec<Event>) {
    let mut events = Vec::new();
    let tick = |_| {
        events.extend(sim.tick());
        sim.agents()[0].position()
    };
    ((0..ticks).map(tick).collect(), events)
}

fn count(events: &[Event], name: &str) -> usize {
    events.iter().filter(|event| event.kind.name() == name).count()
}

#[test]
fn a_guard_with_no_way_to_its_quarry_keeps_its_beat_and_chases_once_there_is_one() {
    let mut sim = open("window-chase");
    assert!((0..500).all(|_| {
        sim.tick();
        sim.agents()[0].state() != State::Chasing
    }));
    assert!(count(&run(&mut sim, 500), "waypoint") >= 4);
    _ = sim.apply(Edit::paint(sim.navigator().level(), [Cell::new(1, 1)], '.')).unwrap();
    assert_eq!(count(&run(&mut sim, 500), "caught"), 1);
}

#[test]
fn a_patrol_says_once_that_it_leaves_out_a_place_and_takes_it_in_when_it_can() {
    let mut sim = open("patrol-skip");
    let events = run(&mut sim, 1000);
    assert_eq!(count(&events, "stuck"), 1);
    assert!(count(&events, "waypoint") > 10);
    _ = sim.apply(Edit::paint(sim.navigator().level(), [Cell::new(6, 0)], '.')).unwrap();
    assert!(follow(&mut sim, 300).0.iter().any(|at| at.cell().x == 7));
}

#[test]
fn a_patrol_with_nowhere_left_to_go_comes_to_a_stop() {
    let mut sim =
        sim("A..#C\n[[agents]]\nname = 'g'\nat = 'A'\nmode = 'patrol'\npatrol = ['A', 'C']");
    assert_eq!(count(&run(&mut sim, 20), "stuck"), 1);
    assert!(sim.is_still() && sim.agents()[0].state() == State::Stuck);
}

#[test]
fn agents_that_avoid_each_other_end_side_by_side() {
    let mut sim = open("same-goal");
    assert_eq!(count(&run(&mut sim, 300), "arrived"), 3);
    let ends: Vec<_> = sim.agents().iter().map(Agent::position).collect();
    assert!(ends.iter().all(|end| end.distance(Point::new(6.0, 2.0)) <= 1.0), "{ends:?}");
    assert!([(0, 1), (0, 2), (1, 2)].iter().all(|&(a, b)| ends[a].distance(ends[b]) >= 1.0));
}

#[test]
fn one_that_stands_in_a_corridor_is_gone_round() {
    let (way, _) = follow(&mut open("blocker"), 300);
    assert!(way.iter().all(|at| at.distance(Point::new(3.0, 0.0)) > 0.75));
    assert_eq!(way.last(), Some(&Point::new(6.0, 0.0)));
}

#[test]
fn a_live_crowd_gets_home_where_the_solver_does() {
    let mut sim = open("crowd-gives-up-on-solvable");
    run(&mut sim, 600);
    assert!(sim.agents().iter().all(|agent| agent.state() == State::Arrived));
}

#[test]
fn a_giant_blocks_sight_as_a_small_agent_does() {
    let hall = "............\n".repeat(8);
    let guard =
        "[[agents]]\nname = 'g'\nat = [0, 3]\nhunts = 'q'\n[[agents]]\nname = 'q'\nat = [11, 3]";
    for (at, size, sees) in [("3, 3", 1, 0), ("3, 0", 1, 1), ("3, 0", 6, 0), ("3, 4", 4, 1)] {
        let giant =
            format!("[[agents]]\nname = 'ox'\nat = [{at}]\nsize = {size}\nblocks_sight = true");
        assert_eq!(count(&sim(&format!("{hall}\n{guard}\n{giant}")).tick(), "saw"), sees, "{at}");
    }
    assert_eq!(run(&mut open("size-4096-blocks-sight"), 2), []);
}

#[test]
fn a_walker_that_covers_all_its_waypoints_at_once_passes_only_a_few_in_a_tick() {
    let mut sim = sim("A. / .B\n[[agents]]\nname = 'ox'\nat = 'A'\nmode = 'walk'\nsize = 2");
    assert!((0..10).all(|_| (1..=8).contains(&sim.tick().len())));
}

#[test]
fn a_game_ends_once_until_it_is_played_on() {
    let player = "[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'";
    let mut sim = sim(&format!(
        "@.G.....H\n{player}\n[[agents]]\nname = 'dog'\nat = 'H'\nhunts = 'you'\nspeed = 2"
    ));
    sim.command(Command::Send { agent: 0, goal: "G".into() }).unwrap();
    let events = run(&mut sim, 300);
    assert!(events.iter().any(|event| event.kind == EventKind::Caught(0)));
    assert_eq!(sim.ending().map(|ending| (ending.player, ending.kind)), Some((0, EndingKind::Won)));
    sim.command(Command::PlayOn).unwrap();
    sim.command(Command::Put { agent: 0, cell: Cell::new(8, 0) }).unwrap();
    assert_eq!(sim.ending(), None);
    run(&mut sim, 300);
    assert_eq!(sim.ending().map(|ending| ending.kind), Some(EndingKind::Caught(1)));
}

#[test]
fn the_third_hit_ends_a_game() {
    let gun = "name = 'gun'\nat = 'H'\nhunts = 'you'\nchase = false\nfire = { spread = 0 }";
    let mut sim =
        sim(&format!("@...H\n[[agents]]\nname = 'you'\nmode = 'player'\n[[agents]]\n{gun}"));
    let events = run(&mut sim, 3000);
    let third = events.iter().filter(|event| event.kind == EventKind::Hit(0)).nth(2).unwrap();
    assert_eq!(sim.ending().map(|it| (it.tick, it.kind)), Some((third.tick, EndingKind::Shot(1))));
    assert_eq!(sim.hits(0) as usize, count(&events, "hit"));
}

#[test]
fn one_that_avoids_others_comes_to_rest_though_a_pursuer_takes_every_cell_that_it_makes_for() {
    let you = "[[agents]]\nname = 'you'\nat = [4, 0]\ngoal = [0, 0]\nspeed = 12.5\navoid = true";
    let dog = "[[agents]]\nname = 'dog'\nat = [6, 0]\nspeed = 130\nhunts = 'you'";
    let mut sim = sim(&format!(".......\n{you}\n{dog}"));
    run(&mut sim, 200);
    assert_eq!(sim.agents()[0].state(), State::Arrived);
}

#[test]
fn one_that_avoids_others_gets_past_one_that_is_stuck_between_cells() {
    let dart = "name = 'dart'\nat = [1, 1]\nvia = [[3, 1]]\ngoal = [1, 2]\nmode = 'linear'";
    let ann = "name = 'ann'\nat = [1, 2]\ngoal = [4, 2]\nmode = 'astar'\navoid = true";
    let mut sim = sim(&format!(
        "####### / #.→...# / #..^!~# / #.....# / #....## / #!....# / #######\n\
         [map]\nversion = 1\ndiagonals = 'any'{KEYS}\
         [[agents]]\n{dart}\nspeed = 130\n[[agents]]\n{ann}\nspeed = 25"
    ));
    run(&mut sim, 200);
    let [dart, ann] = sim.agents() else { panic!() };
    assert!(dart.is_still() && dart.position() != dart.position().cell().into());
    assert_eq!((ann.state(), ann.position()), (State::Arrived, Cell::new(4, 2).into()));
}

#[test]
fn a_key_under_a_waypoint_that_sways_is_still_taken() {
    let key = "key = { at = [6, 1], sway = { x = { phase = 0.75 } } }";
    let you = "name = 'you'\nat = [2, 2]\ngoal = [1, 4]\nmode = 'table'\nspeed = 25";
    let mut sim = sim(&format!(
        "######## / #.....!# / #......# / #^###### / #.###### / ########\n\
         {KEYS}[waypoints]\n{key}\n[[agents]]\n{you}"
    ));
    let events = run(&mut sim, 200);
    assert_eq!((count(&events, "took"), sim.agents()[0].state()), (1, State::Arrived));
}

#[test]
fn one_that_steers_and_fits_nowhere_stays_put() {
    for mode in ["linear", "potential"] {
        let ox = format!("name = 'ox'\nat = [1, 1]\ngoal = [2, 2]\nsize = 2\nmode = '{mode}'");
        let mut sim = sim(&format!("#### / #.+# / #..# / ####\n[[agents]]\n{ox}"));
        run(&mut sim, 200);
        _ = sim.apply(Edit::lock(sim.navigator().level(), Cell::new(2, 1), true)).unwrap();
        sim.command(Command::Send { agent: 0, goal: Cell::new(2, 2).into() }).unwrap();
        run(&mut sim, 200);
        let ox = &sim.agents()[0];
        assert_eq!((ox.position(), ox.reason().is_some()), (Cell::new(1, 1).into(), true));
    }
}

#[test]
fn one_that_meets_a_swaying_waypoint_does_not_go_back_through_a_wall_that_has_come_since() {
    let waypoints = "A = { sway = { x = { phase = 0.25, period = 400 } } }\nB = {}";
    let mut sim = sim(&format!(
        "######### / #A......# / #.####### / #B####### / #########\n[waypoints]\n{waypoints}\n\
         [[agents]]\nname = 'you'\nat = [7, 1]\nmode = 'walk'\npause = 1"
    ));
    run(&mut sim, 30);
    assert!(sim.agents()[0].position().x > 5.0);
    _ = sim.apply(Edit::paint(sim.navigator().level(), [Cell::new(3, 1)], '#')).unwrap();
    for _ in 0..300 {
        sim.tick();
        assert!(sim.agents()[0].position().x >= 3.5);
    }
}

#[test]
fn a_key_press_does_not_take_the_player_through_a_portal_that_has_gone() {
    let portal = "[[portals]]\nfrom = [1, 0]\nto = [3, 0]\ncost = 4";
    let mut sim = sim(&format!("@.#.\n{portal}\n[[agents]]\nname = 'you'\nmode = 'player'"));
    sim.command(Command::Send { agent: 0, goal: Cell::new(3, 0).into() }).unwrap();
    while sim.agents()[0].position().x < 1.0 {
        sim.tick();
    }
    let edit = Edit::settings(sim.navigator().level(), |it| it.portals.clear());
    _ = sim.navigator_mut().apply(edit).unwrap();
    sim.command(Command::Step { agent: 0, dx: 0, dy: 0 }).unwrap();
    run(&mut sim, 100);
    assert_eq!(sim.agents()[0].position(), Cell::new(1, 0).into());
}

#[test]
fn an_added_agent_outlasts_an_edit_in_any_mode() {
    let mut sim = sim("@...\n[[agents]]\nname = 'you'");
    sim.command(Command::AddCrowd(1)).unwrap();
    sim.command(Command::SetMode { agent: 1, mode: Mode::AStar }).unwrap();
    _ = sim.apply(Edit::settings(sim.navigator().level(), |it| it.agents[0].speed = 3.0)).unwrap();
    assert_eq!(sim.agents().iter().map(Agent::name).collect::<Vec<_>>(), ["you", "c1"]);
}

#[test]
fn a_step_past_a_corner_may_follow_a_swaying_waypoint() {
    let you = "name = 'you'\nat = [0, 1]\ngoal = [2, 0]\nmode = 'table'\npause = 0.1";
    let mut sim = sim(&format!(
        "##. / ..#\n[map]\nversion = 1\ndiagonals = 'any'\n\
         [waypoints]\nA = {{ at = [1, 1], sway = {{ x = true }} }}\n[[agents]]\n{you}"
    ));
    let events = run(&mut sim, 200);
    assert!(count(&events, "waypoint") > 0);
    assert_eq!(sim.agents()[0].state(), State::Arrived);
}

#[test]
fn one_that_finds_its_goal_taken_does_not_stand_where_it_could_not_get_back() {
    let you = "[[agents]]\nname = 'you'\nat = [0, 0]\ngoal = [1, 0]\navoid = true";
    let still = |name, x| format!("[[agents]]\nname = '{name}'\nat = [{x}, 0]\n");
    let mut sim =
        sim(&format!("..→.\n{you}\n{}", [still("a", 0), still("b", 1), still("c", 2)].concat()));
    run(&mut sim, 200);
    assert_eq!(sim.agents()[0].state(), State::Arrived);
    assert!(sim.agents()[0].position().x < 2.0);
}

#[test]
fn a_portal_that_is_refused_changes_nothing() {
    let you = "[[agents]]\nname = 'you'\nat = [1, 0]\ngoal = [1, 0]\nmode = 'player'";
    let mut sim = sim(&format!("...\n[[agents]]\nname = 'dog'\nat = [0, 0]\nhunts = 'you'\n{you}"));
    let mut untouched = sim.clone();
    sim.command(Command::TakePortal { agent: 1, to: None }).unwrap_err();
    assert_eq!(run(&mut sim, 20), run(&mut untouched, 20));
}

#[test]
fn a_key_taken_in_a_tick_counts_for_the_next_leg_of_that_tick() {
    let you = "name = 'you'\nmode = 'patrol'\npatrol = [[2, 0], [3, 0]]\nspeed = 130";
    let mut sim = sim(&format!("@!^.{KEYS}[[agents]]\n{you}"));
    let events = run(&mut sim, 20);
    assert_eq!((count(&events, "took"), count(&events, "stuck")), (1, 0));
}
