//! Edits to the running level, and their undoing.

use std::collections::{BTreeSet, HashSet};

use bungalow::grid::Cell;
use bungalow::level::{AgentSpec, Edit, Fault, LevelError, Place, Settings, listing};
use bungalow::navigator::Navigator;

use super::document::settings_of;
use super::{Layer, Play, Stage, has_cone};

/// Why a game's tiles, warps and objects can't be edited, as a clause.
const GAMES_OWN: &str = "that is in the game's own files. Edit those, and it reloads here. \
                         `bungalow convert` makes a copy to draw on";

impl Stage {
    /// Makes an edit of the user's as one step of the history.
    pub(crate) fn try_edit(&mut self, mut edit: Edit) -> Result<(), String> {
        if self.game().is_some() && self.changes_the_game(&edit) {
            return Err(GAMES_OWN.to_owned());
        }
        let mut pinned = BTreeSet::new();
        if !edit.is_local() && self.game().is_none() {
            let before = self.navigator();
            edit = edit.and_settings(self.level(), |new| pinned = pin_found_names(new, before));
        }
        self.push_edit(edit).map_err(|error| error.to_string())?;
        for (name, cell) in pinned {
            self.add_remark(&format!("{name} is written as {cell}, since a found name can move."));
        }
        Ok(())
    }

    /// Whether an edit is to what a game's own files say, which settings can't hold.
    fn changes_the_game(&self, edit: &Edit) -> bool {
        let is_lost_in_saving = || {
            let mut level = self.level().clone();
            level.apply(edit.clone()).is_ok()
                && settings_of(&self.document.source, &level).is_none()
        };
        edit.plan.is_some() || !edit.cells.is_empty() || self.is_imported() && is_lost_in_saving()
    }

    /// Says why a game's tiles, warps and objects are left as they are.
    pub(crate) fn decline_edit(&mut self) {
        self.say(format!("Not changed: {GAMES_OWN}."));
    }

    /// Applies an edit as one step of the history. If it would break a pinned route, the route is
    /// removed. If it would remove a name that an agent refers to, the agent gets the cell. The
    /// message says so.
    pub(super) fn push_edit(&mut self, mut edit: Edit) -> Result<(), LevelError> {
        let named = room_names(self.settings());
        let mut remarks = Vec::new();
        while !edit.is_empty() {
            let error = match self.apply(edit.clone()) {
                Ok(undo) => {
                    self.history.push(undo);
                    remarks.dedup();
                    self.add_remark(&remarks.join(" "));
                    break;
                }
                Err(error) => error,
            };
            let mended = remarks.len();
            edit = edit.and_settings(self.level(), |settings| {
                let mend = |fault| mend(settings, fault, self.navigator());
                remarks.extend(error.faults().iter().filter_map(mend));
            });
            if remarks.len() == mended {
                return Err(error);
            }
        }
        let kept = room_names(self.settings());
        if kept.len() < named.len() {
            let lost = listing(named.difference(&kept).map(String::as_str));
            self.add_remark(&format!("No longer named: {lost}. u undoes it."));
        }
        Ok(())
    }

    /// Makes an edit, and says that it is done or why not. Returns whether it was made.
    pub(crate) fn edit(&mut self, edit: Edit, done: impl Into<String>) -> bool {
        self.say(done);
        self.try_edit(edit).map_err(|error| self.warn(format!("Not changed: {error}."))).is_ok()
    }

    pub(crate) fn edit_settings(
        &mut self,
        done: impl Into<String>,
        change: impl FnOnce(&mut Settings),
    ) -> bool {
        self.edit(Edit::settings(self.level(), change), done)
    }

    /// Changes the settings as one step, or says why not in the dialog that asked for it.
    pub(crate) fn try_settings(
        &mut self,
        change: impl FnOnce(&mut Settings),
    ) -> Result<(), String> {
        self.try_edit(Edit::settings(self.level(), change))
    }

    pub(crate) fn toggle_lock(&mut self, door: Cell) {
        let locks = !self.level().tile(door).is_locked();
        let verb = if locks { "Locked" } else { "Unlocked" };
        let done = format!("{verb} the door at {}.", self.cell_text(door));
        self.edit(Edit::lock(self.level(), door, locks), done);
        if let Some(reason) = self.agent().reason() {
            self.warn(format!("Stopped: {}.", self.reason_text(reason)));
        }
    }

    pub(crate) fn undo(&mut self) {
        self.leave_past();
        if !self.history.can_undo() {
            return self.say("There is nothing to undo.");
        }
        let step = self.history.pop(&self.document.source, self.sim.navigator().level());
        let Some((edit, is_from_outside)) = step else {
            return self
                .warn("That step no longer fits the game's files. u undoes the one before it.");
        };
        let redo = self.apply(edit);
        self.history.redo.extend(redo);
        if is_from_outside {
            self.warn("Undid what was changed in the file from outside. Ctrl-Y brings it back.");
        } else {
            self.say("Undone. Ctrl-Y does it again.");
        }
    }

