//! The maps of a game, which lie side by side in one level, and the ways between them.
//!
//! All of it is read from the game's own files, and none is ever written. A cell is always one of
//! the level's; a [`Spot`] shows it as the game's maker knows it, in its own map.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Level, LevelError, Place, Plan, PortalSpec, Settings, WaypointSpec, same_name};
use crate::grid::{Cell, Point, Side, Size, Tile};

/// What a level knows of the files of another tool that it was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// Its maps, as [`lay_out`](Self::lay_out) has left them.
    pub maps: Vec<Map>,
    /// Its doors, sound or broken.
    pub warps: Vec<Warp>,
    /// The steps over the edges of maps that are joined, each of which also leads back.
    pub edges: Vec<Edge>,
    /// Where the player begins.
    pub starts: Vec<Cell>,
    /// The maps that could not be read.
    pub unread: Vec<UnreadMap>,
}

/// One map of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    /// Its name, which no other map has in any case.
    pub name: String,
    /// Its file, as a message should show it.
    pub file: String,
    /// The level's cell that is its own 0,0.
    pub origin: Cell,
    /// In cells.
    pub width: i32,
    /// In cells.
    pub height: i32,
}

/// A map that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnreadMap {
    /// Its name.
    pub name: String,
    /// Its file.
    pub file: String,
    /// Why, and what to do about it.
    pub why: String,
}

/// A door to another place in a game. It is a one-way portal, at cost 1, from each of its entries.
///
/// If it can't be walked over, whoever reads it also bars every side of its cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warp {
    /// What the game calls it.
    pub name: String,
    /// The index of its map.
    pub map: usize,
    /// Its top left cell, which may lie outside its map.
    pub first: Cell,
    /// Its bottom right cell.
    pub last: Cell,
    /// The cells that it is taken from, which as a rule are those beside it. They need not be walkable.
    pub entries: Vec<Cell>,
    /// Where it leads.
    pub landing: Landing,
    /// Whether a script moves the player on from the landing, which may then be in a wall.
    pub is_landing_scripted: bool,
    /// Whether it is a fault if none of its entries can be stood on.
    pub must_be_entered: bool,
}

/// Where a warp leads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Landing {
    /// To this cell.
    At(Cell),
    /// Only the running game knows, or the game ends there. It is a way out, but leads nowhere.
    Unknown,
    /// To a map of this name, which there isn't.
    MissingMap(String),
    /// To something in the map of this index, which has no such thing.
    MissingTarget(usize, String),
    /// To these coordinates of the map of this index, which are outside it.
    Outside(usize, Cell),
}

/// An ordinary step that leaves a map over its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    /// The cell at the edge.
    pub from: Cell,
    /// The side of it that is the edge.
    pub side: Side,
    /// The cell beyond.
    pub to: Cell,
}

impl Map {
    /// The level's cell for one of this map's own.
    pub const fn in_level(&self, own: Cell) -> Cell {
        own.offset(self.origin.x, self.origin.y)
    }

    /// This map's own coordinates for a cell of the level.
    pub const fn own(&self, cell: Cell) -> Cell {
        cell.offset(-self.origin.x, -self.origin.y)
    }

    /// Whether a cell of the level is one of this map's.
    pub fn contains(&self, cell: Cell) -> bool {
        let own = self.own(cell);
        (0..self.width).contains(&own.x) && (0..self.height).contains(&own.y)
    }
}

impl Warp {
    /// Whether it covers a cell.
    pub fn covers(&self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// The cell that it leads to, if it leads to one.
    pub const fn exit(&self) -> Option<Cell> {
        if let Landing::At(cell) = self.landing { Some(cell) } else { None }
    }
}

impl Game {
    /// Gives each map its origin, in rows with void between them, and sorts them to suit. Returns the
    /// size of the level, which is little more than that of its maps, or `None` if they don't fit.
    pub fn lay_out(maps: &mut [Map]) -> Option<Size> {
        maps.sort_by(|a, b| (b.height, b.width, &a.name).cmp(&(a.height, a.width, &b.name)));
        let area: u64 = maps.iter().map(|it| (it.width + 1) as u64 * (it.height + 1) as u64).sum();
        let widest = maps.iter().map(|map| map.width).max()?;
        let square = area.isqrt().min(Size::MAX as u64) as i32;
        [square.max(widest), Size::MAX as i32].into_iter().find_map(|row_width| {
            let (mut next, mut far) = (Cell::default(), Cell::default());
            for map in &mut *maps {
                if next.x + map.width > row_width {
                    next = Cell::new(0, far.y + 1);
                }
                map.origin = next;
                far = Cell::new(far.x.max(next.x + map.width), far.y.max(next.y + map.height));
                next.x += map.width + 1;
            }
            Size::new(far.x as usize, far.y as usize).ok()
        })
    }

