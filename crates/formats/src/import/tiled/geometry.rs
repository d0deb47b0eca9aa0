//! Where a Tiled map's objects and the Collision Editor's shapes lie.

use bungalow_core::grid::{Cells, Point};
use bungalow_core::level::quoted;

use super::model::{Gid, Map, Object, Offset, Tile, Tileset};
use crate::import::names::{has_word, is_yes};
use crate::import::shape::{Flips, Shape, Transform};
use crate::{Problem, Result};

/// The tileset that a tile is from, and the tile's own entry there if it has one.
pub(super) type Found<'a> = Option<(&'a Tileset, Option<&'a Tile>)>;

const ONE: Point = Point::new(1.0, 1.0);

impl From<Offset> for Point {
    fn from(offset: Offset) -> Self {
        Self::new(offset.x, offset.y)
    }
}

/// An object's shape relative to its own position, before rotation.
fn outline(object: &Object) -> Shape {
    let size = Point::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
    let points = |offsets: &[Offset]| offsets.iter().map(|&offset| offset.into()).collect();
    match (&object.polygon, &object.polyline) {
        (Some(corners), _) if corners.len() > 2 => Shape::Area(points(corners)),
        (Some(line), _) | (_, Some(line)) => Shape::Line(points(line)),
        _ if object.point || object.text.is_some() || size == Point::ZERO => Shape::None,
        _ if size.x == 0.0 || size.y == 0.0 => Shape::Line(vec![Point::ZERO, size]),
        _ if object.ellipse => Shape::rounded(size, size * 0.5),
        _ if object.capsule => Shape::rounded(size, ONE * 0.5 * size.x.min(size.y)),
        _ => Shape::rectangle(size),
    }
}

fn rotation(object: &Object) -> Transform {
    Transform::rotation(object.rotation.unwrap_or(0.0))
}

/// The shapes drawn on a tile in the Collision Editor, except sensors and triggers, placed by
/// `picture`.
fn solids(found: Found<'_>, picture: Transform) -> Vec<Shape> {
    let is_sensor = |object: &Object| {
        let switched_on = object.properties.values.iter().filter(|(_, value)| is_yes(value));
        let mut names = switched_on.map(|(name, _)| name.as_str()).chain([object.class()]);
        names.any(|name| has_word(name, "sensor trigger"))
    };
    let group = found.and_then(|(_, tile)| tile?.objectgroup.as_ref());
    let objects = group.iter().flat_map(|group| &group.objects).filter(|it| !is_sensor(it));
    let placed = objects.map(|it| {
        outline(it).transformed(rotation(it).moved(Point::new(it.x, it.y)).then(picture))
    });
    placed.filter(|shape| !shape.points().is_empty()).collect()
}

/// How Tiled's screen pixels map to the scene's pixels, which are those that objects are placed in.
/// They differ only on an isometric map, where the scene's run along the grid's axes, a tile's
/// height to the cell.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    tile: Point,
    pub(super) cells: Cells,
    /// The distance from one cell to the next, in the scene's pixels.
    pub(super) cell_size: Point,
    pub(super) is_isometric: bool,
    pub(super) from_screen: Transform,
    to_screen: Transform,
}

impl Projection {
    pub(super) fn of(map: &Map) -> Result<Self> {
        let (tile, same) = (Point::new(map.tilewidth, map.tileheight), Transform::default());
        let aspect = tile.x / tile.y;
        let upright = Self {
            tile,
            cells: Cells::Square,
            cell_size: tile,
            is_isometric: false,
            from_screen: same,
            to_screen: same,
        };
        match map.orientation.as_deref().unwrap_or("orthogonal") {
            _ if !(tile.x > 0.0 && tile.y > 0.0) => {
                Err(Problem::new("the map's tiles have no size", "export the file again"))
            }
            // An oblique map is only drawn skewed.
            "orthogonal" | "oblique" => Ok(upright),
            "hexagonal" => {
                // Tiled lays hexagons out in an even number of pixels.
                let even = |length: f64| (length - length % 2.0).max(2.0);
                let overlapping =
                    |length| ((even(length) - map.hexsidelength) / 2.0).floor() + map.hexsidelength;
                let (cells, across, down) = match (&*map.staggeraxis, &*map.staggerindex) {
                    ("x", "even") => (Cells::HexEvenColumns, overlapping(tile.x), even(tile.y)),
                    ("x", _) => (Cells::HexOddColumns, overlapping(tile.x), even(tile.y)),
                    (_, "even") => (Cells::HexEvenRows, even(tile.x), overlapping(tile.y)),
                    _ => (Cells::HexOddRows, even(tile.x), overlapping(tile.y)),
                };
                Ok(Self { cells, cell_size: Point::new(across.max(1.0), down.max(1.0)), ..upright })
            }
            "isometric" => Ok(Self {
                cell_size: ONE * tile.y,
                is_isometric: true,
                from_screen: Transform::axes(Point::new(1.0, -1.0) * aspect.recip(), ONE),
                to_screen: Transform::axes(
                    Point::new(aspect, 1.0) * 0.5,
                    Point::new(-aspect, 1.0) * 0.5,
                ),
                ..upright
            }),
            other => Err(Problem::new(
                format!("a {} map is not a grid of squares or hexagons", quoted(other)),
                "orthogonal, oblique, isometric and hexagonal maps can be opened",
            )),
        }
    }

