//! A value that is worked out from the level on another thread, so that no frame waits long for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bungalow::navigator::Navigator;

/// A value that follows from the level and a key. A slow one comes in a later frame.
pub(in crate::tui) struct Derived<K, T> {
    wanted: Option<(u64, K)>,
    known: Option<((u64, K), T)>,
    job: Option<((u64, K), Receiver<T>)>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { wanted: None, known: None, job: None }
    }
}

impl<K: Clone + PartialEq, T: Send + 'static> Derived<K, T> {
    /// How long a frame waits for a new job, so that a quick one never flickers.
    const PATIENCE: Duration = Duration::from_millis(15);

    /// Sees to it that the value for this key is known, or on its way. One job runs at a time.
    pub(in crate::tui) fn want(
        &mut self,
        navigator: &Navigator,
        key: K,
        work: impl FnOnce(&mut Navigator) -> T + Send + 'static,
    ) {
        self.want_made(navigator, key, || on_copy(navigator, work));
    }

    /// The same, but no frame waits for it at all.
    pub(super) fn want_later(
        &mut self,
        navigator: &Navigator,
        key: K,
        work: impl FnOnce(&mut Navigator) -> T + Send + 'static,
    ) {
        self.want_within(Duration::ZERO, navigator, key, || on_copy(navigator, work));
    }

    /// For work that takes along what it needs, and is made only if it has to be done.
    pub(in crate::tui) fn want_made<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        navigator: &Navigator,
        key: K,
        make: impl FnOnce() -> W,
    ) {
        self.want_within(Self::PATIENCE, navigator, key, make);
    }

    fn want_within<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        patience: Duration,
        navigator: &Navigator,
        key: K,
        make: impl FnOnce() -> W,
    ) {
        self.wanted = Some((navigator.revision(), key));
        self.collect(Duration::ZERO);
        if self.get().is_none() && self.job.is_none() {
            let (work, (sender, receiver)) = (make(), mpsc::channel());
            thread::spawn(move || sender.send(work()));
            self.job = self.wanted.clone().zip(Some(receiver));
            self.collect(patience);
        }
    }

    fn collect(&mut self, patience: Duration) {
        let Some((key, receiver)) = self.job.take() else { return };
        match receiver.recv_timeout(patience) {
            Ok(value) => self.known = Some((key, value)),
            Err(RecvTimeoutError::Timeout) => self.job = Some((key, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("a job for the screen has panicked"),
        }
    }

    /// The value last wanted, once it is known.
    pub(in crate::tui) fn get(&self) -> Option<&T> {
        self.known
            .as_ref()
            .filter(|(key, _)| Some(key) == self.wanted.as_ref())
            .map(|(_, value)| value)
    }

    pub(in crate::tui) fn is_awaited(&self) -> bool {
        self.wanted.is_some() && self.get().is_none()
    }

    pub(super) fn unwant(&mut self) {
        self.wanted = None;
    }
}

fn on_copy<T, W: FnOnce(&mut Navigator) -> T>(
    navigator: &Navigator,
    work: W,
) -> impl FnOnce() -> T + use<T, W> {
    let mut navigator = navigator.clone();
    move || work(&mut navigator)
}
