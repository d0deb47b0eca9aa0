//! Looking out for a quarry, chasing it, and giving up. A hunter that has no way to its quarry
//! watches it, and carries on with its orders.

use rand::{Rng, RngExt};

use crate::grid::{Cell, Point, Size};
use crate::level::AgentSpec;
use crate::navigator::Profile;
use crate::sight::Sighting;
use crate::sim::EventKind;
use crate::sim::context::{Context, cell_under};
use crate::sim::course::{Stop, along_cells, leg};
use crate::sim::mover::Mover;
use crate::sim::schema::stored;
use crate::sim::time::ticks;

/// How far a quarry that has been caught must get away before it can be caught again.
const ESCAPE_GAP: f64 = 2.0;
/// The seconds that a hunter takes to turn a full circle where it lost its quarry.
const LOOK_ABOUT_SECONDS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::sim) enum Alert {
    Calm,
    Watching,
    Chasing,
    /// With the ticks of looking about that are left.
    Searching(u32),
    /// On its way back to where it stood.
    Returning,
}

stored! { enum Alert { Calm, Watching, Chasing, Searching(ticks), Returning } }

/// What came of a look at the quarry.
#[derive(Clone, Copy, Debug)]
pub(in crate::sim) struct Observation {
    pub(in crate::sim) sighting: Sighting,
    /// Where the quarry is, and the part of it to aim at.
    pub(in crate::sim) position: Point,
    pub(in crate::sim) aim: Point,
    /// How far apart the two bodies are, and whether that is within reach.
    pub(in crate::sim) gap: f64,
    pub(in crate::sim) is_in_reach: bool,
    /// Where the quarry has just come out of a portal, if it has.
    pub(in crate::sim) exit: Option<Cell>,
}

impl Observation {
    /// The result of looking for a quarry that is out of range.
    pub(in crate::sim) const NOTHING: Self = Self {
        sighting: Sighting::OutOfRange,
        position: Point::ZERO,
        aim: Point::ZERO,
        gap: f64::INFINITY,
        is_in_reach: false,
        exit: None,
    };
}

/// What a hunter wants done.
pub(in crate::sim) enum Pursuit {
    /// Nothing: the agent follows its orders.
    None,
    /// To keep to the course that it has.
    KeepOn,
    /// To drop all else, and take this course.
    Take(Vec<Stop>),
    /// To go back to its orders, facing this way if one is given.
    Resume(Option<Point>),
}

#[derive(Clone, Debug)]
pub(in crate::sim) struct Hunt {
    pub(in crate::sim) quarry: usize,
    pub(in crate::sim) alert: Alert,
    pub(in crate::sim) sighting: Sighting,
    /// The way that it looks, where that is not its heading.
    pub(in crate::sim) gaze: Option<Point>,
    last_seen: Cell,
    /// The cell that the hunter's course leads to.
    making_for: Option<Cell>,
    /// A cell that the hunter has found no way to, and so does not search for again.
    out_of_reach: Option<Cell>,
    /// The hunter's cell and heading before it gave chase.
    post: Option<(Cell, Point)>,
    has_caught: bool,
    /// The ticks until its next shot.
    reload: Option<u32>,
}

stored! { struct Hunt { quarry, alert, sighting, gaze, last_seen, making_for, out_of_reach, post, has_caught, reload } }

impl Hunt {
    pub(in crate::sim) fn new(quarry: usize) -> Self {
        Self {
            quarry,
            alert: Alert::Calm,
            sighting: Sighting::OutOfRange,
            gaze: None,
            last_seen: Cell::default(),
            making_for: None,
            out_of_reach: None,
            post: None,
            has_caught: false,
            reload: None,
        }
    }

    pub(in crate::sim) fn is_alert(&self) -> bool {
        self.alert != Alert::Calm
    }

    /// Whether the hunt sets the agent's course, in place of its orders.
    pub(in crate::sim) const fn is_in_charge(&self) -> bool {
        !matches!(self.alert, Alert::Calm | Alert::Watching)
    }

    pub(in crate::sim) fn is_still(&self, spec: &AgentSpec) -> bool {
        match self.alert {
            Alert::Calm => true,
            Alert::Watching => spec.fire.is_none(),
            Alert::Chasing => spec.fire.is_none() && self.making_for == Some(self.last_seen),
            Alert::Searching(_) | Alert::Returning => false,
        }
    }

    pub(in crate::sim) fn is_valid(&self, agents: usize, size: Size) -> bool {
        let is_finite = |way: Point| way.length().is_finite();
        self.quarry < agents
            && size.contains(self.last_seen)
            && self.gaze.is_none_or(is_finite)
            && self.post.is_none_or(|(cell, heading)| size.contains(cell) && is_finite(heading))
    }

    pub(in crate::sim) const fn forget_course(&mut self) {
        self.making_for = None;
    }

    /// Forgets that the quarry was out of reach, after an edit that may have opened a way.
    pub(in crate::sim) const fn try_again(&mut self) {
        self.out_of_reach = None;
    }

