//! The cells that every way to the goal steps on.

use pathfinding::prelude::dijkstra;
use rustc_hash::{FxHashMap, FxHashSet};

use super::PlaytestError;
use super::runner::{Runner, State, Stride};
use crate::grid::Cell;

/// Those of a way's cells, in its order, leaving out the start and the goal.
pub(super) fn along(runner: &mut Runner<'_>, way: &[Stride]) -> Result<Vec<Cell>, PlaytestError> {
    let states: Vec<_> =
        [runner.start].into_iter().chain(way.iter().map(|stride| stride.to)).collect();
    let mut sure = unavoidable(runner, &states)?;
    let mut cells: Vec<_> = states.iter().map(|state| state.cell).collect();
    let mut is_new = FxHashSet::from_iter([runner.start.cell, runner.goal]);
    cells.retain(|&cell| is_new.insert(cell));

    // One way may come to a cell with a key and another without, and it is a chokepoint all the same.
    let is_open = |cell: &Cell| runner.has_stages() && !sure.contains(cell);
    let mut doubtful: FxHashSet<_> = cells.iter().copied().filter(is_open).collect();
    for &cell in &cells {
        if doubtful.remove(&cell) {
            match way_round(runner, cell, &doubtful)? {
                Some(other) => doubtful.retain(|cell| other.contains(cell)),
                None => _ = sure.insert(cell),
            }
        }
    }
    cells.retain(|cell| sure.contains(cell));
    Ok(cells)
}

/// The cells of the states that no way gets past: those beyond which nothing before them leads.
fn unavoidable(runner: &mut Runner<'_>, way: &[State]) -> Result<FxHashSet<Cell>, PlaytestError> {
    let places: FxHashMap<_, _> = way.iter().copied().zip(0..).collect();
    let (mut seen, mut sure) = (FxHashSet::default(), FxHashSet::default());
    let (mut furthest, mut strides) = (0, Vec::new());
    for (place, &state) in way.iter().enumerate() {
        if furthest + 1 == way.len() {
            break;
        }
        sure.extend((furthest == place).then_some(state.cell));
        let mut waiting = vec![state];
        while let Some(from) = waiting.pop().filter(|_| furthest + 1 < way.len()) {
            if seen.len() > runner.most_states() {
                return Err(PlaytestError::TooLarge);
            }
            runner.list_strides(from, &mut strides);
            for &Stride { to, .. } in &strides {
                match places.get(&to) {
                    _ if runner.has_won(to) => furthest = way.len() - 1,
                    Some(&place) => furthest = furthest.max(place),
                    None => waiting.extend(seen.insert(to).then_some(to)),
                }
            }
        }
    }
    Ok(sure)
}

/// The cells of a way that keeps off a cell, and off as many of some others as it can.
fn way_round(
    runner: &mut Runner<'_>,
    cell: Cell,
    others: &FxHashSet<Cell>,
) -> Result<Option<FxHashSet<Cell>>, PlaytestError> {
    let mut allowed = 0..runner.most_states();
    let (start, mut strides) = (Some(runner.start), Vec::new());
    // `None` is the game won.
    let onward = |from: &Option<State>| {
        strides.clear();
        if let Some((from, _)) = from.zip(allowed.next()) {
            runner.list_strides(from, &mut strides);
        }
        let states = strides.iter().map(|stride| stride.to).filter(|to| to.cell != cell);
        let step = |to: State| {
            (Some(to).filter(|&to| !runner.has_won(to)), u32::from(others.contains(&to.cell)))
        };
        states.map(step).collect::<Vec<_>>()
    };
    match dijkstra(&start, onward, Option::is_none) {
        Some((way, _)) => Ok(Some(way.into_iter().flatten().map(|state| state.cell).collect())),
        None if allowed.is_empty() => Err(PlaytestError::TooLarge),
        None => Ok(None),
    }
}
