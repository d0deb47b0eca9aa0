//! Seeded edits, outside changes, saves, kills and restarts of two programs on one map, held to a
//! model of what the user has given up.

use std::fs;
use std::rc::Rc;

use bungalow::formats;
use bungalow::grid::Cell;
use bungalow::level::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::User;
use crate::tui::stage::Focus;
use crate::tui::view::Request;

const STEPS: usize = 40;
const WIDTH: usize = 2 * STEPS + 2;

/// The map's lowest row. Every change marks a new cell of it, so no two versions are alike.
type Version = String;

fn text(version: &str) -> String {
    format!("#@{}\n{version}\n", "#".repeat(WIDTH - 2))
}

fn version_of(level: &Level) -> Version {
    (0..WIDTH as i32).map(|x| level.plan().glyph(Cell::new(x, 1))).collect()
}

/// Unsaved work, and the version of the file that it began from.
#[derive(Clone, Debug)]
struct Work {
    version: Version,
    base: Version,
}

struct Program {
    user: User,
    /// The file, as this program's user last saw it.
    base: Version,
    is_edited: bool,
    /// What would outlive a kill.
    kept: Option<Work>,
}

impl Program {
    fn version(&self) -> Version {
        version_of(self.user.stage().level())
    }

    fn work(&self) -> Option<Work> {
        self.is_edited.then(|| Work { version: self.version(), base: self.base.clone() })
    }

    /// It must now show the file, and have nothing unsaved.
    fn agrees_with(&mut self, file: &str) {
        assert_eq!(self.version(), file);
        (self.base, self.is_edited, self.kept) = (file.to_owned(), false, None);
    }
}

struct World {
    folder: Rc<TempDir>,
    rng: Xoshiro256PlusPlus,
    marks: usize,
    /// What the file must hold.
    file: Version,
    /// What ended programs have left.
    left: Vec<Work>,
}

impl World {
    fn change_outside(&mut self) {
        self.marks += 1;
        self.file.replace_range(self.marks..=self.marks, "&");
        fs::write(self.folder.path().join("level.map"), text(&self.file)).unwrap();
    }

    /// Now and then, the file changes while a question about it is open.
    fn dawdle(&mut self) -> bool {
        self.rng.random_ratio(1, 3).then(|| self.change_outside()).is_some()
    }

    fn recovery_files(&self) -> Vec<Version> {
        let entries = fs::read_dir(self.folder.path().join("state")).into_iter().flatten();
        let levels = entries.map(|entry| formats::open(entry.unwrap().path()).unwrap());
        sorted(levels.map(|opened| version_of(opened.navigator.level())))
    }

    fn start(&mut self) -> Program {
        let user = User::in_folder(Rc::clone(&self.folder));
        let mut program = Program { user, base: self.file.clone(), is_edited: false, kept: None };
        for _ in 0..self.left.len() {
            assert_eq!(program.user.app.dialog_title(), Some("Recover unsaved edits?"));
            match self.rng.random_range(0..4) {
                0 => {
                    program.user.keys("n");
                    let (rest, count) = (self.recovery_files(), self.left.len());
                    self.left.retain(|work| rest.contains(&work.version));
                    assert_eq!(self.left.len(), count - 1);
                }
                1 => _ = program.user.keys("l"),
                _ => {
                    program.user.keys("y");
                    let index = self.left.iter().position(|work| work.version == program.version());
                    let work = self.left.remove(index.unwrap());
                    (program.base, program.is_edited) = (work.base.clone(), true);
                    program.kept = Some(work);
                    break;
                }
            }
        }
        assert_eq!(program.user.app.dialog_title(), None);
        program.user.keys("e");
        program
    }

    fn edit(&mut self, program: &mut Program) {
        self.marks += 1;
        program.user.app.stage.put_cursor(Cell::new(self.marks as i32, 1), Focus::Cursor);
        program.user.keys("~");
        program.is_edited = true;
    }

    fn wait(&mut self, program: &mut Program) {
        let before = program.version();
        program.user.waits(1.1);
        if !program.is_edited {
            return program.agrees_with(&self.file);
        }
        assert_eq!(program.version(), before);
        program.kept = program.work();
        if program.user.app.dialog_title().is_some() {
            self.dawdle();
            if self.rng.random() {
                program.user.keys("l");
                program.agrees_with(&self.file);
            } else {
                program.user.keys("k");
            }
        }
    }

    fn save(&mut self, program: &mut Program) {
        let is_asked = program.user.keys("Ctrl-S").app.dialog_title().is_some();
        assert_eq!(is_asked, program.base != self.file);
        if is_asked {
            let has_changed_again = self.dawdle();
            if has_changed_again {
                program.user.keys("o").sees("changed again");
            }
            if self.rng.random() {
                program.user.keys("c");
                return;
            }
            program.user.keys("o");
        }
        self.file = program.version();
        program.agrees_with(&self.file);
    }

    fn end(&mut self, mut program: Program) {
        let work = program.work();
        let quit = |user: &mut User, answer| {
            let keys = if work.is_some() { answer } else { "q" };
            assert_eq!(user.keys(keys).request, Some(Request::Quit));
        };
        match self.rng.random_range(0..4) {
            0 => return self.left.extend(program.kept),
            1 => quit(&mut program.user, "q n"),
            // Asked to quit, or else ended by a signal.
            way => {
                if way == 2 {
                    quit(&mut program.user, "q Ctrl-C");
                }
                self.left.extend(work);
            }
        }
        program.user.app.stage.rescue();
    }

    /// What a user gets by taking each offer in turn.
    fn offers(&self) -> Vec<Version> {
        sorted((0..self.left.len()).map(|passed| {
            let mut user = User::in_folder(Rc::clone(&self.folder));
            (0..passed).fold(&mut user, |user, _| user.keys("l")).keys("y");
            version_of(user.stage().level())
        }))
    }
}

fn sorted(versions: impl Iterator<Item = Version>) -> Vec<Version> {
    let mut versions: Vec<_> = versions.collect();
    versions.sort();
    versions
}

/// `MONKEYS=500 cargo test mishaps` runs more of them.
#[test]
fn every_version_that_was_not_given_up_can_still_be_had() {
    for seed in 0..std::env::var("MONKEYS").map_or(25, |count| count.parse().unwrap()) {
        println!("seed {seed}");
        let mut world = World {
            folder: Rc::new(TempDir::new().unwrap()),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            marks: 0,
            file: ".".repeat(WIDTH),
            left: Vec::new(),
        };
        world.change_outside();
        let mut programs = vec![world.start(), world.start()];
        for _ in 0..STEPS {
            let which = world.rng.random_range(0..2);
            match world.rng.random_range(0..10) {
                0 => world.change_outside(),
                1 | 2 => world.wait(&mut programs[which]),
                3 | 4 => {
                    world.end(programs.remove(which));
                    programs.push(world.start());
                }
                5 | 6 if programs[which].is_edited => world.save(&mut programs[which]),
                _ => world.edit(&mut programs[which]),
            }
            assert_eq!(programs[0].user.file(), text(&world.file));
            let owed = world.left.iter().chain(programs.iter().flat_map(|it| &it.kept));
            assert_eq!(world.recovery_files(), sorted(owed.map(|work| work.version.clone())));
        }
        for program in programs {
            world.end(program);
        }
        assert_eq!(world.offers(), sorted(world.left.iter().map(|work| work.version.clone())));
    }
}
