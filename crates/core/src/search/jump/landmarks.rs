//! Chooses landmarks, and measures the distance from each to every node.

use multiversion::multiversion;

use super::edges::Edges;
use crate::search::queue::Queue;

const LANDMARKS: usize = 16;
/// No node may be further from a landmark, so that sums of distances can't overflow.
const FURTHEST: u64 = 1 << 30;
/// The work after which a flood pauses, in cells that A* would expand in the same time.
const SLICE: usize = 1024;

/// A place's distance from each landmark: one cache line, compared in a few vector instructions.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct LandmarkDistances([i32; LANDMARKS]);

impl LandmarkDistances {
    pub(super) const UNKNOWN: Self = Self([i32::MAX; LANDMARKS]);

    /// Lowers each distance to that of the place `via` plus `length`, the length of the way from
    /// there.
    #[inline]
    pub(super) fn reach_via(&mut self, via: &Self, length: u32) {
        for (own, via) in self.0.iter_mut().zip(via.0) {
            *own = (*own).min(via + length as i32);
        }
    }

    /// A lower bound on the distance between two places of one region.
    #[inline]
    pub(super) fn bound(&self, other: &Self) -> u32 {
        greatest_gap(self, other)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn greatest_gap(one: &LandmarkDistances, other: &LandmarkDistances) -> u32 {
    one.0.iter().zip(other.0).fold(0, |gap, (one, other)| gap.max((one - other).abs())) as u32
}

/// Works out every node's landmark distances, a slice at a time. Each region of the graph is
/// flooded once to find a far end of it, which is the first landmark. Each further landmark is the
/// node that is furthest from those before it.
#[derive(Clone, Debug)]
pub(super) struct LandmarkBuilder {
    pub(super) landmark_distances: Vec<LandmarkDistances>,
    /// Each node's distance from the nearest landmark so far.
    remoteness: Vec<u64>,
    /// The first node of the region being worked on. All earlier nodes are in regions that are
    /// finished.
    first: usize,
    /// The number of the landmark that the current flood is from, or `None` while it looks for the
    /// first.
    landmark: Option<usize>,
    distances: Vec<u64>,
    queue: Queue,
    /// The length of a straight step.
    straight: u64,
    /// The nodes that the flood has reached, nearest first.
    reached: Vec<u32>,
}

impl LandmarkBuilder {
    pub(super) fn new(nodes: usize, straight: u64) -> Self {
        Self {
            landmark_distances: vec![LandmarkDistances::UNKNOWN; nodes],
            remoteness: vec![u64::MAX; nodes],
            first: 0,
            landmark: None,
            distances: vec![u64::MAX; nodes],
            queue: Queue::default(),
            straight,
            reached: Vec::new(),
        }
    }

    pub(super) const fn is_done(&self) -> bool {
        self.first == self.distances.len()
    }

    /// Goes on with Dijkstra's algorithm for some nodes, and returns the work that it took. `None` if
    /// a distance is too great.
    pub(super) fn step(&mut self, edges: &Edges) -> Option<usize> {
        let mut work = 1;
        while work < SLICE {
            let Some((distance, node)) = self.queue.pop() else {
                return self.next_flood().map(|()| work);
            };
            if distance > self.distances[node as usize] {
                continue;
            }
            self.reached.push(node);
            work += 1 + edges.from(node).len() / 8;
            for edge in edges.from(node) {
                let further = distance + u64::from(edge.length());
                if further < self.distances[edge.to as usize] {
                    self.distances[edge.to as usize] = further;
                    self.queue.push(further, edge.to);
                }
            }
        }
        Some(work)
    }

    /// Notes what a flood has found, and begins the next.
    fn next_flood(&mut self) -> Option<()> {
        let mut source = self.reached.last().copied();
        if let Some(landmark) = self.landmark {
            for node in self.reached.iter().map(|&node| node as usize) {
                let distance = self.distances[node];
                self.landmark_distances[node].0[landmark] =
                    (distance < FURTHEST).then_some(distance as i32)?;
                self.remoteness[node] = self.remoteness[node].min(distance);
            }
            source = self.reached.iter().copied().max_by_key(|&it| self.remoteness[it as usize]);
        }
        let next = self.landmark.map_or(0, |landmark| landmark + 1);
        self.landmark = source.and((next < LANDMARKS).then_some(next));
        if self.landmark.is_some() {
            self.reached.iter().for_each(|&node| self.distances[node as usize] = u64::MAX);
        } else {
            let done = self.distances[self.first..].iter().take_while(|&&it| it != u64::MAX);
            self.first += done.count();
            source = (!self.is_done()).then_some(self.first as u32);
        }
        self.reached.clear();
        self.queue.reset(self.straight / 8);
        if let Some(source) = source {
            self.queue.push(0, source);
            self.distances[source as usize] = 0;
        }
        Some(())
    }
}
