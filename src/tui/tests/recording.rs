//! What `--record` writes, and that it loses no run.

use std::fs;
use std::path::PathBuf;

use super::User;

const GAME: &str = include_str!("../../../tests/cases/hall.map");
const EARLIER: &str = include_str!("../../../tests/released/files/hall-win.jsonl");

fn steps_in(file: impl Into<PathBuf>) -> usize {
    fs::read_to_string(file.into()).unwrap().matches("\"step\"").count()
}

#[test]
fn an_earlier_recording_outlives_an_empty_run_and_is_kept_beside_any_other() {
    let mut user = User::with_file(GAME);
    let file = user.folder.path().join("run.jsonl");
    fs::write(&file, EARLIER).unwrap();
    assert!(user.stage().record(&file).unwrap().contains("left as it was"));
    assert_eq!(fs::read_to_string(&file).unwrap(), EARLIER);

    assert!(user.keys("l").waits(0.5).stage().record(&file).unwrap().contains("run.1.jsonl"));
    assert_eq!(fs::read_to_string(file.with_extension("1.jsonl")).unwrap(), EARLIER);
    assert_eq!(steps_in(&file), 1);
    // The same run again needs no copy.
    assert!(!user.stage().record(&file).unwrap().contains("kept"));
}

#[test]
fn a_run_that_cannot_be_written_is_kept_in_the_state_folder() {
    let mut user = User::with_file(GAME);
    user.keys("l").waits(0.5);
    for file in [user.folder.path().join("gone/run.jsonl"), user.path()] {
        let error = user.stage().record(&file).unwrap_err();
        let kept = PathBuf::from(error.split_once("kept in ").unwrap().1);
        assert!(kept.starts_with(user.folder.path().join("state")));
        assert_eq!((steps_in(kept), user.file().as_str()), (1, GAME));
    }
}

#[test]
fn a_run_is_recorded_if_nothing_is_done_after_a_restart_or_on_the_next_map() {
    for (after, steps) in [("r", 2), ("r r", 2), ("M 1", 2), ("r j", 1)] {
        let mut user = User::with_file(GAME);
        let file = user.folder.path().join("run.jsonl");
        user.keys("l").waits(0.5).keys("l").waits(0.5).keys(after).waits(0.5);
        assert!(user.stage().record(&file).unwrap().contains("level.map"));
        assert_eq!(steps_in(file), steps, "{after}");
    }
}
