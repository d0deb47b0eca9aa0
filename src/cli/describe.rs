//! `show`, `table`, `traffic` and `maps`: what there is in a level.

use std::io::Write;

use bungalow::analysis::Traffic;
use bungalow::formats::Bundled;
use bungalow::grid::{Keys, Portal};
use bungalow::level::{AgentSpec, Place, PortalSpec, printable};
use bungalow::navigator::Navigator;
use bungalow::waypoints::{Link, Room, Waypoint, WaypointId};
use serde::Serialize;
use serde_json::{Map, json};

use super::args::MapArgs;
use super::output::{self, Answer, Failure, Output, columns, short};
use super::picture;

pub(super) fn names(navigator: &Navigator, ids: impl IntoIterator<Item = WaypointId>) -> Vec<&str> {
    ids.into_iter().map(|id| navigator.waypoint(id).name.as_str()).collect()
}

fn show_json(navigator: &Navigator, links: &[Link], out: &mut Output) -> Result<Answer, Failure> {
    #[derive(Serialize)]
    struct LinkRow<'a> {
        from: &'a str,
        to: &'a str,
        weight: f64,
        cost: f64,
        blocked: bool,
    }
    #[derive(Serialize)]
    struct Shown<'a> {
        #[serde(flatten)]
        rest: serde_json::Value,
        links: Vec<LinkRow<'a>>,
    }

    let (grid, settings) = (navigator.grid(), navigator.level().settings());
    let name = |id| navigator.waypoint(id).name.as_str();

    let waypoints = navigator.waypoints().iter().map(|at| (at.name.clone(), json!(at.cell)));
    let room = |room: &Room| json!({ "name": room.name, "waypoint": name(room.waypoint), "found": room.found });
    let agent = |agent: &AgentSpec| json!({ "name": agent.name, "mode": agent.mode.name() });
    let portal = |(portal, spec): (&Portal, &PortalSpec)| {
        let (from, to) = portal.ends();
        json!({ "from": from, "to": to, "cost": spec.cost, "one_way": spec.one_way, "name": spec.name })
    };
    let rest = json!({
        "name": settings.name,
        "width": grid.size().width(),
        "height": grid.size().height(),
        "walkable": grid.walkable_count(),
        "diagonals": grid.diagonals().name(),
        "waypoints": waypoints.collect::<Map<_, _>>(),
        "rooms": navigator.rooms().iter().map(room).collect::<Vec<_>>(),
        "portals": grid.portals().iter().zip(&settings.portals).map(portal).collect::<Vec<_>>(),
        "keys": settings.legend.key_names(Keys::ALL).collect::<Vec<_>>(),
        "agents": settings.agents.iter().map(agent).collect::<Vec<_>>(),
    });
    let links = links.iter().map(|link| LinkRow {
        from: name(link.from),
        to: name(link.to),
        weight: link.weight,
        cost: link.cost,
        blocked: link.blocked_at.is_some(),
    });
    output::json(out, &Shown { rest, links: links.collect() })?;
    Ok(Answer::Yes)
}

