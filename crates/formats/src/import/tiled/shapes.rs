//! Where objects and the Collision Editor's shapes lie, in cells. Here a cell's top left corner is
//! at whole numbers, as in Tiled.

use bungalow_core::grid::{Cell, Point};
use bungalow_core::level::quoted;

use super::links::Tilesets;
use super::model::{Gid, Map, Object, Offset, Tile, Tileset};
use crate::Problem;
use crate::import::names::has_word;
use crate::reading::Placement;

/// The corners that stand for an ellipse.
const ROUNDNESS: u32 = 48;

pub(super) enum Shape {
    Point(Point),
    /// A polyline, or a rectangle of no width.
    Line(Vec<Point>),
    Area(Vec<Point>),
    Text,
}

impl Shape {
    /// An object's shape in pixels, from its own position and before it is turned.
    fn of(object: &Object) -> Self {
        let size = Point::new(object.width.unwrap_or(0.0), object.height.unwrap_or(0.0));
        let round = |radius: Point| {
            let corner = |index| {
                let out =
                    Point::from_angle(f64::from(2 * index + 1) * 180.0 / f64::from(ROUNDNESS));
                let quarter = Point::new(out.x.signum(), out.y.signum());
                size * 0.5 + scaled(size * 0.5 - radius, quarter) + scaled(radius, out)
            };
            Self::Area((0..ROUNDNESS).map(corner).collect())
        };
        match &object.polygon {
            _ if object.text.is_some() => Self::Text,
            Some(corners) if corners.len() > 2 => {
                Self::Area(corners.iter().map(|&corner| corner.into()).collect())
            }
            _ if object.polygon.is_some() || object.polyline.is_some() => {
                let points = object.polygon.iter().chain(&object.polyline).flatten();
                Self::Line(points.map(|&point| point.into()).collect())
            }
            _ if object.point || size == Point::ZERO => Self::Point(Point::ZERO),
            _ if size.x == 0.0 || size.y == 0.0 => Self::Line(vec![Point::ZERO, size]),
            _ if object.ellipse => round(size * 0.5),
            _ if object.capsule => round(Point::new(0.5, 0.5) * size.x.min(size.y)),
            _ => Self::Area(rectangle(size)),
        }
    }

    fn map(self, change: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Point(point) => Self::Point(change(point)),
            Self::Area(corners) => Self::Area(corners.into_iter().map(change).collect()),
            Self::Line(points) => Self::Line(points.into_iter().map(change).collect()),
            Self::Text => Self::Text,
        }
    }

    fn area(self) -> Option<Vec<Point>> {
        if let Self::Area(corners) = self { Some(corners) } else { None }
    }

    fn line(self) -> Option<Vec<Point>> {
        if let Self::Line(points) = self { Some(points) } else { None }
    }
}

/// Takes the points of one kind of shape.
type Pick = fn(Shape) -> Option<Vec<Point>>;

impl From<Offset> for Point {
    fn from(offset: Offset) -> Self {
        Self::new(offset.x, offset.y)
    }
}

fn rectangle(size: Point) -> Vec<Point> {
    vec![Point::ZERO, Point::new(size.x, 0.0), size, Point::new(0.0, size.y)]
}

fn scaled(point: Point, by: Point) -> Point {
    Point::new(point.x * by.x, point.y * by.y)
}

fn turned(point: Point, object: &Object) -> Point {
    let along = Point::from_angle(object.rotation.unwrap_or(0.0));
    along * point.x + Point::new(-along.y, along.x) * point.y
}

/// The size in pixels of a tile's picture.
fn tile_size(tileset: &Tileset, tile: Option<&Tile>) -> Point {
    let width = tile.and_then(|tile| tile.width.or(tile.imagewidth));
    let height = tile.and_then(|tile| tile.height.or(tile.imageheight));
    Point::new(width.unwrap_or(tileset.tilewidth), height.unwrap_or(tileset.tileheight))
}

