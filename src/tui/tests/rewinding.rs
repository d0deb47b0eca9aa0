//! Going back in time, playing on, and recordings on the screen.

use std::fs;
use std::rc::Rc;

use bungalow::formats::{self, Bundled};
use bungalow::grid::Cell;
use bungalow::sim::Sim;
use ratatui::layout::Position;

use super::{GUARD, Gesture, HALL, Input, User};
use crate::store::Origin;

/// All that can be seen of a run.
fn state(sim: &Sim) -> String {
    let agents = sim.agents().iter().map(|it| (it.name(), it.position(), it.state(), it.facing()));
    let grid = sim.navigator().grid();
    let floor: Vec<_> = grid.size().cells().map(|cell| u8::from(grid.is_walkable(cell))).collect();
    let missiles: Vec<_> = sim.shots().chain(sim.balls()).collect();
    format!("{} {:?} {missiles:?} {floor:?}", sim.ticks(), agents.collect::<Vec<_>>())
}

impl User {
    fn ticks(&self) -> u64 {
        self.stage().sim.ticks()
    }

    fn is_wall(&self, x: i32, y: i32) -> bool {
        !self.stage().navigator().grid().is_walkable(Cell::new(x, y))
    }

    /// Holds the recording, played on the map's file, to the run on the screen.
    #[track_caller]
    pub(super) fn check_recording(&self) {
        let (text, opened) = (self.stage().recording_text().unwrap(), formats::open(self.path()));
        let (recording, notes) =
            formats::read_recording(text.as_bytes(), "run", opened.unwrap().navigator.level())
                .unwrap();
        let mut sim = recording.start().unwrap();
        recording.feed(&mut sim).unwrap();
        while sim.ticks() < recording.ticks() {
            sim.tick();
            recording.feed(&mut sim).unwrap();
        }
        assert_eq!(state(&sim), state(&self.stage().sim), "{text}");
        assert!(notes.is_empty() && sim.navigator().level() == self.stage().level(), "{text}");
    }

    fn mouse_at(&mut self, gesture: Gesture, column: u16, row: u16) -> &mut Self {
        self.input(&Input::Mouse(gesture, Position::new(column, row)))
    }
}

/// Two seconds of walking, with a wall built at 4,3 after the first.
fn with_a_later_wall() -> User {
    let mut user = User::with_file(HALL);
    user.clicks((8, 1)).waits(1.0).keys("e").clicks((4, 3)).keys("Esc").clicks((1, 1)).waits(1.0);
    assert!(user.is_wall(4, 3));
    user
}

#[test]
fn every_moment_is_shown_as_it_was_across_commands_and_edits() {
    for map in Bundled::ALL {
        let mut user = User::with_file(map.text);
        let mut states = vec![state(&user.stage().sim)];
        for keys in ["1", "d 1 Esc", "e Right # Esc", "B", "e u Esc", "e a Down Enter Esc Esc"] {
            user.keys(keys);
            for _ in 0..40 {
                user.app.stage.tick();
                states.push(state(&user.stage().sim));
            }
        }
        user.app.stage.enter_past();
        for moment in (0..30).map(|step| step * 89 % states.len()) {
            while user.ticks() != moment as u64 {
                user.app.stage.seek(moment as u64);
            }
            assert_eq!(state(&user.stage().sim), states[moment], "{}", map.name);
        }
        user.app.stage.leave_past();
        user.check_recording();
    }
}

#[test]
fn keys_and_the_mouse_move_along_the_timeline_and_esc_comes_back() {
    let mut user = User::bundled("bungalow");
    user.keys(",").sees("Nothing has happened yet").keys("1").waits(4.0);
    let now = state(&user.stage().sim);
    for (keys, tick) in [(",", 199), ("Left", 149), (". .", 151), ("Home", 0), ("L", 200)] {
        assert_eq!(user.keys(keys).waits(0.1).ticks(), tick, "{keys}");
    }
    // The track runs from column 5 to column 74.
    assert_eq!(user.mouse_at(Gesture::Press, 5, 22).ticks(), 0);
    assert_eq!(user.mouse_at(Gesture::Drag, 74, 10).ticks(), 200);
    assert_eq!(user.mouse_at(Gesture::Wheel(0, -1), 30, 22).ticks(), 150);
    assert_eq!(user.keys("Space").waits(0.5).ticks(), 175);
    assert_eq!(state(&user.keys("Esc").does_not_see("timeline").stage().sim), now);
}

