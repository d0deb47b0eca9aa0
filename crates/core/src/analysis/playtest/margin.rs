//! The widest margin that some run has.

use super::intervals::Moment;
use super::search::{Plan, Search};

/// The widest margin that a search has found.
pub(super) struct Widest {
    pub(super) margin: Moment,
    /// The fastest way with that margin, unless that is 0.
    pub(super) plan: Option<Plan>,
    /// False if the search for a wider one was past its limit.
    pub(super) is_sure: bool,
}

/// Finds the widest margin up to `most`, given the moment at which the fastest run is won.
///
/// A run has every margin that is narrower than its own, so this is a binary search. To find that a
/// margin is too wide is what takes long, as all the time there is must be searched. So it first
/// allows only an eighth of the time to spare, and if more time does not help, one search shows that.
pub(super) fn widest(mut search: Search<'_, '_>, most: Moment, fastest: Moment) -> Widest {
    let (mut widest, end) = (Widest { margin: 0, plan: None, is_sure: true }, search.pace.end());
    for before in [end - (end - fastest) * 7 / 8, end] {
        let mut too_wide = most + 1;
        search.before = Some(before);
        search.margin = if before < end { most } else { widest.margin + 1 };
        widest.is_sure = true;
        while widest.margin + 1 < too_wide {
            match search.run() {
                Ok(Ok(plan)) => (widest.margin, widest.plan) = (search.margin, Some(plan)),
                failure => (too_wide, widest.is_sure) = (search.margin, failure.is_ok()),
            }
            search.margin = widest.margin.midpoint(too_wide);
        }
    }
    widest
}
