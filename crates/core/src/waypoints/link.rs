//! Waypoints, the links between them, and which link a walker takes next.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use crate::grid::Cell;

/// Identifies a waypoint of one navigator. It is valid until that navigator is next edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct WaypointId(pub(crate) u32);

impl WaypointId {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its place in the list of waypoints.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A named cell on the graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waypoint {
    /// How links, rooms and routes refer to it.
    pub id: WaypointId,
    /// Its name, which no other waypoint has.
    pub name: String,
    /// Where it is.
    pub cell: Cell,
    /// Whether it was found from the plan, and not written by the author.
    pub found: bool,
}

/// Why a link exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// The author listed it.
    Written,
    /// It joins two of the author's waypoints that are in a straight line.
    Automatic,
    /// It was found from the plan, to join rooms.
    Found,
}

/// A one-way leg between two waypoints: straight, or through the portal that joins them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    /// Where it starts.
    pub from: WaypointId,
    /// Where it ends.
    pub to: WaypointId,
    /// How likely a walker is to take it, against the others that leave `from`.
    pub weight: f64,
    /// What walking it costs.
    pub cost: f64,
    /// The first cell in its way, such as a locked door. Nothing uses a link while it is blocked.
    pub blocked_at: Option<Cell>,
    /// Why it exists.
    pub origin: Origin,
}

impl Link {
    /// Whether a walker can take it: it is not blocked, and weighs more than 0.
    pub(crate) fn is_for_walkers(&self) -> bool {
        self.is_open() && self.weight > 0.0
    }

    /// Whether nothing is in its way.
    pub(crate) const fn is_open(&self) -> bool {
        self.blocked_at.is_none()
    }
}

/// Of the links that leave one waypoint, each that a walker can take, with its chance from 0 to 1.
pub fn odds(links: &[Link]) -> impl Iterator<Item = (&Link, f64)> {
    let usable = || links.iter().filter(|link| link.is_for_walkers());
    let total: f64 = usable().map(|link| link.weight).sum();
    usable().map(move |link| (link, link.weight / total))
}

/// Draws a link in proportion to its weight. `None` at a dead end.
pub(crate) fn draw<'a>(links: &'a [Link], rng: &mut impl Rng) -> Option<&'a Link> {
    let mut left: f64 = rng.random();
    let mut drawn = None;
    for (link, chance) in odds(links) {
        drawn = Some(link);
        left -= chance;
        if left < 0.0 {
            break;
        }
    }
    drawn
}
