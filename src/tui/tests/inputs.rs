//! Random input for the screen, and the seeds and maps that it is tried with.

use bungalow::formats::Bundled;
use bungalow::sim::Agent;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use ratatui::layout::{Position, Rect};

use super::{Gesture, Input, Key, User};
use crate::tui::keys;

pub(super) const LENIENT: &[&str] = &[
    "A title\r\n\r\n  XXXXXXXXXXXX\r\n  X Hall X   X\r\n  X  A   +  BX\r\n  X@     X   X\r\n  XXXXXXXXXXXX\r\n",
    "```\n# # # # # # #\n# . 1 # . . #\n# @ . . . 2 #\n# # # # # # #\n```\n",
    "+--+--+--+\n|     |  |\n+  +  +  +\n|  |     |\n+--+--+--+\n",
    "..#\n.....\n#..",
    include_str!("../../../tests/fixtures/version-1.map"),
    super::storeys_editing::WRITTEN,
];

/// `MONKEYS=500 cargo test monkey` runs more of them, and `FIRST_MONKEY=7` leaves out the seeds before 7.
pub(super) fn monkeys() -> impl Iterator<Item = (u64, &'static str)> {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let count = number("MONKEYS", LENIENT.len() + Bundled::ALL.len());
    let maps = LENIENT.iter().copied().chain(Bundled::ALL.iter().map(|map| map.text));
    (0..).zip(maps.cycle()).take(count).skip(number("FIRST_MONKEY", 0))
}

const GESTURES: [Gesture; 11] = [
    Gesture::Press,
    Gesture::Press,
    Gesture::Drag,
    Gesture::Drag,
    Gesture::Release,
    Gesture::Release,
    Gesture::Hover,
    Gesture::RightClick,
    Gesture::Wheel(0, 1),
    Gesture::Wheel(0, -1),
    Gesture::Wheel(1, 0),
];

/// For pastes and prompts. None is the size of a level that would be slow.
const TEXTS: &[&str] = &[
    "",
    "0",
    "2",
    "-1",
    "0.5",
    "1e99",
    "NaN",
    "3,2",
    "[[1, 1], [2, 2]]",
    "1x1",
    "9x4",
    "no",
    "A",
    "you",
    "floor 3 mud",
    "台所",
    "☀\u{fe0f}☀\u{fe0f}☀\u{fe0f}☀\u{fe0f}☀\u{fe0f}☀\u{fe0f}☀\u{fe0f}☀\u{fe0f}",
    "a \"b\" # c",
    "\x1b[2J",
    "#+#\r.~.\r→<&",
];

/// The keys that dialogs have and a view may lack.
const DIALOG_KEYS: &str = "y n c l k o a t f 1 2 3 Tab BackTab Down End Backspace Ctrl-W Ctrl-C";

fn has_title(user: &User, titles: &[&str]) -> bool {
    user.app.dialog_title().is_some_and(|open| titles.contains(&open))
}

fn any_input(user: &User, rng: &mut Xoshiro256PlusPlus) -> Input {
    let bound: Vec<_> =
        keys::bindings(user.app.context()).flat_map(|it| it.keys).copied().collect();
    match rng.random_range(0..40) {
        0 | 1 => Input::Paste((*TEXTS.choose(rng).unwrap()).to_owned()),
        2 | 3 => Input::Key(Key::Enter),
        4..16 if user.app.dialog_title().is_some() => {
            let names: Vec<_> = DIALOG_KEYS.split(' ').collect();
            Input::Key(Key::named(names.choose(rng).unwrap()))
        }
        4..22 => Input::Key(*bound.choose(rng).unwrap()),
        _ => Input::Mouse(
            *GESTURES.choose(rng).unwrap(),
            Position::new(
                rng.random_range(0..=user.area.width),
                rng.random_range(0..=user.area.height),
            ),
        ),
    }
}

impl User {
    /// Gives the terminal another size: as a rule a usual one, and else a tiny or a large one.
    pub(super) fn resizes(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let (width, height) = *[(12, 8), (110, 36), (110, 36), (220, 60)].choose(rng).unwrap();
        self.area = Rect::new(0, 0, rng.random_range(0..width), rng.random_range(0..height));
        self.app.frame(self.area);
    }

    /// One random input and a moment's wait. No file outside the user's folder is ever named.
    pub(super) fn does_anything(&mut self, rng: &mut Xoshiro256PlusPlus) {
        let input = any_input(self, rng);
        let may_answer = matches!(input, Input::Key(Key::Enter) | Input::Mouse(Gesture::Press, _));
        if may_answer && has_title(self, &["Save as", "Open"]) {
            let name = ["level.map", "other.map", "none/other.map"].choose(rng).unwrap();
            let path = self.folder.path().join(name);
            self.keys("Ctrl-U").pastes(path.to_str().unwrap());
        } else if may_answer && has_title(self, &["New size", "The new map's size"]) {
            self.keys("Ctrl-U").pastes(TEXTS.choose(rng).unwrap());
        }
        self.input(&input).waits(f64::from(rng.random_range(0..4)) * 0.02);

        let (sim, grid) = (&self.stage().sim, self.stage().navigator().grid());
        let is_on_floor = |agent: &Agent| {
            let own = || sim.navigator().pathfinder_for(&sim.route_options(agent).size(1)).unwrap();
            grid.is_walkable(sim.cell_of(agent)) || own().grid().is_walkable(sim.cell_of(agent))
        };
        assert!(
            grid.walkable_count() == 0 || sim.agents().iter().all(is_on_floor),
            "an agent is in a wall after {input:?}"
        );
    }

    /// Gives random input, but none that would open another file.
    pub(super) fn does_anything_here(&mut self, rng: &mut Xoshiro256PlusPlus) {
        self.does_anything(rng);
        if has_title(self, &["Save as", "Maps", "Save your edits?", "Save first?"]) {
            self.keys("Esc");
        }
    }
}
