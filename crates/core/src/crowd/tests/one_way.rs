//! Crowds among barred sides and portals.

use pathfinding::prelude::bfs;

use super::*;
use crate::grid::Portal;
use crate::grid::testing::any_directed_grid;

/// The steps that an agent needs alone.
fn distance(grid: &Grid, from: Cell, to: Cell) -> Option<usize> {
    Some(bfs(&from, |&cell| exits(grid, cell), |&cell| cell == to)?.len() - 1)
}

fn row(x: i32) -> Cell {
    Cell::new(x, 0)
}

#[test]
fn a_goal_above_a_ledge_is_cut_off_once_the_agent_has_dropped() {
    let grid = plan(".>..");
    let mut crowd = live(&grid, &[(row(0), row(3))], 0);
    assert_eq!(run(&grid, &mut crowd, 1), 3);
    crowd.send(0, row(0));
    assert!(crowd.is_cut_off(0) && !crowd.step());
    let solver = solve(&grid, &[(row(3), row(0))], 10);
    assert_eq!((solver.status(), solver.lower_bound()), (Status::Impossible, None));
}

#[test]
fn nobody_is_pushed_down_a_ledge_with_no_way_back() {
    let trips = [(row(0), row(3)), (row(1), row(1))];
    let grid = plan(".>.. / ##.#");
    let mut crowd = live(&grid, &trips, 0);
    run(&grid, &mut crowd, 2);
    assert!(crowd.jam().is_some() && crowd.position(1).x <= 1);

    let grid = plan(".>.. / .#.# / ...#");
    let mut crowd = live(&grid, &trips, 0);
    run(&grid, &mut crowd, 2);
    assert_eq!(positions(&crowd, 2), [row(3), row(1)]);
}

#[test]
fn two_take_turns_through_a_portal() {
    let stairs = [Portal::new(row(1), row(3))];
    let trips = [(row(1), row(3)), (row(3), row(1))];
    assert_eq!(
        solve(&plan("..#..").with_portals(stairs), &trips, 100).status(),
        Status::Impossible
    );

    let grid = plan("..#.. / ..#..").with_portals(stairs);
    let solver = solve(&grid, &trips, 100);
    assert_solves(&grid, &trips, solver.solution().unwrap());
    assert_eq!(solver.lower_bound(), Some(2));
}

#[test]
fn a_cell_may_have_any_number_of_portals() {
    let hub = row(0);
    let islands: Vec<_> = (1..=9).map(|island| row(2 * island)).collect();
    let grid =
        plan(".#.#.#.#.#.#.#.#.#.").with_portals(islands.iter().map(|&to| Portal::new(hub, to)));
    let trips: Vec<_> =
        islands.iter().copied().zip(islands.iter().copied().rev()).take(7).collect();
    assert_solves(&grid, &trips, solve(&grid, &trips, 1_000).solution().unwrap());
    for &island in &islands {
        let mut crowd = live(&grid, &[(islands[0], island)], 0);
        assert!(run(&grid, &mut crowd, 1) <= 2 && crowd.has_arrived(0));
    }
}

#[test]
fn a_gathering_keeps_off_a_ledge_and_queues_where_it_has_no_room() {
    let grid = plan("....>...");
    let mut crowd = Crowd::new(&grid, [0, 1, 2].map(row), 0).unwrap();
    crowd.gather(&[0, 1, 2], row(4), |_| true);
    run(&grid, &mut crowd, 3);
    assert!((0..3).all(|agent| crowd.has_arrived(agent) && crowd.position(agent).x <= 4));

    let grid = plan("......>..");
    let mut crowd = Crowd::new(&grid, [0, 1, 2, 3].map(row), 0).unwrap();
    crowd.gather(&[0, 1, 2, 3], row(8), |_| true);
    run(&grid, &mut crowd, 4);
    assert!((0..4).all(|agent| crowd.has_arrived(agent)));
    assert_eq!(positions(&crowd, 4), [5, 6, 7, 8].map(row));
}

/// Trips that can each be made alone.
fn possible_trips(grid: &Grid, count: usize, seed: u64) -> Vec<(Cell, Cell)> {
    let mut trips = draw_trips(grid, count, seed);
    trips.retain(|&(from, to)| distance(grid, from, to).is_some());
    trips
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_solver_agrees_with_trying_every_move(grid in any_directed_grid(6, 4), seed: u64) {
        let trips = draw_trips(&grid, 2, seed);
        prop_assume!(trips.len() == 2);
        let solver = solve(&grid, &trips, 10_000);
        let expected = if two_can(&grid, &trips) { Status::Solved } else { Status::Impossible };
        prop_assert_eq!(solver.status(), expected);
        let lone = trips.iter().map(|&(from, to)| distance(&grid, from, to));
        prop_assert_eq!(solver.lower_bound(), lone.sum::<Option<usize>>());
    }

    #[test]
    fn an_agent_alone_takes_a_shortest_way(grid in any_directed_grid(24, 20), seed: u64) {
        for (from, to) in draw_trips(&grid, 3, seed) {
            let mut crowd = live(&grid, &[(from, to)], seed);
            let steps = run(&grid, &mut crowd, 1);
            prop_assert_eq!((!crowd.is_cut_off(0)).then_some(steps), distance(&grid, from, to));
        }
    }

    #[test]
    fn quick_and_guided_solutions_are_legal(
        grid in any_directed_grid(10, 10),
        count in 1..16_usize,
        seed: u64,
    ) {
        let trips = possible_trips(&grid, count.min(grid.walkable_count() / 2), seed);
        let mut solver = solve(&grid, &trips, 10);
        for _ in 0..12 {
            let Some(solution) = solver.solution() else { break };
            assert_solves(&grid, &trips, solution);
            solver.advance(100);
        }
    }

    #[test]
    fn a_live_crowd_comes_to_rest_and_strands_nobody(
        grid in any_directed_grid(6, 5),
        count in 2..5_usize,
        seed: u64,
    ) {
        let trips = possible_trips(&grid, count, seed);
        let mut crowd = live(&grid, &trips, seed);
        run(&grid, &mut crowd, trips.len());
        for (agent, &(_, goal)) in trips.iter().enumerate() {
            let left = distance(&grid, crowd.position(agent), goal);
            prop_assert!(left == Some(0) || left.is_some() && crowd.jam().is_some());
        }
    }

    #[test]
    fn gatherings_strand_nobody_and_are_restored(grid in any_directed_grid(8, 8), seed: u64) {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let cells = draw_cells(&grid, grid.walkable_count() / 4, rng);
        let mut crowd = Crowd::new(&grid, cells.iter().copied(), seed).unwrap();
        for hub in draw_cells(&grid, 3, rng) {
            let party: Vec<_> = (0..cells.len()).filter(|_| rng.random_bool(0.5)).collect();
            crowd.gather(&party, hub, |cell| cell.x >= hub.x);
            for &agent in &party {
                let way = distance(&grid, crowd.position(agent), hub);
                prop_assert_eq!(crowd.is_cut_off(agent), way.is_none());
            }
            let mut twin = restored(&grid, &saved(&crowd)).unwrap();
            for _ in 0..12 {
                let before = positions(&crowd, cells.len());
                prop_assert_eq!(twin.step(), crowd.step());
                assert_legal_step(&grid, &before, &positions(&crowd, cells.len()));
            }
            prop_assert_eq!(saved(&twin), saved(&crowd));
            for agent in 0..cells.len() {
                let goal = crowd.stepper.floor.cell(crowd.stepper.goals.of(agent));
                prop_assert!(distance(&grid, crowd.position(agent), goal).is_some());
            }
        }
    }
}