#[test]
fn playing_on_drops_the_future_and_a_lock_that_was_made_in_it() {
    let mut user = User::with_file(Bundled::ALL[0].text);
    user.keys("1").waits(1.5).mouse(Gesture::Hover, (5, 7)).keys("d").waits(1.0);
    assert!(user.is_wall(5, 7));
    user.keys("<").sees("door locked").keys("< Enter").waits(4.0).sees("Arrived in Bathroom");
    user.keys(",").does_not_see("door locked").keys("Esc").check_recording();
}

#[test]
fn later_edits_can_be_kept_and_are_still_undone_one_by_one() {
    let mut user = with_a_later_wall();
    assert!(!user.keys(", Home").is_wall(4, 3));
    user.keys("Enter").sees("was different").keys("k");
    assert!(user.ticks() == 0 && user.is_wall(4, 3) && user.stage().document.is_edited());
    user.waits(0.2).check_recording();
    assert_eq!(user.keys("e u").saved(), HALL);
}

#[test]
fn later_edits_that_were_left_behind_come_back_by_undo() {
    let mut user = with_a_later_wall();
    assert!(!user.keys(", Home Enter t").is_wall(4, 3));
    assert!(user.keys("e u").is_wall(4, 3));
    user.check_recording();
    assert_eq!(user.keys("u").saved(), HALL);
}

#[test]
fn what_is_saved_or_rescued_in_the_past_is_the_present_level() {
    let walled = HALL.replace("#.....#..G#", "#...#.#..G#");
    let mut user = with_a_later_wall();
    user.keys(", Home q").sees("Save").keys("Enter");
    assert_eq!(user.file(), walled);
    user.app.stage.leave_past();
    user.check_recording();

    let mut user = User::with_file(HALL);
    user.keys("l")
        .waits(0.2)
        .keys("e")
        .clicks((4, 3))
        .keys("Esc , Home")
        .app
        .stage
        .rescue()
        .unwrap();
    assert_eq!(user.restart().sees("Recover").keys("Enter").saved(), walled);
}

#[test]
fn a_change_to_the_file_waits_for_the_present() {
    let mut user = User::with_file(HALL);
    user.keys("l").waits(0.2).keys(",");
    fs::write(user.path(), HALL.replace("#.....#..G#", "#...#.#..G#")).unwrap();
    assert!(!user.waits(0.5).is_wall(4, 3));
    assert!(user.keys("Esc").waits(0.5).sees("Reloaded").is_wall(4, 3));
    user.check_recording();
}

#[test]
fn the_end_of_a_game_shows_the_place_and_offers_the_last_seconds() {
    let mut user = User::with_file([HALL, GUARD].concat());
    user.waits(4.0).sees("first seen after 0.0 seconds, by guard").sees("@");
    let end = user.ticks();
    assert_eq!(user.keys(",").ticks(), 0);
    assert_eq!(user.waits(5.0).sees("guard caught you").ticks(), end);
    assert_eq!(user.clicks_on("guard saw you").ticks(), 1);
    user.keys("Esc").sees("Play again").keys(", Enter").does_not_see("Play again");

    let mut user = User::with_file(HALL);
    user.clicks((9, 3)).waits(3.0).sees("You have won").sees("never seen");
}

#[test]
fn a_recording_plays_leaves_the_level_alone_and_can_be_taken_over() {
    let user = with_a_later_wall();
    let (file, end) = (user.folder.path().join("run.jsonl"), state(&user.stage().sim));
    fs::write(&file, user.stage().recording_text().unwrap()).unwrap();
    let play = || {
        let (origin, folder) = (Origin::File(user.path()), Rc::clone(&user.folder));
        User::launch_with(origin, folder, |launch| launch.play = Some(file.clone()))
    };
    let mut viewer = play();
    assert_eq!(state(&viewer.waits(3.0).sees("level edited").stage().sim), end);
    assert!(!viewer.keys("Esc").is_wall(4, 3));

    let mut viewer = play();
    viewer.waits(0.4).keys("Enter").keys("j").waits(1.0).does_not_see("recording");
    viewer.check_recording();

    fs::write(user.path(), HALL.replace("#@..", "#@.&")).unwrap();
    play().sees("recorded on another level");
}

#[test]
fn an_ending_is_not_told_again_once_its_guard_has_gone_from_the_file() {
    let mut user = User::with_file([HALL, GUARD].concat());
    user.waits(4.0).sees("guard caught you");
    fs::write(user.path(), HALL).unwrap();
    assert_eq!(user.waits(0.3).keys(", Esc").app.dialog_title(), None);
}
