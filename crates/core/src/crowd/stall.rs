//! Notices that a live crowd has stalled, and searches for a way out, a round in each step.

use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::floor::Node;
use super::lacam::{Lacam, Progress};
use super::pibt::Stepper;

/// Tells whether a crowd is making progress. A step counts as progress if some agent gets nearer to
/// its goal than ever before, or if the sum of all distances falls below what it was at the last
/// progress.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct StallDetector {
    /// For each agent, how many steps further from its goal it is than at its nearest.
    behind: Vec<i32>,
    /// How much greater the sum of all distances is than at the last progress.
    all_behind: i32,
    /// How many steps have been taken since the last progress.
    fruitless: u32,
}

impl StallDetector {
    /// After more steps than this without progress, a crowd is dithering.
    const DITHERING: u32 = 8;
    /// After more steps than this without progress, a crowd is stalled.
    const STALLED: u32 = 48;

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

    /// Takes an agent, which has a new goal, to be as near to that as it has ever been.
    pub(super) fn forget(&mut self, agent: usize) {
        if let Some(behind) = self.behind.get_mut(agent) {
            *behind = 0;
        }
    }

    /// Whether it has got nowhere for a while, but not yet for long enough to call it stalled.
    pub(super) const fn is_dithering(&self) -> bool {
        self.fruitless > Self::DITHERING
    }

    pub(super) const fn is_stalled(&self) -> bool {
        self.fruitless > Self::STALLED
    }
}

/// A search for a way out of a stall, which gets one round of work in each step. Its state follows
/// from the crowd, `rng` and `rounds` alone, so those are all that has to be saved of it.
#[derive(Clone, Debug)]
pub(super) struct Rescue {
    search: Lacam,
    /// The stepper's generator as it was when the search began.
    pub(super) rng: Xoshiro256PlusPlus,
    pub(super) rounds: u32,
    steps_per_round: usize,
}

impl Rescue {
    /// The steps of single agents that one round may try.
    const WORK: usize = 400_000;
    /// A step has a fixed overhead, so a smaller crowd is charged as if it had this many agents.
    const FEWEST_AGENTS: usize = 8;
    /// The most rounds before the search gives up. Showing that there is no way out could take for
    /// ever.
    pub(super) const ROUNDS: u32 = 32;

    pub(super) fn new(stepper: &Stepper, nodes: &[Node], order: &[u32]) -> Self {
        Self {
            search: Lacam::new(nodes, order.to_vec()),
            rng: stepper.rng.clone(),
            rounds: 0,
            steps_per_round: Self::WORK / nodes.len().max(Self::FEWEST_AGENTS),
        }
    }

    /// Does one round.
    pub(super) fn advance(&mut self, stepper: &mut Stepper) -> Progress {
        self.rounds += 1;
        match self.search.advance(stepper, None, self.steps_per_round) {
            Progress::Paused if self.rounds == Self::ROUNDS => Progress::Exhausted,
            progress => progress,
        }
    }
}
