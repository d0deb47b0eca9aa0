//! The questions about files, which see to it that no work is lost.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use bungalow::formats::{Bundled, WriteError};

use super::{Item, Menu, Prompt};
use crate::store::{Existing, Origin};
use crate::tui::key::Key;
use crate::tui::stage::{SaveError, Stage};
use crate::tui::view::{Next, Request};

/// What follows once the edits are safe.
type Then = Rc<dyn Fn(&mut Stage) -> Next>;

fn nothing() -> Then {
    Rc::new(|_| Next::Stay)
}

pub(super) fn leave() -> Item {
    Item::new('q', "Quit", |_| Next::Leave(Request::Quit))
}

/// The file has changed under unsaved edits.
pub(super) fn conflict(stage: &mut Stage) -> Option<Menu> {
    if !std::mem::take(&mut stage.document.has_conflict) {
        return None;
    }
    let keep = Item::new('k', "Keep my edits", |stage: &mut Stage| {
        stage.say("The file is left as it is. Saving will ask before it replaces it.");
        Next::Stay
    });
    let load = Item::new('l', "Load the file", |stage: &mut Stage| {
        stage.load_over_edits();
        Next::Stay
    });
    let items = [keep, load, Item::new('a', "Save mine under a new name", |stage| save_as(stage))];
    Some(Menu::new("The file has changed on disk", items).text("You also have unsaved edits here."))
}

pub(in crate::tui) fn save(stage: &mut Stage) -> Next {
    save_then(stage, None, nothing())
}

/// `given_up` is a text of the file that the user has agreed to overwrite.
fn save_then(stage: &mut Stage, given_up: Option<&[u8]>, then: Then) -> Next {
    match stage.save(given_up) {
        Ok(()) => then(stage),
        Err(SaveError::NoFile) => ask_name(stage, "This map has no file of its own yet.", then),
        Err(
            error @ (SaveError::OtherGrid
            | SaveError::Text(WriteError::OnlyRead(_) | WriteError::Unfaithful)),
        ) => ask_name(stage, &format!("The file is kept: {error}."), then),
        Err(SaveError::Changed(now)) => {
            // This question stands in for the one about the same change.
            stage.document.has_conflict = false;
            let text = match given_up {
                Some(_) => "It has changed again since you were asked.",
                None => "Saving would replace what was written there since.",
            };
            let also = Rc::clone(&then);
            let items = [
                Item::new('a', "Save mine under a new name", |stage| ask_name(stage, "", also)),
                Item::new('o', "Overwrite the file", move |stage| {
                    save_then(stage, Some(&now), then)
                }),
                Item::new('c', "Cancel", |_| Next::Stay),
            ];
            Menu::new("The file has changed on disk", items).text(text).into()
        }
        Err(error) => {
            stage.warn(format!("Not saved: {error}. Your edits are still here."));
            let items = [
                Item::new('a', "Save under a new name", |stage| ask_name(stage, "", then)),
                Item::new('c', "Cancel", |_| Next::Stay),
            ];
            Menu::new("Not saved", items)
                .text(format!("{} can't be written: {error}.", stage.document.origin))
                .into()
        }
    }
}

pub(in crate::tui) fn save_as(stage: &Stage) -> Next {
    ask_name(stage, "", nothing())
}

fn ask_name(stage: &Stage, why: &str, then: Then) -> Next {
    let stem = match &stage.document.origin {
        Origin::File(path) => path.with_extension(""),
        Origin::Bundled(map) => map.name.into(),
        Origin::Stdin => "level".into(),
    };
    let numbered = (2..100).map(|number| format!("{}-{number}.map", stem.display()));
    let free = [format!("{}.map", stem.display())]
        .into_iter()
        .chain(numbered)
        .find(|name| !Path::new(name).exists());
    let accept = move |name: &str, stage: &mut Stage| match stage
        .save_as(&path_of(name)?, Existing::Refuse)
    {
        Ok(()) => Ok(then(stage)),
        Err(SaveError::Disk(error)) if error.kind() == ErrorKind::AlreadyExists => {
            Err("That file is there already. Choose another name.".to_owned())
        }
        Err(error) => Err(format!("Not saved: {error}.")),
    };
    Prompt::new("Save as", free.unwrap_or_default(), accept).help(why).into()
}

