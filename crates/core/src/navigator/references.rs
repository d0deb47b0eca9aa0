//! Checks the places that agents and pinned routes name, which may need the found rooms and links.

use std::collections::HashSet;

use super::owner::Pins;
use super::{Change, Navigator, PlaceError};
use crate::level::{Fault, LevelError, PinnedRoute, Place, quoted};
use crate::waypoints::WaypointId;

impl Navigator {
    /// Checks the references after an edit. It tests only those that the change could have broken,
    /// and runs the full check if one fails or a pinned route may be affected.
    pub(super) fn recheck_references(&self, change: &Change) -> Result<(), LevelError> {
        let are_pins_safe = !change.moves_found_places || self.level.settings().routes.is_empty();
        let is_there = |place| self.find_place(place).is_some();
        if are_pins_safe && self.names.unresolved.iter().all(is_there) {
            return Ok(());
        }
        self.check_references()
    }

    pub(super) fn check_references(&self) -> Result<(), LevelError> {
        let settings = self.level.settings();
        let routes = settings.routes.iter().filter_map(|route| self.pin(route).err());
        let mut seen = HashSet::new();
        let agents = settings.agents.iter().enumerate();
        let unknown = agents
            .flat_map(|(index, agent)| agent.places().map(move |(key, place)| (index, key, place)))
            .filter(|&(_, _, place)| {
                place.name().is_some() && seen.insert(place) && self.find_place(place).is_none()
            })
            .map(|(index, key, place)| {
                self.unknown_place(&["agents", &index.to_string(), key], key, &place.to_string())
            });
        LevelError::check(routes.chain(unknown).take(LevelError::MAX_FAULTS).collect())
    }

    fn unknown_place(&self, setting: &[&str], key: &str, name: &str) -> Fault {
        let advice = match self.unknown(name) {
            PlaceError::Unknown { advice, .. } => advice,
            error => error.to_string(),
        };
        let message = format!("unknown place {} in `{key}`", quoted(name));
        Fault { unknown_place: Some(name.to_owned()), ..Fault::new(setting, message, advice) }
    }

    pub(super) fn pins(&self) -> &Pins {
        self.pins.get_or_init(|| {
            let sequences =
                self.level.settings().routes.iter().filter_map(|route| self.pin(route).ok());
            sequences
                .map(|sequence| ((sequence[0], sequence[sequence.len() - 1]), sequence))
                .collect()
        })
    }

    /// A pinned route's waypoints, of which there is at least one.
    fn pin(&self, route: &PinnedRoute) -> Result<Vec<WaypointId>, Fault> {
        let setting = ["routes", &route.from, &route.to];
        let end =
            |room: &str, setting: &[&str]| match self.room_meant(&Place::Room(room.to_owned())) {
                Some(room) => Ok(self.rooms()[room].waypoint),
                None => Err(self.unknown_place(setting, "routes", room)),
            };
        let (first, last) = (end(&route.from, &setting[..2])?, end(&route.to, &setting)?);
        let graph = self.graph();
        let sequence: Vec<_> =
            route.waypoints.iter().filter_map(|name| graph.named(name)).collect();
        let name = |id| quoted(&self.graph().waypoint(id).name);
        let title = || format!("the route from {} to {}", quoted(&route.from), quoted(&route.to));
        if sequence.first() != Some(&first) || sequence.last() != Some(&last) {
            let message = format!("{} does not run between those rooms' waypoints", title());
            return Err(Fault::new(
                &setting,
                message,
                format!("start it at {} and end it at {}", name(first), name(last)),
            ));
        }
        let is_linked =
            |leg: &[WaypointId]| self.links(leg[0]).iter().any(|link| link.to == leg[1]);
        let Some(at) = sequence.windows(2).position(|leg| !is_linked(leg)) else {
            return Ok(sequence);
        };
        let (from, to) = (sequence[at], sequence[at + 1]);
        let help = match self.grid().obstacle(graph.cell(from), graph.cell(to)) {
            Some(cell) => {
                format!("{} is in the way; go by another waypoint", self.level.spot(cell))
            }
            None => "add the link under [links], or go by another waypoint".to_owned(),
        };
        let message = format!(
            "{} needs a link from {} to {}, and there is none",
            title(),
            name(from),
            name(to)
        );
        Err(Fault::new(&["routes", &route.from, &route.to, &(at + 1).to_string()], message, help))
    }
}
