//! Godot's scenes and GameMaker's rooms.
//!
//! The answers in `tests/cases/engines` are from Godot's own physics, and from GameMaker's runtime
//! source and manual. Those that are written here were worked on paper.

mod gamemaker;
mod godot;

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bungalow::formats::{Files, ReadOptions};
use bungalow::grid::Side;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use crate::support::{Seen, case, opening, opening_file};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Answer {
    file: String,
    flags: Vec<String>,
    grid: Vec<String>,
    waypoints: BTreeMap<String, (i32, i32)>,
    barred: BTreeSet<[i32; 4]>,
}

/// Each case's folder and answer.
fn cases() -> Vec<(PathBuf, Answer)> {
    let folders = std::fs::read_dir(case("engines")).unwrap().map(|entry| entry.unwrap().path());
    let answers = |folder: PathBuf| {
        let json = std::fs::read(folder.join("answers.json")).unwrap();
        let answers: Vec<Answer> = serde_json::from_slice(&json).unwrap();
        answers.into_iter().map(move |answer| (folder.clone(), answer))
    };
    folders.collect::<BTreeSet<_>>().into_iter().flat_map(answers).collect()
}

/// The steps right and down, from floor to floor, that can't be taken.
fn barred(seen: &Seen) -> BTreeSet<[i32; 4]> {
    let grid = seen.navigator.grid();
    let steps = grid.size().cells().flat_map(|cell| [(cell, Side::Right), (cell, Side::Bottom)]);
    steps
        .map(|(from, side)| (from, side.of(from), side.opposite()))
        .filter(|&(from, to, _)| grid.is_walkable(from) && grid.is_walkable(to))
        .filter(|&(_, to, side)| grid.tile(to).no_entry().any(|it| it == side))
        .map(|(from, to, _)| [from.x, from.y, to.x, to.y])
        .collect()
}

/// A project in memory, with a list of the files that have been read whole.
#[derive(Clone, Default)]
struct Project {
    files: BTreeMap<PathBuf, Vec<u8>>,
    reads: Arc<Mutex<Vec<PathBuf>>>,
}

