//! A survey of a level: its playtest and the rooms in reach, and how an edit has changed those.

use std::collections::HashMap;

use bungalow::analysis::{Playtest, PlaytestError, Tightest, UnseenRun, Verdict};
use bungalow::grid::Cell;
use bungalow::level::{Level, Mode, listing};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::Outcome;
use bungalow::sim::Sim;

use super::ticks;

/// A way to a room that grows by less than this cost is not worth a remark.
const DETOUR: f64 = 3.0;

/// The playtest of one revision of a level, and what its rooms cost to reach. Its sentences are
/// made on the survey's thread too, since naming a place may need the rooms to be found.
pub(crate) struct Survey {
    pub(crate) playtest: Result<Playtest, PlaytestError>,
    /// The verdict in a few words.
    pub(crate) summary: String,
    /// The verdict in sentences.
    pub(crate) explanation: String,
    /// The start of the player, or else of the lead agent, and its cost to each cell that it can reach.
    reach: Option<(Cell, HashMap<Cell, f64>)>,
    rooms: Vec<(String, Cell)>,
}

/// Whether a level has a player with a goal, and so can be playtested.
pub(super) fn is_winnable(level: &Level) -> bool {
    level.settings().agents.iter().any(|agent| agent.mode == Mode::Player && agent.goal.is_some())
}

impl Survey {
    pub(super) fn new(navigator: &Navigator, seed: u64, includes_rooms: bool) -> Self {
        let playtest = if is_winnable(navigator.level()) {
            Playtest::new(navigator, seed, None)
        } else {
            Err(PlaytestError::NoPlayer)
        };
        let (summary, explanation) = match &playtest {
            Ok(playtest) => (playtest.summary.clone(), explanation(playtest)),
            Err(error) => ("no verdict".to_owned(), format!("No playtest: {error}.")),
        };
        let reach = includes_rooms.then(|| Sim::new(navigator.clone(), seed)).and_then(|sim| {
            let player = &sim.agents()[playtest.as_ref().map_or(sim.lead(), |it| it.player)];
            let (start, options) = (sim.cell_of(player), sim.route_options(player).turn_cost(0.0));
            Some((start, costs_within(navigator, start, f64::INFINITY, &options)?))
        });
        let rooms = if reach.is_some() { navigator.rooms() } else { &[] };
        let rooms = rooms.iter().map(|room| (room.name.clone(), room.cell)).collect();
        Self { playtest, summary, explanation, reach, rooms }
    }

    /// Whether there is an unseen run, if that is known.
    pub(super) fn unseen(&self) -> Option<bool> {
        self.playtest.as_ref().ok()?.unseen
    }

    fn cost(&self, cell: Cell) -> Option<f64> {
        self.reach.as_ref()?.1.get(&cell).copied()
    }

    /// The rooms that the player can't reach here, and can in another survey. They are matched by
    /// cell, since an edit may give the rooms that are found other names.
    fn rooms_lost_from(&self, other: &Self) -> Vec<&str> {
        let is_lost = |cell| self.cost(cell).is_none() && other.cost(cell).is_some();
        let lost = self.rooms.iter().filter(|room| is_lost(room.1));
        lost.map(|room| room.0.as_str()).collect()
    }

    /// The route that matters most of those that have changed: the one to the goal, or else the
    /// one to a room that has grown most.
    fn route_change(&self, old: &Self) -> Option<String> {
        let direct = |survey: &Self| survey.playtest.as_ref().ok()?.direct_ticks.map(ticks::short);
        if let Some((now, was)) = direct(self).zip(direct(old)).filter(|(now, was)| now != was) {
            return Some(format!("The direct run takes {now} (was {was})."));
        }
        if self.reach.as_ref()?.0 != old.reach.as_ref()?.0 {
            return None;
        }
        let (room, now, was) = (self.rooms.iter())
            .filter_map(|(room, cell)| Some((room, self.cost(*cell)?, old.cost(*cell)?)))
            .filter(|(_, now, was)| now - was >= DETOUR)
            .max_by(|a, b| (a.1 - a.2).total_cmp(&(b.1 - b.2)))?;
        Some(format!("The way to {room} costs {now:.0} (was {was:.0})."))
    }

    /// What has changed that matters, in sentences.
    pub(super) fn changes_since(&self, old: &Self) -> String {
        let rooms = |label: &str, names: Vec<&str>| {
            (!names.is_empty()).then(|| format!("{label}: {}.", listing(names)))
        };
        let verdict = (self.summary != old.summary)
            .then(|| format!("Now {} (was {}).", self.summary, old.summary));
        let changes = [
            verdict,
            rooms("Cut off", self.rooms_lost_from(old)),
            rooms("In reach again", old.rooms_lost_from(self)),
            self.route_change(old),
        ];
        changes.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn explanation(playtest: &Playtest) -> String {
    let Playtest { summary, details, .. } = playtest;
    match playtest.verdict {
        Verdict::Unseen => details.clone(),
        Verdict::Unknown => format!("Can't tell if there is an unseen run. {details}"),
        Verdict::Unreachable => format!("There is {summary}."),
        Verdict::Watched => format!("No unseen run. {details}"),
    }
}

/// What getting to each cell costs, up to a limit. `None` if there are too many keys to tell.
pub(crate) fn costs_within(
    navigator: &Navigator,
    from: Cell,
    cost: f64,
    options: &RouteOptions,
) -> Option<HashMap<Cell, f64>> {
    let reach = navigator.reach(from, cost, options).ok()?;
    (reach.outcome() != Outcome::OverLimit).then(|| reach.cells().iter().copied().collect())
}

/// The latest survey, and which run the ghost makes. It is kept apart from `Insights`, which are
/// dropped whenever the navigator is swapped for a look at the past.
#[derive(Default)]
pub(crate) struct Fairness {
    /// The last survey that was finished, which is shown while the next is worked out.
    pub(crate) latest: Option<Survey>,
    /// Whether `latest` is of the level as it is now.
    pub(super) is_current: bool,
    /// Whether the ghost makes the fastest run, and not the safest.
    pub(crate) is_ghost_fastest: bool,
}

impl Fairness {
    pub(crate) fn current(&self) -> Option<&Survey> {
        self.latest.as_ref().filter(|_| self.is_current)
    }

    pub(crate) fn playtest(&self) -> Option<&Playtest> {
        self.current()?.playtest.as_ref().ok()
    }

    /// The run that the ghost makes, and its tightest moment.
    pub(crate) fn ghost(&self) -> Option<(&UnseenRun, Option<&Tightest>)> {
        let Playtest { run, tightest, safest, bottleneck, .. } = self.playtest()?;
        let (run, tightest) =
            if self.is_ghost_fastest { (run, tightest) } else { (safest, bottleneck) };
        Some((run.as_ref()?, tightest.as_ref()))
    }
}