    /// Updates the alert from a look at the quarry, and reports the events. A hunter that has just
    /// seen its quarry only watches, until [`pursue`](Self::pursue) gives chase.
    pub(in crate::sim) fn decide(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        quarry: Observation,
        chases: bool,
    ) {
        let sees = quarry.sighting == Sighting::Visible;
        let saw = matches!(self.alert, Alert::Chasing | Alert::Watching);
        if sees && !saw {
            cx.report(EventKind::Saw(self.quarry));
        }
        if sees {
            self.last_seen = cell_under(cx.navigator.grid(), quarry.position);
            let to_quarry = quarry.aim - mover.position();
            self.gaze = Some(to_quarry).filter(|&way| way != Point::ZERO).or(self.gaze);
        } else if saw {
            cx.report(EventKind::Lost(self.quarry));
            (self.gaze, self.out_of_reach) = (None, None);
            // A quarry that was seen to take a portal is looked for at its exit.
            self.last_seen = quarry.exit.unwrap_or(self.last_seen);
        }
        let catches = chases && quarry.is_in_reach;
        if catches && !self.has_caught {
            cx.report(EventKind::Caught(self.quarry));
        }
        self.has_caught = catches || self.has_caught && quarry.gap < ESCAPE_GAP;
        self.post = self.post.filter(|_| chases);
        self.sighting = quarry.sighting;
        self.alert = match self.alert {
            Alert::Chasing | Alert::Searching(_) if sees && chases => Alert::Chasing,
            _ if sees => Alert::Watching,
            Alert::Chasing if chases => Alert::Searching(ticks(LOOK_ABOUT_SECONDS)),
            Alert::Searching(left) if chases => Alert::Searching(left),
            _ if self.post.is_some() => Alert::Returning,
            _ => Alert::Calm,
        };
    }

    /// Counts down an armed agent's delay while it sees its quarry. When the delay ends, returns
    /// the shot's error in degrees.
    pub(in crate::sim) fn aim(&mut self, spec: &AgentSpec, rng: &mut impl Rng) -> Option<f64> {
        let fire = spec.fire.filter(|_| self.sighting == Sighting::Visible)?;
        let left =
            self.reload.unwrap_or_else(|| ticks(rng.random_range(fire.delay[0]..=fire.delay[1])));
        self.reload = left.checked_sub(1).filter(|&left| left > 0);
        self.reload.is_none().then(|| rng.random_range(-fire.spread..=fire.spread))
    }

    /// What a hunter that chases is to do in this tick.
    pub(in crate::sim) fn pursue(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        has_orders: bool,
    ) -> Pursuit {
        let target = match (self.alert, self.post) {
            (Alert::Calm, _) | (Alert::Returning, None) => return Pursuit::None,
            (Alert::Watching, _) => return self.give_chase(mover, cx),
            (Alert::Returning, Some((post, _))) => post,
            (Alert::Chasing | Alert::Searching(_), _) => self.last_seen,
        };
        if self.making_for == Some(target) {
            return self.look_about(mover, has_orders);
        }
        let way = self.way_to(mover, cx, target);
        self.making_for = way.is_some().then_some(target);
        if self.alert == Alert::Chasing && way.as_ref().is_some_and(Vec::is_empty) {
            (self.alert, self.out_of_reach) = (Alert::Watching, Some(target));
            self.post = self.post.filter(|_| !has_orders);
            return Pursuit::Resume(None);
        }
        Pursuit::Take(way.unwrap_or_default())
    }

    fn give_chase(&mut self, mover: &Mover, cx: &mut Context<'_>) -> Pursuit {
        if self.out_of_reach == Some(self.last_seen) {
            return Pursuit::None;
        }
        let way = self.way_to(mover, cx, self.last_seen);
        match &way {
            Some(way) if way.is_empty() => self.out_of_reach = Some(self.last_seen),
            None if self.out_of_reach.is_some() => {}
            _ => {
                self.post.get_or_insert((cx.standing_cell(mover.position()), mover.heading));
                (self.alert, self.out_of_reach) = (Alert::Chasing, None);
                self.making_for = way.is_some().then_some(self.last_seen);
                return Pursuit::Take(way.unwrap_or_default());
            }
        }
        Pursuit::None
    }

    /// At the end of its course, the hunter turns a full circle and then gives up.
    fn look_about(&mut self, mover: &Mover, has_orders: bool) -> Pursuit {
        match self.alert {
            _ if !mover.is_done() => {}
            Alert::Searching(0) if !has_orders && self.post.is_some() => {
                (self.alert, self.gaze) = (Alert::Returning, None);
            }
            Alert::Searching(0) | Alert::Returning => {
                (self.alert, self.gaze) = (Alert::Calm, None);
                let post = self.post.take().filter(|_| !has_orders);
                return Pursuit::Resume(post.map(|(_, heading)| heading));
            }
            Alert::Searching(left) => {
                let facing = self.gaze.unwrap_or(mover.heading).angle();
                self.gaze =
                    Some(Point::from_angle(facing + 360.0 / f64::from(ticks(LOOK_ABOUT_SECONDS))));
                self.alert = Alert::Searching(left - 1);
            }
            _ => {}
        }
        Pursuit::KeepOn
    }

    /// The course to a cell: straight if it can be, else by the field that all who see that quarry
    /// share, else by A*. It is empty if there is no way, and `None` if there is no time to tell yet.
    fn way_to(&self, mover: &Mover, cx: &mut Context<'_>, target: Cell) -> Option<Vec<Stop>> {
        let (from, finder) = (mover.position(), cx.finder());
        let target = cx.navigator.standing_over(target, cx.profile()).unwrap_or(target);
        if finder.grid().obstacle_between(from, cx.centre(target)).is_none() {
            return Some(vec![Stop::at(cx.centre(target))]);
        }
        if self.sighting == Sighting::Visible
            && cx.profile() == Profile::PLAIN
            && cx.spec.turn_cost == 0.0
            && finder.grid().keys_to_fetch().is_empty()
            && cx.planner.has_field_for(self.quarry)
        {
            let cells = cx.planner.way_to_quarry(
                finder.grid(),
                self.quarry,
                cx.standing_cell(from),
                target,
            )?;
            return Some(along_cells(finder.grid(), from, &cells));
        }
        leg(cx, from, target).map(Result::unwrap_or_default)
    }
}
