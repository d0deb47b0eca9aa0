//! A game of several maps: seeing it a map at a time, and keeping settings over its own files.

use std::fs;
use std::rc::Rc;

use bungalow::analysis::check;
use bungalow::formats::Bundled;
use bungalow::grid::Cell;
use bungalow::level::Mode;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tempfile::TempDir;

use super::{Look, Origin, User};
use crate::tui::input::Gesture;

impl User {
    /// Opens a file of a copy of the village's folder, or with no name the folder, less its settings.
    fn in_village(name: &str) -> Self {
        let (folder, village) = (Rc::new(TempDir::new().unwrap()), &Bundled::GAMES[0]);
        let game = folder.path().join("game");
        fs::create_dir(&game).unwrap();
        let settings =
            (name == "bungalow.toml").then_some(&("bungalow.toml", village.text)).copied();
        for &(name, text) in village.side_files().iter().chain(&settings) {
            fs::write(game.join(name), text).unwrap();
        }
        Self::launch(Origin::at(&game.join(name)), folder, Look::default())
    }

    fn reopened(self, name: &str) -> Self {
        drop(self.app);
        Self::launch(
            Origin::at(&self.folder.path().join("game").join(name)),
            self.folder,
            Look::default(),
        )
    }

    fn text_of(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join("game").join(name)).unwrap()
    }

    /// Changes a file as its own editor would, and waits until that has been seen.
    fn changes(&mut self, name: &str, change: impl FnOnce(String) -> String) -> &mut Self {
        fs::write(self.folder.path().join("game").join(name), change(self.text_of(name))).unwrap();
        self.waits(0.5);
        while self.stage().is_rereading() {
            std::thread::yield_now();
            self.app.advance(std::time::Duration::ZERO);
        }
        self
    }

    /// The level's cell for one of the map on show.
    fn here(&self, x: i32, y: i32) -> (i32, i32) {
        let cell = self.stage().map().map_or(Cell::new(x, y), |map| map.in_level(Cell::new(x, y)));
        (cell.x, cell.y)
    }

    fn spot(&self) -> String {
        self.stage().cell_text(self.stage().agent_cell())
    }

    fn has_untouched_maps(&self) -> bool {
        Bundled::GAMES[0].side_files().iter().all(|(name, text)| self.text_of(name) == *text)
    }
}

#[test]
fn the_village_is_sound_and_no_rooms_are_found_in_it() {
    let mut user = User::bundled("village");
    assert_eq!(check(user.stage().navigator()), []);
    user.keys("2")
        .waits(3.0)
        .keys("g Esc M Esc e Right i Esc Esc e G Down Enter Enter Esc")
        .does_not_see("Room");
    assert!(!user.stage().navigator().has_rooms_ready());
}

#[test]
fn a_key_sends_the_agent_to_a_named_place_and_the_view_follows() {
    let mut user = User::bundled("village");
    user.sees("› green").sees("[2] Treasure").does_not_see("◆ Bed");
    user.keys("3").sees("Heading for house:Bed").sees("green › house");
    user.waits(10.0).sees("› house").sees("Arrived at house:Bed").does_not_see("› green");
    assert_eq!(user.spot(), "house:3,1");
}

#[test]
fn a_door_is_one_sign_and_a_click_goes_through_it() {
    let mut user = User::bundled("village");
    let map: String = user.keys("\\").screen();
    assert_eq!((map.matches('∩').count(), map.matches(['▔', '▁', '▏', '▕', '»']).count()), (2, 0));
    let door = user.here(17, 4);
    user.keys("\\").mouse(Gesture::Hover, door).sees("17,4").sees("to shop:6,7");
    user.clicks(door).waits(10.0).sees("Arrived at shop:6,7");
}

#[test]
fn the_player_walks_through_doors_and_over_edges() {
    let mut user = User::bundled("village");
    let mut walk = |keys: &str| {
        for key in keys.split(' ') {
            user.keys(key).waits(0.6);
        }
        user.spot()
    };
    assert_eq!(walk("Tab Left Left Left Up Up Up"), "house:6,7");
    assert_eq!(walk("Down"), "green:5,5");
    assert_eq!(walk(&format!("Down Down{}", " Right".repeat(20))), "woods:0,7");
    user.sees("› woods");
}

