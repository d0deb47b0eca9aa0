//! The one owner of derived data, and the one way to change it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::change::Journal;
use super::finders::{Finder, Finders};
use super::graph_cache::{GraphCache, NearestTarget};
use super::names::Names;
use super::{Change, Extent, Memory, Profile};
use crate::cache::Cache;
use crate::grid::{Cell, Grid};
use crate::level::{Edit, Level, LevelError, Settings};
use crate::search::{Nearest, Pathfinder};
use crate::waypoints::{Graph, Layout, WaypointId};

/// The sequences that the author has pinned under `[routes]`, by their first and last waypoints.
pub(super) type Pins = HashMap<(WaypointId, WaypointId), Vec<WaypointId>>;

/// Something that is worked out when first needed, by a navigator or by any of its clones.
type Lazy<T> = Arc<OnceLock<T>>;

/// A level, ready to be asked the way.
///
/// Rooms, links, table rows and search data are each made when first needed, so a route over the
/// grid pays for none of the others. [`apply`](Self::apply) keeps them all right.
///
/// Many threads can ask one at once, by [`route`](Self::route). A clone shares the rooms,
/// found by whichever first needs them, until either is edited.
#[derive(Clone, Debug)]
pub struct Navigator {
    pub(super) level: Level,
    pub(super) finders: Finders,
    pub(super) names: Arc<Names>,
    layout: Lazy<Layout>,
    /// The graph with extra waypoints that lead round doors. It is only used if a door is locked or
    /// needs a key.
    graph_round_locks: Lazy<Graph>,
    pub(super) graph_caches: Cache<FxHashMap<Profile, Arc<GraphCache>>>,
    pub(super) nearest: Nearest<(Profile, NearestTarget)>,
    pub(super) pins: Lazy<Pins>,
    pub(super) spare_memory: Cache<Vec<Memory>>,
    journal: Journal,
    revision: u64,
}

impl Navigator {
    /// Takes over a level.
    ///
    /// # Errors
    /// If an agent or a pinned route names a room that there isn't, or a route lacks a link.
    pub fn new(level: Level) -> Result<Self, LevelError> {
        let mut navigator = Self {
            finders: Finders::new(level.to_grid()),
            names: Arc::new(Names::of(level.settings())),
            level,
            layout: Lazy::default(),
            graph_round_locks: Lazy::default(),
            graph_caches: Cache::default(),
            nearest: Nearest::default(),
            pins: Lazy::default(),
            spare_memory: Cache::default(),
            journal: Journal::default(),
            revision: 0,
        };
        navigator.finders.learn_costs(&navigator.level.settings().agents);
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
        self.finders.prepare();
    }

    /// Does [some](Pathfinder::prepare_some) of the pathfinder's preparing or repairs, and returns
    /// whether none is left. The pathfinders for other sizes, costs or keys are prepared by their
    /// own queries, each of which from now on spends at most `work` on that.
    pub fn prepare_some(&mut self, work: usize) -> bool {
        self.finders.prepare_some(work)
    }

    /// Sets a [memory budget](Pathfinder::with_memory_budget) for each way of moving that
    /// routes are asked for. A run repeats only under the same budget.
    #[must_use]
    pub fn with_memory_budget(mut self, bytes: usize) -> Self {
        self.finders.set_memory_budget(bytes);
        self
    }

    /// The pathfinder for one way of moving.
    #[inline]
    pub(crate) fn finder(&self, profile: Profile) -> Finder<'_> {
        self.finders.of(self.level.plan(), profile)
    }

    pub(crate) const fn journal(&self) -> &Journal {
        &self.journal
    }

    /// A number that changes with every edit, for whoever keeps something worked out from here.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Makes an edit, and returns the one that undoes it.
    ///
    /// # Errors
    /// As [`Level::apply`] does, or if the edit would remove a place that an agent or a pinned
    /// route names. The navigator is then unchanged.
    pub fn apply(&mut self, edit: Edit) -> Result<Edit, LevelError> {
        let undo = self.level.apply(edit)?;
        let change = self.update_derived(&undo);
        if let Err(error) = self.recheck_references(&change) {
            let redo = self.level.exchange(undo);
            self.update_derived(&redo);
            return Err(error);
        }
        self.journal.record(change);
        Ok(undo)
    }

    /// Updates the derived data after an edit. `displaced` is the edit's undo, which holds the old
    /// values.
    fn update_derived(&mut self, displaced: &Edit) -> Change {
        let (new, mut change) = (self.level.settings(), Change::default());
        let mut is_redrawn = displaced.plan.as_ref().is_some_and(|plan| plan != self.level.plan());
        let painted = displaced.cells.iter().map(|it| it.0);
        let mut cells: Vec<Cell> = painted.chain(displaced.locks.iter().map(|it| it.0)).collect();
        if let Some(old) = &displaced.settings {
            is_redrawn |=
                old.legend != new.legend || old.geometry != new.geometry || old.game != new.game;
            is_redrawn |= self.level.portals() != self.finders.plain().grid().portals();
            self.finders.learn_costs(&new.agents);
            cells.extend(old.locked.symmetric_difference(&new.locked));
            change.rewrites_graph = !same_graph(old, new);
            change.rewrites_agents = old.agents != new.agents;
            self.names = Arc::new(Names::of(new));
        }
        let least_cost = self.finders.plain().grid().least_cost();
        if is_redrawn {
            self.finders.replace(self.level.to_grid());
            change.edited = Extent::Anywhere;
        }
        for &cell in cells.iter().filter(|_| !is_redrawn) {
            let tile = self.level.tile(cell);
            change.add_tile(cell, self.finders.set(self.level.plan(), cell, tile), tile);
        }
        for &(cell, old) in &displaced.cells {
            if self.finders.is_costed(old) || self.finders.is_costed(self.level.plan().glyph(cell))
            {
                change.add_glyph(cell);
            }
        }
        // A tile that is cheaper than any before can make a way worth while from any distance.
        if is_redrawn || self.grid().least_cost() < least_cost {
            (change.terrain, change.may_shorten) = (Extent::Anywhere, true);
        }

        change.moves_found_places =
            is_redrawn || !displaced.cells.is_empty() || change.rewrites_graph;
        if change.moves_found_places {
            (self.layout, self.pins) = Default::default();
        }
        if change.moves_found_places || !cells.is_empty() {
            (self.graph_round_locks, self.graph_caches, self.nearest) = Default::default();
        }
        self.revision += 1;
        change
    }

    /// The waypoints and links as they are with the doors that are locked now.
    pub(crate) fn graph(&self) -> &Graph {
        if !self.has_locks_or_keys() {
            return &self.layout().graph;
        }
        self.graph_round_locks.get_or_init(|| self.layout().graph_round_locks(self.grid()))
    }

    /// The rooms, and the graph as it is with no door locked.
    pub(crate) fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Layout::new(self.grid(), self.level.settings()))
    }

    /// Whether the rooms and waypoints have been worked out, so that asking for them is free.
    pub fn has_rooms_ready(&self) -> bool {
        self.layout.get().is_some()
            && (!self.has_locks_or_keys() || self.graph_round_locks.get().is_some())
    }

    /// Whether any door is locked, or needs a key.
    pub(crate) fn has_locks_or_keys(&self) -> bool {
        !self.level.settings().locked.is_empty() || !self.grid().needs().is_empty()
    }
}

fn same_graph(a: &Settings, b: &Settings) -> bool {
    a.find == b.find
        && a.waypoints == b.waypoints
        && a.links == b.links
        && a.rooms == b.rooms
        && a.labels == b.labels
        && a.routes == b.routes
}
