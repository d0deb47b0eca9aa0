//! Tiled's JSON.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::packed::Allowance;
use super::tiled::{Layer, TiledMap, cell_size, is_on};
use super::{json, read_beside, tmx};
use crate::formats::read::Reading;
use crate::formats::{Problem, ReadOptions};
use crate::grid::{Cell, Point, Size};
use crate::level::quoted;

/// The top four bits of a tile's number say how it is flipped.
const UNFLIPPED: u32 = (1 << 28) - 1;

#[derive(Deserialize)]
struct MapFile<'a> {
    width: usize,
    height: usize,
    tilewidth: f64,
    tileheight: f64,
    orientation: Option<String>,
    #[serde(default)]
    infinite: bool,
    #[serde(borrow)]
    layers: Vec<LayerFile<'a>>,
    #[serde(default)]
    tilesets: Vec<Tileset>,
}

/// A layer of any type, or a chunk of one.
#[derive(Default, Deserialize)]
#[serde(default)]
struct LayerFile<'a> {
    name: String,
    x: f64,
    y: f64,
    width: usize,
    height: usize,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    compression: String,
    chunks: Vec<LayerFile<'a>>,
    layers: Vec<LayerFile<'a>>,
    objects: Vec<Object>,
    properties: Properties,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    name: String,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
    rotation: f64,
    gid: Option<IgnoredAny>,
    #[serde(alias = "polyline", alias = "ellipse", alias = "text")]
    polygon: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Tileset {
    firstgid: u32,
    source: Option<String>,
    tiles: Vec<Tile>,
}

#[derive(Deserialize)]
struct Tile {
    id: u32,
    #[serde(default)]
    properties: Properties,
}

#[derive(Default, Deserialize)]
struct Properties(Vec<Property>);

#[derive(Deserialize)]
struct Property {
    name: String,
    #[serde(default)]
    value: serde_json::Value,
}

impl Properties {
    fn flags(self) -> impl Iterator<Item = String> {
        let is_set = |value: &serde_json::Value| match value {
            serde_json::Value::String(text) => is_on(text),
            other => {
                other.as_bool().or(other.as_f64().map(|number| number != 0.0)).unwrap_or(false)
            }
        };
        self.0
            .into_iter()
            .filter(move |property| is_set(&property.value))
            .map(|property| property.name)
    }
}

impl Tileset {
    fn flags(self, options: &ReadOptions) -> Result<Vec<(u32, String)>, String> {
        let own = |tiles: Vec<Tile>| {
            tiles
                .into_iter()
                .flat_map(|tile| tile.properties.flags().map(move |name| (tile.id, name)))
                .collect()
        };
        let Some(source) = self.source else { return Ok(own(self.tiles)) };
        let text = read_beside(&options.beside(&source)).map_err(|error| error.to_string());
        let flags = text.and_then(|text| {
            if text.trim_start().starts_with('<') {
                tmx::tileset_flags(&text)
            } else {
                serde_json::from_str(&text)
                    .map(|tileset: Self| own(tileset.tiles))
                    .map_err(|error| error.to_string())
            }
        });
        flags.map_err(|error| {
            format!(
                "the tileset {} could not be read: {}",
                quoted(&source),
                crate::level::printable(&error)
            )
        })
    }
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading, Problem> {
    let file: MapFile<'_> = json(text)?;
    let pixels = cell_size(
        file.orientation.as_deref().unwrap_or("orthogonal"),
        file.tilewidth,
        file.tileheight,
    )?;
    let mut map = TiledMap {
        size: (!file.infinite).then_some((file.width, file.height)),
        ..TiledMap::default()
    };
    for tileset in file.tilesets {
        let first = tileset.firstgid;
        match tileset.flags(options) {
            Ok(flags) => flags.into_iter().for_each(|(id, name)| {
                _ = map.properties.entry(name).or_default().insert(first.wrapping_add(id));
            }),
            Err(note) => map.notes.push(note),
        }
    }
    let (mut waiting, mut allowance) = (file.layers, Allowance::new());
    waiting.reverse();
    while let Some(mut source) = waiting.pop() {
        let mut layer = Layer::default();
        for part in source.chunks.iter().chain([&source]) {
            add_tiles(&mut layer, part, &source, &mut allowance)?;
        }
        for object in source.objects {
            let at = |dx: f64, dy: f64| {
                Point::new((object.x + dx) / pixels.x, (object.y + dy) / pixels.y)
            };
            let top = if object.gid.is_some() { -object.height } else { 0.0 };
            match (object.polygon, object.width == 0.0 && object.height == 0.0) {
                (None, true) => map.points.push((object.name.clone(), at(0.0, 0.0))),
                (None, false) if object.rotation == 0.0 => {
                    layer.shapes.push(Some((at(0.0, top), at(object.width, top + object.height))));
                }
                _ => layer.shapes.push(None),
            }
        }
        if source.layers.is_empty() {
            map.layers.push(Layer {
                name: source.name,
                flags: source.properties.flags().collect(),
                ..layer
            });
        }
        waiting.extend(source.layers.drain(..).rev());
    }
    map.into_reading(options)
}

fn add_tiles(
    layer: &mut Layer,
    part: &LayerFile<'_>,
    whole: &LayerFile<'_>,
    allowance: &mut Allowance,
) -> Result<(), Problem> {
    let Some(data) = part.data.map(RawValue::get) else { return Ok(()) };
    let size = Size::new(part.width, part.height)
        .map_err(|error| Problem::new(error, "split the level"))?;
    let broken = |what: &dyn std::fmt::Display| {
        Problem::new(
            format!("the layer {} is broken: {what}", quoted(&whole.name)),
            "export the file again",
        )
    };
    let numbers: Vec<u32> = if data.starts_with('"') {
        let base64: Cow<'_, str> = serde_json::from_str(data).map_err(|error| broken(&error))?;
        allowance
            .unpack(&base64, &whole.compression)?
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u32::from_le_bytes)
            .collect()
    } else {
        allowance.spend(4 * data.matches(',').count())?;
        serde_json::from_str(data).map_err(|error| broken(&error))?
    };
    if numbers.len() != size.area() {
        return Err(broken(&format!("it is {size}, and has {} tiles", numbers.len())));
    }
    let tiles = size
        .cells()
        .zip(numbers)
        .map(|(cell, number)| (cell.offset(part.x as i32, part.y as i32), number & UNFLIPPED));
    layer.tiles.extend(tiles.filter(|tile: &(Cell, u32)| tile.1 != 0));
    Ok(())
}
