//! Searches one level with one seed for a given time, and plays each run that it finds in the
//! simulation.

use super::intervals::Moment;
use super::pace::Pace;
use super::player::{Player, Step};
use super::search::{Move, Reached, Search, UnseenWay};
use super::watch::{Watch, blockers};
use super::{Playtest, PlaytestError, UnseenRun};
use crate::grid::Cell;
use crate::level::Mode;
use crate::navigator::Navigator;
use crate::sim::{Agent, Command, EventKind, Recording, Sim, State};

pub(super) const MINUTE: Moment = 60 * Sim::TICKS_PER_SECOND;
pub(super) const HOUR: Moment = Playtest::MAX_TICKS as Moment;
/// How often a run that fails when played is searched for again, with that failure known.
pub(super) const MAX_TRIES: usize = 24;
/// The most steps in all the blind runs together. Above this, their starts are sampled evenly.
const MAX_BLIND_STEPS: usize = 4_000_000;

pub(super) struct Tester<'a> {
    pub(super) navigator: &'a Navigator,
    /// A run that has not begun.
    pub(super) sim: Sim,
    /// The player's number among the agents.
    pub(super) player_number: usize,
    /// The numbers of the agents that hunt the player.
    pub(super) guards: Vec<usize>,
    /// The numbers of the agents, other than the player, whose bodies block sight.
    pub(super) blockers: Vec<usize>,
    pub(super) player: Player<'a>,
    /// The shortest way to the goal, and how long that takes.
    pub(super) way: Vec<Step>,
    pub(super) direct_ticks: Moment,
}

/// One search up to a time limit, with its result.
pub(super) struct Trial<'a> {
    pub(super) pace: Pace,
    pub(super) watch: Watch<'a>,
    pub(super) result: Result<UnseenRun, Failure>,
}

pub(super) enum Failure {
    /// There is no run in that time.
    Closed(Reached),
    /// Every run that was found was noticed when it was played. The last was noticed on this cell.
    Noticed(Cell),
}

impl<'a> Tester<'a> {
    /// `None` if no player has a goal.
    pub(super) fn new(navigator: &'a Navigator, seed: u64) -> Option<Self> {
        let sim = Sim::new(navigator.clone(), seed);
        let (agents, all) = (sim.agents(), 0..sim.agents().len());
        let plays = |&it: &usize| agents[it].mode() == Mode::Player && agents[it].goal().is_some();
        let number = [sim.lead()].into_iter().chain(all.clone()).find(plays)?;
        let hunts = |&it: &usize| agents[it].sighting().is_some_and(|it| it.0 == number);
        let (guards, blockers) = (all.filter(hunts).collect(), blockers(&sim, number));
        let player = Player::new(navigator, &sim, number)?;
        Some(Self {
            navigator,
            sim,
            player_number: number,
            guards,
            blockers,
            player,
            way: Vec::new(),
            direct_ticks: 0,
        })
    }

    pub(super) fn agent(&self, number: usize) -> &Agent {
        &self.sim.agents()[number]
    }

    pub(super) fn pace(&self, end: Moment) -> Pace {
        Pace::of(self.agent(self.player_number), end)
    }

    pub(super) fn watch(&self, guards: &[usize], end: Moment) -> Result<Watch<'a>, PlaytestError> {
        Watch::record(self.navigator.grid(), self.sim.clone(), self.player_number, guards, end)
    }

    /// Stores the shortest way, and times the fastest run if there were no guards.
    pub(super) fn set_way(&mut self, way: Vec<Step>) -> Result<(), PlaytestError> {
        let (length, mut gone) = (way.iter().map(|step| step.length).sum(), 0.0);
        let running = (1..=HOUR).find(|&tick| {
            gone += self.agent(self.player_number).stride(tick.into());
            gone > length
        });
        // Each step can lose up to a tick, and with a swing that may be the fastest of all.
        let end = 2 * (running.ok_or(PlaytestError::TooLong)? + way.len() as Moment + 1);
        let (pace, watch) = (self.pace(end.min(HOUR)), self.watch(&[], 0)?);
        let plan = Search::new(&watch, &pace, &mut self.player).run()?;
        let plan = plan.map_err(|_| PlaytestError::TooLong)?;
        let mut sim = self.sim.clone();
        sim.hide(self.player_number);
        let played = self.play(sim, &pace, &plan).map(|run| run.recording.ticks() as Moment);
        (self.way, self.direct_ticks) = (way, played.unwrap_or(plan.arrival + 1));
        Ok(())
    }

    /// The time that is searched first: a minute, or three times the direct run.
    pub(super) fn usual_ticks(&self) -> Moment {
        (3 * self.direct_ticks).clamp(MINUTE, HOUR)
    }

    pub(super) fn trial(&mut self, end: Moment) -> Result<Trial<'a>, PlaytestError> {
        let (pace, mut watch) = (self.pace(end), self.watch(&self.guards, end)?);
        let mut result = Err(Failure::Noticed(self.player.start.cell));
        for _ in 0..MAX_TRIES {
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

    /// The moments at which a blind run can set off and go unseen, and how many were tried.
    pub(super) fn blind_starts(
        &mut self,
        watch: &Watch<'a>,
        pace: &Pace,
    ) -> Result<(Vec<Moment>, usize), PlaytestError> {
        let (nobody, way) = (self.watch(&[], 0)?, &self.way);
        let starts = std::iter::successors(Some(0), |&it| Some(pace.wait(it, it + 1)));
        let mut starts: Vec<_> = starts.take_while(|&it| it < pace.end()).collect();
        // Leave out the starts that are too late to reach the goal even with no guards.
        let alone = Search::new(&nobody, pace, &mut self.player);
        starts.truncate(starts.partition_point(|&it| alone.blind_run(way, it).is_some()).max(1));
        let spacing = 1 + starts.len() * way.len() / MAX_BLIND_STEPS;
        let search = Search { watch, ..alone };
        let tried = starts.into_iter().step_by(spacing);
        let count = tried.len();
        Ok((tried.filter(|&it| search.blind_run(way, it).is_some()).collect(), count))
    }

    /// Plays a plan in a run that has not begun. If it fails, this gives where and when.
    pub(super) fn play(
        &self,
        mut sim: Sim,
        pace: &Pace,
        plan: &UnseenWay,
    ) -> Result<UnseenRun, (Cell, Moment)> {
        let mut recording = Recording::new(self.navigator.level().clone(), sim.seed());
        let agent = self.player_number;
        let mut from = self.player.start.cell;
        let mut track = Vec::new();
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
            let is_idle = player.ahead().next().is_none() && player.state() != State::Waiting;
            if pace.has_turns() && is_idle && moves.peek().is_some() {
                let pass = Command::Step { agent, dx: 0, dy: 0 };
                recording.command(&mut sim, pass).map_err(|_| (here, moment))?;
            }
            let events = recording.tick(&mut sim);
            if events.iter().any(|event| event.kind.target() == Some(agent)) {
                return Err((here, moment));
            }
            if events.iter().any(|it| it.agent == agent && it.kind == EventKind::Arrived) {
                return Ok(UnseenRun { recording, track, is_best: plan.is_fastest });
            }
        }
        Err((from, pace.end() - 1))
    }
}
