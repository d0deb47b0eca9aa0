//! `show`, `table`, `traffic` and `maps`: what there is in a level.

use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;
use std::io::{self, Write};

use bungalow::analysis::Traffic;
use bungalow::formats::Bundled;
use bungalow::grid::{Cell, Cells, Geometry, Pay};
use bungalow::level::{
    AgentSpec, Game, Level, Map, MapOverview, Place, PortalSpec, counted, listing, printable,
};
use bungalow::navigator::{Entry, Navigator};
use bungalow::waypoints::{Waypoint, WaypointId};
use serde_json::json;

use super::args::MapArgs;
use super::output::{self, Answer, Failure, Output, columns, short};
use super::picture;

/// The characters in a bar of `traffic` for a share of 100%.
const FULL_BAR: f64 = 50.0;

pub(super) fn show(args: &MapArgs, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.open()?;
    let (level, grid) = (navigator.level(), navigator.grid());
    if let Some(game) = level.whole_game() {
        return show_game(out, level, game, args.json);
    }
    let (settings, overview) = (level.settings(), navigator.overview()?);
    if args.json {
        output::json(out, &overview)?;
        return Ok(Answer::Yes);
    }
    let title = settings.name.as_deref().map(|name| printable(name) + ": ").unwrap_or_default();
    let size = grid.size();
    let walkable = grid.walkable_count();
    let rules = rules(grid.geometry());
    writeln!(out, "{title}{size} cells, {walkable} walkable, {rules}\n")?;
    let glyph = |waypoint: &Waypoint| {
        waypoint.name.parse().ok().filter(char::is_ascii_alphanumeric).unwrap_or('*')
    };
    picture::print(out, &navigator, Cell::default(), |at| navigator.waypoint_at(at).map(glyph))?;
    show_graph(out, &navigator, overview.links.len())?;
    if !settings.portals.is_empty() {
        writeln!(out, "\nPortals: {}", settings.portals.len())?;
        let row = |PortalSpec { from, to, cost, one_way, name, .. }: &PortalSpec| {
            let ends = format!("{from} {} {to}", if *one_way { ">" } else { "<>" });
            [name.clone().unwrap_or_default(), ends, format!("cost {}", short(*cost))]
        };
        columns(out, "  ", settings.portals.iter().map(row))?;
    }
    if !overview.keys.is_empty() {
        writeln!(out, "\nKeys: {}", printable(&overview.keys.join(", ")))?;
    }
    if !settings.agents.is_empty() {
        writeln!(out, "\nAgents: {}", settings.agents.len())?;
        let place = |word, place: &Option<Place>| {
            place.as_ref().map_or_else(String::new, |place| format!("{word} {place}"))
        };
        let row = |AgentSpec { name, mode, at, goal, .. }: &AgentSpec| {
            [name.clone(), mode.to_string(), place("at", at), place("to", goal)]
        };
        columns(out, "  ", settings.agents.iter().map(row))?;
    }
    Ok(Answer::Yes)
}

/// Prints the rooms, and then the waypoints with their links.
fn show_graph(out: &mut Output, navigator: &Navigator, link_count: usize) -> io::Result<()> {
    let (rooms, waypoints) = (navigator.rooms(), navigator.waypoints());
    let name = |id| navigator.waypoint(id).map_or("", |it| it.name.as_str());
    writeln!(out, "Rooms: {}", rooms.len())?;
    let rows = rooms.iter().zip(1..).map(|(room, key)| {
        let found = if room.found { "(found)" } else { "" }.to_owned();
        [format!("[{key}]"), room.name.clone(), format!("waypoint {}", name(room.waypoint)), found]
    });
    columns(out, "  ", rows)?;
    let (count, links) = (waypoints.len(), counted(link_count, "link"));
    writeln!(out, "\nWaypoints: {count}, with {links} (weights in brackets)")?;
    let row = |waypoint: &Waypoint| {
        let links = navigator.links(waypoint.id);
        let onward = links.iter().map(|link| match (link.blocked_at, link.weight) {
            (Some(cell), _) => format!("{} (blocked at {cell})", name(link.to)),
            (None, 1.0) => name(link.to).to_owned(),
            (None, weight) => format!("{} ({})", name(link.to), short(weight)),
        });
        let onward = onward.collect::<Vec<_>>().join(", ");
        let onward = if links.is_empty() { "no links".to_owned() } else { format!("> {onward}") };
        [waypoint.name.clone(), waypoint.cell.to_string(), onward]
    };
    columns(out, "  ", waypoints.iter().map(row))
}

