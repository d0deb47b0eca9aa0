//! An LDtk project: one level's IntGrid layer as walls, and its entities as waypoints.

use serde::Deserialize;

use super::walls::{Import, choose};
use super::{json, read_beside};
use crate::formats::read::Reading;
use crate::formats::{Problem, ReadOptions};
use crate::grid::Cell;
use crate::level::{listing, quoted, same_name};

/// A project, or one of its worlds.
#[derive(Deserialize)]
struct World {
    levels: Vec<LevelFile>,
    #[serde(default)]
    worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LevelFile {
    identifier: String,
    layer_instances: Option<Vec<Layer>>,
    external_rel_path: Option<String>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    width: usize,
    #[serde(rename = "__cHei")]
    height: usize,
    #[serde(rename = "__gridSize")]
    pixels: i32,
    #[serde(default, rename = "intGridCsv")]
    values: Vec<u32>,
    #[serde(default, rename = "entityInstances")]
    entities: Vec<Entity>,
}

#[derive(Deserialize)]
struct Entity {
    #[serde(rename = "__identifier")]
    kind: String,
    #[serde(rename = "__grid")]
    cell: [i32; 2],
    #[serde(default, rename = "fieldInstances")]
    fields: Vec<Field>,
}

#[derive(Deserialize)]
struct Field {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__value")]
    value: serde_json::Value,
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading, Problem> {
    let project: World = json(text)?;
    let mut levels: Vec<_> = project
        .levels
        .into_iter()
        .chain(project.worlds.into_iter().flat_map(|world| world.levels))
        .collect();
    let names = listing(levels.iter().map(|level| level.identifier.as_str()));
    let wanted = options.level.as_deref().unwrap_or("0");
    let index = levels
        .iter()
        .position(|level| same_name(&level.identifier, wanted))
        .or(wanted.parse().ok())
        .filter(|&index| index < levels.len());
    let index = index.ok_or_else(|| {
        Problem::new(
            format!("the project has no level {}", quoted(wanted)),
            format!("pass --level with a name, or a number from 0: {names}"),
        )
    })?;
    let note = (levels.len() > 1 && options.level.is_none())
        .then(|| format!("opened the first level; --level picks one of: {names}"));

    let mut level = levels.swap_remove(index);
    if let (None, Some(path)) = (&level.layer_instances, &level.external_rel_path) {
        let unread = |error: &dyn std::fmt::Display| {
            Problem::new(
                format!("the level's file {} could not be read: {error}", quoted(path)),
                "keep it beside the project",
            )
        };
        level = serde_json::from_str(
            &read_beside(&options.beside(path)).map_err(|error| unread(&error))?,
        )
        .map_err(|error| unread(&error))?;
    }
    let layers = level.layer_instances.unwrap_or_default();
    let grids: Vec<_> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    let chosen = match grids[..] {
        [] => {
            let help = format!(
                "add one in LDtk; the layers are: {}",
                listing(layers.iter().map(|layer| layer.name.as_str()))
            );
            return Err(Problem::new(
                format!(
                    "the level {} has no IntGrid layer, so nothing marks the walls",
                    quoted(&level.identifier)
                ),
                help,
            ));
        }
        [lone] if options.walls.is_none() => vec![lone.name.as_str()],
        _ => choose(
            &grids.iter().map(|layer| layer.name.as_str()).collect::<Vec<_>>(),
            &[],
            options,
        )?,
    };
    let walls: Vec<_> =
        grids.into_iter().filter(|layer| chosen.contains(&layer.name.as_str())).collect();
    let (first, mut import) = (walls[0], Import::new(walls[0].width, walls[0].height, &chosen)?);
    for layer in walls {
        if layer.width != first.width || layer.values.len() != import.size().area() {
            return Err(Problem::new(
                format!("the layer {} does not have {} cells", quoted(&layer.name), import.size()),
                "pass --walls with one whole layer",
            ));
        }
        import
            .size()
            .cells()
            .zip(&layer.values)
            .filter(|(_, value)| **value != 0)
            .for_each(|(cell, _)| import.wall(cell));
    }
    import.notes.extend(note);

    let point = |layer: &Layer, entity: &Entity| {
        let own_name = entity
            .fields
            .iter()
            .find(|field| same_name(&field.name, "name"))
            .and_then(|field| field.value.as_str());
        let [x, y] = entity.cell.map(|at| {
            ((f64::from(at) + 0.5) * f64::from(layer.pixels) / f64::from(first.pixels)).floor()
                as i32
        });
        (own_name.unwrap_or(&entity.kind).to_owned(), Cell::new(x, y))
    };
    let points: Vec<_> = layers
        .iter()
        .flat_map(|layer| layer.entities.iter().map(move |entity| point(layer, entity)))
        .collect();
    import.finish(Some(&level.identifier), &points, "an LDtk project", options)
}
