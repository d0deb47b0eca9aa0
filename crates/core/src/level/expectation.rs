//! What the author tells the checker: what to hold the level to, and what to let pass.

use serde::{Deserialize, Serialize};

use super::fields::field;
use super::{AgentSpec, Field, Fields, Mode, Place, Value};
use crate::grid::Cell;

/// One `[[expect]]`: about a route, or about the playtest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expectation {
    /// The route's start, any places on its way, and its goal; or none.
    pub route: Vec<Place>,
    /// The name of the agent whose way of moving the route is for.
    pub agent: Option<String>,
    /// The route's mode; A* by default.
    pub mode: Option<Mode>,
    /// The most that the route may cost.
    pub at_most: Option<f64>,
    /// The least that the route may cost.
    pub at_least: Option<f64>,
    /// Whether the route gets to its goal, which it must by default.
    pub reachable: Option<bool>,
    /// Whether the player can get to its goal unseen.
    pub unseen: Option<bool>,
    /// The seconds in which an unseen run must be done.
    pub within: Option<f64>,
    /// The least seconds by which the player must be able to be early or late.
    pub margin_at_least: Option<f64>,
    /// The greatest share of blind runs that may go unseen.
    pub blind_at_most: Option<f64>,
    /// The least share of blind runs that must go unseen.
    pub blind_at_least: Option<f64>,
    /// The seed of a walk or a playtest.
    pub seed: u64,
}

impl Expectation {
    /// A key that does not go with the others, and why.
    pub(super) fn conflicting_key(&self) -> Option<(&'static str, &'static str)> {
        let written = self.written();
        let first_of =
            |keys: [_; 5]| keys.into_iter().find(|key| written.iter().any(|it| it.0 == *key));
        let of_routes = first_of(["as", "mode", "at_most", "at_least", "reachable"]);
        let of_playtests =
            first_of(["unseen", "within", "margin_at_least", "blind_at_most", "blind_at_least"]);
        let has_cost = self.at_most.is_some() || self.at_least.is_some();
        let is_never_unseen = self.unseen == Some(false) && self.within.is_none();
        let is_crossed = self.blind_at_most.is_some() && self.blind_at_least > self.blind_at_most;
        Some(match (!self.route.is_empty(), of_routes, of_playtests) {
            (true, _, Some(key)) => (key, "is about the playtest, and can't stand with `route`"),
            (false, Some(key), _) => (key, "needs a `route`"),
            (false, _, None) => ("route", "or `unseen` must say what is expected"),
            _ if self.within.is_some() && self.unseen.is_none() => ("within", "needs `unseen`"),
            _ if self.margin_at_least.is_some() && is_never_unseen => {
                ("unseen", "is false, so there is no margin")
            }
            _ if is_crossed => ("blind_at_least", "is more than `blind_at_most`"),
            _ if has_cost && self.reachable == Some(false) => {
                ("reachable", "is false, so the route has no cost")
            }
            _ => return None,
        })
    }
}

fn route(value: &Value) -> Result<Vec<Place>, &'static str> {
    let fits = |places: &Vec<_>| (2..=2 + AgentSpec::MAX_VIA).contains(&places.len());
    let places = value.list(Value::place).ok().filter(fits);
    places.ok_or("a list of 2 to 258 places, such as [\"Kitchen\", \"Bathroom\"]")
}

impl Fields for Expectation {
    #[rustfmt::skip]
    const FIELDS: &'static [Field<Self>] = &[
        field!("route", "the route's start, any places on its way, and its goal",
            |e| (!e.route.is_empty()).then(|| Value::List(e.route.iter().map(Value::from).collect())),
            |v| e.route = route(v)?),
        field!("as", "the agent whose size, costs, keys and turn cost the route goes by",
            |e| e.agent.as_deref().map(Value::from), |v| e.agent = Some(v.name()?)),
        field!("mode", "how the route is found: astar, table, walk, linear or potential",
            |e| e.mode.map(|mode| mode.name().into()),
            |v| e.mode = Some(v.one_of(Mode::ROUTING, Mode::name)?)),
        field!("at_most", "the most that the route may cost",
            |e| e.at_most.map(Value::from), |v| e.at_most = Some(v.number(0.0..=1e12)?)),
        field!("at_least", "the least that the route may cost",
            |e| e.at_least.map(Value::from), |v| e.at_least = Some(v.number(0.0..=1e12)?)),
        field!("reachable", "whether the route gets to its goal",
            |e| e.reachable.map(Value::from), |v| e.reachable = Some(v.flag()?)),
        field!("unseen", "whether the player can get to its goal unseen",
            |e| e.unseen.map(Value::from), |v| e.unseen = Some(v.flag()?)),
        field!("within", "the seconds that the player has for that",
            |e| e.within.map(Value::from), |v| e.within = Some(v.number(0.02..=3600.0)?)),
        field!("margin_at_least", "the least seconds by which the player must be able to be early or late",
            |e| e.margin_at_least.map(Value::from), |v| e.margin_at_least = Some(v.number(0.0..=5.0)?)),
        field!("blind_at_most", "the greatest share of blind runs that may go unseen",
            |e| e.blind_at_most.map(Value::from), |v| e.blind_at_most = Some(v.number(0.0..=1.0)?)),
        field!("blind_at_least", "the least share of blind runs that must go unseen",
            |e| e.blind_at_least.map(Value::from), |v| e.blind_at_least = Some(v.number(0.0..=1.0)?)),
        field!("seed", "the seed of a walk or a playtest",
            |e| Some((e.seed as f64).into()), |v| e.seed = v.whole(0..=i32::MAX)? as u64),
    ];
}

/// One `[[allow]]`: findings of the checker that the author intends, and which are not to be
/// reported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Allowed {
    /// The findings' code, such as `no-way-back`.
    pub code: String,
    /// The map that the findings are in; by default any.
    pub map: Option<String>,
    /// The findings' cell in that map; by default any.
    pub at: Option<Cell>,
}

impl Fields for Allowed {
    #[rustfmt::skip]
    const FIELDS: &'static [Field<Self>] = &[
        field!("code", "the code of the findings that are meant",
            |a| (!a.code.is_empty()).then(|| a.code.as_str().into()), |v| a.code = v.name()?),
        field!("map", "the map that they are in",
            |a| a.map.as_deref().map(Value::from), |v| a.map = Some(v.name()?)),
        field!("at", "their cell in that map",
            |a| a.at.map(Value::from), |v| a.at = Some(v.cell()?)),
    ];
}
