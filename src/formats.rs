//! Levels in and out of files: all of [`bungalow_formats`], and the maps that are built in.

use std::io;
use std::path::Path;

use bungalow_core::level::Level;
use bungalow_core::sim::Recording;
pub use bungalow_formats::*;

/// The texts of bundled maps as an earlier release had them. A recording holds only a hash of its
/// level, so recordings from that release need the old text to be played.
const EARLIER: &[(&str, &str)] = &[
    ("night-watch", include_str!("../maps/earlier/night-watch.map")),
    ("lesson", include_str!("../maps/earlier/lesson.map")),
];

/// Reads a recording, as [`bungalow_formats::read_recording`] does. A recording that was made on an
/// earlier release's copy of a bundled map is played on that copy.
///
/// # Errors
/// With the line that is damaged and the cause; or if it is over 64 MiB or 24 hours.
pub fn read_recording(
    bytes: &[u8],
    file: &str,
    level: &Level,
) -> Result<(Recording, Vec<String>), ReadError> {
    let is_given =
        |name| Bundled::named(name).is_some_and(|map| parse(map.text).is_ok_and(|it| it == *level));
    let mut earlier = EARLIER.iter().filter(|it| is_given(it.0)).filter_map(|it| parse(it.1).ok());
    let earlier = earlier.find(|earlier| is_recorded_on(bytes, earlier));
    bungalow_formats::read_recording(bytes, file, earlier.as_ref().unwrap_or(level))
}

/// A map that comes with bungalow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bundled {
    /// What to call it in place of a path.
    pub name: &'static str,
    /// A one-line description of what the map shows.
    pub about: &'static str,
    /// The text of the map's file, or of a game's settings.
    pub text: &'static str,
    /// The other files of a game, each with its name.
    files: &'static [(&'static str, &'static str)],
}

macro_rules! bundled {
    ($($name:literal: $about:literal,)*) => {
        &[$(Bundled { name: $name, about: $about, text: include_str!(concat!("../maps/", $name, ".map")), files: &[] }),*]
    };
}

macro_rules! in_village {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../maps/village/", $name)))),*]
    };
}

impl Bundled {
    /// The bundled maps that are a single file, the bungalow first.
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
        "skirmish": "hexagons with terrain, and how far a move goes",
    };

    /// The bundled games, which have several maps each. A game's `text` is its settings file. To
    /// read it, pass the `Bundled` itself to [`ReadOptions::files`], which supplies the maps.
    pub const GAMES: &[Self] = &[Self {
        name: "village",
        about: "a whole game: five Tiled maps, and their doors",
        text: include_str!("../maps/village/bungalow.toml"),
        files: in_village![
            "village.world",
            "tiles.tsx",
            "cave.tmx",
            "green.tmx",
            "house.tmx",
            "shop.tmx",
            "woods.tmx"
        ],
    }];

    /// The maps, and then the games.
    pub fn maps_and_games() -> impl Iterator<Item = &'static Self> + Clone {
        Self::ALL.iter().chain(Self::GAMES)
    }

    /// The other files that a game's settings need, each as its name and its text.
    pub const fn side_files(&self) -> &'static [(&'static str, &'static str)] {
        self.files
    }

    /// The bundled map or game with this name, in any case, and with or without `.map`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.strip_suffix(".map").unwrap_or(name);
        Self::maps_and_games().find(|map| map.name.eq_ignore_ascii_case(name))
    }
}

/// A game's files, all in one folder.
impl Files for Bundled {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let file = self.files.iter().find(|(name, _)| path.ends_with(name));
        file.map(|&(_, text)| text.into()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
