//! The level's pathfinder, and a few for the grid as others would meet it.

use crate::grid::{Cell, Grid, Tile};
use crate::search::Pathfinder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variant {
    ForSize(usize),
    Unlocked,
}

#[derive(Clone, Debug)]
pub(super) struct Finders {
    plain: Pathfinder,
    /// The one used last is last.
    variants: Vec<(Variant, Pathfinder)>,
}

impl Finders {
    /// The cells that the variants may have between them, though there is always room for two.
    const BUDGET: usize = 1 << 24;

    pub(super) fn new(grid: Grid) -> Self {
        Self { plain: Pathfinder::new(grid), variants: Vec::new() }
    }

    pub(super) const fn plain(&self) -> &Pathfinder {
        &self.plain
    }

    pub(super) fn replace(&mut self, grid: Grid) {
        self.plain.replace(grid);
        self.variants.clear();
    }

    pub(super) fn forget(&mut self) {
        self.plain.unprepare();
        self.variants.clear();
    }

    pub(super) fn set(&mut self, cell: Cell, tile: Tile) {
        if self.plain.set(cell, tile) != tile {
            self.variants.clear();
        }
    }

    pub(super) fn for_size(&mut self, size: usize) -> &mut Pathfinder {
        if size <= 1 { &mut self.plain } else { self.variant(Variant::ForSize(size)) }
    }

    pub(super) fn unlocked(&mut self) -> &mut Pathfinder {
        self.variant(Variant::Unlocked)
    }

    fn variant(&mut self, wanted: Variant) -> &mut Pathfinder {
        let grid = self.plain.grid();
        let kept = self.variants.iter().position(|(variant, _)| *variant == wanted);
        let finder = match (kept, wanted) {
            (Some(at), _) => self.variants.remove(at).1,
            (None, Variant::ForSize(size)) => Pathfinder::new(grid.for_size(size)),
            (None, Variant::Unlocked) => Pathfinder::new(grid.unlocked().into_owned()),
        };
        if self.variants.len() >= (Self::BUDGET / grid.size().area()).clamp(2, 16) {
            self.variants.remove(0);
        }
        &mut self.variants.push_mut((wanted, finder)).1
    }
}
