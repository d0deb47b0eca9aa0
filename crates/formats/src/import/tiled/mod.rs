//! Reads Tiled's maps.
//!
//! Serde fills the types in `model` from JSON, or from XML by way of `xml`. `links` brings in what
//! lies in other files, `data` unpacks a layer's tiles, and `geometry` works out where things are.

mod data;
mod geometry;
mod links;
mod model;
mod xml;

use bungalow_core::grid::{Cell, Point, Size};
use rustc_hash::FxHashMap;

use self::geometry::Projection;
use self::links::Links;
use self::model::{Gid, Map};
use super::project::Budget;
use super::scene::{ExtentOf, Layer, Note, Object, Scene, Tile};
use super::shape::{Shape, Transform};
use crate::Result;
use crate::files::SideFiles;
use crate::limits::MAX_BYTES;

pub(super) fn read(text: &str, files: &mut SideFiles) -> Result<Scene> {
    let map: Map = links::parse(text, "map")?;
    let projection = Projection::of(&map)?;
    let mut reader = Reader {
        links: Links::new(map.tilesets, files)?,
        projection,
        is_infinite: map.infinite,
        bytes_left: MAX_BYTES,
        layers: Vec::new(),
    };
    for layer in map.layers {
        reader.add(layer, &Layer::default())?;
    }
    let Reader { links, mut layers, .. } = reader;
    layers.push(Layer { tiles: links.unplaced_tiles(), ..Layer::default() });
    let mut scene = Scene {
        origin: projection.origin(),
        cell_size: projection.cell_size,
        cells: projection.cells,
        columns: map.width as usize,
        rows: map.height as usize,
        layers,
        is_isometric: projection.is_isometric,
        missing: links.missing,
        ..Scene::default()
    };
    if map.infinite {
        fit_to_content(&mut scene);
    }
    Ok(scene)
}

/// The JSON map inside Tiled's export for JavaScript, if a text is that.
pub(super) fn json_in_script(text: &str) -> Option<&str> {
    let (_, call) = text.strip_prefix("(function(name,data){")?.split_once("})(")?;
    call.get(call.find('{')?..=call.rfind('}')?)
}

/// Makes an infinite map as large as what is on it. Coordinates stay Tiled's if they can.
fn fit_to_content(scene: &mut Scene) {
    // If including the objects would pass the limit on size, only the tiles count, and a far-off
    // object is left outside.
    let fits = |[low, high]: &[Cell; 2]| low.steps_to(*high) < Size::MAX as u32;
    let extent = scene
        .extent(ExtentOf::TilesAndObjects)
        .filter(fits)
        .or_else(|| scene.extent(ExtentOf::Tiles));
    let [low, last] = extent.unwrap_or_default();
    let start = |low: i32, high: i32| if low >= 0 && high < Size::MAX as i32 { 0 } else { low };
    let first = Cell::new(start(low.x, last.x), start(low.y, last.y));
    scene.set_extent([first, last]);
    if first != Cell::default() {
        let text = format!("cell 0,0 is the infinite map's tile {first}");
        scene.notes.push(Note::new("origin", text));
    }
}

struct Reader<'a> {
    links: Links<'a>,
    projection: Projection,
    is_infinite: bool,
    /// How many more bytes the layers' tiles may unpack to.
    bytes_left: usize,
    layers: Vec<Layer>,
}

impl Reader<'_> {
    /// Adds a layer, or all the layers in a group. Each inherits the names, properties and offset
    /// of `group`.
    fn add(&mut self, mut own: model::Layer, group: &Layer) -> Result<()> {
        if own.kind == "imagelayer" {
            return Ok(());
        }
        let names = [&own.name, &own.class].into_iter().chain(&group.names);
        let offset = self.projection.from_screen.apply(Point::new(own.offsetx, own.offsety));
        let mut layer = Layer {
            names: names.cloned().collect(),
            properties: self.links.properties(&own.class, &group.properties, &own.properties)?,
            is_hidden: group.is_hidden || own.visible == Some(false),
            has_parallax: group.has_parallax
                || [own.parallaxx, own.parallaxy].into_iter().flatten().any(|it| it != 1.0),
            placement: Transform::scale(self.projection.cell_size)
                .moved(group.placement.origin + offset),
            ..Layer::default()
        };
        self.links.budget.spend(layer.names.iter().map(|name| Budget::TEXT + name.len()).sum())?;
        for inner in std::mem::take(&mut own.layers) {
            self.add(inner, &layer)?;
        }
        for object in std::mem::take(&mut own.objects) {
            layer.objects.extend(self.object(object, layer.placement.origin)?);
        }
        layer.tiles = self.tiles(own)?;
        layer.placement = layer.placement.moved(self.projection.origin());
        layer.cells = self.projection.cells;
        self.layers.push(layer);
        Ok(())
    }

    fn tiles(&mut self, layer: model::Layer) -> Result<Vec<Tile>> {
        // The first kind stands for all the tiles that their tilesets say nothing about.
        let mut kinds = vec![(Gid::default(), Vec::new())];
        let mut numbers = FxHashMap::default();
        data::unpack(layer, self.is_infinite, &mut self.bytes_left, |cell, gid| {
            let number = *numbers.entry(gid).or_insert_with(|| {
                self.links.tile(gid).map_or(0, |_| {
                    kinds.push((gid, Vec::new()));
                    kinds.len() - 1
                })
            });
            kinds[number].1.push(cell);
        })?;
        let placed = kinds.into_iter().filter(|(_, cells)| !cells.is_empty());
        let tile = |(gid, cells)| {
            let (classes, properties) = self.links.labels_of_tile(gid)?;
            let solids = self.projection.solids_of_tile(gid, self.links.find(gid));
            self.links.charge_shapes(&solids)?;
            let flips = Transform::flips(gid.flips());
            Ok(Tile { cells, classes, properties, solids, flips, ..Tile::default() })
        };
        placed.map(tile).collect()
    }

    /// Converts an object, or gives `None` for a text label. A tile object inherits its tile's
    /// class and properties, unless it sets its own.
    fn object(&mut self, own: model::Object, offset: Point) -> Result<Option<Object>> {
        let own = self.links.with_template(own)?;
        if own.text.is_some() {
            return Ok(None);
        }
        let gid = own.gid.unwrap_or_default();
        let (mut classes, of_tile) = self.links.labels_of_tile(gid)?;
        if !own.class().is_empty() {
            classes = vec![own.class().to_owned()];
        }
        let (shape, solids) = self.projection.shapes_of(&own, offset, self.links.find(gid));
        self.links.charge_shapes(&solids)?;
        let name = own.name.as_deref().unwrap_or_default().trim().to_owned();
        let middle = shape.bounds().map(|[low, high]| (low + high) * 0.5);
        Ok(Some(Object {
            id: model::text(&own.id),
            is_place: !name.is_empty() && !matches!(shape, Shape::Line(_)),
            name,
            classes,
            properties: self.links.properties(own.class(), &of_tile, &own.properties)?,
            at: middle.unwrap_or(Point::new(own.x, own.y) + offset),
            shape,
            solids,
            moves: false,
        }))
    }
}
