//! The path of one lap of each patrol.

use crate::grid::Cell;
use crate::level::{AgentSpec, Mode, Repeat};
use crate::navigator::{Navigator, RouteOptions, Router};

/// The most cells that may be searched or listed for all the beats together.
const MOST_WORK: usize = 20_000_000;

/// Each agent's beat, cell by cell; empty if it has no `patrol`. `None` if they are past the limit.
pub(super) fn beats(navigator: &Navigator) -> Option<Vec<Vec<Cell>>> {
    let (agents, mut work) = (&navigator.level().settings().agents, MOST_WORK);
    navigator.with_router(|router| agents.iter().map(|it| beat(router, it, &mut work)).collect())
}

/// As in a run, a place that can't be reached is left out, and a key that is taken is kept.
fn beat(router: &mut Router<'_>, agent: &AgentSpec, work: &mut usize) -> Option<Vec<Cell>> {
    let mut places: Vec<_> = agent.patrol.iter().collect();
    if places.is_empty() {
        return Some(Vec::new());
    }
    let navigator = router.navigator;
    let (mut profile, mut beat) = (navigator.profile_of(agent), Vec::new());
    let mut here = navigator.start_of(agent.at.as_ref());
    if agent.repeat == Repeat::Back {
        places.extend(agent.patrol.iter().rev().skip(1));
    }
    let mut next = 0;
    while let Some(&place) = places.get(next) {
        next += 1;
        let Some(trip) = router.trip(here, place, Mode::AStar, profile) else { continue };
        let options = RouteOptions::default().profile(profile).turn_cost(agent.turn_cost);
        let route = router.plan(trip, &[], options);
        *work = work.checked_sub(route.expanded() + 10 * route.path().len())?;
        if !route.is_found() {
            continue;
        }
        if beat.is_empty() {
            beat.push(trip.to);
            places.extend((agent.repeat == Repeat::Loop).then_some(place));
        } else {
            beat.extend(route.path()[1..].iter().map(|point| point.cell()));
        }
        let keys = route.keys().iter().map(|key| key.1).chain([profile.keys()]).collect();
        (here, profile) = (trip.to, profile.with_keys(keys));
    }
    Some(beat)
}

/// The note for when they are past the limit.
pub(super) const TOO_LONG: &str =
    "left out the beats: finding them takes more than the limit of 20,000,000 cells";
