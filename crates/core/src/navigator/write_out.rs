//! Writes out all that was found as the author's own.

use super::{Navigator, TooMany};
use crate::level::{Edit, LinkLine, Place, RoomSpec, Settings, WaypointSpec};
use crate::waypoints::Waypoint;

impl Navigator {
    /// The edit that writes out all that was found as the author's own. It changes no room and no
    /// route, it fixes the found names, and after it there is nothing more to find.
    ///
    /// # Errors
    /// If that is more than a million links, or more waypoints than a level may list.
    pub fn write_out_found(&self) -> Result<Edit, TooMany> {
        if self.waypoints().len() > Settings::MOST_WAYPOINTS {
            return Err(TooMany::Waypoints);
        }
        self.count_links()?;
        let edit = Edit::settings(self.level(), |settings| self.add_found(settings));
        let mut level = self.level().clone();
        let written = level.apply(edit.clone()).ok().and_then(|_| Self::new(level).ok());
        let counts = |it: &Self| (it.rooms().len(), it.waypoints().len());
        // The listed rooms and waypoints can part the floor anew, and more is then found.
        Ok(if edit.is_empty() || written.is_some_and(|it| counts(&it) == counts(self)) {
            edit
        } else {
            edit.and_settings(self.level(), |settings| settings.find = false)
        })
    }

    fn add_found(&self, settings: &mut Settings) {
        let name = |id| self.graph().waypoint(id).name.clone();
        let found = || self.waypoints().iter().filter(|waypoint| waypoint.found);
        settings.waypoints.extend(found().map(|it| WaypointSpec::new(&it.name, it.cell)));
        let rooms = self.rooms().iter().filter(|room| room.found);
        settings.rooms.extend(rooms.map(|room| RoomSpec::new(&room.name, name(room.waypoint))));
        for place in settings.places_mut() {
            let Some(unlisted) = place.name().filter(|it| self.waypoint_named(it).is_none()) else {
                continue;
            };
            if let Some(waypoint) = self.merged_room(unlisted) {
                *place = Place::Named(name(waypoint));
            } else if let Some(cell) = self.graph().former_cell(unlisted) {
                *place = Place::Cell(cell);
            }
        }
        if found().next().is_none() {
            return;
        }
        // Left to themselves, the waypoints that were found would link to every other in line. One for
        // which that changes nothing gets no line, and so goes on gaining links as the level grows.
        let as_listed = self.graph().as_if_written(self.grid());
        let is_same = |from: &Waypoint| {
            let targets = as_listed.targets(self.grid(), from.id);
            targets.iter().map(|target| target.0).eq(self.links(from.id).iter().map(|link| link.to))
        };
        let line = |from: &Waypoint| {
            let links = self.links(from.id);
            LinkLine::new(
                &from.name,
                links.iter().map(|link| (name(link.to), link.weight)).collect(),
            )
        };
        settings.links.extend(self.waypoints().iter().filter(|from| !is_same(from)).map(line));
    }
}
