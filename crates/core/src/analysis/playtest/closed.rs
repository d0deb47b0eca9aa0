//! Where the guards close the way, and searching for as long as it takes to be sure that they do.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cycles::avoids_others;
use super::intervals::Moment;
use super::pace::Waits;
use super::player::State;
use super::search::{Reached, Search};
use super::tester::{Failure, HOUR, Tester, Trial};
use super::{Blockade, OtherSeed, PlaytestError};
use crate::grid::Cell;
use crate::level::Mode;
use crate::sim::{Agent, Sim};

const OTHER_SEEDS: u64 = 4;
/// To tell which guards close the way, this many cells past the furthest reachable one are sampled.
const CLOSING_CELLS: usize = 6;
/// About how many moments are sampled for each of the [`CLOSING_CELLS`].
const CLOSING_MOMENTS: usize = 2000;
/// Each guard is asked about each sampled moment, so the samples are spaced wider for every this
/// many guards.
const MANY_GUARDS: usize = 200;
/// How many of the guards' cycles a search lasts before it gives up on them.
const CYCLES: Moment = 4;
/// Each trial lasts this many times as long as the one before.
const GROWTH: Moment = 4;
/// No longer trial follows one that took more memory than this, which keeps a playtest that can't
/// be decided to some seconds.
const MAX_BYTES_TO_GO_ON: usize = 24 << 20;

impl<'a> Tester<'a> {
    /// Runs ever longer trials. Returns the last, and whether it proves that there is no unseen run.
    pub(super) fn search_until_sure(
        &mut self,
        limit: Option<Moment>,
    ) -> Result<(Trial<'a>, bool), PlaytestError> {
        let mut trial = self.trial(limit.unwrap_or(self.usual_ticks()))?;
        loop {
            let Err(Failure::Closed(reached)) = &trial.result else { return Ok((trial, false)) };
            let groups = self.groups(&trial, reached);
            if trial.watch.is_noticed_at_once(self.player.start.cell)
                || groups.iter().any(|it| self.closes(it, &trial, reached, limit.is_some()))
            {
                return Ok((trial, true));
            }
            if limit.is_none()
                && self.is_worth_more(&trial, reached, &groups)
                && let Ok(longer) = self.trial((GROWTH * trial.pace.end()).min(HOUR))
            {
                trial = longer;
            } else {
                return Ok((trial, false));
            }
        }
    }

    /// Whether a longer trial may decide it: the player is still getting to new places, or a guard
    /// or a group of them has yet to go through its cycles.
    fn is_worth_more(&self, trial: &Trial<'_>, reached: &Reached, groups: &[Vec<usize>]) -> bool {
        let Trial { pace, watch, .. } = trial;
        let mut earliest = FxHashMap::default();
        for (state, moment) in reached.states(watch, pace) {
            earliest.entry(state).and_modify(|it| *it = moment.min(*it)).or_insert(moment);
        }
        let alone = self.guards.iter().map(std::slice::from_ref);
        let groups = groups.iter().map(Vec::as_slice).chain(alone);
        let mut cycles = groups.filter_map(|group| watch.cycle(group.iter().copied()));
        pace.end() < HOUR
            && watch.bytes() + reached.bytes() <= MAX_BYTES_TO_GO_ON
            && (earliest.values().any(|&moment| moment > pace.end() / 2)
                || watch.has_pending_cycle()
                || cycles.any(|it| it.ticks < HOUR / 2 && it.from + CYCLES * it.ticks > pace.end()))
    }

    /// The sets of guards to try for a proof that the way is closed. The smaller a set, the sooner
    /// it repeats. A guard that avoids other agents is left out, since its way depends on the
    /// player's.
    fn groups(&self, trial: &Trial<'_>, reached: &Reached) -> Vec<Vec<usize>> {
        let is_steady = |&it: &usize| {
            let hunts_another =
                self.agent(it).sighting().is_some_and(|it| it.0 != self.player_number);
            !avoids_others(self.agent(it)) && !hunts_another
        };
        if !self.blockers.iter().all(is_steady) {
            return Vec::new();
        }
        let (_, closers) = self.blockade(trial, reached);
        let stands = |it: usize| trial.watch.cycle([it]).is_some_and(|cycle| cycle.ticks == 1);
        let with = |others: &[usize]| {
            let guards = self.guards.iter().copied().filter(is_steady);
            guards.filter(|it| stands(*it) || others.contains(it)).collect()
        };
        // Each set contains the one before. The set of all guards needs no new search, so it is
        // moved first.
        let mut groups =
            [&[][..], &closers[..closers.len().min(1)], &closers, &self.guards].map(with).to_vec();
        groups.dedup();
        if groups.last() == Some(&self.guards) {
            groups.rotate_right(1);
        }
        groups
    }

