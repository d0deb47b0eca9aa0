//! The screen, driven as a user drives it: keys and clicks in, text and files out.

mod casting;
mod editing;
mod exposure;
mod files;
mod finding;
mod game;
mod ghost;
mod hexagons;
mod inputs;
mod keys;
mod mishaps;
mod monkey;
mod naming;
#[cfg(unix)]
mod panics;
mod pasting;
mod picture;
mod playing;
mod recording;
mod recovery;
mod rewinding;
mod scenes;
mod screens;
mod selecting;
mod storeys;
mod storeys_editing;
mod teaching;
mod walls;
mod watching;
mod wrapping;

use std::fs;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use bungalow::formats::Bundled;
use bungalow::grid::Cell;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::input::{Gesture, Input, Key};
use super::stage::Stage;
use super::view::Request;
use super::{Launch, Look};
use crate::store::{Origin, ReadFlags};

const TICK: Duration = Duration::from_millis(20);

const HALL: &str = "\
###########
#@....#...#
#.....+...#
#.....#..G#
###########
[[agents]]
name = \"you\"
mode = \"player\"
goal = \"G\"
";

const GUARD: &str = "[[agents]]\nname = \"guard\"\nat = [5, 3]\nhunts = \"you\"\nspeed = 2\n";

struct User {
    app: App,
    folder: Rc<TempDir>,
    area: Rect,
    /// The last thing that was asked of the terminal.
    request: Option<Request>,
}

impl User {
    fn launch(origin: Origin, folder: Rc<TempDir>, look: Look) -> Self {
        Self::launch_with(origin, folder, |launch| launch.look = look)
    }

    fn launch_with(origin: Origin, folder: Rc<TempDir>, change: impl FnOnce(&mut Launch)) -> Self {
        let (flags, look) = (ReadFlags::default(), Look::default());
        let mut launch =
            Launch { origin, flags, seed: 0, look, plan: None, play: None, record: None };
        change(&mut launch);
        let app = App::new(launch, folder.path().join("state")).unwrap();
        let mut user = Self { app, folder, area: Rect::new(0, 0, 80, 24), request: None };
        user.frame();
        user
    }

    fn with_look(name: &str, look: Look) -> Self {
        Self::launch(
            Origin::Bundled(Bundled::named(name).unwrap()),
            Rc::new(TempDir::new().unwrap()),
            look,
        )
    }

    fn bundled(name: &str) -> Self {
        Self::with_look(name, Look::default())
    }

    fn with_file(text: impl AsRef<[u8]>) -> Self {
        let folder = Rc::new(TempDir::new().unwrap());
        fs::write(folder.path().join("level.map"), text).unwrap();
        Self::in_folder(folder)
    }

    fn in_folder(folder: Rc<TempDir>) -> Self {
        Self::launch(Origin::File(folder.path().join("level.map")), folder, Look::default())
    }

    /// Ends the program with no warning, and starts it again.
    fn restart(self) -> Self {
        drop(self.app);
        Self::in_folder(self.folder)
    }

    /// Starts a second program on the same map.
    fn beside(&self) -> Self {
        Self::in_folder(Rc::clone(&self.folder))
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("level.map")
    }

    fn file(&self) -> String {
        fs::read_to_string(self.path()).unwrap()
    }

    /// Saves, and returns the file.
    fn saved(&mut self) -> String {
        self.keys("Ctrl-S").sees("Saved");
        self.file()
    }

    const fn stage(&self) -> &Stage {
        &self.app.stage
    }

    fn input(&mut self, input: &Input) -> &mut Self {
        self.request = self.app.handle(input).or(self.request.take());
        self.app.frame(self.area);
        self.settles()
    }

    /// Waits for all that has been put off, with no time passing in the run.
    fn settles(&mut self) -> &mut Self {
        let is_seeking =
            |it: &Stage| it.past.as_ref().is_some_and(|past| past.target != it.sim.ticks());
        while self.app.dialog_title().is_none()
            && (self.stage().is_waiting() || is_seeking(self.stage()))
        {
            std::thread::sleep(Duration::from_millis(1));
            self.app.advance(Duration::ZERO);
            self.app.frame(self.area);
        }
        self
    }

    /// Presses keys, given by their names with spaces between.
    fn keys(&mut self, names: &str) -> &mut Self {
        names.split(' ').fold(self, |user, name| user.input(&Input::Key(Key::named(name))))
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.input(&Input::Paste(text.to_owned()))
    }

    /// Types a line into a prompt.
    fn answers(&mut self, text: &str) -> &mut Self {
        text.chars()
            .fold(self.keys("Ctrl-U"), |user, letter| user.input(&Input::Key(Key::Char(letter))))
            .keys("Enter")
    }

    fn mouse(&mut self, gesture: Gesture, (x, y): (i32, i32)) -> &mut Self {
        let (column, row) = self.stage().camera.project(Cell::new(x, y));
        self.input(&Input::Mouse(gesture, Position::new(column as u16, row as u16)))
    }

    fn clicks(&mut self, cell: (i32, i32)) -> &mut Self {
        self.mouse(Gesture::Press, cell).mouse(Gesture::Release, cell)
    }

    fn drags(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.mouse(Gesture::Press, from).mouse(Gesture::Drag, to).mouse(Gesture::Release, to)
    }

    /// Clicks on the last place where a text is on the screen.
    fn clicks_on(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let found = screen
            .lines()
            .enumerate()
            .filter_map(|(row, line)| Some((line[..line.rfind(text)?].width(), row)))
            .last();
        let (column, row) = found.unwrap_or_else(|| panic!("no `{text}` in\n{screen}"));
        let position = Position::new(column as u16, row as u16);
        self.input(&Input::Mouse(Gesture::Press, position))
            .input(&Input::Mouse(Gesture::Release, position))
    }

    fn waits(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * 50.0).round() as usize {
            self.app.advance(TICK);
            self.settles();
        }
        self
    }

    /// A frame with all that is worked out in the background in it.
    fn frame(&mut self) -> Buffer {
        loop {
            let frame = self.app.frame(self.area);
            if !self.stage().insights.is_any_pending && !text_of(&frame).contains("Searching…") {
                return frame;
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn screen(&mut self) -> String {
        text_of(&self.frame())
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "`{text}` in\n{screen}");
        self
    }

    fn cell(&self) -> (i32, i32) {
        (self.stage().agent_cell().x, self.stage().agent_cell().y)
    }
}

fn text_of(frame: &Buffer) -> String {
    let row = |row: Rect| {
        row.positions()
            .map(|position| frame[position].symbol())
            .collect::<String>()
            .trim_end()
            .to_owned()
            + "\n"
    };
    frame.area.rows().map(row).collect()
}
