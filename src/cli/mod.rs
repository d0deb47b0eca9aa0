//! The command line: a file for each family of commands.

mod args;
mod bench;
mod check;
mod convert;
mod crowd;
mod describe;
mod memory;
mod output;
mod picture;
mod playtest;
mod reach;
mod route;
mod screen;
mod sight;
mod sim;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::args::MapArgs;
use self::output::{Answer, Failure, Output, tell};
use crate::store::{Origin, ReadFlags};
use crate::tui::Launch;

const EXAMPLES: &str = "\
Examples:
  bungalow                                  watch the bungalow; 1-5 send you to a room
  bungalow level.map                        watch your own level, or start a new one
  bungalow route bungalow Kitchen Bathroom --compare
  bungalow check level.map --strict
  bungalow check .                          find the broken doors of the game in this folder
  bungalow convert level.tmx level.json --cell-size 16

A MAP is a file, a game's folder, - for standard input, or the name of a bundled map.
A PLACE is x,y, else a waypoint, else a room, else where an agent or @ starts.
In a game it is MAP:x,y, MAP:NAME, a MAP, or @ for the start.
Exit status: 0 done, 1 the answer is no, 2 bad input or usage, 3 could not tell.";

/// A navigation workbench for tile games. With no command, it opens MAP on the screen.
#[derive(Debug, Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The map to open [default: maps/bungalow.map if it is there, else the built-in copy]
    map: Option<PathBuf>,
    /// The seed of all chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play a recording, with its own seed
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    play: Option<PathBuf>,
    /// On leaving, write the run as it finally went to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    look: screen::Look,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Print a map with its waypoints, rooms and links, found ones included
    Show(MapArgs),
    /// Find a route between two places
    Route(route::Args),
    /// List the cells that can be reached from a place, within a cost
    Reach(reach::Args),
    /// Print the waypoint table: a sequence for each pair of rooms
    Table(MapArgs),
    /// Run a map's agents without the screen
    Sim(sim::Args),
    /// Tell whether one place sees another, or all that it sees
    Sight(sight::Args),
    /// Check and time the queries of a Moving AI scenario
    Bench(bench::Args),
    /// Solve a multi-agent scenario, so that no two agents ever share a cell
    Crowd(crowd::Args),
    /// Find what is wrong with maps
    Check(check::Args),
    /// Tell whether the player can get to its goal unseen, and how hard that is
    Playtest(playtest::Args),
    /// Work out where walkers spend their time
    Traffic(describe::TrafficArgs),
    /// Write a map as .map, .json or .svg, a run as .html, or a game's doors as .dot
    Convert(convert::Args),
    /// List the bundled maps
    Maps {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a script that completes commands in a shell
    Completions { shell: clap_complete::Shell },
}

pub(crate) fn run() -> ExitCode {
    let Cli { command, map, seed, play, record, look, reading: flags } = Cli::parse();
    let answer = if let Some(command) = command {
        let mut out = BufWriter::new(io::stdout());
        dispatch(command, &mut out).and_then(|answer| Ok(out.flush().map(|()| answer)?))
    } else {
        let origin = map.as_deref().map_or_else(Origin::usual, Origin::named);
        screen::watch(Launch { origin, flags, seed, look: look.into(), plan: None, play, record })
    };
    match answer {
        Ok(Answer::Yes) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Ok(Answer::Unknown) => ExitCode::from(3),
        Err(Failure::Bad(message)) => {
            tell(message);
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command, out: &mut Output) -> Result<Answer, Failure> {
    match command {
        Command::Show(args) => describe::show(&args, out),
        Command::Route(args) => route::run(&args, out),
        Command::Reach(args) => reach::run(&args, out),
        Command::Table(args) => describe::table(&args, out),
        Command::Sim(args) => sim::run(&args, out),
        Command::Sight(args) => sight::run(&args, out),
        Command::Bench(args) => bench::run(&args, out),
        Command::Crowd(args) => crowd::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        Command::Playtest(args) => playtest::run(&args, out),
        Command::Traffic(args) => describe::traffic(&args, out),
        Command::Convert(args) => convert::run(&args, out),
        Command::Maps { json } => describe::maps(json, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "bungalow", &mut script);
            out.write_all(&script)?;
            Ok(Answer::Yes)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }
}
