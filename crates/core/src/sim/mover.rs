//! The one mover, which takes an agent along its course.

use std::collections::VecDeque;
use std::f64::consts::SQRT_2;

use super::EventKind;
use super::context::Context;
use super::course::{Finish, Intercept, Passage, Stop};
use super::schema::stored;
use super::time::{TICKS_PER_SECOND, seconds};
use super::trail::Trail;
use crate::grid::{Cell, Geometry, Grid, Point};
use crate::level::AgentSpec;

/// Makes up for rounding, so that a whole number of strides is never a hair short.
const SLACK: f64 = 1e-9;
/// Far more than [`SLACK`], so that the shortcut by `free_run` is never taken for a stride that
/// would reach its stop.
const FREE_RUN_MARGIN: f64 = 1e-6;

#[derive(Clone, Debug, Default)]
pub(super) struct Mover {
    /// The grid's geometry. All the mover's points are on its plane.
    pub(super) geometry: Geometry,
    position: Point,
    /// The direction of the last movement, not normalised.
    pub(super) heading: Point,
    /// The phase of the swing in its speed at tick 0, from 0 to 1.
    phase: f64,
    stops: VecDeque<Stop>,
    /// What happens at the end of the course. `None` while more stops are to be added.
    pub(super) finish: Option<Finish>,
    /// The ticks still to wait.
    pub(super) pause: u32,
    /// The distance covered inside a portal, during which the position stays put. A new course
    /// through the portal keeps this progress.
    transit: f64,
    /// The tick in which it last came out of a portal, and where.
    exit: Option<(u64, Cell)>,
    /// After meeting a moving waypoint, the middle of its sway, which the way on was planned from.
    pub(super) sway_middle: Option<Cell>,
    /// The end of the course, and the greatest length of any way that costs no more than the rest
    /// of the course. These bound the ellipse that [`could_pass`](Self::could_pass) tests.
    range: (Point, f64),
    /// A distance that the mover is known to go before its next stop, which saves looking at the stops.
    free_run: f64,
    /// The next stop's point, while `free_run` is above 0.
    target: Point,
    /// Whether it is known that no stop is through a portal, which saves looking at the stops.
    has_no_portal: bool,
}

stored! { struct Mover { position, heading, phase, stops, finish, pause, transit, exit, sway_middle, range; ..Self::default() } }

impl Mover {
    pub(super) fn new(geometry: Geometry, start: Cell, facing: f64, phase: f64) -> Self {
        let (position, heading) = (geometry.centre(start), Point::from_angle(facing));
        Self { geometry, position, heading, phase, range: (position, 0.0), ..Self::default() }
    }

    pub(super) const fn position(&self) -> Point {
        self.position
    }

    /// The cell that it is in.
    pub(super) fn cell(&self) -> Cell {
        self.geometry.cell_at(self.position)
    }

    /// Whether it is on the very centre of a cell.
    pub(super) fn is_on(&self, cell: Cell) -> bool {
        self.position == self.geometry.centre(cell)
    }

    pub(super) const fn stops(&self) -> &VecDeque<Stop> {
        &self.stops
    }

    /// Where it came out of a portal in a tick, if it did.
    pub(super) fn exit_in(&self, tick: u64) -> Option<Cell> {
        self.exit.filter(|exit| exit.0 == tick).map(|exit| exit.1)
    }

    pub(super) fn takes_portal(&self) -> bool {
        !self.has_no_portal && self.stops.iter().any(|stop| stop.portal.is_some())
    }

    pub(super) const fn is_pausing(&self) -> bool {
        self.pause > 0
    }

    pub(super) fn is_done(&self) -> bool {
        self.stops.is_empty() && self.pause == 0
    }

    /// Where the course ends so far.
    pub(super) fn end(&self) -> Point {
        self.stops.back().map_or(self.position, |stop| stop.point)
    }

    /// How far it goes in a tick.
    pub(super) fn stride(&self, spec: &AgentSpec, tick: u64) -> f64 {
        let swing = spec.swing;
        let turn = || 360.0 * (seconds(tick) / swing.period + self.phase).fract();
        let extra =
            if swing.amount > 0.0 { swing.amount * Point::from_angle(turn()).y } else { 0.0 };
        (spec.speed + extra) / f64::from(TICKS_PER_SECOND)
    }

    /// How many ticks a player waits when it passes a turn: as long as a step takes, up to two seconds.
    pub(super) fn turn_ticks(&self, spec: &AgentSpec, tick: u64) -> u32 {
        ((1.0 / self.stride(spec, tick)).ceil() as u32).min(2 * TICKS_PER_SECOND)
    }

