//! What has been released, which has to keep working. Nothing here is changed or taken out: a later
//! release only adds to it.

#[cfg(feature = "cli")]
mod answers;
mod program;
mod stored;
