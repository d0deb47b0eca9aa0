//! Chooses what marks the walls, among the names, classes and properties that a map has.

use std::collections::{BTreeSet, HashSet};

use bungalow_core::level::{listing, quoted, same_name};

use super::layers::Placed;
use super::links::Tilesets;
use super::model::{Layer, Object, Properties, Tile};
use super::shapes::{has_solid_area, has_solid_line};
use super::sides::bars;
use crate::import::names::{
    could_matter, is_of_a_side, is_on, marks_walls, says_collision, says_cost, says_walkable,
    says_walls,
};
use crate::{Problem, ReadOptions};

/// Something that says what a layer, a tile or an object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Tag<'a> {
    /// The name or the class of a layer or a group.
    Layer(&'a str),
    /// The class of a tile or an object.
    Class(&'a str),
    /// A property that is on, or one such as `walkable` that is off.
    Property(&'a str),
    /// An object's name.
    Name(&'a str),
    /// A tile has an area or a line from the Collision Editor.
    Shapes,
}

impl<'a> Tag<'a> {
    /// What `--walls` calls it.
    const fn name(self) -> &'a str {
        match self {
            Self::Layer(name) | Self::Class(name) | Self::Property(name) | Self::Name(name) => name,
            Self::Shapes => "shapes",
        }
    }
}

fn of_properties(properties: &Properties) -> impl Iterator<Item = Tag<'_>> {
    let counts = |(name, value): &(&String, &String)| is_on(value) != says_walkable(name);
    properties.values.iter().filter(counts).map(|(name, _)| Tag::Property(name))
}

fn of_layer(layer: &Layer) -> impl Iterator<Item = Tag<'_>> {
    [Tag::Layer(&layer.name), Tag::Layer(&layer.class)]
        .into_iter()
        .chain(of_properties(&layer.properties))
}

fn of_tile(tile: &Tile) -> impl Iterator<Item = Tag<'_>> {
    of_properties(&tile.properties).chain([Tag::Class(tile.class())])
}

/// A tile object has its tile's class and properties, but for those that it gives itself.
fn of_object<'a>(object: &'a Object, tilesets: &'a Tilesets) -> impl Iterator<Item = Tag<'a>> {
    let is_kept = |tag: &Tag<'_>| match *tag {
        Tag::Property(name) => !object.properties.values.contains_key(name),
        _ => object.class().is_empty(),
    };
    let tile = object.gid.and_then(|gid| tilesets.tile(gid));
    let own = [Tag::Class(object.class()), Tag::Name(object.name())];
    tile.into_iter()
        .flat_map(of_tile)
        .filter(is_kept)
        .chain(of_properties(&object.properties))
        .chain(own)
}

pub(super) struct Walls<'a> {
    chosen: HashSet<Tag<'a>>,
    /// Every tag that the map has.
    all: BTreeSet<Tag<'a>>,
}

