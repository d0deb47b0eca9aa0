//! Reads the text scenes of Godot 3 and 4. No script is run, and no picture is opened.
//!
//! `syntax` parses a file, `loader` follows its references, and `tree` copies in the scenes that it
//! instances. `nodes` then gathers what is there, by way of `tiles`, `shapes` and `properties`.
//! This file lays a grid over it.

mod loader;
mod nodes;
mod properties;
mod shapes;
mod syntax;
mod tiles;
mod tree;

use bungalow_core::grid::{Cell, Point};
use bungalow_core::level::quoted;

use self::loader::{Document, Loader};
use self::nodes::{Contents, Ledge};
use super::names::Evidence;
use super::scene::{Coverage, ExtentOf, Layer, Note, Object, Scene, square_at};
use super::shape::{Shape, Transform, bounds};
use crate::files::SideFiles;
use crate::{Problem, ReadOptions, Result};

/// Whether a text is a scene. Comments may stand above its header.
pub(super) fn is_scene(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with(';'));
    lines.next().is_some_and(|line| line.starts_with("[gd_scene"))
}

pub(super) fn read(text: &str, options: &ReadOptions, files: &mut SideFiles) -> Result<Scene> {
    let document = Document::parse(text, &files.own_path())?;
    let mut contents = Contents::of(&document, Loader::new(files))?;
    let mut scene = Scene { coverage: Coverage::Centres, is_gridless: true, ..Scene::default() };
    let given = options.given_cell_size()?;
    if !grid_of_tiles(&mut scene, &mut contents, given) {
        grid_of_bodies(&mut scene, &contents.objects, given)?;
    }
    let tiles = || scene.layers.iter().filter(|it| !it.has_parallax).flat_map(|it| &it.tiles);
    // If no tile has a collision shape, the game may take its walls from a layer named for them,
    // even if it has static bodies.
    let mut names = scene.layers.iter().flat_map(|layer| &layer.names);
    scene.has_physics = tiles().any(|tile| !tile.solids.is_empty())
        || contents.objects.iter().any(|object| !object.solids.is_empty())
            && names.all(|name| Evidence::of_layer(name) < Evidence::WallLayer);
    // A one-way shape that bars movement downwards is a platform, which implies a side view.
    scene.is_side_view = tiles().any(|tile| tile.properties.contains_key(properties::NO_ENTRY))
        || contents.ledges.iter().any(|ledge| ledge.barred.y > ledge.barred.x.abs());
    let ledges = contents.ledges.iter().map(|ledge| strip_beyond(ledge, scene.cell_size));
    let objects = contents.objects.into_iter().chain(ledges).collect();
    scene.layers.push(Layer { objects, ..Layer::default() });
    Ok(scene)
}

/// Takes the grid from the layer with most cells, over the rectangle that all layers use. Returns
/// whether there is such a layer.
fn grid_of_tiles(scene: &mut Scene, contents: &mut Contents, given: Option<Point>) -> bool {
    let layers = contents.layers.iter().rev().filter(|layer| !layer.has_parallax);
    let layers = layers.filter_map(|layer| Some((layer, layer.placement.inverse()?)));
    let count = |layer: &Layer| layer.tiles.iter().map(|tile| tile.cells.len()).sum::<usize>();
    let Some((main, to_cells)) = layers.max_by_key(|(layer, _)| count(layer)) else { return false };
    let name = quoted(&main.names[0]);
    let Transform { x, y, origin } = main.placement;
    let size = Point::new(x.length(), y.length());
    // Hexagons keep the game's own grid, whatever `--cell-size` says. Mirroring a layer swaps which
    // of its rows or columns are shifted.
    let is_mirrored = if main.cells.has_shifted_columns() { x.x < 0.0 } else { y.y < 0.0 };
    let cells = main.cells;
    let given = given.filter(|_| !main.cells.is_hex());
    scene.cells = cells;
    scene.is_gridless = !cells.is_hex();
    // The cells are upright, so a world whose tiles are turned or isometric is turned back.
    scene.is_isometric = x.y.abs() > 1e-6 * size.x || y.x.abs() > 1e-6 * size.y;
    if scene.is_isometric {
        contents.transform(to_cells.then(Transform::scale(size)));
        let text = format!("{name} is isometric or turned, and is shown upright");
        scene.notes.push(Note::new("upright", text));
    } else {
        scene.origin = origin;
        scene.cells = cells.counted_from(Cell::new(is_mirrored.into(), is_mirrored.into()));
    }
    scene.cell_size = given.unwrap_or(size);
    scene.layers = std::mem::take(&mut contents.layers);
    drop_stray_tiles(scene);
    let extent = scene.extent(ExtentOf::Tiles).unwrap_or_default();
    scene.set_extent(extent);
    if given.is_none() && !scene.is_isometric && Point::from(extent[0]) != Point::ZERO {
        let text = format!("cell 0,0 is the tile {} of {name}", extent[0]);
        scene.notes.push(Note::new("origin", text));
    }
    true
}

