//! Works out where each door lands.

use std::collections::HashMap;

use bungalow_core::grid::{Area, Cell, Side};
use bungalow_core::level::Landing;

use super::atlas::{self, Atlas};
use super::floor::{cells, distance, floor_near, steps_onto};
use super::pattern::Pattern;
use super::rules::Test;
use crate::import::{Aim, Door, Part, Thing};

/// Where a door leads: to a cell of a part, or else as the level will tell it.
pub(super) type Lead = Result<(usize, Cell), Landing>;

/// Finds where doors land.
pub(super) struct Finder<'a> {
    parts: &'a [Part],
    atlas: &'a Atlas,
    by_id: HashMap<&'a str, (usize, &'a Thing)>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(parts: &'a [Part], atlas: &'a Atlas) -> Self {
        let numbered = parts.iter().enumerate().filter(|(_, part)| part.has_unique_ids);
        let things = numbered.flat_map(|(index, part)| {
            part.things.iter().map(move |it| (it.id.as_str(), (index, it)))
        });
        Self { parts, atlas, by_id: things.collect() }
    }

    /// For each part, where each of its doors leads.
    pub(super) fn leads(&self) -> Vec<Vec<Lead>> {
        let of_part = |(here, part): (usize, &Part)| {
            part.doors.iter().map(|it| self.lead(here, it)).collect()
        };
        self.parts.iter().enumerate().map(of_part).collect()
    }

    /// The cell of a thing that a door aims at. Between two of one size, that is the same one in both.
    fn across(&self, here: usize, door: &Door, thing: &Thing) -> Cell {
        let part = &self.parts[here];
        let floor: Vec<_> =
            cells(part, door.area).filter(|&it| part.draft.is_walkable(it)).collect();
        let middle = floor.get(floor.len() / 2).filter(|_| door.whole.size() == thing.area.size());
        middle.map_or(thing.cell, |it| {
            thing.area.first.offset(it.x - door.whole.first.x, it.y - door.whole.first.y)
        })
    }

    fn lead(&self, here: usize, door: &Door) -> Lead {
        let to = match &door.map {
            None => here,
            Some(name) => self.atlas.find(name, here).ok_or_else(|| {
                if self.atlas.has_other(name) {
                    Landing::Unknown
                } else {
                    Landing::MissingMap(name.clone())
                }
            })?,
        };
        let part = &self.parts[to];
        let (to, cell) = match &door.aim {
            Aim::Unknown => return Err(Landing::Unknown),
            &Aim::Position { at, is_in_pixels } => {
                let cell = part.cell_at(at, is_in_pixels);
                let moved = door.forced_move.map(|by| cell.offset(by.x, by.y));
                let floor = [cell].into_iter().chain(moved).find(|&it| part.draft.is_walkable(it));
                (to, floor.unwrap_or(cell))
            }
            Aim::Fields(fields) => {
                let found = part.things.iter().filter(has_fields(fields, &self.parts[here].name));
                let thing = found.min_by_key(|it| to == here && it.area == door.whole).ok_or_else(
                    || {
                        let values: Vec<_> = fields
                            .iter()
                            .map(|it| it.1.replace("{here}", &self.parts[here].name))
                            .collect();
                        Landing::MissingTarget(to, values.join(" "))
                    },
                )?;
                (to, landing_on(part, thing.area, self.across(here, door, thing)))
            }
            Aim::Id(id) => {
                let missing = || {
                    if self.atlas.has_unread {
                        Landing::Unknown
                    } else {
                        Landing::MissingTarget(here, id.clone())
                    }
                };
                let &(to, thing) = self.by_id.get(id.as_str()).ok_or_else(missing)?;
                (to, landing_on(&self.parts[to], thing.area, thing.cell))
            }
            Aim::Back => {
                let leads_back = |it: &&Door| {
                    it.map.as_ref().and_then(|name| self.atlas.find(name, to)) == Some(here)
                };
                let back = part
                    .doors
                    .iter()
                    .find(leads_back)
                    .filter(|_| to != here)
                    .ok_or(Landing::Unknown)?;
                (to, landing_on(part, back.area, back.area.first))
            }
        };
        let part = &self.parts[to];
        let cell =
            floor_near(part, cell.into()).min_by_key(|&it| distance(it, cell)).unwrap_or(cell);
        let is_outside = |cell| !part.draft.size.contains(cell);
        match is_outside(cell) {
            false => Ok((to, cell)),
            // An engine's world goes on beyond its tiles, and its maker may have built there.
            true if part.is_gridless
                && part
                    .things
                    .iter()
                    .any(|it| is_outside(it.area.first) && is_outside(it.area.last)) =>
            {
                Err(Landing::Unknown)
            }
            true => Err(Landing::Outside(to, cell)),
        }
    }
}

/// Tells the things that have some fields, in which `{here}` is a map's name.
fn has_fields<'a>(fields: &'a [(String, String)], here: &'a str) -> impl Fn(&&Thing) -> bool + 'a {
    let (named, plain): (Vec<_>, Vec<_>) =
        fields.iter().partition(|field| field.1.contains("{here}"));
    let plain: Vec<_> = plain.into_iter().map(Test::new).collect();
    let named: Vec<_> =
        named.into_iter().map(|it| (Test::new(it), Pattern::of_value(&it.1))).collect();
    move |thing| {
        let names_here = |(test, pattern): &(Test, Pattern)| {
            let mut captures = HashMap::new();
            test.find(thing).inspect(|value| pattern.capture(value, &mut captures));
            captures.get("here").is_some_and(|name| atlas::is_name_of(name, here))
        };
        plain.iter().all(|test| test.find(thing).is_some()) && named.iter().all(names_here)
    }
}

/// Where someone lands who is sent to an object. If that is a door, or in a wall, it is the nearest
/// cell that can be walked away from; of a door with floor on both sides, on that with more.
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
    near.into_iter()
        .rev()
        .max_by_key(|&(_, from)| room_at(part, from, area))
        .map_or(nearest, |it| it.0)
}

/// How many cells can be walked to from one without crossing an area, as far as tells a nook from a room.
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
