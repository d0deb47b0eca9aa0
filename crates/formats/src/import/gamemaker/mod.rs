//! Reads the rooms of GameMaker 2.3 and later.
//!
//! `model` is the files' shape, `resources` brings in objects and sprites, and `code` finds what
//! creation code assigns. The format has no walls and no size of cell: a game's code decides.

mod code;
mod model;
mod resources;

use std::collections::{BTreeMap, HashSet};
use std::iter;
use std::sync::Arc;

use bungalow_core::grid::{Cell, Point};
use bungalow_core::level::{listing, quoted, same_name};

use self::model::{Header, Instance, Room, Tiles};
use self::resources::{Class, Resources};
use super::names::{self, Evidence};
use super::project::Budget;
use super::scene::{Coverage, FURTHEST, Layer, Note, Object, Scene, Tile, Value};
use super::shape::Transform;
use crate::files::SideFiles;
use crate::{Problem, ReadOptions, Result};

/// Whether some JSON is one of GameMaker's files, of any kind and age.
pub(super) fn is_resource(text: &str) -> bool {
    let has_kind = |key| text.split(key).skip(1).any(|rest| rest.trim_start().starts_with("\"GM"));
    ["\"resourceType\":", "\"modelName\":"].into_iter().any(has_kind)
        || text.contains("\"$GMRoom\":")
}

pub(super) fn read(text: &str, options: &ReadOptions, files: &mut SideFiles) -> Result<Scene> {
    let header: Header = model::parse(text)?;
    if header.model_name.is_some() {
        let message = "this is from a GameMaker older than 2.3, which is not read";
        let help = "open the project in a newer GameMaker, which converts it";
        return Err(Problem::new(message, help));
    } else if header.resource_type != "GMRoom" {
        let message = format!("this is GameMaker's {}, and no room", quoted(&header.resource_type));
        return Err(Problem::new(message, "open one of the project's rooms: rooms/NAME/NAME.yy"));
    }
    let room: Room = model::parse(text)?;
    let scene = Scene {
        name: room.name,
        coverage: Coverage::Centres,
        is_gridless: true,
        ..Scene::default()
    };
    let mut reader = Reader { resources: Resources::new(files), scene, classes: BTreeMap::new() };
    // The file lists them from the top down.
    room.layers.iter().rev().try_for_each(|layer| reader.add(layer, &[]))?;
    let Reader { mut scene, classes, .. } = reader;
    link_instances(&mut scene);

    let classes: Vec<_> = classes.into_values().collect();
    scene.cell_size = options.given_cell_size()?.unwrap_or_else(|| {
        let (size, source) = cell_size(&scene, &classes, options);
        let size_text =
            if size.x == size.y { size.x.to_string() } else { format!("{}x{}", size.x, size.y) };
        let text = format!("took cells of {size_text} pixels{source}; --cell-size sets them");
        scene.notes.push(Note::new("cells", text));
        size
    });
    // A cell counts if its centre is in the room.
    let count = |pixels: f64, cell: f64| (pixels / cell - 0.5).ceil().max(1.0) as usize;
    scene.columns = count(room.settings.width, scene.cell_size.x);
    scene.rows = count(room.settings.height, scene.cell_size.y);

    let walls =
        classes.iter().map(|it| &it.0).filter(|it| wall_evidence(it, options) >= Evidence::Mark);
    let precise = walls.filter(|class| class.mask.is_some_and(|mask| mask.is_precise()));
    let precise: Vec<_> = precise.map(|class| class.names[0].as_str()).collect();
    if !precise.is_empty() {
        let text = format!("took the whole box for the precise masks of: {}", listing(precise));
        scene.notes.push(Note::new("masks", text));
    }
    Ok(scene)
}

struct Reader<'a> {
    resources: Resources<'a>,
    scene: Scene,
    /// The objects that are in the room, by name, with their counts of instances.
    classes: BTreeMap<String, (Arc<Class>, usize)>,
}

