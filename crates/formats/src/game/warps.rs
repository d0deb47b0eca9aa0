//! Works out where each door lands and where it is taken from, and shuts those that can't be walked over.

use std::collections::{BTreeSet, HashMap};

use bungalow_core::grid::{Cell, Side};
use bungalow_core::level::{Landing, Map, Warp, printable};

use super::atlas::{self, Atlas};
use super::pattern::Pattern;
use super::rules::Test;
use crate::Problem;
use crate::import::{Aim, Door, Entries, Part, Thing, shut};

/// The most cells that all doors may cover together. A small file can have many the size of its map.
const MOST_COVERED: usize = 16 << 20;

/// Where a door leads: to a cell of a part, or else as the level will tell it.
type Lead = Result<(usize, Cell), Landing>;

/// The warps of some parts, which are in the order of their maps. `starts` are cells of parts.
/// A map that `is_alone` keeps only the doors that lead to itself.
pub(super) fn resolve(
    parts: &mut [Part],
    maps: &[Map],
    atlas: &Atlas,
    starts: &[(usize, Cell)],
    is_alone: bool,
) -> Result<Vec<Warp>, Problem> {
    let covered =
        parts.iter().flat_map(|part| part.doors.iter().map(|door| inside(part, door.area)));
    if covered.map(|(columns, rows)| columns.len() * rows.len()).sum::<usize>() > MOST_COVERED {
        let message = "the warps cover more cells than the limit of 16,777,216";
        return Err(Problem::new(message, "make the rule match fewer objects"));
    }
    let leads = Finder::new(parts, atlas).leads();
    let mut arrivals = vec![BTreeSet::new(); parts.len()];
    for &(part, cell) in leads.iter().flatten().flatten().chain(starts) {
        arrivals[part].insert(cell);
    }
    let is_scripted: Vec<_> = parts.iter().map(|part| part.is_scripted).collect();
    let mut warps = Vec::new();
    for (index, (part, leads)) in parts.iter_mut().zip(leads).enumerate() {
        let is_kept = |(_, lead): &(Door, Lead)| {
            !is_alone || matches!(lead, Ok(_) | Err(Landing::Outside(..)))
        };
        let doors: Vec<_> =
            std::mem::take(&mut part.doors).into_iter().zip(leads).filter(is_kept).collect();
        // A cutscene has no floor, and yet the player passes through it.
        if doors.iter().any(|(door, _)| matches!(door.entries, Entries::Arrivals)) {
            let blocked: Vec<_> =
                arrivals[index].iter().filter(|&&it| !part.draft.is_walkable(it)).collect();
            blocked.into_iter().try_for_each(|&cell| part.draft.isolate(cell))?;
        }
        let entries: Vec<_> =
            doors.iter().map(|(door, _)| entries(part, door, &arrivals[index])).collect();
        for ((door, lead), entries) in doors.into_iter().zip(entries) {
            if !door.is_passable && !is_locked(part, &door) {
                close(part, &door, &entries)?;
            }
            let in_level = |cell| maps[index].in_level(cell);
            warps.push(Warp {
                name: printable(door.name.trim()),
                map: index,
                first: in_level(door.area[0]),
                last: in_level(door.area[1]),
                entries: entries.into_iter().map(in_level).collect(),
                is_landing_scripted: door.forced_move.is_some()
                    || lead.as_ref().is_ok_and(|to| is_scripted[to.0]),
                landing: lead
                    .map_or_else(|other| other, |(to, cell)| Landing::At(maps[to].in_level(cell))),
                must_be_entered: door.must_be_entered,
            });
        }
    }
    Ok(warps)
}

/// The columns and rows of an area that are in a map, or just beside it.
fn inside(part: &Part, [first, last]: [Cell; 2]) -> (std::ops::Range<i32>, std::ops::Range<i32>) {
    let size = part.draft.size;
    (first.x.max(-1)..last.x.min(size.width()) + 1, first.y.max(-1)..last.y.min(size.height()) + 1)
}

fn cells(part: &Part, area: [Cell; 2]) -> impl Iterator<Item = Cell> + use<> {
    let (columns, rows) = inside(part, area);
    rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
}

fn covers([first, last]: [Cell; 2], cell: Cell) -> bool {
    (first.x..=last.x).contains(&cell.x) && (first.y..=last.y).contains(&cell.y)
}

/// Each step or bump onto an area from the floor round it, as its two cells.
fn steps_onto(part: &Part, area: [Cell; 2]) -> impl Iterator<Item = (Cell, Cell)> {
    let sides = cells(part, area).flat_map(|cell| Side::ALL.map(|side| (cell, side)));
    let open = sides.filter(move |&(cell, side)| {
        !covers(area, side.of(cell))
            && part.draft.is_walkable(side.of(cell))
            && !part.draft.bars(cell, side)
    });
    open.map(|(cell, side)| (side.of(cell), cell))
}

