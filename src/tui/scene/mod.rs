//! The level and what is in it, drawn in layers that the views put together.

mod actors;
mod marks;
mod pointed;
mod terrain;

pub(super) use actors::{agent_colour, agents, missiles, reach, route};
pub(super) use marks::{room_labels, waypoints};
pub(super) use pointed::describe_pointed;
pub(super) use terrain::{appearance, fog, tiles};

use super::paint::Canvas;
use super::stage::Stage;

/// The usual picture of a run, over the tiles. `extra` draws between the routes and the waypoints.
pub(super) fn run(stage: &Stage, canvas: &mut Canvas, extra: impl FnOnce(&mut Canvas)) {
    reach(stage, canvas);
    room_labels(stage, canvas);
    stage.overlays.iter().for_each(|overlay| overlay.paint(stage, canvas));
    route(stage, canvas);
    extra(canvas);
    waypoints(stage, canvas);
    agents(stage, canvas);
    missiles(stage, canvas);
}
