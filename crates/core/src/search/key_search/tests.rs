//! Key searches against cases worked on paper, and against a plain Dijkstra over every state.

use std::collections::HashMap;

use pathfinding::prelude::dijkstra_reach;
use proptest::prelude::*;

use crate::grid::testing::{any_keyed_grid, is_legal, mark, plan, seeded};
use crate::grid::{Cell, Diagonals, Grid, Keys, Portal, Size, Tile};
use crate::search::{DistanceField, Goal, Method, Outcome, Path, Pathfinder, Search};

fn four_way(rows: &str) -> Pathfinder {
    Pathfinder::new(plan(rows).with_diagonals(Diagonals::None))
}

fn cost(mut finder: Pathfinder, rows: &str) -> f64 {
    finder.find(mark(rows, 'S'), mark(rows, 'G')).cost()
}

#[test]
fn keys_are_fetched_in_the_cheapest_order() {
    let rows = "b.a.S.XYG";
    assert_eq!(cost(four_way(rows), rows), 4.0 + 8.0);
    let holding_b = Pathfinder::new(plan(rows).with_keys(Keys::one(1)));
    assert_eq!(cost(holding_b, rows), 2.0 + 6.0);
}

#[test]
fn a_key_is_fetched_only_where_it_pays() {
    let (near, far) = ("aSXG / #.#. / #.#. / #...", "a...SXG / ####.#. / ####...");
    assert_eq!([cost(four_way(near), near), cost(four_way(far), far)], [4.0, 6.0]);
}

#[test]
fn a_route_follows_a_key_that_has_been_moved() {
    let rows = "a..SXG";
    let (mut finder, from, to) = (four_way(rows), mark(rows, 'S'), mark(rows, 'G'));
    assert_eq!(finder.find(from, to).cost(), 3.0 + 5.0);
    let key = finder.set(Cell::new(0, 0), Tile::FLOOR);
    finder.set(Cell::new(2, 0), key);
    assert_eq!(finder.find(from, to).cost(), 1.0 + 3.0);
}

#[test]
fn a_key_is_fetched_before_the_ledge_that_leads_to_the_first_place() {
    let rows = "a.S>VXG";
    let path =
        four_way(rows).find(mark(rows, 'S'), Goal::at(mark(rows, 'G')).via([mark(rows, 'V')]));
    assert_eq!(path.cost(), 8.0);
}

#[test]
fn a_small_turn_cost_gives_one_turn() {
    let rows = "S... / .... / ...G";
    assert_eq!(cost(four_way(rows).with_turn_cost(0.25), rows), 5.25);
}

#[test]
fn a_portal_far_from_the_straight_line_is_found() {
    let rows = "P..S......GQ";
    let grid = plan(rows).with_portals([Portal::new(mark(rows, 'P'), mark(rows, 'Q'))]);
    let path = Pathfinder::new(grid).find(mark(rows, 'S'), mark(rows, 'G'));
    assert_eq!((path.cost(), path.portals()), (5.0, &[3][..]));
}

#[test]
fn towards_and_away_differ_across_a_ledge() {
    let (grid, source) = (plan(".>."), [Cell::new(0, 0)]);
    let far = |field: DistanceField| field.distance(Cell::new(2, 0));
    assert_eq!(
        [far(DistanceField::new(&grid, source)), far(DistanceField::away(&grid, source))],
        [None, Some(2.0)]
    );
}

/// A hall with keys about it, and their doors one after another on the way to the last cell.
fn hall_of_keys(keys: i32, side: usize) -> Pathfinder {
    let last = side as i32 - 1;
    let mut grid = Grid::new(Size::new(side, side).unwrap()).with_diagonals(Diagonals::None);
    for x in 0..=keys {
        grid.set(Cell::new(last - x, last - 1), Tile::WALL);
    }
    for key in 0..keys {
        grid.set(Cell::new(last - 1 - key, last), Tile::DOOR.with_needs(Keys::one(key as usize)));
        grid.set(
            Cell::new(2 * key + 2, key % 2 * 2),
            Tile::FLOOR.with_gives(Keys::one(key as usize)),
        );
    }
    Pathfinder::new(grid)
}

#[test]
fn sixteen_keys_that_are_all_needed_are_not_tried_in_every_order() {
    let path = hall_of_keys(16, 40).find(Cell::new(0, 0), Cell::new(39, 39));
    assert!(path.is_found() && path.expanded() < 200 * 40 * 40, "{}", path.expanded());
}

