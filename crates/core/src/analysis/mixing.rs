//! The long run of a Markov chain by iteration, for a chain that soon forgets where it began.

use pathfinding::prelude::bfs_reach;

/// The states that one leads to, in order, with their chances.
pub(super) type Row = Vec<(usize, f64)>;

const MOST_ROUNDS: usize = 16;
const STEPS_PER_ROUND: usize = 16;
/// The chance of staying put, which lets a periodic chain settle too.
const STAY: f64 = 0.2;
const TOLERANCE: f64 = 1e-10;

/// The states of the one trap that `source` leads to, each with its visits relative to the others'.
/// What a row lacks of 1 is its chance of leading to itself.
///
/// It follows two runs, one from the source and one from everywhere. `None` unless they soon agree,
/// which they don't if there are several traps, or parts that are seldom entered and left.
pub(super) fn visits(rows: &[Row], source: usize) -> Option<Row> {
    let reach = |from| bfs_reach(from, |&state: &usize| rows[state].iter().map(|way| way.0));
    let states: Vec<_> = reach(source).collect();
    let leaving: Vec<f64> = rows.iter().map(|row| row.iter().map(|way| way.1).sum()).collect();
    let mut shares = vec![[0.0; 2]; rows.len()];
    shares[source][0] = 1.0;
    for &state in &states {
        shares[state][1] = 1.0 / states.len() as f64;
    }
    for _ in 0..MOST_ROUNDS {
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
