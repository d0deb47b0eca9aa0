//! Going round a beat, each leg by A*. A place that can't be reached is left out of that lap.

use crate::level::{AgentSpec, Mode, Repeat};
use crate::navigator::Reason;
use crate::sim::EventKind;
use crate::sim::context::Context;
use crate::sim::course::{Finish, Intent, leg, mark_end};
use crate::sim::mover::Mover;
use crate::sim::schema::stored;
use crate::sim::time::ticks;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Patrol {
    /// How many places the patrol has set off for or skipped.
    visits: usize,
    /// Whether it is still on its way to the last place that it set off for.
    is_on_leg: bool,
    /// The places that it has reported as unreachable, and has not reached since.
    skipped: Vec<usize>,
    /// How many places it has skipped since it last had a leg to walk.
    skips_in_a_row: usize,
}

stored! { struct Patrol { visits, is_on_leg, skipped, skips_in_a_row } }

impl Patrol {
    /// Breaks off, so as to take up the same leg again later.
    pub(in crate::sim) fn leave(&mut self) {
        self.visits = self.visits.saturating_sub(usize::from(std::mem::take(&mut self.is_on_leg)));
        self.skips_in_a_row = 0;
    }

    /// How many places the patrol has set off for or skipped, and how many make one lap.
    pub(in crate::sim) fn visits(&self, spec: &AgentSpec) -> (usize, usize) {
        let count = spec.patrol.len().max(1);
        let lap = match spec.repeat {
            Repeat::Loop => count,
            Repeat::Back => (2 * count - 2).max(1),
            Repeat::Once => usize::MAX,
        };
        (self.visits, lap)
    }

    /// Which place is the next, unless the beat is over.
    pub(in crate::sim) fn next_place(&self, spec: &AgentSpec) -> Option<usize> {
        let (count, (visits, lap)) = (spec.patrol.len(), self.visits(spec));
        let (at, back) = (visits % lap, lap - visits % lap);
        let place = if spec.repeat == Repeat::Back { at.min(back) } else { at };
        (place < count && (count > 1 || visits == 0)).then_some(place)
    }

    /// The way to the next place.
    pub(in crate::sim) fn next(&mut self, mover: &Mover, cx: &mut Context<'_>) -> Intent {
        self.is_on_leg = !mover.stops().is_empty();
        let Some(next) = self.next_place(cx.spec) else { return Intent::Idle };
        let place = &cx.spec.patrol[next];
        let to = match cx.trip(mover.position(), place, Mode::AStar) {
            Ok(trip) => trip.to,
            Err(reason) => return self.skip(cx, next, reason),
        };
        let mut stops = match leg(cx, mover.end(), to) {
            Some(Ok(stops)) => stops,
            Some(Err(reason)) => return self.skip(cx, next, reason),
            None => return Intent::Wait,
        };
        self.visits = self.visits.wrapping_add(1);
        self.skipped.retain(|&place| place != next);
        if mover.end() != cx.centre(to) {
            self.skips_in_a_row = 0;
        } else if self.skips_in_a_row > 0 {
            return Intent::Go(Vec::new(), None);
        }
        mark_end(cx, &mut stops, place, to);
        if let Some(last) = stops.last_mut() {
            last.pause = last.pause.max(ticks(cx.spec.pause));
        }
        self.is_on_leg = true;
        Intent::Go(stops, None)
    }

    /// Skips an unreachable place. The patrol is stuck if the beat has no next place, or if it has
    /// skipped twice as many as the beat has without moving.
    fn skip(&mut self, cx: &mut Context<'_>, place: usize, reason: Reason) -> Intent {
        let onward = Self { visits: self.visits.wrapping_add(1), ..Self::default() };
        if onward.next_place(cx.spec).is_none() || self.skips_in_a_row >= 2 * cx.spec.patrol.len() {
            return Intent::finish(Finish::Stuck(reason));
        }
        if !self.skipped.contains(&place) {
            self.skipped.push(place);
            cx.report(EventKind::Stuck(reason));
        }
        (self.visits, self.skips_in_a_row) = (onward.visits, self.skips_in_a_row + 1);
        Intent::Go(Vec::new(), None)
    }

    /// Whether the patrol has already reported that its next place is unreachable.
    pub(in crate::sim) fn has_reported(&self, spec: &AgentSpec) -> bool {
        self.next_place(spec).is_some_and(|place| self.skipped.contains(&place))
    }
}
