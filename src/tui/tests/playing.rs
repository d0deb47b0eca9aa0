//! Playing an agent.

use super::{GUARD, HALL, User};

#[test]
fn every_family_of_keys_moves_a_cell_and_walls_stop_it() {
    let mut user = User::with_file(HALL);
    for (key, cell) in [
        ("Up", (1, 1)),
        ("Right", (2, 1)),
        ("n", (3, 2)),
        ("a", (2, 2)),
        ("1", (1, 3)),
        ("h", (1, 3)),
    ] {
        assert_eq!(user.keys(key).waits(0.3).cell(), cell, "{key}");
    }
}

#[test]
fn a_run_ends_in_a_door_and_the_goal_wins() {
    let mut user = User::with_file(HALL);
    assert_eq!(user.keys("j").waits(0.3).keys("L").waits(2.0).cell(), (6, 2));
    user.keys("L").waits(2.0).keys("j").waits(0.3).sees("You have won");
    assert_eq!(user.keys("r").cell(), (1, 1));
}

#[test]
fn being_caught_is_told() {
    User::with_file([HALL, GUARD].concat())
        .waits(0.2)
        .sees("g!")
        .waits(4.0)
        .sees("guard caught you");
}

#[test]
fn by_turns_time_passes_only_with_a_key() {
    let mut user = User::with_file([HALL, "turns = true\n", GUARD].concat());
    assert_eq!(user.waits(5.0).stage().sim.ticks(), 0);
    // A step takes five ticks at ten cells a second.
    assert_eq!(user.keys("l").waits(5.0).stage().sim.ticks(), 5);
}

#[test]
fn fog_hides_what_has_not_been_seen_and_remembers_what_has() {
    let mut user = User::with_file(
        [HALL, "fog = true\n"].concat().replace("#...#\n#.....+", "#&..#\n#.....+"),
    );
    user.does_not_see("▒▒")
        .clicks((8, 2))
        .waits(2.0)
        .sees("▒▒")
        .clicks((1, 1))
        .waits(2.0)
        .sees("▒▒");
}
