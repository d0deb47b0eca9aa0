//! The result that every reader produces.

use std::sync::Arc;

use bungalow_core::grid::Point;
use bungalow_core::level::{Game, Level, Plan, Settings, listing};

use super::ReadOptions;

/// Where an imported level's grid lies, in the pixels that its objects are placed by.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    /// The top left corner of cell 0,0.
    pub(super) origin: Point,
    pub(super) tile_size: Point,
}

/// The unit of the coordinates that a game gives a warp's landing in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Units {
    #[default]
    Tiles,
    Pixels,
}

/// The level as a game's own files hold it, before any settings file is applied.
#[derive(Debug)]
pub(super) struct GameBase {
    pub(super) plan: Plan,
    pub(super) settings: Settings,
    pub(super) game: Game,
}

impl GameBase {
    /// Reconstructs the base of a whole game's level without its files. Waypoints named `MAP:NAME`
    /// after the map that they are in are taken to be the game's own.
    pub(super) fn recovered_from(level: &Level) -> Option<Self> {
        let (game, own) = (level.whole_game()?, level.settings());
        let places = own.waypoints.iter().filter(|place| {
            let map = &game.maps[game.map_at(place.at)];
            place.name.strip_prefix(&map.name).is_some_and(|rest| rest.starts_with(':'))
        });
        let (legend, waypoints) = (own.legend.clone(), places.cloned().collect());
        let settings = Settings { legend, waypoints, ..Settings::default() };
        Some(Self { plan: level.plan().clone(), settings, game: game.clone() })
    }
}

/// A level that has been read, with the notes and what is needed to save it.
pub(super) struct Reading {
    pub(super) level: Level,
    pub(super) notes: Vec<String>,
    /// What kind of file it is, as in "a matrix", if that kind can't be written back.
    pub(super) read_only_kind: Option<&'static str>,
    pub(super) placement: Option<Placement>,
    pub(super) base: Option<Arc<GameBase>>,
    pub(super) used: UsedOptions,
}

/// Which of the options applied to a file, so that the user can be told about the others.
#[derive(Default)]
pub(super) struct UsedOptions {
    pub(super) walls: bool,
    pub(super) level: bool,
    pub(super) cell_size: bool,
    pub(super) legend: Vec<String>,
}

impl UsedOptions {
    /// A note for each option that was given and had no effect.
    pub(super) fn notes(&self, options: &ReadOptions) -> Vec<String> {
        let unused = options.legend.keys().filter(|cell| !self.legend.contains(cell));
        let unused: Vec<_> = unused.map(|cell| if cell == " " { "space" } else { cell }).collect();
        let mut notes = Vec::new();
        if !options.walls.is_empty() && !self.walls {
            notes.push("--walls has no effect: it is for the files of level editors".to_owned());
        }
        if options.level.is_some() && !self.level {
            notes.push("--level has no effect: the file has one level".to_owned());
        }
        if options.cell_size.is_some() && !self.cell_size {
            notes.push("--cell-size has no effect: the file has its own cells".to_owned());
        }
        if !unused.is_empty() {
            let cells = listing(unused);
            notes.push(format!("--legend has no effect for what no cell holds: {cells}"));
        }
        notes
    }
}
