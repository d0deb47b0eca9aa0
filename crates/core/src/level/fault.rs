//! What makes a level invalid.

use std::fmt;

/// One thing wrong with a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The setting, as the keys that lead to it in a map file: `links`, `A`, `B`. An item of a
    /// list is its number, from 0.
    pub setting: Vec<String>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// The name of the place that is not in the level, if that is what is wrong.
    pub unknown_place: Option<String>,
}

impl Fault {
    /// A fault in one part of a level.
    pub fn new(setting: &[&str], message: impl Into<String>, help: impl Into<String>) -> Self {
        let setting = setting.iter().map(|&key| key.to_owned()).collect();
        Self { setting, message: message.into(), help: help.into(), unknown_place: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.message, self.help)
    }
}

/// A level, or an edit to one, was refused. It prints its first fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0[0])]
pub struct LevelError(Vec<Fault>);

impl LevelError {
    /// The most faults that are reported: enough to mend at one go, and few enough to find quickly
    /// in a huge broken file.
    pub const MAX_FAULTS: usize = 20;

    pub(super) fn of(fault: Fault) -> Self {
        Self(vec![fault])
    }

    pub(crate) fn check(faults: Vec<Fault>) -> Result<(), Self> {
        if faults.is_empty() { Ok(()) } else { Err(Self(faults)) }
    }

    /// What is wrong: at least one thing.
    pub fn faults(&self) -> &[Fault] {
        &self.0
    }
}