    /// The corner of cell 0,0. The points of a hexagon stick out of its cell.
    pub(super) fn origin(self) -> Point {
        if self.cells.is_hex() { (self.tile - self.cell_size) * 0.5 } else { Point::ZERO }
    }

    /// The size of a tile's picture.
    fn picture_size(self, found: Found<'_>) -> Point {
        let size = found.map(|(tileset, tile)| {
            let width = tile.and_then(|tile| tile.width.or(tile.imagewidth));
            let height = tile.and_then(|tile| tile.height.or(tile.imageheight));
            Point::new(width.unwrap_or(tileset.tilewidth), height.unwrap_or(tileset.tileheight))
        });
        size.filter(|size| size.x > 0.0 && size.y > 0.0).unwrap_or(self.tile)
    }

    /// From a picture's pixels to where Tiled draws them, in a frame whose top left corner is 0,0.
    fn framed(self, gid: Gid, found: Found<'_>, frame: Point) -> Transform {
        let (size, tileset) = (self.picture_size(found), found.map(|found| found.0));
        let mut scale = Transform::inverse_scale(size).apply(frame);
        if tileset.is_some_and(|tileset| tileset.fillmode == "preserve-aspect-fit") {
            scale = ONE * scale.x.min(scale.y);
        }
        let scale = Transform::scale(scale);
        let offset = scale.apply(tileset.map_or(Point::ZERO, |it| it.tileoffset.into()));
        let centred = Transform::translation(size * -0.5).then(scale);
        if self.cells.is_hex() {
            let flips = Transform::flips(Flips { diagonal: false, ..gid.flips() });
            let turned = flips.then(Transform::rotation(gid.hex_turn()));
            return centred.then(turned).moved(frame * 0.5 + offset);
        }
        // A tile that is flipped diagonally swaps its width and height, and still stands in the
        // frame's bottom left corner.
        let on_side =
            if gid.flips().diagonal { ONE * 0.5 * (frame.y - frame.x) } else { Point::ZERO };
        centred.then(Transform::flips(gid.flips())).moved(frame * 0.5 + offset + on_side)
    }

    /// A tile's collision shapes, where its cell runs from 0,0 to 1,1. A large tile stands on the
    /// cell's bottom left corner. On an isometric map the shapes also cover the tile's height, so
    /// any shape blocks just the whole cell.
    pub(super) fn solids_of_tile(self, gid: Gid, found: Found<'_>) -> Vec<Shape> {
        let fits_grid = found.is_some_and(|(tileset, _)| tileset.tilerendersize == "grid");
        let frame = if fits_grid { self.tile } else { self.picture_size(found) };
        let standing = self.framed(gid, found, frame).moved(Point::new(0.0, self.tile.y - frame.y));
        let size = if self.cells.is_hex() { self.cell_size } else { self.tile };
        let solids = solids(
            found,
            standing.moved(self.origin() * -1.0).then(Transform::inverse_scale(size)),
        );
        if self.is_isometric && !solids.is_empty() { vec![Shape::rectangle(ONE)] } else { solids }
    }

    /// An object's shape and its solids, on a layer with an offset. A tile object's shape is its
    /// picture, or on an isometric map the ground under that.
    pub(super) fn shapes_of(
        self,
        object: &Object,
        offset: Point,
        found: Found<'_>,
    ) -> (Shape, Vec<Shape>) {
        let position = Point::new(object.x, object.y) + offset;
        let placed = rotation(object).then(self.from_screen).moved(position);
        let Some(gid) = object.gid else {
            return (outline(object).transformed(self.to_screen.then(placed)), Vec::new());
        };
        let size = self.picture_size(found);
        let given = |length: Option<f64>, own| length.filter(|&it| it > 0.0).unwrap_or(own);
        let frame = Point::new(given(object.width, size.x), given(object.height, size.y));
        let alignment = match found.map_or("", |(tileset, _)| &tileset.objectalignment) {
            "" | "unspecified" if self.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            other => other,
        };
        let along = |low, high| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => -1.0,
            _ => -0.5,
        };
        let corner = Point::new(along("left", "right") * frame.x, along("top", "bottom") * frame.y);
        let picture = self.framed(gid, found, frame).moved(corner).then(placed);
        let solids = solids(found, picture);
        if !self.is_isometric {
            return (Shape::rectangle(size).transformed(picture), solids);
        }
        let unflipped = self.framed(Gid(gid.unflipped()), found, frame).moved(corner).then(placed);
        let foot = unflipped.apply(Point::new(size.x / 2.0, size.y));
        let diagonal = ONE * -(frame.x / self.tile.x * self.tile.y);
        let ground = Shape::rectangle(diagonal).moved(foot);
        (ground.clone(), Vec::from_iter((!solids.is_empty()).then_some(ground)))
    }
}
