//! Chooses landmarks, and measures the distance from each to every node.

use super::STEPS;
use super::edges::Edges;
use crate::search::queue::Queue;

const LANDMARKS: usize = 16;
/// No node may be further from a landmark, so that sums of distances can't overflow.
const FURTHEST: u64 = 1 << 30;

/// A place's distance from each landmark: one cache line, compared in a few vector instructions.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Bearings([i32; LANDMARKS]);

impl Bearings {
    pub(super) const UNKNOWN: Self = Self([i32::MAX; LANDMARKS]);

    /// Takes in a way to this place that runs through `via`, which is `length` away.
    #[inline]
    pub(super) fn reach_via(&mut self, via: &Self, length: u32) {
        for (own, via) in self.0.iter_mut().zip(via.0) {
            *own = (*own).min(via + length as i32);
        }
    }

    /// A lower bound on the distance between two places of one region.
    #[inline]
    pub(super) fn bound(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).fold(0, |bound, (own, other)| bound.max((own - other).abs()))
            as u32
    }
}

/// Every node's bearings. Each region has landmarks of its own, each as far as can be from those
/// before it. `None` if a distance is too great.
pub(super) fn survey(edges: &Edges) -> Option<Vec<Bearings>> {
    let mut bearings = vec![Bearings::UNKNOWN; edges.nodes()];
    let mut flood = Flood { distances: vec![u64::MAX; edges.nodes()], ..Flood::default() };
    // Each node's distance from the nearest landmark so far.
    let mut remoteness = vec![u64::MAX; edges.nodes()];
    for first in 0..edges.nodes() {
        if flood.distances[first] != u64::MAX {
            continue;
        }
        let region = flood.from(edges, first as u32, &[]);
        let mut landmark = region[region.len() - 1];
        for slot in 0..LANDMARKS {
            flood.from(edges, landmark, &region);
            for &node in &region {
                let (node, distance) = (node as usize, flood.distances[node as usize]);
                bearings[node].0[slot] = (distance < FURTHEST).then_some(distance as i32)?;
                remoteness[node] = remoteness[node].min(distance);
            }
            landmark = *region.iter().max_by_key(|&&node| remoteness[node as usize])?;
        }
    }
    Some(bearings)
}

/// Dijkstra's algorithm over one region of the graph.
#[derive(Default)]
struct Flood {
    distances: Vec<u64>,
    queue: Queue,
}

impl Flood {
    /// Measures from `source`, having forgotten the nodes in `stale`. Returns the nodes reached,
    /// nearest first.
    fn from(&mut self, edges: &Edges, source: u32, stale: &[u32]) -> Vec<u32> {
        for &node in stale {
            self.distances[node as usize] = u64::MAX;
        }
        let mut reached = Vec::with_capacity(stale.len());
        self.queue.reset(STEPS[0] / 8);
        self.queue.push(0, source);
        self.distances[source as usize] = 0;
        while let Some((distance, node)) = self.queue.pop() {
            if distance > self.distances[node as usize] {
                continue;
            }
            reached.push(node);
            for edge in edges.from(node) {
                let further = distance + u64::from(edge.length());
                if further < self.distances[edge.to as usize] {
                    self.distances[edge.to as usize] = further;
                    self.queue.push(further, edge.to);
                }
            }
        }
        reached
    }
}