    /// Whether it is known to be on its way to a stop that is more than a distance off.
    pub(super) fn is_far_from_stop(&self, distance: f64) -> bool {
        self.free_run > distance + FREE_RUN_MARGIN
    }

    /// Whether the course is incomplete and would be used up within `distance`, with no wait on the
    /// way.
    pub(super) fn runs_out(&self, mut distance: f64) -> bool {
        self.finish.is_none()
            && self.legs().zip(&self.stops).all(|((from, to), stop)| {
                distance -= stop.portal.map_or(from.distance(to), |it| it.length - self.transit);
                distance > 0.0 && stop.pause == 0 && stop.intercept == Intercept::None
            })
    }

    /// The two ends of each straight leg. For a portal, both are its exit.
    pub(super) fn legs(&self) -> impl Iterator<Item = (Point, Point)> {
        let leg = |from: &mut Point, stop: &Stop| {
            let from = std::mem::replace(from, stop.point);
            Some((if stop.portal.is_some() { stop.point } else { from }, stop.point))
        };
        self.stops.iter().scan(self.position, leg)
    }

    /// For each stop, the first cell that is in the way of getting to it from the one before.
    pub(super) fn obstacles(&self, grid: &Grid) -> impl Iterator<Item = Option<Cell>> {
        self.legs().zip(&self.stops).map(|((from, to), stop)| match stop.portal {
            Some(portal) => {
                grid.hop(portal.from, grid.cell_at(to)).is_none().then_some(portal.from)
            }
            None => grid.obstacle_between(from, to),
        })
    }

    /// The cells that the course touches within a distance.
    pub(super) fn cells_ahead(&self, grid: &Grid, distance: f64) -> impl Iterator<Item = Cell> {
        let within = |left: &mut f64, (from, to): (Point, Point)| {
            let leg =
                (*left > 0.0).then(|| grid.geometry().trace(from, from.towards(to, *left)).cells());
            *left -= from.distance(to);
            leg
        };
        self.legs().scan(distance, within).flatten()
    }

    /// What the rest of the course costs.
    pub(super) fn cost(&self, grid: &Grid) -> f64 {
        let portals = self.stops.iter().filter_map(|stop| Some(stop.portal?.length));
        self.legs().map(|(from, to)| leg_cost(grid, from, to)).chain(portals).sum()
    }

    /// Whether any way to the course's end that costs no more than the course could come within
    /// `margin` of a cell. This is true of every cell of the course itself.
    pub(super) fn could_pass(&self, cell: Cell, margin: f64) -> bool {
        let (end, length) = self.range;
        // Steps are counted from the middle of a cell, wherever in it a leg begins or ends.
        let margin = margin + if self.geometry.costs_legs_by_steps() { 2.0 } else { 0.0 };
        let centre = self.geometry.centre(cell);
        self.position.distance(centre) + end.distance(centre) <= length + 2.0 * margin
    }

    /// Whether this mover, loaded from a saved run, has only values that are possible on this grid.
    pub(super) fn is_valid(&self, grid: &Grid) -> bool {
        let is_cell_valid = |cell| is_near_grid(grid, grid.centre(cell));
        let is_stop_valid = |stop: &Stop| {
            is_near_grid(grid, stop.point)
                && stop.portal.is_none_or(|portal| is_cell_valid(portal.from))
                && !matches!(stop.intercept, Intercept::At(_, middle) if !is_cell_valid(middle))
        };
        self.stops.iter().all(is_stop_valid)
            && is_near_grid(grid, self.position)
            && self.sway_middle.is_none_or(is_cell_valid)
            && self.exit.is_none_or(|(_, cell)| is_cell_valid(cell))
            && self.heading.length().is_finite()
            && (0.0..=1.0).contains(&self.phase)
    }

    pub(super) fn put(&mut self, cell: Cell) {
        (self.position, self.transit) = (self.geometry.centre(cell), 0.0);
        self.halt();
    }

    /// Drops the course, but waits out a pause.
    pub(super) fn drop_course(&mut self) {
        self.stops.clear();
        (self.finish, self.sway_middle) = (None, None);
        self.note_new_course(0.0);
    }

    pub(super) fn halt(&mut self) {
        self.drop_course();
        self.pause = 0;
    }

    pub(super) fn extend(&mut self, grid: &Grid, stops: Vec<Stop>, finish: Option<Finish>) {
        let mut length = if self.stops.is_empty() { 0.0 } else { self.range.1 };
        for stop in stops {
            length += longest_way_for(grid, leg_cost(grid, self.end(), stop.point));
            self.stops.push_back(stop);
        }
        self.finish = finish;
        self.note_new_course(length);
    }

