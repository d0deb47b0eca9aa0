//! Turns a place into a cell.

use super::Navigator;
use crate::grid::{Cell, Portal, Size};
use crate::level::{AgentSpec, Game, Place, PortalSpec, did_you_mean, listing, quoted, same_name};
use crate::waypoints::{WaypointId, is_found_name, is_found_waypoint_name};

/// A place, an agent or a key that is not in the level.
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
    /// A name that is no agent's.
    #[error("no agent is named {}; {advice}", quoted(name))]
    #[non_exhaustive]
    NoAgent {
        /// The name.
        name: String,
        /// What could have been meant.
        advice: String,
    },
    /// An agent of several cells, on hexagons.
    #[error("a size has no meaning on hexagons, which make no square to stand on; leave it out")]
    SizeOnHexagons,
    /// A name that is no key's.
    #[error("no key is named {}; {advice}", quoted(name))]
    #[non_exhaustive]
    NoKey {
        /// The name.
        name: String,
        /// What could have been meant.
        advice: String,
    },
}

impl Navigator {
    /// The cell of a place. For a room that is its waypoint's. A name that is no waypoint's and no
    /// room's may be an agent's, and means where that starts; `@` is `you`, or a game's start.
    /// The name of a game's map means where most ways into it lead.
    ///
    /// # Errors
    /// If there is no such place.
    pub fn locate(&self, place: impl Into<Place>) -> Result<Cell, PlaceError> {
        match place.into() {
            Place::Cell(cell) if self.level.size().contains(cell) => Ok(cell),
            Place::Cell(cell) => Err(PlaceError::Outside { cell, size: self.level.size() }),
            place => {
                let cell = self.find_place(&place).or_else(|| self.start_named(place.name()?));
                cell.ok_or_else(|| self.unknown(&place.to_string()))
            }
        }
    }

