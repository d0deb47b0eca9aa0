//! Every engine against cases worked on paper, and against the reference.

use proptest::prelude::*;

use super::*;
use crate::grid::testing::{
    any_directed_grid, any_grid, any_plain_grid, any_sided_tile, any_tile, mark, plan, seeded,
};
use crate::grid::{Cell, Diagonals, Grid, Size, Tile};

fn engines(grid: &Grid) -> [Pathfinder; 2] {
    let mut prepared = Pathfinder::new(grid.clone());
    prepared.prepare();
    [Pathfinder::new(grid.clone()).with_memory_budget(0), prepared]
}

/// The cost from S to G to three decimals, which all engines must agree on.
fn cost_on(grid: &Grid, rows: &str) -> Option<f64> {
    let (from, to) = (mark(rows, 'S'), mark(rows, 'G'));
    let rounded = |path: Path| path.is_found().then(|| (path.cost() * 1000.0).round() / 1000.0);
    let expected = rounded(Reference::new(grid).find(from, to));
    for mut finder in engines(grid) {
        assert_eq!(rounded(finder.find(from, to)), expected);
    }
    expected
}

fn cost(rows: &str, rule: Diagonals) -> Option<f64> {
    cost_on(&plan(rows).with_diagonals(rule), rows)
}

fn cost_by_rule(rows: &str) -> Vec<Option<f64>> {
    Diagonals::ALL.iter().map(|&rule| cost(rows, rule)).collect()
}

pub(super) fn turns(path: &Path) -> usize {
    let step = |a: Cell, b: Cell| (b.x - a.x, b.y - a.y);
    path.cells().windows(3).filter(|c| step(c[0], c[1]) != step(c[1], c[2])).count()
}

/// The square root of 2, to three decimals.
const DIAGONAL: f64 = 1414.0 / 1000.0;

#[test]
fn each_rule_treats_a_corner_its_own_way() {
    assert_eq!(cost_by_rule("S# / .G"), [Some(2.0), Some(2.0), Some(DIAGONAL), Some(DIAGONAL)]);
}

#[test]
fn only_any_passes_a_diagonal_wall() {
    assert_eq!(cost_by_rule("S# / #G"), [None, None, None, Some(DIAGONAL)]);
}

#[test]
fn no_corner_is_cut_while_tracing_back() {
    let rows = ".... / G.#S / #...";
    assert_eq!(cost(rows, Diagonals::Strict), Some(4.414));
    for mut finder in engines(&plan(rows)) {
        assert!(finder.find(mark(rows, 'S'), mark(rows, 'G')).cells().contains(&Cell::new(2, 0)));
    }
}

#[test]
fn a_path_to_the_start_is_one_cell() {
    for mut finder in engines(&plan(".S.")) {
        let path = finder.find(Cell::new(1, 0), Cell::new(1, 0));
        assert_eq!((path.cells(), path.cost()), (&[Cell::new(1, 0)][..], 0.0));
    }
}

#[test]
fn a_partial_path_gets_as_near_as_it_can() {
    for mut finder in engines(&plan("S..#... / ...#.G. / ...#...")) {
        for goal in [Cell::new(5, 1), Cell::new(3, 1)] {
            let path = finder.find(Cell::new(0, 0), Goal::at(goal).partial(true));
            assert_eq!(
                (path.outcome(), path.cells().last()),
                (Outcome::Partial, Some(&Cell::new(2, 1)))
            );
            assert!((path.cost() - 2.414).abs() < 1e-3);
        }
    }
    let alone =
        Pathfinder::new(plan("S#G")).find(Cell::new(0, 0), Goal::at(Cell::new(2, 0)).partial(true));
    assert_eq!((alone.outcome(), alone.cells().len()), (Outcome::Partial, 1));
}

#[test]
fn a_big_agent_takes_the_gap_that_it_fits() {
    let rows = "S..#G.. / ....... / ...#... / ...#... / ....... / .......";
    let grid = plan(rows).with_diagonals(Diagonals::None);
    assert_eq!(
        [1, 2, 3].map(|side| cost_on(&grid.for_size(side), rows)),
        [Some(6.0), Some(12.0), None]
    );
}

#[test]
fn costs_below_and_above_one_count() {
    assert_eq!(cost("S.....G / ....... / _______", Diagonals::None), Some(3.7));
    assert_eq!(cost("S~~~G / .....", Diagonals::Strict), Some(4.828));
}

