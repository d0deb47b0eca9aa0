//! A run's history: its recording, its log, and the checkpoints from which any moment is run again.

use bungalow::level::{Edit, LevelError};
use bungalow::navigator::Navigator;
use bungalow::sim::{Command, CommandError, Event, Recording, Refusal, Sim};

use super::checkpoints::Checkpoints;
use super::log::Log;

/// A moment is a number of ticks. It comes before the commands and edits that followed the last of them.
#[derive(Debug)]
pub(in crate::tui) struct Timeline {
    recording: Recording,
    pub(in crate::tui) log: Log,
    checkpoints: Checkpoints,
    /// How far the log and the checkpoints go: to the end, unless the recording is from a file.
    known: u64,
    /// The ticks at which the level was edited.
    edits: Vec<u64>,
}

impl Timeline {
    pub(super) fn of(recording: Recording) -> Self {
        Self {
            recording,
            log: Log::default(),
            checkpoints: Checkpoints::default(),
            known: 0,
            edits: Vec::new(),
        }
    }

    /// For a run that is at its start.
    pub(super) fn new(sim: &Sim, seed: u64) -> Self {
        Self::of(Recording::new(sim.navigator().level().clone(), seed))
    }

    pub(in crate::tui) const fn recording(&self) -> &Recording {
        &self.recording
    }

    pub(in crate::tui) const fn end(&self) -> u64 {
        self.recording.ticks()
    }

    pub(super) fn command(&mut self, sim: &mut Sim, command: Command) -> Result<(), CommandError> {
        self.recording.command(sim, command)
    }

    pub(super) fn apply(&mut self, sim: &mut Sim, edit: Edit) -> Result<Edit, LevelError> {
        let locked = locked_doors(sim);
        let undo = self.recording.apply(sim, edit)?;
        self.note_edit(locked, sim);
        Ok(undo)
    }

    pub(super) fn tick(&mut self, sim: &mut Sim) -> Vec<Event> {
        let events = self.recording.tick(sim);
        self.note_tick(&events, sim);
        events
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

    fn note_edit(&mut self, locked: usize, sim: &Sim) {
        self.edits.push(sim.ticks());
        self.log.note_edit(locked, sim);
    }

    fn note_tick(&mut self, events: &[Event], sim: &Sim) {
        for event in events {
            self.log.note_event(event, sim);
        }
        self.checkpoints.offer(sim);
        self.known = sim.ticks();
    }

    /// Whether a run that is at a moment gets to another soonest by going on.
    pub(super) fn is_on_the_way(&self, from: u64, to: u64) -> bool {
        (self.checkpoints.tick_before(to)..=to).contains(&from)
    }

    /// Puts a run at the last checkpoint that is not after a moment. Returns whether it has
    /// been given another navigator.
    pub(super) fn rewind(&self, sim: &mut Sim, moment: u64) -> Result<bool, LevelError> {
        if let Some(run) = self.checkpoints.run_before(moment) {
            let between = run.ticks().min(sim.ticks())..=run.ticks().max(sim.ticks());
            let is_edited = self.edits.iter().any(|tick| between.contains(tick));
            if !is_edited && sim.restore(&run).is_ok() {
                return Ok(false);
            }
            if let Ok(navigator) = Navigator::new(self.recording.level_at(run.ticks())) {
                *sim = Sim::new(navigator, self.recording.seed());
                if sim.restore(&run).is_ok() {
                    return Ok(true);
                }
            }
        }
        *sim = self.recording.start()?;
        Ok(true)
    }

    /// Forgets what came after a moment.
    pub(super) fn truncate(&mut self, moment: u64) {
        self.recording.truncate(moment);
        self.log.truncate(moment);
        self.checkpoints.retain(|tick| tick <= moment);
        self.edits.retain(|&tick| tick < moment);
        self.known = moment;
    }
}

fn locked_doors(sim: &Sim) -> usize {
    sim.navigator().level().settings().locked.len()
}