    /// The index of the map that a cell is in, or of the one before it if it is between two.
    pub fn map_at(&self, cell: Cell) -> usize {
        let before = |y, x| self.maps.partition_point(|map| (map.origin.y, map.origin.x) <= (y, x));
        let row =
            self.maps.get(before(cell.y, i32::MAX).saturating_sub(1)).map_or(0, |map| map.origin.y);
        before(row, cell.x.max(0)).saturating_sub(1)
    }

    /// The map of a name, in any case.
    pub fn map_named(&self, name: &str) -> Option<&Map> {
        self.maps.iter().find(|map| same_name(&map.name, name))
    }

    /// The map and its own coordinates that `MAP:x,y` means. They may be outside it.
    pub fn parse_spot(&self, text: &str) -> Option<(&Map, Cell)> {
        let (map, rest) = text.rsplit_once(':')?;
        let Place::Cell(own) = Place::from(rest) else { return None };
        Some((self.map_named(map.trim())?, own))
    }

    /// Whether it has several maps, so that a cell has to be named with its map.
    pub const fn has_several_maps(&self) -> bool {
        self.maps.len() + self.unread.len() > 1
    }

    /// How many of a level's portals are the game's own. They come first.
    pub fn portal_count(&self) -> usize {
        self.warp_portals().count() + self.edges.len()
    }

    fn warp_portals(&self) -> impl Iterator<Item = (&Warp, Cell, Cell)> {
        let exits = self.warps.iter().filter_map(|warp| Some((warp, warp.exit()?)));
        let hops =
            exits.flat_map(|(warp, to)| warp.entries.iter().map(move |&from| (warp, from, to)));
        hops.filter(|(_, from, to)| from != to)
    }

    /// Where someone ends up who steps from one cell onto a warp, or over a joined edge.
    pub(crate) fn exit_by_step(&self, from: Cell, onto: Cell) -> Option<Cell> {
        let is_entered = |warp: &&Warp| warp.covers(onto) && warp.entries.contains(&from);
        let over_edge = |&Edge { from: near, side, to: far }: &Edge| {
            [(near, side, far), (far, side.opposite(), near)].into_iter().find_map(
                |(start, side, end)| (start == from && side.of(from) == onto).then_some(end),
            )
        };
        let by_warp = self.warps.iter().filter(is_entered).find_map(Warp::exit);
        by_warp.or_else(|| self.edges.iter().find_map(over_edge))
    }
}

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

    /// The cells that a name may mean in a game, beside a waypoint of just that name: `MAP:x,y`;
    /// `MAP:NAME`, with the map in any case; or each `MAP:NAME` for a bare `NAME`.
    pub(crate) fn cells_in_game(&self, name: &str) -> Vec<Cell> {
        let Some(game) = self.game.as_deref() else { return Vec::new() };
        if let Some((map, own)) = game.parse_spot(name) {
            return Some(map.in_level(own))
                .filter(|&cell| map.contains(cell))
                .into_iter()
                .collect();
        }
        let in_map =
            name.split_once(':').and_then(|(map, rest)| Some((game.map_named(map)?, rest)));
        let bare = in_map.map_or(name, |(_, rest)| rest);
        let is_meant = |listed: &&WaypointSpec| {
            let prefix = listed.name.strip_suffix(bare);
            prefix.is_some_and(|it| {
                it.is_empty() || it.strip_suffix(':').is_some_and(|it| game.map_named(it).is_some())
            }) && in_map.is_none_or(|(map, _)| map.contains(listed.at))
        };
        self.waypoints.iter().filter(is_meant).map(|listed| listed.at).collect()
    }

    /// Names each cell that an agent or an expectation refers to by its map, since the maps are laid
    /// out anew whenever one changes its size.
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
    /// As [`new`](Self::new) does.
    pub fn of_game(plan: Plan, mut settings: Settings, game: Game) -> Result<Self, LevelError> {
        let cost = |cell| settings.legend.tile(plan.glyph(cell)).map_or(1.0, Tile::cost);
        let warps = game.warp_portals().map(|(warp, from, to)| {
            let name = Some(warp.name.clone()).filter(|name| !name.trim().is_empty());
            PortalSpec { one_way: true, name, ..PortalSpec::new(from, to) }
        });
        let edges = game.edges.iter().map(|&Edge { from, to, .. }| PortalSpec {
            cost: cost(from).midpoint(cost(to)),
            ..PortalSpec::new(from, to)
        });
        let portals: Vec<_> = warps.chain(edges).collect();
        settings.portals.splice(..0, portals);
        Self::new(plan, Settings { game: Some(Arc::new(game)), ..settings })
    }

    /// The files of another tool that it was read from, if it was.
    pub fn game(&self) -> Option<&Game> {
        self.settings.game.as_deref()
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
