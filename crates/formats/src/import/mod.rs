//! Levels from other programs' files, which are only read.

mod draft;
mod foreign;
mod json;
mod ldtk;
mod movingai;
mod names;
mod tiled;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub(super) use self::foreign::of_bytes as foreign_bytes;
use super::decode::Decoded;
use super::error::Problems;
use super::files::SideFiles;
use super::reading::Reading;
use super::{Problem, ReadOptions};

/// The level in a file, or `None` if that is to be read as a text map.
pub(super) fn read(
    file: &Decoded<'_>,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Option<Result<Reading, Problems>> {
    let (text, start) = (file.body(), file.body().trim_start());
    let read = if let Some(problem) = foreign::of_text(start) {
        Err(problem)
    } else if movingai::is_map(start) {
        return Some(movingai::read(&file.text(), options));
    } else if ["<?xml", "<map", "<!--", "<!DOCTYPE"].iter().any(|tag| start.starts_with(tag)) {
        tiled::read(text, options, files)
    } else if start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']))
    {
        read_json(text, options, files)?
    } else {
        return None;
    };
    Some(read.map_err(Problems::from))
}

fn read_json(
    text: &str,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Option<Result<Reading, Problem>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Keys {
        layers: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
    }
    // What follows the first value does not count: it may be a header above a grid.
    let keys = serde_json::Deserializer::from_str(text).into_iter().next()?;
    match keys {
        Err(error) => Some(Err(json::problem(text, &error))),
        Ok(Keys { layers: Some(_), tilewidth: Some(_), .. }) => {
            Some(tiled::read(text, options, files))
        }
        Ok(Keys { layer_instances: Some(_), .. }) => Some(ldtk::read_level(text, options, files)),
        Ok(_) if text.contains("\"layerInstances\"") => {
            Some(ldtk::read_project(text, options, files))
        }
        Ok(_) => foreign::of_json(text).map(Err),
    }
}
