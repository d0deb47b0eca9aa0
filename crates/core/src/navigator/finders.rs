//! The level's pathfinder, and one for each other profile that is in use.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;

use super::Profile;
use super::profile::GridSource;
use crate::cache::Cache;
use crate::grid::{Cell, Grid, Size, Tile};
use crate::level::{AgentSpec, Costs, Plan};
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
    /// The pathfinders of other profiles, least recently used first.
    others: Cache<Vec<(Profile, Arc<Pathfinder>)>>,
    /// Every agent's own costs, by their ids. None is ever removed, since a profile may still refer
    /// to it after the agent has been edited.
    costs: HashMap<u64, Costs>,
    /// The bytes that each pathfinder may use for its prepared engines.
    pub(super) memory_budget: usize,
    /// The most work that one query may spend on preparing an engine.
    work_per_query: usize,
}

impl Finders {
    /// The most cells in the grids of all other profiles together.
    const MAX_CELLS: usize = 1 << 24;
    /// The bounds on how many other profiles are kept, whatever the size of the grid.
    const FEWEST_KEPT: usize = 4;
    const MAX_KEPT: usize = 256;
    /// The largest agent size whose grid is repaired after an edit. A larger agent's grid is
    /// dropped, and made again when next needed.
    pub(super) const LARGEST_REPAIRED: usize = 8;

    pub(super) fn new(grid: Grid) -> Self {
        let (others, costs) = Default::default();
        Self {
            plain: Pathfinder::new(grid),
            others,
            costs,
            memory_budget: Pathfinder::MEMORY_BUDGET,
            work_per_query: usize::MAX,
        }
    }

    /// For how many other profiles a pathfinder is kept.
    pub(super) fn room_for_others(size: Size) -> usize {
        (Self::MAX_CELLS / size.area()).clamp(Self::FEWEST_KEPT, Self::MAX_KEPT)
    }

    /// Replaces the level's grid, and drops the pathfinders of all other profiles.
    pub(super) fn replace(&mut self, grid: Grid) {
        (self.plain, self.others) = (self.finder_of(grid), Cache::default());
    }

    fn finder_of(&self, grid: Grid) -> Pathfinder {
        let mut finder = Pathfinder::new(grid).with_memory_budget(self.memory_budget);
        finder.set_work_per_query(self.work_per_query);
        finder
    }

    pub(super) fn set_memory_budget(&mut self, bytes: usize) {
        self.memory_budget = bytes;
        self.replace(self.plain.grid().clone());
    }

    pub(super) fn learn_costs(&mut self, agents: &[AgentSpec]) {
        for AgentSpec { costs, .. } in agents.iter().filter(|agent| !agent.costs.is_empty()) {
            self.costs.entry(costs.id()).or_insert_with(|| costs.clone());
        }
    }

    /// Whether any agent has had a cost of its own for a glyph.
    pub(super) fn is_costed(&self, glyph: char) -> bool {
        self.costs.values().flat_map(Costs::iter).any(|(costed, _)| costed == glyph)
    }

    pub(super) const fn plain(&self) -> &Pathfinder {
        &self.plain
    }

    pub(super) fn prepare(&mut self) {
        self.plain.prepare();
    }

    pub(super) fn prepare_some(&mut self, work: usize) -> bool {
        if std::mem::replace(&mut self.work_per_query, work) != work {
            for (_, finder) in self.others.get_mut() {
                Arc::make_mut(finder).set_work_per_query(work);
            }
        }
        self.plain.prepare_some(work)
    }

    /// Changes a tile, and returns the one that was there.
    pub(super) fn set(&mut self, plan: &Plan, cell: Cell, tile: Tile) -> Tile {
        let (old, others) = (self.plain.set(cell, tile), self.others.get_mut());
        // Two glyphs of one tile can differ to an agent with costs of its own.
        let is_touched = |profile: Profile| old != tile || profile.costs != 0;
        others
            .retain(|&(profile, _)| !is_touched(profile) || profile.size <= Self::LARGEST_REPAIRED);
        for (profile, finder) in others.iter_mut().filter(|other| is_touched(other.0)) {
            let source = GridSource {
                plain: self.plain.grid(),
                plan,
                costs: self.costs.get(&profile.costs),
            };
            for at in profile.covering(cell) {
                Arc::make_mut(finder).set(at, profile.tile(source, at));
            }
        }
        old
    }

    #[inline]
    pub(super) fn of(&self, plan: &Plan, profile: Profile) -> Finder<'_> {
        if profile == Profile::PLAIN {
            Finder::Plain(&self.plain)
        } else {
            Finder::Other(self.other(plan, profile))
        }
    }

    fn other(&self, plan: &Plan, profile: Profile) -> Arc<Pathfinder> {
        let (grid, mut others) = (self.plain.grid(), self.others.lock());
        let make = || {
            let source = GridSource { plain: grid, plan, costs: self.costs.get(&profile.costs) };
            Arc::new(self.finder_of(profile.grid(source)))
        };
        let known = others.iter().position(|other| other.0 == profile);
        let finder = known.map_or_else(make, |at| others.remove(at).1);
        if others.len() >= Self::room_for_others(grid.size()) {
            others.remove(0);
        }
        others.push((profile, Arc::clone(&finder)));
        finder
    }
}
