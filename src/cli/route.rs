//! `route`: one trip, by one mode or by all.

use std::collections::HashSet;
use std::io::Write;

use bungalow::level::{Mode, printable};
use bungalow::navigator::{KeyTaken, Navigator, PortalTaken, Reason, Route};
use serde::Serialize;
use serde_json::{Value, json};

use super::args::{MapArgs, Mover};
use super::output::{self, Answer, Failure, Output, columns, short};
use super::picture;
use crate::comparison::{Trial, compare};

/// A route through more maps of a game is pictured in only the first so many.
const MOST_PICTURES: usize = 4;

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
    mover: Mover,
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
    let options = args.mover.options().via(places(&args.via)?);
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
                trial.making_text().unwrap_or_default(),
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

/// A trial's route, with its times, and with the nodes of plain A* whichever engine found it.
fn trial_json(trial: &Trial) -> Value {
    let mut row = json!(trial.route);
    row["expanded"] = trial.expanded.into();
    row["time_us"] = (trial.time.as_secs_f64() * 1e6).into();
    row["prepare_us"] = (trial.making.as_secs_f64() * 1e6).into();
    row
}

fn print(
    out: &mut Output,
    navigator: &Navigator,
    args: &Args,
    route: &Route,
) -> Result<(), Failure> {
    let trip = printable(&format!("{} to {} by {}", args.from, route.goal(), args.mode));
    let (path, portals, keys) = (route.path(), route.portals(), route.keys());
    let level = navigator.level();
    let spot = |index: usize| navigator.level().spot(path[index].cell());
    if let (Some(first), Some(last)) = (path.first(), path.last()) {
        let is_steps = args.mode == Mode::AStar && !args.smooth;
        let cells: HashSet<_> = if is_steps {
            path.iter().map(|at| at.cell()).collect()
        } else {
            let legs =
                path.windows(2).enumerate().filter(|&(index, _)| !route.leaves_by_portal(index));
            legs.flat_map(|(_, leg)| navigator.grid().geometry().line(leg[0], leg[1])).collect()
        };
        let ends = portals.iter().flat_map(|portal| [portal.index, portal.index + 1]);
        let stops: HashSet<_> =
            ends.chain(keys.iter().map(|key| key.index)).map(|at| path[at].cell()).collect();
        let on_path: HashSet<_> = path.iter().map(|at| at.cell()).collect();
        let is_open = |cell| on_path.contains(&cell) || navigator.grid().tile(cell).is_walkable();
        let mut pictured = HashSet::new();
        let firsts = [0].into_iter().chain(portals.iter().map(|portal| portal.index + 1));
        for first_in_map in firsts.filter(|&at| pictured.insert(spot(at).map)).take(MOST_PICTURES) {
            picture::print(out, navigator, path[first_in_map].cell(), |cell| match cell {
                _ if cell == first.cell() => Some('S'),
                _ if cell == last.cell() => Some('G'),
                _ => (cells.contains(&cell) && is_open(cell) && !stops.contains(&cell))
                    .then_some('*'),
            })?;
        }
        writeln!(out, "{trip}: {}, cost {}", route.outcome(), short(route.cost()))?;
        if !route.waypoints().is_empty() {
            writeln!(out, "Waypoints: {}", printable(&route.waypoints().join("-")))?;
        }
        for KeyTaken { index, name, .. } in keys {
            writeln!(out, "{}", printable(&format!("Takes the key {name} at {}", spot(*index))))?;
        }
        for PortalTaken { index, name, .. } in portals {
            let (from, to) = (spot(*index), spot(index + 1));
            let is_the_games = level.whole_game().is_some();
            let line = match name {
                None if is_the_games => format!("Goes from {from} to {to}"),
                name => {
                    format!("Takes the {} from {from} to {to}", name.as_deref().unwrap_or("portal"))
                }
            };
            writeln!(out, "{}", printable(&line))?;
        }
        write!(out, "Path:")?;
        for (index, &point) in path.iter().enumerate() {
            let entered =
                spot(index).map.filter(|&map| index == 0 || spot(index - 1).map != Some(map));
            let map = entered.map(|map| printable(map) + ":");
            let own = level.settings().own_point(point);
            write!(out, " {}{},{}", map.unwrap_or_default(), short(own.x), short(own.y))?;
        }
        writeln!(out)?;
    } else {
        writeln!(out, "{trip}: {}", route.outcome())?;
    }
    if let Some(reason) = route.reason() {
        writeln!(out, "Why: {}; {}.", printable(&reason.in_level(level)), reason.remedy())?;
    }
    Ok(())
}
