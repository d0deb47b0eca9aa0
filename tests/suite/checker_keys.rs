//! The checker, traffic and coverage on levels with keys, portals, one-way cells and own costs.

use std::collections::{HashMap, HashSet};

use bungalow::analysis::{Code, Coverage, Traffic, check};
use bungalow::grid::{Cell, Grid, Keys};
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{level, navigator, seeded, walled};

const LEGEND: &str = "[legend]
D = { kind = 'door', needs = 'brass' }
k = { kind = 'floor', gives = 'brass' }
E = { kind = 'door', needs = 'iron' }
j = { kind = 'floor', gives = 'iron' }";

fn map(rows: &str, settings: &str) -> String {
    format!("{}\n\n{LEGEND}\n{settings}", rows.replace(" / ", "\n"))
}

#[test]
fn a_sound_level_has_no_findings() {
    let rooms = "[rooms]\nHall = 'A'\nDen = 'B'";
    let cat = "[[agents]]\nname = 'cat'\nat = 'A'";
    for (rows, settings) in [
        ("kA.D.B", format!("{cat}\ngoal = 'B'")),
        ("kA.D.B", format!("{cat}\ngoal = 'B'\nmode = 'table'")),
        ("kA.D.B", format!("{cat}\nmode = 'walk'")),
        ("kA.D.B", format!("[links]\nA = {{ B = 1 }}\nB = {{ A = 1 }}\n{cat}")),
        ("kA.D.j.E.B", format!("{cat}\nmode = 'patrol'\npatrol = ['A', 'B']")),
        (".A.D.B", format!("{cat}\nkeys = ['brass']\ngoal = 'B'")),
        (".A.→.+.B", format!("{cat}\ngoal = 'B'")),
        (
            ".A.#.B",
            format!("[[portals]]\nfrom = [2, 0]\nto = [4, 0]\none_way = true\n{cat}\ngoal = 'B'"),
        ),
        (
            ".A.&.B",
            format!(
                "{cat}\n[[agents]]\nname = 'duck'\nat = 'A'\ngoal = 'B'\ncosts = {{ '&' = 1 }}"
            ),
        ),
    ] {
        let map = map(rows, &format!("{rooms}\n{settings}"));
        assert_eq!(check(&navigator(&map)), [], "{map}");
    }
}

#[test]
fn with_too_many_sets_of_keys_it_says_so() {
    let (keys, doors) = ("αβγδεζηθικλμνξοπ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠ");
    let meaning = |(key, door)| {
        format!(
            "'{key}' = {{ kind = 'floor', gives = '{key}' }}\n'{door}' = {{ kind = 'door', needs = '{key}' }}\n"
        )
    };
    let legend: String = keys.chars().zip(doors.chars()).map(meaning).collect();
    let floor = ".".repeat(16);
    let rows = format!("{keys}\n{floor}\n{doors}\n{floor}\n{}\n{floor}", "↓".repeat(16));
    let agent = "[[agents]]\nname = 'cat'\nat = [0, 1]\ngoal = [0, 5]";
    let findings =
        check(&navigator(&format!("{rows}\n\n[map]\nversion = 1\n[legend]\n{legend}{agent}")));
    let codes: Vec<_> = findings.iter().map(|finding| finding.code).collect();
    assert!(codes.contains(&Code::NotChecked) && !codes.contains(&Code::SoftLock), "{findings:#?}");
}

#[test]
fn time_in_a_portal_is_its_cost_and_nothing_is_seen_on_the_way() {
    let settings = "[rooms]\nHall = 'A'\nMiddle = 'C'\nDen = 'B'
        [links]\nA = { B = 1 }\nB = { A = 1 }
        [[portals]]\nfrom = 'A'\nto = 'B'\ncost = 3
        [[agents]]\nname = 'guard'\nat = 'A'\nsight = 9\npause = 0\n";
    for how in ["mode = 'walk'", "mode = 'patrol'\npatrol = ['A', 'B']"] {
        let navigator = navigator(&map(".A#..C..#B.", &format!("{settings}{how}")));
        let traffic = Traffic::new(&navigator, navigator.waypoint_named("A").unwrap().id).unwrap();
        for (share, expected) in traffic.rooms.iter().map(|room| room.1).zip([0.5, 0.0, 0.5]) {
            assert!((share - expected).abs() < 1e-9, "{traffic:?}");
        }
        let coverage = Coverage::new(&navigator);
        assert_eq!([0, 5, 10].map(|x| coverage.is_watched(Cell::new(x, 0))), [true, false, true]);
    }
}

#[test]
fn a_walker_goes_through_a_door_only_with_its_key() {
    let settings = "[links]\nA = { C = 1 }\nC = { A = 1, B = 1 }\nB = { C = 1 }
        [[agents]]\nname = 'guard'\nat = 'A'\nmode = 'walk'\nsight = 1\n";
    for (rows, keys, share) in
        [("A.C.D.B", "", 0.0), ("A.C.D.B", "keys = ['brass']", 0.25), ("AkC.D.B", "", 0.25)]
    {
        let navigator = navigator(&map(rows, &format!("{settings}{keys}")));
        let [a, b] = ["A", "B"].map(|name| navigator.waypoint_named(name).unwrap().id);
        assert!((Traffic::new(&navigator, a).unwrap().share(b) - share).abs() < 1e-9, "{rows}");
        assert_eq!(Coverage::new(&navigator).is_watched(Cell::new(6, 0)), share > 0.0);
    }
}

