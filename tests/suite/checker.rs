//! The checker: a map for each code, and where it points.

use bungalow::analysis::{Code, Severity, check};
use bungalow::formats::{self, Bundled};

use crate::support::{case, navigator, sim};

#[rustfmt::skip]
const CASES: &[(Code, &str, &str)] = &[
    (Code::LinkBlocked, "A.#.B / .....\n[links]\nA = { B = 1 }", "2,0"),
    (Code::RoomUnreachable, "A.+.B\n[map]\nlocked = [[2, 0]]\n[rooms]\nHall = 'A'\nDen = 'B'", "locked"),
    (Code::NoTableRoute, "A.#.B / .....\n[map]\nfind = false\n[rooms]\nHall = 'A'\nDen = 'B'", "2,0"),
    (Code::NoTableRoute, "A...B\n[rooms]\nHall = 'A'\nDen = 'B'\n[links]\nB = {}", "one way"),
    (Code::GoalUnreachable, "A.#.B\n[[agents]]\nname = 'cat'\nat = 'A'\ngoal = 'B'", "cat"),
    (Code::GoalUnreachable, "A# / #B\n[map]\ndiagonals = 'any'\n[[agents]]\nname = 'c'\nat = 'A'\ngoal = 'B'\nmode = 'crowd'", "diagonal"),
    (Code::StartBlocked, "### / ###", "no floor"),
    (Code::StartBlocked, "... / ..A\n[[agents]]\nname = 'ox'\nat = 'A'\nsize = 2", "ox"),
    (Code::SealedFloor, "A....#. / .....#.\n[map]\nfind = false", "6,0"),
    (Code::NarrowDoor, "A..#... / ...+B.. / ...#...\n[[agents]]\nname = 'ox'\nat = 'A'\nsize = 2", "3,1"),
    (Code::DeadEnd, "A...B\n[links]\nB = {}\n[[agents]]\nname = 'cat'\nat = 'A'\nmode = 'walk'", "B"),
    (Code::WalkerTrap, "A.B.C\n[links]\nB = { C = 1 }\nC = { B = 1 }\n[[agents]]\nname = 'cat'\nat = 'A'\nmode = 'walk'", "B"),
    (Code::RoomUnvisited, "A.C.+.B\n[rooms]\nHall = 'A'\nDen = 'B'\n[links]\nA = { C = 1, B = 0 }\nC = { A = 1 }\n[[agents]]\nname = 'cat'\nat = 'A'\nmode = 'walk'", "weight 0"),
    (Code::LongRoute, "A.B / ... / ... / ... / ... / ... / ... / ... / .C.\n[rooms]\nHall = 'A'\nDen = 'B'\n[links]\nA = { C = 1 }", "Den"),
    (Code::UnusedWaypoint, "A...B / ..C..\n[rooms]\nHall = 'A'\nDen = 'B'", "C"),
    (Code::UnusedPatrol, "A...B\n[[agents]]\nname = 'cat'\npatrol = ['A', 'B']", "cat"),
    (Code::SteeringStuck, "A.#.B / .....\n[[agents]]\nname = 'cat'\nat = 'A'\ngoal = 'B'\nmode = 'linear'", "cat"),
    (Code::KeyBehindDoor, "A.D.k\n[legend]\nD = { kind = 'door', needs = 'brass' }\nk = { kind = 'floor', gives = 'brass' }", "brass at 4,0 lies behind its own door at 2,0"),
    (Code::KeyBehindDoor, "jD.A.Ek\n[legend]\nD = { kind = 'door', needs = 'brass' }\nk = { kind = 'floor', gives = 'brass' }\nE = { kind = 'door', needs = 'iron' }\nj = { kind = 'floor', gives = 'iron' }\n[[agents]]\nname = 'cat'\nat = 'A'", "needs iron; the key iron at 0,0"),
    (Code::GoalUnreachable, "kA.D.B\n[legend]\nD = { kind = 'door', needs = 'brass' }\nk = { kind = 'floor', gives = 'brass' }\n[[agents]]\nname = 'c'\nat = 'A'\ngoal = 'B'\nmode = 'crowd'", "fetches no keys"),
    (Code::ExpectationFailed, "A...B\n[[expect]]\nroute = ['A', 'B']\nat_most = 2", "4"),
    (Code::ExpectationUndecided, "@.......G / ####A#### / ####B####\n[links]\nA = { B = 1 }\nB = { A = 1 }\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\n[[agents]]\nname = 'cat'\nat = 'A'\nmode = 'walk'\nhunts = 'you'\nsight = 2\n[[expect]]\nunseen = false", "undecided"),
    (Code::CrowdJam, "AB.→→→\n[[agents]]\nname = 'ann'\nat = 'A'\ngoal = [5, 0]\nmode = 'crowd'\n[[agents]]\nname = 'bob'\nat = 'B'\ngoal = [4, 0]\nmode = 'crowd'", "ann"),
    (Code::KeyMissing, "A.D.B\n[legend]\nD = { kind = 'door', needs = 'brass' }", "brass"),
    (Code::UnusedKey, "A.k.B\n[legend]\nk = { kind = 'floor', gives = 'brass' }", "brass at 2,0"),
    (Code::UnusedKey, "A...B\n[[agents]]\nname = 'cat'\nkeys = ['bras']", "bras that cat holds"),
    (Code::PortalBlocked, "A.#.B\n[[portals]]\nfrom = 'A'\nto = [2, 0]", "ends in the wall at 2,0"),
    (Code::UnusedPortal, "A...B\n[[portals]]\nfrom = 'A'\nto = [0, 0]", "itself"),
    (Code::FoundName, "..+.. / ..#..\n[[agents]]\nname = 'cat'\ngoal = 'Room 2'", "Room 2"),
    (Code::UnusedVia, "A...B\n[[agents]]\nname = 'cat'\nvia = ['B']", "cat"),
    (Code::SoftLock, "B.A→..\n[[agents]]\nname = 'cat'\nat = 'A'\ngoal = 'B'", "start at 2,0, step from 3,0 to 4,0"),
    (Code::SoftLock, "kA→.DB\n[legend]\nD = { kind = 'door', needs = 'brass' }\nk = { kind = 'floor', gives = 'brass' }\n[[agents]]\nname = 'cat'\nat = 'A'\ngoal = 'B'", "needs the key brass"),
    (Code::GoalUnreachable, "B.A→.C\n[[agents]]\nname = 'cat'\nat = 'A'\ngoal = 'B'\nvia = ['C']", "via"),
    (Code::GoalUnreachable, "A.→.B\n[[agents]]\nname = 'cat'\nat = 'A'\nmode = 'patrol'\npatrol = ['A', 'B']", "beat, A"),
    (Code::RoomUnreachable, "A.←.+.B\n[rooms]\nHall = 'A'\nDen = 'B'", "can't be entered"),
];

