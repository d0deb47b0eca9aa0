//! Finds the maps that a file, a folder or a pattern stands for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bungalow_core::level::{printable, quoted};

use super::pattern::Pattern;
use super::world::{self, World};
use crate::files::{SideFiles, folder_of, has_extension, is_hidden, resolve};
use crate::import::{Format, LdtkProject, json, names};
use crate::{Problem, Result};

const MAX_MAPS: usize = 20_000;
/// Folders that hold other people's files, or copies.
const SKIPPED: [&str; 5] = ["addons", "backups", "node_modules", "target", "build"];

/// A map that is still to be read.
pub(super) struct FoundMap<'a> {
    pub(super) name: String,
    pub(super) path: PathBuf,
    pub(super) source: MapSource<'a>,
}

pub(super) enum MapSource<'a> {
    /// The text of the file that was opened.
    Text(Format, &'a str),
    /// A file that must be a map.
    File,
    /// A scene of a Godot project, which may as well be a menu, a creature or a part of a map.
    AnyScene,
    /// A level of an LDtk project, by its index.
    Level(Arc<LdtkProject>, usize),
}

/// The maps of a game that have been found, and are still to be read.
#[derive(Default)]
pub(super) struct FoundMaps<'a> {
    pub(super) entries: Vec<FoundMap<'a>>,
    worlds: HashMap<PathBuf, World>,
    /// The folders that were named, in which a world may lie.
    roots: HashSet<PathBuf>,
    seen: HashSet<PathBuf>,
}

impl<'a> FoundMaps<'a> {
    /// Whether `--level` can pick a map. It can't if a single map's file was opened.
    pub(super) fn can_be_picked_from(&self) -> bool {
        !matches!(
            self.entries[..],
            [FoundMap { source: MapSource::Text(..) | MapSource::File, .. }]
        )
    }

    /// Adds the map, project or world in the file that was opened.
    pub(super) fn add_text(
        &mut self,
        path: &Path,
        format: Format,
        text: &'a str,
        files: &mut SideFiles,
    ) -> Result<()> {
        match format {
            Format::LdtkProject => self.add_levels(path, json::parse(text)?),
            Format::TiledWorld => self.add_world(path, world::read(text, path, files)?),
            _ => self.add(path, MapSource::Text(format, text)),
        }
    }

    /// Adds a file, the game in a folder, or the files that match a pattern.
    pub(super) fn add_named(
        &mut self,
        folder: &Path,
        name: &str,
        files: &mut SideFiles,
    ) -> Result<()> {
        let folder = resolve("".as_ref(), &folder.to_string_lossy());
        let path = resolve(&folder, name);
        let before = self.entries.len();
        let has_others = !self.seen.is_empty();
        self.roots.insert(folder.clone());
        if name.contains('*') {
            let matches = matching(&folder, name, files)?;
            matches.iter().try_for_each(|path| self.add_file(path, files))?;
            if has_others && !matches.is_empty() {
                return Ok(());
            }
        } else if !files.list(&path).is_empty() {
            return self.add_folder(&path, files);
        } else if files.first_line(&path).is_some() {
            return self.add_file(&path, files);
        }
        if self.entries.len() > before {
            return Ok(());
        }
        let help = "`maps` is a file, a folder or a pattern such as \"maps/*.tmx\", from the folder of the settings";
        Err(Problem::new(format!("there are no maps at {}", quoted(name)), help))
    }

    fn add(&mut self, path: &Path, source: MapSource<'a>) -> Result<()> {
        if !self.seen.insert(path.to_owned()) {
            return Ok(());
        }
        self.push(&path.file_stem().unwrap_or_default().to_string_lossy(), path, source)
    }

    fn push(&mut self, name: &str, path: &Path, source: MapSource<'a>) -> Result<()> {
        if self.entries.len() == MAX_MAPS {
            let message = "the game has more maps than the limit of 20,000";
            return Err(Problem::new(message, "name a part of them in `maps`"));
        }
        self.entries.push(FoundMap { name: printable(name.trim()), path: path.to_owned(), source });
        Ok(())
    }

    fn add_levels(&mut self, path: &Path, project: LdtkProject) -> Result<()> {
        if !self.seen.insert(path.to_owned()) {
            return Ok(());
        }
        let project = Arc::new(project);
        for (index, name) in project.level_names().enumerate() {
            self.push(name, path, MapSource::Level(Arc::clone(&project), index))?;
        }
        Ok(())
    }

