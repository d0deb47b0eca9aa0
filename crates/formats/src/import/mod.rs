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
//! The result is a [`Part`], which `game` turns into a level, alone or with other parts. RPG
//! Maker's files state what can be walked and where each transfer leads, so its reader makes a part
//! directly.
//!
//! # Adding a format
//!
//! 1. Write `fn read(text, files: &mut SideFiles) -> Result<Scene>` in a module of its
//!    own; `ldtk` is a short one to follow. `files` reads and lists what lies beside the map, within
//!    the limits, and `shape` has the transforms.
//! 2. Fill in what the format says, and leave the rest at its default. `scene` explains each field.
//!    - The grid is `origin`, `cell_size`, `columns` and `rows`. For a format that has no size, call
//!      [`Scene::extent`] and [`Scene::set_extent`] once the layers are in.
//!    - What the engine collides with goes in `solids`, with `has_physics` and `Coverage::Centres`.
//!    - A mask that blocks only if the game's code says so goes in an object's `shape`, with its
//!      class and ancestors in `classes`. Names and properties such as `solid` then decide.
//!    - Give every object its name and properties, and set `is_place` on those that mark a spot.
//! 3. Recognise the file in [`Format::of`], and take it out of `foreign`'s lists.
//!
//! If a format's makers have words of their own for walls, those go in `names`.

mod candidates;
mod draft;
mod foreign;
mod gamemaker;
mod godot;
pub(crate) mod json;
mod ldtk;
mod level;
mod movingai;
pub(crate) mod names;
mod part;
mod places;
mod project;
mod raster;
mod rpgmaker;
mod scene;
mod shape;
mod tiled;
mod walls;

use std::collections::HashMap;

use serde::de::IgnoredAny;

pub(super) use self::foreign::decode;
pub(super) use self::ldtk::Project as LdtkProject;
pub(super) use self::level::make;
pub(super) use self::movingai::read as read_moving_ai;
pub(super) use self::part::{CLASS, Door, EntryCells, LAYER, MapObject, NAME, Part, Target};
pub(super) use self::scene::{HALF, Position, Scene, cell_containing, corner_of, square_at};
pub(super) use self::walls::NO_WALLS;
use super::files::SideFiles;
use super::{Problem, ReadOptions, Result};

/// A file format of another program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    MovingAi,
    Tiled,
    TiledWorld,
    LdtkProject,
    LdtkLevel,
    Godot,
    GameMaker,
    RpgMaker,
}

/// A map that has been read.
pub(super) enum Content {
    /// A level editor's map, whose walls are still to be chosen.
    Scene(Scene),
    /// A map whose format states its walls.
    Part(Box<Part>),
}

impl Format {
    /// The format of a text, or `None` if it is to be read as a text map. Fails for a kind of file
    /// that is recognised but not read.
    pub(super) fn of(text: &str) -> Result<Option<Self>> {
        let start = text.trim_start();
        let is_json =
            start.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with(['"', '}']));
        let is_xml = ["<?xml", "<map", "<!--", "<!DOCTYPE"].iter().any(|it| start.starts_with(it));
        if let Some(refusal) = foreign::of_text(start) {
            return Err(refusal);
        }
        Ok(Some(match start {
            _ if movingai::is_map(start) => Self::MovingAi,
            _ if is_xml || tiled::json_in_script(start).is_some() => Self::Tiled,
            _ if godot::is_scene(start) => Self::Godot,
            _ if is_json && gamemaker::is_resource(text) => Self::GameMaker,
            _ if is_json => return Self::of_json(text),
            _ => return Ok(None),
        }))
    }

    fn of_json(text: &str) -> Result<Option<Self>> {
        // Only the first JSON value is parsed, since it may be a header above a grid.
        let Some(keys) = serde_json::Deserializer::from_str(text).into_iter().next() else {
            return Ok(None);
        };
        let keys: HashMap<String, Option<IgnoredAny>> =
            keys.map_err(|error| json::problem(text, &error))?;
        let has = |key: &str| keys.get(key).is_some_and(Option::is_some);
        let is_world =
            || ["\"fileName\"", "\"regexp\"", "\"world\""].iter().any(|it| text.contains(it));
        Ok(Some(match text {
            _ if has("layers") && has("tilewidth") => Self::Tiled,
            _ if has("layerInstances") => Self::LdtkLevel,
            _ if has("tilesetId") && has("data") => Self::RpgMaker,
            _ if (has("maps") || has("patterns")) && is_world() => Self::TiledWorld,
            _ if text.contains("\"layerInstances\"") => Self::LdtkProject,
            _ => return foreign::of_json(|key| keys.contains_key(key)).map_or(Ok(None), Err),
        }))
    }

    /// What a file of this format is, for a message.
    pub(super) const fn title(self) -> &'static str {
        match self {
            Self::MovingAi => "a Moving AI map",
            Self::Tiled => "a Tiled map",
            Self::TiledWorld => "a Tiled world",
            Self::LdtkProject | Self::LdtkLevel => "an LDtk level",
            Self::Godot => "a Godot scene",
            Self::GameMaker => "a GameMaker room",
            Self::RpgMaker => "an RPG Maker map",
        }
    }

    /// Reads a file that is one map of a game.
    pub(super) fn read(
        self,
        text: &str,
        options: &ReadOptions,
        files: &mut SideFiles,
    ) -> Result<Content> {
        Ok(Content::Scene(match self {
            Self::Tiled => {
                tiled::read(tiled::json_in_script(text.trim_start()).unwrap_or(text), files)?
            }
            Self::LdtkLevel => ldtk::read_level(text, options, files)?,
            Self::Godot => godot::read(text, options, files)?,
            Self::GameMaker => gamemaker::read(text, options, files)?,
            Self::RpgMaker => return Ok(Content::Part(rpgmaker::read(text, files)?.into())),
            Self::MovingAi | Self::TiledWorld | Self::LdtkProject => {
                let message = format!("this is {}, and no single map of a game", self.title());
                return Err(Problem::new(message, "open it by itself"));
            }
        }))
    }
}
