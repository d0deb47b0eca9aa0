//! A weighted walk over the graph, and where one can get to.

use std::collections::{HashMap, HashSet};

use pathfinding::prelude::bfs_reach;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::by_graph::Legs;
use super::{AgentGraph, Itinerary, Reason, Router, Routing, Trip};
use crate::search::Outcome;
use crate::waypoints::{Link, WaypointId, draw};

const LONGEST_WALK: usize = 1_000_000;

impl Router<'_> {
    pub(super) fn by_walk(
        &mut self,
        trip: Trip,
        Routing { profile, seed, .. }: Routing,
    ) -> Itinerary {
        if trip.from == trip.to {
            return self.by_table(trip, profile);
        }
        let route = self.ends_on_graph(trip, profile).and_then(|ends| {
            let (sequence, reason) = random_walk(self.graph(profile), ends, seed)?;
            let end = reason.is_none().then_some(trip.to);
            let outcome = if reason.is_some() { Outcome::Partial } else { Outcome::Found };
            Ok(Itinerary {
                outcome,
                reason,
                ..self.along(trip.from, &sequence, Legs::Linked, end, profile)?
            })
        });
        route.unwrap_or_else(|reason| self.unreachable(trip, profile, reason))
    }
}

/// The waypoints of one random walk, with the reason if it gave up. An error if no walk could arrive.
fn random_walk(
    graph: AgentGraph<'_>,
    (first, last): (WaypointId, WaypointId),
    seed: u64,
) -> Result<(Vec<WaypointId>, Option<Reason>), Reason> {
    let can_arrive = leading_to(graph, first, last);
    if !can_arrive.contains(&first) {
        return Err(graph.explain(first, last, Link::is_for_walkers));
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut sequence, mut at) = (vec![first], first);
    while at != last && sequence.len() <= LONGEST_WALK {
        match draw(&graph.links(at), &mut rng).filter(|_| can_arrive.contains(&at)) {
            Some(link) => at = link.to,
            None => return Ok((sequence, Some(Reason::Trapped(graph.name(at))))),
        }
        sequence.push(at);
    }
    Ok((sequence, (at != last).then_some(Reason::TooLong)))
}

/// Of the waypoints that a walker from `first` can get to, those from which it can get to `last`.
fn leading_to(graph: AgentGraph<'_>, first: WaypointId, last: WaypointId) -> HashSet<WaypointId> {
    let mut before: HashMap<WaypointId, Vec<WaypointId>> = HashMap::new();
    for (from, to) in graph.links_reachable_from(first) {
        before.entry(to).or_default().push(from);
    }
    bfs_reach(last, |at| before.remove(at).unwrap_or_default()).collect()
}
