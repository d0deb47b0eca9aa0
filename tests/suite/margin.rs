//! The margin and sweeping guards: on paper, against a plain search over time, and played early and late.

use std::fmt::Write;

use bungalow::analysis::{self, Coverage, Playtest, UnseenRun, Verdict};
use bungalow::formats;
use bungalow::grid::{Cell, Point};
use bungalow::sight::{Sighting, blocked_at};
use bungalow::sim::{EndingKind, Input, Sim, State};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::{HEXAGONS, navigator, run, seeded, sim};

/// It takes three ticks for a step, and is on the far cell from the second.
const PLAYER: &str =
    "[[agents]]\nname = 'you'\nmode = 'player'\ngoal = 'G'\nspeed = 16.666666666666668\n";

/// A camera that sees one cell of a corridor through a slit. Its gaze turns 0.9 degrees a tick.
fn slit(cone: u64) -> String {
    format!(
        "@.......G / ####=#### / ####C####\n{PLAYER}[[agents]]\nname = 'camera'\nat = 'C'\nhunts = 'you'\n\
         chase = false\nfacing = -90\ncone = {cone}\nsweep = {{ angle = 90, period = 4 }}\n"
    )
}

fn playtest(map: &str) -> Playtest {
    Playtest::new(&navigator(map), 0, None).unwrap()
}

#[test]
fn a_gaze_swings_evenly_to_both_sides_and_a_restored_run_goes_on_with_it() {
    let map = "@..\n[[agents]]\nname = 'you'\nfacing = 90\nsweep = { angle = 60, period = 2, phase = 0.5 }";
    let mut running = sim(map);
    for facing in [90.0, 75.6, 61.2, 73.2, 87.6, 102.0, 116.4, 109.2, 94.8, 80.4] {
        let mut restored = sim(map);
        restored.restore(&running.save()).unwrap();
        for it in [&running, &restored] {
            assert!((it.agents()[0].facing() - facing).abs() < 1e-9, "tick {}", it.ticks());
        }
        run(&mut running, 12);
        assert!(!running.is_still());
    }
}

#[test]
fn a_camera_keeps_its_eye_on_what_it_sees_and_counts_for_all_that_it_can_turn_to() {
    let map = "C..@. / .....\n[[agents]]\nname = 'you'\n[[agents]]\nat = 'C'\nhunts = 'you'\nchase = false\n\
        facing = 45\ncone = 10\nsweep = true";
    let mut sim = sim(map);
    // It has turned the 40 degrees anticlockwise after 100 + 40 / 0.9 ticks.
    let events = run(&mut sim, 300);
    assert_eq!(events.iter().map(|it| it.tick).collect::<Vec<_>>(), [145 + 1]);
    assert_eq!((sim.agents()[1].state(), sim.agents()[1].facing()), (State::Watching, 0.0));
    assert!(sim.is_still() && Coverage::new(sim.navigator()).is_watched(Cell::new(0, 1)));
}

#[test]
fn the_margin_is_half_of_what_a_gap_leaves_and_narrows_by_degrees() {
    for cone in (10..80).step_by(4) {
        // The cell is seen for so many ticks either side of every hundredth.
        let seen = cone * 5 / 9;
        let (playtest, margin) = (playtest(&slit(cone)), (99 - 2 * seen - 3) / 2);
        assert_eq!(playtest.margin, Some(margin), "{cone}");
        assert_eq!(playtest.safest_ticks, Some(seen + 1 + margin + 4 * 3 + 1));
        assert_eq!(playtest.exposure[0][4], (2 * seen + 1) as f32 / 100.0);
        let bottleneck = playtest.bottleneck.unwrap();
        assert_eq!((bottleneck.at, &*bottleneck.guard), (Cell::new(4, 0), "camera"));
    }
    assert_eq!(playtest(&slit(20)).summary, "fair, 0.74 s to spare");
    assert_eq!(playtest(&slit(78)).summary, "too tight, 0.1 s to spare");
    let closed = playtest(&slit(89));
    assert_eq!(
        (closed.verdict, closed.margin, closed.safest_ticks),
        (Verdict::Watched, None, None)
    );
}

#[test]
fn a_sweep_that_changes_no_view_leaves_the_verdict_sure() {
    // Its lap is no whole number of ticks, so it would never fall into step with a sweep.
    let owl = "[[agents]]\nat = 'A'\nmode = 'patrol'\npatrol = ['A', 'B']\nspeed = 3\nhunts = 'you'\n\
        sight = 3\nsweep = true";
    let map = format!("@.........G / #####A.#### / #####.B####\n{PLAYER}{owl}");
    assert_eq!(playtest(&map).verdict, Verdict::Watched);
}

