//! A Tiled map, whether from XML or JSON, and the level that it makes.

use std::collections::{BTreeMap, BTreeSet};

use super::walls::{Import, choose};
use crate::formats::read::Reading;
use crate::formats::{Problem, ReadOptions};
use crate::grid::{Cell, Point};
use crate::level::quoted;

#[derive(Default)]
pub(super) struct Layer {
    pub(super) name: String,
    /// Those of its own properties that are switched on.
    pub(super) flags: Vec<String>,
    /// Each tile with its number among all tilesets, flipped or not.
    pub(super) tiles: Vec<(Cell, u32)>,
    /// Its objects other than points, in cells: upright rectangles by two corners, or else `None`.
    pub(super) shapes: Vec<Option<(Point, Point)>>,
}

#[derive(Default)]
pub(super) struct TiledMap {
    /// `None` for an infinite map.
    pub(super) size: Option<(usize, usize)>,
    pub(super) layers: Vec<Layer>,
    /// For each tile property, the tiles that have it switched on.
    pub(super) properties: BTreeMap<String, BTreeSet<u32>>,
    /// In cells, from the map's corner.
    pub(super) points: Vec<(String, Point)>,
    pub(super) notes: Vec<String>,
}

/// How many pixels of an object's position make a cell, across and down.
pub(super) fn cell_size(orientation: &str, width: f64, height: f64) -> Result<Point, Problem> {
    match orientation {
        _ if !(width > 0.0 && height > 0.0) => {
            Err(Problem::new("the map's tiles have no size", "export the file again"))
        }
        "orthogonal" => Ok(Point::new(width, height)),
        "isometric" => Ok(Point::new(height, height)),
        other => Err(Problem::new(
            format!("a {} map is not a grid of squares", quoted(other)),
            "orthogonal and isometric maps can be opened",
        )),
    }
}

/// Whether a property's value, as text, switches it on.
pub(super) fn is_on(value: &str) -> bool {
    !["", "false", "0", "no"].contains(&value.to_lowercase().as_str())
}

impl TiledMap {
    pub(super) fn into_reading(self, options: &ReadOptions) -> Result<Reading, Problem> {
        let is_drawn = |layer: &&Layer| {
            !layer.tiles.is_empty() || !layer.shapes.is_empty() || options.walls.is_some()
        };
        let is_obvious = |layer: &&Layer| choose(&[&layer.name], &[], options).is_ok();
        let layers: Vec<_> = self
            .layers
            .iter()
            .filter(|layer| is_drawn(layer) || is_obvious(layer))
            .map(|layer| layer.name.as_str())
            .collect();
        let flags = self.layers.iter().flat_map(|layer| &layer.flags);
        let properties: BTreeSet<_> =
            self.properties.keys().chain(flags).map(String::as_str).collect();
        let chosen =
            choose(&layers, &Vec::from_iter(properties), options).map_err(|problem| match self
                .notes
                .first()
            {
                Some(note) => {
                    Problem::new(format!("{} ({note})", problem.message()), problem.help())
                }
                None => problem,
            })?;

        let (corner, (width, height)) =
            self.size.map_or_else(|| self.extent(), |size| (Cell::new(0, 0), size));
        let mut import = Import::new(width, height, &chosen)?;
        let shift = |cell: Cell| cell.offset(-corner.x, -corner.y);
        let solid: BTreeSet<_> =
            chosen.iter().filter_map(|&name| self.properties.get(name)).flatten().collect();
        for layer in &self.layers {
            let is_walls =
                layer.flags.iter().chain([&layer.name]).any(|name| chosen.contains(&name.as_str()));
            layer
                .tiles
                .iter()
                .filter(|tile| is_walls || solid.contains(&tile.1))
                .for_each(|tile| import.wall(shift(tile.0)));
            for shape in layer.shapes.iter().filter(|_| is_walls) {
                let odd = || {
                    Problem::new(
                        format!(
                            "the layer {} has a polygon, an ellipse or a turned shape",
                            quoted(&layer.name)
                        ),
                        "draw walls as tiles or upright rectangles",
                    )
                };
                let (low, high) = shape.ok_or_else(odd)?;
                let inside = |point: Point, nudge: f64| {
                    shift((point + Point::new(nudge - 0.5, nudge - 0.5)).cell())
                };
                let (low, high, size) = (inside(low, 1e-6), inside(high, -1e-6), import.size());
                for y in low.y.max(0)..=high.y.min(size.height() - 1) {
                    (low.x.max(0)..=high.x.min(size.width() - 1))
                        .for_each(|x| import.wall(Cell::new(x, y)));
                }
            }
        }
        import.notes.extend(
            (corner != Cell::new(0, 0))
                .then(|| format!("cell 0,0 is the infinite map's tile {corner}")),
        );
        import.notes.extend(self.notes);
        let points: Vec<_> = self
            .points
            .into_iter()
            .map(|(name, at)| (name, shift((at - Point::new(0.5, 0.5)).cell())))
            .collect();
        import.finish(None, &points, "a Tiled map", options)
    }

    /// The corner and the size of an infinite map. Coordinates stay Tiled's if they can.
    fn extent(&self) -> (Cell, (usize, usize)) {
        let cells = || self.layers.iter().flat_map(|layer| &layer.tiles).map(|tile| tile.0);
        let span = |along: fn(Cell) -> i32| {
            let (least, most) =
                (cells().map(along).min().unwrap_or(0), cells().map(along).max().unwrap_or(0));
            let first = if least >= 0 && most < 4096 { 0 } else { least.max(-i32::MAX) };
            (first, most.abs_diff(first) as usize + 1)
        };
        let ((x, width), (y, height)) = (span(|cell| cell.x), span(|cell| cell.y));
        (Cell::new(x, y), (width, height))
    }
}
