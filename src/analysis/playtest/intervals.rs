//! Stretches of time. A *moment* is a number of ticks that have been run.

use std::ops::Range;

pub(super) type Moment = u32;

/// Stretches of moments, in order, no two of which touch.
#[derive(Clone, Debug, Default)]
pub(super) struct Spells(Vec<Range<Moment>>);

impl Spells {
    pub(super) const NONE: &Self = &Self(Vec::new());

    pub(super) fn add(&mut self, spell: Range<Moment>) {
        // Nearly always it is the latest, and carries the last one on.
        if let Some(last) =
            self.0.last_mut().filter(|last| (last.start..=last.end).contains(&spell.start))
        {
            last.end = last.end.max(spell.end);
            return;
        }
        let first = self.0.partition_point(|other| other.end < spell.start);
        let end = self.0.partition_point(|other| other.start <= spell.end);
        let join =
            |all: Range<Moment>, it: &Range<Moment>| all.start.min(it.start)..all.end.max(it.end);
        let joined = self.0[first..end].iter().fold(spell, join);
        self.0.splice(first..end, [joined]);
    }

    /// The first spell that is not over by a moment, from that moment on.
    #[inline]
    pub(super) fn next(&self, moment: Moment) -> Option<Range<Moment>> {
        let spell = self.0.get(self.0.partition_point(|spell| spell.end <= moment))?;
        Some(spell.start.max(moment)..spell.end)
    }

    /// The first that has any of some moments.
    #[inline]
    pub(super) fn meeting(&self, moments: &Range<Moment>) -> Option<Range<Moment>> {
        self.next(moments.start).filter(|spell| spell.start < moments.end)
    }

    /// How many moments they last together.
    pub(super) fn total(&self) -> usize {
        self.0.iter().map(ExactSizeIterator::len).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spells_that_touch_become_one() {
        let mut spells = Spells::default();
        for spell in [8..9, 1..3, 5..6, 3..5] {
            spells.add(spell);
        }
        assert_eq!(spells.0, [1..6, 8..9]);
        assert_eq!([2, 6, 9].map(|moment| spells.next(moment)), [Some(2..6), Some(8..9), None]);
    }
}
