//! Takes a playtest through its steps, and searches for as long as it takes to be sure.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::cycles::minds_others;
use super::intervals::Moment;
use super::margin::{Widest, widest};
use super::pace::{Pace, Waits};
use super::player::{Player, State, Step};
use super::search::{Move, Plan, Reached, Search};
use super::watch::{Watch, blockers};
use super::{
    Blockade, OtherSeed, Playtest, PlaytestError, Tightest, UnseenRun, Verdict, chokepoints,
};
use crate::grid::{Cell, Point};
use crate::level::Mode;
use crate::navigator::Navigator;
use crate::sim::{self, Agent, Command, Recording, Sim};

const MINUTE: Moment = 60 * Sim::TICKS_PER_SECOND;
const HOUR: Moment = Playtest::MOST_TICKS as Moment;
const MOST_MARGIN: Moment = Playtest::MOST_MARGIN as Moment;
/// How often a run that fails when played is searched for again, with that failure known.
const MOST_TRIES: usize = 24;
const OTHER_SEEDS: u64 = 4;
/// How many cells beyond the furthest that can be reached say who closes the way, at how many moments.
const CLOSING_CELLS: usize = 6;
const CLOSING_MOMENTS: usize = 2000;
/// The most blind runs that are tried, spread evenly over the time, times their steps.
const MOST_BLIND_STEPS: usize = 4_000_000;
/// How many of the guards' cycles a search lasts before it gives up on them.
const CYCLES: Moment = 4;
/// Each trial lasts this many times as long as the one before. None follows one that took more than
/// so many bytes, which keeps a playtest that can't be decided to some seconds.
const GROWTH: Moment = 4;
const MOST_BYTES_TO_GO_ON: usize = 24 << 20;

/// One run of the level, which has not begun, and the player's ways in it.
struct Tester<'a> {
    navigator: &'a Navigator,
    sim: Sim,
    /// The numbers of the player and of those that hunt it.
    number: usize,
    guards: Vec<usize>,
    player: Player<'a>,
    /// The shortest way to the goal, and how long that takes.
    way: Vec<Step>,
    direct_ticks: Moment,
}

/// A search for so many ticks.
struct Trial<'a> {
    pace: Pace,
    watch: Watch<'a>,
    result: Result<UnseenRun, Failure>,
}

enum Failure {
    /// There is no run in that time.
    Closed(Reached),
    /// Every run that was found was noticed when it was played. The last was, on this cell.
    Noticed(Cell),
}

impl Playtest {
    /// Judges a level, in its run with a seed.
    ///
    /// Given `ticks`, it asks whether there is an unseen run within so many. Otherwise it asks
    /// whether there is any: it searches a minute, or three times the direct run, and then on for
    /// up to an hour until the guards' rounds have repeated.
    ///
    /// # Errors
    /// If the level has no player with a goal, or the search is past a limit.
    pub fn new(
        navigator: &Navigator,
        seed: u64,
        ticks: Option<u64>,
    ) -> Result<Self, PlaytestError> {
        Self::judge(navigator, seed, ticks, true)
    }

    /// Judges a level as [`new`](Self::new) does, but sooner, since it leaves out the margin and
    /// the safest run.
    ///
    /// # Errors
    /// If the level has no player with a goal, or the search is past a limit.
    pub fn without_margin(
        navigator: &Navigator,
        seed: u64,
        ticks: Option<u64>,
    ) -> Result<Self, PlaytestError> {
        Self::judge(navigator, seed, ticks, false)
    }

