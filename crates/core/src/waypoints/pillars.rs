//! Tells pillars from the walls that part rooms.
//!
//! A block of wall is a *pillar* if it stands free, and is too slim or too solid to have a room in
//! it. It counts as wall after all if it only fills part of a gap in another wall.

use super::doorways::{THICKEST, WIDEST};
use crate::grid::{Cell, Direction, Grid, Kind, Tile};

/// A block that counts as wall can make the next block count as wall too, as along a row of
/// windows. This is the most rounds of that.
const LONGEST_ROW: usize = 4;

/// The grid with its pillars turned into furniture, which forms no doorways. `None` if it has no
/// pillar.
pub(super) fn as_furniture(grid: &Grid) -> Option<Grid> {
    let size = grid.size();
    let mut is_wall: Vec<_> = size.cells().map(|cell| is_built(grid, cell)).collect();
    let mut blocks = free_blocks(grid, &mut is_wall);
    for _ in 0..LONGEST_ROW {
        let count = blocks.len();
        blocks.retain(|block| {
            let is_in_wall = block.iter().any(|&cell| continues_a_wall(grid, &is_wall, cell));
            for &cell in block.iter().filter(|_| is_in_wall) {
                is_wall[size.at(cell)] = true;
            }
            !is_in_wall
        });
        if blocks.len() == count {
            break;
        }
    }
    if blocks.is_empty() {
        return None;
    }
    let mut tiles: Vec<_> = grid.tiles().collect();
    for cell in blocks.into_iter().flatten() {
        tiles[size.at(cell)] = Tile::new(Kind::Furniture);
    }
    Some(grid.with_tiles(tiles))
}

/// Whether a cell is part of a wall, as doors, windows and void are too.
fn is_built(grid: &Grid, cell: Cell) -> bool {
    !matches!(grid.tile(cell).kind(), Kind::Floor | Kind::Furniture)
}

/// The cells of each block that could be a pillar. These cells are cleared in `is_wall`.
fn free_blocks(grid: &Grid, is_wall: &mut [bool]) -> Vec<Vec<Cell>> {
    let size = grid.size();
    let (mut blocks, mut block) = (Vec::new(), Vec::new());
    let mut is_new = is_wall.to_vec();
    for first in size.cells() {
        if !std::mem::take(&mut is_new[size.at(first)]) {
            continue;
        }
        let (mut low, mut high) = (first, first);
        let mut stands_free = true;
        let mut next = 0;
        block.push(first);
        while let Some(&cell) = block.get(next) {
            next += 1;
            (low.x, high.x, high.y) = (low.x.min(cell.x), high.x.max(cell.x), high.y.max(cell.y));
            stands_free &= grid.tile(cell).kind() != Kind::Door;
            for near in grid.geometry().around(cell) {
                match size.index(near) {
                    Some(index) if std::mem::take(&mut is_new[index]) => block.push(near),
                    Some(_) => {}
                    None => stands_free = false,
                }
            }
        }
        let (width, height) = (high.x - low.x + 1, high.y - low.y + 1);
        if stands_free && (width.min(height) <= THICKEST || block.len() as i32 == width * height) {
            for &cell in &block {
                is_wall[size.at(cell)] = false;
            }
            blocks.push(block.clone());
        }
        block.clear();
    }
    blocks
}

/// Whether a cell of a block looks across a gap at the end of a wall, and has something built just
/// beyond the block's other end too.
fn continues_a_wall(grid: &Grid, is_wall: &[bool], cell: Cell) -> bool {
    let wall = |cell: Cell| grid.size().index(cell).is_some_and(|index| is_wall[index]);
    let ray = |from: Cell, way: Direction| {
        std::iter::successors(Some(from.step(way)), move |cell| Some(cell.step(way)))
    };
    let past_a_gap = |from: Cell, way: Direction| {
        let built = ray(from, way).take(WIDEST as usize + 1).find(|&at| is_built(grid, at));
        built.filter(|&built| built != from.step(way))
    };
    Direction::STRAIGHT.into_iter().any(|way| {
        let is_wall_end = |end: Cell| {
            let sides = [1, 3].map(|turns| Direction::STRAIGHT[(way.index() + turns) % 4]);
            let beside = |side| ray(end, side).take(THICKEST as usize).take_while(|&at| wall(at));
            let thickness = 1 + sides.into_iter().flat_map(beside).count();
            wall(end) && wall(end.step(way)) && thickness <= THICKEST as usize
        };
        let is_closed_behind = || {
            let within = |at: &Cell| grid.size().contains(*at) && is_built(grid, *at);
            let last = ray(cell, way.opposite()).take_while(within).last().unwrap_or(cell);
            past_a_gap(last, way.opposite()).is_some()
        };
        past_a_gap(cell, way).is_some_and(is_wall_end) && is_closed_behind()
    })
}
