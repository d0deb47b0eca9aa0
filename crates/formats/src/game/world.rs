//! Reads Tiled's `.world` files, which lay maps out beside each other.

use std::path::{Path, PathBuf};

use bungalow_core::grid::Point;
use bungalow_core::level::quoted;
use regex_lite::Regex;
use serde::Deserialize;

use crate::files::{SideFiles, folder_of, resolve};
use crate::import::json;
use crate::{Problem, Result};

/// Each map's file, with where its pixel 0,0 lies.
pub(super) type World = Vec<(PathBuf, Point)>;

#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    maps: Vec<Listed>,
    patterns: Vec<Numbered>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Listed {
    file_name: String,
    x: f64,
    y: f64,
}

/// A pattern for files whose names contain their column and row.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Numbered {
    regexp: String,
    multiplier_x: Option<f64>,
    multiplier_y: Option<f64>,
    offset_x: f64,
    offset_y: f64,
}

pub(super) fn read(text: &str, path: &Path, files: &SideFiles) -> Result<World> {
    let File { maps, patterns } = json::parse(text)?;
    let folder = folder_of(path);
    let mut world: World =
        maps.iter().map(|it| (resolve(folder, &it.file_name), Point::new(it.x, it.y))).collect();
    for pattern in patterns {
        let name = quoted(&pattern.regexp);
        let regex = Regex::new(&pattern.regexp).map_err(|error| {
            Problem::new(format!("the pattern {name} is not read: {error}"), "")
        })?;
        world.extend(files.list(folder).into_iter().filter_map(|path| {
            let found = regex.captures(path.file_name()?.to_str()?)?;
            let number = |index| found.get(index)?.as_str().parse::<f64>().ok();
            let x = number(1)? * pattern.multiplier_x.unwrap_or(1.0) + pattern.offset_x;
            let y = number(2)? * pattern.multiplier_y.unwrap_or(1.0) + pattern.offset_y;
            Some((path.clone(), Point::new(x, y)))
        }));
    }
    Ok(world)
}
