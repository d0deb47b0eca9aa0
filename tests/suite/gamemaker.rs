//! Each row of the GameMaker page, run with the counterpart that it names.

use bungalow::grid::{Cell, Point, Size};
use bungalow::motion::{
    Bodies, Body, Filter, Fit, Obstacles, Potential, Shape, Step, WorldGrid, linear_path,
    linear_step,
};

const CRATE: u32 = 1;
const GOAL: Point = Point::new(30.0, 5.0);

fn ship() -> Body {
    Body::new(Point::new(0.0, 5.0), Shape::circle(1.0))
}

/// Three cells of 10 by 10 in a row, after a change to those drawn.
fn changed(cells: &str, change: impl FnOnce(&mut WorldGrid)) -> String {
    let mut world = WorldGrid::new(Point::ZERO, Size::new(3, 1).unwrap(), 10.0, 10.0);
    (0..).zip(cells.chars()).for_each(|(x, it)| world.set_cell(Cell::new(x, 0), it == '#'));
    change(&mut world);
    world.to_rows()[0].iter().map(|&is_blocked| if is_blocked { '#' } else { '.' }).collect()
}

/// Checks each call's value, and gives the function's name with the call as it is written.
macro_rules! run {
    ($($function:ident: $call:expr => $value:expr;)*) => {
        [$({
            assert_eq!($call, $value, stringify!($function));
            (stringify!($function), stringify!($call))
        }),*]
    };
}

#[test]
fn every_counterpart_on_the_page_does_what_its_function_does() {
    // A crate stands between the ship and its goal, in the middle cell. There is no body of kind 2.
    let mut bodies = Bodies::new(10.0);
    let mut body = Body::new(Point::new(15.0, 5.0), Shape::circle(3.0));
    body.kind = CRATE;
    bodies.insert(body);
    let among = |filter| Obstacles::none().with_bodies(&bodies, filter);
    let (solid, usual) = (among(Filter::Solid), Potential::default());
    let mut world = WorldGrid::new(Point::ZERO, Size::new(3, 2).unwrap(), 10.0, 10.0);
    world.set_cell(Cell::new(1, 0), true);
    let (left, right, mut drawn) = (Point::new(5.0, 5.0), Point::new(25.0, 5.0), Vec::new());
    let (corner, middle) = (Point::new(15.0, 1.0), Cell::new(1, 0));

    #[rustfmt::skip]
    let calls = run! {
        mp_linear_step: linear_step(&mut ship(), GOAL, 30.0, &solid) => Step::Blocked;
        mp_linear_step_object: linear_step(&mut ship(), GOAL, 30.0, &among(Filter::Kind(2))) => Step::Arrived;
        mp_linear_path: linear_path(&ship(), GOAL, 5.0, &solid).track.length() => 10.0;
        mp_linear_path_object: linear_path(&ship(), GOAL, 5.0, &among(Filter::Kind(2))).track.length() => 30.0;
        mp_potential_settings: { let Potential { turn, angle, ahead, spin, .. } = usual; (turn, angle, ahead, spin) } => (30.0, 10.0, 3.0, true);
        mp_potential_step: Potential::step(&usual, &mut ship(), GOAL, 1.0, &solid) => Step::Moved;
        mp_potential_step_object: usual.step(&mut ship(), GOAL, 30.0, &among(Filter::Kind(2))) => Step::Arrived;
        mp_potential_path: Potential::path(&usual, &ship(), GOAL, 1.0, &solid).reached => true;
        mp_potential_path_object: usual.path(&ship(), GOAL, 1.0, &among(Filter::Kind(CRATE))).track.length() > 30.1 => true;
        mp_grid_create: WorldGrid::new(left, Size::new(3, 1).unwrap(), 2.0, 4.0).centre(middle) => Point::new(8.0, 7.0);
        mp_grid_destroy: { drop(world.clone()); world.is_blocked(middle) } => true;
        mp_grid_path: WorldGrid::path(&mut world, left, right).unwrap().length() => 40.0;
        mp_grid_add_cell: changed("...", |it| it.set_cell(middle, true)) => ".#.";
        mp_grid_add_rectangle: changed("...", |it| it.set_rectangle(right, corner, true)) => ".##";
        mp_grid_add_instances: changed("...", |it| it.block_bodies(&bodies, Filter::All, Fit::Bounds)) => ".#.";
        mp_grid_get_cell: [-1, 0, 1].map(|x| world.is_blocked(Cell::new(x, 0))) => [true, false, true];
        mp_grid_clear_all: changed("###", WorldGrid::clear) => "...";
        mp_grid_clear_cell: changed("###", |it| it.set_cell(middle, false)) => "#.#";
        mp_grid_clear_rectangle: changed("###", |it| it.set_rectangle(left, corner, false)) => "..#";
        mp_grid_to_ds_grid: world.to_rows() => [[false, true, false], [false; 3]];
        mp_grid_draw: { world.draw(|low, _, blocked| drawn.push((low.x, blocked))); drawn[1] } => (10.0, true);
    };

    let page = include_str!("../../docs/gamemaker.md");
    let rows: Vec<_> = page.lines().filter(|line| line.starts_with("| `mp_")).collect();
    assert_eq!(rows.len(), calls.len());
    for (row, (function, call)) in rows.into_iter().zip(calls) {
        let code: Vec<_> = row.split('`').skip(1).step_by(2).collect();
        let counterpart = code[1].split('(').next().unwrap();
        assert!(code[0] == function && call.contains(counterpart), "{row}\nis run as {call}");
    }
}