impl Reader<'_> {
    /// Adds a layer, or the layers in a folder. `folders` has the names of the enclosing folders.
    fn add(&mut self, own: &model::Layer, folders: &[String]) -> Result<()> {
        let names: Vec<_> = iter::once(&own.name).chain(folders).cloned().collect();
        let bytes = names.iter().map(|name| Budget::PROPERTY + name.len()).sum();
        self.resources.budget.spend(bytes)?;
        own.layers.iter().rev().try_for_each(|inner| self.add(inner, &names))?;
        let mut layer = Layer { names, is_only_depth: own.tiles.is_none(), ..Layer::default() };
        if let Some((tileset, tiles)) = own.tileset_id.as_ref().zip(own.tiles.as_ref()) {
            let tileset = self.resources.tileset(tileset)?;
            let size = Point::new(tileset.tile_width, tileset.tile_height);
            layer.placement = Transform::scale(size).moved(Point::new(own.x, own.y));
            let cells = painted(tiles, &own.name, &mut self.resources.budget)?;
            layer.tiles.push(Tile { cells, ..Tile::default() });
        }
        for instance in own.instances.iter().filter(|instance| !instance.ignore) {
            layer.objects.extend(self.object(instance)?);
        }
        if !(layer.tiles.is_empty() && layer.objects.is_empty()) {
            self.scene.layers.push(layer);
        }
        Ok(())
    }

    fn object(&mut self, instance: &Instance) -> Result<Option<Object>> {
        let Some(object) = &instance.object_id else { return Ok(None) };
        let class = self.resources.class(object, 0)?;
        self.classes.entry(object.name.clone()).or_insert_with(|| (Arc::clone(&class), 0)).1 += 1;
        self.resources.budget.spend(Budget::OBJECT + class.size())?;
        let mut properties = class.variables.clone();
        properties.extend(class.is_solid.then(|| ("solid".into(), Value::Text("true".into()))));
        properties.extend(resources::values(&instance.properties));
        if instance.has_creation_code {
            let code = self.resources.assignments(instance)?;
            let name = || format!("InstanceCreationCode_{}.gml", instance.name);
            self.scene.missing.extend(code.is_none().then(name));
            properties.extend(code.into_iter().flatten().map(|it| (it.0, Value::Text(it.1))));
        }
        // Creation code may move or stretch an instance from how the editor shows it.
        let number = |name, shown: f64| {
            properties.get(name).and_then(|it| it.text().parse().ok()).unwrap_or(shown)
        };
        let at = Point::new(number("x", instance.x), number("y", instance.y));
        let across = number("image_xscale", instance.scale_x.unwrap_or(1.0));
        let down = number("image_yscale", instance.scale_y.unwrap_or(1.0));
        let turn = Transform::rotation(-number("image_angle", instance.rotation));
        let placed = Transform::scale(Point::new(across, down)).then(turn).moved(at);
        let is_place = !is_generated_name(&instance.name);
        Ok(Some(Object {
            id: instance.name.clone(),
            name: if is_place { instance.name.clone() } else { String::new() },
            classes: class.names.clone(),
            properties,
            at: placed.origin,
            shape: class.mask.map(|sprite| sprite.mask(placed)).unwrap_or_default(),
            is_place,
            ..Object::default()
        }))
    }
}

/// Whether the editor gave an instance its name: `inst_1A2B3C4D`, with `_1` for each copy.
fn is_generated_name(name: &str) -> bool {
    let is_number = |it: &str| it.chars().all(|c| matches!(c, '0'..='9' | 'A'..='F' | '_'));
    name.is_empty() || name.strip_prefix("inst_").is_some_and(is_number)
}

/// Turns each property value that names an instance in the room into a reference to that instance.
fn link_instances(scene: &mut Scene) {
    let objects = scene.layers.iter().flat_map(|layer| &layer.objects);
    let ids: HashSet<_> = objects.map(|it| it.id.clone()).filter(|id| !id.is_empty()).collect();
    let objects = scene.layers.iter_mut().flat_map(|layer| &mut layer.objects);
    for value in objects.flat_map(|object| object.properties.values_mut()) {
        if ids.contains(value.text()) {
            *value = Value::Object(value.text().to_owned());
        }
    }
}

