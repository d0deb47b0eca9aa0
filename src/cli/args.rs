//! The commands, and the arguments that several of them share.

use std::path::{Path, PathBuf};

use bungalow::formats::{Query, ReadOptions, read_scenario};
use bungalow::grid::{Diagonals, Kind, Size, Tile};
use bungalow::navigator::Navigator;
use clap::{Args, Parser, Subcommand};

use super::output::{Failure, note};
use super::{bench, check, convert, crowd, describe, route, sight, sim};
use crate::store::{OpenError, Origin};
use crate::tui;

const EXAMPLES: &str = "\
Examples:
  bungalow                                  watch the bungalow; 1-5 send you to a room
  bungalow level.map                        watch your own level, or start a new one
  bungalow route bungalow Kitchen Bathroom --compare
  bungalow check level.map --strict
  bungalow convert level.tmx level.json --cell-size 16

A MAP is a path, - for standard input, or the name of a bundled map.
A PLACE is x,y, else a waypoint, else a room.
Exit status: 0 done, 1 the answer is no, 2 bad input or usage.";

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
    #[command(flatten)]
    pub(super) look: Look,
    #[command(flatten)]
    pub(super) reading: Reading,
}

#[derive(Debug, Subcommand)]
pub(super) enum Command {
    /// Print a map with its waypoints, rooms and links, found ones included
    Show(MapArgs),
    /// Find a route between two places
    Route(route::Args),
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
    /// Work out where walkers spend their time
    Traffic(describe::TrafficArgs),
    /// Write a map as .map, .json or .svg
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

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Look {
    /// Draw with ASCII characters only
    #[arg(long, help_heading = "The screen")]
    ascii: bool,
    /// Use colours for a light background [default: by the variable COLORFGBG]
    #[arg(long, help_heading = "The screen")]
    light: bool,
}

impl From<Look> for tui::Look {
    fn from(look: Look) -> Self {
        Self::of_environment(look.ascii, look.light)
    }
}

#[derive(Debug, Args)]
pub(super) struct Reading {
    /// What a glyph, a matrix's cell or an LDtk value is: floor, wall, door, window, furniture or void; or floor:COST
    #[arg(long, value_name = "GLYPH=KIND", value_parser = cell_and_tile, allow_hyphen_values = true, help_heading = "Reading the map")]
    legend: Vec<(String, Tile)>,
    /// When a diagonal step is allowed: none, strict, loose or any
    #[arg(long, value_name = "RULE", help_heading = "Reading the map")]
    diagonals: Option<Diagonals>,
    /// Tiled and LDtk: a layer, group, class, property or value that marks walls; may be repeated
    #[arg(long, value_name = "NAME", help_heading = "Reading the map")]
    walls: Vec<String>,
    /// Which of a file's levels or grids: its number from 0, or for LDtk its name
    #[arg(long, value_name = "NAME", help_heading = "Reading the map")]
    level: Option<String>,
}

fn cell_and_tile(text: &str) -> Result<(String, Tile), Box<dyn std::error::Error + Send + Sync>> {
    let parts = text.rsplit_once('=').filter(|(cell, _)| !cell.is_empty());
    let (cell, meaning) = parts.ok_or("write GLYPH=KIND, such as X=wall")?;
    let code = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
    let glyph = (cell.strip_prefix("\\u").and_then(code))
        .or((cell == "space").then_some(' '))
        .or_else(|| cell.strip_prefix('\\')?.parse().ok());
    let (kind, cost) = meaning.split_once(':').unwrap_or((meaning, "1"));
    Ok((
        glyph.map_or_else(|| cell.to_owned(), String::from),
        Tile::new(kind.parse::<Kind>()?).with_cost(cost.parse()?)?,
    ))
}

impl Reading {
    pub(super) fn options(&self) -> ReadOptions {
        let options = self
            .legend
            .iter()
            .fold(ReadOptions::default(), |options, (cell, tile)| options.cell(cell, *tile));
        let options = self.diagonals.into_iter().fold(options, ReadOptions::diagonals);
        let options = self.walls.iter().fold(options, ReadOptions::walls);
        self.level.iter().fold(options, ReadOptions::level)
    }

    /// Opens a map, and passes on what the reader decided.
    pub(super) fn open(&self, map: &Path) -> Result<Navigator, OpenError> {
        let origin = Origin::named(map);
        let opened = origin.open(&self.options())?;
        opened.notes.iter().for_each(|line| note(format_args!("note: {origin}: {line}")));
        Ok(opened.navigator)
    }
}

/// What every command that asks about one map takes.
#[derive(Debug, Args)]
pub(super) struct MapArgs {
    /// A path, - for standard input, or a bundled map
    pub(super) map: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) reading: Reading,
}

impl MapArgs {
    pub(super) fn open(&self) -> Result<Navigator, OpenError> {
        self.reading.open(&self.map)
    }
}

pub(super) fn open_scenario(path: &Path, size: Size) -> Result<Vec<Query>, Failure> {
    let origin = if path == "-" { Origin::Stdin } else { Origin::File(path.to_owned()) };
    let bytes = origin.bytes().map_err(|error| match error {
        OpenError::Missing(name) => Failure::new(format!("there is no scenario file `{name}`")),
        error => error.into(),
    });
    Ok(read_scenario(&bytes?, &origin.to_string(), size)?)
}

/// A number for a flag: finite, and not below 0.
pub(super) fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=1e9).contains(number))
        .ok_or("give a number from 0 to 1000000000")
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn any_glyph_can_be_given_a_meaning() {
        for (text, cell) in [
            ("X=wall", "X"),
            ("==wall", "="),
            (" =WALL", " "),
            ("space=wall", " "),
            ("\\=wall", "\\"),
            ("\\\\=wall", "\\"),
            ("\\u200B=wall", "\u{200b}"),
            ("-1=wall", "-1"),
        ] {
            assert_eq!(cell_and_tile(text).unwrap(), (cell.to_owned(), Tile::WALL), "{text}");
        }
        assert_eq!(cell_and_tile("~=floor:2.5").unwrap().1.cost(), 2.5);
        assert!(
            ["X", "=wall", "X=wal", "X=floor:0"].iter().all(|text| cell_and_tile(text).is_err())
        );
    }
}
