//! Everything about a level but its drawing, and changes that keep its parts consistent.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    AgentSpec, Allowed, Expectation, Game, Legend, Place, PortalSpec, WaypointSpec, same_name,
};
use crate::grid::{Cell, Geometry};

/// A name written on the floor.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    /// The cell of its first character.
    pub at: Cell,
    /// As drawn, a character to a cell: `Kitchen` or `(WC)`.
    pub text: String,
}

impl Label {
    /// The name that it gives its room.
    pub fn name(&self) -> &str {
        self.text.trim_matches(['(', ')', ' '])
    }

    /// Its cells, each with its character.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        (0..).zip(self.text.chars()).map(|(dx, glyph)| (self.at.offset(dx, 0), glyph))
    }

    /// The cell of its middle character.
    pub fn middle(&self) -> Cell {
        self.at.offset(self.text.chars().count() as i32 / 2, 0)
    }
}

/// A room that the author listed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomSpec {
    /// Its name, in which case does not matter.
    pub name: String,
    /// The name of its waypoint.
    pub waypoint: String,
}

impl RoomSpec {
    /// A room about a waypoint.
    pub fn new(name: impl Into<String>, waypoint: impl Into<String>) -> Self {
        Self { name: name.into(), waypoint: waypoint.into() }
    }
}

/// All the links that leave one waypoint, in place of its automatic ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinkLine {
    /// The waypoint that they leave.
    pub from: String,
    /// The waypoint that each link leads to, and its weight. An empty list makes a dead end.
    pub to: Vec<(String, f64)>,
}

impl LinkLine {
    /// The greatest weight.
    pub const MAX_WEIGHT: f64 = 1e9;

    /// The links that leave `from`.
    pub fn new(from: impl Into<String>, to: Vec<(String, f64)>) -> Self {
        Self { from: from.into(), to }
    }
}

/// A sequence of waypoints that the author has chosen between two rooms, in place of the computed
/// one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PinnedRoute {
    /// The room that it starts in.
    pub from: String,
    /// The room that it ends in.
    pub to: String,
    /// Its waypoints, from the one room's to the other's.
    pub waypoints: Vec<String>,
}

/// The tables of a map file, and what is drawn on its floor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The level's title.
    pub name: Option<String>,
    /// A few lines for the screen to show, one at a time.
    pub captions: Vec<String>,
    /// The rules of the board.
    pub geometry: Geometry,
    /// The doors that are locked.
    pub locked: BTreeSet<Cell>,
    /// Whether rooms and waypoints are found from the plan, besides those written.
    pub find: bool,
    /// The level's own glyphs.
    pub legend: Legend,
    /// Names written on the floor.
    pub labels: Vec<Label>,
    /// The waypoints, drawn or listed.
    pub waypoints: Vec<WaypointSpec>,
    /// The listed rooms, in the order of their keys.
    pub rooms: Vec<RoomSpec>,
    /// The waypoints whose links are written out.
    pub links: Vec<LinkLine>,
    /// Sequences that replace the table's.
    pub routes: Vec<PinnedRoute>,
    /// Stairs, teleporters and the like.
    pub portals: Vec<PortalSpec>,
    /// The agents.
    pub agents: Vec<AgentSpec>,
    /// What the checker holds the level to.
    pub expectations: Vec<Expectation>,
    /// The findings that the author intends, which the checker leaves out.
    pub allowed: Vec<Allowed>,
    /// The files of another tool that the level was read from, if it was.
    pub game: Option<Arc<Game>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            captions: Vec::new(),
            geometry: Geometry::default(),
            locked: BTreeSet::new(),
            find: true,
            legend: Legend::default(),
            labels: Vec::new(),
            waypoints: Vec::new(),
            rooms: Vec::new(),
            links: Vec::new(),
            routes: Vec::new(),
            portals: Vec::new(),
            agents: Vec::new(),
            expectations: Vec::new(),
            allowed: Vec::new(),
            game: None,
        }
    }
}

impl Settings {
    /// The most waypoints that a level may list.
    pub const MAX_WAYPOINTS: usize = 20_000;
    /// The most agents in a level.
    pub(crate) const MAX_AGENTS: usize = 50_000;

    /// The glyphs that some agent has a cost of its own for.
    pub fn costed_glyphs(&self) -> BTreeSet<char> {
        self.agents.iter().flat_map(|agent| agent.costs.iter()).map(|(glyph, _)| glyph).collect()
    }

    /// The waypoint of a name.
    pub fn waypoint(&self, name: &str) -> Option<&WaypointSpec> {
        self.waypoints.iter().find(|waypoint| waypoint.name == name)
    }

