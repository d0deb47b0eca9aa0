//! Once its scratch memory has grown, a query allocates its path and nothing else.

use bungalow::grid::{Cell, Diagonals};
use bungalow::search::{Pathfinder, Scratch};

use crate::support::navigator;

#[test]
fn a_query_allocates_once() {
    let grid = navigator("offices").grid().clone();
    let floor: Vec<Cell> = grid.size().cells().filter(|&cell| grid.is_walkable(cell)).collect();
    // With diagonals of another rule, it is the hierarchy that answers.
    let cases =
        [(usize::MAX, Diagonals::Strict), (usize::MAX, Diagonals::Any), (0, Diagonals::Strict)];
    for (budget, rule) in cases {
        let (mut finder, mut scratch) = (
            Pathfinder::new(grid.clone().with_diagonals(rule)).with_memory_budget(budget),
            Scratch::default(),
        );
        finder.prepare();
        let mut queries = || {
            for n in 0..50 {
                assert!(
                    finder
                        .find_with(&mut scratch, floor[n * 7], floor[floor.len() - 1 - n * 11])
                        .is_found()
                );
            }
        };
        queries();
        assert_eq!(allocation_counter::measure(queries).count_total, 50);
    }
}

#[test]
fn a_field_is_refilled_without_allocating() {
    let grid = crate::support::navigator("night-watch").grid().clone();
    let floor: Vec<_> =
        grid.size().cells().filter(|&cell| grid.is_walkable(cell)).step_by(40).collect();
    let mut field = bungalow::search::DistanceField::default();
    let mut refill = || floor.iter().for_each(|&source| field.refill(&grid, [source]));
    refill();
    assert_eq!(allocation_counter::measure(refill).count_total, 0);
    assert_eq!(floor.last().and_then(|&source| field.distance(source)), Some(0.0));
}