#[test]
fn the_list_of_maps_shows_one_and_a_broken_door_says_why() {
    let mut user = User::bundled("village");
    user.keys("M").sees("25x16").keys("5").sees("› woods").sees("× tower");
    let door = user.here(20, 12);
    user.mouse(Gesture::Hover, door).keys(">").sees("there is no map tower");
    let door = user.here(19, 2);
    user.mouse(Gesture::Hover, door).keys(">").sees("› cave").sees("19,11");
    user.keys("Esc").sees("› green");
}

#[test]
fn choosing_a_finding_goes_to_its_cell() {
    let mut user = User::in_village("");
    user.keys("!").sees("at woods:20,12").keys("1").sees("› woods");
    assert_eq!(user.stage().cell_text(user.stage().cursor_cell()), "woods:20,12");
}

#[test]
fn the_games_tiles_doors_and_objects_are_not_edited() {
    let mut user = User::in_village("bungalow.toml");
    for (cell, keys) in [((9, 9), "#"), ((9, 9), "p"), ((5, 4), "x"), ((12, 9), "w x")] {
        let (x, y) = user.keys("e").here(cell.0, cell.1);
        user.app.stage.look_at(Cell::new(x, y));
        user.keys(keys).sees("`bungalow convert`").keys("Esc");
        assert!(!user.stage().document.is_edited(), "{keys}");
    }
}

#[test]
fn a_folder_is_saved_as_settings_and_its_maps_are_left_alone() {
    let mut user = User::in_village("");
    let cell = user.keys("M 2").here(9, 9);
    user.keys("e").clicks(cell).keys("Ctrl-S").sees("bungalow.toml").keys("Enter").sees("Saved");
    let cell = user.here(9, 10);
    user.clicks(cell).keys("Ctrl-S").sees("Saved");
    let settings = user.text_of("bungalow.toml");
    assert!(
        ["[source]", "green:9,9", "green:9,10"].iter().all(|it| settings.contains(it)),
        "{settings}"
    );
    assert!(user.has_untouched_maps());
}

#[test]
fn one_map_is_saved_as_settings_until_it_is_painted() {
    let mut user = User::in_village("house.tmx");
    user.keys("e a").clicks((7, 3)).keys("Ctrl-S").sees("house.toml").keys("Enter").sees("Saved");
    assert!(user.text_of("house.toml").contains("maps = \"house.tmx\""));
    user.keys("p").clicks((6, 4)).keys("Ctrl-S").sees("house.map").keys("Enter").sees("Saved");
    user.clicks((7, 4)).keys("Ctrl-S").sees("Saved");
    let level = bungalow::formats::parse(&user.text_of("house.map")).unwrap();
    assert!([6, 7].iter().all(|&x| !level.tile(Cell::new(x, 4)).is_walkable()));
    assert!(user.has_untouched_maps());
}

#[test]
fn a_map_that_its_editor_saves_is_reloaded_under_the_edits() {
    let mut user = User::in_village("bungalow.toml");
    let cell = user.here(9, 9);
    user.keys("e").clicks(cell);
    // A taller house has every map laid out anew.
    let rows = format!("\n{}", "2,".repeat(13 * 20));
    let taller = |text: String| {
        text.replace("height=\"9\"", "height=\"29\"").replace("csv\">", &format!("csv\">{rows}"))
    };
    user.changes("house.tmx", |text| taller(text).replace("y=\"24\"", "y=\"344\""));
    user.sees("Your edits are still here").sees("› green").keys("Ctrl-S").sees("Saved");
    assert_eq!(user.stage().game().unwrap().map_named("house").unwrap().height, 29);
    assert!(user.text_of("bungalow.toml").contains("green:9,9"));

    // The edit is undone over the files as they are now, after another reload too.
    user.changes("shop.tmx", |text| text.replace("Counter", "Till"));
    user.keys("u").sees("Undone").keys("Ctrl-S").sees("Saved");
    assert!(!user.text_of("bungalow.toml").contains("green:9,9"));
    assert_eq!(user.stage().game().unwrap().map_named("house").unwrap().height, 29);
    assert!(user.stage().level().settings().waypoint("shop:Till").is_some());
    user.keys("u").sees("nothing to undo").keys("Ctrl-Y Ctrl-S");
    assert!(user.text_of("bungalow.toml").contains("green:9,9"));
}

