//! The hierarchy as the rest of `search` meets it, with costs in as few bits as will do.

use std::sync::Arc;

use super::cutting::{Cuts, Plan};
use super::lanes::{Narrow, TooDear, Weight, Wide};
use super::layout::{Layout, TOP};
use super::query::{self, Ascent, Sighting};
use super::repair::Upkeep;
use super::tree::Tree;
use super::unpack::Unpacker;
use crate::grid::{Cell, Cost, Grid, Tile};
use crate::search::{Outcome, Path};

#[derive(Clone, Debug)]
enum Tables {
    Narrow(Upkeep<Narrow>),
    Wide(Upkeep<Wide>),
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

/// Once it is current, its answers follow from the grid and the cuts, down to ties and effort. It
/// does not matter what edits and repairs have led there.
#[derive(Clone, Debug)]
pub(in crate::search) struct Hierarchy {
    cuts: Cuts,
    tables: Tables,
    is_directed: bool,
    /// The memory that the plan foretold, with narrow costs and with wide.
    planned_bytes: [usize; 2],
    /// Whether even 64 bits have proved too few.
    has_overflowed: bool,
}

impl Hierarchy {
    /// With no table made yet.
    pub(in crate::search) fn new(grid: &Grid, plan: Plan) -> Self {
        Self {
            planned_bytes: [plan.footprint.bytes::<Narrow>(), plan.most_bytes()],
            cuts: plan.cuts,
            tables: blank(grid, Arc::new(plan.layout)),
            is_directed: grid.is_directed(),
            has_overflowed: false,
        }
    }

    pub(in crate::search) const fn cuts(&self) -> &Cuts {
        &self.cuts
    }

    /// Whether it has these cuts, if any are asked for.
    pub(in crate::search) fn is_cut(&self, cuts: Option<&Cuts>) -> bool {
        cuts.is_none_or(|cuts| *cuts == self.cuts)
    }

    pub(in crate::search) fn is_current(&self) -> bool {
        !self.has_overflowed && either!(&self.tables, it => it.is_current())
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

    /// Whether it can be made within this much memory, as far as is known.
    pub(in crate::search) fn fits(&self, budget: usize) -> bool {
        let planned = self.planned_bytes[usize::from(matches!(self.tables, Tables::Wide(_)))];
        !self.has_overflowed && planned.max(self.bytes()) <= budget
    }

    /// Notes that a cell of the grid has changed. That takes next to no time.
    pub(in crate::search) fn spoil(&mut self, grid: &Grid, cell: Cell) {
        let (unit, layout) = either!(&self.tables, it => (it.tree.unit, &it.tree.layout));
        let raw = grid.rows().0[grid.size().at(cell)].raw_cost();
        let is_in_units = !grid.is_walkable(cell) || raw.is_multiple_of(unit);
        if is_in_units && self.is_directed == grid.is_directed() {
            either!(&mut self.tables, it => it.spoil(TOP, cell));
        } else {
            (self.tables, self.is_directed) = (blank(grid, Arc::clone(layout)), grid.is_directed());
        }
    }

    /// Works until it is current, or has done about this much, or no longer fits the budget.
    /// Returns the work done.
    pub(in crate::search) fn advance(&mut self, grid: &Grid, work: usize, budget: usize) -> usize {
        let mut done = 0;
        while done < work && !self.is_current() && self.fits(budget) {
            match either!(&mut self.tables, it => it.step(grid, work - done)) {
                Ok(more) => done += more,
                Err(TooDear) => self.widen(),
            }
        }
        done
    }

    /// Starts again with costs of 64 bits.
    pub(in crate::search) fn widen(&mut self) {
        match &self.tables {
            Tables::Narrow(Upkeep { tree, .. }) => {
                self.tables = Tables::Wide(Upkeep::new(Arc::clone(&tree.layout), tree.unit));
            }
            Tables::Wide(_) => self.has_overflowed = true,
        }
    }

    /// About how much work a query between two cells would be.
    pub(in crate::search) fn effort(&self, from: Cell, to: Cell) -> usize {
        either!(&self.tables, it => query::effort(&it.tree, [from, to]))
    }
}

/// Tables that are all stale, in the largest unit that the grid's costs allow.
fn blank(grid: &Grid, layout: Arc<Layout>) -> Tables {
    let by_portal = grid.hops().iter().map(|hop| (hop.cost / Cost::step(1, 1, false)) as u32);
    // Starting from a half lets the usual costs be painted later with no change of unit.
    let unit = grid.raw_costs().chain(by_portal).fold(Tile::COST_SCALE / 2, common_divisor);
    let (size, least) = (grid.size(), grid.least_cost() / unit);
    let across = Cost::step(least, least, false) * (size.width() + size.height()) as u64;
    if across < Narrow::LIMIT.into() {
        Tables::Narrow(Upkeep::new(layout, unit))
    } else {
        Tables::Wide(Upkeep::new(layout, unit))
    }
}

const fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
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
