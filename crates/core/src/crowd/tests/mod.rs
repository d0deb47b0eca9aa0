mod guided;
mod one_way;

use std::collections::HashSet;

use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::grid::testing::{any_plain_grid, is_legal, mark, plan, seeded};
use crate::grid::{Cell, Grid, Keys, Regions, Size, Tile};

/// Where a step from a cell may lead, from the tiles and the list of portals alone.
fn exits(grid: &Grid, from: Cell) -> Vec<Cell> {
    let sides = from.sides().into_iter().filter(|&to| is_legal(grid, Keys::default(), from, to));
    let hops = grid.portals().iter().filter_map(|portal| match portal.ends() {
        (start, end) if start == from => Some(end),
        (start, end) if end == from && !portal.is_one_way() => Some(start),
        _ => None,
    });
    sides.chain(hops.filter(|&to| grid.is_walkable(to))).collect()
}

/// The rules of a crowd, written out with nothing of the planner's.
fn assert_legal_step(grid: &Grid, before: &[Cell], after: &[Cell]) {
    assert_eq!(after.iter().collect::<HashSet<_>>().len(), before.len(), "two share a cell");
    let moves: HashSet<_> = before.iter().zip(after).collect();
    for &(from, to) in &moves {
        assert!(grid.is_walkable(*to), "{to} is a wall");
        assert!(from == to || exits(grid, *from).contains(to), "{from} to {to} is no step");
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
    let options = |cell: Cell| exits(grid, cell).into_iter().chain([cell]);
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

/// Three agents have to go into the passage on the right in one order, and five others mill about.
fn dead_end() -> (Grid, Vec<(Cell, Cell)>) {
    let grid = plan(
        "################ / #.#.=.~#.~.....# / #...#=.~..#&&#.# / #...#.....~.#~.# / \
         #.#=.#....=~##.# / ################",
    );
    let starts = [(9, 3), (6, 4), (12, 1), (11, 3), (9, 1), (9, 4), (5, 1), (7, 2)];
    let goals = [(13, 1), (9, 2), (14, 2), (9, 1), (10, 3), (11, 4), (14, 4), (6, 1)];
    (grid, starts.map(Cell::from).into_iter().zip(goals.map(Cell::from)).collect())
}

#[test]
fn a_search_too_long_for_one_step_goes_on_in_the_next() {
    let (grid, trips) = dead_end();
    for seed in 0..3 {
        let mut crowd = live(&grid, &trips, seed);
        run(&grid, &mut crowd, trips.len());
        assert!(trips.iter().enumerate().all(|(agent, trip)| crowd.position(agent) == trip.1));
    }
}

#[test]
fn a_search_with_no_end_in_sight_is_given_up() {
    // Two can't pass in the corridor, while the room below offers endless configurations.
    let grid = plan(&format!("A........B / ##########{}", " / ..........".repeat(10)));
    let room = grid.size().cells().filter(|cell| cell.y > 1).take(60).map(|cell| (cell, cell));
    let trips: Vec<_> = trade("A........B").1.into_iter().chain(room).collect();
    let mut crowd = live(&grid, &trips, 0);
    assert!(run(&grid, &mut crowd, trips.len()) < 200);
    assert!(crowd.jam().is_some_and(|cell| cell.y == 0));
}

fn saved(crowd: &Crowd) -> String {
    serde_json::to_string(&crowd.snapshot()).unwrap()
}

fn restored(grid: &Grid, json: &str) -> Option<Crowd> {
    Crowd::restore(grid, &serde_json::from_str::<Snapshot>(json).ok()?)
}

#[test]
fn a_crowd_saved_in_the_middle_of_a_rescue_goes_on_the_same() {
    let (grid, trips) = dead_end();
    let mut crowd = live(&grid, &trips, 0);
    while crowd.rescue.as_ref().is_none_or(|rescue| rescue.rounds < 2) {
        assert!(crowd.step());
    }
    let mut twin = restored(&grid, &saved(&crowd)).unwrap();
    while crowd.step() {
        assert!(twin.step());
        assert_eq!(saved(&twin), saved(&crowd));
        if !crowd.script.is_empty() {
            twin = restored(&grid, &saved(&twin)).unwrap();
        }
    }
    assert!(!twin.step() && twin.jam().is_none());
}

/// Two that trade places, with a step in their script, and two that gather behind a wall.
const SAVED: &str = r#"{"agents":[
    {"at":[0,0],"goal":[2,0],"errand":"alone"},{"at":[1,0],"goal":[0,0],"errand":"alone"},
    {"at":[4,0],"goal":[6,1],"errand":{"bound":[6,1]}},
    {"at":[4,1],"goal":[5,1],"errand":{"seated":[6,1]}}],
    "order":[0,1,2,3],"gatherings":[{"hub":[6,1],"zone":[[5,1],[6,1]],"spots":[[6,1]]}],
    "rng":{"s":[1,2,3,4]},"rescue_rounds":0,"script":[[[0,1],[1,0],[5,0],[4,1]]],
    "stall":{"behind":[0,0,0,0],"all_behind":0,"fruitless":0},"jam":null,"plans":null}"#;

