//! What the inspector's search is asked, and what every method makes of that.

use bungalow::grid::{Diagonals, Geometry};
use bungalow::search::{Heuristic, Method, Pathfinder, Search};

use crate::tui::stage::SMALL_LEVEL_CELLS;
use crate::tui::views::trip::Trip;

const HEURISTICS: [Heuristic; 4] =
    [Heuristic::Auto, Heuristic::Manhattan, Heuristic::Euclidean, Heuristic::Chebyshev];
const WEIGHTS: [f64; 9] = [0.0, 0.5, 1.0, 1.2, 1.5, 2.0, 3.0, 5.0, 10.0];
/// Costs that differ by less are the same.
const ROUNDING: f64 = 1e-6;

#[derive(Clone, PartialEq)]
pub(super) struct Query {
    pub(super) trip: Trip,
    heuristic: Heuristic,
    pub(super) weight: f64,
}

impl Query {
    pub(super) const fn new(trip: Trip) -> Self {
        Self { trip, heuristic: Heuristic::Auto, weight: 1.0 }
    }

    pub(super) fn search(&self, method: Method) -> Search {
        Search::new(method, self.trip.from, self.trip.to)
            .with_via(self.trip.via())
            .with_heuristic(self.heuristic)
            .with_weight(self.weight)
    }

    /// A search that has chosen its engine and the order of its keys, and has expanded nothing yet.
    pub(super) fn begin(&self, method: Method, finder: &Pathfinder) -> Search {
        let mut search = self.search(method);
        search.advance(finder, 0);
        search
    }

    pub(super) fn next_heuristic(&mut self) {
        let now = HEURISTICS.iter().position(|&it| it == self.heuristic).unwrap_or(0);
        self.heuristic = HEURISTICS[(now + 1) % HEURISTICS.len()];
    }

    pub(super) fn change_weight(&mut self, by: i32) {
        let now = WEIGHTS.iter().position(|&it| it == self.weight).unwrap_or(0);
        self.weight = WEIGHTS[now.saturating_add_signed(by as isize).min(WEIGHTS.len() - 1)];
    }

    pub(super) fn heuristic_name(&self, geometry: Geometry) -> &'static str {
        match self.heuristic {
            Heuristic::Manhattan => "Manhattan",
            Heuristic::Euclidean => "Euclidean",
            Heuristic::Chebyshev => "Chebyshev",
            _ if geometry.cells().is_hex() => "hex steps",
            _ if geometry.diagonals() == Diagonals::None => "open ground",
            _ => "octile",
        }
    }

    /// Why a method has missed the cheapest path.
    pub(super) fn why_not_cheapest(&self, method: Method) -> &'static str {
        match method {
            Method::Greedy => "greedy search ignores the cost so far",
            Method::BreadthFirst => "breadth-first counts steps, not costs",
            _ if self.weight > 1.0 => "a weight over 1 makes h too high",
            _ => "this heuristic can be too high here",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub(super) expanded: usize,
    /// Infinite if there is no path.
    pub(super) cost: f64,
}

/// A score for each of [`Method::ALL`] that can be used.
pub(super) struct Scores(Vec<Option<Score>>);

impl Scores {
    pub(super) fn of(query: &Query, mut finder: Pathfinder) -> Self {
        // On a large level, a method is prepared only when it is chosen.
        if finder.grid().size().area() <= SMALL_LEVEL_CELLS {
            finder.prepare();
        }
        let score = |&method: &Method| {
            let mut search = query.begin(method, &finder);
            while search.method() == method && search.advance(&finder, usize::MAX).is_none() {}
            let cost = search.path().filter(|_| search.method() == method)?.cost();
            Some(Score { expanded: search.expanded(), cost })
        };
        Self(Method::ALL.iter().map(score).collect())
    }

    pub(super) fn score(&self, method: Method) -> Option<Score> {
        self.0[Method::ALL.iter().position(|&it| it == method)?]
    }

    /// The cheapest cost that any method found, if `cost` is higher than that.
    pub(super) fn better_than(&self, cost: f64) -> Option<f64> {
        let least = self.0.iter().flatten().map(|score| score.cost).fold(f64::INFINITY, f64::min);
        (cost > least + ROUNDING).then_some(least)
    }
}
