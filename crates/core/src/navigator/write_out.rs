//! Makes the edit that adds the found waypoints, rooms and links to a level's settings.

use super::{Navigator, TooMany};
use crate::level::{Edit, LinkLine, Place, RoomSpec, Settings, WaypointSpec};
use crate::waypoints::Waypoint;

pub(super) fn found(navigator: &Navigator) -> Result<Edit, TooMany> {
    if navigator.waypoints().len() > Settings::MAX_WAYPOINTS {
        return Err(TooMany::Waypoints);
    }
    navigator.count_links()?;
    let edit = Edit::settings(navigator.level(), |settings| add_found(navigator, settings));
    let mut level = navigator.level().clone();
    let written = level.apply(edit.clone()).ok().and_then(|_| Navigator::new(level).ok());
    let counts = |it: &Navigator| (it.rooms().len(), it.waypoints().len());
    // Once listed, the rooms and waypoints may divide the floor differently, so that more would be
    // found. In that case, turn `find` off.
    Ok(if edit.is_empty() || written.is_some_and(|it| counts(&it) == counts(navigator)) {
        edit
    } else {
        edit.and_settings(navigator.level(), |settings| settings.find = false)
    })
}

fn add_found(navigator: &Navigator, settings: &mut Settings) {
    let name = |id| navigator.graph().waypoint(id).name.clone();
    let found = || navigator.waypoints().iter().filter(|waypoint| waypoint.found);
    settings.waypoints.extend(found().map(|it| WaypointSpec::new(&it.name, it.cell)));
    let rooms = navigator.rooms().iter().filter(|room| room.found);
    settings.rooms.extend(rooms.map(|room| RoomSpec::new(&room.name, name(room.waypoint))));
    for place in settings.places_mut() {
        let Some(unlisted) = place.name().filter(|it| navigator.waypoint_named(it).is_none())
        else {
            continue;
        };
        if let Some(waypoint) = navigator.merged_room(unlisted) {
            *place = Place::Named(name(waypoint));
        } else if let Some(cell) = navigator.graph().former_cell(unlisted) {
            *place = Place::Cell(cell);
        }
    }
    if found().next().is_none() {
        return;
    }
    // A listed waypoint with no `[links]` line links to every other in a straight line, so write
    // out the links that each has now. A waypoint whose links would be the same anyway gets no
    // line, and so goes on gaining links as the level grows.
    let as_listed = navigator.graph().as_if_written(navigator.grid());
    let is_same = |from: &Waypoint| {
        let targets = as_listed.targets(navigator.grid(), from.id);
        targets
            .iter()
            .map(|target| target.0)
            .eq(navigator.links(from.id).iter().map(|link| link.to))
    };
    let line = |from: &Waypoint| {
        let links = navigator.links(from.id);
        LinkLine::new(&from.name, links.iter().map(|link| (name(link.to), link.weight)).collect())
    };
    settings.links.extend(navigator.waypoints().iter().filter(|from| !is_same(from)).map(line));
}
