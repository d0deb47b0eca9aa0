//! Going back in time, and playing on from there.
//!
//! The past is shown on a copy of the run. So looking at it changes neither the author's level nor
//! the editor's undo, and playing on from it changes them by one ordinary step at most.

use std::mem::{replace, take};
use std::time::{Duration, Instant};

use bungalow::analysis::Playtest;
use bungalow::level::{Edit, LevelError};
use bungalow::sim::{Recording, Sim};

use super::timeline::{Past, Rewound, Timeline};
use super::{Derived, Focus, Insights, Play, Stage};

/// How long a frame may spend on seeking. It runs up to `MIN_SEEK_TICKS` ticks however long they
/// take, so that a slow level still makes progress.
const SEEK_TIME: Duration = Duration::from_millis(30);
const MIN_SEEK_TICKS: u64 = 50;

/// Which level to play on with, if it has been edited since the moment on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeptLevel {
    Present,
    Past,
}

impl Stage {
    /// Sets the present aside, and shows it as the last moment of the past.
    pub(crate) fn enter_past(&mut self) {
        self.finish_planning();
        if self.past.is_none() {
            self.play.dash = None;
            self.focus_on_agent();
            self.past = Some(Past::new(self.sim.clone(), self.chosen, take(&mut self.play)));
        }
    }

    /// Sets the present run and its timeline aside, and starts to play a recording as if it were
    /// the past.
    pub(crate) fn play_file(&mut self, recording: Recording) -> Result<(), LevelError> {
        self.finish_planning();
        let start = recording.start()?;
        let present = replace(&mut self.sim, start.clone());
        let mut past = Past::new(present, self.chosen, take(&mut self.play));
        past.own_timeline = Some(replace(&mut self.timeline, Timeline::of(recording)));
        past.lookahead = Some(start);
        past.target = 0;
        past.clock.is_paused = false;
        (self.past, self.chosen) = (Some(past), self.sim.lead());
        Ok(())
    }

    /// Plays the playtest's unseen run, the "ghost", as a recording. It does nothing if there is no
    /// such run.
    pub(crate) fn play_ghost(&mut self) {
        let Some(&Playtest { player, .. }) = self.fairness.playtest() else { return };
        let Some((run, _)) = self.fairness.ghost() else { return };
        if let Err(error) = self.play_file(run.recording.clone()) {
            return self.warn(format!("The ghost can't run: {error}."));
        }
        self.past.iter_mut().for_each(|past| past.is_of_ghost = true);
        (self.chosen, self.focus) = (player, Focus::Agent);
        self.trail.clear();
        self.insights = Insights::default();
        self.message = None;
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

    /// Drops the derived values, the cursor and the hover after the navigator has been swapped. The
    /// values are keyed by revision, which means nothing for another navigator.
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
            let Rewound { sim, has_new_navigator } = match job.take() {
                None => return,
                Some(Ok(rewound)) => rewound,
                Some(Err(error)) => {
                    past.target = sim.ticks();
                    return self.warn(format!("Can't go back: {error}."));
                }
            };
            self.sim = sim;
            self.trail.clear();
            if has_new_navigator {
                self.forget_derived();
            }
        }
        let began = Instant::now();
        let least = self.sim.ticks() + MIN_SEEK_TICKS;
        while self.sim.ticks() < target && (self.sim.ticks() < least || began.elapsed() < SEEK_TIME)
        {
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
        let Some(past) = &mut self.past else { return };
        let began = Instant::now();
        past.lookahead.take_if(|lookahead| {
            while lookahead.ticks() < self.timeline.end() && began.elapsed() < SEEK_TIME / 2 {
                // A refused input is reported later, when the playback reaches it.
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

    /// How many entries of the log have happened by the moment on show.
    pub(crate) fn entries_passed(&self) -> usize {
        let moment = if self.shows_present() { u64::MAX } else { self.sim.ticks() };
        self.timeline.log.count_until(moment)
    }

    /// Whether playing on from the moment on show would drop work, so that the user has to choose a
    /// level. Doors that were locked while only watching are part of the run, and go back with it.
    pub(crate) fn would_lose_edits(&self) -> bool {
        let (then, now) = (self.level(), self.present_level());
        let mut settings = now.settings().clone();
        if !self.document.tracks_edits {
            settings.locked.clone_from(&then.settings().locked);
        }
        !self.shows_present() && (then.plan() != now.plan() || *then.settings() != settings)
    }

    /// Makes the moment on show the present, and drops what came after it.
    pub(crate) fn play_on(&mut self, keep: KeptLevel) {
        self.clock.is_paused = false;
        if self.shows_present() {
            self.leave_past();
            self.play.pending_ending = None;
            return;
        }
        let Some(past) = self.past.take() else { return };
        self.timeline.truncate(self.sim.ticks());
        self.insights.survey = Derived::default();
        self.fairness.is_current = false;
        let is_same_agent = past.present.agents()[past.chosen].spec() == self.agent().spec();
        self.play = if is_same_agent { past.play.resumed() } else { Play::new(self.agent()) };
        self.say("Playing on from here.");
        let present_level = past.present.navigator().level();
        // Unlike `==` on levels, this also compares glyphs and the order of settings, on which the
        // undo steps depend.
        if self.level().plan() == present_level.plan()
            && self.settings() == present_level.settings()
        {
            return;
        }
        let later = Edit::replace(present_level.clone());
        if keep == KeptLevel::Present && self.apply(later.clone()).is_ok() {
            return self.say("Playing on from here, with the level as you left it.");
        }
        self.history.push(later);
        self.document.note_change(self.sim.navigator().level());
        self.say(
            "Playing on with the level as it was. In the editor, u brings back the later one.",
        );
    }
}