    fn judge(
        navigator: &Navigator,
        seed: u64,
        ticks: Option<u64>,
        wants_margin: bool,
    ) -> Result<Self, PlaytestError> {
        if ticks.is_some_and(|ticks| ticks > Self::MOST_TICKS) {
            return Err(PlaytestError::TooLong);
        }
        let ticks = ticks.map(|ticks| (ticks as Moment).max(1));
        let mut tester = Tester::new(navigator, seed).ok_or(PlaytestError::NoPlayer)?;
        match tester.player.shortest()? {
            Ok(way) => tester.way = way,
            Err(reason) => {
                let end = ticks.unwrap_or(MINUTE);
                let playtest = tester.report(&tester.watch(&tester.guards, end)?, end);
                return Ok(Self { at: reason.cell(), ..playtest }.worded(navigator, Some(&reason)));
            }
        }
        tester.direct_ticks = tester.direct_ticks()?;
        let (trial, is_sure) = tester.search_until_sure(ticks)?;
        let (end, direct_ticks) = (trial.pace.end(), u64::from(tester.direct_ticks));
        let (safe, all) = tester.blind_starts(&trial.watch, &trial.pace)?;
        let mut playtest = Self {
            direct_ticks: Some(direct_ticks),
            blind_share: safe.len() as f64 / all as f64,
            chokepoints: chokepoints::along(&mut tester.player, &tester.way)?,
            verdict: if is_sure { Verdict::Watched } else { Verdict::Unknown },
            unseen: is_sure.then_some(false),
            ..tester.report(&trial.watch, end)
        };
        match trial.result {
            Ok(run) => {
                (playtest.verdict, playtest.unseen) = (Verdict::Unseen, Some(true));
                playtest.ticks = Some(run.recording.ticks());
                // On the very edge of the goal, rounding decides, and may favour the unseen run by a tick.
                playtest.direct_ticks = playtest.direct_ticks.min(playtest.ticks);
                playtest.tightest = tester.tightest(&trial.watch, &run.track);
                if wants_margin {
                    let twice = 2 * run.recording.ticks() as Moment;
                    let end = ticks.unwrap_or(twice.clamp(tester.usual_ticks(), HOUR));
                    tester.add_safest(&mut playtest, trial.watch, &run, end)?;
                }
                playtest.run = Some(run);
            }
            Err(Failure::Closed(reached)) => {
                let (mut blockade, _) = tester.blockade(&trial.watch, &trial.pace, &reached);
                drop((trial.watch, reached));
                blockade.other_seeds = tester.other_seeds(ticks.unwrap_or(tester.usual_ticks()))?;
                (playtest.at, playtest.blocked) = (Some(blockade.at), Some(blockade));
            }
            Err(Failure::Noticed(cell)) => playtest.at = Some(cell),
        }
        Ok(playtest.worded(navigator, None))
    }
}

/// Searching.
impl<'a> Tester<'a> {
    /// `None` if no player has a goal.
    fn new(navigator: &'a Navigator, seed: u64) -> Option<Self> {
        let sim = Sim::new(navigator.clone(), seed);
        let (agents, all) = (sim.agents(), 0..sim.agents().len());
        let plays = |&it: &usize| agents[it].mode() == Mode::Player && agents[it].goal().is_some();
        let number = [sim.lead()].into_iter().chain(all.clone()).find(plays)?;
        let hunts = |&it: &usize| agents[it].sighting().is_some_and(|it| it.0 == number);
        let (guards, player) = (all.filter(hunts).collect(), Player::new(navigator, &sim, number)?);
        Some(Self { navigator, sim, number, guards, player, way: Vec::new(), direct_ticks: 0 })
    }

    fn agent(&self, number: usize) -> &Agent {
        &self.sim.agents()[number]
    }

