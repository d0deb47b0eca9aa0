//! When a hunter sees its quarry and when it catches it. The playtest shares the range of a catch, and
//! records by the same rule which cells are seen, in `analysis/playtest/views.rs`.
//!
//! A hunter looks from each cell that it has come onto in a tick, at every cell that the quarry's
//! body has come onto. It catches the quarry if the two bodies are within reach at any instant.

use rustc_hash::FxHashSet;

use super::Agent;
use super::behaviours::Observation;
use super::context::cell_under;
use super::trail::{Leg, Trail};
use crate::grid::{Area, Cell, Grid, Point};
use crate::sight::{Sighting, blocked_at};

/// How near a hunter must come to touch its quarry, seen or not. A hunter that chases then catches
/// it, and any other bumps into it and so sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CatchRange {
    distance: f64,
    /// How far each body extends to the right of and below its position.
    hunter_extent: f64,
    quarry_extent: f64,
}

impl CatchRange {
    const CATCH: f64 = 0.75;
    const BUMP: f64 = 0.25;
    /// Lets a gap of exactly the range count despite rounding.
    const SLACK: f64 = 1e-9;

    pub(crate) fn of(hunter: &Agent, quarry: &Agent) -> Self {
        Self {
            distance: Self::SLACK + if hunter.chases() { Self::CATCH } else { Self::BUMP },
            hunter_extent: (hunter.spec().size - 1) as f64,
            quarry_extent: (quarry.spec().size - 1) as f64,
        }
    }

    /// The point of each body that is nearest to the other.
    #[inline]
    fn nearest(self, hunter: Point, quarry: Point) -> [Point; 2] {
        let clamp = |at: Point, corner: Point, extent: f64| {
            let within = |at: f64, least: f64| at.max(least).min(least + extent);
            Point::new(within(at.x, corner.x), within(at.y, corner.y))
        };
        let own = clamp(quarry, hunter, self.hunter_extent);
        [own, clamp(own, quarry, self.quarry_extent)]
    }

    #[inline]
    fn gap(self, hunter: Point, quarry: Point) -> f64 {
        let [a, b] = self.nearest(hunter, quarry);
        a.distance(b)
    }

    #[inline]
    fn holds(self, grid: &Grid, hunter: Point, quarry: Point) -> bool {
        let [a, b] = self.nearest(hunter, quarry);
        a.distance(b) <= self.distance && is_clear_between(grid, a, b)
    }

    /// Where the quarry is when it comes within range, if it does on these two legs.
    pub(crate) fn contact(self, grid: &Grid, hunter: Leg, quarry: Leg) -> Option<Point> {
        let start = hunter.times[0].max(quarry.times[0]);
        let end = Some(hunter.times[1].min(quarry.times[1])).filter(|&end| start <= end)?;
        let [from, to] = [start, end].map(|time| quarry.at(time) - hunter.at(time));
        // The offsets at which the bodies overlap make a square. A line is nearest to a square at
        // one of its own ends, or where it is nearest to a corner.
        let (way, low, high) = (to - from, -self.quarry_extent, self.hunter_extent);
        let corners = [(low, low), (low, high), (high, low), (high, high)].map(Point::from);
        let corners = &corners[..if low == high { 1 } else { 4 }];
        let shares = corners.iter().map(|&corner| (corner - from).dot(way) / way.dot(way));
        let between = shares.filter(|share| (0.0..1.0).contains(share));
        let mut times = between.map(|share| start + share * (end - start)).chain([start, end]);
        let time = times.find(|&time| self.holds(grid, hunter.at(time), quarry.at(time)))?;
        Some(quarry.at(time))
    }

    /// A quick test by bounding boxes. False if no points of the two lines are within range,
    /// whatever the timing.
    #[inline]
    pub(crate) fn may_touch(self, hunter: [Point; 2], quarry: [Point; 2]) -> bool {
        let overlaps = |[a, b]: [f64; 2], [c, d]: [f64; 2]| {
            c.min(d) - a.max(b) <= self.hunter_extent + self.distance
                && a.min(b) - c.max(d) <= self.quarry_extent + self.distance
        };
        overlaps(hunter.map(|it| it.x), quarry.map(|it| it.x))
            && overlaps(hunter.map(|it| it.y), quarry.map(|it| it.y))
    }