/// What was drawn on a tile to be collided with, and not only to be noticed.
fn solids(tile: &Tile) -> impl Iterator<Item = &Object> {
    tile.objects().iter().filter(|object| {
        let switched_on = object.properties.values.iter().filter(|(_, value)| *value == "true");
        let mut names = switched_on.map(|(name, _)| name.as_str()).chain([object.class()]);
        !names.any(|name| has_word(name, "sensor trigger"))
    })
}

pub(super) fn has_solid_area(tile: &Tile) -> bool {
    solids(tile).any(|object| matches!(Shape::of(object), Shape::Area(_)))
}

pub(super) fn has_solid_line(tile: &Tile) -> bool {
    solids(tile).any(|object| matches!(Shape::of(object), Shape::Line(_)))
}

/// A tile's solid shapes as it is flipped, with its picture running from 0 to 1 either way.
fn solid_shapes(gid: Gid, tileset: &Tileset, tile: &Tile, pick: Pick) -> Vec<Vec<Point>> {
    let (size, [across, down, diagonally]) = (tile_size(tileset, Some(tile)), gid.flips());
    let area = |object: &Object| {
        let shape = Shape::of(object).map(|corner| {
            let pixels = Point::new(object.x, object.y) + turned(corner, object);
            let (x, y) = (pixels.x / size.x, pixels.y / size.y);
            let (x, y) = if diagonally { (y, x) } else { (x, y) };
            Point::new(if across { 1.0 - x } else { x }, if down { 1.0 - y } else { y })
        });
        pick(shape)
    };
    solids(tile).filter_map(area).collect()
}

/// How a map's pixels make cells.
#[derive(Clone, Copy)]
pub(super) struct Projection {
    tile: Point,
    is_isometric: bool,
}

impl Projection {
    pub(super) fn of(map: &Map) -> Result<Self, Problem> {
        let tile = Point::new(map.tilewidth, map.tileheight);
        match map.orientation.as_deref().unwrap_or("orthogonal") {
            _ if !(tile.x > 0.0 && tile.y > 0.0) => {
                Err(Problem::new("the map's tiles have no size", "export the file again"))
            }
            "orthogonal" => Ok(Self { tile, is_isometric: false }),
            "isometric" => Ok(Self { tile, is_isometric: true }),
            other => Err(Problem::new(
                format!("a {} map is not a grid of squares", quoted(other)),
                "orthogonal and isometric maps can be opened",
            )),
        }
    }

    /// Where a grid lies that starts on one of the map's tiles. On an isometric map, an object's own
    /// pixels are a tile's height to the cell along both axes.
    pub(super) fn placement(self, first: Cell) -> Placement {
        let tile_size =
            if self.is_isometric { Point::new(self.tile.y, self.tile.y) } else { self.tile };
        Placement { origin: scaled(first.into(), tile_size), tile_size }
    }

    /// How many cells a move on the screen is.
    pub(super) fn cells(self, pixels: Point) -> Point {
        let (x, y) = (pixels.x / self.tile.x, pixels.y / self.tile.y);
        if self.is_isometric { Point::new(y + x, y - x) } else { Point::new(x, y) }
    }

    /// The move on the screen for one in an object's own pixels, which run along the grid's axes.
    fn on_screen(self, Point { x, y }: Point) -> Point {
        if self.is_isometric {
            Point::new((x - y) * self.tile.x / self.tile.y, x + y) * 0.5
        } else {
            Point::new(x, y)
        }
    }

    /// The cell of a point that is so many pixels on the screen from an object, before turning.
    fn place(self, object: &Object, pixels: Point) -> Point {
        self.cells(self.on_screen(Point::new(object.x, object.y)) + turned(pixels, object))
    }

