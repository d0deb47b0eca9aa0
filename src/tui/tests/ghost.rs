//! The playtest on the screen: the ghost, exposure, the live verdict and what an edit has changed.

use std::fs;

use bungalow::grid::Cell;

use super::User;

/// The way along the top is 9.5 cells to the edge of the goal: a second, at ten cells a second.
const LANE: &str = "\
#############
#@....+....G#
#.#########.#
#.....+.....#
######+######
#.Cellar....#
#############
[[agents]]
name = \"you\"
mode = \"player\"
goal = \"G\"
";

/// It stands still in the cellar, and sees the cells next to its own.
const SENTRY: &str = "[[agents]]\nname = \"Sentry\"\nat = [10, 5]\nhunts = \"you\"\nsight = 1\n";

fn guarded(at: &str) -> String {
    [LANE, &SENTRY.replace("[10, 5]", at)].concat()
}

#[test]
fn the_ghost_makes_the_run_and_leaves_the_game_as_it_was() {
    let mut user = User::with_file(guarded("[10, 5]"));
    user.keys("j")
        .waits(0.3)
        .keys("F")
        .sees(" ghost ")
        .sees("easy, 5 s to spare")
        .sees("safest unseen run takes 1.0 s");
    assert_eq!(user.cell(), (1, 1));
    assert_eq!(user.waits(2.0).does_not_see("You have won").cell(), (11, 1));
    assert_eq!(user.stage().recording_text().unwrap().matches("\"dx\"").count(), 1);
    assert_eq!(user.keys("Esc").cell(), (1, 2));
    assert_eq!(user.stage().sim.ticks(), user.stage().timeline.end());
}

/// The top is the only way, and a camera sees one cell of it through a window.
fn with_camera() -> String {
    let camera = "[[agents]]\nname = 'Camera'\nat = [6, 3]\nhunts = 'you'\nfacing = -90\ncone = 20\nsweep = true";
    LANE.replace("#.#########.#", "#.####=######") + camera
}

#[test]
fn the_ghost_makes_the_safest_run_or_the_fastest() {
    let mut user = User::with_file(with_camera());
    user.keys("F")
        .sees("fair, 0.7")
        .sees("Camera looks there")
        .sees("The safest unseen run takes 1.5 s");
    user.keys("Tab").sees(" ghost ").sees("The fastest unseen run takes 1.0 s");
    assert_eq!(user.waits(1.2).cell(), (11, 1));
    assert_eq!(user.keys("Esc").cell(), (1, 1));
}

#[test]
fn the_editor_adds_expectations_shows_which_are_met_and_removes_one() {
    let cat = "\n[[agents]]\nname = 'cat'\nat = [1, 3]\nmode = 'astar'\ngoal = [11, 3]";
    let mut user = User::with_file(with_camera() + cat);
    user.area.height = 50;
    user.keys("e P")
        .sees("to spare  editor")
        .keys("E")
        .sees("1/1 met")
        .keys("E")
        .sees("expected already");
    user.keys("] ] E").sees("2/2 met").keys("Ctrl-S");
    let saved = fs::read_to_string(user.path()).unwrap();
    for line in [
        "margin_at_least = 0.7",
        "blind_at_most = 0.75",
        "route = [[1, 3], [11, 3]]",
        "at_most = 10",
    ] {
        assert!(saved.contains(line), "{line}\n{saved}");
    }
    user.clicks((9, 3)).sees("1/2 met").sees("fails").keys("X").sees("Remove: 1,3 to 11,3");
    user.keys("2").sees("1/1 met").does_not_see("fails").keys("u").sees("1/2 met");
}

#[test]
fn a_route_to_a_room_is_expected_by_a_name_that_the_file_can_hold() {
    for (rooms, goal) in [("Hall = 'B'", "\"Hall\""), ("A = 'B'", "[4, 0]")] {
        let mut user = User::with_file(format!("@.A.B\n[rooms]\n{rooms}\n"));
        let saved = user.keys("1 e E").sees("1/1 met").saved();
        assert!(saved.contains(&format!("route = [[0, 0], {goal}]")), "{saved}");
    }
}

