//! The checker: a map for each code, and where it points.

use bungalow::analysis::{Code, Severity, check};
use bungalow::formats::Bundled;

use crate::support::navigator;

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
];

#[test]
fn each_code_is_found_and_says_why() {
    for &(code, map, why) in CASES {
        let findings = check(&mut navigator(map));
        let is_it = |finding: &bungalow::analysis::Finding| {
            finding.code == code && format!("{} {}", finding.message, finding.cell).contains(why)
        };
        assert!(findings.iter().any(is_it), "no {code} with `{why}` in {findings:#?}");
    }
    assert!(Code::ALL.iter().all(|code| CASES.iter().any(|case| case.0 == *code)));
}

#[test]
fn bundled_maps_have_no_errors_and_the_bungalow_no_warnings() {
    for map in Bundled::ALL {
        assert!(
            check(&mut navigator(map.name))
                .iter()
                .all(|finding| finding.code.severity() == Severity::Warning),
            "{}",
            map.name
        );
    }
    assert_eq!(check(&mut navigator("bungalow")), []);
}
