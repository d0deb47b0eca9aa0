//! Sending agents about, and looking into how they go.

use bungalow::level::Mode;

use super::{Gesture, User};
use crate::tui::view::Request;

#[test]
fn each_room_key_sends_the_agent_there() {
    let mut user = User::bundled("bungalow");
    let rooms = [
        ("1", "Bathroom", (5, 3)),
        ("2", "Corridor", (16, 9)),
        ("3", "Bedroom", (8, 15)),
        ("4", "Sitting Room", (20, 3)),
        ("5", "Kitchen", (23, 15)),
    ];
    for (key, name, cell) in rooms {
        user.keys(key)
            .sees(&format!("Heading for {name}"))
            .waits(4.0)
            .sees(&format!("Arrived in {name}"));
        assert_eq!(user.cell(), cell);
    }
    user.waits(10.0).sees("Arrived in Kitchen").keys("6").sees("There is no room 6");
}

#[test]
fn the_sequence_is_shown_with_its_cost_beside_that_of_a_star() {
    // 6 up, 18 along and 6 up; A* cuts two corners by a diagonal each, and each saves 2 - √2.
    User::bundled("bungalow")
        .keys("5")
        .waits(2.0)
        .keys("1")
        .sees("2 › 1 › 8 › 9")
        .sees("30.0")
        .sees("28.8");
}

#[test]
fn tab_toggles_between_the_routing_modes() {
    let mut user = User::bundled("bungalow");
    for (key, mode) in [
        ("Tab", Mode::AStar),
        ("Tab", Mode::Table),
        ("w", Mode::Walk),
        ("Tab", Mode::Table),
        ("a", Mode::AStar),
    ] {
        assert_eq!(user.keys(key).stage().agent().mode(), mode);
    }
}

#[test]
fn the_mouse_does_what_keys_do() {
    let mut user = User::bundled("bungalow");
    user.clicks_on("[3] Bedroom").waits(3.0);
    user.clicks_on("1-5").clicks_on("Kitchen  ").waits(4.0).sees("Arrived in Kitchen");
    assert_eq!(user.clicks((17, 5)).waits(4.0).cell(), (17, 5));
    user.mouse(Gesture::Hover, (1, 1)).sees("bath");
    user.clicks_on("? help").clicks_on("go by live A*");
    assert_eq!(user.stage().agent().mode(), Mode::AStar);
    assert_eq!(user.clicks_on("quit").request, Some(Request::Quit));
}

#[test]
fn the_screen_is_redrawn_even_under_a_dialog() {
    assert_eq!(
        User::bundled("bungalow").keys("m Ctrl-L").sees("Mode").request,
        Some(Request::Redraw)
    );
}

#[test]
fn only_a_key_that_is_of_use_is_logged() {
    let agent = |name, y| {
        format!("[[agents]]\nname = '{name}'\nat = [0, {y}]\nmode = 'astar'\ngoal = [4, {y}]\n")
    };
    let plan = "@####\n.k...\n#####\n.k.D.\n[legend]\nk = { kind = 'floor', gives = 'brass' }\nD = { kind = 'door', needs = 'brass' }\n";
    let mut user = User::with_file([plan, &agent("guard", 1), &agent("thief", 3)].concat());
    user.area = ratatui::layout::Rect::new(0, 0, 200, 50);
    user.waits(1.0).sees("thief took brass").does_not_see("guard took");
}

#[test]
fn orders_that_come_while_a_plan_is_made_are_carried_out_in_turn() {
    let mut user = User::with_file(format!("@{}", format!("{}\n", ".".repeat(200)).repeat(100)));
    for key in ["w", "t", "Right", "Enter"] {
        user.app.handle(&super::Input::Key(super::Key::named(key)));
    }
    assert_eq!(user.settles().stage().agent().mode(), Mode::Table);
    assert_eq!(
        user.waits(0.1).stage().agent().goal(),
        Some(&bungalow::grid::Cell::new(1, 0).into())
    );
    user.check_recording();
}