    /// Whether the guards in `group` alone leave no unseen run: within the trial's time if
    /// `is_limited`, and otherwise ever.
    fn closes(
        &mut self,
        group: &[usize],
        trial: &Trial<'_>,
        reached: &Reached,
        is_limited: bool,
    ) -> bool {
        let Trial { pace, watch, .. } = trial;
        let blockers = self.blockers.iter().filter(|it| !group.contains(it));
        let cycle = watch.cycle(group.iter().chain(blockers).copied());
        // If the turns vary in length, the search does not tell all their timings apart, so it is
        // only exhaustive against guards that never move.
        let is_thorough = !matches!(pace.waits, Waits::SwingingTurns(_))
            || cycle.is_some_and(|it| (it.from, it.ticks) == (0, 1));
        let is_final =
            |reached: &Reached| is_thorough && (is_limited || reached.is_final(pace, cycle));
        if group == self.guards {
            return is_final(reached);
        }
        if group.is_empty() || !is_limited && cycle.is_none() {
            return false;
        }
        let Ok(watch) = self.watch(group, pace.end()) else { return false };
        let found = Search::new(&watch, pace, &mut self.player).run();
        matches!(found, Ok(Err(reached)) if is_final(&reached))
    }

    /// Where the shortest way is closed, and the numbers of the guards that close it.
    pub(super) fn blockade(
        &self,
        Trial { watch, pace, .. }: &Trial<'_>,
        reached: &Reached,
    ) -> (Blockade, Vec<usize>) {
        let states = self.player.states_along(&self.way);
        let mut by_cell: FxHashMap<Cell, Vec<State>> =
            states.iter().map(|it| (it.cell, Vec::new())).collect();
        for (state, _) in reached.states(watch, pace) {
            by_cell.entry(state.cell).and_modify(|all| all.push(state));
        }
        let is_reached =
            |state: &State| by_cell[&state.cell].iter().any(|it| it.is_as_far_as(*state));
        let furthest = states.iter().rposition(is_reached);
        let beyond = &states[furthest.map_or(0, |index| index + 1).min(states.len() - 1)..];
        let (cells, end) = furthest.map_or((1, 1), |_| (CLOSING_CELLS, pace.end()));
        let mut counts = BTreeMap::new();
        // Whoever watches a later stretch has no part in closing this one.
        let is_unwatched = |state: &&State| watch.deadline(state.cell, 0).is_none();
        let ahead = beyond.iter().take(cells).skip_while(is_unwatched);
        for state in ahead.take_while(|state| !is_unwatched(state)) {
            let spacing = 1 + end as usize / CLOSING_MOMENTS;
            let moments = (0..end).step_by(spacing * (1 + self.guards.len() / MANY_GUARDS));
            for guard in moments.flat_map(|moment| watch.guards_of(state.cell, moment)) {
                *counts.entry(guard).or_insert(0usize) += 1;
            }
        }
        let mut numbers: Vec<_> = counts.keys().copied().collect();
        numbers.sort_unstable_by_key(|&guard| (Reverse(counts[&guard]), guard));
        let guards = numbers.iter().map(|&it| self.agent(it).name().to_owned()).collect();
        let furthest = furthest.map(|index| states[index].cell);
        (Blockade { furthest, at: beyond[0].cell, guards, other_seeds: Vec::new() }, numbers)
    }

    /// If any guard moves by chance, the results of the next few seeds, each searched until `end`.
    pub(super) fn other_seeds(&mut self, end: Moment) -> Result<Vec<OtherSeed>, PlaytestError> {
        let goes_by_chance = |agent: &Agent| {
            matches!(agent.mode(), Mode::Walk | Mode::Crowd) || agent.spec().swing.amount > 0.0
        };
        if !self.guards.iter().chain(&self.blockers).any(|&it| goes_by_chance(self.agent(it))) {
            return Ok(Vec::new());
        }
        let first = self.sim.seed();
        let try_seed = |seed| {
            self.sim = Sim::new(self.navigator.clone(), seed);
            let ticks = self.trial(end)?.result.ok().map(|run| run.recording.ticks());
            Ok(OtherSeed { seed, ticks })
        };
        (1..=OTHER_SEEDS).map(|more| first.wrapping_add(more)).map(try_seed).collect()
    }
}
