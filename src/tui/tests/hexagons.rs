//! Hexagons on the screen: the mouse at each zoom, six keys, and the editor.

use bungalow::grid::{Cell, Cells};
use ratatui::layout::Position;

use super::User;
use crate::tui::paint::Scale;

fn open_ground(cells: Cells) -> User {
    let you = "[[agents]]\nname = 'you'\nmode = 'astar'";
    User::with_file(format!(
        ".....\n.....\n..@..\n.....\n\n[map]\nversion = 1\ncells = '{cells}'\n\n{you}\n"
    ))
}

#[test]
fn at_each_zoom_a_hexagon_touches_just_its_neighbours_and_the_mouse_finds_it() {
    for &cells in &Cells::ALL[1..] {
        let mut user = open_ground(cells);
        for _ in 0..4 {
            let (camera, geometry) = (user.keys("z").stage().camera, user.stage().geometry());
            assert!(matches!(camera.scale(), Scale::Wide | Scale::Large(_)));
            for cell in user.stage().level().size().cells() {
                assert_eq!(
                    camera.clip(camera.project(cell)).map(|at| camera.cell_at(at)),
                    Some(cell)
                );
            }
            for at in camera.area().positions() {
                for next in [Position::new(at.x + 1, at.y), Position::new(at.x, at.y + 1)] {
                    let [here, there] = [at, next].map(|it| camera.cell_at(it));
                    assert!(
                        geometry.steps_between(here, there) <= 1,
                        "{cells} at {:?}",
                        camera.scale()
                    );
                }
            }
        }
    }
}

#[test]
fn six_keys_take_the_cursor_round_a_hexagon() {
    for (cells, keys) in
        [(Cells::HexOddRows, "n b h y u l"), (Cells::HexEvenColumns, "k u n j b y")]
    {
        let mut user = open_ground(cells);
        user.keys(if cells.has_shifted_columns() { "b" } else { "u" });
        let middle = Cell::new(2, 2);
        for key in keys.split(' ') {
            let stage = user.keys(key).stage();
            assert_eq!(
                stage.geometry().steps_between(middle, stage.cursor_cell()),
                1,
                "{cells}: {key}"
            );
        }
    }
}

#[test]
fn a_rule_for_diagonals_that_was_spelt_out_goes_with_the_squares() {
    let mut user = User::with_file("@..\n...\n\n[map]\ndiagonals = 'strict'\n");
    assert_eq!(user.keys("e m h 2").saved(), "@..\n...\n\n[map]\ncells = \"hex-odd-rows\"\n");
}

#[test]
fn the_editor_draws_straight_lines_of_hexagons_and_refuses_sides() {
    let mut user = open_ground(Cells::HexOddRows);
    user.keys("e l Up Up Left Left Enter Down Down Down Right Enter");
    assert!(user.saved().starts_with("#....\n#....\n.#@..\n.#...\n"), "{}", user.file());
    user.keys("j Enter").sees("Hexagons have no left");
    user.keys("m d 1").sees("no diagonal steps");
    assert!(
        user.keys("m h 1 m p 2").saved().contains("version = 1\npay = \"entering\""),
        "{}",
        user.file()
    );
}
