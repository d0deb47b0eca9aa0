//! A level and its navigation as JSON, for a game in any engine. `docs/export.md` has the fields.

use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::WriteError;
use crate::grid::{Cell, Kind};
use crate::level::{AgentSpec, Field, Fields, Value};
use crate::navigator::{Entry, Navigator};
use crate::waypoints::{Link, Room, WaypointId};

/// A list that is written as it is made, so that a large level is never in memory twice.
struct Each<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Each<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// An object whose keys stay in their order, whichever features a game's `serde_json` has.
struct Object<'a>(Vec<(&'a str, Json)>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => { Object(vec![$(($key, json!($value))),*]) };
}

/// The level as JSON. Positions are cells, or with a `cell_size` the pixels of their centres.
///
/// # Errors
/// If it has more than a million links or table rows.
pub fn to_json(navigator: &Navigator, cell_size: Option<f64>) -> Result<String, WriteError> {
    let (grid, settings, links) =
        (navigator.grid(), navigator.level().settings(), navigator.all_links()?);
    let (size, _) = (grid.size(), navigator.table()?);
    let position = |cell: Cell| {
        cell_size.map_or_else(
            || json!(cell),
            |pixels| {
                json!([cell.x, cell.y].map(|at| Value::Number((f64::from(at) + 0.5) * pixels)))
            },
        )
    };
    let name = |id: WaypointId| &navigator.waypoint(id).name;
    let rows = || (0..size.height()).map(|y| (0..size.width()).map(move |x| Cell::new(x, y)));
    let doors = || size.cells().filter(|&cell| grid.tile(cell).kind() == Kind::Door);
    let agent = |agent: &AgentSpec| {
        let at = |place| navigator.locate(place).map_or(Json::Null, position);
        let first_room = || {
            navigator
                .rooms()
                .first()
                .map_or(Json::Null, |room| position(navigator.waypoint(room.waypoint).cell))
        };
        let value = |field: &Field<AgentSpec>| match field.key() {
            "at" => Some(agent.at.clone().map_or_else(first_room, at)),
            "goal" => Some(agent.goal.clone().map_or(Json::Null, at)),
            "via" => Some(agent.via.iter().cloned().map(at).collect()),
            "patrol" => Some(agent.patrol.iter().cloned().map(at).collect()),
            _ => field.get(agent).map(|value| json!(value)),
        };
        let fields = AgentSpec::FIELDS.iter();
        Object(fields.filter_map(|field| Some((field.key(), value(field)?))).collect())
    };

    let glyph_at = |cell| glyph(grid.tile(cell).kind());
    let cost = |cell| grid.is_walkable(cell).then(|| Value::Number(grid.tile(cell).cost()));
    let room_at = |cell| navigator.room_at(cell);
    let door = |cell| object! { "at": position(cell), "locked": grid.tile(cell).is_locked() };
    let room = |room: &Room| object! { "name": room.name, "waypoint": name(room.waypoint) };
    let waypoints = navigator.waypoints().iter().map(|at| (at.name.as_str(), position(at.cell)));
    let link = |link: &Link| {
        object! {
            "from": name(link.from),
            "to": name(link.to),
            "weight": link.weight,
            "cost": link.cost,
            "blocked": link.blocked_at.is_some(),
        }
    };
    let route = |Entry { from, to, waypoints, cost }| {
        let waypoints = waypoints.map(|ids| ids.into_iter().map(name).collect::<Vec<_>>());
        object! { "from": from.name, "to": to.name, "waypoints": waypoints, "cost": cost }
    };

    let mut fields = Vec::new();
    macro_rules! field {
        ($key:literal: $value:expr) => {
            fields.push(format!(
                "  \"{}\": {}",
                $key,
                serde_json::to_string(&$value).map_err(|_| WriteError::Unfaithful)?
            ))
        };
    }
    field!("format": "bungalow");
    field!("version": 1);
    field!("name": settings.name);
    field!("width": size.width());
    field!("height": size.height());
    field!("cell_size": cell_size.map(Value::Number));
    field!("diagonals": grid.diagonals().name());
    field!("grid": Each(|| rows().map(|row| row.map(glyph_at).collect::<String>())));
    field!("costs": Each(|| rows().map(|row| row.map(cost).collect::<Vec<_>>())));
    field!("room_at": Each(|| rows().map(|row| row.map(room_at).collect::<Vec<_>>())));
    field!("doors": Each(|| doors().map(door)));
    field!("rooms": Each(|| navigator.rooms().iter().map(room)));
    field!("waypoints": Object(waypoints.collect()));
    field!("links": Each(|| links.iter().map(link)));
    field!("agents": Each(|| settings.agents.iter().map(agent)));
    field!("routes": Each(|| navigator.table().into_iter().flatten().map(route)));
    Ok(format!("{{\n{}\n}}\n", fields.join(",\n")))
}

const fn glyph(kind: Kind) -> char {
    match kind {
        Kind::Floor => '.',
        Kind::Door => '+',
        Kind::Window => '=',
        Kind::Furniture => '&',
        Kind::Wall => '#',
        Kind::Void => ' ',
    }
}
