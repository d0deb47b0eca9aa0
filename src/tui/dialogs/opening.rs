//! What is asked as a map opens: about edits that were left unsaved, or a file that isn't there.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::files::leave;
use super::{Item, Menu};
use crate::store::ReadFlags;
use crate::tui::action::Action;
use crate::tui::paint::clipped;
use crate::tui::stage::{Leftover, Stage};
use crate::tui::view::{Dialog, Next};

pub(in crate::tui) fn on_opening(stage: &mut Stage) -> Option<Box<dyn Dialog>> {
    let leftovers = stage.leftovers().into();
    let menu = offer(stage, leftovers).or_else(|| new_map(stage))?;
    Some(Box::new(menu))
}

fn new_map(stage: &Stage) -> Option<Menu> {
    let items = [
        Item::action('y', "Start a new map", Action::Edit),
        Item::action('M', "Open another map", Action::Maps),
        leave(),
    ];
    let text = format!("There is no file {}. It is made when you save.", stage.document.origin);
    stage.document.is_new().then(|| Menu::new("New map?", items).text(text).needing_answer())
}

/// Asks about the first of them. Unless it is recovered, the next is asked about.
fn offer(stage: &Stage, mut leftovers: VecDeque<Leftover>) -> Option<Menu> {
    let first = leftovers.pop_front()?;
    let text = description(stage, &first, leftovers.len());
    // Whichever item is chosen takes them.
    let shared = Rc::new(Cell::new(Some((first, leftovers))));
    let item = |key, label, deed: fn(&mut Stage, Leftover, VecDeque<Leftover>) -> Next| {
        let shared = Rc::clone(&shared);
        Item::new(key, label, move |stage| {
            shared.take().map_or(Next::Stay, |(first, rest)| deed(stage, first, rest))
        })
    };
    let items = [
        item('y', "Recover them", |stage, first, _| {
            stage.recover(first);
            Next::Stay
        }),
        item('n', "Throw them away", |stage, first, rest| {
            first.file.discard();
            offer(stage, rest).map_or(Next::Stay, Next::from)
        }),
        item('l', "Leave them for next time", |stage, _, rest| {
            offer(stage, rest).map_or(Next::Stay, Next::from)
        }),
        leave(),
    ];
    Some(Menu::new("Recover unsaved edits?", items).text(text).needing_answer())
}

fn description(stage: &Stage, leftover: &Leftover, older: usize) -> String {
    let age = leftover.file.written().and_then(|time| time.elapsed().ok());
    let when = age.map(|age| format!(", {} ago", roughly(age))).unwrap_or_default();
    let (then, now) = (&leftover.file.base, stage.document.base());
    let change = match then.text {
        _ if stage.document.origin.path().is_none() => "",
        None => "\nThe file may have changed since.",
        text if text != now.text => "\nThe file has changed since.",
        Some(_) => "",
    };
    let flags = match then.flags.as_ref().filter(|_| then.flags != now.flags).map(ReadFlags::words)
    {
        None => String::new(),
        Some(words) if words.is_empty() => {
            "\nRecovering opens it as it was then, with no flags.".to_owned()
        }
        Some(words) => format!(
            "\nRecovering opens it as it was then, with {}.",
            clipped(&words.join(" "), 100)
        ),
    };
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
    let units = [(86_400, "days"), (3600, "hours"), (60, "minutes")];
    let unit = units.into_iter().find(|&(seconds, _)| age.as_secs() >= 2 * seconds);
    unit.map_or("a moment".to_owned(), |(seconds, name)| {
        format!("{} {name}", age.as_secs() / seconds)
    })
}
