//! Changes to a level, as values. Applying one checks no more than it touches.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use super::{Fault, Level, LevelError, Place, Plan, Settings, validate};
use crate::grid::{Cell, Kind, Size, Tile};

/// A change to a level. Applying one gives back the edit that undoes it.
///
/// An edit is made for a level as it stands. If other edits are applied before it, their changes
/// are kept. Where both change the same list of the settings, or the size, the later edit is
/// refused.
///
/// It is plain data, which works with any serde format. In JSON, `{"locks": [[[5, 7], true]]}` locks a door.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use = "an edit does nothing until it is applied"]
pub struct Edit {
    /// A whole new plan.
    pub plan: Option<Plan>,
    /// Cells to paint, each with its new glyph.
    pub cells: Vec<(Cell, char)>,
    /// Whole new settings.
    pub settings: Option<Box<Settings>>,
    /// Doors, each with whether it is to be locked.
    pub locks: Vec<(Cell, bool)>,
    basis: Basis,
}

/// What the plan and the settings were when an edit to them was made.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Basis {
    /// A hash of the plan. It has 32 bits, so that JavaScript's numbers can hold it.
    plan: Option<u32>,
    settings: Option<Box<Settings>>,
}

impl Basis {
    fn hash(plan: &Plan) -> u32 {
        let rows: Vec<_> = (0..plan.size().height()).map(|y| plan.row(y)).collect();
        FxBuildHasher.hash_one(rows) as u32
    }
}

impl Edit {
    /// Changes the settings in any way.
    pub fn settings(level: &Level, change: impl FnOnce(&mut Settings)) -> Self {
        Self::default().and_settings(level, change)
    }

    /// This edit, with a further change to the settings.
    pub fn and_settings(mut self, level: &Level, change: impl FnOnce(&mut Settings)) -> Self {
        if self.settings.is_none() {
            self.settings = Some(Box::new(level.settings().clone()));
            self.basis.settings.clone_from(&self.settings);
        }
        self.fold_parts();
        let mut settings = self.settings.take().unwrap_or_default();
        change(&mut settings);
        self.settings = (*settings != *level.settings()).then_some(settings);
        self.basis.settings.take_if(|_| self.settings.is_none());
        self
    }

