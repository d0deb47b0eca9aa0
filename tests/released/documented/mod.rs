//! Every program that a release has shown in its manual or its examples, as it was shown.
#![allow(unused_mut, reason = "some calls now need no `&mut`")]

mod doorway_0_1;
mod from_json_0_1;
mod from_json_0_2;
mod game_loop_0_2;
mod guard_0_1;
mod manual_0_1;
mod manual_0_2;
mod own_grid_0_1;
mod route_0_1;
