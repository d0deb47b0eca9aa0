//! The list of every action, and a map's captions.

use bungalow::level::Mode;

use super::{Input, Key, User};
use crate::tui::action::Context;
use crate::tui::stage::Layer;

fn finds<'a>(user: &'a mut User, words: &str) -> &'a mut User {
    words.chars().fold(user.keys("/"), |user, letter| user.input(&Input::Key(Key::Char(letter))))
}

#[test]
fn an_action_is_found_with_its_key_and_done_from_any_view() {
    let mut user = User::bundled("bungalow");
    finds(&mut user, "thin wall").sees("h: draw thin walls").keys("Enter");
    user.sees("Drag across the edge");
    finds(&mut user, "smooth comparison").keys("Esc");
    assert_eq!(user.app.context(), Context::Editing);
    finds(&mut user, "legs comparison").keys("Enter");
    assert_eq!(user.app.context(), Context::Comparing);
    finds(&mut user, "resize…").sees("m s").keys("Enter").sees("New size").keys("Esc");
    finds(user.waits(1.0), "ten seconds").keys("Enter");
    assert_eq!(user.app.context(), Context::Rewinding);
    finds(&mut user, "mode potential").keys("Enter");
    assert_eq!(
        (user.app.context(), user.stage().agent().mode()),
        (Context::Watching, Mode::Potential)
    );
    finds(&mut user, "overlay: links").sees("o l").keys("Enter");
    assert!(user.stage().layers.has(Layer::Links));
}

#[test]
fn a_search_may_begin_with_q() {
    let mut user = User::bundled("bungalow");
    finds(&mut user, "qui").sees("Search: qui");
    assert_eq!(user.request, None);
    user.keys("Esc ? /").sees("Find an action");
}

#[test]
fn the_lesson_leads_through_table_a_star_and_walk() {
    let mut user = User::bundled("lesson");
    user.sees("First the table").keys("t 2").waits(5.0).sees("Arrived in School").sees("1/12");
    user.keys("; 1")
        .waits(5.0)
        .keys("; a 2")
        .sees("Now A*")
        .waits(5.0)
        .keys("; w")
        .sees("A walker");
    user.keys(":").sees("3/12").clicks_on("next").waits(3.0).keys("; c").sees(" 41 nodes");
    // The figures in the captions are those on the screen.
    user.keys("; Esc i ; r . ; End").sees("whose f is over 23.7: 41 nodes, to Dijkstra's 173");
    user.keys("; Tab ; Tab").sees("21  68.0!").keys("; ; ;").does_not_see("/12");
    user.keys(";").sees("First the table");
}

#[test]
fn captions_survive_saving_as_written_and_anew() {
    let text =
        "#####\n#@..#\n#####\n\n[map]\ncaptions = [\n  'One \"two\"',  # first\n  \"3\",\n]\n";
    let mut user = User::with_file(text);
    user.sees("One \"two\"");
    assert_eq!(user.keys("e Right #").saved(), text.replace("@.", "@#"));
    let anew = User::with_file(bungalow::formats::to_text(user.stage().level()).unwrap());
    assert_eq!(anew.stage().level().settings().captions, ["One \"two\"", "3"]);
}

#[test]
fn captions_that_cannot_be_shown_are_refused() {
    let folder = tempfile::TempDir::new().unwrap();
    for (captions, message) in [
        ("\"text\"".to_owned(), "must be a list of lines"),
        ("[\"a\", \"\\u001b[2J\"]".to_owned(), "caption 2 is empty or not printable"),
        (format!("[\"{}\"]", "a".repeat(241)), "limit of 240"),
        (format!("[{}]", "\"a\",".repeat(13)), "limit of 12"),
    ] {
        let path = folder.path().join("level.map");
        std::fs::write(&path, format!("###\n#.#\n###\n\n[map]\ncaptions = {captions}\n")).unwrap();
        let error = bungalow::formats::open(path).map(drop).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
