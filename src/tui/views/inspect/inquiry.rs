//! What the inspector's search is asked: the trip, and how it is to estimate.

use bungalow::grid::Diagonals;
use bungalow::search::{Heuristic, Method, Search};

use crate::tui::views::trip::{Trip, Via};

const HEURISTICS: [Heuristic; 4] =
    [Heuristic::Auto, Heuristic::Manhattan, Heuristic::Euclidean, Heuristic::Chebyshev];
const WEIGHTS: [f64; 9] = [0.0, 0.5, 1.0, 1.2, 1.5, 2.0, 3.0, 5.0, 10.0];

#[derive(Clone, PartialEq)]
pub(super) struct Inquiry {
    pub(super) trip: Trip,
    pub(super) via: Via,
    heuristic: Heuristic,
    pub(super) weight: f64,
}

impl Inquiry {
    pub(super) const fn new(trip: Trip, via: Via) -> Self {
        Self { trip, via, heuristic: Heuristic::Auto, weight: 1.0 }
    }

    pub(super) fn search(&self, method: Method) -> Search {
        Search::new(method, self.trip.from, self.trip.to)
            .with_via(self.via.cells())
            .with_heuristic(self.heuristic)
            .with_weight(self.weight)
    }

    pub(super) fn next_heuristic(&mut self) {
        let now = HEURISTICS.iter().position(|&it| it == self.heuristic).unwrap_or(0);
        self.heuristic = HEURISTICS[(now + 1) % HEURISTICS.len()];
    }

    pub(super) fn change_weight(&mut self, by: i32) {
        let now = WEIGHTS.iter().position(|&it| it == self.weight).unwrap_or(0);
        self.weight = WEIGHTS[now.saturating_add_signed(by as isize).min(WEIGHTS.len() - 1)];
    }

    pub(super) fn heuristic_name(&self, diagonals: Diagonals) -> &'static str {
        match self.heuristic {
            Heuristic::Manhattan => "Manhattan",
            Heuristic::Euclidean => "Euclidean",
            Heuristic::Chebyshev => "Chebyshev",
            _ if diagonals == Diagonals::None => "open ground",
            _ => "octile",
        }
    }

    /// Why a method has missed the cheapest path.
    pub(super) fn excuse(&self, method: Method) -> &'static str {
        match method {
            Method::Greedy => "greedy search ignores the cost so far",
            Method::BreadthFirst => "breadth-first counts steps, not costs",
            _ if self.weight > 1.0 => "a weight over 1 makes h too high",
            _ => "this heuristic can be too high here",
        }
    }
}
