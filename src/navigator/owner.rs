//! The one owner of derived data, and the one way to change it.

use std::cell::OnceCell;

use super::finders::Finders;
use super::references::Pins;
use crate::grid::{Cell, Grid};
use crate::level::{Edit, Level, LevelError, Settings};
use crate::search::Pathfinder;
use crate::waypoints::{Layout, Table, Written};

/// A level, ready to be asked the way.
///
/// Rooms, links, table rows and search data are each made when first needed, so a route over the
/// grid pays for none of the others. [`apply`](Self::apply) keeps them all right.
#[derive(Clone, Debug)]
pub struct Navigator {
    pub(super) level: Level,
    pub(super) finders: Finders,
    layout: OnceCell<Layout>,
    pub(super) table: Table,
    pub(super) pins: OnceCell<Pins>,
    revision: u64,
}

impl Navigator {
    /// Takes over a level.
    ///
    /// # Errors
    /// If an agent or a pinned route names a room that there isn't, or a route lacks a link.
    pub fn new(level: Level) -> Result<Self, LevelError> {
        let finders = Finders::new(level.to_grid());
        let navigator = Self {
            level,
            finders,
            layout: OnceCell::new(),
            table: Table::default(),
            pins: OnceCell::new(),
            revision: 0,
        };
        navigator.check_references()?;
        Ok(navigator)
    }

    /// What the author wrote.
    pub const fn level(&self) -> &Level {
        &self.level
    }

    /// The tiles.
    pub const fn grid(&self) -> &Grid {
        self.pathfinder().grid()
    }

    /// The grid's pathfinder, for a [`Search`](crate::search::Search) or for other threads.
    pub const fn pathfinder(&self) -> &Pathfinder {
        self.finders.plain()
    }

    /// [Prepares](Pathfinder::prepare) the pathfinder now.
    pub fn prepare(&mut self) {
        self.finders.for_size(1).prepare();
    }

    /// Forgets what searches have learned, which can sway the choice between equally cheap paths.
    pub(crate) fn forget_searches(&mut self) {
        self.finders.forget();
    }

    /// The pathfinder for agents of `size` by `size` cells.
    pub(crate) fn finder(&mut self, size: usize) -> &mut Pathfinder {
        self.finders.for_size(size)
    }

    /// A number that changes with every edit, for whoever keeps something worked out from here.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes an edit, and returns the one that undoes it.
    ///
    /// # Errors
    /// If the level would not be valid. It is then as it was.
    pub fn apply(&mut self, edit: Edit) -> Result<Edit, LevelError> {
        let undo = self.level.apply(edit)?;
        self.follow(&undo);
        if let Err(error) = self.check_references() {
            let redo = self.level.exchange(undo);
            self.follow(&redo);
            return Err(error);
        }
        Ok(undo)
    }

    /// Brings what is derived up to date, given what an edit has displaced.
    fn follow(&mut self, displaced: &Edit) {
        let new = self.level.settings();
        let old = displaced.settings.as_deref().unwrap_or(new);
        let is_redrawn = old.legend != new.legend
            || old.diagonals != new.diagonals
            || displaced.plan.as_ref().is_some_and(|plan| plan != self.level.plan());
        let painted = displaced.cells.iter().map(|&(cell, _)| cell);
        let cells: Vec<Cell> =
            painted.chain(old.locked.symmetric_difference(&new.locked).copied()).collect();
        if is_redrawn {
            self.finders.replace(self.level.to_grid());
        } else {
            for &cell in &cells {
                self.finders.set(cell, self.level.tile(cell));
            }
        }

        let is_laid_out_anew = is_redrawn || !displaced.cells.is_empty() || !same_graph(old, new);
        if is_laid_out_anew {
            self.layout.take();
        } else if let Some(layout) = self.layout.get_mut().filter(|_| !cells.is_empty()) {
            layout.graph.forget_links();
        }
        if is_laid_out_anew || !cells.is_empty() {
            self.table = Table::default();
        }
        self.pins.take();
        self.revision += 1;
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| {
            let settings = self.level.settings();
            let written = Written {
                waypoints: settings.waypoints.iter().map(|w| (w.name.as_str(), w.at)).collect(),
                links: settings
                    .links
                    .iter()
                    .map(|line| (line.from.as_str(), &line.to[..]))
                    .collect(),
                rooms: settings
                    .rooms
                    .iter()
                    .map(|r| (r.name.as_str(), r.waypoint.as_str()))
                    .collect(),
                labels: settings.labels.iter().map(|l| (l.name().to_owned(), l.middle())).collect(),
                pinned: settings.routes.iter().flat_map(|r| [r.from.as_str(), &r.to]).collect(),
                find: settings.find,
            };
            Layout::new(self.grid(), &written)
        })
    }

    /// Whether the rooms and waypoints have been worked out, so that asking for them is free.
    pub fn has_rooms_ready(&self) -> bool {
        self.layout.get().is_some()
    }
}

fn same_graph(a: &Settings, b: &Settings) -> bool {
    a.find == b.find
        && a.waypoints == b.waypoints
        && a.links == b.links
        && a.rooms == b.rooms
        && a.labels == b.labels
        && a.routes == b.routes
        && (a.locked == b.locked || !a.find)
}
