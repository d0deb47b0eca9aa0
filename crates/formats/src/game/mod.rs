//! Makes one level of another tool's files: of a single map, or of all the maps of a game.
//!
//! | Step | File |
//! | --- | --- |
//! | finds the maps that a folder, a pattern or a world stands for | `find`, `world` |
//! | reads each into a part, and settles what marks the walls | `load` |
//! | finds the objects that are doors, or suggests how to | `rules`, `pattern`, `suggest` |
//! | works out where each door leads, and where it is taken from | `catalog`, `landing`, `warps`, `floor` |
//! | joins the maps that touch | `edges` |
//! | lays the maps out in one plan, with their places and keys | `join` |
//!
//! The settings file, if there is one, is then applied to the result.

mod catalog;
mod edges;
mod find;
mod floor;
mod join;
mod landing;
mod load;
mod pattern;
mod rules;
mod suggest;
mod warps;
mod world;

use std::path::Path;
use std::sync::Arc;

use bungalow_core::level::Fault;

use self::find::FoundMaps;
use crate::ReadOptions;
use crate::error::Problems;
use crate::files::{SideFiles, folder_of};
use crate::import::Format;
use crate::reading::{Reading, UsedOptions};
use crate::text::Overlay;

/// The name of the settings file that is read when a folder is opened.
pub const SETTINGS_FILE: &str = "bungalow.toml";

/// The map, the world or the project in a file.
pub(super) fn read_file(
    format: Format,
    text: &str,
    options: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Reading, Problems> {
    let mut maps = FoundMaps::default();
    maps.add_text(options.path.as_deref().unwrap_or("map".as_ref()), format, text, files)?;
    read(maps, &Overlay::read("")?, Some(format.title()), options, files)
}

/// The game in a folder that has no settings.
pub(super) fn read_folder(
    folder: &Path,
    options: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Reading, Problems> {
    let mut maps = FoundMaps::default();
    maps.add_named(folder, ".", files)?;
    read(maps, &Overlay::read("")?, Some("a game's folder"), options, files)
}

/// The game that a settings file applies to, with the settings applied.
pub(super) fn read_settings(
    text: &str,
    given: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Reading, Problems> {
    let overlay = Overlay::read(text)?;
    let mut maps = FoundMaps::default();
    let source = &overlay.source;
    let folder = given.path.as_deref().map_or("".as_ref(), folder_of);
    for (index, name) in source.maps.iter().enumerate() {
        maps.add_named(folder, name, files).map_err(|problem| {
            let setting = ["source", "maps", &index.to_string()];
            overlay.problem(&Fault::new(&setting, problem.message(), problem.help()))
        })?;
    }
    let mut options = given.clone();
    options.legend.extend(overlay.values.iter().cloned().chain(given.legend.clone()));
    options.cell_size = given.cell_size.or(source.cell_size);
    options.level = given.level.clone().or_else(|| source.level.clone());
    if options.walls.is_empty() {
        options.walls.clone_from(&source.walls);
    }
    if options.level == source.level || maps.entries.len() == 1 {
        return read(maps, &overlay, None, &options, files);
    }
    // The settings refer to the whole game, so they can't be applied to a single map of it.
    let mut bare = Overlay::read("")?;
    bare.source.rules.clone_from(&source.rules);
    let mut reading = read(maps, &bare, Some("one map of a game"), &options, files)?;
    reading.notes.push("with --level, the settings only say how the map is read".to_owned());
    Ok(Reading { base: None, ..reading })
}

/// Makes a level of some maps. `what` is the kind of file that was opened, as in "a Tiled map", or
/// `None` for a settings file, which can be saved.
fn read(
    maps: FoundMaps<'_>,
    overlay: &Overlay<'_>,
    what: Option<&'static str>,
    options: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Reading, Problems> {
    let can_be_picked_from = maps.can_be_picked_from();
    let loaded = load::load(maps, options, files)?;
    let parts = &loaded.parts;
    let placement = if let [only] = &parts[..] { Some(only.placement) } else { None };
    let used = UsedOptions {
        walls: parts.iter().any(|part| part.walls.is_some()),
        level: can_be_picked_from,
        cell_size: parts.iter().any(|part| part.is_gridless),
        legend: parts.iter().flat_map(|part| part.legend_used.clone()).collect(),
    };
    let (base, notes) = join::join(loaded, overlay, options)?;
    let level = overlay.level(&base, options.rules)?;
    Ok(Reading { level, notes, read_only_kind: what, placement, base: Some(Arc::new(base)), used })
}