/// The cells of a layer that are not empty.
fn painted(tiles: &Tiles, layer: &str, budget: &mut Budget) -> Result<Vec<Cell>> {
    /// The bits of a tile that are its index in the tileset. The others flip and turn it.
    const INDEX: i64 = 0x7ffff;
    let damaged = || {
        let message = format!("the tiles of the layer {} don't fit its size", quoted(layer));
        Problem::new(message, "open the room in GameMaker, and save it again")
    };
    // Each run is a tile, and how often it stands in a row.
    let mut runs: Vec<_> = tiles.tile_serialise_data.iter().map(|&tile| (tile, 1)).collect();
    let mut packed = tiles.tile_compressed_data.iter().copied();
    while let Some(count) = packed.next() {
        if count < 0 {
            runs.push((packed.next().ok_or_else(damaged)?, count.unsigned_abs()));
        } else {
            runs.extend(packed.by_ref().take(count as usize).map(|tile| (tile, 1)));
        }
    }
    let width = u64::from(tiles.serialise_width);
    let total = runs.iter().try_fold(0_u64, |total, run| total.checked_add(run.1));
    if total != Some(width * u64::from(tiles.serialise_height)) {
        return Err(damaged());
    }
    let (mut cells, mut start) = (Vec::new(), 0);
    for (tile, count) in runs {
        if tile & INDEX != 0 {
            let points = usize::try_from(count).unwrap_or(usize::MAX);
            budget.spend(points.saturating_mul(Budget::POINT))?;
            // A cell this far out is beyond any level, so it is clamped to keep sums from
            // overflowing.
            let near = |number: u64| number.min(FURTHEST as u64) as i32;
            let cell = |at: u64| Cell::new(near(at % width), near(at / width));
            cells.extend((start..start + count).map(cell));
        }
        start += count;
    }
    Ok(cells)
}

/// The strongest evidence of walls among some names. A name that `--walls` gives counts as certain,
/// and `weigh` judges the others.
fn strongest_evidence(
    names: &[String],
    weigh: fn(&str) -> Evidence,
    options: &ReadOptions,
) -> Evidence {
    let is_given = |name: &str| options.walls.iter().any(|given| same_name(given, name));
    let weights =
        names.iter().map(|name| if is_given(name) { Evidence::Collision } else { weigh(name) });
    weights.max().unwrap_or(Evidence::None)
}

/// How much an object looks like a wall.
fn wall_evidence(class: &Class, options: &ReadOptions) -> Evidence {
    let is_solid = class.is_solid && !class.names.iter().any(|name| names::says_movable(name));
    let by_name = strongest_evidence(&class.names, Evidence::of_class, options);
    if is_solid { by_name.max(Evidence::Mark) } else { by_name }
}

/// The cell size that the room was most likely built in, from its tiles or else from the sprite of
/// its walls. Also returns a phrase for the note that says which.
fn cell_size(
    scene: &Scene,
    classes: &[(Arc<Class>, usize)],
    options: &ReadOptions,
) -> (Point, String) {
    /// The cell size in pixels when nothing in the room suggests one.
    const DEFAULT: Point = Point::new(32.0, 32.0);
    // A larger tile or sprite is a picture, and a smaller one is meant to be stretched.
    let is_cell = |size: Point| size.x.min(size.y) >= 4.0 && size.x.max(size.y) <= 128.0;
    let tiles = scene.layers.iter().filter_map(|layer| {
        let count = layer.tiles.first().map(|tile| tile.cells.len()).filter(|&count| count > 0)?;
        let is_collision =
            strongest_evidence(&layer.names, Evidence::of_layer, options) == Evidence::Collision;
        let size = Point::new(layer.placement.x.x, layer.placement.y.y);
        (is_collision || is_cell(size)).then_some(((is_collision, count), size, &layer.names[0]))
    });
    if let Some((_, size, name)) =
        tiles.filter(|it| it.1.x.min(it.1.y) >= 1.0).max_by_key(|it| it.0)
    {
        return (size, format!(", as the tiles of {} are", quoted(name)));
    }
    let sprites = classes.iter().filter_map(|(class, count)| {
        let side = class.mask.map(|sprite| sprite.width.min(sprite.height))?;
        let own = strongest_evidence(&class.names[..1], Evidence::of_class, options);
        Some(((wall_evidence(class, options), own, count), Point::new(side, side), &class.names[0]))
    });
    let likeliest = sprites.filter(|it| it.0.0 >= Evidence::Suspect).max_by_key(|it| it.0);
    match likeliest.filter(|it| is_cell(it.1)) {
        Some((_, size, name)) => (size, format!(", as the sprite of {} is", quoted(name))),
        None => (DEFAULT, String::new()),
    }
}
