//! Every board's rules, and arrays of costs, against a plain Dijkstra that knows only the manual's words.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_reach;
use proptest::prelude::*;

use super::tests::{ends, trips};
use super::*;
use crate::grid::testing::{any_grid, any_plain_grid, is_legal, mark, plan, seeded};
use crate::grid::{Cell, Cells, Diagonals, Geometry, Grid, Keys, Pay, Point, Portal, Size, Tile};

/// Where a cell is drawn, in half cells along its line and whole lines across.
fn drawn(cells: Cells, Cell { x, y }: Cell) -> Point {
    let (half, across) =
        (|line: i32, odd| f64::from(u8::from(line.rem_euclid(2) == odd)) / 2.0, 0.75f64.sqrt());
    let (column, row) = (f64::from(x), f64::from(y));
    match cells {
        Cells::Square => Point::new(column, row),
        Cells::HexOddRows => Point::new(column + half(y, 1), row * across),
        Cells::HexEvenRows => Point::new(column + half(y, 0), row * across),
        Cells::HexOddColumns => Point::new(column * across, row + half(x, 1)),
        Cells::HexEvenColumns => Point::new(column * across, row + half(x, 0)),
    }
}

/// What the cheapest step between two cells costs, if there is one.
fn step(grid: &Grid, from: Cell, to: Cell) -> Option<f64> {
    let (rules, cost) = (grid.geometry(), |cell| grid.tile(cell).cost());
    let are_open = grid.is_walkable(from) && grid.is_walkable(to);
    let length = if rules.cells().is_hex() {
        let gap = drawn(rules.cells(), from).distance(drawn(rules.cells(), to));
        (are_open && (gap - 1.0).abs() < 1e-9).then_some(1.0)
    } else {
        let is_straight = from.x == to.x || from.y == to.y;
        is_legal(grid, Keys::NONE, from, to)
            .then(|| if is_straight { 1.0 } else { rules.diagonal_cost() })
    };
    let rate =
        if rules.pay() == Pay::Entering { cost(to) } else { f64::midpoint(cost(from), cost(to)) };
    let portals = grid
        .portals()
        .iter()
        .filter(|it| are_open && [(from, to), (to, from)].contains(&it.ends()));
    portals.map(|it| it.cost()).chain(length.map(|length| length * rate)).reduce(f64::min)
}

fn oracle(grid: &Grid, from: Cell) -> HashMap<Cell, f64> {
    let onward = |&at: &Cell| {
        let near = at
            .around()
            .into_iter()
            .chain(grid.portals().iter().flat_map(|it| <[Cell; 2]>::from(it.ends())));
        near.filter_map(move |to| Some((to, (step(grid, at, to)? * 1e12) as u64)))
    };
    let all = dijkstra_reach(&from, onward).filter(|_| grid.is_walkable(from));
    all.map(|it| (it.node, it.total_cost as f64 / 1e12)).collect()
}

fn is_near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-8 * a.min(b).max(1.0)
}

fn check(grid: &Grid, path: &Path, from: Cell, to: Cell) -> Result<(), TestCaseError> {
    let expected = oracle(grid, from).get(&to).copied().unwrap_or(f64::INFINITY);
    prop_assert!(is_near(path.cost(), expected), "{from} to {to}: {} for {expected}", path.cost());
    if path.is_found() {
        prop_assert_eq!((path.cells()[0], path.cells().last()), (from, Some(&to)));
        let walked: Option<f64> =
            path.cells().array_windows().map(|&[a, b]| step(grid, a, b)).sum();
        prop_assert!(walked.is_some_and(|cost| is_near(cost, expected)), "{:?}", path.cells());
    }
    Ok(())
}

fn any_rules() -> impl Strategy<Value = Geometry> {
    use prop::sample::select;
    let cells = prop_oneof![Just(Cells::Square), select(Cells::ALL)];
    let cost = select(vec![1.0, 1.0, 1.2345, std::f64::consts::SQRT_2, 1.5, 2.0]);
    (cells, select(Diagonals::ALL), cost, select(Pay::ALL)).prop_map(
        |(cells, diagonals, cost, pay)| {
            Geometry::from(diagonals)
                .with_cells(cells)
                .with_pay(pay)
                .with_diagonal_cost(cost)
                .unwrap()
        },
    )
}

