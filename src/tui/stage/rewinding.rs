//! What is done with a run's history: going back in time, playing on from there, and writing it
//! for `--record`.
//!
//! The past is shown on a copy of the run. So looking at it changes neither the author's level nor
//! the editor's undo, and playing on from it changes them by one ordinary step at most.

use std::mem::{replace, take};
use std::path::Path;
use std::time::{Duration, Instant};

use bungalow::formats::{self, WriteError};
use bungalow::level::{Edit, Level, LevelError};
use bungalow::sim::{Recording, Sim};

use super::timeline::{Past, Timeline};
use super::{Derived, Focus, Insights, Play, Stage, ticks};
use crate::store::{self, Origin};

/// How long a frame may spend on getting to a moment, once it has run the least ticks.
const SEEK_TIME: Duration = Duration::from_millis(30);
const LEAST_TICKS: u32 = 50;

/// The level to play on with, where it has been edited since the moment on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    Present,
    Past,
}

impl Stage {
    /// Sets the present aside, and shows it as the last moment of the past.
    pub(crate) fn enter_past(&mut self) {
        self.finish_planning();
        if self.past.is_none() {
            (self.play.run, self.cursor, self.focus) = (None, None, Focus::Agent);
            self.past = Some(Past::new(self.sim.clone(), self.chosen, take(&mut self.play)));
        }
    }

    /// Starts to play a file, as the past of a run that has yet to begin.
    pub(crate) fn play_file(&mut self, recording: Recording) -> Result<(), LevelError> {
        self.finish_planning();
        let start = recording.start()?;
        let present = replace(&mut self.sim, start.clone());
        let mut past = Past::new(present, self.chosen, take(&mut self.play));
        past.own_timeline = Some(replace(&mut self.timeline, Timeline::of(recording)));
        (past.lookahead, past.target, past.clock.is_paused) = (Some(start), 0, false);
        (self.past, self.chosen) = (Some(past), self.sim.lead());
        Ok(())
    }

    /// Keeps an agent of the past in view.
    pub(crate) fn follow(&mut self, agent: usize) {
        (self.chosen, self.focus) = (agent, Focus::Agent);
        self.trail.clear();
        self.insights = Insights::default();
    }

    /// Goes back to the present, as it was left.
    pub(crate) fn leave_past(&mut self) {
        let Some(past) = self.past.take() else { return };
        (self.sim, self.chosen, self.play) = (past.present, past.chosen, past.play);
        if let Some(timeline) = past.own_timeline {
            self.timeline = timeline;
        }
        self.forget_derived();
        self.trail.clear();
    }

    /// What is kept by a navigator's revision means nothing for another navigator.
    fn forget_derived(&mut self) {
        self.insights = Insights::default();
        (self.cursor, self.hover) = (None, None);
    }

    /// Heads for a moment of the past. A slow level gets there in a later frame.
    pub(crate) fn seek(&mut self, moment: u64) {
        let Some(past) = &mut self.past else { return };
        past.target = moment.min(self.timeline.end());
        let (target, name) = (past.target, self.sim.agents()[self.chosen].name().to_owned());
        if target == self.timeline.end() && target != self.sim.ticks() && !past.is_of_file() {
            // Only the present has what was done after the last tick.
            self.sim = past.present.clone();
            self.forget_derived();
        } else if !self.timeline.is_on_the_way(self.sim.ticks(), target) {
            let (sim, job) = (&self.sim, &mut self.insights.rewound);
            job.want_within(SEEK_TIME, sim.navigator(), target, || {
                self.timeline.rewinding(sim, target)
            });
            let (sim, is_remade) = match job.take() {
                None => return,
                Some(Ok(rewound)) => rewound,
                Some(Err(error)) => {
                    past.target = sim.ticks();
                    return self.warn(format!("Can't go back: {error}."));
                }
            };
            self.sim = sim;
            self.trail.clear();
            if is_remade {
                self.forget_derived();
            }
        }
        let (began, mut count) = (Instant::now(), 0);
        while self.sim.ticks() < target && (count < LEAST_TICKS || began.elapsed() < SEEK_TIME) {
            count += 1;
            let tick = self.sim.ticks();
            if let Err(refusal) = self.timeline.replay_tick(&mut self.sim) {
                self.warn(format!("Something at tick {tick} is left out: {refusal}."));
            }
        }
        // Agents come and go with edits, and so do their numbers.
        self.chosen = self.sim.agent_named(&name).unwrap_or_else(|| self.sim.lead());
        self.extend_trail();
    }

    /// Whether time passing would change what is shown of the past.
    pub(crate) fn is_replaying(&self) -> bool {
        self.past.as_ref().is_some_and(|past| {
            let is_playing = !past.clock.is_paused && past.target < self.timeline.end();
            is_playing || past.lookahead.is_some() || past.target != self.sim.ticks()
        })
    }

    /// Lets time pass in the past.
    pub(crate) fn replay(&mut self, elapsed: Duration) {
        let (Some(past), began) = (&mut self.past, Instant::now()) else { return };
        past.lookahead.take_if(|lookahead| {
            while lookahead.ticks() < self.timeline.end() && began.elapsed() < SEEK_TIME / 2 {
                // The user is told when the show gets there.
                _ = self.timeline.replay_tick(lookahead);
            }
            lookahead.ticks() == self.timeline.end()
        });
        let due = past.clock.due(elapsed, Sim::TICKS_PER_SECOND.into()) as u64;
        let target = past.target + if past.target == self.sim.ticks() { due } else { 0 };
        self.seek(target);
    }

