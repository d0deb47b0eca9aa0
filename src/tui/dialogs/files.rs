//! The questions about files: on opening, saving and quitting. They see to it that no work is lost.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use bungalow::formats::{Bundled, WriteError};
use bungalow::grid::Kind;
use bungalow::level::printable;

use super::{Item, Menu, Prompt};
use crate::store::Origin;
use crate::tui::action::Action;
use crate::tui::input::Key;
use crate::tui::paint::clipped;
use crate::tui::stage::{SaveError, Stage, UnsavedEdits};
use crate::tui::view::{Dialog, Next, Request};

/// This and the next three texts explain, in the "Save as" prompt, what saving an imported level
/// does.
const SETTINGS: &str = "This saves settings over the game's own files, which are never written. \
                        `bungalow convert` makes a copy of its maps.";
const SETTINGS_OR_COPY: &str = "This saves settings over the map's own file, which is never written. \
                                A name that ends in .map makes a copy that stands alone.";
const A_COPY: &str = "The map's own file is never written, and settings can't hold changes to its \
                      tiles or objects. This saves a copy that stands alone.";
const A_FOLDER: &str = "This makes a folder with the game's Tiled maps and its settings.";

/// What to do once the edits have been saved or thrown away, such as quitting.
type AfterSaving = Rc<dyn Fn(&mut Stage) -> Next>;

fn leave(_: &mut Stage) -> Next {
    Next::Leave(Request::Quit)
}

fn quit_item() -> Item {
    Item::new('q', "Quit", leave)
}

fn cancel_item() -> Item {
    Item::new('c', "Cancel", |_| ())
}

/// The question to ask if the file has changed on disk while there are unsaved edits.
pub(super) fn conflict(stage: &mut Stage) -> Option<Menu> {
    if !std::mem::take(&mut stage.document.has_conflict) {
        return None;
    }
    let keep = Item::new('k', "Keep my edits", |stage: &mut Stage| {
        stage.say("The file is left as it is. Saving will ask before it replaces it.");
    });
    let load = Item::new('l', "Load the file", |stage: &mut Stage| stage.load_over_edits());
    let items = [keep, load, Item::new('a', "Save mine under a new name", |stage| save_as(stage))];
    Some(Menu::new("The file has changed on disk", items).text("You also have unsaved edits here."))
}

pub(crate) fn save(stage: &mut Stage) -> Next {
    save_then(stage, None, Rc::new(|_| Next::Stay))
}

/// Saves, asking the user about any obstacle, and then calls `then`. `may_overwrite` is content of
/// the file on disk that the user has agreed to lose.
fn save_then(stage: &mut Stage, may_overwrite: Option<&[u8]>, then: AfterSaving) -> Next {
    match stage.save(may_overwrite) {
        Ok(()) => then(stage),
        Err(SaveError::NoFile) => ask_name(stage, "This map has no file of its own yet.", then),
        Err(
            error @ (SaveError::OtherGrid
            | SaveError::Text(WriteError::ReadOnly(_) | WriteError::RoundTripFailed)),
        ) => ask_name(stage, &format!("The file is kept: {error}."), then),
        Err(SaveError::Changed(now)) => {
            // This question stands in for the one about the same change.
            stage.document.has_conflict = false;
            let text = match may_overwrite {
                Some(_) => "It has changed again since you were asked.",
                None => "Saving would replace what was written there since.",
            };
            let also = Rc::clone(&then);
            let items = [
                Item::new('a', "Save mine under a new name", |stage| ask_name(stage, "", also)),
                Item::new('o', "Overwrite the file", move |it| save_then(it, Some(&now), then)),
                cancel_item(),
            ];
            Menu::new("The file has changed on disk", items).text(text).into()
        }
        Err(error) => {
            stage.warn(format!("Not saved: {error}. Your edits are still here."));
            let items = [
                Item::new('a', "Save under a new name", |stage| ask_name(stage, "", then)),
                cancel_item(),
            ];
            Menu::new("Not saved", items)
                .text(format!("{} can't be written: {error}.", stage.document.origin))
                .into()
        }
    }
}

pub(crate) fn save_as(stage: &Stage) -> Next {
    ask_name(stage, "", Rc::new(|_| Next::Stay))
}

fn ask_name(stage: &Stage, why: &str, then: AfterSaving) -> Next {
    let (model, ending, why) = match (&stage.document.origin, stage.settings_path()) {
        (Origin::Bundled(game), Some(_)) => (game.name.into(), "", A_FOLDER),
        (Origin::File(_), Some(path)) if stage.game().is_some() => (path, ".toml", SETTINGS),
        (Origin::File(_), Some(path)) => (path, ".toml", SETTINGS_OR_COPY),
        (Origin::File(path), None) if stage.is_imported() => (path.clone(), ".map", A_COPY),
        (Origin::File(path), None) => (path.clone(), ".map", why),
        (Origin::Bundled(map), None) => (map.name.into(), ".map", why),
        (Origin::Stdin, _) => ("level".into(), ".map", why),
    };
    let stem = model.with_extension("");
    let numbered = (2..100).map(|number| format!("{}-{number}{ending}", stem.display()));
    let mut names = [format!("{}{ending}", stem.display())].into_iter().chain(numbered);
    let free = names.find(|name| !Path::new(name).exists());
    let accept = move |name: &str, stage: &mut Stage| match stage.save_as(&path_of(name)?) {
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
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        _ if name.is_empty() => Err("Type a file's name.".to_owned()),
        (Some(rest), Some(home)) => Ok(home.join(rest)),
        _ => Ok(name.into()),
    }
}

