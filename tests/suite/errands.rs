//! Portals, barred sides, keys, own costs, turns and places on the way: in routes, runs and files.

use bungalow::formats::{self, ReadOptions};
use bungalow::grid::Cell;
use bungalow::level::{Edit, Mode, PortalSpec};
use bungalow::navigator::{Navigator, Route, RouteOptions};
use bungalow::sim::{Command, CommandError, EndingKind, EventKind};
use proptest::prelude::*;

use crate::mixed::{Mixed, mixed};
use crate::support::{KEYS, case, level, navigator, run, seeded, sim};

const STAIRS: &str = "\n[[portals]]\nfrom = 'A'\nto = 'B'\nname = 'stairs'\n";

fn why(map: &str, options: impl Fn(&Navigator) -> RouteOptions) -> String {
    let navigator = navigator(map);
    navigator.route("S", "G", options(&navigator)).unwrap().reason().unwrap().to_string()
}

#[test]
fn a_route_that_fails_says_what_is_in_the_way() {
    let plain = |_: &Navigator| RouteOptions::default();
    assert_eq!(why(&format!("S.^!G{KEYS}"), plain), "the way through 2,0 needs the key brass");
    assert_eq!(why("S.←.G", plain), "2,0 can't be entered from 1,0");
    assert_eq!(
        why(&format!("S.B#A.G{STAIRS}one_way = true"), plain),
        "4,0 can't be entered from 2,0"
    );
    let dog = "S.+.G\n[[agents]]\nname = 'dog'\ncosts = { '+' = false }";
    assert_eq!(why(dog, |it| it.options_of("dog").unwrap()), "its own costs keep it off 2,0");
}

#[test]
fn every_mode_fetches_the_key_and_takes_the_stairs() {
    let navigator = navigator(&format!("!..S.^.A#B..G{KEYS}{STAIRS}"));
    for &mode in Mode::ROUTING {
        let route = navigator.route("S", "G", RouteOptions::by(mode)).unwrap();
        let at = |index: usize| route.path()[index].x;
        assert_eq!((at(route.keys()[0].index), at(route.portals()[0].index)), (0.0, 7.0), "{mode}");
        assert!(
            route.is_found() && (mode == Mode::Walk || route.cost() == 3.0 + 7.0 + 1.0 + 3.0),
            "{mode}"
        );
    }
}

#[test]
fn the_table_goes_by_the_key_that_a_room_needs() {
    let navigator = navigator(&format!(
        "!...#.... / .A..^..B. / ....#....{KEYS}[rooms]\nHall = 'A'\nVault = 'B'"
    ));
    let sequence = navigator.table().unwrap().entries().next().unwrap().unwrap().waypoints.unwrap();
    assert!(sequence.iter().any(|&name| navigator.locate(name).unwrap() == Cell::new(0, 0)));
}

#[test]
fn the_table_of_a_large_level_goes_by_keys_too() {
    let room = |x: usize, y: usize| match (x % 10, y % 10) {
        _ if (x, y) == (3, 3) => '!',
        (0, 5) if x == 70 => '^',
        (0, 5) | (5, 0) if x > 0 && y > 0 => '+',
        (0, _) | (_, 0) => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..80).map(|y| (0..80).map(|x| room(x, y)).collect()).collect();
    let navigator = navigator(&format!("{}{KEYS}", rows.join("\n")));
    let cell = |name: &str| navigator.locate(name).unwrap();
    for entry in navigator.table().unwrap().entries().map(Result::unwrap) {
        let crosses = (cell(entry.from).x < 70, cell(entry.to).x < 70);
        let has_key = entry
            .waypoints
            .map(|names| names.into_iter().any(|name| cell(name) == Cell::new(3, 3)));
        match crosses {
            (true, false) => assert_eq!(has_key, Some(true)),
            (false, true) => assert_eq!(has_key, None),
            _ => assert!(has_key.is_some()),
        }
    }
}

#[test]
fn a_portal_that_beats_the_steps_but_not_the_straight_line_is_still_a_portal() {
    let map = format!("A... / .... / ...B\n[map]\ndiagonals = 'none'{STAIRS}cost = 4");
    let route = navigator(&map).route("A", "B", RouteOptions::default()).unwrap();
    assert_eq!((route.cost(), route.portals().iter().map(|it| it.index).collect()), (4.0, vec![0]));
}

#[test]
fn a_small_turn_cost_leaves_one_turn_of_a_staircase() {
    let navigator = formats::open(case("agents/staircase.map")).unwrap().navigator;
    let route = navigator.route("S", "G", RouteOptions::default().turn_cost(0.01)).unwrap();
    assert_eq!(route.path().array_windows().filter(|&&[a, b, c]| b - a != c - b).count(), 1);
}

#[test]
fn a_portal_takes_the_time_of_its_cost() {
    let agent = "cost = 7\n[[agents]]\nname = 'you'\ngoal = 'G'\nmode = 'astar'";
    let events = run(&mut sim(&format!("@.A#B.G{STAIRS}{agent}")), 100);
    let ticks: Vec<_> = events
        .iter()
        .filter(|it| it.kind.name() != "waypoint")
        .map(|it| (it.kind.name(), it.tick))
        .collect();
    assert_eq!(ticks, [("portal", 5 * (2 + 7)), ("arrived", 5 * (2 + 7 + 2))]);
}

