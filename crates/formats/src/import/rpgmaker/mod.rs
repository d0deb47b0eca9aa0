//! Reads the maps of RPG Maker MV and MZ. Switches are not simulated: a cell is walkable if it ever
//! can be, and an event leads wherever it ever can.
//!
//! `model` is the files' shape, `passage` has the engine's rule for steps, and `script` finds the
//! transfers. This file makes obstacles, doors and places of the events.

mod model;
mod passage;
mod script;

use std::collections::HashSet;
use std::sync::Arc;

use bungalow_core::grid::{Area, Cell, Diagonals, Point, Side};
use bungalow_core::level::{WaypointSpec, printable};
use serde::de::DeserializeOwned;

use self::model::{CommonEvent, Event, Map, MapInfo, Page, Start, System, Tileset};
use self::passage::Passage;
use self::script::Script;
use super::draft::barred_all_round;
use super::json;
use super::part::{Door, EntryCells, Part, Target};
use super::places::{make_names_unique, place_name};
use super::project::not_found;
use crate::Result;
use crate::files::SideFiles;
use crate::reading::{Placement, Units};

/// The size of a tile in pixels, unless `System.json` gives another.
const DEFAULT_TILE_SIZE: f64 = 48.0;

/// The order in which to look for the cell in front of an event. Most events are spoken to from
/// below.
const SIDES: [Side; 4] = [Side::Bottom, Side::Left, Side::Right, Side::Top];

pub(super) fn read(text: &str, files: &mut SideFiles) -> Result<Part> {
    let map: Map = json::parse(text)?;
    let help = "open the map where it lies in its project, in the folder `data`";
    let tilesets: Arc<Vec<Option<Tileset>>> =
        shared(files, "Tilesets.json")?.ok_or_else(|| not_found("file", "Tilesets.json", help))?;
    let tileset = tilesets.get(map.tileset_id).and_then(Option::as_ref).ok_or_else(|| {
        not_found("tileset", &map.tileset_id.to_string(), "give the map another in its properties")
    })?;
    let system: Arc<System> = shared(files, "System.json")?.unwrap_or_default();
    let common: Arc<Vec<Option<CommonEvent>>> =
        shared(files, "CommonEvents.json")?.unwrap_or_default();

    let events: Vec<_> = map.events.iter().flatten().map(|it| Actor::of(it, &common)).collect();
    let displaced: HashSet<_> = events.iter().flat_map(Actor::displaced).collect();
    let wanders = |event: &Event| event.live_pages().0.iter().any(|page| page.move_type != 0);
    let is_displaced = |event: &Event| displaced.contains(&event.id) || wanders(event);
    let passage = Passage::of(&map, tileset, is_displaced)?;
    let pixels = system.tile_size.filter(|&size| size >= 1.0).unwrap_or(DEFAULT_TILE_SIZE);
    let placement = Placement { origin: Point::ZERO, tile_size: Point::new(pixels, pixels) };
    let mut part = Part { draft: passage.to_draft()?, placement, ..Part::default() };
    part.draft.settings.geometry = Diagonals::None.into();

    for actor in &events {
        // A blocking event's cell stays floor with every side barred, since a player who is put on
        // it can step off.
        let blocks = actor.is_always(|page, _| page.blocks()) && !is_displaced(actor.event);
        if blocks {
            part.draft.change([actor.cell], &|it| {
                it.tile = barred_all_round(it.tile);
                it.name = Some("event".to_owned());
            })?;
        }
        part.draft.settings.waypoints.extend(actor.place(&passage, blocks));
        part.doors.extend(actor.doors(&passage, wanders(actor.event), is_displaced(actor.event)));
        part.is_scripted |= actor.pages.iter().any(|(page, script)| {
            page.runs_by_itself() && (script.takes_over() || !script.exits().is_empty())
        });
    }
    part.is_scripted |= !passage.size.cells().any(|cell| passage.is_floor(cell));
    make_names_unique(part.draft.settings.waypoints.iter_mut().map(|it| &mut it.name).collect());
    allow_blocked_copies(&mut part.doors);

    let own = files.own_path();
    let is_own = |map: i64| own.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name_of(map)));
    // Titles change nothing about who can walk where, so a map opens without them.
    let infos: Arc<Vec<Option<MapInfo>>> =
        shared(files, "MapInfos.json").ok().flatten().unwrap_or_default();
    if let Some(info) = infos.iter().flatten().find(|it| is_own(it.id)) {
        let title = info.name.trim();
        let is_telling = !title.is_empty() && !title.eq_ignore_ascii_case(&name_of(info.id));
        part.title = is_telling.then(|| printable(title));
    }
    let cell_here = |start: &Start| {
        Some(Cell::new(start.x.into(), start.y.into()))
            .filter(|&it| is_own(start.map.into()) && passage.size.contains(it))
    };
    part.start = cell_here(&system.player);
    let vehicles = [("boat", &system.boat), ("ship", &system.ship), ("airship", &system.airship)];
    for (name, cell) in vehicles.into_iter().filter_map(|(name, it)| Some((name, cell_here(it)?))) {
        part.doors.push(Door { is_passable: true, ..Door::new(name, cell.into()) });
    }
    Ok(Part { loops: passage.loops, ..part })
}

