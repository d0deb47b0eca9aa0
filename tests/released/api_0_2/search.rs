//! What `bungalow::search` gained.

use bungalow::grid::{Cell, Grid};
use bungalow::search::{Heuristic, Outcome, Path, Pathfinder, Reach};

use super::*;

mod of_distance_field {
    use super::*;
    use bungalow::search::DistanceField as It;
    fn away(grid: &Grid, sources: impl IntoIterator<Item = Cell>) -> It {
        It::away(grid, sources)
    }
    fn refill(it: &mut It, grid: &Grid, sources: impl IntoIterator<Item = Cell>) {
        It::refill(it, grid, sources)
    }
}

mod of_heuristic {
    use super::*;
    use bungalow::search::Heuristic as It;
    fn variants(it: It) {
        match it {
            It::Auto => {}
            It::Manhattan => {}
            It::Euclidean => {}
            It::Chebyshev => {}
            _ => {}
        }
    }
    fn traits()
    where
        It: Send + Sync + Clone + Copy + fmt::Debug + Default + PartialEq + Eq,
    {
    }
}

mod of_method {
    use super::*;
    use bungalow::search::Method as It;
    fn variants(it: It) {
        match it {
            It::Hierarchy => {}
            It::BreadthFirst => {}
            _ => {}
        }
    }
}

mod of_node {
    use super::*;
    use bungalow::search::Node as It;
    fn fields(it: It) {
        let _: Option<Cell> = it.parent;
    }
}

mod of_outcome {
    use super::*;
    use bungalow::search::Outcome as It;
    fn variants(it: It) {
        match it {
            It::OverLimit => {}
            _ => {}
        }
    }
}

mod of_path {
    use super::*;
    use bungalow::search::Path as It;
    fn portals(it: &It) -> &[usize] {
        It::portals(it)
    }
}

mod of_pathfinder {
    use super::*;
    use bungalow::search::Pathfinder as It;
    fn with_memory_budget(it: It, bytes: usize) -> It {
        It::with_memory_budget(it, bytes)
    }
    fn with_turn_cost(it: It, cost: f64) -> It {
        It::with_turn_cost(it, cost)
    }
    fn prepare_some(it: &mut It, work: usize) -> bool {
        It::prepare_some(it, work)
    }
    fn find_via(it: &mut It, from: Cell, via: &[Cell], to: Cell) -> Path {
        It::find_via(it, from, via, to)
    }
    fn reach(it: &It, from: Cell, cost: f64) -> Reach {
        It::reach(it, from, cost)
    }
}

mod of_reach {
    use super::*;
    use bungalow::search::Reach as It;
    const fn outcome(it: &It) -> Outcome {
        It::outcome(it)
    }
    fn cells(it: &It) -> &[(Cell, f64)] {
        It::cells(it)
    }
    fn traits()
    where
        It: Send + Sync + Clone + fmt::Debug + PartialEq,
    {
    }
}

mod of_search {
    use super::*;
    use bungalow::search::Search as It;
    fn with_heuristic(it: It, heuristic: Heuristic) -> It {
        It::with_heuristic(it, heuristic)
    }
    fn with_weight(it: It, weight: f64) -> It {
        It::with_weight(it, weight)
    }
    fn with_via(it: It, via: &[Cell]) -> It {
        It::with_via(it, via)
    }
    fn queue(it: &It, finder: &Pathfinder, count: usize) -> Vec<Cell> {
        It::queue(it, finder, count)
    }
}
