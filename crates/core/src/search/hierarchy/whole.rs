//! The hierarchy as the rest of `search` meets it, with costs in as few bits as will do.

use std::sync::Arc;

use super::cutting::Blueprint;
use super::design::Scale;
use super::lanes::{CostOverflow, Narrow, Weight, Wide};
use super::layout::TOP;
use super::matrix::differs_at_the_ends;
use super::query::{self, TreeSearch, VisitedGate};
use super::repair::TreeRepair;
use super::table::Tree;
use super::unpack::Unpacker;
use crate::grid::{Cell, Grid};
use crate::search::{Outcome, Path};

#[derive(Clone, Debug)]
enum Tables {
    Narrow(TreeRepair<Narrow>),
    Wide(TreeRepair<Wide>),
}

/// Runs one expression on tables of either width.
macro_rules! either {
    ($tables:expr, $repair:ident => $work:expr) => {
        match $tables {
            Tables::Narrow($repair) => $work,
            Tables::Wide($repair) => $work,
        }
    };
}

/// The tables of all parts of a grid. Once they are current, the answers depend only on the grid
/// and the design, and not on which edits and repairs came before.
#[derive(Clone, Debug)]
pub(in crate::search) struct Hierarchy {
    tables: Tables,
    /// The memory that the blueprint estimated.
    planned_bytes: usize,
    /// The work that the blueprint estimated.
    planned_work: usize,
    /// Whether a table has needed more bits, since the last edit.
    has_overflowed: bool,
    is_new: bool,
}

impl Hierarchy {
    /// A hierarchy with no table made yet.
    pub(in crate::search) fn new(
        Blueprint { layout, footprint, work: planned_work, .. }: Blueprint,
        scale: Scale,
    ) -> Self {
        let (layout, unit) = (Arc::new(layout), scale.unit);
        let (tables, planned_bytes) = if scale.is_wide {
            (Tables::Wide(TreeRepair::new(layout, unit)), footprint.bytes::<Wide>())
        } else {
            (Tables::Narrow(TreeRepair::new(layout, unit)), footprint.bytes::<Narrow>())
        };
        Self { tables, planned_bytes, planned_work, has_overflowed: false, is_new: true }
    }

    pub(in crate::search) fn is_current(&self) -> bool {
        either!(&self.tables, it => it.is_current())
    }

    /// Whether it has never been current.
    pub(in crate::search) const fn is_new(&self) -> bool {
        self.is_new
    }

    pub(in crate::search) const fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    pub(in crate::search) const fn bytes(&self) -> usize {
        match &self.tables {
            Tables::Narrow(it) => it.footprint.bytes::<Narrow>(),
            Tables::Wide(it) => it.footprint.bytes::<Wide>(),
        }
    }

    /// The memory that it will take when it is whole, as far as is known.
    pub(in crate::search) fn final_bytes(&self) -> usize {
        self.planned_bytes.max(self.bytes())
    }

    /// Whether it can be made within this much memory, as far as is known.
    pub(in crate::search) fn fits(&self, budget: usize) -> bool {
        self.final_bytes() <= budget
    }

    /// Notes that a cell of the grid has changed. That takes next to no time.
    pub(in crate::search) fn invalidate(&mut self, cell: Cell) {
        either!(&mut self.tables, it => it.invalidate(TOP, cell));
        self.has_overflowed = false;
    }

    /// Works until it is current, or has done about this much, or has overflowed, or no longer fits
    /// the budget. Returns the work done. Its scale must still suit the grid.
    pub(in crate::search) fn advance(&mut self, grid: &Grid, work: usize, budget: usize) -> usize {
        /// Less work than this, about a millisecond's, is not worth waking other threads for.
        const SMALL_JOB: usize = 30_000;
        let (mut done, is_at_once) =
            (0, self.is_new && (SMALL_JOB..work).contains(&self.planned_work));
        while done < work && !self.is_current() && !self.has_overflowed && self.fits(budget) {
            match either!(&mut self.tables, it => if is_at_once { it.step_all(grid) } else { it.step(grid, work - done) })
            {
                Ok(more) => done += more,
                Err(CostOverflow) => self.has_overflowed = true,
            }
        }
        self.is_new &= !self.is_current();
        done
    }

    /// About how much work a query between two cells would be.
    pub(in crate::search) fn effort(&self, from: Cell, to: Cell) -> usize {
        /// Tables larger than this are seldom in the processor's caches, and take twice as long to
        /// read.
        const CACHED: usize = 8 << 20;
        let effort = either!(&self.tables, it => query::effort(&it.tree, [from, to]));
        if self.bytes() > CACHED { 2 * effort } else { effort }
    }
}

/// The working memory of a query.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct HierarchySearch {
    narrow: TreeSearch<Narrow>,
    wide: TreeSearch<Wide>,
    unpacker: Unpacker,
}

impl HierarchySearch {
    /// A cheapest path between two walkable cells, by a hierarchy that is current. `None` if the
    /// costs overflow the hierarchy's width.
    pub(in crate::search) fn find(
        &mut self,
        grid: &Grid,
        hierarchy: &Hierarchy,
        from: Cell,
        to: Cell,
    ) -> Option<Path> {
        let (ends, unpacker) = ([from, to], &mut self.unpacker);
        match &hierarchy.tables {
            Tables::Narrow(it) => find(grid, &it.tree, ends, &mut self.narrow, unpacker),
            Tables::Wide(it) => find(grid, &it.tree, ends, &mut self.wide, unpacker),
        }
    }

    /// The gates that the last query looked at. That query must have been on this hierarchy,
    /// between these cells.
    pub(in crate::search) fn visited_gates(
        &self,
        grid: &Grid,
        hierarchy: &Hierarchy,
        [from, to]: [Cell; 2],
    ) -> Vec<VisitedGate> {
        let mut all = match &hierarchy.tables {
            Tables::Narrow(it) => self.narrow.visited_gates(&it.tree),
            Tables::Wide(it) => self.wide.visited_gates(&it.tree),
        };
        for VisitedGate { cell, costs: [before, after] } in &mut all {
            *before = before.map(|cost| true_cost(grid, [from, *cell], cost));
            *after = after.map(|cost| true_cost(grid, [*cell, to], cost));
        }
        all
    }
}

fn find<W: Weight>(
    grid: &Grid,
    tree: &Tree<W>,
    ends: [Cell; 2],
    tree_search: &mut TreeSearch<W>,
    unpacker: &mut Unpacker,
) -> Option<Path> {
    let Some((cost, meeting)) = tree_search.run(grid, tree, ends).ok()? else {
        return Some(Path::none(Outcome::Unreachable, tree_search.looked_at(tree)));
    };
    let cost = grid.fixed_point().to_f64(true_cost(
        grid,
        ends,
        cost.into().checked_mul(tree.unit.into())?,
    ));
    let cells = unpacker.cells(grid, tree, tree_search, ends, meeting);
    Some(Path::found(cells, cost, tree_search.looked_at(tree)).noting_portals(grid))
}

/// What a way between two cells costs on the grid, given what it costs in the tables.
fn true_cost(grid: &Grid, ends: [Cell; 2], cost: u64) -> u64 {
    if !differs_at_the_ends(grid) {
        return cost;
    }
    let [first, last] = ends.map(|end| grid.fixed_point().of_raw(grid.tile(end).raw_cost()) / 2);
    cost + last - first
}