/// Any rules, and now and then a portal.
fn any_board(width: usize, height: usize) -> impl Strategy<Value = Grid> {
    (any_grid(width, height), any_rules(), prop::option::weighted(0.2, trips(1))).prop_map(
        |(grid, rules, portal)| {
            let portal =
                portal.map(|trips| ends(&grid, trips[0])).map(|[from, to]| Portal::new(from, to));
            grid.with_portals(portal).with_geometry(rules)
        },
    )
}

fn engines(grid: &Grid) -> [Pathfinder; 2] {
    let mut prepared = Pathfinder::new(grid.clone());
    prepared.prepare();
    [Pathfinder::new(grid.clone()).with_memory_budget(0), prepared]
}

#[test]
fn a_step_is_paid_for_as_the_board_says() {
    let rows = "S.. / .~. / ..G";
    let cost = |pay, diagonal| {
        let grid = plan(rows).with_pay(pay).with_diagonal_cost(diagonal).unwrap();
        Pathfinder::new(grid).find(mark(rows, 'S'), mark(rows, '~')).cost()
    };
    // One step straight into the mud costs 5 or 3, and one diagonal step that times its cost.
    assert_eq!([cost(Pay::Entering, 1.0), cost(Pay::Entering, 1.5)], [5.0, 6.0]);
    assert_eq!([cost(Pay::Crossing, 1.0), cost(Pay::Crossing, 1.25)], [3.0, 3.75]);
}

#[test]
fn a_range_is_exact_to_the_cell() {
    let cells =
        |grid: Grid, most| Pathfinder::new(grid).reach(Cell::new(10, 10), most).cells().len();
    let open = || Grid::new(Size::new(21, 21).unwrap());
    // The centred hexagonal numbers, the odd squares, and the 30 feet of a table-top game.
    for &shape in &Cells::ALL[1..] {
        assert_eq!([1.0, 2.0, 3.0].map(|most| cells(open().with_cells(shape), most)), [7, 19, 37]);
    }
    assert_eq!(cells(open().with_diagonal_cost(1.0).unwrap(), 3.0), 49);
    assert_eq!(cells(open().with_diagonal_cost(1.5).unwrap(), 3.0), 29);
}

#[test]
fn a_straight_line_of_hexagons_has_no_turn() {
    for &shape in &Cells::ALL[1..] {
        let grid = Grid::new(Size::new(13, 13).unwrap()).with_cells(shape);
        let (from, finder) = (Cell::new(6, 6), Pathfinder::new(grid).with_turn_cost(10.0));
        // With no turn, only the six rays are within reach.
        assert_eq!(finder.reach(from, 5.0).cells().len(), 1 + 6 * 5, "{shape}");
    }
}

#[test]
fn free_diagonals_do_not_make_a_path_swerve() {
    let is_diagonal = |&&[a, b]: &&[Cell; 2]| a.x != b.x && a.y != b.y;
    // A band of mud across the field keeps jump points out, and has to be crossed anyway.
    for (rule, mud) in [(Diagonals::Strict, 1.0), (Diagonals::Any, 1.0), (Diagonals::Any, 2.0)] {
        let tile = |cell: Cell| Tile::of_cost(if cell.x == 30 { mud } else { 1.0 }).unwrap();
        let grid = Grid::from_fn(Size::new(90, 60).unwrap(), tile)
            .with_diagonals(rule)
            .with_diagonal_cost(1.0)
            .unwrap();
        let (from, goals) =
            (Cell::new(2, 31), grid.size().cells().step_by(37).filter(|to| to.x > 60));
        let (mut finders, field) = (engines(&grid), DistanceField::new(&grid, [from]));
        for to in goals {
            let downhill = std::iter::successors(Some(to), |&cell| field.downhill(cell)).collect();
            let [plain, prepared] = finders.each_mut().map(|it| it.find(from, to).into_cells());
            for cells in [plain, prepared, downhill] {
                assert_eq!(
                    cells.array_windows().filter(is_diagonal).count(),
                    from.y.abs_diff(to.y) as usize,
                    "{cells:?}"
                );
            }
        }
    }
}

