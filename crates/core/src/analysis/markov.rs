//! The long-run distribution of a Markov chain, by eliminating its states one at a time.
//!
//! Eliminating a state passes the chance of going to it on to the states that it leads to. What is
//! left at the end is one state for each trap (closed recurrent class), and the chance of getting
//! from the start to each. Putting the states back in reverse gives each one's visits, relative to
//! its trap's last state. Nothing is subtracted and nothing is iterated, so periodic chains and
//! tiny chances come out right (the method of Grassmann, Taksar and Heyman).
//!
//! Where far places are linked at random, as by thousands of portals, the rows grow until each
//! state leads to every other. But such a chain mixes quickly, so the rest of it is iterated.
//!
//! Neither method is needed if the chain is in detailed balance, as it is among links that nobody
//! has weighted.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pathfinding::prelude::bfs_reach;

/// A sparse row of the transition matrix: the states that one state leads to, in order, with their
/// chances.
pub(super) type Row = Vec<(usize, f64)>;

/// A closed recurrent class: states that a run never leaves, with the chance that it ends up in them.
#[derive(Debug)]
pub(super) struct Trap {
    pub(super) chance: f64,
    /// Its states, each with its share of the visits of a run that ends up here.
    pub(super) shares: Vec<(usize, f64)>,
}

impl Trap {
    /// Turns the logarithms of its states' visits into their shares.
    fn with_shares_of_logs(mut self) -> Self {
        let total = log_of_sum(self.shares.iter().map(|share| share.1));
        self.shares.iter_mut().for_each(|share| share.1 = libm::exp(share.1 - total));
        self
    }
}

/// Keeps a very unlikely transition from underflowing to no transition at all.
const TINY: f64 = 1e-300;

/// The queue of states to eliminate is rebuilt once it has this many entries for each state.
const MAX_QUEUED_PER_STATE: usize = 8;

/// How many transitions elimination may add to the rows: before iteration is tried, and then after
/// that has failed.
const MAX_FILL_IN: [usize; 2] = [2_000_000, 30_000_000];

/// The traps that a run from `start` can end up in. `None` if the chain is too tangled to be
/// worked out in about a gigabyte.
pub(super) fn long_run(rows: Vec<Row>, start: usize) -> Option<Vec<Trap>> {
    match balanced(&rows, start) {
        Some(shares) => Some(vec![Trap { chance: 1.0, shares }.with_shares_of_logs()]),
        None => long_run_within(rows, start, MAX_FILL_IN),
    }
}

/// The logarithm of each state's visits, if they are in detailed balance: the visits of two neighbours
/// are as the chances of going from each to the other.
fn balanced(rows: &[Row], start: usize) -> Option<Row> {
    /// More than rounding leaves, and far less than would show in a share.
    const SLACK: f64 = 1e-13;
    let mut logs = vec![None; rows.len()];
    logs[start] = Some(0.0);
    let (mut states, mut next) = (vec![(start, 0.0)], 0);
    while let Some(&(state, log)) = states.get(next) {
        next += 1;
        for &(to, chance) in &rows[state] {
            let back = rows[to].binary_search_by_key(&state, |way| way.0).ok()?;
            let there = log + libm::log(chance / rows[to][back].1);
            let known = *logs[to].get_or_insert_with(|| {
                states.push((to, there));
                there
            });
            let agrees = (known - there).abs() < SLACK;
            if !agrees {
                return None;
            }
        }
    }
    Some(states)
}

fn long_run_within(
    mut rows: Vec<Row>,
    start: usize,
    most_fill_in: [usize; 2],
) -> Option<Vec<Trap>> {
    // A source leads to the start. It is never taken out, so its row ends up leading to the traps.
    let source = rows.len();
    rows.push(vec![(start, 1.0)]);
    let mut taken = Vec::new();
    let is_done = eliminate(&mut rows, source, most_fill_in[0], &mut taken);

    // Visits are logarithms, since a long chain of heavy weights would overflow.
    let mut traps = if !is_done && let Some(visits) = iterate(&rows, source) {
        let shares = visits.into_iter().map(|(state, it)| (state, libm::log(it))).collect();
        vec![Trap { chance: 1.0, shares }]
    } else if is_done || eliminate(&mut rows, source, most_fill_in[1], &mut taken) {
        let trap = |&(last, chance): &(usize, f64)| Trap { chance, shares: vec![(last, 0.0)] };
        rows[source].iter().map(trap).collect()
    } else {
        return None;
    };
    let mut visits = vec![None; rows.len()];
    for (index, trap) in traps.iter().enumerate() {
        for &(state, log) in &trap.shares {
            visits[state] = Some((index, log));
        }
    }
    for (state, arrivals) in taken.iter().rev() {
        let flow = |&(from, rate): &(usize, f64)| {
            visits[from].map(|(trap, log)| (trap, log + libm::log(rate)))
        };
        let flows: Vec<_> = arrivals.iter().filter_map(flow).collect();
        if let Some(&(trap, _)) = flows.first() {
            let log = log_of_sum(flows.iter().map(|flow| flow.1));
            visits[*state] = Some((trap, log));
            traps[trap].shares.push((*state, log));
        }
    }
    Some(traps.into_iter().map(Trap::with_shares_of_logs).collect())
}

