//! The layers of `TileMapLayer` and `TileMap` nodes, with what their tilesets say of each tile.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use base64::Engine;
use bungalow_core::grid::{Cell, Cells, Point};
use bungalow_core::level::quoted;

use super::loader::{Document, Loader, SectionRef};
use super::syntax::Value;
use super::tree::Node;
use super::{properties, shapes};
use crate::import::project::Budget;
use crate::import::scene::{self, HALF, Layer, Tile};
use crate::import::shape::{Flips, Shape, Transform};
use crate::{Problem, Result};

/// Values of a Godot 4 tileset's `tile_shape`. The one left is the half-offset square.
const SQUARE: i64 = 0;
const ISOMETRIC: i64 = 1;
const HEXAGON: i64 = 3;

/// Values of a Godot 4 tileset's `tile_layout`. The one left is diamond down.
const STACKED: i64 = 0;
const STACKED_OFFSET: i64 = 1;
const STAIRS_RIGHT: i64 = 2;
const STAIRS_DOWN: i64 = 3;
const DIAMOND_RIGHT: i64 = 4;

/// From cells that are numbered along the sides of isometric diamonds to the rectangles that tiles
/// are drawn in.
const DIAMOND_AXES: Transform = Transform::axes(HALF, Point::new(-0.5, 0.5));

/// What a tile map node draws, in the node's own pixels.
#[derive(Default)]
pub(super) struct Tiles {
    pub(super) layers: Vec<Layer>,
    /// The scenes that are painted as tiles, with the centres of their cells.
    pub(super) scenes: Vec<(Arc<Document>, Vec<Point>)>,
}

/// The four numbers by which a cell names its tile. Godot 3 and 4 give them different meanings.
type Code = [u16; 4];

/// How a layer's cells are saved.
#[derive(Clone, Copy, PartialEq)]
enum Packing {
    /// `TileMapLayer`: a version, and bytes.
    Bytes,
    /// Godot 4's `TileMap`: integers of four bytes.
    Integers,
    /// Godot 3's `TileMap`: integers too, with a different [`Code`] for the tile.
    Godot3,
}

struct LayerData<'n> {
    names: Vec<String>,
    packing: Packing,
    data: &'n Value,
}

/// Reads a tile map node's layers. `is_in_body` says whether its parent is a static body.
pub(super) fn of_node(node: &Node, is_in_body: bool, loader: &mut Loader<'_>) -> Result<Tiles> {
    let mut tiles = Tiles::default();
    for LayerData { names, packing, data } in layer_data(node, &mut loader.budget)? {
        let codes = unpack(node, packing, data, &mut loader.budget)?;
        let set =
            if codes.is_empty() { None } else { node.resource("tileset", "tile_set", loader)? };
        let Some(set) = set else { continue };
        if set.file.is_godot_3 != (packing == Packing::Godot3) {
            let what = "has cells from one of Godot 3 and 4, and a tileset from the other";
            return Err(refusal(node, what, "open the scene in Godot 4, and save it"));
        }
        let mut layer = Layer { names, ..Layer::default() };
        if set.file.is_godot_3 {
            fill_3(&mut layer, node, &set, codes, loader)?;
        } else {
            fill_4(&mut layer, &mut tiles.scenes, node, &set, codes, loader)?;
        }
        let collides = if node.get("collision_use_parent").is_on() {
            is_in_body
        } else {
            node.get("collision_layer").number() != Some(0.0)
        };
        if !collides || node.get("collision_enabled").is_off() {
            for tile in &mut layer.tiles {
                tile.solids.clear();
                tile.properties.remove(properties::NO_ENTRY);
            }
        }
        tiles.layers.push(layer);
    }
    Ok(tiles)
}

fn refusal(node: &Node, what: &str, help: &str) -> Problem {
    Problem::new(format!("the tile map {} {what}", quoted(&node.name)), help)
}