    fn watch(&self, guards: &[usize], end: Moment) -> Result<Watch<'a>, PlaytestError> {
        Watch::record(self.navigator.grid(), self.sim.clone(), (self.number, guards), end)
    }

    fn direct_ticks(&mut self) -> Result<Moment, PlaytestError> {
        let (length, mut gone) = (self.way.iter().map(|step| step.length).sum(), 0.0);
        let running = (1..=HOUR).find(|&tick| {
            gone += self.agent(self.number).stride(tick.into());
            gone > length
        });
        // Each step can lose up to a tick, and with a swing that may be the fastest of all.
        let end = 2 * (running.ok_or(PlaytestError::TooLong)? + self.way.len() as Moment + 1);
        let (pace, watch) = (Pace::of(self.agent(self.number), end.min(HOUR)), self.watch(&[], 0)?);
        let plan = Search::new(&watch, &pace, &mut self.player).run()?;
        let (plan, mut sim) = (plan.map_err(|_| PlaytestError::TooLong)?, self.sim.clone());
        sim.hide(self.number);
        Ok(self
            .play(sim, &pace, &plan)
            .map_or(plan.arrival + 1, |it| it.recording.ticks() as Moment))
    }

    fn usual_ticks(&self) -> Moment {
        (3 * self.direct_ticks).clamp(MINUTE, HOUR)
    }

    fn trial(&mut self, end: Moment) -> Result<Trial<'a>, PlaytestError> {
        let (pace, mut watch) =
            (Pace::of(self.agent(self.number), end), self.watch(&self.guards, end)?);
        let mut result = Err(Failure::Noticed(self.player.start.cell));
        for _ in 0..MOST_TRIES {
            let plan = match Search::new(&watch, &pace, &mut self.player).run()? {
                Ok(plan) => plan,
                // The search can miss a gap of less than a tick that a blind run happens to hit.
                Err(reached) => {
                    let start = self.blind_starts(&watch, &pace)?.0.first().copied();
                    let search = Search::new(&watch, &pace, &mut self.player);
                    let Some(plan) = start.and_then(|it| search.blind_run(&self.way, it)) else {
                        return Ok(Trial { pace, watch, result: Err(Failure::Closed(reached)) });
                    };
                    plan
                }
            };
            match self.play(self.sim.clone(), &pace, &plan) {
                Ok(run) => return Ok(Trial { pace, watch, result: Ok(run) }),
                Err((cell, moment)) => {
                    watch.forbid(cell, moment);
                    result = Err(Failure::Noticed(cell));
                }
            }
        }
        Ok(Trial { pace, watch, result })
    }

    /// The last of ever longer trials, and if it has no run, whether it is sure that there is none.
    fn search_until_sure(
        &mut self,
        limit: Option<Moment>,
    ) -> Result<(Trial<'a>, bool), PlaytestError> {
        let mut trial = self.trial(limit.unwrap_or(self.usual_ticks()))?;
        loop {
            let Err(Failure::Closed(reached)) = &trial.result else { return Ok((trial, false)) };
            let (end, groups) = (trial.pace.end(), self.groups(&trial, reached));
            let is_seen_at_once = trial.watch.deadline(self.player.start.cell, 0) == Some(0);
            if is_seen_at_once
                || groups.iter().any(|it| self.closes(it, &trial, reached, limit.is_some()))
            {
                return Ok((trial, true));
            }
            let goes_on = limit.is_none() && self.is_worth_more(&trial, reached, &groups);
            match goes_on.then(|| self.trial((GROWTH * end).min(HOUR))) {
                Some(Ok(longer)) => trial = longer,
                None | Some(Err(_)) => return Ok((trial, false)),
            }
        }
    }

    /// Whether a longer trial may decide it: the player is still getting to new places, or a guard
    /// or a group of them has yet to go through its cycles.
    fn is_worth_more(&self, trial: &Trial<'_>, reached: &Reached, groups: &[Vec<usize>]) -> bool {
        let (Trial { pace, watch, .. }, mut earliest) = (trial, FxHashMap::default());
        for (state, moment) in reached.states(watch, pace) {
            earliest.entry(state).and_modify(|it| *it = moment.min(*it)).or_insert(moment);
        }
        let alone = self.guards.iter().map(std::slice::from_ref);
        let groups = groups.iter().map(Vec::as_slice).chain(alone);
        let mut cycles = groups.filter_map(|group| watch.cycle(group.iter().copied()));
        pace.end() < HOUR
            && watch.bytes() + reached.bytes() <= MOST_BYTES_TO_GO_ON
            && (earliest.values().any(|&moment| moment > pace.end() / 2)
                || watch.has_pending_cycle()
                || cycles.any(|it| it.ticks < HOUR / 2 && it.from + CYCLES * it.ticks > pace.end()))
    }

    /// The sets of guards that may be shown to close the way by themselves. The fewer they are, the
    /// sooner they repeat. None of them makes way for the player, which can't be foreseen.
    fn groups(&self, trial: &Trial<'_>, reached: &Reached) -> Vec<Vec<usize>> {
        let is_steady = |&it: &usize| {
            let hunts_another = self.agent(it).sighting().is_some_and(|it| it.0 != self.number);
            !minds_others(self.agent(it)) && !hunts_another
        };
        if !blockers(&self.sim, self.number).iter().all(is_steady) {
            return Vec::new();
        }
        let (_, closers) = self.blockade(&trial.watch, &trial.pace, reached);
        let stands = |it: usize| trial.watch.cycle([it]).is_some_and(|cycle| cycle.ticks == 1);
        let with = |others: &[usize]| {
            let guards = self.guards.iter().copied().filter(is_steady);
            guards.filter(|it| stands(*it) || others.contains(it)).collect()
        };
        let mut groups =
            [&self.guards, &[][..], &closers[..closers.len().min(1)], &closers].map(with).to_vec();
        groups.sort_by_key(|group: &Vec<_>| (group.len() < self.guards.len(), group.len()));
        groups.dedup();
        groups
    }

    /// Whether some of the guards leave no way: in the trial's time if that `is_limited`, and else ever.
    fn closes(
        &mut self,
        group: &[usize],
        trial: &Trial<'_>,
        reached: &Reached,
        is_limited: bool,
    ) -> bool {
        let Trial { pace, watch, .. } = trial;
        let blockers =
            blockers(&self.sim, self.number).into_iter().filter(|it| !group.contains(it));
        let cycle = watch.cycle(group.iter().copied().chain(blockers));
        // Turns of changing lengths fall in more ways than the search tells apart.
        let is_thorough = !matches!(pace.waits, Waits::SwingingTurns(_))
            || cycle.is_some_and(|it| (it.from, it.ticks) == (0, 1));
        let is_final =
            |reached: &Reached| is_thorough && (is_limited || reached.is_final(pace, cycle));
        if group == self.guards {
            return is_final(reached);
        }
        let is_worth_trying = !group.is_empty() && (is_limited || cycle.is_some());
        let Some(Ok(watch)) = is_worth_trying.then(|| self.watch(group, pace.end())) else {
            return false;
        };
        let found = Search::new(&watch, pace, &mut self.player).run();
        matches!(found, Ok(Err(reached)) if is_final(&reached))
    }

    /// Adds the margin and the safest of the runs that are done before `end`, given the fastest.
    fn add_safest(
        &mut self,
        playtest: &mut Playtest,
        mut watch: Watch<'a>,
        fastest: &UnseenRun,
        end: Moment,
    ) -> Result<(), PlaytestError> {
        watch.record_until(end + MOST_MARGIN + 1)?;
        let (pace, mut most) = (Pace::of(self.agent(self.number), end), MOST_MARGIN);
        let (mut margin, mut run) = (0, UnseenRun { is_best: false, ..fastest.clone() });
        for _ in 0..MOST_TRIES {
            let search = Search::new(&watch, &pace, &mut self.player);
            let Widest { margin: found, plan, is_sure } =
                widest(search, most, fastest.recording.ticks() as Moment);
            let play = |plan| self.play(self.sim.clone(), &pace, &plan);
            match plan.map_or_else(|| Ok(fastest.clone()), play) {
                Ok(played) => {
                    (margin, run) =
                        (found, UnseenRun { is_best: played.is_best && is_sure, ..played });
                    break;
                }
                Err((cell, moment)) => watch.forbid(cell, moment),
            }
            most = found;
        }
        // It goes on as soon as its margin lets it, so it is only pressed for time where it must be.
        let is_set_by_guards = margin < MOST_MARGIN && run.recording.ticks() + 1 < end.into();
        playtest.bottleneck = self.tightest(&watch, &run.track).filter(|_| is_set_by_guards);
        (playtest.margin, playtest.safest_ticks) =
            (Some(margin.into()), Some(run.recording.ticks()));
        playtest.safest = Some(run);
        Ok(())
    }

    /// Plays a plan in a run that has not begun. If it fails, this gives where and when.
    fn play(&self, mut sim: Sim, pace: &Pace, plan: &Plan) -> Result<UnseenRun, (Cell, Moment)> {
        let mut recording = Recording::new(self.navigator.level().clone(), sim.seed());
        let (agent, mut track, mut from) = (self.number, Vec::new(), self.player.start.cell);
        let mut moves = plan.moves.iter().peekable();
        for moment in 0..pace.end() {
            let here = sim.cell_of(&sim.agents()[agent]);
            track.push(sim.agents()[agent].position());
            while let Some(Move { step, .. }) =
                moves.next_if(|it| pace.past(it.start) <= moment + 1)
            {
                let to = step.to.cell;
                let walk = Command::Step { agent, dx: to.x - from.x, dy: to.y - from.y };
                let command =
                    if step.is_portal { Command::TakePortal { agent, to: Some(to) } } else { walk };
                recording.command(&mut sim, command).map_err(|_| (here, moment))?;
                from = to;
            }
            let player = &sim.agents()[agent];
            let is_idle = player.ahead().next().is_none() && player.state() != sim::State::Waiting;
            if pace.has_turns() && is_idle && moves.peek().is_some() {
                let pass = Command::Step { agent, dx: 0, dy: 0 };
                recording.command(&mut sim, pass).map_err(|_| (here, moment))?;
            }
            let events = recording.tick(&mut sim);
            if events.iter().any(|event| event.kind.target() == Some(agent)) {
                return Err((here, moment));
            }
            if events.iter().any(|it| it.agent == agent && it.kind == sim::EventKind::Arrived) {
                return Ok(UnseenRun { recording, track, is_best: plan.is_fastest });
            }
        }
        Err((from, pace.end() - 1))
    }
}

