//! Whole screens as text, and the look on every kind of terminal.

use std::collections::HashSet;

use bungalow::formats::Bundled;
use insta::assert_snapshot;
use ratatui::layout::Rect;
use ratatui::style::Color;

use super::User;
use crate::tui::Look;

fn look(variables: &'static [(&str, &str)]) -> Look {
    Look::of(|name| {
        variables.iter().find(|pair| pair.0 == name).map_or("", |pair| pair.1).to_owned()
    })
}

#[test]
fn the_first_screen() {
    assert_snapshot!(User::bundled("bungalow").screen());
}

#[test]
fn the_table_and_the_links() {
    assert_snapshot!(User::bundled("bungalow").keys("5 o t o l").screen());
}

#[test]
fn the_editor() {
    assert_snapshot!(User::bundled("bungalow").keys("e").screen());
}

#[test]
fn a_game_in_ascii_without_colour() {
    let look = look(&[("NO_COLOR", "1")]).in_ascii();
    assert_snapshot!(User::with_look("night-watch", look).waits(0.1).screen());
}

#[test]
fn the_manor() {
    assert_snapshot!(User::bundled("manor").waits(0.1).screen());
}

#[test]
fn the_manor_in_ascii_without_colour() {
    let look = look(&[("NO_COLOR", "1")]).in_ascii();
    assert_snapshot!(User::with_look("manor", look).keys("o s").screen());
}

#[test]
fn colours_are_only_those_that_the_terminal_has() {
    let colours = |variables| {
        let frame = User::with_look("bungalow", look(variables)).keys("1 o h").frame();
        frame.content.iter().flat_map(|cell| [cell.fg, cell.bg]).collect::<HashSet<_>>()
    };
    assert_eq!(
        colours(&[("NO_COLOR", "1"), ("COLORTERM", "truecolor")]),
        HashSet::from([Color::Reset])
    );
    assert!(
        colours(&[("TERM", "xterm-256color")])
            .iter()
            .all(|colour| matches!(colour, Color::Indexed(16..)))
    );
    assert!(
        colours(&[("TERM", "xterm")])
            .iter()
            .all(|colour| !matches!(colour, Color::Indexed(_) | Color::Rgb(..)))
    );
}

#[test]
fn ascii_is_ascii_in_every_view() {
    for map in Bundled::maps_and_games() {
        for keys in ["1 o l o s", "z", "i End", "c", "e k", "?", "A o h", ". . ,"] {
            let screen = User::with_look(map.name, Look::default().in_ascii()).keys(keys).screen();
            assert!(screen.is_ascii(), "{screen}");
        }
    }
}

#[test]
fn every_small_size_is_survived_in_every_view() {
    for keys in ["1", "o t o l", "z", "i", "c", "e", "?", "e R", "g", "\\", ". . ,"] {
        let mut user = User::bundled("bungalow");
        user.keys(keys);
        for (width, height) in
            (0..12).chain([23, 56]).flat_map(|width| (0..9).map(move |height| (width, height)))
        {
            user.area = Rect::new(0, 0, width, height);
            assert_eq!(user.frame().area, user.area);
        }
    }
}

#[test]
fn cells_are_narrow_where_that_makes_the_level_fit() {
    let row = format!("{}\n", "#".repeat(50));
    User::with_file(format!("{row}#@{}#\n{row}", ".".repeat(47)))
        .sees(&format!(" {}\n", "█".repeat(50)));
}

#[test]
fn a_wide_name_keeps_the_columns_and_a_control_character_never_shows() {
    let mut user = User::with_file(
        "#######\n#.A..@#\n#######\n[map]\nname = \"a\\u202eb\"\n[rooms]\n\"台所\" = \"A\"\n",
    );
    let screen = user.sees("[1] 台").screen();
    assert!(!screen.contains('\u{202e}'), "{screen}");
}

#[test]
fn a_name_whose_characters_widen_each_other_is_cut_to_its_columns() {
    let suns = "☀\u{fe0f}".repeat(40);
    let mut user = User::with_file(format!("@..\n\n[[agents]]\nname = \"{suns}\"\n"));
    user.area = Rect::new(0, 0, 120, 36);
    user.sees("Agents");
    // Each is two columns wide, and the mark takes one.
    assert_eq!(crate::tui::paint::clipped(&suns, 7), "☀\u{fe0f}".repeat(3) + "…");
}
