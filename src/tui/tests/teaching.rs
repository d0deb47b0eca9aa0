//! The inspector as a teacher uses it: drawing, dragging, and making A* go wrong.

use super::{Gesture, User};

/// Without diagonals, so that costs can be counted.
const FIELD: &str = "\
.......
@......
.......

[map]
diagonals = \"none\"
";

fn inspecting() -> User {
    let mut user = User::with_file(FIELD);
    user.keys("i").clicks((6, 1));
    user
}

#[test]
fn the_search_follows_walls_mud_and_dragged_ends_at_once() {
    let mut user = inspecting();
    user.keys("w").drags((3, 0), (3, 1)).sees(" 8.00");
    user.keys("m").clicks((3, 2)).sees("12.00");
    user.keys("w").clicks((3, 2)).sees("can't be reached").clicks((3, 0)).sees(" 8.00");
    user.mouse(Gesture::Press, (0, 1)).mouse(Gesture::Drag, (1, 0)).sees(" 6.00");
    user.mouse(Gesture::Release, (1, 0)).drags((6, 1), (5, 0)).sees(" 4.00");
}

#[test]
fn a_drawing_touches_neither_the_level_nor_its_history_until_it_is_kept() {
    let mut user = User::with_file(FIELD);
    user.keys("e Up # Right # u Esc i").clicks((6, 1));
    let level = user.stage().level().clone();
    user.keys("w").drags((3, 1), (3, 2)).keys("Esc Esc");
    assert!(*user.stage().level() == level);
    assert_eq!(user.keys("e Ctrl-Y").saved(), FIELD.replacen("..", "##", 1));

    let mut user = inspecting();
    user.keys("w").drags((3, 0), (3, 1)).keys("m").clicks((5, 2));
    assert!(!user.stage().document.is_edited());
    user.keys("W").sees("in the level now");
    assert_eq!(user.file(), FIELD);
    assert!(user.keys("Esc Esc").saved().starts_with("...#...\n@..#...\n.....~.\n"));
    assert_eq!(user.keys("e u").saved(), FIELD);
}

#[test]
fn it_shows_when_a_path_stops_being_the_cheapest() {
    // Through the mud costs 10, and round it 8.
    let mut user = inspecting();
    user.keys("m").clicks((3, 1)).keys("Esc").sees(" 8.00").does_not_see("Not the cheapest");
    user.sees("10.0!");
    user.keys("] ] ] ] ] ]").sees("weight 10").sees("Not the cheapest, 10.0 against 8.0");
    user.keys("[ [ [ [ [ [ e").sees("Manhattan").does_not_see("Not the cheapest");
    user.clicks_on("breadth").sees("breadth-first counts steps");
}

#[test]
fn arrows_lead_to_parents_and_the_queue_is_listed() {
    let mut user = User::with_file("@......\n");
    user.keys("i").clicks((6, 0)).keys(". . .").sees("S ← ← o").sees("3.0+3.0=6.0");
    user.sees("Next is 3,0, whose f is least: g 3.0 so far + h 3.0 to go = 6.0.");
}

#[test]
fn the_inspector_and_the_comparison_go_by_the_agents_via() {
    let text = format!("{FIELD}\n[[agents]]\nname = \"you\"\nvia = [[3, 0]]\ngoal = [6, 1]\n");
    let mut user = User::with_file(text);
    user.keys("Space i End").sees(" 8.00").sees("by 1 place").keys("v").sees(" 6.00");
    user.keys("Esc c").sees("A*               8.0").keys("v").sees("A*               6.0");
}

#[test]
fn the_camera_follows_the_search_and_not_the_agent() {
    let mut user = User::with_file(format!("@{}\n", ".".repeat(25)));
    user.clicks((25, 0)).waits(4.0).keys("i z z . . .").sees("next").sees("S");
}

#[test]
fn the_trip_outlasts_a_walk_and_goes_from_the_comparison_to_the_inspector() {
    let mut user = User::bundled("lesson");
    user.keys("2").waits(5.0).keys("w").waits(3.0).keys("c").sees("23.7").sees("30.0");
    user.clicks((3, 2)).keys("Esc i End").sees(" 5.00");
}
