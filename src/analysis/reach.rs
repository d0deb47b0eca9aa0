//! Checks of what can be walked to over the grid.

use std::collections::{BTreeMap, HashSet};

use super::Code;
use super::check::Survey;
use super::finding::Findings;
use crate::grid::{Cell, Diagonals, Grid, Kind, Size};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::{Navigator, Reason, RouteOptions};
use crate::sim::start_of;

/// The stretches of floor that can't be walked between.
pub(super) struct Islands {
    size: Size,
    labels: Vec<u32>,
    /// Each one's first cell, and how many it has.
    all: Vec<(Cell, usize)>,
}

impl Islands {
    const NONE: u32 = u32::MAX;

    pub(super) fn of(grid: &Grid) -> Self {
        let size = grid.size();
        let (mut labels, mut all, mut open) =
            (vec![Self::NONE; size.area()], Vec::new(), Vec::new());
        for first in size.cells().filter(|&cell| grid.is_walkable(cell)) {
            let mut count = 0;
            open.push(first);
            while let Some(cell) = open.pop() {
                if labels[size.at(cell)] == Self::NONE {
                    labels[size.at(cell)] = all.len() as u32;
                    count += 1;
                    open.extend(
                        grid.neighbours(cell).filter(|&next| labels[size.at(next)] == Self::NONE),
                    );
                }
            }
            all.extend((count > 0).then_some((first, count)));
        }
        Self { size, labels, all }
    }

    pub(super) fn at(&self, cell: Cell) -> Option<usize> {
        Some(self.labels[self.size.index(cell)?])
            .filter(|&label| label != Self::NONE)
            .map(|label| label as usize)
    }

    pub(super) fn largest(&self) -> Option<Cell> {
        self.all.iter().rev().max_by_key(|island| island.1).map(|island| island.0)
    }
}

