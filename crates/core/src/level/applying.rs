//! Makes an edit, and checks no more than it touches.

use std::collections::HashSet;

use super::edit::Basis;
use super::{Edit, Fault, Level, LevelError, Settings, validate};
use crate::grid::Kind;

impl Level {
    /// Makes an edit, and returns the one that undoes it.
    ///
    /// # Errors
    /// If the level would not be valid, or if another edit has changed the same part of it since
    /// this one was made. It is then as it was.
    pub fn apply(&mut self, mut edit: Edit) -> Result<Edit, LevelError> {
        self.rebase(&mut edit).map_err(LevelError::of)?;
        let is_new_drawing = edit.plan.is_some()
            || edit.settings.as_ref().is_some_and(|new| new.legend != self.settings.legend);
        let mut glyphs: Vec<_> = edit.cells.iter().map(|&(_, glyph)| glyph).collect();
        let undo = self.exchange(edit);
        if is_new_drawing {
            glyphs = self.plan.census().into_iter().map(|(glyph, ..)| glyph).collect();
        }
        glyphs.dedup();
        if self.is_plainly_valid(&undo) {
            return Ok(undo);
        }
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

    /// Whether an edit that has been made only touched cells that nothing stands on, and doors' locks.
    fn is_plainly_valid(&self, undo: &Edit) -> bool {
        let is_known = |cell| self.settings.legend.tile(self.plan.glyph(cell)).is_some();
        let is_door = |cell| self.unlocked_tile(cell).kind() == Kind::Door;
        let cells: HashSet<_> = undo.cells.iter().map(|&(cell, _)| cell).collect();
        undo.is_local()
            && undo.locks.iter().all(|&(door, was_locked)| was_locked || is_door(door))
            && cells.iter().all(|&cell| is_known(cell))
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
        edit.cells.reverse();
        edit
    }
}

/// Gives `new` each setting that has changed from `basis` to `now`. An error names one that it has
/// changed in another way.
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
    each!(
        name,
        captions,
        diagonals,
        locked,
        find,
        legend,
        labels,
        waypoints,
        rooms,
        links,
        routes,
        portals,
        agents,
        expectations
    );
    Ok(())
}