/// The same for the codes of a whole game, with its folder.
const GAMES: &[(Code, &str, &str)] = &[
    (Code::MapUnreadable, "cut-short", "barn can't be read"),
    (Code::WarpMissingMap, "rm-bugs", "which there isn't"),
    (Code::WarpMissingTarget, "tiled-named", "does not have"),
    (Code::LandingOutside, "rm-bugs", "outside"),
    (Code::LandingBlocked, "rm-bugs", "lands in the wall"),
    (Code::WarpBlocked, "rm-bugs", "can't be stepped on"),
    (Code::NoWayBack, "rm-bugs", "nothing leads back"),
];

#[test]
fn each_code_is_found_and_says_why() {
    let game = |folder| formats::open(case("games").join(folder)).unwrap().navigator;
    let maps = CASES.iter().map(|&(code, map, why)| (code, navigator(map), why));
    let games = GAMES.iter().map(|&(code, folder, why)| (code, game(folder), why));
    for (code, level, why) in maps.chain(games) {
        let findings = check(&level);
        let is_it = |finding: &bungalow::analysis::Finding| {
            finding.code == code && format!("{} {}", finding.message, finding.at).contains(why)
        };
        assert!(findings.iter().any(is_it), "no {code} with `{why}` in {findings:#?}");
    }
    let is_tried =
        |code| code == Code::NotChecked || CASES.iter().chain(GAMES).any(|case| case.0 == code);
    assert!(Code::ALL.iter().copied().all(is_tried));
}

