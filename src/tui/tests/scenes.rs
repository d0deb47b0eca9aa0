//! Every view and every dialog, opened on purpose and then given random input.
//!
//! Random keys alone would seldom or never get to most of them.

use std::fs;

use bungalow::crowd::{Solver, Status};
use bungalow::formats::Bundled;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use ratatui::layout::Rect;

use super::User;
use super::inputs::{LENIENT, monkeys};
use crate::store::Origin;

/// A game on which each scene's steps lead where they should.
const HOUSE: &str = r#"##########
#@A..B#..#
#.....#.k#
#.....#..#
#+########
#G...#.Z.#
##########

[legend]
k = { kind = "floor", gives = "brass" }

[rooms]
Hall = "A"
Porch = "G"
Vault = "Z"

[[portals]]
from = [1, 2]
to = [7, 1]

[[portals]]
from = [1, 3]
to = [7, 2]

[[portals]]
from = [1, 3]
to = [7, 3]

[[agents]]
name = "you"
mode = "player"
goal = "G"
"#;

/// How the title of a dialog begins, or else the name of a view, and the steps that lead there.
#[rustfmt::skip]
const SCENES: &[(&str, &str)] = &[
    ("playing", "Esc"),
    ("watching", "x"),
    ("editor", "e"),
    ("editor", "e S Enter Right Down Enter D"),
    ("editor", "e a Enter Right"),
    ("timeline", ". . ,"),
    ("timeline", "(frame) F (frame) (wait)"),
    ("timeline", "j (wait) (recording)"),
    ("inspector", "i"),
    ("inspector", "i Right # Tab Tab Tab Tab"),
    ("comparison", "c"),
    ("crowd plan", "(plan)"),
    ("Help", "?"),
    ("Find an action", "/"),
    ("Go to", "x g"),
    ("Send the crowd to", "x G"),
    ("Mode", "m"),
    ("Overlays", "o"),
    ("Lock or unlock", "x d"),
    ("At ", "(right-click)"),
    ("Findings", "(frame) !"),
    ("Which way?", "j (wait) j (wait) >"),
    ("You have won", "j (wait) j (wait) j (wait) j (wait)"),
    ("Play on", ". e Down ~ Esc . , Home Enter"),
    ("Maps", "M"),
    ("Open", "M f"),
    ("Not opened", "M f (folder)"),
    ("New map?", "(delete) (restart)"),
    ("What is `", "(one-glyph) (restart)"),
    ("What are these glyphs?", "(two-glyphs) (restart)"),
    ("Keep your answers?", "(two-glyphs) (restart) y"),
    ("Recover unsaved edits?", "e Down ~ (wait) (restart)"),
    ("Save your edits?", "e Down ~ q"),
    ("Your edits can't be kept", "(no-state) e Down ~ q Ctrl-C"),
    ("Save first?", "e Down ~ Esc E"),
    ("Save as", "e m S"),
    ("The file has changed on disk", "e Down ~ (change) (wait)"),
    ("The file has changed on disk", "e Down ~ (change) Ctrl-S"),
    ("Not saved", "e Down ~ (read-only) Ctrl-S"),
    ("The level", "e m"),
    ("New size", "e m s"),
    ("The new map's size", "e m n"),
    ("The level's title", "e m t"),
    ("Diagonal steps", "e m d"),
    ("Which room is key", "e m o"),
    ("Tiles", "e 0"),
    ("New tile", "e 0 n"),
    ("The room's name", "e R"),
    ("Agent you", "e i"),
    ("speed", "e i s p e e d Enter"),
    ("name", "e n"),
    ("The keys that", "e i k e y s Enter"),
    ("What you pays", "e i c o s t s Enter"),
    ("What you pays on", "e i c o s t s Enter 1"),
    ("Waypoint A", "e Right i"),
    ("Portal 1", "e Down i"),
    ("Which one?", "e Down Down i"),
    ("door at", "e Down Down Down i"),
    ("link ", "e k Right Right Right i 1"),
    ("The weight of", "e k Enter Shift-Right Enter"),
    ("No way in from the", "e j Enter Enter"),
    ("A thin wall at the", "e h Enter Enter"),
    ("Which key lies here?", "e y Enter"),
    ("The key's name", "e y Enter n"),
];

