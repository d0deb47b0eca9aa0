//! The editor: a map before, keys and clicks, the map after.

use bungalow::level::Mode;
use bungalow::sim::State;

use super::{Gesture, User};

const ROOM: &str = "\
#########
#@......#
#.......#
#.......#
#########
";

const THREE: &str = "\
#############
#A.........B#
#...........#
#...........#
#.....@.....#
#...........#
#...........#
#C..........#
#############
";

fn editing(text: &str) -> User {
    let mut user = User::with_file(text);
    user.keys("e");
    user
}

fn links(user: &User) -> String {
    let navigator = user.stage().navigator();
    let name = |id| &navigator.waypoint(id).unwrap().name;
    let links = navigator.links_or_skeleton();
    let mut links: Vec<_> = links
        .iter()
        .map(|link| format!("{}{}{}", name(link.from), name(link.to), link.weight))
        .collect();
    links.sort();
    links.join(" ")
}

#[test]
fn tiles_are_typed_under_the_cursor() {
    let saved = editing(ROOM).keys("Right # Down + Down # Right ~").saved();
    assert_eq!(saved, "#########\n#@#.....#\n#.+.....#\n#.#~....#\n#########\n");
}

#[test]
fn each_tool_works_by_mouse_and_by_keys_alike() {
    let cases = [
        ("l", "#@.#....#\n#...##..#\n#.....#.#"),
        ("b", "#@.####.#\n#..#..#.#\n#..####.#"),
        ("s", "#@.####.#\n#..####.#\n#..####.#"),
    ];
    for (tool, rows) in cases {
        let expected = format!("#########\n{rows}\n#########\n");
        assert_eq!(editing(ROOM).keys(tool).drags((3, 1), (6, 3)).saved(), expected);
        assert_eq!(
            editing(ROOM)
                .keys(tool)
                .keys("Right Right Enter Right Right Right Down Down Enter")
                .saved(),
            expected
        );
    }
}

#[test]
fn a_fill_stops_at_other_tiles_and_a_drag_is_one_step() {
    let mut user = editing(ROOM);
    user.drags((4, 1), (4, 3)).keys("6 f").clicks((6, 2));
    assert_eq!(user.saved(), "#########\n#@..#~~~#\n#...#~~~#\n#...#~~~#\n#########\n");
    assert_eq!(user.keys("u Ctrl-Z").saved(), ROOM);
    assert!(user.keys("Ctrl-Y").saved().contains("#@..#...#"));
}

#[test]
fn the_authors_glyphs_comments_and_line_ends_stay() {
    let before = "My level\r\n\r\nXXXXX\r\nX@..X\r\nXXXXX\r\n\r\n# A note\r\n[map]\r\nname = 'Mine' # yes\r\n";
    assert_eq!(editing(before).keys("Right Right #").saved(), before.replace("X@..X", "X@.XX"));
}

#[test]
fn a_held_button_adds_one_waypoint() {
    let mut user = editing(ROOM);
    user.keys("w")
        .mouse(Gesture::Press, (3, 1))
        .mouse(Gesture::Drag, (4, 1))
        .mouse(Gesture::Drag, (5, 1))
        .mouse(Gesture::Release, (5, 1));
    assert_eq!(user.stage().level().settings().waypoints.len(), 1);
}

#[test]
fn renaming_moving_and_deleting_a_waypoint_keep_the_rest_consistent() {
    let tables = "[rooms]\nHall = \"A\"\n[links]\nB = { A = 2, C = 1 }\n[[agents]]\nname = \"cat\"\nat = \"C\"\ngoal = \"A\"\n";
    let mut user = editing(&[THREE, tables].concat());
    let saved = user.keys("w").drags((1, 1), (2, 2)).keys("n").answers("Z").saved();
    assert!(
        saved.contains("#.Z.")
            && saved.contains("Hall = \"Z\"")
            && saved.contains("Z = 2")
            && saved.contains("goal = \"Z\""),
        "{saved}"
    );
    let saved = user.keys("x").saved();
    assert!(!saved.contains('Z') && saved.contains("goal = [2, 2]"), "{saved}");
}

#[test]
fn a_link_snaps_asks_for_its_weight_and_writes_out_the_others() {
    let mut user = editing(THREE);
    user.keys("k")
        .drags((1, 1), (9, 2))
        .sees("The weight of A → B")
        .answers("-1")
        .sees("0 or more")
        .answers("3");
    assert_eq!(links(&user), "AB3 AC1 BA1 BC1 CA1 CB1");
    assert!(user.saved().contains("A = { B = 3, C = 1 }"));
}

#[test]
fn a_link_to_nowhere_or_to_its_start_comes_to_nothing() {
    let mut user = editing(THREE);
    user.keys("k").drags((1, 1), (7, 5)).drags((1, 1), (2, 1)).does_not_see("The weight");
    assert!(!user.stage().document.is_edited());
    let mut user = editing(&[ROOM, "[map]\nfind = false\n"].concat());
    assert!(
        !user
            .keys("k")
            .drags((2, 2), (6, 2))
            .does_not_see("The weight")
            .stage()
            .document
            .is_edited()
    );
}