/// Reads one of the data files that lie beside the maps, once for the whole game.
fn shared<T: DeserializeOwned + Send + Sync + 'static>(
    files: &mut SideFiles,
    name: &str,
) -> Result<Option<Arc<T>>> {
    files.read_cached("file", &files.folder().join(name), |text| json::parse(text))
}

fn name_of(map: i64) -> String {
    format!("Map{map:03}")
}

/// Clears `must_be_entered` on each door if some unblocked door leads to the same map. Authors copy
/// an exit along a whole edge, walls and all, so a blocked copy is no fault.
fn allow_blocked_copies(doors: &mut [Door]) {
    let is_blocked =
        |door: &Door| matches!(&door.entries, EntryCells::Listed(cells) if cells.is_empty());
    let served: HashSet<_> =
        doors.iter().filter(|it| !is_blocked(it)).map(|it| it.map.clone()).collect();
    for door in doors {
        door.must_be_entered &= !served.contains(&door.map);
    }
}

/// An event, with the pages that can be active.
struct Actor<'a> {
    event: &'a Event,
    cell: Cell,
    pages: Vec<(&'a Page, Script<'a>)>,
    may_be_absent: bool,
}

impl<'a> Actor<'a> {
    fn of(event: &'a Event, common: &'a [Option<CommonEvent>]) -> Self {
        let (pages, may_be_absent) = event.live_pages();
        let pages = pages.iter().map(|page| (page, Script::of(&page.list, common))).collect();
        Self { event, cell: Cell::new(event.x.into(), event.y.into()), pages, may_be_absent }
    }

    fn displaced(&self) -> impl Iterator<Item = i64> {
        self.pages.iter().flat_map(|(_, script)| script.displaced(self.event.id))
    }

    fn is_always(&self, test: impl Fn(&Page, &Script<'_>) -> bool) -> bool {
        !self.may_be_absent && self.pages.iter().all(|(page, script)| test(page, script))
    }

    /// The floor cells from which the player can trigger a page.
    fn entries(&self, page: &Page, passage: &Passage) -> Vec<Cell> {
        let mut cells = Vec::new();
        for side in SIDES {
            let next = passage.beside(self.cell, side);
            if page.is_level_with_player() || passage.is_open(self.cell, side) {
                cells.push(next);
            }
            if page.is_level_with_player() && !page.is_touched() && passage.is_counter(next) {
                cells.push(passage.beside(next, side));
            }
        }
        if !page.is_level_with_player() && !page.is_touched() {
            cells.push(self.cell);
        }
        cells.retain(|&cell| passage.is_floor(cell));
        cells
    }

    /// The waypoint for an event that the author has named. If the event can't be stood on, the
    /// waypoint is in front of it.
    fn place(&self, passage: &Passage, blocks: bool) -> Option<WaypointSpec> {
        let name = self.event.name.trim();
        let is_numbered = name.trim_start_matches("EV").chars().all(|it| it.is_ascii_digit());
        if is_numbered || !passage.size.contains(self.cell) {
            return None;
        }
        let in_front = || self.entries(self.pages.first()?.0, passage).first().copied();
        let can_be_stood_on = !blocks && passage.is_floor(self.cell);
        let at = if can_be_stood_on { self.cell } else { in_front().unwrap_or(self.cell) };
        let in_wall = !passage.is_floor(at);
        Some(WaypointSpec { in_wall, ..WaypointSpec::new(place_name(name), at) })
    }

    fn doors(&self, passage: &Passage, wanders: bool, is_displaced: bool) -> Vec<Door> {
        let is_sure = |page: &Page, script: &Script<'_>| {
            page.is_touched() && script.exits().iter().any(|exit| exit.is_certain)
        };
        let is_passable = wanders || !self.is_always(is_sure);
        let is_sailed_to = passage.is_water(self.cell);
        // An event deep in the walls is left over from the map that this map was copied from.
        let is_by_floor = Area::from(self.cell).grown(1).cells().any(|cell| passage.is_floor(cell));
        let (mut doors, mut seen) = (Vec::new(), HashSet::new());
        for (page, script) in &self.pages {
            let cells = (!page.runs_by_itself()).then(|| self.entries(page, passage));
            for exit in script.exits().into_iter().filter(|it| seen.insert((it.to, cells.clone())))
            {
                let target =
                    |(_, at): (i64, Cell)| Target::Position { at: at.into(), units: Units::Tiles };
                doors.push(Door {
                    entries: cells.clone().map_or(EntryCells::Arrivals, EntryCells::Listed),
                    is_passable,
                    must_be_entered: exit.to.is_some()
                        && cells.is_some()
                        && !is_displaced
                        && !is_sailed_to
                        && is_by_floor,
                    map: exit.to.map(|(map, _)| name_of(map)),
                    target: exit.to.map_or(Target::Unknown, target),
                    forced_move: exit.forced_move,
                    ..Door::new(&self.event.name, self.cell.into())
                });
            }
        }
        doors
    }
}
