//! A run's history: its recording, its log, and the checkpoints from which any moment is run again.

use std::sync::Arc;

use bungalow::level::{Edit, LevelError};
use bungalow::navigator::Navigator;
use bungalow::sim::{Command, CommandError, Event, Recording, Refusal, Sim};

use super::log::Log;
use super::play::Play;
use super::ticks::Clock;

/// The bytes that a run's checkpoints may take.
const CHECKPOINT_BYTES: usize = 32 << 20;

/// All that has happened in a run. A moment is a number of ticks, and comes before the commands
/// and edits that followed the last of them.
#[derive(Debug)]
pub(crate) struct Timeline {
    /// The run's inputs. It is shared with jobs on other threads, and copied on write.
    recording: Arc<Recording>,
    pub(crate) log: Log,
    checkpoints: Checkpoints,
    /// The tick up to which the log and the checkpoints are filled in. It is the recording's end,
    /// except while a recording from a file is first played.
    known: u64,
    /// The ticks at which the level was edited.
    edits: Vec<u64>,
}

impl Timeline {
    pub(super) fn of(recording: Recording) -> Self {
        Self {
            recording: Arc::new(recording),
            log: Log::default(),
            checkpoints: Checkpoints::default(),
            known: 0,
            edits: Vec::new(),
        }
    }

    /// An empty timeline, for a run that is at its start.
    pub(super) fn new(sim: &Sim, seed: u64) -> Self {
        Self::of(Recording::new(sim.navigator().level().clone(), seed))
    }

    pub(crate) fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(crate) fn end(&self) -> u64 {
        self.recording.ticks()
    }

    pub(super) fn command(&mut self, sim: &mut Sim, command: Command) -> Result<(), CommandError> {
        Arc::make_mut(&mut self.recording).command(sim, command)
    }

    pub(super) fn apply(&mut self, sim: &mut Sim, edit: Edit) -> Result<Edit, LevelError> {
        let locked = locked_doors(sim);
        let undo = Arc::make_mut(&mut self.recording).apply(sim, edit)?;
        self.note_edit(locked, sim);
        Ok(undo)
    }

    pub(super) fn tick(&mut self, sim: &mut Sim) -> Vec<Event> {
        let events = Arc::make_mut(&mut self.recording).tick(sim);
        self.note_tick(&events, sim);
        events
    }

    pub(super) fn fork(&self, sim: &Sim) -> Fork {
        Fork { sim: sim.clone(), recording: Arc::clone(&self.recording) }
    }

    /// Goes on with a fork in place of the run that it was made from.
    pub(super) fn adopt(&mut self, sim: &mut Sim, fork: Fork) {
        let (locked, revision) = (locked_doors(sim), sim.navigator().revision());
        (*sim, self.recording) = (fork.sim, fork.recording);
        if sim.navigator().revision() != revision {
            self.note_edit(locked, sim);
        }
    }

    /// Runs a tick as it was recorded. An error is what had to be left out of it.
    pub(super) fn replay_tick(&mut self, sim: &mut Sim) -> Result<(), Refusal> {
        let is_new = sim.ticks() == self.known;
        let (locked, revision) = (locked_doors(sim), sim.navigator().revision());
        let outcome = self.recording.feed(sim);
        if is_new && sim.navigator().revision() != revision {
            self.note_edit(locked, sim);
        }
        let events = sim.tick();
        if is_new {
            self.note_tick(&events, sim);
        }
        outcome
    }

    /// Notes an edit that has just been made, given how many doors were locked before it.
    fn note_edit(&mut self, locked: usize, sim: &Sim) {
        self.edits.push(sim.ticks());
        self.log.note_edit(sim.ticks() + 1, locked, locked_doors(sim));
    }

    pub(super) fn note_tick(&mut self, events: &[Event], sim: &Sim) {
        self.log.note_events(events, sim);
        self.checkpoints.offer(sim);
        self.known = sim.ticks();
    }

    /// Whether the quickest way from tick `from` to tick `to` is to keep running, and not to
    /// restore a checkpoint.
    pub(super) fn is_on_the_way(&self, from: u64, to: u64) -> bool {
        (self.checkpoints.tick_before(to)..=to).contains(&from)
    }

    /// Returns a job for another thread, which takes a copy of `sim` to `moment`, or as near as the
    /// log goes. It restores the last checkpoint before that, and replays the ticks since.
    pub(super) fn rewinding(
        &self,
        sim: &Sim,
        moment: u64,
    ) -> impl FnOnce() -> Result<Rewound, LevelError> + use<> {
        let (tick, json) = self.checkpoints.latest(moment).cloned().unwrap_or_default();
        let between = tick.min(sim.ticks())..=tick.max(sim.ticks());
        let is_edited = self.edits.iter().any(|tick| between.contains(tick));
        let (Fork { mut sim, recording }, end) = (self.fork(sim), moment.min(self.known));
        move || {
            let run = serde_json::from_slice(&json).ok();
            let is_remade = is_edited || run.as_ref().is_none_or(|run| sim.restore(run).is_err());
            if is_remade {
                let on_level_then = |run| {
                    let navigator = Navigator::new(recording.level_at(tick)).ok()?;
                    let mut sim = Sim::new(navigator, recording.seed());
                    sim.restore(run).is_ok().then_some(sim)
                };
                sim = run.as_ref().and_then(on_level_then).map_or_else(|| recording.start(), Ok)?;
            }
            while sim.ticks() < end {
                // A refused input was reported when it was first played.
                _ = recording.feed(&mut sim);
                sim.tick();
            }
            Ok(Rewound { sim, has_new_navigator: is_remade })
        }
    }