/// The names and the packed cells of each layer that is switched on.
fn layer_data<'n>(node: &'n Node, budget: &mut Budget) -> Result<Vec<LayerData<'n>>> {
    let mut layers: BTreeMap<u32, HashMap<&str, &Value>> = BTreeMap::new();
    for (key, value) in node.sections.iter().flat_map(|section| section.under("layer_")) {
        budget.spend(Budget::PROPERTY + key.len() + value.text().len() + node.name.len())?;
        if let Some((Ok(number), key)) = key.split_once('/').map(|it| (it.0.parse(), it.1)) {
            layers.entry(number).or_default().insert(key, value);
        }
    }
    let numbered = layers.values().filter_map(|layer| {
        let name = layer.get("name").map(|it| it.text().to_owned()).filter(|it| !it.is_empty());
        let names = name.into_iter().chain([node.name.clone()]).collect();
        let is_enabled = !layer.get("enabled").is_some_and(|it| it.is_off());
        let data = layer.get("tile_data").filter(|_| is_enabled)?;
        Some(LayerData { names, packing: Packing::Integers, data })
    });
    let own = [("tile_map_data", Packing::Bytes), ("tile_data", Packing::Godot3)].map(
        |(key, packing)| LayerData { names: vec![node.name.clone()], packing, data: node.get(key) },
    );
    Ok(own.into_iter().filter(|_| !node.get("enabled").is_off()).chain(numbered).collect())
}

/// The cells that each tile stands on. A cell is 12 bytes: x, y and its code.
fn unpack(
    node: &Node,
    packing: Packing,
    data: &Value,
    budget: &mut Budget,
) -> Result<BTreeMap<Code, Vec<Cell>>> {
    let damaged =
        || refusal(node, "has damaged cells", "open the scene in Godot, and save it again");
    let encoded = data.items().first().map_or("", Value::text);
    budget.spend(encoded.len() + 4 * data.numbers().len())?;
    let numbers = data.numbers().iter().map(|&number| number as i64 as u32);
    let bytes: Vec<u8> = if packing == Packing::Bytes {
        let mut bytes = base64::prelude::BASE64_STANDARD.decode(encoded).map_err(|_| damaged())?;
        bytes.extend(numbers.map(|byte| byte as u8));
        match &bytes[..] {
            [] => bytes,
            [0, 0, cells @ ..] => cells.to_vec(),
            _ => {
                return Err(refusal(node, "has cells of an unknown version", "save it in Godot 4"));
            }
        }
    } else if packing == Packing::Godot3 && node.get("format").choice() == 0 {
        // Godot 3.0 has no subtiles, and leaves out the third number.
        let numbers: Vec<_> = numbers.collect();
        let padded = numbers.chunks(2).flat_map(|it| it.iter().chain(&[0]));
        padded.flat_map(|it| it.to_le_bytes()).collect()
    } else {
        numbers.flat_map(u32::to_le_bytes).collect()
    };
    let (records, rest) = bytes.as_chunks::<12>();
    if !rest.is_empty() || encoded.is_empty() && !data.items().is_empty() {
        return Err(damaged());
    }
    let mut codes: BTreeMap<Code, Vec<Cell>> = BTreeMap::new();
    for record in records {
        let [x, y, code @ ..]: [u16; 6] =
            std::array::from_fn(|at| u16::from_le_bytes([record[2 * at], record[2 * at + 1]]));
        // A cell that has been rubbed out may stay, with -1 for its tile.
        if code[0] != u16::MAX {
            codes.entry(code).or_default().push(Cell::new((x as i16).into(), (y as i16).into()));
        }
    }
    budget.spend(Budget::OBJECT * codes.len())?;
    Ok(codes)
}

/// The inverse of a layer's placement: from its pixels to its cells.
fn to_cells(node: &Node, placement: Transform) -> Result<Transform> {
    placement
        .inverse()
        .ok_or_else(|| refusal(node, "has tiles of no size", "give them a size in Godot"))
}