#[test]
fn smoothing_does_not_graze_a_corner() {
    let grid = plan("S#. / ... / ..G");
    let path = Pathfinder::new(grid.clone()).find(Cell::new(0, 0), Cell::new(2, 2));
    let line = smooth(&grid, path.cells());
    assert_eq!((line.len(), grid.path_cost(&line)), (3, 1.0 + 5f64.sqrt()));
}

#[test]
fn x_and_y_are_not_swapped() {
    assert_eq!(cost("S#....G / ...#...", Diagonals::None), Some(8.0));
}

#[test]
fn nothing_is_left_from_the_query_before() {
    for mut finder in engines(&plan("S..G")) {
        let costs = [(0, 3), (3, 0), (0, 3)]
            .map(|(a, b)| finder.find(Cell::new(a, 0), Cell::new(b, 0)).cost());
        assert_eq!(costs, [3.0; 3]);
    }
}

#[test]
fn an_open_room_is_crossed_with_one_turn_at_most_and_alike_by_both_engines() {
    let grid = Grid::new(Size::new(9, 7).unwrap());
    let [mut plain, mut prepared] = engines(&grid);
    for (from, to) in grid.size().cells().flat_map(|a| grid.size().cells().map(move |b| (a, b))) {
        let path = plain.find(from, to);
        assert!(turns(&path) <= 1, "{:?}", path.cells());
        assert_eq!(path.cells(), prepared.find(from, to).cells());
    }
}

#[test]
fn blocked_ends_are_told_apart() {
    let mut finder = Pathfinder::new(plan(".#"));
    let (floor, wall, outside) = (Cell::new(0, 0), Cell::new(1, 0), Cell::new(i32::MAX, -1));
    let outcomes =
        [(wall, floor), (floor, wall), (floor, outside)].map(|(a, b)| finder.find(a, b).outcome());
    assert_eq!(outcomes, [Outcome::StartBlocked, Outcome::GoalBlocked, Outcome::GoalBlocked]);
}

#[test]
fn an_unreachable_goal_is_flooded_for_only_once() {
    let (mut finder, from, to) = (Pathfinder::new(plan("...#.")), Cell::new(0, 0), Cell::new(4, 0));
    assert_eq!([finder.find(from, to).expanded(), finder.find(from, to).expanded()], [3, 0]);
    finder.set(Cell::new(3, 0), Tile::DOOR);
    assert_eq!(finder.find(from, to).cost(), 4.0);
}

#[test]
fn preparing_waits_until_queries_have_earned_it() {
    let mut finder = Pathfinder::new(plan("..... / .###. / ....."));
    let query = |finder: &mut Pathfinder| finder.find(Cell::new(2, 0), Cell::new(2, 2));
    query(&mut finder);
    assert_eq!(finder.prepared_bytes(), 0);
    for _ in 0..20 {
        query(&mut finder);
    }
    assert!(finder.engines.lock().jumps().is_some());
}

#[test]
fn threads_share_one_prepared_map() {
    let [_, finder] = engines(&plan("..... / .###. / ....."));
    let query =
        || finder.find_with(&mut Scratch::default(), Cell::new(2, 0), Cell::new(2, 2)).cost();
    let costs = std::thread::scope(|scope| {
        [scope.spawn(query), scope.spawn(query)].map(|t| t.join().unwrap())
    });
    assert_eq!(costs, [6.0; 2]);
}

#[test]
fn a_sliced_search_starts_again_after_an_edit() {
    let mut finder = Pathfinder::new(plan("..... / ....."));
    let mut search = Search::new(Method::AStar, Cell::new(0, 0), Cell::new(4, 0));
    assert!(search.advance(&finder, 3).is_none());
    let node = search.node(&finder, Cell::new(2, 0)).unwrap();
    assert_eq!((node.g, node.h, node.visited), (2.0, 2.0, true));
    finder.set(Cell::new(1, 0), Tile::WALL);
    assert!(!search.advance(&finder, 99).unwrap().cells().contains(&Cell::new(1, 0)));
}

