//! The cheapest sequence of waypoints between any two.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Link, Links, WaypointId};
use crate::cache::Cache;

/// A cache of the cheapest sequences of waypoints. It has a row for each waypoint that a sequence
/// has been asked from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sequences {
    rows: Cache<FxHashMap<WaypointId, Arc<Cache<Row>>>>,
    onward: OnceLock<Vec<RankedLinks>>,
}

/// The open links from one waypoint, each as its target and its rank. `None` if there are too many
/// to trace them all.
type RankedLinks = OnceLock<Option<Box<[(WaypointId, u128)]>>>;

impl Sequences {
    const CACHED_ENTRIES: usize = 1 << 21;

    /// The cheapest sequence, both ends included, and of equals the one with fewest waypoints.
    pub(crate) fn between(
        &self,
        links: Links<'_>,
        from: WaypointId,
        to: WaypointId,
    ) -> Option<Vec<WaypointId>> {
        let row = self.row(links, from);
        let mut row = row.lock();
        row.reach(links, self.onward(links), to)?;
        Some(row.sequence(to))
    }

    /// What the cheapest sequence costs, with a millionth for each link.
    pub(crate) fn cost(&self, links: Links<'_>, from: WaypointId, to: WaypointId) -> Option<f64> {
        Some(self.row(links, from).lock().reach(links, self.onward(links), to)? as f64 / ONE)
    }

    fn onward(&self, links: Links<'_>) -> &[RankedLinks] {
        self.onward.get_or_init(|| vec![RankedLinks::new(); links.graph.waypoints().len()])
    }

    fn row(&self, links: Links<'_>, from: WaypointId) -> Arc<Cache<Row>> {
        let (mut rows, count) = (self.rows.lock(), links.graph.waypoints().len());
        if rows.len() * count > Self::CACHED_ENTRIES && !rows.contains_key(&from) {
            rows.clear();
        }
        let new = || Arc::new(Row::new(count, [(from, 0.0)]).into());
        Arc::clone(rows.entry(from).or_insert_with(new))
    }

    /// The cheapest sequence from any of `firsts` to any of `lasts`, each of which comes with a cost
    /// of its own. It is looked up if the whole table can be kept, and else takes one search.
    pub(crate) fn best(
        &self,
        links: Links<'_>,
        firsts: &[(WaypointId, f64)],
        lasts: &[(WaypointId, f64)],
    ) -> Option<Vec<WaypointId>> {
        let (count, onward) = (links.graph.waypoints().len(), self.onward(links));
        let best_last = |row: &mut Row| {
            let total = |&(last, cost): &(_, f64)| {
                Some((row.reach(links, onward, last)? + fixed(cost), last))
            };
            lasts.iter().filter_map(total).min()
        };
        if firsts.len() > 1 && count * count > Self::CACHED_ENTRIES {
            let mut row = Row::new(count, firsts.iter().copied());
            return best_last(&mut row).map(|(_, last)| row.sequence(last));
        }
        let total = |&(first, cost): &(_, f64)| {
            let (rest, last) = best_last(&mut self.row(links, first).lock())?;
            Some((fixed(cost) + rest, last, first))
        };
        let (_, last, first) = firsts.iter().filter_map(total).min()?;
        self.between(links, first, last)
    }
}

/// A* from one waypoint, which is taken up again for each new goal. What it has settled stays
/// settled, so a whole row costs no more than one Dijkstra search, and one entry far less.
#[derive(Clone, Debug)]
struct Row {
    /// The least rank found so far to each waypoint. A *rank* is a cost in fixed point with ties
    /// broken: see [`ranked`].
    ranks: Vec<u128>,
    before: Vec<Option<WaypointId>>,
    is_settled: Vec<bool>,
    /// The waypoints that have been seen and not settled.
    frontier: Vec<WaypointId>,
}

impl Row {
    fn new(count: usize, starts: impl IntoIterator<Item = (WaypointId, f64)>) -> Self {
        let (mut ranks, mut frontier) = (vec![u128::MAX; count], Vec::new());
        for (start, cost) in starts {
            ranks[start.index()] = fixed(cost);
            frontier.push(start);
        }
        Self { ranks, before: vec![None; count], is_settled: vec![false; count], frontier }
    }

