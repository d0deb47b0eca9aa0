//! Finds the floor on and around the area that an object covers.

use bungalow_core::grid::{Area, Cell, Side};

use crate::import::Part;

/// The cells of an area that are in a map, or just beside it.
pub(super) fn cells(part: &Part, area: Area) -> impl Iterator<Item = Cell> + use<> {
    area.within(Area::from(part.draft.size).grown(1)).cells()
}

/// Each step or bump onto an area from the floor round it, as the cell outside and the cell inside.
pub(super) fn steps_onto(part: &Part, area: Area) -> impl Iterator<Item = (Cell, Cell)> {
    let geometry = part.draft.settings.geometry;
    let steps =
        cells(part, area).flat_map(move |cell| geometry.sides(cell).map(move |from| (from, cell)));
    steps.filter(move |&(from, cell)| {
        !area.contains(from)
            && part.draft.is_walkable(from)
            && !part.draft.bars(cell, Side::facing(cell, from).unwrap_or(Side::Left))
    })
}

pub(super) fn distance(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// The floor within two cells of an area, for a game that has no grid, whose cells only approximate
/// its shapes. It is empty for any other game.
pub(super) fn floor_near(part: &Part, area: Area) -> impl Iterator<Item = Cell> {
    const SLACK: i32 = 2;
    let near = cells(part, area.grown(SLACK));
    near.filter(|&cell| part.is_gridless && part.draft.is_walkable(cell))
}

/// The floor that leads onto an area only by a diagonal step between two walls.
pub(super) fn squeezes_onto(part: &Part, area: Area) -> impl Iterator<Item = Cell> {
    let is_floor = |cell| part.draft.is_walkable(cell);
    let floor = cells(part, area).filter(move |&cell| is_floor(cell));
    let corners =
        floor.flat_map(|cell| [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|step| (cell, step)));
    let squeezes = corners.filter(move |&(cell, (dx, dy))| {
        !is_floor(cell.offset(dx, 0)) && !is_floor(cell.offset(0, dy))
    });
    squeezes
        .map(|(cell, (dx, dy))| cell.offset(dx, dy))
        .filter(move |&from| is_floor(from) && !area.contains(from))
}
