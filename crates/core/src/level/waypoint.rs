//! A waypoint as its author wrote it.

use serde::{Deserialize, Serialize};

use super::fields::{field, switch};
use super::{Field, Fields};
use crate::grid::{Cell, Point};

/// A waypoint's settings.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WaypointSpec {
    /// Its name, in which case matters.
    pub name: String,
    /// Where it is, or the middle of where it moves.
    pub at: Cell,
    /// How many seconds an agent waits on reaching it.
    pub pause: f64,
    /// Whether it may lie in a wall, where it is a place that can't be reached.
    pub in_wall: bool,
    /// How it moves left and right.
    pub sway_x: Option<Wave>,
    /// How it moves up and down.
    pub sway_y: Option<Wave>,
}

/// A sine wave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wave {
    /// How far it goes to either side, in cells. 5 by default.
    pub magnitude: f64,
    /// Seconds for one cycle. 4 by default.
    pub period: f64,
    /// How far into its cycle it starts: 0.25 is a quarter.
    pub phase: f64,
}

impl Default for Wave {
    fn default() -> Self {
        Self { magnitude: 5.0, period: 4.0, phase: 0.0 }
    }
}

impl Wave {
    pub(crate) fn at(self, seconds: f64) -> f64 {
        self.magnitude * Point::from_angle(360.0 * (seconds / self.period + self.phase).fract()).y
    }
}

impl WaypointSpec {
    /// A waypoint that stays put.
    pub fn new(name: impl Into<String>, at: Cell) -> Self {
        Self { name: name.into(), at, ..Self::default() }
    }

    /// Whether it moves to and fro on either axis.
    pub const fn sways(&self) -> bool {
        self.sway_x.is_some() || self.sway_y.is_some()
    }
}

impl Fields for WaypointSpec {
    #[rustfmt::skip]
    const FIELDS: &'static [Field<Self>] = &[
        field!("name", "what links and rooms call it",
            |w| Some(w.name.as_str().into()), |v| w.name = v.name()?),
        field!("at", "its cell",
            |w| Some(w.at.into()), |v| w.at = v.cell()?),
        field!("pause", "the seconds that an agent waits there",
            |w| Some(w.pause.into()), |v| w.pause = v.number(0.0..=3600.0)?),
        field!("in_wall", "whether it may lie in a wall, as a place that can't be reached",
            |w| Some(w.in_wall.into()), |v| w.in_wall = v.flag()?),
        field!("sway.x", "whether it moves left and right",
            |w| Some(w.sway_x.is_some().into()), |v| switch(&mut w.sway_x, v)?),
        field!("sway.x.magnitude", "how many cells it moves to either side",
            |w| Some(w.sway_x?.magnitude.into()),
            |v| w.sway_x.get_or_insert_default().magnitude = v.number(0.0..=4096.0)?),
        field!("sway.x.period", "the seconds from left to right and back",
            |w| Some(w.sway_x?.period.into()),
            |v| w.sway_x.get_or_insert_default().period = v.number(0.1..=3600.0)?),
        field!("sway.x.phase", "how far into its cycle it starts: 0.25 is a quarter",
            |w| Some(w.sway_x?.phase.into()),
            |v| w.sway_x.get_or_insert_default().phase = v.number(-1.0..=1.0)?),
        field!("sway.y", "whether it moves up and down",
            |w| Some(w.sway_y.is_some().into()), |v| switch(&mut w.sway_y, v)?),
        field!("sway.y.magnitude", "how many cells it moves up and down",
            |w| Some(w.sway_y?.magnitude.into()),
            |v| w.sway_y.get_or_insert_default().magnitude = v.number(0.0..=4096.0)?),
        field!("sway.y.period", "the seconds from top to bottom and back",
            |w| Some(w.sway_y?.period.into()),
            |v| w.sway_y.get_or_insert_default().period = v.number(0.1..=3600.0)?),
        field!("sway.y.phase", "how far into its cycle it starts: 0.25 more than x makes a circle",
            |w| Some(w.sway_y?.phase.into()),
            |v| w.sway_y.get_or_insert_default().phase = v.number(-1.0..=1.0)?),
    ];
}