fn log_of_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = logs.clone().fold(f64::MIN, f64::max);
    most + libm::log(logs.map(|log| libm::exp(log - most)).sum())
}

/// Eliminates every state that leads to another, shortest row first, which keeps the rows short.
/// Lists each in `taken` with the states that led to it then, and its visits for one visit to each
/// of those. Returns false if it stopped because it had added more than `most` transitions.
fn eliminate(rows: &mut [Row], source: usize, most: usize, taken: &mut Vec<(usize, Row)>) -> bool {
    let mut before = vec![Vec::new(); rows.len()];
    for (from, row) in rows.iter_mut().enumerate() {
        row.retain(|&(to, _)| to != from);
        for &(to, _) in &*row {
            before[to].push(from);
        }
    }
    let by_length = |rows: &[Row]| -> BinaryHeap<_> {
        (0..source).map(|state| Reverse((rows[state].len(), state))).collect()
    };
    let (mut queue, mut added) = (by_length(rows), 0);
    while let Some(Reverse((length, state))) = queue.pop() {
        if length != rows[state].len() || length == 0 {
            continue;
        }
        if added > most {
            return false;
        }
        let onward = std::mem::take(&mut rows[state]);
        let leaving: f64 = onward.iter().map(|way| way.1).sum();
        let mut arrivals = Row::new();
        for from in std::mem::take(&mut before[state]) {
            let Ok(at) = rows[from].binary_search_by_key(&state, |way| way.0) else { continue };
            let rate = (rows[from].remove(at).1 / leaving).max(TINY);
            let passed_on = onward
                .iter()
                .filter(|way| way.0 != from)
                .map(|&(to, chance)| (to, (chance * rate).max(TINY)));
            rows[from] = merged(&rows[from], passed_on, |to| {
                before[to].push(from);
                added += 1;
            });
            if from != source {
                queue.push(Reverse((rows[from].len(), from)));
            }
            arrivals.push((from, rate));
        }
        taken.push((state, arrivals));
        // A state is queued again whenever its row changes, so by now most entries are stale.
        if queue.len() > MAX_QUEUED_PER_STATE * source {
            queue = by_length(rows);
        }
    }
    true
}

/// The sum of two rows. `on_new` is told each state that only the second leads to.
fn merged(
    row: &[(usize, f64)],
    more: impl Iterator<Item = (usize, f64)>,
    mut on_new: impl FnMut(usize),
) -> Row {
    let (mut sum, mut old) = (Row::with_capacity(row.len() + 4), row.iter().copied().peekable());
    for (to, chance) in more {
        while let Some(way) = old.next_if(|way| way.0 < to) {
            sum.push(way);
        }
        let same = old.next_if(|way| way.0 == to);
        if same.is_none() {
            on_new(to);
        }
        sum.push((to, chance + same.map_or(0.0, |way| way.1)));
    }
    sum.extend(old);
    sum
}

/// How long a chain is iterated, with a look after each round at whether it has settled.
const MAX_ROUNDS: usize = 16;
const STEPS_PER_ROUND: usize = 16;
/// The chance of staying put, which lets a periodic chain settle too.
const STAY: f64 = 0.2;
/// The share by which two runs may differ and still agree.
const TOLERANCE: f64 = 1e-10;