#[test]
fn a_flood_answers_only_if_no_cheaper_way_can_lie_outside_its_window() {
    // The way round a wall is two steps longer for each cell of the wall.
    for (length, steps) in [(14, Some(30)), (15, None), (20, None)] {
        let is_wall = |cell: Cell| cell.x == 1 && cell.y < length;
        let tile = |cell| if is_wall(cell) { Tile::WALL } else { Tile::FLOOR };
        let grid = Grid::from_fn(Size::new(3, 40).unwrap(), tile);
        let path = flood::path(&grid, Cell::new(0, 0), Cell::new(2, 0));
        assert_eq!(path.map(|path| path.cells().len() - 1), steps);
    }
}

#[test]
fn paying_on_entry_takes_no_more_memory_where_steps_are_of_one_length() {
    let grid =
        Grid::from_fn(Size::new(60, 60).unwrap(), |at| Tile::of_cost(1 + at.x * at.y % 3).unwrap());
    for grid in [grid.clone().with_cells(Cells::HexOddRows), grid.with_diagonal_cost(1.0).unwrap()]
    {
        let bytes = |pay| engines(&grid.clone().with_pay(pay))[1].prepared_bytes();
        assert_eq!(bytes(Pay::Entering), bytes(Pay::Crossing));
    }
}

#[test]
fn an_array_is_refused_with_the_cell_that_is_wrong() {
    let (size, rules) = (Size::new(2, 2).unwrap(), Geometry::default());
    let mut finder = Pathfinder::new(
        Grid::from_costs(size, &[0.01f32, 0.0, f32::INFINITY, 1000.0], rules).unwrap(),
    );
    assert_eq!(
        size.cells().map(|it| finder.grid().tile(it).cost_to_walk()).collect::<Vec<_>>(),
        [Some(100), None, None, Some(10_000_000)]
    );
    for wrong in [f64::NAN, -1.0, 0.001, 1000.5, f64::NEG_INFINITY] {
        let error = finder.update(&[1.0, 1.0, wrong, 1.0]).unwrap_err().to_string();
        assert!(error.starts_with(&format!("at 0,1, a cost of {wrong} is outside")), "{error}");
    }
    assert!(
        finder.update(&[1, 1, 1, 1u64 << 32]).is_err() && finder.update(&[1, 1, 1, -1i8]).is_err()
    );
    assert_eq!(
        finder.update(&[true]).unwrap_err().to_string(),
        "a grid of 2x2 cells takes 4 costs, and not 1"
    );
    assert_eq!(finder.update(&[0.01, 0.0, 1.0, 1000.0]), Ok(1));
}

