//! The long run of a Markov chain, by taking its states out one at a time.
//!
//! Taking a state out passes the chance of going to it on to where it leads. What is left at the
//! end is one state for each trap, and the chance of getting from the start to each. Putting the
//! states back in reverse gives each one's visits, relative to its trap's last state. Nothing is
//! subtracted and nothing is iterated, so periodic chains and tiny chances come out right
//! (the method of Grassmann, Taksar and Heyman).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The states that one leads to, in order, with their chances.
pub(super) type Row = Vec<(usize, f64)>;

/// One way for a run to end up.
#[derive(Debug)]
pub(super) struct Trap {
    pub(super) chance: f64,
    /// Its states, each with its share of the visits of a run that ends up here.
    pub(super) shares: Vec<(usize, f64)>,
}

/// Keeps a way that is very unlikely from becoming no way at all.
const TINY: f64 = 1e-300;

pub(super) fn long_run(mut rows: Vec<Row>, start: usize) -> Vec<Trap> {
    // A source leads to the start. It is never taken out, so its row ends up leading to the traps.
    let source = rows.len();
    rows.push(vec![(start, 1.0)]);
    let taken = take_out_all(&mut rows, source);

    // Visits are logarithms, since a long chain of heavy weights would overflow.
    let mut visits = vec![None; rows.len()];
    let mut traps: Vec<_> = rows[source]
        .iter()
        .map(|&(last, chance)| Trap { chance, shares: vec![(last, 0.0)] })
        .collect();
    for (index, trap) in traps.iter().enumerate() {
        visits[trap.shares[0].0] = Some((index, 0.0));
    }
    for (state, arrivals) in taken.iter().rev() {
        let flows: Vec<_> = arrivals
            .iter()
            .filter_map(|&(from, rate)| {
                visits[from].map(|(trap, log)| (trap, log + libm::log(rate)))
            })
            .collect();
        if let Some(&(trap, _)) = flows.first() {
            let log = log_of_sum(flows.iter().map(|flow| flow.1));
            visits[*state] = Some((trap, log));
            traps[trap].shares.push((*state, log));
        }
    }
    for trap in &mut traps {
        let total = log_of_sum(trap.shares.iter().map(|share| share.1));
        trap.shares.iter_mut().for_each(|share| share.1 = libm::exp(share.1 - total));
    }
    traps
}

fn log_of_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = logs.clone().fold(f64::MIN, f64::max);
    most + libm::log(logs.map(|log| libm::exp(log - most)).sum())
}

/// Takes out every state that leads on, least connected first, which keeps the rows short. Returns
/// each with the states that led to it then, and its visits for one visit to each of those.
fn take_out_all(rows: &mut [Row], source: usize) -> Vec<(usize, Row)> {
    let mut before = vec![Vec::new(); rows.len()];
    for (from, row) in rows.iter_mut().enumerate() {
        row.retain(|&(to, _)| to != from);
        row.sort_by_key(|&(to, _)| to);
        for &(to, _) in &*row {
            before[to].push(from);
        }
    }
    let mut queue: BinaryHeap<_> =
        (0..source).map(|state| Reverse((rows[state].len(), state))).collect();
    let mut taken = Vec::new();
    while let Some(Reverse((length, state))) = queue.pop() {
        if length != rows[state].len() || length == 0 {
            continue;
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
            rows[from] = merged(&rows[from], passed_on, |to| before[to].push(from));
            queue.extend((from != source).then_some(Reverse((rows[from].len(), from))));
            arrivals.push((from, rate));
        }
        taken.push((state, arrivals));
    }
    taken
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