/// Fills a layer from a Godot 4 tileset. A code is the source, x and y in its atlas, and the
/// alternative tile with three flip bits.
fn fill_4(
    layer: &mut Layer,
    scenes: &mut Vec<(Arc<Document>, Vec<Point>)>,
    node: &Node,
    set: &SectionRef,
    mut codes: BTreeMap<Code, Vec<Cell>>,
    loader: &mut Loader<'_>,
) -> Result<()> {
    let size = set.get("tile_size").point().unwrap_or(Point::new(16.0, 16.0));
    let placement = match set.get("tile_shape").choice() {
        SQUARE => Transform::scale(size),
        ISOMETRIC => {
            renumber_as_diamonds(set, codes.values_mut().flatten()).then(Transform::scale(size))
        }
        shape => {
            layer.cells = renumber_as_hexagons(set, codes.values_mut().flatten());
            // Rows of hexagons overlap by a quarter, and those of half-offset squares not at all.
            let apart = if shape == HEXAGON { 0.75 } else { 1.0 };
            let apart = if layer.cells.has_shifted_columns() { (apart, 1.0) } else { (1.0, apart) };
            let pitch = Transform::scale(size).apply(apart.into());
            Transform::scale(pitch).moved((size - pitch) * 0.5)
        }
    };
    let from_centre =
        Transform::translation(placement.apply(HALF)).then(to_cells(node, placement)?);
    layer.placement = placement;
    for ([source, x, y, alternative], cells) in codes {
        let source =
            loader.resource("tile source", &set.file, set.get(&format!("sources/{source}")))?;
        let (id, mut tile) = (alternative & 0xfff, Tile::default());
        if let Some(source) = source {
            let scene = source.get(&format!("scenes/{id}/scene"));
            if matches!(scene, Value::External(_)) {
                let centres = cells.iter().map(|&cell| placement.apply(layer.corner(cell) + HALF));
                scenes.push((loader.document("scene", &source.file, scene)?, centres.collect()));
            }
            let flips =
                Transform::flips(Flips::from_bits(alternative.into(), [0x1000, 0x2000, 0x4000]));
            tile =
                tile_4(set, &source, &format!("{x}:{y}/{id}/"), flips.then(from_centre), loader)?;
        }
        layer.tiles.push(Tile { cells, ..tile });
    }
    // Godot does not save `false`. So a flag that is true on some tile is false on the layer's
    // other tiles, while a flag that is true on none counts as unused.
    let yes = scene::Value::Text("true".to_owned());
    let switches = layer.tiles.iter().flat_map(|tile| &tile.properties).filter(|it| *it.1 == yes);
    for name in switches.map(|(name, _)| name.clone()).collect::<HashSet<_>>() {
        loader.budget.spend((Budget::PROPERTY + name.len()) * layer.tiles.len())?;
        for tile in &mut layer.tiles {
            tile.properties.entry(name.clone()).or_insert(scene::Value::Text("false".to_owned()));
        }
    }
    Ok(())
}

/// The tile whose properties in an atlas start with `prefix`.
fn tile_4(
    set: &SectionRef,
    atlas: &SectionRef,
    prefix: &str,
    to_cell: Transform,
    loader: &mut Loader<'_>,
) -> Result<Tile> {
    let mut tile = Tile::default();
    let own = |key: &str| atlas.get(&format!("{prefix}{key}"));
    for (key, value) in atlas.under(prefix) {
        loader.budget.spend(key.len() + Budget::POINT * value.numbers().len())?;
        if let Some(number) = key.strip_prefix("custom_data_") {
            let name = set.get(&format!("custom_data_layer_{number}/name")).text();
            loader.budget.spend(name.len())?;
            let value = properties::convert(value, &atlas.file, &|_| None, loader)?;
            tile.properties
                .extend(value.filter(|_| !name.is_empty()).map(|it| (name.to_owned(), it)));
        } else if let Some(polygon) = key.strip_suffix("/points")
            && let Some((physics, _)) = polygon.split_once('/')
            && set.get(&format!("{physics}/collision_layer")).choice() != 0
            && let Some(shape) = shapes::polygon(value.points().collect())
        {
            add_solid(&mut tile, shape.transformed(to_cell), own(&format!("{polygon}/one_way")));
        }
    }
    if let Some((group, terrain)) = own("terrain_set").number().zip(own("terrain").number()) {
        let name = set.get(&format!("terrain_set_{group}/terrain_{terrain}/name")).text();
        loader.budget.spend(name.len())?;
        tile.classes.push(name.to_owned());
    }
    Ok(tile)
}

