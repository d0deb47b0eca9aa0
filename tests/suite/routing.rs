//! The table, found rooms, and routes by every mode.

use bungalow::formats::Bundled;
use bungalow::grid::{Cell, Diagonals, Grid, Kind, Size, Tile};
use bungalow::level::{Edit, Level, Mode, Place};
use bungalow::navigator::{Navigator, Reason, RouteOptions};
use bungalow::sim::{Command, Sim};
use proptest::prelude::*;

use crate::support::{NO_FINDING, navigator, seeded, walled};

fn table(navigator: &Navigator) -> Vec<String> {
    let entries = navigator.table().unwrap().entries().map(Result::unwrap);
    entries.map(|entry| entry.waypoints.map_or("none".to_owned(), |it| it.join("-"))).collect()
}

fn by_table(navigator: &mut Navigator, from: &str, to: &str) -> Vec<String> {
    let route = navigator.route(from, to, RouteOptions::by(Mode::Table)).unwrap();
    route.waypoints().to_vec()
}

#[test]
fn the_bungalow_has_its_twenty_sequences() {
    let expected = "
        9-8-5    9-8-6-7  9-8-3-4  9-8-1-2
        5-8-9    5-6-7    5-3-4    5-1-2
        7-6-8-9  7-6-5    7-6-3-4  7-6-1-2
        4-3-8-9  4-3-5    4-3-6-7  4-3-1-2
        2-1-8-9  2-1-5    2-1-6-7  2-1-3-4";
    assert_eq!(table(&navigator("bungalow")), expected.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn a_pinned_route_replaces_the_computed_one() {
    let pin = "\n[routes]\nBathroom.Corridor = [9, 8, 6, 5]\n";
    assert_eq!(table(&navigator(&[Bundled::ALL[0].text, pin].concat()))[0], "9-8-6-5");
}

#[test]
fn the_table_follows_a_lock_at_once() {
    let mut house = navigator("bungalow");
    let (before, door) = (table(&house), Cell::new(5, 7));
    let undo = house.apply(Edit::lock(house.level(), door, true)).unwrap();
    // The Bathroom's row, and its place in each of the other four.
    assert_eq!(table(&house).iter().filter(|entry| *entry == "none").count(), 8);
    assert_eq!(
        house.route("Kitchen", "Bathroom", RouteOptions::by(Mode::Table)).unwrap().reason(),
        Some(&Reason::Locked(door))
    );
    _ = house.apply(undo).unwrap();
    assert_eq!(table(&house), before);
}

#[test]
fn a_waypoint_that_has_been_passed_is_not_gone_back_to() {
    assert_eq!(by_table(&mut navigator("bungalow"), "10,9", "Bathroom"), ["8", "9"]);
}

#[test]
fn the_graph_is_joined_by_walking_and_not_through_a_wall() {
    assert_eq!(
        by_table(&mut navigator(&["@#1 / .#. / .#. / 2..", NO_FINDING].concat()), "0,0", "2"),
        ["2"]
    );
    let level = navigator(&["@#1 / .#. / .#. / 2..", NO_FINDING].concat());
    let nearest = level.nearest_waypoint(Cell::new(0, 0)).unwrap();
    assert_eq!(level.waypoint(nearest).unwrap().name, "2");
}

#[test]
fn the_nearest_goal_is_nearest_by_walking() {
    let route =
        navigator("@#1 / .#. / .#. / 2..").route("0,0", "1", RouteOptions::default().or(["2"]));
    assert_eq!(route.unwrap().goal(), &Place::from("2"));
}

#[test]
fn the_bungalows_bare_walls_give_five_rooms_with_or_without_doors() {
    let house = navigator("bungalow").grid().clone();
    for door in [Tile::DOOR, Tile::FLOOR] {
        let bare =
            bungalow::grid::Grid::from_fn(house.size(), |cell| match house.tile(cell).kind() {
                Kind::Wall | Kind::Window => Tile::WALL,
                Kind::Door => door,
                _ => Tile::FLOOR,
            });
        let bare = Navigator::new(Level::from_grid(&bare)).unwrap();
        let rooms: Vec<_> =
            bare.rooms().iter().map(|room| Place::Room(room.name.clone())).collect();
        assert_eq!(rooms.len(), 5);
        let cost = |mode| -> f64 {
            let trips = rooms.iter().flat_map(|from| rooms.iter().map(move |to| (from, to)));
            trips
                .map(|(from, to)| bare.route(from, to, RouteOptions::by(mode)).unwrap().cost())
                .sum()
        };
        assert!(cost(Mode::Table) <= 1.15 * cost(Mode::AStar));
    }
}

#[test]
fn labels_name_found_rooms_which_come_after_the_listed_ones() {
    let level = navigator(
        "############## / #Hall.#..A...# / #.....+......# / #.....#......# / ##############\n[rooms]\nStudy = 'A'",
    );
    assert_eq!(
        level.rooms().iter().map(|room| room.name.as_str()).collect::<Vec<_>>(),
        ["Study", "Hall"]
    );
}

#[test]
fn a_route_on_the_grid_does_not_look_for_rooms() {
    let level = navigator("maze");
    level.route("1,1", "1,1", RouteOptions::default()).unwrap();
    assert!(!level.has_rooms_ready());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_room_that_can_be_walked_to_has_a_table_route(rows in walled("......##+~&"), rule in 0..4usize, locks in any::<u32>()) {
        let diagonals = ["none", "strict", "loose", "any"][rule];
        let mut level = navigator(&format!("{}\n[map]\ndiagonals = '{diagonals}'", rows.join("\n")));
        let doors: Vec<_> = level.grid().size().cells().filter(|&cell| level.grid().tile(cell) == Tile::DOOR).collect();
        for (_, door) in doors.into_iter().enumerate().filter(|(index, _)| locks >> (index % 32) & 1 == 1) {
            _ = level.apply(Edit::lock(level.level(), door, true)).unwrap();
        }
        let rooms: Vec<_> = level.rooms().iter().map(|room| Place::Room(room.name.clone())).collect();
        for (from, to) in rooms.iter().flat_map(|from| rooms.iter().map(move |to| (from, to))) {
            let [table, astar] = [Mode::Table, Mode::AStar].map(|mode| level.route(from, to, RouteOptions::by(mode)).unwrap().is_found());
            prop_assert_eq!(table, astar, "{} to {}", from, to);
        }
    }

    #[test]
    fn adopting_what_was_found_changes_no_route(rows in walled("......##+")) {
        let mut level = navigator(&rows.join("\n"));
        let before = table(&level);
        _ = level.apply(level.write_out_found().unwrap()).unwrap();
        prop_assert_eq!(table(&level), before);
    }

    #[test]
    fn no_route_crosses_a_wall(rows in walled("......##+~="), ends in any::<[prop::sample::Index; 2]>()) {
        let level = navigator(&rows.join("\n"));
        let grid = level.grid().clone();
        let floor: Vec<_> = grid.size().cells().filter(|&cell| grid.is_walkable(cell)).collect();
        let [from, to] = ends.map(|end| *end.get(&floor));
        for &mode in Mode::ROUTING {
            let route = level.route(from, to, RouteOptions::by(mode).partial(true).smooth(true)).unwrap();
            for leg in route.path().windows(2) {
                let mut points = (0..=200).map(|part| leg[0] + (leg[1] - leg[0]) * (f64::from(part) / 200.0));
                prop_assert!(points.all(|point| grid.is_walkable(point.cell())), "{} by {:?}", mode, leg);
            }
            prop_assert!(!route.is_found() || route.path().last() == Some(&to.into()));
        }
    }
}

#[test]
fn two_doors_that_touch_at_a_corner_part_the_floor_between_them() {
    let mut level = navigator("####### / #..#..# / #.#...# / #+....# / #.+#..# / #######");
    _ = level.apply(level.write_out_found().unwrap()).unwrap();
    assert_eq!(level.rooms().len(), 3);
}

#[test]
fn a_goal_on_the_last_leg_is_not_walked_past() {
    assert_eq!(
        navigator("bungalow")
            .route("Bathroom", "5,7", RouteOptions::by(Mode::Table))
            .unwrap()
            .cost(),
        4.0
    );
}

#[test]
fn a_label_across_a_doorway_names_a_room_and_sealed_rooms_get_the_last_keys() {
    let level = navigator(
        "############## / #..#....#....# / #..#....#....# / #..#....#....# / #..#.Kitchen.# / ##############",
    );
    assert_eq!(
        level.rooms().iter().map(|room| room.name.as_str()).collect::<Vec<_>>(),
        ["Kitchen", "Room 2", "Room 3"]
    );
    assert_eq!(level.room_at(Cell::new(1, 1)), Some(2));
}

#[test]
fn a_big_agent_earns_the_hierarchy_and_keeps_it_through_an_edit() {
    let tile = |cell: Cell| if cell.x == 50 && cell.y < 90 { Tile::WALL } else { Tile::FLOOR };
    let grid = Grid::from_fn(Size::new(100, 100).unwrap(), tile).with_diagonals(Diagonals::Any);
    let mut navigator = Navigator::new(Level::from_grid(&grid)).unwrap();
    let (from, to, options) = (Cell::new(1, 1), Cell::new(97, 1), RouteOptions::default().size(2));
    let first = navigator.route(from, to, options.clone()).unwrap();
    (0..60).for_each(|_| _ = navigator.route(from, to, options.clone()));
    _ = navigator.apply(Edit::paint(navigator.level(), [Cell::new(5, 80)], '#')).unwrap();
    let last = navigator.route(from, to, options.clone()).unwrap();
    assert_eq!(last.cost(), first.cost());
    assert!(last.expanded() < first.expanded() / 4, "{} of {}", last.expanded(), first.expanded());
}

#[test]
fn a_limit_on_preparing_holds_for_big_agents_too() {
    let row = |y: usize| (0..100).map(|x| ['.', '~'][(x / 5) * (y / 3) % 2]).collect::<String>();
    let marsh = navigator(&(0..100).map(row).collect::<Vec<_>>().join("\n"));
    let queries_until_quick = |navigator: &bungalow::navigator::Navigator| {
        let big = RouteOptions::default().size(2);
        let effort = |_| navigator.route("1,1", "97,90", big.clone()).unwrap().expanded();
        (0..2000).map(effort).position(|expanded| expanded < 2000).unwrap()
    };
    let mut sliced = marsh.clone();
    sliced.prepare_some(500);
    let [limited, unlimited] = [&sliced, &marsh].map(queries_until_quick);
    assert!(limited > 5 * unlimited, "{limited} queries, and {unlimited} with no limit");
}

#[test]
fn a_run_takes_cheapest_routes_while_locks_turn_and_goes_on_alike_when_restored() {
    let is_door = |Cell { x, y }| (x % 10 == 0) != (y % 10 == 0) && (x + y) % 10 == 5;
    let grid = Grid::from_fn(Size::new(80, 80).unwrap(), |cell| match cell {
        _ if is_door(cell) => Tile::DOOR,
        Cell { x, y } if x % 10 == 0 || y % 10 == 0 => Tile::WALL,
        _ => Tile::FLOOR,
    });
    let mut sim = Sim::new(Navigator::new(Level::from_grid(&grid)).unwrap(), 0);
    sim.command(Command::SetMode { agent: 0, mode: Mode::AStar }).unwrap();
    let doors: Vec<_> = grid.size().cells().filter(|&cell| is_door(cell)).collect();
    for turn in 0..120 {
        let lock =
            Edit::lock(sim.navigator().level(), doors[turn * 37 % doors.len()], turn % 4 == 0);
        _ = sim.apply(lock).unwrap();
        let mut restored = Sim::new(sim.navigator().clone(), 0);
        restored.restore(&sim.save()).unwrap();
        let (from, to) =
            (Cell::new(2, 2 + turn as i32 % 8 * 10), Cell::new(77, 77 - turn as i32 % 7 * 10));
        let [way, again] = [&mut sim, &mut restored].map(|sim| {
            sim.command(Command::Put { agent: 0, cell: from }).unwrap();
            sim.command(Command::Send { agent: 0, goal: to.into() }).unwrap();
            sim.agents()[0].ahead().collect::<Vec<_>>()
        });
        let cheapest =
            bungalow::search::Reference::new(sim.navigator().grid()).find(from, to).cost();
        let cost = sim.agents()[0].journey().map_or(f64::INFINITY, |journey| journey.cost);
        assert!(
            way == again && (cost == cheapest || (cost - cheapest).abs() < 1e-3),
            "turn {turn}"
        );
    }
}
