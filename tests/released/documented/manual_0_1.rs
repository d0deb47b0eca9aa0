//! The Rust in the manual of 0.1.

#[test]
fn library_1() {
    use bungalow::grid::{Cell, Grid, Size, Tile};
    use bungalow::search::{DistanceField, Pathfinder, Scratch};

    let mut finder = Pathfinder::new(Grid::new(Size::new(64, 64).unwrap()));
    let (from, to) = (Cell::new(0, 0), Cell::new(9, 0));
    assert_eq!(finder.find(from, to).cost(), 9.0);
    finder.set(Cell::new(4, 0), Tile::WALL);
    assert!(finder.find(from, to).cost() > 9.0);

    // Prepared once, it serves any number of threads, each with scratch memory of its own.
    finder.prepare();
    std::thread::scope(|threads| {
        threads.spawn(|| finder.find_with(&mut Scratch::default(), from, to));
    });

    // Many agents with one goal walk down a field, and flee up it.
    let field = DistanceField::new(finder.grid(), [to]);
    assert_eq!(field.downhill(Cell::new(7, 0)), Some(Cell::new(8, 0)));
}

#[test]
fn library_2() {
    use bungalow::grid::Cell;
    use bungalow::level::{Edit, Mode};
    use bungalow::navigator::RouteOptions;
    use bungalow::sim::{Command, EventKind, Sim};

    let mut navigator = bungalow::formats::open("maps/bungalow.map").unwrap().navigator;
    let route = navigator.route("Kitchen", "Bathroom", RouteOptions::by(Mode::Table)).unwrap();
    assert_eq!(route.cost(), 30.0);

    let mut sim = Sim::new(navigator, 0);
    let you = sim.lead();
    sim.command(Command::Send { agent: you, goal: "Bathroom".into() }).unwrap();
    let undo = sim.apply(Edit::lock(sim.navigator().level(), Cell::new(5, 7), true)).unwrap();
    assert_eq!(sim.agents()[you].reason().unwrap().to_string(), "the door at 5,7 is locked");

    let _redo = sim.apply(undo).unwrap();
    while !sim.tick().iter().any(|event| event.kind == EventKind::Arrived) {}
}

#[test]
fn gamemaker_1() {
    use bungalow::grid::Point;
    use bungalow::motion::{Bodies, Body, Filter, Obstacles, Potential, Shape, Step};

    let mut bodies = Bodies::new(32.0);
    bodies.insert(Body::new(Point::new(100.0, 0.0), Shape::circle(16.0)));
    let obstacles = Obstacles::none().with_bodies(&bodies, Filter::Solid);

    let (mut ship, goal) = (Body::new(Point::ZERO, Shape::circle(8.0)), Point::new(200.0, 0.0));
    while Potential::default().step(&mut ship, goal, 4.0, &obstacles) != Step::Arrived {}
    assert_eq!(ship.position, goal);
}
