//! Works out where each door lands.

use std::collections::HashMap;

use bungalow_core::grid::{Area, Cell, Side};
use bungalow_core::level::Landing;

use super::catalog::{self, Catalog};
use super::floor::{cells, distance, floor_near, steps_onto};
use super::pattern::Captures;
use super::rules::FieldPattern;
use crate::import::{Door, MapObject, Part, Target};

/// Where a door leads: the index of a part and a cell in it, or else the [`Landing`] that says why
/// there is no such cell.
pub(super) type Destination = Result<(usize, Cell), Landing>;

/// Finds where doors land.
pub(super) struct Landings<'a> {
    parts: &'a [Part],
    catalog: &'a Catalog,
    by_id: HashMap<&'a str, (usize, &'a MapObject)>,
}

impl<'a> Landings<'a> {
    pub(super) fn new(parts: &'a [Part], catalog: &'a Catalog) -> Self {
        let mut by_id = HashMap::new();
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.has_unique_ids) {
            by_id.extend(part.objects.iter().map(|it| (it.id.as_str(), (index, it))));
        }
        Self { parts, catalog, by_id }
    }

    /// For each part, where each of its doors leads.
    pub(super) fn destinations(&self) -> Vec<Vec<Destination>> {
        let of_part = |(here, part): (usize, &Part)| {
            part.doors.iter().map(|it| self.destination(here, it)).collect()
        };
        self.parts.iter().enumerate().map(of_part).collect()
    }

    /// The cell of `object` that a door leads to. If the two are of one size, it is the cell that
    /// corresponds to the middle of the door's floor.
    fn across(&self, here: usize, door: &Door, object: &MapObject) -> Cell {
        let part = &self.parts[here];
        let floor: Vec<_> =
            cells(part, door.area).filter(|&it| part.draft.is_walkable(it)).collect();
        let middle = floor.get(floor.len() / 2).filter(|_| door.whole.size() == object.area.size());
        middle.map_or(object.cell, |it| {
            object.area.first.offset(it.x - door.whole.first.x, it.y - door.whole.first.y)
        })
    }

    fn destination(&self, here: usize, door: &Door) -> Destination {
        let to = match &door.map {
            None => here,
            Some(name) if let Some(to) = self.catalog.find(name, here) => to,
            Some(name) if self.catalog.has_other(name) => return Err(Landing::Unknown),
            Some(name) => return Err(Landing::MissingMap(name.clone())),
        };
        let (part, own_name) = (&self.parts[to], &self.parts[here].name);
        let (to, cell) = match &door.target {
            Target::Unknown => return Err(Landing::Unknown),
            &Target::Position { at, units } => {
                let cell = part.cell_at(at, units);
                let moved = door.forced_move.map(|by| cell.offset(by.x, by.y));
                let floor = [cell].into_iter().chain(moved).find(|&it| part.draft.is_walkable(it));
                (to, floor.unwrap_or(cell))
            }
            Target::Fields(fields) => {
                let found = part.objects.iter().filter(has_fields(fields, own_name));
                let Some(object) = found.min_by_key(|it| to == here && it.area == door.whole)
                else {
                    let values: Vec<_> = fields.iter().map(|it| it.1.as_str()).collect();
                    let wanted = values.join(" ").replace("{here}", own_name);
                    return Err(Landing::MissingTarget(to, wanted));
                };
                (to, landing_on(part, object.area, self.across(here, door, object)))
            }
            Target::Id(id) => match self.by_id.get(id.as_str()) {
                Some(&(to, object)) => (to, landing_on(&self.parts[to], object.area, object.cell)),
                None if self.catalog.has_unread => return Err(Landing::Unknown),
                None => return Err(Landing::MissingTarget(here, id.clone())),
            },
            Target::Back => {
                let map_of = |door: &Door| self.catalog.find(door.map.as_ref()?, to);
                let back = part.doors.iter().find(|it| to != here && map_of(it) == Some(here));
                let area = back.ok_or(Landing::Unknown)?.area;
                (to, landing_on(part, area, area.first))
            }
        };
        let part = &self.parts[to];
        let cell =
            floor_near(part, cell.into()).min_by_key(|&it| distance(it, cell)).unwrap_or(cell);
        let is_outside = |cell| !part.draft.size.contains(cell);
        // In an engine, the world goes on beyond the tiles. If objects stand out there, a landing
        // there may be valid.
        let is_beyond =
            |object: &MapObject| is_outside(object.area.first) && is_outside(object.area.last);
        match is_outside(cell) {
            false => Ok((to, cell)),
            true if part.is_gridless && part.objects.iter().any(is_beyond) => Err(Landing::Unknown),
            true => Err(Landing::Outside(to, cell)),
        }
    }
}

/// A predicate for the objects that have all of `fields`. In a value, `{here}` must match the map
/// named `here`.
fn has_fields<'a>(
    fields: &'a [(String, String)],
    here: &'a str,
) -> impl Fn(&&MapObject) -> bool + 'a {
    let tests: Vec<_> = fields.iter().map(FieldPattern::new).collect();
    move |object| {
        let mut captures = Captures::new();
        tests.iter().all(|test| {
            test.capture(object, &mut captures)
                && captures.get("here").is_none_or(|name| catalog::is_name_of(name, here))
        })
    }
}

/// The cell on which a player lands who is sent to the object at `own` that covers `area`. If the
/// object is a door or is in a wall, it is the nearest cell that can be walked away from. If the
/// door has floor on both sides, the roomier side wins.
fn landing_on(part: &Part, area: Area, own: Cell) -> Cell {
    if part.draft.is_walkable(own)
        && part.doors.iter().all(|door| door.whole != area && door.area != area)
    {
        return own;
    }
    let landing = |(from, onto)| (if part.draft.is_walkable(onto) { onto } else { from }, from);
    let mut near: Vec<_> = steps_onto(part, area).map(landing).collect();
    near.sort_by_key(|&(cell, _)| (!area.contains(cell), distance(cell, own)));
    let Some(&(nearest, _)) = near.first() else { return own };
    near.retain(|&(cell, _)| {
        area.contains(cell) == area.contains(nearest) && distance(cell, nearest) <= 1
    });
    let roomiest = near.into_iter().rev().max_by_key(|&(_, from)| room_at(part, from, area));
    roomiest.map_or(nearest, |it| it.0)
}

/// How many cells can be walked to from `start` without crossing `area`. Counting stops at enough
/// to tell a nook from a room.
fn room_at(part: &Part, start: Cell, area: Area) -> usize {
    const ROOM: usize = 32;
    let (mut found, mut next) = (vec![start], 0);
    while let Some(&cell) = found.get(next).filter(|_| found.len() < ROOM) {
        for other in Side::ALL.map(|side| side.of(cell)) {
            if part.draft.is_walkable(other) && !area.contains(other) && !found.contains(&other) {
                found.push(other);
            }
        }
        next += 1;
    }
    found.len().min(ROOM)
}
