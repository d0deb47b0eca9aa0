//! What is worked out about the level on other threads, so that no frame waits long for it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use bungalow::analysis::{self, Beat, Coverage, Finding, Traffic, Unmet};
use bungalow::grid::{Cell, Keys};
use bungalow::level::{AgentSpec, Mode};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::{DistanceField, Method, Pathfinder, Search};
use bungalow::sim::Journey;

use super::survey::{Survey, costs_within};
use crate::comparison;

/// How long a frame waits for a new job, so that a quick one never flickers.
pub(crate) const BRIEF_WAIT: Duration = Duration::from_millis(15);

/// A value that follows from the level and a key. A slow one comes in a later frame.
pub(crate) struct Derived<K, T> {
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
    /// Sees to it that the value for this key is known, or on its way. One job runs at a time.
    pub(crate) fn want(
        &mut self,
        navigator: &Navigator,
        key: K,
        work: impl FnOnce(&mut Navigator) -> T + Send + 'static,
    ) {
        self.want_within(BRIEF_WAIT, navigator, key, || on_copy(navigator, work));
    }

    /// Wants a value, and waits only so long for it. `make` is called only if a job has to start,
    /// and gives work that takes along what it needs.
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
            let (work, (sender, receiver)) = (make(), mpsc::channel());
            thread::spawn(move || sender.send(work()));
            self.job = self.wanted.clone().zip(Some(receiver));
            self.collect(timeout);
        }
    }

    fn collect(&mut self, timeout: Duration) {
        let Some((key, receiver)) = self.job.take() else { return };
        match receiver.recv_timeout(timeout) {
            Ok(value) => self.known = Some((key, value)),
            Err(RecvTimeoutError::Timeout) => self.job = Some((key, receiver)),
            Err(RecvTimeoutError::Disconnected) => panic!("a job for the screen has panicked"),
        }
    }

    /// The value last wanted, once it is known.
    pub(crate) fn get(&self) -> Option<&T> {
        self.known
            .as_ref()
            .filter(|(key, _)| Some(key) == self.wanted.as_ref())
            .map(|(_, value)| value)
    }

    /// Gives up the value last wanted, once it is known.
    pub(super) fn take(&mut self) -> Option<T> {
        self.known.take_if(|(key, _)| Some(&*key) == self.wanted.as_ref()).map(|(_, value)| value)
    }

    pub(crate) fn is_awaited(&self) -> bool {
        self.wanted.is_some() && self.get().is_none()
    }

    pub(super) fn unwant(&mut self) {
        self.wanted = None;
    }
}

pub(super) fn on_copy<T, W: FnOnce(&mut Navigator) -> T>(
    navigator: &Navigator,
    work: W,
) -> impl FnOnce() -> T + use<T, W> {
    let mut navigator = navigator.clone();
    move || work(&mut navigator)
}

/// The cost of getting to each of some cells, unless the search for them was over its limit.
type Costs = Option<HashMap<Cell, f64>>;

/// A start, the places on the way, a goal, and how the agent moves.
type Query = (Cell, Vec<Cell>, Cell, RouteOptions);

fn query(navigator: &Navigator, journey: &Journey, options: RouteOptions) -> Query {
    let keys = navigator.level().settings().legend.key_names(journey.keys);
    (journey.from, journey.via.clone(), journey.to, options.keys(keys))
}

/// The pathfinder for some options. An agent that has left the level is taken to move plainly.
fn finder_for(navigator: &Navigator, options: &RouteOptions) -> Pathfinder {
    navigator.pathfinder_for(options).unwrap_or_else(|_| Pathfinder::new(navigator.grid().clone()))
}

/// How many nodes each of some methods expands.
type Effort = [(Method, usize); 3];

/// All that an agent can get to.
pub(crate) enum Reachable {
    /// Where there are no keys to fetch. It is far smaller on a large level.
    Field(Box<DistanceField>),
    Cells(Costs),
}

impl Reachable {
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Field(field) => field.distance(cell).is_some(),
            Self::Cells(costs) => costs.as_ref().is_some_and(|costs| costs.contains_key(&cell)),
        }
    }
}

/// Each frame asks anew for those that it needs.
#[derive(Default)]
pub(crate) struct Insights {
    /// How many waypoints or links there are. Finding them in a clone finds them for the navigator too.
    pub(super) rooms: Derived<(), usize>,
    pub(crate) findings: Derived<(), Vec<Finding>>,
    /// For each expectation, why it is not met.
    pub(crate) expectations: Derived<(), Vec<Option<Unmet>>>,
    /// For a seed.
    pub(super) survey: Derived<u64, Arc<Survey>>,
    /// Each patrol's name and beat.
    pub(crate) beats: Derived<(), Vec<(String, Beat)>>,
    pub(crate) traffic: Derived<(), Option<Traffic>>,
    pub(crate) coverage: Derived<(), Coverage>,
    /// From a cell, for an agent that moves in some way: what can be reached.
    pub(crate) reachable: Derived<(Cell, RouteOptions), Reachable>,
    /// From a cell, for an agent that moves in some way: what each cell costs, up to a limit.
    pub(crate) reach: Derived<(Cell, RouteOptions, u32), Costs>,
    /// Towards a cell, for the overlay of distances.
    pub(crate) distances: Derived<(Cell, RouteOptions), DistanceField>,
    /// What A* would make of a trip by way of some places.
    pub(crate) cheapest: Derived<Query, Option<f64>>,
    pub(crate) effort: Derived<Query, Effort>,
}