    /// Moves the edit's `cells` into its `plan` and its `locks` into its `settings`, where it has
    /// those. Undoing relies on an edit having only one of each pair.
    fn fold_parts(&mut self) {
        if let Some(plan) = &mut self.plan {
            self.cells.drain(..).for_each(|(cell, glyph)| _ = plan.set(cell, glyph));
        }
        if let Some(Settings { locked, .. }) = self.settings.as_deref_mut() {
            for (door, locks) in self.locks.drain(..) {
                _ = if locks { locked.insert(door) } else { locked.remove(&door) };
            }
        }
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

    /// Like [`paint`](Self::paint), with a glyph for each cell. If a cell is given twice, its last
    /// glyph counts.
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
            fit_to_tiles(settings, level.size(), glyph);
        })
    }

    /// Changes the size, keeping the top left corner and filling new cells with a glyph. Waypoints
    /// and portals that are cut off go, with all that depends on them.
    pub fn resize(level: &Level, size: Size, fill: char) -> Self {
        let old = level.plan();
        let glyph = |cell| if old.size().contains(cell) { old.glyph(cell) } else { fill };
        let plan = Plan::from_fn(size, glyph);
        let edit = Self::settings(level, |settings| {
            let lost = settings.waypoints.iter().filter(|waypoint| !size.contains(waypoint.at));
            for name in lost.map(|waypoint| waypoint.name.clone()).collect::<Vec<_>>() {
                settings.remove_waypoint(&name);
            }
            let is_inside =
                |end: &Place| !matches!(*end, Place::Cell(cell) if !size.contains(cell));
            settings.portals.retain(|portal| is_inside(&portal.from) && is_inside(&portal.to));
            fit_to_tiles(settings, size, glyph);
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
fn fit_to_tiles(settings: &mut Settings, size: Size, glyph: impl Fn(Cell) -> char) {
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
            let is_open = |cell| agent.costs.tile(glyph(cell), tile(cell)).is_walkable();
            *start = *settings.geometry.nearest(size, *start, is_open).first().unwrap_or(start);
        }
    }
}

impl Level {
    /// Makes an edit, and returns the one that undoes it.
    ///
    /// # Errors
    /// If the level would not be valid, or if another edit has changed the same part of it since
    /// this one was made. It is then as it was.
    pub fn apply(&mut self, mut edit: Edit) -> Result<Edit, LevelError> {
        edit.fold_parts();
        self.rebase(&mut edit).map_err(LevelError::of)?;
        edit.settings.iter_mut().for_each(|settings| settings.name_cells());
        let rereads = |new: &Settings| {
            new.legend != self.settings.legend || new.geometry != self.settings.geometry
        };
        let is_new_drawing = edit.plan.is_some() || edit.settings.as_deref().is_some_and(rereads);
        let mut glyphs: Vec<_> = edit.cells.iter().map(|&(_, glyph)| glyph).collect();
        let undo = self.exchange(edit);
        if self.is_trivially_valid(&undo) {
            return Ok(undo);
        }
        if is_new_drawing {
            glyphs = self.plan.census().into_iter().map(|(glyph, ..)| glyph).collect();
        }
        glyphs.dedup();
        match LevelError::check(validate::faults(self, glyphs)) {
            Ok(()) => Ok(undo),
            Err(error) => {
                _ = self.exchange(undo);
                Err(error)
            }
        }
    }

    /// Makes an edit keep what other edits have changed since it was made.
    fn rebase(&self, edit: &mut Edit) -> Result<(), Fault> {
        let stale = |part: &str| {
            let message = format!("another edit has changed the {part} since this one was made");
            Fault::new(&[part], message, "make it again, for the level as it is now")
        };
        let Basis { plan, settings } = std::mem::take(&mut edit.basis);
        if plan.is_some_and(|hash| hash != Basis::hash(&self.plan)) {
            return Err(stale("grid"));
        }
        match (settings, &mut edit.settings) {
            (Some(basis), Some(new)) => merge(new, &basis, &self.settings).map_err(stale),
            _ => Ok(()),
        }
    }

    /// Whether the edit that `undo` reverses is valid without a full check: it changed only doors'
    /// locks, and cells that no setting depends on, to valid glyphs.
    fn is_trivially_valid(&self, undo: &Edit) -> bool {
        let is_sound = |cell| validate::glyph_flaw(&self.settings, self.plan.glyph(cell)).is_none();
        let is_door = |cell| self.unlocked_tile(cell).kind() == Kind::Door;
        let cells: HashSet<_> = undo.cells.iter().map(|&(cell, _)| cell).collect();
        undo.is_local()
            && undo.locks.iter().all(|&(door, was_locked)| was_locked || is_door(door))
            && cells.iter().all(|&cell| is_sound(cell))
            && (cells.is_empty() || !self.settings.cells().any(|cell| cells.contains(&cell)))
    }

    /// Puts an edit's parts in place, and returns what they displaced.
    pub(crate) fn exchange(&mut self, mut edit: Edit) -> Edit {
        if let Some(plan) = &mut edit.plan {
            std::mem::swap(plan, &mut self.plan);
            edit.basis.plan = Some(Basis::hash(&self.plan));
        }
        if let Some(settings) = &mut edit.settings {
            std::mem::swap(&mut **settings, &mut self.settings);
            edit.basis.settings = Some(Box::new(self.settings.clone()));
        }
        let locked = &mut self.settings.locked;
        edit.locks.retain_mut(|(door, locks)| {
            *locks = !*locks;
            if *locks { locked.remove(door) } else { locked.insert(*door) }
        });
        edit.cells.retain_mut(|(cell, glyph)| {
            self.plan.set(*cell, *glyph).map(|old| *glyph = old).is_some()
        });
        edit.locks.reverse();
        edit.cells.reverse();
        edit
    }
}

/// A three-way merge: copies into `new` each setting that has changed from `basis` to `now`. The
/// error names a setting that `new` has changed too, to something else.
fn merge(new: &mut Settings, basis: &Settings, now: &Settings) -> Result<(), &'static str> {
    macro_rules! each {
        ($($field:ident),*) => {
            let Settings { $($field),* } = new;
            $(if now.$field != basis.$field && now.$field != *$field {
                if *$field != basis.$field {
                    return Err(stringify!($field));
                }
                $field.clone_from(&now.$field);
            })*
        };
    }
    each! {
        name, captions, geometry, locked, find, legend, labels, waypoints, rooms, links, routes,
        portals, agents, expectations, allowed, game
    }
    Ok(())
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
