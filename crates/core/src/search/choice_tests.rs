//! Which engine answers, and what is prepared when.

use super::*;
use crate::grid::{Cell, Grid, Keys, Side, Size, Tile};

const ENDS: (Cell, Cell) = (Cell::new(1, 1), Cell::new(98, 90));

/// Open ground of three costs.
fn marsh() -> Grid {
    let cost = |cell: Cell| f64::from(1 + (cell.x / 5) * (cell.y / 3) % 3);
    Grid::from_fn(Size::new(100, 100).unwrap(), |cell| Tile::FLOOR.with_cost(cost(cell)).unwrap())
}

/// Even ground, with a pillar every few cells and a long wall to go round.
fn hall() -> Grid {
    let is_wall = |at: Cell| at.x % 7 == 3 && at.y % 5 == 2 || at.x == 60 && at.y > 5;
    Grid::from_fn(
        Size::new(100, 100).unwrap(),
        |at| if is_wall(at) { Tile::WALL } else { Tile::FLOOR },
    )
}

/// Asks the way across, checks it, and tells whether the answer took far less than A* does.
fn is_quick(finder: &mut Pathfinder) -> bool {
    let (path, plain) =
        (finder.find(ENDS.0, ENDS.1), Reference::new(finder.grid()).find(ENDS.0, ENDS.1));
    assert_eq!(path.cost(), plain.cost());
    path.expanded() < plain.expanded() / 4
}

#[test]
fn the_hierarchy_is_earned_and_then_lasts_through_edits() {
    let mut finder = Pathfinder::new(marsh());
    assert!(!is_quick(&mut finder));
    assert_eq!(finder.prepared_bytes(), 0);
    assert!((0..40).any(|_| is_quick(&mut finder)));
    (0..100).for_each(|_| _ = finder.find(ENDS.0, ENDS.1));
    for step in [20, 50, 80] {
        let on_the_way = finder.find(ENDS.0, ENDS.1).cells()[step];
        finder.set(on_the_way, Tile::WALL);
        assert!(finder.engines.lock().hierarchy().is_none(), "an edit repairs nothing by itself");
        assert!(is_quick(&mut finder));
    }
}

#[test]
fn a_star_answers_while_the_hierarchy_is_made_in_slices() {
    let (mut finder, mut frames) = (Pathfinder::new(marsh()), 0);
    while !finder.prepare_some(4000) {
        frames += 1;
        if frames == 2 {
            assert!(!is_quick(&mut finder));
            finder.set(Cell::new(2, 2), Tile::WALL);
        }
    }
    assert!(frames > 10 && is_quick(&mut finder), "{frames}");
}

#[test]
fn jump_points_are_made_in_slices_too_and_come_out_the_same() {
    let (mut at_once, mut sliced) = (Pathfinder::new(hall()), Pathfinder::new(hall()));
    at_once.prepare();
    let hall_grid = hall();
    sliced.set_work_per_query(500);
    let ask = |finder: &mut Pathfinder| finder.find(ENDS.0, ENDS.1);
    let (mut making, mut work) = (jump::JumpGraphBuilder::new(&hall_grid, usize::MAX), 0);
    while !making.is_done() {
        work += making.step(&hall_grid, || true).unwrap();
    }
    let queries = (0..1000).take_while(|_| ask(&mut sliced).expanded() > 1000).count();
    // A slice may run over by one piece, of which the largest is 1,024.
    assert!((work / 1524..1000).contains(&queries) && work > 20_000, "{queries} for {work}");
    assert_eq!(
        (ask(&mut sliced), sliced.engines.lock().jumps().is_some()),
        (ask(&mut at_once), true)
    );
}

#[test]
fn past_the_memory_budget_a_star_answers() {
    let regions = 4 * 100 * 100 + 8;
    for (budget, fits) in [(0, false), (500_000, false), (5_000_000, true)] {
        let mut finder = Pathfinder::new(marsh()).with_memory_budget(budget);
        finder.prepare();
        assert!(finder.prepare_some(1));
        assert_eq!(is_quick(&mut finder), fits);
        assert!(finder.prepared_bytes() <= budget + regions);
    }
}

#[test]
fn repairs_that_do_not_pay_are_given_up() {
    // A* goes straight across open ground, so the hierarchy saves nothing.
    let mut finder = Pathfinder::new(Grid::new(Size::new(100, 100).unwrap()));
    finder.prepare_some(usize::MAX);
    let mut repairs = 0;
    for round in 0..300 {
        finder.set(Cell::new(30, 70), [Tile::WALL, Tile::FLOOR][round % 2]);
        assert_eq!(finder.find(Cell::new(0, 0), Cell::new(99, 0)).cost(), 99.0);
        repairs += usize::from(finder.engines.lock().hierarchy().is_some());
    }
    assert!((1..100).contains(&repairs), "{repairs}");
}

#[test]
fn no_hierarchy_is_made_where_every_query_comes_after_an_edit_and_is_quick_anyway() {
    let mut finder = Pathfinder::new(Grid::new(Size::new(100, 100).unwrap()));
    (45..55).for_each(|y| _ = finder.set(Cell::new(50, y), Tile::WALL));
    for round in 0..1000 {
        finder.set(Cell::new(30, 70), [Tile::WALL, Tile::FLOOR][round % 2]);
        assert!(finder.find(Cell::new(20, 50), Cell::new(80, 50)).expanded() > 128);
        assert!(finder.engines.lock().hierarchy().is_none(), "{round}");
    }
}

