//! A plan and its settings, known to be valid together.

use rustc_hash::FxHashMap;

use super::{Meaning, Place, Plan, PortalSpec, Settings};
use crate::grid::{Cell, Grid, Portal, Size, Tile};

/// What the author wrote.
///
/// Two levels are equal if they mean the same: the same tiles by whatever glyphs, unless an agent has
/// a cost for them, and the same settings in any order, but for that of the rooms and the portals.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) plan: Plan,
    pub(super) settings: Settings,
}

impl Level {
    /// A level with a game's own tiles and portals, and nothing else written.
    pub fn from_grid(grid: &Grid) -> Self {
        let mut settings = Settings { geometry: grid.geometry(), ..Settings::default() };
        settings.portals.extend(grid.portals().iter().copied().map(PortalSpec::from));
        let mut glyphs = FxHashMap::default();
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

    /// Everything about the level but its drawing.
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

    /// The portals between their cells, in the order of the settings.
    pub fn portals(&self) -> Vec<Portal> {
        let Settings { waypoints, portals, .. } = &self.settings;
        let waypoints = waypoints.iter().filter(|_| !portals.is_empty());
        let cells: FxHashMap<_, _> = waypoints.map(|it| (it.name.as_str(), it.at)).collect();
        let cell = |place: &Place| match place {
            Place::Cell(cell) => Some(*cell),
            named => cells.get(named.name()?).copied(),
        };
        portals.iter().filter_map(|portal| portal.resolve(cell)).collect()
    }

    /// The tiles and portals as a grid to search.
    pub fn to_grid(&self) -> Grid {
        let tile = |glyph| self.settings.legend.tile(glyph).unwrap_or(Tile::VOID);
        let tiles =
            self.plan.runs().flat_map(|(glyph, count)| std::iter::repeat_n(tile(glyph), count));
        let mut grid = Grid::from_tiles(self.size(), tiles, self.settings.geometry);
        for &door in &self.settings.locked {
            grid.set(door, self.tile(door));
        }
        grid.with_portals(self.portals())
    }

    /// The drawing and the settings, to be changed and put together again.
    pub fn into_parts(self) -> (Plan, Settings) {
        (self.plan, self.settings)
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        let in_order = |level: &Self| {
            let mut settings =
                Settings { legend: super::Legend::default(), ..level.settings.clone() };
            settings.labels.sort_unstable();
            settings.routes.sort_unstable();
            settings.waypoints.sort_unstable_by(|a, b| a.name.cmp(&b.name));
            settings.agents.sort_unstable_by(|a, b| a.name.cmp(&b.name));
            settings.links.sort_unstable_by(|a, b| a.from.cmp(&b.from));
            settings
                .links
                .iter_mut()
                .for_each(|line| line.to.sort_unstable_by(|a, b| a.0.cmp(&b.0)));
            settings
        };
        let same_legend = self.settings.legend == other.settings.legend;
        let (costed, mut known) = (self.settings.costed_glyphs(), FxHashMap::default());
        let mut mean_the_same = |(&own, &their): (&char, &char)| {
            *known.entry((own, their)).or_insert_with(|| {
                self.settings.legend.meaning(own) == other.settings.legend.meaning(their)
                    && (own == their || !costed.contains(&own) && !costed.contains(&their))
            })
        };
        let same_row = |y| {
            let (own, their) = (self.plan.row(y), other.plan.row(y));
            same_legend && own == their || own.iter().zip(their).all(&mut mean_the_same)
        };
        self.size() == other.size()
            && (0..self.size().height()).all(same_row)
            && in_order(self) == in_order(other)
    }
}
