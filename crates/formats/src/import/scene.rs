//! What a level editor's file holds, in terms that are the same for every editor.
//!
//! Positions are in the game's own pixels, with y downwards. Nothing here says what is a wall.

use std::collections::BTreeMap;

use bungalow_core::grid::{Cell, Cells, Geometry, Point, Size};

use super::shape::{Shape, Transform, bounds};

/// From a cell's top left corner to its centre.
pub(crate) const HALF: Point = Point::new(0.5, 0.5);

/// Cell coordinates are clamped to this distance from 0, so that sums of them can't overflow.
pub(super) const FURTHEST: i32 = 1 << 28;

/// The content that [`Scene::extent`] measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ExtentOf {
    Tiles,
    TilesAndObjects,
}

/// One map, level, scene or room.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(crate) struct Scene {
    pub(super) name: String,
    /// Where it lies among the game's other maps.
    pub(super) position: Option<Position>,
    /// Whether no other map has its objects' ids, so that references may lead from map to map.
    pub(super) has_unique_ids: bool,
    /// Whether the reader chose the grid itself, so that `--cell-size` overrules it.
    pub(super) is_gridless: bool,
    /// The top left corner of cell 0,0.
    pub(super) origin: Point,
    /// The distance in pixels from one cell to the next. Hexagons reach past that, into the next
    /// row or column.
    pub(super) cell_size: Point,
    pub(super) cells: Cells,
    pub(super) columns: usize,
    pub(super) rows: usize,
    /// The layers, from the bottom up.
    pub(super) layers: Vec<Layer>,
    pub(super) coverage: Coverage,
    /// Whether the `solids` are what the engine itself collides with. If so, they are the walls,
    /// whatever the layers and classes are called.
    pub(super) has_physics: bool,
    /// Whether tiles are drawn as diamonds, so that a tile's left is not the grid's.
    pub(super) is_isometric: bool,
    /// Whether the format itself says that the level is seen from the side. Names may say so too.
    pub(super) is_side_view: bool,
    /// The optional files that the map refers to and that were not found.
    pub(super) missing: Vec<String>,
    pub(super) notes: Vec<Note>,
}

/// Where a map lies in a world, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// The index of the world, and the map's depth in it. Only maps with the same plane can touch.
    pub(crate) plane: (usize, i64),
    pub(crate) corner: Point,
    pub(crate) size: Point,
    /// Whether the world may only arrange the maps in the editor, so that touching maps need not be
    /// joined in the game.
    pub(crate) may_be_editor_only: bool,
}

/// The rule for which cells an area blocks. Under either rule, a line is a thin wall between the
/// centres that it separates.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Coverage {
    /// For shapes that are drawn by hand over a grid: an area walls the cells that it reaches more
    /// than a quarter into.
    #[default]
    Overlap,
    /// For an engine's shapes: an area walls the cells whose centres it covers, and its outline
    /// is a thin wall too.
    Centres,
}

/// Tiles and objects that the editor keeps together. A group is not a layer of its own: the layers
/// in it have its names and properties too.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub(super) struct Layer {
    /// Its name, and then its class and those of its groups. `--walls` takes any of them.
    pub(super) names: Vec<String>,
    pub(super) properties: Properties,
    /// Whether the layer is hidden, in a format where that may mean that it is only a draft.
    pub(super) is_hidden: bool,
    /// Whether it slides as the camera moves, so that it lies on no cell.
    pub(super) has_parallax: bool,
    /// Whether the layer only sets the order of drawing, so that its name does not say what is on
    /// it.
    pub(super) is_only_depth: bool,
    /// Whether its tiles are not pictures but named values, as in LDtk's IntGrid.
    pub(super) is_data: bool,
    /// From the layer's own cells to pixels. For plain tiles it is a scaling by their size.
    pub(super) placement: Transform,
    /// The shape of the layer's cells, which says what rows or columns are shifted before
    /// `placement` applies.
    pub(super) cells: Cells,
    pub(super) tiles: Vec<Tile>,
    pub(super) objects: Vec<Object>,
}