/// Whether a door has a lock, which a step from beside it would get round.
fn is_locked(part: &Part, door: &Door) -> bool {
    cells(part, door.area).any(|cell| {
        part.draft.settings.locked.contains(&cell)
            || part.draft.meaning(cell).is_some_and(|it| !it.needs.is_empty())
    })
}

fn entries(part: &Part, door: &Door, arrivals: &BTreeSet<Cell>) -> Vec<Cell> {
    let floor = || cells(part, door.area).filter(|&cell| part.draft.is_walkable(cell));
    match &door.entries {
        Entries::These(cells) => cells.clone(),
        Entries::Arrivals => arrivals.iter().copied().collect(),
        Entries::Beside if is_locked(part, door) => floor().collect(),
        Entries::Beside => {
            // Whoever lands on a wide door can step onto the rest of it, and a script's area may be the whole map.
            let is_wide = door.area[0] != door.area[1];
            let inner = floor()
                .filter(|it| is_wide && arrivals.contains(it) || matches!(door.aim, Aim::Unknown));
            let entries: Vec<_> =
                steps_onto(part, door.area).map(|(from, _)| from).chain(inner).collect();
            if entries.is_empty() { floor_near(part, door.area).collect() } else { entries }
        }
    }
}

/// Bars every side of a door's cells. A place on them moves to the front of it, where it can be reached.
fn close(part: &mut Part, door: &Door, entries: &[Cell]) -> Result<(), Problem> {
    for place in part.draft.settings.waypoints.iter_mut().filter(|it| covers(door.area, it.at)) {
        let outside = entries.iter().filter(|&&cell| !covers(door.area, cell));
        if let Some(&front) = outside.min_by_key(|&&cell| distance(cell, place.at)) {
            (place.at, place.in_wall) = (front, false);
        }
    }
    part.draft.change(cells(part, door.area), |it| {
        (it.tile, it.name) = (shut(it.tile), Some("warp".to_owned()))
    })
}

fn distance(a: Cell, b: Cell) -> u32 {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y)
}

/// Finds where doors land.
struct Finder<'a> {
    parts: &'a [Part],
    atlas: &'a Atlas,
    by_id: HashMap<&'a str, (usize, &'a Thing)>,
}

impl<'a> Finder<'a> {
    fn new(parts: &'a [Part], atlas: &'a Atlas) -> Self {
        let numbered = parts.iter().enumerate().filter(|(_, part)| part.has_unique_ids);
        let things = numbered.flat_map(|(index, part)| {
            part.things.iter().map(move |it| (it.id.as_str(), (index, it)))
        });
        Self { parts, atlas, by_id: things.collect() }
    }

    /// For each part, where each of its doors leads.
    fn leads(&self) -> Vec<Vec<Lead>> {
        let of_part = |(here, part): (usize, &Part)| {
            part.doors.iter().map(|it| self.lead(here, it)).collect()
        };
        self.parts.iter().enumerate().map(of_part).collect()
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
                let thing =
                    found.min_by_key(|it| to == here && it.area == door.area).ok_or_else(|| {
                        let values: Vec<_> = fields
                            .iter()
                            .map(|it| it.1.replace("{here}", &self.parts[here].name))
                            .collect();
                        Landing::MissingTarget(to, values.join(" "))
                    })?;
                (to, landing_on(part, thing.area, thing.cell))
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
                (to, landing_on(part, back.area, back.area[0]))
            }
        };
        let part = &self.parts[to];
        let cell = floor_near(part, [cell; 2]).min_by_key(|&it| distance(it, cell)).unwrap_or(cell);
        let is_outside = |cell| !part.draft.size.contains(cell);
        match is_outside(cell) {
            false => Ok((to, cell)),
            // An engine's world goes on beyond its tiles, and its maker may have built there.
            true if part.takes_cell_size
                && part.things.iter().any(|it| it.area.into_iter().all(is_outside)) =>
            {
                Err(Landing::Unknown)
            }
            true => Err(Landing::Outside(to, cell)),
        }
    }
}

/// In a game that has no grid, the floor so near to an area that its cells may not tell the two apart.
fn floor_near(part: &Part, [first, last]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    const SLACK: i32 = 2;
    let near = cells(part, [first.offset(-SLACK, -SLACK), last.offset(SLACK, SLACK)]);
    near.filter(|&cell| part.takes_cell_size && part.draft.is_walkable(cell))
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
/// cell that can be walked away from.
fn landing_on(part: &Part, area: [Cell; 2], own: Cell) -> Cell {
    if part.draft.is_walkable(own) && part.doors.iter().all(|door| door.area != area) {
        return own;
    }
    let cells = steps_onto(part, area)
        .map(|(from, onto)| if part.draft.is_walkable(onto) { onto } else { from });
    cells.min_by_key(|&cell| (!covers(area, cell), distance(cell, own))).unwrap_or(own)
}
