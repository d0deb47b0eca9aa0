//! How an agent moves, and so what the grid is like for it.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Grid, Tile};
use crate::level::AgentSpec;

/// All about an agent that decides where it can go. Agents with one profile share one grid, and
/// every search, field and mover asks that grid where the agent can go next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Profile {
    /// Its width and height in cells. Its position is its top left cell.
    size: usize,
    passes_locks: bool,
}

impl Profile {
    /// One cell, by the level's own rules.
    pub(crate) const PLAIN: Self = Self::of_size(1);
    /// The same with every door open, which shows whether a lock is what bars a way.
    pub(super) const UNLOCKED: Self = Self { passes_locks: true, ..Self::PLAIN };

    pub(crate) const fn of_size(size: usize) -> Self {
        Self { size: if size == 0 { 1 } else { size }, passes_locks: false }
    }

    pub(crate) const fn of(agent: &AgentSpec) -> Self {
        Self::of_size(agent.size)
    }

    pub(crate) const fn size(self) -> usize {
        self.size
    }

    /// The level's grid as it meets it.
    pub(super) fn grid(self, plain: &Grid) -> Grid {
        if self.passes_locks {
            plain.unlocked().for_size(self.size)
        } else {
            plain.for_size(self.size)
        }
    }

    /// One tile of that grid, without making the rest.
    pub(super) fn tile(self, plain: &Grid, at: Cell) -> Tile {
        let tile = |cell| plain.tile(cell);
        Tile::under(at, self.size, |cell| {
            tile(cell).with_lock(tile(cell).is_locked() && !self.passes_locks)
        })
    }

    /// The positions at which it covers a cell, or for a giant the nearest of them.
    pub(crate) fn covering(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let width = self.size.min(64) as i32;
        (0..width).flat_map(move |dy| (0..width).map(move |dx| cell.offset(-dx, -dy)))
    }

    /// Whether it covers a cell from a position.
    pub(crate) fn covers(self, position: Cell, cell: Cell) -> bool {
        [cell.x - position.x, cell.y - position.y].iter().all(|&by| (by as usize) < self.size)
    }
}
