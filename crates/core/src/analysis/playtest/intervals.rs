//! Stretches of time. A *moment* is a number of ticks that have been run.

use std::ops::Range;

pub(super) type Moment = u32;

/// Stretches of moments, in order, no two of which touch.
#[derive(Clone, Debug, Default)]
pub(super) struct Intervals(Vec<Range<Moment>>);

impl Intervals {
    pub(super) const NONE: &Self = &Self(Vec::new());

    pub(super) fn add(&mut self, interval: Range<Moment>) {
        // Nearly always the new interval extends the last one.
        if let Some(last) = self.0.last_mut()
            && (last.start..=last.end).contains(&interval.start)
        {
            last.end = last.end.max(interval.end);
            return;
        }
        let first = self.0.partition_point(|other| other.end < interval.start);
        let end = self.0.partition_point(|other| other.start <= interval.end);
        let join =
            |all: Range<Moment>, it: &Range<Moment>| all.start.min(it.start)..all.end.max(it.end);
        let joined = self.0[first..end].iter().fold(interval, join);
        self.0.splice(first..end, [joined]);
    }

    /// The first interval that is not over by a moment, from that moment on.
    #[inline]
    pub(super) fn next(&self, moment: Moment) -> Option<Range<Moment>> {
        let interval = self.0.get(self.0.partition_point(|interval| interval.end <= moment))?;
        Some(interval.start.max(moment)..interval.end)
    }

    /// The first interval that overlaps `moments`, from their start on.
    #[inline]
    pub(super) fn meeting(&self, moments: &Range<Moment>) -> Option<Range<Moment>> {
        self.next(moments.start).filter(|interval| interval.start < moments.end)
    }

    /// How many moments they last together.
    pub(super) fn total(&self) -> usize {
        self.0.iter().map(ExactSizeIterator::len).sum()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    /// Adds some intervals, in any order.
    pub(super) fn add_all(&mut self, others: impl IntoIterator<Item = Range<Moment>>) {
        let mut all = std::mem::take(&mut self.0);
        all.extend(others);
        all.sort_unstable_by_key(|interval| interval.start);
        for interval in all {
            self.add(interval);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Range<Moment>> {
        self.0.iter().cloned()
    }
}

/// When each guard is near a cell.
#[derive(Default)]
pub(super) struct Visits {
    /// Each visit with its guard's number, in the order of their ends.
    all: Vec<(Range<Moment>, u32)>,
    longest: Moment,
}

impl Visits {
    /// Adds a visit, and returns the bytes that this takes.
    pub(super) fn add(&mut self, guard: usize, Range { mut start, end }: Range<Moment>) -> usize {
        let before = self.all.capacity();
        let mut recent = self.all.iter().rev().take_while(|it| it.0.end >= start);
        if let Some(back) = recent.position(|it| it.1 == guard as u32) {
            start = self.all.remove(self.all.len() - 1 - back).0.start;
        }
        let at = self.all.len() - self.all.iter().rev().take_while(|it| it.0.end > end).count();
        self.all.insert(at, (start..end, guard as u32));
        self.longest = self.longest.max(end - start);
        (self.all.capacity() - before) * size_of::<(Range<Moment>, u32)>()
    }

    /// Each pair of a guard and a moment within `moments` at which it is near, roughly the latest
    /// first.
    #[inline]
    pub(super) fn during(&self, moments: Range<Moment>) -> impl Iterator<Item = (usize, Moment)> {
        let Range { start, end } = moments;
        let last = self.all.partition_point(|it| it.0.end < end.saturating_add(self.longest));
        let met = self.all[..last].iter().rev().take_while(move |it| it.0.end > start);
        met.flat_map(move |&(ref visit, guard)| {
            (visit.start.max(start)..visit.end.min(end)).rev().map(move |at| (guard as usize, at))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_that_touch_become_one() {
        let mut intervals = Intervals::default();
        for interval in [8..9, 1..3, 5..6, 3..5] {
            intervals.add(interval);
        }
        assert_eq!(intervals.0, [1..6, 8..9]);
        assert_eq!([2, 6, 9].map(|moment| intervals.next(moment)), [Some(2..6), Some(8..9), None]);
    }
}
