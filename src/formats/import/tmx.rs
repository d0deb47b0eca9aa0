//! Tiled's XML, read by the `tiled` crate once it is known to be within the limits.

use std::cell::RefCell;
use std::io::Cursor;
use std::path::Path;

use quick_xml::events::{BytesStart, Event};
use tiled::{ChunkData, LayerType, Loader, ObjectShape, Properties, PropertyValue, TileLayer};

use super::packed::Allowance;
use super::read_beside;
use super::tiled::{Layer, TiledMap, cell_size, is_on};
use crate::formats::read::Reading;
use crate::formats::{Problem, ReadOptions};
use crate::grid::{Cell, Point, Size};
use crate::level::quoted;

/// Stands in for a tileset that is missing, which matters only if its tiles mark the walls.
const NO_TILES: &str =
    r#"<tileset name="" tilewidth="1" tileheight="1" tilecount="0" columns="1"/>"#;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading, Problem> {
    check_limits(text)?;
    let (own, notes) = (options.beside("\0.tmx"), RefCell::new(Vec::new()));
    let files = |path: &Path| -> std::io::Result<_> {
        let content = match path == own {
            true => text.to_owned(),
            false if path.extension().is_some_and(|ending| ending == "tx") => read_beside(path)?,
            false => read_beside(path).unwrap_or_else(|error| {
                notes.borrow_mut().push(format!(
                    "the tileset {} could not be read: {error}",
                    quoted(&path.to_string_lossy())
                ));
                NO_TILES.to_owned()
            }),
        };
        Ok(Cursor::new(content))
    };
    let source = Loader::with_reader(files).load_tmx_map(&own).map_err(|error| {
        Problem::new(format!("bad Tiled map: {error}"), "save it from Tiled again")
    })?;
    let pixels = cell_size(
        &source.orientation.to_string(),
        source.tile_width.into(),
        source.tile_height.into(),
    )?;
    let size = (!source.infinite()).then_some((source.width as usize, source.height as usize));
    let mut map = TiledMap { size, notes: notes.take(), ..TiledMap::default() };
    for (index, tileset) in source.tilesets().iter().enumerate() {
        for (id, tile) in tileset.tiles() {
            flags(&tile.properties).for_each(|name| {
                _ = map.properties.entry(name).or_default().insert(number(index, id));
            });
        }
    }
    source.layers().for_each(|layer| add_layer(&mut map, layer, pixels));
    map.into_reading(options)
}

/// The tiles of a `.tsx` file that have a property switched on, each with that property.
pub(super) fn tileset_flags(text: &str) -> Result<Vec<(u32, String)>, String> {
    let file = |_: &Path| -> std::io::Result<_> { Ok(Cursor::new(text)) };
    let tileset = Loader::with_reader(file)
        .load_tsx_tileset("tiles/.tsx")
        .map_err(|error| error.to_string())?;
    Ok(tileset
        .tiles()
        .flat_map(|(id, tile)| flags(&tile.properties).map(|name| (id, name)).collect::<Vec<_>>())
        .collect())
}

const fn number(tileset: usize, id: u32) -> u32 {
    (tileset as u32) << 22 ^ id
}

fn flags(properties: &Properties) -> impl Iterator<Item = String> {
    let is_set = |value: &PropertyValue| match value {
        PropertyValue::BoolValue(flag) => *flag,
        PropertyValue::IntValue(number) => *number != 0,
        PropertyValue::FloatValue(number) => *number != 0.0,
        PropertyValue::StringValue(text) => is_on(text),
        _ => false,
    };
    properties.iter().filter(move |(_, value)| is_set(value)).map(|(name, _)| name.clone())
}

fn add_layer(map: &mut TiledMap, source: tiled::Layer<'_>, pixels: Point) {
    let mut layer = Layer {
        name: source.name.clone(),
        flags: flags(&source.properties).collect(),
        ..Layer::default()
    };
    let mut add = |cell: Cell, tile: Option<&tiled::LayerTileData>| {
        layer.tiles.extend(tile.map(|tile| (cell, number(tile.tileset_index(), tile.id()))));
    };
    let cells = |width: u32, height: u32| {
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| Cell::new(x, y)))
    };
    match source.layer_type() {
        LayerType::Group(group) => {
            return group.layers().for_each(|layer| add_layer(map, layer, pixels));
        }
        LayerType::Image(_) => return,
        LayerType::Tiles(TileLayer::Finite(tiles)) => cells(tiles.width(), tiles.height())
            .for_each(|cell| add(cell, tiles.get_tile_data(cell.x, cell.y))),
        LayerType::Tiles(TileLayer::Infinite(tiles)) => {
            for ((x, y), chunk) in tiles.chunk_data() {
                let corner = Cell::new(x * ChunkData::WIDTH as i32, y * ChunkData::HEIGHT as i32);
                cells(ChunkData::WIDTH, ChunkData::HEIGHT).for_each(|cell| {
                    add(corner.offset(cell.x, cell.y), chunk.get_tile_data(cell.x, cell.y));
                });
            }
        }
        LayerType::Objects(objects) => {
            let at = |x: f32, y: f32| Point::new(f64::from(x) / pixels.x, f64::from(y) / pixels.y);
            for object in objects.objects() {
                match object.shape {
                    ObjectShape::Point(..) | ObjectShape::Rect { width: 0.0, height: 0.0 } => {
                        map.points.push((object.name.clone(), at(object.x, object.y)));
                    }
                    ObjectShape::Rect { width, height } if object.rotation == 0.0 => {
                        // A tile object hangs from its bottom left corner.
                        let top =
                            object.y - if object.tile_data().is_some() { height } else { 0.0 };
                        layer
                            .shapes
                            .push(Some((at(object.x, top), at(object.x + width, top + height))));
                    }
                    _ => layer.shapes.push(None),
                }
            }
        }
    }
    map.layers.push(layer);
}

