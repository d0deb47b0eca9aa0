//! Pasted text is never taken for keys.

use super::User;

const ROOM: &str = "\
#######
#@....#
#.....#
#....A#
#######
";

#[test]
fn a_grid_is_put_at_the_cursor_as_one_step() {
    for line_end in ["\r", "\n", "\r\n"] {
        let mut user = User::with_file(ROOM);
        user.keys("e Right").pastes(&["", "#+#", "& ~", ""].join(line_end)).sees("Pasted.");
        assert_eq!(user.saved(), "#######\n#@#+#.#\n#.&.~.#\n#....A#\n#######\n");
        assert_eq!(user.keys("u").saved(), ROOM);
    }
}

#[test]
fn what_is_not_pasted_as_it_stands_is_remarked_on() {
    let mut user = User::with_file(ROOM);
    user.keys("e Down Right Right Right").pastes("B~===\r&&");
    user.sees("over the edge").sees("Taken as floor: `B`").sees("keeps its floor");
    assert_eq!(user.saved(), "#######\n#@....#\n#....~=\n#...&A#\n#######\n");
}

#[test]
fn the_levels_own_glyphs_are_read_and_written() {
    let map = ROOM.replace('#', "X") + "[legend]\nX = 'wall'\nm = { kind = 'floor', cost = 3 }\n";
    let mut user = User::with_file(&map);
    assert_eq!(user.keys("e Right").pastes("mX#").saved(), map.replace("@...", "@mXX"));
}

#[test]
fn text_that_is_no_grid_changes_nothing_in_the_editor() {
    let mut user = User::with_file(ROOM);
    user.keys("e Right ~");
    for text in ["unique", "# a comment.", "", " \r", "\x1b[2J", "##?#"] {
        assert_eq!(user.pastes(text).sees("Not pasted").request, None, "{text}");
    }
    assert_eq!(user.sees("`?` is not a tile").saved(), ROOM.replace("@.", "@~"));
}

#[test]
fn a_prompt_takes_it_as_one_line_in_place_of_its_suggestion() {
    let mut user = User::with_file(ROOM);
    user.keys("e R").pastes(&"long ".repeat(1000)).sees("too long");
    user.pastes("Great\rHa\x07ll\r").sees("Great Hall").sees("Esc cancel").keys("Enter");
    assert!(user.saved().contains("\"Great Hall\""), "{}", user.file());
}

#[test]
fn elsewhere_it_does_nothing() {
    for keys in ["Esc", "?", "i", "e Right ~ q"] {
        let mut user = User::with_file(ROOM);
        let before = user.keys(keys).screen();
        assert_eq!(user.pastes("nq\r##").screen(), before, "after {keys}");
        assert_eq!(user.request, None);
    }
}
