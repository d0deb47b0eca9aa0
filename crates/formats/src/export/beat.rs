//! The beats of all the agents, within a limit on the work.

use bungalow_core::analysis::Beat;
use bungalow_core::navigator::Navigator;

/// The most cells that may be searched or listed for all the beats together.
const MOST_WORK: usize = 20_000_000;

/// Each agent's beat. `None` if they are past the limit.
pub(super) fn beats(navigator: &Navigator) -> Option<Vec<Beat>> {
    let (agents, mut work) = (navigator.level().settings().agents.iter(), MOST_WORK);
    navigator.with_router(|router| agents.map(|it| Beat::within(router, it, &mut work)).collect())
}

/// The note for when they are past the limit.
pub(super) const TOO_LONG: &str =
    "left out the beats: finding them takes more than the limit of 20,000,000 cells";
