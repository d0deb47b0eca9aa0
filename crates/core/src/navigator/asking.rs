//! The questions that a navigator answers: names go in, and names come out.

use super::lookups::Effort;
use super::route::MapEntered;
use super::{
    Entry, Itinerary, KeyTaken, Lookups, Navigator, Overview, PlaceError, PortalTaken, Profile,
    Reason, Route, RouteOptions, Router, Routing, Table, TooMany, Trip, write_out,
};
use crate::grid::{Cell, Keys, TurnCost};
use crate::level::{AgentSpec, Edit, Mode, Place, did_you_mean};
use crate::search::{Goal, KeySearch, Outcome, Pathfinder, Reach};
use crate::waypoints::{Room, WaypointId};

impl Navigator {
    /// A route between two places. Many threads can ask at once.
    ///
    /// To a room, a table route looks up the entry for the room that it starts in, and joins that
    /// sequence without going back to a waypoint that is behind it. Any other trip by table or
    /// walk joins and leaves the graph at the waypoints nearest by walking; by table, it does not
    /// double back to one unless its links run one way.
    ///
    /// # Errors
    /// If a place, the agent or a key is not in the level. That there is no way is no error, but an [`Outcome`].
    pub fn route(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        let (routing, from) = (self.routing(&options)?, self.locate(from)?);
        let (via, mut goals) = (self.locate_all(&options.via)?, options.or);
        goals.insert(0, to.into());
        let ends = self.locate_all(&goals)?;
        let (nearest, itinerary) = self.with_router(|router| {
            let mut nearest = 0;
            if ends.len() > 1 {
                let any = Goal::at(ends[0]).or(ends.clone()).via(via.clone());
                let path =
                    router.query(routing.profile, |query| query.answer(from, &any, routing.turn));
                if path.outcome() == Outcome::OverLimit {
                    return (0, Itinerary::failed(Outcome::OverLimit, Reason::OverLimit));
                }
                nearest = ends.iter().position(|end| path.cells().last() == Some(end)).unwrap_or(0);
            }
            let room =
                (routing.mode == Mode::Table).then(|| self.room_meant(&goals[nearest])).flatten();
            (nearest, router.plan(Trip { from, to: ends[nearest], room }, &via, routing))
        });
        Ok(self.named(itinerary, routing.mode, goals.swap_remove(nearest)))
    }

    /// Another name for [`route`](Self::route).
    ///
    /// # Errors
    /// As [`route`](Self::route) does.
    pub fn find_route(
        &self,
        from: impl Into<Place>,
        to: impl Into<Place>,
        options: RouteOptions,
    ) -> Result<Route, PlaceError> {
        self.route(from, to, options)
    }

    /// Every cell that can be reached from a place for at most `cost`, which may be infinite. Only
    /// the options that say how the agent moves are used: agent, size, keys and turn cost.
    ///
    /// # Errors
    /// If the place, the agent or a key is not in the level.
    #[doc(alias = "movement range", alias = "Dijkstra map")]
    pub fn reach(
        &self,
        from: impl Into<Place>,
        cost: f64,
        options: &RouteOptions,
    ) -> Result<Reach, PlaceError> {
        let (from, Routing { profile, turn, .. }) = (self.locate(from)?, self.routing(options)?);
        Ok(KeySearch { grid: self.finder(profile).grid(), from, turn }.reach(cost))
    }

    /// The options for an A* route of one of the level's agents. `@` is `you`.
    ///
    /// # Errors
    /// If there is no agent of that name.
    pub fn options_of(&self, agent: &str) -> Result<RouteOptions, PlaceError> {
        let spec = self.agent_named(agent)?;
        Ok(RouteOptions::default().agent(&spec.name).turn_cost(spec.turn_cost))
    }

    /// A new pathfinder for the grid as an agent that moves by these options meets it.
    ///
    /// # Errors
    /// If the agent or a key is not in the level.
    pub fn pathfinder_for(&self, options: &RouteOptions) -> Result<Pathfinder, PlaceError> {
        let Routing { profile, turn, .. } = self.routing(options)?;
        Ok(Pathfinder::new(self.finder(profile).grid().clone()).with_turn_cost(turn.get()))
    }

