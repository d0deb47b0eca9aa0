//! A grid boiled down to the stretches that an agent moves freely in, and the steps between them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Cell, Flow, Grid, Keys, Regions};

/// A step from one zone into another.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) from: Cell,
    pub(super) to: Cell,
    pub(super) zone: usize,
    /// Whether it is legal only with some more keys.
    pub(super) needs_keys: bool,
}

/// Within a zone every cell leads to every other, and nothing is gained. A door, a key that opens
/// one and a marked cell are each a zone by themselves.
pub(super) struct Zones {
    regions: Regions,
    singles: FxHashMap<Cell, usize>,
    /// For each zone, the ways out of it.
    pub(super) exits: Vec<Vec<Crossing>>,
}

impl Zones {
    pub(super) fn new(grid: &Grid, marked: impl IntoIterator<Item = Cell>) -> Self {
        let (open, wanted) = (grid.clone().with_keys(Keys::ALL), grid.keys_to_fetch());
        let doors = grid.needs().iter().filter(|&(cell, _)| !grid.is_walkable(cell));
        let keys = grid.gives().iter().filter(|&(_, keys)| !(keys & wanted).is_empty());
        let mut singles = FxHashMap::default();
        for cell in doors.chain(keys).map(|(cell, _)| cell).chain(marked) {
            let number = singles.len();
            singles.entry(cell).or_insert(number);
        }
        let is_two_way = |from, to| grid.can_step(from, to) && grid.can_step(to, from);
        let regions =
            Regions::flood(grid, |cell| !singles.contains_key(&cell), is_two_way, |_, _| {});
        let exits = vec![Vec::new(); singles.len() + regions.all().len()];
        let (mut zones, mut joined) = (Self { regions, singles, exits }, FxHashSet::default());
        for from in grid.size().cells().filter(|&cell| open.is_walkable(cell)) {
            let Some(here) = zones.at(from) else { continue };
            for to in open.steps(from, Flow::Away).map(|step| step.cell) {
                let Some(zone) = zones.at(to).filter(|&zone| zone != here) else { continue };
                let needs_keys = !grid.can_step(from, to);
                if needs_keys || joined.insert((here, zone)) {
                    zones.exits[here].push(Crossing { from, to, zone, needs_keys });
                }
            }
        }
        zones
    }

    pub(super) fn at(&self, cell: Cell) -> Option<usize> {
        let region = self.regions.at(cell).map(|region| self.singles.len() + region);
        region.or_else(|| self.singles.get(&cell).copied())
    }
}