/// Calls `then`, which would lose any unsaved edits, after asking whether to save them.
fn confirm_losing_edits(stage: &mut Stage, then: AfterSaving) -> Next {
    if !stage.document.is_edited() {
        return then(stage);
    }
    let also = Rc::clone(&then);
    let discard = move |stage: &mut Stage| {
        let next = also(stage);
        if matches!(next, Next::Leave(_)) {
            stage.discard_edits();
        }
        next
    };
    let items = [
        Item::new('y', "Save them", |stage| save_then(stage, None, then)),
        Item::new('n', "Throw them away", discard),
        cancel_item(),
        Item::new(None, "Quit, and offer them next time", leave).on_key(Key::Ctrl('C')),
    ];
    Menu::new("Save your edits?", items).text("This map has unsaved edits.").into()
}

pub(crate) fn quit(stage: &mut Stage) -> Next {
    confirm_losing_edits(stage, Rc::new(leave))
}

/// The question to ask when quitting has been stopped because the recovery file can't be written.
pub(crate) fn not_kept(error: &SaveError) -> Menu {
    let items = [
        cancel_item(),
        Item::new('y', "Save them, and quit", |stage| save_then(stage, None, Rc::new(leave))),
        Item::new('n', "Throw them away, and quit", |stage: &mut Stage| {
            stage.discard_edits();
            Next::Leave(Request::Quit)
        }),
    ];
    Menu::new("Your edits can't be kept for next time", items)
        .text(format!("The recovery file can't be written: {error}."))
}

/// The menu for opening another level: a bundled map, or a file by its name.
pub(super) fn levels(stage: &Stage) -> Next {
    let open = |origin: Origin, stage: &mut Stage| {
        let switch = move |stage: &mut Stage| match stage.switch_to(origin.clone()) {
            Ok(()) => Next::Home,
            Err(error) => Menu::new("Not opened", [Item::new(None, "OK", |_| ())])
                .text(error.to_string())
                .into(),
        };
        confirm_losing_edits(stage, Rc::new(switch))
    };
    let bundled = Bundled::maps_and_games().enumerate().map(|(index, map)| {
        Item::new(Item::digit(index), map.name, move |stage| open(Origin::Bundled(map), stage))
            .detail(map.about)
    });
    let file = Item::new('f', "a file…", move |_| {
        let accept =
            move |name: &str, stage: &mut Stage| Ok(open(Origin::at(&path_of(name)?), stage));
        Prompt::new("Open", "", accept)
            .help("A map of any kind, a game's folder, or the name for a new map.")
    });
    let current =
        Bundled::maps_and_games().position(|map| stage.document.origin == Origin::Bundled(map));
    let menu = Menu::new("Maps", bundled.chain([file])).select(current.unwrap_or(0));
    menu.text(stage.document.notes().join("\n")).into()
}

/// Opens the map's file in the user's own editor, after asking to save if the file lacks any edits.
pub(crate) fn edit_file(stage: &mut Stage) -> Next {
    let open: AfterSaving = Rc::new(|stage| {
        let path = stage.document.origin.path();
        path.map_or(Next::Stay, |path| Next::Leave(Request::EditFile(path.to_owned())))
    });
    if stage.document.origin.path().is_none_or(Path::is_dir) {
        ask_name(stage, "This map has no file of its own. Save a copy, to edit that.", open)
    } else if stage.document.is_edited() || stage.document.is_new() {
        let items = [
            Item::new('y', "Save, and open it", |stage| save_then(stage, None, open)),
            cancel_item(),
        ];
        Menu::new("Save first?", items).text("The file does not have your edits yet.").into()
    } else {
        open(stage)
    }
}

/// What is asked as a map opens: about edits that were left unsaved, or a file that isn't there.
pub(crate) fn on_opening(stage: &mut Stage) -> Option<Box<dyn Dialog>> {
    let unsaved = stage.unsaved_edits().into();
    let menu = offer_recovery(stage, unsaved).or_else(|| new_map(stage))?;
    Some(Box::new(menu))
}

fn new_map(stage: &Stage) -> Option<Menu> {
    let items = [
        Item::action('y', "Start a new map", Action::Edit),
        Item::action('M', "Open another map", Action::Maps),
        quit_item(),
    ];
    let text = format!("There is no file {}. It is made when you save.", stage.document.origin);
    stage.document.is_new().then(|| Menu::new("New map?", items).text(text).needing_answer())
}

