//! The open map and its file: reloading, saving, and never losing either.

use std::fs;

use super::User;
use crate::tui::view::Request;

const HALL: &str = "#######\n#@...A#\n#######\n";
const WALLED: &str = "#######\n#@.#.A#\n#######\n";

fn rewrite(user: &mut User, text: &str) {
    let new = user.path().with_extension("new");
    fs::write(&new, text).unwrap();
    fs::rename(new, user.path()).unwrap();
    user.waits(0.3);
}

#[test]
fn a_save_by_rename_is_followed_and_the_agent_stays_or_steps_aside() {
    let mut user = User::with_file(HALL);
    user.clicks((3, 1)).waits(1.0);
    rewrite(&mut user, &[HALL, "[map]\nname = 'Renamed'\n"].concat());
    assert_eq!(user.sees("Renamed").cell(), (3, 1));
    rewrite(&mut user, WALLED);
    assert!([(2, 1), (4, 1)].contains(&user.cell()));
}

#[test]
fn a_broken_or_missing_file_leaves_the_last_good_map_running() {
    let mut user = User::with_file(HALL);
    fs::remove_file(user.path()).unwrap();
    user.waits(0.5).does_not_see("error");
    rewrite(&mut user, &[HALL, "[romos]\n"].concat());
    user.sees("Line 4").sees("rooms").sees("◆A").clicks((4, 1)).waits(1.0).sees("Line 4");
    assert_eq!(user.cell(), (4, 1));
    rewrite(&mut user, HALL);
    user.does_not_see("Line 4");
}

#[test]
fn a_change_on_disk_under_edits_drops_neither() {
    let mut user = User::with_file(HALL);
    user.keys("e Right ~");
    rewrite(&mut user, WALLED);
    user.sees("changed on disk").keys("k Ctrl-S").sees("Overwrite").keys("c");
    assert_eq!(user.file(), WALLED);
    rewrite(&mut user, &WALLED.replace('A', "B"));
    user.keys("l").sees("◆B").keys("u").sees("◆A");
    assert_eq!(user.saved(), HALL.replace("@.", "@~"));
}

#[test]
fn an_answer_in_the_editor_is_about_the_level_that_was_asked_about() {
    let portal = |from, to| format!("\n[[portals]]\nfrom = [{from}, 1]\nto = [{to}, 1]\n");
    let mut user = User::with_file([HALL, &portal(2, 4)].concat());
    user.keys("e g Right i").sees("Portal 1");
    // In the new file, portal 1 is another one.
    let new = [HALL, &portal(1, 3), &portal(2, 4)].concat();
    rewrite(&mut user, &new);
    user.keys("End Enter").sees("between 2,1 and 4,1");
    user.waits(0.3).sees("changed on disk").keys("l");
    assert_eq!((user.stage().level().settings().portals.len(), user.file()), (2, new));
}

#[test]
fn a_change_on_disk_is_followed_once_the_editors_question_has_closed() {
    let mut user = User::with_file(HALL);
    rewrite(user.keys("e m"), &HALL.replace('A', "B"));
    user.keys("Esc").waits(0.3).sees("Reloaded").sees("◆B");
}

#[test]
fn quitting_with_edits_asks() {
    let mut user = User::with_file(HALL);
    assert_eq!(user.keys("e Right ~ q").sees("Save your edits?").keys("c").request, None);
    assert_eq!(user.keys("q y").request, Some(Request::Quit));
    assert_eq!((user.file(), user.app.stage.rescue()), (HALL.replace("@.", "@~"), None));
}

#[test]
fn edits_that_were_thrown_away_are_not_offered_again() {
    let mut user = User::with_file(HALL);
    assert_eq!(user.keys("e Right ~").waits(2.0).keys("q n").app.stage.rescue(), None);
    user.restart().does_not_see("Recover");
}

#[test]
fn edits_outlive_a_program_that_is_killed() {
    let mut user = User::with_file(HALL);
    user.keys("e Right ~").waits(1.1);
    let mut user = user.restart();
    user.sees("Recover unsaved edits?").keys("Esc").sees("Recover unsaved edits?").keys("y");
    assert_eq!(user.saved(), HALL.replace("@.", "@~"));
    user.restart().does_not_see("Recover");
}

