//! Takes a playtest through its steps.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::intervals::Moment;
use super::pace::Pace;
use super::rehearsal::{Rehearsal, rehearse};
use super::runner::{Runner, State, Stride};
use super::sneak::{Found, Sneak};
use super::watch::Watch;
use super::{Blockade, Playtest, PlaytestError, Tightest, UnseenRun, Verdict, chokepoints};
use crate::grid::{Cell, Point};
use crate::level::{AgentSpec, Mode};
use crate::navigator::Navigator;
use crate::sim::Sim;

/// How often a run that fails when played is searched for again, with that failure known.
const MOST_REHEARSALS: usize = 24;
const OTHER_SEEDS: u64 = 4;
/// How many cells beyond the furthest that can be reached say who closes the way.
const CLOSING_CELLS: usize = 6;
/// The most blind runs that are tried, spread evenly over the time, times their steps.
const MOST_BLIND_STEPS: u64 = 4_000_000;

/// One run of the level, which has not begun, and the player's ways in it.
struct Judge<'a, R> {
    navigator: &'a Navigator,
    sim: Sim,
    player: usize,
    runner: Runner<'a>,
    /// A lower bound on the length that is left.
    rest: R,
}

impl Playtest {
    /// Judges a level, in its run with a seed. It searches so many ticks, or else a minute, and on a
    /// long level three times the direct run.
    ///
    /// # Errors
    /// If the level has no player with a goal, or the search is past a limit.
    pub fn new(
        navigator: &Navigator,
        seed: u64,
        ticks: Option<u64>,
    ) -> Result<Self, PlaytestError> {
        if ticks.is_some_and(|ticks| ticks > Self::MOST_TICKS) {
            return Err(PlaytestError::TooLong);
        }
        let sim = Sim::new(navigator.clone(), seed);
        let plays = |&index: &usize| {
            sim.agents()[index].mode() == Mode::Player && sim.agents()[index].goal().is_some()
        };
        let player = [sim.lead()]
            .into_iter()
            .chain(0..sim.agents().len())
            .find(plays)
            .ok_or(PlaytestError::NoPlayer)?;
        let runner = Runner::new(navigator, &sim, player).ok_or(PlaytestError::NoPlayer)?;
        let mut judge = Judge { navigator, sim, player, rest: runner.estimate(), runner };

        let shortest = judge.runner.shortest();
        let direct_ticks = shortest.as_ref().ok().map(|way| judge.direct_ticks(way)).transpose()?;
        let minute = 60 * u64::from(Sim::TICKS_PER_SECOND);
        let ticks_searched =
            ticks.unwrap_or((3 * direct_ticks.unwrap_or(0)).clamp(minute, Self::MOST_TICKS)).max(1);
        let (pace, mut watch) = judge.watch(ticks_searched)?;
        let size = navigator.grid().size();
        let share = |cell| (watch.seen(cell).total() as f64 / ticks_searched as f64) as f32;
        let exposure = (size, size.cells().map(share).collect());
        let (verdict, blind_share, chokepoints) = match shortest {
            Ok(way) => {
                let starts = ticks_searched.saturating_sub(direct_ticks.unwrap_or(0));
                let blind_share = judge.blind_share(&watch, &pace, &way, starts as Moment);
                let mut verdict = judge.verdict(&mut watch, &pace, &way)?;
                drop(watch);
                if let Verdict::Watched(blockade) = &mut verdict {
                    blockade.other_seeds = judge.other_seeds(&way, ticks_searched)?;
                }
                (verdict, blind_share, chokepoints::along(&mut judge.runner, &way)?)
            }
            Err(reason) => (Verdict::Unreachable(reason), 0.0, Vec::new()),
        };
        // On the very edge of the goal, rounding decides, and may favour the unseen run by a tick.
        let direct_ticks = match &verdict {
            Verdict::Unseen(run) => direct_ticks.min(Some(run.ticks())),
            _ => direct_ticks,
        };
        Ok(Self {
            player,
            seed,
            ticks_searched,
            verdict,
            direct_ticks,
            blind_share,
            chokepoints,
            exposure,
        })
    }
}

impl<'a, R: Fn(State) -> f64> Judge<'a, R> {
    fn direct_ticks(&mut self, way: &[Stride]) -> Result<u64, PlaytestError> {
        // A step can lose up to a tick, if it is too short for the next to be kept in hand.
        let length: f64 = way.iter().map(|stride| stride.length).sum();
        let is_enough = |moment: Moment, gone| {
            gone > length && moment as usize > way.len() || u64::from(moment) > Playtest::MOST_TICKS
        };
        let end = Pace::of(&self.sim, self.player, is_enough).end() + way.len() as Moment;
        let (pace, watch) = (
            Pace::of(&self.sim, self.player, |moment, _| moment == end),
            Watch::none(self.navigator.grid()),
        );
        match (Sneak { watch: &watch, pace: &pace, runner: &mut self.runner }).search(&self.rest)? {
            Found::Way(moves, moment) if u64::from(moment) < Playtest::MOST_TICKS => {
                let mut sim = self.sim.clone();
                sim.hide(self.player);
                let played = rehearse(sim, self.player, &pace, &moves);
                Ok(played.map_or(u64::from(moment) + 1, |it| it.recording.ticks()))
            }
            _ => Err(PlaytestError::TooLong),
        }
    }

    fn watch(&self, ticks: u64) -> Result<(Pace, Watch<'a>), PlaytestError> {
        let pace = Pace::of(&self.sim, self.player, |moment, _| u64::from(moment) + 1 >= ticks);
        let watch =
            Watch::record(self.navigator.grid(), self.sim.clone(), self.player, pace.end())?;
        Ok((pace, watch))
    }

