//! The playtest against cases worked on paper.

use std::fmt::Write;

use bungalow::analysis::{self, Blockade, Code, Playtest, PlaytestError, Verdict};
use bungalow::formats;
use bungalow::grid::Cell;

use crate::support::{case, navigator, run, sim};

const PLAYER: &str = "\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\n";
const WALKER: &str =
    "[[agents]]\nname = 'cat'\nat = 'A'\nmode = 'walk'\nhunts = 'you'\nsight = 2\n";

fn playtest(map: &str) -> Playtest {
    Playtest::new(&navigator(map), 0, None).unwrap()
}

#[track_caller]
fn blockade(playtest: &Playtest) -> &Blockade {
    assert_eq!(playtest.verdict, Verdict::Watched);
    playtest.blocked.as_ref().unwrap()
}

#[test]
fn a_guard_at_the_end_of_a_corridor_closes_it() {
    let navigator = formats::open(case("agents/unbeatable.map")).unwrap().navigator;
    let playtest = Playtest::new(&navigator, 0, None).unwrap();
    let blockade = blockade(&playtest);
    assert_eq!(blockade.furthest, None);
    assert_eq!(blockade.guards, [navigator.level().settings().agents[1].name.as_str()]);
    assert_eq!((playtest.blind_share, playtest.exposure_at(Cell::new(5, 1))), (0.0, 1.0));
    // Eight and a half cells at five ticks each, and the tick that notices.
    assert_eq!(playtest.direct_ticks, Some(43 + 1));
}

#[test]
fn it_says_how_far_one_gets_and_who_is_in_the_way() {
    let guard = "[[agents]]\nname = 'owl'\nat = 'O'\nhunts = 'you'\nchase = false\nsight = 2";
    let map = format!("@......G / ####=### / ####O###{PLAYER}{guard}");
    let playtest = playtest(&map);
    let details = &playtest.details;
    assert!(details.starts_with("The way is closed at 4,0") && details.ends_with(" by owl."));
    let blockade = blockade(&playtest);
    assert_eq!((blockade.furthest, blockade.at), (Some(Cell::new(3, 0)), Cell::new(4, 0)));
    assert_eq!(playtest.chokepoints, (1..7).map(|x| Cell::new(x, 0)).collect::<Vec<_>>());
}

#[test]
fn a_level_needs_a_player_with_a_goal() {
    assert_eq!(Playtest::new(&navigator("@..G"), 0, None).unwrap_err(), PlaytestError::NoPlayer);
}

#[test]
fn a_cell_that_one_way_passes_with_a_key_and_another_without_is_a_chokepoint() {
    let keys = "\n[legend]\n'!' = { gives = 'brass' }\n'^' = { kind = 'door', needs = 'brass' }";
    let playtest = playtest(&format!("@...^G / !#.!##\n[map]\ndiagonals = 'none'{keys}{PLAYER}"));
    assert_eq!(playtest.chokepoints, (1..5).map(|x| Cell::new(x, 0)).collect::<Vec<_>>());
}

#[test]
fn sixteen_keys_that_can_be_taken_in_any_order_do_not_hold_up_the_chokepoints() {
    let (keys, doors) = ("αβγδεζηθικλμνξοπ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠ");
    let mut legend = String::from("[map]\nversion = 1\n[legend]\n");
    for (key, door) in keys.chars().zip(doors.chars()) {
        _ = writeln!(legend, "'{key}' = {{ gives = '{key}' }}\n'{door}' = {{ needs = '{key}' }}");
    }
    let (floor, hall) = (".".repeat(16), "................##\n".repeat(8));
    let map = format!("{doors}##\n{hall}{keys}##\n{floor}##\n@{floor}G\n\n{legend}{PLAYER}");
    assert_eq!(playtest(&map).chokepoints, [Cell::new(15, 11), Cell::new(16, 11)]);
}

