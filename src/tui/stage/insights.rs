//! What is worked out about the level for the screen, off the screen's own thread.

use std::collections::HashMap;
use std::sync::Arc;

use bungalow::analysis::{self, Beat, Coverage, Finding, Traffic};
use bungalow::grid::{Cell, Keys};
use bungalow::level::{AgentSpec, Mode, Place};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::search::{DistanceField, Method, Search};
use bungalow::sim::Journey;

use super::derived::Derived;
use super::survey::{Survey, costs_within};
use crate::comparison;

/// The cost of getting to each of some cells, unless the search for them was over its limit.
type Costs = Option<HashMap<Cell, f64>>;

/// A start, the places on the way, a goal, and how the agent moves.
type Query = (Cell, Vec<Cell>, Cell, RouteOptions);

fn query(journey: &Journey, options: RouteOptions) -> Query {
    (journey.from, journey.via.clone(), journey.to, options.keys(journey.keys))
}

/// How many nodes each of some methods expands.
type Effort = [(Method, usize); 3];

/// All that an agent can get to.
pub(in crate::tui) enum Reachable {
    /// Where there are no keys to fetch. It is far smaller on a large level.
    Field(Box<DistanceField>),
    Cells(Costs),
}

impl Reachable {
    pub(in crate::tui) fn contains(&self, cell: Cell) -> bool {
        match self {
            Self::Field(field) => field.distance(cell).is_some(),
            Self::Cells(costs) => costs.as_ref().is_some_and(|costs| costs.contains_key(&cell)),
        }
    }
}

/// Each frame asks anew for those that it needs.
#[derive(Default)]
pub(in crate::tui) struct Insights {
    /// How many waypoints there are. Finding them in a clone finds them for the navigator too.
    pub(super) rooms: Derived<(), usize>,
    pub(in crate::tui) findings: Derived<(), Vec<Finding>>,
    /// For a seed.
    pub(super) survey: Derived<u64, Arc<Survey>>,
    /// Each patrol's name and beat.
    pub(in crate::tui) beats: Derived<(), Vec<(String, Beat)>>,
    pub(in crate::tui) traffic: Derived<(), Option<Traffic>>,
    pub(in crate::tui) coverage: Derived<(), Coverage>,
    /// From a cell, for an agent that moves in some way: what can be reached.
    pub(in crate::tui) reachable: Derived<(Cell, RouteOptions), Reachable>,
    /// The same within a cost.
    pub(in crate::tui) reach: Derived<(Cell, RouteOptions, u32), Costs>,
    /// Towards a cell, for the overlay of distances.
    pub(in crate::tui) distances: Derived<(Cell, RouteOptions), DistanceField>,
    /// What A* would make of a trip by way of some places.
    pub(in crate::tui) cheapest: Derived<Query, Option<f64>>,
    pub(in crate::tui) effort: Derived<Query, Effort>,
}

impl Insights {
    pub(in crate::tui) fn begin_frame(&mut self) {
        self.rooms.unwant();
        self.findings.unwant();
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

    pub(in crate::tui) fn are_awaited(&self) -> bool {
        self.rooms.is_awaited()
            || self.findings.is_awaited()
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
        let query = query(journey, options);
        self.cheapest.want(navigator, query.clone(), move |navigator| {
            let (from, via, to, options) = query;
            let via: Vec<_> = via.into_iter().map(Place::Cell).collect();
            let route = navigator.find_route_via(from, &via, to, options).ok()?;
            route.is_found().then(|| route.cost())
        });
    }

    /// Counts the nodes of a journey's search as the inspector does.
    pub(in crate::tui) fn want_effort(
        &mut self,
        navigator: &Navigator,
        journey: &Journey,
        options: RouteOptions,
    ) {
        let query = query(journey, options);
        self.effort.want(navigator, query.clone(), move |navigator| {
            let (from, via, to, options) = query;
            let finder = navigator.pathfinder_for(options);
            [Method::AStar, Method::Dijkstra, Method::Greedy].map(|method| {
                let mut search = Search::new(method, from, to).with_via(&via);
                comparison::finish(&mut search, &finder);
                (method, search.expanded())
            })
        });
    }

    pub(in crate::tui) fn want_reachable(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        options: RouteOptions,
    ) {
        // Turns make nothing unreachable, and would only slow the search.
        let options = options.turn_cost(0.0);
        self.reachable.want(navigator, (from, options), move |navigator| {
            if navigator.level().settings().legend.key_names(Keys::ALL).next().is_some() {
                return Reachable::Cells(costs_within(navigator, from, f64::INFINITY, options));
            }
            Reachable::Field(
                DistanceField::away(navigator.pathfinder_for(options).grid(), [from]).into(),
            )
        });
    }

    pub(in crate::tui) fn want_reach(
        &mut self,
        navigator: &Navigator,
        from: Cell,
        options: RouteOptions,
        cost: u32,
    ) {
        self.reach.want(navigator, (from, options, cost), move |navigator| {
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

fn beats(navigator: &Navigator) -> Vec<(String, Beat)> {
    let goes_round = |spec: &&AgentSpec| spec.mode == Mode::Patrol && spec.patrol.len() > 1;
    let patrols = navigator.level().settings().agents.iter().filter(goes_round);
    patrols.map(|spec| (spec.name.clone(), Beat::new(navigator, spec))).collect()
}
