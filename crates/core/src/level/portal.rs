//! A portal as its author wrote it.

use serde::{Deserialize, Serialize};

use super::fields::field;
use super::{Field, Fields, Place, Value};
use crate::grid::{Cell, Portal};

/// A portal's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PortalSpec {
    /// Where it starts: a cell, or one of the author's waypoints.
    pub from: Place,
    /// Where it leads.
    pub to: Place,
    /// What taking it costs. It also takes as long as walking this many cells.
    pub cost: f64,
    /// Whether there is no way back through it.
    pub one_way: bool,
    /// What to call it, such as "stairs".
    pub name: Option<String>,
}

impl PortalSpec {
    /// A portal that leads both ways, at cost 1.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        Self { from: from.into(), to: to.into(), cost: 1.0, one_way: false, name: None }
    }

    pub(super) fn resolve(&self, cell: impl Fn(&Place) -> Option<Cell>) -> Option<Portal> {
        let portal = Portal::new(cell(&self.from)?, cell(&self.to)?);
        portal.with_one_way(self.one_way).with_cost(self.cost).ok()
    }
}

impl From<Portal> for PortalSpec {
    fn from(portal: Portal) -> Self {
        let (from, to) = portal.ends();
        Self { cost: portal.cost(), one_way: portal.is_one_way(), ..Self::new(from, to) }
    }
}

impl Default for PortalSpec {
    /// With ends that are still to be given.
    fn default() -> Self {
        Self::new("", "")
    }
}

fn end(place: &Place) -> Option<Value> {
    (place.name() != Some("")).then(|| place.into())
}

impl Fields for PortalSpec {
    #[rustfmt::skip]
    const FIELDS: &'static [Field<Self>] = &[
        field!("from", "where it starts: a waypoint or [x, y]",
            |p| end(&p.from), |v| p.from = v.place().map_err(|_| "a waypoint or [x, y]")?),
        field!("to", "where it leads: a waypoint or [x, y]",
            |p| end(&p.to), |v| p.to = v.place().map_err(|_| "a waypoint or [x, y]")?),
        field!("cost", "what taking it costs, and for how many cells' time",
            |p| Some(p.cost.into()), |v| p.cost = v.number(0.01..=1000.0)?),
        field!("one_way", "whether there is no way back through it",
            |p| Some(p.one_way.into()), |v| p.one_way = v.flag()?),
        field!("name", "what it is called",
            |p| p.name.as_deref().map(Value::from), |v| p.name = Some(v.name()?)),
    ];
}
