//! One trip by every routing mode, timed: for `route --compare` and for the screen.

use std::time::{Duration, Instant};

use bungalow::level::{Mode, Place};
use bungalow::navigator::{Navigator, PlaceError, Route, RouteOptions};
use bungalow::search::{Method, Search};

/// How one mode did.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) mode: Mode,
    pub(crate) route: Route,
    /// For A*, what plain A* expands, whichever engine the navigator has taken to.
    pub(crate) expanded: usize,
    pub(crate) time: Duration,
}

/// Every mode is held to the same options.
pub(crate) fn compare(
    navigator: &Navigator,
    (from, via, to): (&Place, &[Place], &Place),
    options: RouteOptions,
) -> Result<Vec<Trial>, PlaceError> {
    let (start, goal) = (navigator.locate(from)?, navigator.locate(to)?);
    let is_plain = via.is_empty()
        && options.mode(Mode::AStar).seed(0).partial(false).smooth(false)
            == RouteOptions::default();
    // Finding the rooms is done once for a level, and is no part of a trip's time.
    navigator.rooms();
    let trial = |&mode: &Mode| {
        let began = Instant::now();
        let route = navigator.find_route_via(from, via, to, options.mode(mode))?;
        let mut trial = Trial { mode, expanded: route.expanded(), time: began.elapsed(), route };
        if mode == Mode::AStar && is_plain {
            let (mut search, began) = (Search::new(Method::AStar, start, goal), Instant::now());
            search.advance(navigator.pathfinder(), usize::MAX);
            (trial.expanded, trial.time) = (search.expanded(), began.elapsed());
        }
        Ok(trial)
    };
    Mode::ROUTING.iter().map(trial).collect()
}

impl Trial {
    pub(crate) fn cost_text(&self) -> String {
        if self.route.cost().is_finite() {
            format!("{:.1}", self.route.cost())
        } else {
            "-".to_owned()
        }
    }

    pub(crate) fn time_text(&self) -> String {
        match self.time.as_micros() {
            micros @ ..10_000 => format!("{micros} us"),
            micros => format!("{} ms", micros / 1000),
        }
    }
}
