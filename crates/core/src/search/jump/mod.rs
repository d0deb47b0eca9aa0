//! The fast engine, for ground of one cost on which no corner is cut.
//!
//! On such ground a cheapest path only needs to turn beside the corner of an obstacle. Those cells
//! are the *jump points*. Two of them are joined if the open-ground way between them is free and
//! passes no third, and a query is A* over that small graph, with the start and the goal joined to
//! it in the same way. This is the subgoal graph of Uras, Koenig and Hernández. A way that is pulled
//! taut round the corners is cheapest whatever a diagonal costs, so the same graph serves four directions.
//!
//! The distances from a few far-flung *landmarks* give A* a lower bound that knows about walls:
//! no way from a to b is shorter than the difference of their distances from any one landmark.

mod course;
mod edges;
mod graph;
mod landmarks;
mod legs;
mod making;
mod query;
mod scan;

pub(super) use graph::JumpGraph;
pub(super) use legs::direct_path;
pub(super) use making::JumpGraphBuilder;
pub(super) use query::JumpSearch;
