//! A level that is a game: making one, and naming its cells as their own maps have them.

use std::fmt;
use std::sync::Arc;

use super::{Edge, Game, Level, LevelError, Map, Place, Plan, PortalSpec, Settings, WaypointSpec};
use crate::grid::{Cell, Pay, Point, Tile};

/// A cell as a game's maker knows it. It prints as `town:4,4`, or as `4,4` in a level of one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot<'a> {
    /// The name of its map, if the level has several.
    pub map: Option<&'a str>,
    /// Its coordinates in that map.
    pub cell: Cell,
}

impl fmt::Display for Spot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.map.map_or(Ok(()), |map| write!(f, "{map}:"))?;
        self.cell.fmt(f)
    }
}

impl Settings {
    /// The map that a cell is in, if the level has several.
    pub fn map_of(&self, cell: Cell) -> Option<&Map> {
        let game = self.game.as_deref().filter(|game| game.has_several_maps())?;
        game.maps.get(game.map_at(cell))
    }

    /// A cell in its own map.
    pub fn spot(&self, cell: Cell) -> Spot<'_> {
        let map = self.map_of(cell);
        Spot { map: map.map(|map| map.name.as_str()), cell: map.map_or(cell, |map| map.own(cell)) }
    }

    /// A point in the coordinates of its own map.
    pub fn own_point(&self, point: Point) -> Point {
        self.map_of(point.cell()).map_or(point, |map| point - map.origin.into())
    }

    /// The cells that a name may mean in a game, apart from a waypoint of exactly that name:
    /// `MAP:x,y`; `MAP:NAME`, ignoring the case of the map; or each `MAP:NAME` for a bare `NAME`.
    pub(crate) fn cells_in_game(&self, name: &str) -> Vec<Cell> {
        let Some(game) = self.game.as_deref() else { return Vec::new() };
        if let Some((map, own)) = game.parse_spot(name) {
            let cell = map.in_level(own);
            return Vec::from_iter(map.area().contains(cell).then_some(cell));
        }
        let in_map =
            name.split_once(':').and_then(|(map, rest)| Some((game.map_named(map)?, rest)));
        let bare = in_map.map_or(name, |(_, rest)| rest);
        let is_meant = |listed: &&WaypointSpec| {
            let prefix = listed.name.strip_suffix(bare);
            prefix.is_some_and(|it| {
                it.is_empty() || it.strip_suffix(':').is_some_and(|it| game.map_named(it).is_some())
            }) && in_map.is_none_or(|(map, _)| map.area().contains(listed.at))
        };
        self.waypoints.iter().filter(is_meant).map(|listed| listed.at).collect()
    }

    /// Rewrites each cell that an agent or an expectation refers to as `MAP:x,y`. The level's own
    /// coordinates would not last, since the maps are laid out anew whenever one changes its size.
    pub(super) fn name_cells(&mut self) {
        let Some(game) = self.game.clone().filter(|game| game.has_several_maps()) else { return };
        for place in self.places_mut() {
            if let Place::Cell(cell) = *place
                && let Some(map) = game.maps.get(game.map_at(cell))
            {
                *place = Place::Named(format!("{}:{}", map.name, map.own(cell)));
            }
        }
    }
}

impl Level {
    /// The level of a game. Its warps and edges become portals, before any that the settings have.
    ///
    /// # Errors
    /// If the level would not be valid.
    pub fn of_game(plan: Plan, mut settings: Settings, game: Game) -> Result<Self, LevelError> {
        let cost = |cell| settings.legend.tile(plan.glyph(cell)).map_or(1.0, Tile::cost);
        let warps = game.warp_portals().map(|(warp, from, to)| {
            let name = Some(warp.name.clone()).filter(|name| !name.trim().is_empty());
            PortalSpec { one_way: true, name, ..PortalSpec::new(from, to) }
        });
        let edges = game.edges.iter().flat_map(|&Edge { from, to, .. }| {
            let step =
                |from, to, cost, one_way| PortalSpec { cost, one_way, ..PortalSpec::new(from, to) };
            match game.pay {
                Pay::Crossing => vec![step(from, to, cost(from).midpoint(cost(to)), false)],
                Pay::Entering => {
                    vec![step(from, to, cost(to), true), step(to, from, cost(from), true)]
                }
            }
        });
        let portals: Vec<_> = warps.chain(edges).collect();
        settings.portals.splice(..0, portals);
        Self::new(plan, Settings { game: Some(Arc::new(game)), ..settings })
    }

    /// The files of another tool that it was read from, if it was.
    pub fn game(&self) -> Option<&Game> {
        self.settings.game.as_deref()
    }

    /// Its game, if that has several maps.
    pub fn whole_game(&self) -> Option<&Game> {
        self.game().filter(|game| game.has_several_maps())
    }

    /// A cell in its own map.
    pub fn spot(&self, cell: Cell) -> Spot<'_> {
        self.settings.spot(cell)
    }

    /// A copy that stands alone, as a map file can hold it: its maps are one drawing, and its doors
    /// are plain portals.
    #[must_use]
    pub fn detached(&self) -> Self {
        let mut copy = self.clone();
        copy.settings.game = None;
        for place in copy.settings.places_mut() {
            let unlisted = place.name().filter(|name| self.settings.waypoint(name).is_none());
            if let Some(&[cell]) = unlisted.map(|name| self.settings.cells_in_game(name)).as_deref()
            {
                *place = cell.into();
            }
        }
        copy
    }
}
