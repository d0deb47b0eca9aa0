//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use bungalow::formats::{Opened, Query, read_scenario};
use bungalow::grid::Size;
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::sim::Recording;
use clap::Args;

use super::output::{Failure, note, notes_on};
use crate::store::{self, OpenError, Origin, Progress, ReadFlags};

impl ReadFlags {
    /// Reads a map, with a progress bar on a terminal if it is a game that takes a while.
    pub(super) fn read(&self, origin: &Origin) -> Result<Opened, OpenError> {
        let progress = Progress::shown();
        origin.open(&progress.following(self.options()))
    }
}

/// What every command that asks about one map takes.
#[derive(Debug, Args)]
pub(super) struct MapArgs {
    /// A file, a game's folder, - for standard input, or a bundled map
    pub(super) map: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) reading: ReadFlags,
}

impl MapArgs {
    /// Opens the map, and prints the reader's notes on standard error.
    pub(super) fn open(&self) -> Result<Navigator, OpenError> {
        let origin = Origin::named(&self.map);
        let opened = self.reading.read(&origin)?;
        notes_on(&origin, &opened.notes);
        Ok(opened.navigator)
    }
}

/// How the agent of a route moves.
#[derive(Debug, Args)]
pub(super) struct AgentArgs {
    /// Use this agent's size, costs, keys and turn cost; other flags overrule it
    #[arg(long = "as", value_name = "AGENT", help_heading = "The agent")]
    agent: Option<String>,
    /// Its width and height in cells; its position is its top left cell [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096), help_heading = "The agent")]
    size: Option<u16>,
    /// What each change of direction costs [default: 0]
    #[arg(long, value_name = "C", value_parser = turn_cost, allow_hyphen_values = true, help_heading = "The agent")]
    turn_cost: Option<f64>,
}

fn turn_cost(text: &str) -> Result<f64, &'static str> {
    amount(text).ok().filter(|&cost| cost <= 1000.0).ok_or("give a number from 0 to 1000")
}

impl AgentArgs {
    pub(super) fn options(&self) -> RouteOptions {
        let mut options = RouteOptions::default();
        options.agent.clone_from(&self.agent);
        (options.size, options.turn_cost) = (self.size.map(usize::from), self.turn_cost);
        options
    }
}

pub(super) fn open_scenario(path: &Path, size: Size) -> Result<Vec<Query>, Failure> {
    let (origin, bytes) = Origin::other_file(path, "scenario file")?;
    Ok(read_scenario(&bytes, &origin.to_string(), size)?)
}

/// Reads a recording, and prints on standard error any notes on how playing it may differ from the
/// run that was recorded.
pub(super) fn open_recording(path: &Path, navigator: &Navigator) -> Result<Recording, OpenError> {
    let (recording, notes) = store::open_recording(path, navigator.level())?;
    for line in &notes {
        note(line);
    }
    Ok(recording)
}

/// Parses a flag's number, which must be from 0 to 1e9.
pub(super) fn amount(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=1e9).contains(number));
    number.ok_or("give a number from 0 to 1000000000")
}
