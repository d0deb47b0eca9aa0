//! The signs and names that the editor gives of its own accord.

use bungalow::grid::Cell;

use super::User;
use crate::tui::Look;
use crate::tui::markers::markers;

const YARD: &str = "\
##############
#@...........#
#............#
#............#
##############
";

fn letters(user: &User, look: Look) -> String {
    markers(user.stage(), &look.theme()).iter().map(|marker| marker.letter).collect()
}

#[test]
fn guards_of_one_name_are_drawn_as_their_numbers() {
    let mut user = User::with_file(YARD);
    user.keys("Space e @").clicks((2, 1)).keys("e").clicks((5, 3)).keys("G").clicks((8, 1));
    assert_eq!(letters(&user, Look::default()), "@g");
    user.clicks((9, 2)).clicks((10, 3)).keys("N").clicks((2, 3)).clicks((12, 1));
    assert_eq!(letters(&user, Look::default()), "@123wW");
    // Without colours, the heat map is itself drawn in digits.
    let plain = Look::of(|_| "1".to_owned());
    assert_eq!(letters(&user, plain), "@123wW");
    assert_eq!(letters(user.keys("o e"), plain), "@gGUwW");
}

#[test]
fn naming_a_room_says_so_if_it_adds_a_waypoint() {
    let mut user = User::with_file(YARD);
    user.keys("e R").answers("Yard").sees("Added waypoint A at").sees("to mark Yard.");
    user.keys("R").answers("Court").does_not_see("Added");
}

const TWO_ROOMS: &str = "\
#############
#@......#...#
#.......+...#
#.......#...#
#############
";

#[test]
fn a_found_name_that_is_typed_is_written_as_its_cell() {
    let found = User::with_file(TWO_ROOMS).stage().navigator().waypoints()[1].name.clone();
    for name in ["Room 2", "room 2", &found] {
        let mut user = User::with_file(TWO_ROOMS);
        let Cell { x, y } = user.stage().navigator().locate(name).unwrap();
        user.keys("e i g o a l Enter").answers(name).keys("Esc").sees("a found name can move");
        let saved = user.saved();
        assert!(saved.contains(&format!("goal = [{x}, {y}]")), "{saved}");
    }
}

#[test]
fn a_found_name_is_pinned_in_a_copy_and_left_where_the_author_wrote_it() {
    let cat = "\n[[agents]]\nname = \"cat\"\nat = [3, 3]\ngoal = \"Room 2\"\n";
    let mut user = User::with_file([TWO_ROOMS, cat].concat());
    let room = user.stage().navigator().locate("Room 2").unwrap();
    user.keys("Space e Down Down Right Right D").clicks((6, 1));
    let goal = |name| user.stage().agent_named(name).unwrap().spec().goal.clone().unwrap();
    assert_eq!((goal("cat"), goal("cat 2")), ("Room 2".into(), room.into()));
}

#[test]
fn the_authors_own_names_stay_names() {
    let mut user = User::with_file(TWO_ROOMS.replace("+...", "+.A.") + "\n[rooms]\nDen = \"A\"\n");
    for name in ["Den", "A"] {
        user.keys("e i g o a l Enter").answers(name).keys("Esc");
        assert!(user.saved().contains(&format!("goal = \"{name}\"")));
        user.keys("Esc r");
    }
}
