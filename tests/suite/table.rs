//! One table: its listing, routes, agents, the export, a converted map and the checker agree.

use bungalow::analysis::{Code, check};
use bungalow::formats::{self, Export};
use bungalow::grid::{Cell, Point};
use bungalow::level::{Edit, Mode, Place};
use bungalow::navigator::{Entry, Navigator, RouteOptions};
use bungalow::sim::{Command, Sim, State};
use proptest::prelude::*;
use serde_json::json;

use crate::export::{cell, parsed, trips, walk};
use crate::mixed::mixed;
use crate::support::{KEYS, case, navigator, run, seeded};

fn text(name: &str) -> String {
    std::fs::read_to_string(case(&format!("table/{name}.map"))).unwrap()
}

fn entries(navigator: &Navigator) -> Vec<Entry<'_>> {
    navigator.table().unwrap().entries().map(Result::unwrap).collect()
}

fn converted(original: &Navigator) -> Navigator {
    let mut level = original.level().clone();
    _ = level.apply(original.write_out_found().unwrap()).unwrap();
    navigator(&formats::to_text(&level).unwrap())
}

fn findings(navigator: &Navigator) -> Vec<(Code, Cell)> {
    check(navigator).iter().map(|finding| (finding.code, finding.at)).collect()
}

#[test]
fn the_authors_own_waypoints_need_no_found_ones_where_they_join_the_rooms() {
    let (mut plan, mut shipped) = (navigator(&text("plan-without-links")), navigator("bungalow"));
    for _ in 0..2 {
        assert_eq!((plan.waypoints().len(), entries(&plan)), (9, entries(&shipped)));
        for level in [&mut plan, &mut shipped] {
            _ = level.apply(Edit::lock(level.level(), Cell::new(5, 7), true)).unwrap();
        }
    }
}

#[test]
fn a_room_that_they_leave_out_changes_no_route_between_the_others() {
    let cupboard = text("plan-without-links")
        .replacen("#.........#...............#", "#.........#............+..#", 1)
        .replacen("#.........#...............#", "#.........#............#..#", 1)
        .replacen("#....9....#.........4.....#", "#....9....#.........4..####", 1);
    let (plan, shipped) = (navigator(&cupboard), navigator("bungalow"));
    let entries_now = entries(&plan);
    assert!(entries_now.len() == 30 && entries_now.iter().all(|entry| entry.cost.is_some()));
    assert!(entries(&shipped).iter().all(|entry| entries_now.contains(entry)));
}

#[test]
fn found_waypoints_cut_short_a_way_that_is_plainly_roundabout() {
    let level = navigator(
        "A................1 / ................#. / #+###############. / ................#. / \
         ..B..............2\n[rooms]\nNorth = 'A'\nSouth = 'B'",
    );
    assert!(entries(&level)[0].cost.unwrap() < 7.0);
}

#[test]
fn a_found_name_keeps_its_cell_where_no_waypoint_is_needed() {
    let plan = navigator(&(text("plan-without-links") + "[[agents]]\nname = 'x'\nat = 'w3'"));
    let cells = ["w1", "w2", "w3", "w4"].map(|name| plan.locate(name).unwrap().to_string());
    assert_eq!(cells, ["5,8", "20,8", "8,10", "23,10"]);
    assert_eq!(converted(&plan).locate("x"), Ok(Cell::new(8, 10)));
}

#[test]
fn the_table_goes_on_from_a_key_without_going_back() {
    let level = navigator(&text("table-cost"));
    let entry = &entries(&level)[0];
    assert_eq!(entry.waypoints.as_ref().unwrap().join("-"), "w1-w5-w4-w3-w2");
    assert_eq!(entry.cost, Some(8.0));
    assert_one_table(&level);
}

#[test]
fn links_lead_through_the_doors_that_only_some_keys_open() {
    let level = navigator(&text("table-no-route"));
    let entry = &entries(&level)[1];
    assert!(entry.cost.unwrap() <= 7.0 && entry.path.is_none(), "{entry:?}");
    assert_one_table(&level);
}

