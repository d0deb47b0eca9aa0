//! The playtest's heat map: when it goes, and what can still be read through it.

use bungalow::grid::Cell;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::User;

/// The sentry always sees the whole of the vault.
const CLOSED: &str = "\
###################
#.......#.Vault...#
#@......+.......G.#
#.......#.........#
###################
[[agents]]
name = \"you\"
mode = \"player\"
goal = \"G\"
[[agents]]
name = \"Sentry\"
at = [17, 3]
hunts = \"you\"
sight = 8.5
";

#[test]
fn the_heat_map_that_explains_a_closed_way_goes_with_escape_or_another_view() {
    let mut user = User::with_file(CLOSED);
    user.keys("F").sees("><").keys("Esc").does_not_see("><");
    user.keys("F F e").sees(" editor ").does_not_see("><");
    user.keys("F").sees("><").keys("Esc").does_not_see("><").sees(" editor ");
    user.keys("Esc").does_not_see(" editor ");
}

#[test]
fn a_heat_map_that_was_asked_for_stays() {
    User::with_file(CLOSED).keys("o e F Esc e").sees("><");
    User::with_file(CLOSED).keys("F o e o e Esc e").sees("><");
}

#[test]
fn a_door_that_is_a_chokepoint_is_still_a_door() {
    let mut user = User::with_file(CLOSED.replace("8.5", "1"));
    let frame = user.keys("o e").sees("><").frame();
    let door = Cell::new(8, 2);
    assert!(user.stage().fairness.playtest().unwrap().chokepoints.contains(&door));
    let (x, y) = user.stage().camera.project(door);
    assert_eq!(frame[(x as u16, y as u16)].symbol(), "+");
}

#[test]
fn a_rooms_name_stands_out_from_the_hottest_floor() {
    let mut user = User::with_file(CLOSED);
    let frame = user.keys("o e").frame();
    let is_initial = |at: &Position| frame[*at].symbol() == "V";
    let initial = &frame[user.stage().camera.area().positions().find(is_initial).unwrap()];
    let [ink, paper] = [initial.fg, initial.bg].map(|colour| {
        let Color::Rgb(red, green, blue) = colour else { panic!("{colour}") };
        0.3 * f64::from(red) + 0.6 * f64::from(green) + 0.1 * f64::from(blue)
    });
    assert!(ink > 1.8 * paper, "{initial:?}");
}
