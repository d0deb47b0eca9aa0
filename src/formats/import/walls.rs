//! What Tiled and LDtk share: choosing what marks the walls, and making a level of it.

use std::collections::HashSet;

use crate::formats::read::Reading;
use crate::formats::{Problem, ReadOptions};
use crate::grid::{Cell, Size};
use crate::level::{
    Level, Place, Plan, Settings, WaypointSpec, listing, printable, quoted, same_name,
};

/// The names, among those of the layers and the properties, that mark walls.
pub(super) fn choose<'a>(
    layers: &[&'a str],
    properties: &[&'a str],
    options: &ReadOptions,
) -> Result<Vec<&'a str>, Problem> {
    let is_obvious = |name: &str| {
        let name = name.to_lowercase();
        let is_denied = |before: &str| {
            ["no", "non", "not"].contains(
                &before
                    .split(|c: char| !c.is_alphabetic())
                    .rfind(|word| !word.is_empty())
                    .unwrap_or(""),
            )
        };
        let says =
            |word: &&str| name.split_once(word).is_some_and(|(before, _)| !is_denied(before));
        name == "wall" || ["collision", "walls", "solid", "collide"].iter().any(says)
    };
    // `collide_down` beside `collide` is a rule for one side of a tile, not a wall.
    let is_variant = |name: &str| {
        properties
            .iter()
            .any(|&other| other != name && name.starts_with(other) && is_obvious(other))
    };
    let mut chosen: Vec<_> = match &options.walls {
        Some(wanted) => layers
            .iter()
            .chain(properties)
            .copied()
            .filter(|name| same_name(name, wanted))
            .collect(),
        None => layers
            .iter()
            .chain(properties.iter().filter(|name| !is_variant(name)))
            .copied()
            .filter(|name| is_obvious(name))
            .collect(),
    };
    chosen.dedup();
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let message = match &options.walls {
        Some(wanted) => format!("no layer or tile property is named {}", quoted(wanted)),
        None => "nothing in the file plainly marks the walls".to_owned(),
    };
    let properties = if properties.is_empty() {
        String::new()
    } else {
        format!("; the tile properties are: {}", listing(properties.iter().copied()))
    };
    Err(Problem::new(
        message,
        format!(
            "pass --walls NAME; the layers are: {}{properties}",
            listing(layers.iter().copied())
        ),
    ))
}

/// A level of floor, as an import marks walls and points on it.
pub(super) struct Import {
    plan: Plan,
    settings: Settings,
    names: HashSet<String>,
    pub(super) notes: Vec<String>,
}

impl Import {
    pub(super) fn new(width: usize, height: usize, sources: &[&str]) -> Result<Self, Problem> {
        let size =
            Size::new(width, height).map_err(|error| Problem::new(error, "split the level"))?;
        let notes = vec![format!(
            "took the walls from {}",
            sources.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(" and ")
        )];
        Ok(Self {
            plan: Plan::from_fn(size, |_| '.'),
            settings: Settings::default(),
            names: HashSet::new(),
            notes,
        })
    }

    pub(super) const fn size(&self) -> Size {
        self.plan.size()
    }

    pub(super) fn wall(&mut self, cell: Cell) {
        self.plan.set(cell, '#');
    }

    /// Makes a waypoint of each point that is on floor. A name that is taken gets a number.
    pub(super) fn finish(
        mut self,
        name: Option<&str>,
        points: &[(String, Cell)],
        what: &'static str,
        options: &ReadOptions,
    ) -> Result<Reading, Problem> {
        let (on_floor, off): (Vec<_>, Vec<_>) = points
            .iter()
            .filter(|point| !point.0.trim().is_empty())
            .partition(|point| self.plan.glyph(point.1) == '.');
        for (index, (name, at)) in on_floor.into_iter().enumerate() {
            let stem = printable(name.trim());
            let stem = if Place::from(stem.as_str()).name().is_some() {
                stem
            } else {
                stem.replace(',', "_")
            };
            let numbered =
                (2..12).chain(index + 12..usize::MAX).map(|number| format!("{stem}{number}"));
            let name = std::iter::once(stem.clone())
                .chain(numbered)
                .find(|name| self.names.insert(name.clone()));
            self.settings.waypoints.extend(name.map(|name| WaypointSpec::new(name, *at)));
        }
        self.notes.extend((!off.is_empty()).then(|| {
            format!(
                "left out the points in walls or outside: {}",
                listing(off.iter().map(|point| point.0.as_str()))
            )
        }));
        self.settings.name = name.map(printable).filter(|name| !name.trim().is_empty());
        self.settings.diagonals = options.diagonals.unwrap_or_default();
        let level = Level::new(self.plan, self.settings)
            .map_err(|error| Problem::from(&error.faults()[0]))?;
        Ok(Reading { level, notes: self.notes, only_read: Some(what) })
    }
}
