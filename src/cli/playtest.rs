//! `playtest`: whether a level can be done unseen, and how hard that is.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use bungalow::analysis::{Playtest, UnseenRun};
use bungalow::formats;
use bungalow::level::{Level, printable};
use bungalow::navigator::Navigator;
use bungalow::sim::Sim;

use super::args::MapArgs;
use super::output::{self, Answer, Failure, Output, note, short};
use super::{memory, picture};
use crate::store;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The seed of all chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Look only for a run within this many ticks, at 50 to the second [default: until the guards repeat]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Playtest::MAX_TICKS))]
    ticks: Option<u64>,
    /// Write the fastest unseen run as a recording, or with --safest the safest
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Draw and record the safest run, not the fastest
    #[arg(long)]
    safest: bool,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    if let Some(path) = &args.record {
        store::check_recordable(path).map_err(|error| not_recorded(path, &error))?;
    }
    memory::check_run(&navigator)?;
    let playtest = Playtest::new(&navigator, args.seed, args.ticks)?;
    let (run, name) =
        if args.safest { (&playtest.safest, "safest") } else { (&playtest.run, "fastest") };
    match (&args.record, run) {
        (Some(path), Some(run)) => {
            let text = formats::recording_to_text(&run.recording, navigator.level())?;
            let written =
                store::write_recording(path, &text).map_err(|error| not_recorded(path, &error))?;
            output::notes_on(&printable(&path.to_string_lossy()), written.remark());
        }
        (Some(_), None) => note("no unseen run was found, so nothing is recorded"),
        (None, _) => {}
    }
    if args.map.json {
        output::json(out, &playtest)?;
    } else {
        print_picture(out, &navigator, &playtest, run.as_ref(), name)?;
        print_verdict(out, navigator.level(), &playtest)?;
    }
    Ok(playtest.unseen.into())
}

fn not_recorded(path: &Path, error: &std::io::Error) -> Failure {
    Failure::new(format!("can't record in {}: {error}", path.display()))
}

fn print_picture(
    out: &mut Output,
    navigator: &Navigator,
    playtest: &Playtest,
    run: Option<&UnseenRun>,
    name: &str,
) -> std::io::Result<()> {
    let track = run.iter().flat_map(|run| &run.track);
    let cells: HashSet<_> = track.map(|position| position.cell()).collect();
    let player = &navigator.level().settings().agents[playtest.player];
    let start = navigator.locate(player.name.as_str()).unwrap_or_default();
    let closed = playtest.blocked.as_ref().map(|blockade| blockade.at);
    let bottleneck = playtest.bottleneck.as_ref().map(|it| it.at);
    let (grid, landmark) = (navigator.grid(), picture::landmarks(navigator.grid()));
    picture::print(out, navigator, start, |cell| match playtest.exposure_at(cell) {
        _ if closed.or(bottleneck) == Some(cell) => Some('!'),
        _ if landmark(cell).is_some() => None,
        _ if cells.contains(&cell) => Some('*'),
        share if share > 0.0 && grid.is_walkable(cell) => {
            char::from_digit(((share * 10.0) as u32).min(9), 10)
        }
        _ => None,
    })?;
    if picture::fits(navigator, start) {
        let mark = match (closed, bottleneck) {
            (Some(_), _) => ", and ! is where the way is closed".to_owned(),
            _ if cells.is_empty() => String::new(),
            (_, Some(_)) => format!(", * is the {name} run, and ! sets the margin"),
            (_, None) => format!(", and * is the {name} run"),
        };
        writeln!(out, "A digit is the tenths of the time for which a cell is seen{mark}.")?;
        let drawn: HashSet<_> = grid.size().cells().filter_map(landmark).collect();
        for (sign, what) in picture::LANDMARKS.iter().filter(|it| drawn.contains(&it.0)) {
            writeln!(out, "{sign} is {what}.")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn print_verdict(out: &mut Output, level: &Level, playtest: &Playtest) -> std::io::Result<()> {
    /// How many chokepoints are listed.
    const LISTED: usize = 12;
    let Playtest { summary, details, chokepoints, seed, .. } = playtest;
    writeln!(out, "Verdict: {}.", printable(summary))?;
    for line in details.lines() {
        writeln!(out, "{}", printable(line))?;
    }
    let Some(direct) = playtest.direct_ticks.map(Sim::seconds) else { return Ok(()) };
    let share = short((playtest.blind_share * 1000.0).round() / 10.0);
    writeln!(
        out,
        "The direct run takes {direct:.1} s. Run blind, it goes unseen {share}% of the time."
    )?;
    let mut cells: Vec<_> =
        chokepoints.iter().take(LISTED).map(|&it| level.spot(it).to_string()).collect();
    match chokepoints.len() {
        0 => cells.push("none".to_owned()),
        1..=LISTED => {}
        count => cells.push(format!("and {} more", count - LISTED)),
    }
    writeln!(out, "Chokepoints: {}.", printable(&cells.join(" ")))?;
    let searched = short(Sim::seconds(playtest.ticks_searched));
    writeln!(out, "The first {searched} s were searched, with seed {seed}.")
}
