//! The grid against cases worked on paper, and against the rules as the manual words them.

use proptest::prelude::*;

use super::testing::{
    any_grid, any_keyed_grid, any_keyed_tile, any_sided_tile, any_tile, is_legal, mark, plan,
    seeded, touches,
};
use super::*;

#[test]
fn a_leg_costs_its_length_in_each_cell() {
    let grid = plan(".~.");
    assert!((grid.leg_cost(Cell::new(0, 0), Cell::new(2, 0)) - 6.0).abs() < 1e-12);
}

#[test]
fn a_leg_takes_a_portal_unless_going_straight_is_as_cheap() {
    let leg = |rows, cost| {
        let (from, to) = (mark(rows, 'S'), mark(rows, 'G'));
        let grid = plan(rows).with_portals([Portal::new(from, to).with_cost(cost).unwrap()]);
        (grid.can_walk(from, to), grid.portal_cost(from, to), grid.leg_cost(from, to))
    };
    assert_eq!(leg("S.G", 1.0), (true, Some(1.0), 1.0));
    assert_eq!(leg("S.G", 9.0), (true, None, 2.0));
    assert_eq!(leg("S#G", 9.0), (true, Some(9.0), 9.0));
}

#[test]
fn a_big_agent_does_not_stand_across_a_thin_wall() {
    let mut grid = plan(".... / .... / ....");
    grid.set(Cell::new(1, 0), Tile::FLOOR.with_no_entry(Side::Right, true));
    let fits = |grid: &Grid| [0, 1, 2].map(|x| grid.for_size(2).is_walkable(Cell::new(x, 0)));
    assert_eq!(fits(&grid), [true; 3]);
    grid.set(Cell::new(2, 0), Tile::FLOOR.with_no_entry(Side::Left, true));
    assert_eq!(fits(&grid), [true, false, true]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn edits_give_the_grid_that_building_afresh_gives(
        mut grid in any_keyed_grid(70, 6, 2),
        edits in prop::collection::vec((0..70, 0..6, prop_oneof![any_tile(), any_sided_tile(), any_keyed_tile(2)]), 0..20),
        held in 0..3usize,
    ) {
        grid.hold(Keys::one(held));
        grid.opaque();
        for (x, y, tile) in edits {
            grid.set(Cell::new(x, y), tile);
        }
        let afresh = grid.map(|_, tile| tile);
        let derived = |it: &Grid| (it.all_moves().to_vec(), it.raw_costs().collect::<Vec<_>>(), it.least_cost(), it.uniform_cost(), it.has_barred_sides(), it.has_cover());
        prop_assert_eq!(derived(&afresh), derived(&grid));
        prop_assert_eq!([afresh.blocked(), afresh.opaque(), afresh.solid()], [grid.blocked(), grid.opaque(), grid.solid()]);
        prop_assert_eq!(afresh, grid);
    }

    #[test]
    fn steps_follow_the_rule_from_either_end(grid in any_keyed_grid(70, 4, 2), held in 0..3usize) {
        let grid = grid.with_keys(Keys::one(held));
        for from in grid.size().cells() {
            for to in from.around() {
                prop_assert_eq!(grid.is_move(from, to), is_legal(&grid, grid.keys(), from, to));
                let is_listed = grid.steps(to, Flow::Towards).any(|step| step.cell == from);
                prop_assert_eq!(is_listed, grid.can_step(from, to));
            }
        }
    }

    #[test]
    fn a_line_is_stopped_by_any_barred_side_between_two_cells_that_it_touches(grid in any_keyed_grid(7, 6, 1)) {
        let cells = || grid.size().cells();
        for (from, to) in cells().flat_map(|a| cells().map(move |b| (a, b))) {
            let is_barred = |cell: Cell| grid.tile(cell).no_entry().any(|side| {
                touches(from, to, side.of(cell)) && side.of(cell).distance(from) < cell.distance(from)
            });
            let is_stopped = cells().any(|it| touches(from, to, it) && (!grid.is_walkable(it) || is_barred(it)));
            prop_assert_eq!(grid.obstacle_between(from.into(), to.into()).is_some(), is_stopped);
        }
    }

    #[test]
    fn a_big_agent_fits_where_all_its_cells_do(grid in any_grid(9, 9), side in 1..5usize) {
        let big = grid.for_size(side);
        for cell in grid.size().cells() {
            prop_assert_eq!(big.is_walkable(cell), cell.square(side).all(|cell| grid.is_walkable(cell)));
        }
    }

    #[test]
    fn a_big_agents_tile_is_the_same_made_alone(grid in any_keyed_grid(9, 9, 2), side in 1..6usize) {
        let big = grid.for_size(side);
        for cell in grid.size().cells() {
            prop_assert!(big.tile(cell).walks_like(Tile::under(cell, side, |at| grid.tile(at))));
        }
    }

    #[test]
    fn the_nearest_walkable_cell_is_nearest(grid in any_grid(9, 9), x in 0..9, y in 0..9) {
        let from = grid.size().clamp(Cell::new(x, y));
        let open = grid.size().cells().filter(|&cell| grid.is_walkable(cell));
        let least = open.map(|cell| cell.distance(from)).reduce(f64::min);
        prop_assert_eq!(grid.nearest_walkable(from).map(|cell| cell.distance(from)), least);
    }
}
