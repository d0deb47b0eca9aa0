//! Levels from other programs' files, which are only read.
//!
//! A level editor's file is read in two halves. **A reader** turns it into a [`Scene`]: layers of
//! tiles and objects, with their classes, properties and shapes, in pixels. It decides nothing.
//! **[`level::make`]** then does the same for every format:
//!
//! | Step | File |
//! | --- | --- |
//! | weighs each layer's, class's and property's name as a mark of walls | `names`, `candidates` |
//! | works out the cells that each would wall | `candidates`, `raster` |
//! | chooses among them, or asks | `walls` |
//! | adds costs, one-way sides and cover | `level` |
//! | makes waypoints, portals, locks and agents of the other objects | `places` |
//!
//! # Adding a format
//!
//! 1. Write `fn read(text, files: &mut SideFiles) -> Result<Scene, Problem>` in a module of its
//!    own; `ldtk` is a short one to follow. `files` reads and lists what lies beside the map, within
//!    the limits, and `shape` has the transforms.
//! 2. Fill in what the format says, and leave the rest at its default. `scene` explains each field.
//!    - The grid is `origin`, `cell_size`, `columns` and `rows`. For a format that has no size, call
//!      [`Scene::extent`] and [`Scene::set_extent`] once the layers are in.
//!    - What the engine collides with goes in `solids`, with `has_physics` and `Coverage::Centres`.
//!    - A mask that blocks only if the game's code says so goes in an object's `shape`, with its
//!      class and ancestors in `classes`. Names and properties such as `solid` then decide.
//!    - Give every object its name and properties, and set `is_place` on those that mark a spot.
//! 3. Recognise the file in [`read`], and take it out of `foreign`'s lists.
//!
//! If a format's makers have words of their own for walls, those go in `names`.

mod candidates;
mod draft;
mod foreign;
mod gamemaker;
mod godot;
mod json;
mod ldtk;
mod level;
mod movingai;
mod names;
mod places;
mod project;
mod raster;
mod scene;
mod shape;
mod tiled;
mod walls;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub(super) use self::foreign::of_bytes as foreign_bytes;
use self::scene::Scene;
use super::decode::Decoded;
use super::error::Problems;
use super::files::SideFiles;
use super::reading::Reading;
use super::{Problem, ReadOptions};

const TILED: &str = "a Tiled map";
const LDTK: &str = "an LDtk level";
const GODOT: &str = "a Godot scene";
const GAMEMAKER: &str = "a GameMaker room";

/// The level in a file, or `None` if that is to be read as a text map.
pub(super) fn read(
    file: &Decoded<'_>,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Option<Result<Reading, Problems>> {
    let (text, start) = (file.body(), file.body().trim_start());
    let is_json = start.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with(['"', '}']));
    let (what, scene) = if let Some(problem) = foreign::of_text(start) {
        ("", Err(problem))
    } else if movingai::is_map(start) {
        return Some(movingai::read(&file.text(), options));
    } else if ["<?xml", "<map", "<!--", "<!DOCTYPE"].iter().any(|tag| start.starts_with(tag)) {
        (TILED, tiled::read(text, files))
    } else if let Some(json) = tiled::json_in_script(start) {
        (TILED, tiled::read(json, files))
    } else if godot::is_scene(start) {
        (GODOT, godot::read(text, options, files))
    } else if is_json && gamemaker::is_resource(text) {
        (GAMEMAKER, gamemaker::read(text, options, files))
    } else if is_json {
        read_json(text, options, files)?
    } else {
        return None;
    };
    Some(scene.and_then(|scene| level::make(what, &scene, options)).map_err(Problems::from))
}

fn read_json(
    text: &str,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Option<(&'static str, Result<Scene, Problem>)> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Keys {
        layers: Option<IgnoredAny>,
        tilewidth: Option<IgnoredAny>,
        layer_instances: Option<IgnoredAny>,
    }
    // What follows the first value does not count: it may be a header above a grid.
    Some(match serde_json::Deserializer::from_str(text).into_iter().next()? {
        Err(error) => ("", Err(json::problem(text, &error))),
        Ok(Keys { layers: Some(_), tilewidth: Some(_), .. }) => (TILED, tiled::read(text, files)),
        Ok(Keys { layer_instances: Some(_), .. }) => (LDTK, ldtk::read_level(text, options, files)),
        Ok(_) if text.contains("\"layerInstances\"") => {
            (LDTK, ldtk::read_project(text, options, files))
        }
        Ok(_) => ("", Err(foreign::of_json(text)?)),
    })
}
