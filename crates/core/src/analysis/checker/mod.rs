//! The checker. Each file holds the checks of one subject, and `report` runs them.

mod agents;
mod digraph;
mod expectations;
mod finding;
mod floor;
mod found_names;
mod keys;
mod reachable;
mod report;
mod routes;
mod soft_lock;
mod states;
mod walkers;
mod warps;

pub use expectations::{Unmet, check_expectations};
pub use finding::{Code, Finding, Severity};
pub use report::{Report, check};
pub use warps::GameSummary;
