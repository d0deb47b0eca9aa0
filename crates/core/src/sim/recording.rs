//! A run as all that it follows from: a level, a seed, and each command and edit with its tick.

use super::{Command, CommandError, Event, Sim};
use crate::level::{Edit, Level, LevelError};
use crate::navigator::Navigator;

/// A run, kept as its commands and edits. `bungalow::formats` reads and writes its file.
///
/// The tick of a command is the number of ticks that had been run when it was given. The run
/// that it is used with must have its level and seed, as one from [`start`](Self::start) has.
///
/// ```
/// use bungalow::sim::{Command, Recording};
///
/// let mut recording = Recording::new(bungalow::formats::parse("@........G")?, 0);
/// let mut sim = recording.start()?;
/// recording.command(&mut sim, Command::Send { agent: 0, goal: "G".into() })?;
/// for _ in 0..20 {
///     recording.tick(&mut sim);
/// }
///
/// let mut again = recording.start()?;
/// while again.ticks() < recording.ticks() {
///     recording.feed(&mut again)?;
///     again.tick();
/// }
/// assert_eq!(again.agents()[0].position(), sim.agents()[0].position());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording {
    /// The level at the start of the run.
    pub level: Level,
    /// The seed of the run.
    pub seed: u64,
    /// In the order of their ticks, none of which is after `ticks`.
    pub inputs: Vec<(u64, Input)>,
    /// How many ticks it lasts.
    pub ticks: u64,
}

/// Something that is given to a run from outside.
#[derive(Clone, Debug)]
pub enum Input {
    /// A command to an agent, or to the run.
    Command(Command),
    /// An edit to the level. It holds a whole plan only if it changes the plan or the legend.
    Edit(Box<Edit>),
}

/// Something in a recording that can't be done, as happens on another level than its own.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// A command.
    #[error(transparent)]
    Command(#[from] CommandError),
    /// An edit.
    #[error(transparent)]
    Edit(#[from] LevelError),
}

impl Recording {
    /// The most ticks in a recording's file: 24 hours.
    pub const MAX_TICKS: u64 = 24 * 3600 * Sim::TICKS_PER_SECOND as u64;

    /// A recording of a run that has yet to begin.
    pub const fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, inputs: Vec::new(), ticks: 0 }
    }

    /// How many ticks it lasts.
    pub const fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The seed of its run.
    pub const fn seed(&self) -> u64 {
        self.seed
    }

    /// Its run, before the first command and the first tick.
    ///
    /// # Errors
    /// As [`Navigator::new`] does.
    pub fn start(&self) -> Result<Sim, LevelError> {
        Ok(Sim::new(Navigator::new(self.level.clone())?, self.seed))
    }

    /// Does [`Sim::command`], and records it unless it is refused. If the run has gone back in
    /// time, whatever it has not been given is dropped first. [`apply`](Self::apply) and
    /// [`tick`](Self::tick) do the same.
    ///
    /// # Errors
    /// As [`Sim::command`] does.
    pub fn command(&mut self, sim: &mut Sim, command: Command) -> Result<(), CommandError> {
        sim.command(command.clone())?;
        self.push(sim, Input::Command(command));
        Ok(())
    }

    /// Does [`Sim::apply`], and records it unless it is refused.
    ///
    /// # Errors
    /// As [`Sim::apply`] does.
    pub fn apply(&mut self, sim: &mut Sim, edit: Edit) -> Result<Edit, LevelError> {
        let undo = sim.apply(edit)?;
        let made = as_made(&undo, sim.navigator().level());
        self.push(sim, Input::Edit(Box::new(made)));
        Ok(undo)
    }

    /// Does [`Sim::tick`], and makes the recording last until then.
    pub fn tick(&mut self, sim: &mut Sim) -> Vec<Event> {
        self.end_at(sim);
        self.ticks += 1;
        sim.tick()
    }

    fn push(&mut self, sim: &mut Sim, input: Input) {
        self.end_at(sim);
        self.inputs.push((self.ticks, input));
        sim.shared.recorded = self.inputs_of(self.ticks).len();
    }

    /// Cuts the recording off at the run's current tick, keeping only the inputs that the run has
    /// been given.
    fn end_at(&mut self, sim: &Sim) {
        let given = self.inputs_of(sim.ticks()).len().min(sim.shared.recorded);
        self.inputs.truncate(self.count_before(sim.ticks()) + given);
        self.ticks = sim.ticks();
    }

    /// Ends it after so many ticks, and drops the commands and edits from then on.
    pub fn truncate(&mut self, ticks: u64) {
        self.inputs.truncate(self.count_before(ticks));
        self.ticks = self.ticks.min(ticks);
    }

    /// Gives a run the commands and edits that are due before its next tick, and that it has not had.
    ///
    /// # Errors
    /// The first input that was refused. All the others have been carried out.
    pub fn feed(&self, sim: &mut Sim) -> Result<(), Refusal> {
        let (inputs, mut outcome) = (self.inputs_of(sim.ticks()), Ok(()));
        let given = std::mem::replace(&mut sim.shared.recorded, inputs.len());
        for (_, input) in inputs.iter().skip(given) {
            outcome = outcome.and(match input {
                Input::Command(command) => sim.command(command.clone()).map_err(Refusal::from),
                Input::Edit(edit) => sim.apply(Edit::clone(edit)).map(drop).map_err(Refusal::from),
            });
        }
        outcome
    }

    /// The level as it was when so many ticks had just been run. A [`Run`](super::Run) that was
    /// saved then can be restored on it.
    pub fn level_at(&self, ticks: u64) -> Level {
        let mut level = self.level.clone();
        for (_, input) in &self.inputs[..self.count_before(ticks)] {
            if let Input::Edit(edit) = input {
                // One that is refused here was refused in the run.
                _ = level.apply(Edit::clone(edit));
            }
        }
        level
    }

    fn inputs_of(&self, tick: u64) -> &[(u64, Input)] {
        &self.inputs[self.count_before(tick)..self.count_before(tick + 1)]
    }

    fn count_before(&self, tick: u64) -> usize {
        self.inputs.partition_point(|input| input.0 < tick)
    }
}

/// Rebuilds the edit that has just been made, from its undo and the resulting level.
fn as_made(undo: &Edit, level: &Level) -> Edit {
    let is_redrawn = undo.plan.as_ref().is_some_and(|old| old != level.plan())
        || undo.settings.as_ref().is_some_and(|old| old.legend != level.settings().legend);
    if is_redrawn {
        return Edit::replace(level.clone());
    }
    let mut edit = Edit::default();
    edit.cells = undo.cells.iter().map(|&(cell, _)| (cell, level.plan().glyph(cell))).collect();
    edit.locks = undo.locks.iter().map(|&(door, was_locked)| (door, !was_locked)).collect();
    edit.settings = undo.settings.as_ref().map(|_| Box::new(level.settings().clone()));
    edit
}