    /// The settings of the portal that leads from one cell to another; of several, the cheapest.
    pub fn portal_between(&self, from: Cell, to: Cell) -> Option<&PortalSpec> {
        let leads =
            |it: &Portal| it.ends() == (from, to) || it.ends() == (to, from) && !it.is_one_way();
        let portals = self.grid().portals().iter().zip(&self.level.settings().portals);
        let fitting = portals.filter(|(portal, _)| leads(portal)).map(|(_, spec)| spec);
        fitting.min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    fn start_named(&self, name: &str) -> Option<Cell> {
        let name = if name == "@" { AgentSpec::YOU } else { name };
        let agent = self.level.settings().agents.iter().find(|agent| agent.name == name);
        let of_game =
            || self.level.game().filter(|_| name == AgentSpec::YOU)?.starts.first().copied();
        agent.map(|agent| self.start_of(agent)).or_else(of_game)
    }

    /// The cell that an agent starts on: its `at`, or else a default for the level.
    pub(crate) fn start_of(&self, agent: &AgentSpec) -> Cell {
        /// On a grid with more cells than this, finding the rooms takes too long just to place an
        /// agent that has no `at`.
        const LARGE_GRID: usize = 512 * 512;
        let size = self.grid().size();
        let first_room = || Some(self.rooms().first()?.cell);
        let mut written = self.level.settings().waypoints.iter();
        let first_waypoint =
            || written.find(|it| !is_found_waypoint_name(&it.name)).map(|it| it.at);
        let is_one_map = self.level.whole_game().is_none();
        let found_room = || (is_one_map && size.area() <= LARGE_GRID).then(first_room).flatten();
        let by_default = || {
            let start = self.level.game().and_then(|game| game.starts.first().copied());
            start.or_else(found_room).or_else(first_waypoint)
        };
        let middle = Cell::new(size.width() / 2, size.height() / 2);
        agent.at.as_ref().map_or_else(by_default, |place| self.find_place(place)).unwrap_or(middle)
    }

    /// The cell of a place. Unlike [`locate`](Self::locate), it builds no error message and does
    /// not take agents' names. It finds the rooms only if the author's own names don't resolve the
    /// place.
    pub(crate) fn find_place(&self, place: &Place) -> Option<Cell> {
        let Some(name) = place.name() else { return self.locate(place).ok() };
        if let Some(cell) = self.names.cell(place) {
            return Some(cell);
        }
        // Finding the rooms of a game takes long, so do that only for a name like `Room 2` or `w12`.
        if self.level.game().is_some() && !is_found_name(name) && !is_found_waypoint_name(name) {
            return self.cell_in_game(name);
        }
        let room = self.room_meant(place).map(|room| self.rooms()[room].waypoint);
        if let Some(id) = room.or_else(|| self.merged_room(name)) {
            return Some(self.layout().graph.cell(id));
        }
        let waypoint = self.waypoint_meant(place).map(|id| self.graph().cell(id));
        waypoint.or_else(|| self.graph().former_cell(name))
    }

    /// The cell of a place whose name was generated for a found room or waypoint, as `Room 2` and
    /// `w12` are.
    pub(crate) fn cell_of_found_name(&self, place: &Place) -> Option<Cell> {
        let (name, labels) = (place.name()?, &self.level.settings().labels);
        let is_own = self.names.cell(place).is_some()
            || self.cell_in_game(name).is_some()
            || labels.iter().any(|label| same_name(label.name(), name));
        if is_own { None } else { self.find_place(place) }
    }

    fn cell_in_game(&self, name: &str) -> Option<Cell> {
        match self.level.settings().cells_in_game(name)[..] {
            [] => self.level.whole_game()?.entrance(name),
            [only] => Some(only),
            _ => None,
        }
    }

    /// A place as a user has typed it. In a game of several maps, a cell has to name its map.
    ///
    /// # Errors
    /// If the text is a cell with no map, in a game of several maps.
    pub fn parse_place(&self, text: &str) -> Result<Place, PlaceError> {
        match Place::from(text) {
            Place::Cell(_) if self.level.whole_game().is_some() => Err(self.unknown(text)),
            place => Ok(place),
        }
    }

    fn waypoint_meant(&self, place: &Place) -> Option<WaypointId> {
        let Place::Named(name) = place else { return None };
        // The waypoints that are added round locked doors all have found names, so any other name
        // can be looked up without making that graph.
        if is_found_waypoint_name(name) { self.graph() } else { &self.layout().graph }.named(name)
    }

    /// The waypoint of a found room that is now part of another.
    pub(super) fn merged_room(&self, name: &str) -> Option<WaypointId> {
        self.layout().merged.iter().find(|room| same_name(&room.0, name)).map(|room| room.1)
    }

    /// The number in [`rooms`](Self::rooms) of the room that a place names, if it names one.
    pub fn room_meant(&self, place: &Place) -> Option<usize> {
        let name = place.name()?;
        let is_the_games = || !self.level.settings().cells_in_game(name).is_empty();
        if matches!(place, Place::Named(_)) && is_the_games()
            || self.waypoint_meant(place).is_some()
        {
            return None;
        }
        self.layout().room_named(name)
    }

    /// The advice for a name that is unknown or ambiguous in a game.
    fn advice_in_game(&self, game: &Game, name: &str) -> String {
        let settings = self.level.settings();
        let (maps, meant) =
            (game.maps.iter().map(|map| map.name.as_str()), settings.cells_in_game(name));
        let named_map = name.split_once(':').map(|(map, _)| map);
        if let Some((map, _)) = game.parse_spot(name) {
            format!("that is outside {}, which is {}x{}", map.name, map.width, map.height)
        } else if let Some(unread) =
            game.unread.iter().find(|it| named_map.is_some_and(|map| same_name(&it.name, map)))
        {
            format!("{} can't be read: {}", unread.file, unread.why)
        } else if meant.len() > 1 {
            let maps = meant.iter().filter_map(|&cell| settings.spot(cell).map);
            format!("write it as MAP:{name}, since several maps have it: {}", listing(maps))
        } else if name == "@" {
            "the game has no start; give it one with `start` under [source]".to_owned()
        } else if game.map_named(name).is_some() {
            format!("no warp or edge leads into that map; name a cell of it, as {name}:x,y")
        } else if let Some(map) = named_map.filter(|map| game.map_named(map).is_none()) {
            format!("there is no map {}; {}", quoted(map), did_you_mean(map, maps))
        } else if Place::from(name).name().is_none() {
            format!("write a cell with its map, as MAP:{name}; the maps are {}", listing(maps))
        } else {
            let places = settings.waypoints.iter().map(|it| it.name.as_str());
            let bare = places.clone().filter_map(|it| Some(it.split_once(':')?.1));
            did_you_mean(name, places.chain(bare).chain(maps))
        }
    }

    pub(super) fn unknown(&self, name: &str) -> PlaceError {
        if let Some(game) = self.level.whole_game() {
            return PlaceError::Unknown {
                name: name.to_owned(),
                advice: self.advice_in_game(game, name),
            };
        }
        let rooms = self.rooms().iter().map(|room| room.name.as_str());
        let waypoints = self.waypoints().iter().map(|waypoint| waypoint.name.as_str());
        let guess = did_you_mean(name, rooms.clone().chain(waypoints.clone()));
        let known =
            format!("the rooms are {}; the waypoints are {}", listing(rooms), listing(waypoints));
        let advice = if guess.ends_with('?') { format!("{guess} ({known})") } else { known };
        PlaceError::Unknown { name: name.to_owned(), advice }
    }
}
