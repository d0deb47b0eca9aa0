//! Reads the maps of a game, each into a part. A map that can't be read is set aside, and the rest
//! still load.
//! With the feature `parallel`, they are read on every core.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use bungalow_core::grid::{Cells, Point, Size};
use bungalow_core::level::{UnreadMap, listing, quoted, same_name};

use super::find::{FoundMap, FoundMaps, MapSource};
use super::world::World;
use crate::files::{SideFiles, folder_of};
use crate::import::{self, Content, Format, MapObject, NO_WALLS, Part, Position, Scene};
use crate::reading::Placement;
use crate::{Problem, ReadOptions, Result};

/// The result of reading one entry.
enum Outcome {
    NoMap,
    Read(Box<Part>),
    /// The scene was read, but could not be made into a map, usually because it is unclear what
    /// marks its walls.
    WallsUnclear(Box<Scene>, Problem),
    Failed(Problem),
}

/// The full path of a map, and those of the files that it refers to.
struct Paths {
    own: PathBuf,
    inner: Vec<PathBuf>,
}

pub(super) fn too_large() -> Problem {
    let message = "side by side, the maps are larger than the limit of 4096x4096 cells";
    Problem::new(message, "name a part of them in `maps`, or take larger cells")
}

/// Reads the entries, and returns their outcomes in order. Fails as soon as they have too many
/// cells together.
fn read_all(
    entries: &[FoundMap<'_>],
    options: &ReadOptions,
    files: &SideFiles,
) -> Result<Vec<(Outcome, Paths)>> {
    let is_only_map = entries.len() == 1;
    // How many maps have been read, and how many cells they have.
    let totals = Mutex::new((0, 0));
    let tell = |done| options.progress.iter().for_each(|tell| tell(done, entries.len()));
    let read = |entry: &FoundMap<'_>| {
        let mut files = files.for_map(&entry.path);
        let outcome = read_one(entry, options, &mut files, is_only_map);
        let paths = Paths { own: files.own_path(), inner: files.paths };
        let (done, cells) = &mut *totals.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        *cells += outcome.cells();
        tell(*done);
        if *cells > Size::MAX * Size::MAX && !is_only_map {
            return Err(too_large());
        }
        Ok((outcome, paths))
    };
    tell(0);
    #[cfg(feature = "parallel")]
    if !is_only_map {
        use rayon::prelude::*;
        return entries.par_iter().map(read).collect();
    }
    entries.iter().map(read).collect()
}

impl Outcome {
    fn cells(&self) -> usize {
        match self {
            Self::Read(part) => part.draft.size.area(),
            Self::WallsUnclear(scene, _) => scene.area(),
            Self::NoMap | Self::Failed(_) => 0,
        }
    }
}

fn read_one(
    entry: &FoundMap<'_>,
    options: &ReadOptions,
    files: &mut SideFiles,
    is_only_map: bool,
) -> Outcome {
    match content(entry, options, files) {
        Ok(None) => Outcome::NoMap,
        Ok(Some(Content::Part(part))) => Outcome::Read(part),
        Ok(Some(Content::Scene(scene))) => match import::make(&scene, options, is_only_map) {
            Ok(part) => Outcome::Read(Box::new(part)),
            Err(problem) => Outcome::WallsUnclear(Box::new(scene), problem),
        },
        Err(problem) => Outcome::Failed(problem),
    }
}

