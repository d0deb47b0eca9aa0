//! Checks of what can be walked to over the grid.

use std::collections::{BTreeMap, HashSet};

use super::Code;
use super::finding::Findings;
use super::survey::Survey;
use crate::grid::{Cell, Kind, Regions};
use crate::navigator::{Navigator, Profile};
use crate::waypoints::{is_found_name, is_found_waypoint_name};

/// A room that the author meant, or that only a lock shuts off, is an error. Other floor that is
/// walled off may be scenery, and gets a warning. What is meant is told by its name, so that it makes
/// no difference whether found rooms have been written out.
pub(super) fn rooms(navigator: &Navigator, survey: &Survey, findings: &mut Findings) {
    let mut reported = HashSet::from([survey.regions.at(survey.home)]);
    let unlocked = (!navigator.level().settings().locked.is_empty())
        .then(|| Regions::of(&navigator.grid().unlocked()));
    let is_only_locked =
        |cell| unlocked.as_ref().is_some_and(|open| open.at(cell) == open.at(survey.home));
    let why_not = |cell| {
        navigator.with_router(|router| router.explain_grid(survey.home, cell, Profile::PLAIN))
    };
    for room in navigator.rooms() {
        let waypoint = navigator.waypoint(room.waypoint);
        let is_meant = !is_found_name(&room.name) || !is_found_waypoint_name(&waypoint.name);
        let cell = waypoint.cell;
        if !survey.can_reach(cell) && (is_meant || is_only_locked(cell)) {
            reported.insert(survey.regions.at(cell));
            if findings.wants(Code::RoomUnreachable) {
                let reason = why_not(cell);
                let message = format!(
                    "{} can't be reached from {}: {reason}",
                    room.name,
                    whereabouts(navigator, survey.home)
                );
                findings.add(
                    Code::RoomUnreachable,
                    reason.cell().unwrap_or(cell),
                    message,
                    reason.remedy(),
                );
            }
        }
    }
    let regions = survey.regions.all().iter().enumerate();
    for (_, region) in regions.filter(|(index, _)| !reported.contains(&Some(*index))) {
        let (cell, count) = (region.first, region.area);
        if !findings.wants(Code::SealedFloor) {
            break;
        }
        let what = if count == 1 {
            "a cell of floor is".to_owned()
        } else {
            format!("{count} cells of floor are")
        };
        let (why, remedy) = if is_only_locked(cell) {
            let reason = why_not(cell);
            (format!(": {reason}"), reason.remedy())
        } else {
            (String::new(), "draw a door or a gap to it, or fill it in")
        };
        findings.add(Code::SealedFloor, cell, format!("{what} sealed off at {cell}{why}"), remedy);
    }
}

/// The room that a cell is in, or else the cell.
fn whereabouts(navigator: &Navigator, cell: Cell) -> String {
    navigator
        .room_at(cell)
        .map_or_else(|| cell.to_string(), |room| navigator.rooms()[room].name.clone())
}

pub(super) fn doorways(navigator: &Navigator, findings: &mut Findings) {
    let big = navigator.level().settings().agents.iter().rev().filter(|agent| agent.size > 1);
    let sizes: BTreeMap<_, _> = big.map(|agent| (agent.size, agent.name.clone())).collect();
    for cells in &navigator.layout().doorways {
        if cells.iter().any(|&cell| navigator.grid().tile(cell).is_locked()) {
            continue;
        }
        let is_too_big = |(size, _): &(&usize, _)| {
            cells.iter().all(|&cell| {
                navigator.standing_over(cell, Profile::PLAIN.with_size(**size)).is_none()
            })
        };
        if let Some((size, name)) = sizes.iter().find(is_too_big) {
            let what =
                if navigator.grid().tile(cells[0]).kind() == Kind::Door { "door" } else { "gap" };
            let message = format!(
                "the {what} at {} is too narrow for {name}, which is {size}x{size}",
                cells[0]
            );
            findings.add(
                Code::NarrowDoor,
                cells[0],
                message,
                "widen it, unless it is meant to keep that agent out",
            );
        }
    }
}
