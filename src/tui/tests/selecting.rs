//! Moving, copying, flipping and deleting a rectangle: the file before, and the file after.

use super::User;

const HOUSE: &str = r#"################
#.Den..#.......#
#A.→...+.......#
#..v...#.......#
########.......#
#..............#
#..............#
#..............#
#.............@#
################

# The author's own remark.

[map]
version = 1
locked = [[7, 2]]

[legend]
v = { no_entry = ["left", "top"], name = "ledge" }

[[portals]]
from = [5, 3]   # the trapdoor
to = [14, 1]

[[agents]]
name = "guard"
at = [6, 1]
mode = "patrol"
patrol = [[6, 1], "A", [14, 5]]   # its round
cone = 90
"#;

/// With the den selected, its wall and door included.
fn selected() -> User {
    let mut user = User::with_file(HOUSE);
    user.keys("Space e S").drags((1, 1), (7, 3));
    user
}

fn with_rows(text: &str, first: usize, rows: &[&str]) -> String {
    let mut lines: Vec<_> = text.lines().collect();
    lines.splice(first..first + rows.len(), rows.iter().copied());
    lines.join("\n") + "\n"
}

#[track_caller]
fn is_one_step(mut user: User) {
    assert_eq!(user.keys("u").saved(), HOUSE);
    user.keys("u").sees("nothing to undo");
}

#[test]
fn a_move_takes_along_all_that_stands_in_the_rectangle() {
    let rows = [
        "#..............#",
        "#..............#",
        "#..............#",
        "########.......#",
        "#..Den..#......#",
        "#.A.→...+......#",
        "#...v...#......#",
    ];
    let expected = with_rows(HOUSE, 1, &rows)
        .replace("[[7, 2]]", "[[8, 6]]")
        .replace("[5, 3]", "[6, 7]")
        .replace("[6, 1]", "[7, 5]");
    let (mut by_mouse, mut by_keys) = (selected(), selected());
    assert_eq!(by_mouse.drags((2, 2), (3, 6)).saved(), expected);
    assert_eq!(by_keys.keys("Enter Right Down Down Down Down Enter").saved(), expected);
    is_one_step(by_mouse);
}

#[test]
fn a_flip_turns_arrows_sides_and_guards_but_not_words() {
    let mut user = selected();
    let saved = user.keys("|").saved();
    let rows = ["##..Den........#", "#+...←.A.......#", "##...:.........#"];
    assert!(saved.starts_with(&with_rows(HOUSE, 1, &rows)[..170]), "{saved}");
    for part in [
        "locked = [[1, 2]]",
        "from = [3, 3]   # the trapdoor",
        "patrol = [[2, 1], \"A\", [14, 5]]   # its round",
        "facing = 180",
        "no_entry = [\"top\", \"right\"]",
    ] {
        assert!(saved.contains(part), "no {part} in\n{saved}");
    }
    is_one_step(user);

    let mut user = selected();
    let saved = user.keys("-").saved();
    assert!(saved.contains("#..:...#.......#\n#A.→...+.......#\n#.Den..#......."), "{saved}");
    assert!(saved.contains("no_entry = [\"left\", \"bottom\"]"), "{saved}");
}

#[test]
fn a_copy_has_its_own_waypoints_and_guards() {
    let mut user = selected();
    let saved = user.keys("D").clicks((7, 7)).saved();
    let rows = ["#.Den..#.......#", "#B.→...+.......#", "#..v...#.......#"];
    let expected = with_rows(HOUSE, 5, &rows).replace("[[7, 2]]", "[[7, 2], [7, 6]]");
    assert!(saved.starts_with(&expected), "{saved}");
    assert!(saved.contains("name = \"guard 2\"\nat = [6, 5]"), "{saved}");
    assert!(saved.contains("patrol = [[6, 5], \"B\", [14, 5]]"), "{saved}");
    assert_eq!(saved.matches("[[portals]]").count(), 1, "its other end was not selected");
    is_one_step(user);
}

#[test]
fn deleting_leaves_bare_floor() {
    let mut user = selected();
    let saved = user.keys("x").saved();
    assert!(saved.starts_with(&with_rows(HOUSE, 1, &["#..............#"; 3])[..200]), "{saved}");
    for gone in ["[7, 2]", "portals", "guard"] {
        assert!(!saved.contains(gone), "{gone} in\n{saved}");
    }
    is_one_step(user);
}

#[test]
fn a_waypoint_is_not_buried_and_nothing_goes_over_the_edge() {
    let mut user = User::with_file(HOUSE);
    user.keys("e S").drags((1, 4), (2, 4)).drags((1, 4), (1, 2)).sees("waypoint A is in the way");
    assert!(!user.stage().document.is_edited());
    user.keys("Esc").drags((2, 4), (3, 4)).drags((2, 4), (15, 6));
    assert!(user.saved().contains("##..####.......#\n#..............#\n#.............##\n"));
}

#[test]
fn an_agent_that_starts_on_a_waypoint_goes_along_at_once() {
    let mut user = User::with_file(
        "#########\n#A......#\n#########\n\n[[agents]]\nname = \"you\"\nat = \"A\"\n",
    );
    user.keys("e S").drags((1, 1), (2, 1)).drags((1, 1), (5, 1));
    assert_eq!(user.cell(), (5, 1));
    assert!(user.saved().contains("at = \"A\""));
}