/// A room that the author meant, or that only a lock shuts off, is an error. Other floor that is
/// walled off may be scenery, and gets a warning.
pub(super) fn rooms(navigator: &mut Navigator, survey: &Survey, findings: &mut Findings) {
    let mut reported = HashSet::from([survey.islands.at(survey.home)]);
    let unlocked = (!navigator.level().settings().locked.is_empty())
        .then(|| Islands::of(&navigator.grid().unlocked()));
    let is_only_locked =
        |cell| unlocked.as_ref().is_some_and(|open| open.at(cell) == open.at(survey.home));
    let labelled: HashSet<_> = navigator
        .level()
        .settings()
        .labels
        .iter()
        .filter_map(|label| navigator.room_at(label.middle()))
        .collect();
    for (index, room) in navigator.rooms().to_vec().into_iter().enumerate() {
        let waypoint = navigator.waypoint(room.waypoint);
        let (cell, is_meant) =
            (waypoint.cell, !room.found || !waypoint.found || labelled.contains(&index));
        if !survey.can_reach(cell) && (is_meant || is_only_locked(cell)) {
            reported.insert(survey.islands.at(cell));
            if findings.wants(Code::RoomUnreachable) {
                let reason = navigator.explain_grid(survey.home, cell, 1);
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
    let sealed = survey
        .islands
        .all
        .iter()
        .enumerate()
        .filter(|(index, _)| !reported.contains(&Some(*index)));
    for (_, &(cell, count)) in sealed {
        if !findings.wants(Code::SealedFloor) {
            break;
        }
        let what = if count == 1 {
            "a cell of floor is".to_owned()
        } else {
            format!("{count} cells of floor are")
        };
        let (why, remedy) = if is_only_locked(cell) {
            let reason = navigator.explain_grid(survey.home, cell, 1);
            (format!(": {reason}"), reason.remedy())
        } else {
            (String::new(), "draw a door or a gap to it, or fill it in")
        };
        findings.add(Code::SealedFloor, cell, format!("{what} sealed off at {cell}{why}"), remedy);
    }
}

/// The room that a cell is in, or else the cell.
pub(super) fn whereabouts(navigator: &Navigator, cell: Cell) -> String {
    navigator
        .room_at(cell)
        .map_or_else(|| cell.to_string(), |room| navigator.rooms()[room].name.clone())
}

pub(super) fn goals(navigator: &mut Navigator, findings: &mut Findings) {
    let (mut asked, mut four_way) = (HashSet::new(), None);
    for agent in navigator.level().settings().agents.clone() {
        let start = start_of(navigator, agent.at.as_ref());
        if !navigator.finder(agent.size).grid().is_walkable(start) {
            let message =
                format!("{}, of size {}, does not fit where it starts", agent.name, agent.size);
            findings.add(
                Code::StartBlocked,
                start,
                message,
                "give `at` the top left cell of enough floor",
            );
        }
        let beat = agent.patrol.iter().map(|place| ("a place of its beat", place, Mode::AStar));
        let by =
            if matches!(agent.mode, Mode::Table | Mode::Walk) { Mode::Table } else { Mode::AStar };
        for (what, place, mode) in agent.goal.iter().map(|goal| ("its goal", goal, by)).chain(beat)
        {
            let is_new = findings.wants(Code::GoalUnreachable)
                && asked.insert((start, place.clone(), mode, agent.size));
            if let Some((cell, reason)) =
                is_new.then(|| obstacle(navigator, &agent, start, place, mode)).flatten()
            {
                let how = if mode == Mode::Table { " by table" } else { "" };
                let message = format!("{} can't get to {what}, {place}{how}: {reason}", agent.name);
                findings.add(
                    Code::GoalUnreachable,
                    reason.cell().unwrap_or(cell),
                    message,
                    reason.remedy(),
                );
            }
        }
        // Only under `any` does a diagonal step join what straight ones don't.
        if let Some(goal) = agent.goal.as_ref().and_then(|goal| navigator.find_place(goal))
            && agent.mode == Mode::Crowd
            && navigator.grid().diagonals() == Diagonals::Any
            && navigator.finder(1).find(start, goal).is_found()
            && let islands = four_way.get_or_insert_with(|| {
                Islands::of(&navigator.grid().clone().with_diagonals(Diagonals::None))
            })
            && islands.at(start) != islands.at(goal)
        {
            let message =
                format!("{} can't get to its goal: a crowd takes no diagonal steps", agent.name);
            findings.add(Code::GoalUnreachable, goal, message, "draw a door or a gap in the wall");
        }
        match (agent.mode == Mode::Patrol, agent.patrol.is_empty()) {
            (true, true) => findings.add(
                Code::UnusedPatrol,
                start,
                format!("{} is on patrol, but has no beat", agent.name),
                "list its places under `patrol`",
            ),
            (false, false) => findings.add(
                Code::UnusedPatrol,
                start,
                format!("{} has a beat, but its mode is {}", agent.name, agent.mode.name()),
                "set its `mode` to patrol",
            ),
            _ => {}
        }
    }
}

/// The cell of a place, and why an agent can't get there, if it can't.
fn obstacle(
    navigator: &mut Navigator,
    agent: &AgentSpec,
    start: Cell,
    place: &Place,
    mode: Mode,
) -> Option<(Cell, Reason)> {
    let cell = navigator.find_place(place)?;
    let start = navigator.finder(agent.size).grid().nearest_walkable(start).unwrap_or(start);
    let goal = navigator
        .standing_in_room(place, cell, agent.size)
        .map_or_else(|| place.clone(), Place::Cell);
    let route = navigator.route(start, goal, RouteOptions::by(mode).size(agent.size)).ok()?;
    Some((cell, route.reason()?.clone()))
}

pub(super) fn doorways(navigator: &mut Navigator, findings: &mut Findings) {
    let big = navigator.level().settings().agents.iter().rev().filter(|agent| agent.size > 1);
    let sizes: BTreeMap<_, _> = big.map(|agent| (agent.size, agent.name.clone())).collect();
    for cells in navigator.layout().doorways.clone() {
        if cells.iter().any(|&cell| navigator.grid().tile(cell).is_locked()) {
            continue;
        }
        let is_too_big = |(size, _): &(&usize, _)| {
            cells.iter().all(|&cell| navigator.standing_over(cell, **size).is_none())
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