#[test]
fn a_stored_crowd_is_restored_unless_it_is_damaged() {
    let grid = plan("...#... / ...#...");
    let mut crowd = restored(&grid, SAVED).unwrap();
    assert_eq!(saved(&crowd), SAVED.replace(char::is_whitespace, ""));
    run(&grid, &mut crowd, 4);
    assert!((0..crowd.len()).all(|agent| crowd.has_arrived(agent)));

    for (sound, damaged) in [
        (r#""at":[1,0]"#, r#""at":[0,0]"#),
        (r#""at":[1,0]"#, r#""at":[3,0]"#),
        (r#""goal":[2,0]"#, r#""goal":[4,0]"#),
        (r#""goal":[2,0]"#, r#""goal":[-1,2147483647]"#),
        (r#""bound":[6,1]"#, r#""bound":[0,0]"#),
        (r#""spots":[[6,1]]"#, r#""spots":[[0,0]]"#),
        ("[0,1,2,3]", "[0,1,2]"),
        ("[0,1,2,3]", "[0,1,2,2]"),
        ("[0,1,2,3]", "[0,1,2,4]"),
        ("[1,2,3,4]", "[0,0,0,0]"),
        (r#"0,"script":[[[0,1],[1,0],[5,0],[4,1]]]"#, r#"4000000000,"script":[]"#),
        (r#""rescue_rounds":0"#, r#""rescue_rounds":1"#),
        ("[[[0,1],[1,0],", "[[[0,1],"),
        ("[[[0,1],[1,0],", "[[[1,0],[1,0],"),
        ("[[[0,1],[1,0],", "[[[1,0],[0,0],"),
        ("[[[0,1],[1,0],", "[[[2,1],[1,0],"),
        (r#""jam":null"#, r#""jam":[3,0]"#),
        (r#""plans":null"#, r#""plans":[[[0,0]],[[1,0]],[[4,0]],[[4,1]]]"#),
    ] {
        let json = SAVED.replace(sound, damaged);
        let snapshot = serde_json::from_str(&json).unwrap();
        assert!(Crowd::restore(&grid, &snapshot).is_none(), "{damaged}");
    }
}

#[test]
fn no_wrong_number_in_a_stored_crowd_makes_it_panic_or_spin() {
    let grid = plan("...#... / ...#...");
    for (at, _) in SAVED.match_indices(|letter: char| letter.is_ascii_digit()) {
        for number in ["0", "1", "2", "5", "-2147483648", "2147483647", "4294967295"] {
            let json = format!("{}{number}{}", &SAVED[..at], &SAVED[at + 1..]);
            if let Some(mut crowd) = restored(&grid, &json) {
                run(&grid, &mut crowd, 4);
            }
        }
    }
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
    fn a_live_crowd_gets_home_wherever_the_solver_does(
        grid in any_plain_grid(14, 4),
        count in 3..9_usize,
        seed: u64,
    ) {
        let regions = Regions::four_way(&grid);
        let largest = regions.all().iter().max_by_key(|region| region.area);
        let largest = largest.and_then(|region| regions.at(region.first));
        let grid = Grid::from_fn(grid.size(), |cell| {
            if regions.at(cell) == largest { grid.tile(cell) } else { Tile::WALL }
        });
        let trips = draw_trips(&grid, count, seed);
        prop_assume!(solve(&grid, &trips, 3_000).status() == Status::Solved);
        let mut crowd = live(&grid, &trips, seed);
        run(&grid, &mut crowd, trips.len());
        prop_assert!((0..trips.len()).all(|agent| crowd.has_arrived(agent)));
    }

    #[test]
    fn a_restored_crowd_goes_on_as_the_original_does(
        grid in any_plain_grid(7, 5),
        count in 1..6_usize,
        seed: u64,
    ) {
        let trips = draw_trips(&grid, count, seed);
        let mut crowd = live(&grid, &trips, seed);
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        for step in 0..200 {
            let mut twin = restored(&grid, &saved(&crowd)).unwrap();
            if step % 80 == 79 {
                let hub = Cell::new(rng.random_range(0..5), rng.random_range(0..3));
                let party: Vec<_> = (0..crowd.len()).filter(|_| rng.random_bool(0.7)).collect();
                crowd.gather(&party, hub, |cell| cell.x >= hub.x);
                twin.gather(&party, hub, |cell| cell.x >= hub.x);
            }
            prop_assert_eq!(twin.step(), crowd.step());
            prop_assert_eq!(saved(&twin), saved(&crowd));
        }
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
