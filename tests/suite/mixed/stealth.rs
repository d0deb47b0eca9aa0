//! The playtest against real runs, the checker and the oracle, on levels with every feature mixed.

use std::collections::HashSet;
use std::fmt::Write;

use bungalow::analysis::{self, Code, Playtest, Verdict};
use bungalow::grid::{Cell, Tile};
use bungalow::navigator::Navigator;
use bungalow::search::Pathfinder;
use bungalow::sight::{Sighting, Vision};
use bungalow::sim::{Command, EventKind, Sim, State};
use pathfinding::prelude::bfs_reach;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Mixed, mixed};
use crate::margin::holds_when_late;
use crate::support::{navigator, seeded};

/// A guard's beat, speed, sight and cone with any sweep, whether it chases, and whether it blocks sight.
type Guard = (Vec<Index>, f64, f64, &'static str, bool, bool);

fn guards() -> impl Strategy<Value = Vec<Guard>> {
    let beat = prop::collection::vec(any::<Index>(), 2..4);
    prop::collection::vec(
        (
            beat,
            select(vec![3.0, 7.0, 12.0, 43.0, 131.0]),
            select(vec![0.0, 1.5, 3.0]),
            select(vec!["60", "360", "40\nsweep = { angle = 200, period = 0.8 }"]),
            any::<bool>(),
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
    for (beat, speed, sight, cone, chases, blocks) in guards {
        let beat: Vec<_> = beat.iter().map(|index| format!("[{}]", index.get(&floor))).collect();
        _ = writeln!(
            text,
            "[[agents]]\nat = {}\nmode = 'patrol'\npatrol = [{}]\nhunts = 'you'",
            beat[0],
            beat.join(",")
        );
        _ = writeln!(
            text,
            "speed = {speed}\nsight = {sight}\ncone = {cone}\nchase = {chases}\npause = 0.2\nblocks_sight = {blocks}"
        );
    }
    navigator(&text)
}

/// The tick of the earliest unseen win, by trying every command at every tick at which the player
/// stands still. With turns, it must give one.
fn by_trying_everything(navigator: &Navigator, ticks: u64) -> Option<u64> {
    let mut runs = vec![(Sim::new(navigator.clone(), 0).save(), 0)];
    let mut sim = Sim::new(navigator.clone(), 0);
    let has_turns = sim.agents()[0].spec().turns;
    let steps =
        (0..9).map(|way| (way % 3 - 1, way / 3 - 1)).filter(|&way| has_turns || way != (0, 0));
    let steps = steps.map(|(dx, dy)| Command::Step { agent: 0, dx, dy });
    let portals =
        navigator.grid().portals().iter().flat_map(|portal| <[Cell; 2]>::from(portal.ends()));
    let commands: Vec<_> =
        steps.chain(portals.map(|to| Command::TakePortal { agent: 0, to: Some(to) })).collect();
    for tick in 1..=ticks {
        let mut known = HashSet::new();
        for (run, since) in std::mem::take(&mut runs) {
            let choices = commands.iter().filter(|_| since == 0).map(Some);
            for command in choices.chain((since > 0 || !has_turns).then_some(None)) {
                sim.restore(&run).unwrap();
                let is_refused =
                    command.is_some_and(|command| sim.command(command.clone()).is_err());
                let is_busy = |sim: &Sim| {
                    sim.agents()[0].ahead().next().is_some()
                        || sim.agents()[0].state() == State::Waiting
                };
                // With turns, no time passes for a step into a wall.
                if is_refused || has_turns && !is_busy(&sim) {
                    continue;
                }
                let events = sim.tick();
                if events.iter().any(|event| event.kind.target() == Some(0)) {
                    continue;
                }
                if sim.ending().is_some() {
                    return Some(tick);
                }
                let you = &sim.agents()[0];
                let next = you.legs_ahead().next().map(|(to, is_portal)| (to.cell(), is_portal));
                let since = if is_busy(&sim) { since + 1 } else { 0 };
                // Two steps that are on one cell by now differ in where they came from.
                let at = [you.point().x, you.point().y].map(|it| (it * 1e6).round() as i64);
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
        prop_assert_eq!(playtest.ticks, by_trying_everything(&navigator, 70));
    }

    #[test]
    fn with_turns_it_finds_what_trying_every_turn_finds(case in mixed(), guards in guards(), speed in select(vec![9, 21, 70])) {
        let navigator = with_guards(&case, &format!("speed = {speed}\nturns = true"), &guards);
        let playtest = Playtest::new(&navigator, 0, Some(60)).unwrap();
        prop_assert_eq!(playtest.ticks, by_trying_everything(&navigator, 60));
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn its_runs_hold_when_played_at_any_speed(
        case in mixed(),
        guards in guards(),
        speed in select(PLAYERS),
    ) {
        let playtest = Playtest::new(&with_guards(&case, speed, &guards), 3, Some(600)).unwrap();
        prop_assert!(playtest.verdict != Verdict::Unknown);
        prop_assert_eq!(playtest.direct_ticks.is_some(), case.least().is_some());
        if let Some(run) = &playtest.run {
            let mut sim = run.recording.start().unwrap();
            while sim.ending().is_none() {
                run.recording.feed(&mut sim).unwrap();
                prop_assert!(sim.tick().iter().all(|event| event.kind.target() != Some(0)) && sim.ticks() <= 600);
            }
            prop_assert!(Some(sim.ticks()) == playtest.ticks && playtest.ticks >= playtest.direct_ticks);
        }
    }

    #[test]
    fn its_safest_run_holds_when_played_early_or_late(case in mixed(), guards in guards(), speed in select(vec![5, 13, 37, 70])) {
        let playtest = Playtest::new(&with_guards(&case, &format!("speed = {speed}"), &guards), 0, Some(600)).unwrap();
        prop_assert_eq!(playtest.safest.is_some(), playtest.run.is_some());
        if let Some((run, margin)) = playtest.safest.zip(playtest.margin) {
            prop_assert!(run.is_best && playtest.safest_ticks >= playtest.ticks);
            for late in [-2, -1, 1, 2].map(|halves| halves * margin as i64 / 2) {
                prop_assert!(holds_when_late(&run, late), "{late} of {margin}");
            }
        }
    }

    /// With no diagonal steps, to keep off a cell is the same as to wall it up.
    #[test]
    fn a_chokepoint_is_a_cell_that_can_not_be_walled_up(case in mixed().prop_map(Mixed::on_the_beat)) {
        let (navigator, you) = (with_guards(&case, "", &[]), case.you());
        let own = navigator.pathfinder_for(&navigator.options_of("you").unwrap()).unwrap();
        let can_be_done = |finder: &mut Pathfinder| finder.find(you.from, bungalow::search::Goal::at(you.to).via(you.via.clone())).is_found();
        let is_choke = |&cell: &Cell| {
            let mut walled = own.clone();
            walled.set(cell, Tile::WALL);
            cell != you.from && cell != you.to && !can_be_done(&mut walled)
        };
        let way = own.clone().find(you.from, bungalow::search::Goal::at(you.to).via(you.via.clone())).into_cells();
        let expected: HashSet<_> = way.into_iter().filter(is_choke).collect();
        prop_assert_eq!(HashSet::from_iter(Playtest::new(&navigator, 0, Some(1)).unwrap().chokepoints), expected);
    }
}

/// Whether the oracle has a way for `you` on which no cell of its body is one that `is_seen`.
fn has_way_unseen(case: &Mixed, is_seen: impl Fn(Cell) -> bool) -> bool {
    let (you, ground) = (case.you(), &case.ground);
    let arrive = |at, keys, passed: usize| {
        let places = you.via[passed..].iter().take_while(|&&place| place == at).count();
        let is_hidden = !you.gait.body(at).any(&is_seen);
        is_hidden.then(|| (at, ground.take(you.gait, at, keys), passed + places))
    };
    let onward = |&(at, keys, passed): &_| {
        let steps = ground.steps(you.gait, at, keys).into_iter();
        steps.filter_map(|step| arrive(step.0, keys, passed)).collect::<Vec<_>>()
    };
    arrive(you.from, you.keys(), 0).is_some_and(|start| {
        bfs_reach(start, onward).any(|(at, _, passed)| (at, passed) == (you.to, you.via.len()))
    })
}

/// The cells of the way that `you` takes in a run, which among equally cheap ones may not be `route`'s.
fn way_taken(case: &Mixed) -> Vec<Cell> {
    let mut sim = Sim::new(navigator(&case.text("mode = 'astar'\nspeed = 0.001")), 0);
    sim.tick();
    let (board, mut cells) = (sim.navigator().grid().geometry(), vec![case.you().from]);
    for (corner, is_portal) in sim.agents()[0].legs_ahead() {
        let (from, to) = (cells[cells.len() - 1], corner.cell());
        let steps = if is_portal { 1 } else { board.steps_between(from, to) };
        let along = |step| board.between(from, to) * (step as f64 / steps as f64);
        cells.extend((1..=steps).map(|step| board.cell_at(board.centre(from) + along(step))));
    }
    cells
}

const PLAYERS: &[&str] = &[
    "speed = 5",
    "speed = 37",
    "speed = 70",
    "speed = 900",
    "speed = 9\nturns = true",
    "speed = 70\nturns = true",
    "swing = { amount = 6, period = 1 }",
];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn guards_that_stand_close_just_the_cells_that_they_see(
        case in mixed(),
        player in select(PLAYERS),
        posts in prop::collection::vec((any::<Index>(), 0..3u8), 1..3),
    ) {
        let mut text = case.text(&format!("mode = 'player'\n{player}"));
        let floor = case.ground.floor(super::Gait::PLAIN);
        for (at, sight) in &posts {
            let at = at.get(&floor);
            _ = writeln!(text, "[[agents]]\nat = [{at}]\nhunts = 'you'\nchase = false\nsight = {sight}");
        }
        let level = navigator(&text);
        let is_seen = |cell| posts.iter().any(|(at, sight)| {
            Vision::within((*sight).into()).look(level.grid(), *at.get(&floor), cell) == Sighting::Visible
        });
        let playtest = Playtest::new(&level, 0, None).unwrap();
        prop_assert_eq!(playtest.unseen, Some(has_way_unseen(&case, is_seen)));

        // An agent that takes the cheapest way is seen in a run just if it crosses such a cell.
        let level = navigator(&text.replacen("'player'", "'astar'", 1));
        let route = level.route(case.you().from, case.you().to, level.options_of("you").unwrap().via(case.you().via.clone())).unwrap();
        let crosses = route.is_found() && way_taken(&case).iter().any(|&at| case.you().gait.body(at).any(is_seen));
        let (mut sim, mut was_seen) = (Sim::new(level.clone(), 0), false);
        while route.is_found() && !sim.is_still() {
            was_seen |= sim.tick().iter().any(|event| event.kind == EventKind::Saw(0));
        }
        prop_assert_eq!(was_seen, crosses);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_verdict_outlasts_the_search_and_agrees_with_the_blind_share_and_the_checker(
        case in mixed(),
        guards in guards(),
        player in select(PLAYERS),
    ) {
        let level = with_guards(&case, &format!("{player}\n[[expect]]\nunseen = false"), &guards);
        let playtest = Playtest::new(&level, 0, None).unwrap();
        prop_assert!(playtest.blind_share == 0.0 || playtest.verdict == Verdict::Unseen);
        if playtest.verdict == Verdict::Watched {
            let longer = (3 * playtest.ticks_searched).min(Playtest::MAX_TICKS);
            prop_assert_eq!(Playtest::new(&level, 0, Some(longer)).unwrap().ticks, None);
        }
        let codes: Vec<_> = analysis::check(&level).iter().map(|it| it.code).collect();
        prop_assert_eq!(codes.contains(&Code::ExpectationFailed), playtest.unseen == Some(true));
        prop_assert_eq!(codes.contains(&Code::ExpectationUndecided), playtest.unseen.is_none());
    }
}
