//! A watched search's options, and what it shows of itself.

use std::collections::{HashMap, VecDeque};

use proptest::prelude::*;

use super::tests::{ends, trips};
use super::{Heuristic, Method, Path, Pathfinder, Reference, Search};
use crate::grid::testing::{any_directed_grid, any_grid, seeded};
use crate::grid::{Cell, Grid, Size, Tile};

fn finish(mut search: Search, finder: &Pathfinder) -> Path {
    while search.advance(finder, 50).is_none() {}
    search.path().unwrap().clone()
}

fn fewest_steps(grid: &Grid, from: Cell, to: Cell) -> Option<usize> {
    let (mut steps, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(cell) = queue.pop_front().filter(|&cell| grid.is_walkable(cell)) {
        for next in grid.neighbours(cell) {
            if !steps.contains_key(&next) {
                steps.insert(next, steps[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    steps.get(&to).copied().filter(|_| grid.is_walkable(to))
}

#[test]
fn each_heuristic_is_its_distance_times_the_weight() {
    let finder = Pathfinder::new(Grid::new(Size::new(5, 4).unwrap()));
    let (from, to) = (Cell::new(0, 0), Cell::new(4, 3));
    for (heuristic, distance) in [
        (Heuristic::Auto, 1.0 + 3.0 * 2.0_f64.sqrt()),
        (Heuristic::Manhattan, 7.0),
        (Heuristic::Euclidean, 5.0),
        (Heuristic::Chebyshev, 4.0),
    ] {
        let mut search =
            Search::new(Method::AStar, from, to).with_heuristic(heuristic).with_weight(1.5);
        search.advance(&finder, 0);
        let h = search.node(&finder, from).unwrap().h;
        assert!((h - 1.5 * distance).abs() < 1e-6, "{heuristic:?} gives {h}");
    }
}

#[test]
fn a_search_by_way_of_a_place_gives_the_path_that_it_found_itself() {
    // S~~V.  Straight through the mud costs 11. Round it costs 1 + 2√2.
    // ....G
    let mud = Tile::FLOOR.with_cost(5.0).unwrap();
    let is_mud = |cell: Cell| cell.y == 0 && (1..3).contains(&cell.x);
    let grid =
        Grid::from_fn(Size::new(5, 2).unwrap(), |it| if is_mud(it) { mud } else { Tile::FLOOR });
    let (finder, root) = (Pathfinder::new(grid), 2.0_f64.sqrt());
    for (method, cost) in [(Method::AStar, 1.0 + 3.0 * root), (Method::Greedy, 11.0 + root)] {
        let search = Search::new(method, Cell::new(0, 0), Cell::new(4, 1));
        let path = finish(search.with_via(&[Cell::new(3, 0)]), &finder);
        assert!((path.cost() - cost).abs() < 1e-6, "{method:?}: {path:?}");
        assert_eq!(path.cells()[3], Cell::new(3, 0));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_weight_bounds_how_far_off_the_cheapest_a_path_is(grid in any_grid(16, 12), trips in trips(3)) {
        let finder = Pathfinder::new(grid.clone());
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            let least = Reference::new(&grid).find(from, to).cost();
            for heuristic in [Heuristic::Auto, Heuristic::Euclidean, Heuristic::Chebyshev] {
                for weight in [0.0, 0.5, 1.0, 3.0] {
                    let search = Search::new(Method::AStar, from, to);
                    let cost = finish(search.with_heuristic(heuristic).with_weight(weight), &finder).cost();
                    prop_assert!(least - 1e-6 <= cost && cost <= least * weight.max(1.0) + 1e-6);
                }
            }
        }
    }

    #[test]
    fn breadth_first_takes_the_fewest_steps(grid in any_grid(16, 12), trips in trips(4)) {
        let finder = Pathfinder::new(grid.clone());
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            let path = finish(Search::new(Method::BreadthFirst, from, to), &finder);
            prop_assert_eq!(path.cells().len().checked_sub(1), fewest_steps(&grid, from, to));
            prop_assert!(!path.is_found() || (grid.path_cost(path.cells()) - path.cost()).abs() < 1e-6);
        }
    }

    #[test]
    fn the_head_of_the_queue_is_expanded_next_and_its_parent_was_before(
        grid in prop_oneof![any_grid(10, 8), any_directed_grid(10, 8)],
        trips in trips(1),
        weight in prop::sample::select(vec![1.0, 2.0]),
    ) {
        let (mut finder, [from, to]) = (Pathfinder::new(grid.clone()), ends(&grid, trips[0]));
        finder.prepare();
        for &method in Method::ALL.iter().filter(|&&it| it != Method::Hierarchy) {
            let mut search = Search::new(method, from, to).with_weight(weight);
            search.advance(&finder, 0);
            while let Some(&head) = search.queue(&finder, 3).first() {
                let node = |search: &Search, cell| search.node(&finder, cell);
                let before = node(&search, head).unwrap();
                prop_assert!(!before.visited);
                prop_assert!(before.parent.map_or(head == from, |it| it == from || node(&search, it).unwrap().visited));
                let is_done = search.advance(&finder, 1).is_some();
                // A search with a key to fetch may have gone on to its next leg.
                prop_assert!(!grid.keys_to_fetch().is_empty() || node(&search, head).unwrap().visited);
                if is_done {
                    break;
                }
            }
        }
    }
}
