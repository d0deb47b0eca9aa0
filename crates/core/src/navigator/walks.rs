//! A weighted walk over the graph, and where one can get to.

use std::collections::{HashMap, HashSet};

use pathfinding::prelude::bfs_reach;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Itinerary, Navigator, Profile, Reason, Router, Routing, Trip};
use crate::search::Outcome;
use crate::waypoints::{Link, WaypointId, draw};

const LONGEST_WALK: usize = 1_000_000;

impl Router<'_> {
    pub(super) fn by_walk(&mut self, trip: Trip, options: Routing) -> Itinerary {
        if trip.from == trip.to {
            return self.by_table(trip, options.profile);
        }
        let walked = self
            .ends_on_graph(trip, options.profile)
            .and_then(|ends| self.navigator.wander(ends, options.profile, options.seed));
        let route = walked.and_then(|(sequence, reason)| {
            let route = self.along(
                trip.from,
                (&sequence, true),
                reason.is_none().then_some(trip.to),
                options.profile,
            )?;
            Ok(Itinerary {
                outcome: if reason.is_some() { Outcome::Partial } else { Outcome::Found },
                reason,
                ..route
            })
        });
        route.unwrap_or_else(|reason| self.unreachable(trip, options.profile, reason))
    }
}

impl Navigator {
    /// The waypoints of one walk, with the reason if it gave up. An error if no walk can arrive.
    fn wander(
        &self,
        (first, last): (WaypointId, WaypointId),
        profile: Profile,
        seed: u64,
    ) -> Result<(Vec<WaypointId>, Option<Reason>), Reason> {
        let hopeful = self.leading_to(first, last, profile);
        if !hopeful.contains(&first) {
            return Err(self.explain_graph(first, last, profile, Link::is_for_walkers));
        }
        let (mut rng, mut sequence, mut at) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), vec![first], first);
        while at != last && sequence.len() <= LONGEST_WALK {
            match draw(&self.links_for(at, profile), &mut rng).filter(|_| hopeful.contains(&at)) {
                Some(link) => at = link.to,
                None => {
                    return Ok((
                        sequence,
                        Some(Reason::Trapped(self.graph().waypoint(at).name.clone())),
                    ));
                }
            }
            sequence.push(at);
        }
        Ok((sequence, (at != last).then_some(Reason::TooLong)))
    }

    /// The ends of every link that a walker from `first` can come to take.
    pub(crate) fn legs_walked_from(
        &self,
        first: WaypointId,
        profile: Profile,
    ) -> Vec<(WaypointId, WaypointId)> {
        let mut legs = Vec::new();
        let onward = |&at: &WaypointId| {
            let next: Vec<_> = self
                .links_for(at, profile)
                .iter()
                .filter(|link| link.is_for_walkers())
                .map(|link| link.to)
                .collect();
            legs.extend(next.iter().map(|&to| (at, to)));
            next
        };
        bfs_reach(first, onward).for_each(drop);
        legs
    }

    /// Of the waypoints that a walker from `first` can get to, those from which it can get to `last`.
    fn leading_to(
        &self,
        first: WaypointId,
        last: WaypointId,
        profile: Profile,
    ) -> HashSet<WaypointId> {
        let mut before: HashMap<WaypointId, Vec<WaypointId>> = HashMap::new();
        for (from, to) in self.legs_walked_from(first, profile) {
            before.entry(to).or_default().push(from);
        }
        bfs_reach(last, |at| before.remove(at).unwrap_or_default()).collect()
    }
}
