//! The checker. Each file holds the checks of one subject, and `order` runs them.

mod agents;
mod expectations;
mod finding;
mod floor;
mod found_names;
mod keys;
mod order;
mod reachable;
mod routes;
mod soft_lock;
mod states;
mod walkers;
mod warps;

pub use expectations::{Unmet, check_expectations};
pub use finding::{Code, Finding, Severity};
pub use order::{Report, check};
pub use warps::GameSummary;
