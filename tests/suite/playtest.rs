//! The playtest against cases worked on paper, and against trying everything in real runs.

use std::collections::HashSet;
use std::fmt::Write;

use bungalow::analysis::{self, Code, Playtest, PlaytestError, Verdict};
use bungalow::formats;
use bungalow::grid::{Cell, Tile};
use bungalow::navigator::Navigator;
use bungalow::search::Pathfinder;
use bungalow::sim::{Command, Fate, Sim};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::mixed::{Mixed, mixed};
use crate::support::{case, navigator, seeded};

const PLAYER: &str = "\n[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\n";

fn playtest(map: &str) -> Playtest {
    Playtest::new(&navigator(map), 0, None).unwrap()
}

#[test]
fn a_guard_at_the_end_of_a_corridor_closes_it() {
    let navigator = formats::open(case("agents/unbeatable.map")).unwrap().navigator;
    let playtest = Playtest::new(&navigator, 0, None).unwrap();
    let Verdict::Watched(blockade) = &playtest.verdict else { panic!("{:?}", playtest.verdict) };
    assert_eq!((blockade.furthest, &blockade.guards[..]), (None, &[1][..]));
    assert_eq!((playtest.blind_share, playtest.exposure(Cell::new(5, 1))), (0.0, 1.0));
    // Eight and a half cells at five ticks each, and the tick that notices.
    assert_eq!(playtest.direct_ticks, Some(43 + 1));
}

#[test]
fn it_says_how_far_one_gets_and_who_is_in_the_way() {
    let guard = "[[agents]]\nname = 'owl'\nat = 'O'\nhunts = 'you'\nchase = false\nsight = 2";
    let map = format!("@......G / ####=### / ####O###{PLAYER}{guard}");
    let playtest = playtest(&map);
    let details = playtest.details(&navigator(&map));
    assert!(details.starts_with("The way is closed at 4,0") && details.ends_with(" by owl."));
    let Verdict::Watched(blockade) = &playtest.verdict else { panic!("{:?}", playtest.verdict) };
    assert_eq!((blockade.furthest, blockade.closed), (Some(Cell::new(3, 0)), Cell::new(4, 0)));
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
        let findings = analysis::check(&mut navigator(&format!(
            "@.+.G{PLAYER}{dog}[[expect]]\n{expectation}"
        )));
        let failed = findings.iter().find(|finding| finding.code == Code::ExpectationFailed);
        assert_eq!(failed.map(|finding| finding.message.as_str()), message);
    }
    let error = formats::parse("@..\n[[expect]]\nat_most = 3").unwrap_err().to_string();
    assert!(error.contains("`at_most` needs a `route`"), "{error}");
}

/// A guard's beat, speed, sight and cone, and whether it chases.
type Guard = (Vec<Index>, f64, f64, f64, bool);

fn guards() -> impl Strategy<Value = Vec<Guard>> {
    let beat = prop::collection::vec(any::<Index>(), 2..4);
    prop::collection::vec(
        (
            beat,
            select(vec![3.0, 7.0, 12.0]),
            select(vec![0.0, 1.5, 3.0]),
            select(vec![60.0, 360.0]),
            any::<bool>(),
        ),
        1..4,
    )
}

fn with_guards(case: &Mixed, speed: &str, guards: &[Guard]) -> Navigator {
    let mut text = case.text(&format!("mode = 'player'\n{speed}"));
    let plain = navigator(&text);
    let floor: Vec<_> =
        plain.grid().size().cells().filter(|&cell| plain.grid().is_walkable(cell)).collect();
    for (beat, speed, sight, cone, chases) in guards {
        let beat: Vec<_> = beat.iter().map(|index| format!("[{}]", index.get(&floor))).collect();
        _ = writeln!(
            text,
            "[[agents]]\nat = {}\nmode = 'patrol'\npatrol = [{}]\nhunts = 'you'",
            beat[0],
            beat.join(",")
        );
        _ = writeln!(
            text,
            "speed = {speed}\nsight = {sight}\ncone = {cone}\nchase = {chases}\npause = 0.2"
        );
    }
    navigator(&text)
}