#[test]
fn a_failed_expectation_says_what_was_expected_and_what_is_so() {
    let dog = "[[agents]]\nname = 'dog'\ncosts = { '+' = false }\n";
    for (expectation, message) in [
        ("route = ['@', 'G']\nat_most = 4", None),
        (
            "route = ['@', 'G']\nat_most = 3",
            Some("expected the route from @ to G to cost at most 3, but it costs 4"),
        ),
        ("route = ['@', 'G']\nas = 'dog'\nreachable = false", None),
        (
            "route = ['@', 'G']\nas = 'dog'",
            Some("expected a route from @ to G for dog, but its own costs keep it off 2,0"),
        ),
        (
            "route = ['@', 'G']\nreachable = false",
            Some("expected no route from @ to G, but there is one, which costs 4"),
        ),
        ("unseen = true\nwithin = 1", None),
        (
            "unseen = true\nwithin = 0.2",
            Some("expected an unseen run within 0.2 s, but the playtest says: unseen in 0.4 s"),
        ),
        (
            "blind_at_most = 0.1",
            Some("expected at most 10% of blind runs to go unseen, but 100% do"),
        ),
    ] {
        let findings =
            analysis::check(&navigator(&format!("@.+.G{PLAYER}{dog}[[expect]]\n{expectation}")));
        let failed = findings.iter().find(|finding| finding.code == Code::ExpectationFailed);
        assert_eq!(failed.map(|finding| finding.message.as_str()), message);
    }
    let error = formats::parse("@..\n[[expect]]\nat_most = 3").unwrap_err().to_string();
    assert!(error.contains("`at_most` needs a `route`"), "{error}");
}

#[test]
fn a_guard_that_watches_the_top_of_the_stairs_is_blamed_and_not_one_further_on() {
    let guard = |name, at| {
        format!("[[agents]]\nname = '{name}'\nat = {at}\nhunts = 'you'\nchase = false\nsight = 1\n")
    };
    let map = format!(
        "@.A#B....G / ####.##.##\n[[portals]]\nfrom = 'A'\nto = 'B'\n\
         [[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\n{}{}",
        guard("near", "[4, 1]"),
        guard("far", "[7, 1]")
    );
    let playtest = Playtest::new(&navigator(&map), 0, None).unwrap();
    let blockade = blockade(&playtest);
    assert_eq!((blockade.furthest, blockade.at), (Some(Cell::new(2, 0)), Cell::new(4, 0)));
    assert_eq!(blockade.guards, ["near"]);
}

#[test]
fn with_no_guard_every_blind_run_goes_unseen_however_short_the_time() {
    for speed in [3.0, 7.0, 10.0, 130.0] {
        let map = format!(
            "@...... / ......G\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\nspeed = {speed}"
        );
        assert_eq!(Playtest::new(&navigator(&map), 0, Some(200)).unwrap().blind_share, 1.0);
    }
}

#[test]
fn a_time_limit_does_not_change_the_blind_share_that_is_expected() {
    // The guard stays in sight of the way for 5 s, and then leaves for good.
    let map = "@...G / ##.## / ##.## / ##.## / ##H##\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\n\
        [[agents]]\nname = 'guard'\nat = [2, 1]\ngoal = 'H'\nspeed = 0.1\nhunts = 'you'\nchase = false\nsight = 1\n\
        [[expect]]\nunseen = true\nwithin = 6\nblind_at_most = 0.5";
    let findings = analysis::check(&navigator(map));
    let share = Playtest::new(&navigator(map), 0, None).unwrap().blind_share;
    assert!((0.9..0.95).contains(&share), "{share}");
    let told = format!("but {}% do", (share * 1000.0).round() / 10.0);
    assert!(findings.iter().any(|finding| finding.message.ends_with(&told)), "{findings:?}");
}

fn verdict_case(name: &str) -> String {
    std::fs::read_to_string(case(&format!("verdicts/{name}.map"))).unwrap()
}

fn codes(map: &str) -> Vec<Code> {
    analysis::check(&navigator(map)).iter().map(|finding| finding.code).collect()
}

#[test]
fn no_player_slips_by_for_its_size_its_speed_or_its_turns() {
    for name in ["big-player", "fast-player", "head-on", "turns", "blind-share"] {
        let playtest = playtest(&verdict_case(name));
        assert_eq!((playtest.verdict, playtest.blind_share), (Verdict::Watched, 0.0), "{name}");
    }
    let in_real_time = verdict_case("turns").replace("turns = true", "");
    assert_eq!(playtest(&in_real_time).verdict, Verdict::Unseen);
}

