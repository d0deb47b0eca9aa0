//! JSON of a known shape, or what is wrong with it and where.

use serde::Deserialize;

use crate::{Problem, limits};

pub(crate) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    limits::check_parts(text, b"{", "objects")?;
    serde_json::from_str(text).map_err(|error| problem(text, &error))
}

pub(super) fn problem(text: &str, error: &serde_json::Error) -> Problem {
    let above = text.split('\n').take(error.line().saturating_sub(1));
    let at = above.map(|line| line.len() + 1).sum::<usize>() + error.column().saturating_sub(1);
    Problem::new(format!("bad JSON: {error}"), "export the file again").at(text, at..at + 1)
}
