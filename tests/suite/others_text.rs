//! Text levels as other people's tools and programs have them.

use bungalow::formats::{self, ReadOptions};
use bungalow::grid::{Cell, Kind};
use bungalow::level::Edit;
use proptest::prelude::*;

use crate::support::{Seen, case, level, opening, opening_file, seeded, walled};

const ROOM: &str = "##### / #...# / #####";

fn open(text: &str) -> Result<Seen, String> {
    opening(text.replace(" / ", "\n"), &ReadOptions::default())
}

#[track_caller]
fn opens_as(text: &str, picture: &str) -> Seen {
    let seen = open(text).unwrap_or_else(|error| panic!("{text}\n{error}"));
    assert_eq!(seen.picture, picture, "{text}\n{}", seen.notes);
    seen
}

fn open_case(name: &str, options: ReadOptions) -> Result<Seen, String> {
    opening_file(&case("text").join(name), options)
}

#[test]
fn the_cases_open_as_they_are_drawn() {
    for (name, picture, note) in [
        ("pellets.lay", "######### / #.......# / #########", "space as floor (1)"),
        ("open-edge.txt", ".... / ###. / ....", "space as floor"),
        ("open-edge-last-row.txt", "#.#.# / #.#.# / .....", "space as floor"),
        ("header.cub", "###### / #....# / #....# / ######", "dropped 6 lines"),
        ("in-code.lua", "####### / #.....# / #.....# / #######", "dropped 3 lines"),
        ("rows-in-object.json", ROOM, "dropped"),
        ("two-levels.xsb", ROOM, "--level picks one, from 0 to 1"),
        ("windows-1252.map", ROOM, "windows-1252"),
    ] {
        let seen = open_case(name, ReadOptions::default()).unwrap();
        assert!(seen.picture == picture && seen.notes.contains(note), "{name}: {seen:?}");
    }
    let second = open_case("two-levels.xsb", ReadOptions::default().level("1")).unwrap();
    assert_eq!(second.picture, "###### / #....# / ######");
    let third = open_case("two-levels.xsb", ReadOptions::default().level("2"));
    assert!(third.unwrap_err().contains("from 0 to 1"));
}

#[test]
fn names_keep_every_letter() {
    let navigator = |name| open_case(name, ReadOptions::default()).unwrap().navigator;
    assert_eq!(navigator("windows-1252.map").rooms()[0].name, "Chef’s café");
    assert_eq!(
        navigator("u2028-in-name.map").level().settings().name.as_deref(),
        Some("a\u{2028}b")
    );
}

#[test]
fn what_needs_a_meaning_is_one_question_that_the_legend_answers() {
    let (floor, wall) = (Kind::Floor, Kind::Wall);
    let cases: [(_, &[_], _); 3] = [
        (
            "letter-rows.txt",
            &[("a", floor), ("b", floor), ("c", wall), ("d", floor)],
            "...#. / ...#. / .#... / ..#..",
        ),
        ("ros-values.csv", &[("100", wall), ("-1", Kind::Void)], "#### / #.## / #.## / ####"),
        ("words.tsv", &[("F", floor), ("DR", Kind::Door), ("SU", floor)], "..... / ..#.."),
    ];
    for (name, answers, picture) in cases {
        let question = open_case(name, ReadOptions::default()).unwrap_err();
        let is_asked = |(cell, _): &(&str, _)| question.contains(&format!("--legend {cell}="));
        assert!(
            question.matches("error").count() == 1 && answers.iter().all(is_asked),
            "{question}"
        );
        let options = answers
            .iter()
            .fold(ReadOptions::default(), |all, &(cell, kind)| all.legend(cell, kind));
        let seen = open_case(name, options).unwrap();
        assert_eq!(seen.picture, picture);
        assert!(seen.navigator.level().settings().labels.is_empty());
    }
}

#[test]
fn the_line_to_paste_is_safe_in_a_shell() {
    let question = open("###### / #$'`;# / #....# / ######").unwrap_err();
    let line = r"--legend '$=floor' --legend ''\''=floor' --legend '`=floor' --legend ';=floor'";
    assert!(question.contains(line), "{question}");
}

