//! Taking over the terminal, hearing from it, and giving it back whatever happens.

use std::io::{self, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color;

/// Whether the terminal is ours, for the panic hook to know.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub(super) enum Wakeup {
    Event(Event),
    /// The process is to end for this signal. A closed terminal counts as a hang-up.
    End(i32),
    #[cfg(unix)]
    Suspend,
}

/// What is stopped when the program is suspended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SuspendScope {
    /// This process, which has been sent the signal.
    #[cfg(unix)]
    Process,
    /// The whole process group, as the terminal does for `Ctrl-Z` when it is not in raw mode. The shell
    /// takes over only once a wrapper such as `cargo run` has stopped too.
    Job,
}

/// The number of `SIGHUP`, also for systems that have no signals.
const HANG_UP: i32 = 1;
/// How many queued wakeups are taken between two frames, so that a flood of input can't stop drawing.
const MAX_WAKEUPS_PER_FRAME: usize = 1000;

pub(super) struct Screen {
    backend: CrosstermBackend<io::BufWriter<Stdout>>,
    /// What is on the screen now.
    shown: Buffer,
    wakeups: Receiver<Wakeup>,
    keyboard: Arc<Keyboard>,
}

/// Lets another program, such as an editor, have the keyboard. The reader thread holds
/// `reader_lock` while it polls, and stops polling while `is_lent`.
#[derive(Default)]
struct Keyboard {
    is_lent: AtomicBool,
    reader_lock: Mutex<()>,
    /// Whether the next `SIGTSTP` is the one that this process has sent to its own group.
    #[cfg(unix)]
    expects_own_stop: AtomicBool,
}

impl Screen {
    pub(super) fn open() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let (sender, wakeups) = mpsc::channel();
        let keyboard = Arc::new(Keyboard::default());
        #[cfg(unix)]
        forward_signals(sender.clone(), Arc::clone(&keyboard))?;
        let backend = CrosstermBackend::new(io::BufWriter::with_capacity(1 << 16, io::stdout()));
        let screen =
            Self { backend, shown: Buffer::default(), wakeups, keyboard: Arc::clone(&keyboard) };
        take()?;
        thread::spawn(move || forward_events(&sender, &keyboard));
        Ok(screen)
    }

    /// What has come in, after waiting up to `timeout` for the first of it.
    pub(super) fn wakeups(&self, timeout: Duration) -> Vec<Wakeup> {
        // The panic hook has given the terminal back, so there is no screen to carry on with.
        assert!(IS_TAKEN.load(Ordering::SeqCst), "another thread has panicked");
        let first = self.wakeups.recv_timeout(timeout).ok();
        // The reader can't be relied on to notice: it may spin for ever on a closed terminal.
        let closed = (!io::stdout().is_terminal()).then_some(Wakeup::End(HANG_UP));
        first
            .into_iter()
            .chain(self.wakeups.try_iter().take(MAX_WAKEUPS_PER_FRAME))
            .chain(closed)
            .collect()
    }

    pub(super) fn area(&self) -> io::Result<Rect> {
        Ok(self.backend.size()?.into())
    }

    /// Writes what differs from the frame before, and nothing at all if nothing does.
    pub(super) fn show(&mut self, frame: Buffer) -> io::Result<()> {
        if frame.area != self.shown.area {
            self.backend.clear()?;
            self.shown = Buffer::empty(frame.area);
        }
        if frame != self.shown {
            draw(&mut self.backend, &self.shown.diff(&frame))?;
            self.shown = frame;
        }
        Backend::flush(&mut self.backend)
    }

    /// Has the next frame written whole, as after a resize, which may have garbled the screen.
    pub(super) fn invalidate(&mut self) {
        self.shown = Buffer::default();
    }

    /// Gives the terminal back for as long as `guest` runs.
    pub(super) fn lend<T>(&mut self, guest: impl FnOnce() -> T) -> io::Result<T> {
        self.invalidate();
        self.keyboard.is_lent.store(true, Ordering::SeqCst);
        let _guard = self.keyboard.reader_lock.lock().unwrap_or_else(PoisonError::into_inner);
        give_back();
        let result = guest();
        self.keyboard.is_lent.store(false, Ordering::SeqCst);
        take().map(|()| result)
    }

    /// Gives the terminal back and stops, until the shell continues the process.
    pub(super) fn suspend(&mut self, scope: SuspendScope) -> io::Result<()> {
        let keyboard = Arc::clone(&self.keyboard);
        self.lend(|| stop(scope, &keyboard))
    }
}

