//! The table of keys, its page in the manual, and what the first release's keys did.

use std::collections::HashSet;

use bungalow::grid::Cell;
use bungalow::level::AgentSpec;

use super::{Key, User};
use crate::tui::action::Context;
use crate::tui::keys::{self, ALL, Binding};
use crate::tui::stage::Layer;

#[test]
fn no_key_has_two_meanings() {
    for context in ALL {
        let mut seen = HashSet::new();
        for &key in keys::bindings(context).flat_map(|it| it.keys) {
            assert!(seen.insert(key), "{key} in {context:?}");
        }
    }
}

#[test]
fn every_key_in_the_table_can_be_pressed_and_has_an_action() {
    for context in ALL {
        for &key in keys::bindings(context).flat_map(|it| it.keys) {
            assert_eq!(Key::named(&key.to_string()), key);
            assert!(keys::action(context, key).is_some(), "{key} in {context:?}");
        }
    }
}

/// The views that have a binding, in words.
fn views(binding: &Binding) -> String {
    let (with, without): (Vec<_>, Vec<_>) =
        ALL.into_iter().partition(|it| binding.contexts.contains(it));
    let names =
        |all: Vec<Context>| all.into_iter().map(Context::name).collect::<Vec<_>>().join(", ");
    match without.len() {
        0 => "all".to_owned(),
        1..=3 => format!("all but {}", names(without)),
        _ => names(with),
    }
}

/// A table for each topic. Its views are said once if they are the same for all its keys.
fn tables() -> String {
    let table = |rows: &[Binding]| {
        let is_uniform = rows.iter().all(|it| it.contexts == rows[0].contexts);
        let row = |it: &Binding| {
            let views = if is_uniform { String::new() } else { format!(" {} |", views(it)) };
            format!("| `{}` | {} |{views}\n", it.label().replace('|', "\\|"), it.help)
        };
        let head = if is_uniform {
            format!(" ({})\n\n| Key | Does |\n| --- | --- |", views(&rows[0]))
        } else {
            "\n\n| Key | Does | Views |\n| --- | --- | --- |".to_owned()
        };
        format!("\n## {}{head}\n{}", rows[0].topic, rows.iter().map(row).collect::<String>())
    };
    keys::BINDINGS.chunk_by(|a, b| a.topic == b.topic).map(table).collect()
}

/// `UPDATE_DOCS=1 cargo test` rewrites the page.
#[test]
fn the_page_of_keys_is_the_table_of_keys() {
    const MARK: &str = "<!-- The rest is made from src/tui/keys.rs. -->\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let fresh = [page.split(MARK).next().unwrap(), MARK, &tables()].concat();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &fresh).unwrap();
    } else {
        assert_eq!(page, fresh);
    }
}

/// Each line of the file is some views, a colon, and keys with the actions that they had there.
#[test]
fn every_key_of_the_first_release_has_the_action_that_it_had() {
    for line in include_str!("keys-0.1.txt").lines() {
        let (views, pairs) = line.split_once(": ").unwrap();
        for view in views.split(' ') {
            let context = ALL.into_iter().find(|it| format!("{it:?}") == view).unwrap();
            for (key, action) in pairs.split("; ").map(|pair| pair.split_once(' ').unwrap()) {
                let now = keys::action(context, Key::named(key)).map(|it| format!("{it:?}"));
                assert_eq!(now.as_deref(), Some(action), "{key} in {view}");
            }
        }
    }
}

/// Each menu as the keys that open it, and its items as a key and how the item's words begin.
#[test]
fn every_menu_of_the_first_release_has_the_keys_that_it_had() {
    #[rustfmt::skip]
    let menus = [
        ("o", "t Table; l Links; h Traffic; s Sight; u Unwatched; f Findings"),
        ("m", "1 table; 2 A*; 3 walk; 4 patrol; 5 linear; 6 potential; 7 crowd; 8 player"),
        ("M", "1 bungalow; 2 lesson; 3 maze; 4 figure-of-eight; 5 offices; 6 steering"),
        ("M", "7 night-watch; 8 open-sky; 9 rush-hour; f a file"),
        ("e m", "s Resize; n Start anew; t Title; d Diagonals; o Order; a Adopt; f Find"),
        ("e m", "c Clear; y Redo; S Save as"),
        ("e 0", "1 wall; 2 floor; 3 door; 4 window; 5 furniture; n a new tile"),
        ("e Right ~ q", "y Save them; n Throw them away; c Cancel; Ctrl-C Quit"),
        ("e Right ~ Esc E", "y Save, and open it; c Cancel"),
    ];
    for (way_in, items) in menus {
        let screen = User::with_file("@.....\n").keys(way_in).screen();
        let words = screen.split_whitespace().collect::<Vec<_>>().join(" ");
        for item in items.split("; ") {
            assert!(words.contains(&format!(" {item}")), "no `{item}` in\n{screen}");
        }
    }
}

#[test]
fn the_agent_tool_adds_a_guard_that_sees_nothing() {
    let mut user = User::with_file("@.....\n");
    user.keys("e G a").clicks((4, 0));
    let mut plain = AgentSpec::new("guard", Cell::new(4, 0));
    plain.speed = 5.0;
    assert_eq!(user.stage().level().settings().agents[1], plain);
}

#[test]
fn sight_starts_on_only_with_hunters_and_comes_on_with_a_new_guard() {
    let has_sight = |user: &mut User| user.stage().layers.has(Layer::Sight);
    assert!(has_sight(&mut User::bundled("night-watch")));
    let mut user = User::with_file("@.....\n");
    assert!(!has_sight(&mut user) && has_sight(user.keys("o s")));
    assert!(!has_sight(user.keys("o s e Right ~")));
    assert!(has_sight(user.keys("G").clicks((4, 0))));
}

#[test]
fn a_link_is_edited_with_any_tool_in_hand() {
    let mut user = User::with_file("@A...B\n\n[links]\nA = { B = 2 }\nB = {}\n");
    user.keys("e Right Right i").sees("link A → B, weight 2").keys("Esc x");
    assert!(user.sees("Deleted link A → B").saved().contains("A = {}"));
}
