//! Ready kinds of agent, copies of one, and the loops of their patrols.

use bungalow::level::{Mode, Place};

use super::User;

const YARD: &str = "\
####################
#..................#
#..................#
#..................#
#..................#
#################+##
#@.................#
####################
";

#[test]
fn three_guards_who_see_take_no_dialog() {
    let mut user = User::with_file(YARD);
    user.keys("Space e G").clicks((1, 1)).keys("t").clicks((1, 1)).clicks((6, 1));
    user.keys("D").clicks((10, 3)).sees("same shape").clicks((17, 4)).sees("same patrol");
    assert_eq!(user.app.dialog_title(), None);
    let agents = &user.stage().level().settings().agents[1..];
    let beats: Vec<Vec<_>> =
        agents.iter().map(|it| it.patrol.iter().map(Place::to_string).collect()).collect();
    assert_eq!(beats, [["1,1", "6,1"], ["10,3", "15,3"], ["1,1", "6,1"]]);
    for (guard, name) in agents.iter().zip(["guard", "guard 2", "guard 3"]) {
        assert_eq!((guard.name.as_str(), guard.hunts.as_deref()), (name, Some("you")));
    }
    // Ten cells there and back, at five a second.
    user.sees("A lap takes").sees("2.0s");
}

#[test]
fn a_wanderer_sets_off_and_the_player_is_moved_rather_than_doubled() {
    let mut user = User::bundled("lesson");
    user.keys("e N").clicks((5, 10)).waits(2.0);
    assert_eq!(
        (user.stage().agent().mode(), user.stage().agent().name()),
        (Mode::Walk, "wanderer")
    );
    assert_ne!(user.cell(), (5, 10));
    user.keys("@").clicks((24, 12)).clicks((22, 10));
    assert_eq!((user.stage().agent().mode(), user.cell()), (Mode::Player, (22, 10)));
    assert_eq!(user.stage().sim.agents().len(), 2);
}

#[test]
fn a_lap_takes_as_long_as_it_does_in_the_run() {
    let guard = "[[agents]]\nname = \"guard\"\nat = [2, 2]\nmode = \"patrol\"\nspeed = 4\n";
    for rest in [
        "patrol = [[1, 1], [12, 4], [9, 6]]\npause = 0.5",
        "patrol = [[1, 1], [12, 4], [3, 4]]\nrepeat = \"back\"",
        "patrol = [[1, 1], [12, 4], [0, 0]]\nrepeat = \"back\"\npause = 1",
        "patrol = [[1, 1], \"w\"]\n[waypoints]\nw = { at = [4, 6], pause = 2 }\n\
         [[portals]]\nfrom = [3, 3]\nto = [8, 6]\ncost = 6",
    ] {
        let mut user = User::with_file(format!("{YARD}\n{guard}{rest}\n"));
        user.keys("e").frame();
        let shown = user.stage().insights.beats.get().unwrap()[0].1.seconds();
        let (mut arrivals, mut was_there) = (Vec::new(), false);
        while arrivals.len() < 4 {
            user.app.stage.tick();
            let sim = &user.stage().sim;
            let is_there = sim.cell_of(&sim.agents()[1]) == bungalow::grid::Cell::new(1, 1);
            arrivals.extend((is_there && !was_there).then(|| sim.ticks()));
            was_there = is_there;
        }
        let taken = (arrivals[3] - arrivals[1]) as f64 / 2.0 / 50.0;
        assert!((shown - taken).abs() < 0.1, "{shown} s shown and {taken} s taken for {rest}");
    }
}

#[test]
fn a_patrol_that_leaves_out_its_start_says_how_to_come_back_there() {
    let mut user = User::with_file(YARD);
    user.keys("Space e G").clicks((1, 1)).keys("t").clicks((6, 1)).clicks((6, 3));
    user.sees("To come back to its start, pick 1,1 too.");
    assert_eq!(user.stage().agent().spec().patrol.len(), 2);
    user.clicks((1, 1)).does_not_see("its start").clicks((3, 3)).does_not_see("its start");
}
