//! Seeded random keys, clicks and resizes, and what must hold whatever they were.

use bungalow::formats;
use bungalow::grid::Cell;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::inputs::{LENIENT, monkeys};
use super::{Input, Key, User};
use crate::tui::action::Context;

/// Those on maps where an edit is quickly checked.
fn small_monkeys() -> impl Iterator<Item = (u64, &'static str)> {
    monkeys().filter(|(_, text)| text.len() < 1500 || text.contains("[[portals]]"))
}

fn start(seed: u64, text: &str) -> (User, Xoshiro256PlusPlus) {
    println!("seed {seed}");
    (User::with_file(text), Xoshiro256PlusPlus::seed_from_u64(seed))
}

#[test]
fn no_input_panics_or_puts_an_agent_in_a_wall() {
    for (seed, text) in monkeys() {
        let (mut user, mut rng) = start(seed, text);
        for _ in 0..400 {
            if rng.random_ratio(1, 30) {
                user.resizes(&mut rng);
            }
            user.does_anything(&mut rng);
        }
    }
}

#[test]
fn whatever_was_done_the_recording_repeats_the_run() {
    for (seed, text) in monkeys() {
        let (mut user, mut rng) = start(seed, text);
        for round in 0..300 {
            match round % 100 {
                20 => _ = user.keys("Esc Esc Esc e"),
                60 => _ = user.keys("Esc Esc Esc"),
                80 => _ = user.keys("Esc Esc Esc , Left"),
                _ => {}
            }
            user.does_anything_here(&mut rng);
        }
        user.app.stage.leave_past();
        user.check_recording();
    }
}

#[test]
fn any_edits_are_saved_as_they_are_and_undone_to_the_original_bytes() {
    for (seed, text) in monkeys() {
        let (mut user, mut rng) = start(seed, text);
        for _ in 0..300 {
            if user.app.context() != Context::Editing {
                user.keys("Esc e");
            }
            user.does_anything_here(&mut rng);
        }
        check_saving_and_undoing(user, text);
    }
}

/// Random keys seldom finish a drag with one tool, so this one keeps to the tools and to the map.
#[test]
fn portals_sides_keys_cover_and_errands_are_saved_and_undone() {
    for (seed, text) in
        monkeys().filter(|(_, text)| *text == LENIENT[0] || text.contains("[[portals]]"))
    {
        let (mut user, mut rng) = start(seed, text);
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
            user.does_anything_here(&mut rng);
        }
        assert!(user.stage().document.is_edited());
        check_saving_and_undoing(user, text);
    }
}

#[test]
fn any_action_can_be_chosen_from_the_list_in_any_view() {
    for (seed, text) in small_monkeys().take(4) {
        let (mut user, mut rng) = start(seed, text);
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
fn rectangles_and_ready_agents_are_saved_and_undone() {
    for (seed, text) in small_monkeys() {
        let (mut user, mut rng) = start(seed, text);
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
        let (mut user, mut rng) = start(seed, text);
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
