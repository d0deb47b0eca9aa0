//! The cells that every way to the goal steps on.

use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::PlaytestError;
use super::player::{Player, State, Step};
use crate::grid::Cell;

/// The chokepoints among a way's cells, in its order, leaving out the start and the goal.
pub(super) fn along(player: &mut Player<'_>, way: &[Step]) -> Result<Vec<Cell>, PlaytestError> {
    let states = player.states_along(way);
    let mut sure = unavoidable(player, &states);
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

/// Some of the chokepoints, found in one sweep: the cells of the states on `way` that no earlier
/// state can bypass. This has to go through every set of keys, so it returns early if there are
/// many.
fn unavoidable(player: &mut Player<'_>, way: &[State]) -> FxHashSet<Cell> {
    const MAX_STATES_A_CELL: usize = 16;
    let places: FxHashMap<_, _> = way.iter().copied().zip(0..).collect();
    let (mut seen, mut sure) = (Seen::default(), FxHashSet::default());
    let (mut furthest, mut steps) = (0, Vec::new());
    for (place, &state) in way.iter().enumerate() {
        if furthest + 1 == way.len() {
            break;
        }
        if furthest == place {
            sure.insert(state.cell);
        }
        let mut waiting = vec![state];
        while let Some(from) = waiting.pop().filter(|_| furthest + 1 < way.len()) {
            if seen.is_full()
                || seen.earlier.len() > MAX_STATES_A_CELL * (seen.latest.len() + way.len())
                    && player.has_many_keys()
            {
                return sure;
            }
            player.list_steps(from, &mut steps);
            for &Step { to, .. } in &steps {
                match places.get(&to) {
                    _ if player.has_won(to) => furthest = way.len() - 1,
                    Some(&place) => furthest = furthest.max(place),
                    None if seen.insert(to) => waiting.push(to),
                    None => {}
                }
            }
        }
    }
    sure
}

/// The cells of a way to the goal that avoids `cell`, and where it can, `others` too. `None` if
/// there is no such way.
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
        if seen.is_full() {
            return Err(PlaytestError::TooLarge);
        }
        player.list_steps(found[number].0, &mut steps);
        for &Step { to, .. } in steps.iter().filter(|step| step.to.cell != cell) {
            if seen.insert(to) {
                let progress = to.keys.numbers().count() + usize::from(to.passed);
                waiting.push((progress, !others.contains(&to.cell), found.len()));
                found.push((to, Some(number)));
            }
        }
    }
    Ok(None)
}

/// The states that a search has come to: the latest on each cell, and those that it has replaced.
#[derive(Default)]
struct Seen {
    latest: FxHashMap<Cell, State>,
    earlier: FxHashSet<State>,
}

impl Seen {
    /// Whether a state may lead somewhere new.
    fn insert(&mut self, state: State) -> bool {
        let is_outdone = self.latest.get(&state.cell).is_some_and(|it| it.is_as_far_as(state));
        let is_new = !is_outdone && !self.earlier.contains(&state);
        if is_new {
            self.earlier.extend(self.latest.insert(state.cell, state));
        }
        is_new
    }

    fn is_full(&self) -> bool {
        const MAX_EARLIER: usize = 3_000_000;
        self.earlier.len() > MAX_EARLIER
    }
}
