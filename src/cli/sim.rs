//! `sim`: a run without the screen.

use std::io::Write;
use std::path::PathBuf;

use bungalow::level::printable;
use bungalow::sim::{About, Frame, Sim};

use super::args::{MapArgs, open_recording};
use super::memory;
use super::output::{self, Answer, Failure, Output, note};

/// How many ticks get a note of their own when a recorded input is refused. The rest are only
/// counted.
const MAX_REFUSALS: usize = 5;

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

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    memory::check_run(&navigator)?;
    let recording = args.play.as_deref().map(|it| open_recording(it, &navigator)).transpose()?;
    let mut sim = match &recording {
        Some(recording) => recording.start()?,
        None => Sim::new(navigator, args.seed),
    };
    // Run at least one tick, so that an empty recording still prints a line.
    let last = args.ticks.or(recording.as_ref().map(|it| it.ticks().max(1))).unwrap_or(0);
    let mut events = Vec::new();
    let mut ending = None;
    let mut refusals = 0;
    for tick in 1..=last {
        if let Some(Err(refusal)) = recording.as_ref().map(|recording| recording.feed(&mut sim)) {
            refusals += 1;
            if refusals <= MAX_REFUSALS {
                note(&format!("something at tick {} is left out: {refusal}", tick - 1));
            }
        }
        // An edit can change what an event's numbers mean, so they are put into words at once.
        events.extend(sim.tick().iter().filter_map(|event| sim.event_row(event)));
        // Keep reporting the ending, even if the recorded player carried on after it.
        ending = sim.ending().or(ending);
        if tick % args.every == 0 || tick == last {
            let events = std::mem::take(&mut events);
            let ending = ending.map(|it| it.kind.name());
            let frame = Frame { events, ending, ..sim.frame(&[]) };
            if args.map.json { output::json(out, &frame) } else { print(out, &frame) }?;
        }
    }
    if refusals > MAX_REFUSALS {
        note(&format!("something is left out at {refusals} ticks in all"));
    }
    Ok(Answer::Yes)
}

fn print(out: &mut Output, frame: &Frame) -> std::io::Result<()> {
    let prefix = |map: Option<&str>| map.map(|map| format!("{map}:")).unwrap_or_default();
    let agents = frame.agents.iter().map(|it| {
        format!("{} {}{:.2},{:.2} {}", it.name, prefix(it.map.as_deref()), it.x, it.y, it.state)
    });
    let events = frame.events.iter().map(|event| {
        let about = match &event.about {
            Some(About::Waypoint(name) | About::Target(name) | About::Key(name)) => {
                format!(" {name}")
            }
            Some(About::To(cell)) => format!(" to {}{cell}", prefix(event.map.as_deref())),
            Some(About::Reason(reason)) => format!(" ({reason})"),
            None => String::new(),
        };
        format!("[{} {}: {}{about}]", event.tick, event.agent, event.event)
    });
    let line = printable(&agents.chain(events).collect::<Vec<_>>().join("  "));
    writeln!(out, "{:>5}  {line}", frame.tick)
}
