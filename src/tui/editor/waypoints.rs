//! Adding, moving and deleting waypoints, and naming rooms.

use bungalow::grid::Cell;
use bungalow::level::{Edit, Place, RoomSpec, Settings, WaypointSpec};

use crate::tui::dialogs::Prompt;
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// The edit that must come before changing the named waypoints. If any of them was found, it writes
/// all found waypoints into the level, since the others would otherwise be found anew in other
/// places. It is empty if all are the author's.
fn adoption_for(stage: &Stage, names: &[&str]) -> Result<Edit, String> {
    if names.iter().all(|name| stage.settings().waypoint(name).is_some()) {
        return Ok(Edit::default());
    }
    stage.navigator().write_out_found().map_err(|error| error.to_string())
}

/// Changes the settings as one edit, after writing out the found waypoints if `names` has any. See
/// [`adoption_for`].
pub(super) fn edit_adopting(
    stage: &mut Stage,
    names: &[&str],
    done: String,
    change: impl FnOnce(&mut Settings),
) {
    match adoption_for(stage, names) {
        Ok(edit) => {
            let remark =
                if edit.is_empty() { "" } else { " The found waypoints are now your own." };
            stage.edit(edit.and_settings(stage.level(), change), done + remark);
        }
        Err(why) => stage.warn(why),
    }
}

/// A waypoint's settings, whether it is the author's or was found.
pub(super) fn spec(stage: &Stage, name: &str) -> Option<WaypointSpec> {
    let found = || Some(WaypointSpec::new(name, stage.navigator().waypoint_named(name)?.cell));
    stage.settings().waypoint(name).cloned().or_else(found)
}

/// The edit that gives a waypoint new settings. If its name changes, every reference to it is
/// renamed too.
pub(super) fn replacing(stage: &Stage, name: &str, new: &WaypointSpec) -> Result<Edit, String> {
    Ok(adoption_for(stage, &[name])?.and_settings(stage.level(), |settings| {
        if let Some(spec) = settings.waypoints.iter_mut().find(|spec| spec.name == name) {
            spec.clone_from(new);
            name.clone_into(&mut spec.name);
            settings.rename_waypoint(name, &new.name);
        }
    }))
}

/// The names for a waypoint that are not in use: A, B, C… and then w1, w2…
pub(super) fn spare_names(stage: &Stage) -> impl Iterator<Item = String> {
    let letters = ('A'..='Z')
        .filter(|&letter| stage.settings().legend.get(letter).is_none())
        .map(String::from);
    let names = letters.chain((1..usize::MAX).map(|number| format!("w{number}")));
    names.filter(|name| stage.navigator().locate(Place::Named(name.clone())).is_err())
}

fn spare_name(stage: &Stage) -> String {
    spare_names(stage).next().unwrap_or_default()
}

/// Returns the name of the waypoint on a cell, to be dragged. If there is none, it adds one and
/// returns `None`.
pub(super) fn take_or_add(stage: &mut Stage, cell: Cell) -> Option<String> {
    if let Some(name) = stage.waypoint_at(cell) {
        return Some(name.to_owned());
    }
    if stage.is_floor(cell) {
        let name = spare_name(stage);
        stage.edit_settings(format!("Added waypoint {name}. n renames it."), |settings| {
            settings.waypoints.push(WaypointSpec::new(name, cell));
        });
    } else {
        stage.warn("A waypoint needs floor.");
    }
    None
}

pub(super) fn move_to(stage: &mut Stage, name: &str, to: Cell) {
    if let Some(other) = stage.own_waypoint_at(to) {
        return stage.warn(format!("Waypoint {other} is there already."));
    }
    let done = format!("Moved waypoint {name} to {}.", stage.cell_text(to));
    edit_adopting(stage, &[name], done, |settings| {
        if let Some(waypoint) = settings.waypoints.iter_mut().find(|it| it.name == name) {
            waypoint.at = to;
        }
    });
}

pub(super) fn remove(stage: &mut Stage, name: &str) {
    if stage.settings().waypoint(name).is_none() {
        return stage
            .say("That waypoint is found from the plan. To change it, adopt it: m, then a.");
    }
    stage.edit_settings(format!("Deleted waypoint {name}."), |settings| {
        settings.remove_waypoint(name);
    });
}

/// Asks for the name of the room that a cell is in. On a waypoint that has none, it starts a new room.
pub(super) fn name_room(stage: &mut Stage, cell: Cell) -> Next {
    let navigator = stage.navigator();
    let around = navigator.room_at(cell).map(|room| &navigator.rooms()[room]);
    let own = navigator.waypoint_at(cell).filter(|waypoint| !waypoint.found);
    let Some(waypoint) = own.or_else(|| navigator.waypoint(around?.waypoint)) else {
        stage.warn("A room needs a waypoint. Add one here first.");
        return Next::Stay;
    };
    let room = navigator.rooms().iter().find(|room| room.waypoint == waypoint.id);
    let old = room.map(|room| room.name.clone());
    let marker = if waypoint.found { spare_name(stage) } else { waypoint.name.clone() };
    let spec = WaypointSpec::new(marker, waypoint.cell);
    let suggestion = old.clone().unwrap_or_default();
    let accept = move |name: &str, stage: &mut Stage| {
        let mut is_added = false;
        stage.try_settings(|settings| {
            // Left on the floor, the old name would be a room of its own.
            let replaced = old.as_deref().filter(|&old| !name.is_empty() && old != name);
            settings.labels.retain(|label| Some(label.name()) != replaced);
            match old.as_deref().filter(|old| settings.room(old).is_some()) {
                Some(old) if name.is_empty() => settings.remove_room(old),
                Some(old) => settings.rename_room(old, name),
                None if name.is_empty() => {}
                None => {
                    is_added = settings.waypoint(&spec.name).is_none();
                    settings.waypoints.extend(is_added.then(|| spec.clone()));
                    settings.rooms.push(RoomSpec::new(name, &spec.name));
                }
            }
        })?;
        if is_added {
            let at = stage.cell_text(spec.at);
            stage.add_remark(&format!("Added waypoint {} at {at} to mark {name}.", spec.name));
        }
        Ok(Next::Stay)
    };
    Prompt::new("The room's name", suggestion, accept)
        .help("With no name, it is no longer a listed room.")
        .into()
}
