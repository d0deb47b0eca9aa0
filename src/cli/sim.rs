//! `sim`: a run without the screen.

use std::io::Write;

use bungalow::grid::Cell;
use bungalow::level::printable;
use bungalow::sim::{Agent, Event, EventKind, Sim};
use serde::Serialize;

use super::args::MapArgs;
use super::output::{self, Answer, Failure, Output};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// How many ticks to run, at 50 to the second
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// Print a line for every Kth tick, and for the last
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    every: u64,
    /// The seed of all chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    map: MapArgs,
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    agents: Vec<AgentRow<'a>>,
    events: Vec<EventRow<'a>>,
    ending: Option<&'static str>,
}

#[derive(Serialize)]
struct AgentRow<'a> {
    name: &'a str,
    x: f64,
    y: f64,
    state: &'static str,
    facing: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    keys: Vec<&'a str>,
}

#[derive(Serialize)]
struct EventRow<'a> {
    tick: u64,
    agent: &'a str,
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoint: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Cell>,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let (mut sim, mut events) = (Sim::new(args.map.open()?, args.seed), Vec::new());
    for tick in 1..=args.ticks {
        events.extend(sim.tick());
        if tick % args.every == 0 || tick == args.ticks {
            let line = Line {
                tick,
                agents: sim.agents().iter().map(|agent| AgentRow::new(&sim, agent)).collect(),
                events: events.drain(..).map(|event| EventRow::new(&sim, &event)).collect(),
                ending: sim.ending().map(|ending| ending.fate.name()),
            };
            if args.map.json { output::json(out, &line) } else { line.print(out) }?;
        }
    }
    Ok(Answer::Yes)
}

impl<'a> AgentRow<'a> {
    fn new(sim: &'a Sim, agent: &'a Agent) -> Self {
        Self {
            name: agent.name(),
            x: agent.position().x,
            y: agent.position().y,
            state: agent.state().name(),
            facing: agent.facing(),
            keys: sim.navigator().level().settings().legend.key_names(agent.keys()).collect(),
        }
    }
}

impl<'a> EventRow<'a> {
    fn new(sim: &'a Sim, event: &Event) -> Self {
        Self {
            tick: event.tick,
            agent: sim.agents()[event.agent].name(),
            event: event.kind.name(),
            waypoint: if let EventKind::Waypoint(id) = event.kind {
                Some(&sim.navigator().waypoint(id).name)
            } else {
                None
            },
            target: event.kind.target().map(|target| sim.agents()[target].name()),
            reason: event.kind.reason().map(ToString::to_string),
            key: match event.kind {
                EventKind::Took(key) => {
                    sim.navigator().level().settings().legend.key_names(key).next()
                }
                _ => None,
            },
            to: if let EventKind::Portal(_, to) = event.kind { Some(to) } else { None },
        }
    }
}

impl Line<'_> {
    fn print(&self, out: &mut Output) -> std::io::Result<()> {
        let agents = self
            .agents
            .iter()
            .map(|agent| format!("{} {:.2},{:.2} {}", agent.name, agent.x, agent.y, agent.state));
        let events = self.events.iter().map(|event| {
            let object =
                event.waypoint.or(event.target).or(event.key).map(|name| format!(" {name}"));
            let object = object.or(event.to.map(|cell| format!(" to {cell}")));
            let why = event.reason.as_ref().map(|reason| format!(" ({reason})"));
            format!(
                "[{} {}: {}{}]",
                event.tick,
                event.agent,
                event.event,
                object.or(why).unwrap_or_default()
            )
        });
        writeln!(
            out,
            "{:>5}  {}",
            self.tick,
            printable(&agents.chain(events).collect::<Vec<_>>().join("  "))
        )
    }
}
