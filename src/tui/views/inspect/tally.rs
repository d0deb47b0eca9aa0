//! What every method makes of the same trip.

use bungalow::search::{Method, Pathfinder};

use super::inquiry::Inquiry;

/// On a level with more cells, a method is prepared only when it is chosen.
const PREPARED_UNASKED: usize = 256 * 256;

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub(super) expanded: usize,
    /// Infinite if there is no path.
    pub(super) cost: f64,
}

/// A score for each of [`Method::ALL`] that can be used.
pub(super) struct Tally(Vec<Option<Score>>);

impl Tally {
    pub(super) fn of(inquiry: &Inquiry, mut finder: Pathfinder) -> Self {
        let is_small = finder.grid().size().area() <= PREPARED_UNASKED;
        let score = |&method: &Method| {
            match method {
                Method::JumpPoints if is_small => finder.prepare(),
                Method::Hierarchy if is_small => _ = finder.prepare_some(usize::MAX),
                _ => {}
            }
            let mut search = inquiry.search(method);
            search.advance(&finder, 0);
            while search.method() == method && search.advance(&finder, usize::MAX).is_none() {}
            let cost = search.path().filter(|_| search.method() == method)?.cost();
            Some(Score { expanded: search.expanded(), cost })
        };
        Self(Method::ALL.iter().map(score).collect())
    }

    pub(super) fn score(&self, index: usize) -> Option<Score> {
        self.0[index]
    }

    /// The least cost that there is, if this one is more.
    pub(super) fn better_than(&self, cost: f64) -> Option<f64> {
        let least = self.0.iter().flatten().map(|score| score.cost).fold(f64::INFINITY, f64::min);
        (cost > least + 1e-6).then_some(least)
    }
}
