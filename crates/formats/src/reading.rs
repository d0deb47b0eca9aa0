//! What any reader makes of a file.

use std::sync::Arc;

use bungalow_core::grid::Point;
use bungalow_core::level::{Game, Level, Plan, Settings, listing};

use super::ReadOptions;

/// Where an imported level's grid lies, in the pixels that its objects are placed by.
#[derive(Clone, Copy, Debug)]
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
        let places = own.waypoints.iter().filter(|it| {
            it.name
                .strip_prefix(&game.maps[game.map_at(it.at)].name)
                .is_some_and(|it| it.starts_with(':'))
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
    /// Which of the options have a meaning for this file.
    pub(super) takes_walls: bool,
    pub(super) takes_level: bool,
    pub(super) takes_cell_size: bool,
    pub(super) legend_used: Vec<String>,
}

impl Reading {
    /// A file that is only read, and for which no option has a meaning.
    pub(super) fn imported(what: &'static str, level: Level, notes: Vec<String>) -> Self {
        let (takes_walls, takes_level, legend_used) = (false, false, Vec::new());
        Self {
            level,
            notes,
            only_read: Some(what),
            placement: None,
            base: None,
            takes_walls,
            takes_level,
            takes_cell_size: false,
            legend_used,
        }
    }

    /// A note for each option that was given and had no effect.
    pub(super) fn unused_options(&self, options: &ReadOptions) -> Vec<String> {
        let unused = options.legend.keys().filter(|cell| !self.legend_used.contains(cell));
        let unused: Vec<_> = unused.map(|cell| if cell == " " { "space" } else { cell }).collect();
        let notes = [
            (!options.walls.is_empty() && !self.takes_walls)
                .then(|| "--walls has no effect: it is for the files of level editors".to_owned()),
            (options.level.is_some() && !self.takes_level)
                .then(|| "--level has no effect: the file has one level".to_owned()),
            (options.cell_size.is_some() && !self.takes_cell_size)
                .then(|| "--cell-size has no effect: the file has its own cells".to_owned()),
            (!unused.is_empty()).then(|| {
                format!("--legend has no effect for what no cell holds: {}", listing(unused))
            }),
        ];
        notes.into_iter().flatten().collect()
    }
}
