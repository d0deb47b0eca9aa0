//! The list of every action in every view, to search and to choose from.

use bungalow::level::Mode;

use super::action::{Action, Context};
use super::dialogs::{self, Item, Menu};
use super::stage::Stage;
use super::view::Next;
use super::{editor, keys};

/// Each view that can be got to, with the action that opens it from the first.
#[rustfmt::skip]
const VIEWS: [(Context, Option<Action>); 6] = [
    (Context::Watching, None),
    (Context::Editing, Some(Action::Edit)),
    (Context::Inspecting, Some(Action::Inspect)),
    (Context::Comparing, Some(Action::Compare)),
    (Context::Rewinding, Some(Action::Step(-1))),
    (Context::Playing, Some(Action::Mode(Mode::Player))),
];

/// The action that opens the view for `context` from the bottom view.
pub(super) fn opener(context: Context) -> Option<Action> {
    VIEWS.iter().find(|view| view.0 == context)?.1
}

/// The menu of every action, with the present view's first. Choosing an action of another view
/// switches to that view and performs it.
pub(super) fn menu(present: Context, stage: &Stage) -> Next {
    let mut contexts = vec![present];
    contexts.extend(VIEWS.iter().map(|view| view.0).filter(|&other| other != present));
    let (mut items, mut listed) = (Vec::new(), Vec::<&keys::Binding>::new());
    for context in contexts {
        let name = &match opener(context).map(|action| keys::label(Context::Watching, action)) {
            Some(key) if !key.is_empty() => format!("{} ({key})", context.name()),
            _ => context.name().to_owned(),
        };
        for binding in keys::bindings(context) {
            let action = binding.on_click();
            if action == Some(Action::Find) || listed.iter().any(|&it| std::ptr::eq(it, binding)) {
                continue;
            }
            listed.push(binding);
            items.push(Item::of_binding(binding, "").within(context, name, ""));
            let under = items_under(action, stage).into_iter();
            items.extend(under.map(|item| item.within(context, name, &binding.label())));
        }
    }
    Menu::new("Find an action", items).always_typing().into()
}

/// The items of the menu that an action opens, where those are actions in their own right.
fn items_under(action: Option<Action>, stage: &Stage) -> Vec<Item> {
    let mode = |(index, &mode): (usize, &Mode)| {
        let label = format!("mode {mode}: {}", dialogs::about_mode(mode));
        Item::action(Item::digit(index), label, Action::Mode(mode))
    };
    match action {
        Some(Action::More) => editor::level_items(stage),
        Some(Action::Modes) => Mode::ALL.iter().enumerate().map(mode).collect(),
        Some(Action::Overlays) => {
            dialogs::overlay_items(stage).map(|item| item.prefixed("overlay: ")).collect()
        }
        _ => Vec::new(),
    }
}
