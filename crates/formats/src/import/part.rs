//! One map of a game in its own cells, with what is needed to join it to the others.

use std::path::PathBuf;

use bungalow_core::grid::{Area, Cell, Cells, Point, Side};

use super::draft::Draft;
use super::scene::{Position, cell_in};
use super::shape::Transform;
use crate::reading::Placement;

/// What a rule calls an object's name, its classes and its layer.
pub(crate) const NAME: &str = "@name";
pub(crate) const CLASS: &str = "@class";
pub(super) const LAYER: &str = "@layer";

#[derive(Default)]
pub(crate) struct Part {
    /// Its name in the game, and its file. Whoever asked for it fills them in.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    /// What its maker calls it, where the name is only a number.
    pub(crate) title: Option<String>,
    pub(crate) draft: Draft,
    pub(crate) placement: Placement,
    pub(crate) things: Vec<Thing>,
    /// Whether no other map has its things' ids.
    pub(crate) has_unique_ids: bool,
    pub(crate) doors: Vec<Door>,
    /// Where it lies in each world that it is in.
    pub(crate) positions: Vec<Position>,
    /// The edges that lead round to the opposite one: the right, the bottom or both.
    pub(crate) loops: Vec<Side>,
    /// Where the player begins, if the format says that it is here.
    pub(crate) start: Option<Cell>,
    /// Whether a script takes over the player who comes here, wherever that lands.
    pub(crate) is_scripted: bool,
    /// The names that its walls were taken from, unless the format itself says what is wall.
    pub(crate) walls: Option<Vec<String>>,
    /// Whether the game has no grid, so that its cells are only near to what it collides with.
    pub(crate) is_gridless: bool,
    pub(crate) legend_used: Vec<String>,
}

impl Part {
    /// The cell at a position that the game gives in its pixels, or else in its tiles.
    pub(crate) fn cell_at(&self, at: Point, is_in_pixels: bool) -> Cell {
        let Placement { origin, tile_size } = self.placement;
        let middle = Point::new(at.x.floor() + 0.5, at.y.floor() + 0.5);
        let pixel = if is_in_pixels { at } else { Transform::scale(tile_size).apply(middle) };
        // A tile's number is the same however its row is shifted.
        let cells = if is_in_pixels { self.draft.settings.geometry.cells() } else { Cells::Square };
        cell_in(cells, Transform::per(tile_size).apply(pixel - origin))
    }
}

/// An object, as the rules for warps and keys see it.
pub(crate) struct Thing {
    pub(crate) id: String,
    /// Its name, layer and classes, and then each item of each property, with their keys.
    pub(crate) fields: Vec<(String, String)>,
    /// The ids of the objects that it refers to.
    pub(crate) references: Vec<String>,
    /// Where it stands, or if that is a wall, the nearest floor that it covers.
    pub(crate) cell: Cell,
    /// The cells that it covers, which may be outside the map.
    pub(crate) area: Area,
    pub(crate) is_wall: bool,
}

impl Thing {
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

/// A warp as one map tells of it.
#[derive(Clone)]
pub(crate) struct Door {
    pub(crate) name: String,
    pub(crate) area: Area,
    /// The area of its whole object, which walls may part into several doors.
    pub(crate) whole: Area,
    /// Whether it is a further such part of the door before it.
    pub(crate) is_continuation: bool,
    pub(crate) entries: Entries,
    /// Whether it needs a button or a condition, so that it can also be walked over.
    pub(crate) is_passable: bool,
    /// Whether it is a fault if nobody can step on it.
    pub(crate) must_be_entered: bool,
    /// The map that it leads to as the game writes it, unless that is its own.
    pub(crate) map: Option<String>,
    pub(crate) target: Target,
    /// Whether a script moves the player on from the landing, and how far as far as that is known.
    pub(crate) forced_move: Option<Cell>,
}

impl Door {
    /// A door that is taken by a step onto an area, and of which only the running game knows where it leads.
    pub(crate) fn new(name: &str, area: Area) -> Self {
        Self {
            name: name.to_owned(),
            area,
            whole: area,
            is_continuation: false,
            entries: Entries::Beside,
            is_passable: false,
            must_be_entered: false,
            map: None,
            target: Target::Unknown,
            forced_move: None,
        }
    }

    /// The door that a thing is.
    pub(crate) fn of(thing: &Thing, map: Option<String>, target: Target) -> Self {
        Self { map, target, ..Self::new(thing.labels().next().unwrap_or_default(), thing.area) }
    }
}

/// Where a door is taken from.
#[derive(Clone)]
pub(crate) enum Entries {
    /// Each cell that a step or a bump leads onto it from.
    Beside,
    These(Vec<Cell>),
    /// Wherever the player comes into the map.
    Arrivals,
}

/// Where in its map a door leads.
#[derive(Clone)]
pub(crate) enum Target {
    /// Only the running game knows.
    Unknown,
    /// To these coordinates.
    Position { at: Point, is_in_pixels: bool },
    /// To the thing that has these fields, in which `{here}` is the map that is left.
    Fields(Vec<(String, String)>),
    /// To the thing of this id, in whichever map.
    Id(String),
    /// To the door that leads back.
    Back,
}
