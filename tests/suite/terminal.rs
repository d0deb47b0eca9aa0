//! The real program in a pseudo-terminal.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, thread};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use tempfile::TempDir;
use vt100::{MouseProtocolMode, Parser, Screen};

const HALL: &str = "#######\n#@...A#\n#######\n";

struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    /// The screen, and all that has been written to it.
    shown: Arc<Mutex<(Parser, Vec<u8>)>>,
}

const PROGRAM: &str = env!("CARGO_BIN_EXE_bungalow");

/// The program, on the `level.map` of a folder.
fn program(folder: &TempDir) -> CommandBuilder {
    let mut command = CommandBuilder::new(PROGRAM);
    command.args(folder.path().join("level.map").exists().then_some("level.map"));
    command
}

/// A shell, to which the program is `$BUNGALOW`.
fn shell(arguments: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new("sh");
    command.args(arguments);
    command.env("BUNGALOW", PROGRAM);
    command
}

fn spawn(
    folder: &TempDir,
    mut command: CommandBuilder,
) -> (Box<dyn Child + Send + Sync>, Box<dyn MasterPty + Send>) {
    let pair = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
    command.cwd(folder.path());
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
        let mut terminal = Self::running(folder, program(folder));
        terminal.sees("quit");
        terminal
    }

    fn running(folder: &TempDir, command: CommandBuilder) -> Self {
        let ((child, master), shown) =
            (spawn(folder, command), Arc::new(Mutex::new((Parser::default(), Vec::new()))));
        let (mut reader, writing_to) = (master.try_clone_reader().unwrap(), Arc::clone(&shown));
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                let (parser, written) = &mut *writing_to.lock().unwrap();
                parser.process(&bytes[..count]);
                written.extend(&bytes[..count]);
            }
        });
        Self { keys: master.take_writer().unwrap(), child, master, shown }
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
                && !screen.bracketed_paste()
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
    let written = || terminal.shown.lock().unwrap().1.len();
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
fn suspending_under_a_wrapper_brings_back_the_shell() {
    let folder = folder_with(HALL);
    let mut terminal = Terminal::running(&folder, shell(&["-i"]));
    terminal.types("sh -c '\"$BUNGALOW\" level.map; echo status $?'\n").sees("quit");
    for round in 1..=2 {
        terminal.types("\x1a").is_restored();
        terminal.types(&format!("echo round $((0 + {round}))\n")).sees(&format!("round {round}"));
        terminal.types("fg\n").sees("quit").until("pasting", Screen::bracketed_paste);
    }
    terminal.types("1").sees("Arrived").types("q").sees("status 0");
}

#[test]
fn a_paste_is_not_run_as_keys() {
    let folder = folder_with(HALL);
    let mut terminal = Terminal::open(&folder);
    terminal.until("pasting", Screen::bracketed_paste).types("e~\x1b[200~unique\x1b[201~");
    terminal.sees("Not pasted").types("\x1b[C\x1b[200~&=\r\x1b[201~\x13").sees("Saved");
    assert!(fs::read_to_string(folder.path().join("level.map")).unwrap().contains("&=.A"));
}

#[test]
fn the_basic_colours_are_written_with_the_basic_codes() {
    let folder = TempDir::new().unwrap();
    let script = "unset COLORTERM NO_COLOR; TERM=linux exec \"$BUNGALOW\"";
    let mut terminal = Terminal::running(&folder, shell(&["-c", script]));
    terminal.sees("quit").types("q").is_restored();
    let written = String::from_utf8_lossy(&terminal.shown.lock().unwrap().1).into_owned();
    assert!(written.contains("\x1b[33m") && written.contains("\x1b[36m"));
    assert!(!written.contains("38;5;") && !written.contains("48;5;"));
}

fn names_in(folder: &Path) -> Vec<String> {
    let name = |entry: io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = fs::read_dir(folder).unwrap().map(name).collect();
    names.sort();
    names
}

/// A size limit of nothing fails every write, as a full disk does.
#[test]
fn with_no_room_on_the_disk_nothing_is_lost_or_left_behind() {
    let folder = folder_with(HALL);
    let script = "ulimit -f 0; exec \"$BUNGALOW\" level.map";
    let mut terminal = Terminal::running(&folder, shell(&["-c", script]));
    terminal.sees("quit").types("e~\x13").sees("Save under a new name");
    terminal.types("cq\x03").sees("can't be kept for next time").types("n").is_restored();
    assert!(terminal.child.wait().unwrap().success());

    let script = "ulimit -f 0; exec \"$BUNGALOW\" convert maze level.map --force";
    let mut terminal = Terminal::running(&folder, shell(&["-c", script]));
    assert_eq!(terminal.sees("can't write level.map").child.wait().unwrap().exit_code(), 2);

    assert_eq!(fs::read_to_string(folder.path().join("level.map")).unwrap(), HALL);
    assert_eq!(names_in(folder.path()), ["bungalow", "level.map"]);
    assert!(names_in(&folder.path().join("bungalow")).is_empty());
}

#[test]
fn convert_prints_a_name_safely_and_says_that_a_hard_link_is_left_behind() {
    let folder = folder_with(HALL);
    fs::hard_link(folder.path().join("level.map"), folder.path().join("a\x1b[2J.map")).unwrap();
    let script = "exec \"$BUNGALOW\" convert maze a*.map --force";
    let mut terminal = Terminal::running(&folder, shell(&["-c", script]));
    terminal.sees("[2J.map: Another hard link").sees("Wrote a").sees("waypoints.");
    assert!(!terminal.shown.lock().unwrap().1.contains(&0x1b));
}

#[test]
fn the_edits_of_a_killed_program_are_offered_and_those_of_a_running_one_are_not() {
    let folder = folder_with(HALL);
    let mut first = Terminal::open(&folder);
    // Suspending writes the recovery file at once.
    first.types("e~").sees("level.map*").signals("TSTP").is_restored();
    Terminal::open(&folder).types("1").sees("Arrived");
    first.signals("KILL").child.wait().unwrap();
    Terminal::open(&folder).sees("Recover unsaved edits?");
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
    let (mut child, master) = spawn(&folder, program(&folder));
    master.try_clone_reader().unwrap().read_exact(&mut [0; 100]).unwrap();
    drop(master);
    eventually("the end", || child.try_wait().unwrap().is_some());
}
