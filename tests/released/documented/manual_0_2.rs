//! The Rust in the manual of 0.2, but for what the one before has too.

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

    // Many agents with one goal walk down a distance field (a flow field, or Dijkstra map), and flee up it.
    let field = DistanceField::new(finder.grid(), [to]);
    assert_eq!(field.downhill(Cell::new(7, 0)), Some(Cell::new(8, 0)));
}

#[test]
fn library_2() {
    use bungalow::grid::{Cell, Grid, Keys, Portal, Side, Size, Tile};
    use bungalow::search::Pathfinder;

    let (brass, at) = (Keys::one(0), |x| Cell::new(x, 0));
    let grid = Grid::from_fn(Size::new(9, 1).unwrap(), |cell| match cell.x {
        0 => Tile::FLOOR.with_gives(brass),
        3 => Tile::DOOR.with_needs(brass),
        5 => Tile::WALL,
        7 => Tile::FLOOR.with_no_entry(Side::Right, true),
        _ => Tile::FLOOR,
    });
    let mut finder = Pathfinder::new(grid.with_portals([Portal::new(at(4), at(6))]));
    assert_eq!(finder.find(at(2), at(8)).cost(), 9.0); // back for the key, through the door, up the stairs
    assert!(!finder.find(at(8), at(2)).is_found()); // but not back up the ledge
    assert_eq!(finder.reach(at(2), 2.0).cells().len(), 3); // a movement range
}

#[test]
fn library_3() {
    use bungalow::grid::Cell;
    use bungalow::level::{Edit, Mode};
    use bungalow::navigator::RouteOptions;
    use bungalow::sim::{Command, EventKind, Sim};

    let navigator = bungalow::formats::open("maps/bungalow.map").unwrap().navigator;
    let route = navigator.find_route("Kitchen", "Bathroom", RouteOptions::by(Mode::Table)).unwrap();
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
fn library_4() {
    use bungalow::formats;
    use bungalow::sim::{Command, Recording};

    let level = formats::parse("@........G").unwrap();
    let mut recording = Recording::new(level.clone(), 0);
    let mut sim = recording.start().unwrap();
    recording.command(&mut sim, Command::Send { agent: 0, goal: "G".into() }).unwrap();
    for _ in 0..20 {
        recording.tick(&mut sim);
    }
    let text = formats::recording_to_text(&recording, &level).unwrap();

    let (read, notes) = formats::read_recording(text.as_bytes(), "run.jsonl", &level).unwrap();
    let mut again = read.start().unwrap();
    while again.ticks() < read.ticks() {
        read.feed(&mut again).unwrap();
        again.tick();
    }
    assert!(notes.is_empty() && again.agents()[0].position() == sim.agents()[0].position());
}
