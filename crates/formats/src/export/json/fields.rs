//! What the author wrote, as JSON: agents, tiles, portals, and waypoints that pause or sway.

use bungalow_core::grid::{Cell, Portal, Side, Tile};
use bungalow_core::level::{
    AgentSpec, Field, Fields, Legend, Plan, PortalSpec, Value, Wave, WaypointSpec,
};
use serde_json::{Value as Json, json};

use super::object::{Object, object};
use crate::Export;
use crate::export::svg::half_of;

impl Export<'_> {
    /// A cell, or the pixels of its centre.
    pub(super) fn position(&self, cell: Cell) -> Json {
        let Some(pixels) = self.cell_size else { return json!(cell) };
        let board = self.navigator.grid().geometry();
        let centre = (board.centre(cell) + half_of(board)) * pixels;
        json!([centre.x, centre.y].map(Value::Number))
    }

    pub(super) fn agent_object(&self, agent: &AgentSpec, beat: Option<&[Cell]>) -> Object<'static> {
        let (navigator, position) = (self.navigator, |cell| self.position(cell));
        let at = |place| navigator.locate(place).map_or(Json::Null, position);
        let first_room =
            || navigator.rooms().first().map_or(Json::Null, |room| position(room.cell));
        let value = |field: &Field<AgentSpec>| match field.key() {
            "at" => Some(agent.at.clone().map_or_else(first_room, at)),
            "goal" => Some(agent.goal.clone().map_or(Json::Null, at)),
            "via" => Some(agent.via.iter().cloned().map(at).collect()),
            "patrol" => Some(agent.patrol.iter().cloned().map(at).collect()),
            _ => field.get(agent).map(|value| json!(value)),
        };
        let fields = AgentSpec::FIELDS.iter().filter_map(|it| Some((it.key(), value(it)?)));
        let beat = beat.map(|cells| ("beat", cells.iter().copied().map(position).collect()));
        Object(fields.chain(beat).collect())
    }

    pub(super) fn portal_object(&self, portal: Portal, spec: &PortalSpec) -> Object<'static> {
        object! {
            "from": self.position(portal.ends().0),
            "to": self.position(portal.ends().1),
            "cost": Value::Number(portal.cost()),
            "one_way": portal.is_one_way(),
            "name": spec.name,
        }
    }
}

pub(super) fn tile(legend: &Legend, glyph: char) -> Object<'static> {
    let tile = legend.tile(glyph).unwrap_or(Tile::VOID);
    object! {
        "glyph": if glyph == Plan::BLANK { ' ' } else { glyph },
        "name": legend.name(glyph),
        "kind": tile.kind().name(),
        "cost": tile.is_walkable().then(|| Value::Number(tile.cost())),
        "no_entry": tile.no_entry().map(Side::name).collect::<Vec<_>>(),
        "opaque": tile.is_opaque(),
        "needs": legend.key_names(tile.needs()).collect::<Vec<_>>(),
        "gives": legend.key_names(tile.gives()).collect::<Vec<_>>(),
    }
}

pub(super) fn sway(waypoint: &WaypointSpec) -> Object<'static> {
    let wave = |wave: Wave| {
        let [magnitude, period, phase] =
            [wave.magnitude, wave.period, wave.phase].map(Value::Number);
        object! { "magnitude": magnitude, "period": period, "phase": phase }
    };
    object! { "x": waypoint.sway_x.map(wave), "y": waypoint.sway_y.map(wave) }
}