/// Prints a game's maps, with the places and the warps of each. It avoids finding the rooms, which
/// is slow for a whole game.
fn show_game(
    out: &mut Output,
    level: &Level,
    game: &Game,
    is_json: bool,
) -> Result<Answer, Failure> {
    let maps = game.overview(level);
    if is_json {
        output::json(out, &json!({ "maps": maps }))?;
        return Ok(Answer::Yes);
    }
    let heading = ["map", "size", "warps", "leads to", "places"].map(str::to_owned);
    let row = |map: &MapOverview<'_>| {
        let onward = map.warps.iter().filter_map(|warp| warp.to_map);
        let onward: BTreeSet<_> = onward.chain(map.joins.iter().copied()).collect();
        let label = game.map_named(map.name).map(Map::label).unwrap_or_default();
        let places =
            listing(map.places.keys().map(|&name| name.split_once(':').map_or(name, |it| it.1)));
        let warps = map.warps.len().to_string();
        [label, format!("{}x{}", map.width, map.height), warps, listing(onward), places]
    };
    columns(out, "", [heading].into_iter().chain(maps.iter().map(row)))?;
    Ok(Answer::Yes)
}

pub(super) fn table(args: &MapArgs, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.open()?;
    let (table, rooms) = (navigator.table()?, navigator.rooms());
    if args.json {
        output::json(out, &table)?;
    } else if rooms.len() < 2 {
        let count = rooms.len();
        writeln!(out, "The table is empty: it takes two rooms, and this level has {count}.")?;
    } else {
        let line = |entry: Entry<'_>| {
            let route = entry.waypoints.map_or("no route".to_owned(), |names| names.join("-"));
            [
                format!("to {}", entry.to),
                entry.cost.map_or("     -".to_owned(), |cost| format!("{cost:6.1}")),
                if entry.path.is_some() { route + ", leaving the links" } else { route },
            ]
        };
        let mut entries = table.entries();
        for room in rooms {
            let row: Vec<_> = entries.by_ref().take(rooms.len() - 1).collect::<Result<_, _>>()?;
            writeln!(out, "From {}", printable(&room.name))?;
            columns(out, "  ", row.into_iter().map(line))?;
        }
    }
    Ok(Answer::Yes)
}

#[derive(Debug, clap::Args)]
pub(super) struct TrafficArgs {
    /// Where the walker starts [default: the first waypoint]
    #[arg(long, value_name = "WAYPOINT")]
    from: Option<String>,
    #[command(flatten)]
    map: MapArgs,
}

/// The traffic of a walker that starts at `from`, or else at the level's first waypoint.
pub(super) fn traffic_from(
    navigator: &Navigator,
    from: Option<WaypointId>,
) -> Result<Traffic, Failure> {
    let none = || Failure::new("a walker has no waypoint to start at; add one, or leave `find` on");
    let from = from.or(navigator.waypoints().first().map(|it| it.id)).ok_or_else(none)?;
    Ok(Traffic::new(navigator, from)?)
}

pub(super) fn traffic(args: &TrafficArgs, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let from = match args.from.as_deref() {
        Some(name) if let Some(waypoint) = navigator.waypoint_named(name) => Some(waypoint.id),
        Some(place) => navigator.nearest_waypoint(navigator.locate(navigator.parse_place(place)?)?),
        None => None,
    };
    let traffic = traffic_from(&navigator, from)?;
    if args.map.json {
        output::json(out, &traffic)?;
    } else {
        let bar = |(name, share): (String, f64)| {
            [
                name,
                format!("{:5.1}%", 100.0 * share),
                "#".repeat((FULL_BAR * share).round() as usize),
            ]
        };
        let from = printable(&traffic.from);
        writeln!(out, "A walker from waypoint {from}, in the long run.\n\nShare of visits")?;
        columns(out, "  ", traffic.shares.into_iter().map(bar))?;
        writeln!(out, "\nShare of time")?;
        columns(out, "  ", traffic.rooms.into_iter().map(bar))?;
    }
    Ok(Answer::Yes)
}

pub(super) fn maps(as_json: bool, out: &mut Output) -> Result<Answer, Failure> {
    let all = Bundled::maps_and_games();
    if as_json {
        let maps: Vec<_> = all.map(|map| json!({ "name": map.name, "about": map.about })).collect();
        output::json(out, &json!({ "maps": maps }))?;
    } else {
        columns(out, "", all.map(|map| [map.name, map.about].map(str::to_owned)))?;
    }
    Ok(Answer::Yes)
}

/// The movement rules in words. The diagonal cost and the pay rule are left out when they are the
/// defaults.
fn rules(geometry: Geometry) -> String {
    let cost = Some(geometry.diagonal_cost()).filter(|&cost| cost != SQRT_2);
    let cost = cost.map(|cost| format!(" at {cost}")).unwrap_or_default();
    let pay = if geometry.pay() == Pay::Entering { ", pay entering" } else { "" };
    match geometry.cells() {
        Cells::Square => format!("diagonals {}{cost}{pay}", geometry.diagonals()),
        cells => format!("{cells}{pay}"),
    }
}