impl Insights {
    pub(crate) fn begin_frame(&mut self) {
        self.rooms.unwant();
        self.findings.unwant();
        self.expectations.unwant();
        self.survey.unwant();
        self.beats.unwant();
        self.traffic.unwant();
        self.coverage.unwant();
        self.reachable.unwant();
        self.reach.unwant();
        self.distances.unwant();
        self.cheapest.unwant();
        self.effort.unwant();
    }

    pub(crate) fn are_awaited(&self) -> bool {
        self.rooms.is_awaited()
            || self.findings.is_awaited()
            || self.expectations.is_awaited()
            || self.survey.is_awaited()
            || self.beats.is_awaited()
            || self.traffic.is_awaited()
            || self.coverage.is_awaited()
            || self.reachable.is_awaited()
            || self.reach.is_awaited()
            || self.distances.is_awaited()
            || self.cheapest.is_awaited()
            || self.effort.is_awaited()
    }

    pub(crate) fn want_findings(&mut self, navigator: &Navigator) {
        self.findings.want(navigator, (), |it| analysis::check(it));
    }

    pub(crate) fn want_expectations(&mut self, navigator: &Navigator) {
        if !navigator.level().settings().expectations.is_empty() {
            self.expectations.want(navigator, (), |it| analysis::check_expectations(it).collect());
        }
    }

    pub(crate) fn want_beats(&mut self, navigator: &Navigator) {
        if navigator.level().settings().agents.iter().any(|spec| !spec.patrol.is_empty()) {
            self.beats.want(navigator, (), |navigator| beats(navigator));
        }
    }

    pub(crate) fn want_cheapest(
        &mut self,
        navigator: &Navigator,
        journey: &Journey,
        options: RouteOptions,
    ) {
        let query = query(navigator, journey, options);
        self.cheapest.want(navigator, query.clone(), move |navigator| {
            let (from, via, to, options) = query;
            let route = navigator.route(from, to, options.via(via)).ok()?;
            route.is_found().then(|| route.cost())
        });
    }

    /// Counts the nodes of a journey's search as the inspector does.
    pub(crate) fn want_effort(
        &mut self,
        navigator: &Navigator,
        journey: &Journey,
        options: RouteOptions,
    ) {
        let query = query(navigator, journey, options);
        self.effort.want(navigator, query.clone(), move |navigator| {
            let (from, via, to, options) = query;
            let finder = finder_for(navigator, &options);
            [Method::AStar, Method::Dijkstra, Method::Greedy].map(|method| {
                let mut search = Search::new(method, from, to).with_via(&via);
                comparison::finish(&mut search, &finder);
                (method, search.expanded())
            })
        });
    }

    pub(crate) fn want_reachable(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        options: RouteOptions,
    ) {
        // Turns make nothing unreachable, and would only slow the search.
        let options = options.turn_cost(0.0);
        self.reachable.want(navigator, (from, options.clone()), move |navigator| {
            if navigator.level().settings().legend.key_names(Keys::ALL).next().is_some() {
                return Reachable::Cells(costs_within(navigator, from, f64::INFINITY, &options));
            }
            Reachable::Field(
                DistanceField::away(finder_for(navigator, &options).grid(), [from]).into(),
            )
        });
    }

    pub(crate) fn want_reach(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        options: RouteOptions,
        cost: u32,
    ) {
        self.reach.want(navigator, (from, options.clone(), cost), move |navigator| {
            costs_within(navigator, from, cost.into(), &options)
        });
    }

    pub(crate) fn want_distances(
        &mut self,
        navigator: &Navigator,
        to: Cell,
        options: RouteOptions,
    ) {
        self.distances.want(navigator, (to, options.clone()), move |navigator| {
            DistanceField::new(finder_for(navigator, &options).grid(), [to])
        });
    }
}

fn beats(navigator: &Navigator) -> Vec<(String, Beat)> {
    let goes_round = |spec: &&AgentSpec| spec.mode == Mode::Patrol && spec.patrol.len() > 1;
    let patrols = navigator.level().settings().agents.iter().filter(goes_round);
    patrols.map(|spec| (spec.name.clone(), Beat::new(navigator, spec))).collect()
}
