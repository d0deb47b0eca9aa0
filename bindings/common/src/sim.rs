//! A run of a level's agents, which go by their names.

use bungalow_core::grid::Kind;
use bungalow_core::level::{Edit, Mode};
use bungalow_core::navigator::Navigator;
use bungalow_core::sim::{self, Command};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::level::{Given, from_json, to_json};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Order {
    Send { agent: String, goal: Given },
    SetMode { agent: String, mode: Mode },
    Step { agent: String, dx: i32, dy: i32 },
    TakePortal { agent: String },
    Lock { door: Given, locked: bool },
}

/// A run that takes orders as JSON.
#[derive(Clone, Debug)]
pub struct Sim(sim::Sim);

impl Sim {
    pub(crate) fn new(navigator: Navigator, seed: u64) -> Self {
        Self(sim::Sim::new(navigator, seed))
    }

    /// Runs some ticks, and gives a line of `sim --json` with the events of them all.
    pub fn run(&mut self, ticks: u64) -> Result<String> {
        let events: Vec<_> = (0..ticks).flat_map(|_| self.0.tick()).collect();
        to_json(&self.0.frame(&events))
    }

    /// Carries out an order: `send`, `set_mode`, `step`, `take_portal` or `lock`.
    pub fn order(&mut self, order: &str) -> Result<()> {
        let command = match from_json(order)? {
            Order::Send { agent, goal } => {
                Command::Send { agent: self.agent(&agent)?, goal: goal.place(self.0.navigator())? }
            }
            Order::SetMode { agent, mode } => Command::SetMode { agent: self.agent(&agent)?, mode },
            Order::Step { agent, dx, dy } => Command::Step { agent: self.agent(&agent)?, dx, dy },
            Order::TakePortal { agent } => {
                Command::TakePortal { agent: self.agent(&agent)?, to: None }
            }
            Order::Lock { door, locked } => return self.lock(door, locked),
        };
        self.0.command(command).map_err(Error::invalid)
    }

    fn agent(&self, name: &str) -> Result<usize> {
        if let Some(agent) = self.0.agent_named(name) {
            return Ok(agent);
        }
        // The level knows one name more, `@`, and has the words for a wrong one.
        self.0.navigator().agent_named(name).map_err(Error::invalid)?;
        Ok(self.0.lead())
    }

    fn lock(&mut self, door: Given, locked: bool) -> Result<()> {
        let navigator = self.0.navigator();
        let (level, place) = (navigator.level(), door.place(navigator)?);
        let cell = navigator.locate(place).map_err(Error::invalid)?;
        if navigator.grid().tile(cell).kind() != Kind::Door {
            return Err(Error::Invalid(format!("there is no door at {}", level.spot(cell))));
        }
        self.0.apply(Edit::lock(level, cell, locked)).map(drop).map_err(Error::invalid)
    }

    /// The run as it is now, as a saved run's JSON.
    pub fn save(&self) -> Result<String> {
        to_json(&self.0.save())
    }

    /// Goes on from a saved run.
    pub fn restore(&mut self, saved: &str) -> Result<()> {
        let refuse = |error| Error::Invalid(format!("that is no saved run: {error}"));
        self.0.restore(&serde_json::from_str(saved).map_err(refuse)?).map_err(Error::invalid)
    }
}
