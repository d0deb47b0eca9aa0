//! What edits have changed, for whoever keeps something that was worked out before them.

use std::collections::VecDeque;

use crate::grid::{Cell, Tile};
use crate::version::Version;

/// What one edit or several have changed.
#[derive(Clone, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each part changes or not by itself")]
pub(crate) struct Change {
    /// Every edited cell, even if the edit makes no difference to walking.
    pub(crate) edited: Extent,
    /// The cells where some agent's costs or legal steps may have changed.
    pub(crate) terrain: Extent,
    /// Whether the edits did more than add obstacles, so that some other way may now be cheaper.
    pub(crate) may_shorten: bool,
    /// Whether the found rooms and waypoints may have moved.
    pub(crate) moves_found_places: bool,
    /// Whether the author's waypoints, links, rooms or routes have changed.
    pub(crate) rewrites_graph: bool,
    pub(crate) rewrites_agents: bool,
}

/// The cells that a change affects.
#[derive(Clone, Debug)]
pub(crate) enum Extent {
    /// A few cells, or none.
    Cells(Vec<Cell>),
    /// Too many cells to list, so any cell may be affected.
    Anywhere,
}

impl Default for Extent {
    fn default() -> Self {
        Self::Cells(Vec::new())
    }
}

impl Extent {
    /// The most cells that are listed. With more, it is quicker to check each agent's whole course
    /// once than to look for each cell in it.
    const MAX_CELLS: usize = 32;

    pub(crate) const fn is_empty(&self) -> bool {
        matches!(self, Self::Cells(cells) if cells.is_empty())
    }

    /// Whether a cell is listed. This is false for `Anywhere`.
    pub(crate) fn has(&self, cell: Cell) -> bool {
        matches!(self, Self::Cells(cells) if cells.contains(&cell))
    }

    /// Whether `test` holds for a listed cell. This is true for `Anywhere`.
    pub(crate) fn may_have(&self, test: impl Fn(Cell) -> bool) -> bool {
        match self {
            Self::Cells(cells) => cells.iter().any(|&cell| test(cell)),
            Self::Anywhere => true,
        }
    }

    fn add(&mut self, cell: Cell) {
        match self {
            Self::Cells(cells) if cells.contains(&cell) => {}
            Self::Cells(cells) if cells.len() < Self::MAX_CELLS => cells.push(cell),
            _ => *self = Self::Anywhere,
        }
    }

    fn add_all(&mut self, other: &Self) {
        match other {
            Self::Cells(cells) => cells.iter().for_each(|&cell| self.add(cell)),
            Self::Anywhere => *self = Self::Anywhere,
        }
    }
}

impl Change {
    pub(crate) const EVERYTHING: Self = Self {
        edited: Extent::Anywhere,
        terrain: Extent::Anywhere,
        may_shorten: true,
        moves_found_places: true,
        rewrites_graph: true,
        rewrites_agents: true,
    };

    pub(super) fn add_tile(&mut self, cell: Cell, old: Tile, new: Tile) {
        if old != new {
            self.edited.add(cell);
        }
        if !old.walks_like(new) {
            self.terrain.add(cell);
            // Even a wall can take a barred side away.
            self.may_shorten |= new.is_walkable() || old.barred() != 0;
        }
    }

    /// Notes a cell whose old or new glyph some agent has its own cost for. That agent's cost may
    /// have changed even if the tile has not.
    pub(super) fn add_glyph(&mut self, cell: Cell) {
        self.edited.add(cell);
        self.terrain.add(cell);
        self.may_shorten = true;
    }

    fn add(&mut self, other: &Self) {
        self.edited.add_all(&other.edited);
        self.terrain.add_all(&other.terrain);
        self.may_shorten |= other.may_shorten;
        self.moves_found_places |= other.moves_found_places;
        self.rewrites_graph |= other.rewrites_graph;
        self.rewrites_agents |= other.rewrites_agents;
    }
}

/// The last few edits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    now: Version,
    /// Each change, oldest first, with the version that it was made on.
    changes: VecDeque<(Version, Change)>,
}

impl Journal {
    const LENGTH: usize = 64;

    pub(crate) const fn now(&self) -> &Version {
        &self.now
    }

    pub(super) fn record(&mut self, change: Change) {
        if self.changes.len() == Self::LENGTH {
            self.changes.pop_front();
        }
        self.changes.push_back((std::mem::take(&mut self.now), change));
    }

    /// All that has changed since a version, or `None` if it is the current one. A version that is
    /// too old for the journal, or is another level's, gives [`Change::EVERYTHING`].
    pub(crate) fn since(&self, version: &Version) -> Option<Change> {
        if *version == self.now {
            return None;
        }
        let Some(first) = self.changes.iter().rposition(|change| change.0 == *version) else {
            return Some(Change::EVERYTHING);
        };
        let mut all = Change::default();
        self.changes.range(first..).for_each(|change| all.add(&change.1));
        Some(all)
    }
}