#[test]
fn the_cursor_sends_the_agent_too() {
    assert_eq!(User::bundled("bungalow").keys("h h y Enter").waits(2.0).cell(), (13, 8));
}

#[test]
fn a_locked_door_stops_the_agent_until_it_is_unlocked() {
    let mut user = User::bundled("bungalow");
    user.keys("1").waits(0.2).mouse(Gesture::Hover, (5, 7)).keys("d").waits(3.0);
    user.sees("the door at 5,7 is locked").keys("o t").sees("none");
    assert_ne!(user.cell(), (5, 3));
    user.keys("d 1").waits(3.0).sees("Arrived in Bathroom");
}

#[test]
fn pausing_stops_time_and_a_full_stop_is_one_tick() {
    let mut user = User::bundled("bungalow");
    assert_eq!(user.keys("Space").waits(1.0).sees("paused").keys(". .").stage().sim.ticks(), 2);
    assert_eq!(user.keys("Space +").waits(1.0).stage().sim.ticks(), 102);
    assert_eq!(user.keys("r").stage().sim.ticks(), 0);
}

#[test]
fn with_nobody_moving_there_is_nothing_to_do() {
    let mut user = User::with_file("#####\n#@.A#\n#####\n");
    assert!(!user.clicks((3, 1)).waits(1.0).sees("Arrived").app.is_busy());
    assert!(!user.app.advance(super::TICK));
}

#[test]
fn a_list_reaches_rooms_past_the_ninth_and_the_view_follows() {
    let mut user = User::bundled("offices");
    let last = user.stage().navigator().rooms().last().unwrap().name.clone();
    user.keys("g End Enter").waits(30.0).sees(&format!("Arrived in {last}"));
    let camera = user.stage().camera;
    assert!(camera.clip(camera.project(user.stage().agent_cell())).is_some());
}

#[test]
fn the_inspector_steps_forwards_and_back() {
    let mut user = User::with_file("@......\n");
    user.keys("Right Right Right i . . .")
        .sees("expanded           3")
        .keys(",")
        .sees("expanded           2");
    user.keys("End")
        .sees("3.00")
        .keys("Left")
        .sees("g, so far       2.00")
        .sees("h, to go        1.00");
}

#[test]
fn an_unreachable_goal_is_explained() {
    let mut user = User::with_file("@.#..\n");
    user.keys("i").clicks((4, 0)).keys("End").sees("All that can be is shaded");
    let reach = user.stage().insights.reachable.get().unwrap();
    assert_eq!([1, 3].map(|x| reach.contains(bungalow::grid::Cell::new(x, 0))), [true, false]);
}

#[test]
fn the_comparison_has_three_modes_or_all() {
    let mut user = User::bundled("bungalow");
    user.keys("5").waits(2.0).keys("1 c").sees("28.8").sees("30.0").sees("walk");
    user.does_not_see("linear").keys("a").sees("linear").sees("potential");
}

#[test]
fn a_hundred_agents_are_added_and_sent_to_a_room() {
    let mut user = User::bundled("rush-hour");
    let before = user.stage().sim.agents().len();
    let stage = user.keys("A G 3").waits(40.0).stage();
    assert_eq!(stage.sim.agents().len(), before + 100);
    assert!(
        stage
            .sim
            .agents()
            .iter()
            .all(|agent| stage.room_name(stage.sim.cell_of(agent)) == Some("East"))
    );
}

#[test]
fn another_bundled_map_opens_from_the_list() {
    User::bundled("bungalow").keys("M").clicks_on("maze").sees("built in").does_not_see("Kitchen");
}

#[test]
fn in_a_long_list_digits_search_and_a_finding_is_explained_in_full() {
    User::with_file(format!("@.{}\n", "+..".repeat(12)))
        .keys("g 1 2 Enter")
        .sees("Heading for Room 12");
    User::with_file("A.#.B\n.....\n[links]\nA = { B = 1 }\n").keys("!").sees("waypoint.");
}
