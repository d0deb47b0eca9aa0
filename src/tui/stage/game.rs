//! A level from another tool: which of its maps is on show, and the places that its maker named.

use bungalow::grid::{Area, Cell};
use bungalow::level::{Game, Map, Place, WaypointSpec};
use rustc_hash::FxHashSet;

use super::shown::{Exit, Leads, NamedPlace, ShownMap, exits};
use super::{Focus, Stage};
use crate::tui::keys::DIGIT_KEYS;

/// An object's name without the number that it gets if others have that name too.
fn stem(name: &str) -> &str {
    name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_')
}

impl Stage {
    /// The level's game, if it has several maps.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.level().whole_game()
    }

    /// Whether the level was imported from another tool, and so is shown with that tool's named
    /// places and not with found rooms.
    pub(crate) fn has_places(&self) -> bool {
        self.level().game().is_some()
    }

    /// The map on show, in a game of several.
    pub(crate) fn map(&self) -> Option<&Map> {
        self.game()?.maps.get(self.shown.map)
    }

    /// The cells of the map on show, or else of the whole level.
    pub(crate) fn bounds(&self) -> Area {
        self.map().map_or_else(|| self.level().size().into(), Map::area)
    }

    /// Shows the map that the camera's focus is in, and works out what is in it.
    pub(crate) fn follow_focus(&mut self) {
        let Some(game) = self.settings().game.clone() else {
            self.shown = ShownMap::default();
            return;
        };
        let kept = self.shown.map.min(game.maps.len() - 1);
        let map = self.focus_point().map_or(kept, |point| game.map_at(point.cell()));
        self.shown.map = map;
        let bounds = self.bounds();
        let is_here = |cell: &Cell| bounds.contains(*cell);
        (self.cursor, self.hover) = (self.cursor.filter(is_here), self.hover.filter(is_here));
        let exits = exits(self.level(), &game, map);
        let all = self.named_places();
        let places =
            all.iter().filter(|it| is_here(&it.at)).map(|it| self.named_place(it)).collect();
        self.shown =
            ShownMap { numbered: self.numbered_places(&all, map, &exits), places, map, exits };
    }

    /// A game's waypoints, one to a cell, less those that only stand for its doors.
    pub(crate) fn named_places(&self) -> Vec<&WaypointSpec> {
        let Some(game) = self.level().game() else { return Vec::new() };
        let doors: FxHashSet<_> = game.warps.iter().map(|it| (it.map, stem(&it.name))).collect();
        let is_door =
            |it: &WaypointSpec| doors.contains(&(game.map_at(it.at), stem(self.bare_name(it))));
        let waypoints = &self.settings().waypoints;
        let mut taken = FxHashSet::default();
        waypoints.iter().filter(|it| !is_door(it) && taken.insert(it.at)).collect()
    }

    /// The places that the keys 1 to 9 lead to. They are the settings' rooms, if there are any.
    /// Otherwise they are all the places if there are at most nine, with the starting map's first,
    /// or else those of the map on show and of the maps that it leads to.
    fn numbered_places(
        &self,
        all: &[&WaypointSpec],
        shown: usize,
        exits: &[Exit],
    ) -> Vec<NamedPlace> {
        let settings = self.settings();
        let Some(game) = &settings.game else { return Vec::new() };
        if !settings.rooms.is_empty() {
            let rooms = settings.rooms.iter().take(DIGIT_KEYS).filter_map(|room| {
                let cell = settings.waypoint(&room.waypoint)?.at;
                Some(NamedPlace { name: room.name.clone(), cell })
            });
            return rooms.collect();
        }
        let places = || all.iter().filter(|it| !it.in_wall);
        let (first, next): (_, FxHashSet<_>) = if places().nth(DIGIT_KEYS).is_none() {
            (game.starts.first().map_or(0, |&it| game.map_at(it)), (0..game.maps.len()).collect())
        } else {
            (shown, exits.iter().filter_map(Exit::landing).map(|it| game.map_at(it)).collect())
        };
        let mut near: Vec<_> = places().map(|it| (game.map_at(it.at), it)).collect();
        near.retain(|(map, _)| *map == first || next.contains(map));
        near.sort_by_key(|&(map, _)| (map != first, &game.maps[map].name));
        near.into_iter().take(DIGIT_KEYS).map(|(_, waypoint)| self.named_place(waypoint)).collect()
    }

    pub(crate) fn named_place(&self, waypoint: &WaypointSpec) -> NamedPlace {
        NamedPlace { name: self.bare_name(waypoint).to_owned(), cell: waypoint.at }
    }

    fn bare_name<'a>(&self, waypoint: &'a WaypointSpec) -> &'a str {
        let map = self.level().spot(waypoint.at).map;
        map.and_then(|map| waypoint.name.strip_prefix(map)?.strip_prefix(':'))
            .unwrap_or(&waypoint.name)
    }

    /// The door or the joined edge on a cell of the map on show.
    pub(crate) fn exit_at(&self, cell: Cell) -> Option<&Exit> {
        self.shown.exits.iter().find(|exit| exit.steps_from(cell) == 0)
    }

    /// The goal for a click on `cell`: where the door there leads, or `cell` itself if there is no
    /// such door.
    pub(crate) fn through_door(&self, cell: Cell) -> Cell {
        let door = self.exit_at(cell).filter(|exit| exit.edge.is_none());
        door.and_then(Exit::landing).unwrap_or(cell)
    }

    /// Shows a map of the game, with the cursor as near as can be to a cell.
    pub(crate) fn visit(&mut self, map: usize, cell: Cell) {
        self.shown.map = map;
        self.put_cursor(cell, Focus::Cursor);
    }

    /// Shows a cell, in whichever map it is.
    pub(crate) fn look_at(&mut self, cell: Cell) {
        self.visit(self.game().map_or(0, |game| game.map_at(cell)), cell);
    }

    /// Takes the cursor through the door that it is on.
    pub(crate) fn look_through(&mut self) {
        let Some(exit) = self.exit_at(self.pointed().unwrap_or_else(|| self.agent_cell())) else {
            return self.say("Put the cursor on a door to another map, to look through it.");
        };
        match &exit.leads {
            &Leads::To(landing) => self.look_at(landing),
            Leads::Unknown => self.say("Only the running game knows where that leads."),
            Leads::Broken(why) => self.warn(format!("That door is broken: {why}.")),
        }
    }

    /// The name of the author's waypoint on a cell.
    pub(crate) fn own_waypoint_at(&self, cell: Cell) -> Option<&str> {
        self.settings().waypoints.iter().find(|it| it.at == cell).map(|it| &*it.name)
    }

    /// The name of any waypoint on a cell. A game's found ones don't count, as they can't be edited.
    pub(crate) fn waypoint_at(&self, cell: Cell) -> Option<&str> {
        let found = || self.graph().filter(|_| self.game().is_none())?.waypoint_at(cell);
        self.own_waypoint_at(cell).or_else(|| Some(&found()?.name))
    }

    /// A cell as a place: by its waypoint's name, if it has one of the author's.
    pub(crate) fn place_at(&self, cell: Cell) -> Place {
        self.own_waypoint_at(cell).map_or(cell.into(), |name| Place::Named(name.to_owned()))
    }

    /// A cell in words, in its own map's coordinates.
    pub(crate) fn cell_text(&self, cell: Cell) -> String {
        self.level().spot(cell).to_string()
    }

    /// A place in words, with a cell in its own map's coordinates.
    pub(crate) fn place_text(&self, place: &Place) -> String {
        if let &Place::Cell(cell) = place { self.cell_text(cell) } else { place.to_string() }
    }
}
