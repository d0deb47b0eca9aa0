//! The cells that every way to the goal steps on.

use std::collections::VecDeque;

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

/// Some cells that every way steps on: those of the way's states beyond which nothing before them leads.
fn unavoidable(runner: &mut Runner<'_>, way: &[State]) -> Result<FxHashSet<Cell>, PlaytestError> {
    let places: FxHashMap<_, _> = way.iter().copied().zip(0..).collect();
    let (mut seen, mut sure) = (Seen::default(), FxHashSet::default());
    let (mut furthest, mut strides) = (0, Vec::new());
    for (place, &state) in way.iter().enumerate() {
        if furthest + 1 == way.len() {
            break;
        }
        sure.extend((furthest == place).then_some(state.cell));
        let mut waiting = vec![state];
        while let Some(from) = waiting.pop().filter(|_| furthest + 1 < way.len()) {
            runner.list_strides(from, &mut strides);
            for &Stride { to, .. } in &strides {
                match places.get(&to) {
                    _ if runner.has_won(to) => furthest = way.len() - 1,
                    Some(&place) => furthest = furthest.max(place),
                    None => waiting.extend(seen.insert(runner, to)?.then_some(to)),
                }
            }
        }
    }
    Ok(sure)
}

/// The cells of a way that keeps off a cell, and where it can, off some others.
fn way_round(
    runner: &mut Runner<'_>,
    cell: Cell,
    others: &FxHashSet<Cell>,
) -> Result<Option<FxHashSet<Cell>>, PlaytestError> {
    // Each state that is found, with the number of the one before it.
    let (mut found, mut waiting) = (vec![(runner.start, None)], VecDeque::from([0]));
    let (mut seen, mut strides) = (Seen::default(), Vec::new());
    while let Some(number) = waiting.pop_front() {
        if runner.has_won(found[number].0) {
            let back = std::iter::successors(Some(number), |&number| found[number].1);
            return Ok(Some(back.map(|number| found[number].0.cell).collect()));
        }
        runner.list_strides(found[number].0, &mut strides);
        for &Stride { to, .. } in strides.iter().filter(|stride| stride.to.cell != cell) {
            if seen.insert(runner, to)? {
                if others.contains(&to.cell) {
                    waiting.push_back(found.len());
                } else {
                    waiting.push_front(found.len());
                }
                found.push((to, Some(number)));
            }
        }
    }
    Ok(None)
}

/// The states that a search has come to. A search that goes depth first soon holds every key that it
/// can, and then has no need to try the other sets of them.
#[derive(Default)]
struct Seen {
    states: FxHashSet<State>,
    latest: FxHashMap<Cell, State>,
}

impl Seen {
    /// Whether a state may lead somewhere new.
    fn insert(&mut self, runner: &Runner<'_>, state: State) -> Result<bool, PlaytestError> {
        const MOST_BEYOND_THE_CELLS: usize = 3_000_000;
        if self.states.len() > self.latest.len() + MOST_BEYOND_THE_CELLS && runner.has_stages() {
            return Err(PlaytestError::TooLarge);
        }
        let is_new = !self.latest.get(&state.cell).is_some_and(|it| it.is_as_far_as(state))
            && self.states.insert(state);
        if is_new && runner.has_stages() {
            self.latest.insert(state.cell, state);
        }
        Ok(is_new)
    }
}