/// The tick of the earliest unseen win, by trying every command at every tick at which the player
/// stands still.
fn by_trying_everything(navigator: &Navigator, ticks: u64) -> Option<u64> {
    let mut runs = vec![(Sim::new(navigator.clone(), 0).save(), 0)];
    let mut sim = Sim::new(navigator.clone(), 0);
    let steps =
        [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| Command::Step { agent: 0, dx, dy });
    let portals =
        navigator.grid().portals().iter().flat_map(|portal| <[Cell; 2]>::from(portal.ends()));
    let commands: Vec<_> = steps
        .into_iter()
        .chain(portals.map(|to| Command::TakePortal { agent: 0, to: Some(to) }))
        .collect();
    for tick in 1..=ticks {
        let mut known = HashSet::new();
        for (run, since) in std::mem::take(&mut runs) {
            for command in commands
                .iter()
                .map(Some)
                .take(if since == 0 { usize::MAX } else { 0 })
                .chain([None])
            {
                sim.restore(&run).unwrap();
                let is_refused =
                    command.is_some_and(|command| sim.command(command.clone()).is_err());
                if is_refused || sim.tick().iter().any(|event| event.kind.target() == Some(0)) {
                    continue;
                }
                if sim.ending().is_some_and(|ending| ending.fate == Fate::Won) {
                    return Some(tick);
                }
                let you = &sim.agents()[0];
                let next = you.legs_ahead().next().map(|(to, is_portal)| (to.cell(), is_portal));
                let since = next.map_or(0, |_| since + 1);
                let at = you.position().cell();
                runs.extend(
                    known
                        .insert((at, next, since, you.keys(), you.via().len()))
                        .then(|| (sim.save(), since)),
                );
            }
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Every step takes a whole number of ticks here, so standing still is all that there is to choose.
    #[test]
    fn it_finds_what_trying_everything_finds(case in mixed().prop_map(Mixed::on_the_beat), guards in guards()) {
        let navigator = with_guards(&case, "speed = 16.666666666666668", &guards);
        let playtest = Playtest::new(&navigator, 0, Some(70)).unwrap();
        prop_assert_eq!(playtest.unseen_run().map(analysis::UnseenRun::ticks), by_trying_everything(&navigator, 70));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn its_runs_hold_when_played_at_any_speed(
        case in mixed(),
        guards in guards(),
        speed in select(vec!["speed = 9", "speed = 5", "speed = 70", "swing = { amount = 6, period = 1 }"]),
    ) {
        let playtest = Playtest::new(&with_guards(&case, speed, &guards), 3, Some(600)).unwrap();
        prop_assert!(!matches!(playtest.verdict, Verdict::Unconfirmed(_)));
        prop_assert_eq!(playtest.direct_ticks.is_some(), case.least().is_some());
        if let Some(run) = playtest.unseen_run() {
            let mut sim = run.recording.start().unwrap();
            while sim.ending().is_none() {
                run.recording.feed(&mut sim).unwrap();
                prop_assert!(sim.tick().iter().all(|event| event.kind.target() != Some(0)) && sim.ticks() <= 600);
            }
            prop_assert!(sim.ticks() == run.ticks() && Some(run.ticks()) >= playtest.direct_ticks);
        }
    }

    /// With no diagonal steps, to keep off a cell is the same as to wall it up.
    #[test]
    fn a_chokepoint_is_a_cell_that_can_not_be_walled_up(case in mixed().prop_map(Mixed::on_the_beat)) {
        let (navigator, you) = (with_guards(&case, "", &[]), case.you());
        let own = navigator.pathfinder_for(navigator.options_of("you").unwrap());
        let can_be_done = |finder: &mut Pathfinder| finder.find_via(you.from, &you.via, you.to).is_found();
        let is_choke = |&cell: &Cell| {
            let mut walled = own.clone();
            walled.set(cell, Tile::WALL);
            cell != you.from && cell != you.to && !can_be_done(&mut walled)
        };
        let way = own.clone().find_via(you.from, &you.via, you.to).into_cells();
        let expected: HashSet<_> = way.into_iter().filter(is_choke).collect();
        prop_assert_eq!(HashSet::from_iter(Playtest::new(&navigator, 0, Some(1)).unwrap().chokepoints), expected);
    }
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
    let Verdict::Watched(blockade) = playtest.verdict else { panic!("{:?}", playtest.verdict) };
    assert_eq!((blockade.furthest, blockade.closed), (Some(Cell::new(2, 0)), Cell::new(4, 0)));
    assert_eq!(blockade.guards, [1]);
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
    let findings = analysis::check(&mut navigator(map));
    let share = Playtest::new(&navigator(map), 0, None).unwrap().blind_share;
    assert!((0.9..0.95).contains(&share), "{share}");
    let told = format!("but {}% do", (share * 1000.0).round() / 10.0);
    assert!(findings.iter().any(|finding| finding.message.ends_with(&told)), "{findings:?}");
}
