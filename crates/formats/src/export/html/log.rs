//! What happens in a run, in words.

use bungalow_core::sim::{Ending, EndingKind, Event, EventKind, Sim};
use bungalow_core::waypoints::is_found_waypoint_name;

/// An event as a line of the log. `None` for passing a waypoint that bungalow placed itself.
pub(super) fn event(sim: &Sim, event: &Event) -> Option<String> {
    let navigator = sim.navigator();
    let name = |agent: usize| sim.agents()[agent].name();
    let what = match &event.kind {
        &EventKind::Waypoint(id) => {
            let waypoint = &navigator.waypoint(id)?.name;
            (!is_found_waypoint_name(waypoint)).then(|| format!("reached {waypoint}"))?
        }
        EventKind::Arrived => "arrived".to_owned(),
        EventKind::Stuck(reason) => {
            format!("could not go on: {}", reason.in_level(navigator.level()))
        }
        EventKind::Resting(reason) => {
            format!("came to rest: {}", reason.in_level(navigator.level()))
        }
        &EventKind::Saw(quarry) => format!("saw {}", name(quarry)),
        &EventKind::Lost(quarry) => format!("lost sight of {}", name(quarry)),
        &EventKind::Caught(quarry) => format!("caught {}", name(quarry)),
        &EventKind::Fired(quarry) => format!("fired at {}", name(quarry)),
        &EventKind::Hit(quarry) => format!("hit {}", name(quarry)),
        &EventKind::Took(key) => {
            format!("took the key {}", navigator.level().settings().legend.key_names(key).next()?)
        }
        &EventKind::Portal(from, to) => {
            let portal = navigator.portal_between(from, to).and_then(|it| it.name.as_deref());
            format!("took the {} to {}", portal.unwrap_or("portal"), navigator.level().spot(to))
        }
    };
    Some(format!("{} {what}", name(event.agent)))
}

pub(super) fn ending(sim: &Sim, ending: Ending) -> String {
    let name = |agent: usize| sim.agents()[agent].name();
    match ending.kind {
        EndingKind::Won => format!("Game over: {} won", name(ending.player)),
        EndingKind::Caught(by) => format!("Game over: caught by {}", name(by)),
        EndingKind::Shot(by) => format!("Game over: shot by {}", name(by)),
    }
}
