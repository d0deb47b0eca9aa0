//! `convert`: writes a level as text, JSON, SVG, a page that plays a run, or a graph of its maps.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use bungalow::analysis::{Playtest, PlaytestError, Traffic};
use bungalow::formats::{self, Export, Exported, Opened, Source};
use bungalow::level::{Level, Mode, counted, printable};
use bungalow::navigator::{Navigator, Route};
use bungalow::sim::Recording;
use serde_json::json;

use super::args::{MapArgs, open_recording};
use super::output::{self, Answer, Failure, Output, note};
use super::{describe, memory};
use crate::store::{self, Existing, Origin};

const PICTURE: &str = "For .svg and .html";
const PAGE: &str = "For .html";

#[derive(Debug, clap::Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent flags")]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The file to write; its ending picks .map, .json, .svg, .html or .dot
    out: PathBuf,
    /// For .json and --route: go by this agent's size, costs and keys
    #[arg(long = "as", value_name = "AGENT")]
    agent: Option<String>,
    /// Replace OUT if it is there
    #[arg(long)]
    force: bool,
    /// Draw the cheapest route between two places
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set, help_heading = PICTURE)]
    route: Vec<String>,
    /// Draw each link with a width that shows how often a walker takes it
    #[arg(long, help_heading = PICTURE)]
    traffic: bool,
    /// Shade each cell by how much of the time the player's guards see it, and draw the unseen runs
    #[arg(long, help_heading = PICTURE)]
    exposure: bool,
    /// Draw every waypoint and link, found ones too
    #[arg(long, help_heading = PICTURE)]
    graph: bool,
    /// The seed of all chance [default: 0]
    #[arg(long, value_name = "N", help_heading = PICTURE)]
    seed: Option<u64>,
    /// Play a recording, with its own seed [default: the unseen run, or else the level left to itself]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "idle"], help_heading = PAGE)]
    play: Option<PathBuf>,
    /// Leave the level to itself, even if it has an unseen run
    #[arg(long, help_heading = PAGE)]
    idle: bool,
    /// How many ticks to play, at 50 to the second [default: the whole run, or 30 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Playtest::MAX_TICKS), help_heading = PAGE)]
    ticks: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Map,
    Json,
    Svg,
    Html,
    Dot,
}

impl Args {
    /// The format that the output's extension names. It is an error if a flag was given that does
    /// not apply to that format.
    fn format(&self) -> Result<Format, Failure> {
        let ending = self.out.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match ending.as_str() {
            "map" => Format::Map,
            "json" => Format::Json,
            "svg" => Format::Svg,
            "html" | "htm" => Format::Html,
            "dot" | "gv" => Format::Dot,
            _ => {
                let name = self.out.display();
                let help = "end it in .map, .json, .svg, .html or .dot";
                let message = format!("can't tell what to write from the name {name}; {help}");
                return Err(Failure::new(message));
            }
        };
        let (is_json, is_page) = (format == Format::Json, format == Format::Html);
        let is_picture = is_page || format == Format::Svg;
        let has_route = !self.route.is_empty();
        // Each flag, whether it is given, whether it has a use here, and what it is for.
        let flags = [
            ("--as", self.agent.is_some(), is_json || has_route, ".json and --route"),
            ("--route", has_route, is_picture, ".svg and .html"),
            ("--traffic", self.traffic, is_picture, ".svg and .html"),
            ("--exposure", self.exposure, is_picture, ".svg and .html"),
            ("--graph", self.graph, is_picture, ".svg and .html"),
            ("--seed", self.seed.is_some(), is_page || self.exposure, ".html and --exposure"),
            ("--play", self.play.is_some(), is_page, ".html"),
            ("--idle", self.idle, is_page, ".html"),
            ("--ticks", self.ticks.is_some(), is_page, ".html"),
        ];
        match flags.into_iter().find(|&(_, is_given, has_use, _)| is_given && !has_use) {
            Some((flag, .., uses)) => Err(Failure::new(format!("{flag} is only for {uses}"))),
            None => Ok(format),
        }
    }
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let (name, format) = (args.out.display(), args.format()?);
    let origin = Origin::named(&args.map.map);
    let Opened { mut navigator, source, notes, .. } = args.map.reading.read(&origin)?;
    // The reader may note that `--cell-size` had no effect. The JSON export does use it, so that
    // note is dropped.
    let is_used = |line: &&String| format == Format::Json && line.starts_with("--cell-size");
    output::notes_on(&origin, notes.iter().filter(|line| !is_used(line)));
    let already_exists =
        || Failure::new(format!("{name} is already there; pass --force to replace it"));
    // `store::write` refuses an existing file too, but only after what may be minutes of work.
    if !args.force && args.out.exists() {
        return Err(already_exists());
    }
    let text = match format {
        Format::Map => {
            if navigator.level().game().is_some() {
                // A map file can't hold all that a game can. Rebuilding the level as a plain map
                // reports that before any time is spent on finding rooms.
                let (plan, settings) = navigator.level().detached().into_parts();
                navigator = Navigator::new(Level::new(plan, settings)?)?;
            }
            _ = navigator.apply(navigator.write_out_found()?)?;
            formats::to_text(navigator.level())?
        }
        Format::Json => {
            let export = Export::new(&navigator).source(&source);
            let export = args.map.reading.cell_size.into_iter().fold(export, Export::cell_size);
            print_notes(args.agent.as_deref().into_iter().try_fold(export, Export::agent)?.json()?)
        }
        Format::Dot => print_notes(Export::new(&navigator).dot()?),
        Format::Svg | Format::Html => print_notes(picture(args, &navigator, &source, format)?),
    };
    let mut bytes = text.into_bytes();
    let mut existing = if args.force { Existing::Replace } else { Existing::Refuse };
    // The map's own file may hold what the level does not, such as comments and other grids.
    if args.force && Origin::File(args.out.clone()).bytes().is_ok_and(|old| old == source.bytes()) {
        let patched = || store::patched(source.bytes(), &args.map.reading, navigator.level());
        match (format == Format::Map).then(patched).flatten() {
            Some(patched) => bytes = patched,
            None => existing = Existing::BackUp,
        }
    }
    let written =
        store::write(&args.out, &bytes, existing).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => already_exists(),
            _ => Failure::new(format!("can't write {name}: {error}")),
        })?;
    let shown = printable(&name.to_string());
    output::notes_on(&shown, written.remark());
    if args.map.json {
        output::json(out, &json!({ "file": name.to_string(), "bytes": bytes.len() }))?;
    } else {
        // Finding a game's rooms only to count them could take longer than all the rest.
        let counts = match navigator.level().whole_game() {
            Some(game) => [(game.maps.len(), "map"), (game.warp_count(), "warp")],
            None => [(navigator.rooms().len(), "room"), (navigator.waypoints().len(), "waypoint")],
        };
        let counts = counts.map(|(count, thing)| counted(count, thing));
        writeln!(out, "Wrote {shown}: {}.", counts.join(", "))?;
    }
    Ok(Answer::Yes)
}

