//! Walls and mud that are drawn for the search alone. The level knows nothing of them.

use std::collections::BTreeMap;

use bungalow::grid::{Cell, Tile};
use bungalow::level::Legend;
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::Pathfinder;

use crate::tui::action::Pen;
use crate::tui::editor;
use crate::tui::stage::Stage;

#[derive(Default)]
pub(super) struct Sketch {
    tiles: BTreeMap<Cell, Tile>,
    /// The cells that have changed since the pathfinder was last updated.
    unsynced: Vec<Cell>,
    /// Counts the changes.
    pub(super) revision: u64,
}

impl Pen {
    pub(super) fn tile(self) -> Tile {
        Legend::usual(if self == Self::Wall { '#' } else { '~' }).unwrap_or(Tile::WALL)
    }
}

impl Sketch {
    pub(super) fn count(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn get(&self, cell: Cell) -> Option<Tile> {
        self.tiles.get(&cell).copied()
    }

    /// The tile that a stroke starting on `cell` draws. If the pen's tile is there already, it is
    /// floor, so the stroke erases.
    pub(super) fn ink(&self, pen: Pen, cell: Cell, stage: &Stage) -> Tile {
        let there = self.get(cell).unwrap_or_else(|| stage.level().tile(cell));
        if there == pen.tile() { Tile::FLOOR } else { pen.tile() }
    }

    pub(super) fn draw(&mut self, cell: Cell, tile: Tile, stage: &Stage) {
        let is_as_level = stage.level().tile(cell) == tile;
        let old =
            if is_as_level { self.tiles.remove(&cell) } else { self.tiles.insert(cell, tile) };
        if old != self.get(cell) {
            self.unsynced.push(cell);
            self.revision += 1;
        }
    }

    pub(super) fn clear(&mut self) {
        self.unsynced.extend(std::mem::take(&mut self.tiles).into_keys());
        self.revision += 1;
    }

    /// Puts the sketch into the level, as one step that the editor can undo.
    pub(super) fn keep(&mut self, stage: &mut Stage) {
        if self.tiles.is_empty() {
            return stage.say("Nothing has been drawn. w draws walls, and m mud.");
        }
        let done = "The drawing is in the level now, and not yet saved. u in the editor undoes it.";
        if editor::put_tiles(stage, &self.tiles, done) {
            self.clear();
        }
    }

    /// A pathfinder for an agent's grid with the sketch drawn on it. `None` means that the level's
    /// own pathfinder is to be used.
    pub(super) fn finder(
        &mut self,
        navigator: &Navigator,
        options: &RouteOptions,
        size: usize,
    ) -> Option<Pathfinder> {
        self.unsynced.clear();
        self.tiles.retain(|&cell, _| navigator.level().size().contains(cell));
        if self.tiles.is_empty() {
            let is_plain = *options == RouteOptions::default();
            return if is_plain { None } else { navigator.pathfinder_for(options).ok() };
        }
        let mut small = navigator.pathfinder_for(&options.clone().size(1)).ok()?;
        for (&cell, &tile) in &self.tiles {
            small.set(cell, tile);
        }
        if size == 1 {
            return Some(small);
        }
        Some(Pathfinder::new(small.grid().for_size(size).with_keys(small.grid().keys())))
    }

    /// Applies the newly drawn cells to `finder`, which must be for an agent of size 1. On a large
    /// level this is far quicker than making a new one. Returns false, and changes nothing, if a
    /// cell has left the sketch.
    pub(super) fn update(&mut self, finder: &mut Pathfinder) -> bool {
        let tiles = self.unsynced.iter().map(|&cell| Some((cell, self.get(cell)?)));
        let Some(tiles) = tiles.collect::<Option<Vec<_>>>() else { return false };
        for (cell, tile) in tiles {
            finder.set(cell, tile);
        }
        self.unsynced.clear();
        true
    }
}
