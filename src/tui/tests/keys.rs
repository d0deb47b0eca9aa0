//! The table of keys, its page in the manual, and what the first release's keys did.

use std::collections::HashSet;

use bungalow::grid::Cell;
use bungalow::level::AgentSpec;

use super::{Key, User};
use crate::tui::action::Context;
use crate::tui::keys::{self, Binding};
use crate::tui::stage::Layer;

const CONTEXTS: [Context; 8] = [
    Context::Watching,
    Context::Playing,
    Context::Editing,
    Context::Rewinding,
    Context::Inspecting,
    Context::Comparing,
    Context::CrowdPlan,
    Context::ChoosingWalls,
];

#[test]
fn no_key_has_two_meanings() {
    for context in CONTEXTS {
        let mut seen = HashSet::new();
        for key in keys::bindings(context).flat_map(Binding::keys) {
            assert!(seen.insert(key), "{key} in {context:?}");
        }
    }
}

#[test]
fn every_key_in_the_table_can_be_pressed_and_has_an_action() {
    for context in CONTEXTS {
        for key in keys::bindings(context).flat_map(Binding::keys) {
            assert_eq!(Key::named(&key.to_string()), key);
            assert!(keys::action(context, key).is_some(), "{key} in {context:?}");
        }
    }
}

/// The names of the views that have a binding, or of those that don't.
fn views(binding: &Binding, has_it: bool) -> Vec<&'static str> {
    let has = |context| keys::bindings(context).any(|other| std::ptr::eq(other, binding));
    CONTEXTS.into_iter().filter(|&context| has(context) == has_it).map(Context::name).collect()
}

/// Each binding once: those of every view, those of several, and then each view's own.
fn tables() -> String {
    let row = |binding: &Binding| {
        format!("| `{}` | {} |", binding.label().replace('|', "\\|"), binding.help)
    };
    let plain = |title: &str, context, count| {
        let own = keys::bindings(context).filter(|binding| views(binding, true).len() == count);
        let rows: Vec<_> = own.map(row).collect();
        let title = title[..1].to_uppercase() + &title[1..];
        let table = format!("\n## {title}\n\n| Key | Does |\n| --- | --- |\n{}\n", rows.join("\n"));
        if rows.is_empty() { String::new() } else { table }
    };
    let mut shared = Vec::new();
    for binding in CONTEXTS.into_iter().flat_map(keys::bindings) {
        let line = match (&views(binding, true)[..], &views(binding, false)[..]) {
            ([_], _) | (_, []) => continue,
            (_, without @ ([_] | [_, _] | [_, _, _])) => format!("all but {}", without.join(", ")),
            (with, _) => with.join(", "),
        };
        let line = format!("{} {line} |\n", row(binding));
        if !shared.contains(&line) {
            shared.push(line);
        }
    }
    let several = "\n## Several views\n\n| Key | Does | Views |\n| --- | --- | --- |\n";
    let own = CONTEXTS.map(|context| plain(context.name(), context, 1)).concat();
    [&plain("every view", Context::Watching, CONTEXTS.len()), several, &shared.concat(), &own]
        .concat()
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
            let context = CONTEXTS.into_iter().find(|it| format!("{it:?}") == view).unwrap();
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
        ("o", "t Table; l Links; h Traffic; s Sight; u Unwatched; f Findings; d Distances"),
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