/// Adds a collision shape to a tile. A one-way shape only bars entry from above.
fn add_solid(tile: &mut Tile, shape: Shape, one_way: &Value) {
    if one_way.is_on() {
        tile.properties.extend(properties::no_entry("top"));
    } else {
        tile.solids.push(shape);
    }
}

/// Whether a tileset that is not of squares shifts its rows, as opposed to its columns.
fn shifts_rows(set: &SectionRef) -> bool {
    set.get("tile_offset_axis").choice() == 0
}

/// Where a tileset that is not of squares draws a cell, in half tiles across and down.
fn half_tiles(set: &SectionRef) -> impl Fn(Cell) -> (i32, i32) + use<> {
    let layout = set.get("tile_layout").choice();
    let is_by_rows = shifts_rows(set);
    // In the stacked offset layout, the even lines are the shifted ones.
    let shift = i32::from(layout == STACKED_OFFSET);
    move |Cell { x, y }| match layout {
        STACKED | STACKED_OFFSET if is_by_rows => (2 * x + ((y + shift) & 1), y),
        STACKED | STACKED_OFFSET => (x, 2 * y + ((x + shift) & 1)),
        STAIRS_RIGHT => (2 * x + y, y),
        STAIRS_DOWN => (x, 2 * y + x),
        DIAMOND_RIGHT => (x + y, y - x),
        _ => (x - y, x + y),
    }
}

/// Renumbers a layer's hexagons by row and column, which only the stacked layouts already do.
/// Returns which lines are shifted.
fn renumber_as_hexagons<'c>(set: &SectionRef, cells: impl Iterator<Item = &'c mut Cell>) -> Cells {
    let drawn = half_tiles(set);
    let is_by_rows = shifts_rows(set);
    for cell in cells {
        let (across, down) = drawn(*cell);
        *cell =
            if is_by_rows { Cell::new(across >> 1, down) } else { Cell::new(across, down >> 1) };
    }
    let odd = if is_by_rows { Cells::HexOddRows } else { Cells::HexOddColumns };
    if set.get("tile_layout").choice() == STACKED_OFFSET {
        odd.counted_from(Cell::new(1, 1))
    } else {
        odd
    }
}

/// Numbers an isometric layer's cells along the sides of the diamonds, whatever its layout is.
/// Returns the transform from those cells to the rectangles that tiles are drawn in.
fn renumber_as_diamonds<'c>(
    set: &SectionRef,
    cells: impl Iterator<Item = &'c mut Cell>,
) -> Transform {
    let drawn = half_tiles(set);
    let shift = i32::from(set.get("tile_layout").choice() == STACKED_OFFSET);
    for cell in cells {
        let (across, down) = drawn(*cell);
        *cell = Cell::new(down.midpoint(across - shift), down.midpoint(shift - across));
    }
    DIAMOND_AXES.moved(Point::new(0.5 + 0.5 * f64::from(shift), 0.0))
}

