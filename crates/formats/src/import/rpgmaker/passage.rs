//! Which steps RPG Maker's tiles allow.

use bungalow_core::grid::{Cell, Kind, Side, Size, Tile};
use bungalow_core::level::Meaning;

use super::model::{Event, Map, Tileset};
use crate::Result;
use crate::import::draft::Draft;

/// Bits of a tile's flags. The low four each block one side.
const ALL_SIDES: u32 = 0xf;
/// The tile is drawn above the player, and has no effect on passage.
const STAR: u32 = 0x10;
const COUNTER: u32 = 0x80;
const NO_BOAT_OR_SHIP: u32 = 0x600;

const fn flag(side: Side) -> u32 {
    match side {
        Side::Bottom => 1,
        Side::Left => 2,
        Side::Right => 4,
        Side::Top => 8,
    }
}

/// Which steps a map's tiles allow, by RPG Maker's own rule.
pub(super) struct Passage {
    pub(super) size: Size,
    /// The edges that wrap round to the opposite one.
    pub(super) loops: Vec<Side>,
    /// For each cell, the flags of the topmost tile that affects passage.
    flags: Vec<u32>,
}

impl Passage {
    /// Works out the flags of each cell. A side counts as open if it is open in any state of the
    /// events. `is_displaced` tells whether an event may be gone from its cell.
    pub(super) fn of(
        map: &Map,
        tileset: &Tileset,
        is_displaced: impl Fn(&Event) -> bool,
    ) -> Result<Self> {
        let size = Size::new(map.width, map.height)?;
        let of_tile = |id: i32| tileset.flags.get(id as usize).copied().flatten().unwrap_or(0);
        let of_cell = |index: usize| {
            let id = |plane: usize| map.data.get(plane * size.area() + index).copied().flatten();
            let planes = [3, 2, 1, 0].map(|plane| of_tile(id(plane).unwrap_or(0)));
            let top = planes.into_iter().find(|flags| flags & STAR == 0);
            let counter = planes.into_iter().fold(0, |all, flags| all | flags & COUNTER);
            top.unwrap_or(ALL_SIDES | NO_BOAT_OR_SHIP) | counter
        };
        let mut flags: Vec<_> = (0..size.area()).map(of_cell).collect();
        // Of several tile events on a cell, the first decides.
        for event in map.events.iter().flatten().rev() {
            let Some(index) = size.index(Cell::new(event.x.into(), event.y.into())) else {
                continue;
            };
            let (pages, may_be_absent) = event.live_pages();
            let below = flags[index];
            let tiles =
                pages.iter().map(|page| page.tile().map(of_tile).filter(|it| it & STAR == 0));
            let states = tiles.chain((may_be_absent || is_displaced(event)).then_some(None));
            flags[index] =
                states.fold(u32::MAX, |all, it| all & it.unwrap_or(below)) | below & COUNTER;
        }
        let loops = [(Side::Bottom, 1), (Side::Right, 2)].into_iter();
        let loops = loops.filter(|it| map.scroll_type & it.1 != 0).map(|it| it.0).collect();
        Ok(Self { size, loops, flags })
    }

    fn flags(&self, cell: Cell) -> u32 {
        self.size.index(cell).map_or(ALL_SIDES | NO_BOAT_OR_SHIP, |index| self.flags[index])
    }

    /// The cell on one side of another, round the map if that loops.
    pub(super) fn beside(&self, cell: Cell, side: Side) -> Cell {
        let Cell { x, y } = side.of(cell);
        let wrap = |at: i32, edge, length| {
            if self.loops.contains(&edge) { at.rem_euclid(length) } else { at }
        };
        Cell::new(
            wrap(x, Side::Right, self.size.width()),
            wrap(y, Side::Bottom, self.size.height()),
        )
    }

    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        self.flags(cell) & ALL_SIDES != ALL_SIDES
    }

    /// Whether only a boat or a ship gets there.
    pub(super) fn is_water(&self, cell: Cell) -> bool {
        !self.is_floor(cell) && self.flags(cell) & NO_BOAT_OR_SHIP != NO_BOAT_OR_SHIP
    }

    pub(super) fn is_counter(&self, cell: Cell) -> bool {
        self.flags(cell) & COUNTER != 0
    }

    /// A step needs both the side that it leaves and the side that it enters to be open.
    pub(super) fn is_open(&self, cell: Cell, side: Side) -> bool {
        self.flags(cell) & flag(side) == 0
            && self.flags(self.beside(cell, side)) & flag(side.opposite()) == 0
    }

    pub(super) fn to_draft(&self) -> Result<Draft> {
        let mut draft = Draft::new(self.size);
        let water = Meaning { name: Some("water".to_owned()), ..Kind::Furniture.into() };
        let cells = || self.size.cells();
        draft.change(cells().filter(|&cell| self.is_water(cell)), &|it| it.clone_from(&water))?;
        draft.change(cells().filter(|&cell| !self.is_floor(cell)), &|it| it.tile = Tile::WALL)?;
        for side in Side::ALL {
            let is_barred = |&cell: &Cell| {
                self.is_floor(cell)
                    && !self.is_open(cell, side)
                    && self.is_floor(self.beside(cell, side))
            };
            draft.bar(cells().filter(is_barred), side)?;
        }
        Ok(draft)
    }
}
