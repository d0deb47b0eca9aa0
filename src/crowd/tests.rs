use std::collections::HashSet;

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::grid::testing::{any_plain_grid, mark, plan, seeded};
use crate::grid::{Cell, Grid, Size, Tile};

/// The rules of a crowd, written out with nothing of the planner's.
fn assert_legal_step(grid: &Grid, before: &[Cell], after: &[Cell]) {
    assert_eq!(after.iter().collect::<HashSet<_>>().len(), before.len(), "two share a cell");
    let moves: HashSet<_> = before.iter().zip(after).collect();
    for &(from, to) in &moves {
        assert!(grid.is_walkable(*to), "{to} is a wall");
        assert!((from.x - to.x).abs() + (from.y - to.y).abs() <= 1, "{from} to {to} is no step");
        assert!(from == to || !moves.contains(&(to, from)), "two swap {from} and {to}");
    }
}

fn assert_solves(grid: &Grid, trips: &[(Cell, Cell)], solution: &Solution) {
    let at = |step: usize| -> Vec<_> {
        solution.paths().iter().map(|path| path[step.min(path.len() - 1)]).collect()
    };
    assert_eq!(at(0).into_iter().zip(at(usize::MAX)).collect::<Vec<_>>(), trips);
    (0..solution.makespan()).for_each(|step| assert_legal_step(grid, &at(step), &at(step + 1)));
}

/// Whether two agents can get to their goals, by trying every pair of moves.
fn two_can(grid: &Grid, trips: &[(Cell, Cell)]) -> bool {
    let options =
        |cell: Cell| cell.sides().into_iter().chain([cell]).filter(|&to| grid.is_walkable(to));
    let onward = |&(a, b): &(Cell, Cell)| {
        let pairs = options(a).flat_map(move |c| options(b).map(move |d| (c, d)));
        pairs.filter(move |&(c, d)| c != d && (c, d) != (b, a))
    };
    pathfinding::prelude::bfs_reach((trips[0].0, trips[1].0), onward)
        .any(|at| at == (trips[0].1, trips[1].1))
}

fn solve(grid: &Grid, trips: &[(Cell, Cell)], rounds: usize) -> Solver {
    let mut solver = Solver::new(grid, trips, 1).unwrap();
    (0..rounds).find(|_| matches!(solver.advance(100), Status::Solved | Status::Impossible));
    solver
}

fn trade(rows: &str) -> (Grid, [(Cell, Cell); 2]) {
    let (a, b) = (mark(rows, 'A'), mark(rows, 'B'));
    (plan(rows), [(a, b), (b, a)])
}

fn positions(crowd: &Crowd, count: usize) -> Vec<Cell> {
    (0..count).map(|agent| crowd.position(agent)).collect()
}

/// Steps until the crowd stops, checking each step. Returns how many there were.
fn run(grid: &Grid, crowd: &mut Crowd, count: usize) -> usize {
    let stops = |_: &usize| {
        let (before, moved) = (positions(crowd, count), crowd.step());
        assert_legal_step(grid, &before, &positions(crowd, count));
        !moved
    };
    (0..50_000).find(stops).expect("the crowd spins")
}

fn live(grid: &Grid, trips: &[(Cell, Cell)], seed: u64) -> Crowd {
    let mut crowd = Crowd::new(grid, trips.iter().map(|trip| trip.0), seed).unwrap();
    trips.iter().enumerate().for_each(|(agent, trip)| crowd.send(agent, trip.1));
    crowd
}

fn draw_cells(grid: &Grid, count: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Cell> {
    let mut cells: Vec<_> = grid.size().cells().filter(|&cell| grid.is_walkable(cell)).collect();
    cells.shuffle(rng);
    cells.truncate(count);
    cells
}

fn draw_trips(grid: &Grid, count: usize, seed: u64) -> Vec<(Cell, Cell)> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    draw_cells(grid, count, rng).into_iter().zip(draw_cells(grid, count, rng)).collect()
}

#[test]
fn two_trade_places_through_a_doorway() {
    let (grid, trips) = trade("..#.. / A...B / ..#..");
    let solver = solve(&grid, &trips, 100);
    assert_solves(&grid, &trips, solver.solution().unwrap());
    assert_eq!((solver.lower_bound(), solver.solution().unwrap().makespan()), (Some(8), 7));

    for seed in 0..20 {
        let mut crowd = live(&grid, &trips, seed);
        assert!((7..=9).contains(&run(&grid, &mut crowd, 2)));
        assert!(crowd.has_arrived(0) && crowd.has_arrived(1));
    }
}

#[test]
fn a_bare_corridor_is_reported() {
    let (grid, trips) = trade("A..B");
    assert_eq!(solve(&grid, &trips, 100).status(), Status::Impossible);
    let mut crowd = live(&grid, &trips, 0);
    run(&grid, &mut crowd, 2);
    assert!(crowd.jam().is_some_and(|cell| grid.is_walkable(cell)));
    crowd.send(0, Cell::new(0, 0));
    crowd.send(1, Cell::new(3, 0));
    run(&grid, &mut crowd, 2);
    assert!(crowd.jam().is_none() && crowd.has_arrived(0) && crowd.has_arrived(1));
}

