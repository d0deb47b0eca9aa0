//! Keeps the survey in step with the level, and says what an edit has changed in it.

use std::sync::Arc;

use super::fairness::Fairness;
use super::survey::{self, Survey};
use super::{Layer, Stage, Tone};

/// On a level with more cells, the survey is made only when the playtest is asked for.
const TESTED_UNASKED: usize = 256 * 256;

impl Stage {
    pub(in crate::tui) fn is_game(&self) -> bool {
        survey::is_game(self.authored())
    }

    /// Has the level surveyed aside if it has changed, and takes in a survey that is finished.
    pub(in crate::tui) fn want_survey(&mut self) {
        if self.fairness.is_current || self.past.is_some() {
            return;
        }
        let is_small = self.level().size().area() <= TESTED_UNASKED;
        let is_asked = self.fairness.is_ghost_awaited || self.layers.has(Layer::Exposure);
        if !(is_small || is_asked && self.is_game()) {
            self.fairness = Fairness::default();
            return;
        }
        let (seed, job) = (self.seed, &mut self.insights.survey);
        job.want_later(self.sim.navigator(), seed, move |navigator| {
            Arc::new(Survey::new(navigator, seed, is_small))
        });
        let Some(new) = job.get().cloned() else { return };
        self.fairness.is_current = true;
        if let Some(old) = self.fairness.latest.replace(Arc::clone(&new)) {
            for change in new.changes_since(&old) {
                self.add_remark(&change);
            }
            let is_spoilt = old.unseen() == Some(true) && new.unseen() != Some(true);
            if let Some(message) = self.message.as_mut().filter(|_| is_spoilt) {
                message.tone = Tone::Bad;
            }
        }
    }
}