#[test]
fn a_walker_has_a_key_only_on_the_branch_where_that_lies() {
    // From A it goes for good to B, over the key, or to C, where the door to G stays shut.
    let links = "[links]\nA = { B = 1, C = 3 }\nB = {}\nC = { G = 1 }\nG = {}";
    let navigator = navigator(&map("BkA.CDG", links));
    let id = |name| navigator.waypoint_named(name).unwrap().id;
    let traffic = Traffic::new(&navigator, id("A")).unwrap();
    assert_eq!(["B", "C", "G"].map(|name| traffic.share(id(name))), [0.25, 0.75, 0.0]);
}

#[test]
fn a_beat_begins_where_the_errand_ends() {
    let cat =
        "[[agents]]\nname = 'cat'\nat = 'A'\ngoal = 'C'\nmode = 'patrol'\npatrol = ['A', 'B']";
    let findings = check(&navigator(&map("A.B.→.C", cat)));
    assert!(
        findings.iter().any(|it| it.message.starts_with("cat can't get to a place of its beat"))
    );
}

/// The cells that are entered by a step from a state that leads to the goal into one that does not,
/// by a plain search over cell, keys and places passed.
fn points_of_no_return(grid: &Grid, start: Cell, stops: &[Cell]) -> HashSet<Cell> {
    let enter = |cell, keys: Keys, passed: usize| {
        let here = stops[passed..].iter().take_while(|&&stop| stop == cell).count();
        (cell, keys | grid.tile(cell).gives(), passed + here)
    };
    let (mut grids, mut before) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    let onward = |&state @ (cell, keys, passed): &(Cell, Keys, usize)| {
        let grid = grids.entry(keys).or_insert_with(|| grid.clone().with_keys(keys));
        let cells = grid.neighbours(cell).filter(|_| passed < stops.len());
        let next: Vec<_> = cells.map(|cell| enter(cell, keys, passed)).collect();
        for &next in &next {
            before.entry(next).or_default().push(state);
        }
        next
    };
    let all: Vec<_> = bfs_reach(enter(start, Keys::NONE, 0), onward).collect();
    let back = |state: &_| before.get(state).cloned().unwrap_or_default();
    let ends = all.iter().filter(|state| state.2 == stops.len());
    let hopeful: HashSet<_> = ends.flat_map(|&end| bfs_reach(end, back)).collect();
    let is_first_lost =
        |state: &&_| !hopeful.contains(*state) && back(state).iter().any(|it| hopeful.contains(it));
    all.iter().filter(is_first_lost).map(|state| state.0).collect()
}

/// A level with everything, and three cells of its floor.
fn any_level() -> impl Strategy<Value = (String, [Cell; 3])> {
    let diagonals = prop::sample::select(&["none", "any"][..]);
    let rows = walled("....................######~&→←↑↓DEkj");
    (rows, prop::option::of(diagonals), any::<[Index; 5]>(), any::<bool>()).prop_map(
        |(rows, diagonals, picks, one_way)| {
            let rows = rows.join("\n");
            let grid = level(&map(&rows, "")).to_grid();
            let floor: Vec<_> = grid.size().cells().filter(|&it| grid.is_walkable(it)).collect();
            let [from, to, cells @ ..] = picks.map(|pick| *pick.get(&floor));
            let rule =
                diagonals.map(|it| format!("[map]\ndiagonals = '{it}'\n")).unwrap_or_default();
            let portal = format!("[[portals]]\nfrom = [{from}]\nto = [{to}]\none_way = {one_way}");
            (map(&rows, &format!("{rule}{portal}")), cells)
        },
    )
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn soft_locks_are_those_of_a_plain_search((map, [at, via, goal]) in any_level(), has_via: bool) {
        let (stops, via) = if has_via { (vec![via, goal], format!("[{via}]")) } else { (vec![goal], String::new()) };
        let map = format!("{map}\n[[agents]]\nname = 'a'\nat = [{at}]\ngoal = [{goal}]\nvia = [{via}]");
        let navigator = navigator(&map);
        let expected = points_of_no_return(navigator.grid(), at, &stops);
        let findings = check(&navigator);
        let found: HashSet<_> = findings.iter().filter(|it| it.code == Code::SoftLock).map(|it| it.at).collect();
        prop_assert!(found.is_subset(&expected), "{map}\n{findings:#?}");
        // Of the cells that lead to each other, one is reported.
        let grid = navigator.grid();
        for &cell in &expected {
            let mut around = bfs_reach(cell, |&from| grid.neighbours(from).filter(move |&to| grid.can_step(to, from)));
            prop_assert!(around.any(|it| found.contains(&it)), "{cell} in {map}\n{findings:#?}");
        }
    }
}