/// Reporting.
impl<'a> Tester<'a> {
    /// A report with the exposure, for a goal that can't be reached.
    fn report(&self, watch: &Watch<'_>, end: Moment) -> Playtest {
        let size = self.navigator.grid().size();
        let share = |x, y| (watch.exposure(Cell::new(x, y)) as f64 / f64::from(end)) as f32;
        let row = |y| (0..size.width()).map(|x| share(x, y)).collect();
        Playtest {
            unseen: Some(false),
            verdict: Verdict::Unreachable,
            summary: String::new(),
            details: String::new(),
            margin: None,
            safest_ticks: None,
            bottleneck: None,
            ticks: None,
            direct_ticks: None,
            blind_share: 0.0,
            seed: self.sim.seed(),
            ticks_searched: end.into(),
            tightest: None,
            at: None,
            blocked: None,
            chokepoints: Vec::new(),
            exposure: (0..size.height()).map(row).collect(),
            player: self.number,
            run: None,
            safest: None,
        }
    }

    /// The moments at which a blind run can set off and go unseen, and how many were tried.
    fn blind_starts(
        &mut self,
        watch: &Watch<'a>,
        pace: &Pace,
    ) -> Result<(Vec<Moment>, usize), PlaytestError> {
        let (nobody, way) = (self.watch(&[], 0)?, &self.way);
        let starts = std::iter::successors(Some(0), |&it| Some(pace.wait(it, it + 1)));
        let mut starts: Vec<_> = starts.take_while(|&it| it < pace.end()).collect();
        // The last ones would only run out of time.
        let alone = Search::new(&nobody, pace, &mut self.player);
        starts.truncate(starts.partition_point(|&it| alone.blind_run(way, it).is_some()).max(1));
        let starts =
            starts.iter().copied().step_by(1 + starts.len() * way.len() / MOST_BLIND_STEPS);
        let search = Search { watch, ..alone };
        Ok((
            starts.clone().filter(|&it| search.blind_run(way, it).is_some()).collect(),
            starts.len(),
        ))
    }

