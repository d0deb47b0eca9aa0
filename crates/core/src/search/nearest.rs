//! Which of some marked cells is nearest by walking, for a question that many agents ask.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Scratch;
use super::best_first::{BestFirst, Order, Progress};
use crate::cache::Cache;
use crate::grid::{Cell, Flow, Grid};

/// Making a lookup table takes about as long as searching every cell this many times.
const PRICE: usize = 4;
/// The most cells that all lookup tables may have together.
const MAX_CELLS: usize = 1 << 24;
/// The most questions whose search work is counted. Beyond that, the counts start again from 0.
const MAX_QUESTIONS: usize = 1 << 16;
const NO_MARK: u32 = u32::MAX;

/// Finds the nearest marked cell. Each question `Q` is answered by searching, until those searches
/// have cost as much as making a lookup table for every cell. Of equally near marks the lowest
/// wins, so the search and the table agree.
#[derive(Clone, Debug)]
pub(crate) struct Nearest<Q>(Cache<Answers<Q>>);

#[derive(Clone, Debug)]
struct Answers<Q> {
    /// For each question, how many cells its searches have expanded.
    searched: FxHashMap<Q, usize>,
    lookups: FxHashMap<Q, Vec<u32>>,
}

impl<Q> Default for Nearest<Q> {
    fn default() -> Self {
        Self(Answers { searched: FxHashMap::default(), lookups: FxHashMap::default() }.into())
    }
}

impl<Q: Copy + Eq + Hash> Nearest<Q> {
    /// The mark that is cheapest to get to from a cell, or with [`Flow::Towards`] to come from. The
    /// same `question` must always be asked with the same grid, flow and marks.
    pub(crate) fn mark(
        &self,
        question: Q,
        (grid, scratch): (&Grid, &mut Scratch),
        (cell, flow): (Cell, Flow),
        mark: impl Fn(Cell) -> Option<u32>,
    ) -> Option<u32> {
        if let Some(lookup) = self.0.lock().lookups.get(&question) {
            return Some(lookup[grid.size().index(cell)?]).filter(|&mark| mark != NO_MARK);
        }
        let nearest = search(grid, &mut scratch.cells, cell, flow, &mark);
        let (mut answers, area) = (self.0.lock(), grid.size().area());
        if answers.searched.len() == MAX_QUESTIONS {
            answers.searched.clear();
        }
        let searched = answers.searched.entry(question).or_default();
        *searched += scratch.cells.expanded();
        if *searched > PRICE * area && (answers.lookups.len() + 1) * area <= MAX_CELLS {
            answers.lookups.insert(question, lookup(grid, &mut scratch.cells, flow, &mark));
        }
        nearest
    }
}

fn search(
    grid: &Grid,
    search: &mut BestFirst,
    from: Cell,
    flow: Flow,
    mark: &dyn Fn(Cell) -> Option<u32>,
) -> Option<u32> {
    search.begin(grid, [from], Order::by_cost(flow));
    let mut lowest = None;
    while let Progress::Reached(cell) =
        search.advance(grid, usize::MAX, &mut |at| mark(at).is_some())
    {
        search.limit = search.node(cell)?.0;
        lowest = lowest.into_iter().chain(mark(cell)).min();
    }
    lowest
}

/// Each cell's nearest mark, row by row.
fn lookup(
    grid: &Grid,
    search: &mut BestFirst,
    flow: Flow,
    mark: &dyn Fn(Cell) -> Option<u32>,
) -> Vec<u32> {
    let (size, mut by_distance) = (grid.size(), Vec::new());
    let marked = size.cells().filter(|&cell| mark(cell).is_some());
    search.begin(grid, marked, if flow == Flow::Away { Order::CostBack } else { Order::Cost });
    search.advance(grid, usize::MAX, &mut |cell| {
        by_distance.push(cell);
        false
    });
    let (mut marks, distance) = (vec![NO_MARK; size.area()], |cell| Some(search.node(cell)?.0));
    for cell in by_distance {
        let nearer = grid
            .steps(cell, flow)
            .filter(|step| distance(step.cell).map(|rest| rest + step.cost) == distance(cell));
        let lowest = nearer.map(|step| marks[size.at(step.cell)]).min();
        marks[size.at(cell)] = lowest.or_else(|| mark(cell)).unwrap_or(NO_MARK);
    }
    marks
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::testing::{any_keyed_grid, seeded};
    use crate::search::DistanceField;

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn searches_and_lookups_give_the_lowest_of_the_nearest(
            grid in any_keyed_grid(12, 8, 2),
            is_away: bool,
        ) {
            let (size, flow) = (grid.size(), if is_away { Flow::Away } else { Flow::Towards });
            let mark = |cell| Some(size.at(cell) as u32).filter(|index| index % 13 == 0);
            let field = |to| {
                if is_away { DistanceField::new(&grid, [to]) } else { DistanceField::away(&grid, [to]) }
            };
            let fields: Vec<_> = size.cells().filter_map(|to| Some((mark(to)?, field(to)))).collect();
            let mut cells = BestFirst::default();
            let all = lookup(&grid, &mut cells, flow, &mark);
            for cell in size.cells() {
                let costs = fields.iter().filter_map(|(mark, it)| Some((it.fixed_distance(cell)?, *mark)));
                let expected = costs.min().map(|(_, mark)| mark);
                prop_assert_eq!(search(&grid, &mut cells, cell, flow, &mark), expected);
                prop_assert_eq!(all[size.at(cell)], expected.unwrap_or(NO_MARK));
            }
        }
    }
}
