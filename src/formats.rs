//! Levels in and out of files: all of [`bungalow_formats`], and the maps that are built in.

pub use bungalow_formats::*;

/// A map that comes with bungalow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bundled {
    /// What to call it in place of a path.
    pub name: &'static str,
    /// What it shows, in a line.
    pub about: &'static str,
    /// Its file.
    pub text: &'static str,
}

macro_rules! bundled {
    ($($name:literal: $about:literal,)*) => {
        &[$(Bundled { name: $name, about: $about, text: include_str!(concat!("../maps/", $name, ".map")) }),*]
    };
}

impl Bundled {
    /// Every one, the bungalow first.
    pub const ALL: &[Self] = bundled! {
        "bungalow": "five rooms, nine waypoints and a cat",
        "lesson": "mud and a shortcut: table, A* and walk differ",
        "maze": "bare walls; the waypoints are found",
        "figure-of-eight": "a one-way track with a pit lane",
        "offices": "a large building, its rooms found from the plan",
        "steering": "where linear and potential win, and fail",
        "night-watch": "a game: get past the guards to the safe",
        "open-sky": "a game: cross the sky under a squadron's fire",
        "rush-hour": "two crowds and three doorways",
        "manor": "two storeys, a key, and beasts that move their own way",
    };

    /// The map of a name, with or without `.map`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.strip_suffix(".map").unwrap_or(name);
        Self::ALL.iter().find(|map| map.name.eq_ignore_ascii_case(name))
    }
}
