//! The real program in a pseudo-terminal.

use std::fs;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Parser, Screen};

const HALL: &str = "#######\n#@...A#\n#######\n";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    /// The screen, and how many bytes have been written to it.
    shown: Arc<Mutex<(Parser, usize)>>,
}

/// Starts the program on the `level.map` of a folder.
fn spawn(folder: &TempDir) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
    let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_bungalow"));
    command.cwd(folder.path());
    command.args(folder.path().join("level.map").exists().then_some("level.map"));
    command.env("TERM", "xterm-256color");
    command.env("XDG_STATE_HOME", folder.path());
    command.env("VISUAL", "printf '[map]\\nname = \"Edited\"\\n' >>");
    (pair.slave.spawn_command(command).unwrap(), pair.master)
}

/// Waits for something that must come, however slow the machine.
#[track_caller]
fn eventually(what: &str, mut has_come: impl FnMut() -> bool) {
    let began = Instant::now();
    while !has_come() {
        assert!(began.elapsed() < Duration::from_mins(1), "never: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

fn folder_with(map: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("level.map"), map).unwrap();
    folder
}

impl Terminal {
    fn open(folder: &TempDir) -> Self {
        let ((child, master), shown) =
            (spawn(folder), Arc::new(Mutex::new((Parser::default(), 0))));
        let (mut reader, writing_to) = (master.try_clone_reader().unwrap(), Arc::clone(&shown));
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let (parser, total) = &mut *writing_to.lock().unwrap();
                parser.process(&bytes[..count]);
                *total += count;
            }
        });
        let mut terminal = Self { keys: master.take_writer().unwrap(), child, master, shown };
        terminal.sees("quit");
        terminal
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn until(&mut self, what: &str, holds: impl Fn(&Screen) -> bool) -> &mut Self {
        eventually(what, || holds(self.shown.lock().unwrap().0.screen()));
        self
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    fn is_restored(&mut self) -> &mut Self {
        self.until("restored", |screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == MouseProtocolMode::None
        })
    }

    fn signals(&mut self, signal: &str) -> &mut Self {
        let script = format!("kill -{signal} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &script]).status().unwrap().success());
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

#[test]
fn the_bungalow_opens_answers_to_a_room_key_and_quits_cleanly() {
    let folder = TempDir::new().unwrap();
    let mut terminal = Terminal::open(&folder);
    terminal.sees("built in").types("5").sees("Arrived in Kitchen").types("q").is_restored();
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn a_still_level_writes_nothing_and_a_window_of_no_size_is_survived() {
    let folder = folder_with(HALL);
    let mut terminal = Terminal::open(&folder);
    terminal.types("1").sees("Arrived");
    let written = || terminal.shown.lock().unwrap().1;
    eventually("silence", || {
        let before = written();
        thread::sleep(Duration::from_millis(600));
        written() == before
    });
    terminal.master.resize(PtySize { rows: 0, cols: 0, ..PtySize::default() }).unwrap();
    terminal.types("e").master.resize(PtySize::default()).unwrap();
    terminal.sees("editor");
}

#[test]
fn suspending_gives_the_terminal_back_until_the_program_is_continued() {
    let folder = folder_with(HALL);
    let mut terminal = Terminal::open(&folder);
    terminal.types("\x1a").is_restored();
    eventually("continued", || {
        terminal.signals("CONT").shown.lock().unwrap().0.screen().alternate_screen()
    });
    terminal.types("1").sees("Arrived");
}

#[test]
fn the_users_editor_is_run_and_its_work_shown() {
    Terminal::open(&folder_with(HALL)).types("E").sees("Edited");
}

#[test]
fn sigterm_restores_the_terminal_and_keeps_the_edits() {
    let folder = folder_with(HALL);
    let mut terminal = Terminal::open(&folder);
    terminal.types("e~").sees("level.map*").signals("TERM").is_restored();
    assert_eq!(terminal.child.wait().unwrap().exit_code(), 128 + 15);
    Terminal::open(&folder).sees("Recover unsaved edits?").types("y\x13").sees("Saved");
    assert!(fs::read_to_string(folder.path().join("level.map")).unwrap().contains('~'));
}

#[test]
fn the_program_ends_when_its_terminal_closes() {
    let folder = folder_with(HALL);
    let (mut child, master) = spawn(&folder);
    master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(master);
    eventually("the end", || child.try_wait().unwrap().is_some());
}
