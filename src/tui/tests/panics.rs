//! A panic on a real terminal. The program has no way to cause one, so the test runs itself there.

use std::io::Read;
use std::{env, fs, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use vt100::MouseProtocolMode;

use super::{Input, Key, User};
use crate::tui::{event_loop, with_rescue};

/// Tells the test that it is the one to panic, and on which thread.
const THREAD: &str = "BUNGALOW_TEST_PANIC";

fn edit_and_panic(on_own_thread: bool) {
    let user = User::with_file("#######\n#@...A#\n#######\n");
    // The other process reads the recovery file, and clears up.
    std::mem::forget(user.folder);
    with_rescue(user.app, None, |app, screen| {
        for key in ["e", "Right", "~"] {
            app.handle(&Input::Key(Key::named(key)));
        }
        screen.show(app.frame(screen.area()?))?;
        assert!(!on_own_thread, "on purpose");
        thread::spawn(|| panic!("on purpose")).join().ok();
        event_loop(app, screen)
    })
    .unwrap();
}

#[test]
fn a_panic_on_any_thread_restores_the_terminal_and_keeps_the_edits() {
    if let Ok(thread) = env::var(THREAD) {
        return edit_and_panic(thread == "own");
    }
    for thread in ["own", "another"] {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = || pair.master.get_termios().unwrap().local_flags;
        let (before, folder) = (modes(), tempfile::tempdir().unwrap());
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--nocapture", "a_panic_on_any_thread"]);
        command.env(THREAD, thread);
        command.env("RUST_BACKTRACE", "0");
        command.env("TMPDIR", folder.path());
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        // On Linux, the end of a terminal's output is an error.
        pair.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
        assert_eq!(child.wait().unwrap().exit_code(), 101);

        let mut parser = vt100::Parser::new(80.try_into().unwrap(), 400.try_into().unwrap(), 0);
        parser.process(&output);
        let (screen, shown) = (parser.screen(), parser.screen().contents());
        assert!(String::from_utf8_lossy(&output).contains("editor"), "never drawn: {shown}");
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!((screen.mouse_protocol_mode(), modes()), (MouseProtocolMode::None, before));
        assert!(shown.contains("on purpose"), "{shown}");
        let (_, rest) = shown.split_once("Unsaved edits are kept in ").expect(&shown);
        assert!(fs::read_to_string(rest.split_once(", and").unwrap().0).unwrap().contains("@~"));
    }
}