    /// Forgets what came after a moment.
    pub(super) fn truncate(&mut self, moment: u64) {
        Arc::make_mut(&mut self.recording).truncate(moment);
        self.log.truncate(moment);
        self.checkpoints.retain(|tick| tick <= moment);
        self.edits.retain(|&tick| tick < moment);
        self.known = moment;
    }
}

/// A copy of a run that has been taken to an earlier or a later moment.
pub(super) struct Rewound {
    pub(super) sim: Sim,
    /// Whether the run had to be rebuilt on a new navigator, which voids all that was derived from
    /// the old one.
    pub(super) has_new_navigator: bool,
}

/// A copy of a run with its recording, to be changed on another thread.
pub(super) struct Fork {
    pub(super) sim: Sim,
    recording: Arc<Recording>,
}

impl Fork {
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Recording, &mut Sim) -> T) -> T {
        change(Arc::make_mut(&mut self.recording), &mut self.sim)
    }
}

fn locked_doors(sim: &Sim) -> usize {
    sim.navigator().level().settings().locked.len()
}

/// The state of a look at the past: what is set aside meanwhile, and where it is heading.
pub(crate) struct Past {
    /// The run as it was left. Its level is the author's, which is what is saved and recovered.
    pub(super) present: Sim,
    pub(super) chosen: usize,
    pub(super) play: Play,
    /// The present run's timeline, set aside while a recording or the ghost is shown.
    pub(super) own_timeline: Option<Timeline>,
    /// Whether the recording on show is the playtest's unseen run.
    pub(crate) is_of_ghost: bool,
    /// A second copy of the run, which plays a recording ahead of what is shown, to fill in the
    /// log.
    pub(super) lookahead: Option<Sim>,
    /// The moment to show. On a slow level it takes some frames to get there.
    pub(crate) target: u64,
    pub(crate) clock: Clock,
}

impl Past {
    pub(super) fn new(present: Sim, chosen: usize, play: Play) -> Self {
        Self {
            target: present.ticks(),
            present,
            chosen,
            play,
            own_timeline: None,
            is_of_ghost: false,
            lookahead: None,
            clock: Clock::PAUSED,
        }
    }

    pub(crate) const fn is_of_file(&self) -> bool {
        self.own_timeline.is_some()
    }
}

/// Saved states of the run at evenly spaced ticks. When they outgrow the budget, every other one is
/// dropped.
#[derive(Debug)]
struct Checkpoints {
    /// Each checkpoint's tick, and its `Run` as JSON, which makes its size known to the byte.
    saved: Vec<(u64, Box<[u8]>)>,
    /// The ticks from one to the next.
    spacing: u64,
    budget: usize,
    bytes: usize,
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self {
            saved: Vec::new(),
            spacing: Sim::TICKS_PER_SECOND.into(),
            budget: CHECKPOINT_BYTES,
            bytes: 0,
        }
    }
}

impl Checkpoints {
    /// Saves a run that has just had a tick, if that is due.
    fn offer(&mut self, sim: &Sim) {
        if !sim.ticks().is_multiple_of(self.spacing) {
            return;
        }
        let Ok(json) = serde_json::to_vec(&sim.save()) else { return };
        self.bytes += json.len();
        self.saved.push((sim.ticks(), json.into()));
        while self.bytes > self.budget {
            self.spacing *= 2;
            let spacing = self.spacing;
            self.retain(|tick| tick.is_multiple_of(spacing));
        }
    }

    fn retain(&mut self, is_kept: impl Fn(u64) -> bool) {
        self.saved.retain(|saved| is_kept(saved.0));
        self.bytes = self.saved.iter().map(|saved| saved.1.len()).sum();
    }

    fn latest(&self, tick: u64) -> Option<&(u64, Box<[u8]>)> {
        self.saved[..self.saved.partition_point(|saved| saved.0 <= tick)].last()
    }

    /// The tick of the last checkpoint at or before `tick`, or 0 if there is none.
    fn tick_before(&self, tick: u64) -> u64 {
        self.latest(tick).map_or(0, |saved| saved.0)
    }
}

#[cfg(test)]
mod tests {
    use bungalow::formats;

    use super::*;

    #[test]
    fn an_hour_keeps_within_the_budget_and_leaves_no_long_gap() {
        let mut sim = Sim::new(Navigator::new(formats::parse("@..").unwrap()).unwrap(), 0);
        let budget = 100 * serde_json::to_vec(&sim.save()).unwrap().len();
        let mut checkpoints = Checkpoints { budget, ..Checkpoints::default() };
        for _ in 0..180_000 {
            sim.tick();
            checkpoints.offer(&sim);
            assert!(checkpoints.bytes <= budget);
        }
        assert!(checkpoints.saved.iter().map(|saved| saved.1.len()).sum::<usize>() <= budget);
        // With room for about a hundred, halving leaves at least forty.
        for tick in (4500..180_000).step_by(997) {
            assert!(tick - checkpoints.tick_before(tick) < 180_000 / 40);
        }
    }
}
