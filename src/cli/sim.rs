//! `sim`: a run without the screen.

use std::io::Write;
use std::path::PathBuf;

use bungalow::grid::Cell;
use bungalow::level::printable;
use bungalow::sim::{Agent, Event, EventKind, Sim};
use serde::Serialize;

use super::args::MapArgs;
use super::memory;
use super::output::{self, Answer, Failure, Output, note};
use crate::store;

/// How many of the things that a recording can't do get a note each.
const MOST_REFUSALS: usize = 5;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// How many ticks to run, at 50 to the second [default with --play: as many as were recorded]
    #[arg(long, value_name = "N", required_unless_present = "play")]
    ticks: Option<u64>,
    /// Run a recording, with its own seed
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    play: Option<PathBuf>,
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
    events: Vec<EventRow>,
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
struct EventRow {
    tick: u64,
    agent: String,
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Cell>,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    memory::for_run(&navigator)?;
    let (mut sim, recording) = if let Some(path) = &args.play {
        let (recording, notes) = store::open_recording(path, navigator.level())?;
        for line in notes {
            note(format_args!("note: {line}"));
        }
        (recording.start()?, Some(recording))
    } else {
        (Sim::new(navigator, args.seed), None)
    };
    // Even the shortest recording has a line to show for it.
    let last = args.ticks.or(recording.as_ref().map(|it| it.ticks().max(1))).unwrap_or(0);
    let (mut events, mut ending, mut refusals) = (Vec::new(), None, 0);
    for tick in 1..=last {
        if let Some(Err(refusal)) = recording.as_ref().map(|recording| recording.feed(&mut sim)) {
            refusals += 1;
            if refusals <= MOST_REFUSALS {
                let cause = printable(&refusal.to_string());
                note(format_args!("note: something at tick {} is left out: {cause}", tick - 1));
            }
        }
        // An edit can change what an event's numbers mean, so they are put into words at once.
        events.extend(sim.tick().iter().map(|event| EventRow::new(&sim, event)));
        // A player who carries on does not take the ending back.
        ending = sim.ending().or(ending);
        if tick % args.every == 0 || tick == last {
            let line = Line {
                tick,
                agents: sim.agents().iter().map(|agent| AgentRow::new(&sim, agent)).collect(),
                events: std::mem::take(&mut events),
                ending: ending.map(|ending| ending.kind.name()),
            };
            if args.map.json { output::json(out, &line) } else { line.print(out) }?;
        }
    }
    if refusals > MOST_REFUSALS {
        note(format_args!("note: something is left out at {refusals} ticks in all"));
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

impl EventRow {
    fn new(sim: &Sim, event: &Event) -> Self {
        Self {
            tick: event.tick,
            agent: sim.agents()[event.agent].name().to_owned(),
            event: event.kind.name(),
            waypoint: if let EventKind::Waypoint(id) = event.kind {
                sim.navigator().waypoint(id).map(|it| it.name.clone())
            } else {
                None
            },
            target: event.kind.target().map(|target| sim.agents()[target].name().to_owned()),
            reason: event.kind.reason().map(ToString::to_string),
            key: match event.kind {
                EventKind::Took(key) => sim
                    .navigator()
                    .level()
                    .settings()
                    .legend
                    .key_names(key)
                    .next()
                    .map(str::to_owned),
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
            let object = [&event.waypoint, &event.target, &event.key]
                .into_iter()
                .flatten()
                .next()
                .map(|name| format!(" {name}"));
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
