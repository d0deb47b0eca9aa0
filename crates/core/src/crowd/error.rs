//! What makes a crowd's problem invalid.

use std::collections::HashMap;

use super::floor::{Floor, Node};
use crate::grid::Cell;

/// The starts or the goals of a crowd can't be used. Agents are numbered from 0, as they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// This agent's start or goal is not walkable.
    #[error("agent {0} has its start or goal at {1}, which is not walkable")]
    Blocked(usize, Cell),
    /// These two agents have one start.
    #[error("agents {0} and {1} both start at {2}")]
    SharedStart(usize, usize, Cell),
    /// These two agents have one goal.
    #[error("agents {0} and {1} both have the goal {2}")]
    SharedGoal(usize, usize, Cell),
}

/// The nodes of cells that must be walkable and all different.
pub(super) fn distinct(
    floor: &Floor,
    cells: impl IntoIterator<Item = Cell>,
    shared: fn(usize, usize, Cell) -> CrowdError,
) -> Result<Vec<Node>, CrowdError> {
    let mut taken = HashMap::new();
    let node = |(agent, cell)| match taken.insert(cell, agent) {
        Some(first) => Err(shared(first, agent, cell)),
        None => floor.node(cell).ok_or(CrowdError::Blocked(agent, cell)),
    };
    cells.into_iter().enumerate().map(node).collect()
}