    /// Puts other stops in place of the first `count`.
    pub(super) fn detour(&mut self, grid: &Grid, count: usize, stops: Vec<Stop>) {
        self.stops.drain(..count);
        stops.into_iter().rev().for_each(|stop| self.stops.push_front(stop));
        self.note_new_course(longest_way_for(grid, self.cost(grid)));
    }

    /// Updates the values that are cached about the stops. `length` is the new length for `range`.
    fn note_new_course(&mut self, length: f64) {
        (self.range, self.free_run) = ((self.end(), length), 0.0);
        self.has_no_portal = self.stops.iter().all(|stop| stop.portal.is_none());
    }

    /// Moves by `stride`, or less if the mover has to wait, and returns the finish if the course
    /// ends. Each corner goes into `trail`, with the share of the tick that has passed by then.
    pub(super) fn advance(
        &mut self,
        cx: &mut Context<'_>,
        stride: f64,
        trail: &mut Trail,
    ) -> Option<Finish> {
        if self.pause > 0 {
            self.pause -= 1;
            return None;
        }
        if self.is_far_from_stop(stride) {
            self.go_towards(self.target, stride);
            return None;
        }
        let time = |left: f64| 1.0 - left / stride.max(SLACK);
        let mut distance = stride;
        self.free_run = 0.0;
        while let Some(&stop) = self.stops.front() {
            if let Some(portal) = stop.portal {
                let entry = self.position;
                distance = self.pass(cx, portal, distance)?;
                trail.push(time(distance), entry);
                trail.push(time(distance), self.position);
                continue;
            }
            let (way, gap) = (stop.point - self.position, self.position.distance(stop.point));
            if stop.intercept == Intercept::Open {
                return None;
            }
            if gap > 0.0 && distance > SLACK {
                (self.heading, self.transit) = (way, 0.0);
            }
            if gap > distance + SLACK {
                self.go_towards(stop.point, distance);
                return None;
            }
            self.range.1 -= gap;
            (self.position, distance) = (stop.point, (distance - gap).max(0.0));
            trail.push(time(distance), self.position);
            if matches!(stop.intercept, Intercept::At(tick, _) if cx.tick < tick) {
                return None;
            }
            self.stops.pop_front();
            if let Some(id) = stop.mark.and_then(|mark| mark.current_id(cx.navigator)) {
                cx.report(EventKind::Waypoint(id));
            }
            self.pause = stop.pause;
            if let Intercept::At(_, middle) = stop.intercept {
                self.sway_middle = Some(middle);
            }
            if stop.pause > 0 || stop.intercept != Intercept::None {
                break;
            }
        }
        self.finish.take_if(|_| self.stops.is_empty())
    }

    /// Goes a distance towards a point that is further off than that.
    #[inline]
    fn go_towards(&mut self, target: Point, distance: f64) {
        let (way, gap) = (target - self.position, self.position.distance(target));
        if distance > SLACK {
            self.heading = way;
        }
        self.position += way * (distance / gap);
        self.range.1 -= distance;
        (self.free_run, self.target) = (gap - distance, target);
    }

    /// Spends `distance` on the portal that is next. Returns the distance left over, or `None` if
    /// the mover is still inside.
    fn pass(&mut self, cx: &mut Context<'_>, portal: Passage, distance: f64) -> Option<f64> {
        if !self.is_on(portal.from) {
            self.stops.push_front(Stop::at(self.geometry.centre(portal.from)));
            return Some(distance);
        }
        self.transit += distance;
        let left = Some(self.transit - portal.length).filter(|&left| left >= -SLACK)?;
        let stop = self.stops.front_mut()?;
        (self.position, self.transit, stop.portal) = (stop.point, 0.0, None);
        self.exit = Some((cx.tick, self.cell()));
        cx.report(EventKind::Portal(portal.from, self.cell()));
        Some(left.clamp(0.0, distance))
    }
}

/// The cost of a leg between two points of the plane.
pub(super) fn leg_cost(grid: &Grid, from: Point, to: Point) -> f64 {
    let [start, end] = [from, to].map(|end| grid.geometry().to_cells(end));
    grid.portal_cost(start, end).unwrap_or_else(|| grid.line_cost(from, to))
}

/// The greatest length of a way that has this cost.
fn longest_way_for(grid: &Grid, cost: f64) -> f64 {
    cost / grid.least_rate() * (SQRT_2 / grid.geometry().diagonal_cost()).max(1.0)
}

/// Whether a point of the plane is on a grid, or just beside it.
pub(super) fn is_near_grid(grid: &Grid, point: Point) -> bool {
    point.distance(grid.centre(grid.size().clamp(grid.cell_at(point)))) <= 1.0
}