    /// An object's shape. A tile's is its picture, or on an isometric map the ground under that.
    pub(super) fn shape(self, object: &Object, tilesets: &Tilesets) -> Shape {
        if object.gid.is_none() {
            return Shape::of(object).map(|point| self.place(object, self.on_screen(point)));
        }
        let (corner, size) = self.picture(object, tilesets);
        if self.is_isometric {
            let foot = self.place(object, corner + scaled(size, Point::new(0.5, 1.0)));
            let ground = Point::new(1.0, 1.0) * (size.x / self.tile.x);
            Shape::Area(rectangle(ground)).map(|point| foot - point)
        } else {
            Shape::Area(rectangle(size)).map(|point| self.place(object, corner + point))
        }
    }

    /// A tile object's top left corner, from its position, and its size; both on the screen.
    fn picture(self, object: &Object, tilesets: &Tilesets) -> (Point, Point) {
        let found = object.gid.and_then(|gid| tilesets.find(gid));
        let own = found.map(|(tileset, tile)| tile_size(tileset, tile));
        let own = own.filter(|size| size.x > 0.0 && size.y > 0.0).unwrap_or(self.tile);
        let given = |length: Option<f64>| length.filter(|&length| length > 0.0);
        let size =
            Point::new(given(object.width).unwrap_or(own.x), given(object.height).unwrap_or(own.y));
        let alignment = match found.map_or("", |(tileset, _)| &tileset.objectalignment) {
            "" | "unspecified" if self.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            other => other,
        };
        let along = |low, high| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let anchor = Point::new(along("left", "right"), along("top", "bottom"));
        let nudge = found.map_or(Point::ZERO, |(tileset, _)| tileset.tileoffset.into());
        (scaled(size, Point::new(nudge.x / own.x, nudge.y / own.y) - anchor), size)
    }

    /// The Collision Editor's areas on a tile object.
    pub(super) fn solids_of_object(self, object: &Object, tilesets: &Tilesets) -> Vec<Vec<Point>> {
        let found = object.gid.and_then(|gid| Some((gid, tilesets.find(gid)?)));
        let Some((gid, (tileset, Some(tile)))) = found else { return Vec::new() };
        let (mut areas, (corner, size)) =
            (solid_shapes(gid, tileset, tile, Shape::area), self.picture(object, tilesets));
        if self.is_isometric && !areas.is_empty() {
            let Shape::Area(ground) = self.shape(object, tilesets) else { return Vec::new() };
            return vec![ground];
        }
        for point in areas.iter_mut().flatten() {
            *point = self.place(object, corner + scaled(*point, size));
        }
        areas
    }

    /// The Collision Editor's areas on a tile in cell 0,0. A large tile stands on the bottom left
    /// corner of its cell. On an isometric map they are drawn over its height too, so there any
    /// area stands for the cell.
    pub(super) fn solids_of_tile(self, gid: Gid, tilesets: &Tilesets) -> Vec<Vec<Point>> {
        let areas = self.on_tile(gid, tilesets, Shape::area);
        if self.is_isometric && !areas.is_empty() {
            return vec![rectangle(Point::new(1.0, 1.0))];
        }
        areas
    }

    /// The same for its lines.
    pub(super) fn lines_of_tile(self, gid: Gid, tilesets: &Tilesets) -> Vec<Vec<Point>> {
        self.on_tile(gid, tilesets, Shape::line)
    }

    /// Whether left and up on a tile's picture are left and up on the grid.
    pub(super) const fn is_upright(self) -> bool {
        !self.is_isometric
    }

    fn on_tile(self, gid: Gid, tilesets: &Tilesets, pick: Pick) -> Vec<Vec<Point>> {
        let Some((tileset, Some(tile))) = tilesets.find(gid) else { return Vec::new() };
        let mut areas = solid_shapes(gid, tileset, tile, pick);
        let size = match tile_size(tileset, Some(tile)) {
            _ if tileset.tilerendersize == "grid" => self.tile,
            size if gid.flips()[2] => Point::new(size.y, size.x),
            size => size,
        };
        let corner = Point::new(0.0, self.tile.y - size.y) + tileset.tileoffset.into();
        for point in areas.iter_mut().flatten() {
            *point = self.cells(corner + scaled(*point, size));
        }
        areas
    }
}
