//! Changes to a level, as values.

use std::collections::HashMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Level, Place, Plan, Settings};
use crate::grid::{Cell, Kind, Size, Tile};

/// A change to a level. Applying one gives back the edit that undoes it.
///
/// An edit is made for a level as it stands, and keeps what other edits change before it is applied.
/// Where both change one list of the settings, or the size, the later is refused.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use = "an edit does nothing until it is applied"]
pub struct Edit {
    /// A whole new plan, or else some cells of the old one; never both.
    pub plan: Option<Plan>,
    /// Cells to paint, each with its new glyph.
    pub cells: Vec<(Cell, char)>,
    /// New settings, or else some doors to lock or unlock; never both.
    pub settings: Option<Box<Settings>>,
    /// Doors, each with whether it is to be locked.
    pub locks: Vec<(Cell, bool)>,
    pub(super) basis: Basis,
}

/// What the plan and the settings were when an edit to them was made.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Basis {
    pub(super) plan: Option<u64>,
    pub(super) settings: Option<Box<Settings>>,
}

impl Basis {
    pub(super) fn hash(plan: &Plan) -> u64 {
        let rows: Vec<_> = (0..plan.size().height()).map(|y| plan.row(y)).collect();
        FxBuildHasher.hash_one(rows)
    }
}

impl Edit {
    /// Changes the settings in any way.
    pub fn settings(level: &Level, change: impl FnOnce(&mut Settings)) -> Self {
        Self::default().and_settings(level, change)
    }

    /// This edit, with a further change to the settings.
    pub fn and_settings(mut self, level: &Level, change: impl FnOnce(&mut Settings)) -> Self {
        let now = || Box::new(level.settings().clone());
        if self.settings.is_none() {
            self.basis.settings = Some(now());
        }
        let mut settings = self.settings.take().unwrap_or_else(now);
        for (door, locks) in self.locks.drain(..) {
            _ = if locks { settings.locked.insert(door) } else { settings.locked.remove(&door) };
        }
        change(&mut settings);
        self.settings = (*settings != *level.settings()).then_some(settings);
        self.basis.settings.take_if(|_| self.settings.is_none());
        self
    }

    /// Locks or unlocks a door.
    pub fn lock(level: &Level, door: Cell, locked: bool) -> Self {
        let changes = level.settings().locked.contains(&door) != locked;
        Self { locks: changes.then_some((door, locked)).into_iter().collect(), ..Self::default() }
    }

    /// Puts a glyph on cells. A lock or a label that is painted over goes, and an agent that would
    /// start in a wall starts on the nearest floor.
    pub fn paint(level: &Level, cells: impl IntoIterator<Item = Cell>, glyph: char) -> Self {
        Self::draw(level, cells.into_iter().map(|cell| (cell, glyph)))
    }

    /// Like [`paint`](Self::paint), with a glyph for each cell. Of two for one cell, the last counts.
    pub fn draw(level: &Level, cells: impl IntoIterator<Item = (Cell, char)>) -> Self {
        let mut cells: Vec<_> =
            cells.into_iter().filter(|&(cell, _)| level.size().contains(cell)).collect();
        let drawn: HashMap<_, _> = cells.iter().copied().collect();
        cells.retain(|&(cell, glyph)| level.plan().glyph(cell) != glyph && drawn[&cell] == glyph);
        let glyph = |cell| drawn.get(&cell).copied().unwrap_or_else(|| level.plan().glyph(cell));
        let edit = Self { cells, ..Self::default() };
        if !level.settings().cells().any(|cell| drawn.contains_key(&cell)) {
            return edit;
        }
        // A file has no way to say that a label's letter stands on stairs or on a rug.
        let keeps_name = |cell| level.settings().legend.name(glyph(cell)) == level.tile_name(cell);
        edit.and_settings(level, |settings| {
            settings.labels.retain(|label| label.cells().all(|(cell, _)| keeps_name(cell)));
            fit(settings, level.size(), glyph);
        })
    }

    /// Changes the size, keeping the top left corner and filling new cells with a glyph. Waypoints
    /// and portals that are cut off go, with all that depends on them.
    pub fn resize(level: &Level, size: Size, fill: char) -> Self {
        let old = level.plan();
        let plan =
            Plan::from_fn(
                size,
                |cell| if old.size().contains(cell) { old.glyph(cell) } else { fill },
            );
        let edit = Self::settings(level, |settings| {
            let lost = settings.waypoints.iter().filter(|waypoint| !size.contains(waypoint.at));
            for name in lost.map(|waypoint| waypoint.name.clone()).collect::<Vec<_>>() {
                settings.remove_waypoint(&name);
            }
            let is_inside =
                |end: &Place| !matches!(*end, Place::Cell(cell) if !size.contains(cell));
            settings.portals.retain(|portal| is_inside(&portal.from) && is_inside(&portal.to));
            fit(settings, size, |cell| plan.glyph(cell));
        });
        let plan = (size != old.size()).then_some(plan);
        let basis = Basis { plan: plan.as_ref().map(|_| Basis::hash(old)), ..edit.basis };
        Self { plan, basis, ..edit }
    }

    /// Replaces the whole level, as reloading its file does.
    pub fn replace(level: Level) -> Self {
        let (plan, settings) = level.into_parts();
        Self { plan: Some(plan), settings: Some(Box::new(settings)), ..Self::default() }
    }

    /// Whether it changes only glyphs and locks.
    pub const fn is_local(&self) -> bool {
        self.plan.is_none() && self.settings.is_none()
    }

    /// Whether it would change nothing.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// Makes the settings that lie on cells agree with new tiles.
fn fit(settings: &mut Settings, size: Size, glyph: impl Fn(Cell) -> char) {
    let tile = |cell| settings.legend.tile(glyph(cell)).unwrap_or(Tile::VOID);
    settings.locked.retain(|&door| tile(door).kind() == Kind::Door);
    settings.labels.retain(|label| label.cells().all(|(cell, _)| tile(cell) == Tile::FLOOR));
    for agent in &mut settings.agents {
        for place in agent.places_mut() {
            if let Place::Cell(cell) = place {
                *cell = size.clamp(*cell);
            }
        }
        if let Some(Place::Cell(start)) = &mut agent.at {
            *start = size
                .nearest(*start, |cell| agent.costs.tile(glyph(cell), tile(cell)).is_walkable())
                .first()
                .map_or(*start, |&near| near);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_two_glyphs_for_a_cell_the_last_is_drawn() {
        let plan = Plan::from_fn(Size::new(3, 1).unwrap(), |_| '.');
        let level = Level::new(plan, Settings::default()).unwrap();
        let at = |x, glyph| (Cell::new(x, 0), glyph);
        let edit = Edit::draw(&level, [at(0, '#'), at(1, '#'), at(0, '.'), at(1, '~'), at(3, '#')]);
        assert_eq!(edit.cells, [at(1, '~')]);
    }
}