impl<'a> Walls<'a> {
    /// `used` are the tiles that stand on the map.
    pub(super) fn choose(
        layers: &[Placed<'a>],
        used: &[&'a Tile],
        tilesets: &'a Tilesets,
        options: &ReadOptions,
    ) -> Result<Self, Problem> {
        let objects = layers.iter().flat_map(|placed| &placed.layer.objects);
        let mut all: BTreeSet<_> = (layers.iter().flat_map(|placed| of_layer(placed.layer)))
            .chain(objects.flat_map(|object| of_object(object, tilesets)))
            .chain(tilesets.tiles().flat_map(|tile| of_properties(&tile.properties)))
            .chain(used.iter().flat_map(|tile| of_tile(tile)))
            .chain(
                used.iter()
                    .any(|tile| has_solid_area(tile) || has_solid_line(tile))
                    .then_some(Tag::Shapes),
            )
            .collect();
        all.retain(|tag| !tag.name().is_empty());
        let mut walls = Self { chosen: HashSet::new(), all };
        for wanted in &options.walls {
            let named = || walls.all.iter().filter(|tag| same_name(tag.name(), wanted));
            if named().next().is_none() {
                let message = format!("no layer, class or property is named {}", quoted(wanted));
                return Err(walls.question(&message, tilesets));
            }
            walls.chosen.extend(named());
        }
        if options.walls.is_empty() {
            walls.choose_the_obvious(layers);
        }
        if walls.chosen.is_empty() && used.iter().all(|tile| bars(&tile.properties).is_empty()) {
            return Err(walls.question("nothing in the file plainly marks the walls", tilesets));
        }
        Ok(walls)
    }

    fn choose_the_obvious(&mut self, layers: &[Placed<'a>]) {
        // `collide_water` beside `collide` is a rule for some, and no wall.
        let is_variant = |name: &str| {
            name.char_indices().take(60).any(|(end, _)| {
                self.all.contains(&Tag::Property(&name[..end])) && says_collision(&name[..end])
            })
        };
        let is_plain = |&tag: &Tag<'_>| match tag {
            Tag::Layer(name) => says_collision(name),
            Tag::Class(name) => marks_walls(name),
            Tag::Property(name) if is_of_a_side(name) || is_variant(name) => false,
            Tag::Property(name) => marks_walls(name) || says_walkable(name),
            Tag::Name(name) => ["wall", "solid", "collision"].iter().any(|it| same_name(it, name)),
            Tag::Shapes => true,
        };
        self.chosen = self.all.iter().copied().filter(is_plain).collect();
        // Where one layer says collision, another that is only named Walls is art.
        let mut filled = layers.iter().zip(self.of_layers(layers));
        if !filled.any(|(placed, is_walls)| is_walls && !placed.is_empty()) {
            let is_named_walls =
                |tag: &&Tag<'_>| matches!(tag, Tag::Layer(name) if says_walls(name));
            self.chosen.extend(self.all.iter().filter(is_named_walls));
        }
    }

    fn question(&self, message: &str, tilesets: &Tilesets) -> Problem {
        let list = |what: &str, is_meant: fn(&Tag<'_>) -> bool| {
            let mut names = self.all.iter().filter(|tag| is_meant(tag)).peekable();
            names.peek()?;
            Some(format!("; the {what} are: {}", listing(names.map(|tag| tag.name()))))
        };
        let lists = [
            list("layers", |tag| matches!(tag, Tag::Layer(_))),
            list("classes", |tag| matches!(tag, Tag::Class(_))),
            list("properties", |tag| matches!(tag, Tag::Property(_))),
        ];
        let lists: String = lists.into_iter().flatten().collect();
        let missing = match &tilesets.missing[..] {
            [] => String::new(),
            names => format!(" (not found: {})", listing(names.iter().map(String::as_str))),
        };
        Problem::new(
            format!("{message}{missing}"),
            format!("pass --walls NAME, once or more{lists}"),
        )
    }

    /// For each layer, whether all that is on it is wall.
    pub(super) fn of_layers(&self, layers: &[Placed<'a>]) -> Vec<bool> {
        let mut are_walls = Vec::new();
        for placed in layers {
            let by_group = placed.group.is_some_and(|group| are_walls[group]);
            are_walls
                .push(by_group || of_layer(placed.layer).any(|tag| self.chosen.contains(&tag)));
        }
        are_walls
    }

    pub(super) fn has_tile(&self, tile: &'a Tile) -> bool {
        of_tile(tile).any(|tag| self.chosen.contains(&tag))
    }

    pub(super) fn has_object(&self, object: &'a Object, tilesets: &'a Tilesets) -> bool {
        of_object(object, tilesets).any(|tag| self.chosen.contains(&tag))
    }

    pub(super) fn has_shapes(&self) -> bool {
        self.chosen.contains(&Tag::Shapes)
    }

    /// What was chosen, in words.
    pub(super) fn note(&self) -> Option<String> {
        let mut names: Vec<_> = (self.all.iter().filter(|tag| self.chosen.contains(tag)).take(20))
            .map(|&tag| match tag {
                Tag::Shapes => "the tiles' collision shapes".to_owned(),
                _ => quoted(tag.name()),
            })
            .collect();
        names.dedup();
        let last = names.pop()?;
        let and = if names.is_empty() { "" } else { " and " };
        Some(format!("took the walls from {}{and}{last}", names.join(", ")))
    }

    /// The names that were not chosen, and that could mean something for getting about.
    pub(super) fn left_out(&self, layers: &[Placed<'a>]) -> impl Iterator<Item = &'a str> {
        let walled = layers.iter().zip(self.of_layers(layers)).filter(|(_, is_walls)| *is_walls);
        let in_walls: HashSet<_> = walled.flat_map(|(placed, _)| of_layer(placed.layer)).collect();
        let matters = |tag: Tag<'_>| match tag {
            Tag::Name(_) => false,
            Tag::Shapes => true,
            Tag::Property(name) if says_cost(name) => false,
            _ => could_matter(tag.name()),
        };
        let unused = move |tag: &Tag<'a>| !self.chosen.contains(tag) && !in_walls.contains(tag);
        self.all.iter().copied().filter(move |tag| unused(tag) && matters(*tag)).map(Tag::name)
    }
}
