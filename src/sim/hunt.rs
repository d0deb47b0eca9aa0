//! Looking out for a quarry, running it down, and giving up.

use std::collections::HashSet;

use super::agent::Progress;
use super::course::Stop;
use super::world::{World, ticks};
use super::{Agent, EventKind};
use crate::grid::{Cell, Grid, Point};
use crate::level::{AgentSpec, Mode};
use crate::search::DistanceField;
use crate::sight::{Sighting, blocked_at};

/// How near a hunter must get to catch its quarry, and how far that must get away to be free.
const REACH: f64 = 0.75;
const ESCAPE: f64 = 2.0;
/// The seconds that it takes to turn once round where it lost its quarry.
const LOOK_ABOUT: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Alert {
    Calm,
    Watching,
    Chasing,
    /// With the ticks of looking about that are left.
    Searching(u32),
    /// On its way back to where it stood.
    Returning,
}

#[derive(Clone, Debug)]
pub(super) struct Hunt {
    pub(super) quarry: usize,
    pub(super) alert: Alert,
    pub(super) sighting: Sighting,
    /// Where the quarry is, and where it was last seen.
    pub(super) quarry_at: Point,
    quarry_size: usize,
    last_seen: Cell,
    /// The cell that the hunter's course leads to.
    pub(super) making_for: Option<Cell>,
    /// Where and how one with no rounds stood before it gave chase.
    post: Option<(Cell, Point)>,
    has_caught: bool,
    /// The ticks until its next shot.
    pub(super) reload: Option<u32>,
}

impl Hunt {
    pub(super) fn new(quarry: usize) -> Self {
        Self {
            quarry,
            alert: Alert::Calm,
            sighting: Sighting::OutOfRange,
            quarry_at: Point::ZERO,
            quarry_size: 1,
            last_seen: Cell::default(),
            making_for: None,
            post: None,
            has_caught: false,
            reload: None,
        }
    }

    /// The same hunt, now that its quarry has another number.
    pub(super) const fn of(self, quarry: usize) -> Self {
        Self { quarry, ..self }
    }

    pub(super) fn is_still(&self, spec: &AgentSpec) -> bool {
        match self.alert {
            Alert::Calm => true,
            Alert::Watching => spec.fire.is_none(),
            Alert::Chasing => spec.fire.is_none() && self.making_for == Some(self.last_seen),
            Alert::Searching(_) | Alert::Returning => false,
        }
    }
}

/// The cell that someone at a point sees from, and is seen on.
pub(super) fn eye(grid: &Grid, point: Point) -> Cell {
    grid.footing(point).unwrap_or_else(|| point.cell())
}

/// The sense phase: each hunter looks for its quarry.
pub(super) fn sense(agents: &mut [Agent], grid: &Grid) {
    let blockers = agents.iter().filter(|agent| agent.spec.blocks_sight);
    let covered = |agent: &Agent| {
        let (corner, size) = (eye(grid, agent.position), agent.spec.size as i32);
        (0..size * size).map(move |i| corner.offset(i % size, i / size))
    };
    let cells: HashSet<_> = blockers.flat_map(covered).collect();
    for index in 0..agents.len() {
        let hunter = &agents[index];
        let Some(quarry) = hunter.hunt.as_ref().map(|hunt| &agents[hunt.quarry]) else { continue };
        let (quarry_at, quarry_size) = (quarry.position, quarry.spec.size);
        let sighting = if hunter
            .spec
            .sight
            .is_some_and(|range| hunter.position.distance(quarry_at) > range + 2.0)
        {
            Sighting::OutOfRange
        } else {
            let (from, to) = (eye(grid, hunter.position), eye(grid, quarry_at));
            let is_under = |corner: Cell, agent: &Agent, cell: Cell| {
                [cell.x - corner.x, cell.y - corner.y]
                    .iter()
                    .all(|offset| (0..agent.spec.size as i32).contains(offset))
            };
            let has_body = |cell| {
                !cells.is_empty()
                    && cells.contains(&cell)
                    && !is_under(from, hunter, cell)
                    && !is_under(to, quarry, cell)
            };
            hunter.vision().look_past(grid, from, to, has_body)
        };
        if let Some(hunt) = &mut agents[index].hunt {
            (hunt.sighting, hunt.quarry_at, hunt.quarry_size) = (sighting, quarry_at, quarry_size);
        }
    }
}

