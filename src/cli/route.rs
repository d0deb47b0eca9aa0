//! `route`: one trip, by one mode or by all.

use std::collections::HashSet;
use std::io::Write;

use bungalow::grid::{Cell, Point, line};
use bungalow::level::{Mode, Place, printable};
use bungalow::navigator::{Navigator, PlaceError, Reason, Route, RouteOptions};
use serde::{Serialize, Serializer};

use super::args::{MapArgs, Mover};
use super::describe::names;
use super::output::{self, Answer, Failure, Output, columns, short};
use super::picture;
use crate::comparison::{Trial, compare};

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
    word.parse()
        .ok()
        .filter(|mode| Mode::ROUTING.contains(mode))
        .ok_or("use one of: astar, table, walk, linear, potential")
}

/// Of TO and its alternatives, the one that is cheapest to walk to; if none can be, TO.
fn nearest_goal(
    navigator: &Navigator,
    from: &Place,
    args: &Args,
    options: RouteOptions,
) -> Result<Place, PlaceError> {
    let mut goals: Vec<_> =
        [&args.to].into_iter().chain(&args.or).map(|goal| Place::from(goal.as_str())).collect();
    let nearest =
        if args.or.is_empty() { None } else { navigator.find_nearest(from, &goals, options)? };
    Ok(goals.swap_remove(nearest.unwrap_or(0)))
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let options =
        args.mover.options(&navigator)?.seed(args.seed).partial(args.partial).smooth(args.smooth);
    let from = Place::from(args.from.as_str());
    let via: Vec<_> = args.via.iter().map(|place| Place::from(place.as_str())).collect();
    let to = nearest_goal(&navigator, via.last().unwrap_or(&from), args, options)?;
    let route = navigator.find_route_via(&from, &via, &to, options.mode(args.mode))?;
    if route.reason() == Some(&Reason::OverLimit) {
        return Err(Failure::new(format!("{}; {}", Reason::OverLimit, Reason::OverLimit.remedy())));
    }
    let trials =
        if args.compare { compare(&navigator, (&from, &via, &to), options)? } else { Vec::new() };
    if args.map.json {
        let tried = |trial| Report::of_trial(&navigator, trial);
        let compare = trials.iter().map(tried).collect();
        output::json(out, &Report { compare, ..Report::new(&navigator, args.mode, &route) })?;
    } else if args.compare {
        let row = |trial: &Trial| {
            let why = trial.route.reason().map(ToString::to_string).unwrap_or_default();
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
        print(out, &navigator, args, &to, &route)?;
    }
    Ok(route.is_reachable().into())
}

/// A route's JSON. It borrows, since a walk can be a million points long.
#[derive(Serialize)]
struct Report<'a> {
    mode: &'a str,
    outcome: &'a str,
    cost: f64,
    #[serde(serialize_with = "points")]
    path: &'a [Point],
    expanded: usize,
    reason: Option<String>,
    portals: Vec<PortalRow<'a>>,
    keys: Vec<KeyRow<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_us: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prepare_us: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    compare: Vec<Self>,
}

/// A portal that is taken from `path[index]`.
#[derive(Serialize)]
struct PortalRow<'a> {
    index: usize,
    from: Cell,
    to: Cell,
    name: Option<&'a str>,
}

/// A key that is held from `path[index]` on.
#[derive(Serialize)]
struct KeyRow<'a> {
    index: usize,
    at: Cell,
    name: &'a str,
}

fn portals<'a>(navigator: &'a Navigator, route: &Route) -> Vec<PortalRow<'a>> {
    let row = |&index: &usize| {
        let [from, to] = [index, index + 1].map(|index| route.path()[index].cell());
        let name = navigator.portal_between(from, to).and_then(|portal| portal.name.as_deref());
        PortalRow { index, from, to, name }
    };
    route.portals().iter().map(row).collect()
}