/// A kind of tile in one orientation, with the cells of its layer that it stands on. Tiles that
/// differ only in their pictures may be merged. A tile with no cells still shows which names the
/// game uses.
#[derive(Default)]
pub(super) struct Tile {
    pub(super) cells: Vec<Cell>,
    /// The tile's classes, the most specific first.
    pub(super) classes: Vec<String>,
    /// What else `--walls` and `--legend` may call it, such as its number.
    pub(super) aliases: Vec<String>,
    pub(super) properties: Properties,
    /// Its collision shapes, as flipped. Its own cell runs from 0,0 to 1,1.
    pub(super) solids: Vec<Shape>,
    /// How it is flipped, for the properties that name its sides.
    pub(super) flips: Transform,
}

/// An object, an entity, a node or an instance.
#[derive(Default)]
pub(super) struct Object {
    /// The id by which a [`Value::Object`] refers to it.
    pub(super) id: String,
    pub(super) name: String,
    /// What kind of thing it is: its own class, and then its ancestors or tags.
    pub(super) classes: Vec<String>,
    /// All its properties, including inherited ones.
    pub(super) properties: Properties,
    /// Where it stands, in pixels.
    pub(super) at: Point,
    /// What it covers, in pixels. This is wall only if a name or a property says so.
    pub(super) shape: Shape,
    /// Its collision shapes, in pixels.
    pub(super) solids: Vec<Shape>,
    /// Whether the object becomes a waypoint, unless it is marked as wall.
    pub(super) is_place: bool,
    /// Whether the format itself says that it moves, so that it is no wall. Names may say so too.
    pub(super) moves: bool,
}

pub(super) type Properties = BTreeMap<String, Value>;

pub(super) fn only_property(name: &str, value: Value) -> Properties {
    let mut properties = Properties::new();
    properties.insert(name.to_owned(), value);
    properties
}

/// A property's value.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    /// Text, a number, `true` or `false`. They are not told apart, since editors often store them
    /// all as text.
    Text(String),
    /// A position in pixels.
    Point(Point),
    /// The `id` of an object, which may be in another level.
    Object(String),
    List(Vec<Value>),
}

impl Value {
    /// The items of a list, or else the one value.
    pub(super) fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// Its text without the spaces round it. Any other kind of value has none.
    pub(super) fn text(&self) -> &str {
        if let Self::Text(text) = self { text.trim() } else { "" }
    }
}

impl Layer {
    /// The top left corner of one of the layer's cells, before `placement` applies.
    pub(super) fn corner(&self, cell: Cell) -> Point {
        corner_of(self.cells, cell)
    }
}

impl Scene {
    /// The number of cells, or 0 if the size is not valid for a level.
    pub(crate) fn area(&self) -> usize {
        Size::new(self.columns, self.rows).map_or(0, Size::area)
    }

    pub(crate) fn has_tiles(&self) -> bool {
        self.layers.iter().flat_map(|layer| &layer.tiles).any(|tile| !tile.cells.is_empty())
    }

    /// From pixels to cells, where a cell's top left corner is at whole numbers.
    pub(super) fn to_cells(&self) -> Transform {
        Transform::translation(self.origin * -1.0).then(Transform::inverse_scale(self.cell_size))
    }

