//! Takes a playtest through its steps, and puts its report together.

use super::intervals::Moment;
use super::tester::{Failure, HOUR, MINUTE, Tester};
use super::watch::Watch;
use super::{Playtest, PlaytestError, Verdict, chokepoints};
use crate::grid::Cell;
use crate::navigator::Navigator;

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
        if ticks.is_some_and(|ticks| ticks > Self::MAX_TICKS) {
            return Err(PlaytestError::TooLong);
        }
        let ticks = ticks.map(|ticks| (ticks as Moment).max(1));
        let mut tester = Tester::new(navigator, seed).ok_or(PlaytestError::NoPlayer)?;
        match tester.player.shortest()? {
            Ok(way) => tester.set_way(way)?,
            Err(reason) => {
                let end = ticks.unwrap_or(MINUTE);
                let playtest = Self::of_exposure(&tester, &tester.watch(&tester.guards, end)?, end);
                return Ok(Self { at: reason.cell(), ..playtest }.worded(navigator, Some(&reason)));
            }
        }
        let (trial, is_sure) = tester.search_until_sure(ticks)?;
        let (safe, all) = tester.blind_starts(&trial.watch, &trial.pace)?;
        let mut playtest = Self {
            direct_ticks: Some(tester.direct_ticks.into()),
            blind_share: safe.len() as f64 / all as f64,
            chokepoints: chokepoints::along(&mut tester.player, &tester.way)?,
            verdict: if is_sure { Verdict::Watched } else { Verdict::Unknown },
            unseen: is_sure.then_some(false),
            ..Self::of_exposure(&tester, &trial.watch, trial.pace.end())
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
            Err(Failure::Closed(ref reached)) => {
                let (mut blockade, _) = tester.blockade(&trial, reached);
                // The trials of other seeds need its memory.
                drop(trial);
                blockade.other_seeds = tester.other_seeds(ticks.unwrap_or(tester.usual_ticks()))?;
                (playtest.at, playtest.blocked) = (Some(blockade.at), Some(blockade));
            }
            Err(Failure::Noticed(cell)) => playtest.at = Some(cell),
        }
        Ok(playtest.worded(navigator, None))
    }

    /// A report that has only the exposure, as for a goal that can't be reached.
    fn of_exposure(tester: &Tester<'_>, watch: &Watch<'_>, end: Moment) -> Self {
        let (size, game) = (tester.navigator.grid().size(), tester.navigator.level().whole_game());
        let share = |x, y| (watch.exposure(Cell::new(x, y)) as f64 / f64::from(end)) as f32;
        let row = |y| (0..size.width()).map(|x| share(x, y)).collect();
        Self {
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
            seed: tester.sim.seed(),
            ticks_searched: end.into(),
            tightest: None,
            at: None,
            blocked: None,
            chokepoints: Vec::new(),
            exposure: (0..size.height()).map(row).collect(),
            maps: game.map(|game| game.maps.clone()).unwrap_or_default(),
            player: tester.player_number,
            run: None,
            safest: None,
        }
    }
}
