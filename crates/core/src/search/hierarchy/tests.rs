//! The hierarchy against the reference, with leaves so small that tiny grids have deep trees.

use proptest::prelude::*;

use super::*;
use crate::grid::testing::{any_directed_grid, any_grid, any_sided_tile, any_tile, seeded};
use crate::grid::{Cell, Diagonals, Grid, Size, Tile};
use crate::search::tests::{check, ends, trips, turns};
use crate::search::{Outcome, Path};

const ANY: usize = usize::MAX;

/// A hierarchy, and the design that it is made again from when its scale will no longer do.
#[derive(Clone)]
struct Made {
    design: Design,
    tables: Hierarchy,
}

impl Made {
    fn blank(grid: &Grid, design: Design) -> Self {
        Self { tables: Hierarchy::new(Blueprint::new(grid, &design.cuts), design.scale), design }
    }

    fn advance(&mut self, grid: &Grid, work: usize) {
        if !self.design.scale.suits(grid) {
            *self = Self::blank(grid, Design { scale: Scale::of(grid), ..self.design.clone() });
        }
        self.tables.advance(grid, work, ANY);
    }

    fn widened(self, grid: &Grid) -> Self {
        let scale = self.design.scale.widened().unwrap();
        Self::blank(grid, Design { scale, ..self.design }).finished(grid)
    }

    fn finished(mut self, grid: &Grid) -> Self {
        self.advance(grid, ANY);
        if self.tables.is_current() { self } else { self.widened(grid) }
    }
}

fn cut(grid: &Grid, cuts: Cuts) -> Made {
    Made::blank(grid, Design { cuts, scale: Scale::of(grid) }).finished(grid)
}

fn made(grid: &Grid, leaf: usize) -> Made {
    cut(grid, Blueprint::with_leaves(grid, &Cuts::default(), leaf).cuts)
}

fn find(grid: &Grid, hierarchy: &Made, from: Cell, to: Cell) -> Path {
    if let Some(outcome) = Outcome::of_blocked_end(grid, from, to) {
        return Path::none(outcome, 0);
    }
    let path = HierarchySearch::default().find(grid, &hierarchy.tables, from, to);
    path.unwrap_or_else(|| find(grid, &hierarchy.clone().widened(grid), from, to))
}

fn costly(cost: f64) -> Tile {
    Tile::FLOOR.with_cost(cost).unwrap()
}

#[test]
fn an_open_room_is_crossed_with_one_turn_at_most() {
    for rule in [Diagonals::Strict, Diagonals::None] {
        let grid = Grid::new(Size::new(23, 17).unwrap()).with_diagonals(rule);
        let (hierarchy, cells) = (made(&grid, 12), grid.size().cells());
        for from in cells.clone().step_by(7) {
            for to in cells.clone() {
                let path = find(&grid, &hierarchy, from, to);
                assert!(turns(&path) <= 1, "{:?}", path.cells());
            }
        }
    }
}

#[test]
fn a_way_too_dear_for_32_bits_is_not_taken_for_none() {
    // From cheap enough for every sum, through too dear for a query, to too dear for a table.
    for cost in (10..=200).step_by(5).chain([1000]).map(f64::from) {
        let tile = |cell: Cell| if cell.x == 0 { Tile::FLOOR } else { costly(cost) };
        let grid = Grid::from_fn(Size::new(200, 1).unwrap(), tile);
        let path = find(&grid, &made(&grid, 9), Cell::new(0, 0), Cell::new(199, 0));
        assert_eq!(path.cost(), 198.5 * cost + 0.5);
    }
}

#[test]
fn a_tunnel_can_be_dug_through_solid_rock() {
    let mut grid = Grid::from_fn(Size::new(120, 120).unwrap(), |_| Tile::WALL);
    let mut hierarchy = made(&grid, 400);
    for cell in (0..239).map(|step| Cell::new((step + 1) / 2, step / 2)) {
        grid.set(cell, Tile::FLOOR);
        hierarchy.tables.invalidate(cell);
        hierarchy.advance(&grid, ANY);
        assert_eq!(
            find(&grid, &hierarchy, Cell::new(0, 0), cell).cost(),
            f64::from(cell.x + cell.y)
        );
    }
}