    fn add_world(&mut self, path: &Path, world: World) -> Result<()> {
        world.iter().try_for_each(|(map, _)| self.add(map, MapSource::File))?;
        self.worlds.insert(path.to_owned(), world);
        Ok(())
    }

    fn add_file(&mut self, path: &Path, files: &mut SideFiles) -> Result<()> {
        files.reset_limit();
        if has_extension(path, &["ldtk"]) {
            let project = files.read("project", path, |text| json::parse(text))?;
            project.map_or(Ok(()), |project| self.add_levels(path, project))
        } else if has_extension(path, &["world"]) {
            self.add_world(path, read_world(path, files)?)
        } else {
            self.add(path, MapSource::File)
        }
    }

    /// Adds the maps of the project in a folder, or else its Tiled maps.
    fn add_folder(&mut self, folder: &Path, files: &mut SideFiles) -> Result<()> {
        let all = walk(folder, files)?;
        let with = |extensions: &[&str]| {
            all.iter().filter(|it| has_extension(it, extensions)).collect::<Vec<_>>()
        };
        let named = |name: &str| all.iter().filter(|it| it.ends_with(name)).collect::<Vec<_>>();
        if let Some(tilesets) = outermost(named("Tilesets.json"))? {
            let is_map = |path: &&PathBuf| {
                let number = path.file_stem().and_then(|it| it.to_str()?.strip_prefix("Map"));
                number.is_some_and(|it| it.parse::<u32>().is_ok())
                    && folder_of(path) == folder_of(tilesets)
            };
            let mut maps = with(&["json"]).into_iter().filter(is_map);
            maps.try_for_each(|it| self.add(it, MapSource::File))?;
        } else if let Some(project) = outermost(with(&["yyp"]))? {
            // Rooms that were deleted in the editor often stay on the disk.
            let listed = files.text("project", project)?.unwrap_or_default().replace("\\\\", "/");
            for path in with(&["yy"]) {
                let inner = path.strip_prefix(folder_of(project)).unwrap_or(path);
                let inner = inner.to_string_lossy().replace('\\', "/");
                if inner.starts_with("rooms/") && listed.contains(&inner) {
                    self.add(path, MapSource::File)?;
                }
            }
        } else if let Some(project) = outermost(with(&["ldtk"]))? {
            self.add_file(project, files)?;
        } else if let Some(maps) = tiled_maps(&all, files) {
            self.roots.extend(with(&["world"]).into_iter().map(|it| folder_of(it).to_owned()));
            maps.into_iter().try_for_each(|path| self.add(path, MapSource::File))?;
        } else {
            outermost(named("project.godot"))?;
            with(&["tscn"]).into_iter().try_for_each(|path| self.add(path, MapSource::AnyScene))?;
        }
        if self.entries.is_empty() {
            let message = "the folder has no Tiled maps, and no project of Godot, GameMaker, RPG Maker or LDtk";
            return Err(Problem::new(message, "open a map's own file"));
        }
        Ok(())
    }

    /// The worlds that were named, or else those that lie beside the maps or their settings.
    pub(super) fn worlds(&self, files: &mut SideFiles) -> Result<Vec<World>> {
        let mut paths: Vec<_> = self.worlds.keys().cloned().collect();
        if paths.is_empty() && self.entries.len() > 1 {
            let folders = self.entries.iter().map(|entry| folder_of(&entry.path));
            let folders: HashSet<_> =
                folders.chain(self.roots.iter().map(PathBuf::as_path)).collect();
            let beside = folders.into_iter().flat_map(|folder| files.list(folder));
            paths.extend(beside.filter(|path| has_extension(path, &["world"])));
        }
        paths.sort_unstable();
        let read = |path: PathBuf| {
            self.worlds.get(&path).cloned().map_or_else(|| read_world(&path, files), Ok)
        };
        paths.into_iter().map(read).collect()
    }

