//! How early or late a player can be and still go unseen.

use super::intervals::Moment;
use super::search::{Search, UnseenWay};
use super::tester::{MAX_TRIES, Tester};
use super::watch::Watch;
use super::{Playtest, PlaytestError, Tightest, UnseenRun};
use crate::grid::Point;

const MAX_MARGIN: Moment = Playtest::MAX_MARGIN as Moment;
/// The first round of [`widest`] may use one in this many parts of the spare time.
const SPARE_TIME_PARTS: Moment = 8;

impl<'a> Tester<'a> {
    /// Adds to a report the run with the widest margin of those that are won before `end`.
    pub(super) fn add_safest(
        &mut self,
        report: &mut Playtest,
        mut watch: Watch<'a>,
        fastest: &UnseenRun,
        end: Moment,
    ) -> Result<(), PlaytestError> {
        watch.record_until(end + MAX_MARGIN + 1)?;
        let (pace, mut most) = (self.pace(end), MAX_MARGIN);
        let (mut margin, mut run) = (0, UnseenRun { is_best: false, ..fastest.clone() });
        for _ in 0..MAX_TRIES {
            let search = Search::new(&watch, &pace, &mut self.player);
            let found = widest(search, most, fastest.recording.ticks() as Moment);
            let play = |plan| self.play(self.sim.clone(), &pace, &plan);
            match found.plan.map_or_else(|| Ok(fastest.clone()), play) {
                Ok(played) => {
                    (margin, run) = (found.margin, played);
                    run.is_best &= found.is_sure;
                    break;
                }
                Err((cell, moment)) => watch.forbid(cell, moment),
            }
            most = found.margin;
        }
        // The run moves on as soon as its margin allows, so its tightest moment is one that a guard
        // forces.
        let is_set_by_guards = margin < MAX_MARGIN && run.recording.ticks() + 1 < end.into();
        report.bottleneck = self.tightest(&watch, &run.track).filter(|_| is_set_by_guards);
        report.margin = Some(margin.into());
        report.safest_ticks = Some(run.recording.ticks());
        report.safest = Some(run);
        Ok(())
    }

    /// Where a run leaves a cell the shortest time before a guard looks there.
    pub(super) fn tightest(&self, watch: &Watch<'_>, track: &[Point]) -> Option<Tightest> {
        let moment = |(tick, position): (Moment, &Point)| {
            let cell = position.cell();
            let seen = watch.seen(cell).next(tick + 1).map(|interval| interval.start);
            let seen = seen.or_else(|| watch.deadline(cell, tick + 1))?;
            Some((seen - tick - 1, tick, cell, seen))
        };
        let (slack, tick, at, seen) = (0..).zip(track).filter_map(moment).min()?;
        let guard = self.agent(watch.guards_of(at, seen).next()?).name().to_owned();
        Some(Tightest { tick: tick.into(), at, guard, slack: slack.into() })
    }
}

/// The widest margin that a search has found.
struct Widest {
    margin: Moment,
    /// The fastest way with that margin, unless that is 0.
    plan: Option<UnseenWay>,
    /// False if the search for a wider one was past its limit.
    is_sure: bool,
}

/// Finds the widest margin up to `most`, given the moment at which the fastest run is won.
///
/// A run has every margin that is narrower than its own, so this is a binary search. Showing that a
/// margin is too wide is slow, as all the available time must be searched. So the first round
/// allows only part of the spare time, and if more time does not help, a single search shows that.
fn widest(mut search: Search<'_, '_>, most: Moment, fastest: Moment) -> Widest {
    let (mut widest, end) = (Widest { margin: 0, plan: None, is_sure: true }, search.pace.end());
    for before in [fastest + (end - fastest).div_ceil(SPARE_TIME_PARTS), end] {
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
