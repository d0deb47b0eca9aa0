//! What is worked out about the level on other threads, so that no frame waits long for it.

use std::any::Any;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bungalow::analysis::{Beat, Coverage, Finding, Traffic, Unmet};
use bungalow::grid::{Cell, Keys};
use bungalow::level::{Expectation, LevelError, Place};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::{DistanceField, Method, Pathfinder};
use bungalow::sim::Sim;

use super::survey::{Survey, costs_within};
use super::timeline::Rewound;

/// How long a frame waits for a new job, so that a quick one never flickers.
pub(crate) const BRIEF_WAIT: Duration = Duration::from_millis(15);

/// The result of any job. It is type-erased so that the code for threads and channels is compiled
/// once, and not for each type.
type AnyResult = Box<dyn Any + Send>;

fn spawn(work: Box<dyn FnOnce() -> AnyResult + Send>) -> Receiver<AnyResult> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()).ok());
    receiver
}

/// Work that is being done on a thread of its own.
pub(super) struct Job<T>(Receiver<AnyResult>, PhantomData<T>);

impl<T: Send + 'static> Job<T> {
    pub(super) fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(spawn(Box::new(|| Box::new(work()))), PhantomData)
    }

    /// The job's result, if that comes within a time.
    pub(super) fn poll(&self, timeout: Duration) -> Option<T> {
        let result = self.0.recv_timeout(timeout);
        assert!(!matches!(result, Err(RecvTimeoutError::Disconnected)), "a job has panicked");
        Some(*result.ok()?.downcast().ok()?)
    }
}

/// A value that is computed on another thread from the level and a key. Each frame asks for it with
/// [`want`](Self::want), and [`get`](Self::get) gives it once it is ready. Each field pairs the key
/// with the navigator's revision.
pub(crate) struct Derived<K, T> {
    wanted: Option<(u64, K)>,
    known: Option<((u64, K), T)>,
    job: Option<((u64, K), Job<T>)>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { wanted: None, known: None, job: None }
    }
}

impl<K: Clone + PartialEq + Send + 'static, T: Send + 'static> Derived<K, T> {
    /// Requests the value for `key`. It starts a job and waits briefly for it, unless the value is
    /// known or a job is still running.
    pub(crate) fn want(&mut self, navigator: &Navigator, key: K, work: fn(&Navigator, K) -> T) {
        self.want_within(BRIEF_WAIT, navigator, key.clone(), || {
            let navigator = navigator.clone();
            move || work(&navigator, key)
        });
    }

    /// Like [`want`](Self::want), but waits at most `timeout`. `make` is called only if a job has
    /// to start, and returns the job's closure, so the job's data is cloned only then.
    pub(crate) fn want_within<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        timeout: Duration,
        navigator: &Navigator,
        key: K,
        make: impl FnOnce() -> W,
    ) {
        self.wanted = Some((navigator.revision(), key));
        self.collect(Duration::ZERO);
        if self.get().is_none() && self.job.is_none() {
            self.job = self.wanted.clone().map(|wanted| (wanted, Job::start(make())));
            self.collect(timeout);
        }
    }

    fn collect(&mut self, timeout: Duration) {
        if let Some(value) = self.job.as_ref().and_then(|(_, job)| job.poll(timeout)) {
            self.known = self.job.take().map(|(key, _)| (key, value));
        }
    }

    /// The value last wanted, once it is known.
    pub(crate) fn get(&self) -> Option<&T> {
        let (key, value) = self.known.as_ref()?;
        (Some(key) == self.wanted.as_ref()).then_some(value)
    }

    /// Removes and returns the value last wanted, once it is known.
    pub(crate) fn take(&mut self) -> Option<T> {
        self.get()?;
        self.known.take().map(|(_, value)| value)
    }
}

/// A [`Derived`] value of any type.
pub(crate) trait AnyDerived {
    fn is_pending(&self) -> bool;

    fn unwant(&mut self);
}

impl<K: PartialEq, T> AnyDerived for Derived<K, T> {
    fn is_pending(&self) -> bool {
        self.wanted.is_some() && self.wanted.as_ref() != self.known.as_ref().map(|(key, _)| key)
    }

    fn unwant(&mut self) {
        self.wanted = None;
    }
}

/// The cost of getting to each of some cells, unless the search for them was over its limit.
type Costs = Option<HashMap<Cell, f64>>;

/// A start, the places on the way, a goal, and how the agent moves.
#[derive(Clone, PartialEq)]
pub(crate) struct RouteQuery {
    pub(crate) from: Cell,
    pub(crate) via: Vec<Cell>,
    pub(crate) to: Cell,
    pub(crate) options: RouteOptions,
}

