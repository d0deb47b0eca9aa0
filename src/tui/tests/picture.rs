//! The picture: large cells, whole labels, who is who, and what fills the side.

use bungalow::grid::Cell;
use bungalow::level::Mode;
use insta::assert_snapshot;
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::{Gesture, User};
use crate::tui::Look;
use crate::tui::paint::Scale;

const YARD: &str = "\
############
#@.........#
#..........#
#..........#
############
[[agents]]
name = \"you\"
mode = \"player\"
";

fn guard(name: &str, x: i32, facing: i32) -> String {
    let eyes = "hunts = \"you\"\nchase = false\ncone = 60";
    format!("[[agents]]\nname = \"{name}\"\nat = [{x}, 1]\nfacing = {facing}\n{eyes}\n")
}

impl User {
    fn sized(mut self, width: u16, height: u16) -> Self {
        self.area = Rect::new(0, 0, width, height);
        self.frame();
        self
    }

    pub(super) fn character(&mut self, (x, y): (i32, i32)) -> ratatui::buffer::Cell {
        let frame = self.frame();
        let camera = self.stage().camera;
        frame[camera.clip(camera.project(Cell::new(x, y))).unwrap()].clone()
    }

    /// The screen without what surrounds the map.
    fn map(&mut self) -> String {
        let (frame, area) = (self.frame(), self.stage().camera.area());
        let row = |row: Rect| {
            row.positions().map(|it| frame[it].symbol()).chain(["\n"]).collect::<String>()
        };
        area.rows().map(row).collect()
    }
}

#[test]
fn cells_are_as_large_as_fits_and_a_click_lands_on_each() {
    for (width, height, scale) in
        [(80, 24, Scale::Wide), (120, 36, Scale::Large(3)), (200, 50, Scale::Large(4))]
    {
        let camera = User::bundled("bungalow").sized(width, height).stage().camera;
        assert_eq!(camera.scale(), scale);
        for cell in (0..27 * 19).map(|n| Cell::new(n % 27, n / 27)) {
            assert_eq!(camera.cell_at(camera.clip(camera.project(cell)).unwrap()), cell);
        }
    }
}

#[test]
fn z_enlarges_and_comes_round_but_first_shows_a_large_level_whole() {
    let mut user = User::bundled("bungalow");
    assert_eq!(
        [(); 5].map(|()| user.keys("z").stage().camera.scale()),
        [Scale::Large(4), Scale::Large(6), Scale::Overview(1), Scale::Narrow, Scale::Wide]
    );
    assert!(matches!(
        User::bundled("offices").keys("z").stage().camera.scale(),
        Scale::Overview(_)
    ));
}

#[test]
fn a_large_screen_in_ascii_without_colour() {
    let look = Look::of(|name| if name == "NO_COLOR" { "1" } else { "" }.to_owned()).in_ascii();
    assert_snapshot!(User::with_look("manor", look).sized(200, 50).waits(0.1).screen());
}

#[test]
fn a_room_s_name_is_whole_or_absent_wherever_the_agent_walks() {
    for (width, height) in [(80, 24), (120, 36)] {
        let mut user = User::bundled("bungalow").sized(width, height);
        for keys in ["a 5", "1", "3"] {
            user.keys(keys);
            for _ in 0..12 {
                let mut rest = user.waits(0.2).map();
                for name in ["Bathroom", "Corridor", "Bedroom", "Sitting Room", "Kitchen"] {
                    rest = rest.replace(name, "");
                }
                // The only other letter is the cat's.
                assert!(rest.chars().filter(char::is_ascii_alphabetic).count() <= 1, "{rest}");
            }
        }
    }
}

#[test]
fn every_room_is_named_even_if_its_floor_is_full() {
    for name in ["manor", "night-watch"] {
        let mut user = User::bundled(name);
        let map = user.map();
        for room in user.stage().navigator().rooms() {
            assert!(map.contains(&room.name), "no {} in\n{map}", room.name);
        }
    }
}

#[test]
fn found_waypoints_show_only_while_they_are_used() {
    let mut user = User::bundled("manor");
    assert!(!user.map().contains('◇'));
    assert!(user.keys("w").map().contains('◇'));
}

#[test]
fn the_player_keeps_its_sign_and_x_goes_back_to_it() {
    let mut user = User::with_file([YARD, &guard("guard", 6, 0), &guard("guard 2", 9, 0)].concat());
    let shown = [1, 6, 9].map(|x| user.keys("]").character((x, 1)));
    assert_eq!(shown.each_ref().map(ratatui::buffer::Cell::symbol), ["@", "1", "2"]);
    assert_ne!(shown[1].fg, shown[2].fg);
    let is_lit = |user: &mut User| user.character((6, 1)).modifier.contains(Modifier::REVERSED);
    assert!(!is_lit(&mut user) && is_lit(user.keys("]")));
    assert_eq!(user.keys("x").stage().agent().name(), "you");
    assert!(user.stage().is_playing());
    assert_ne!(user.stage().sim.agents()[1].mode(), Mode::Player);
}

#[test]
fn a_guard_that_comes_with_a_reload_has_its_cone() {
    let mut user = User::with_file(YARD);
    let unlit = user.character((9, 1)).bg;
    std::fs::write(user.path(), [YARD, &guard("guard", 6, 0)].concat()).unwrap();
    user.app.after_external_editor(Ok(()));
    assert_ne!(user.character((9, 1)).bg, unlit);
}

#[test]
fn the_title_says_when_the_player_is_seen() {
    User::with_file([YARD, &guard("Ann", 6, 0)].concat()).waits(0.2).does_not_see("SEEN");
    User::with_file([YARD, &guard("Ann", 6, 180)].concat()).waits(0.2).sees("SEEN by Ann");
}

#[test]
fn a_roomy_side_shows_the_workings_of_the_mode() {
    User::bundled("bungalow").does_not_see("Table").does_not_see("Log");
    let mut user = User::bundled("bungalow").sized(200, 50);
    user.keys("1").sees("▸Bathroom     5-8-9").sees("c cat").waits(3.0).sees("you arrived");
    // From 9 the only link is to 8, whose links weigh 1 and 2.
    user.keys("w").waits(0.1).sees("Odds at ◆8").sees("33%").sees("67%");
    // Along a row, A* expands its four cells. Dijkstra also takes those that lie the other way.
    let mut user = User::with_file("....@....\n").sized(200, 50);
    user.keys("a").clicks((7, 0)).sees("A*'s effort");
    let [(_, a_star), (_, dijkstra), _] = *user.stage().insights.effort.get().unwrap();
    assert!(a_star == 4 && (6..=7).contains(&dijkstra), "{a_star} {dijkstra}");
}

#[test]
fn a_right_click_on_a_door_is_about_the_door() {
    let mut user = User::bundled("bungalow");
    user.keys("e").mouse(Gesture::RightClick, (5, 7)).sees("door at 5,7").keys("d");
    assert!(user.stage().level().tile(Cell::new(5, 7)).is_locked());
}

#[test]
fn the_links_leave_the_rooms_their_names_on_a_small_screen() {
    let map = User::bundled("bungalow").keys("o l").map();
    for name in ["Bathroom", "Corridor", "Bedroom", "Sitting Room", "Kitchen"] {
        assert!(map.contains(name), "no {name} in\n{map}");
    }
}
