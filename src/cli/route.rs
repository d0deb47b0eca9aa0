//! `route`: one trip, by one mode or by all.

use std::collections::HashSet;
use std::io::{self, Write};

use bungalow::level::{Level, Mode, printable};
use bungalow::navigator::{KeyTaken, Navigator, PortalTaken, Reason, Route};
use serde::Serialize;
use serde_json::{Value, json};

use super::args::{AgentArgs, MapArgs};
use super::output::{self, Answer, Failure, Output, columns, short};
use super::picture;
use crate::comparison::{Trial, compare};

/// How many of the maps that a route passes through are printed.
const MAX_PICTURES: usize = 4;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// x,y, a waypoint, a room or an agent
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// x,y, a waypoint, a room or an agent
    #[arg(allow_hyphen_values = true)]
    to: String,
    /// Another goal: the route goes to whichever is nearest by walking
    #[arg(long, value_name = "PLACE")]
    or: Vec<String>,
    /// A place to go by on the way; may be repeated, in order
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    via: Vec<String>,
    /// astar, table, walk, linear or potential
    #[arg(long, default_value = "astar", value_parser = routing_mode)]
    mode: Mode,
    /// Go as near as can be to a goal that can't be reached
    #[arg(long)]
    partial: bool,
    /// Replace A*'s steps by straight legs where those are clear and no dearer
    #[arg(long)]
    smooth: bool,
    /// Also show every mode on this trip, with cost, nodes expanded and time
    #[arg(long)]
    compare: bool,
    /// The seed of a walk
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    agent: AgentArgs,
}

fn routing_mode(word: &str) -> Result<Mode, &'static str> {
    let mode = word.parse().ok().filter(|mode| Mode::ROUTING.contains(mode));
    mode.ok_or("use one of: astar, table, walk, linear, potential")
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let places = |words: &[String]| -> Result<Vec<_>, _> {
        words.iter().map(|word| navigator.parse_place(word)).collect()
    };
    let (from, to) = (navigator.parse_place(&args.from)?, navigator.parse_place(&args.to)?);
    let options = args.agent.options().via(places(&args.via)?);
    let options = options.seed(args.seed).partial(args.partial).smooth(args.smooth);
    let asked = options.clone().mode(args.mode).or(places(&args.or)?);
    let route = navigator.route(&from, to, asked)?;
    if route.reason() == Some(&Reason::OverLimit) {
        return Err(Failure::new(format!("{}; {}", Reason::OverLimit, Reason::OverLimit.remedy())));
    }
    let trials =
        if args.compare { compare(&navigator, &from, route.goal(), &options)? } else { Vec::new() };
    if args.map.json {
        let compare = trials.iter().map(trial_json).collect();
        output::json(out, &Report { route: &route, compare })?;
    } else if args.compare {
        let row = |trial: &Trial| {
            let why =
                trial.route.reason().map(|it| it.in_level(navigator.level())).unwrap_or_default();
            [
                trial.mode.to_string(),
                trial.route.outcome().to_string(),
                trial.cost_text(),
                trial.expanded.to_string(),
                trial.time_text(),
                trial.preparing_text().unwrap_or_default(),
                why,
            ]
        };
        let heading =
            ["mode", "outcome", "cost", "expanded", "time", "prepare", ""].map(str::to_owned);
        columns(out, "", [heading].into_iter().chain(trials.iter().map(row)))?;
    } else {
        print(out, &navigator, args, &route)?;
    }
    Ok(route.is_reachable().into())
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    route: &'a Route,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compare: Vec<Value>,
}

/// A trial as JSON: its route and its times. `expanded` is the trial's own count, which for A* is
/// that of plain A* even if a faster engine found the route.
fn trial_json(trial: &Trial) -> Value {
    let mut row = json!(trial.route);
    row["expanded"] = trial.expanded.into();
    row["time_us"] = (trial.time.as_secs_f64() * 1e6).into();
    row["prepare_us"] = (trial.preparing.as_secs_f64() * 1e6).into();
    row
}

/// Prints the route on each map that it enters. Unless the path `lists_every_cell`, the cells
/// between its points are marked too.
fn print_pictures(
    out: &mut Output,
    navigator: &Navigator,
    route: &Route,
    lists_every_cell: bool,
) -> io::Result<()> {
    let (grid, path) = (navigator.grid(), route.path());
    let cell = |index: usize| path[index].cell();
    let mut marked: HashSet<_> = path.iter().map(|at| at.cell()).collect();
    for (index, &[from, to]) in path.array_windows().enumerate() {
        if !lists_every_cell && !route.leaves_by_portal(index) {
            marked.extend(grid.geometry().line(from, to).filter(|&it| grid.is_walkable(it)));
        }
    }
    // Portals and keys keep their own signs.
    let ends = route.portals().iter().flat_map(|portal| [portal.index, portal.index + 1]);
    for index in ends.chain(route.keys().iter().map(|key| key.index)) {
        marked.remove(&cell(index));
    }
    let mut pictured = HashSet::new();
    let entries = [0].into_iter().chain(route.portals().iter().map(|it| it.index + 1)).map(cell);
    for entry in
        entries.filter(|&it| pictured.insert(navigator.level().spot(it).map)).take(MAX_PICTURES)
    {
        picture::print(out, navigator, entry, |at| match at {
            _ if at == cell(0) => Some('S'),
            _ if at == cell(path.len() - 1) => Some('G'),
            _ => marked.contains(&at).then_some('*'),
        })?;
    }
    Ok(())
}

/// Prints the waypoints, keys and portals that a route uses, and then its path.
fn print_course(out: &mut Output, level: &Level, route: &Route) -> io::Result<()> {
    let spot = |index: usize| level.spot(route.path()[index].cell());
    if !route.waypoints().is_empty() {
        writeln!(out, "Waypoints: {}", printable(&route.waypoints().join("-")))?;
    }
    for KeyTaken { index, name, .. } in route.keys() {
        writeln!(out, "{}", printable(&format!("Takes the key {name} at {}", spot(*index))))?;
    }
    for PortalTaken { index, name, .. } in route.portals() {
        let verb = match name {
            Some(name) => &format!("Takes the {name}"),
            None if level.whole_game().is_some() => "Goes",
            None => "Takes the portal",
        };
        let line = format!("{verb} from {} to {}", spot(*index), spot(index + 1));
        writeln!(out, "{}", printable(&line))?;
    }
    write!(out, "Path:")?;
    for (index, &point) in route.path().iter().enumerate() {
        let entered = spot(index).map.filter(|&map| index == 0 || spot(index - 1).map != Some(map));
        let map = entered.map(|map| printable(map) + ":");
        let own = level.settings().own_point(point);
        write!(out, " {}{},{}", map.unwrap_or_default(), short(own.x), short(own.y))?;
    }
    writeln!(out)
}

fn print(out: &mut Output, navigator: &Navigator, args: &Args, route: &Route) -> io::Result<()> {
    let level = navigator.level();
    let trip = printable(&format!("{} to {} by {}", args.from, route.goal(), args.mode));
    if route.path().is_empty() {
        writeln!(out, "{trip}: {}", route.outcome())?;
    } else {
        print_pictures(out, navigator, route, args.mode == Mode::AStar && !args.smooth)?;
        writeln!(out, "{trip}: {}, cost {}", route.outcome(), short(route.cost()))?;
        print_course(out, level, route)?;
    }
    if let Some(reason) = route.reason() {
        writeln!(out, "Why: {}; {}.", printable(&reason.in_level(level)), reason.remedy())?;
    }
    Ok(())
}