    /// The rank of the cheapest sequence to a waypoint, if there is any.
    fn reach(
        &mut self,
        links: Links<'_>,
        onward: &[RankedLinks],
        goal: WaypointId,
    ) -> Option<u128> {
        if self.is_settled[goal.index()] {
            return Some(self.ranks[goal.index()]);
        }
        let Links { graph, grid, own } = links;
        let rate = own.unwrap_or(grid).least_rate_between();
        let least = |from, to| grid.geometry().leg_length(graph.cell(from), graph.cell(to)) * rate;
        let entry = |rank: u128, id| Reverse((rank + roughly_fixed(least(id, goal)), id));
        let mut queue: BinaryHeap<_> =
            self.frontier.iter().map(|&id| entry(self.ranks[id.index()], id)).collect();
        while let Some(Reverse((_, at))) = queue.pop() {
            if std::mem::replace(&mut self.is_settled[at.index()], true) {
                continue;
            }
            let so_far = self.ranks[at.index()];
            let mut offer = |row: &mut Self, (to, more): (WaypointId, u128)| {
                let known = &mut row.ranks[to.index()];
                if so_far + more < *known {
                    row.frontier.extend((*known == u128::MAX).then_some(to));
                    (*known, row.before[to.index()]) = (so_far + more, Some(at));
                    queue.push(entry(*known, to));
                }
            };
            match onward[at.index()].get_or_init(|| ranked_links(links, at)) {
                Some(ranked) => ranked.iter().for_each(|&link| offer(self, link)),
                // Most links in a hall are ruled out by their length, without being traced.
                None => graph.each_target(grid, at, |target @ (to, ..)| {
                    let at_least = || so_far as f64 + (least(at, to) + PER_LINK / 2.0) * ONE;
                    if !self.is_settled[to.index()]
                        && at_least() <= self.ranks[to.index()] as f64 * (1.0 + ROUNDING)
                        && let Some(link) = ranked(&links.trace(at, target))
                    {
                        offer(self, link);
                    }
                }),
            }
            if at == goal {
                break;
            }
        }
        self.frontier.retain(|id| !self.is_settled[id.index()]);
        self.is_settled[goal.index()].then(|| self.ranks[goal.index()])
    }

    /// The sequence to a waypoint that is settled.
    fn sequence(&self, to: WaypointId) -> Vec<WaypointId> {
        let mut sequence: Vec<_> =
            std::iter::successors(Some(to), |at| self.before[at.index()]).collect();
        sequence.reverse();
        sequence
    }
}

/// A cost of 1, in fixed point.
const ONE: f64 = 1e15;
/// What each link counts for beyond its cost, so that fewer waypoints win a tie.
const PER_LINK: f64 = 1e-6;
/// The most that a rank is out by, as a share of it, once it is made a float.
const ROUNDING: f64 = 1e-12;

fn fixed(cost: f64) -> u128 {
    (cost * ONE) as u128
}

/// A far quicker [`fixed`], which is less by up to a thousandth of [`PER_LINK`].
fn roughly_fixed(cost: f64) -> u128 {
    u128::from((cost * (ONE / 1e6)) as i64 as u64) * 1_000_000
}

fn ranked_links(links: Links<'_>, from: WaypointId) -> Option<Box<[(WaypointId, u128)]>> {
    /// A waypoint with more links has each traced only when its length does not rule it out.
    const MAX_TARGETS: usize = 64;
    let mut targets = Vec::new();
    links.graph.each_target(links.grid, from, |target| targets.push(target));
    (targets.len() <= MAX_TARGETS)
        .then(|| targets.into_iter().filter_map(|to| ranked(&links.trace(from, to))).collect())
}

/// The target and the rank of a link, unless it is blocked. The rank is its cost, plus
/// [`PER_LINK`], plus a far smaller hash of its two ends. The hash settles the remaining ties, so a
/// sequence does not depend on what was asked before.
fn ranked(link: &Link) -> Option<(WaypointId, u128)> {
    /// The multiplier of Fibonacci hashing, of whose result the top 20 bits are taken.
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let pair = u64::from(link.from.0) << 32 | u64::from(link.to.0);
    let mixed = pair.wrapping_mul(GOLDEN);
    let own = (mixed ^ mixed >> 32).wrapping_mul(GOLDEN) >> 44;
    link.is_open().then(|| (link.to, fixed(link.cost + PER_LINK) + u128::from(own)))
}