#[test]
fn a_field_to_flee_by_leads_out_of_a_corner_past_the_danger() {
    let grid = Grid::new(Size::new(40, 1).unwrap());
    let (danger, cornered) = (DistanceField::new(&grid, [Cell::new(2, 0)]), Cell::new(1, 0));
    // The far end starts from -1.2 * 37, and is 38 steps away.
    let flight = danger.fleeing(&grid, 1.2).unwrap();
    assert!(is_near(flight.distance(cornered).unwrap(), -6.4));
    assert_eq!(
        [flight.downhill(cornered), danger.uphill(&grid, cornered)],
        [Some(Cell::new(2, 0)), Some(Cell::new(0, 0))]
    );
    assert!(danger.fleeing(&grid, f64::NAN).is_err());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn engines_go_by_the_rules_through_edits(
        grid in any_board(50, 30),
        trips in trips(6),
        costs in prop::collection::vec(prop::sample::select(vec![0.0, 0.0, 0.5, 1.0, 3.0]), 6),
    ) {
        for mut finder in engines(&grid) {
            for (&trip, &cost) in trips.iter().zip(&costs) {
                let [from, to] = ends(&grid, trip);
                let mut search = Search::new(Method::Hierarchy, from, to);
                let by_hierarchy = search.advance(&finder, usize::MAX).unwrap().clone();
                for path in [by_hierarchy, finder.find(from, to)] {
                    check(finder.grid(), &path, from, to)?;
                }
                finder.set(ends(&grid, [trip[0] / 7, 0])[0], Tile::of_cost(cost).unwrap());
                finder.prepare();
            }
        }
    }

    #[test]
    fn jump_points_go_by_any_cost_of_a_diagonal(grid in any_plain_grid(60, 30), rules in any_rules(), trips in trips(8)) {
        let diagonals = if rules.diagonals() == Diagonals::None { Diagonals::None } else { Diagonals::Strict };
        let grid = grid.with_geometry(rules.with_cells(Cells::Square).with_diagonals(diagonals));
        for mut finder in engines(&grid) {
            for [from, to] in trips.iter().map(|&trip| ends(&grid, trip)) {
                check(&grid, &finder.find(from, to), from, to)?;
            }
        }
    }

    #[test]
    fn a_flood_goes_by_the_rules(grid in any_plain_grid(44, 44), rules in any_rules(), trips in trips(1)) {
        let (grid, [from, _]) = (grid.clone().with_geometry(rules.with_cells(Cells::Square)), ends(&grid, trips[0]));
        for (to, least) in oracle(&grid, from) {
            let Some(path) = flood::path(&grid, from, to) else {
                let is_sure = grid.geometry().has_one_length() && least < 31.5 * grid.least_rate();
                prop_assert!(!is_sure, "{from} to {to}");
                continue;
            };
            let walked: Option<f64> = path.cells().array_windows().map(|&[a, b]| step(&grid, a, b)).sum();
            prop_assert!(is_near(path.cost(), least) && walked.is_some_and(|it| is_near(it, least)), "{path:?}");
            prop_assert_eq!((path.cells()[0], path.cells().last()), (from, Some(&to)));
        }
    }

    #[test]
    fn ranges_and_fields_go_by_the_rules(grid in any_board(9, 7), trips in trips(1), head_start in 0..4u8) {
        let ([one, other], limit) = (ends(&grid, trips[0]), 4.01);
        let (head_start, from_one) = (f64::from(head_start), oracle(&grid, one));
        let range = Pathfinder::new(grid.clone()).reach(one, limit).cells;
        prop_assert_eq!(range.len(), from_one.values().filter(|&&cost| cost <= limit + 1e-9).count());
        prop_assert!(range.iter().all(|(cell, cost)| is_near(*cost, from_one[cell])));

        let options = FieldOptions { sources: vec![(one, 0.0), (other, -head_start)], limit: Some(limit), away: false };
        for (cell, value) in grid.size().cells().zip(DistanceField::with(&grid, &options).unwrap().distances()) {
            let (costs, none) = (oracle(&grid, cell), &f64::INFINITY);
            let least = costs.get(&one).unwrap_or(none).min(costs.get(&other).unwrap_or(none) - head_start);
            prop_assert!(is_near(value, if least <= limit + 1e-9 { least } else { *none }), "{cell}: {value} for {least}");
        }
    }

    #[test]
    fn a_blocked_start_counts_as_the_cheapest_floor(grid in any_board(40, 12), trips in trips(1)) {
        let ([from, to], mut blocked) = (ends(&grid, trips[0]), grid.clone());
        blocked.set(from, Tile::WALL);
        let mut open = blocked.clone();
        open.set(from, Tile::FLOOR.with_raw_cost(blocked.least_cost()));
        for mut finder in engines(&blocked) {
            check(&open, &finder.find(from, Goal::at(to).leaving_blocked(true)), from, to)?;
        }
    }

    #[test]
    fn a_batch_and_an_array_give_what_single_calls_do(grid in any_board(20, 12), trips in trips(40)) {
        let cost = |cell| if grid.is_walkable(cell) { grid.tile(cell).cost() } else { 0.0 };
        let costs: Vec<_> = grid.size().cells().map(cost).collect();
        let mut finder = Pathfinder::new(Grid::new(grid.size()).with_geometry(grid.geometry()));
        prop_assert_eq!(finder.update(&costs), Ok(costs.iter().filter(|&&cost| cost != 1.0).count()));
        prop_assert_eq!(finder.grid(), &Grid::from_costs(grid.size(), &costs, grid.geometry()).unwrap());
        let trips: Vec<(Cell, Cell)> = trips.into_iter().map(|trip| ends(&grid, trip).into()).collect();
        for (&(from, to), path) in trips.iter().zip(finder.find_all(&trips)) {
            prop_assert_eq!(path.cost(), Reference::new(finder.grid()).find(from, to).cost());
        }
    }

    #[test]
    fn a_point_lies_in_the_hexagon_with_the_nearest_centre(rules in any_rules(), x in -3.0..5.0, y in -3.0..5.0) {
        let (point, near) = (Point::new(x, y), Cell::new(-6, -6).square(14));
        let gap = |cell| drawn(rules.cells(), cell).distance(point);
        prop_assert!(is_near(gap(rules.cell_at(point)), near.map(gap).fold(f64::INFINITY, f64::min)));
    }
}
