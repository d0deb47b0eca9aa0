//! The table's sequences that go by keys.

use std::sync::Arc;

use super::ways::Fetched;
use super::{Navigator, Profile, RouteOptions};
use crate::waypoints::WaypointId;

/// The most cells that may be searched, roughly, to give every entry its cheapest order of keys.
const MOST_CELLS: usize = 100_000_000;
/// A search over keys takes as long as a flood for each set of them, and seldom longer than this many.
const MOST_FLOODS: usize = 60;

impl Navigator {
    /// A sequence by the keys that it needs: in the cheapest order, or on a level with too many rooms
    /// for that, always the nearest next.
    pub(super) fn sequence_by_keys(
        &self,
        from: WaypointId,
        to: WaypointId,
    ) -> Option<Vec<WaypointId>> {
        let keys = Some(self.grid().keys_to_fetch().numbers().count()).filter(|&keys| keys > 0)?;
        let cells = self.grid().size().area() * MOST_FLOODS.min(2 + (1 << keys));
        let ways = self.ways(Profile::PLAIN);
        if self.rooms().len().pow(2).saturating_mul(cells) <= MOST_CELLS {
            let mut known = ways.by_keys.lock();
            return known
                .entry((from, to))
                .or_insert_with(|| self.by_cheapest_keys(from, to))
                .clone();
        }
        let stages = Arc::clone(
            ways.fetches.lock().entry(from).or_insert_with(|| self.nearest_keys(from).into()),
        );
        stages.iter().find_map(|stage| self.go_on(stage, to))
    }

    /// A sequence so far, and on to a waypoint.
    fn go_on(
        &self,
        Fetched { sequence, profile }: &Fetched,
        to: WaypointId,
    ) -> Option<Vec<WaypointId>> {
        let (&last, before) = sequence.split_last()?;
        Some([before, &self.sequence_for(last, to, *profile)?].concat())
    }

    /// The same, holding the keys that lie there.
    fn fetch(&self, so_far: &Fetched, key: WaypointId) -> Option<Fetched> {
        let keys = so_far.profile.keys() | self.grid().gives().get(self.waypoint(key).cell);
        Some(Fetched {
            sequence: self.go_on(so_far, key)?,
            profile: so_far.profile.with_keys(keys),
        })
    }

    fn by_cheapest_keys(&self, from: WaypointId, to: WaypointId) -> Option<Vec<WaypointId>> {
        let cell = |id| self.waypoint(id).cell;
        let route = self.find_route(cell(from), cell(to), RouteOptions::default()).ok()?;
        let mut keys =
            route.keys().iter().filter(|key| !(key.1 & self.grid().keys_to_fetch()).is_empty());
        let fetched = keys.try_fold(Fetched::nothing(from), |so_far, &(index, _)| {
            self.fetch(&so_far, self.waypoint_at(route.path()[index].cell())?.id)
        })?;
        self.go_on(&fetched, to)
    }

    /// The sequence after each key, for one who always goes on to the nearest that it lacks.
    fn nearest_keys(&self, from: WaypointId) -> Vec<Fetched> {
        let (grid, wanted) = (self.grid(), self.grid().keys_to_fetch());
        let keys: Vec<_> = grid
            .gives()
            .iter()
            .filter_map(|(cell, keys)| Some((self.waypoint_at(cell)?.id, keys)))
            .collect();
        let next = |so_far: &Fetched| {
            let lacking = keys.iter().filter(|key| !so_far.profile.keys().contains(key.1 & wanted));
            let finder = self.finder(so_far.profile);
            let with_cost = |fetched: Fetched| {
                let ahead = &fetched.sequence[so_far.sequence.len() - 1..];
                let cells: Vec<_> = ahead.iter().map(|&id| self.waypoint(id).cell).collect();
                (finder.grid().path_cost(&cells), fetched)
            };
            let choices = lacking.filter_map(|key| self.fetch(so_far, key.0)).map(with_cost);
            choices.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, fetched)| fetched)
        };
        std::iter::successors(Some(Fetched::nothing(from)), next).skip(1).collect()
    }
}