/// Prints an export's notes on standard error, and returns its text.
fn print_notes(exported: Exported) -> String {
    for line in &exported.notes {
        note(line);
    }
    exported.text
}

/// Exports the level as an SVG, or as an HTML page that plays a run on that SVG.
fn picture(
    args: &Args,
    navigator: &Navigator,
    source: &Source,
    format: Format,
) -> Result<Exported, Failure> {
    let recording = args.play.as_deref().map(|it| open_recording(it, navigator)).transpose()?;
    let seed = recording.as_ref().map_or(args.seed.unwrap_or(0), Recording::seed);
    let route = route(args, navigator)?;
    let traffic = args.traffic.then(|| traffic(navigator)).transpose()?;
    let needs_playtest = args.exposure || format == Format::Html;
    if needs_playtest {
        memory::check_run(navigator)?;
    }
    let playtest = match needs_playtest.then(|| Playtest::new(navigator, seed, None)) {
        Some(Ok(playtest)) => Some(playtest),
        Some(Err(error)) if args.exposure => return Err(error.into()),
        None | Some(Err(PlaytestError::NoPlayer)) => None,
        Some(Err(error)) => {
            note(&format!("left out the playtest: {error}"));
            None
        }
    };
    let export = Export::new(navigator).source(source).graph(args.graph);
    let export = route.iter().fold(export, Export::route);
    let export = traffic.iter().fold(export, Export::traffic);
    let export = playtest.iter().filter(|_| args.exposure).fold(export, Export::exposure);
    if format == Format::Svg {
        return Ok(export.svg()?);
    }
    let is_idle = args.idle || playtest.as_ref().and_then(|it| it.ticks).is_none();
    let empty = || is_idle.then(|| Recording::new(navigator.level().clone(), seed));
    let recording = recording.or_else(empty);
    let export = playtest.iter().fold(export, Export::playtest);
    let export = recording.iter().fold(export, Export::recording);
    Ok(args.ticks.into_iter().fold(export, Export::ticks).html()?)
}

fn route(args: &Args, navigator: &Navigator) -> Result<Option<Route>, Failure> {
    let [from, to] = &args.route[..] else { return Ok(None) };
    let options = args.agent.as_deref().map(|name| navigator.options_of(name)).transpose()?;
    let route = navigator.route(from.as_str(), to.as_str(), options.unwrap_or_default())?;
    if let Some(reason) = route.reason() {
        note(&format!("there is no route to draw: {reason}"));
    }
    Ok(Some(route))
}

/// The traffic of a walker that starts at the waypoint nearest to the level's first walking agent,
/// or at the first waypoint if there is no such agent.
fn traffic(navigator: &Navigator) -> Result<Traffic, Failure> {
    let walker = navigator.level().settings().agents.iter().find(|it| it.mode == Mode::Walk);
    let start = walker.and_then(|walker| navigator.locate(walker.at.as_ref()?).ok());
    describe::traffic_from(navigator, start.and_then(|cell| navigator.nearest_waypoint(cell)))
}
