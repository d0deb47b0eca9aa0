//! What is worked out about the level for the screen, off the screen's own thread.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bungalow::analysis::{self, Coverage, Finding, Traffic};
use bungalow::grid::{Cell, Keys};
use bungalow::level::Place;
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::{DistanceField, Method, Search};
use bungalow::sim::Journey;

use super::beats::{Beat, beats};
use super::survey::Survey;

/// A value that follows from the level and a key. A slow one comes in a later frame.
pub(in crate::tui) struct Derived<K, T> {
    wanted: Option<(u64, K)>,
    known: Option<((u64, K), T)>,
    job: Option<((u64, K), Receiver<T>)>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self { wanted: None, known: None, job: None }
    }
}

impl<K: Clone + PartialEq, T: Send + 'static> Derived<K, T> {
    /// How long a frame waits for a new job, so that a quick one never flickers.
    const PATIENCE: Duration = Duration::from_millis(15);

    /// Sees to it that the value for this key is known, or on its way. One job runs at a time.
    pub(in crate::tui) fn want(
        &mut self,
        navigator: &Navigator,
        key: K,
        work: impl FnOnce(&mut Navigator) -> T + Send + 'static,
    ) {
        self.want_made(navigator, key, || on_copy(navigator, work));
    }

    /// The same, but no frame waits for it at all.
    pub(super) fn want_later(
        &mut self,
        navigator: &Navigator,
        key: K,
        work: impl FnOnce(&mut Navigator) -> T + Send + 'static,
    ) {
        self.want_within(Duration::ZERO, navigator, key, || on_copy(navigator, work));
    }

    /// For work that takes along what it needs, and is made only if it has to be done.
    pub(in crate::tui) fn want_made<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        navigator: &Navigator,
        key: K,
        make: impl FnOnce() -> W,
    ) {
        self.want_within(Self::PATIENCE, navigator, key, make);
    }

    fn want_within<W: FnOnce() -> T + Send + 'static>(
        &mut self,
        patience: Duration,
        navigator: &Navigator,
        key: K,
        make: impl FnOnce() -> W,
    ) {
        self.wanted = Some((navigator.revision(), key));
        self.collect(Duration::ZERO);
        if self.get().is_none() && self.job.is_none() {
            let (work, (sender, receiver)) = (make(), mpsc::channel());
            thread::spawn(move || sender.send(work()));
            self.job = self.wanted.clone().zip(Some(receiver));
            self.collect(patience);
        }
    }

    fn collect(&mut self, patience: Duration) {
        let Some((key, receiver)) = self.job.take() else { return };
        match receiver.recv_timeout(patience) {
            Ok(value) => self.known = Some((key, value)),
            Err(RecvTimeoutError::Timeout) => self.job = Some((key, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("a job for the screen has panicked"),
        }
    }

    /// The value last wanted, once it is known.
    pub(in crate::tui) fn get(&self) -> Option<&T> {
        self.known
            .as_ref()
            .filter(|(key, _)| Some(key) == self.wanted.as_ref())
            .map(|(_, value)| value)
    }

    pub(in crate::tui) fn is_awaited(&self) -> bool {
        self.wanted.is_some() && self.get().is_none()
    }

    fn unwant(&mut self) {
        self.wanted = None;
    }
}

fn on_copy<T, W: FnOnce(&mut Navigator) -> T>(
    navigator: &Navigator,
    work: W,
) -> impl FnOnce() -> T + use<T, W> {
    let mut navigator = navigator.clone();
    move || work(&mut navigator)
}

/// The cost of getting to each of some cells, unless the search for them was over its limit.
type Costs = Option<HashMap<Cell, f64>>;

/// How many nodes each of some methods expands.
type Effort = [(Method, usize); 3];

/// All that an agent can get to.
pub(in crate::tui) enum Reach {
    /// Where there are no keys to fetch. It is far smaller on a large level.
    Field(Box<DistanceField>),
    Cells(Costs),
}

impl Reach {
    pub(in crate::tui) fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Field(field) => field.distance(cell).is_some(),
            Self::Cells(costs) => costs.as_ref().is_some_and(|costs| costs.contains_key(&cell)),
        }
    }
}

fn costs_within(navigator: &Navigator, from: Cell, cost: f64, options: RouteOptions) -> Costs {
    Some(navigator.reach(from, cost, options).ok()??.into_iter().collect())
}

