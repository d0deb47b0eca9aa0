//! A place for what can be worked out again, which many threads may fill.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A value behind a lock that can be cloned. A panic elsewhere does not spoil it, so whoever holds
/// the lock must leave it valid at every step.
#[derive(Debug, Default)]
pub(crate) struct Cache<T>(Mutex<T>);

impl<T> Cache<T> {
    pub(crate) fn lock(&self) -> MutexGuard<'_, T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> From<T> for Cache<T> {
    fn from(value: T) -> Self {
        Self(Mutex::new(value))
    }
}

impl<T: Clone> Clone for Cache<T> {
    fn clone(&self) -> Self {
        self.lock().clone().into()
    }
}

/// Working memory, which a clone does without and which is not saved.
#[derive(Debug, Default)]
pub(crate) struct Transient<T>(pub(crate) T);

impl<T: Default> Clone for Transient<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
