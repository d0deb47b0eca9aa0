//! One level in all the forms that people write, and the files of version 1.

use bungalow::formats::{self, Bundled, ReadOptions};
use bungalow::grid::{Cell, Kind};
use bungalow::level::Mode;
use proptest::prelude::*;

use crate::support::{level, seeded, walled};

/// How the cells are drawn: a wall, a floor, what lies between cells, and about each row.
#[rustfmt::skip]
const DRAWINGS: &[(&str, &str, &str, &str, &str)] = &[
    ("#", ".", "", "", ""), ("#", " ", "", "", ""), ("X", ".", "", "", ""), ("█", " ", "", "", ""),
    ("*", "·", "", "", ""), ("#", ".", " ", "", ""), ("#", ".", "", "    ", "  "), ("#", ".", "", "\t", ""),
    ("1", "0", "", "", ""), ("1", "0", ",", "", ""), ("1", "0", " ", "", ""), ("1", "0", "\t", "", ""),
    ("1", "0", ";", "", ""), ("1", "0", ", ", "[", "],"),
];

/// What comes before the grid and after it.
const FRAMES: &[(&str, &str)] = &[
    ("", ""),
    ("\n\n", "\n\n\n"),
    ("My first level\n\n", "\n"),
    ("# Notes\n\nThe ground floor:\n\n```text\n", "\n```\n\nThat is all.\n"),
    ("", "\n\n# Some settings\n[map]\nname = \"Mine\"\n"),
];

fn encode(text: &str, encoding: usize) -> Vec<u8> {
    let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match encoding {
        0 => text.into(),
        1 => format!("\u{feff}{text}").into(),
        2 => marked().flat_map(u16::to_le_bytes).collect(),
        _ => marked().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_form_of_a_level_reads_the_same(
        rows in walled("....#"),
        (wall, floor, between, left, right) in prop::sample::select(DRAWINGS),
        (above, below) in prop::sample::select(FRAMES),
        line_end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        encoding in 0..4usize,
    ) {
        let draw = |row: &String| format!("{left}{}{right}", row.chars().map(|glyph| if glyph == '#' { wall } else { floor }).collect::<Vec<_>>().join(between));
        let text = format!("{above}{}{below}", rows.iter().map(draw).collect::<Vec<_>>().join("\n")).replace('\n', line_end);
        let opened = formats::read(encode(&text, encoding), &ReadOptions::default()).map_err(|error| TestCaseError::fail(format!("{text}\n{error}")))?;
        let grid = opened.navigator.grid();
        let row = |y| (0..grid.size().width()).map(|x| if grid.is_walkable(Cell::new(x, y)) { '.' } else { '#' }).collect::<String>();
        prop_assert_eq!((0..grid.size().height()).map(row).collect::<Vec<_>>(), rows, "{}", text);
    }

    #[test]
    fn no_bytes_make_the_reader_panic(
        map in prop::sample::select(Bundled::ALL),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&b"\0\n\r\t \"#()+,-.019=@A[]`{}\xc3\xff"[..])), 0..12),
        end in any::<prop::sample::Index>(),
    ) {
        let mut bytes = map.text.as_bytes().to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(end.index(2 * bytes.len()));
        match formats::read(bytes.clone(), &ReadOptions::default()) {
            Ok(opened) => prop_assert_eq!(opened.source.bytes(), bytes),
            Err(error) => prop_assert!(!error.to_string().contains(|glyph: char| glyph.is_control() && glyph != '\n')),
        }
    }
}

#[test]
fn in_a_maze_a_plus_is_a_corner_and_not_a_door() {
    let maze = level("+--+--+ / |     | / +  +  + / |  |  | / +--+--+");
    assert_eq!(
        (maze.tile(Cell::new(3, 2)).kind(), maze.to_grid().walkable_count()),
        (Kind::Wall, 13)
    );
}

#[test]
fn a_short_row_ends_in_void_and_a_word_is_a_label() {
    let level = level("######## / #.Hall.# / #..A / ########");
    assert_eq!(
        (level.tile(Cell::new(5, 2)).kind(), level.settings().waypoints.len()),
        (Kind::Void, 1)
    );
    assert_eq!(level.settings().labels[0].name(), "Hall");
}

#[test]
fn the_reader_says_how_it_took_each_glyph_and_can_be_overruled() {
    let read = |options| formats::read("#####\n#~~+#\n#.%.#\n#####".into(), &options).unwrap();
    let notes = read(ReadOptions::default()).notes.concat();
    assert!(
        ["`~`", "(2)", "`+` as door (1)", "`%` as wall (1)"]
            .iter()
            .all(|part| notes.contains(part)),
        "{notes}"
    );
    assert_eq!(
        read(ReadOptions::default().legend('%', Kind::Floor)).navigator.grid().walkable_count(),
        6
    );
}

#[test]
fn the_version_1_fixture_opens_whole() {
    let level = formats::parse(include_str!("../fixtures/version-1.map")).unwrap();
    let settings = level.settings();
    assert_eq!(
        (settings.name.as_deref(), level.size().to_string().as_str()),
        (Some("Two rooms"), "11x7")
    );
    assert_eq!(
        (level.tile(Cell::new(6, 3)).cost(), level.tile_name(Cell::new(6, 3))),
        (3.0, Some("rug"))
    );
    assert!(level.tile(Cell::new(1, 4)).is_locked());
    let counts = [
        settings.waypoints.len(),
        settings.rooms.len(),
        settings.links.len(),
        settings.routes.len(),
        settings.labels.len(),
    ];
    assert_eq!(counts, [6, 2, 1, 1, 1]);
    assert_eq!(settings.waypoint("C").unwrap().sway_y.unwrap().phase, 0.25);
    assert_eq!(
        settings.agents.iter().map(|agent| agent.mode).collect::<Vec<_>>(),
        [Mode::Walk, Mode::Patrol, Mode::Player]
    );
    assert_eq!(
        (settings.agents[1].fire.unwrap().delay, settings.agents[1].steer.turn),
        ([1.0, 3.0], 40.0)
    );
    assert_eq!(formats::parse(&formats::to_text(&level).unwrap()).unwrap(), level);
}

#[test]
fn a_size_a_name_or_a_rule_beside_the_outline_is_no_row() {
    for above in ["5 3", "7x3", "L1", "Cellar / ======", "-----"] {
        assert_eq!(
            level(&format!("{above} / ##### / #A.B# / ##### / -----")),
            level("##### / #A.B# / #####"),
            "{above}"
        );
    }
    assert_eq!(level("3 4 / 1 1 1 1 / 1 0 0 1 / 1 1 1 1").size().to_string(), "4x3");
}

#[test]
fn among_dots_a_space_is_part_of_a_name() {
    let level = level("############### / #A.Bedroom 2.B# / ###############");
    assert_eq!(
        (level.settings().labels[0].name(), level.to_grid().walkable_count()),
        ("Bedroom 2", 13)
    );
}

#[test]
fn glyphs_that_spell_a_fence_can_still_be_written() {
    let level = level("\"```.\"\n[legend]\n'`' = 'wall'");
    assert_eq!(formats::parse(&formats::to_text(&level).unwrap()).unwrap(), level);
}
