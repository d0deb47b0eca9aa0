//! Gathers the maps of a game, each as a part. One that can't be read is set aside, and the rest go on.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use bungalow_core::grid::{Cells, Point};
use bungalow_core::level::{UnreadMap, listing, quoted, same_name};

use super::each::{Outcome, ReadEntry, read_all};
use super::find::{Entry, Maps, Origin};
use super::world::World;
use crate::files::{SideFiles, folder_of};
use crate::import::{self, NO_WALLS, Part, Position, Scene, Thing};
use crate::reading::Placement;
use crate::{Problem, ReadOptions};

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
    mut maps: Maps<'_>,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Result<Loaded, Problem> {
    maps.make_names_unique();
    if let Some(wanted) = options.level.as_ref().filter(|_| maps.can_be_picked_from()) {
        maps.entries = vec![maps.entries.swap_remove(picked(&maps.entries, wanted)?)];
    }
    let (worlds, count) = (maps.worlds(files)?, maps.entries.len());
    let (nothing, in_doubt, failed, scenes) = Default::default();
    let mut loader =
        Loader { options, is_alone: count == 1, loaded: nothing, in_doubt, failed, scenes };
    for (entry, read) in maps.entries.iter().zip(read_all(&maps.entries, options, files)?) {
        files.paths.extend_from_slice(&read.paths.1);
        loader.take(entry, read);
    }
    loader.settle_walls()?;
    let mut game = loader.finish()?;
    place_in_worlds(&mut game.parts, &worlds, files);
    if count > 1 {
        let kinds: HashSet<_> =
            maps.entries.iter().map(|it| (folder_of(&it.path), it.path.extension())).collect();
        let beside = kinds.into_iter().flat_map(|(folder, ending)| {
            files.list(folder).into_iter().filter(move |path| path.extension() == ending)
        });
        game.others.extend(beside);
    }
    Ok(game)
}

fn picked(entries: &[Entry<'_>], wanted: &str) -> Result<usize, Problem> {
    let by_name = entries.iter().position(|entry| same_name(&entry.name, wanted));
    by_name.or(wanted.parse().ok()).filter(|&index| index < entries.len()).ok_or_else(|| {
        let names = listing(entries.iter().map(|entry| entry.name.as_str()));
        Problem::new(
            format!("the project has no level {}", quoted(wanted)),
            format!("pass --level with a name, or a number from 0: {names}"),
        )
    })
}

struct Loader<'a> {
    options: &'a ReadOptions,
    is_alone: bool,
    loaded: Loaded,
    /// The maps that did not say by themselves what their walls are.
    in_doubt: Vec<(&'a Entry<'a>, Scene, Problem)>,
    failed: Vec<(&'a Entry<'a>, Problem)>,
    /// For each scene of a Godot project that has tiles, its own full path and those of the files in it.
    scenes: HashMap<&'a Path, (PathBuf, Vec<PathBuf>)>,
}

impl<'a> Loader<'a> {
    fn take(&mut self, entry: &'a Entry<'a>, ReadEntry { outcome, mut paths }: ReadEntry) {
        let is_map = matches!(outcome, Outcome::Read(_) | Outcome::InDoubt(..));
        if is_map && matches!(entry.origin, Origin::AnyScene) {
            paths.1.retain(|path| *path != entry.path);
            self.scenes.insert(&entry.path, paths);
        }
        match outcome {
            Outcome::NoMap => self.loaded.others.push(entry.path.clone()),
            Outcome::Read(part) => self.keep(entry, *part),
            Outcome::InDoubt(scene, problem) => self.in_doubt.push((entry, *scene, problem)),
            Outcome::Failed(problem) => self.failed.push((entry, problem)),
        }
    }

    fn keep(&mut self, entry: &Entry<'_>, part: Part) {
        self.loaded.parts.push(Part { name: entry.name.clone(), path: entry.path.clone(), ..part });
    }

    /// A problem of one map as that of the whole reading.
    fn blame(&self, entry: &Entry<'_>, problem: Problem) -> Problem {
        match entry.origin {
            Origin::Text(..) => problem,
            Origin::Level(..) if self.is_alone => problem,
            Origin::Level(..) => problem.in_file(&entry.name),
            _ => problem.in_file(&entry.path.to_string_lossy()),
        }
    }