/// A typed path, with `~` for the home folder as in a shell.
fn path_of(name: &str) -> Result<PathBuf, String> {
    let in_home = name.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    if name.is_empty() {
        Err("Type a file's name.".to_owned())
    } else {
        Ok(in_home.unwrap_or_else(|| name.into()))
    }
}

/// Does something that would lose unsaved edits, after asking about them.
fn settle_edits(stage: &mut Stage, then: Then) -> Next {
    if !stage.document.is_edited() {
        return then(stage);
    }
    let also = Rc::clone(&then);
    let discard = move |stage: &mut Stage| {
        let next = also(stage);
        if matches!(next, Next::Leave(_)) {
            stage.give_up_edits();
        }
        next
    };
    let items = [
        Item::new('y', "Save them", |stage| save_then(stage, None, then)),
        Item::new('n', "Throw them away", discard),
        Item::new('c', "Cancel", |_| Next::Stay),
        Item::new(Key::Ctrl('C'), "Quit, and offer them next time", |_| Next::Leave(Request::Quit)),
    ];
    Menu::new("Save your edits?", items).text("This map has unsaved edits.").into()
}

pub(in crate::tui) fn quit(stage: &mut Stage) -> Next {
    settle_edits(stage, Rc::new(|_| Next::Leave(Request::Quit)))
}

/// Quitting has been held up, since the edits would not have outlived it.
pub(in crate::tui) fn not_kept(error: &SaveError) -> Menu {
    let quit = || -> Then { Rc::new(|_| Next::Leave(Request::Quit)) };
    let items = [
        Item::new('c', "Cancel", |_| Next::Stay),
        Item::new('y', "Save them, and quit", move |stage| save_then(stage, None, quit())),
        Item::new('n', "Throw them away, and quit", |stage: &mut Stage| {
            stage.give_up_edits();
            Next::Leave(Request::Quit)
        }),
    ];
    Menu::new("Your edits can't be kept for next time", items)
        .text(format!("The recovery file can't be written: {error}."))
}

pub(in crate::tui) fn maps(stage: &Stage) -> Next {
    let open = |origin: Origin, stage: &mut Stage| {
        let switch = move |stage: &mut Stage| match stage.switch_to(origin.clone()) {
            Ok(()) => Next::Home,
            Err(error) => Menu::new("Not opened", [Item::new(None, "OK", |_| Next::Stay)])
                .text(error.to_string())
                .into(),
        };
        settle_edits(stage, Rc::new(switch))
    };
    let bundled = Bundled::ALL.iter().enumerate().map(|(index, map)| {
        Item::new(Item::digit(index), map.name, move |stage| open(Origin::Bundled(map), stage))
            .detail(map.about)
    });
    let file = Item::new('f', "a file…", move |_| {
        let accept =
            move |name: &str, stage: &mut Stage| Ok(open(Origin::File(path_of(name)?), stage));
        Prompt::new("Open", "", accept).help("A map of any kind, or the name for a new one.").into()
    });
    let current = Bundled::ALL.iter().position(|map| stage.document.origin == Origin::Bundled(map));
    let menu = Menu::new("Maps", bundled.chain([file])).select(current.unwrap_or(0));
    menu.text(stage.document.notes().join("\n")).into()
}

/// Opens the file in the user's own editor, once it holds what is on the screen.
pub(in crate::tui) fn edit_file(stage: &mut Stage) -> Next {
    let open: Then = Rc::new(|stage| {
        stage
            .document
            .origin
            .path()
            .map_or(Next::Stay, |path| Next::Leave(Request::EditFile(path.to_owned())))
    });
    if stage.document.origin.path().is_none() {
        ask_name(stage, "This map has no file of its own. Save a copy, to edit that.", open)
    } else if stage.document.is_edited() || stage.document.is_new() {
        let items = [
            Item::new('y', "Save, and open it", |stage| save_then(stage, None, open)),
            Item::new('c', "Cancel", |_| Next::Stay),
        ];
        Menu::new("Save first?", items).text("The file does not have your edits yet.").into()
    } else {
        open(stage)
    }
}