    fn blind_share(
        &mut self,
        watch: &Watch<'a>,
        pace: &Pace,
        way: &[Stride],
        starts: Moment,
    ) -> f64 {
        // A blind run can lose a tick at each step, and the last ones would only run out of time.
        let unwatched = Watch::none(self.navigator.grid());
        let alone = Sneak { watch: &unwatched, pace, runner: &mut self.runner };
        let mut latest = (0..starts).rev().take(way.len() + 2);
        let starts =
            latest.find(|&it| alone.is_blind_run_safe(way, it)).map_or(starts, |it| it + 1);
        let sneak = Sneak { watch, pace, runner: &mut self.runner };
        let skipped = u64::from(starts) * way.len() as u64 / MOST_BLIND_STEPS;
        let starts = (0..starts.max(1)).step_by(1 + skipped as usize);
        starts.clone().filter(|&moment| sneak.is_blind_run_safe(way, moment)).count() as f64
            / starts.len() as f64
    }

    fn verdict(
        &mut self,
        watch: &mut Watch<'a>,
        pace: &Pace,
        way: &[Stride],
    ) -> Result<Verdict, PlaytestError> {
        let mut failed_at = self.runner.start.cell;
        for _ in 0..MOST_REHEARSALS {
            let moves =
                match (Sneak { watch, pace, runner: &mut self.runner }).search(&self.rest)? {
                    Found::Way(moves, _) => moves,
                    Found::Nothing(reached) => {
                        return Ok(Verdict::Watched(self.blockade(watch, pace, way, &reached)));
                    }
                };
            match rehearse(self.sim.clone(), self.player, pace, &moves) {
                Ok(Rehearsal { recording, track }) => {
                    let tightest = tightest(watch, &track);
                    return Ok(Verdict::Unseen(Box::new(UnseenRun { recording, track, tightest })));
                }
                Err((cell, moment)) => {
                    watch.forbid(cell, moment);
                    failed_at = cell;
                }
            }
        }
        Ok(Verdict::Unconfirmed(failed_at))
    }

    fn blockade(
        &self,
        watch: &Watch<'a>,
        pace: &Pace,
        way: &[Stride],
        reached: &[State],
    ) -> Blockade {
        let states: Vec<_> =
            [self.runner.start].into_iter().chain(way.iter().map(|it| it.to)).collect();
        let mut by_cell: FxHashMap<Cell, Vec<State>> =
            states.iter().map(|it| (it.cell, Vec::new())).collect();
        for state in reached {
            by_cell.entry(state.cell).and_modify(|all| all.push(*state));
        }
        let is_reached =
            |state: &State| by_cell[&state.cell].iter().any(|it| it.is_as_far_as(*state));
        let furthest = states.iter().rposition(is_reached);
        let beyond = &states[furthest.map_or(0, |index| index + 1).min(states.len() - 1)..];
        let (cells, end) = furthest.map_or((1, 1), |_| (CLOSING_CELLS, pace.end()));
        let mut counts = BTreeMap::new();
        // Whoever watches a later stretch has no part in closing this one.
        let is_unwatched = |state: &&State| watch.seen(state.cell).total() == 0;
        let ahead = beyond.iter().take(cells).skip_while(is_unwatched);
        for state in ahead.take_while(|state| !is_unwatched(state)) {
            let moments = (0..end).step_by(1 + end as usize / 2000);
            for guard in moments.flat_map(|moment| watch.guards_of(state.cell, moment)) {
                *counts.entry(guard).or_insert(0usize) += 1;
            }
        }
        let mut guards: Vec<_> = counts.keys().copied().collect();
        guards.sort_by_key(|guard| Reverse(counts[guard]));
        let furthest = furthest.map(|index| states[index].cell);
        Blockade { furthest, closed: beyond[0].cell, guards, other_seeds: Vec::new() }
    }

    fn other_seeds(
        &mut self,
        way: &[Stride],
        ticks: u64,
    ) -> Result<Vec<(u64, Option<u64>)>, PlaytestError> {
        let goes_by_chance = |agent: &AgentSpec| {
            matches!(agent.mode, Mode::Walk | Mode::Crowd) || agent.swing.amount > 0.0
        };
        let has_part = |agent: &&AgentSpec| agent.hunts.is_some() || agent.blocks_sight;
        let agents = &self.navigator.level().settings().agents;
        let (first, count) = (
            self.sim.seed(),
            if agents.iter().filter(has_part).any(goes_by_chance) { OTHER_SEEDS } else { 0 },
        );
        let try_seed = |seed| {
            self.sim = Sim::new(self.navigator.clone(), seed);
            let (pace, mut watch) = self.watch(ticks)?;
            let verdict = self.verdict(&mut watch, &pace, way)?;
            Ok((seed, if let Verdict::Unseen(run) = verdict { Some(run.ticks()) } else { None }))
        };
        (1..=count).map(|more| first.wrapping_add(more)).map(try_seed).collect()
    }
}

fn tightest(watch: &Watch<'_>, track: &[Point]) -> Option<Tightest> {
    let moment = |(tick, position): (Moment, &Point)| {
        let (cell, seen) = (position.cell(), watch.seen(position.cell()).next(tick + 1)?.start);
        Some((seen - tick - 1, tick, cell, seen))
    };
    let (slack, tick, cell, seen) = (0..).zip(track).filter_map(moment).min()?;
    Some(Tightest {
        tick: tick.into(),
        cell,
        guard: watch.guards_of(cell, seen).next()?,
        slack: slack.into(),
    })
}