pub(super) fn check(grid: &Grid, path: &Path, from: Cell, to: Cell) -> Result<(), TestCaseError> {
    let expected = Reference::new(grid).find(from, to);
    prop_assert_eq!(path.outcome(), expected.outcome());
    if path.is_found() {
        prop_assert_eq!((path.cells().first(), path.cells().last()), (Some(&from), Some(&to)));
        prop_assert!(path.cells().windows(2).all(|step| grid.can_step(step[0], step[1])));
        prop_assert_eq!(path.cost(), expected.cost());
        // As a leg, a step through a portal may be cheaper walked in a straight line.
        let cost = |(index, &[from, to]): (usize, &[Cell; 2])| match grid.hop(from, to) {
            Some(hop) if path.portals().contains(&index) => grid.fixed_point().to_f64(hop.cost),
            _ => grid.leg_cost(from, to),
        };
        let total: f64 = path.cells().array_windows().enumerate().map(cost).sum();
        prop_assert!((total - path.cost()).abs() <= 1e-8 * path.cost());
    }
    Ok(())
}

pub(super) fn trips(count: usize) -> impl Strategy<Value = Vec<[usize; 2]>> {
    prop::collection::vec([0..1usize << 20, 0..1usize << 20], count)
}

pub(super) fn ends(grid: &Grid, trip: [usize; 2]) -> [Cell; 2] {
    trip.map(|index| grid.size().cell(index % grid.size().area()))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn jump_points_match_the_reference(grid in any_plain_grid(140, 40), trips in trips(40)) {
        let [_, mut finder] = engines(&grid);
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            check(&grid, &finder.find(from, to), from, to)?;
        }
    }

    #[test]
    fn engines_match_the_reference_through_edits(
        grid in prop_oneof![any_grid(80, 12), any_directed_grid(40, 12)],
        trips in trips(30),
        tiles in prop::collection::vec(prop_oneof![30 => any_tile(), 1 => any_sided_tile()], 30),
    ) {
        for mut finder in engines(&grid) {
            for (round, (&trip, &tile)) in trips.iter().zip(&tiles).enumerate() {
                let [from, to] = ends(&grid, trip);
                let path = finder.find(from, to);
                check(finder.grid(), &path, from, to)?;
                finder.set(ends(&grid, [trip[0] / 7, 0])[0], tile);
                if round % 7 == 0 {
                    finder.prepare();
                }
            }
        }
    }

    #[test]
    fn slices_add_up_to_the_whole_search(grid in any_grid(30, 12), trips in trips(4), slice in 1..9usize) {
        let [_, finder] = engines(&grid);
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            for &method in Method::ALL {
                let mut search = Search::new(method, from, to);
                while search.advance(&finder, slice).is_none() {}
                let path = search.path().unwrap();
                if matches!(method, Method::Greedy | Method::BreadthFirst) {
                    prop_assert_eq!(path.outcome(), Reference::new(&grid).find(from, to).outcome());
                } else {
                    check(&grid, path, from, to)?;
                }
            }
        }
    }

    #[test]
    fn fields_nearest_goals_and_partial_paths_agree_with_the_reference(
        grid in any_grid(12, 9),
        trips in trips(2),
    ) {
        let ([from, to], goals) = (ends(&grid, trips[0]), ends(&grid, trips[1]));
        let cost = |to| Reference::new(&grid).find(from, to).cost();
        let least = cost(goals[0]).min(cost(goals[1]));
        let mut finder = Pathfinder::new(grid.clone());
        prop_assert_eq!(finder.find(from, Goal::at(goals[0]).or([goals[1]])).cost(), least);
        prop_assert_eq!(DistanceField::new(&grid, goals).distance(from).unwrap_or(f64::INFINITY), least);

        let reachable = grid.size().cells().map(|c| (c.distance(to), cost(c))).filter(|c| c.1.is_finite());
        let best = reachable.reduce(|a, b| if b < a { b } else { a });
        let path = finder.find(from, Goal::at(to).partial(true));
        prop_assert_eq!(path.cells().last().map(|end| (end.distance(to), path.cost())), best);
    }

    #[test]
    fn smoothing_stays_clear_and_never_costs_more(grid in prop_oneof![any_grid(40, 12), any_directed_grid(20, 12)], trips in trips(8)) {
        let mut finder = Pathfinder::new(grid.clone());
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            let path = finder.find(from, to);
            for line in [smooth(&grid, path.cells()), corners(&grid, path.cells())] {
                prop_assert_eq!((line.first(), line.last()), (path.cells().first(), path.cells().last()));
                prop_assert!(line.windows(2).all(|leg| grid.can_walk(leg[0], leg[1])));
                prop_assert!(grid.path_cost(&line) <= grid.path_cost(path.cells()) + 1e-6);
            }
        }
    }
}
