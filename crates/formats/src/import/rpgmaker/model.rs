//! What RPG Maker's files hold that matters for getting about. Lists by id have `null` holes.

use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Map {
    pub(super) width: usize,
    pub(super) height: usize,
    /// 1 joins the top to the bottom, and 2 the left to the right.
    pub(super) scroll_type: u8,
    pub(super) tileset_id: usize,
    /// Four planes of tiles from the bottom up, and then shadows and regions.
    pub(super) data: Vec<Option<i32>>,
    pub(super) events: Vec<Option<Event>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) flags: Vec<Option<u32>>,
}

/// The start of the player, or of a vehicle.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Start {
    #[serde(rename = "startMapId")]
    pub(super) map: u32,
    #[serde(rename = "startX")]
    pub(super) x: i16,
    #[serde(rename = "startY")]
    pub(super) y: i16,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct System {
    #[serde(flatten)]
    pub(super) player: Start,
    pub(super) boat: Start,
    pub(super) ship: Start,
    pub(super) airship: Start,
    pub(super) tile_size: Option<f64>,
}

/// A line of the editor's list of maps.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct MapInfo {
    pub(super) id: i64,
    pub(super) name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Event {
    pub(super) id: i64,
    pub(super) name: String,
    pub(super) x: i16,
    pub(super) y: i16,
    pub(super) pages: Vec<Page>,
}

impl Event {
    /// The pages that can be active, and whether there are times when none is. The active page is
    /// the last whose conditions hold, so a page without conditions hides all before it.
    pub(super) fn live_pages(&self) -> (&[Page], bool) {
        let first = self.pages.iter().rposition(|page| !page.conditions.any());
        (&self.pages[first.unwrap_or(0)..], first.is_none())
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Page {
    conditions: Conditions,
    image: Image,
    /// 0 is below the player, 1 beside and 2 above.
    priority_type: u8,
    through: bool,
    /// How the event moves by itself. 0 means that it stands still.
    pub(super) move_type: u8,
    /// 0 is the button, 1 and 2 are a touch, and 3 and 4 run by themselves.
    trigger: u8,
    pub(super) list: Vec<Command>,
}

impl Page {
    pub(super) const fn is_level_with_player(&self) -> bool {
        self.priority_type == 1
    }

    pub(super) const fn blocks(&self) -> bool {
        self.is_level_with_player() && !self.through
    }

    /// The tile that it lays over the map, if it does.
    pub(super) fn tile(&self) -> Option<i32> {
        Some(self.image.tile_id).filter(|&id| id > 0 && self.priority_type == 0 && !self.through)
    }

    pub(super) const fn is_touched(&self) -> bool {
        matches!(self.trigger, 1 | 2)
    }

    pub(super) const fn runs_by_itself(&self) -> bool {
        self.trigger > 2
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "the file has them so")]
struct Conditions {
    actor_valid: bool,
    item_valid: bool,
    self_switch_valid: bool,
    switch1_valid: bool,
    switch2_valid: bool,
    variable_valid: bool,
}

impl Conditions {
    const fn any(&self) -> bool {
        self.actor_valid
            || self.item_valid
            || self.self_switch_valid
            || self.switch1_valid
            || self.switch2_valid
            || self.variable_valid
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Image {
    tile_id: i32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct CommonEvent {
    /// Unless this is 0, the event runs by itself while its switch is on.
    pub(super) trigger: u8,
    pub(super) switch_id: i64,
    pub(super) list: Vec<Command>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Command {
    pub(super) code: i64,
    /// How many branches the command is nested in.
    pub(super) indent: Option<u8>,
    pub(super) parameters: Json,
}

impl Command {
    pub(super) fn number(&self, index: usize) -> i64 {
        self.parameters[index].as_i64().unwrap_or(0)
    }
}