impl Files for Project {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.reads.lock().unwrap().push(path.to_owned());
        self.read_start(path)
    }

    fn read_start(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let inside = self.files.keys().filter_map(|it| it.strip_prefix(folder).ok()?.iter().next());
        inside.map(|name| folder.join(name)).collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl Project {
    fn of_case(name: impl AsRef<Path>) -> Self {
        let (root, mut project) = (case("engines").join(name), Self::default());
        let mut paths = vec![root.clone()];
        while let Some(path) = paths.pop() {
            if let Ok(bytes) = std::fs::read(&path) {
                project
                    .files
                    .insert(Path::new("game").join(path.strip_prefix(&root).unwrap()), bytes);
            }
            paths.extend(bungalow::formats::Disk.list(&path));
        }
        project
    }

    fn godot() -> Self {
        Self::default().with("project.godot", "")
    }

    fn with(mut self, name: &str, text: &str) -> Self {
        self.files.insert(Path::new("game").join(name), text.into());
        self
    }

    fn take(&mut self, name: &str) -> String {
        String::from_utf8(self.files.remove(&Path::new("game").join(name)).unwrap()).unwrap()
    }

    fn replacing(mut self, name: &str, old: &str, new: &str) -> Self {
        let text = self.take(name);
        assert!(text.contains(old), "{name} has no {old}");
        self.with(name, &text.replace(old, new))
    }

    fn open_with(&self, name: &str, options: ReadOptions) -> Result<Seen, String> {
        let path = Path::new("game").join(name);
        opening(self.files[&path].clone(), &options.path(path).files(self.clone()))
    }

    #[track_caller]
    fn open(&self, name: &str) -> Seen {
        self.open_with(name, ReadOptions::default()).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    fn refuses(&self, name: &str, cause: &str) {
        let error = self.open_with(name, ReadOptions::default()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_case_gives_its_answer() {
    let cases = cases();
    assert_eq!(cases.len(), 25);
    for (folder, answer) in cases {
        let options =
            answer.flags.chunks(2).fold(ReadOptions::default(), |it, flag| it.walls(&flag[1]));
        let path = folder.join(&answer.file);
        let seen = opening_file(&path, options).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(seen.picture, answer.grid.join(" / "), "{path:?}");
        assert_eq!(barred(&seen), answer.barred, "{path:?}");
        for (name, cell) in answer.waypoints {
            assert_eq!(seen.navigator.locate(name.as_str()), Ok(cell.into()), "{path:?}");
        }
    }
}

#[test]
fn a_side_file_is_read_once_however_often_it_is_used() {
    for (name, file) in
        [("godot-07-instances", "level.tscn"), ("gm-02-parents", "rooms/rm_inn/rm_inn.yy")]
    {
        let project = Project::of_case(name);
        project.open(file);
        let reads = project.reads.lock().unwrap();
        assert!(
            reads.len() > 2 && reads.iter().collect::<BTreeSet<_>>().len() == reads.len(),
            "{reads:?}"
        );
    }
}

#[test]
fn a_given_size_of_cell_overrules_the_one_that_is_worked_out() {
    let with_size = |project: &Project, name, pixels| {
        project.open_with(name, ReadOptions::default().cell_size(pixels)).map(|seen| seen.picture)
    };
    assert_eq!(
        with_size(&godot::level(".#", "", ""), "level.tscn", 16.0 / 3.0).unwrap(),
        "....#. / ...### / ....#."
    );
    let (field, room) = (Project::of_case("gm-05-collision-tiles"), "rooms/rm_field/rm_field.yy");
    let halved = with_size(&field, room, 8.0).unwrap();
    assert_eq!(halved.split(" / ").nth(5), Some("##..##..##..####"));
    assert!(with_size(&field, room, 0.0).unwrap_err().contains("more than 0"));
    let text = opening("###\n#.#\n###", &ReadOptions::default().cell_size(8.0)).unwrap();
    assert!(text.notes.contains("--cell-size has no effect"), "{text:?}");
}

#[cfg(feature = "cli")]
#[test]
fn an_export_is_in_the_room_s_own_pixels_at_any_size_of_cell() {
    let folder = tempfile::tempdir().unwrap();
    let convert = |map: PathBuf, pixels| {
        let (mut program, out) = (crate::support::program(), folder.path().join("out.json"));
        let ran =
            program.arg("convert").args([&map, &out]).args(["--force", "--cell-size", pixels]);
        let notes = String::from_utf8(ran.assert().success().get_output().stderr.clone()).unwrap();
        assert!(!notes.contains("no effect"), "{notes}");
        serde_json::from_slice::<serde_json::Value>(&std::fs::read(out).unwrap()).unwrap()
    };
    let room = || case("engines/gm-01-scaled-walls/rooms/rm_hall/rm_hall.yy");
    for (pixels, width) in [("32", 9), ("16", 18)] {
        let json = convert(room(), pixels);
        assert!(json["width"] == width && json["cell_size"].as_f64() == pixels.parse().ok());
    }
    assert_eq!(convert(case("hall.map"), "16")["cell_size"].as_f64(), Some(16.0));
}

#[test]
fn a_damaged_project_opens_or_is_refused_and_never_panics() {
    const PIECES: [&str; 16] = [
        "\"",
        "\\",
        "[",
        "]",
        "(",
        ")",
        "{",
        "}",
        "-",
        "0",
        "é",
        "\n",
        "1e308",
        "nan",
        "65535",
        "-2147483648",
    ];
    let (mut random, mut counts) = (Xoshiro256PlusPlus::seed_from_u64(1), [0, 0]);
    let rounds = std::env::var("BUNGALOW_FUZZ_ROUNDS").map_or(60, |it| it.parse().unwrap());
    for (folder, answer) in cases() {
        let whole = Project::of_case(folder);
        for _ in 0..rounds {
            let mut project = whole.clone();
            for _ in 0..random.random_range(1..4) {
                let file = random.random_range(0..project.files.len());
                let bytes = project.files.values_mut().nth(file).unwrap();
                let start = random.random_range(0..=bytes.len());
                // Half of the changes are to a number, since those get past the parser.
                let digit =
                    bytes[start..].iter().position(u8::is_ascii_digit).filter(|_| random.random());
                let start = start + digit.unwrap_or(0);
                let end = bytes.len().min(start + random.random_range(0..3));
                bytes.splice(start..end, PIECES[random.random_range(0..PIECES.len())].bytes());
            }
            let seen = project.open_with(&answer.file, ReadOptions::default());
            assert!(
                !seen.as_ref().is_err_and(|it| it.contains(|c: char| c.is_control() && c != '\n'))
            );
            counts[usize::from(seen.is_ok())] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > rounds), "{counts:?}");
}
