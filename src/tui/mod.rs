//! The screen: state ([`stage`]), an update by [`action`] in a stack of views, and a pure draw.

mod action;
mod app;
mod chrome;
mod dialogs;
mod editor;
mod input;
mod key;
mod keys;
mod overlays;
mod paint;
mod scene;
mod stage;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod views;

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::{self, Command};
use std::time::Instant;
use std::{env, io};

use crossterm::event::Event;

use self::app::App;
pub(crate) use self::app::Launch;
use self::input::Input;
pub(crate) use self::paint::Look;
use self::terminal::{Notice, Reach, Screen};
use self::view::Request;
use crate::store::{OpenError, Recoveries};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("error: the terminal failed: {0}")]
    Terminal(#[from] io::Error),
}

/// Runs the screen until the user quits. However else it ends, unsaved edits are kept.
pub(crate) fn run(launch: Launch) -> Result<(), Error> {
    guard(App::new(launch, Recoveries::usual_folder())?, attend)
}

/// Does some work on the screen, and after it, or after its panic, rescues the edits.
fn guard(
    mut app: App,
    work: impl FnOnce(&mut App, &mut Screen) -> io::Result<Option<i32>>,
) -> Result<(), Error> {
    let ending = panic::catch_unwind(AssertUnwindSafe(|| work(&mut app, &mut Screen::open()?)));
    if let Some(note) = app.rescue() {
        // Unlike `eprintln`, this does not panic if the terminal has gone.
        io::Write::write_all(&mut io::stderr(), format!("{note}\n").as_bytes()).ok();
    }
    match ending.unwrap_or_else(|panic| panic::resume_unwind(panic))? {
        Some(signal) => process::exit(128 + signal),
        None => Ok(()),
    }
}

/// The event loop. It returns the signal that ended it, if one did.
fn attend(app: &mut App, screen: &mut Screen) -> io::Result<Option<i32>> {
    let (mut then, mut is_stale) = (Instant::now(), true);
    loop {
        if is_stale {
            screen.show(app.frame(screen.area()?))?;
        }
        let notices = screen.notices(app.patience().saturating_sub(then.elapsed()));
        let now = Instant::now();
        is_stale = app.advance(now - std::mem::replace(&mut then, now)) || !notices.is_empty();
        for notice in notices {
            match notice {
                Notice::End(signal) => return Ok(Some(signal)),
                #[cfg(unix)]
                Notice::Suspend => suspend(app, screen, Reach::Process)?,
                Notice::Event(Event::Resize(..)) => screen.forget(),
                Notice::Event(event) => {
                    for input in Input::all_of(&event) {
                        match app.handle(&input) {
                            None => {}
                            Some(Request::Quit) => return Ok(None),
                            Some(Request::Suspend) => suspend(app, screen, Reach::Job)?,
                            Some(Request::EditFile(path)) => {
                                app.came_back(screen.lend(|| edit_file(&path))?);
                            }
                        }
                    }
                }
            }
        }
    }
}

fn suspend(app: &mut App, screen: &mut Screen, reach: Reach) -> io::Result<()> {
    // A stopped program may never be continued.
    app.stage.back_up_or_warn();
    screen.suspend(reach)
}

/// Runs the user's own editor on a file, and waits for it.
fn edit_file(path: &Path) -> Result<(), String> {
    let set = |name| env::var(name).ok().filter(|editor| !editor.trim().is_empty());
    let usual = || if cfg!(windows) { "notepad" } else { "vi" }.to_owned();
    let editor = set("VISUAL").or_else(|| set("EDITOR")).unwrap_or_else(usual);
    // The variable may hold arguments, so a shell reads it; the path is never part of the script.
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    if cfg!(windows) {
        command.args(["/C", &editor]);
    } else {
        command.args(["-c", &format!("{editor} \"$1\""), "sh"]);
    }
    match command.arg(std::path::absolute(path).as_deref().unwrap_or(path)).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            Err(format!("`{editor}` failed ({status}). Set $VISUAL or $EDITOR to your editor."))
        }
        Err(error) => Err(format!("Can't run `{editor}`: {error}.")),
    }
}
