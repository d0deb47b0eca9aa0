//! Turns doors into warps: finds the cells that each is taken from, and bars the doors that can't
//! be walked over.

use std::collections::{BTreeSet, HashSet};

use bungalow_core::grid::{Area, Cell, Diagonals, Side};
use bungalow_core::level::{Landing, Map, Warp, printable};

use super::catalog::Catalog;
use super::floor::{cells, distance, floor_near, squeezes_onto, steps_onto};
use super::landing::{Destination, Landings};
use crate::import::{Door, EntryCells, Part, Target};
use crate::{Problem, Result};

/// The most cells that all doors may cover together. A small file can have many the size of its map.
const MAX_COVERED: usize = 16 << 20;

/// Resolves the doors of all parts into warps. `parts` and `maps` are in the same order, and each
/// start is a part's index and a cell in it. If `is_only_map`, only the doors that lead within the one
/// map are kept.
pub(super) fn resolve(
    parts: &mut [Part],
    maps: &[Map],
    catalog: &Catalog,
    starts: &[(usize, Cell)],
    diagonals: Diagonals,
    is_only_map: bool,
) -> Result<Vec<Warp>> {
    let mut covered =
        parts.iter().flat_map(|part| part.doors.iter().flat_map(|door| cells(part, door.area)));
    if covered.nth(MAX_COVERED).is_some() {
        let message = "the warps cover more cells than the limit of 16,777,216";
        return Err(Problem::new(message, "make the rule match fewer objects"));
    }
    parts.iter_mut().for_each(split_at_walls);
    let mut destinations = Landings::new(parts, catalog).destinations();
    ignore_unusable_doors(parts, &mut destinations);
    let mut arrivals = vec![BTreeSet::new(); parts.len()];
    for &(part, cell) in destinations.iter().flatten().flatten().chain(starts) {
        arrivals[part].insert(cell);
    }
    let is_scripted = |&(to, cell): &(usize, Cell)| {
        parts[to].is_scripted || script_areas(&parts[to]).any(|it| it.area.contains(cell))
    };
    let scripted: HashSet<_> =
        destinations.iter().flatten().flatten().copied().filter(is_scripted).collect();
    let mut warps = Vec::new();
    for (index, (part, destinations)) in parts.iter_mut().zip(destinations).enumerate() {
        let is_kept = |(_, destination): &(Door, Destination)| {
            !is_only_map || matches!(destination, Ok(_) | Err(Landing::Outside(..)))
        };
        let doors: Vec<_> =
            std::mem::take(&mut part.doors).into_iter().zip(destinations).filter(is_kept).collect();
        // A cutscene's map has no floor, and yet the player passes through it, so its arrival cells
        // are made standable.
        if doors.iter().any(|(door, _)| matches!(door.entries, EntryCells::Arrivals)) {
            for &cell in &arrivals[index] {
                if !part.draft.is_walkable(cell) {
                    part.draft.isolate(cell)?;
                }
            }
        }
        let entries: Vec<_> = doors
            .iter()
            .map(|(door, _)| entries(part, door, &arrivals[index], diagonals))
            .collect();
        for ((door, destination), entries) in doors.into_iter().zip(entries) {
            if !door.is_passable && !is_locked(part, &door) {
                close(part, &door, &entries)?;
            }
            let in_level = |cell| maps[index].in_level(cell);
            warps.push(Warp {
                name: printable(door.name.trim()),
                map: index,
                area: Area { first: in_level(door.area.first), last: in_level(door.area.last) },
                is_continuation: door.is_continuation,
                entries: entries.into_iter().map(in_level).collect(),
                is_landing_scripted: door.forced_move.is_some()
                    || destination.as_ref().is_ok_and(|to| scripted.contains(to)),
                landing: match destination {
                    Ok((to, cell)) => Landing::At(maps[to].in_level(cell)),
                    Err(broken) => broken,
                },
                // A map that nothing leads to is often a store of events to copy.
                must_be_entered: door.must_be_entered
                    && (is_only_map || !arrivals[index].is_empty()),
            });
        }
    }
    Ok(warps)
}

/// Splits a long door that lands on an object into one door for each stretch of floor under it.
/// Such a door may lie along a whole edge of its map, and its stretches lead to different places in
/// the next map.
fn split_at_walls(part: &mut Part) {
    for door in std::mem::take(&mut part.doors) {
        let Area { first, last } = door.area;
        let is_long =
            (first.x == last.x || first.y == last.y) && matches!(door.target, Target::Fields(_));
        let floor: Vec<_> =
            cells(part, door.area).filter(|&it| is_long && part.draft.is_walkable(it)).collect();
        match floor.chunk_by(|&a, &b| distance(a, b) == 1).collect::<Vec<_>>()[..] {
            [] | [_] => part.doors.push(door),
            ref runs => {
                let areas = runs.iter().map(|run| Area::between(run[0], run[run.len() - 1]));
                part.doors.extend(areas.enumerate().map(|(index, area)| Door {
                    area,
                    is_continuation: index > 0,
                    ..door.clone()
                }));
            }
        }
    }
}

