//! Notices that a crowd has stalled.

use serde::{Deserialize, Serialize};

/// Tells whether a crowd is getting anywhere. It is while some agent gets nearer to its goal than
/// ever before, or all together get nearer than at any time since.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StallDetector {
    /// How many steps each agent is short of its best, and all together of theirs.
    behind: Vec<i32>,
    all_behind: i32,
    fruitless: u32,
}

impl StallDetector {
    const PATIENCE: u32 = 48;

    pub(super) fn record(&mut self, gains: impl ExactSizeIterator<Item = i32>) {
        self.behind.resize(gains.len(), 0);
        let mut is_best = false;
        for (behind, gain) in self.behind.iter_mut().zip(gains) {
            is_best |= gain > *behind;
            *behind = behind.saturating_sub(gain).max(0);
            self.all_behind = self.all_behind.saturating_sub(gain);
        }
        self.fruitless = self.fruitless.saturating_add(1);
        if is_best || self.all_behind < 0 {
            (self.all_behind, self.fruitless) = (0, 0);
        }
    }

    pub(super) fn forget(&mut self, agent: usize) {
        self.behind.get_mut(agent).into_iter().for_each(|behind| *behind = 0);
    }

    /// Whether it has got nowhere for a while, but not yet for long enough to call it stalled.
    pub(super) const fn is_dithering(&self) -> bool {
        self.fruitless > Self::PATIENCE / 6
    }

    pub(super) const fn is_stalled(&self) -> bool {
        self.fruitless > Self::PATIENCE
    }
}