pub(super) fn show(args: &MapArgs, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.open()?;
    let (grid, settings, links) =
        (navigator.grid(), navigator.level().settings(), navigator.all_links()?);
    let name = |id| navigator.waypoint(id).name.as_str();
    if args.json {
        return show_json(&navigator, &links, out);
    }

    let title =
        settings.name.as_deref().map_or_else(String::new, |name| format!("{}: ", printable(name)));
    writeln!(
        out,
        "{title}{} cells, {} walkable, diagonals {}\n",
        grid.size(),
        grid.walkable_count(),
        grid.diagonals().name()
    )?;
    let glyph = |waypoint: &Waypoint| {
        waypoint.name.parse().ok().filter(char::is_ascii_alphanumeric).unwrap_or('*')
    };
    picture::print(out, &navigator, |cell| navigator.waypoint_at(cell).map(glyph))?;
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
        links.len()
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
    let keys: Vec<_> = settings.legend.key_names(Keys::ALL).collect();
    if !keys.is_empty() {
        writeln!(out, "\nKeys: {}", printable(&keys.join(", ")))?;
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

pub(super) fn table(args: &MapArgs, out: &mut Output) -> Result<Answer, Failure> {
    #[derive(Serialize)]
    struct Row<'a> {
        from: &'a str,
        to: &'a str,
        waypoints: Option<Vec<&'a str>>,
        cost: Option<f64>,
    }

    let navigator = args.open()?;
    let rows = navigator.table()?.map(|entry| Row {
        from: &entry.from.name,
        to: &entry.to.name,
        waypoints: entry.waypoints.map(|ids| names(&navigator, ids)),
        cost: entry.cost,
    });
    if args.json {
        // A row at a time: a large table is far larger than its level.
        write!(out, "{{\"routes\":[")?;
        for (index, row) in rows.enumerate() {
            write!(out, "{}", if index > 0 { "," } else { "" })?;
            serde_json::to_writer(&mut *out, &row).map_err(std::io::Error::from)?;
        }
        writeln!(out, "]}}")?;
    } else if navigator.rooms().len() < 2 {
        writeln!(
            out,
            "The table is empty: it takes two rooms, and this level has {}.",
            navigator.rooms().len()
        )?;
    } else {
        let mut rows = rows.peekable();
        while let Some(from) = rows.peek().map(|row| row.from) {
            writeln!(out, "From {}", printable(from))?;
            let line = |row: Row<'_>| {
                [
                    format!("to {}", row.to),
                    row.cost.map_or("     -".to_owned(), |cost| format!("{cost:6.1}")),
                    row.waypoints.map_or("no route".to_owned(), |names| names.join("-")),
                ]
            };
            columns(out, "  ", rows.by_ref().take(navigator.rooms().len() - 1).map(line))?;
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
    let mut navigator = args.map.open()?;
    let from = match args.from.as_deref() {
        Some(name) if let Some(waypoint) = navigator.waypoint_named(name) => Some(waypoint.id),
        Some(place) => navigator.nearest_waypoint(navigator.locate(place)?),
        None => navigator.waypoints().first().map(|waypoint| waypoint.id),
    };
    let from = from.ok_or_else(|| {
        Failure::new("a walker has no waypoint to start at; add one, or leave `find` on")
    })?;
    let traffic = Traffic::new(&navigator, from)?;
    let shares = navigator
        .waypoints()
        .iter()
        .map(|waypoint| (waypoint.name.clone(), traffic.share(waypoint.id)));
    let rooms = navigator
        .rooms()
        .iter()
        .zip(traffic.room_shares())
        .map(|(room, &share)| (room.name.clone(), share));
    let from = &navigator.waypoint(from).name;
    if args.map.json {
        let entry = |(name, share)| (name, json!(share));
        output::json(
            out,
            &json!({
                "from": from,
                "shares": shares.map(entry).collect::<Map<_, _>>(),
                "rooms": rooms.map(entry).collect::<Map<_, _>>(),
            }),
        )?;
    } else {
        let bar = |(name, share): (String, f64)| {
            [name, format!("{:5.1}%", 100.0 * share), "#".repeat((50.0 * share).round() as usize)]
        };
        writeln!(
            out,
            "A walker from waypoint {}, in the long run.\n\nShare of visits",
            printable(from)
        )?;
        columns(out, "  ", shares.map(bar))?;
        writeln!(out, "\nShare of time")?;
        columns(out, "  ", rooms.map(bar))?;
    }
    Ok(Answer::Yes)
}

pub(super) fn maps(as_json: bool, out: &mut Output) -> Result<Answer, Failure> {
    let entry = |map: &Bundled| json!({ "name": map.name, "about": map.about });
    if as_json {
        output::json(out, &json!({ "maps": Bundled::ALL.iter().map(entry).collect::<Vec<_>>() }))?;
    } else {
        columns(out, "", Bundled::ALL.iter().map(|map| [map.name, map.about].map(str::to_owned)))?;
    }
    Ok(Answer::Yes)
}
