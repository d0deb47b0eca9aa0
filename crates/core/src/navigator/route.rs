//! A question for the navigator, and its answer. Both are plain data.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::Reason;
use crate::grid::{Cell, Point};
use crate::level::{Expectation, Mode, Place};
use crate::search::Outcome;

/// How to find a route. By default: A*, for an agent of one cell, every cell given.
///
/// Each field has a method of its name that sets it. For serde, every field is optional.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
#[non_exhaustive]
pub struct RouteOptions {
    /// The method. Those that are not among [`Mode::ROUTING`] route by A*.
    pub mode: Mode,
    /// Places to go by first, in order. A key is fetched on whichever leg that is cheapest.
    pub via: Vec<Place>,
    /// Other goals. The route leads to whichever is cheapest to walk to.
    pub or: Vec<Place>,
    /// The level's agent whose size, costs, keys and turn cost count, unless they are given here.
    #[serde(rename = "as")]
    pub agent: Option<String>,
    /// The agent's width and height in cells. Its position is its top left cell.
    pub size: Option<usize>,
    /// The names of the keys that the agent holds from the start.
    pub keys: Option<Vec<String>>,
    /// What each change of direction costs, from 0 to 1,000; a cost outside that range counts as its
    /// nearer end. The first step, and the first after a portal, are free.
    pub turn_cost: Option<f64>,
    /// Whether to go as near as can be to a goal that can't be reached.
    pub partial: bool,
    /// Whether A*'s steps give way to straight legs where those are clear and no dearer.
    pub smooth: bool,
    /// The seed of a walk.
    pub seed: u64,
}

impl Default for RouteOptions {
    fn default() -> Self {
        Self::by(Mode::AStar)
    }
}

/// The options for the route that an expectation is about.
impl From<&Expectation> for RouteOptions {
    fn from(expected: &Expectation) -> Self {
        let via = if let [_, via @ .., _] = &expected.route[..] { via } else { &[] };
        let options = Self::by(expected.mode.unwrap_or(Mode::AStar)).via(via).seed(expected.seed);
        Self { agent: expected.agent.clone(), ..options }
    }
}

#[expect(missing_docs, reason = "each sets the field of its name")]
impl RouteOptions {
    pub const fn by(mode: Mode) -> Self {
        Self {
            mode,
            via: Vec::new(),
            or: Vec::new(),
            agent: None,
            size: None,
            keys: None,
            turn_cost: None,
            partial: false,
            smooth: false,
            seed: 0,
        }
    }

    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    pub fn via(self, places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self { via: places.into_iter().map(Into::into).collect(), ..self }
    }

    pub fn or(self, places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        Self { or: places.into_iter().map(Into::into).collect(), ..self }
    }

    pub fn agent(self, name: impl Into<String>) -> Self {
        Self { agent: Some(name.into()), ..self }
    }

    pub fn size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    pub fn keys(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { keys: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    pub fn turn_cost(self, cost: f64) -> Self {
        Self { turn_cost: Some(cost), ..self }
    }

    pub fn partial(self, partial: bool) -> Self {
        Self { partial, ..self }
    }

    pub fn smooth(self, smooth: bool) -> Self {
        Self { smooth, ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// A way from one place to another, or the reason that there is none.
///
/// Serde writes it as `bungalow route --json` does. In a game, that has each map's own coordinates,
/// where the methods here give the level's.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    pub(super) mode: Mode,
    pub(super) goal: Place,
    pub(super) outcome: Outcome,
    pub(super) cost: f64,
    pub(super) path: Vec<Point>,
    pub(super) expanded: usize,
    /// The reason, and its text with each cell in its own map's coordinates.
    pub(super) reason: Option<(Reason, String)>,
    pub(super) portals: Vec<PortalTaken>,
    pub(super) keys: Vec<KeyTaken>,
    pub(super) waypoints: Option<Vec<String>>,
    pub(super) maps: Vec<MapEntered>,
}

/// A portal on a route: in a game, a door or the edge of a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PortalTaken {
    /// The index in the path of the point that it is taken from.
    pub index: usize,
    /// Where it is entered, in that map's own coordinates.
    pub from: Cell,
    /// Where it comes out, in that map's own coordinates.
    pub to: Cell,
    /// What the level calls it.
    pub name: Option<String>,
}

/// A key on a route.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct KeyTaken {
    /// The index in the path of the first point at which it is held.
    pub index: usize,
    /// The cell of the point at `index`, in its map's own coordinates.
    pub at: Cell,
    /// The key's name.
    pub name: String,
}

/// A map of a game that a route starts in or comes into.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct MapEntered {
    /// The index in the path of the first point that is in it.
    pub(super) index: usize,
    pub(super) name: String,
    #[serde(skip)]
    pub(super) origin: Cell,
}

impl Route {
    /// The method that found it.
    pub const fn mode(&self) -> Mode {
        self.mode
    }

