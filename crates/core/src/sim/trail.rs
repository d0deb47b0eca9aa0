//! The way that an agent has gone, and when.

use crate::grid::{Cell, Geometry, Point};

/// Going straight at an even speed, or standing. Times are in ticks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub(crate) times: [f64; 2],
    pub(crate) ends: [Point; 2],
}

impl Leg {
    /// This leg, `ticks` later.
    pub(crate) fn delayed(self, ticks: f64) -> Self {
        Self { times: self.times.map(|time| time + ticks), ..self }
    }

    /// The part of this leg between two times, which must overlap its own.
    pub(crate) fn within(self, [first, last]: [f64; 2]) -> Self {
        let times = [first.max(self.times[0]), last.min(self.times[1])];
        Self { times, ends: times.map(|time| self.at(time)) }
    }

    /// The position at a time within the leg.
    pub(crate) fn at(self, time: f64) -> Point {
        let Self { times: [start, end], ends: [from, to] } = self;
        if time >= end { to } else { from + (to - from) * ((time - start) / (end - start)) }
    }
}

/// Times and points in order, with a leg from each to the next. A portal is a leg that takes no time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail(Vec<(f64, Point)>);

impl Trail {
    /// Starts again at time 0.
    pub(crate) fn restart(&mut self, at: Point) {
        self.0.clear();
        self.push(0.0, at);
    }

    pub(crate) fn push(&mut self, time: f64, at: Point) {
        self.0.push((time, at));
    }

    /// Adds a point, by lengthening the last leg if the point is in line with it at the same speed.
    /// Returns whether a new leg had to be added.
    pub(crate) fn extend(&mut self, time: f64, at: Point) -> bool {
        /// More than a tick's rounding, and far less than the slack of a catch.
        const OFF_LINE: f64 = 1e-11;
        if let [.., (start, from), last] = &mut self.0[..]
            && *start < last.0
            && let longer = (Leg { times: [*start, time], ends: [*from, at] })
            && let off = longer.at(last.0) - last.1
            && off.x.abs() + off.y.abs() <= OFF_LINE
        {
            *last = (time, at);
            return false;
        }
        self.push(time, at);
        true
    }

    /// An upper bound on the distance from the trail's end to any of its points.
    #[inline]
    pub(crate) fn radius(&self) -> f64 {
        let Some((&(_, end), earlier)) = self.0.split_last() else { return 0.0 };
        earlier
            .iter()
            .map(|&(_, at)| (at.x - end.x).abs() + (at.y - end.y).abs())
            .fold(0.0, f64::max)
    }

    /// The legs that overlap a span of time. A portal's leg has both ends at its exit.
    pub(crate) fn legs(&self, [first, last]: [f64; 2]) -> impl Iterator<Item = Leg> {
        let earlier = self.0.partition_point(|point| point.0 < first).saturating_sub(1);
        let legs = self.0[earlier..].array_windows().map(|&[(start, from), (end, to)]| Leg {
            times: [start, end],
            ends: [if start == end { to } else { from }, to],
        });
        legs.take_while(move |leg| leg.times[0] <= last)
    }

    /// Each cell that the trail enters, with the direction of travel, or `None` if it enters by a
    /// portal.
    pub(crate) fn entered(
        &self,
        geometry: Geometry,
    ) -> impl Iterator<Item = (Cell, Option<Point>)> {
        let moves = self
            .0
            .array_windows()
            .filter(move |[from, to]| geometry.cell_at(from.1) != geometry.cell_at(to.1));
        moves.flat_map(move |&[(start, from), (end, to)]| {
            let heading = (start < end).then_some(to - from);
            let line = geometry.trace(if start < end { from } else { to }, to);
            line.entered().skip(usize::from(start < end)).map(move |cell| (cell, heading))
        })
    }

    /// The [entered](Self::entered) cells other than `last`, the one that the trail ends on.
    pub(crate) fn passed(
        &self,
        geometry: Geometry,
        last: Cell,
    ) -> impl Iterator<Item = (Cell, Option<Point>)> {
        self.entered(geometry).filter(move |it| it.0 != last)
    }
}
