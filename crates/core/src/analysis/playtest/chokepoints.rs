//! The cells that every way to the goal steps on.

use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::PlaytestError;
use super::player::{Player, State, Step};
use crate::grid::Cell;

/// Those of a way's cells, in its order, leaving out the start and the goal.
pub(super) fn along(player: &mut Player<'_>, way: &[Step]) -> Result<Vec<Cell>, PlaytestError> {
    let states: Vec<_> = [player.start].into_iter().chain(way.iter().map(|step| step.to)).collect();
    // The quick way to find most of them goes through every set of keys.
    let mut sure =
        if player.has_many_keys() { FxHashSet::default() } else { unavoidable(player, &states)? };
    let mut cells: Vec<_> = states.iter().map(|state| state.cell).collect();
    let mut is_new = FxHashSet::from_iter([player.start.cell, player.goal]);
    cells.retain(|&cell| is_new.insert(cell));

    // One way may come to a cell with a key and another without, and it is a chokepoint all the same.
    let is_open = |cell: &Cell| player.has_stages() && !sure.contains(cell);
    let mut doubtful: FxHashSet<_> = cells.iter().copied().filter(is_open).collect();
    for &cell in &cells {
        if doubtful.remove(&cell) {
            match way_round(player, cell, &doubtful)? {
                Some(other) => doubtful.retain(|cell| other.contains(cell)),
                None => _ = sure.insert(cell),
            }
        }
    }
    cells.retain(|cell| sure.contains(cell));
    Ok(cells)
}

/// Some cells that every way steps on: those of the way's states beyond which nothing before them leads.
fn unavoidable(player: &mut Player<'_>, way: &[State]) -> Result<FxHashSet<Cell>, PlaytestError> {
    let places: FxHashMap<_, _> = way.iter().copied().zip(0..).collect();
    let (mut seen, mut sure) = (Seen::default(), FxHashSet::default());
    let (mut furthest, mut steps) = (0, Vec::new());
    for (place, &state) in way.iter().enumerate() {
        if furthest + 1 == way.len() {
            break;
        }
        sure.extend((furthest == place).then_some(state.cell));
        let mut waiting = vec![state];
        while let Some(from) = waiting.pop().filter(|_| furthest + 1 < way.len()) {
            player.list_steps(from, &mut steps);
            for &Step { to, .. } in &steps {
                match places.get(&to) {
                    _ if player.has_won(to) => furthest = way.len() - 1,
                    Some(&place) => furthest = furthest.max(place),
                    None => waiting.extend(seen.insert(player, to)?.then_some(to)),
                }
            }
        }
    }
    Ok(sure)
}

/// The cells of a way that keeps off a cell, and where it can, off some others.
fn way_round(
    player: &mut Player<'_>,
    cell: Cell,
    others: &FxHashSet<Cell>,
) -> Result<Option<FxHashSet<Cell>>, PlaytestError> {
    // Each state that is found, with the number of the one before it.
    let mut found = vec![(player.start, None)];
    // The state that has got furthest comes first, since it leaves the others nothing new to find.
    let mut waiting = BinaryHeap::from([(0, true, 0)]);
    let (mut seen, mut steps) = (Seen::default(), Vec::new());
    while let Some((_, _, number)) = waiting.pop() {
        if player.has_won(found[number].0) {
            let back = std::iter::successors(Some(number), |&number| found[number].1);
            return Ok(Some(back.map(|number| found[number].0.cell).collect()));
        }
        player.list_steps(found[number].0, &mut steps);
        for &Step { to, .. } in steps.iter().filter(|step| step.to.cell != cell) {
            if seen.insert(player, to)? {
                let progress = to.keys.numbers().count() + usize::from(to.passed);
                waiting.push((progress, !others.contains(&to.cell), found.len()));
                found.push((to, Some(number)));
            }
        }
    }
    Ok(None)
}

/// The states that a search has come to, and the latest on each cell, which outdoes any with fewer keys.
#[derive(Default)]
struct Seen {
    states: FxHashSet<State>,
    latest: FxHashMap<Cell, State>,
}

impl Seen {
    /// Whether a state may lead somewhere new.
    fn insert(&mut self, player: &Player<'_>, state: State) -> Result<bool, PlaytestError> {
        const MOST_BEYOND_THE_CELLS: usize = 3_000_000;
        if self.states.len() > self.latest.len() + MOST_BEYOND_THE_CELLS && player.has_stages() {
            return Err(PlaytestError::TooLarge);
        }
        let is_new = !self.latest.get(&state.cell).is_some_and(|it| it.is_as_far_as(state))
            && self.states.insert(state);
        if is_new && player.has_stages() {
            self.latest.insert(state.cell, state);
        }
        Ok(is_new)
    }
}