    /// The place that it makes for: of several, the nearest.
    pub const fn goal(&self) -> &Place {
        &self.goal
    }

    /// How the search for it ended.
    pub const fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Whether it ends at the goal. If not, there may still be a way: see [`is_reachable`](Self::is_reachable).
    pub fn is_found(&self) -> bool {
        self.outcome == Outcome::Found
    }

    /// Whether its mode gets to the goal, or `None` if the search or the walk stopped at a limit.
    pub fn is_reachable(&self) -> Option<bool> {
        self.outcome.is_reachable().filter(|_| !self.reason().is_some_and(Reason::is_undecided))
    }

    /// Its points from the start on: every cell for unsmoothed A*, and else the corners of the
    /// line walked. Empty where there is no route.
    pub fn path(&self) -> &[Point] {
        &self.path
    }

    /// The portals that it takes, in order.
    pub fn portals(&self) -> &[PortalTaken] {
        &self.portals
    }

    /// Whether the point at an index of its path is left through a portal.
    pub fn leaves_by_portal(&self, index: usize) -> bool {
        self.portals.binary_search_by_key(&index, |portal| portal.index).is_ok()
    }

    /// The keys that it takes, in order.
    pub fn keys(&self) -> &[KeyTaken] {
        &self.keys
    }

    /// The names of the waypoints that a table route or a walk goes by.
    pub fn waypoints(&self) -> &[String] {
        self.waypoints.as_deref().unwrap_or_default()
    }

    /// What walking it costs, with any turns. Infinite where there is no route.
    pub const fn cost(&self) -> f64 {
        self.cost
    }

    /// How many nodes of the grid were expanded to find it.
    pub const fn expanded(&self) -> usize {
        self.expanded
    }

    /// Why it does not end at the goal.
    pub const fn reason(&self) -> Option<&Reason> {
        if let Some((reason, _)) = &self.reason { Some(reason) } else { None }
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Route", 10)?;
        fields.serialize_field("mode", &self.mode)?;
        fields.serialize_field("outcome", &self.outcome)?;
        fields.serialize_field("cost", &self.cost)?;
        fields.serialize_field("path", &OwnPath(self))?;
        fields.serialize_field("expanded", &self.expanded)?;
        fields.serialize_field("reason", &self.reason.as_ref().map(|(_, words)| words))?;
        fields.serialize_field("portals", &self.portals)?;
        fields.serialize_field("keys", &self.keys)?;
        if let Some(waypoints) = &self.waypoints {
            fields.serialize_field("waypoints", waypoints)?;
        }
        if !self.maps.is_empty() {
            fields.serialize_field("maps", &self.maps)?;
        }
        fields.end()
    }
}

/// A route's points in their own maps, with a cell's centre as `[3, 4]` and not as `[3.0, 4.0]`.
struct OwnPath<'a>(&'a Route);

impl Serialize for OwnPath<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Number {
            Whole(i64),
            Real(f64),
        }
        let Route { path, maps, .. } = self.0;
        let number =
            |at: f64| if at.fract() == 0.0 { Number::Whole(at as i64) } else { Number::Real(at) };
        serializer.collect_seq(path.iter().enumerate().map(|(index, &point)| {
            let entered = &maps[..maps.partition_point(|map| map.index <= index)];
            let own = entered.last().map_or(point, |map| point - map.origin.into());
            [own.x, own.y].map(number)
        }))
    }
}
