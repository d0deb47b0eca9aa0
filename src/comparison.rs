//! One trip by every routing mode, timed: for `route --compare` and for the screen.

use std::time::{Duration, Instant};

use bungalow::level::{Mode, Place};
use bungalow::navigator::{Navigator, PlaceError, Route, RouteOptions};
use bungalow::search::{Method, Pathfinder, Search};

/// How one mode did.
#[derive(Clone, Debug)]
pub(crate) struct Trial {
    pub(crate) mode: Mode,
    pub(crate) route: Route,
    /// The nodes expanded. For A* on a plain trip it is the count of plain A*, even if the
    /// navigator answered with a faster engine.
    pub(crate) expanded: usize,
    /// How long the trip takes once the mode's data, such as the table, has been built.
    pub(crate) time: Duration,
    /// How much longer the first trip took than `time`, because it built the mode's data.
    pub(crate) preparing: Duration,
}

/// Routes one trip by each of [`Mode::ROUTING`] with the same options, and times each.
pub(crate) fn compare(
    navigator: &Navigator,
    from: &Place,
    to: &Place,
    options: &RouteOptions,
) -> Result<Vec<Trial>, PlaceError> {
    let (start, goal) = (navigator.locate(from)?, navigator.locate(to)?);
    let is_plain = options.via.is_empty()
        && (&options.agent, &options.keys) == (&None, &None)
        && options.size.is_none_or(|size| size == 1)
        && options.turn_cost.is_none_or(|cost| cost == 0.0);
    // Finding the rooms is done once for a level, and is no part of a trip's time.
    navigator.rooms();
    let trial = |&mode: &Mode| {
        let find = || navigator.route(from, to, options.clone().mode(mode));
        let (route, first) = timed(find);
        let route = route?;
        let mut trial = Trial {
            mode,
            expanded: route.expanded(),
            route,
            time: first,
            preparing: Duration::ZERO,
        };
        if mode == Mode::AStar && is_plain {
            let mut search = Search::new(Method::AStar, start, goal);
            let mut run = || {
                search.restart();
                finish(&mut search, navigator.pathfinder());
            };
            // The first run allocates the search's working memory, so only the second is timed.
            run();
            trial.time = timed(run).1;
            trial.expanded = search.expanded();
        } else if matches!(mode, Mode::Table | Mode::Walk) {
            trial.time = timed(find).1;
            trial.preparing = first.saturating_sub(trial.time);
        }
        Ok(trial)
    };
    Mode::ROUTING.iter().map(trial).collect()
}

/// Runs a search to its end. This takes a loop, since `advance` returns at each key and each via
/// place whatever its budget.
pub(crate) fn finish(search: &mut Search, finder: &Pathfinder) {
    while search.advance(finder, usize::MAX).is_none() {}
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (work(), began.elapsed())
}

fn text(time: Duration) -> String {
    match time.as_micros() {
        micros @ ..10_000 => format!("{micros} us"),
        micros => format!("{} ms", micros / 1000),
    }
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
        text(self.time)
    }

    /// The preparation time in words. `None` if preparing took no longer than the trip itself.
    pub(crate) fn preparing_text(&self) -> Option<String> {
        (self.preparing > self.time).then(|| text(self.preparing))
    }
}