    /// Has the maps that are in doubt go by what marks the walls in the others, if enough of those do say.
    fn settle_walls(&mut self) -> Result<(), Problem> {
        /// Menus and cutscenes have no walls, and may well outnumber the rest. Far more than that
        /// means that the game marks its walls in a way that is not known.
        const IN_DOUBT_FOR_EACH_PLAIN: usize = 3;
        let plain = self.loaded.parts.iter().filter_map(|part| part.walls.as_ref());
        let names: BTreeSet<_> = plain.clone().flatten().cloned().collect();
        let is_missing = |given: &&String| {
            *given != NO_WALLS && !names.iter().any(|name| same_name(name, given))
        };
        if let Some(name) =
            self.options.walls.iter().find(is_missing).filter(|_| plain.clone().count() > 0)
        {
            let message = format!("in no map is anything named {}", quoted(name));
            let help = "leave it out of --walls or `walls` to see the choices";
            return Err(Problem::new(message, help));
        }
        let mut in_doubt = std::mem::take(&mut self.in_doubt);
        if in_doubt.len() > IN_DOUBT_FOR_EACH_PLAIN * plain.count() {
            in_doubt.sort_by_key(|(_, _, problem)| problem.wall_choices().is_empty());
            let (entry, _, problem) = in_doubt.swap_remove(0);
            return Err(self.blame(entry, problem));
        }
        let options = ReadOptions { walls: names.into_iter().collect(), ..self.options.clone() };
        let mut settled = Vec::new();
        for (entry, scene, _) in in_doubt {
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

    fn finish(mut self) -> Result<Loaded, Problem> {
        self.drop_nested_scenes();
        self.drop_other_boards();
        if self.loaded.parts.is_empty() {
            let none = || Problem::new("there is no map with tiles", "open a map's own file");
            let first = self.failed.first().map(|(entry, it)| self.blame(entry, it.clone()));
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

    /// A level has cells of one shape, which is that of most of its maps.
    fn drop_other_boards(&mut self) {
        let (parts, cells) =
            (&mut self.loaded.parts, |it: &Part| it.draft.settings.geometry.cells());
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

    /// Of two scenes with tiles of which one is in the other, only one is a map. That is the outer,
    /// unless a door names the inner, as it does the first level in a game's main scene.
    fn drop_nested_scenes(&mut self) {
        let things = self.loaded.parts.iter().flat_map(|part| &part.things);
        let values = things.flat_map(Thing::properties).map(|(_, value)| value);
        let targets: HashSet<_> =
            values.filter_map(|it| Some(it.strip_prefix("res://")?.to_owned())).collect();
        let is_target = |full: &Path| targets.iter().any(|target| full.ends_with(target));
        let maps: HashSet<_> = self.scenes.values().map(|scene| &scene.0).collect();
        let is_wrapper = |(own, inner): &(PathBuf, Vec<PathBuf>)| {
            !is_target(own) && inner.iter().any(|it| maps.contains(it) && is_target(it))
        };
        let outer = self.scenes.values().filter(|scene| !is_wrapper(scene));
        let nested: HashSet<_> = outer.flat_map(|scene| &scene.1).collect();
        let is_dropped = |part: &mut Part| {
            let scene = self.scenes.get(part.path.as_path());
            scene.is_some_and(|it| is_wrapper(it) || nested.contains(&it.0) && !is_target(&it.0))
        };
        let Loaded { parts, others, .. } = &mut self.loaded;
        others.extend(parts.extract_if(.., is_dropped).map(|part| part.path));
    }
}

fn place_in_worlds(parts: &mut [Part], worlds: &[World], files: &SideFiles<'_>) {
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
            let (cells, Placement { origin, tile_size }) = (part.draft.size, part.placement);
            let [columns, rows] = [cells.width(), cells.height()].map(f64::from);
            let (corner, size) =
                (*at + origin, Point::new(columns * tile_size.x, rows * tile_size.y));
            part.positions.push(Position { plane: (number, 0), corner, size, may_be_layout: true });
        }
    }
}
