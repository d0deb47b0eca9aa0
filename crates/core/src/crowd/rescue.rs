//! The search for a way out of a stall, spread over a live crowd's steps.

use rand::rngs::Xoshiro256PlusPlus;

use super::lacam::{Lacam, Progress};
use super::pibt::Stepper;
use super::steps::Node;

/// A search that gets one round of work in each step. It follows from the crowd, `rng` and
/// `rounds` alone, so those are all that has to be saved of it.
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
    /// To show that there is no way out can take for ever, so it gives up after this many.
    pub(super) const ROUNDS: u32 = 32;

    pub(super) fn new(stepper: &Stepper, nodes: &[Node], order: &[u32]) -> Self {
        Self {
            search: Lacam::new(nodes, order.to_vec()),
            rng: stepper.rng.clone(),
            rounds: 0,
            steps_per_round: Self::WORK / nodes.len().max(8),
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
