//! What keeps a call safe: handles that are looked up, pointers that are checked, and panics that stop here.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use bungalow_bindings::{Error, Finder};

use crate::{BungalowFinder, BungalowStatus};

#[derive(Debug)]
pub(crate) struct Failure(BungalowStatus, String);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Outside(..) => BungalowStatus::Outside,
            _ => BungalowStatus::Invalid,
        };
        Self(status, error.to_string())
    }
}

impl<T> From<PoisonError<T>> for Failure {
    fn from(_: PoisonError<T>) -> Self {
        Self(BungalowStatus::Panic, "an earlier fault has left this finder half changed".into())
    }
}

thread_local! {
    pub(crate) static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs a call, and turns its failure or its panic into a status.
pub(crate) fn guarded(call: impl FnOnce() -> Result<()>) -> BungalowStatus {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str);
        let words = words.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Failure(BungalowStatus::Panic, format!("a fault in bungalow: {words}")))
    });
    let Err(Failure(status, cause)) = result else { return BungalowStatus::Ok };
    // It is gone if the call comes from a destructor, as the thread ends.
    _ = LAST_ERROR.try_with(|text| text.replace(CString::new(cause).unwrap_or_default()));
    status
}

/// A call keeps its finder alive, so freeing it on another thread meanwhile does no harm.
type Finders = BTreeMap<BungalowFinder, Arc<RwLock<Finder>>>;

fn finders() -> MutexGuard<'static, Finders> {
    static FINDERS: Mutex<Finders> = Mutex::new(BTreeMap::new());
    FINDERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn bad_handle(handle: BungalowFinder) -> Failure {
    Failure(BungalowStatus::BadHandle, format!("the finder {handle} was freed, or never made"))
}

pub(crate) fn add(finder: Finder) -> BungalowFinder {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let handle = NEXT.fetch_add(1, Ordering::Relaxed);
    finders().insert(handle, Arc::new(finder.into()));
    handle
}

pub(crate) fn remove(handle: BungalowFinder) -> Result<()> {
    let removed = finders().remove(&handle);
    removed.map(drop).ok_or_else(|| bad_handle(handle))
}

fn shared(handle: BungalowFinder) -> Result<Arc<RwLock<Finder>>> {
    finders().get(&handle).cloned().ok_or_else(|| bad_handle(handle))
}

pub(crate) fn read<T>(
    handle: BungalowFinder,
    call: impl FnOnce(&Finder) -> Result<T>,
) -> Result<T> {
    call(&*shared(handle)?.read()?)
}

pub(crate) fn write(
    handle: BungalowFinder,
    call: impl FnOnce(&mut Finder) -> Result<()>,
) -> Result<()> {
    call(&mut *shared(handle)?.write()?)
}

fn check<T>(name: &str, pointer: *const T) -> Result<()> {
    if pointer.is_null() || !pointer.is_aligned() {
        return Err(Failure(
            BungalowStatus::BadPointer,
            format!("`{name}` is null or not aligned"),
        ));
    }
    Ok(())
}

/// The pointer must be null, or lead to `count` items.
pub(crate) unsafe fn items<'a, T>(name: &str, first: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(name, first).map(|()| unsafe { std::slice::from_raw_parts(first, count) })
}

/// The pointer must be null, or have room for a value.
pub(crate) unsafe fn put<T>(name: &str, place: *mut T, value: T) -> Result<()> {
    check(name, place).map(|()| unsafe { place.write(value) })
}

/// The pointer must be null, or have room for `capacity` values.
pub(crate) unsafe fn fill<T>(
    name: &str,
    buffer: *mut T,
    capacity: usize,
    values: impl ExactSizeIterator<Item = T>,
) -> Result<()> {
    if values.len() > capacity {
        let cause = format!("`{name}` has room for {capacity}, and needs {}", values.len());
        return Err(Failure(BungalowStatus::TooSmall, cause));
    }
    if values.len() > 0 {
        check(name, buffer)?;
    }
    values.enumerate().for_each(|(index, value)| unsafe { buffer.add(index).write(value) });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guarded(|| panic!("no {}", "way")), BungalowStatus::Panic);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("a fault in bungalow: no way"));
    }
}
