//! The signs and names that the editor gives of its own accord.

use super::User;
use crate::tui::Look;
use crate::tui::cast::cast;

const YARD: &str = "\
##############
#@...........#
#............#
#............#
##############
";

fn letters(user: &User, look: Look) -> String {
    cast(user.stage(), &look.theme()).iter().map(|marker| marker.letter).collect()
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
