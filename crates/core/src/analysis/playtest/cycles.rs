//! When the guards' rounds repeat.

use rustc_hash::FxHashMap;

use super::intervals::Moment;
use crate::grid::Keys;
use crate::level::{Mode, Place};
use crate::sim::{Agent, Sim};

/// A repeating pattern: from moment `from` on, some agents do what they did `ticks` before.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cycle {
    pub(super) from: Moment,
    pub(super) ticks: Moment,
    /// False if a lap takes no whole number of ticks, so that it only repeats to within one.
    pub(super) is_exact: bool,
}

impl Cycle {
    /// The cycle of agents that stand still, or of none.
    pub(super) const NONE: Self = Self { from: 0, ticks: 1, is_exact: true };

    /// The combined cycle of two. `None` if one is not exact and both move, since they then drift
    /// apart.
    pub(super) fn with(self, other: Self) -> Option<Self> {
        let is_exact = self.is_exact && other.is_exact;
        let has_one_lap = self.ticks == 1 || other.ticks == 1;
        let (mut divisor, mut rest) = (self.ticks, other.ticks);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let ticks = (self.ticks / divisor).checked_mul(other.ticks)?;
        (is_exact || has_one_lap).then(|| Self { from: self.from.max(other.from), ticks, is_exact })
    }
}

/// Whether an agent's way depends on where the player is, even before it has seen it.
pub(super) fn avoids_others(agent: &Agent) -> bool {
    (agent.spec().avoid || agent.mode() == Mode::Potential) && !agent.is_still()
}

/// How far a patrol has got in its lap, and the keys that it holds.
type Stage = (usize, Keys);

/// Follows one agent through a run until it repeats itself.
#[derive(Default)]
pub(super) struct CycleFinder {
    /// The cycle of the agent's movement, apart from its sweep.
    cycle: Option<Cycle>,
    /// The period of its sweep in ticks, or 1 if that makes no difference.
    sweep: Moment,
    /// Whether it has no cycle yet, but must come to one.
    pub(super) is_pending: bool,
    visits: usize,
    /// When it was first at each stage with a position and a heading, in millionths.
    exact: FxHashMap<(Stage, [i64; 3]), Moment>,
    /// When it was at each stage for the second time. The first time may be on its way to its beat.
    rough: FxHashMap<Stage, Option<Moment>>,
}

impl CycleFinder {
    pub(super) fn new(agent: &Agent) -> Self {
        // A sweep changes nothing for one who sees all round, or who only stands in the way.
        let turns_view = agent.sighting().is_some() && agent.spec().cone < 360.0;
        Self { sweep: if turns_view { agent.sweep_ticks() } else { 1 }, ..Self::default() }
    }

    /// The cycle of its walk and its sweep together, once that is known.
    pub(super) fn cycle(&self) -> Option<Cycle> {
        self.cycle?.with(Cycle { ticks: self.sweep, ..Cycle::NONE })
    }

    /// Records the state of agent `number` at a moment, and looks for a repeat.
    pub(super) fn note(&mut self, sim: &Sim, number: usize, moment: Moment) {
        if self.cycle.is_some_and(|cycle| cycle.is_exact) {
            return;
        }
        let agent = &sim.agents()[number];
        // A member of a crowd steps aside for others, even once it has arrived.
        let is_independent = agent.mode() != Mode::Crowd && !avoids_others(agent);
        if sim.is_settled() || is_independent && agent.is_still() {
            (self.cycle, self.is_pending) = (Some(Cycle { from: moment, ..Cycle::NONE }), false);
            return;
        }
        let (visits, lap) = agent.patrol_visits();
        if visits == 0 {
            self.is_pending = is_independent && agent.goal().is_some();
        }
        if std::mem::replace(&mut self.visits, visits) == visits {
            return;
        }
        if is_independent && has_constant_lap(sim, agent) {
            self.note_leg(agent, (visits % lap, agent.keys()), moment);
            self.is_pending = self.cycle.is_none();
        }
    }

    fn note_leg(&mut self, agent: &Agent, stage: Stage, moment: Moment) {
        let pose = [agent.position().x, agent.position().y, agent.heading()];
        let pose = pose.map(|number| (number * 1e6).round() as i64);
        let first = *self.exact.entry((stage, pose)).or_insert(moment);
        let second = self.rough.entry(stage).and_modify(|it| _ = it.get_or_insert(moment));
        let second = second.or_default().unwrap_or(moment);
        if first < moment {
            self.cycle = Some(Cycle { from: first, ticks: moment - first, is_exact: true });
        } else if self.cycle.is_none() && second + Sim::TICKS_PER_SECOND <= moment {
            self.cycle = Some(Cycle { from: second, ticks: moment - second, is_exact: false });
        }
    }
}

/// Whether a patrol's lap is the same whenever it begins.
fn has_constant_lap(sim: &Sim, agent: &Agent) -> bool {
    let (navigator, spec) = (sim.navigator(), agent.spec());
    let sways = |place: &Place| {
        let id = navigator.find_place(place).and_then(|cell| navigator.waypoint_id_at(cell));
        let written = id.and_then(|id| navigator.written_waypoint(id));
        written.is_some_and(crate::level::WaypointSpec::sways)
    };
    spec.swing.amount == 0.0 && !spec.patrol.iter().filter(|it| it.name().is_some()).any(sways)
}