#[test]
fn a_mode_that_needs_a_large_games_rooms_is_taken_once_they_are_found() {
    let mut user = User::in_village("bungalow.toml");
    let rows = format!("csv\">\n{}", "2,".repeat(13 * 500));
    user.changes("house.tmx", |text| {
        text.replace("height=\"9\"", "height=\"509\"").replace("csv\">", &rows)
    });
    assert!(!user.stage().navigator().has_rooms_ready());
    assert_eq!(user.keys("w").waits(0.1).stage().agent().mode(), Mode::Walk);
}

#[test]
fn a_route_is_expected_by_cells_of_their_own_maps() {
    let mut user = User::in_village("bungalow.toml");
    let door = user.here(17, 4);
    user.clicks(door).waits(0.1).keys("e E Ctrl-S").sees("Saved");
    assert!(
        user.text_of("bungalow.toml").contains("\"shop:6,7\"]"),
        "{}",
        user.text_of("bungalow.toml")
    );
}

#[test]
fn one_map_opens_on_its_own_places_and_its_findings() {
    let mut user = User::in_village("green.tmx");
    user.area.width = 200;
    user.sees("Nothing is wrong").sees("] Well").does_not_see("Room").does_not_see("Table");
    user.keys("o t").sees("Room 1");
}

#[test]
fn unsaved_settings_are_recovered_over_the_files_as_they_are_now() {
    for name in ["bungalow.toml", ""] {
        let mut user = User::in_village(name);
        let cell = user.keys("M 2").here(9, 9);
        user.keys("e").clicks(cell).waits(1.5);
        let shop = user.text_of("shop.tmx").replace("Counter", "Till");
        fs::write(user.folder.path().join("game/shop.tmx"), shop).unwrap();
        let mut user = user.reopened(name);
        user.sees("Recover unsaved edits?").keys("y").sees("Till").keys("Ctrl-S");
        if name.is_empty() {
            user.keys("Enter");
        }
        assert!(user.sees("Saved").text_of("bungalow.toml").contains("green:9,9"));
    }
}

#[test]
fn the_village_is_saved_as_a_folder_of_its_own() {
    let mut user = User::bundled("village");
    let (cell, folder) = (user.here(9, 9), user.folder.path().join("game"));
    user.keys("e").clicks(cell).keys("Ctrl-S").answers(folder.to_str().unwrap()).sees("Saved");
    assert!(user.has_untouched_maps() && user.text_of("bungalow.toml").contains("green:9,9"));
    let cell = user.here(9, 10);
    assert!(user.clicks(cell).keys("Ctrl-S").text_of("bungalow.toml").contains("green:9,10"));
}

#[test]
fn whatever_is_done_the_maps_are_left_alone_and_the_settings_hold_the_level() {
    for seed in 0..4 {
        println!("seed {seed}");
        let (mut user, mut rng) =
            (User::in_village("bungalow.toml"), Xoshiro256PlusPlus::seed_from_u64(seed));
        for round in 0..400 {
            match round % 100 {
                40 => _ = user.keys("Esc Esc Esc e"),
                90 => user.resizes(&mut rng),
                _ => {}
            }
            user.does_anything_here(&mut rng);
        }
        user.app.stage.leave_past();
        user.app.stage.save(None).unwrap();
        let saved = bungalow::formats::open(user.folder.path().join("game")).unwrap();
        assert!(saved.navigator.level() == user.stage().level() && user.has_untouched_maps());
    }
}

#[test]
fn a_form_shows_and_takes_cells_in_their_own_maps() {
    let mut user = User::in_village("bungalow.toml");
    let cell = user.keys("M 3").here(7, 3);
    user.keys("e w").clicks(cell).clicks(cell).sees("house:7,3").keys("Down Enter");
    user.answers("40,3").sees("outside house").answers("6,3").sees("house:6,3");
    user.keys("Enter").answers("shop:5,2").sees("shop:5,2").keys("Esc Ctrl-S").sees("Saved");
    assert!(user.text_of("bungalow.toml").contains("shop:5,2"));
}

#[test]
fn the_notes_on_reading_a_game_are_listed_with_its_maps() {
    let mut user = User::bundled("village");
    user.does_not_see("Took the walls").keys("M n").sees("Took the walls from `solid`.");
}