#[test]
fn with_turns_a_step_may_end_where_a_guard_stood_when_its_tick_began() {
    // The guard pauses on A, and then dashes off down its passage, which it does in one tick.
    let map = format!(
        "@A.G / #.## / #B##{PLAYER}speed = 60\nturns = true\n[[agents]]\nat = 'A'\nmode = 'patrol'\n\
         patrol = ['A', 'B']\nrepeat = 'once'\npause = 0.2\nspeed = 500\nhunts = 'you'\nchase = false\nsight = 0"
    );
    let mut alone = sim(&map);
    let has_left = |_: &u64| {
        alone.tick();
        alone.agents()[1].position().y == 2.0
    };
    let leaves = (1..50).find(has_left).unwrap();
    // The first of three steps is in that very tick, and one more tick notices the win.
    assert_eq!(playtest(&map).ticks, Some(leaves + 2 + 1));
}

#[test]
fn nobody_passes_through_a_guard_at_any_speed() {
    for speed in ["7", "40", "333", "1000000"] {
        for chase in [true, false] {
            let map = verdict_case("head-on").replace("40", speed) + &format!("chase = {chase}");
            assert_eq!(Playtest::new(&navigator(&map), 0, Some(300)).unwrap().unseen, Some(false));
            let map = map.replace("\"player\"", "'astar'");
            let is_noticed = run(&mut sim(&map), 100).iter().any(|it| it.kind.target() == Some(0));
            assert!(is_noticed, "{speed} {chase}");
        }
    }
}

#[test]
fn a_lap_of_more_than_a_minute_is_waited_out() {
    let map = verdict_case("long-lap");
    assert!((3000..3100).contains(&playtest(&map).ticks.unwrap()));
    assert!(codes(&map).contains(&Code::ExpectationFailed));
    assert!(!codes(&format!("{map}within = 60")).contains(&Code::ExpectationFailed));
}

#[test]
fn guards_that_never_repeat_leave_it_unknown_unless_another_closes_the_way() {
    let map = format!("@.......G / ####A#### / ####B####{PLAYER}{WALKER}");
    assert_eq!((playtest(&map).verdict, playtest(&map).unseen), (Verdict::Unknown, None));
    let owl = "[[agents]]\nname = 'owl'\nat = [6, 0]\nhunts = 'you'\nsight = 0";
    assert_eq!(playtest(&format!("{map}{owl}")).verdict, Verdict::Watched);
}

#[test]
fn a_lap_that_is_no_whole_number_of_ticks_still_counts_as_repeating() {
    let guard =
        "[[agents]]\nname = 'owl'\nat = 'A'\nmode = 'patrol'\npatrol = ['A', 'B']\nspeed = 3";
    let map =
        format!("@.........G / #####A.#### / #####.B####{PLAYER}{guard}\nhunts = 'you'\nsight = 3");
    assert_eq!(playtest(&map).verdict, Verdict::Watched);
}

#[test]
fn twelve_keys_are_fetched_past_a_guard_or_found_to_be_watched() {
    let map = verdict_case("twelve-keys");
    assert_eq!(playtest(&map).verdict, Verdict::Unseen);
    let guard = |settings| format!("{map}\n[[agents]]\nname = 'owl'\nhunts = 'you'\n{settings}");
    let patrol =
        "at = [3, 20]\nmode = 'patrol'\npatrol = [[3, 20], [28, 20]]\nspeed = 4\nsight = 5";
    assert_eq!(playtest(&guard(patrol)).verdict, Verdict::Unseen);
    assert_eq!(playtest(&guard("at = [30, 25]\nsight = 1")).verdict, Verdict::Watched);
}

#[test]
fn a_search_past_its_limit_is_no_answer() {
    assert!(codes(&verdict_case("key-limit-expect")).contains(&Code::ExpectationUndecided));
    let map = verdict_case("key-limit-playtest");
    assert_eq!(Playtest::new(&navigator(&map), 0, None).unwrap_err(), PlaytestError::TooManyKeys);
}

#[cfg(feature = "cli")]
#[test]
fn the_command_tells_unknown_from_no_by_its_status_and_its_json() {
    let map = format!("@.......G\n####A####\n####B####{PLAYER}{WALKER}");
    for (flags, status, unseen) in [(&[][..], 3, "null"), (&["--ticks", "500"], 1, "false")] {
        let mut command = crate::support::program();
        let output = command.args(["playtest", "-", "--json"]).args(flags).write_stdin(map.clone());
        let output = output.output().unwrap();
        let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), json["unseen"].to_string()),
            (Some(status), unseen.into())
        );
    }
}