    /// Where the shortest way is closed, and the numbers of the guards that close it.
    fn blockade(
        &self,
        watch: &Watch<'_>,
        pace: &Pace,
        reached: &Reached,
    ) -> (Blockade, Vec<usize>) {
        let states: Vec<_> =
            [self.player.start].into_iter().chain(self.way.iter().map(|it| it.to)).collect();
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
            let moments = (0..end).step_by(1 + end as usize / CLOSING_MOMENTS);
            for guard in moments.flat_map(|moment| watch.guards_of(state.cell, moment)) {
                *counts.entry(guard).or_insert(0usize) += 1;
            }
        }
        let mut numbers: Vec<_> = counts.keys().copied().collect();
        numbers.sort_by_key(|guard| Reverse(counts[guard]));
        let guards = numbers.iter().map(|&it| self.agent(it).name().to_owned()).collect();
        let furthest = furthest.map(|index| states[index].cell);
        (Blockade { furthest, at: beyond[0].cell, guards, other_seeds: Vec::new() }, numbers)
    }

    /// If guards go by chance, what the next few seeds give in so many ticks.
    fn other_seeds(&mut self, end: Moment) -> Result<Vec<OtherSeed>, PlaytestError> {
        let goes_by_chance = |agent: &Agent| {
            matches!(agent.mode(), Mode::Walk | Mode::Crowd) || agent.spec().swing.amount > 0.0
        };
        let agents = self.guards.iter().copied().chain(blockers(&self.sim, self.number));
        let count =
            if agents.map(|it| self.agent(it)).any(goes_by_chance) { OTHER_SEEDS } else { 0 };
        let first = self.sim.seed();
        let try_seed = |seed| {
            self.sim = Sim::new(self.navigator.clone(), seed);
            Ok(OtherSeed {
                seed,
                ticks: self.trial(end)?.result.ok().map(|it| it.recording.ticks()),
            })
        };
        (1..=count).map(|more| first.wrapping_add(more)).map(try_seed).collect()
    }

    fn tightest(&self, watch: &Watch<'_>, track: &[Point]) -> Option<Tightest> {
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
