//! Seeded random keys, clicks and resizes, and what must hold whatever they were.

use bungalow::formats::{self, Bundled};
use bungalow::grid::Cell;
use bungalow::sim::Agent;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::layout::{Position, Rect};

use super::{Gesture, Input, Key, User};
use crate::tui::action::Context;
use crate::tui::keys;

const LENIENT: &[&str] = &[
    "A title\r\n\r\n  XXXXXXXXXXXX\r\n  X Hall X   X\r\n  X  A   +  BX\r\n  X@     X   X\r\n  XXXXXXXXXXXX\r\n",
    "```\n# # # # # # #\n# . 1 # . . #\n# @ . . . 2 #\n# # # # # # #\n```\n",
    "+--+--+--+\n|     |  |\n+  +  +  +\n|  |     |\n+--+--+--+\n",
    "..#\n.....\n#..",
    include_str!("../../../tests/fixtures/version-1.map"),
    super::storeys_editing::WRITTEN,
];

/// `MONKEYS=500 cargo test monkey` runs more of them, and `FIRST_MONKEY=7` leaves out the seeds before 7.
fn monkeys() -> impl Iterator<Item = (u64, &'static str)> {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let count = number("MONKEYS", LENIENT.len() + Bundled::ALL.len());
    let maps = LENIENT.iter().copied().chain(Bundled::ALL.iter().map(|map| map.text));
    (0..).zip(maps.cycle()).take(count).skip(number("FIRST_MONKEY", 0))
}

/// Those on maps where an edit is quickly checked.
fn small_monkeys() -> impl Iterator<Item = (u64, &'static str)> {
    monkeys().filter(|(_, text)| text.len() < 1500 || text.contains("[[portals]]"))
}

/// Any input but those that would write a file of a random name, or leave this map.
fn act(user: &mut User, rng: &mut Xoshiro256PlusPlus, context: Context) {
    let gestures = [
        Gesture::Press,
        Gesture::Drag,
        Gesture::Release,
        Gesture::Press,
        Gesture::Release,
        Gesture::Hover,
        Gesture::RightClick,
        Gesture::Wheel(0, 1),
    ];
    let bound: Vec<_> =
        keys::bindings(context).flat_map(keys::Binding::keys).chain([Key::Enter; 8]).collect();
    let input = match rng.random_range(0..2) {
        0 => Input::Key(*bound.choose(rng).unwrap()),
        _ => Input::Mouse(
            *gestures.choose(rng).unwrap(),
            Position::new(
                rng.random_range(0..=user.area.width),
                rng.random_range(0..=user.area.height),
            ),
        ),
    };
    user.input(&input).waits(f64::from(rng.random_range(0..4)) * 0.02);
    if ["Save as", "Maps", "Save your edits", "Save first", "size"]
        .iter()
        .any(|title| user.app.dialog_title().is_some_and(|open| open.contains(title)))
    {
        user.keys("Esc");
    }
    let (sim, grid) = (&user.stage().sim, user.stage().navigator().grid());
    let is_on_floor = |agent: &Agent| {
        let own = || sim.navigator().pathfinder_for(agent.route_options().size(1));
        grid.is_walkable(sim.cell_of(agent)) || own().grid().is_walkable(sim.cell_of(agent))
    };
    assert!(
        grid.walkable_count() == 0 || sim.agents().iter().all(is_on_floor),
        "an agent is in a wall after {input:?}"
    );
}

#[test]
fn no_input_panics_or_puts_an_agent_in_a_wall() {
    for (seed, text) in monkeys() {
        println!("seed {seed}");
        let (mut user, mut rng) = (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..400 {
            if rng.random_ratio(1, 30) {
                user.area = Rect::new(0, 0, rng.random_range(0..110), rng.random_range(0..36));
            }
            let context = user.app.context();
            act(&mut user, &mut rng, context);
        }
    }
}

#[test]
fn whatever_was_done_the_recording_repeats_the_run() {
    for (seed, text) in monkeys() {
        println!("seed {seed}");
        let (mut user, mut rng) = (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed));
        for round in 0..300 {
            match round % 100 {
                20 => _ = user.keys("Esc Esc Esc e"),
                60 => _ = user.keys("Esc Esc Esc"),
                80 => _ = user.keys("Esc Esc Esc , Left"),
                _ => {}
            }
            let context = user.app.context();
            act(&mut user, &mut rng, context);
        }
        user.app.stage.leave_past();
        user.check_recording();
    }
}

