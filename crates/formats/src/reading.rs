//! What any reader makes of a file.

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

/// What a game's own files hold. Settings are laid over it.
#[derive(Debug)]
pub(super) struct Base {
    pub(super) plan: Plan,
    pub(super) settings: Settings,
    pub(super) game: Game,
}

impl Base {
    /// What the files of a level's game hold, as far as the level tells: its places are those that bear a map's name.
    pub(super) fn under(level: &Level) -> Option<Self> {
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

pub(super) struct Reading {
    pub(super) level: Level,
    pub(super) notes: Vec<String>,
    /// What the file is, if it can't be written back.
    pub(super) only_read: Option<&'static str>,
    pub(super) placement: Option<Placement>,
    pub(super) base: Option<Arc<Base>>,
    pub(super) used: UsedOptions,
}

/// Which of the options have a meaning for a file.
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
