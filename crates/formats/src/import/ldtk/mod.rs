//! LDtk's projects and levels: IntGrid layers make the tiles, and entities the waypoints.

mod model;
mod values;

use std::collections::BTreeMap;

use bungalow_core::grid::{Cell, Point, Size, Tile};
use bungalow_core::level::{Meaning, listing, quoted, same_name};

use self::model::{Definitions, Layer, LevelFile, Project};
use self::values::Values;
use super::draft::{Draft, Spot};
use super::json;
use super::names::could_matter;
use crate::files::{self, SideFiles};
use crate::reading::{Placement, Reading};
use crate::{Problem, ReadOptions};

/// The most IntGrid layers in a level.
const MOST_LAYERS: usize = 64;

pub(super) fn read_project(
    text: &str,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Result<Reading, Problem> {
    let Project { defs, mut levels, worlds } = json::parse(text)?;
    levels.extend(worlds.into_iter().flat_map(|world| world.levels));
    let names = listing(levels.iter().map(|level| level.identifier.as_str()));
    let wanted = options.level.as_deref().unwrap_or("0");
    let by_name = levels.iter().position(|level| same_name(&level.identifier, wanted));
    let Some(index) = by_name.or(wanted.parse().ok()).filter(|&index| index < levels.len()) else {
        return Err(Problem::new(
            format!("the project has no level {}", quoted(wanted)),
            format!("pass --level with a name, or a number from 0: {names}"),
        ));
    };
    let note = (levels.len() > 1 && options.level.is_none())
        .then(|| format!("opened the first level; --level picks one of: {names}"));

    let mut level = levels.swap_remove(index);
    if let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) {
        let missing = || {
            let message = format!("the level's file {} was not found", quoted(name));
            Problem::new(message, "keep it beside the project")
        };
        let read =
            files.read("level", &files::resolve(&files.folder(), name), |text| json::parse(text));
        level = read?.ok_or_else(missing)?;
    }
    let mut reading = make(level, &defs, options)?;
    reading.notes.extend(note);
    Ok(Reading { takes_level: true, ..reading })
}

