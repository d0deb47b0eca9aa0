//! Parses JSON into a typed value, with errors that point into the text.

use serde::Deserialize;

use crate::{Problem, Result, limits};

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    limits::check_parts(text, b"{", "objects")?;
    serde_json::from_str(text).map_err(|error| problem(text, &error))
}

pub(super) fn problem(text: &str, error: &serde_json::Error) -> Problem {
    let above = text.split('\n').take(error.line().saturating_sub(1));
    let at = above.map(|line| line.len() + 1).sum::<usize>() + error.column().saturating_sub(1);
    Problem::new(format!("bad JSON: {error}"), "export the file again").at(text, at..at + 1)
}

/// What an error says, without its line and column.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    let whole = error.to_string();
    whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause).to_owned()
}
