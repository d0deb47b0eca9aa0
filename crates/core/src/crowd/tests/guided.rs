//! Agents that look ahead.

use super::*;

/// Nine rooms with a door in each inner wall.
fn rooms() -> Grid {
    let is_wall = |along: i32, across: i32| along % 6 == 5 && across % 6 != 2;
    Grid::from_fn(Size::new(17, 17).unwrap(), |Cell { x, y }| {
        if is_wall(x, y) || is_wall(y, x) { Tile::WALL } else { Tile::FLOOR }
    })
}

#[test]
fn one_who_passes_goes_round_one_who_has_arrived() {
    let (grid, stander) = (plan("....... / ....... / ......."), Cell::new(3, 1));
    let trips = [(Cell::new(0, 1), Cell::new(6, 1)), (stander, stander)];
    for seed in 0..10 {
        let mut crowd = live(&grid, &trips, seed);
        for _ in 0..8 {
            assert!(crowd.step());
            assert_eq!(crowd.position(1), stander);
        }
        assert!(crowd.has_arrived(0));
    }
}

#[test]
fn guidance_beats_the_best_of_many_quick_attempts() {
    let (grid, mut costs) = (rooms(), Vec::new());
    let trips = draw_trips(&grid, 60, 0);
    let mut solver = Solver::new(&grid, &trips, 0).unwrap();
    while !solver.is_polished() {
        solver.advance(100);
    }
    for _ in 0..3 {
        assert_solves(&grid, &trips, solver.solution().unwrap());
        costs.push(solver.solution().unwrap().sum_of_costs());
        solver.advance(200);
    }
    assert!(costs[2] <= costs[1] && costs[1] * 10 < costs[0] * 9, "{costs:?}");
}

#[test]
fn a_crowd_with_more_to_plan_than_its_budget_is_restored_to_the_same_future() {
    let grid = rooms();
    let mut crowd = live(&grid, &draw_trips(&grid, 150, 1), 1);
    (0..3).for_each(|_| assert!(crowd.step()));
    let mut twin = restored(&grid, &saved(&crowd)).unwrap();
    for _ in 0..5 {
        assert!(crowd.step() && twin.step() && twin.guide.is_some());
        assert_eq!(saved(&twin), saved(&crowd));
    }
}
