//! Saying what marks the walls of a level editor's file.

use super::User;

/// No layer plainly marks the walls. `Alpha` and `Gamma` together cover every cell.
const LAYERS: &str = r#"<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"/>
<layer name="Alpha" width="4" height="2"><data encoding="csv">0,1,0,0,0,1,0,0</data></layer>
<layer name="Beta" width="4" height="2"><data encoding="csv">0,0,0,1,0,0,0,0</data></layer>
<layer name="Gamma" width="4" height="2"><data encoding="csv">1,0,1,1,1,0,1,1</data></layer>
</map>"#;

fn walls(user: &User) -> String {
    let level = user.stage().level();
    level
        .size()
        .cells()
        .map(|cell| if level.tile(cell).is_walkable() { '.' } else { '#' })
        .collect()
}

#[test]
fn each_choice_is_shown_as_it_is_picked() {
    let mut user = User::with_file(LAYERS);
    assert_eq!(walls(user.sees("Which are walls?").sees("[ ] Alpha          2")), ".#...#..");
    assert_eq!(walls(user.keys("Down").sees("with Beta as its walls")), "...#....");
    assert_eq!(walls(user.keys("Enter").does_not_see("Which are walls?")), "...#....");
    user.sees("--walls=Beta");
}

#[test]
fn several_are_taken_together_unless_they_leave_no_floor() {
    let mut user = User::with_file(LAYERS);
    user.keys("Space").clicks_on("Beta").sees("with Alpha and Beta as its walls");
    user.keys("3").sees("leave no floor").sees("[ ] Gamma");
    assert_eq!(walls(user.keys("Enter")), ".#.#.#..");
}
