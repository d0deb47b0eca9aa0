//! When a level's rooms and waypoints are found. On a large level that is done aside, so that no frame waits.

use bungalow::level::Mode;
use bungalow::navigator::Navigator;

use super::{Layer, Stage};

/// The most cells of a level whose rooms are found within a frame, and of one whose rooms are found
/// aside just to be shown.
const ROOMS_AT_ONCE: usize = 128 * 128;
const ROOMS_UNASKED: usize = 1200 * 1200;

const fn goes_by_waypoints(mode: Mode) -> bool {
    matches!(mode, Mode::Table | Mode::Walk)
}

impl Stage {
    /// The navigator, if asking it about rooms and waypoints would not hold up a frame. A game has
    /// places of its own, so its rooms are shown only for a mode or an overlay that needs them.
    pub(crate) fn graph(&self) -> Option<&Navigator> {
        let has_use =
            self.game().is_none() || goes_by_waypoints(self.agent().mode()) || self.shows_graph();
        (has_use && self.has_rooms()).then(|| self.navigator())
    }

    fn shows_graph(&self) -> bool {
        [Layer::Table, Layer::Links, Layer::Traffic].iter().any(|&it| self.layers.has(it))
    }

    fn has_rooms(&self) -> bool {
        let has_links = || self.game().is_none() || self.insights.rooms.get().is_some();
        self.level().size().area() <= ROOMS_AT_ONCE
            || self.navigator().has_rooms_ready() && has_links()
    }

    fn has_agent_on_waypoints(&self) -> bool {
        self.sim.agents().iter().any(|agent| goes_by_waypoints(agent.mode()))
    }

    /// Whether a mode can't be taken yet, since a game's rooms are still to be found.
    pub(crate) fn must_await(&self, mode: Mode) -> bool {
        self.game().is_some() && goes_by_waypoints(mode) && !self.has_rooms()
    }

    pub(super) fn is_run_waiting_for_rooms(&self) -> bool {
        self.game().is_some() && !self.has_rooms() && self.has_agent_on_waypoints()
    }

    /// The mode that was asked for, once it can be taken.
    pub(crate) fn take_awaited_mode(&mut self) -> Option<Mode> {
        let has_rooms = self.has_rooms();
        self.awaited_mode.take_if(|_| has_rooms)
    }

    /// Has the rooms found aside, if this frame has a use for them.
    pub(crate) fn want_rooms(&mut self) {
        let (area, is_game) = (self.level().size().area(), self.game().is_some());
        let is_wanted = if is_game {
            self.shows_graph() || self.awaited_mode.is_some() || self.has_agent_on_waypoints()
        } else {
            !self.has_rooms() && (area <= ROOMS_UNASKED || self.shows_graph())
        };
        if is_wanted && area > ROOMS_AT_ONCE {
            // A route across a game looks at most of its links, which are traced when first asked for.
            self.insights.rooms.want(self.sim.navigator(), (), move |shared| {
                if is_game { shared.links_or_skeleton().len() } else { shared.waypoints().len() }
            });
        }
    }
}
