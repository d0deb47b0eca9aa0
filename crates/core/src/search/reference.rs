//! The `pathfinding` crate's A*, set up as well as it can be: the yardstick and the oracle.

use pathfinding::num_traits::Zero;
use pathfinding::prelude::{astar, dijkstra};

use super::{Outcome, Path};
use crate::grid::{Cell, Direction, Flow, Grid};

/// The steps that are left spare in a `u32` cost for the estimate, which A* adds to the cost so far.
/// No two cells of the largest grid are so many steps apart on open ground.
const ESTIMATE_STEPS: usize = 20_000;

/// Answers queries with `pathfinding::astar`, to check and to time the other engines against.
///
/// Cells are `u32`, legal moves are precomputed, and nothing is allocated for successors. Costs
/// are `u32` too wherever that can't overflow. On a grid with portals it is `pathfinding::dijkstra`.
/// It fetches no keys.
#[derive(Clone, Copy, Debug)]
pub struct Reference<'a> {
    grid: &'a Grid,
}

impl<'a> Reference<'a> {
    /// The engine for a grid.
    pub const fn new(grid: &'a Grid) -> Self {
        Self { grid }
    }

    /// A cheapest path.
    pub fn find(&self, from: Cell, to: Cell) -> Path {
        let grid = self.grid;
        if let Some(outcome) = Outcome::of_blocked_end(grid, from, to) {
            return Path::none(outcome, 0);
        }
        if !grid.hops().is_empty() {
            return self.through_portals(from, to);
        }
        let (geometry, origin) = (grid.geometry(), Cell::default());
        // 3363 / 2378 is within 1e-7 of the square root of 2.
        let has_true_lengths =
            geometry.has_diagonals() && geometry.diagonal_cost() == std::f64::consts::SQRT_2;
        let open =
            if has_true_lengths { geometry.at_rates(2378, 3363) } else { geometry.small_rates() };
        let straight = open.straight as u32;
        let diagonal = if geometry.has_diagonals() {
            open.between(origin, Cell::new(1, 1)) as u32
        } else {
            straight
        };
        let fits = grid.walkable_count() < (u32::MAX / diagonal) as usize - ESTIMATE_STEPS;
        if grid.uniform_cost().is_some() && fits {
            let step = |_, _, way: Direction| if way.is_diagonal() { diagonal } else { straight };
            self.search(from, to, step, |cell| open.between(cell, to) as u32)
        } else {
            let (tiles, costs, open) =
                (grid.surfaces(), grid.step_costs(Flow::Away), grid.least_costs());
            let step = |a: usize, b: usize, way: Direction| {
                costs.of(tiles[a].raw_cost(), tiles[b].raw_cost(), way)
            };
            self.search(from, to, step, |cell| open.between(cell, to))
        }
    }

    fn through_portals(self, from: Cell, to: Cell) -> Path {
        let (grid, size, mut expanded) = (self.grid, self.grid.size(), 0);
        let successors = |&index: &u32| {
            expanded += 1;
            let steps = grid.steps(size.cell(index as usize), Flow::Away);
            steps.map(move |step| (size.at(step.cell) as u32, step.cost))
        };
        let goal = size.at(to) as u32;
        match dijkstra(&(size.at(from) as u32), successors, |&index| index == goal) {
            Some((indices, cost)) => {
                let cells = indices.iter().map(|&index| size.cell(index as usize)).collect();
                Path::found(cells, self.grid.fixed_point().to_f64(cost), expanded)
                    .noting_portals(grid)
            }
            None => Path::none(Outcome::Unreachable, expanded),
        }
    }

    fn search<C: Zero + Ord + Copy>(
        self,
        from: Cell,
        to: Cell,
        step: impl Fn(usize, usize, Direction) -> C + Copy,
        estimate: impl Fn(Cell) -> C,
    ) -> Path {
        let (size, moves) = (self.grid.size(), self.grid.all_moves());
        let (strides, goal, mut expanded) = (size.strides(), size.at(to) as u32, 0);
        let successors = |&index: &u32| {
            expanded += 1;
            let index = index as usize;
            moves[index].iter().map(move |direction| {
                let next = index.wrapping_add_signed(strides[direction.index()]);
                (next as u32, step(index, next, direction))
            })
        };
        let estimate = |&index: &u32| estimate(size.cell(index as usize));
        match astar(&(size.at(from) as u32), successors, estimate, |&index| index == goal) {
            Some((indices, _)) => {
                let cells: Vec<_> =
                    indices.iter().map(|&index| size.cell(index as usize)).collect();
                let cost = cells.windows(2).map(|step| self.grid.step_cost(step[0], step[1])).sum();
                Path::found(cells, self.grid.fixed_point().to_f64(cost), expanded)
            }
            None => Path::none(Outcome::Unreachable, expanded),
        }
    }
}