/// Fills a layer from a Godot 3 tileset. A code is the tile's id in two halves, with three flip
/// bits at the top of the second, and then the subtile's x and y.
fn fill_3(
    layer: &mut Layer,
    node: &Node,
    set: &SectionRef,
    codes: BTreeMap<Code, Vec<Cell>>,
    loader: &mut Loader<'_>,
) -> Result<()> {
    const USUAL_SIZE: Point = Point::new(64.0, 64.0);
    let cell_size = node.get("cell_size").point().unwrap_or(USUAL_SIZE);
    // The modes are square, isometric and custom.
    let placement = match node.get("mode").choice() {
        0 => Transform::scale(cell_size),
        1 => DIAMOND_AXES.then(Transform::scale(cell_size)),
        _ => transform(node.get("cell_custom_transform")).unwrap_or(Transform::scale(USUAL_SIZE)),
    };
    let to_cells = to_cells(node, placement)?;
    let [corner, _] =
        Shape::rectangle(Point::new(1.0, 1.0)).transformed(placement).bounds().unwrap_or_default();
    // Shifting the odd lines back by half a cell is the same as moving the whole layer back and
    // shifting the even lines forward.
    let (cells, back) = match node.get("cell_half_offset").number().map(|it| it as i32) {
        Some(0) => (Cells::HexOddRows, Point::ZERO),
        Some(1) => (Cells::HexOddColumns, Point::ZERO),
        Some(3) => (Cells::HexEvenRows, Point::new(-0.5, 0.0)),
        Some(4) => (Cells::HexEvenColumns, Point::new(0.0, -0.5)),
        _ => (Cells::Square, Point::ZERO),
    };
    (layer.placement, layer.cells) = (Transform::translation(back).then(placement), cells);
    for ([low, high, x, y], cells) in codes {
        let id = u32::from(low) | u32::from(high & 0x1fff) << 16;
        let own = |key: &str| set.get(&format!("{id}/{key}"));
        let is_single = own("tile_mode").choice() == 0;
        let size = if is_single {
            own("region").points().nth(1)
        } else {
            own("autotile/tile_size").point()
        };
        let size = size.filter(|&size| size != Point::ZERO).unwrap_or(cell_size);
        let flips = Flips::from_bits(high.into(), [0x2000, 0x4000, 0x8000]);
        let mut tile = Tile { cells, classes: vec![own("name").id()], ..Tile::default() };
        loader.budget.spend(own("name").text().len())?;
        for item in own("shapes").items() {
            let pairs = if let Value::Dictionary(pairs) = item { &pairs[..] } else { &[] };
            loader.budget.spend(1 + pairs.len())?;
            let subtile = item.get("autotile_coord").point().unwrap_or_default();
            if !is_single && subtile != Point::new(x.into(), y.into()) {
                continue;
            }
            let shape = if pairs.is_empty() { item } else { item.get("shape") };
            let Some(shape) = loader.resource("shape", &set.file, shape)? else { continue };
            let to_cell = (transform(item.get("shape_transform")).unwrap_or_default())
                .then(placing_3(node, cell_size, size, flips)?.moved(corner))
                .then(to_cells);
            for shape in shapes::of_resource(&shape, &mut loader.budget)? {
                add_solid(&mut tile, shape.transformed(to_cell), item.get("one_way"));
            }
        }
        layer.tiles.push(tile);
    }
    Ok(())
}

/// From the pixels of a Godot 3 tile's picture to those of the rectangle round its cell.
fn placing_3(node: &Node, cell: Point, size: Point, flips: Flips) -> Result<Transform> {
    let about_centre = Transform::translation(size * -0.5).then(Transform::flips(flips));
    if node.get("centered_textures").is_on() {
        return Ok(about_centre.moved(cell * 0.5));
    }
    let is_as_of_old = node.get("compatibility_mode").is_on();
    // The origins are top left, centre and bottom left.
    let origin = match node.get("cell_tile_origin").choice() {
        1 if is_as_of_old => cell * 0.5,
        2 if is_as_of_old => Point::new(0.0, cell.y),
        _ => Point::ZERO,
    };
    if is_as_of_old && flips != Flips::default() && (origin != Point::ZERO || size.x != size.y) {
        let what = "flips tiles in compatibility mode, which is not read";
        return Err(refusal(node, what, "switch that mode off in Godot"));
    }
    let transposed = Transform::flips(Flips { diagonal: flips.diagonal, ..Flips::default() });
    Ok(about_centre.moved(transposed.apply(size) * 0.5 + origin))
}

fn transform(value: &Value) -> Option<Transform> {
    let mut points = value.points();
    Some(Transform::axes(points.next()?, points.next()?).moved(points.next()?))
}