/// Presses a key, or does what a word in brackets says.
fn step(mut user: User, word: &str) -> User {
    let (path, folder) = (user.path(), user.folder.clone());
    let origin = Origin::File(path.clone());
    match word {
        "(wait)" => _ = user.waits(1.1),
        "(frame)" => _ = user.frame(),
        "(right-click)" => _ = user.mouse(super::Gesture::RightClick, user.cell()),
        "(folder)" if user.app.dialog_title() == Some("Open") => {
            user.pastes(folder.path().to_str().unwrap()).keys("Enter");
        }
        "(folder)" => {}
        "(change)" => fs::write(path, "@.\n").unwrap(),
        "(one-glyph)" => fs::write(path, "#######\n#@.?..#\n#######\n").unwrap(),
        "(two-glyphs)" => fs::write(path, "%%%%%%%\n%o G o%\n%P G .%\n%%%%%%%\n").unwrap(),
        "(delete)" => fs::remove_file(path).unwrap(),
        "(no-state)" => fs::write(folder.path().join("state"), "").unwrap(),
        "(read-only)" => {
            let mut permissions = fs::metadata(&path).unwrap().permissions();
            permissions.set_readonly(true);
            fs::set_permissions(path, permissions).unwrap();
        }
        "(restart)" => return user.restart(),
        "(recording)" => {
            let file = folder.path().join("run.jsonl");
            fs::write(&file, user.stage().recording_text().unwrap()).unwrap();
            return User::launch_with(origin, folder, |launch| launch.play = Some(file));
        }
        "(plan)" => {
            let (grid, from) = (user.stage().navigator().grid(), user.stage().agent_cell());
            let to = grid.size().cells().filter(|&to| grid.can_walk(from, to)).last().unwrap();
            let mut solver = Solver::new(grid, &[(from, to)], 0).unwrap();
            while matches!(solver.advance(1000), Status::Measuring | Status::Searching) {}
            let plan = solver.solution().cloned();
            return User::launch_with(origin, folder, |launch| launch.plan = plan);
        }
        key => _ = user.keys(key),
    }
    user
}

fn set_up(map: &str, steps: &str) -> User {
    steps.split(' ').fold(User::with_file(map), step)
}

/// Random input, with resizes, and with other maps written over the file from outside.
fn stress(user: &mut User, rng: &mut Xoshiro256PlusPlus, count: usize) {
    for _ in 0..count {
        match rng.random_range(0..25) {
            0..3 => user.resizes(rng),
            3 => {
                let others = ["@\n", "#@#\n[romos]\n", LENIENT[3], HOUSE, Bundled::ALL[0].text];
                // It may be read-only.
                fs::write(user.path(), others.choose(rng).unwrap()).ok();
                user.waits(0.2).app.frame(Rect::new(0, 0, 200, 50));
            }
            _ => user.does_anything(rng),
        }
    }
}

#[test]
fn each_scene_opens_and_survives_the_smallest_terminals_and_random_input() {
    let mut astray = Vec::new();
    for (seed, &(title, steps)) in (0..).zip(SCENES) {
        let mut user = set_up(HOUSE, steps);
        let shown = user.app.dialog_title().unwrap_or(user.app.context().name()).to_owned();
        if !shown.starts_with(title) {
            astray.push(format!("`{steps}` leads not to `{title}` but to\n{}", user.screen()));
        }
        for width in [0, 1, 2, 4, 5, 11, 23, 56] {
            for area in (0..9).map(|height| Rect::new(0, 0, width, height)) {
                assert_eq!(user.app.frame(area).area, area);
            }
        }
        println!("{steps}");
        stress(&mut user, &mut Xoshiro256PlusPlus::seed_from_u64(seed), 12);
    }
    assert!(astray.is_empty(), "{}", astray.concat());
}

/// Whatever a view or a question remembers of the old level is then out of range.
#[test]
fn each_scene_survives_its_map_shrinking_to_one_cell() {
    let errand = [HOUSE, "via = [\"Z\"]\n"].concat();
    for (_, steps) in SCENES {
        println!("{steps}");
        let mut user = set_up(&errand, steps);
        // It may be read-only.
        fs::write(user.path(), "@\n").ok();
        user.waits(0.3).frame();
        let names_a_file = matches!(user.app.dialog_title(), Some("Save as" | "Open"));
        user.keys(if names_a_file { "Esc" } else { "Enter" }).waits(0.3).frame();
        let size = user.stage().level().size();
        assert!(
            size.contains(user.stage().agent_cell()) && size.contains(user.stage().cursor_cell())
        );
    }
}

/// On another map the steps may lead elsewhere, which is a test as well.
#[test]
fn a_monkey_does_no_harm_in_any_scene_on_any_map() {
    for (seed, text) in monkeys() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for map in [text, text, text, HOUSE, HOUSE] {
            let (_, steps) = SCENES.choose(&mut rng).unwrap();
            println!("seed {seed}: {steps}");
            stress(&mut set_up(map, steps), &mut rng, 25);
        }
    }
}
