//! What sorts of cell a grid has, which decides how it is searched and seen across.

use std::collections::BTreeMap;

use multiversion::multiversion;

use super::{Surface, Tile};

/// The facts about a grid's tiles that decide how it is searched. One quick pass over the cells
/// finds them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Summary {
    /// The least and the most raw cost of the cells that are walkable with every key.
    pub(super) least: u32,
    pub(super) most: u32,
    pub(super) has_barred_sides: bool,
    pub(super) has_cover: bool,
}

impl Summary {
    /// `costs` are the least and the greatest raw cost, or `None` if no cell is walkable.
    fn new(costs: Option<(u32, u32)>, has_barred_sides: bool, has_cover: bool) -> Self {
        let (least, most) = costs.unwrap_or((Tile::COST_SCALE, Tile::COST_SCALE));
        Self { least, most, has_barred_sides, has_cover }
    }
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn summary_of(surfaces: &[Surface]) -> Summary {
    // An obstacle counts as 0, and so wraps round to the greatest number when 1 is taken off.
    let (mut below_least, mut most, mut bits) = (u32::MAX, 0, 0);
    for surface in surfaces {
        let raw = surface.raw_cost() & surface.walkable_mask();
        (below_least, most, bits) =
            (below_least.min(raw.wrapping_sub(1)), most.max(raw), bits | surface.0);
    }
    let (costs, any) = ((most > 0).then(|| (below_least + 1, most)), Surface(bits));
    Summary::new(costs, any.tile().barred() != 0, any.tile().is_cover())
}

/// How many cells there are of each sort, which keeps the [`Summary`] right through edits.
#[derive(Clone, Debug, Default)]
pub(super) struct Census {
    /// The cells that are walkable with every key, by raw cost.
    pub(super) costs: BTreeMap<u32, usize>,
    /// How many cells have a barred side.
    sided: usize,
    /// How many cells are [cover](Tile::is_cover).
    cover: usize,
}

impl Census {
    pub(super) fn of(surfaces: &[Surface]) -> Self {
        let mut census = Self::default();
        for run in surfaces.chunk_by(|a, b| a == b) {
            census.add(run[0].tile(), run.len() as isize);
        }
        census
    }

    /// Counts `count` more cells of a tile, or fewer if `count` is negative.
    pub(super) fn add(&mut self, tile: Tile, count: isize) {
        let add = |total: &mut usize| *total = total.saturating_add_signed(count);
        if let Some(raw) = tile.cost_to_walk() {
            let total = self.costs.entry(raw).or_default();
            add(total);
            if *total == 0 {
                self.costs.remove(&raw);
            }
        }
        if tile.barred() != 0 {
            add(&mut self.sided);
        }
        if tile.is_cover() {
            add(&mut self.cover);
        }
    }

    pub(super) fn summary(&self) -> Summary {
        let costs = self.costs.keys().next().copied().zip(self.costs.keys().next_back().copied());
        Summary::new(costs, self.sided > 0, self.cover > 0)
    }
}
