//! A plan and its settings, known to be valid together.

use std::collections::HashMap;

use super::{Meaning, Plan, Settings};
use crate::grid::{Cell, Grid, Size, Tile};

/// What the author wrote.
///
/// Two levels are equal if they mean the same: the same tiles by whatever glyphs, and the same
/// settings in any order, but for that of the rooms.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) plan: Plan,
    pub(super) settings: Settings,
}

impl Level {
    /// A level with a game's own tiles, and nothing else written.
    pub fn from_grid(grid: &Grid) -> Self {
        let mut settings = Settings { diagonals: grid.diagonals(), ..Settings::default() };
        let mut glyphs = HashMap::new();
        let plan = Plan::from_fn(grid.size(), |cell| {
            let tile = grid.tile(cell);
            settings.locked.extend(tile.is_locked().then_some(cell));
            *glyphs.entry(tile).or_insert_with(|| settings.legend.glyph_for(&Meaning::from(tile)))
        });
        Self { plan, settings }
    }

    /// The drawing.
    pub const fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Everything else.
    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The width and height.
    pub const fn size(&self) -> Size {
        self.plan.size()
    }

    /// The tile of a cell.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.unlocked_tile(cell).with_lock(self.settings.locked.contains(&cell))
    }

    pub(crate) fn unlocked_tile(&self, cell: Cell) -> Tile {
        self.settings.legend.tile(self.plan.glyph(cell)).unwrap_or(Tile::VOID)
    }

    /// The name that the legend gives a cell's tile, such as "sofa".
    pub fn tile_name(&self, cell: Cell) -> Option<&str> {
        self.settings.legend.name(self.plan.glyph(cell))
    }

    /// The tiles as a grid to search.
    pub fn to_grid(&self) -> Grid {
        let tile = |glyph| self.settings.legend.tile(glyph).unwrap_or(Tile::VOID);
        let tiles =
            self.plan.runs().flat_map(|(glyph, count)| std::iter::repeat_n(tile(glyph), count));
        let mut grid = Grid::from_tiles(self.size(), tiles, self.settings.diagonals);
        for &door in &self.settings.locked {
            grid.set(door, self.tile(door));
        }
        grid
    }

    pub(crate) fn into_parts(self) -> (Plan, Settings) {
        (self.plan, self.settings)
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let in_order = |level: &Self| {
            let mut settings =
                Settings { legend: super::Legend::default(), ..level.settings.clone() };
            settings.labels.sort();
            settings.routes.sort();
            settings.waypoints.sort_by(|a, b| a.name.cmp(&b.name));
            settings.agents.sort_by(|a, b| a.name.cmp(&b.name));
            settings.links.sort_by(|a, b| a.from.cmp(&b.from));
            settings.links.iter_mut().for_each(|line| line.to.sort_by(|a, b| a.0.cmp(&b.0)));
            settings
        };
        let same_legend = self.settings.legend == other.settings.legend;
        let same_row = |y| {
            same_legend && self.plan.row(y) == other.plan.row(y)
                || (0..self.size().width()).map(|x| Cell::new(x, y)).all(|cell| {
                    self.unlocked_tile(cell) == other.unlocked_tile(cell)
                        && self.tile_name(cell) == other.tile_name(cell)
                })
        };
        self.size() == other.size()
            && (0..self.size().height()).all(same_row)
            && in_order(self) == in_order(other)
    }
}
