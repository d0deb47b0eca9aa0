//! A program that uses each part of the library, with answers worked on paper.

use std::fs;
use std::path::{Path, PathBuf};

use bungalow::analysis::{self, Code, Traffic};
use bungalow::crowd::{Solver, Status};
use bungalow::formats::{self, Problem, ReadOptions};
use bungalow::grid::{Cell, Grid, Kind, Point, Size, Tile};
use bungalow::level::{Edit, Level, Mode};
use bungalow::motion::{Body, Obstacles, Shape, linear_path};
use bungalow::navigator::{Navigator, Reason, RouteOptions};
use bungalow::search::{DistanceField, Goal, Method, Outcome, Pathfinder, Scratch, Search};
use bungalow::sight::{FieldOfView, Sighting, Vision};
use bungalow::sim::{Command, EventKind, Sim, State};

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/files").join(name)
}

/// `.#.` over `...`
fn corner() -> Grid {
    let tile = |cell| if cell == Cell::new(1, 0) { Tile::WALL } else { Tile::FLOOR };
    Grid::from_fn(Size::new(3, 2).unwrap(), tile)
}

const LEFT: Cell = Cell::new(0, 0);
const RIGHT: Cell = Cell::new(2, 0);

#[test]
fn a_games_own_grid_is_searched() {
    let mut finder = Pathfinder::new(corner());
    assert_eq!(finder.find(LEFT, RIGHT).cost(), 4.0);
    finder.prepare();
    assert_eq!(finder.find_with(&mut Scratch::default(), LEFT, RIGHT).cells().len(), 5);
    for &method in Method::ALL {
        let mut search = Search::new(method, LEFT, RIGHT);
        assert_eq!(search.advance(&finder, 100).unwrap().cost(), 4.0);
    }
    let field = DistanceField::new(finder.grid(), [RIGHT]);
    assert_eq!((field.distance(LEFT), field.downhill(LEFT)), (Some(4.0), Some(Cell::new(0, 1))));
    assert_eq!(finder.set(Cell::new(1, 1), Tile::WALL), Tile::FLOOR);
    assert_eq!(finder.find(LEFT, RIGHT).outcome(), Outcome::Unreachable);
    assert_eq!(finder.find(LEFT, Goal::at(RIGHT).partial(true)).cells(), [LEFT]);
}

#[test]
fn it_is_seen_across_steered_over_and_crowded() {
    let grid = corner();
    assert_eq!(Vision::default().look(&grid, LEFT, RIGHT).blocked_at(), Some(Cell::new(1, 0)));
    assert_eq!(Vision::within(1.0).look(&grid, LEFT, Cell::new(0, 1)), Sighting::Visible);
    assert!(!FieldOfView::new(&grid, LEFT, Vision::default()).contains(RIGHT));
    let (body, walls) = (Body::new(Point::ZERO, Shape::point()), Obstacles::of_grid(&grid));
    assert!(!linear_path(&body, RIGHT.into(), 0.5, &walls).reached);
    let mut solver = Solver::new(&grid, &[(LEFT, RIGHT)], 0).unwrap();
    assert!((0..10_000).any(|_| solver.advance(100) == Status::Solved));
    assert_eq!(solver.solution().unwrap().sum_of_costs(), 4);
}

#[test]
fn a_level_is_routed_edited_run_and_checked() {
    let navigator = formats::open(file("bungalow.map")).unwrap().navigator;
    let route = navigator.route("Kitchen", "Bathroom", RouteOptions::by(Mode::Table)).unwrap();
    assert_eq!(route.cost(), 30.0);
    assert!(analysis::check(&navigator).is_empty());
    let traffic = Traffic::new(&navigator, navigator.waypoints()[0].id).unwrap();
    assert!((traffic.rooms.iter().map(|room| room.1).sum::<f64>() - 1.0).abs() < 1e-9);

    let (mut sim, door) = (Sim::new(navigator, 0), Cell::new(5, 7));
    let you = sim.lead();
    sim.command(Command::Send { agent: you, goal: "Bathroom".into() }).unwrap();
    let undo = sim.apply(Edit::lock(sim.navigator().level(), door, true)).unwrap();
    assert_eq!(sim.agents()[you].reason(), Some(&Reason::Locked(door)));
    assert_eq!(analysis::check(sim.navigator())[0].code, Code::RoomUnreachable);
    _ = sim.apply(undo).unwrap();
    assert!((0..500).flat_map(|_| sim.tick()).any(|event| event.kind == EventKind::Arrived));
    assert_eq!(sim.agents()[you].state(), State::Arrived);
    assert_eq!(sim.cell_of(&sim.agents()[you]), Cell::new(5, 3));
}

#[test]
fn a_level_of_a_grid_is_written_and_read() {
    let level = Level::from_grid(&corner());
    assert_eq!(formats::parse(&formats::to_text(&level).unwrap()).unwrap(), level);
    let navigator = Navigator::new(level).unwrap();
    assert!(formats::to_json(&navigator, None).unwrap().contains(r#"[".#.","..."]"#));
    assert!(formats::Export::new(&navigator).svg().unwrap().text.starts_with("<svg"));
}

#[test]
fn each_unknown_glyph_is_a_problem_that_an_option_mends() {
    let (text, options) = (b"#####\n#.?!#\n#...#\n#####".to_vec(), ReadOptions::default());
    let error = formats::read(text.clone(), &options).unwrap_err();
    let glyphs: Vec<_> =
        error.problems().iter().filter_map(Problem::legend_guess).map(|guess| guess.0).collect();
    assert_eq!(glyphs, ["?", "!"]);
    let options = options.legend('?', Kind::Wall).legend('!', Tile::DOOR);
    assert_eq!(formats::read(text, &options).unwrap().navigator.grid().walkable_count(), 5);
}

#[test]
fn a_file_in_any_encoding_is_saved_in_it() {
    for entry in fs::read_dir(file("encodings")).unwrap() {
        let opened = formats::open(entry.unwrap().path()).unwrap();
        let (old, mut level) = (opened.source.bytes(), opened.navigator.level().clone());
        _ = level.apply(Edit::paint(&level, [Cell::new(0, 0)], '=')).unwrap();
        let new = opened.source.with_level(&level).unwrap();
        let changed: Vec<_> = old.iter().zip(&new).filter(|(old, new)| old != new).collect();
        assert_eq!(changed, [(&b'#', &b'=')]);
    }
}