#[test]
fn past_a_million_links_the_rest_is_checked_and_what_is_not_is_a_finding() {
    let hall = format!("{}#.\n", ".".repeat(40)).repeat(40);
    let waypoints = (0..1100).map(|at| format!("p{at} = [{}, {}]", at % 40, at / 40));
    let waypoints = waypoints.collect::<Vec<_>>().join("\n");
    let map = format!(
        "{hall}\n[waypoints]\n{waypoints}\nfar = [41, 0]\n[rooms]\nHall = 'p0'\nDen = 'far'"
    );
    let codes: Vec<_> = check(&navigator(&map)).iter().map(|finding| finding.code).collect();
    assert!(
        codes.contains(&Code::RoomUnreachable) && codes.contains(&Code::NotChecked),
        "{codes:?}"
    );
}

/// Whether the checker finds the first agent stuck, and whether it is in a minute's run.
fn verdicts(map: &str) -> (bool, bool) {
    let stops = [Code::GoalUnreachable, Code::DeadEnd, Code::SteeringStuck];
    let is_told = check(&navigator(map)).iter().any(|finding| stops.contains(&finding.code));
    let mut sim = sim(map);
    let is_stuck = (0..1800).any(|_| {
        sim.tick();
        sim.agents()[0].reason().is_some()
    });
    (is_told, is_stuck)
}

#[test]
fn check_says_what_sim_then_does() {
    for name in ["big-walker-stuck", "check-error-but-sim-arrives", "walker-stuck-check-silent"] {
        let map = std::fs::read_to_string(case(&format!("agents/{name}.map"))).unwrap();
        let (is_told, is_stuck) = verdicts(&map);
        assert_eq!(is_told, is_stuck, "{name}");
    }
}

#[test]
fn bundled_maps_have_no_errors_and_the_bungalow_no_warnings() {
    for map in Bundled::ALL {
        assert!(
            check(&navigator(map.name)).iter().all(|finding| finding.severity == Severity::Warning),
            "{}",
            map.name
        );
    }
    assert_eq!(check(&navigator("bungalow")), []);
}

#[test]
fn a_big_walker_is_followed_to_the_side_of_a_waypoint_that_it_comes_to() {
    let rows = "############# / #..:.!:#↑=←## / #.##:/:?~#..# / #.**.#↓.→..←# / #.!..!~..*~!# / #############";
    let settings = "[map]\nlocked = [[6, 2]]\n[legend]\n'!' = { gives = 'brass' }\n'?' = { gives = 'iron' }\n\
        ':' = { kind = 'door', needs = 'iron' }\n'/' = { no_entry = ['left', 'right'] }\n'*' = { opaque = true }\n\
        [[agents]]\nname = 'you'\nat = [7, 2]\nsize = 2\nmode = 'walk'\nspeed = 25";
    assert_eq!(verdicts(&format!("{rows}\n{settings}")), (true, true));
}

#[test]
fn a_cell_that_bars_every_side_is_no_sealed_floor() {
    let legend = "[legend]\nx = { no_entry = ['left', 'right', 'top', 'bottom'] }";
    let sealed = |rows: &str| {
        let findings = check(&navigator(&format!("{rows}\n{legend}")));
        let sealed = findings.into_iter().filter(|it| it.code == Code::SealedFloor);
        sealed.map(|it| it.at.to_string()).collect::<Vec<_>>()
    };
    assert!(sealed("@...x").is_empty());
    assert_eq!(sealed("@...x."), ["5,0"]);
}
