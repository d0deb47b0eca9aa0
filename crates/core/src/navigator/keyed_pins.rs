//! Routes by a pinned sequence that passes a door with a key from earlier on its own way.
//!
//! Every other sequence is walked with one set of keys, and [`AgentGraph::sequence`] gives those.

use super::by_graph::Legs;
use super::graph_cache::EntryLine;
use super::{AgentGraph, Itinerary, Profile, Router, Trip};
use crate::waypoints::WaypointId;

impl Router<'_> {
    /// The route by the sequence that is pinned between two waypoints, if it is only open with keys
    /// that lie along it. An agent joins it at the nearest point, but no later than the first key.
    pub(super) fn by_keyed_pin(
        &mut self,
        trip: Trip,
        ends: (WaypointId, WaypointId),
        profile: Profile,
    ) -> Option<Itinerary> {
        let (navigator, graph) = (self.navigator, self.graph(profile));
        let pin = navigator.pins().get(&ends).filter(|pin| !graph.is_open(pin))?;
        let mut legs = cut_at_keys(graph, pin)?;

        let line = EntryLine::new(legs[0].1.to_vec(), navigator.graph(), graph.finder().grid());
        let to_line = self.query(graph.profile, |query| {
            query.find_nearest(trip.from, |cell| line.ahead_of(cell).is_some())
        });
        let ahead = line.ahead_of(*to_line.cells().last()?)? as usize;
        legs[0].1 = &legs[0].1[line.sequence.len() - ahead..];

        let mut route = Itinerary::starting(trip.from);
        for (index, &(graph, sequence)) in legs.iter().enumerate() {
            let (from, to) =
                (route.path.last()?.cell(), (index + 1 == legs.len()).then_some(trip.to));
            let profile = graph.profile.with_size(profile.size);
            let leg = self.along(from, sequence, Legs::Linked, to, profile).ok()?;
            // A big agent passes by a waypoint that it can't get to, and would lack the key there.
            if to.is_none() && leg.waypoints().last() != sequence.last().copied() {
                return None;
            }
            route = route.then(leg);
        }
        Some(route)
    }
}

/// A sequence cut at each new key, each part with the graph that it is walked on. `None` if a link is
/// blocked even so.
fn cut_at_keys<'g, 's>(
    mut graph: AgentGraph<'g>,
    mut sequence: &'s [WaypointId],
) -> Option<Vec<(AgentGraph<'g>, &'s [WaypointId])>> {
    let mut legs = Vec::new();
    while let Some(key) =
        sequence.iter().position(|&at| graph.after_visiting(at).profile != graph.profile)
    {
        legs.push((graph, &sequence[..=key]));
        (graph, sequence) = (graph.after_visiting(sequence[key]), &sequence[key..]);
    }
    legs.push((graph, sequence));
    legs.iter().all(|(graph, sequence)| graph.is_open(sequence)).then_some(legs)
}
