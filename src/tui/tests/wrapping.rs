//! Text that is longer than its line.

use super::User;
use crate::tui::keys;
use crate::tui::paint::wrapped;

#[test]
fn the_help_shows_each_line_whole_when_it_is_selected() {
    for (way_in, columns) in [("?", 100), ("x ?", 80), ("e ?", 80), ("i ?", 80), ("e ?", 50)] {
        let mut user = User::with_file("@...G\n[[agents]]\nname = \"you\"\nmode = \"player\"\n");
        user.area.width = columns;
        for (_, binding) in keys::by_topic(user.keys(way_in).app.context()) {
            let screen = user.screen();
            let inside = screen.lines().filter_map(|line| line.split('│').nth(1));
            let words = inside.flat_map(str::split_whitespace).collect::<String>();
            assert!(words.contains(&binding.help.replace(' ', "")), "{}\n{screen}", binding.help);
            user.keys("Down");
        }
    }
}

#[test]
fn a_number_stays_with_its_unit() {
    let lines = wrapped("guard 2 looks there 0.3 s later.", 23);
    assert_eq!(lines, ["guard 2 looks there", "0.3 s later."]);
    assert_eq!(wrapped("It took 12 seconds.", 12), ["It took", "12 seconds."]);
    assert_eq!(wrapped("guard 2 sees you", 8), ["guard 2", "sees you"]);
}