/// One row of the waypoint table, for the rooms with the indices `from` and `to`.
pub(crate) struct TableRow {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The names of the waypoints to go by. `None` if there is no route.
    pub(crate) waypoints: Option<Vec<String>>,
}

/// All that an agent can get to.
pub(crate) enum Reachable {
    /// For a level without keys. On a large level, a distance field is far smaller than a map of
    /// costs.
    Field(Box<DistanceField>),
    Cells(Costs),
}

impl Reachable {
    fn new(navigator: &Navigator, (from, options): (Cell, RouteOptions)) -> Self {
        if navigator.level().settings().legend.key_names(Keys::ALL).next().is_some() {
            return Self::Cells(costs_within(navigator, from, f64::INFINITY, &options));
        }
        Self::Field(DistanceField::away(finder_for(navigator, &options).grid(), [from]).into())
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Field(field) => field.distance(cell).is_some(),
            Self::Cells(costs) => costs.as_ref().is_some_and(|costs| costs.contains_key(&cell)),
        }
    }
}

/// The pathfinder for `options`. If they can't be resolved, as when their agent has been removed,
/// it is a plain one for the level's grid.
pub(crate) fn finder_for(navigator: &Navigator, options: &RouteOptions) -> Pathfinder {
    navigator.pathfinder_for(options).unwrap_or_else(|_| Pathfinder::new(navigator.grid().clone()))
}

/// The [`Derived`] values that the views share. Each frame requests anew the ones that it needs.
#[derive(Default)]
pub(crate) struct Insights {
    /// Whether the last frame wanted a value that was not ready.
    pub(crate) is_any_pending: bool,
    /// Finds the rooms and waypoints, and the links too if the key says that the level is a game.
    /// The count that it gives is unused: the job's clone shares what it finds with the navigator.
    pub(super) rooms: Derived<bool, usize>,
    pub(crate) findings: Derived<(), Vec<Finding>>,
    /// For each expectation, why it is not met, or `None` if it is.
    pub(crate) expectations: Derived<(), Vec<Option<Unmet>>>,
    /// The expectation that describes a route, keyed by the agent's index and its goal.
    pub(crate) expected_route: Derived<(usize, Option<Place>), Result<Expectation, String>>,
    /// The playtest and the rooms in reach, for a seed.
    pub(super) survey: Derived<u64, Survey>,
    /// The run as it was at the tick in the key.
    pub(super) rewound: Derived<u64, Result<Rewound, LevelError>>,
    /// Each patrol's name and beat.
    pub(crate) beats: Derived<(), Vec<(String, Beat)>>,
    /// The whole table for the key `None`, or one page of it from the row for these two rooms.
    pub(crate) table: Derived<Option<(usize, usize)>, Vec<TableRow>>,
    pub(crate) traffic: Derived<(), Option<Traffic>>,
    pub(crate) coverage: Derived<(), Coverage>,
    /// From a cell, for an agent that moves in some way: what can be reached.
    pub(crate) reachable: Derived<(Cell, RouteOptions), Reachable>,
    /// From a cell, for an agent that moves in some way: what each cell costs, up to a limit.
    pub(crate) reach: Derived<(Cell, RouteOptions, u32), Costs>,
    /// What a trip costs by A*.
    pub(crate) cheapest: Derived<RouteQuery, Option<f64>>,
    /// How many nodes each of some methods expands on a trip.
    pub(crate) effort: Derived<RouteQuery, [(Method, usize); 3]>,
}

impl Insights {
    fn all(&mut self) -> [&mut dyn AnyDerived; 13] {
        [
            &mut self.rooms,
            &mut self.findings,
            &mut self.expectations,
            &mut self.expected_route,
            &mut self.survey,
            &mut self.beats,
            &mut self.table,
            &mut self.traffic,
            &mut self.coverage,
            &mut self.reachable,
            &mut self.reach,
            &mut self.cheapest,
            &mut self.effort,
        ]
    }

    pub(crate) fn begin_frame(&mut self) {
        self.all().into_iter().for_each(AnyDerived::unwant);
    }

    pub(crate) fn end_frame(&mut self) {
        self.is_any_pending = self.all().iter().any(|value| value.is_pending());
    }

    pub(crate) fn want_reachable(&mut self, sim: &Sim, from: Cell, options: RouteOptions) {
        // Turns make nothing unreachable, and would only slow the search.
        self.reachable.want(sim.navigator(), (from, options.turn_cost(0.0)), Reachable::new);
    }
}
