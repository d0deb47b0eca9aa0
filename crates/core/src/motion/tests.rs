//! A test named for each `mp_*` function's counterpart, and bodies against cases worked on paper.

use proptest::prelude::*;

use super::*;
use crate::grid::testing::{any_plain_grid, plan, seeded};
use crate::grid::{Cell, Diagonals, Point, Size};
use crate::search::Outcome;

const CRATE: u32 = 1;
const GHOST: u32 = 2;
const GOAL: Point = Point::new(100.0, 0.0);

fn at(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

fn ship() -> Body {
    Body::new(Point::ZERO, Shape::circle(4.0))
}

/// On the way to the goal: a ghost, which is not solid, from x = 25, and a crate from x = 55.
fn yard() -> Bodies {
    let mut bodies = Bodies::new(16.0);
    bodies.insert(Body {
        kind: GHOST,
        solid: false,
        ..Body::new(at(30.0, 0.0), Shape::circle(5.0))
    });
    bodies.insert(Body { kind: CRATE, ..Body::new(at(60.0, 0.0), Shape::rectangle(10.0, 10.0)) });
    bodies
}

/// Where a ship is once it has arrived, or after 200 steps.
fn steps(filter: Filter, step: impl Fn(&mut Body, &Obstacles<'_>) -> Step) -> (Point, Step) {
    let (bodies, mut ship, mut last) = (yard(), ship(), Step::Moved);
    let obstacles = Obstacles::none().with_bodies(&bodies, filter);
    for _ in 0..200 {
        last = step(&mut ship, &obstacles);
        assert!(obstacles.is_free(&ship.shape, ship.position));
    }
    (ship.position, last)
}

fn linear(filter: Filter) -> (Point, Step) {
    steps(filter, |ship, obstacles| linear_step(ship, GOAL, 6.0, obstacles))
}

fn assert_near(point: Point, x: f64, y: f64) {
    assert!(point.distance(at(x, y)) < 1e-6, "{point:?} is not at {x},{y}");
}

#[test]
fn a_new_body_takes_the_place_of_the_last_removed_but_not_its_id() {
    let (mut bodies, body) =
        (Bodies::new(1.0), Body::new(Point::new(0.0, 0.0), Shape::circle(0.5)));
    let [first, second, third] = [(); 3].map(|()| bodies.insert(body.clone()));
    assert!(bodies.remove(first).is_some() && bodies.remove(second).is_some());
    let [fourth, fifth] = [(); 2].map(|()| bodies.insert(body.clone()));
    let ids = |bodies: &Bodies| bodies.iter().map(|(id, _)| id).collect::<Vec<_>>();
    assert_eq!(ids(&bodies), [fifth, fourth, third]);
    assert!([first, fifth, second, fourth, third].is_sorted());
    assert!(bodies.get(second).is_none() && bodies.remove(second).is_none());
    assert_eq!(bodies.update(second, |_, others| ids(others)), None);
    assert_eq!(bodies.update(fourth, |_, others| ids(others)), Some(vec![fifth, third]));
}

#[test]
fn mp_linear_step() {
    assert_near(linear(Filter::All).0, 18.0, 0.0);
    assert_near(linear(Filter::Solid).0, 48.0, 0.0);
    assert_eq!(linear(Filter::Solid).1, Step::Blocked);
}

#[test]
fn mp_linear_step_object() {
    assert_near(linear(Filter::Kind(GHOST)).0, 18.0, 0.0);
    assert_eq!(linear(Filter::Kind(9)), (GOAL, Step::Arrived));
}

fn linear_end(filter: Filter) -> (Point, bool) {
    let attempt = linear_path(&ship(), GOAL, 6.0, &Obstacles::none().with_bodies(&yard(), filter));
    (attempt.track.position(f64::MAX, AtEnd::Stop), attempt.reached)
}

#[test]
fn mp_linear_path() {
    assert_eq!(linear_end(Filter::Solid), (at(48.0, 0.0), false));
}

#[test]
fn mp_linear_path_object() {
    assert_eq!(
        [GHOST, 9].map(|kind| linear_end(Filter::Kind(kind))),
        [(at(18.0, 0.0), false), (GOAL, true)]
    );
}

#[test]
fn mp_potential_settings() {
    let heading_after = |settings: Potential| {
        let mut ship = Body { heading: 90.0, ..ship() };
        settings.step(&mut ship, GOAL, 2.0, &Obstacles::none());
        ship.heading
    };
    let usual = Potential::default();
    assert_eq!(
        (usual.turn, usual.angle, usual.ahead, usual.spin, usual.factor),
        (30.0, 10.0, 3.0, true, 4.0)
    );
    assert_eq!([usual, Potential { turn: 45.0, ..usual }].map(heading_after), [60.0, 50.0]);

    let cell = plan(".");
    for (spin, heading) in [(true, 30.0), (false, 0.0)] {
        let mut boxed_in = Body::new(Point::ZERO, Shape::point());
        let step =
            Potential { spin, ..usual }.step(&mut boxed_in, GOAL, 1.0, &Obstacles::of_grid(&cell));
        assert_eq!(
            (step, boxed_in.position, boxed_in.heading),
            (Step::Blocked, Point::ZERO, heading)
        );
    }
}

fn potential(filter: Filter) -> (Point, Step) {
    steps(filter, |ship, obstacles| Potential::default().step(ship, GOAL, 2.0, obstacles))
}

#[test]
fn mp_potential_step() {
    assert_eq!(potential(Filter::All), (GOAL, Step::Arrived));
}

#[test]
fn mp_potential_step_object() {
    assert_eq!(potential(Filter::Kind(CRATE)), (GOAL, Step::Arrived));
}

#[test]
fn mp_potential_path() {
    let sealed = plan("....#.. / ....#.. / ....#..");
    let mover = Body::new(at(0.0, 1.0), Shape::point());
    let attempt =
        Potential::default().path(&mover, at(6.0, 1.0), 0.5, &Obstacles::of_grid(&sealed));
    assert!(
        !attempt.reached
            && attempt.track.length() > 1.0
            && attempt.track.length() <= 4.0 * 6.0 + 0.51
    );
}

#[test]
fn mp_potential_path_object() {
    let bodies = yard();
    let length = |kind| {
        let attempt = Potential::default().path(
            &ship(),
            GOAL,
            2.0,
            &Obstacles::none().with_bodies(&bodies, Filter::Kind(kind)),
        );
        attempt.reached.then(|| attempt.track.length().round())
    };
    assert!(length(9) == Some(100.0) && length(CRATE) > Some(100.0));
}

#[test]
fn a_goal_beside_the_body_is_not_circled() {
    assert!(Potential::default().path(&ship(), at(0.0, 3.86), 2.0, &Obstacles::none()).reached);
}

#[test]
fn a_blocked_goal_is_never_reached() {
    let (bodies, goal) = (yard(), at(60.0, 0.0));
    let obstacles = Obstacles::none().with_bodies(&bodies, Filter::Solid);
    assert_eq!(linear_step(&mut ship(), goal, 500.0, &obstacles), Step::Blocked);
    assert!(!Potential::default().path(&ship(), goal, 2.0, &obstacles).reached);
}

/// Four by three cells, each 10 wide and 20 high, from 100,200.
fn world() -> WorldGrid {
    WorldGrid::new(at(100.0, 200.0), Size::new(4, 3).unwrap(), 10.0, 20.0)
}

fn drawn(world: &WorldGrid) -> String {
    let row =
        |row: Vec<bool>| row.into_iter().map(|blocked| if blocked { '#' } else { '.' }).collect();
    world.to_rows().into_iter().map(row).collect::<Vec<String>>().join(" / ")
}

fn filled() -> WorldGrid {
    let mut world = world();
    world.set_rectangle(at(-1e12, -1e12), at(1e12, 1e12), true);
    world
}

#[test]
fn mp_grid_create() {
    assert_eq!(
        (world().cell_at(at(119.9, 240.0)), world().centre(Cell::new(1, 2))),
        (Cell::new(1, 2), at(115.0, 250.0))
    );
}

#[test]
fn mp_grid_destroy() {
    let (first, second) = (filled(), world());
    drop(first);
    assert_eq!(drawn(&second), ".... / .... / ....");
}

#[test]
fn mp_grid_add_cell() {
    let mut world = world();
    world.set_cell(Cell::new(3, 1), true);
    world.set_cell(Cell::new(9, 9), true);
    assert_eq!(drawn(&world), ".... / ...# / ....");
}

#[test]
fn mp_grid_add_rectangle() {
    let mut world = world();
    world.set_rectangle(at(120.0, 220.1), at(109.9, 0.0), true);
    assert_eq!(drawn(&world), "##.. / ##.. / ....");
}

#[test]
fn mp_grid_add_instances() {
    let mut bodies = Bodies::new(16.0);
    let corner = Shape::mask(2, 2, 10.0, |x, y| (x, y) != (0, 0));
    bodies.insert(Body { kind: CRATE, ..Body::new(at(110.0, 220.0), corner) });
    bodies.insert(Body { kind: GHOST, ..Body::new(at(134.0, 244.0), Shape::circle(5.0)) });
    let blocked = |filter, fit| {
        let mut world = world();
        world.block_bodies(&bodies, filter, fit);
        drawn(&world)
    };
    assert_eq!(blocked(Filter::All, Fit::Bounds), "##.. / #### / ..##");
    assert_eq!(blocked(Filter::All, Fit::Precise), ".#.. / ##.# / ..##");
    assert_eq!(blocked(Filter::Kind(CRATE), Fit::Precise), ".#.. / ##.. / ....");
}

#[test]
fn mp_grid_get_cell() {
    assert_eq!(
        [(0, 0), (-1, 0), (4, 0)].map(|cell| world().is_blocked(cell.into())),
        [false, true, true]
    );
}

#[test]
fn mp_grid_clear_all() {
    let mut world = filled();
    world.clear();
    assert_eq!(drawn(&world), ".... / .... / ....");
}

#[test]
fn mp_grid_clear_cell() {
    let mut world = filled();
    world.set_cell(Cell::new(1, 0), false);
    assert_eq!(drawn(&world), "#.## / #### / ####");
}

#[test]
fn mp_grid_clear_rectangle() {
    let mut world = filled();
    world.set_rectangle(at(125.0, 999.0), at(999.0, 230.0), false);
    assert_eq!(drawn(&world), "#### / ##.. / ##..");
}

#[test]
fn mp_grid_to_ds_grid() {
    assert_eq!(filled().to_rows(), [[true; 4]; 3]);
}

#[test]
fn mp_grid_draw() {
    let mut cells = Vec::new();
    world().draw(|low, high, blocked| cells.push((low, high, blocked)));
    assert_eq!((cells.len(), cells[5]), (12, (at(110.0, 220.0), at(120.0, 240.0), false)));
}

#[test]
fn mp_grid_path() {
    let mut world = world();
    world.set_rectangle(at(111.0, 200.0), at(119.0, 239.0), true);
    let (from, to) = (at(102.0, 203.0), at(127.0, 204.0));
    let through = [(105.0, 230.0), (105.0, 250.0), (115.0, 250.0), (125.0, 250.0), (125.0, 230.0)];
    assert_eq!(
        world.path(from, to),
        Ok(Track::new(from, through.map(Point::from).into_iter().chain([to])))
    );
    assert_eq!(world.path(from, at(115.0, 210.0)), Err(Outcome::GoalBlocked));
    assert_eq!(world.path(at(0.0, 0.0), to), Err(Outcome::StartBlocked));

    let count = |rule| {
        self::world().with_diagonals(rule).path(from, at(125.0, 250.0)).unwrap().points().len()
    };
    assert_eq!([Diagonals::Strict, Diagonals::None].map(count), [3, 5]);
}

#[test]
fn a_track_stops_restarts_or_turns_back_and_can_be_shifted() {
    let track = Track::new(Point::ZERO, [at(4.0, 0.0)]).shifted(at(0.0, 1.0));
    let ends = [AtEnd::Stop, AtEnd::Restart, AtEnd::Reverse].map(|end| track.position(5.0, end));
    assert_eq!(ends, [at(4.0, 1.0), at(1.0, 1.0), at(3.0, 1.0)]);
}

#[test]
fn a_body_halved_each_tick_goes_the_sum_of_the_series() {
    let mut ball = Body { velocity: at(10.0, 0.0), drag: 0.5, ..ship() };
    for _ in 0..7 {
        ball.coast(Response::Stop, &Obstacles::none());
    }
    assert_eq!(ball.position.x, 19.843_75);
}

#[test]
fn a_thrown_body_comes_to_rest_along_a_straight_line() {
    let mut ball = Body { velocity: at(9.0, 0.5), ..ship() };
    while ball.velocity != Point::ZERO {
        ball.coast(Response::Stop, &Obstacles::none());
        assert!((ball.position.x - 18.0 * ball.position.y).abs() < 1e-9);
    }
    assert!((ball.position.x - 90.0).abs() < 0.01);
}

#[test]
fn a_body_stops_slides_or_bounces_at_a_wall() {
    let grid = plan("...#... / ...#... / ...#... / ...#... / ...#...");
    let obstacles = Obstacles::of_grid(&grid);
    let after = |response| {
        let mut ball =
            Body { velocity: at(3.0, 3.0), ..Body::new(Point::ZERO, Shape::rectangle(1.0, 1.0)) };
        ball.coast(response, &obstacles);
        ball
    };
    assert_near(after(Response::Stop).position, 2.0, 2.0);
    assert_near(after(Response::Slide).position, 2.0, 3.0);
    assert_near(after(Response::Bounce(1.0)).position, 1.0, 3.0);
    assert_eq!(
        after(Response::Slide).touching(0.01, &obstacles),
        Sides { right: true, ..Sides::default() }
    );
}

#[test]
fn a_removed_body_is_gone_for_good_and_a_moved_one_is_found() {
    let mut bodies = Bodies::new(4.0);
    let ids: Vec<_> = (0..50)
        .map(|x| bodies.insert(Body { position: at(f64::from(x), 99.0), ..ship() }))
        .collect();
    bodies.remove(ids[0]);
    bodies.insert(Body { position: at(0.0, 99.0), ..ship() });
    assert_eq!(bodies.get(ids[0]), None);
    bodies.update(ids[1], |body, _| body.position = at(10.0, 0.0));
    let hit =
        ship().probe(at(4.0, 0.0), &Obstacles::none().with_bodies(&bodies, Filter::All)).unwrap();
    assert!(hit.body == Some(ids[1]) && (hit.share - 0.5).abs() < 1e-6);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_point_is_stopped_just_where_the_straight_line_is(grid in any_plain_grid(12, 12), ends in [0..144usize, 0..144]) {
        let [from, to] = ends.map(|index| grid.size().cell(index % grid.size().area()));
        prop_assume!(grid.is_walkable(from));
        let attempt = linear_path(&Body::new(from.into(), Shape::point()), to.into(), 0.5, &Obstacles::of_grid(&grid));
        prop_assert_eq!(attempt.reached, grid.can_walk(from, to));
    }

    #[test]
    fn no_speed_takes_a_ball_into_a_wall(grid in any_plain_grid(12, 12), angle in 0.0..360.0, speed in 0.1..500.0) {
        let Some(start) = grid.nearest_walkable(Cell::new(5, 5)) else { return Ok(()) };
        let obstacles = Obstacles::of_grid(&grid);
        let mut ball = Body { velocity: Point::from_angle(angle) * speed, ..Body::new(start.into(), Shape::circle(0.3)) };
        let field = crate::search::DistanceField::new(&grid, [start]);
        for _ in 0..30 {
            ball.coast(Response::Bounce(0.9), &obstacles);
            prop_assert!(obstacles.is_free(&ball.shape, ball.position));
            prop_assert!(field.distance(ball.position.cell()).is_some());
        }
    }
}

#[test]
fn the_blocked_cells_of_a_world_grid_are_obstacles_in_its_units() {
    let mut world = WorldGrid::new(Point::new(100.0, 0.0), Size::new(4, 1).unwrap(), 16.0, 16.0);
    world.set_cell(Cell::new(2, 0), true);
    let is_free = |x| Obstacles::of_world(&world).is_free(&Shape::point(), Point::new(x, 8.0));
    assert_eq!([131.0, 133.0, 147.0, 149.0].map(is_free), [true, false, false, true]);
}