/// Each frame asks anew for those that it needs.
#[derive(Default)]
pub(in crate::tui) struct Insights {
    /// How many waypoints there are. Finding them in a clone finds them for the navigator too.
    pub(super) rooms: Derived<(), usize>,
    pub(in crate::tui) findings: Derived<(), Vec<Finding>>,
    /// For a seed.
    pub(super) survey: Derived<u64, Arc<Survey>>,
    pub(in crate::tui) beats: Derived<(), Vec<Beat>>,
    pub(in crate::tui) traffic: Derived<(), Option<Traffic>>,
    pub(in crate::tui) coverage: Derived<(), Coverage>,
    /// From a cell, for an agent that moves in some way: what can be reached.
    pub(in crate::tui) reach: Derived<(Cell, RouteOptions), Reach>,
    /// The same within a cost.
    pub(in crate::tui) range: Derived<(Cell, RouteOptions, u32), Costs>,
    /// Towards a cell, for the overlay of distances.
    pub(in crate::tui) distances: Derived<(Cell, RouteOptions), DistanceField>,
    /// What A* would make of a trip by way of some places.
    pub(in crate::tui) cheapest: Derived<(Cell, Vec<Place>, Cell, RouteOptions), Option<f64>>,
    /// Of a journey, by its stops.
    pub(in crate::tui) effort: Derived<(Vec<Cell>, RouteOptions), Effort>,
}

impl Insights {
    pub(in crate::tui) fn begin_frame(&mut self) {
        self.rooms.unwant();
        self.findings.unwant();
        self.survey.unwant();
        self.beats.unwant();
        self.traffic.unwant();
        self.coverage.unwant();
        self.reach.unwant();
        self.range.unwant();
        self.distances.unwant();
        self.cheapest.unwant();
        self.effort.unwant();
    }

    pub(in crate::tui) fn are_awaited(&self) -> bool {
        self.rooms.is_awaited()
            || self.findings.is_awaited()
            || self.survey.is_awaited()
            || self.beats.is_awaited()
            || self.traffic.is_awaited()
            || self.coverage.is_awaited()
            || self.reach.is_awaited()
            || self.range.is_awaited()
            || self.distances.is_awaited()
            || self.cheapest.is_awaited()
            || self.effort.is_awaited()
    }

    pub(in crate::tui) fn want_findings(&mut self, navigator: &Navigator) {
        self.findings.want(navigator, (), analysis::check);
    }

    pub(in crate::tui) fn want_beats(&mut self, navigator: &Navigator) {
        if navigator.level().settings().agents.iter().any(|spec| !spec.patrol.is_empty()) {
            self.beats.want(navigator, (), |navigator| beats(navigator));
        }
    }

    pub(in crate::tui) fn want_cheapest(
        &mut self,
        navigator: &Navigator,
        journey: &Journey,
        options: RouteOptions,
    ) {
        let (from, to, options) = (journey.from, journey.to, options.keys(journey.keys));
        let via: Vec<_> = journey.via.iter().map(|&cell| Place::Cell(cell)).collect();
        self.cheapest.want(navigator, (from, via.clone(), to, options), move |navigator| {
            let route = navigator.find_route_via(from, &via, to, options).ok()?;
            route.is_found().then(|| route.cost())
        });
    }

    /// Counts a search from each of a journey's places and keys to the next.
    pub(in crate::tui) fn want_effort(
        &mut self,
        navigator: &Navigator,
        journey: &Journey,
        options: RouteOptions,
    ) {
        let (options, keys) = (options.keys(journey.keys), journey.keys);
        let stops = [&[journey.from], journey.via.as_slice(), &[journey.to]].concat();
        self.effort.want(navigator, (stops.clone(), options), move |navigator| {
            let (mut legs, mut held) = (Vec::new(), keys);
            for &[from, to] in stops.array_windows() {
                let route = navigator.find_route_via(from, &[], to, options.keys(held)).ok();
                let mut start = from;
                for (end, key) in route
                    .iter()
                    .flat_map(|it| it.keys().iter().map(|&(at, key)| (it.path()[at].cell(), key)))
                {
                    legs.push((std::mem::replace(&mut start, end), end, held));
                    held |= key;
                }
                legs.push((start, to, held));
            }
            [Method::AStar, Method::Dijkstra, Method::Greedy].map(|method| {
                let count = |&(from, to, held): &(Cell, Cell, Keys)| {
                    let mut search = Search::new(method, from, to);
                    search.advance(&navigator.pathfinder_for(options.keys(held)), usize::MAX);
                    search.expanded()
                };
                (method, legs.iter().map(count).sum())
            })
        });
    }

    pub(in crate::tui) fn want_reach(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        options: RouteOptions,
    ) {
        // Turns make nothing unreachable, and would only slow the search.
        let options = options.turn_cost(0.0);
        self.reach.want(navigator, (from, options), move |navigator| {
            if navigator.level().settings().legend.key_names(Keys::ALL).next().is_some() {
                return Reach::Cells(costs_within(navigator, from, f64::INFINITY, options));
            }
            Reach::Field(
                DistanceField::away(navigator.pathfinder_for(options).grid(), [from]).into(),
            )
        });
    }

    pub(in crate::tui) fn want_range(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        options: RouteOptions,
        cost: u32,
    ) {
        self.range.want(navigator, (from, options, cost), move |navigator| {
            costs_within(navigator, from, cost.into(), options)
        });
    }

    pub(in crate::tui) fn want_distances(
        &mut self,
        navigator: &Navigator,
        to: Cell,
        options: RouteOptions,
    ) {
        self.distances.want(navigator, (to, options), move |navigator| {
            DistanceField::new(navigator.pathfinder_for(options).grid(), [to])
        });
    }
}