/// The passable doors with an unknown target. Each stands for an area in which a script may move
/// the player.
fn script_areas(part: &Part) -> impl Iterator<Item = &Door> {
    part.doors.iter().filter(|it| it.is_passable && matches!(it.target, Target::Unknown))
}

/// Changes a broken landing to `Unknown` if the player may never take the door, so that it is not
/// reported. That applies to a door inside a script's area. It also applies to a door in a wall, if
/// nearly all the game's doors are on floor: such a game does not trigger doors by bumping, so the
/// door is left over or is opened by a script.
fn ignore_unusable_doors(parts: &[Part], destinations: &mut [Vec<Destination>]) {
    /// Doors in walls count as rare if at most one door in this many is in a wall.
    const RARE: usize = 5;
    let is_walled = |part: &Part, door: &Door| {
        matches!(door.entries, EntryCells::Beside)
            && cells(part, door.area)
                .all(|it| part.draft.size.contains(it) && !part.draft.is_walkable(it))
    };
    let doors = || parts.iter().flat_map(|part| part.doors.iter().map(move |door| (part, door)));
    let are_walled_rare =
        RARE * doors().filter(|(part, door)| is_walled(part, door)).count() <= doors().count();
    let is_guarded = |part: &Part, door: &Door| {
        matches!(door.entries, EntryCells::Beside)
            && script_areas(part).any(|it| door.area.within(it.area) == door.area)
    };
    for ((part, door), destination) in doors().zip(destinations.iter_mut().flatten()) {
        let is_sound =
            destination.as_ref().is_ok_and(|&(to, cell)| parts[to].draft.is_walkable(cell));
        if !is_sound && (are_walled_rare && is_walled(part, door) || is_guarded(part, door)) {
            *destination = Err(Landing::Unknown);
        }
    }
}

/// Whether a door has a lock. Such a door must be taken from its own cells, since a warp from
/// beside it would bypass the lock.
fn is_locked(part: &Part, door: &Door) -> bool {
    cells(part, door.area).any(|cell| {
        part.draft.settings.locked.contains(&cell)
            || part.draft.meaning(cell).is_some_and(|it| !it.needs.is_empty())
    })
}

/// The cells that a door is taken from. `arrivals` are the cells on which the player can arrive in
/// its map.
fn entries(part: &Part, door: &Door, arrivals: &BTreeSet<Cell>, diagonals: Diagonals) -> Vec<Cell> {
    let floor = || cells(part, door.area).filter(|&cell| part.draft.is_walkable(cell));
    match &door.entries {
        EntryCells::Listed(cells) => cells.clone(),
        EntryCells::Arrivals => arrivals.iter().copied().collect(),
        EntryCells::Beside if is_locked(part, door) => floor().collect(),
        EntryCells::Beside => {
            // The door's own cells count too in two cases: a player who lands on a wide door can
            // step onto the rest of it, and a script's area may be the whole map.
            let is_wide = door.area.first != door.area.last;
            let inner = floor().filter(|it| {
                is_wide && arrivals.contains(it) || matches!(door.target, Target::Unknown)
            });
            let squeezed = squeezes_onto(part, door.area).filter(|_| diagonals == Diagonals::Any);
            let entries: Vec<_> = steps_onto(part, door.area)
                .map(|(from, _)| from)
                .chain(inner)
                .chain(squeezed)
                .collect();
            if entries.is_empty() { floor_near(part, door.area).collect() } else { entries }
        }
    }
}

/// Bars entry to a door's cells. A waypoint on them moves to the nearest entry outside, where it
/// can be reached.
///
/// Steps within the door stay open unless it leads to coordinates. A game that lands the player on
/// its doors triggers one only when it is entered from outside.
fn close(part: &mut Part, door: &Door, entries: &[Cell]) -> Result<()> {
    for place in part.draft.settings.waypoints.iter_mut().filter(|it| door.area.contains(it.at)) {
        let outside = entries.iter().filter(|&&cell| !door.area.contains(cell));
        if let Some(&front) = outside.min_by_key(|&&cell| distance(cell, place.at)) {
            (place.at, place.in_wall) = (front, false);
        }
    }
    // A hexagon bars all its sides or none.
    let is_walked_along = !matches!(door.target, Target::Position { .. })
        && !part.draft.settings.geometry.cells().is_hex();
    Side::ALL.into_iter().try_for_each(|side| {
        let is_barred = |&cell: &Cell| !(is_walked_along && door.area.contains(side.of(cell)));
        part.draft.bar(cells(part, door.area).filter(is_barred), side)
    })?;
    part.draft.change(cells(part, door.area), &|it| it.name = Some("warp".to_owned()))
}