    /// The first and the last cell of the rectangle round the scene's content, or `None` if it has
    /// none.
    pub(super) fn extent(&self, content: ExtentOf) -> Option<[Cell; 2]> {
        let with_objects = content == ExtentOf::TilesAndObjects;
        let (to_cells, mut points) = (self.to_cells(), Vec::new());
        // Something that only just reaches into a cell does not make the level larger. To match
        // `Coverage`, each side is inset by nearly half a cell for `Centres`, and by a quarter for
        // `Overlap`.
        let rims = if self.coverage == Coverage::Centres { 0.999 } else { 0.5 };
        let inset = |[low, high]: [Point; 2]| {
            let rim = Point::new((high.x - low.x).min(rims), (high.y - low.y).min(rims)) * 0.5001;
            [low + rim, high - rim]
        };
        for layer in self.layers.iter().filter(|layer| !layer.has_parallax) {
            let cells =
                layer.tiles.iter().flat_map(|tile| &tile.cells).map(|&cell| layer.corner(cell));
            if self.cells.is_hex() {
                let middles =
                    cells.map(|corner| layer.placement.then(to_cells).apply(corner + HALF));
                let objects =
                    layer.objects.iter().filter(|_| with_objects).map(|it| to_cells.apply(it.at));
                let centres = middles
                    .chain(objects)
                    .map(|at| Point::from(cell_containing(self.cells, at)) + HALF);
                points.extend(bounds(centres).into_iter().flatten());
                continue;
            }
            let tiles = bounds(cells).and_then(|[low, high]| {
                let placed = Transform::translation(low).then(layer.placement).then(to_cells);
                Shape::rectangle(high - low + Point::new(1.0, 1.0)).transformed(placed).bounds()
            });
            let objects = layer.objects.iter().filter(|_| with_objects).map(|object| {
                let outline = object.shape.transformed(to_cells).bounds();
                outline.unwrap_or([to_cells.apply(object.at); 2])
            });
            points.extend(tiles.into_iter().chain(objects).flat_map(inset));
        }
        bounds(points).map(|corners| corners.map(square_at))
    }

    /// Moves and resizes the grid to run from `first` to `last`, which are in its present
    /// coordinates.
    pub(super) fn set_extent(&mut self, [first, last]: [Cell; 2]) {
        self.origin += Transform::scale(self.cell_size).apply(first.into());
        self.cells = self.cells.counted_from(first);
        self.columns = (last.x - first.x + 1).max(0) as usize;
        self.rows = (last.y - first.y + 1).max(0) as usize;
    }
}

/// The square cell that contains a point, where a cell's top left corner is at whole numbers.
pub(crate) fn square_at(point: Point) -> Cell {
    Cell::new(floor(point.x), floor(point.y))
}

/// The square or hexagon that contains a point, where each cell's top left corner is at
/// [`corner_of`].
pub(crate) fn cell_containing(cells: Cells, point: Point) -> Cell {
    let (geometry, square) = (Geometry::default().with_cells(cells), square_at(point));
    if !cells.is_hex() {
        return square;
    }
    let apart = geometry.between(Cell::default(), Cell::new(2, 2)) * 0.5;
    let off = point - corner_of(cells, square) - HALF;
    // A larger offset means that the point is so far out that `square` was clamped.
    if off.length() < 2.0 {
        geometry.cell_at(geometry.centre(square) + Transform::scale(apart).apply(off))
    } else {
        square
    }
}

/// A cell's top left corner, where each row and each column is 1 from the next.
pub(crate) fn corner_of(cells: Cells, cell: Cell) -> Point {
    let shift =
        if cells.has_shifted_columns() { Point::new(0.0, 0.5) } else { Point::new(0.5, 0.0) };
    Point::from(cell) + shift * f64::from(cells.is_shifted(cell))
}

/// Rounds down, treating a value just below a whole number as that number. The result is clamped,
/// so that adding to it can't overflow.
pub(super) fn floor(value: f64) -> i32 {
    (value + 1e-9).clamp(-f64::from(FURTHEST), f64::from(FURTHEST)).floor() as i32
}

/// A remark on how a map was read. The notes of a game's maps are merged into one for each topic.
#[derive(Clone)]
pub(crate) struct Note {
    pub(crate) topic: &'static str,
    pub(crate) text: String,
}

impl Note {
    pub(super) const fn new(topic: &'static str, text: String) -> Self {
        Self { topic, text }
    }
}

impl From<&'static str> for Note {
    fn from(text: &'static str) -> Self {
        Self::new(text, text.to_owned())
    }
}