impl Agent {
    /// The decide phase: what a hunter makes of what it has seen.
    pub(super) fn decide(&mut self, world: &mut World) {
        let chases = self.spec.chase && !self.is_in_crowd() && self.mode != Mode::Player;
        let Some(hunt) = &mut self.hunt else { return };
        let (sees, saw) = (
            hunt.sighting == Sighting::Visible,
            matches!(hunt.alert, Alert::Chasing | Alert::Watching),
        );
        if sees != saw {
            world.report(
                self.index,
                if sees { EventKind::Saw(hunt.quarry) } else { EventKind::Lost(hunt.quarry) },
            );
        }
        let (grid, to_quarry) = (world.navigator.grid(), hunt.quarry_at - self.position);
        if sees {
            hunt.last_seen = eye(grid, hunt.quarry_at);
            self.gaze = Some(to_quarry).filter(|&way| way != Point::ZERO).or(self.gaze);
        } else if saw {
            self.gaze = None;
        }
        // Positions are top left cells, so each body's size counts on one side.
        let between = |offset: f64| {
            (offset - (self.spec.size - 1) as f64)
                .max(-offset - (hunt.quarry_size - 1) as f64)
                .max(0.0)
        };
        let gap = Point::new(between(to_quarry.x), between(to_quarry.y)).length();
        let catches = chases
            && gap <= REACH
            && blocked_at(grid, eye(grid, self.position), eye(grid, hunt.quarry_at)).is_none();
        let gives_chase = sees
            && chases
            && matches!(hunt.alert, Alert::Calm | Alert::Watching | Alert::Returning);
        if gives_chase && hunt.alert != Alert::Returning {
            hunt.post = Some((eye(grid, self.position), self.heading));
        }
        if catches && !hunt.has_caught {
            world.report(self.index, EventKind::Caught(hunt.quarry));
        }
        hunt.has_caught = catches || hunt.has_caught && gap < ESCAPE;
        let was_chasing = hunt.alert == Alert::Chasing;
        hunt.alert = match hunt.alert {
            _ if sees && chases => Alert::Chasing,
            _ if sees => Alert::Watching,
            Alert::Chasing if chases => Alert::Searching(ticks(LOOK_ABOUT)),
            alert if chases && alert != Alert::Watching => alert,
            _ => Alert::Calm,
        };
        if gives_chase || was_chasing && !chases {
            self.think_again();
        }
    }

    /// Plans for a hunter that is after its quarry or on its way back. False if it is neither.
    pub(super) fn pursue(&mut self, world: &mut World) -> bool {
        let Some(hunt) = &self.hunt else { return false };
        let (target, post) = match (hunt.alert, hunt.post) {
            (Alert::Calm | Alert::Watching, _) | (Alert::Returning, None) => return false,
            (Alert::Returning, Some((cell, _))) => (cell, hunt.post),
            (Alert::Chasing | Alert::Searching(_), post) => (hunt.last_seen, post),
        };
        let (mut alert, quarry) = (hunt.alert, hunt.quarry);
        let is_planned = hunt.making_for == Some(target)
            || self.head_for(world, target, (alert == Alert::Chasing).then_some(quarry));
        self.progress = Progress::Idle;
        if is_planned && self.course.is_done() {
            let has_business = self.goal.is_some()
                || self.mode == Mode::Walk
                || self.mode == Mode::Patrol && self.rounds.has_more(&self.spec);
            alert = match alert {
                Alert::Searching(0) if !has_business && post.is_some() => Alert::Returning,
                Alert::Searching(0) | Alert::Returning => Alert::Calm,
                Alert::Searching(left) => Alert::Searching(left - 1),
                other => other,
            };
            match alert {
                Alert::Searching(_) => {
                    self.gaze = Some(Point::from_angle(
                        self.facing() + 360.0 / f64::from(ticks(LOOK_ABOUT)),
                    ));
                }
                Alert::Returning => self.gaze = None,
                Alert::Calm => {
                    self.heading =
                        post.filter(|_| !has_business).map_or(self.heading, |(_, heading)| heading);
                    self.gaze = None;
                    self.think_again();
                }
                _ => {}
            }
        }
        if let Some(hunt) = &mut self.hunt {
            (hunt.alert, hunt.making_for) =
                (alert, (is_planned && alert != Alert::Calm).then_some(target));
        }
        true
    }

    /// Sets a course for a cell: straight if it can, else by the field that all who see that
    /// quarry share, else by A*. With no way there it stays. False if there is no time to tell yet.
    fn head_for(&mut self, world: &mut World, target: Cell, quarry: Option<usize>) -> bool {
        let (size, here) = (self.spec.size, self.footing(world));
        let target = world.navigator.standing_over(target, size).unwrap_or(target);
        self.course.clear();
        if world.grid(size).obstacle_between(self.position, target.into()).is_none() {
            self.course.stops.push_back(Stop::at(target));
            return true;
        }
        let Some(quarry) = quarry.filter(|&quarry| {
            size == 1 && (world.scents.len() < 8 || world.scents.contains_key(&quarry))
        }) else {
            let is_told = self.add_leg(world, target) || self.course.ending.is_some();
            self.course.ending = None;
            return is_told;
        };
        let grid = world.navigator.grid();
        let (source, field) = world
            .scents
            .entry(quarry)
            .or_insert_with(|| (Cell::new(-1, -1), DistanceField::default()));
        if std::mem::replace(source, target) != target {
            field.restart(grid, [target]);
        }
        let is_told = field.extend_to(grid, here, &mut world.budget);
        if field.distance(here).is_some() {
            self.follow_cells(
                grid,
                &std::iter::successors(Some(here), |&cell| field.downhill(cell))
                    .collect::<Vec<_>>(),
            );
        }
        is_told
    }
}
