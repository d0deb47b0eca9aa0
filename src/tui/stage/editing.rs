//! Edits to the running level, and their undoing.

use std::collections::BTreeSet;

use bungalow::grid::Cell;
use bungalow::level::{Edit, Fault, LevelError, Place, Settings};
use bungalow::navigator::Navigator;

use super::{Game, Layer, Stage, has_cone};

impl Stage {
    /// Makes an edit as one step of the history. A pinned route or an agent's place that it would
    /// break is given up or turned into a cell, and the message says so.
    pub(in crate::tui) fn try_edit(&mut self, mut edit: Edit) -> Result<(), LevelError> {
        let (mut remarks, named) = (Vec::new(), room_names(self.level().settings()));
        while !edit.is_empty() {
            let error = match self.apply(edit.clone()) {
                Ok(undo) => {
                    self.history.push(undo);
                    remarks.dedup();
                    for remark in remarks {
                        self.add_remark(remark);
                    }
                    break;
                }
                Err(error) => error,
            };
            let (navigator, before) = (self.navigator(), remarks.len());
            edit = edit.and_settings(navigator.level(), |settings| {
                remarks.extend(
                    error.faults().iter().filter_map(|fault| mend(settings, fault, navigator)),
                );
            });
            if remarks.len() == before {
                return Err(error);
            }
        }
        let kept = room_names(self.level().settings());
        let lost: Vec<_> = named.difference(&kept).take(5).map(String::as_str).collect();
        if kept.len() < named.len() {
            self.add_remark(&format!("No longer named: {}. u undoes it.", lost.join(", ")));
        }
        Ok(())
    }

    /// The same, with a message either way.
    pub(in crate::tui) fn edit(&mut self, edit: Edit, done: impl Into<String>) -> bool {
        self.say(done);
        self.try_edit(edit).map_err(|error| self.warn(format!("Not changed: {error}."))).is_ok()
    }

    pub(in crate::tui) fn edit_settings(
        &mut self,
        done: impl Into<String>,
        change: impl FnOnce(&mut Settings),
    ) -> bool {
        self.edit(Edit::settings(self.level(), change), done)
    }

    pub(in crate::tui) fn toggle_lock(&mut self, door: Cell) {
        let locks = !self.level().tile(door).is_locked();
        let done = format!("{} the door at {door}.", if locks { "Locked" } else { "Unlocked" });
        self.edit(Edit::lock(self.level(), door, locks), done);
        if let Some(reason) = self.agent().reason() {
            self.warn(format!("Stopped: {reason}."));
        }
    }

    pub(in crate::tui) fn undo(&mut self) {
        let Some(edit) = self.history.undo.pop() else {
            return self.say("There is nothing to undo.");
        };
        let redo = self.apply(edit);
        self.history.redo.extend(redo);
        if self.history.reloads.contains(&self.history.undo.len()) {
            self.warn("Undid what was changed in the file from outside. Ctrl-Y brings it back.");
        } else {
            self.say("Undone. Ctrl-Y does it again.");
        }
    }

    pub(in crate::tui) fn redo(&mut self) {
        let Some(edit) = self.history.redo.pop() else {
            return self.say("There is nothing to redo.");
        };
        let undo = self.apply(edit);
        self.history.undo.extend(undo);
        self.say("Done again.");
    }

    fn cone_count(&self) -> usize {
        self.sim.agents().iter().filter(|agent| has_cone(agent.spec())).count()
    }

    /// Every change to the level comes through here.
    pub(super) fn apply(&mut self, edit: Edit) -> Result<Edit, LevelError> {
        self.leave_past();
        let (name, count) = (self.agent().name().to_owned(), self.sim.agents().len());
        let before = self.agent().spec().clone();
        let cones = self.cone_count();
        let undo = self.timeline.apply(&mut self.sim, edit)?;
        // A guard that has just been added shows what it sees.
        if self.cone_count() > cones {
            self.layers.set(Layer::Sight, true);
        }
        let renamed = (self.sim.agents().len() == count).then_some(self.chosen);
        self.chosen = self.sim.agent_named(&name).or(renamed).unwrap_or_else(|| self.sim.lead());
        if (before.fog, before.turns) != (self.agent().spec().fog, self.agent().spec().turns) {
            self.game = Game::new(self.agent());
        }
        let size = self.level().size();
        (self.cursor, self.hover) = (self.cursor.map(|cell| size.clamp(cell)), None);
        self.trail.clear();
        self.fairness.outdate();
        self.document.note_change(self.sim.navigator().level());
        Ok(undo)
    }
}

/// The names that the author has given to rooms, in the list or on the floor.
fn room_names(settings: &Settings) -> BTreeSet<String> {
    let labels = settings.labels.iter().map(|label| label.name().to_owned());
    settings.rooms.iter().map(|room| room.name.clone()).chain(labels).collect()
}

/// Mends a setting that an edit leaves dangling, by the level as it was before, and says how.
fn mend(settings: &mut Settings, fault: &Fault, before: &Navigator) -> Option<&'static str> {
    match fault.setting.as_slice() {
        [table, from, to, ..] if table == "routes" => {
            let pin =
                settings.routes.iter().position(|route| (&route.from, &route.to) == (from, to))?;
            settings.routes.remove(pin);
            Some("A pinned route no longer held, and has gone.")
        }
        [table, number, ..] if table == "agents" => {
            let agent = settings.agents.get_mut(number.parse::<usize>().ok()?)?;
            let ends = agent.at.iter_mut().chain(&mut agent.goal);
            let places = ends.chain(&mut agent.via).chain(&mut agent.patrol);
            let is_meant = |name: &str| fault.unknown_place.as_deref() == Some(name);
            let mut gone = places.filter(|place| place.name().is_some_and(is_meant));
            let (place, cell) =
                gone.find_map(|place| before.locate(&*place).ok().map(|cell| (place, cell)))?;
            *place = Place::Cell(cell);
            Some("An agent's place has gone, so it keeps the cell.")
        }
        _ => None,
    }
}