#[test]
fn too_many_layers_are_refused() {
    assert_eq!(
        hall_of_keys(16, 200).reach(Cell::new(0, 0), f64::INFINITY).outcome(),
        Outcome::OverLimit
    );
}

/// A cell, the keys held, the last step, and the places passed.
type State = (Cell, Keys, Option<(i32, i32)>, usize);

/// In millionths of a millionth.
fn fixed(cost: f64) -> u64 {
    (cost * 1e12).round() as u64
}

fn steps_from(
    grid: &Grid,
    turn: f64,
    via: &[Cell],
    (at, keys, last, passed): State,
) -> Vec<(State, u64)> {
    let arrive = |to: Cell, heading: Option<_>, cost: f64| {
        let passed = passed + via[passed..].iter().take_while(|&&place| place == to).count();
        ((to, keys | grid.tile(to).gives(), heading.filter(|_| turn > 0.0), passed), fixed(cost))
    };
    let walked = at.around().into_iter().filter(|&to| is_legal(grid, keys, at, to)).map(|to| {
        let way = (to.x - at.x, to.y - at.y);
        let turning = if last.is_some_and(|last| last != way) { turn } else { 0.0 };
        arrive(
            to,
            Some(way),
            at.distance(to) * f64::midpoint(grid.tile(at).cost(), grid.tile(to).cost()) + turning,
        )
    });
    let ways = grid.portals().iter().flat_map(|portal| {
        let (a, b) = portal.ends();
        [(a, b), (b, a)]
            .into_iter()
            .take(if portal.is_one_way() { 1 } else { 2 })
            .map(|ends| (ends, portal.cost()))
    });
    let is_open = |to| grid.tile(to).is_walkable() && keys.contains(grid.tile(to).needs());
    let hopped = ways.filter(|&((from, to), _)| from == at && to != at && is_open(to));
    walked.chain(hopped.map(|((_, to), cost)| arrive(to, None, cost))).collect()
}

fn start(grid: &Grid, from: Cell, via: &[Cell]) -> State {
    (
        from,
        grid.keys() | grid.tile(from).gives(),
        None,
        via.iter().take_while(|&&it| it == from).count(),
    )
}

/// The cost to each cell once all places have been passed.
fn oracle(grid: &Grid, from: Cell, via: &[Cell], turn: f64) -> HashMap<Cell, f64> {
    let mut costs = HashMap::new();
    let states =
        dijkstra_reach(&start(grid, from, via), |&state| steps_from(grid, turn, via, state));
    for state in states.filter(|it| it.node.3 == via.len() && grid.is_walkable(from)) {
        costs.entry(state.node.0).or_insert(state.total_cost as f64 / 1e12);
    }
    costs
}

fn is_near(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-6 * a.min(b).max(1.0)
}

/// That a path can be walked as it says, for what it says.
fn walk(grid: &Grid, path: &Path, via: &[Cell], turn: f64) -> Result<(), TestCaseError> {
    let (mut state, mut total) = (start(grid, path.cells()[0], via), 0);
    for (index, &to) in path.cells()[1..].iter().enumerate() {
        let is_portal = path.portals().contains(&index);
        prop_assert!(is_portal || is_legal(grid, state.1, state.0, to));
        let fits =
            |it: &(State, u64)| it.0.0 == to && (turn == 0.0 || it.0.2.is_none() == is_portal);
        let step =
            steps_from(grid, turn, via, state).into_iter().filter(fits).min_by_key(|it| it.1);
        prop_assert!(step.is_some());
        (state, total) = step.map(|(state, cost)| (state, total + cost)).unwrap();
    }
    prop_assert!(
        state.3 == via.len() && is_near(total as f64 / 1e12, path.cost()),
        "{total} {path:?}"
    );
    Ok(())
}

fn cells(grid: &Grid, indices: &[usize]) -> Vec<Cell> {
    let open: Vec<_> = grid.size().cells().filter(|&cell| grid.tile(cell).is_walkable()).collect();
    indices
        .iter()
        .map(|index| open.get(index % open.len().max(1)).copied().unwrap_or_default())
        .collect()
}