#[test]
fn the_player_wins_only_by_way_of_its_via_and_takes_portals_when_told() {
    let mut sim = sim(&format!(
        "@G.A#BV{STAIRS}[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\nvia = ['V']"
    ));
    assert_eq!(
        sim.command(Command::TakePortal { agent: 0, to: None }),
        Err(CommandError::NoPortal)
    );
    for dx in [1, 1, 1, 0, 1, -1, 0, -1, -1] {
        assert_eq!(sim.ending(), None);
        let portal = Command::TakePortal { agent: 0, to: None };
        sim.command(if dx == 0 { portal } else { Command::Step { agent: 0, dx, dy: 0 } }).unwrap();
        run(&mut sim, 6);
    }
    assert_eq!(sim.ending().map(|ending| ending.kind), Some(EndingKind::Won));
}

#[test]
fn a_hunter_follows_its_quarry_up_the_stairs() {
    let agents = "[[agents]]\nname = 'you'\ngoal = 'G'\nmode = 'astar'\n[[agents]]\nname = 'guard'\nat = 'H'\nhunts = 'you'\nspeed = 5";
    let mut sim = sim(&format!("H...@..A#B....G{STAIRS}{agents}"));
    assert!(run(&mut sim, 400).iter().any(|event| event.kind == EventKind::Caught(0)));
}

#[test]
fn keys_are_kept_by_name_when_the_legend_gains_one() {
    let mut sim =
        sim(&format!("@!..{KEYS}[[agents]]\nname = 'you'\ngoal = [3, 0]\nmode = 'astar'"));
    run(&mut sim, 30);
    let edit = Edit::settings(sim.navigator().level(), |settings| {
        let mut amber = settings.legend.meaning('!').unwrap();
        amber.gives = vec!["amber".to_owned()];
        settings.legend.define('?', amber);
    });
    _ = sim.apply(edit).unwrap();
    let legend = &sim.navigator().level().settings().legend;
    assert_eq!(legend.key_names(sim.agents()[0].keys()).collect::<Vec<_>>(), ["brass"]);
}

#[test]
fn what_is_not_offered_or_past_a_limit_is_refused_by_name() {
    let keys = (0..17).map(|number| format!("'{number}'")).collect::<Vec<_>>().join(",");
    for (settings, cause) in [
        ("[[agents]]\nmode = 'crowd'\nkeys = ['brass']", "in a crowd, where `keys` is not offered"),
        ("[[agents]]\ncosts = { x = 2 }", "`x`, which is no tile's glyph"),
        ("[[agents]]\ncosts = { '~' = true }", "`costs` must be a table of single glyphs"),
        ("[[portals]]\nfrom = [0, 0]", "a portal has no `to`"),
        ("[[portals]]\nfrom = [0, 0]\nto = [9, 0]", "a portal's end at 9,0 is outside the grid"),
        ("[[portals]]\nfrom = [0, 0]\nto = 'attic'", "unknown waypoint `attic` in [portals]"),
        ("[legend]\nv = { no_entry = ['down'] }", "one of: left, right, top, bottom"),
        (
            &format!("[legend]\nk = {{ gives = [{keys}] }}"),
            "17 different keys are more than the limit of 16",
        ),
    ] {
        let error = formats::parse(&format!("...\n{settings}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn saving_changes_only_the_portal_that_has_changed() {
    let text = "A.#.B\n\n[[portals]] # up\nfrom='A'\nto='B'\n\n[[portals]] # down\nfrom=[1,0]\nto=[3,0]\ncost=2 # steep\n";
    let opened = formats::read(text.into(), &ReadOptions::default()).unwrap();
    let mut level = opened.navigator.level().clone();
    _ = level
        .apply(Edit::settings(&level, |it| {
            it.portals = vec![{
                let mut kept = PortalSpec::new(Cell::new(1, 0), Cell::new(3, 0));
                kept.cost = 3.0;
                kept
            }];
        }))
        .unwrap();
    let saved = String::from_utf8(opened.source.with_level(&level).unwrap()).unwrap();
    assert!(
        saved.ends_with("[[portals]] # down\nfrom=[1,0]\nto=[3,0]\ncost=3 # steep\n")
            && !saved.contains("up"),
        "{saved}"
    );
}

fn route(
    case: &Mixed,
    navigator: &Navigator,
    options: impl Fn(RouteOptions) -> RouteOptions,
) -> Route {
    navigator
        .route(
            "@",
            case.you().to,
            options(navigator.options_of("you").unwrap().via(case.you().via.clone())),
        )
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn routes_and_reach_agree_with_a_plain_search(case in mixed(), most in 0.05..25.0) {
        let (navigator, least) = (navigator(&case.text("")), case.least());
        let cheapest = route(&case, &navigator, |it| it);
        prop_assert_eq!((cheapest.is_found(), cheapest.reason().is_none()), (least.is_some(), least.is_some()));
        prop_assert!(least.is_none_or(|least| (cheapest.cost() - least).abs() < 1e-5));
        let smoothed = route(&case, &navigator, |it| it.smooth(true));
        prop_assert!(smoothed.cost() <= cheapest.cost() + 1e-5);
        for mode in [Mode::AStar, Mode::Table] {
            let partial = route(&case, &navigator, |it| it.mode(mode).partial(true));
            prop_assert_eq!(partial.is_found(), least.is_some(), "{} {:?}", mode, partial.reason());
            prop_assert_eq!(partial.path()[0], case.you().from.into());
        }

        let (expected, options) = (case.costs_after(&[]), navigator.options_of("you").unwrap());
        let reached = navigator.reach("you", most, &options).unwrap().cells().to_vec();
        prop_assert_eq!(reached.len(), expected.values().filter(|&&cost| cost <= most).count());
        prop_assert!(reached.iter().all(|(cell, cost)| (expected[cell] - cost).abs() < 1e-5));
    }

    #[test]
    fn a_level_reads_back_as_it_was_written(case in mixed()) {
        let written = level(&case.text(""));
        prop_assert_eq!(formats::parse(&formats::to_text(&written).unwrap()).unwrap(), written);
    }
}
