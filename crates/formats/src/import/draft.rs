//! An imported map's cells and settings while they are being built.

use std::collections::HashSet;

use bungalow_core::grid::{Area, Cell, Side, Size, Tile};
use bungalow_core::level::{Legend, Meaning, Plan, Settings, listing};

use super::scene::Note;
use crate::{Problem, Result};

/// The most kinds of tile in one map, beside plain floor. Each new kind is compared with all the
/// others.
pub(super) const MAX_KINDS: usize = 1000;

/// An imported map that is being built. Its cells have meanings, but no glyphs yet.
pub(crate) struct Draft {
    pub(crate) size: Size,
    /// For each cell, its index in `meanings`.
    cells: Vec<u16>,
    pub(crate) meanings: Vec<Meaning>,
    pub(crate) settings: Settings,
    pub(crate) notes: Vec<Note>,
    /// The classes and properties that have been acted on, so that no note reports them as ignored.
    pub(super) understood: HashSet<String>,
}

impl Default for Draft {
    fn default() -> Self {
        Self::new(Area::from(Cell::default()).size())
    }
}

impl Draft {
    /// A level of plain floor.
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            cells: vec![0; size.area()],
            meanings: vec![Tile::FLOOR.into()],
            settings: Settings::default(),
            notes: Vec::new(),
            understood: HashSet::new(),
        }
    }

    pub(crate) fn meaning(&self, cell: Cell) -> Option<&Meaning> {
        Some(&self.meanings[usize::from(self.cells[self.size.index(cell)?])])
    }

    pub(crate) fn is_walkable(&self, cell: Cell) -> bool {
        self.meaning(cell).is_some_and(|it| it.tile.is_walkable())
    }

    /// Whether a cell can be walked, and bars entry through a side.
    pub(crate) fn bars(&self, cell: Cell, side: Side) -> bool {
        self.meaning(cell).is_some_and(|it| it.tile.is_walkable() && it.tile.bars(side))
    }

    /// Makes a cell one that can be stood on, and neither entered nor left by a step.
    pub(crate) fn isolate(&mut self, cell: Cell) -> Result<()> {
        let Some(index) = self.size.index(cell) else { return Ok(()) };
        self.cells[index] = self.number_of(barred_all_round(Tile::FLOOR).into())?;
        Side::ALL.into_iter().try_for_each(|side| self.bar([side.of(cell)], side.opposite()))
    }

    /// Bars entry to some cells through one side.
    pub(crate) fn bar(&mut self, cells: impl IntoIterator<Item = Cell>, side: Side) -> Result<()> {
        self.change(cells, &|it| it.tile = it.tile.with_no_entry(side, true))
    }

    /// Applies `change` to each of these cells that can be walked. Other cells stay as they are.
    pub(crate) fn change(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        change: &dyn Fn(&mut Meaning),
    ) -> Result<()> {
        let mut becomes = [None; MAX_KINDS + 1];
        let size = self.size;
        for index in cells.into_iter().filter_map(|cell| size.index(cell)) {
            let old = usize::from(self.cells[index]);
            self.cells[index] = match becomes[old] {
                Some(new) => new,
                None => *becomes[old].insert(self.changed(old, change)?),
            };
        }
        Ok(())
    }

    /// The index of the meaning that `change` turns the meaning at index `kind` into.
    fn changed(&mut self, kind: usize, change: &dyn Fn(&mut Meaning)) -> Result<u16> {
        let mut meaning = self.meanings[kind].clone();
        if meaning.tile.is_walkable() {
            change(&mut meaning);
        }
        self.number_of(meaning)
    }

    /// The index of a meaning, which is added if it is new.
    fn number_of(&mut self, meaning: Meaning) -> Result<u16> {
        if let Some(number) = self.meanings.iter().position(|kind| *kind == meaning) {
            return Ok(number as u16);
        }
        if self.meanings.len() > MAX_KINDS {
            let message = "the level has more kinds of tile than the limit of 1,000";
            return Err(Problem::new(message, "use fewer different costs or values"));
        }
        self.meanings.push(meaning);
        Ok(self.meanings.len() as u16 - 1)
    }

    /// Adds the note "`about`: `names`", unless there are no names.
    pub(super) fn note<'n>(
        &mut self,
        about: &'static str,
        names: impl IntoIterator<Item = &'n str>,
    ) {
        let mut seen = HashSet::new();
        let names: Vec<_> = names.into_iter().filter(|&name| seen.insert(name)).collect();
        if !names.is_empty() {
            self.notes.push(Note::new(about, format!("{about}: {}", listing(names))));
        }
    }

    /// Draws the cells into a plan, with their top left corner at `origin`.
    pub(crate) fn draw(&self, plan: &mut Plan, origin: Cell, legend: &mut Legend) {
        let mut glyphs = vec![None; self.meanings.len()];
        for (y, row) in (origin.y..).zip(self.cells.chunks(self.size.width() as usize)) {
            for (glyph, &kind) in plan.row_mut(y)[origin.x as usize..].iter_mut().zip(row) {
                let kind = usize::from(kind);
                *glyph =
                    *glyphs[kind].get_or_insert_with(|| legend.glyph_for(&self.meanings[kind]));
            }
        }
    }
}

/// The tile with entry barred through every side.
pub(crate) fn barred_all_round(tile: Tile) -> Tile {
    Side::ALL.into_iter().fold(tile, |tile, side| tile.with_no_entry(side, true))
}
