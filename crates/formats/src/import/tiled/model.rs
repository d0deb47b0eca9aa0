//! What a Tiled file holds that matters for getting about. The shape and the names are those of
//! Tiled's JSON, so that serde fills it as it is.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;

use crate::import::scene::{self, Value};
use crate::import::shape::Flips;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub(super) orientation: Option<String>,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) hexsidelength: f64,
    pub(super) staggeraxis: String,
    pub(super) staggerindex: String,
    pub(super) infinite: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) tilesets: Vec<Tileset>,
}

/// A layer of any type, a group of layers, or a chunk of an infinite layer.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub(super) name: String,
    pub(super) class: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) properties: Properties,
    pub(super) visible: Option<bool>,
    pub(super) parallaxx: Option<f64>,
    pub(super) parallaxy: Option<f64>,
    /// In pixels on the screen.
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    /// Where its tiles are, in cells.
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) data: Option<Data>,
    pub(super) encoding: String,
    pub(super) compression: Option<String>,
    pub(super) chunks: Vec<Layer>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

/// A tile for each cell.
#[derive(Clone)]
pub(super) enum Data {
    Tiles(Vec<Gid>),
    /// CSV or base64, as the layer's `encoding` says.
    Encoded(String),
}

/// A tile's number among all tilesets, from 1. The top four bits say how it is flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(from = "i64")]
pub(super) struct Gid(pub(super) u32);

impl Gid {
    pub(super) const fn unflipped(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// The degrees that a hexagonal tile is turned by. Hexagonal maps use the diagonal flip's bit
    /// and the next for this.
    pub(super) fn hex_turn(self) -> f64 {
        f64::from(60 * (self.0 >> 29 & 1) + 120 * (self.0 >> 28 & 1))
    }

    pub(super) fn flips(self) -> Flips {
        Flips::from_bits(self.0, [1 << 31, 1 << 30, 1 << 29])
    }
}

impl From<i64> for Gid {
    /// Some exporters write a flipped tile as a negative number.
    fn from(number: i64) -> Self {
        Self(number as u32)
    }
}

/// An object on a layer. A field that is `None` comes from the object's template, if it has one.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    /// The id as it is written, since some exporters write text here.
    pub(super) id: Json,
    pub(super) template: Option<String>,
    pub(super) name: Option<String>,
    /// Tiled 1.9 calls it `class`, and the versions before and after call it `type`.
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) class: Option<String>,
    pub(super) properties: Properties,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<Gid>,
    pub(super) point: bool,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) polygon: Option<Vec<Offset>>,
    pub(super) polyline: Option<Vec<Offset>>,
    pub(super) text: Option<IgnoredAny>,
}

impl Object {
    pub(super) fn class(&self) -> &str {
        class(self.kind.as_deref(), self.class.as_deref())
    }
}

fn class<'a>(kind: Option<&'a str>, class: Option<&'a str>) -> &'a str {
    kind.filter(|kind| !kind.is_empty()).or(class).unwrap_or_default()
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Offset {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    /// The external file that holds the rest of the tileset.
    pub(super) source: Option<String>,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) fillmode: String,
    pub(super) tileoffset: Offset,
    pub(super) tiles: Tiles,
    /// Where tiles had their properties before Tiled 1.2.
    pub(super) tileproperties: HashMap<u32, Properties>,
}

/// A tileset's tiles by their ids.
#[derive(Clone, Default)]
pub(super) struct Tiles(pub(super) BTreeMap<u32, Tile>);

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub(super) id: u32,
    #[serde(rename = "type")]
    pub(super) kind: Option<String>,
    pub(super) class: Option<String>,
    pub(super) properties: Properties,
    /// The size of the tile's own picture. `width` and `height` are those of the part that is used.
    pub(super) imagewidth: Option<f64>,
    pub(super) imageheight: Option<f64>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    /// What was drawn on it in the Collision Editor.
    pub(super) objectgroup: Option<Box<Layer>>,
}

impl Tile {
    pub(super) fn class(&self) -> &str {
        class(self.kind.as_deref(), self.class.as_deref())
    }
}

/// A `.tiled-project`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) property_types: Vec<Class>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Class {
    pub(super) name: String,
    pub(super) members: Properties,
}

#[derive(Clone, Default, Deserialize)]
#[serde(from = "Json")]
pub(super) struct Properties {
    /// The values by name. The members of a class-typed property are flattened into these, and
    /// never replace another value.
    pub(super) values: scene::Properties,
    /// The classes of the class-typed properties.
    pub(super) classes: Vec<String>,
}

impl From<Json> for Properties {
    fn from(written: Json) -> Self {
        let mut properties = Self::default();
        properties.add(&written);
        properties
    }
}

impl Properties {
    /// Adds properties, which Tiled writes as a list. Before Tiled 1.2, and for a class's members
    /// in JSON, they are an object.
    fn add(&mut self, written: &Json) {
        let listed = written.as_array().into_iter().flatten();
        let listed = listed.map(|it| (it["name"].as_str().unwrap_or_default(), it, &it["value"]));
        let keyed = written.as_object().into_iter().flatten();
        let keyed = keyed.map(|(name, value)| (name.as_str(), &Json::Null, value));
        let mut members = Vec::new();
        for (name, about, written) in listed.chain(keyed) {
            if about["type"] == "class" || written.is_object() {
                self.classes.extend(about["propertytype"].as_str().map(str::to_owned));
                members.push(written);
            } else {
                self.values.entry(name.to_owned()).or_insert_with(|| value(about, written));
            }
        }
        for written in members {
            self.add(written);
        }
    }
}

/// The value of a property or of a list's item, which `about` gives the type of.
fn value(about: &Json, written: &Json) -> Value {
    match written {
        Json::Array(items) => Value::List(items.iter().map(|it| value(it, &it["value"])).collect()),
        _ if about["type"] != "object" => Value::Text(text(written)),
        // A reference to object 0 means no object.
        _ if text(written) == "0" => Value::List(Vec::new()),
        _ => Value::Object(text(written)),
    }
}

pub(super) fn text(written: &Json) -> String {
    match written {
        Json::String(text) => text.clone(),
        Json::Bool(_) | Json::Number(_) => written.to_string(),
        _ => String::new(),
    }
}

// Written by hand, since `#[serde(untagged)]` would buffer each of up to sixteen million tiles in
// 32 bytes.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Data;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tiles, or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Encoded(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, tiles: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(tiles)).map(Data::Tiles)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

// Written by hand, since `#[serde(untagged)]` would compile the reading of a tile and its objects
// twice.
impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor(Tiles);
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Tiles;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of tiles")
            }

            fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Tiles, A::Error> {
                while let Some(tile) = list.next_element::<Tile>()? {
                    self.0.0.insert(tile.id, tile);
                }
                Ok(self.0)
            }

            /// The form from before Tiled 1.2.
            fn visit_map<A: MapAccess<'de>>(mut self, mut by_id: A) -> Result<Tiles, A::Error> {
                while let Some((id, tile)) = by_id.next_entry::<String, Tile>()? {
                    self.0.0.extend(id.parse().ok().map(|id| (id, tile)));
                }
                Ok(self.0)
            }
        }
        deserializer.deserialize_any(Visitor(Self::default()))
    }
}
