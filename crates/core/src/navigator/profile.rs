//! How an agent moves, and so what the grid is like for it.

use std::borrow::Cow;

use crate::grid::{Cell, Grid, Keys, Tile};
use crate::level::{AgentSpec, Costs, Plan};

/// All about an agent that decides where it can go. Agents with one profile share one grid, and
/// every search, field and mover asks that grid where the agent can go next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Profile {
    /// Its width and height in cells. Its position is its top left cell.
    pub(crate) size: usize,
    pub(crate) passes_locks: bool,
    pub(crate) keys: Keys,
    /// The id of the agent's own costs, or 0 if it has none.
    pub(crate) costs: u64,
}

/// What a profile's grid is made from.
#[derive(Clone, Copy)]
pub(super) struct GridSource<'a> {
    pub(super) plain: &'a Grid,
    pub(super) plan: &'a Plan,
    pub(super) costs: Option<&'a Costs>,
}

impl Profile {
    /// One cell, with no key, by the level's own rules.
    pub(crate) const PLAIN: Self =
        Self { size: 1, passes_locks: false, keys: Keys::NONE, costs: 0 };

    /// The most rows and columns of an agent's body that count for covering a cell. This bounds the
    /// positions that are tried for a very large agent.
    pub(super) const MAX_COVERED: usize = 64;

    /// The profile of an agent that holds `keys`.
    pub(crate) const fn of(agent: &AgentSpec, keys: Keys) -> Self {
        Self { keys, costs: agent.costs.id(), ..Self::PLAIN.with_size(agent.size) }
    }

    pub(crate) const fn with_size(self, size: usize) -> Self {
        Self { size: if size == 0 { 1 } else { size }, ..self }
    }

    /// This profile, holding these keys.
    pub(crate) const fn with_keys(self, keys: Keys) -> Self {
        Self { keys, ..self }
    }

    /// This profile, holding these keys too.
    pub(crate) const fn gaining(self, keys: Keys) -> Self {
        self.with_keys(self.keys.with(keys))
    }

    pub(crate) const fn past_locks(self) -> Self {
        Self { passes_locks: true, ..self }
    }

    pub(super) const fn at_plain_costs(self) -> Self {
        Self { costs: 0, ..self }
    }

    /// The level's grid with this profile's size, costs, keys and locks applied.
    pub(super) fn grid(self, source: GridSource<'_>) -> Grid {
        let mut grid = Cow::Borrowed(source.plain);
        if self.passes_locks || source.costs.is_some() {
            grid = Cow::Owned(grid.map(|cell, _| self.own_tile(source, cell)));
        }
        if self.size > 1 { grid.for_size(self.size) } else { grid.into_owned() }
            .with_keys(self.keys)
    }

    /// One tile of [this profile's grid](Self::grid), without making the rest.
    pub(super) fn tile(self, source: GridSource<'_>, at: Cell) -> Tile {
        Tile::under(at, self.size, |cell| self.own_tile(source, cell))
    }

    fn own_tile(self, GridSource { plain, plan, costs }: GridSource<'_>, cell: Cell) -> Tile {
        let tile = plain.tile(cell);
        let tile = if self.passes_locks { tile.with_lock(false) } else { tile };
        costs.map_or(tile, |costs| costs.tile(plan.glyph(cell), tile))
    }

    /// The positions from which the agent's body covers a cell, up to
    /// [`MAX_COVERED`](Self::MAX_COVERED) each way.
    pub(crate) fn covering(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Cell::default()
            .square(self.size.min(Self::MAX_COVERED))
            .map(move |by| cell.offset(-by.x, -by.y))
    }

    /// Whether the agent's body covers `cell` when it is at `position`.
    pub(crate) fn covers(self, position: Cell, cell: Cell) -> bool {
        [cell.x - position.x, cell.y - position.y].iter().all(|&by| (by as usize) < self.size)
    }
}