#[test]
fn any_edits_are_saved_as_they_are_and_undone_to_the_original_bytes() {
    for (seed, text) in monkeys() {
        println!("seed {seed}");
        let (mut user, mut rng) = (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..300 {
            if user.app.context() != Context::Editing {
                user.keys("Esc e");
            }
            act(&mut user, &mut rng, Context::Editing);
        }
        check_saving_and_undoing(user, text);
    }
}

/// Random keys seldom finish a drag with one tool, so this one keeps to the tools and to the map.
#[test]
fn so_are_portals_sides_keys_cover_and_errands() {
    for (seed, text) in
        monkeys().filter(|(_, text)| *text == LENIENT[0] || text.contains("[[portals]]"))
    {
        println!("seed {seed}");
        let (mut user, mut rng) = (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed));
        let size = user.stage().level().size();
        for _ in 0..40 {
            let from = (
                rng.random_range(0..size.width().min(20)),
                rng.random_range(0..size.height().min(12)),
            );
            let to = (from.0 + rng.random_range(0..3), from.1 + rng.random_range(0..3));
            user.keys("Esc Esc Esc e")
                .keys(["g", "j", "h", "y", "c", "e"].choose(&mut rng).unwrap());
            user.drags(from, to)
                .keys(["1", "2", "V", "v", "x", "t", "]"].choose(&mut rng).unwrap());
            act(&mut user, &mut rng, Context::Editing);
        }
        assert!(user.stage().document.is_edited());
        check_saving_and_undoing(user, text);
    }
}

#[test]
fn any_action_can_be_chosen_from_the_list_in_any_view() {
    for (seed, text) in small_monkeys().take(4) {
        println!("seed {seed}");
        let (mut user, mut rng) = (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed));
        for _ in 0..60 {
            if user.app.dialog_title().is_some() {
                user.keys("Esc");
            }
            // A question that must be answered stays, and an answer might write a file.
            if user.waits(0.1).app.dialog_title().is_some() {
                break;
            }
            assert_eq!(user.keys("/").app.dialog_title(), Some("Find an action"));
            for _ in 0..rng.random_range(0..170) {
                user.app.handle(&Input::Key(Key::Tab));
            }
            user.keys("Enter");
        }
    }
}

#[test]
fn so_are_rectangles_and_ready_agents() {
    for (seed, text) in small_monkeys() {
        println!("seed {seed}");
        let (mut user, mut rng) = (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed));
        let size = user.stage().level().size();
        for _ in 0..12 {
            let [a, b, c] = [(); 3].map(|()| {
                (
                    rng.random_range(0..size.width().min(27)),
                    rng.random_range(0..size.height().min(19)),
                )
            });
            user.keys("Esc Esc Esc Esc e S").drags(a, b);
            match *["move", "D", "|", "-", "x", "G", "N", "@"].choose(&mut rng).unwrap() {
                "move" => user.drags(b, c),
                key @ ("|" | "-" | "x") => user.keys(key),
                key => user.keys(key).clicks(c),
            };
            user.waits(0.04).app.stage.save(None).unwrap();
        }
        check_saving_and_undoing(user, text);
    }
}

#[test]
fn nothing_in_the_inspector_edits_the_level_but_keeping_the_drawing() {
    for (seed, text) in small_monkeys() {
        println!("seed {seed}");
        let (mut user, mut rng) = (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed));
        let (level, keys) = (user.stage().level().clone(), "w m e ] [ v Tab End , # ~ x Right s");
        let keys: Vec<_> = keys.split(' ').collect();
        user.keys("i");
        for _ in 0..25 {
            let [from, to] = [(); 2].map(|()| {
                let size = level.size();
                (rng.random_range(0..size.width()), rng.random_range(0..size.height()))
            });
            let camera = user.stage().camera;
            let is_shown = |(x, y)| camera.clip(camera.project(Cell::new(x, y))).is_some();
            if is_shown(from) && is_shown(to) {
                user.drags(from, to);
            }
            user.keys(keys.choose(&mut rng).unwrap());
        }
        assert!(*user.stage().level() == level && !user.stage().document.is_edited());
        user.keys("W");
        check_saving_and_undoing(user, text);
    }
}

fn check_saving_and_undoing(mut user: User, text: &str) {
    let level = user.stage().level().clone();
    user.app.stage.save(None).unwrap();
    assert!(formats::open(user.path()).unwrap().navigator.level() == &level, "{}", user.file());
    (0..300).for_each(|_| user.app.stage.undo());
    user.app.stage.save(None).unwrap();
    assert_eq!(user.file(), text);
}