/// Drops a few tiles that lie far from all the others in their layer. They are slips of the mouse,
/// and would make the level huge.
fn drop_stray_tiles(scene: &mut Scene) {
    /// How many steps from the layer's median cell make a tile a stray.
    const FAR: u32 = 1000;
    /// The most strays that are dropped. More are taken to be deliberate.
    const FEW: usize = 8;
    for Layer { names, tiles, .. } in &mut scene.layers {
        let mut cells: Vec<_> = tiles.iter().flat_map(|tile| tile.cells.clone()).collect();
        if cells.len() <= 2 * FEW {
            continue;
        }
        let middle = cells.len() / 2;
        let middle = *cells.select_nth_unstable(middle).1;
        cells.retain(|cell| cell.steps_to(middle) > FAR);
        if (1..=FEW).contains(&cells.len()) {
            for tile in tiles {
                tile.cells.retain(|cell| !cells.contains(cell));
            }
            let text =
                format!("left out the stray tiles of {}, as at {}", quoted(&names[0]), cells[0]);
            scene.notes.push(Note::new("strays", text));
        }
    }
}

/// Lays a grid over the static bodies of a scene that has no tiles.
fn grid_of_bodies(scene: &mut Scene, objects: &[Object], given: Option<Point>) -> Result<()> {
    /// The most cells along either axis. The cell size is the least power of two that keeps to
    /// this, from 16 pixels up.
    const MAX_ACROSS: f64 = 256.0;
    let corners = objects.iter().flat_map(|object| &object.solids).flat_map(Shape::points);
    // The far corners of an infinite shape must not size the level.
    let corners = corners.copied().filter(|corner| corner.length() < shapes::ENDLESS / 100.0);
    let Some([low, high]) = bounds(corners) else {
        let help = "open a level's scene; if a script builds the level, save the result as a scene";
        return Err(Problem::new("the scene has no 2D tiles or static bodies", help));
    };
    let places = objects.iter().filter(|object| object.is_place).map(|object| object.at);
    let [low, high] = bounds(places.chain([low, high])).unwrap_or_default();
    scene.cell_size = given.unwrap_or_else(|| {
        let least = (high.x - low.x).max(high.y - low.y) / MAX_ACROSS;
        let side = least.max(16.0).log2().ceil().exp2();
        let text =
            format!("took cells of {side} pixels, as there are no tiles; --cell-size sets them");
        scene.notes.push(Note::new("cells", text));
        Point::new(side, side)
    });
    let (to_cells, rim) = (scene.to_cells(), Point::new(1e-6, 1e-6));
    let last = square_at(to_cells.apply(high) - rim);
    scene.set_extent([square_at(to_cells.apply(low)), last]);
    Ok(())
}

/// An object that bars entry to the strip of cells just beyond a ledge, from the ledge's side.
fn strip_beyond(&Ledge { ends: [from, to], barred }: &Ledge, cell: Point) -> Object {
    let (side, step) = match barred.y.abs() >= barred.x.abs() {
        true if barred.y > 0.0 => ("top", Point::new(0.0, cell.y)),
        true => ("bottom", Point::new(0.0, -cell.y)),
        false if barred.x > 0.0 => ("left", Point::new(cell.x, 0.0)),
        false => ("right", Point::new(-cell.x, 0.0)),
    };
    let shape = Shape::Area(vec![from, to, to + step, from + step]);
    Object { at: from, shape, properties: properties::no_entry(side), ..Object::default() }
}
