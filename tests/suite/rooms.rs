//! Rooms as a person sees them, and a table that gets everywhere.

use std::fmt::Write;

use bungalow::analysis::{Code, check};
use bungalow::formats;
use bungalow::grid::Cell;
use bungalow::level::{Mode, Place};
use bungalow::navigator::{Navigator, Route, RouteOptions};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{case, navigator, seeded, walled};

fn open(name: &str) -> Navigator {
    navigator(&std::fs::read_to_string(case(&format!("rooms/{name}.map"))).unwrap())
}

fn names(navigator: &Navigator) -> Vec<&str> {
    navigator.rooms().iter().map(|room| room.name.as_str()).collect()
}

fn trip(navigator: &mut Navigator, from: Cell, to: Cell, mode: Mode) -> Route {
    navigator.route(Place::Cell(from), Place::Cell(to), RouteOptions::by(mode)).unwrap()
}

fn floor(navigator: &Navigator) -> Vec<Cell> {
    navigator.grid().size().cells().filter(|&cell| navigator.grid().is_walkable(cell)).collect()
}

#[test]
fn cover_that_stands_free_parts_no_room() {
    assert_eq!((open("pillar").rooms().len(), open("unnamed-rooms").rooms().len()), (1, 8));
}

#[test]
fn every_word_names_a_room() {
    for (map, words) in [("alley", ["Alley", "Garden"]), ("two-words", ["Hall", "Porch"])] {
        assert!(words.iter().all(|word| names(&open(map)).contains(word)), "{map}");
    }
}

#[test]
fn a_named_room_keeps_its_side_doors() {
    let (from, to) = (Cell::new(18, 26), Cell::new(31, 22));
    assert!(trip(&mut open("named-rooms"), from, to, Mode::Table).cost() < 17.0);
}

#[test]
fn the_table_gets_across_a_cluttered_room() {
    let mut navigator = open("table-fails-within-one-room");
    assert!(trip(&mut navigator, Cell::new(2, 1), Cell::new(2, 3), Mode::Table).is_found());
}

/// The rooms' names, the cost of each trip between them to three decimals, and the checker's codes.
fn essence(navigator: &mut Navigator) -> (Vec<String>, Vec<Option<String>>, Vec<Code>) {
    let rooms: Vec<_> = names(navigator).into_iter().map(str::to_owned).collect();
    let pairs = rooms.iter().flat_map(|from| rooms.iter().map(move |to| [from, to]));
    let cost = |pair: [&String; 2]| {
        let [from, to] = pair.map(|room| Place::from(room.as_str()));
        let route = navigator.route(&from, &to, RouteOptions::by(Mode::Table)).unwrap();
        route.is_found().then(|| format!("{:.3}", route.cost()))
    };
    let costs = pairs.map(cost).collect();
    (rooms, costs, check(navigator).iter().map(|finding| finding.code).collect())
}

fn converted(navigator: &Navigator) -> String {
    let mut level = navigator.level().clone();
    _ = level.apply(navigator.write_out_found().unwrap()).unwrap();
    formats::to_text(&level).unwrap()
}

#[track_caller]
fn assert_converts(mut original: Navigator) {
    let text = converted(&original);
    let mut copy = navigator(&text);
    assert_eq!(essence(&mut copy), essence(&mut original), "{text}");
    assert_eq!(converted(&copy), text);
}

#[test]
fn converting_keeps_the_cases_as_they_are() {
    assert_converts(open("convert-adds-a-room"));
    assert_converts(open("convert-turns-warning-into-error"));
}

/// Three by two rooms of nine by seven cells, with a door in each inner wall. The `pillars` stand two
/// cells clear of the walls.
fn building(doors: &[i32], pillars: &[Cell]) -> String {
    let glyph = |x: i32, y: i32| {
        let room = (y / 8 * 3 + x / 10) as usize;
        match (x % 10, y % 8) {
            _ if x == 0 || y == 0 || x == 30 || y == 16 => '#',
            (0, along) if along == doors[room] => '+',
            (along, 0) if along == doors[room % 3] => '+',
            (0, _) | (_, 0) => '#',
            (x, y) if pillars.get(room) == Some(&Cell::new(x, y)) => '#',
            _ => '.',
        }
    };
    (0..17).map(|y| (0..31).map(|x| glyph(x, y)).chain(['\n']).collect::<String>()).collect()
}

fn doors() -> impl Strategy<Value = Vec<i32>> {
    prop::collection::vec(1..8, 6)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn pillars_change_no_room(doors in doors(), pillars in prop::collection::vec((2..9, 2..7), 6)) {
        let pillars: Vec<_> = pillars.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
        let plan = navigator(&building(&doors, &pillars));
        prop_assert_eq!(plan.rooms().len(), 6);
        for cell in floor(&plan).into_iter().filter(|cell| cell.x % 10 > 0 && cell.y % 8 > 0) {
            let corner = Cell::new(cell.x / 10 * 10 + 1, cell.y / 8 * 8 + 1);
            prop_assert_eq!(plan.room_at(cell), plan.room_at(corner));
        }
    }

    #[test]
    fn naming_rooms_keeps_each_route_between_them_within_a_fiftieth(doors in doors(), named in 1..64u32) {
        let mut text = building(&doors, &[]);
        let mut plain = navigator(&text);
        let hubs: Vec<_> = plain.rooms().iter().map(|room| room.cell).collect();
        let chosen = || hubs.iter().enumerate().filter(|(room, _)| named >> room & 1 == 1);
        text += "\n[waypoints]\n";
        chosen().for_each(|(room, at)| writeln!(text, "p{room} = [{at}]").unwrap());
        text += "[rooms]\n";
        chosen().for_each(|(room, _)| writeln!(text, "Name{room} = 'p{room}'").unwrap());
        let mut named = navigator(&text);
        for (&from, &to) in hubs.iter().flat_map(|from| hubs.iter().map(move |to| (from, to))) {
            let [before, after] = [&mut plain, &mut named].map(|it| trip(it, from, to, Mode::Table).cost());
            prop_assert!(after <= before * 1.02, "{from} to {to}: {before}, then {after} in\n{text}");
        }
    }

    #[test]
    fn the_table_gets_wherever_a_star_does(
        rows in walled("......##+~&"),
        rule in prop::sample::select(&["none", "strict", "loose", "any"][..]),
        own in prop::collection::vec(any::<Index>(), 0..3),
        ends in any::<[[Index; 2]; 12]>(),
    ) {
        let mut text = format!("{}\n\n[map]\ndiagonals = '{rule}'\n[waypoints]\n", rows.join("\n"));
        let floor = floor(&navigator(&text));
        (0..).zip(own).for_each(|(name, at)| writeln!(text, "p{name} = [{}]", at.get(&floor)).unwrap());
        let mut level = navigator(&text);
        for [from, to] in ends.map(|ends| ends.map(|end| *end.get(&floor))) {
            let [best, by_table] = [Mode::AStar, Mode::Table].map(|mode| trip(&mut level, from, to, mode));
            prop_assert_eq!(by_table.is_found(), best.is_found(), "{} to {} in\n{}", from, to, text);
        }
    }

    #[test]
    fn converting_keeps_rooms_table_and_verdict(rows in walled("........###+~&")) {
        assert_converts(navigator(&rows.join("\n")));
    }
}
