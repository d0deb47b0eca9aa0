//! The list of commands, as the command line is parsed into it.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::args::{Look, MapArgs};
use super::{bench, check, convert, crowd, describe, playtest, reach, route, sight, sim};
use crate::store::ReadFlags;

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
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    /// The map to open [default: maps/bungalow.map if it is there, else the built-in copy]
    pub(super) map: Option<PathBuf>,
    /// The seed of all chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,
    /// Play a recording, with its own seed
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    pub(super) play: Option<PathBuf>,
    /// On leaving, write the run as it finally went to this file
    #[arg(long, value_name = "FILE")]
    pub(super) record: Option<PathBuf>,
    #[command(flatten)]
    pub(super) look: Look,
    #[command(flatten)]
    pub(super) reading: ReadFlags,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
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

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }
}
