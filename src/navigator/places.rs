//! Turns a place into a cell.

use std::collections::HashSet;

use super::{Navigator, Profile};
use crate::grid::{Cell, Size};
use crate::level::{Place, did_you_mean, listing, quoted, same_name};
use crate::waypoints::{WaypointId, is_found_waypoint_name};

/// A place that is not in the level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlaceError {
    /// A cell outside the grid.
    #[error("{cell} is outside the grid, which is {size}: x runs from 0 to {} and y from 0 to {}", size.width() - 1, size.height() - 1)]
    #[non_exhaustive]
    Outside {
        /// The cell.
        cell: Cell,
        /// The grid's size.
        size: Size,
    },
    /// A name that is no waypoint's and no room's.
    #[error("no room or waypoint is named {}; {advice}", quoted(name))]
    #[non_exhaustive]
    Unknown {
        /// The name.
        name: String,
        /// What could have been meant, and which rooms there are.
        advice: String,
    },
}

impl Navigator {
    /// The index of the goal that is cheapest to walk to, for an agent of `size` by `size` cells.
    /// `None` if none can be reached.
    ///
    /// # Errors
    /// If one of the places is not in the level.
    pub fn nearest(
        &mut self,
        from: impl Into<Place>,
        goals: &[Place],
        size: usize,
    ) -> Result<Option<usize>, PlaceError> {
        let from = self.locate(from)?;
        let cells: Vec<_> = goals.iter().map(|goal| self.locate(goal)).collect::<Result<_, _>>()?;
        let wanted: HashSet<_> = cells.iter().collect();
        let path = self.with_router(|router| {
            let is_goal = |cell| wanted.contains(&cell);
            router.query(Profile::of_size(size), |query| query.find_nearest(from, is_goal))
        });
        Ok(path.cells().last().and_then(|end| cells.iter().position(|cell| cell == end)))
    }

    /// The cell of a place. For a room that is its waypoint's.
    ///
    /// # Errors
    /// If there is no such place.
    pub fn locate(&self, place: impl Into<Place>) -> Result<Cell, PlaceError> {
        match place.into() {
            Place::Cell(cell) if self.level.size().contains(cell) => Ok(cell),
            Place::Cell(cell) => Err(PlaceError::Outside { cell, size: self.level.size() }),
            place => self.find_place(&place).ok_or_else(|| self.unknown(&place.to_string())),
        }
    }

    /// Like `locate`, with no time spent on advice. It works out the layout only for a name that
    /// the author's own waypoints and rooms don't settle.
    pub(crate) fn find_place(&self, place: &Place) -> Option<Cell> {
        let Some(name) = place.name() else { return self.locate(place).ok() };
        if let Some(cell) = self.names.cell(place) {
            return Some(cell);
        }
        let room = self.room_meant(place).map(|room| self.rooms()[room].waypoint);
        if let Some(id) = room.or_else(|| self.merged_room(name)) {
            return Some(self.layout().graph.cell(id));
        }
        Some(self.waypoint(self.waypoint_meant(place)?).cell)
    }

    fn waypoint_meant(&self, place: &Place) -> Option<WaypointId> {
        let Place::Named(name) = place else { return None };
        // Locks add waypoints, and those can only have such names.
        if is_found_waypoint_name(name) { self.graph() } else { &self.layout().graph }.named(name)
    }

    /// The waypoint of a found room that is now part of another.
    pub(super) fn merged_room(&self, name: &str) -> Option<WaypointId> {
        self.layout().merged.iter().find(|room| same_name(&room.0, name)).map(|room| room.1)
    }

    /// The number in [`rooms`](Self::rooms) of the room that a place names, if it names one.
    pub fn room_meant(&self, place: &Place) -> Option<usize> {
        let name = place.name()?;
        if self.waypoint_meant(place).is_some() {
            return None;
        }
        self.rooms().iter().position(|room| same_name(&room.name, name))
    }

    pub(super) fn unknown(&self, name: &str) -> PlaceError {
        let rooms = self.rooms().iter().map(|room| room.name.as_str());
        let waypoints = self.waypoints().iter().map(|waypoint| waypoint.name.as_str());
        let guess = did_you_mean(name, rooms.clone().chain(waypoints.clone()));
        let known =
            format!("the rooms are {}; the waypoints are {}", listing(rooms), listing(waypoints));
        let advice = if guess.ends_with('?') { format!("{guess} ({known})") } else { known };
        PlaceError::Unknown { name: name.to_owned(), advice }
    }
}