#[test]
fn a_slight_change_to_a_guard_changes_the_margin_slightly() {
    let map = formats::Bundled::named("night-watch").unwrap().text;
    let margin = playtest(map).margin.unwrap();
    for (old, new) in
        [("period = 6", "period = 6.1"), ("cone = 50", "cone = 51"), ("speed = 8", "speed = 8.1")]
    {
        assert!(map.contains(old));
        assert!(playtest(&map.replace(old, new)).margin.unwrap().abs_diff(margin) <= 3, "{new}");
    }
}

#[test]
fn a_time_limit_that_narrows_the_margin_is_blamed_for_it() {
    let playtest = Playtest::new(&navigator(&slit(20)), 0, Some(40)).unwrap();
    assert_eq!((playtest.margin, playtest.bottleneck), (Some(40 - 13 - 12), None));
    assert!(playtest.details.contains("set by the time"), "{}", playtest.details);
}

#[test]
fn a_level_is_held_to_not_too_hard_and_not_too_easy() {
    for (cone, expectation, unmet) in [
        (20, "margin_at_least = 0.74\nblind_at_least = 0.7\nblind_at_most = 0.8", None),
        (
            20,
            "margin_at_least = 0.75",
            Some("a margin of at least 0.75 s, but camera leaves 0.74 s"),
        ),
        (20, "blind_at_least = 0.8", Some("at least 80% of blind runs to go unseen, but 75")),
        (
            89,
            "margin_at_least = 0",
            Some("a margin of at least 0 s, but the playtest says: no way"),
        ),
    ] {
        let level = navigator(&format!("{}[[expect]]\n{expectation}", slit(cone)));
        let found = analysis::check_expectations(&level).next().unwrap();
        assert_eq!(found.is_some(), unmet.is_some(), "{expectation}");
        assert!(
            found.as_ref().is_none_or(|it| it.is_sure && it.what.starts_with(unmet.unwrap())),
            "{found:?}"
        );
    }
    let error = formats::parse("@\n[[expect]]\nblind_at_least = 0.5\nblind_at_most = 0.4");
    assert!(error.unwrap_err().to_string().contains("is more than `blind_at_most`"));
}

/// Whether a run wins unseen when it is so many ticks late. To be early, it cuts its waits short.
pub(crate) fn holds_when_late(run: &UnseenRun, late: i64) -> bool {
    let (mut sim, mut shift) = (run.recording.start().unwrap(), late.max(0));
    let mut inputs = run.recording.inputs.iter().peekable();
    while sim.ending().is_none() && sim.ticks() <= run.recording.ticks() + Playtest::MAX_MARGIN {
        if let Some((due, _)) = inputs.peek().filter(|_| sim.agents()[0].ahead().next().is_none()) {
            shift = shift.min(late.max(sim.ticks() as i64 - *due as i64));
        }
        while let Some((_, Input::Command(command))) =
            inputs.next_if(|it| it.0 as i64 + shift <= sim.ticks() as i64)
        {
            sim.command(command.clone()).unwrap();
        }
        if sim.tick().iter().any(|event| event.kind.target() == Some(0)) {
            return false;
        }
    }
    sim.ending().is_some_and(|ending| ending.kind == EndingKind::Won)
}

#[test]
fn the_safest_run_holds_for_just_its_margin() {
    for map in [&slit(20), "night-watch"] {
        let playtest = playtest(map);
        let (run, margin) = (playtest.safest.unwrap(), playtest.margin.unwrap() as i64);
        assert!((-margin..=margin).all(|late| holds_when_late(&run, late)), "{map}");
        assert!(!holds_when_late(&run, -margin - 2) && !holds_when_late(&run, margin + 2), "{map}");
    }
}

const WIDTH: usize = 7;
const TICKS: usize = 120;

/// A small level whose guards turn only between ticks, and the reach of each.
fn guarded_level() -> impl Strategy<Value = (String, Vec<f64>)> {
    let sweep =
        select(vec!["false", "{ period = 1.5 }", "{ angle = 300, period = 2, phase = 0.3 }"]);
    let eyes = (select(vec![0.0, 1.0, 2.5]), select(vec![30, 90]), sweep);
    let beat = prop::collection::vec(any::<Index>(), 1..4);
    let guard = (beat, select(vec![2.0, 5.0, 10.0]), any::<bool>(), eyes);
    let walls = prop::collection::vec(select(vec!['.', '.', '.', '.', '#']), WIDTH * 4 - 2);
    let board = prop_oneof![
        Just("diagonals = 'none'".to_owned()),
        select(&HEXAGONS[..]).prop_map(|cells| format!("cells = '{cells}'")),
    ];
    (walls, board, prop::collection::vec(guard, 1..4)).prop_map(|(middle, board, guards)| {
        let glyphs = [&['@'], &middle[..], &['G']].concat();
        let floor: Vec<_> = (1..glyphs.len()).filter(|&it| glyphs[it] != '#').collect();
        let rows: Vec<_> = glyphs.chunks(WIDTH).map(String::from_iter).collect();
        let mut text = format!("{}\n[map]\n{board}\n{PLAYER}", rows.join("\n"));
        for (beat, speed, chases, (sight, cone, sweep)) in &guards {
            let beat = beat.iter().map(|index| index.get(&floor));
            let beat: Vec<_> = beat.map(|it| format!("[{}, {}]", it % WIDTH, it / WIDTH)).collect();
            _ = writeln!(
                text,
                "[[agents]]\nhunts = 'you'\nat = {}\nmode = 'patrol'\npatrol = [{}]\npause = 0.3\n\
                 speed = {speed}\nchase = {chases}\nsight = {sight}\ncone = {cone}\nsweep = {sweep}",
                beat[0],
                beat.join(",")
            );
        }
        (text, guards.iter().map(|guard| if guard.2 { 0.75 } else { 0.25 }).collect())
    })
}

