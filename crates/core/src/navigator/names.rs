//! The author's own waypoints and rooms, which are known without finding any.

use std::collections::{HashMap, HashSet};

use rustc_hash::FxHashMap;

use crate::grid::Cell;
use crate::level::{AgentSpec, Place, Settings};
use crate::waypoints::{WaypointId, is_found_waypoint_name};

/// An index of the waypoints and rooms that the author has written.
#[derive(Debug, Default)]
pub(super) struct Names {
    waypoints: HashMap<String, Cell>,
    /// The cell of each room's waypoint, by the room's name in lower case.
    rooms: HashMap<String, Cell>,
    ids: FxHashMap<Cell, WaypointId>,
    /// The places named by agents that this index can't resolve, such as found rooms.
    pub(super) unresolved: Vec<Place>,
}

impl Names {
    pub(super) fn of(settings: &Settings) -> Self {
        let listed = || settings.waypoints.iter();
        let waypoints: HashMap<_, _> = listed().map(|it| (it.name.clone(), it.at)).collect();
        let rooms = settings.rooms.iter();
        let rooms =
            rooms.filter_map(|it| Some((it.name.to_lowercase(), *waypoints.get(&it.waypoint)?)));
        let ids = listed().enumerate().rev().map(|(index, it)| (it.at, WaypointId::new(index)));
        let mut names =
            Self { rooms: rooms.collect(), waypoints, ids: ids.collect(), unresolved: Vec::new() };
        let places = settings.agents.iter().flat_map(AgentSpec::places).map(|(_, place)| place);
        let unresolved: HashSet<_> = places.filter(|place| !names.resolves(place)).collect();
        names.unresolved = unresolved.into_iter().cloned().collect();
        names
    }

    /// The cell of a name, if no found waypoint or room could be meant by it.
    pub(super) fn cell(&self, place: &Place) -> Option<Cell> {
        let room = |name: &str| self.rooms.get(&name.to_lowercase());
        match place {
            Place::Cell(_) => None,
            Place::Room(name) => room(name),
            Place::Named(name) => self
                .waypoints
                .get(name)
                .or_else(|| room(name).filter(|_| !is_found_waypoint_name(name))),
        }
        .copied()
    }

    fn resolves(&self, place: &Place) -> bool {
        place.name().is_none() || self.cell(place).is_some()
    }

    pub(super) fn waypoint_at(&self, cell: Cell) -> Option<WaypointId> {
        self.ids.get(&cell).copied()
    }
}
