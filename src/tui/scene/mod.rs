//! The level and what is in it, drawn in layers that the views put together.

mod actors;
mod exits;
mod furniture;
mod marks;
mod pointed;
mod signs;
mod terrain;

use bungalow::level::Mode;

pub(super) use self::actors::{Milestone, RouteLine, reachable};
pub(super) use self::exits::exit_sign;
pub(super) use self::marks::waypoints;
pub(super) use self::pointed::{describe_keys, describe_pointed};
pub(super) use self::signs::{Sign, signs};
pub(super) use self::terrain::{Appearance, appearance, arrow, fog, tiles};
use super::overlays;
use super::paint::Canvas;
use super::stage::{Layer, Stage};

/// What a view's picture of the run is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Emphasis {
    Rooms,
    /// Every waypoint, those that were found and that nothing uses included.
    Waypoints,
    /// Links and their weights. The rooms' numbers are left out to make space.
    Links,
    /// An agent is being played, and waypoints would only distract.
    Play,
}

impl Emphasis {
    /// The emphasis for a run that is watched or played, and not edited.
    pub(super) fn usual(stage: &Stage) -> Self {
        if stage.agent().mode() == Mode::Player { Self::Play } else { Self::Rooms }
    }
}

/// Draws a run over the tiles: overlays, the route, signs, waypoints and agents. `extra` draws
/// after the route, and before the signs and waypoints.
pub(super) fn paint_run(
    stage: &Stage,
    canvas: &mut Canvas,
    emphasis: Emphasis,
    extra: impl FnOnce(&mut Canvas),
) {
    let emphasis = if stage.layers.has(Layer::Links) { Emphasis::Links } else { emphasis };
    reachable(stage, canvas);
    let shows_numbers = matches!(emphasis, Emphasis::Rooms | Emphasis::Waypoints);
    let has_places = stage.has_places();
    if emphasis != Emphasis::Links {
        marks::room_labels(stage, canvas, shows_numbers && !has_places);
    }
    overlays::paint(stage, canvas);
    let way = RouteLine::ahead_of(stage.agent());
    actors::route(stage, &way, canvas);
    extra(canvas);
    signs(stage, canvas, &way.signs_used(stage, stage.agent().keys()), canvas.theme.amber);
    if has_places && stage.graph().is_none() {
        exits::places(stage, canvas, shows_numbers);
    }
    if emphasis != Emphasis::Play {
        let (agent, layers) = (stage.agent(), stage.layers);
        let shows_all = emphasis != Emphasis::Rooms
            || agent.mode() == Mode::Walk
            || layers.has(Layer::Table)
            || layers.has(Layer::Traffic);
        let used = agent.journey().map_or(&[][..], |journey| &journey.waypoints);
        waypoints(stage, canvas, &|it| !it.found || shows_all || used.contains(&it.id));
    }
    // Among links, the rooms' names take the places that the weights have left.
    if emphasis == Emphasis::Links {
        marks::room_labels(stage, canvas, false);
    }
    actors::agents(stage, canvas);
    actors::projectiles(stage, canvas);
}
