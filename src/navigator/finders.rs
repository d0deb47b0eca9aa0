//! The level's pathfinder, and one for each other profile that is in use.

use std::ops::Deref;
use std::sync::Arc;

use super::Profile;
use crate::cache::Cache;
use crate::grid::{Cell, Grid, Tile};
use crate::search::Pathfinder;

/// The pathfinder of a profile.
#[derive(Clone, Debug)]
pub(crate) enum Finder<'a> {
    Plain(&'a Pathfinder),
    Other(Arc<Pathfinder>),
}

impl Deref for Finder<'_> {
    type Target = Pathfinder;

    fn deref(&self) -> &Pathfinder {
        match self {
            Self::Plain(finder) => finder,
            Self::Other(finder) => finder,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Finders {
    plain: Pathfinder,
    /// The one used last is last.
    others: Cache<Vec<(Profile, Arc<Pathfinder>)>>,
}

impl Finders {
    /// The cells that the others may have between them, though there is always room for two.
    const BUDGET: usize = 1 << 24;
    /// The largest size whose grid is repaired at an edit, and not made again when next needed.
    const REPAIRED: usize = 8;

    pub(super) fn new(grid: Grid) -> Self {
        Self { plain: Pathfinder::new(grid), others: Cache::default() }
    }

    pub(super) const fn plain(&self) -> &Pathfinder {
        &self.plain
    }

    pub(super) fn prepare(&mut self) {
        self.plain.prepare();
    }

    /// Changes a tile, and returns the one that was there.
    pub(super) fn set(&mut self, cell: Cell, tile: Tile) -> Tile {
        let (old, others) = (self.plain.set(cell, tile), self.others.get_mut());
        others.retain(|(profile, _)| old == tile || profile.size() <= Self::REPAIRED);
        for (profile, finder) in others.iter_mut().filter(|_| old != tile) {
            for at in profile.covering(cell) {
                Arc::make_mut(finder).set(at, profile.tile(self.plain.grid(), at));
            }
        }
        old
    }

    #[inline]
    pub(super) fn of(&self, profile: Profile) -> Finder<'_> {
        if profile == Profile::PLAIN {
            Finder::Plain(&self.plain)
        } else {
            Finder::Other(self.other(profile))
        }
    }

    fn other(&self, profile: Profile) -> Arc<Pathfinder> {
        let (grid, mut others) = (self.plain.grid(), self.others.lock());
        let finder = match others.iter().position(|other| other.0 == profile) {
            Some(at) => others.remove(at).1,
            None => Arc::new(Pathfinder::new(profile.grid(grid))),
        };
        if others.len() >= (Self::BUDGET / grid.size().area()).clamp(2, 16) {
            others.remove(0);
        }
        others.push((profile, Arc::clone(&finder)));
        finder
    }
}