    /// The whole table.
    ///
    /// # Errors
    /// If it has more than a million entries.
    pub fn table(&self) -> Result<Table<'_>, TooMany> {
        Table::of(self)
    }

    /// The table's entry for two of this level's [rooms](Self::rooms): the route by [`Mode::Table`]
    /// from the one to the other.
    ///
    /// # Errors
    /// If a search over keys is past its limit, so that it is not known whether there is a route.
    pub fn entry<'a>(&'a self, from: &'a Room, to: &'a Room) -> Result<Entry<'a>, TooMany> {
        Entry::of(self, from, to)
    }

    /// The lookup tables for an agent's size, costs and keys, or for a plain agent if none is
    /// given. They lead to a room from every cell that has a way there.
    ///
    /// # Errors
    /// If they would be too large, or take too long to make.
    pub fn lookups(&self, agent: Option<&AgentSpec>) -> Result<Lookups<'_>, TooMany> {
        Lookups::of(self, agent, Effort::Thorough)
    }

    /// The [`lookups`](Self::lookups) for one of many levels, in far less time. They have no `routes`, and
    /// only the trips that start on a waypoint are shortened.
    ///
    /// # Errors
    /// If they would be too large, or take too long to make.
    pub fn quick_lookups(&self, agent: Option<&AgentSpec>) -> Result<Lookups<'_>, TooMany> {
        Lookups::of(self, agent, Effort::Quick)
    }

    /// What there is in the level.
    ///
    /// # Errors
    /// If it has more than a million links.
    pub fn overview(&self) -> Result<Overview<'_>, TooMany> {
        Overview::of(self)
    }

    /// The edit that adds every found waypoint, room and link to the level's settings, as if the
    /// author had written them. It changes no room and no route, it makes the found names
    /// permanent, and after it there is nothing more to find.
    ///
    /// # Errors
    /// If that is more than a million links, or more waypoints than a level may list.
    pub fn write_out_found(&self) -> Result<Edit, TooMany> {
        write_out::found(self)
    }

    /// Calls `work` with a router whose memory no other thread is using.
    pub(crate) fn with_router<T>(&self, work: impl FnOnce(&mut Router<'_>) -> T) -> T {
        let mut memory = self.spare_memory.lock().pop().unwrap_or_default();
        let result = work(&mut Router::new(self, &mut memory));
        self.spare_memory.lock().push(memory);
        result
    }

    /// The waypoint nearest to a cell by walking, so never one behind a wall.
    pub fn nearest_waypoint(&self, cell: Cell) -> Option<WaypointId> {
        self.with_router(|router| router.nearest_waypoint(cell, Profile::PLAIN))
    }

    /// Resolves the agent and the key names in `options`.
    pub(super) fn routing(&self, options: &RouteOptions) -> Result<Routing, PlaceError> {
        let spec = options.agent.as_deref().map(|name| self.agent_named(name)).transpose()?;
        let mut profile = spec.map_or(Profile::PLAIN, |spec| self.profile_of(spec));
        if let Some(size) = options.size {
            if size > 1 && self.grid().geometry().cells().is_hex() {
                return Err(PlaceError::SizeOnHexagons);
            }
            profile = profile.with_size(size);
        }
        if let Some(names) = &options.keys {
            profile = profile.with_keys(self.keys_named(names)?);
        }
        let turn_cost = options.turn_cost.or(spec.map(|spec| spec.turn_cost)).unwrap_or(0.0);
        let RouteOptions { mode, partial, smooth, seed, .. } = *options;
        Ok(Routing { mode, profile, turn: TurnCost::new(turn_cost), partial, smooth, seed })
    }

    /// An agent's profile at its start.
    pub(crate) fn profile_of(&self, agent: &AgentSpec) -> Profile {
        Profile::of(agent, self.level.settings().legend.keys_named(&agent.keys))
    }

    /// A profile with its keys replaced by the key to every door in the level.
    pub(crate) fn with_every_key(&self, profile: Profile) -> Profile {
        profile.with_keys(self.grid().needs().all())
    }

    fn locate_all(&self, places: &[Place]) -> Result<Vec<Cell>, PlaceError> {
        places.iter().map(|place| self.locate(place)).collect()
    }

    /// The level's agent of a name. `@` is `you`.
    ///
    /// # Errors
    /// If there is none.
    pub fn agent_named(&self, name: &str) -> Result<&AgentSpec, PlaceError> {
        let (agents, name) =
            (&self.level.settings().agents, if name == "@" { AgentSpec::YOU } else { name });
        agents.iter().find(|spec| spec.name == name).ok_or_else(|| PlaceError::NoAgent {
            name: name.to_owned(),
            advice: did_you_mean(name, agents.iter().map(|spec| spec.name.as_str())),
        })
    }

    fn keys_named(&self, names: &[String]) -> Result<Keys, PlaceError> {
        let legend = &self.level.settings().legend;
        match names.iter().find(|name| !legend.all_keys().contains(name)) {
            Some(name) => {
                let advice = did_you_mean(name, legend.all_keys().iter().map(String::as_str));
                Err(PlaceError::NoKey { name: name.clone(), advice })
            }
            None => Ok(legend.keys_named(names)),
        }
    }

    /// Turns an itinerary into a public [`Route`], by naming its waypoints, portals, keys and maps.
    fn named(&self, itinerary: Itinerary, mode: Mode, goal: Place) -> Route {
        let Itinerary { outcome, path, stops, portals, keys, cost, expanded, reason, .. } =
            itinerary;
        let (level, own) = (&self.level, |cell| self.level.spot(cell).cell);
        let portal = |index: usize| {
            let (from, to) = (path[index].cell(), path[index + 1].cell());
            let name = self.portal_between(from, to).and_then(|portal| portal.name.clone());
            PortalTaken { index, from: own(from), to: own(to), name }
        };
        let taken = |(index, keys): (usize, Keys)| {
            let (at, names) = (own(path[index].cell()), level.settings().legend.key_names(keys));
            names.map(move |name| KeyTaken { index, at, name: name.to_owned() })
        };
        let entered = |index: usize| {
            let map = level.settings().map_of(path.get(index)?.cell())?;
            Some(MapEntered { index, name: map.name.clone(), origin: map.origin })
        };
        let firsts = [0].into_iter().chain(portals.iter().map(|index| index + 1));
        let mut maps: Vec<_> = firsts.filter_map(entered).collect();
        maps.dedup_by_key(|map| map.origin);
        let (portals, keys) =
            (portals.into_iter().map(portal).collect(), keys.into_iter().flat_map(taken).collect());
        let names = stops.into_iter().filter_map(|(_, id)| Some(self.waypoint(id)?.name.clone()));
        let waypoints = mode.goes_by_graph().then(|| names.collect());
        let reason = reason.map(|reason| (reason.clone(), reason.in_level(level)));
        Route { mode, goal, outcome, cost, path, expanded, reason, portals, keys, waypoints, maps }
    }
}
