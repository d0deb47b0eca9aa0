//! Judges the values of IntGrid layers by their names, and by what the user has said of them.

use std::collections::{BTreeMap, BTreeSet};

use bungalow_core::grid::Kind;
use bungalow_core::level::{Meaning, listing, printable, quoted, same_name};

use super::model::{Definitions, Layer};
use crate::import::names::{has_word, marks_walls, says_collision};
use crate::{Problem, ReadOptions};

const WALKED: &str = "air bridge carpet empty floor grass ladder passable path road rope stair \
    street vine walk walkable";
/// These are walked on from above, and are the solid part of a platformer.
const SOIL: &str = "dirt earth gravel ground land mud sand snow soil";
const SEEN_ACROSS: &str = "hole lava pit river sea water";
const SOLID: &str = "block blocked blocker obstacle wall";

/// An IntGrid layer, with the name of each value that it has or could have.
pub(super) struct Values<'a> {
    pub(super) layer: &'a Layer,
    names: BTreeMap<u32, &'a str>,
    used: BTreeSet<u32>,
}

impl<'a> Values<'a> {
    pub(super) fn new(layer: &'a Layer, definitions: &'a Definitions) -> Self {
        let own = definitions.layers.iter().find(|other| other.identifier == layer.name);
        let defined = own.into_iter().flat_map(|own| own.int_grid_values.iter().zip(1..));
        let mut used = BTreeSet::new();
        used.extend(layer.values.chunk_by(|a, b| a == b).map(|run| run[0]));
        let mut names: BTreeMap<_, _> = used.iter().map(|&value| (value, "")).collect();
        names.extend(defined.map(|(value, place)| {
            (value.value.unwrap_or(place), value.identifier.as_deref().unwrap_or_default())
        }));
        Self { layer, names, used }
    }

    fn has_name(&self, wanted: &str) -> bool {
        self.names.values().any(|name| !name.is_empty() && same_name(name, wanted))
    }

    pub(super) fn has(&self, wanted: &str) -> bool {
        self.names.keys().any(|&value| self.is_called(value, wanted))
    }

    fn is_called(&self, value: u32, wanted: &str) -> bool {
        wanted.parse() == Ok(value) || !wanted.is_empty() && same_name(self.names[&value], wanted)
    }

    fn has_wall(&self) -> bool {
        self.names.values().any(|name| is_solid(name))
    }

    /// What a value is by its name alone. One that says nothing is a wall.
    fn judge(&self, value: u32, has_wall: bool) -> Kind {
        let name = self.names[&value];
        let is_from_above = has_wall && !says_collision(&self.layer.name);
        match name {
            _ if value == 0 => Kind::Floor,
            _ if is_solid(name) => Kind::Wall,
            _ if has_word(name, "door doorway") => Kind::Door,
            _ if has_word(name, WALKED) || is_from_above && has_word(name, SOIL) => Kind::Floor,
            _ if has_word(name, SEEN_ACROSS) => Kind::Furniture,
            _ => Kind::Wall,
        }
    }

    /// The meaning of each value that is in use. If values are picked as the walls, no other is.
    pub(super) fn meanings(&self, is_walls: bool, options: &ReadOptions) -> BTreeMap<u32, Meaning> {
        let is_whole = options.walls.iter().any(|wanted| same_name(&self.layer.name, wanted));
        let has_picks = options.walls.iter().any(|wanted| self.has(wanted));
        let is_judged = is_walls && (options.walls.is_empty() || is_whole && !has_picks);
        let has_wall = self.has_wall();
        let meaning = |value: u32| {
            let is_meant = |wanted: &str| {
                self.is_called(value, wanted) && (is_walls || wanted.parse::<u32>().is_err())
            };
            let given = options.legend.iter().find(|(wanted, _)| is_meant(wanted));
            let mut meaning = given.map_or_else(
                || match self.judge(value, has_wall) {
                    _ if options.walls.iter().any(|wanted| is_meant(wanted)) => Kind::Wall.into(),
                    kind if is_judged || kind == Kind::Door => kind.into(),
                    _ => Kind::Floor.into(),
                },
                |(_, meaning)| meaning.clone(),
            );
            // The screen has looks for such names as water and tree.
            if meaning.tile.kind() == Kind::Furniture && !self.names[&value].trim().is_empty() {
                meaning.name.get_or_insert_with(|| printable(self.names[&value]));
            }
            meaning
        };
        self.used.iter().map(|&value| (value, meaning(value))).collect()
    }

    /// How each value was taken, in words.
    pub(super) fn note(&self, meanings: &BTreeMap<u32, Meaning>) -> String {
        let parts = meanings.iter().filter(|(value, _)| **value != 0).take(20);
        let parts = parts.map(|(value, meaning)| match self.names[value] {
            "" => format!("{value} as {}", meaning.tile),
            name => format!("{value} {} as {}", quoted(name), meaning.tile),
        });
        match parts.collect::<Vec<_>>().join(", ") {
            parts if parts.is_empty() => {
                format!("took the walls from {}", quoted(&self.layer.name))
            }
            parts => format!("took the walls from {}, with {parts}", quoted(&self.layer.name)),
        }
    }
}

fn is_solid(name: &str) -> bool {
    marks_walls(name) || has_word(name, SOLID)
}

/// For each layer, whether its values say where the walls are.
pub(super) fn choose(grids: &[Values<'_>], options: &ReadOptions) -> Result<Vec<bool>, Problem> {
    let those = |test: &dyn Fn(&Values<'_>) -> bool| {
        Some(grids.iter().map(test).collect::<Vec<_>>()).filter(|picks| picks.contains(&true))
    };
    let obvious = those(&|grid| says_collision(&grid.layer.name))
        .or_else(|| those(&|grid| marks_walls(&grid.layer.name)))
        .or_else(|| those(&|grid| grid.has_wall() || grids.len() == 1));
    let question = |message: String| {
        let layers = listing(grids.iter().map(|grid| grid.layer.name.as_str()));
        let names = grids.iter().flat_map(|grid| grid.names.values().copied());
        let values = listing(names.filter(|name| !name.is_empty()));
        let lists = format!("the layers are: {layers}; their values are: {values}");
        Problem::new(message, format!("pass --walls NAME, once or more; {lists}"))
    };
    if options.walls.is_empty() {
        return obvious
            .ok_or_else(|| question("nothing in the file plainly marks the walls".into()));
    }
    let is_named = |grid: &Values<'_>, wanted: &str| {
        same_name(&grid.layer.name, wanted) || grid.has_name(wanted)
    };
    // A number is a value of the layers that are named, or else of the obvious ones.
    let chosen = those(&|grid| options.walls.iter().any(|wanted| is_named(grid, wanted)));
    let chosen = chosen.or(obvious).unwrap_or_else(|| vec![false; grids.len()]);
    let is_known = |wanted: &&String| {
        let mut grids = grids.iter().zip(&chosen);
        grids.any(|(grid, &is_chosen)| is_named(grid, wanted) || is_chosen && grid.has(wanted))
    };
    match options.walls.iter().find(|wanted| !is_known(wanted)) {
        Some(wanted) => Err(question(format!("no layer or value is named {}", quoted(wanted)))),
        None => Ok(chosen),
    }
}