#[test]
fn one_that_has_arrived_steps_aside_and_comes_back() {
    let grid = plan("..... / ###.#");
    let trips = [(Cell::new(0, 0), Cell::new(4, 0)), (Cell::new(2, 0), Cell::new(2, 0))];
    let mut crowd = live(&grid, &trips, 0);
    run(&grid, &mut crowd, 2);
    assert_eq!(positions(&crowd, 2), [Cell::new(4, 0), Cell::new(2, 0)]);
}

#[test]
fn shared_and_blocked_ends_are_refused() {
    let (grid, [a, b, c]) = (plan("..#"), [0, 1, 2].map(|x| Cell::new(x, 0)));
    let error = |trips: &[_]| Solver::new(&grid, trips, 0).unwrap_err();
    assert_eq!(error(&[(a, a), (a, b)]), CrowdError::SharedStart(0, 1, a));
    assert_eq!(error(&[(a, b), (b, b)]), CrowdError::SharedGoal(0, 1, b));
    assert_eq!(error(&[(a, c)]), CrowdError::Blocked(0, c));
}

#[test]
fn a_gathering_fills_a_room_to_the_last_cell_and_then_spills_over() {
    let row = |y| if y == 3 { "........+....." } else { "........#....." };
    let grid = plan(&(0..7).map(row).collect::<Vec<_>>().join(" / "));
    for count in [2, 10, 35, 45] {
        let starts = grid.size().cells().filter(|cell| cell.x < 8).take(count);
        let mut crowd = Crowd::new(&grid, starts, 3).unwrap();
        crowd.gather(&(0..count).collect::<Vec<_>>(), Cell::new(11, 3), |cell| cell.x > 8);
        run(&grid, &mut crowd, count);
        assert!((0..count).all(|agent| crowd.has_arrived(agent)), "{count} agents");
        assert_eq!(
            positions(&crowd, count).iter().filter(|cell| cell.x > 8).count(),
            count.min(35)
        );
    }
}

#[test]
fn a_long_chain_of_pushes_needs_no_deep_stack() {
    let size = Size::new(4096, 15).unwrap();
    let is_open = |cell: Cell| cell.y % 2 == 0 || cell.x == if cell.y % 4 == 1 { 4095 } else { 0 };
    let grid = Grid::from_fn(size, |cell| if is_open(cell) { Tile::FLOOR } else { Tile::WALL });
    let (end, queue) =
        (Cell::new(0, 14), size.cells().filter(|&cell| is_open(cell) && cell.y < 13));
    let count = queue.clone().count();
    let mut crowd = Crowd::new(&grid, queue, 0).unwrap();
    (0..count).for_each(|agent| crowd.send(agent, end));
    assert!(crowd.step());
    assert_eq!(crowd.position(0), Cell::new(1, 0));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_solver_agrees_with_trying_every_move(grid in any_plain_grid(5, 4), seed: u64) {
        let trips = draw_trips(&grid, 2, seed);
        prop_assume!(trips.len() == 2);
        let solver = solve(&grid, &trips, 10_000);
        let expected = if two_can(&grid, &trips) { Status::Solved } else { Status::Impossible };
        prop_assert_eq!(solver.status(), expected);
        let mut crowd = live(&grid, &trips, seed);
        run(&grid, &mut crowd, 2);
        prop_assert_eq!(crowd.has_arrived(0) && crowd.has_arrived(1), expected == Status::Solved);
    }

    #[test]
    fn every_solution_is_legal(grid in any_plain_grid(12, 12), count in 1..30_usize, seed: u64) {
        let trips = draw_trips(&grid, count.min(grid.walkable_count() / 2), seed);
        let mut solver = solve(&grid, &trips, 20);
        for _ in 0..3 {
            if let Some(solution) = solver.solution() {
                assert_solves(&grid, &trips, solution);
                prop_assert!(Some(solution.sum_of_costs()) >= solver.lower_bound());
            }
            solver.advance(100);
        }
    }

    #[test]
    fn every_step_is_legal_while_goals_and_walls_change(mut grid in any_plain_grid(10, 10), seed: u64) {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut cells = draw_cells(&grid, grid.walkable_count() * 2 / 3, rng);
        for _ in 0..5 {
            let mut crowd = Crowd::new(&grid, cells.iter().copied(), seed).unwrap();
            for _ in 0..20 {
                let (goal, agents) = (Cell::new(rng.random_range(0..10), rng.random_range(0..10)), 0..cells.len());
                crowd.gather(&agents.filter(|_| rng.random_bool(0.1)).collect::<Vec<_>>(), goal, |_| true);
                crowd.step();
                let after = positions(&crowd, cells.len());
                assert_legal_step(&grid, &cells, &after);
                cells = after;
            }
            let cell = Cell::new(rng.random_range(0..10), rng.random_range(0..10));
            grid.set(cell, if grid.is_walkable(cell) && !cells.contains(&cell) { Tile::WALL } else { Tile::FLOOR });
        }
    }
}