    /// The top left and bottom right of the cells that a quarry may be caught on during a leg.
    pub(crate) fn bounds(self, grid: &Grid, hunter: Leg) -> [Cell; 2] {
        let [a, b] = hunter.ends;
        let [before, after] = [self.quarry_extent, self.hunter_extent].map(|it| it + self.distance);
        grid.geometry().covering(
            Point::new(a.x.min(b.x) - before, a.y.min(b.y) - before),
            Point::new(a.x.max(b.x) + after, a.y.max(b.y) + after),
        )
    }
}

/// Whether nothing blocks a catch between two points. Few hunters are ever near enough to need
/// this, and the rest are quicker if it is not inlined.
#[inline(never)]
fn is_clear_between(grid: &Grid, a: Point, b: Point) -> bool {
    let bars = |from: Point, to: Point| {
        grid.obstacle_between(from, to).is_some_and(|cell| grid.tile(cell).barred() != 0)
    };
    let has_thin_wall = grid.has_barred_sides() && bars(a, b) && bars(b, a);
    !has_thin_wall && blocked_at(grid, cell_under(grid, a), cell_under(grid, b)).is_none()
}

/// The gap between two bodies beyond which a hunter is sure neither to see nor to catch its quarry.
fn horizon(hunter: &Agent) -> f64 {
    /// Sight goes by cells, whose centres may be nearer than the two points are by nearly this.
    const ROUNDING: f64 = 2.0;
    hunter.spec().sight.map_or(f64::INFINITY, |sight| sight + ROUNDING)
}

/// A circle that an agent's body has stayed within during a tick. Most hunters are far from their
/// quarry, and this small copy rules them out faster than each [`Agent`] could be loaded from
/// memory.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vicinity {
    centre: Point,
    radius: f64,
    quarry: Option<usize>,
    horizon: f64,
}

impl Vicinity {
    pub(super) fn of(agent: &Agent, trail: &Trail) -> Self {
        Self {
            centre: agent.point(),
            radius: trail.radius() + 2.0 * (agent.spec().size - 1) as f64,
            quarry: agent.sighting().map(|it| it.0),
            horizon: horizon(agent),
        }
    }

    /// The number of this agent's quarry, if that was near enough to be noticed. `all` has every
    /// agent's vicinity.
    pub(super) fn quarry_near(&self, all: &[Self]) -> Option<usize> {
        self.quarry.filter(|&quarry| {
            let Self { centre, radius, .. } = all[quarry];
            self.centre.distance(centre) - self.radius - radius <= self.horizon
        })
    }
}

/// A cell to look from, and the hunter's heading there. `None` means the way that it faces now.
pub(crate) type Eye = (Cell, Option<Point>);

/// The grid, with the agents that block sight on it.
pub(super) struct Blockers<'a> {
    grid: &'a Grid,
    /// The cells under the agents that are at most [`SMALL`](Self::SMALL) wide.
    cells: FxHashSet<Cell>,
    large: Vec<Area>,
}

impl<'a> Blockers<'a> {
    /// The widest agent that is kept cell by cell.
    const SMALL: usize = 4;

    pub(super) fn of(agents: &[Agent], grid: &'a Grid) -> Self {
        let mut blockers = Self { grid, cells: FxHashSet::default(), large: Vec::new() };
        for agent in agents.iter().filter(|agent| agent.spec().blocks_sight) {
            match agent.footprint(grid) {
                body if body.width() > Self::SMALL => blockers.large.push(body),
                body => blockers.cells.extend(body.cells()),
            }
        }
        blockers
    }