#[test]
fn a_repair_is_far_less_work_than_the_making_and_the_plan_foretells_both() {
    let mut grid =
        Grid::from_fn(Size::new(96, 96).unwrap(), |at| costly(f64::from(1 + at.x * at.y % 3)));
    let blueprint = Blueprint::with_leaves(&grid, &Cuts::default(), 100);
    let mut hierarchy = Hierarchy::new(blueprint.clone(), Scale::of(&grid));
    let making = hierarchy.advance(&grid, ANY, ANY);
    assert!(
        (blueprint.work / 2..=blueprint.work).contains(&making),
        "{making} of {}",
        blueprint.work
    );
    assert_eq!(hierarchy.bytes(), blueprint.bytes());

    grid.set(Cell::new(30, 31), Tile::WALL);
    hierarchy.invalidate(Cell::new(30, 31));
    let repair = hierarchy.advance(&grid, ANY, ANY);
    assert!(
        0 < repair && repair <= blueprint.work_of_an_edit.min(making / 8),
        "{repair} of {making}"
    );
}

fn grids() -> impl Strategy<Value = Grid> {
    prop_oneof![any_grid(40, 30), any_directed_grid(30, 20)]
}

/// Grids with costs that 32 bits are enough for, half the time.
fn grids_of_both_widths() -> impl Strategy<Value = Grid> {
    let tamed = |_, tile: Tile| tile.with_cost(tile.cost().clamp(0.5, 3.0)).unwrap();
    prop_oneof![grids(), grids().prop_map(move |grid| grid.map(tamed))]
}

fn edits() -> impl Strategy<Value = Vec<(usize, Tile, usize)>> {
    let usual = prop::sample::select(vec![Tile::FLOOR, Tile::WALL, costly(0.5), costly(3.0)]);
    let tile = prop_oneof![20 => usual, 2 => any_tile(), 1 => any_sided_tile()];
    let work = prop_oneof![Just(ANY), 0..400usize];
    prop::collection::vec((0..1usize << 20, tile, work), 0..24)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn it_matches_the_reference(grid in grids_of_both_widths(), leaf in 4..120usize, trips in trips(30)) {
        let hierarchy = made(&grid, leaf);
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            check(&grid, &find(&grid, &hierarchy, from, to), from, to)?;
        }
    }

    /// Some edits come in the middle of the repair of those before them.
    #[test]
    fn repairs_give_the_very_answers_of_a_new_one_with_the_same_cuts(
        mut grid in grids_of_both_widths(),
        leaf in 4..60usize,
        edits in edits(),
        trips in trips(12),
    ) {
        let mut hierarchy = made(&grid, leaf);
        for (index, tile, work) in edits {
            let cell = ends(&grid, [index; 2])[0];
            grid.set(cell, tile);
            hierarchy.tables.invalidate(cell);
            hierarchy.advance(&grid, work);
            if hierarchy.tables.is_current() {
                let [from, to] = ends(&grid, trips[index % trips.len()]);
                check(&grid, &find(&grid, &hierarchy, from, to), from, to)?;
            }
        }
        hierarchy.advance(&grid, ANY);
        let mut new = Made::blank(&grid, hierarchy.design.clone());
        new.advance(&grid, ANY);
        prop_assert_eq!(hierarchy.tables.has_overflowed(), new.tables.has_overflowed());
        let (repaired, new) = (hierarchy.finished(&grid), new.finished(&grid));
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            let path = find(&grid, &repaired, from, to);
            check(&grid, &path, from, to)?;
            prop_assert_eq!(path, find(&grid, &new, from, to));
        }
    }

    /// They come from a saved run, which may be of another level.
    #[test]
    fn any_cuts_give_right_answers(
        grid in grids(),
        cuts in prop::collection::vec(-30..40i16, 0..40),
        trips in trips(6),
    ) {
        let hierarchy = cut(&grid, Cuts(cuts.into()));
        for [from, to] in trips.into_iter().map(|trip| ends(&grid, trip)) {
            check(&grid, &find(&grid, &hierarchy, from, to), from, to)?;
        }
    }
}