    /// Makes clashing names unique, by putting the map's folder in front, with a number if that
    /// still clashes.
    pub(super) fn make_names_unique(&mut self) {
        let mut counts = HashMap::<_, usize>::new();
        for entry in &self.entries {
            *counts.entry(entry.name.to_lowercase()).or_default() += 1;
        }
        let mut taken: HashSet<_> = counts.keys().cloned().collect();
        for FoundMap { name, path, .. } in &mut self.entries {
            if counts[&name.to_lowercase()] > 1 {
                let folder = folder_of(path).file_name().unwrap_or(".".as_ref()).to_string_lossy();
                let numbered = (2..).map(|number| format!("{folder}{number}/{name}"));
                let mut names = [format!("{folder}/{name}")].into_iter().chain(numbered);
                let free = names.find(|it| taken.insert(it.to_lowercase()));
                *name = printable(&free.unwrap_or_default());
            }
        }
    }
}

fn read_world(path: &Path, files: &mut SideFiles) -> Result<World> {
    let Some(text) = files.text("world", path)? else { return Ok(World::new()) };
    world::read(&text, path, files).map_err(|problem| problem.in_file(&path.to_string_lossy()))
}

/// The project file that is in the shallowest folder. Fails if two are equally shallow.
fn outermost(mut projects: Vec<&PathBuf>) -> Result<Option<&PathBuf>> {
    projects.sort_unstable_by_key(|&path| (path.components().count(), path));
    match projects[..] {
        [first, second, ..] if first.components().count() == second.components().count() => {
            let [first, second] = [first, second].map(|path| quoted(&path.to_string_lossy()));
            let message = format!("the folder has several projects, such as {first} and {second}");
            Err(Problem::new(message, "open one of them"))
        }
        _ => Ok(projects.first().copied()),
    }
}

/// The Tiled maps with the first extension, of `tmx`, `tmj` and `json`, that has any. Files with
/// the later extensions are then taken to be exports of those.
fn tiled_maps<'p>(all: &'p [PathBuf], files: &mut SideFiles) -> Option<Vec<&'p PathBuf>> {
    // The rule maps of Tiled's automapping are no part of the game.
    let is_rule = |path: &Path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        names::words(&name).first().is_some_and(|word| word == "rule" || word == "rules")
            || path.iter().rev().take(3).any(|it| it == "rules" || it == "automapping")
    };
    let is_godot = all.iter().any(|path| path.ends_with("project.godot"));
    let extensions = if is_godot { &["tmx", "tmj"][..] } else { &["tmx", "tmj", "json"] };
    extensions.iter().find_map(|&extension| {
        let mut is_map = |path: &Path| {
            // A damaged map still counts as a map, so that it is reported.
            let is_tiled = |text: String| {
                text.contains("\"tilelayer\"") || Format::of(&text) == Ok(Some(Format::Tiled))
            };
            files.reset_limit();
            extension != "json" || files.text("map", path).ok().flatten().is_some_and(is_tiled)
        };
        let found = all.iter().filter(|it| has_extension(it, &[extension]) && !is_rule(it));
        let maps: Vec<_> = found.filter(|it| is_map(it)).collect();
        (!maps.is_empty()).then_some(maps)
    })
}

fn walk(folder: &Path, files: &SideFiles) -> Result<Vec<PathBuf>> {
    let is_skipped = |path: &Path, _: &[_]| SKIPPED.iter().any(|name| path.ends_with(name));
    files.walk(folder, is_skipped, "name the maps' own folder, or a pattern, in `maps`")
}

/// The files that match a pattern, in which `*` is any part of a name and `**` any number of folders.
fn matching(folder: &Path, pattern: &str, files: &SideFiles) -> Result<Vec<PathBuf>> {
    let mut paths = vec![if pattern.starts_with('/') { "/".into() } else { folder.to_owned() }];
    for part in pattern.split(['/', '\\']) {
        let (name, mut found) = (Pattern::of_name(part), Vec::new());
        let is_match = |path: &PathBuf| {
            let own = path.file_name().unwrap_or_default().to_string_lossy();
            name.is_match(&own) && !is_hidden(path)
        };
        for path in paths {
            match part {
                "**" => found.extend(walk(&path, files)?.into_iter().chain([path])),
                _ if part.contains('*') => {
                    found.extend(files.list(&path).into_iter().filter(is_match));
                }
                _ => found.push(resolve(&path, part)),
            }
        }
        found.sort_unstable();
        found.dedup();
        paths = found;
    }
    paths.retain(|path| files.first_line(path).is_some());
    Ok(paths)
}
