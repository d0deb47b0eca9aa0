//! Checks of what can be walked to: rooms, doorways and the ends of portals.

use std::collections::HashSet;

use super::finding::{Code, Findings};
use super::reachable::{Reachable, what_is_at};
use crate::grid::{Cell, Keys, Kind, Regions};
use crate::level::Game;
use crate::navigator::{Navigator, Profile, Reason};
use crate::waypoints::{is_found_name, is_found_waypoint_name};

/// Reports floor that can't be reached. It is an error for a room that the author named, or that
/// only a lock or a key shuts off. Other floor may be scenery, and gets a warning. The author's
/// rooms are told by their names, so it makes no difference whether found rooms have been written
/// out.
pub(super) fn rooms(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    let finder = navigator.finder(navigator.with_every_key(Profile::PLAIN));
    let (open, home) = (finder.grid(), reachable.home);
    // A cell that bars every side, as a copy of a game's door does, is not meant to be reached.
    let is_missed = |cell| !reachable.has(cell) && !open.tile(cell).bars_all_sides();
    let unreached =
        (!reachable.is_plain()).then(|| Regions::flood(open, is_missed, |_, _| true, |_, _| {}));
    let regions = unreached.as_ref().unwrap_or(&reachable.regions);
    let mut reported = HashSet::from([regions.at(home)]);
    let has_locks = !navigator.level().settings().locked.is_empty() || !open.needs().is_empty();
    let unlocked = has_locks.then(|| Regions::of(&open.unlocked()));
    let is_only_locked = |cell| {
        reachable.regions.at(cell) != reachable.regions.at(home)
            && unlocked.as_ref().is_some_and(|open| open.at(cell) == open.at(home))
    };
    let why_not =
        |cell| navigator.with_router(|router| router.explain_grid(home, cell, reachable.profile));
    for room in navigator.rooms() {
        let waypoint = navigator.graph().waypoint(room.waypoint);
        let is_meant = !is_found_name(&room.name) || !is_found_waypoint_name(&waypoint.name);
        let cell = waypoint.cell;
        if !reachable.has(cell) && (is_meant || is_only_locked(cell)) {
            reported.insert(regions.at(cell));
            if findings.wants(Code::RoomUnreachable) {
                let (reason, from) = (why_not(cell), whereabouts(navigator, home));
                let what = format!("{} can't be reached from {from}", room.name);
                let at = reason.cell().unwrap_or(cell);
                findings.explain(Code::RoomUnreachable, at, &what, &reason);
            }
        }
    }
    let regions = regions.all().iter().enumerate();
    for (_, region) in regions.filter(|(index, _)| !reported.contains(&Some(*index))) {
        let cell = region.first;
        // In a game, floor that can't be walked to is scenery, or is reached by a script.
        if !findings.wants(Code::SealedFloor) || navigator.level().game().is_some() {
            break;
        }
        let what = match region.area {
            1 => "a cell of floor is".to_owned(),
            count => format!("{count} cells of floor are"),
        };
        let is_joined = reachable.regions.at(cell) == reachable.regions.at(home);
        let (why, remedy) = match (is_joined || is_only_locked(cell)).then(|| why_not(cell)) {
            None | Some(Reason::Walled(_)) => {
                (String::new(), "draw a door or a gap to it, or fill it in")
            }
            Some(reason) => (format!(": {reason}"), reason.remedy()),
        };
        findings.add(Code::SealedFloor, cell, format!("{what} sealed off at {cell}{why}"), remedy);
    }
}

/// The room that a cell is in, or else the cell.
fn whereabouts(navigator: &Navigator, cell: Cell) -> String {
    let room = navigator.room_at(cell).map(|room| navigator.rooms()[room].name.clone());
    room.unwrap_or_else(|| navigator.level().spot(cell).to_string())
}

pub(super) fn doorways(navigator: &Navigator, findings: &mut Findings<'_>) {
    let mut seen = HashSet::new();
    let big = navigator.level().settings().agents.iter().filter(|agent| agent.size > 1);
    let big = big.map(|agent| (Profile::of(agent, Keys::NONE), agent));
    let big: Vec<_> = big.filter(|&(profile, _)| seen.insert(profile)).collect();
    for cells in &navigator.layout().doorways {
        if cells.iter().any(|&cell| navigator.grid().tile(cell).is_locked()) {
            continue;
        }
        // A door that an agent's own costs keep it out of would be of no use to it if it were wider.
        let fits = |it| cells.iter().any(|&cell| navigator.standing_over(cell, it).is_some());
        let is_too_big = |&&(it, _): &&(Profile, _)| !fits(it) && fits(it.with_size(1));
        if let Some((_, agent)) = big.iter().filter(is_too_big).min_by_key(|(_, agent)| agent.size)
        {
            let (size, name, at) = (agent.size, &agent.name, navigator.level().spot(cells[0]));
            let what =
                if navigator.grid().tile(cells[0]).kind() == Kind::Door { "door" } else { "gap" };
            let message =
                format!("the {what} at {at} is too narrow for {name}, which is {size}x{size}");
            let remedy = "widen it, unless it is meant to keep that agent out";
            findings.add(Code::NarrowDoor, cells[0], message, remedy);
        }
    }
}

/// A portal needs floor at both ends, for some agent, and must lead somewhere else.
pub(super) fn portals(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    let (grid, level) = (navigator.grid(), navigator.level());
    let written = grid.portals().iter().skip(level.game().map_or(0, Game::portal_count));
    for (from, to) in written.map(|portal| portal.ends()) {
        let is_blocked = |&end: &_| {
            let (tile, glyph) = (grid.tile(end).with_lock(false), level.plan().glyph(end));
            !tile.is_walkable()
                && reachable.own_costs.iter().all(|it| !it.costs.tile(glyph, tile).is_walkable())
        };
        if let Some(end) = [to, from].into_iter().find(is_blocked) {
            let how = if end == to { "ends" } else { "starts" };
            let what = what_is_at(navigator, end);
            let [from, to, at] = [from, to, end].map(|cell| level.spot(cell));
            let message = format!("the portal from {from} to {to} {how} in the {what} at {at}");
            findings.add(Code::PortalBlocked, end, message, "put both its ends on the floor");
        } else if from == to {
            let message = format!("the portal at {} leads to itself", level.spot(from));
            findings.add(Code::UnusedPortal, from, message, "give it another `to`, or remove it");
        }
    }
}
