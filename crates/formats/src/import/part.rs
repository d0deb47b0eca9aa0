//! One map of a game in its own cells, with what is needed to join it to the others.

use std::path::PathBuf;

use bungalow_core::grid::{Area, Cell, Cells, Point, Side};

use super::draft::Draft;
use super::scene::{Position, cell_containing};
use super::shape::Transform;
use crate::reading::{Placement, Units};

/// The keys by which a warp rule matches an object's name, its classes and its layer.
pub(crate) const NAME: &str = "@name";
pub(crate) const CLASS: &str = "@class";
pub(crate) const LAYER: &str = "@layer";

/// One imported map in its own cells, before it is joined with the game's other maps into a level.
#[derive(Default)]
pub(crate) struct Part {
    /// The map's name in the game. The loader fills in this and `path`.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// The name that the author sees in the editor, if `name` is only a number.
    pub(crate) title: Option<String>,
    pub(crate) draft: Draft,
    pub(crate) placement: Placement,
    pub(crate) objects: Vec<MapObject>,
    /// Whether its objects' ids are unique in the whole game, so that other maps can refer to them.
    pub(crate) has_unique_ids: bool,
    pub(crate) doors: Vec<Door>,
    /// Where the map lies in each world that it is in.
    pub(crate) positions: Vec<Position>,
    /// The edges that wrap round to the opposite one: the right, the bottom or both.
    pub(crate) loops: Vec<Side>,
    /// Where the player begins, if the format says that it is in this map.
    pub(crate) start: Option<Cell>,
    /// Whether a script takes control of a player who arrives in this map, on whichever cell.
    pub(crate) is_scripted: bool,
    /// The names that its walls were taken from, unless the format itself says what is wall.
    pub(crate) walls: Option<Vec<String>>,
    /// Whether the game has no grid, so that the cells only approximate its collision shapes.
    pub(crate) is_gridless: bool,
    /// The keys of `--legend` that matched something in this map.
    pub(crate) legend_used: Vec<String>,
}

impl Part {
    /// The cell at a position that the game gives in pixels or in tiles.
    pub(crate) fn cell_at(&self, at: Point, units: Units) -> Cell {
        let is_in_pixels = units == Units::Pixels;
        let Placement { origin, tile_size } = self.placement;
        let middle = Point::new(at.x.floor() + 0.5, at.y.floor() + 0.5);
        let pixel = if is_in_pixels { at } else { Transform::scale(tile_size).apply(middle) };
        // A tile's number is the same however its row is shifted.
        let cells = if is_in_pixels { self.draft.settings.geometry.cells() } else { Cells::Square };
        cell_containing(cells, Transform::inverse_scale(tile_size).apply(pixel - origin))
    }
}

/// An object, as the rules for warps and keys see it.
pub(crate) struct MapObject {
    pub(crate) id: String,
    /// Key and value pairs: its name, layer and classes under [`NAME`], [`LAYER`] and [`CLASS`],
    /// and then each item of each property.
    pub(crate) fields: Vec<(String, String)>,
    /// The ids of the objects that it refers to.
    pub(crate) references: Vec<String>,
    /// The cell that the object stands on, or if that is a wall, the nearest floor that it covers.
    pub(crate) cell: Cell,
    /// The cells that it covers, which may be outside the map.
    pub(crate) area: Area,
    pub(crate) is_wall: bool,
}

impl MapObject {
    pub(crate) fn values<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |field| field.0 == key).map(|field| field.1.as_str())
    }

    /// Its name if it has one, and its classes.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        self.values(NAME).chain(self.values(CLASS)).filter(|label| !label.trim().is_empty())
    }

    pub(crate) fn properties(&self) -> impl Iterator<Item = &(String, String)> {
        self.fields.iter().filter(|field| ![NAME, CLASS, LAYER].contains(&field.0.as_str()))
    }
}

/// A warp as its own map describes it, before its landing is resolved. It need not be a door tile.
#[derive(Clone)]
pub(crate) struct Door {
    pub(crate) name: String,
    pub(crate) area: Area,
    /// The area of the whole object, which walls may split into several doors.
    pub(crate) whole: Area,
    /// Whether this is a further piece of the same split object as the door before it.
    pub(crate) is_continuation: bool,
    pub(crate) entries: EntryCells,
    /// Whether the door needs a button or a condition, so that it can also be walked over.
    pub(crate) is_passable: bool,
    /// Whether the checker should report the door if nobody can step on it.
    pub(crate) must_be_entered: bool,
    /// The map that the door leads to, as the game writes it. `None` means the door's own map.
    pub(crate) map: Option<String>,
    pub(crate) target: Target,
    /// If a script moves the player on from the landing: the known part of that move, as an offset.
    pub(crate) forced_move: Option<Cell>,
}

impl Door {
    /// A door that is taken by stepping onto `area`, and whose target is unknown.
    pub(crate) fn new(name: &str, area: Area) -> Self {
        Self {
            name: name.to_owned(),
            area,
            whole: area,
            is_continuation: false,
            entries: EntryCells::Beside,
            is_passable: false,
            must_be_entered: false,
            map: None,
            target: Target::Unknown,
            forced_move: None,
        }
    }

    /// A door with an object's name and area.
    pub(crate) fn of(object: &MapObject, map: Option<String>, target: Target) -> Self {
        Self { map, target, ..Self::new(object.labels().next().unwrap_or_default(), object.area) }
    }
}

/// The cells that a door is taken from.
#[derive(Clone)]
pub(crate) enum EntryCells {
    /// Each cell from which a step or a bump leads onto the door.
    Beside,
    Listed(Vec<Cell>),
    /// Every cell on which the player can arrive in the map.
    Arrivals,
}

/// Where a door leads, within the map that it leads to.
#[derive(Clone)]
pub(crate) enum Target {
    /// Only the running game knows.
    Unknown,
    /// To these coordinates.
    Position { at: Point, units: Units },
    /// To the object that has these fields. In a value, `{here}` stands for the name of the door's
    /// own map.
    Fields(Vec<(String, String)>),
    /// To the object with this id, in whichever map it is.
    Id(String),
    /// To the door that leads back.
    Back,
}