#[test]
fn a_link_is_reversed_doubled_weighed_and_deleted() {
    let mut user = editing(&[THREE, "[links]\nA = { B = 2 }\nB = {}\nC = {}\n"].concat());
    user.keys("k").clicks((6, 1));
    assert_eq!(links(user.keys("v")), "BA2");
    assert_eq!(links(user.keys("W").answers("5")), "BA5");
    assert_eq!(links(user.keys("V")), "AB5 BA5");
    assert_eq!(links(user.keys("x").clicks_on("link B → A")), "AB5");
}

#[test]
fn a_wall_over_a_link_is_marked_and_found_at_once() {
    let mut user = editing(&[THREE, "[links]\nA = { B = 2 }\n"].concat());
    assert_eq!(user.clicks((6, 1)).keys("k").character((6, 1)).symbol(), "×");
    user.keys("!").sees("link-blocked").keys("Enter");
    assert_eq!(user.stage().cursor, Some(bungalow::grid::Cell::new(6, 1)));
}

#[test]
fn a_wall_is_not_built_on_a_waypoint() {
    let mut user = editing(THREE);
    assert!(
        user.keys("l")
            .drags((1, 1), (3, 1))
            .sees("A waypoint keeps its floor")
            .saved()
            .contains("#A##....")
    );
}

#[test]
fn a_dropped_agent_sets_off_near_a_waypoint_and_stands_elsewhere() {
    let mut user = editing(&[THREE, "[[agents]]\nname = \"you\"\nmode = \"walk\"\n"].concat());
    user.keys("a").drags((6, 4), (8, 6)).waits(1.0);
    assert_eq!((user.cell(), user.stage().agent().state()), ((8, 6), State::Idle));
    assert_eq!(user.drags((8, 6), (10, 2)).cell(), (11, 1));
    assert_eq!(user.waits(0.2).stage().agent().state(), State::Moving);
}

#[test]
fn the_form_sets_and_refuses_values() {
    let mut user = editing(ROOM);
    user.keys("i")
        .clicks_on("speed")
        .answers("fast")
        .sees("must be")
        .answers("3")
        .clicks_on("goal")
        .answers("5,2")
        .keys("Esc");
    let saved = user.saved();
    assert!(saved.contains("speed = 3") && saved.contains("goal = [5, 2]"), "{saved}");
    assert_eq!(user.waits(3.0).cell(), (5, 2));
}

#[test]
fn a_house_with_a_patrol_is_built_from_nothing() {
    let mut user = User::in_folder(tempfile::TempDir::new().unwrap().into());
    user.sees("New map?")
        .keys("y")
        .clicks_on("line")
        .drags((8, 1), (8, 17))
        .clicks_on("door")
        .clicks((8, 4));
    user.clicks((8, 4)).keys("p 3").clicks((8, 5)).keys("Left R").answers("Study");
    user.clicks_on("a agent").clicks((3, 3)).clicks_on("t patrol").clicks((3, 3)).clicks((20, 3));
    assert_eq!(user.stage().agent().mode(), Mode::Patrol);
    assert!(user.waits(3.0).cell().0 > 8);
    let level = bungalow::formats::parse(&user.saved()).unwrap();
    assert_eq!(
        level.settings().agents.iter().map(|agent| agent.name.as_str()).collect::<Vec<_>>(),
        ["you", "guard"]
    );
    assert_eq!(level.settings().rooms[0].name, "Study");
}

#[test]
fn the_level_is_resized_cleared_and_its_rooms_ordered() {
    let mut user = User::with_file(bungalow::formats::Bundled::ALL[0].text);
    user.keys("e m o 5 Esc Esc").sees("[1] Kitchen").sees("[2] Bathroom");
    user.keys("e m s").answers("5000x2").sees("4096").answers("30x20").keys("m c");
    assert_eq!(
        (
            user.stage().level().size().to_string().as_str(),
            user.stage().level().settings().waypoints.len()
        ),
        ("30x20", 0)
    );
    assert_eq!(user.keys("u u u").saved(), bungalow::formats::Bundled::ALL[0].text);
}

#[test]
fn a_new_door_is_routed_through_after_the_found_waypoints_are_adopted() {
    let mut user = editing(
        "############# / #...#...#...# / #.@.+...#...# / #...#...#...# / #############"
            .replace(" / ", "\n")
            .as_str(),
    );
    user.keys("m a 3").clicks((8, 2)).keys("Esc 3").waits(3.0).sees("Arrived in Room 3");
}

#[test]
fn painting_over_a_label_says_so() {
    editing("########\n#@Hall.#\n########\n").keys("Right #").sees("No longer named: Hall");
}