/// The `tiled` crate unpacks and allocates whatever a file asks it to.
fn check_limits(text: &str) -> Result<(), Problem> {
    const DEEPEST: usize = 64;
    let (mut reader, mut allowance) = (quick_xml::Reader::from_str(text), Allowance::new());
    let (mut open, mut compression) = (Vec::new(), None);
    // The tiles that the layer or chunk being read still lacks. The crate does not count them.
    let (mut lacking, mut is_infinite) = (0, false);
    reader.expand_empty_elements(true);
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        let here = |problem: Problem| problem.at(text, start..start + 1);
        let attribute = |tag: &BytesStart<'_>, name: &str| {
            Some(tag.try_get_attribute(name).ok()??.unescape_value().ok()?.into_owned())
        };
        match event.map_err(|error| {
            here(Problem::new(format!("bad XML: {error}"), "save it from Tiled again"))
        })? {
            Event::Eof => return Ok(()),
            Event::Start(tag) if open.len() == DEEPEST => {
                return Err(here(Problem::new(
                    format!(
                        "{} is nested too deeply",
                        quoted(&String::from_utf8_lossy(tag.name().0))
                    ),
                    "flatten the groups",
                )));
            }
            Event::Start(tag) => {
                let number = |name| {
                    attribute(&tag, name).and_then(|text| text.parse::<i64>().ok()).unwrap_or(1)
                };
                match tag.name().0 {
                    name if open.is_empty() && name != b"map" => {
                        return Err(here(Problem::new(
                            "this XML is not a Tiled map",
                            "give the .tmx file",
                        )));
                    }
                    b"data" => {
                        compression = attribute(&tag, "encoding")
                            .filter(|encoding| encoding == "base64")
                            .map(|_| attribute(&tag, "compression").unwrap_or_default());
                    }
                    b"map" => {
                        is_infinite = attribute(&tag, "infinite").is_some_and(|flag| flag == "1");
                    }
                    b"tile" => lacking = usize::saturating_sub(lacking, 1),
                    name @ (b"layer" | b"chunk") => {
                        let size = Size::new(number("width") as usize, number("height") as usize)
                            .map_err(|error| here(Problem::new(error, "split the level")))?;
                        lacking = if is_infinite && name == b"layer" { 0 } else { size.area() };
                        if number("x").unsigned_abs().max(number("y").unsigned_abs()) > 1 << 24 {
                            return Err(here(Problem::new(
                                "these tiles lie too far from the origin",
                                "move them nearer",
                            )));
                        }
                        allowance
                            .spend(if tag.name().0 == b"chunk" { 1024 } else { 0 })
                            .map_err(here)?;
                    }
                    _ => {}
                }
                open.push(matches!(tag.name().0, b"data" | b"chunk"));
            }
            Event::End(tag) if lacking > 0 && matches!(tag.name().0, b"layer" | b"chunk") => {
                return Err(here(Problem::new(
                    format!("this layer has {lacking} tiles too few for its size"),
                    "save it from Tiled again",
                )));
            }
            Event::End(_) => _ = open.pop(),
            Event::Text(data) if open.last() == Some(&true) => {
                let count = count_tiles(
                    &data.unescape().unwrap_or_default(),
                    compression.as_deref(),
                    &mut allowance,
                );
                lacking = lacking.saturating_sub(count.map_err(here)?);
            }
            Event::CData(data) if open.last() == Some(&true) => {
                let count = count_tiles(
                    &String::from_utf8_lossy(&data),
                    compression.as_deref(),
                    &mut allowance,
                );
                lacking = lacking.saturating_sub(count.map_err(here)?);
            }
            _ => {}
        }
    }
}

fn count_tiles(
    data: &str,
    compression: Option<&str>,
    allowance: &mut Allowance,
) -> Result<usize, Problem> {
    match compression {
        Some(compression) if !data.trim().is_empty() => {
            Ok(allowance.unpack(data, compression)?.len() / 4)
        }
        _ => {
            let count = data.split(',').filter(|tile| !tile.trim().is_empty()).count();
            allowance.spend(4 * count).map(|()| count)
        }
    }
}