#[test]
fn a_failed_save_says_why_and_keeps_the_edits() {
    let mut user = User::with_file(HALL);
    let mut permissions = fs::metadata(user.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(user.path(), permissions).unwrap();
    user.keys("e Right ~ Ctrl-S").sees("read-only").keys("a Enter").sees("Saved");
    assert_eq!(user.file(), HALL);
    assert_eq!(
        fs::read_to_string(user.folder.path().join("level-2.map")).unwrap(),
        HALL.replace("@.", "@~")
    );
}

#[test]
fn a_matrix_is_saved_under_a_new_name() {
    let matrix = "1,1,1,1\n1,0,0,1\n1,1,1,1\n";
    let mut user = User::with_file(matrix);
    user.keys("e ~ Ctrl-S").sees("Save as").keys("Enter").sees("Saved");
    assert_eq!(user.file(), matrix);
    assert!(fs::read_to_string(user.folder.path().join("level-2.map")).unwrap().contains('~'));
}

#[test]
fn a_bundled_map_is_copied_before_it_is_opened_in_an_editor() {
    let mut user = User::bundled("maze");
    let path = user.path();
    user.keys("E").sees("Save a copy").answers(path.to_str().unwrap());
    assert_eq!(user.request, Some(Request::EditFile(path)));
    assert_eq!(user.file(), bungalow::formats::Bundled::named("maze").unwrap().text);
}

#[test]
fn an_unknown_glyph_is_asked_about() {
    let mut user = User::with_file("#######\n#@.?..#\n#.....#\n#######\n");
    user.sees("What is `?`").clicks_on("furniture").sees("[legend]");
    assert_eq!(user.stage().navigator().grid().walkable_count(), 9);
    assert!(!user.stage().document.is_edited());
}

#[test]
fn several_glyphs_are_asked_about_together_and_the_answers_kept() {
    let maze = "%%%%%%%\n%o G o%\n%P G .%\n%%%%%%%\n";
    let mut user = User::with_file(maze);
    user.sees("`o` is floor").sees("`G` is floor").keys("1").sees("What is `o`");
    user.clicks_on("furniture").sees("`o` is furniture").keys("y").sees("Keep your answers?");
    user.keys("w").sees("Saved");
    assert_eq!(user.file(), format!("{maze}\n[legend]\nG = \"floor\"\no = \"furniture\"\n"));
    let mut user = user.restart();
    assert_eq!(user.does_not_see("What").stage().navigator().grid().walkable_count(), 8);
}

#[test]
fn the_answers_about_a_matrix_are_kept_in_a_new_map() {
    let mut user = User::with_file("100,100,100,100\n100,0,0,100\n100,100,100,100\n");
    user.sees("What is `100`").keys("Enter").does_not_see("[legend]").keys("a Enter").sees("Saved");
    let saved = fs::read_to_string(user.folder.path().join("level-2.map")).unwrap();
    assert!(saved.starts_with("####\n#00#\n####\n"), "{saved}");
}

#[test]
fn undoing_a_reload_says_so() {
    let mut user = User::with_file(HALL);
    user.keys("e Right ~").saved();
    rewrite(&mut user, WALLED);
    user.keys("u").sees("from outside").keys("u").sees("Undone");
}

#[test]
fn a_door_that_is_locked_while_watching_is_no_work_to_ask_about() {
    assert_eq!(
        User::bundled("bungalow").keys("d 1").sees("Locked").keys("q").request,
        Some(Request::Quit)
    );
}

#[test]
fn a_recovery_file_that_is_thrown_away_under_a_run_is_written_again() {
    let mut user = User::with_file(HALL);
    user.keys("e Right ~").waits(1.1);
    fs::remove_dir_all(user.folder.path().join("state")).unwrap();
    assert!(user.waits(1.1).stage().document.is_edited());
    user.restart().sees("Recover");
}