fn any_turn() -> impl Strategy<Value = f64> {
    prop::sample::select(vec![0.0, 0.0, 0.1, 3.0])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_later_route_is_the_cheapest_and_the_same_as_a_first(
        grid in prop_oneof![any_keyed_grid(8, 8, 2), any_keyed_grid(16, 3, 6)],
        indices in prop::collection::vec(0..1usize << 20, 6),
    ) {
        let (places, mut finder) = (cells(&grid, &indices), Pathfinder::new(grid.clone()));
        for &from in places.iter().filter(|_| !grid.keys_to_fetch().is_empty()) {
            let expected = oracle(&grid, from, &[], 0.0);
            for &to in &places {
                let path = finder.find(from, to);
                prop_assert_eq!(&path, &Pathfinder::new(grid.clone()).find(from, to));
                prop_assert!(is_near(path.cost(), *expected.get(&to).unwrap_or(&f64::INFINITY)));
                if path.is_found() {
                    prop_assert_eq!((path.cells()[0], path.cells().last()), (from, Some(&to)));
                    walk(&grid, &path, &[], 0.0)?;
                }
            }
        }
    }

    #[test]
    fn paths_are_the_cheapest_with_everything_mixed(
        grid in prop_oneof![any_keyed_grid(12, 8, 2), any_keyed_grid(16, 3, 6)],
        indices in prop::collection::vec(0..1usize << 20, 6..9),
        turn in any_turn(),
    ) {
        let places = cells(&grid, &indices);
        let (from, goals, via) = (places[0], &places[1..6], &places[6..]);
        let (expected, mut finder) = (oracle(&grid, from, via, turn), Pathfinder::new(grid.clone()).with_turn_cost(turn));
        for to in goals {
            let path = finder.find(from, Goal::at(*to).via(via.to_vec()));
            prop_assert!(is_near(path.cost(), expected.get(to).copied().unwrap_or(f64::INFINITY)), "to {to}");
            if path.is_found() {
                prop_assert_eq!((path.cells()[0], path.cells().last()), (from, Some(to)));
                walk(&grid, &path, via, turn)?;
            }
        }
    }

    #[test]
    fn reach_nearest_goals_partial_paths_and_slices_agree_with_the_oracle(
        grid in prop_oneof![any_keyed_grid(10, 7, 3), any_keyed_grid(14, 4, 7)],
        indices in prop::collection::vec(0..1usize << 20, 3),
        (turn, most) in (any_turn(), 0.05..30.0),
    ) {
        let places = cells(&grid, &indices);
        let (from, to) = (places[0], places[1]);
        let (expected, mut finder) = (oracle(&grid, from, &[], turn), Pathfinder::new(grid.clone()).with_turn_cost(turn));
        let cost = |cell| expected.get(&cell).copied().unwrap_or(f64::INFINITY);

        let reached = finder.reach(from, most).cells;
        prop_assert_eq!(reached.len(), expected.values().filter(|&&cost| cost <= most).count());
        prop_assert!(reached.iter().all(|&(cell, found)| is_near(found, cost(cell))));

        let nearest = finder.find(from, Goal::at(places[1]).or(places[1..].to_vec()));
        prop_assert!(is_near(nearest.cost(), cost(to).min(cost(places[2]))));

        let partial = finder.find(from, Goal::at(to).partial(true));
        let least = expected.keys().map(|cell| cell.distance(to)).reduce(f64::min);
        prop_assert_eq!(partial.cells().last().map(|end| end.distance(to)), least);
        prop_assert_eq!(partial.outcome() == Outcome::Found, cost(to).is_finite());

        for method in [Method::AStar, Method::Dijkstra] {
            let mut search = Search::new(method, from, to);
            while search.advance(&finder, 3).is_none() {}
            prop_assert!(is_near(search.path().unwrap().cost(), cost(to)));
        }
    }

    #[test]
    fn fields_lead_downhill_by_legal_steps(grid in any_keyed_grid(10, 7, 1), index in 0..1usize << 20) {
        let grid = grid.with_keys(Keys::ALL);
        let source = cells(&grid, &[index])[0];
        let (towards, away) = (DistanceField::new(&grid, [source]), DistanceField::away(&grid, [source]));
        let from_source = oracle(&grid, source, &[], 0.0);
        for cell in grid.size().cells() {
            let finite = |cost: Option<f64>| cost.unwrap_or(-1.0);
            prop_assert!(is_near(finite(away.distance(cell)), finite(from_source.get(&cell).copied())));
            let expected = oracle(&grid, cell, &[], 0.0).get(&source).copied();
            prop_assert!(is_near(finite(towards.distance(cell)), finite(expected)));
            if let Some((next, here)) = towards.downhill(cell).zip(expected) {
                prop_assert!(grid.can_step(cell, next));
                prop_assert!(is_near(grid.fixed_point().to_f64(grid.step_cost(cell, next)) + finite(towards.distance(next)), here));
            }
        }
    }
}
