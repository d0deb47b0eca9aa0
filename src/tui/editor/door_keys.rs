//! Putting keys down, and making doors need them.

use bungalow::grid::{Cell, Keys, Kind};

use super::meanings::alter;
use crate::tui::dialogs::{Item, Menu, Prompt};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

const KEY_NAMES: [&str; 8] = ["brass", "iron", "silver", "gold", "copper", "ruby", "jade", "oak"];

/// Asks which key lies on floor, or which one a door needs. Anything else becomes a door.
pub(super) fn ask(stage: &Stage, cell: Cell) -> Next {
    let used: Vec<_> = stage.level().settings().legend.key_names(Keys::ALL).collect();
    let spare = KEY_NAMES.into_iter().find(|name| !used.contains(name));
    let items = used.iter().copied().chain(spare).enumerate().map(|(index, name)| {
        let (key, detail) = (name.to_owned(), if Some(name) == spare { "new" } else { "" });
        Item::new(Item::digit(index), name, move |stage| set(stage, cell, Some(&key)))
            .detail(detail)
    });
    let named = Item::new('n', "another name…", move |_| {
        let accept = move |name: &str, stage: &mut Stage| {
            Ok(set(stage, cell, Some(name).filter(|name| !name.is_empty())))
        };
        Prompt::new("The key's name", "", accept).into()
    });
    let none = Item::new('x', "none", move |stage| set(stage, cell, None));
    let is_floor = stage.level().tile(cell).kind() == Kind::Floor;
    let title = if is_floor { "Which key lies here?" } else { "Which key opens a door here?" };
    Menu::new(title, items.chain([named, none])).into()
}

pub(super) fn set(stage: &mut Stage, cell: Cell, key: Option<&str>) -> Next {
    let kind = stage.level().tile(cell).kind();
    let done = match key {
        Some(key) if kind == Kind::Floor => format!("The key {key} lies at {cell}."),
        Some(key) => format!("The door at {cell} needs the key {key}."),
        None => format!("There is no key to take or to hold at {cell}."),
    };
    alter(stage, &done, [(cell, key)], |meaning, key| match (key, kind) {
        (None, _) => (meaning.needs, meaning.gives) = (Vec::new(), Vec::new()),
        (Some(key), Kind::Floor) => meaning.gives = vec![key.to_owned()],
        (Some(key), _) => {
            if kind != Kind::Door {
                *meaning = Kind::Door.into();
            }
            meaning.needs = vec![key.to_owned()];
        }
    });
    Next::Stay
}
