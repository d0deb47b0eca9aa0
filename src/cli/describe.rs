//! `show`, `table`, `traffic` and `maps`: what there is in a level.

use std::collections::BTreeSet;
use std::f64::consts::SQRT_2;
use std::io::Write;

use bungalow::analysis::Traffic;
use bungalow::formats::Bundled;
use bungalow::grid::{Cell, Cells, Geometry, Pay};
use bungalow::level::{Game, Level, Map, MapOverview, Place, PortalSpec, listing, printable};
use bungalow::navigator::Entry;
use bungalow::waypoints::Waypoint;
use serde_json::json;

use super::args::MapArgs;
use super::output::{self, Answer, Failure, Output, columns, short};
use super::picture;

pub(super) fn show(args: &MapArgs, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.open()?;
    if let Some(game) = navigator.level().whole_game() {
        return show_game(out, navigator.level(), game, args.json);
    }
    let (grid, settings) = (navigator.grid(), navigator.level().settings());
    let overview = navigator.overview()?;
    let name = |id| navigator.waypoint(id).map_or("", |it| it.name.as_str());
    if args.json {
        output::json(out, &overview)?;
        return Ok(Answer::Yes);
    }

    let title =
        settings.name.as_deref().map_or_else(String::new, |name| format!("{}: ", printable(name)));
    writeln!(
        out,
        "{title}{} cells, {} walkable, {}\n",
        grid.size(),
        grid.walkable_count(),
        rules(grid.geometry())
    )?;
    let glyph = |waypoint: &Waypoint| {
        waypoint.name.parse().ok().filter(char::is_ascii_alphanumeric).unwrap_or('*')
    };
    picture::print(out, &navigator, Cell::default(), |cell| {
        navigator.waypoint_at(cell).map(glyph)
    })?;
    let found = |is_found| if is_found { "(found)" } else { "" }.to_owned();
    writeln!(out, "Rooms: {}", navigator.rooms().len())?;
    columns(
        out,
        "  ",
        navigator.rooms().iter().zip(1..).map(|(room, key)| {
            [
                format!("[{key}]"),
                room.name.clone(),
                format!("waypoint {}", name(room.waypoint)),
                found(room.found),
            ]
        }),
    )?;
    writeln!(
        out,
        "\nWaypoints: {}, with {} links (weights in brackets)",
        navigator.waypoints().len(),
        overview.links.len()
    )?;
    let row = |waypoint: &Waypoint| {
        let links = navigator.links(waypoint.id);
        let onward = links.iter().map(|link| match (link.blocked_at, link.weight) {
            (Some(cell), _) => format!("{} (blocked at {cell})", name(link.to)),
            (None, 1.0) => name(link.to).to_owned(),
            (None, weight) => format!("{} ({})", name(link.to), short(weight)),
        });
        let onward = if links.is_empty() {
            "no links".to_owned()
        } else {
            format!("> {}", onward.collect::<Vec<_>>().join(", "))
        };
        [waypoint.name.clone(), waypoint.cell.to_string(), onward]
    };
    columns(out, "  ", navigator.waypoints().iter().map(row))?;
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
        columns(
            out,
            "  ",
            settings.agents.iter().map(|agent| {
                [
                    agent.name.clone(),
                    agent.mode.to_string(),
                    place("at", &agent.at),
                    place("to", &agent.goal),
                ]
            }),
        )?;
    }
    Ok(Answer::Yes)
}

/// A game's maps, with the places and the warps of each. No rooms are found for this.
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
    let heading = ["map", "size", "places", "warps", "leads to"].map(str::to_owned);
    let row = |map: &MapOverview<'_>| {
        let onward: BTreeSet<_> = map
            .warps
            .iter()
            .filter_map(|warp| warp.to_map)
            .chain(map.joins.iter().copied())
            .collect();
        let [places, warps] = [map.places.len(), map.warps.len()].map(|count| count.to_string());
        [
            game.map_named(map.name).map(Map::label).unwrap_or_default(),
            format!("{}x{}", map.width, map.height),
            places,
            warps,
            listing(onward),
        ]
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
        writeln!(
            out,
            "The table is empty: it takes two rooms, and this level has {}.",
            rooms.len()
        )?;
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

pub(super) fn traffic(args: &TrafficArgs, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let from = match args.from.as_deref() {
        Some(name) if let Some(waypoint) = navigator.waypoint_named(name) => Some(waypoint.id),
        Some(place) => navigator.nearest_waypoint(navigator.locate(navigator.parse_place(place)?)?),
        None => navigator.waypoints().first().map(|waypoint| waypoint.id),
    };
    let from = from.and_then(|id| navigator.waypoint(id)).ok_or_else(|| {
        Failure::new("a walker has no waypoint to start at; add one, or leave `find` on")
    })?;
    let traffic = Traffic::new(&navigator, from.id)?;
    if args.map.json {
        output::json(out, &traffic)?;
    } else {
        let bar = |(name, share): (String, f64)| {
            [name, format!("{:5.1}%", 100.0 * share), "#".repeat((50.0 * share).round() as usize)]
        };
        writeln!(
            out,
            "A walker from waypoint {}, in the long run.\n\nShare of visits",
            printable(&traffic.from)
        )?;
        columns(out, "  ", traffic.shares.into_iter().map(bar))?;
        writeln!(out, "\nShare of time")?;
        columns(out, "  ", traffic.rooms.into_iter().map(bar))?;
    }
    Ok(Answer::Yes)
}

pub(super) fn maps(as_json: bool, out: &mut Output) -> Result<Answer, Failure> {
    let entry = |map: &Bundled| json!({ "name": map.name, "about": map.about });
    if as_json {
        output::json(
            out,
            &json!({ "maps": Bundled::maps_and_games().map(entry).collect::<Vec<_>>() }),
        )?;
    } else {
        columns(
            out,
            "",
            Bundled::maps_and_games().map(|map| [map.name, map.about].map(str::to_owned)),
        )?;
    }
    Ok(Answer::Yes)
}

/// The rules of the board, but for those that are as usual.
fn rules(board: Geometry) -> String {
    let cost = Some(board.diagonal_cost()).filter(|&cost| cost != SQRT_2);
    let cost = cost.map(|cost| format!(" at {cost}")).unwrap_or_default();
    let pay = if board.pay() == Pay::Entering { ", pay entering" } else { "" };
    match board.cells() {
        Cells::Square => format!("diagonals {}{cost}{pay}", board.diagonals()),
        cells => format!("{cells}{pay}"),
    }
}