#[test]
fn spaces_among_the_floor_are_floor_and_rock_is_not() {
    #[rustfmt::skip]
    let cases = [
        // Outside a Sokoban level, and inside it.
        ("  #### / ###  # / #@$ .# / ######", "###### / ###..# / #....# / ######"),
        // Rock round a dungeon, and in the middle of it.
        ("   ....   \n ........ \n   ..  .. ", "##....## / ........ / ##..##.."),
        ("####### / #.....# / #.###.# / #.# #.# / #.###.# / #.....# / #######",
         "####### / #.....# / #.###.# / #.###.# / #.###.# / #.....# / #######"),
        // A tunnel at the edge, among pellets.
        ("####### /   ...   / #.....# / #######", "####### / ....... / #.....# / #######"),
        // An editor has taken the trailing spaces off.
        ("##### / A / #####", "##### / ..... / #####"),
        // The open edge is on the left, or on top.
        ("   A /  ### /    B", ".... / .### / ...."),
        ("     \n# # #\n#A#B#", "..... / #.#.# / #.#.#"),
        // A door in the wall does not make an indent floor.
        ("    ##### /     A   # /     #####", "##### / ....# / #####"),
    ];
    for (text, picture) in cases {
        opens_as(text, picture);
    }
}

#[test]
fn code_and_headers_around_a_grid_are_dropped_with_a_note() {
    for text in [
        "import os / DIRS = [(0, 1), (1, 0), (0, -1), (-1, 0)] / MAP = [ /     '#####',  # top /     '#...#', /     '#####', / ] / print(MAP)",
        "maze = \"\"\"##### / #...# / #####\"\"\" / solve(maze)",
        "const maze = ` / ##### / #...# / ##### / `; / run(maze);",
        "wstring map; / map += L\"#####\"; / map += L\"#...#\"; / map += L\"#####\";",
        "int world[3][5] = { /   {1,1,1,1,1}, /   {1,0,0,0,1}, /   {1,1,1,1,1} / };",
        "tiles = [1, 1, 1, 1, 1, /          1, 0, 0, 0, 1, /          1, 1, 1, 1, 1]",
        r######"{"name": "One", "tags": ["easy", "tutorial"], "map": "#####\n#...#\n#####"}"######,
        r#"{"size": [5, 3], "grid": [[1,1,1,1,1],[1,0,0,0,1],[1,1,1,1,1]]}"#,
        "[Level 1] / par=3 / ##### / #...# / #####",
        "NAME: cell / MAP / ##### / #...# / ##### / ENDMAP",
        "NO ./n.xpm / F 20,20,20 / 11111 / 10001 / 11111",
        "=== Level 1 === / ##### / #...# / ##### / Author: nobody",
        ",0,1,2,3,4 / 0,1,1,1,1,1 / 1,1,0,0,0,1 / 2,1,1,1,1,1",
        "My level,,,, / 1,1,1,1,1 / 1,0,0,0,1 / 1,1,1,1,1",
    ] {
        assert!(opens_as(text, ROOM).notes.contains("dropped"), "{text}");
    }
    assert!(open(r#"{"width": 2, "data": [1, 0, 0, 1]}"#).unwrap_err().contains("no grid"));
}

#[test]
fn a_line_that_could_be_a_row_is_kept_or_asked_about() {
    assert!(
        open("Cave / .#.. / ..#. / ....").unwrap_err().contains("a row of the grid, or a title")
    );
    opens_as(".A.Kitchen / .#..#..... / ..........", ".......... / .#..#..... / ..........");
    assert!(open("### / #.# / #.# /  / ###").unwrap_err().contains("is parted from it"));
    assert!(open("[[1,n/a,1,1,1,1], [1,0,0,0,0,1], [1,1,1,1,1,1]]").unwrap_err().contains("`n/a`"));
    opens_as("\"1\",\"1\",\"1E+00\" / \"1\",\"0\",\"1\"", "### / #.#");
    opens_as("A / ### / B..", ".## / ### / ...");
    assert!(open("  $ $ / ##### / #...#").unwrap_err().contains("`$`"));
}

#[test]
fn a_matrix_may_have_a_blank_line_or_an_empty_row() {
    let tall = "### / #.# / #.# / ###";
    assert!(opens_as("1,1,1 / 1,0,1 / 1,0,1 /  / 1,1,1", tall).notes.contains("blank line"));
    opens_as("1,1,1 / 1,0,1 /  / 1,0,1 / 1,1,1", tall);
    opens_as("1,1,1,1 / , , , / 1,0,0,1 / 1,1,1,1", "#### / .... / #..# / ####");
    let two = opens_as("1,1,1 / 1,0,1 / 1,1,1 /  / 1,1,1 / 1,0,1 / 1,1,1", "### / #.# / ###");
    assert!(two.notes.contains("first of 2"));
}

#[test]
fn the_flags_that_are_offered_give_wall_and_floor_and_several_rows() {
    for (text, picture) in [
        (".??. / .... / .?..", ".##. / .... / .#.."),
        ("7,7,7 / 7,8,7 / 7,8,7 / 7,7,7", "### / #.# / #.# / ###"),
        ("5,-1,-1 / 0,-1,12 / 5,-1,-1", "#.. / #.# / #.."),
    ] {
        let text = text.replace(" / ", "\n");
        let error = formats::parse(&text).unwrap_err();
        let offered = error.problems().iter().filter_map(formats::Problem::legend_guess);
        let options =
            offered.fold(ReadOptions::default(), |all, (cell, kind)| all.legend(cell, kind));
        assert_eq!(opening(text, &options).unwrap().picture, picture);
    }
    assert!(!open("#..??..#").unwrap_err().contains("--legend"));
}

#[test]
fn storeys_stay_one_level_where_the_settings_speak_of_them() {
    let storeys = "##### / #.A.# / ##### /  / ##### / #.B.# / #####";
    assert!(opens_as(storeys, ROOM).notes.contains("first of 2"));
    opens_as(&format!("{storeys} / [rooms] / Attic = 'B'"), &format!("{ROOM} / ##### / {ROOM}"));
}

#[test]
fn a_remark_in_the_margin_is_no_room_and_outlives_a_save() {
    for text in [
        "#####  <- north wall\n#...#  the only room\n#####\n",
        "#####   # = wall\n#   #   (small)\n#####\n",
        "           #####\nKitchen -> #...#\n           #####\n",
    ] {
        let seen = opens_as(text, ROOM);
        assert!(seen.notes.contains("margin") && seen.navigator.rooms()[0].name == "Room 1");
        let (mut level, options) = (seen.navigator.level().clone(), ReadOptions::default());
        _ = level.apply(Edit::paint(&level, [Cell::new(2, 2)], '+')).unwrap();
        let saved = formats::read(text.into(), &options).unwrap().source.with_level(&level);
        assert_eq!(saved.unwrap(), format!("{}##+##\n", &text[..text.len() - 6]).as_bytes());
    }
}

#[test]
fn with_a_version_nothing_is_guessed() {
    let seen = opens_as(
        "#####  note / #. .# / #####\n[map]\nversion = 1",
        "#######.... / #.#.####### / ###########",
    );
    assert_eq!(seen.navigator.level().settings().labels[0].name(), "note");
}

#[test]
fn a_capital_that_is_a_tile_is_pointed_out() {
    let seen = open("########### / #.Kitchen.# / ###########\n[legend]\nK = 'furniture'").unwrap();
    assert!(seen.notes.contains("`K` is a tile") && seen.notes.contains("(Kitchen)"), "{seen:?}");
}

#[test]
fn a_known_kind_of_file_is_called_by_its_name() {
    let export = formats::to_json(&open(ROOM).unwrap().navigator, None).unwrap();
    for (file, name) in [
        (&b"\x89PNG\r\n\x1a\n\0\0"[..], "PNG"),
        (b"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "Unity"),
        (b"RSRC\0\0", "binary scene"),
        (br#"{"ogmoVersion":"3.4.0","layers":[]}"#, "Ogmo"),
        (b"<?xml version=\"1.0\"?>\n<tileset name=\"t\"/>", "Tiled tileset"),
        (b"type octile-corner\nheight 1\nwidth 1\nmap\n.", "octile-corner"),
        (export.as_bytes(), "export"),
    ] {
        assert!(opening(file, &ReadOptions::default()).unwrap_err().contains(name), "{name}");
    }
}

#[test]
fn a_flag_that_has_no_effect_gets_a_note() {
    let options = ReadOptions::default().walls("Walls").level("2").legend('Q', Kind::Wall);
    let notes = opening("#.#", &options.legend('#', Kind::Floor)).unwrap().notes;
    let expected = ["--walls has no effect", "--level has no effect", "no cell holds: Q"];
    assert!(expected.iter().all(|note| notes.contains(note)), "{notes}");
}

#[test]
fn a_name_ends_at_the_same_cell_once_the_map_is_written_with_a_version() {
    let wall = "#".repeat(24);
    let drawn = level(&format!("{wall} / #.Hall aaaaaaab1cd.....# / {wall}"));
    assert_eq!(level(&bungalow::formats::to_text(&drawn).unwrap()), drawn);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pellets_make_no_difference_to_floor_that_can_be_reached(rows in walled("..  #")) {
        let (mixed, plain) = (level(&rows.join("\n")).to_grid(), level(&rows.join("\n").replace(' ', ".")).to_grid());
        for cell in plain.size().cells().filter(|&cell| mixed.is_walkable(cell)) {
            let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cell.offset(dx, dy));
            prop_assert!(sides.iter().all(|&side| mixed.is_walkable(side) == plain.is_walkable(side)));
        }
    }
}
