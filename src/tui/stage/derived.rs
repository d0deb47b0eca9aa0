//! Work on other threads, so that no frame waits long for it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bungalow::navigator::Navigator;

/// How long a frame waits for a new job, so that a quick one never flickers.
pub(crate) const BRIEF_WAIT: Duration = Duration::from_millis(15);

/// Work that is being done on a thread of its own.
pub(super) struct Job<T>(Receiver<T>);

impl<T: Send + 'static> Job<T> {
    pub(super) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(work()).ok());
        Self(receiver)
    }

    /// The job's result, if that comes within a time.
    pub(super) fn poll(&self, timeout: Duration) -> Option<T> {
        let result = self.0.recv_timeout(timeout);
        assert!(!matches!(result, Err(RecvTimeoutError::Disconnected)), "a job has panicked");
        result.ok()
    }
}

/// A value that follows from the level and a key. A slow one comes in a later frame.
pub(crate) struct Derived<K, T> {
    wanted: Option<(u64, K)>,
    known: Option<((u64, K), T)>,
    job: Option<((u64, K), Job<T>)>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { wanted: None, known: None, job: None }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Derived<K, T> {
    /// Sees to it that the value for this key is known, or on its way. One job runs at a time.
    pub(crate) fn want(&mut self, navigator: &Navigator, key: K, work: fn(&Navigator, K) -> T) {
        self.want_within(BRIEF_WAIT, navigator, key.clone(), || {
            let navigator = navigator.clone();
            move || work(&navigator, key)
        });
    }

    /// Wants a value, and waits only so long for it. `make` is called only if a job has to start,
    /// and gives work that takes along what it needs.
    pub(crate) fn want_within<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        timeout: Duration,
        navigator: &Navigator,
        key: K,
        make: impl FnOnce() -> W,
    ) {
        self.wanted = Some((navigator.revision(), key));
        self.collect(Duration::ZERO);
        if self.get().is_none() && self.job.is_none() {
            self.job = self.wanted.clone().zip(Some(Job::start(make())));
            self.collect(timeout);
        }
    }

    fn collect(&mut self, timeout: Duration) {
        if let Some(value) = self.job.as_ref().and_then(|(_, job)| job.poll(timeout)) {
            self.known = self.job.take().map(|(key, _)| (key, value));
        }
    }

    /// The value last wanted, once it is known.
    pub(crate) fn get(&self) -> Option<&T> {
        let (key, value) = self.known.as_ref()?;
        (Some(key) == self.wanted.as_ref()).then_some(value)
    }

    /// Gives up the value last wanted, once it is known.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.get()?;
        self.known.take().map(|(_, value)| value)
    }
}

/// A [`Derived`] value of any type.
pub(crate) trait Wanted {
    fn is_awaited(&self) -> bool;

    fn unwant(&mut self);
}

impl<K: PartialEq, T> Wanted for Derived<K, T> {
    fn is_awaited(&self) -> bool {
        self.wanted.is_some() && self.wanted.as_ref() != self.known.as_ref().map(|(key, _)| key)
    }

    fn unwant(&mut self) {
        self.wanted = None;
    }
}
