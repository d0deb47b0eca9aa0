//! The parts of GameMaker's `.yy` files that are read. They are JSON with trailing commas.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::code::string_length;
use crate::import::json;
use crate::{Problem, Result};

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    if text.contains("\n<<<<<<< ") {
        return Err(Problem::new("it has the marks of a merge conflict", "resolve the conflict"));
    }
    json::parse(&without_trailing_commas(text))
}

/// The text with each trailing comma replaced by a space, so that errors keep their positions. The
/// crates that allow such commas either overflow the stack or fail on them in a value that is
/// skipped.
fn without_trailing_commas(mut text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    while let Some(at) = text.bytes().position(|byte| matches!(byte, b',' | b'"')) {
        let (before, rest) = text.split_at(at);
        let length =
            if rest.starts_with('"') { string_length(rest).unwrap_or(rest.len()) } else { 1 };
        let token;
        (token, text) = rest.split_at(length);
        let is_trailing = token == "," && text.trim_ascii_start().starts_with([']', '}']);
        plain.extend([before, if is_trailing { " " } else { token }]);
    }
    plain + text
}

/// What any resource says of its own kind.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Header {
    pub(super) resource_type: String,
    /// Only the form from before 2.3 has this.
    pub(super) model_name: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Reference {
    pub(super) name: String,
    /// Relative to the project's folder.
    pub(super) path: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Room {
    #[serde(default)]
    pub(super) name: String,
    pub(super) layers: Vec<Layer>,
    #[serde(rename = "roomSettings")]
    pub(super) settings: RoomSettings,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct RoomSettings {
    pub(super) width: f64,
    pub(super) height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) layers: Vec<Layer>,
    pub(super) instances: Vec<Instance>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) tileset_id: Option<Reference>,
    pub(super) tiles: Option<Tiles>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub(super) struct Tiles {
    pub(super) serialise_width: u32,
    pub(super) serialise_height: u32,
    pub(super) tile_serialise_data: Vec<i64>,
    pub(super) tile_compressed_data: Vec<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Instance {
    pub(super) name: String,
    pub(super) object_id: Option<Reference>,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) scale_x: Option<f64>,
    pub(super) scale_y: Option<f64>,
    /// In degrees, anticlockwise.
    pub(super) rotation: f64,
    pub(super) ignore: bool,
    pub(super) properties: Vec<Variable>,
    pub(super) has_creation_code: bool,
    pub(super) inherit_code: bool,
    /// The instance of a parent room that this one stands for.
    pub(super) inherited_item_id: Option<Reference>,
}

/// A variable's definition, which has a name, or a new value for one, which refers to it.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Variable {
    pub(super) name: Option<String>,
    pub(super) property_id: Option<Reference>,
    pub(super) value: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Object {
    pub(super) parent_object_id: Option<Reference>,
    pub(super) solid: bool,
    pub(super) sprite_id: Option<Reference>,
    pub(super) sprite_mask_id: Option<Reference>,
    pub(super) properties: Vec<Variable>,
    pub(super) overridden_properties: Vec<Variable>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Sprite {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) bbox_left: f64,
    pub(super) bbox_top: f64,
    /// The last column of pixels that is inside.
    pub(super) bbox_right: f64,
    pub(super) bbox_bottom: f64,
    #[serde(rename = "collisionKind")]
    pub(super) collision_kind: u8,
    pub(super) sequence: Origin,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Origin {
    pub(super) xorigin: f64,
    pub(super) yorigin: f64,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Tileset {
    pub(super) tile_width: f64,
    pub(super) tile_height: f64,
}
