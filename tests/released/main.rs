//! What the releases have promised: their documented programs run, their commands give the same
//! JSON, and what they stored still opens.

#[cfg(feature = "cli")]
mod answers;
mod documented;
mod program;
mod stored;
