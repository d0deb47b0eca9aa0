//! A moment of a run in plain words and numbers, as `bungalow sim --json` prints it.

use serde::Serialize;

use super::{Agent, Event, EventKind, Sim};
use crate::grid::Cell;

/// Where everyone is after a tick, and what has happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    /// How many ticks have been run.
    pub tick: u64,
    /// Every agent.
    pub agents: Vec<AgentRow>,
    /// What has happened.
    pub events: Vec<EventRow>,
    /// `won`, `caught` or `shot`, once the game has ended.
    pub ending: Option<&'static str>,
}

/// An agent in a [`Frame`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AgentRow {
    /// Its name.
    pub name: String,
    /// Its map, in a game of several. The coordinates are that map's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
    /// Its column.
    pub x: f64,
    /// Its row.
    pub y: f64,
    /// The name of its [`State`](super::State).
    pub state: &'static str,
    /// The angle that it looks in.
    pub facing: f64,
    /// The names of the keys that it holds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<String>,
}

/// An event in a [`Frame`]. It has names in place of numbers, which an edit could change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct EventRow {
    /// The tick that it happened in.
    pub tick: u64,
    /// The agent that did it.
    pub agent: String,
    /// The name of its [`EventKind`].
    pub event: &'static str,
    /// What it was about, if anything.
    #[serde(flatten)]
    pub about: Option<About>,
    /// The map that a portal came out in, in a game of several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<String>,
}

/// What an event was about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum About {
    /// The waypoint that was reached.
    Waypoint(String),
    /// The agent that it happened to.
    Target(String),
    /// Why the agent has stopped.
    Reason(String),
    /// The key that was taken.
    Key(String),
    /// Where a portal came out.
    To(Cell),
}

impl Sim {
    /// The run as it is now, with the events that the last tick returned.
    pub fn frame(&self, events: &[Event]) -> Frame {
        Frame {
            tick: self.ticks(),
            agents: self.agents.iter().map(|agent| self.agent_row(agent)).collect(),
            events: events.iter().filter_map(|event| self.event_row(event)).collect(),
            ending: self.ending().map(|ending| ending.kind.name()),
        }
    }

    fn agent_row(&self, agent: &Agent) -> AgentRow {
        let settings = self.navigator.level().settings();
        let at = settings.own_point(agent.position());
        let map = settings.map_of(agent.position().cell()).map(|map| map.name.clone());
        let keys = settings.legend.key_names(agent.keys()).map(str::to_owned).collect();
        let (name, state) = (agent.name().to_owned(), agent.state().name());
        AgentRow { name, map, x: at.x, y: at.y, state, facing: agent.facing(), keys }
    }

    /// An event with its names, unless it names an agent or a waypoint that is not in this run.
    pub fn event_row(&self, Event { tick, agent, kind }: &Event) -> Option<EventRow> {
        let name = |agent: usize| Some(self.agents.get(agent)?.name().to_owned());
        let (level, legend) = (self.navigator.level(), &self.navigator.level().settings().legend);
        let map = match kind {
            EventKind::Portal(_, to) => level.spot(*to).map.map(str::to_owned),
            _ => None,
        };
        let about = match (kind, kind.target()) {
            (_, Some(target)) => Some(About::Target(name(target)?)),
            (EventKind::Waypoint(id), _) => {
                Some(About::Waypoint(self.navigator.waypoint(*id)?.name.clone()))
            }
            (EventKind::Took(key), _) => {
                legend.key_names(*key).next().map(|it| About::Key(it.to_owned()))
            }
            (EventKind::Portal(_, to), _) => Some(About::To(level.spot(*to).cell)),
            _ => kind.reason().map(|reason| About::Reason(reason.in_level(level))),
        };
        Some(EventRow { tick: *tick, agent: name(*agent)?, event: kind.name(), about, map })
    }
}
