//! The screen: state ([`stage`]), an update by [`action`] in a stack of views, and a pure draw.

mod action;
mod app;
mod dialogs;
mod editor;
mod finder;
mod frame;
mod input;
mod keys;
mod markers;
mod overlays;
mod paint;
mod roster;
mod scene;
mod stage;
mod terminal;
#[cfg(test)]
mod tests;
mod view;
mod views;

use std::fmt::Display;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::process::{self, Command};
use std::time::Instant;
use std::{env, io};

use bungalow::level::printable;
use crossterm::event::Event;

pub(crate) use self::app::{App, Launch};
use self::input::Decoder;
pub(crate) use self::overlays::place_of;
pub(crate) use self::paint::Look;
use self::terminal::{Screen, SuspendScope, Wakeup};
use self::view::Request;
use crate::store::{self, OpenError};

/// Shells report a process that a signal ended with this status plus the signal's number.
const SIGNAL_EXIT_BASE: i32 = 128;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("error: the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    #[error("error: can't record to {0}")]
    Record(String),
}

/// Runs the screen until the user quits. However else it ends, unsaved edits are kept.
pub(crate) fn run(launch: Launch) -> Result<(), Error> {
    let record = launch.record.clone();
    if let Some(path) = &record {
        store::check_recordable(path).map_err(|error| not_recorded(path, error))?;
    }
    with_rescue(App::new(launch, store::state_folder())?, record.as_deref(), event_loop)
}

fn not_recorded(path: &Path, why: impl Display) -> Error {
    Error::Record(printable(&format!("{}: {why}", path.display())))
}

/// Opens the screen and runs `work`. Afterwards, even if `work` panicked, it puts unsaved edits in
/// the recovery file and writes the recording.
fn with_rescue(
    mut app: App,
    record: Option<&Path>,
    work: impl FnOnce(&mut App, &mut Screen) -> io::Result<Option<i32>>,
) -> Result<(), Error> {
    let ending = panic::catch_unwind(AssertUnwindSafe(|| work(&mut app, &mut Screen::open()?)));
    let rescued = app.stage.rescue();
    let recorded = record.map(|path| app.stage.record(path).map_err(|why| not_recorded(path, why)));
    for note in rescued.iter().chain(recorded.iter().flatten()) {
        // Unlike `eprintln`, this does not panic if the terminal has gone.
        writeln!(io::stderr(), "{}", printable(note)).ok();
    }
    let signal = ending.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
    recorded.transpose()?;
    signal.map_or(Ok(()), |signal| process::exit(SIGNAL_EXIT_BASE + signal))
}

/// Draws and takes input until the end, and returns the signal that ended it, if one did.
fn event_loop(app: &mut App, screen: &mut Screen) -> io::Result<Option<i32>> {
    let (mut then, mut is_stale) = (Instant::now(), true);
    let mut decoder = Decoder::default();
    loop {
        if is_stale {
            screen.show(app.frame(screen.area()?))?;
        }
        let wakeups = screen.wakeups(app.timeout().saturating_sub(then.elapsed()));
        let now = Instant::now();
        is_stale = app.advance(now - std::mem::replace(&mut then, now)) || !wakeups.is_empty();
        for wakeup in wakeups {
            match wakeup {
                Wakeup::End(signal) => return Ok(Some(signal)),
                #[cfg(unix)]
                Wakeup::Suspend => suspend(app, screen, SuspendScope::Process)?,
                Wakeup::Event(Event::Resize(..)) => screen.invalidate(),
                Wakeup::Event(event) => {
                    for input in decoder.inputs(&event) {
                        match app.handle(&input) {
                            None => {}
                            Some(Request::Quit) => return Ok(None),
                            Some(Request::Redraw) => screen.invalidate(),
                            Some(Request::Suspend) => suspend(app, screen, SuspendScope::Job)?,
                            Some(Request::EditFile(path)) => {
                                app.after_external_editor(screen.lend(|| edit_file(&path))?);
                            }
                        }
                    }
                }
            }
        }
    }
}

fn suspend(app: &mut App, screen: &mut Screen, scope: SuspendScope) -> io::Result<()> {
    // A stopped program may never be continued.
    app.stage.back_up_or_warn();
    screen.suspend(scope)
}

/// Runs the user's own editor on a file, and waits for it.
fn edit_file(path: &Path) -> Result<(), String> {
    let set = |name| env::var(name).ok().filter(|editor| !editor.trim().is_empty());
    let usual = || if cfg!(windows) { "notepad" } else { "vi" }.to_owned();
    let editor = set("VISUAL").or_else(|| set("EDITOR")).unwrap_or_else(usual);
    match shell(&editor, std::path::absolute(path).as_deref().unwrap_or(path)).status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            Err(format!("`{editor}` failed ({status}). Set $VISUAL or $EDITOR to your editor."))
        }
        Err(error) => Err(format!("Can't run `{editor}`: {error}.")),
    }
}

/// A command that runs `line`, which may hold quotes and arguments, in the shell with `file` as its
/// last argument. The file's name is never part of the script, so it needs no quoting.
#[cfg(not(windows))]
fn shell(line: &str, file: &Path) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{line} \"$1\""), "sh"]).arg(file);
    command
}

/// `cmd` does not understand the quoting that `Command::arg` does. With `/S`, it takes off the
/// outer quotes and leaves the rest.
#[cfg(windows)]
fn shell(line: &str, file: &Path) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!(r#"/S /C "{line} "%BUNGALOW_FILE%"""#)).env("BUNGALOW_FILE", file);
    command
}
