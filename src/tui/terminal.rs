//! Taking over the terminal, hearing from it, and giving it back whatever happens.

use std::io::{self, IsTerminal, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style};
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// Whether the terminal is ours, for the panic hook to know.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

#[derive(Debug)]
pub(super) enum Notice {
    Event(Event),
    /// The process is to end for this signal. A closed terminal counts as a hang-up.
    End(i32),
    #[cfg(unix)]
    Suspend,
}

const HANG_UP: i32 = 1;

pub(super) struct Screen {
    backend: CrosstermBackend<io::BufWriter<Stdout>>,
    /// What is on the screen now.
    shown: Buffer,
    notices: Receiver<Notice>,
    keyboard: Arc<Keyboard>,
}

/// Lets another program have the keys: the reader holds `turn` while it listens, unless `is_lent`.
#[derive(Default)]
struct Keyboard {
    is_lent: AtomicBool,
    turn: Mutex<()>,
}

impl Screen {
    pub(super) fn open() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
        }));
        let (sender, notices) = mpsc::channel();
        let keyboard = Arc::new(Keyboard::default());
        #[cfg(unix)]
        forward_signals(sender.clone(), Arc::clone(&keyboard))?;
        let backend = CrosstermBackend::new(io::BufWriter::with_capacity(1 << 16, io::stdout()));
        let screen =
            Self { backend, shown: Buffer::default(), notices, keyboard: Arc::clone(&keyboard) };
        take()?;
        thread::spawn(move || forward_events(&sender, &keyboard));
        Ok(screen)
    }

    /// What has come in, after waiting up to `patience` for the first of it.
    pub(super) fn notices(&self, patience: Duration) -> Vec<Notice> {
        let first = self.notices.recv_timeout(patience).ok();
        // The reader can't be relied on to notice: it may spin for ever on a closed terminal.
        let closed = (!io::stdout().is_terminal()).then_some(Notice::End(HANG_UP));
        first.into_iter().chain(self.notices.try_iter().take(1000)).chain(closed).collect()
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
            self.backend.draw(self.shown.diff(&frame).into_iter())?;
            self.shown = frame;
        }
        self.backend.flush()
    }

    /// Has the next frame written whole, as after a resize, which may have garbled the screen.
    pub(super) fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    /// Gives the terminal back for as long as `guest` runs.
    pub(super) fn lend<T>(&mut self, guest: impl FnOnce() -> T) -> io::Result<T> {
        self.forget();
        self.keyboard.is_lent.store(true, Ordering::SeqCst);
        let _turn = self.keyboard.turn.lock().unwrap_or_else(PoisonError::into_inner);
        give_back();
        let result = guest();
        self.keyboard.is_lent.store(false, Ordering::SeqCst);
        take().map(|()| result)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture, cursor::Hide)
}

fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If these fail the terminal has gone, and there is nobody to tell.
        execute!(
            io::stdout(),
            DisableMouseCapture,
            style::ResetColor,
            cursor::Show,
            LeaveAlternateScreen
        )
        .ok();
        terminal::disable_raw_mode().ok();
    }
}

fn forward_events(sender: &Sender<Notice>, keyboard: &Keyboard) {
    const NAP: Duration = Duration::from_millis(250);
    loop {
        if keyboard.is_lent.load(Ordering::SeqCst) {
            thread::sleep(NAP / 10);
            continue;
        }
        let _turn = keyboard.turn.lock().unwrap_or_else(PoisonError::into_inner);
        match event::poll(NAP).and_then(|is_ready| is_ready.then(event::read).transpose()) {
            Ok(None) => {}
            Ok(Some(event)) => _ = sender.send(Notice::Event(event)),
            Err(_) => break,
        }
    }
    sender.send(Notice::End(HANG_UP)).ok();
}

#[cfg(unix)]
fn forward_signals(sender: Sender<Notice>, keyboard: Arc<Keyboard>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals =
        signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            match (signal, keyboard.is_lent.load(Ordering::SeqCst)) {
                // Keys that were typed at the guest are the guest's; if it stops, so must we.
                (SIGINT | SIGQUIT, true) => {}
                (SIGTSTP, true) => stop(),
                (SIGTSTP, false) => _ = sender.send(Notice::Suspend),
                _ => _ = sender.send(Notice::End(signal)),
            }
        }
    });
    Ok(())
}

/// Stops the process until the shell continues it.
pub(super) fn stop() {
    #[cfg(unix)]
    signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP).ok();
}
