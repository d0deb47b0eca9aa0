//! The state of a look at the past: what is set aside meanwhile, and where it is heading.

use bungalow::sim::Sim;

use super::clock::Clock;
use super::game::Game;
use super::timeline::Timeline;

pub(in crate::tui) struct Past {
    /// The run as it was left. Its level is the author's, which is what is saved and recovered.
    pub(super) present: Sim,
    pub(super) chosen: usize,
    pub(super) game: Game,
    /// The present's own timeline, if it is a file's that is on show.
    pub(super) own_timeline: Option<Timeline>,
    /// Whether that recording is the playtest's.
    pub(in crate::tui) is_of_ghost: bool,
    /// Runs through a file ahead of what is shown, to fill in the log.
    pub(super) scout: Option<Sim>,
    /// The moment to show. On a slow level it takes some frames to get there.
    pub(in crate::tui) target: u64,
    pub(in crate::tui) clock: Clock,
}

impl Past {
    pub(super) fn new(present: Sim, chosen: usize, game: Game) -> Self {
        let mut clock = Clock::default();
        clock.is_paused = true;
        Self {
            target: present.ticks(),
            present,
            chosen,
            game,
            own_timeline: None,
            is_of_ghost: false,
            scout: None,
            clock,
        }
    }

    pub(in crate::tui) const fn is_of_file(&self) -> bool {
        self.own_timeline.is_some()
    }
}
