//! The links and the table as an agent with keys or costs of its own meets them.

use std::sync::Arc;

use super::ways::Ways;
use super::{Navigator, Profile};
use crate::waypoints::{Link, Tracks, WaypointId};

impl Navigator {
    const MOST_WAYS: usize = 512;

    pub(super) fn ways(&self, profile: Profile) -> Arc<Ways> {
        let mut all = self.ways.lock();
        if all.len() >= Self::MOST_WAYS && !all.contains_key(&profile) {
            all.clear();
        }
        Arc::clone(all.entry(profile).or_default())
    }

    /// Lends the graph with the grid that a profile walks its links on.
    pub(crate) fn with_tracks<T>(&self, profile: Profile, work: impl FnOnce(Tracks<'_>) -> T) -> T {
        let own =
            Some(profile.with_size(1)).filter(|&it| it != Profile::PLAIN).map(|it| self.finder(it));
        work(Tracks {
            graph: self.graph(),
            grid: self.grid(),
            own: own.as_ref().map(|it| it.grid()),
        })
    }

    /// The links that leave a waypoint, each with what it costs this agent and what is in its way.
    pub(crate) fn links_for(&self, from: WaypointId, profile: Profile) -> Arc<[Link]> {
        let (all, profile) = (self.links(from), profile.with_size(1));
        if profile == Profile::PLAIN {
            return all;
        }
        let retrace =
            || self.with_tracks(profile, |it| all.iter().map(|link| it.retrace(link)).collect());
        Arc::clone(self.ways(profile).links.lock().entry(from).or_insert_with(retrace))
    }

    /// The table's sequence for an agent that fetches no key.
    pub fn sequence_for(
        &self,
        from: WaypointId,
        to: WaypointId,
        profile: Profile,
    ) -> Option<Vec<WaypointId>> {
        let is_open = |leg: &[WaypointId]| {
            self.links_for(leg[0], profile)
                .iter()
                .any(|link| link.to == leg[1] && link.blocked_at.is_none())
        };
        let pinned = self.pins().get(&(from, to)).filter(|pin| pin.windows(2).all(is_open));
        let computed = || {
            let ways = self.ways(profile.with_size(1));
            self.with_tracks(profile, |tracks| ways.table.sequence(tracks, from, to))
        };
        pinned.cloned().or_else(computed)
    }
}