    /// The cells whose tiles matter to a setting: locked doors, labels, waypoints and agents' starts.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let labels = self.labels.iter().flat_map(Label::cells).map(|(cell, _)| cell);
        let starts = self.agents.iter().filter_map(|agent| match agent.at {
            Some(Place::Cell(cell)) => Some(cell),
            _ => None,
        });
        let waypoints = self.waypoints.iter().map(|waypoint| waypoint.at);
        self.locked.iter().copied().chain(labels).chain(starts).chain(waypoints)
    }

    /// The listed room of a name, ignoring case.
    pub fn room(&self, name: &str) -> Option<&RoomSpec> {
        self.rooms.iter().find(|room| same_name(&room.name, name))
    }

    /// Renames a waypoint, and every mention of it.
    pub fn rename_waypoint(&mut self, old: &str, new: &str) {
        let own = self.waypoints.iter_mut().map(|waypoint| &mut waypoint.name);
        let rooms = self.rooms.iter_mut().map(|room| &mut room.waypoint);
        let written = self.links.iter_mut();
        let links =
            written.flat_map(|it| it.to.iter_mut().map(|to| &mut to.0).chain([&mut it.from]));
        let routes = self.routes.iter_mut().flat_map(|route| &mut route.waypoints);
        for name in own.chain(rooms).chain(links).chain(routes).filter(|name| *name == old) {
            new.clone_into(name);
        }
        self.replace_waypoint(old, &Place::Named(new.to_owned()));
    }

    /// Removes a waypoint, with its links, its rooms and the routes over it. Agents and portals
    /// that refer to it or to those rooms refer to its cell instead.
    pub fn remove_waypoint(&mut self, name: &str) {
        let Some(at) = self.waypoint(name).map(|waypoint| waypoint.at) else { return };
        while let Some(room) = self.rooms.iter().find(|room| room.waypoint == name) {
            self.remove_room(&room.name.clone());
        }
        self.replace_waypoint(name, &at.into());
        self.waypoints.retain(|waypoint| waypoint.name != name);
        self.routes.retain(|route| route.waypoints.iter().all(|stop| stop != name));
        self.links.retain(|line| line.from != name);
        for line in &mut self.links {
            line.to.retain(|(to, _)| to != name);
        }
    }

    /// Renames a room, and every mention of it.
    pub fn rename_room(&mut self, old: &str, new: &str) {
        let own = self.rooms.iter_mut().map(|room| &mut room.name);
        let routes = self.routes.iter_mut().flat_map(|route| [&mut route.from, &mut route.to]);
        for name in own.chain(routes).filter(|name| same_name(name, old)) {
            new.clone_into(name);
        }
        self.redirect_room(old, new);
    }

    /// Removes a listed room and its routes. Agents that refer to it refer to its waypoint instead.
    pub fn remove_room(&mut self, name: &str) {
        let Some(waypoint) = self.room(name).map(|room| room.waypoint.clone()) else { return };
        self.redirect_room(name, &waypoint);
        self.rooms.retain(|room| !same_name(&room.name, name));
        self.routes.retain(|route| !same_name(&route.from, name) && !same_name(&route.to, name));
    }

    /// Renames an agent, also for those that hunt it.
    pub fn rename_agent(&mut self, old: &str, new: &str) {
        let names = self.agents.iter_mut().flat_map(|it| it.hunts.iter_mut().chain([&mut it.name]));
        let expected = self.expectations.iter_mut().flat_map(|it| &mut it.agent);
        for name in names.chain(expected).filter(|name| *name == old) {
            new.clone_into(name);
        }
    }

    /// Removes an agent. Those that hunted it hunt nobody.
    pub fn remove_agent(&mut self, name: &str) {
        self.agents.retain(|agent| agent.name != name);
        for agent in &mut self.agents {
            agent.hunts.take_if(|quarry| quarry == name);
        }
    }

    fn redirect_room(&mut self, room: &str, to: &str) {
        let waypoints = self.waypoints.iter().map(|waypoint| waypoint.name.clone());
        let shadowing: Vec<_> = waypoints.filter(|name| same_name(name, room)).collect();
        let means_room =
            |name: &str| same_name(name, room) && shadowing.iter().all(|other| other != name);
        self.replace_places(means_room, &Place::Named(to.to_owned()));
    }

    fn replace_waypoint(&mut self, old: &str, new: &Place) {
        self.replace_places(|name| name == old, new);
        let ends = self.portals.iter_mut().flat_map(|portal| [&mut portal.from, &mut portal.to]);
        ends.filter(|end| end.name() == Some(old)).for_each(|end| end.clone_from(new));
    }

    /// The places that agents and expectations refer to.
    pub(crate) fn places_mut(&mut self) -> impl Iterator<Item = &mut Place> {
        let places = self.agents.iter_mut().flat_map(AgentSpec::places_mut);
        places.chain(self.expectations.iter_mut().flat_map(|it| &mut it.route))
    }

    fn replace_places(&mut self, is_old: impl Fn(&str) -> bool, new: &Place) {
        for place in self.places_mut().filter(|place| place.name().is_some_and(&is_old)) {
            place.clone_from(new);
        }
    }
}