fn keys<'a>(navigator: &'a Navigator, route: &Route) -> Vec<KeyRow<'a>> {
    let rows = |&(index, keys)| {
        let at = route.path().get(index).map_or_else(Cell::default, |point: &Point| point.cell());
        navigator.level().settings().legend.key_names(keys).map(move |name| KeyRow {
            index,
            at,
            name,
        })
    };
    route.keys().iter().flat_map(rows).collect()
}

impl<'a> Report<'a> {
    fn new(navigator: &'a Navigator, mode: Mode, route: &'a Route) -> Self {
        let is_by_graph = matches!(mode, Mode::Table | Mode::Walk);
        Self {
            mode: mode.name(),
            outcome: route.outcome().name(),
            cost: route.cost(),
            path: route.path(),
            expanded: route.expanded(),
            reason: route.reason().map(ToString::to_string),
            portals: portals(navigator, route),
            keys: keys(navigator, route),
            waypoints: is_by_graph.then(|| names(navigator, route.waypoints())),
            time_us: None,
            prepare_us: None,
            compare: Vec::new(),
        }
    }

    fn of_trial(navigator: &'a Navigator, trial: &'a Trial) -> Self {
        Self {
            expanded: trial.expanded,
            time_us: Some(trial.time.as_secs_f64() * 1e6),
            prepare_us: Some(trial.making.as_secs_f64() * 1e6),
            ..Self::new(navigator, trial.mode, &trial.route)
        }
    }
}

fn points<S: Serializer>(path: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(path.iter().copied().map(output::point))
}

fn print(
    out: &mut Output,
    navigator: &Navigator,
    args: &Args,
    to: &Place,
    route: &Route,
) -> Result<(), Failure> {
    let (path, trip) =
        (route.path(), printable(&format!("{} to {to} by {}", args.from, args.mode)));
    if let (Some(first), Some(last)) = (path.first(), path.last()) {
        let is_steps = args.mode == Mode::AStar && !args.smooth;
        let cells: HashSet<_> = if is_steps {
            path.iter().map(|at| at.cell()).collect()
        } else {
            let legs =
                path.windows(2).enumerate().filter(|(index, _)| !route.portals().contains(index));
            legs.flat_map(|(_, leg)| line(leg[0], leg[1])).collect()
        };
        let (portals, keys) = (portals(navigator, route), keys(navigator, route));
        let stops: HashSet<_> = portals
            .iter()
            .flat_map(|it| [it.from, it.to])
            .chain(keys.iter().map(|it| it.at))
            .collect();
        let on_path: HashSet<_> = path.iter().map(|at| at.cell()).collect();
        let is_open = |cell| on_path.contains(&cell) || navigator.grid().tile(cell).is_walkable();
        picture::print(out, navigator, |cell| match cell {
            _ if cell == first.cell() => Some('S'),
            _ if cell == last.cell() => Some('G'),
            _ => (cells.contains(&cell) && is_open(cell) && !stops.contains(&cell)).then_some('*'),
        })?;
        writeln!(out, "{trip}: {}, cost {}", route.outcome(), short(route.cost()))?;
        if route.waypoints().len() > 0 {
            writeln!(
                out,
                "Waypoints: {}",
                printable(&names(navigator, route.waypoints()).join("-"))
            )?;
        }
        for KeyRow { at, name, .. } in keys {
            writeln!(out, "Takes the key {} at {at}", printable(name))?;
        }
        for PortalRow { from, to, name, .. } in portals {
            writeln!(out, "Takes the {} from {from} to {to}", printable(name.unwrap_or("portal")))?;
        }
        write!(out, "Path:")?;
        path.iter().try_for_each(|at| write!(out, " {},{}", short(at.x), short(at.y)))?;
        writeln!(out)?;
    } else {
        writeln!(out, "{trip}: {}", route.outcome())?;
    }
    if let Some(reason) = route.reason() {
        writeln!(out, "Why: {}; {}.", printable(&reason.to_string()), reason.remedy())?;
    }
    Ok(())
}
