//! The hierarchy as the rest of `search` meets it, with costs in as few bits as will do.

use std::sync::Arc;

use super::cutting::Plan;
use super::design::{Design, Scale};
use super::lanes::{Narrow, TooDear, Weight, Wide};
use super::layout::{Layout, TOP};
use super::query::{self, Ascent, Sighting};
use super::repair::Upkeep;
use super::tree::Tree;
use super::unpack::Unpacker;
use crate::grid::{Cell, Cost, Grid};
use crate::search::{Outcome, Path};

#[derive(Clone, Debug)]
enum Tables {
    Narrow(Upkeep<Narrow>),
    Wide(Upkeep<Wide>),
}

impl Tables {
    /// All stale.
    fn new(layout: Arc<Layout>, scale: Scale) -> Self {
        if scale.is_wide {
            Self::Wide(Upkeep::new(layout, scale.unit))
        } else {
            Self::Narrow(Upkeep::new(layout, scale.unit))
        }
    }
}

/// Does the same with tables of either width.
macro_rules! either {
    ($tables:expr, $upkeep:ident => $work:expr) => {
        match $tables {
            Tables::Narrow($upkeep) => $work,
            Tables::Wide($upkeep) => $work,
        }
    };
}

/// Once it is current, its answers follow from the grid and its design. It does not matter what
/// edits and repairs have led there.
#[derive(Clone, Debug)]
pub(in crate::search) struct Hierarchy {
    design: Design,
    tables: Tables,
    /// The memory that the plan foretold, with narrow costs and with wide.
    planned_bytes: [usize; 2],
    /// The most work that the plan foretold for a repair.
    pub(in crate::search) work_of_an_edit: usize,
    /// Whether a table has needed more bits, since the last edit.
    has_overflowed: bool,
}

impl Hierarchy {
    /// With no table made yet.
    pub(in crate::search) fn new(plan: Plan, scale: Scale) -> Self {
        Self {
            planned_bytes: [plan.footprint.bytes::<Narrow>(), plan.most_bytes()],
            work_of_an_edit: plan.work_of_an_edit,
            design: Design { cuts: plan.cuts, scale },
            tables: Tables::new(Arc::new(plan.layout), scale),
            has_overflowed: false,
        }
    }

    pub(in crate::search) const fn design(&self) -> &Design {
        &self.design
    }

    pub(in crate::search) fn is_current(&self) -> bool {
        either!(&self.tables, it => it.is_current())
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

    /// What it would take with costs of 64 bits.
    pub(in crate::search) const fn most_bytes(&self) -> usize {
        either!(&self.tables, it => it.footprint.bytes::<Wide>())
    }

    /// Whether it can be made within this much memory and 64 bits, as far as is known.
    pub(in crate::search) fn fits(&self, budget: usize) -> bool {
        let is_wide = self.design.scale.is_wide;
        let bytes = self.planned_bytes[usize::from(is_wide)].max(self.bytes());
        bytes <= budget && !(is_wide && self.has_overflowed)
    }

    /// Notes that a cell of the grid has changed. That takes next to no time.
    pub(in crate::search) fn spoil(&mut self, cell: Cell) {
        either!(&mut self.tables, it => it.spoil(TOP, cell));
        self.has_overflowed = false;
    }

    /// Works until it is current, or has done about this much, or has overflowed, or no longer fits
    /// the budget. Returns the work done.
    pub(in crate::search) fn advance(&mut self, grid: &Grid, work: usize, budget: usize) -> usize {
        if !self.is_current() && !self.design.scale.suits(grid) {
            self.rescale(Scale::of(grid));
        }
        let mut done = 0;
        while done < work && !self.is_current() && !self.has_overflowed && self.fits(budget) {
            match either!(&mut self.tables, it => it.step(grid, work - done)) {
                Ok(more) => done += more,
                Err(TooDear) => self.has_overflowed = true,
            }
        }
        done
    }

    /// Starts again at another scale, unless it has that one.
    pub(in crate::search) fn rescale(&mut self, scale: Scale) {
        if scale != self.design.scale {
            let layout = either!(&self.tables, it => Arc::clone(&it.tree.layout));
            self.tables = Tables::new(layout, scale);
            (self.design.scale, self.has_overflowed) = (scale, false);
        }
    }

    /// Starts again with costs of 64 bits, unless it has those.
    pub(in crate::search) fn widen(&mut self) {
        self.rescale(self.design.scale.widened());
    }

    /// About how much work a query between two cells would be.
    pub(in crate::search) fn effort(&self, from: Cell, to: Cell) -> usize {
        either!(&self.tables, it => query::effort(&it.tree, [from, to]))
    }
}

/// The working memory of a query.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct HierarchySearch {
    narrow: Ascent<Narrow>,
    wide: Ascent<Wide>,
    unpacker: Unpacker,
}

impl HierarchySearch {
    /// A cheapest path between two walkable cells, by a hierarchy that is current. `None` if that
    /// has to be [widened](Hierarchy::widen) to tell.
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

    /// The gates that the last query looked at, which was one of this hierarchy.
    pub(in crate::search) fn sightings(&self, hierarchy: &Hierarchy) -> Vec<Sighting> {
        match &hierarchy.tables {
            Tables::Narrow(it) => self.narrow.sightings(&it.tree),
            Tables::Wide(it) => self.wide.sightings(&it.tree),
        }
    }
}

fn find<W: Weight>(
    grid: &Grid,
    tree: &Tree<W>,
    ends: [Cell; 2],
    ascent: &mut Ascent<W>,
    unpacker: &mut Unpacker,
) -> Option<Path> {
    let Some((cost, meeting)) = ascent.run(grid, tree, ends).ok()? else {
        return Some(Path::none(Outcome::Unreachable, ascent.looked_at(tree)));
    };
    let cost = Cost::to_f64(cost.into().checked_mul(tree.unit.into())?);
    let cells = unpacker.cells(grid, tree, ascent, ends, meeting);
    Some(Path::found(cells, cost, ascent.looked_at(tree)).noting_portals(grid))
}