/// The states of the one trap that `source` leads to, each with its visits relative to the others'.
/// What a row lacks of 1 is its chance of leading to itself.
///
/// It follows two runs, one from the source and one from everywhere. `None` unless they soon agree,
/// which they don't if there are several traps, or parts that are seldom entered and left.
fn iterate(rows: &[Row], source: usize) -> Option<Row> {
    let reach = |from| bfs_reach(from, |&state: &usize| rows[state].iter().map(|way| way.0));
    let states: Vec<_> = reach(source).collect();
    let leaving: Vec<f64> = rows.iter().map(|row| row.iter().map(|way| way.1).sum()).collect();
    let mut shares = vec![[0.0; 2]; rows.len()];
    shares[source][0] = 1.0;
    for &state in &states {
        shares[state][1] = 1.0 / states.len() as f64;
    }
    for _ in 0..MAX_ROUNDS {
        for _ in 0..STEPS_PER_ROUND {
            shares = step(rows, &leaving, &shares);
        }
        let busiest = states.iter().max_by(|&&a, &&b| shares[a][0].total_cmp(&shares[b][0]))?;
        let trap: Vec<_> = reach(*busiest).collect();
        let agrees = |[a, b]: [f64; 2]| (a - b).abs() < TOLERANCE * a;
        let within: f64 = trap.iter().map(|&state| shares[state][1]).sum();
        if within > 1.0 - TOLERANCE && trap.iter().all(|&state| agrees(shares[state])) {
            let stays = |state: usize| if rows[state].is_empty() { 1.0 } else { leaving[state] };
            return Some(trap.into_iter().map(|it| (it, shares[it][0] / stays(it))).collect());
        }
    }
    None
}

fn step(rows: &[Row], leaving: &[f64], shares: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut next = vec![[0.0; 2]; rows.len()];
    for (state, (row, share)) in rows.iter().zip(shares).enumerate() {
        let mut pass = |to: usize, chance: f64| {
            next[to] = [next[to][0] + chance * share[0], next[to][1] + chance * share[1]];
        };
        pass(state, if row.is_empty() { 1.0 } else { STAY });
        for &(to, chance) in row {
            pass(to, (1.0 - STAY) * chance / leaving[state]);
        }
    }
    next
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// A hundred states from `first` on, each leading to the next and to three at random.
    fn tangle(first: usize) -> Vec<Row> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(first as u64);
        let row = |state: usize| {
            let far = [2..33, 33..66, 66..100].map(|range| rng.random_range(range));
            let to = [1].into_iter().chain(far).map(|offset| first + (state + offset) % 100);
            to.zip([0.4, 0.3, 0.2, 0.1]).collect()
        };
        (0..100).map(row).collect()
    }

    fn shares(rows: &[Row], start: usize, most_fill_in: [usize; 2]) -> Option<Vec<f64>> {
        let mut shares = vec![0.0; rows.len()];
        let mut rows = rows.to_vec();
        for row in &mut rows {
            row.sort_by_key(|&(to, _)| to);
        }
        for trap in long_run_within(rows, start, most_fill_in)? {
            trap.shares.iter().for_each(|&(state, share)| shares[state] = trap.chance * share);
        }
        Some(shares)
    }

    #[track_caller]
    fn assert_is_exact(rows: &[Row], start: usize, most_fill_in: [usize; 2]) {
        let exact = shares(rows, start, [usize::MAX; 2]).unwrap();
        for (share, exact) in shares(rows, start, most_fill_in).unwrap().into_iter().zip(exact) {
            assert!((share - exact).abs() <= 1e-9 * exact, "{share} for {exact}");
        }
    }

    #[test]
    fn only_a_balanced_chain_is_worked_out_from_its_neighbours() {
        // A triangle with a tail: each is visited as often as it has links.
        let third = 1.0 / 3.0;
        let mut rows = vec![
            vec![(1, 0.5), (2, 0.5)],
            vec![(0, 0.5), (2, 0.5)],
            vec![(0, third), (1, third), (3, third)],
            vec![(2, 1.0)],
        ];
        let visits = balanced(&rows, 0).unwrap();
        for ((_, log), expected) in visits.into_iter().zip([1.0, 1.0, 1.5, 0.5]) {
            assert!((libm::exp(log) - expected).abs() < 1e-12);
        }
        rows[0] = vec![(1, 0.500_001), (2, 0.499_999)];
        assert_eq!(balanced(&rows, 0), None);
    }

    #[test]
    fn a_tangle_is_iterated_and_the_way_into_it_has_no_share() {
        let mut rows = tangle(0);
        rows.extend([vec![(101, 1.0)], vec![(100, 0.5), (7, 0.5)]]);
        assert_is_exact(&rows, 100, [200, 0]);
    }

    #[test]
    fn tangles_that_are_apart_or_nearly_so_are_never_iterated() {
        for chance in [None, Some(1e-15)] {
            let mut rows = [tangle(0), tangle(100), vec![vec![(0, 0.1), (100, 0.9)]]].concat();
            rows[0].extend(chance.map(|chance| (100, chance)));
            rows[100].extend(chance.map(|chance| (0, 5.0 * chance)));
            assert_eq!(shares(&rows, 200, [200, 0]), None);
            assert_is_exact(&rows, 200, [200, usize::MAX]);
        }
    }
}
