//! Reads LDtk's projects and levels. An IntGrid is a layer of data, and an entity an object.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bungalow_core::grid::{Cell, Point, Size};
use bungalow_core::level::{quoted, same_name};
use serde::Deserialize;
use serde_json::Value as Json;

use super::draft::MAX_KINDS;
use super::json;
use super::names::{Evidence, says_solid};
use super::scene::{HALF, Layer, Object, Position, Properties, Scene, Tile, Value, square_at};
use super::shape::{Shape, Transform};
use crate::files::{self, SideFiles};
use crate::{Problem, ReadOptions, Result};

/// A project, or one of its worlds.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Project {
    defs: Definitions,
    #[serde(rename = "worldLayout")]
    layout: Option<String>,
    levels: Vec<Level>,
    worlds: Vec<Project>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    int_grid_values: Vec<Named>,
    int_grid_values_groups: Vec<Named>,
    parallax_factor_x: f64,
    parallax_factor_y: f64,
}

/// A value of an IntGrid, or a group of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Named {
    identifier: Option<String>,
    /// Before LDtk 0.8 this is absent, and the value is its position in the list, from 1.
    value: Option<u32>,
    uid: Option<i64>,
    group_uid: Option<i64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Tileset {
    uid: Option<i64>,
    enum_tags: Vec<EnumTag>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct EnumTag {
    enum_value_id: String,
    tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    identifier: String,
    layer_instances: Option<Vec<LayerInstance>>,
    external_rel_path: Option<String>,
    #[serde(default)]
    world_x: f64,
    #[serde(default)]
    world_y: f64,
    #[serde(default)]
    world_depth: i64,
    #[serde(default)]
    px_wid: f64,
    #[serde(default)]
    px_hei: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct LayerInstance {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    pixels: f64,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    tileset: Option<i64>,
    int_grid_csv: Vec<u32>,
    /// Before LDtk 0.8, the cells that have a value.
    int_grid: Option<Vec<SparseValue>>,
    grid_tiles: Vec<TileInstance>,
    auto_layer_tiles: Vec<TileInstance>,
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SparseValue {
    coord_id: usize,
    /// The value, counted from 0.
    v: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TileInstance {
    px: Point,
    t: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    kind: String,
    #[serde(rename = "__tags")]
    tags: Vec<String>,
    iid: Option<String>,
    #[serde(rename = "__grid")]
    cell: Point,
    px: Option<Point>,
    #[serde(rename = "__pivot")]
    pivot: Point,
    width: f64,
    height: f64,
    field_instances: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__value")]
    value: Json,
}

/// The most layers in a level. Each is looked up among the definitions, and may be as large as the
/// level.
const MAX_LAYERS: usize = 256;

impl Project {
    /// Each level, with the index of its world if that world gives its levels positions.
    fn levels(&self) -> impl Iterator<Item = (&Level, Option<usize>)> {
        [self].into_iter().chain(&self.worlds).enumerate().flat_map(|(number, world)| {
            let is_laid_out = matches!(world.layout.as_deref(), Some("Free" | "GridVania"));
            world.levels.iter().map(move |level| (level, is_laid_out.then_some(number)))
        })
    }

    pub(crate) fn level_names(&self) -> impl Iterator<Item = &str> {
        self.levels().map(|(level, _)| level.identifier.as_str())
    }

    /// Reads the level at `index` in [`Self::level_names`].
    pub(crate) fn read(
        &self,
        index: usize,
        options: &ReadOptions,
        files: &mut SideFiles,
    ) -> Result<Scene> {
        let (level, world) = self.levels().nth(index).expect("the index is that of a name");
        let position = world.map(|world| Position {
            plane: (world, level.world_depth),
            corner: Point::new(level.world_x, level.world_y),
            size: Point::new(level.px_wid, level.px_hei),
            may_be_editor_only: false,
        });
        let mut external = None;
        if let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) {
            let missing = || {
                let message = format!("the level's file {} was not found", quoted(name));
                Problem::new(message, "keep it beside the project")
            };
            let path = files::resolve(&files.folder(), name);
            external = Some(files.read("level", &path, |it| json::parse(it))?.ok_or_else(missing)?);
        }
        Ok(Scene { position, ..scene(external.as_ref().unwrap_or(level), &self.defs, options)? })
    }
}

/// Reads a level that is in a file of its own. The names of its values are in the project file,
/// which has the name of the level's folder.
pub(super) fn read_level(
    text: &str,
    options: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Scene> {
    let path = files.folder().with_added_extension("ldtk");
    let project: Option<Arc<Project>> =
        files.read_cached("project", &path, |it| json::parse(it))?;
    let note = "the project is not beside this file's folder, so its values have no names";
    let notes = Vec::from_iter(project.is_none().then(|| note.into()));
    Ok(Scene { notes, ..scene(&json::parse(text)?, &project.unwrap_or_default().defs, options)? })
}

fn scene(level: &Level, defs: &Definitions, options: &ReadOptions) -> Result<Scene> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    if layers.len() > MAX_LAYERS {
        let message = format!("the level has more layers than the limit of {MAX_LAYERS}");
        return Err(Problem::new(message, "merge some of them"));
    }
    // Layers can have different grids, and each IntGrid has its own value 1. The highest-ranked
    // layers give the level its grid, and a bare number in `--walls` or `--legend` refers to their
    // values.
    let rank = |layer: &LayerInstance| {
        let is_named = options.walls.iter().any(|name| same_name(name, &layer.name));
        let evidence = Evidence::of_layer(&layer.name).max(Evidence::Suspect);
        let mut values = defs.of(layer).into_iter().flat_map(|own| &own.int_grid_values);
        let has_wall = values.any(|value| value.identifier.as_deref().is_some_and(says_solid));
        (is_named, layer.kind == "IntGrid", layer.kind != "Entities", evidence, has_wall)
    };
    let best = layers.iter().map(rank).max();
    let foremost = layers.iter().filter(|layer| Some(rank(layer)) == best);
    let Some(base) = foremost.min_by_key(|layer| layer.pixels as u64) else {
        let message = format!("the level {} has no layers", quoted(&level.identifier));
        return Err(Problem::new(message, "pick another with --level"));
    };
    // The file lists its layers from the top down.
    let read = layers.iter().rev().map(|layer| layer.read(defs, Some(rank(layer)) == best));
    Ok(Scene {
        name: level.identifier.clone(),
        has_unique_ids: true,
        origin: base.placement().origin,
        cell_size: Point::new(base.pixels, base.pixels),
        columns: base.width,
        rows: base.height,
        layers: read.collect::<Result<_, _>>()?,
        ..Scene::default()
    })
}

impl Definitions {
    fn of(&self, layer: &LayerInstance) -> Option<&LayerDefinition> {
        self.layers.iter().find(|own| own.identifier == layer.name)
    }
}

impl LayerInstance {
    fn placement(&self) -> Transform {
        let offset = Point::new(self.offset_x, self.offset_y);
        Transform::scale(Point::new(self.pixels, self.pixels)).moved(offset)
    }

    fn read(&self, defs: &Definitions, has_bare_numbers: bool) -> Result<Layer> {
        let unknown = LayerDefinition::default();
        let own = defs.of(self).unwrap_or(&unknown);
        let (is_data, placement) = (self.kind == "IntGrid", self.placement());
        Ok(Layer {
            names: vec![self.name.clone()],
            has_parallax: own.parallax_factor_x != 0.0 || own.parallax_factor_y != 0.0,
            is_data,
            placement,
            tiles: if is_data { self.values(own, has_bare_numbers)? } else { self.tiles(defs) },
            objects: self.entity_instances.iter().map(|entity| entity.read(placement)).collect(),
            ..Layer::default()
        })
    }

    /// An IntGrid's values, each as a tile. With `has_bare_numbers`, a value can be named `1` as
    /// well as `LAYER:1`.
    fn values(&self, own: &LayerDefinition, has_bare_numbers: bool) -> Result<Vec<Tile>> {
        let size = Size::new(self.width, self.height)?;
        let (dense, sparse) = (&self.int_grid_csv, self.int_grid.iter().flatten());
        if !(dense.is_empty() || dense.len() == size.area()) || self.pixels < 1.0 {
            let message = format!("the layer {} does not have {size} cells", quoted(&self.name));
            return Err(Problem::new(message, "save it from LDtk again"));
        }
        let mut tiles = BTreeMap::<u32, Tile>::new();
        tiles.entry(0).or_default().classes.push("empty".to_owned());
        let groups: HashMap<_, _> =
            own.int_grid_values_groups.iter().map(|it| (it.uid, &it.identifier)).collect();
        for (value, place) in own.int_grid_values.iter().zip(1..) {
            let names =
                [&value.identifier].into_iter().chain(groups.get(&value.group_uid).copied());
            let names = names.flatten().filter(|name| !name.trim().is_empty());
            tiles.entry(value.value.unwrap_or(place)).or_default().classes.extend(names.cloned());
        }
        let sparse = sparse.filter(|it| dense.is_empty() && it.coord_id < size.area());
        let sparse = sparse.map(|it| (it.coord_id, it.v.saturating_add(1)));
        for (index, value) in dense.iter().copied().enumerate().chain(sparse) {
            tiles.entry(value).or_default().cells.push(size.cell(index));
            if tiles.len() > MAX_KINDS {
                let message = "the level has more kinds of tile than the limit of 1,000";
                return Err(Problem::new(message, "use fewer different values"));
            }
        }
        for (value, tile) in &mut tiles {
            tile.aliases.extend(has_bare_numbers.then(|| value.to_string()));
            tile.aliases.push(format!("{}:{value}", self.name));
        }
        Ok(tiles.into_values().collect())
    }

    /// The layer's picture tiles, with their tileset's enum tags as classes.
    fn tiles(&self, defs: &Definitions) -> Vec<Tile> {
        let tileset = defs.tilesets.iter().find(|it| it.uid == self.tileset);
        let mut tags = HashMap::<_, Vec<_>>::new();
        for tag in tileset.iter().flat_map(|it| &it.enum_tags) {
            for &id in &tag.tile_ids {
                tags.entry(id).or_default().push(&tag.enum_value_id);
            }
        }
        let mut tiles = BTreeMap::<_, Vec<Cell>>::new();
        for tile in self.grid_tiles.iter().chain(&self.auto_layer_tiles) {
            let id = tile.t.filter(|id| tags.contains_key(id));
            tiles.entry(id).or_default().push(square_at(tile.px * self.pixels.recip() + HALF));
        }
        let tile = |(id, cells): (Option<u32>, _)| {
            let classes = id.iter().flat_map(|id| &tags[id]).map(|&tag| tag.clone()).collect();
            Tile { cells, classes, ..Tile::default() }
        };
        tiles.into_iter().map(tile).collect()
    }
}

impl Entity {
    fn read(&self, placement: Transform) -> Object {
        let mut properties = Properties::new();
        for field in &self.field_instances {
            properties.extend(value(&field.value, placement).map(|it| (field.name.clone(), it)));
        }
        let name = properties.iter().find(|(name, _)| name.eq_ignore_ascii_case("name"));
        let name = name.map(|(_, name)| name.text()).filter(|name| !name.is_empty());
        let size = Point::new(self.width, self.height);
        let by_cell = placement.apply(self.cell + HALF);
        let pivot = self.px.map_or(by_cell, |px| placement.origin + px);
        let corner = Transform::translation(pivot - Transform::scale(size).apply(self.pivot));
        Object {
            id: self.iid.clone().unwrap_or_default(),
            name: name.unwrap_or(&self.kind).to_owned(),
            classes: [&self.kind].into_iter().chain(&self.tags).cloned().collect(),
            // A pivot on the entity's edge is moved half a pixel inside, so that it is in the
            // entity's own cell.
            at: pivot + HALF - self.pivot,
            shape: Shape::rectangle(size).transformed(corner),
            is_place: true,
            properties,
            ..Object::default()
        }
    }
}

/// Converts a field's value. LDtk gives a point as a cell of the entity's layer.
fn value(json: &Json, placement: Transform) -> Option<Value> {
    Some(match json {
        Json::Null => return None,
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(list) => {
            Value::List(list.iter().filter_map(|it| value(it, placement)).collect())
        }
        Json::Object(_) => match json["cx"].as_f64().zip(json["cy"].as_f64()) {
            Some(cell) => Value::Point(placement.apply(Point::from(cell) + HALF)),
            None => Value::Object(json["entityIid"].as_str()?.to_owned()),
        },
        other => Value::Text(other.to_string()),
    })
}