    pub(crate) fn shows_ghost(&self) -> bool {
        self.past.as_ref().is_some_and(|past| past.is_of_ghost)
    }

    /// Whether the moment on show is the one that the run was left at.
    pub(crate) fn shows_present(&self) -> bool {
        let is_present = |past: &Past| !past.is_of_file() && past.target == self.timeline.end();
        self.past.as_ref().is_none_or(is_present)
    }

    /// How many entries of the log have come to pass.
    pub(crate) fn entries_passed(&self) -> usize {
        let moment = if self.shows_present() { u64::MAX } else { self.sim.ticks() };
        self.timeline.log.count_until(moment)
    }

    /// The level to play on with, unless there is work at stake and the user has to say. Doors that
    /// were locked while only watching are part of the run, and go back with it.
    pub(crate) fn obvious_choice(&self) -> Option<Keep> {
        let (then, now) = (self.level(), self.authored());
        let differs_in_locks_only = || {
            let mut relocked = now.settings().clone();
            relocked.locked.clone_from(&then.settings().locked);
            then.plan() == now.plan() && relocked == *then.settings()
        };
        let is_plain =
            is_identical(then, now) || !self.document.is_worked_on && differs_in_locks_only();
        is_plain.then_some(Keep::Past)
    }

    /// Makes the moment on show the present, and drops what came after it.
    pub(crate) fn play_on(&mut self, keep: Keep) {
        self.clock.is_paused = false;
        if self.shows_present() {
            self.leave_past();
            self.play.ending_to_tell = None;
            return;
        }
        let Some(past) = self.past.take() else { return };
        self.timeline.truncate(self.sim.ticks());
        self.seed = self.timeline.recording().seed();
        self.insights.survey = Derived::default();
        self.fairness.outdate();
        let is_same_agent = past.present.agents()[past.chosen].spec() == self.agent().spec();
        self.play = if is_same_agent { past.play.resumed() } else { Play::new(self.agent()) };
        self.say("Playing on from here.");
        let authored = past.present.navigator().level();
        if is_identical(self.level(), authored) {
            return;
        }
        let later = Edit::replace(authored.clone());
        if keep == Keep::Present && self.apply(later.clone()).is_ok() {
            return self.say("Playing on from here, with the level as you left it.");
        }
        self.history.push(later);
        self.document.note_change(self.sim.navigator().level());
        self.say(
            "Playing on with the level as it was. In the editor, u brings back the later one.",
        );
    }

    /// Keeps the run that is about to end, in case nothing is done in the next.
    pub(super) fn remember_run(&mut self) {
        if !self.own_run().inputs.is_empty() {
            self.earlier_run = Some((self.document.origin.clone(), self.own_run().clone()));
        }
    }

    /// The run on the timeline, unless that is the ghost's.
    fn own_run(&self) -> &Recording {
        let ghost = self.past.as_ref().filter(|past| past.is_of_ghost);
        ghost.and_then(|past| past.own_timeline.as_ref()).unwrap_or(&self.timeline).recording()
    }

    #[cfg(test)]
    pub(crate) fn recording_text(&self) -> Result<String, WriteError> {
        Ok(self.text_of(&self.document.origin, self.own_run())?.0)
    }

    /// The text of a run, for its map as its file now has it, and how many ticks it lasts.
    /// Of a run that is too large for a file, it has the beginning.
    fn text_of(&self, origin: &Origin, run: &Recording) -> Result<(String, u64), WriteError> {
        let document = &self.document;
        let opened =
            document.on_disk.clone().and_then(|it| document.read(it, &document.flags).ok());
        let level = opened.as_ref().map_or(&*document.saved, |opened| opened.navigator.level());
        let level = if *origin == document.origin { level } else { &run.level };
        let mut run = run.clone();
        loop {
            match formats::recording_to_text(&run, level) {
                Err(WriteError::LongRecording) => {
                    let half = run.inputs.len() / 2;
                    run.ticks = run.inputs[half].0;
                    run.inputs.truncate(half);
                }
                text => return Ok((text?, run.ticks.min(Recording::MOST_TICKS))),
            }
        }
    }

    /// Writes the last run in which anything was done, and says what came of it.
    pub(crate) fn record(&self, path: &Path) -> Result<String, String> {
        let (origin, run) = match &self.earlier_run {
            Some((origin, run)) if self.own_run().inputs.is_empty() => (origin, run),
            _ => (&self.document.origin, self.own_run()),
        };
        let name = path.display();
        if run.inputs.is_empty() && path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(format!("Nothing was done in this run, so {name} is left as it was."));
        }
        let (text, length) = self.text_of(origin, run).map_err(|error| error.to_string())?;
        let written = store::write_recording(path, &text).map_err(|error| {
            match store::rescue_recording(&self.document.state_folder, &text) {
                Ok(kept) => format!("{error}. The run is kept in {}", kept.display()),
                Err(other) => format!("{error}. Nor can it be kept in the state folder: {other}"),
            }
        })?;
        let length = match ticks::long(length) {
            part if length < run.ticks => format!("the first {part}"),
            whole => whole,
        };
        let done = format!("Recorded {length} of {origin} in {name}.");
        Ok(written.remark().into_iter().fold(done, |done, remark| format!("{done} {remark}")))
    }
}

/// Unlike equality, this minds glyphs and order, as the steps of undo do.
fn is_identical(a: &Level, b: &Level) -> bool {
    a.plan() == b.plan() && a.settings() == b.settings()
}