    /// A look at a quarry that is at a position, and the part of it to aim at.
    fn look_from(
        &self,
        (eye, heading): Eye,
        position: Point,
        [hunter, quarry]: [&Agent; 2],
    ) -> (Sighting, Point) {
        let has_body = |cell| {
            let is_covered = !self.cells.is_empty() && self.cells.contains(&cell)
                || self.large.iter().any(|body| body.contains(cell));
            is_covered && ![hunter, quarry].iter().any(|it| it.footprint(self.grid).contains(cell))
        };
        let (vision, corner) = (hunter.vision_along(heading), cell_under(self.grid, position));
        let look = |cell| vision.look_past(self.grid, eye, cell, has_body);
        let at_corner = look(corner);
        let mut others = corner.square(quarry.spec().size).skip(1);
        if at_corner != Sighting::Visible
            && let Some(cell) = others.find(|&cell| look(cell) == Sighting::Visible)
        {
            return (Sighting::Visible, position + (Point::from(cell) - corner.into()));
        }
        (at_corner, position)
    }

    /// The hunter's look at its quarry as the two stand after a tick.
    pub(super) fn look(&self, hunter: &Agent, quarry: &Agent, tick: u64) -> Observation {
        let (range, position) = (CatchRange::of(hunter, quarry), quarry.point());
        let gap = range.gap(hunter.point(), position);
        let exit = quarry.actor.mover.exit_in(tick);
        let unseen = Observation { position, aim: position, gap, exit, ..Observation::NOTHING };
        if gap > horizon(hunter) {
            return unseen;
        }
        let is_in_reach = range.holds(self.grid, hunter.point(), position);
        let eye = (cell_under(self.grid, hunter.point()), None);
        let (sighting, aim) = self.look_from(eye, position, [hunter, quarry]);
        let sighting = if is_in_reach && !hunter.chases() { Sighting::Visible } else { sighting };
        Observation { sighting, aim, is_in_reach, ..unseen }
    }

    /// What the hunter noticed in the course of a tick, if [`look`](Self::look) would now miss it.
    pub(super) fn look_in_passing(
        &self,
        [(hunter, own), (quarry, other)]: [(&Agent, &Trail); 2],
        tick: u64,
    ) -> Option<Observation> {
        let (range, before) = (CatchRange::of(hunter, quarry), hunter.sighting()?.1);
        let least_gap = range.gap(hunter.point(), quarry.point()) - own.radius() - other.radius();
        if least_gap > horizon(hunter) {
            return None;
        }
        let touch = |leg: Leg| own.legs(leg.times).find_map(|it| range.contact(self.grid, it, leg));
        let may_touch = least_gap <= range.distance;
        let contact = if may_touch { other.legs([0.0, 1.0]).find_map(touch) } else { None };
        // One that chases catches what it touches, and any other only sees it.
        let (contact, bump) = if hunter.chases() { (contact, None) } else { (None, contact) };
        let seen = bump.map(|at| (at, at));
        let seen = seen.or_else(|| self.seen_in_passing([(hunter, own), (quarry, other)]));
        let seen = seen.filter(|_| before != Sighting::Visible);
        if seen.is_none() && contact.is_none() {
            return None;
        }
        // Anything that the hunter can still see or touch is left to the next tick's look.
        let now = self.look(hunter, quarry, tick);
        let seen = seen.filter(|_| now.sighting != Sighting::Visible);
        let contact = contact.filter(|_| !now.is_in_reach);
        let (position, aim) = seen.or(contact.map(|at| (at, at)))?;
        let sighting = if seen.is_some() { Sighting::Visible } else { before };
        Some(Observation { sighting, position, aim, is_in_reach: contact.is_some(), ..now })
    }

    /// The quarry's position and the part of it that was seen, if there was a sighting from or of a
    /// cell that one of the two only passed through in this tick.
    fn seen_in_passing(
        &self,
        [(hunter, own), (quarry, other)]: [(&Agent, &Trail); 2],
    ) -> Option<(Point, Point)> {
        let [here, there] = [hunter, quarry].map(|it| cell_under(self.grid, it.point()));
        let passed = || other.passed(self.grid.geometry(), there).map(|it| it.0);
        let see = |eye, cell: Cell| {
            let (sighting, aim) = self.look_from(eye, self.grid.centre(cell), [hunter, quarry]);
            (sighting == Sighting::Visible).then_some((self.grid.centre(cell), aim))
        };
        passed().find_map(|cell| see((here, None), cell)).or_else(|| {
            let mut eyes = own.passed(self.grid.geometry(), here);
            eyes.find_map(|eye| passed().chain([there]).find_map(|cell| see(eye, cell)))
        })
    }
}
