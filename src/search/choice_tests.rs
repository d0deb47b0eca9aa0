//! Which engine answers, and what is prepared when.

use super::*;
use crate::grid::{Cell, Grid, Size, Tile};

const ENDS: (Cell, Cell) = (Cell::new(1, 1), Cell::new(98, 90));

/// Open ground of three costs.
fn marsh() -> Grid {
    let cost = |cell: Cell| f64::from(1 + (cell.x / 5) * (cell.y / 3) % 3);
    Grid::from_fn(Size::new(100, 100).unwrap(), |cell| Tile::FLOOR.with_cost(cost(cell)).unwrap())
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
        assert!(finder.hierarchy().is_none(), "an edit repairs nothing by itself");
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
        repairs += usize::from(finder.hierarchy().is_some());
    }
    assert!((1..100).contains(&repairs), "{repairs}");
}

#[test]
fn a_partial_path_is_found_where_the_hierarchy_knows_of_no_way() {
    let mut finder = Pathfinder::new(marsh());
    (0..100).for_each(|y| _ = finder.set(Cell::new(70, y), Tile::WALL));
    finder.prepare_some(usize::MAX);
    assert_eq!(finder.find(ENDS.0, ENDS.1).outcome(), Outcome::Unreachable);
    assert_eq!(finder.find_partial(ENDS.0, ENDS.1).cells().last(), Some(&Cell::new(69, 90)));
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

#[test]
fn a_repeatable_asker_gets_the_same_whatever_others_have_prepared() {
    let mut finders = [(); 3].map(|()| Pathfinder::new(marsh()));
    let mut askers = [(); 3].map(|()| (Scratch::default(), Experience::new(true)));
    // The second has been cut for a grid that was otherwise.
    (0..100).for_each(|y| _ = finders[1].set(Cell::new(30, y), Tile::WALL));
    finders[1].prepare();
    (0..100)
        .map(|y| Cell::new(30, y))
        .for_each(|cell| _ = finders[1].set(cell, finders[0].grid().tile(cell)));
    let mut quick = Vec::new();
    for round in 0..90 {
        if round % 30 == 29 {
            for (finder, (_, experience)) in finders.iter_mut().zip(&mut askers) {
                (40..43).for_each(|y| _ = finder.set(Cell::new(round, y), Tile::WALL));
                experience.note_edits(3);
            }
        }
        finders[1].prepare_some(usize::MAX);
        if round % 20 == 0 {
            finders[2] = Pathfinder::new(finders[0].grid().clone());
            askers[2].1 =
                serde_json::from_value(serde_json::to_value(&askers[2].1).unwrap()).unwrap();
        }
        let ask = |(finder, (scratch, experience)): (&Pathfinder, &mut (Scratch, Experience))| {
            finder.query(scratch, experience).find(ENDS.0, ENDS.1)
        };
        let paths: Vec<_> = finders.iter().zip(&mut askers).map(ask).collect();
        assert_eq!([&paths[1], &paths[2]], [&paths[0]; 2], "{round}");
        quick.push(paths[0].expanded() < 2000);
    }
    assert_eq!([quick[0], quick[28], quick[58], quick[88]], [false, true, true, true]);
}
