//! Going back in time, and playing on from there.
//!
//! The past is shown on a copy of the run. So looking at it changes neither the author's level nor
//! the editor's undo, and playing on from it changes them by one ordinary step at most.

use std::mem::{replace, take};
use std::time::{Duration, Instant};

use bungalow::level::{Edit, Level, LevelError};
use bungalow::sim::{Recording, Refusal, Sim};

use super::past::Past;
use super::timeline::Timeline;
use super::{Derived, Focus, Game, Insights, Stage};

/// How long a frame may spend on getting to a moment, once it has run this many ticks.
const SLICE: (Duration, u32) = (Duration::from_millis(30), 50);

/// The level to play on with, where it has been edited since the moment on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Keep {
    Present,
    Past,
}

impl Stage {
    /// Sets the present aside, and shows it as the last moment of the past.
    pub(in crate::tui) fn enter_past(&mut self) {
        if self.past.is_none() {
            (self.game.run, self.cursor, self.focus) = (None, None, Focus::Agent);
            self.past = Some(Past::new(self.sim.clone(), self.chosen, take(&mut self.game)));
        }
    }

    /// Starts to play a file, as the past of a run that has yet to begin.
    pub(in crate::tui) fn play_file(&mut self, recording: Recording) -> Result<(), LevelError> {
        let start = recording.start()?;
        let present = replace(&mut self.sim, start.clone());
        let mut past = Past::new(present, self.chosen, take(&mut self.game));
        past.own_timeline = Some(replace(&mut self.timeline, Timeline::of(recording)));
        (past.scout, past.target, past.clock.is_paused) = (Some(start), 0, false);
        (self.past, self.chosen) = (Some(past), self.sim.lead());
        Ok(())
    }

    /// Keeps an agent of the past in view.
    pub(in crate::tui) fn follow(&mut self, agent: usize) {
        (self.chosen, self.focus) = (agent, Focus::Agent);
        self.trail.clear();
        self.insights = Insights::default();
    }

    /// Goes back to the present, as it was left.
    pub(in crate::tui) fn leave_past(&mut self) {
        let Some(past) = self.past.take() else { return };
        (self.sim, self.chosen, self.game) = (past.present, past.chosen, past.game);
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

    pub(in crate::tui) fn seek(&mut self, moment: u64) {
        let Some(past) = &mut self.past else { return };
        past.target = moment.min(self.timeline.end());
        let (target, name) = (past.target, self.sim.agents()[self.chosen].name().to_owned());
        if target == self.timeline.end() && target != self.sim.ticks() && !past.is_of_file() {
            // Only the present has what was done after the last tick.
            self.sim = past.present.clone();
            self.forget_derived();
        } else if !self.timeline.is_on_the_way(self.sim.ticks(), target) {
            self.trail.clear();
            match self.timeline.rewind(&mut self.sim, target) {
                Ok(true) => self.forget_derived(),
                Ok(false) => {}
                Err(error) => return self.warn(format!("Can't go back: {error}.")),
            }
        }
        let (began, mut count) = (Instant::now(), 0);
        while self.sim.ticks() < target && (count < SLICE.1 || began.elapsed() < SLICE.0) {
            count += 1;
            let tick = self.sim.ticks();
            if let Err(refusal) = self.timeline.replay_tick(&mut self.sim) {
                self.tell_refusal(tick, &refusal);
            }
        }
        // Agents come and go with edits, and so do their numbers.
        self.chosen = self.sim.agent_named(&name).unwrap_or_else(|| self.sim.lead());
        self.extend_trail();
    }

    fn tell_refusal(&mut self, tick: u64, refusal: &Refusal) {
        self.warn(format!("Something at tick {tick} is left out: {refusal}."));
    }

    /// Whether time passing would change what is shown of the past.
    pub(in crate::tui) fn is_replaying(&self) -> bool {
        self.past.as_ref().is_some_and(|past| {
            let is_playing = !past.clock.is_paused && past.target < self.timeline.end();
            is_playing || past.scout.is_some() || past.target != self.sim.ticks()
        })
    }

    /// Lets time pass in the past.
    pub(in crate::tui) fn replay(&mut self, elapsed: Duration) {
        let (Some(past), began) = (&mut self.past, Instant::now()) else { return };
        past.scout.take_if(|scout| {
            while scout.ticks() < self.timeline.end() && began.elapsed() < SLICE.0 / 2 {
                // The user is told when the show gets there.
                _ = self.timeline.replay_tick(scout);
            }
            scout.ticks() == self.timeline.end()
        });
        let due = past.clock.due(elapsed, Sim::TICKS_PER_SECOND.into()) as u64;
        let target = past.target + if past.target == self.sim.ticks() { due } else { 0 };
        self.seek(target);
    }

    /// Whether the moment on show is the one that the run was left at.
    pub(in crate::tui) fn shows_present(&self) -> bool {
        let is_present = |past: &Past| !past.is_of_file() && past.target == self.timeline.end();
        self.past.as_ref().is_none_or(is_present)
    }

    /// How many entries of the log have come to pass.
    pub(in crate::tui) fn entries_passed(&self) -> usize {
        let moment = if self.shows_present() { u64::MAX } else { self.sim.ticks() };
        self.timeline.log.count_until(moment)
    }

    /// The level to play on with, unless there is work at stake and the user has to say. Doors that
    /// were locked while only watching are part of the run, and go back with it.
    pub(in crate::tui) fn plain_choice(&self) -> Option<Keep> {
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
    pub(in crate::tui) fn play_on(&mut self, keep: Keep) {
        self.clock.is_paused = false;
        if self.shows_present() {
            self.leave_past();
            self.game.ending_to_tell = None;
            return;
        }
        let Some(past) = self.past.take() else { return };
        self.timeline.truncate(self.sim.ticks());
        self.seed = self.timeline.recording().seed();
        self.insights.survey = Derived::default();
        self.fairness.outdate();
        let is_same_agent = past.present.agents()[past.chosen].spec() == self.agent().spec();
        self.game = if is_same_agent { past.game.resumed() } else { Game::new(self.agent()) };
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
}

/// Unlike equality, this minds glyphs and order, as the steps of undo do.
fn is_identical(a: &Level, b: &Level) -> bool {
    a.plan() == b.plan() && a.settings() == b.settings()
}