/// What an entry holds, unless it turns out to be no map.
fn content(
    entry: &FoundMap<'_>,
    options: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Option<Content>> {
    match &entry.source {
        MapSource::Text(format, text) => return format.read(text, options, files).map(Some),
        MapSource::Level(project, index) => {
            return Ok(Some(Content::Scene(project.read(*index, options, files)?)));
        }
        MapSource::File | MapSource::AnyScene => {}
    }
    let bytes =
        files.bytes(&entry.path)?.ok_or_else(|| Problem::new("there is no such file", ""))?;
    let file = import::decode(&bytes)?;
    let text = file.body();
    let unknown =
        || Problem::new("this is no map of Tiled, LDtk, Godot, GameMaker or RPG Maker", "");
    match Format::of(text).and_then(|it| it.ok_or_else(unknown)?.read(text, options, files)) {
        content if matches!(entry.source, MapSource::File) => content.map(Some),
        Ok(Content::Scene(scene)) if scene.has_tiles() => Ok(Some(Content::Scene(scene))),
        Err(problem) if has_painted_tiles(text) => Err(problem),
        _ => Ok(None),
    }
}

/// Whether a Godot scene's own text has tiles, so that it is a map even if it can't be read.
fn has_painted_tiles(text: &str) -> bool {
    let lists =
        ["tile_data = ", "tile_map_data = "].into_iter().flat_map(|key| text.split(key).skip(1));
    lists
        .filter_map(|list| list.split_once('('))
        .any(|(_, rest)| !rest.trim_start().starts_with(')'))
}

/// The maps of a game after reading, before they are joined.
#[derive(Default)]
pub(super) struct Loaded {
    /// The maps that were read: at least one.
    pub(super) parts: Vec<Part>,
    pub(super) unread: Vec<UnreadMap>,
    /// The files that a door may lead to, and that are not among the parts.
    pub(super) others: Vec<PathBuf>,
    pub(super) notes: Vec<String>,
}

impl Loaded {
    fn set_aside(&mut self, name: &str, path: &Path, why: &str) {
        let file = path.to_string_lossy().into();
        self.unread.push(UnreadMap { name: name.to_owned(), file, why: why.to_owned() });
        self.others.push(path.to_owned());
    }
}

pub(super) fn load(
    mut maps: FoundMaps<'_>,
    options: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Loaded> {
    maps.make_names_unique();
    if let Some(wanted) = options.level.as_ref().filter(|_| maps.can_be_picked_from()) {
        maps.entries = vec![maps.entries.swap_remove(picked(&maps.entries, wanted)?)];
    }
    let worlds = maps.worlds(files)?;
    let count = maps.entries.len();
    let mut loader = Loader { is_only_map: count == 1, ..Loader::default() };
    for (entry, (outcome, paths)) in
        maps.entries.iter().zip(read_all(&maps.entries, options, files)?)
    {
        files.paths.extend_from_slice(&paths.inner);
        loader.take(entry, outcome, paths);
    }
    loader.settle_walls(options)?;
    let mut game = loader.finish()?;
    place_in_worlds(&mut game.parts, &worlds, files);
    if count > 1 {
        let kinds: HashSet<_> =
            maps.entries.iter().map(|it| (folder_of(&it.path), it.path.extension())).collect();
        let beside = kinds.into_iter().flat_map(|(folder, extension)| {
            files.list(folder).into_iter().filter(move |path| path.extension() == extension)
        });
        game.others.extend(beside);
    }
    Ok(game)
}

fn picked(entries: &[FoundMap<'_>], wanted: &str) -> Result<usize> {
    let by_name = entries.iter().position(|entry| same_name(&entry.name, wanted));
    by_name.or(wanted.parse().ok()).filter(|&index| index < entries.len()).ok_or_else(|| {
        let names = listing(entries.iter().map(|entry| entry.name.as_str()));
        Problem::new(
            format!("the project has no level {}", quoted(wanted)),
            format!("pass --level with a name, or a number from 0: {names}"),
        )
    })
}

#[derive(Default)]
struct Loader<'a> {
    is_only_map: bool,
    loaded: Loaded,
    /// The maps whose own content did not settle what marks their walls.
    unclear: Vec<(&'a FoundMap<'a>, Scene, Problem)>,
    failed: Vec<(&'a FoundMap<'a>, Problem)>,
    /// The scenes of a Godot project that have tiles.
    scenes: HashMap<&'a Path, Paths>,
}

impl<'a> Loader<'a> {
    fn take(&mut self, entry: &'a FoundMap<'a>, outcome: Outcome, mut paths: Paths) {
        let is_map = matches!(outcome, Outcome::Read(_) | Outcome::WallsUnclear(..));
        if is_map && matches!(entry.source, MapSource::AnyScene) {
            paths.inner.retain(|path| *path != entry.path);
            self.scenes.insert(&entry.path, paths);
        }
        match outcome {
            Outcome::NoMap => self.loaded.others.push(entry.path.clone()),
            Outcome::Read(part) => self.keep(entry, *part),
            Outcome::WallsUnclear(scene, problem) => self.unclear.push((entry, *scene, problem)),
            Outcome::Failed(problem) => self.failed.push((entry, problem)),
        }
    }

    fn keep(&mut self, entry: &FoundMap<'_>, part: Part) {
        self.loaded.parts.push(Part { name: entry.name.clone(), path: entry.path.clone(), ..part });
    }

    /// Turns a problem of one map into one of the whole game, naming the map where that is needed.
    fn as_game_problem(&self, entry: &FoundMap<'_>, problem: Problem) -> Problem {
        match entry.source {
            MapSource::Text(..) => problem,
            MapSource::Level(..) if self.is_only_map => problem,
            MapSource::Level(..) => problem.in_file(&entry.name),
            _ => problem.in_file(&entry.path.to_string_lossy()),
        }
    }

    /// Retries the maps whose walls are unclear, with the names that mark the walls in the other
    /// maps. Fails if too few maps are clear.
    fn settle_walls(&mut self, options: &ReadOptions) -> Result<()> {
        /// The most unclear maps for each clear one. Menus and cutscenes have no walls, and may
        /// well outnumber the rest. A higher ratio means that the game marks its walls in a way
        /// that is not recognised.
        const MAX_UNCLEAR_PER_CLEAR: usize = 3;
        let clear = self.loaded.parts.iter().filter_map(|part| part.walls.as_ref());
        let names: HashSet<_> = clear.clone().flatten().cloned().collect();
        let clear = clear.count();
        let is_missing = |given: &&String| {
            *given != NO_WALLS && !names.iter().any(|name| same_name(name, given))
        };
        if clear > 0
            && let Some(name) = options.walls.iter().find(is_missing)
        {
            let message = format!("in no map is anything named {}", quoted(name));
            let help = "leave it out of --walls or `walls` to see the choices";
            return Err(Problem::new(message, help));
        }
        let mut unclear = std::mem::take(&mut self.unclear);
        if unclear.len() > MAX_UNCLEAR_PER_CLEAR * clear {
            let has_choices = unclear.iter().position(|it| !it.2.wall_choices().is_empty());
            let (entry, _, problem) = unclear.swap_remove(has_choices.unwrap_or(0));
            return Err(self.as_game_problem(entry, problem));
        }
        let options = ReadOptions { walls: names.into_iter().collect(), ..options.clone() };
        let mut settled = Vec::new();
        for (entry, scene, _) in unclear {
            match import::make(&scene, &options, false) {
                Ok(part) => {
                    settled.push(entry.name.as_str());
                    self.keep(entry, part);
                }
                Err(problem) => self.failed.push((entry, problem)),
            }
        }
        if !settled.is_empty() {
            let maps = listing(settled);
            self.loaded.notes.push(format!("these maps leave their walls in doubt, and go by what marks them in the others: {maps}"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Loaded> {
        self.drop_nested_scenes();
        self.drop_other_cell_shapes();
        if self.loaded.parts.is_empty() {
            let none = || Problem::new("there is no map with tiles", "open a map's own file");
            let first =
                self.failed.first().map(|(entry, it)| self.as_game_problem(entry, it.clone()));
            return Err(first.unwrap_or_else(none));
        }
        for (entry, problem) in self.failed {
            let line =
                problem.position().map(|(line, _)| format!("in line {line}, ")).unwrap_or_default();
            let why = format!("{line}{}; {}", problem.message(), problem.help());
            self.loaded.set_aside(&entry.name, &entry.path, why.trim_end_matches("; "));
        }
        if !self.loaded.unread.is_empty() {
            let names = listing(self.loaded.unread.iter().map(|map| map.name.as_str()));
            self.loaded.notes.push(format!("left out the maps that can't be read: {names}"));
        }
        Ok(self.loaded)
    }

    /// Sets aside each map whose cells are not of the commonest shape, since a level has only one
    /// shape of cell.
    fn drop_other_cell_shapes(&mut self) {
        let parts = &mut self.loaded.parts;
        let cells = |it: &Part| it.draft.settings.geometry.cells();
        let count = |shape: &&Cells| parts.iter().filter(|part| cells(part) == **shape).count();
        let usual = Cells::ALL.iter().rev().max_by_key(count).copied().unwrap_or_default();
        for part in parts.extract_if(.., |part| cells(part) != usual).collect::<Vec<_>>() {
            let own = cells(&part);
            let why = format!(
                "its cells are {own}, and those of the other maps {usual}; open it by itself"
            );
            self.loaded.set_aside(&part.name, &part.path, &why);
        }
    }

    /// If one scene with tiles instances another, keeps only one of them as a map. The outer is
    /// kept, unless a door leads to the inner and none to the outer, as when a game's main scene
    /// wraps its first level.
    fn drop_nested_scenes(&mut self) {
        let objects = self.loaded.parts.iter().flat_map(|part| &part.objects);
        let values = objects.flat_map(MapObject::properties).map(|(_, value)| value);
        let targets: HashSet<_> =
            values.filter_map(|it| Some(it.strip_prefix("res://")?.to_owned())).collect();
        let is_target = |full: &Path| targets.iter().any(|target| full.ends_with(target));
        let maps: HashSet<_> = self.scenes.values().map(|scene| &scene.own).collect();
        let is_wrapper = |Paths { own, inner }: &Paths| {
            !is_target(own) && inner.iter().any(|it| maps.contains(it) && is_target(it))
        };
        let outer = self.scenes.values().filter(|scene| !is_wrapper(scene));
        let nested: HashSet<_> = outer.flat_map(|scene| &scene.inner).collect();
        let is_dropped = |part: &mut Part| {
            let scene = self.scenes.get(part.path.as_path());
            scene
                .is_some_and(|it| is_wrapper(it) || nested.contains(&it.own) && !is_target(&it.own))
        };
        let Loaded { parts, others, .. } = &mut self.loaded;
        others.extend(parts.extract_if(.., is_dropped).map(|part| part.path));
    }
}

/// Records in each part where it lies in the Tiled worlds that list it.
fn place_in_worlds(parts: &mut [Part], worlds: &[World], files: &SideFiles) {
    if worlds.is_empty() {
        return;
    }
    let full =
        |path: &Path| files.full_path(folder_of(path)).join(path.file_name().unwrap_or_default());
    let numbers: HashMap<_, usize> = parts.iter().map(|part| full(&part.path)).zip(0..).collect();
    for (number, world) in worlds.iter().enumerate() {
        for (path, at) in world {
            let Some(part) = numbers.get(&full(path)).map(|&index| &mut parts[index]) else {
                continue;
            };
            let cells = part.draft.size;
            let Placement { origin, tile_size } = part.placement;
            let [columns, rows] = [cells.width(), cells.height()].map(f64::from);
            let corner = *at + origin;
            let size = Point::new(columns * tile_size.x, rows * tile_size.y);
            part.positions.push(Position {
                plane: (number, 0),
                corner,
                size,
                may_be_editor_only: true,
            });
        }
    }
}