#[test]
fn links_go_round_a_lock_by_a_door_that_needs_a_key() {
    let rows = "..#..... / ....↑... / &.....!. / ...&^↑#. / ..^..+.. / .↑..~.#.";
    let level = navigator(&format!("{rows}\n[map]\nversion = 1\nlocked = [[5, 4]]{KEYS}"));
    assert!(entries(&level).iter().all(|entry| entry.cost.is_some() && entry.path.is_none()));
    assert_eq!(entries(&converted(&level)), entries(&level));
}

#[test]
fn converting_strands_no_agent() {
    let original = navigator(&text("convert-strands-agent"));
    let copy = converted(&original);
    assert_eq!(findings(&copy), findings(&original));
    let mut sim = Sim::new(copy, 0);
    run(&mut sim, 200);
    assert_eq!(sim.agents()[0].state(), State::Arrived);
}

#[test]
fn the_checker_points_out_each_found_name_that_is_written() {
    let named = |settings: &str| {
        let map = format!("..#Den# / ..+...# / ..###+# / ..#...# / ..#...#\n{settings}");
        let findings = check(&navigator(&map));
        let found = findings.iter().filter(|finding| finding.code == Code::FoundName);
        found.map(|it| it.message.split('`').nth_back(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(named("[[agents]]\nname = 'x'\nat = 'w1'\ngoal = 'room 3'"), ["w1", "room 3"]);
    assert_eq!(named("[[expect]]\nroute = ['Den', 'Room 1']"), ["Room 1"]);
    let own = "[waypoints]\nw1 = [0, 0]\n[rooms]\n'Room 1' = 'w1'\n";
    assert_eq!(named(&format!("{own}[[expect]]\nroute = ['w1', 'Room 1', [1, 1]]")), [""; 0]);
    assert_eq!(named(&format!("{own}[routes]\n'Room 1'.'Room 1' = ['w1']")), [""; 0]);

    let renumbered = navigator(&text("renumbered"));
    assert_eq!((findings(&renumbered).len(), findings(&converted(&renumbered)).len()), (2, 0));
}

#[test]
fn an_id_or_a_room_of_another_level_is_no_panic() {
    let (large, small) = (navigator("offices"), navigator("A.B"));
    let (id, room) = (large.waypoints().last().unwrap().id, large.rooms().last().unwrap());
    assert!(small.waypoint(id).is_none() && small.links(id).is_empty());
    assert!(Sim::new(small.clone(), 0).waypoint_position(id).is_none());
    assert_eq!(small.entry(room, room).unwrap().waypoints, None);
    assert_eq!(bungalow::analysis::Traffic::new(&small, id).unwrap().share(id), 0.0);
}

/// Each entry is the route by table, the export's route and an agent's, and there is one just where
/// A* finds one.
fn assert_one_table(level: &Navigator) {
    let export = parsed(Export::new(level));
    for (entry, exported) in entries(level).iter().zip(export["routes"].as_array().unwrap()) {
        let [from, to] = [entry.from, entry.to].map(|room| Place::Room(room.to_owned()));
        let [route, cheapest] = [Mode::Table, Mode::AStar]
            .map(|mode| level.route(&from, &to, RouteOptions::by(mode)).unwrap());
        assert_eq!(route.is_found(), cheapest.is_found(), "{entry:?}");
        assert_eq!(route.is_found().then(|| route.cost()), entry.cost, "{entry:?}");
        let Some(names) = &entry.waypoints else {
            assert!(exported["waypoints"].is_null() && exported["cost"].is_null());
            continue;
        };
        assert_eq!(route.waypoints(), &names[..]);

        let stops = exported["waypoints"].as_array().unwrap().iter();
        let mut cells: Vec<_> =
            stops.map(|name| cell(&export["waypoints"][name.as_str().unwrap()])).collect();
        cells.dedup();
        assert_eq!(cells.iter().map(|&it| Point::from(it)).collect::<Vec<_>>(), route.path());
        assert!(entry.path.is_some() || exported["waypoints"] == json!(names));
        assert!((exported["cost"].as_f64().unwrap() - route.cost()).abs() < 1e-9);
        assert!(walk(level.grid(), &cells) <= route.cost() + 1e-6);

        let mut alone = level.clone();
        let agent = bungalow::level::AgentSpec::new("x", from);
        _ = alone.apply(Edit::settings(level.level(), |it| it.agents = vec![agent])).unwrap();
        let mut sim = Sim::new(alone, 0);
        sim.command(Command::Send { agent: 0, goal: to }).unwrap();
        let journey = sim.agents()[0].journey().unwrap();
        let walked = journey.waypoints.iter().map(|id| level.waypoints()[id.index()].name.clone());
        assert_eq!((journey.cost, walked.collect()), (route.cost(), route.waypoints().to_vec()));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_listing_routes_agents_and_export_agree(case in mixed()) {
        assert_one_table(&navigator(&case.text("")));
    }

    #[test]
    fn the_recipes_get_wherever_a_star_does(case in mixed()) {
        let level = navigator(&case.text(""));
        if level.options_of("you").is_ok_and(|own| own.turn_cost == Some(0.0)) {
            trips(&level, Some("you"));
        }
    }

    #[test]
    fn a_converted_map_has_the_same_table_findings_and_run(case in mixed()) {
        let original = navigator(&case.whole_text());
        let copy = converted(&original);
        prop_assert_eq!(entries(&copy), entries(&original));
        prop_assert_eq!(findings(&copy), findings(&original));
        prop_assert!(findings(&original).iter().all(|finding| finding.0 != Code::NoTableRoute));
        let [before, after] = [original, copy].map(|level| {
            let mut sim = Sim::new(level, 0);
            run(&mut sim, 150);
            sim.agents().iter().map(|agent| (agent.position(), agent.state())).collect::<Vec<_>>()
        });
        prop_assert_eq!(after, before);
    }
}

#[test]
fn the_authors_route_may_take_the_key_for_its_own_door() {
    let level = |pin: &str| {
        navigator(&format!(
            "A.....B / .#####. / C.!.^.D\n[map]\nfind = false{KEYS}[waypoints]\nK = [2, 2]\n\
             [rooms]\nStart = 'A'\nEnd = 'B'\n[routes]\nStart.End = {pin}"
        ))
    };
    let pinned = level("['A', 'C', 'K', 'D', 'B']");
    let by_table = |level: &Navigator, from: &str| {
        let route = level.route(from, "End", RouteOptions::by(Mode::Table)).unwrap();
        (route.waypoints().join("-"), route.cost())
    };
    assert_eq!(by_table(&pinned, "Start"), ("A-C-K-D-B".to_owned(), 10.0));
    assert_eq!(by_table(&pinned, "1,0"), ("A-C-K-D-B".to_owned(), 11.0));
    assert_eq!(by_table(&pinned, "0,1"), ("C-K-D-B".to_owned(), 9.0));
    assert_eq!(pinned.route("A", "B", RouteOptions::by(Mode::Table)).unwrap().cost(), 10.0);
    assert_eq!(findings(&pinned), []);
    assert_one_table(&pinned);
    // Here the door comes before its key, so the computed route is used.
    let door_first = level("['A', 'B', 'D', 'K', 'D', 'B']");
    assert_eq!(by_table(&door_first, "Start"), ("A-B".to_owned(), 6.0));
}

#[test]
fn the_authors_route_opens_no_door_for_an_agent_too_big_to_get_the_key() {
    let level = navigator(&format!(
        ".A..^..B. / ....^.... / #!#######\n[map]\nfind = false{KEYS}[waypoints]\nK = [1, 2]\n\
         [rooms]\nStart = 'A'\nEnd = 'B'\n[routes]\nStart.End = ['A', 'K', 'A', 'B']"
    ));
    let route = |size| level.route("Start", "End", RouteOptions::by(Mode::Table).size(size));
    assert_eq!(route(1).unwrap().cost(), 10.0);
    assert!(!route(2).unwrap().is_found());
}

#[test]
fn a_key_is_not_fetched_where_the_authors_route_to_it_makes_that_dearer() {
    let cost = |routes: &str| {
        let level = navigator(&format!(
            "A.!^..B / .#####. / C.....D\n[map]\nfind = false{KEYS}[waypoints]\nK = [2, 0]\n\
             [rooms]\nStart = 'A'\nStore = 'K'\nEnd = 'B'\n{routes}"
        ));
        level.route("Start", "End", RouteOptions::by(Mode::Table)).unwrap().cost()
    };
    // By the key it is 6, and round the wall 10. The author's way to the key alone is 18.
    assert_eq!(cost(""), 6.0);
    assert_eq!(cost("[routes]\nStart.Store = ['A', 'C', 'D', 'C', 'A', 'K']"), 10.0);
}
