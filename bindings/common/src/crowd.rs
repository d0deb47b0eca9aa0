//! Agents that share no cell, on a finder's grid as it was when they were placed.

use bungalow_core::crowd::{self, CrowdError};
use bungalow_core::grid::{Cell, Size};

use crate::Finder;
use crate::error::{Error, Result, inside};

/// A crowd that refuses what is out of range.
#[derive(Clone, Debug)]
pub struct Crowd {
    agents: crowd::Crowd,
    count: usize,
    size: Size,
}

impl Crowd {
    /// Agents that stand on these cells.
    pub fn new(finder: &Finder, cells: &[Cell], seed: u64) -> Result<Self> {
        let size = finder.grid().size();
        cells.iter().try_for_each(|&cell| inside(size, cell).map(drop))?;
        if finder.options().size > 1 {
            return Err(Error::invalid("a crowd's agents are one cell each, so size must be 1"));
        }
        let refuse = |error| match error {
            CrowdError::Blocked(agent, at) => Error::At(at, format!("agent {agent} is in a wall")),
            CrowdError::SharedStart(a, b, at) => {
                Error::At(at, format!("agents {a} and {b} share a cell"))
            }
            _ => Error::invalid(error),
        };
        let crowd = crowd::Crowd::new(finder.grid(), cells.iter().copied(), seed);
        Ok(Self { agents: crowd.map_err(refuse)?, count: cells.len(), size })
    }

    /// Sends agents to a cell. Several spread out round it.
    pub fn send(&mut self, agents: &[usize], goal: Cell) -> Result<()> {
        if let Some(agent) = agents.iter().find(|&&agent| agent >= self.count) {
            let count = self.count;
            return Err(Error::Invalid(format!("there is no agent {agent} in a crowd of {count}")));
        }
        let mut agents = agents.to_vec();
        agents.sort_unstable();
        agents.dedup();
        self.agents.gather(&agents, inside(self.size, goal)?, |_| true);
        Ok(())
    }

    /// Moves every agent by a cell or none. False if there was nothing to do.
    pub fn step(&mut self) -> bool {
        self.agents.step()
    }

    /// Where each agent is.
    pub fn positions(&self) -> Vec<Cell> {
        (0..self.count).map(|agent| self.agents.position(agent)).collect()
    }

    /// Whether each agent has arrived.
    pub fn arrived(&self) -> Vec<bool> {
        (0..self.count).map(|agent| self.agents.has_arrived(agent)).collect()
    }
}
