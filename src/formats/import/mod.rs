//! Levels from other programs' files, which are only read.

mod ldtk;
mod movingai;
mod packed;
mod tiled;
mod tiled_json;
mod tmx;
mod walls;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::read::Reading;
use super::{Problem, ReadOptions};

/// The level in a text, or `None` if that is none of the kinds here.
pub(super) fn read(text: &str, options: &ReadOptions) -> Option<Result<Reading, Problem>> {
    let start = text.trim_start();
    let first_word = start.split_whitespace().next()?;
    if ["type", "height", "width"].contains(&first_word)
        && start.lines().take(8).any(|line| line.trim() == "map")
    {
        Some(movingai::read(text, options))
    } else if ["<?xml", "<map", "<!--", "<tileset", "<svg"].iter().any(|tag| start.starts_with(tag))
    {
        Some(tmx::read(text, options))
    } else if start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
    {
        Some(read_json(text, options))
    } else if first_word == "version"
        && start.lines().nth(1).is_some_and(|row| row.split_whitespace().count() >= 9)
    {
        Some(Err(Problem::new(
            "this is a scenario, not a map",
            "give its map first: bungalow bench MAP SCEN",
        )))
    } else {
        None
    }
}

fn read_json(text: &str, options: &ReadOptions) -> Result<Reading, Problem> {
    #[derive(Deserialize)]
    struct Keys {
        layers: Option<IgnoredAny>,
        levels: Option<IgnoredAny>,
    }
    match json(text)? {
        Keys { levels: Some(_), .. } => ldtk::read(text, options),
        Keys { layers: Some(_), .. } => tiled_json::read(text, options),
        _ => Err(Problem::new(
            "this JSON is neither a Tiled map nor an LDtk project",
            "what `convert` writes as .json is for games; keep the .map to open",
        )),
    }
}

/// JSON of a known shape, or what is wrong with it and where.
fn json<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| {
        let line: usize =
            text.split('\n').take(error.line().saturating_sub(1)).map(|line| line.len() + 1).sum();
        let at = line + error.column().saturating_sub(1);
        Problem::new(format!("bad JSON: {error}"), "export the file again").at(text, at..at + 1)
    })
}

/// The text of a file that a map refers to.
fn read_beside(path: &std::path::Path) -> std::io::Result<String> {
    // A pipe or a device could keep the reader waiting for ever.
    if !std::fs::metadata(path)?.is_file() {
        return Err(std::io::Error::other("it is not a file"));
    }
    let bytes = super::read_bytes(std::fs::File::open(path)?)?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}