/// Asks about the newest set of unsaved edits. Unless it is recovered, the next is asked about.
fn offer_recovery(stage: &Stage, mut unsaved: VecDeque<UnsavedEdits>) -> Option<Menu> {
    let first = unsaved.pop_front()?;
    let text = description(stage, &first, unsaved.len());
    // Each item's callback needs to own the edits, but only one of them will run.
    let shared = Rc::new(Cell::new(Some((first, unsaved))));
    let item =
        |key, label, callback: fn(&mut Stage, UnsavedEdits, VecDeque<UnsavedEdits>) -> Next| {
            let shared = Rc::clone(&shared);
            Item::new(key, label, move |stage| {
                shared.take().map_or(Next::Stay, |(first, rest)| callback(stage, first, rest))
            })
        };
    let items = [
        item('y', "Recover them", |stage, first, _| {
            stage.recover(first);
            Next::Stay
        }),
        item('n', "Throw them away", |stage, first, rest| {
            first.file.discard();
            offer_recovery(stage, rest).map_or(Next::Stay, Next::from)
        }),
        item('l', "Leave them for next time", |stage, _, rest| {
            offer_recovery(stage, rest).map_or(Next::Stay, Next::from)
        }),
        quit_item(),
    ];
    Some(Menu::new("Recover unsaved edits?", items).text(text).needing_answer())
}

fn description(stage: &Stage, edits: &UnsavedEdits, older: usize) -> String {
    let age = edits.file.written().and_then(|time| time.elapsed().ok());
    let when = age.map(|age| format!(", {} ago", roughly(age))).unwrap_or_default();
    let (then, now) = (&edits.file.base, stage.document.base());
    let change = match then.text {
        _ if stage.document.origin.path().is_none() => "",
        None => "\nThe file may have changed since.",
        text if text != now.text => "\nThe file has changed since.",
        Some(_) => "",
    };
    let flags = then.flags.as_ref().filter(|_| then.flags != now.flags).map(|flags| {
        let words = clipped(&flags.words().join(" "), 100);
        let words = if words.is_empty() { "no flags" } else { &words };
        format!("\nRecovering opens it as it was then, with {words}.")
    });
    let flags = flags.unwrap_or_default();
    let others = match older {
        0 => String::new(),
        1 => "\nAn older set is kept too, until you throw it away.".to_owned(),
        _ => format!("\n{older} older sets are kept too, until you throw them away."),
    };
    format!(
        "Another run of the program left unsaved edits to this map{when}.{change}{flags}{others}"
    )
}

fn roughly(age: Duration) -> String {
    match age.as_secs() / 60 {
        ..2 => "a moment".to_owned(),
        minutes @ ..120 => format!("{minutes} minutes"),
        minutes @ ..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / (24 * 60)),
    }
}

/// Asks what the glyphs mean that the file does not define. Meanwhile the map behind the menu is
/// drawn with the present guess for each.
pub(super) fn glyph_question(stage: &Stage) -> Option<Menu> {
    match stage.document.unknown.len() {
        0 => None,
        1 => Some(kind_menu(stage, 0)),
        _ => Some(glyph_list(stage)),
    }
}

fn glyph_list(stage: &Stage) -> Menu {
    let glyphs = stage.document.unknown.iter().enumerate().map(|(index, unknown)| {
        let label = format!("`{}` is {}", printable(&unknown.cell), unknown.kind);
        Item::new(Item::digit(index), label, move |stage| kind_menu(stage, index))
            .about(format!("{}.", unknown.problem.message()))
    });
    let items = [Item::new('y', "That is right", offer_to_keep)].into_iter().chain(glyphs);
    Menu::new("What are these glyphs?", items.chain([quit_item()]))
        .text("The file does not say. Choose one to change it.")
        .needing_answer()
}

fn kind_menu(stage: &Stage, index: usize) -> Menu {
    let (unknown, is_alone) = (&stage.document.unknown[index], stage.document.unknown.len() == 1);
    let items = Kind::ALL.iter().enumerate().map(|(key, &kind)| {
        Item::new(Item::digit(key), kind.name(), move |stage| {
            stage.define_glyph(index, kind);
            if is_alone { offer_to_keep(stage) } else { glyph_list(stage).into() }
        })
    });
    let place = unknown.problem.position();
    let place = place.map(|(line, column)| format!("Line {line}, column {column}: "));
    Menu::new(format!("What is `{}`?", printable(&unknown.cell)), items.chain([quit_item()]))
        .text(format!("{}{}.", place.unwrap_or_default(), unknown.problem.message()))
        .select(Kind::ALL.iter().position(|&kind| kind == unknown.kind).unwrap_or(0))
        .needing_answer()
}

fn offer_to_keep(stage: &mut Stage) -> Next {
    stage.document.unknown.clear();
    let write = |stage: &mut Stage| {
        if let Err(error) = stage.keep_answers() {
            stage.warn(format!("Not saved: {error}."));
        }
    };
    let items = [
        Some(Item::new('a', "Save the level as a new map", |stage| save_as(stage))),
        stage.can_keep_answers().then(|| Item::new('w', "Add a [legend] to this file", write)),
        Some(Item::new('n', "Not now", |_| ())),
    ];
    Menu::new("Keep your answers?", items.into_iter().flatten())
        .text("Saved with the level, they are not asked for again.")
        .into()
}