#[test]
fn short_trips_need_nothing_prepared_on_a_grid_that_is_being_edited() {
    let (mut finder, from, to) = (Pathfinder::new(hall()), Cell::new(55, 12), Cell::new(65, 12));
    let by_a_star = finder.find(from, to);
    finder.set(Cell::new(90, 90), Tile::WALL);
    let by_bits = finder.find(from, to);
    assert_eq!(by_bits.cost(), by_a_star.cost());
    assert!(by_bits.expanded() < by_a_star.expanded() && finder.prepared_bytes() == 0);
}

#[test]
fn where_only_one_engine_fits_each_takes_its_turn() {
    let bytes_of = |finder: &mut Pathfinder| {
        finder.prepare();
        let engines = finder.engines.lock();
        (engines.jumps().unwrap().bytes(), engines.hierarchy().unwrap().final_bytes())
    };
    let (jumps, hierarchy) = bytes_of(&mut Pathfinder::new(hall()));
    let budget = hierarchy + jumps / 2;
    let mut finder = Pathfinder::new(hall()).with_memory_budget(budget);
    for tile in [Tile::WALL, Tile::FLOOR.with_cost(2.0).unwrap()] {
        finder.prepare();
        assert!(is_quick(&mut finder) && finder.prepared_bytes() <= budget);
        finder.set(Cell::new(2, 90), tile);
        assert!((0..200).any(|_| is_quick(&mut finder)), "{tile}");
        assert!(finder.engines.lock().hierarchy().is_some());
    }
}

#[test]
fn the_fields_for_keys_count_towards_the_budget() {
    let key = Keys::one(0);
    let grid = Grid::from_fn(Size::new(100, 100).unwrap(), |at| match (at.x, at.y) {
        (60, 50) => Tile::DOOR.with_needs(key),
        (5, 95) => Tile::FLOOR.with_gives(key),
        (60, _) => Tile::WALL,
        _ => Tile::FLOOR,
    });
    for budget in (1..12).map(|step| step * 400_000) {
        let mut finder = Pathfinder::new(grid.clone()).with_memory_budget(budget);
        finder.prepare();
        let engines = finder.prepared_bytes();
        assert!(finder.find(ENDS.0, ENDS.1).is_found());
        assert!(finder.prepared_bytes() <= budget, "{budget}");
        assert!(budget < 4_000_000 || finder.prepared_bytes() > engines, "{budget}");
    }
}

#[test]
fn a_partial_path_is_found_where_the_hierarchy_knows_of_no_way() {
    let mut finder = Pathfinder::new(marsh());
    (0..100).for_each(|y| _ = finder.set(Cell::new(70, y), Tile::WALL));
    finder.prepare_some(usize::MAX);
    assert_eq!(finder.find(ENDS.0, ENDS.1).outcome(), Outcome::Unreachable);
    assert_eq!(
        finder.find(ENDS.0, Goal::at(ENDS.1).partial(true)).cells().last(),
        Some(&Cell::new(69, 90))
    );
}

#[test]
fn costs_too_great_for_narrow_tables_are_still_exact() {
    for cost in (2..30).map(f64::from).chain([1000.0]) {
        let tile =
            |cell: Cell| Tile::FLOOR.with_cost(if cell.x == 0 { 1.0 } else { cost }).unwrap();
        let mut finder = Pathfinder::new(Grid::from_fn(Size::new(1500, 1).unwrap(), tile));
        finder.prepare();
        let (from, to) = (Cell::new(0, 0), Cell::new(1499, 0));
        assert_eq!(finder.find_with(&mut Scratch::default(), from, to).cost(), 1498.5 * cost + 0.5);
        assert_eq!(finder.find(from, to).cost(), 1498.5 * cost + 0.5);
    }
}

/// Two runs ask the way across 120 times, and some cells become `tile` before every 30th. The second
/// is often left with its account alone, as saving it does. Checks that both get the same, and tells
/// for each query whether it was quick.
fn two_runs(grid: &Grid, tile: Tile) -> Vec<bool> {
    let of_a_run = |grid: &Grid| {
        let finder = Pathfinder::new(grid.clone());
        *finder.engines.lock() = Engines::for_a_run(grid, Pathfinder::MEMORY_BUDGET);
        finder
    };
    let mut finders = [of_a_run(grid), of_a_run(grid)];
    let ask_both = |round| {
        for finder in finders.iter_mut().filter(|_| round % 30 == 29) {
            (40..43).for_each(|y| _ = finder.set(Cell::new(round % 100, y), tile));
        }
        if round % 4 == 0 {
            let account = finders[1].engines.lock().account().unwrap().clone();
            finders[1] = of_a_run(finders[0].grid());
            finders[1].engines.lock().set_account(account);
        }
        let [plain, restored] = finders.each_mut().map(|finder| finder.find(ENDS.0, ENDS.1));
        assert_eq!(restored, plain, "{round}");
        plain.expanded() < 2000
    };
    (0..120).map(ask_both).collect()
}

#[test]
fn a_run_gets_the_same_from_its_account_alone() {
    for grid in [marsh(), hall()] {
        let quick = two_runs(&grid, Tile::WALL);
        assert_eq!([0, 28, 58, 88].map(|round| quick[round]), [false, true, true, true]);
    }
}

#[test]
fn a_run_spreads_the_making_of_new_tables_over_its_queries() {
    let (odd, one_way) = (Tile::FLOOR.with_cost(1.25), Tile::FLOOR.with_no_entry(Side::Top, true));
    for tile in [odd.unwrap(), one_way] {
        let quick = two_runs(&marsh(), tile);
        assert_eq!([28, 29, 31, 118].map(|round| quick[round]), [true, false, false, true]);
    }
}