/// The margin and the safest run's ticks, by keeping the widest margin for every cell at every tick.
fn by_every_tick(map: &str, reaches: &[f64]) -> Option<(u64, u64)> {
    let mut sim = Sim::new(navigator(&map.replace("hunts = 'you'", "")), 0);
    let grid = sim.navigator().grid().clone();
    let board = grid.geometry();
    let cells: Vec<_> = grid.size().cells().filter(|&it| grid.is_walkable(it)).collect();
    let (mut seen, mut places) = (vec![Vec::new(); cells.len()], Vec::<Vec<Point>>::new());
    for tick in 0..TICKS + 252 {
        let guards = &sim.agents()[1..];
        for (&cell, seen) in cells.iter().zip(&mut seen) {
            let mut looks = guards.iter().map(|it| it.vision().look(&grid, sim.cell_of(it), cell));
            seen.extend(looks.any(|it| it == Sighting::Visible).then_some(tick));
        }
        places.push(guards.iter().map(bungalow::sim::Agent::point).collect());
        sim.tick();
    }
    // The ticks in which a player who goes from one point to another is within a guard's reach.
    let caught = |from: Point, to: Point| -> Vec<_> {
        let is_within = |tick: usize, guard: usize| {
            let (was, is) = (places[tick.saturating_sub(1)][guard], places[tick][guard]);
            let from = if tick == 0 { to } else { from };
            let (gap, way) = (from - was, (to - is) - (from - was));
            let nearest = -(gap.x * way.x + gap.y * way.y) / way.length().powi(2).max(1e-18);
            [0.0, nearest.clamp(0.0, 1.0), 1.0].into_iter().any(|share| {
                let (a, b) = (was + (is - was) * share, from + (to - from) * share);
                a.distance(b) <= reaches[guard] + 1e-9
                    && blocked_at(&grid, board.cell_at(a), board.cell_at(b)).is_none()
            })
        };
        (0..places.len()).filter(|&tick| (0..reaches.len()).any(|it| is_within(tick, it))).collect()
    };
    // Each wait or step, as its ends and the ticks at which each of its own ticks goes wrong.
    let mut moves = Vec::new();
    for (from, to) in (0..cells.len()).flat_map(|a| (0..cells.len()).map(move |b| (a, b))) {
        let [start, end] = [from, to].map(|it| board.centre(cells[it]));
        let at = |third: usize| start.towards(end, third as f64 / 3.0);
        let danger = |(third, &cell): (usize, &usize)| {
            [caught(at(third), at(third + 1)), seen[cell].clone()].concat()
        };
        let on = if from == to {
            &[to][..]
        } else if to + 1 == cells.len() {
            &[from, to][..]
        } else {
            &[from, to, to]
        };
        if start.distance(end) < 1.01 && from + 1 < cells.len() {
            moves.push((from, to, on.iter().enumerate().map(danger).collect::<Vec<_>>()));
        }
    }
    let margin = |danger: &[usize], tick: usize| {
        danger.iter().map(|it| it.abs_diff(tick) as i64 - 1).fold(250, i64::min)
    };
    let mut widest = vec![vec![-1; cells.len()]; TICKS + 3];
    widest[0][0] = margin(&moves[0].2[0], 0);
    for tick in 0..TICKS {
        for (from, to, dangers) in &moves {
            let on_the_way =
                dangers.iter().zip(tick + 1..).map(|(danger, tick)| margin(danger, tick));
            let through = on_the_way.fold(widest[tick][*from], i64::min);
            let best = &mut widest[tick + dangers.len()][*to];
            *best = through.max(*best);
        }
    }
    let wins = (0..TICKS).map(|tick| (widest[tick][cells.len() - 1], tick as u64 + 1));
    let (margin, ticks) = wins.min_by_key(|win| -win.0)?;
    Some((margin.try_into().ok()?, ticks))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn it_is_what_a_search_of_every_tick_finds((map, reaches) in guarded_level()) {
        let playtest = Playtest::new(&navigator(&map), 0, Some(TICKS as u64)).unwrap();
        prop_assert_eq!(playtest.margin.zip(playtest.safest_ticks), by_every_tick(&map, &reaches), "{}", map);
    }
}
