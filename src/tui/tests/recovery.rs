//! Edits that were not saved: how they are kept, offered, and saved later.

use std::fs;
use std::path::PathBuf;

use super::User;
use crate::store::{Origin, ReadFlags};
use crate::tui::view::Request;

const HALL: &str = "#######\n#@...A#\n#######\n";

fn recovery_files(user: &User) -> Vec<PathBuf> {
    let entries = fs::read_dir(user.folder.path().join("state")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn with_kept_edit(map: &str) -> User {
    let mut user = User::with_file(map);
    user.keys("e Right ~").waits(1.1);
    user
}

#[test]
fn two_programs_keep_their_own_edits_and_each_set_is_offered() {
    let first = with_kept_edit(HALL);
    let mut second = first.beside();
    second.does_not_see("Recover").keys("e Right &").waits(1.1);
    drop(first);
    let mut user = second.restart();
    user.sees("An older set").keys("l").sees("Recover").does_not_see("older").keys("y");
    let one = user.saved();
    let mut user = user.restart();
    user.sees("The file has changed since").keys("y Ctrl-S").sees("Overwrite").keys("o");
    let mut both = [one, user.file()];
    both.sort();
    assert_eq!(both, [HALL.replace("@.", "@&"), HALL.replace("@.", "@~")]);
    assert!(recovery_files(&user).is_empty());
}

#[test]
fn the_first_releases_file_is_offered_and_saving_it_asks() {
    let user = with_kept_edit(HALL);
    let file = recovery_files(&user).remove(0);
    let stem_and_hash = &file.file_name().unwrap().to_str().unwrap()[.."level-".len() + 16];
    fs::rename(&file, file.with_file_name(format!("{stem_and_hash}.recovery"))).unwrap();
    let mut user = user.restart();
    user.sees("may have changed").keys("y Right ~").waits(1.1);
    let mut user = user.restart();
    user.keys("y Ctrl-S").sees("changed on disk");
    assert_eq!(user.file(), HALL);
    assert!(user.keys("o").file().contains("@~"));
    assert!(recovery_files(&user).is_empty());
}

#[test]
fn recovered_edits_are_not_replaced_by_an_answer_about_glyphs() {
    let mut user = User::with_file("#######\n#@..?.#\n#######\n");
    user.keys("Enter n e Right ~").waits(1.1);
    let mut user = user.restart();
    assert!(user.keys("y").does_not_see("What is").saved().contains("@~"));
}

#[test]
fn quitting_stays_if_the_edits_cannot_be_kept() {
    let mut user = User::with_file(HALL);
    let state = user.folder.path().join("state");
    fs::write(&state, "a file where the folder should be").unwrap();
    user.keys("e Right ~ q Ctrl-C").sees("can't be kept").sees("can't be written");
    assert_eq!(user.keys("Enter").request, None);
    assert!(user.app.stage.rescue().unwrap().starts_with("error: unsaved edits could not be kept"));
    fs::remove_file(state).unwrap();
    assert_eq!(user.keys("q Ctrl-C").request, Some(Request::Quit));
    user.restart().sees("Recover");
}

#[test]
fn loading_a_file_that_has_broken_or_gone_since_the_question_keeps_the_edits() {
    for (text, message) in [(Some("#@#\n[romos]\n"), "has an error"), (None, "has gone")] {
        let mut user = with_kept_edit(HALL);
        fs::write(user.path(), HALL.replace('A', "B")).unwrap();
        user.waits(0.3).sees("changed on disk");
        let path = user.path();
        text.map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        assert!(user.keys("l").sees(message).stage().document.is_edited());
    }
}

#[test]
fn a_file_that_cannot_be_read_is_not_saved_over() {
    let mut user = with_kept_edit(HALL);
    fs::remove_file(user.path()).unwrap();
    fs::create_dir(user.path()).unwrap();
    user.keys("Ctrl-S").sees("Not saved").sees("can't be read");
}

#[cfg(unix)]
#[test]
fn saving_says_that_a_hard_link_is_left_behind() {
    let mut user = with_kept_edit(HALL);
    fs::hard_link(user.path(), user.folder.path().join("twin.map")).unwrap();
    user.keys("Ctrl-S").sees("hard link").keys("& Ctrl-S").sees("Saved").does_not_see("hard");
}

const TWO_LEVELS: &str = include_str!("../../../tests/cases/two-levels.txt");

/// Ends the program with no warning, and starts it again with some flags.
fn restart_with(user: User, flags: &str) -> User {
    let words: Vec<_> = flags.split_whitespace().map(str::to_owned).collect();
    let origin = Origin::File(user.path());
    drop(user.app);
    User::launch_with(origin, user.folder, |it| it.flags = ReadFlags::from_words(&words).unwrap())
}

fn killed_after_an_edit(map: &str, flags: &str) -> User {
    let mut user = restart_with(User::with_file(map), flags);
    user.keys("e Right ~").waits(1.1);
    user
}

#[test]
fn edits_are_saved_into_the_grid_that_they_were_made_to() {
    let first = TWO_LEVELS.replace("#@......#", "#@~.....#");
    let second = TWO_LEVELS.replace("#@....#", "#@~...#");
    for (then, now, saved) in [("--level 1", "", second), ("", "--level 1", first)] {
        let mut user = restart_with(killed_after_an_edit(TWO_LEVELS, then), now);
        assert_eq!(user.sees("as it was then").keys("y").saved(), saved);
        assert_eq!(user.keys("e u").saved(), TWO_LEVELS);
    }
}

#[test]
fn a_flag_of_either_run_is_not_written_into_the_file() {
    for flag in ["--diagonals none", "--legend .=floor:2"] {
        for (then, now) in [(flag, ""), ("", flag)] {
            let unbroken = killed_after_an_edit(HALL, then).saved();
            let mut user = restart_with(killed_after_an_edit(HALL, then), now);
            assert_eq!(user.keys("y").saved(), unbroken);
            assert_eq!(unbroken, HALL.replace("@.", "@~"));
        }
    }
}

#[test]
fn edits_to_one_of_several_grids_stay_out_of_a_file_that_has_changed() {
    for changed in [format!("Level nought\n{HALL}\n{TWO_LEVELS}"), HALL.to_owned()] {
        let user = killed_after_an_edit(TWO_LEVELS, "--level 1");
        fs::write(user.path(), &changed).unwrap();
        let mut user = user.restart();
        user.keys("y Ctrl-S").sees("Save as").keys("Enter").sees("Saved");
        assert_eq!(user.file(), changed);
    }
}

/// A map, for which a file that a release wrote is waiting. `ending` follows the hash of the path.
fn with_released_file(map: &str, ending: &str, recovery: &str) -> User {
    let user = with_kept_edit(map);
    let file = recovery_files(&user).remove(0);
    let stem_and_hash = &file.file_name().unwrap().to_str().unwrap()[.."level-".len() + 16];
    fs::write(file.with_file_name(format!("{stem_and_hash}{ending}")), recovery).unwrap();
    fs::remove_file(file).unwrap();
    user.restart()
}

#[test]
fn a_released_file_opens_and_never_replaces_another_grid() {
    // Release 0.2 wrote this for `two-levels.txt --level 1`. Release 0.1 gave such a text a shorter name.
    let edited = include_str!("../../../tests/released/files/two-levels.recovery");
    for ending in ["-e9f6e5df7e8228e7-ArW29dIPlD.recovery", ".recovery"] {
        let mut user = with_released_file(TWO_LEVELS, ending, edited);
        user.keys("y Ctrl-S").sees("another of its grids").keys("Esc e Down & u").waits(1.1);
        // The doubt outlives a second crash.
        let mut user = user.restart();
        user.keys("y Ctrl-S").sees("Save as").keys("Enter").sees("Saved");
        assert_eq!(user.file(), TWO_LEVELS);
        assert_eq!(fs::read_to_string(user.folder.path().join("level-2.map")).unwrap(), edited);
    }
}

#[test]
fn a_released_file_for_a_map_of_one_grid_is_saved_into_it() {
    let map = include_str!("../../../tests/cases/hall.map");
    let edited = include_str!("../../../tests/released/files/hall.recovery");
    let mut user = with_released_file(map, "-99ecde1f518b00ca-y0UD6VnVIj.recovery", edited);
    assert_eq!(user.keys("y").saved(), map.replace("@.", "@~"));
}

#[test]
fn a_recovery_file_that_cannot_be_read_is_pointed_out_and_left() {
    let mut user = with_released_file(HALL, ".recovery", "#@#\n[romos]\n");
    assert_eq!(recovery_files(user.sees("The unsaved edits in")).len(), 1);
}
