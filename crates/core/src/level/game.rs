//! The maps of a game, which lie side by side in one level, and the ways between them.
//!
//! All of it is read from the game's own files, and none is ever written. A cell is always one of
//! the level's; a [`Spot`](super::Spot) shows it as the game's maker knows it, in its own map.

use serde::{Deserialize, Serialize};

use super::{Place, same_name};
use crate::grid::{Area, Cell, Cells, Geometry, Pay, Side, Size};

/// What a level knows of the files of another tool that it was read from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// Its maps, as [`lay_out`](Self::lay_out) has left them.
    pub maps: Vec<Map>,
    /// Its doors, sound or broken.
    pub warps: Vec<Warp>,
    /// The steps over the edges of maps that are joined, each of which also leads back.
    pub edges: Vec<Edge>,
    /// How the steps over edges are paid for. With [`Pay::Entering`], each direction is a portal of
    /// its own.
    pub pay: Pay,
    /// The shape of the cells that its maps were laid out and joined for.
    pub cells: Cells,
    /// Where the player begins.
    pub starts: Vec<Cell>,
    /// The maps that could not be read.
    pub unread: Vec<UnreadMap>,
}

/// One map of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    /// Its name, which no other map has, ignoring case.
    pub name: String,
    /// What its maker calls it, where the name is only a number.
    pub title: Option<String>,
    /// Its file, as a message should show it.
    pub file: String,
    /// The level's cell that is its own 0,0.
    pub origin: Cell,
    /// Its width in cells.
    pub width: i32,
    /// Its height in cells.
    pub height: i32,
}

/// A map that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnreadMap {
    /// Its name.
    pub name: String,
    /// Its file.
    pub file: String,
    /// Why it could not be read, and what to do about it.
    pub why: String,
}

/// A door to another place in a game. It is a one-way portal, at cost 1, from each of its entries.
///
/// If a warp can't be walked over, the reader of the game's files also bars the way onto its cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warp {
    /// What the game calls it.
    pub name: String,
    /// The index of its map.
    pub map: usize,
    /// The cells that it covers, which may lie outside its map.
    pub area: Area,
    /// Whether it is a further stretch of the warp before it, which walls have parted.
    pub is_continuation: bool,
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
    /// To a map of this name, which does not exist.
    MissingMap(String),
    /// To a target of this name in the map of this index, where no such target exists.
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
    /// The way that the step points: -1, 0 or 1 to the right and down. Up to three steps cross one
    /// side from a hexagon.
    pub way: (i32, i32),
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

    /// The level's cells that are this map's.
    pub const fn area(&self) -> Area {
        Area { first: self.origin, last: self.origin.offset(self.width - 1, self.height - 1) }
    }

    /// Its name, followed by its title if it has one, as in `Map012 (Harbour)`.
    pub fn label(&self) -> String {
        let titled = |title| format!("{} ({title})", self.name);
        self.title.as_ref().map_or_else(|| self.name.clone(), titled)
    }
}

impl Warp {
    /// Whether the game's maker would count it as a warp: it is meant to lead somewhere that the
    /// files tell, and is not a part of another.
    pub fn is_counted(&self) -> bool {
        !self.is_continuation && self.landing != Landing::Unknown
    }

    /// The cell that it leads to, if it leads to one.
    pub const fn exit(&self) -> Option<Cell> {
        if let Landing::At(cell) = self.landing { Some(cell) } else { None }
    }
}

impl Game {
    /// Gives each map its origin, in rows with void between them, and sorts them to suit. Returns the
    /// size of the level, which is little more than that of its maps, or `None` if they don't fit.
    pub fn lay_out(maps: &mut [Map], cells: Cells) -> Option<Size> {
        // Hexagons keep their neighbours only at even offsets.
        let after = |end: i32| end + 1 + i32::from(cells.is_hex() && end % 2 == 0);
        maps.sort_unstable_by(|a, b| {
            (b.height, b.width, &a.name).cmp(&(a.height, a.width, &b.name))
        });
        let area: u64 = maps.iter().map(|it| (it.width + 1) as u64 * (it.height + 1) as u64).sum();
        let widest = maps.iter().map(|map| map.width).max()?;
        let square = area.isqrt().min(Size::MAX as u64) as i32;
        [square.max(widest), Size::MAX as i32].into_iter().find_map(|row_width| {
            let (mut next, mut far) = (Cell::default(), Cell::default());
            for map in &mut *maps {
                if next.x + map.width > row_width {
                    next = Cell::new(0, after(far.y));
                }
                map.origin = next;
                far = Cell::new(far.x.max(next.x + map.width), far.y.max(next.y + map.height));
                next.x = after(next.x + map.width);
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

    /// The map of a name, ignoring case, or else the only map with that title.
    pub fn map_named(&self, name: &str) -> Option<&Map> {
        let is_titled = |map: &&Map| map.title.as_ref().is_some_and(|it| same_name(it, name));
        let mut titled = self.maps.iter().filter(is_titled);
        let by_title = || titled.next().filter(|_| titled.next().is_none());
        self.maps.iter().find(|map| same_name(&map.name, name)).or_else(by_title)
    }

    /// The cell of a named map that most starts, warps and edges lead to.
    pub(crate) fn entrance(&self, map: &str) -> Option<Cell> {
        let area = self.map_named(map)?.area();
        let edges = self.edges.iter().flat_map(|edge| [edge.from, edge.to]);
        let ways = self.starts.iter().copied().chain(self.warps.iter().filter_map(Warp::exit));
        let mut cells: Vec<_> = ways.chain(edges).filter(|&cell| area.contains(cell)).collect();
        cells.sort_unstable();
        cells.chunk_by(Cell::eq).max_by_key(|same| same.len()).map(|same| same[0])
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

    /// How many of its warps [are counted](Warp::is_counted).
    pub fn warp_count(&self) -> usize {
        self.warps.iter().filter(|warp| warp.is_counted()).count()
    }

    /// How many of a level's portals are the game's own. They come first.
    pub fn portal_count(&self) -> usize {
        self.warp_portals().count()
            + self.edges.len() * if self.pay == Pay::Entering { 2 } else { 1 }
    }

    pub(super) fn warp_portals(&self) -> impl Iterator<Item = (&Warp, Cell, Cell)> {
        let exits = self.warps.iter().filter_map(|warp| Some((warp, warp.exit()?)));
        let hops =
            exits.flat_map(|(warp, to)| warp.entries.iter().map(move |&from| (warp, from, to)));
        hops.filter(|(_, from, to)| from != to)
    }

    /// Where someone ends up who steps from one cell onto a warp, or over a joined edge.
    pub(crate) fn exit_by_step(&self, from: Cell, onto: Cell) -> Option<Cell> {
        let is_entered = |warp: &&Warp| warp.area.contains(onto) && warp.entries.contains(&from);
        let geometry = Geometry::default().with_cells(self.cells);
        let leads_over = |start, dx, dy| start == from && geometry.towards(from, dx, dy) == onto;
        let over_edge = |&Edge { from: near, way: (dx, dy), to: far, .. }: &Edge| {
            leads_over(near, dx, dy).then_some(far).or(leads_over(far, -dx, -dy).then_some(near))
        };
        let by_warp = self.warps.iter().filter(is_entered).find_map(Warp::exit);
        by_warp.or_else(|| self.edges.iter().find_map(over_edge))
    }
}