/// A level in a file of its own. Its values' names are in the project, which its folder is named for.
pub(super) fn read_level(
    text: &str,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Result<Reading, Problem> {
    let path = files.folder().with_added_extension("ldtk");
    let project: Option<Project> = files.read("project", &path, |text| json::parse(text))?;
    let note = "the project is not beside this file's folder, so its values have no names";
    let note = project.is_none().then(|| note.to_owned());
    let mut reading = make(json::parse(text)?, &project.unwrap_or_default().defs, options)?;
    reading.notes.extend(note);
    Ok(reading)
}

fn make(level: LevelFile, defs: &Definitions, options: &ReadOptions) -> Result<Reading, Problem> {
    let mut layers = level.layer_instances.unwrap_or_default();
    let is_grid = |layer: &Layer| layer.kind == "IntGrid";
    if layers.iter().filter(|layer| is_grid(layer)).count() > MOST_LAYERS {
        let message = format!("the level has more IntGrid layers than the limit of {MOST_LAYERS}");
        return Err(Problem::new(message, "merge some of them"));
    }
    layers.iter_mut().filter(|layer| is_grid(layer)).try_for_each(fill)?;
    let grids = layers.iter().filter(|layer| is_grid(layer));
    let grids: Vec<_> = grids.map(|layer| Values::new(layer, defs)).collect();
    if grids.is_empty() {
        let names = listing(layers.iter().map(|layer| layer.name.as_str()));
        let level = quoted(&level.identifier);
        return Err(Problem::new(
            format!("the level {level} has no IntGrid layer, so nothing marks the walls"),
            format!("add one in LDtk; the layers are: {names}"),
        ));
    }
    let are_walls = values::choose(&grids, options)?;
    let judged = grids.iter().zip(are_walls).filter_map(|(grid, is_walls)| {
        let meanings = grid.meanings(is_walls, options);
        let counts = is_walls || meanings.values().any(|meaning| meaning.tile != Tile::FLOOR);
        counts.then_some((grid, meanings))
    });
    let judged: Vec<_> = judged.collect();

    let finest = judged.iter().map(|(grid, _)| grid.layer).min_by_key(|layer| layer.pixels as u64);
    let base = finest.unwrap_or(grids[0].layer);
    let mut draft = Draft::new(base.width, base.height)?;
    draft.notes.extend(judged.iter().map(|(grid, meanings)| grid.note(meanings)));
    // The file lists its layers from the top down.
    for (grid, meanings) in judged.iter().rev() {
        draw(&mut draft, base, grid.layer, meanings)?;
    }
    let spots = layers.iter().flat_map(|layer| {
        layer.entities.iter().map(move |entity| {
            let cell = cell_at(base, entity.position(layer));
            (entity, Spot { name: entity.name(), cell, bounds: [cell; 2] })
        })
    });
    draft.add_waypoints(&spots.clone().map(|(_, spot)| spot).collect::<Vec<_>>());
    let by_iid: BTreeMap<_, _> =
        spots.clone().filter_map(|(entity, spot)| Some((entity.iid.as_str()?, spot))).collect();
    let portals =
        spots.filter_map(|(it, spot)| Some((spot, by_iid.get(it.destination()?).copied())));
    draft.add_portals(&portals.collect::<Vec<_>>());
    let is_left_out = |layer: &&Layer| {
        let matters = layer.values.iter().any(|&value| value != 0)
            || layer.kind != "Entities" && !is_grid(layer) && could_matter(&layer.name);
        matters && judged.iter().all(|(grid, _)| grid.layer.name != layer.name)
    };
    let left_out = layers.iter().filter(is_left_out).map(|layer| layer.name.as_str());
    draft.note("left out the layers", left_out);

    let legend = options.legend.keys().filter(|cell| grids.iter().any(|grid| grid.has(cell)));
    let (level, notes) = draft.finish(&level.identifier, options)?;
    let reading = Reading::imported("an LDtk level", level, notes);
    let tile_size = Point::new(base.pixels, base.pixels);
    let placement = Some(Placement { origin: base.offset(), tile_size });
    Ok(Reading { placement, takes_walls: true, legend_used: legend.cloned().collect(), ..reading })
}

/// Sees that an IntGrid layer has a value for each of its cells.
fn fill(layer: &mut Layer) -> Result<(), Problem> {
    let size = Size::new(layer.width, layer.height).map_err(Problem::too_large)?;
    if layer.values.is_empty() && !layer.sparse.is_empty() && size.area() <= 1 << 20 {
        layer.values = vec![0; size.area()];
        for cell in layer.sparse.iter().filter(|cell| cell.coord_id < size.area()) {
            layer.values[cell.coord_id] = cell.v.saturating_add(1);
        }
    }
    if layer.values.len() == size.area() && layer.pixels >= 1.0 || layer.values.is_empty() {
        return Ok(());
    }
    let message = format!("the layer {} does not have {size} cells", quoted(&layer.name));
    Err(Problem::new(message, "save it from LDtk again"))
}

/// The cell of a layer that a pixel of the level is in.
fn cell_at(layer: &Layer, pixel: Point) -> Cell {
    ((pixel - layer.offset()) * layer.pixels.recip() - Point::new(0.5, 0.5)).cell()
}

/// Gives each cell of `base` the meaning of the value that `layer` has at its centre.
fn draw(
    draft: &mut Draft,
    base: &Layer,
    layer: &Layer,
    meanings: &BTreeMap<u32, Meaning>,
) -> Result<(), Problem> {
    let mut glyphs = BTreeMap::new();
    for (&value, meaning) in meanings.iter().filter(|(_, meaning)| meaning.tile != Tile::FLOOR) {
        glyphs.insert(value, draft.glyph_for(meaning)?);
    }
    let size = Size::new(layer.width, layer.height).map_err(Problem::too_large)?;
    for cell in draft.size().cells().take_while(|_| !glyphs.is_empty()) {
        let centre = base.offset() + (Point::from(cell) + Point::new(0.5, 0.5)) * base.pixels;
        let value = size.index(cell_at(layer, centre)).and_then(|index| layer.values.get(index));
        if let Some(&glyph) = value.and_then(|value| glyphs.get(value)) {
            draft.put(cell, glyph);
        }
    }
    Ok(())
}
