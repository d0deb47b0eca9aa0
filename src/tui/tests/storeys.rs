//! Watching and playing a level with portals, keys and agents that move in their own ways.

use bungalow::grid::Cell;

use super::{Gesture, User};

/// Two floors with nothing between them. The key is upstairs, and so is the door that needs it.
fn floors(agent: &str) -> User {
    User::with_file(format!(
        "######     #######\n#..~>#     #<.kD.#\n######     #######\n\n\
         [legend]\nk = {{ kind = \"floor\", gives = \"brass\" }}\n\
         D = {{ kind = \"door\", needs = \"brass\" }}\n\n\
         [[portals]]\nfrom = [4, 1]\nto = [12, 1]\nname = \"stairs\"\n\n\
         [[agents]]\nname = \"you\"\nat = [1, 1]\n{agent}\n"
    ))
}

const GAP: &str = "≡a██          ██≡a";

#[test]
fn no_view_draws_a_line_between_the_ends_of_a_portal() {
    for keys in ["Space", "o l", "o h", "c", "c Tab", "c m", "i End", "e k", ". ,"] {
        floors("mode = \"astar\"\ngoal = [16, 1]").waits(0.04).keys(keys).sees(GAP);
    }
}

#[test]
fn what_lies_ahead_is_listed_and_then_the_keys_that_are_held() {
    let mut user = floors("mode = \"astar\"\ngoal = [16, 1]\nspeed = 2");
    user.waits(0.04).sees("Ahead").sees("≡a stairs").sees("♀B key brass").does_not_see("holds");
    // The key is six cells' time away: three, one for the stairs, and two.
    user.waits(3.2).sees("you took brass.").sees("♀B holds brass").does_not_see("Ahead");
}

#[test]
fn the_cheapest_route_is_for_the_keys_and_the_places_that_the_journey_began_with() {
    let mut user = User::with_file(
        "#######\n#k..D.#\n#######\n\n[legend]\nk = { kind = \"floor\", gives = \"brass\" }\n\
         D = { kind = \"door\", needs = \"brass\" }\n\n\
         [[agents]]\nname = \"you\"\nat = [3, 1]\nvia = [[5, 1]]\ngoal = [2, 1]\n",
    );
    user.waits(0.4).sees("holds brass");
    assert_eq!(user.stage().insights.cheapest.get(), Some(&Some(2.0 + 4.0 + 3.0)));
}

#[test]
fn the_player_is_told_of_the_stairs_and_takes_them_by_key_or_by_click() {
    let mut user = floors("mode = \"player\"");
    user.keys(">").sees("no portal leads on from here");
    user.keys("L").waits(2.0).sees("> takes the stairs to 12,1.");
    assert_eq!(user.keys(">").waits(0.5).cell(), (12, 1));
    assert_eq!(user.clicks((1, 1)).waits(2.0).cell(), (1, 1));
}

#[test]
fn the_camera_follows_through_a_portal() {
    let row = format!("..{}..\n", "#".repeat(200));
    let mut user = User::with_file(format!(
        "{row}{row}\n[[portals]]\nfrom = [1, 0]\nto = [202, 0]\n\n\
         [[agents]]\nname = \"you\"\nat = [0, 0]\ngoal = [203, 1]\nmode = \"astar\"\n"
    ));
    let mut shows_far_end = |seconds| {
        let camera = user.waits(seconds).sees("@").stage().camera;
        camera.clip(camera.project(Cell::new(203, 1))).is_some()
    };
    assert_eq!([shows_far_end(0.0), shows_far_end(1.0)], [false, true]);
}

#[test]
fn reach_goes_by_the_agents_own_costs_within_a_range_that_can_be_changed() {
    let cells = |user: &mut User| {
        user.frame();
        user.stage().insights.reach.get().unwrap().as_ref().unwrap().len()
    };
    // On foot the cells cost 0, 1, 4 and 7, and then 8 to 12 upstairs.
    let mut walker = floors("");
    assert_eq!(cells(walker.keys("o r").sees("Reach within 6")), 3);
    assert_eq!(cells(walker.keys(") )").sees("Reach within 8")), 5);
    assert_eq!(cells(walker.keys(") ) ) )")), 9);
    assert_eq!(cells(floors("costs = { \"~\" = 1 }").keys("( (").sees("Reach within 5")), 6);
}

#[test]
fn the_inspector_goes_by_the_agents_own_costs_and_keys() {
    let mut user = floors("costs = { \"~\" = 1 }\nkeys = [\"brass\"]\ngoal = [16, 1]");
    user.keys("i End").sees(" 8.00");
}

#[test]
fn an_agent_that_is_stopped_is_shown_what_it_can_get_to() {
    let mut user = floors("mode = \"astar\"\ncosts = { k = false }\ngoal = [16, 1]");
    user.waits(0.1).sees("Stopped");
    let reach = user.stage().insights.reachable.get().unwrap();
    assert_eq!([13, 14].map(|x| reach.contains(Cell::new(x, 1))), [true, false]);
}

#[test]
fn pointing_tells_what_bears_on_a_cell() {
    let mut user = User::bundled("manor");
    for (cell, words) in [
        ((12, 10), "≡a stairs to 27,10"),
        ((12, 10), "thin wall: top"),
        ((16, 6), "»b chute to 12,12"),
        ((12, 12), "∘b chute from 16,6"),
        ((12, 12), "one-way"),
        ((12, 1), "♀B gives brass"),
        ((25, 5), "♀B needs brass"),
        ((5, 14), "no entry: bottom"),
        ((5, 2), "blocks sight"),
    ] {
        user.mouse(Gesture::Hover, cell).sees(words);
    }
}

#[test]
fn the_comparison_counts_a_search_past_the_key_that_it_fetches() {
    let mut user = User::with_file(
        "k.@D..\n\n[legend]\nk = { kind = \"floor\", gives = \"brass\" }\n\
         D = { kind = \"door\", needs = \"brass\" }\n",
    );
    // Three cells back to the key, and six from there to the goal.
    user.keys("c").clicks((5, 0)).sees(" 9 nodes");
}
