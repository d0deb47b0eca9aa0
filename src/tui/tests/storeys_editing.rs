//! Editing portals, sides, keys, cover and an agent's own ways, in a file that keeps its author's text.

use bungalow::grid::{Cell, Side};

use super::User;

pub(super) const WRITTEN: &str = r#"#############
#.....#.....#
#.~~..+..k..#
#.....#.....#
#....>#<....#
#############

[legend]
k   = { kind = "floor",   gives = "brass" }   # under the mat

# The back stairs.
[[portals]]
from = [ 5, 4 ]   # below
to   = [ 7, 4 ]   # above

[[agents]]
name  = "you"
at    = [1, 1]
costs = { '~' = 0.5 }   # it swims
"#;

fn editor() -> User {
    let mut user = User::with_file(WRITTEN);
    user.keys("e");
    user
}

fn can_step(user: &User, from: (i32, i32), to: (i32, i32)) -> bool {
    user.stage().navigator().grid().can_step(Cell::new(from.0, from.1), Cell::new(to.0, to.1))
}

#[test]
fn a_portal_is_added_by_two_clicks_and_changed_by_a_key_each() {
    let mut user = editor();
    user.keys("g").clicks((0, 0)).sees("needs floor");
    user.clicks((1, 3)).sees("its other end").clicks((11, 1)).sees("∩b");
    user.keys("V v").sees("portal from 11,1 to 1,3").sees("»b").sees("∘b");
    let file = user.keys("W").answers("3").keys("n").answers("chute").saved();
    let added =
        "[[portals]]\nfrom = [11, 1]\nto = [1, 3]\ncost = 3\none_way = true\nname = \"chute\"\n\n";
    assert_eq!(file, WRITTEN.replace("[[agents]]", &format!("{added}[[agents]]")));
    assert_eq!(user.keys("x").sees("Deleted the chute").saved(), WRITTEN);
    assert_eq!(user.keys("u").saved(), file);
}

#[test]
fn moving_a_portals_end_changes_that_value_alone() {
    let mut user = editor();
    let file = user.keys("g").drags((7, 4), (8, 3)).saved();
    assert_eq!(file, WRITTEN.replace("[ 7, 4 ]", "[8, 3]"));
    user.clicks((8, 3)).sees("Portal 1").sees("one_way");
}

#[test]
fn a_drag_makes_a_thin_wall_and_the_same_again_takes_it_away() {
    let mut user = editor();
    user.keys("h").drags((7, 1), (8, 2)).sees("▁▁▁▁").sees("▔▔▔▔");
    let open = |user: &User| {
        [7, 8, 9].map(|x| (can_step(user, (x, 1), (x, 2)), can_step(user, (x, 2), (x, 1))))
    };
    assert_eq!(open(&user), [(false, false), (false, false), (true, true)]);
    assert!(
        user.saved()
            .contains("k   = { kind = \"floor\",   gives = \"brass\" }   # under the mat\n")
    );
    assert_eq!(open(user.drags((7, 1), (8, 2))), [(true, true); 3]);
    assert_eq!(user.keys("u u").saved(), WRITTEN);
}

#[test]
fn a_one_way_door_and_a_row_of_arrows_run_the_way_of_the_drag() {
    let mut user = editor();
    user.keys("j").drags((6, 2), (7, 2)).sees("+→").drags((4, 3), (1, 3));
    assert!(can_step(&user, (6, 2), (7, 2)) && !can_step(&user, (7, 2), (6, 2)));
    assert!(user.saved().contains("\n#.←←←.#"));
    user.clicks((10, 3)).keys("b");
    assert!(user.stage().level().tile(Cell::new(10, 3)).bars(Side::Bottom));
}

#[test]
fn water_that_is_given_a_side_keeps_its_cost_for_whoever_swims() {
    let mut user = editor();
    user.keys("h").drags((2, 2), (3, 2));
    let own = user.stage().navigator().pathfinder_for(&user.stage().route_options()).unwrap();
    assert_eq!([2, 3].map(|x| own.grid().tile(Cell::new(x, 2)).cost()), [0.5; 2]);
}

#[test]
fn keys_and_doors_are_chosen_from_a_list() {
    let mut user = editor();
    user.keys("y").clicks((6, 2)).keys("1").sees("+B");
    user.clicks((6, 1)).keys("2").sees("needs the key iron").sees("+I");
    user.clicks((3, 3)).keys("2").sees("♀I").keys("x").does_not_see("♀I");
    // Floor is still plain floor, though the legend has floor with a key on it.
    user.keys("# .").does_not_see("gives");
    assert_eq!(user.keys("u u u u u u").saved(), WRITTEN);
}

#[test]
fn smoke_is_drawn_and_cleared_and_leaves_an_agent_where_it_is() {
    let mut user = editor();
    user.keys("c").drags((1, 1), (4, 1)).sees("§§§§");
    assert!(user.stage().level().tile(Cell::new(1, 1)).is_opaque());
    assert!(user.saved().contains("at    = [1, 1]\n"));
    assert!(user.drags((1, 1), (4, 1)).does_not_see("§").saved().contains("\n#.....#.....#\n#.~~"));
}

#[test]
fn an_agents_costs_keys_and_errand_need_little_typing() {
    let mut user = editor();
    user.keys("a i").clicks_on("costs").keys("3").answers("no").keys("Esc");
    let file = user.saved();
    assert!(file.contains("'~' = 0.5") && file.contains("\"+\" = false"), "{file}");
    assert!(file.contains("}   # it swims\n"), "{file}");
    user.keys("i k e y s Enter 1 Esc i").clicks_on("turn_cost").answers("0.5");
    user.keys("Esc e").clicks((4, 1)).clicks((11, 1)).clicks((9, 3)).keys("x");
    let file = user.saved();
    for line in ["keys = [\"brass\"]", "turn_cost = 0.5", "via = [[4, 1]]", "goal = [11, 1]"] {
        assert!(file.contains(line), "{file}");
    }
    assert_eq!(user.waits(4.0).cell(), (11, 1));
}

#[test]
fn stairs_that_are_drawn_on_a_rooms_name_replace_it() {
    let mut user = User::with_file("##########\n#.(Hall)@#\n#........#\n##########\n");
    user.keys("e Left Left Left >").sees("No longer named: Hall");
    assert!(user.saved().contains("#....>..@#"), "{}", user.file());
}

#[test]
fn the_editor_says_how_stairs_are_made() {
    let mut user = User::with_file("@....#.....\n.....#.....\n");
    user.keys("e").sees("g stairs").keys("0").sees("stairs up").sees("stairs down");
    user.clicks_on("stairs up").clicks((3, 0)).sees("To make stairs lead somewhere, press g.");
    user.keys("g").clicks((3, 0)).clicks((7, 0));
    user.sees("≡a").does_not_see("name it");
    user.clicks((3, 1)).clicks((9, 1)).sees("∩b").sees("For stairs, press n and name it stairs.");
    user.keys("n").answers("stairs").sees("≡b");
}
