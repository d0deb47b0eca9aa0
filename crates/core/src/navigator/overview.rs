//! What there is in a level, as plain data.

use serde::{Serialize, Serializer};

use super::{Navigator, TooMany};
use crate::grid::{Cell, Cells, Diagonals, Keys, Pay};
use crate::level::Mode;
use crate::waypoints::Link;

/// A level with what was found in it, which serde writes as `bungalow show --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Overview<'a> {
    /// The level's title.
    pub name: Option<&'a str>,
    /// In cells.
    pub width: i32,
    /// In cells.
    pub height: i32,
    /// How many cells can be stood on.
    pub walkable: usize,
    /// The shape of the cells.
    pub cells: Cells,
    /// The rule for diagonal steps, which is `none` on hexagons.
    pub diagonals: &'static str,
    /// What a diagonal step counts for.
    pub diagonal_cost: f64,
    /// Which cells a step is charged for.
    pub pay: Pay,
    /// Each waypoint's name and cell, the author's first.
    #[serde(serialize_with = "as_map")]
    pub waypoints: Vec<(&'a str, Cell)>,
    /// The rooms, in the order of their keys.
    pub rooms: Vec<RoomRow<'a>>,
    /// The portals.
    pub portals: Vec<PortalRow<'a>>,
    /// The names of the keys.
    pub keys: Vec<&'a str>,
    /// The agents.
    pub agents: Vec<AgentRow<'a>>,
    /// Every link.
    pub links: Vec<LinkRow<'a>>,
}

/// A room of an [`Overview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoomRow<'a> {
    /// Its name.
    pub name: &'a str,
    /// The name of its waypoint.
    pub waypoint: &'a str,
    /// Whether it was found from the drawing.
    pub found: bool,
}

/// A portal of an [`Overview`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PortalRow<'a> {
    /// Where it starts.
    pub from: Cell,
    /// Where it leads.
    pub to: Cell,
    /// What taking it costs.
    pub cost: f64,
    /// Whether there is no way back through it.
    pub one_way: bool,
    /// What it is called.
    pub name: Option<&'a str>,
}

/// An agent of an [`Overview`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AgentRow<'a> {
    /// Its name.
    pub name: &'a str,
    /// How it gets about.
    pub mode: Mode,
}

/// A link, with its ends by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LinkRow<'a> {
    /// The waypoint that it leaves.
    pub from: &'a str,
    /// The waypoint that it leads to.
    pub to: &'a str,
    /// How likely a walker is to take it, against the others that leave `from`.
    pub weight: f64,
    /// What walking it costs.
    pub cost: f64,
    /// Whether something is in its way, such as a locked door.
    pub blocked: bool,
}

fn as_map<S: Serializer>(pairs: &[(&str, Cell)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl<'a> Overview<'a> {
    pub(super) fn of(navigator: &'a Navigator) -> Result<Self, TooMany> {
        let (grid, settings) = (navigator.grid(), navigator.level.settings());
        let rooms = navigator.rooms().iter().map(|room| RoomRow {
            name: &room.name,
            waypoint: &navigator.graph().waypoint(room.waypoint).name,
            found: room.found,
        });
        let portals = grid.portals().iter().zip(&settings.portals).map(|(portal, spec)| {
            let (from, to) = portal.ends();
            PortalRow {
                from,
                to,
                cost: spec.cost,
                one_way: spec.one_way,
                name: spec.name.as_deref(),
            }
        });
        let agents = settings.agents.iter().map(|it| AgentRow { name: &it.name, mode: it.mode });
        let geometry = grid.geometry();
        Ok(Self {
            name: settings.name.as_deref(),
            width: grid.size().width(),
            height: grid.size().height(),
            walkable: grid.walkable_count(),
            cells: geometry.cells(),
            diagonals: if geometry.cells().is_hex() {
                Diagonals::None
            } else {
                geometry.diagonals()
            }
            .name(),
            diagonal_cost: geometry.diagonal_cost(),
            pay: geometry.pay(),
            waypoints: navigator.waypoints().iter().map(|it| (it.name.as_str(), it.cell)).collect(),
            rooms: rooms.collect(),
            portals: portals.collect(),
            keys: settings.legend.key_names(Keys::ALL).collect(),
            agents: agents.collect(),
            links: navigator.all_links()?.iter().map(|link| LinkRow::of(navigator, link)).collect(),
        })
    }
}

impl<'a> LinkRow<'a> {
    pub(super) fn of(navigator: &'a Navigator, link: &Link) -> Self {
        let [from, to] =
            [link.from, link.to].map(|id| navigator.graph().waypoint(id).name.as_str());
        Self { from, to, weight: link.weight, cost: link.cost, blocked: link.blocked_at.is_some() }
    }
}