/// Writes cells. The backend would write a basic colour as one of 256, which a terminal that has
/// only the basic ones does not know, so those are set here and the backend is shown no colour.
fn draw<W: Write>(
    backend: &mut CrosstermBackend<W>,
    cells: &[(u16, u16, &Cell)],
) -> io::Result<()> {
    for run in cells.chunk_by(|a, b| basic_code(a.2.fg) == basic_code(b.2.fg)) {
        if let Some(code) = basic_code(run[0].2.fg) {
            let plain = |cell: &Cell| cell.clone().set_fg(Color::Reset).clone();
            let run: Vec<_> = run.iter().map(|&(x, y, cell)| (x, y, plain(cell))).collect();
            write!(backend, "\x1b[{code}m")?;
            backend.draw(run.iter().map(|(x, y, cell)| (*x, *y, cell)))?;
        } else {
            backend.draw(run.iter().copied())?;
        }
    }
    Ok(())
}

/// The SGR code for text in a basic colour. With those colours, nothing has a background.
fn basic_code(colour: Color) -> Option<u8> {
    use Color::{Black, Blue, Cyan, Gray, Green, Magenta, Red, Yellow};
    let colours = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    (30..).zip(colours).find_map(|(code, basic)| (basic == colour).then_some(code))
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    // Without this, pasted text comes as keys, and runs as commands.
    #[cfg(unix)]
    execute!(io::stdout(), event::EnableBracketedPaste)?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If these fail the terminal has gone, and there is nobody to tell.
        execute!(
            io::stdout(),
            event::DisableBracketedPaste,
            DisableMouseCapture,
            style::ResetColor,
            cursor::Show,
            LeaveAlternateScreen
        )
        .ok();
        terminal::disable_raw_mode().ok();
    }
}

fn forward_events(sender: &Sender<Wakeup>, keyboard: &Keyboard) {
    const POLL_TIMEOUT: Duration = Duration::from_millis(250);
    loop {
        if keyboard.is_lent.load(Ordering::SeqCst) {
            thread::sleep(POLL_TIMEOUT / 10);
            continue;
        }
        let _guard = keyboard.reader_lock.lock().unwrap_or_else(PoisonError::into_inner);
        match event::poll(POLL_TIMEOUT).and_then(|is_ready| is_ready.then(event::read).transpose())
        {
            Ok(None) => {}
            Ok(Some(event)) => _ = sender.send(Wakeup::Event(event)),
            Err(_) => break,
        }
    }
    sender.send(Wakeup::End(HANG_UP)).ok();
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Wakeup>, keyboard: Arc<Keyboard>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            match (signal, keyboard.is_lent.load(Ordering::SeqCst)) {
                (SIGTSTP, _) if keyboard.expects_own_stop.swap(false, Ordering::SeqCst) => {}
                // While the terminal is lent, Ctrl-C and Ctrl-\ are meant for the other program.
                // Ctrl-Z stops that program, so this one has to stop too.
                (SIGINT | SIGQUIT, true) => {}
                (SIGTSTP, true) => stop(SuspendScope::Process, &keyboard),
                (SIGTSTP, false) => _ = sender.send(Wakeup::Suspend),
                _ => _ = sender.send(Wakeup::End(signal)),
            }
        }
    });
    Ok(())
}

/// Stops the process until the shell continues it.
#[cfg(unix)]
fn stop(scope: SuspendScope, keyboard: &Keyboard) {
    use rustix::process::{Signal, kill_current_process_group};
    if scope == SuspendScope::Job {
        keyboard.expects_own_stop.store(true, Ordering::SeqCst);
        kill_current_process_group(Signal::TSTP).ok();
    }
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP).ok();
}

#[cfg(not(unix))]
fn stop(_: SuspendScope, _: &Keyboard) {}