#[test]
fn a_ghost_that_is_asked_for_early_comes_when_it_is_known() {
    let mut user = User::with_file(LANE);
    user.app.stage.toggle_lock(Cell::new(6, 1));
    user.keys("F").screen();
    user.waits(0.02).sees(" ghost ").sees("run takes 1.4 s");
}

#[test]
fn with_no_unseen_run_it_shows_where_the_way_is_closed_and_by_whom() {
    let mut user = User::with_file(guarded("[11, 1]"));
    user.keys("F").sees("No unseen run. The way is closed at").sees("by Sentry.");
    assert_eq!(user.stage().cursor, Some(Cell::new(10, 1)));
    user.sees("X").sees("100%");
}

#[test]
fn exposure_has_the_figures_and_the_chokepoints() {
    let level = guarded("[10, 5]").replace("#.....+.....#", "#.....#.....#");
    let screen = User::with_file(level).keys("o e").sees("blind share").sees("100%").screen();
    // All nine cells between the start and the goal.
    assert!(screen.lines().any(|line| line.contains(">< chokepoints") && line.ends_with(" 9")));
    assert!(screen.lines().any(|line| line.matches("><").count() >= 8), "{screen}");
}

#[test]
fn the_editor_keeps_the_verdict_live_and_gets_its_cursor_back() {
    let mut user = User::with_file(guarded("[10, 5]"));
    user.keys("e P a").sees("easy, 5 s to spare  editor");
    user.drags((10, 5), (11, 1)).sees("Now no way past").sees("(was easy, 5 s to spare)");
    user.keys("u").sees("easy, 5 s to spare  editor").keys("F").sees(" ghost ").keys("Esc");
    assert_eq!(user.sees(" editor ").stage().cursor, Some(Cell::new(11, 1)));
}

#[test]
fn an_edit_or_a_reload_says_which_rooms_are_cut_off_and_which_routes_are_longer() {
    let mut user = User::with_file(LANE);
    user.area.width = 200;
    user.keys("e").clicks((6, 4)).sees("Cut off: Cellar.").does_not_see("Now ");
    user.keys("u").sees("In reach again: Cellar.").keys("Esc");
    fs::write(user.path(), LANE.replace("@....+", "@....#")).unwrap();
    user.waits(2.0).sees("Reloaded.").sees("The direct run takes 1.4 s (was 1.0 s).");
}

#[test]
fn the_end_of_a_game_says_how_you_did_against_the_ghost() {
    let mut user = User::with_file(LANE);
    user.clicks((11, 1)).waits(2.0).sees("You were as fast as the ghost.").keys("r");
    user.keys("j").waits(0.1).keys("k").waits(0.1).clicks((11, 1)).waits(2.0);
    user.sees("The ghost was 0.2 seconds faster.").keys("F").sees("Enter takes over");

    let mut user = User::with_file(guarded("[1, 3]"));
    user.keys("j").waits(2.0).sees("Caught").sees("The ghost gets there unseen in 1.0 seconds.");
}

#[test]
fn a_level_with_no_player_has_no_verdict_but_is_told_what_is_cut_off() {
    let mut user = User::bundled("bungalow");
    user.keys("o").does_not_see("Exposure").keys("Esc e").does_not_see("unseen");
    user.does_not_see("verdict").clicks((5, 7)).sees("Cut off: Bathroom.");
    user.keys("F").sees("That needs a player with a goal");
}

#[test]
fn the_ghost_sets_off_from_the_start_however_long_the_game_has_run() {
    let patrol = "mode = \"patrol\"\npatrol = [[9, 5], [11, 5]]\n";
    let mut user = User::with_file(guarded("[10, 5]") + patrol);
    user.waits(3.0).keys("F").waits(0.02).sees(" ghost ");
    assert_eq!((user.stage().sim.ticks(), user.cell()), (1, (1, 1)));
    assert_eq!(user.waits(2.0).cell(), (11, 1));
    assert_eq!(user.keys("Esc").stage().sim.ticks(), 150);
}