    pub(crate) fn redo(&mut self) {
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

    /// Leaves the past and applies an edit, without adding a step to the history. Returns the edit
    /// that undoes it.
    pub(super) fn apply(&mut self, edit: Edit) -> Result<Edit, LevelError> {
        self.leave_past();
        self.finish_planning();
        self.change_level(|stage| stage.timeline.apply(&mut stage.sim, edit))
    }

    /// Runs `change`, which alters the level, and then updates all that depends on the level: the
    /// chosen agent, the cursor, the survey and the document.
    pub(super) fn change_level<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, LevelError>,
    ) -> Result<T, LevelError> {
        let (name, count) = (self.agent().name().to_owned(), self.sim.agents().len());
        let before = self.agent().spec().clone();
        let cones = self.cone_count();
        let outcome = change(self)?;
        // A guard that has just been added shows what it sees.
        if self.cone_count() > cones {
            self.layers.set(Layer::Sight, true);
        }
        let renamed = (self.sim.agents().len() == count).then_some(self.chosen);
        self.chosen = self.sim.agent_named(&name).or(renamed).unwrap_or_else(|| self.sim.lead());
        if (before.fog, before.turns) != (self.agent().spec().fog, self.agent().spec().turns) {
            self.play = Play::new(self.agent());
        }
        let size = self.level().size();
        self.cursor = self.cursor.map(|cell| size.clamp(cell));
        self.hover = None;
        self.trail.clear();
        self.fairness.is_current = false;
        self.document.note_change(self.sim.navigator().level());
        Ok(outcome)
    }
}

/// The names that the author has given to rooms, in the list or on the floor.
fn room_names(settings: &Settings) -> BTreeSet<String> {
    let labels = settings.labels.iter().map(|label| label.name().to_owned());
    settings.rooms.iter().map(|room| room.name.clone()).chain(labels).collect()
}

/// Every place that the settings refer to, with the name of its agent if it has one.
fn places(settings: &mut Settings) -> impl Iterator<Item = (Option<&str>, &mut Place)> {
    let of_agents = settings.agents.iter_mut().flat_map(|agent| {
        let AgentSpec { name, at, goal, via, patrol, .. } = agent;
        let name = name.as_str();
        at.iter_mut().chain(goal).chain(via).chain(patrol).map(move |place| (Some(name), place))
    });
    let ends = settings.portals.iter_mut().flat_map(|portal| [&mut portal.from, &mut portal.to]);
    let routes = settings.expectations.iter_mut().flat_map(|expectation| &mut expectation.route);
    of_agents.chain(ends.chain(routes).map(|place| (None, place)))
}

/// Turns each found name that an edit adds, such as `Room 2` or `w12`, into the cell that it means
/// now, and returns those. After another edit, the name could mean somewhere else.
fn pin_found_names(new: &mut Settings, before: &Navigator) -> BTreeSet<(String, Cell)> {
    let rooms: HashSet<_> = room_names(new).iter().map(|name| name.to_lowercase()).collect();
    let agents = new.agents.iter().map(|agent| agent.name.clone()).chain(["@".to_owned()]);
    let others: HashSet<_> = new.waypoints.iter().map(|it| it.name.clone()).chain(agents).collect();
    let is_found = |name: &&str| !others.contains(*name) && !rooms.contains(&name.to_lowercase());
    let mut old = before.level().settings().clone();
    let old: HashSet<_> = places(&mut old).map(|(agent, place)| (agent, &*place)).collect();
    let pin = |(agent, place): (Option<&str>, &mut Place)| {
        let name = place.name().filter(is_found).filter(|_| !old.contains(&(agent, &*place)))?;
        let pinned = (name.to_owned(), before.locate(&*place).ok()?);
        *place = Place::Cell(pinned.1);
        Some(pinned)
    };
    places(new).filter_map(pin).collect()
}

/// Repairs the setting that `fault` is about, and returns a sentence that says how. `before` has
/// the level from before the edit, in which a removed name can still be looked up.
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
            let is_meant = |name: &str| fault.unknown_place.as_deref() == Some(name);
            let mut gone = agent.places_mut().filter(|place| place.name().is_some_and(is_meant));
            let (place, cell) =
                gone.find_map(|place| before.locate(&*place).ok().map(|cell| (place, cell)))?;
            *place = Place::Cell(cell);
            Some("An agent's place has gone, so it keeps the cell.")
        }
        _ => None,
    }
}
