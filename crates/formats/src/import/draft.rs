//! A level as it is being made from a scene.

use std::collections::HashSet;
use std::collections::hash_map::Entry;

use bungalow_core::grid::{Cell, Size, Tile};
use bungalow_core::level::{Level, Meaning, Plan, Settings, listing};

use crate::Problem;

/// The most kinds of tile. Finding each new one goes through all the others.
const MOST_KINDS: usize = 1000;

pub(super) struct Draft<'a> {
    size: Size,
    /// Each cell's place in `kinds`.
    cells: Vec<u16>,
    kinds: Vec<Meaning>,
    pub(super) settings: Settings,
    pub(super) notes: Vec<String>,
    /// The names of the classes and properties that have been given a meaning.
    pub(super) understood: HashSet<&'a str>,
}

impl Draft<'_> {
    /// A level of plain floor.
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            cells: vec![0; size.area()],
            kinds: vec![Tile::FLOOR.into()],
            settings: Settings::default(),
            notes: Vec::new(),
            understood: HashSet::new(),
        }
    }

    pub(super) fn is_walkable(&self, cell: Cell) -> bool {
        let kind = self.size.index(cell).map(|index| usize::from(self.cells[index]));
        kind.is_some_and(|kind| self.kinds[kind].tile.is_walkable())
    }

    /// Changes those of some cells that can be walked. A wall stays as it is.
    pub(super) fn change(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        change: impl Fn(&mut Meaning),
    ) -> Result<(), Problem> {
        let mut changed = rustc_hash::FxHashMap::default();
        let size = self.size;
        for index in cells.into_iter().filter_map(|cell| size.index(cell)) {
            let old = self.cells[index];
            self.cells[index] = match changed.entry(old) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(entry) => {
                    let mut meaning = self.kinds[usize::from(old)].clone();
                    if meaning.tile.is_walkable() {
                        change(&mut meaning);
                    }
                    *entry.insert(self.number_of(meaning)?)
                }
            };
        }
        Ok(())
    }

    fn number_of(&mut self, meaning: Meaning) -> Result<u16, Problem> {
        if let Some(number) = self.kinds.iter().position(|kind| *kind == meaning) {
            return Ok(number as u16);
        }
        if self.kinds.len() > MOST_KINDS {
            let message = "the level has more kinds of tile than the limit of 1,000";
            return Err(Problem::new(message, "use fewer different costs or values"));
        }
        self.kinds.push(meaning);
        Ok(self.kinds.len() as u16 - 1)
    }

    /// Adds a note about some things, if there are any.
    pub(super) fn note<'n>(&mut self, about: &str, names: impl IntoIterator<Item = &'n str>) {
        let mut seen = HashSet::new();
        let mut names = names.into_iter().filter(|&name| seen.insert(name)).peekable();
        if names.peek().is_some() {
            self.notes.push(format!("{about}: {}", listing(names)));
        }
    }

    pub(super) fn finish(mut self) -> Result<(Level, Vec<String>), Problem> {
        let mut glyphs = vec![None; self.kinds.len()];
        let plan = Plan::from_fn(self.size, |cell| {
            let kind = usize::from(self.cells[self.size.at(cell)]);
            *glyphs[kind].get_or_insert_with(|| self.settings.legend.glyph_for(&self.kinds[kind]))
        });
        let level = Level::new(plan, self.settings);
        Ok((level.map_err(|error| Problem::from(&error.faults()[0]))?, self.notes))
    }
}
