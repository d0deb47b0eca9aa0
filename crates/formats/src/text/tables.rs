//! A level's settings as the TOML tables that say them, with no layout of their own yet.

use std::collections::HashMap;

use toml_edit::{InlineTable, Value as Toml};

use super::legend;
use super::marks::Marks;
use super::settings::VERSION;
use super::value::to_toml;
use bungalow_core::level::{AgentSpec, Fields, Settings, Value};

/// Each of the file's tables, by its name. Its lists are tables here too: `agents` by name, `portals`
/// by their ends, and `expect` by number. What `marks` draws on the grid is left out.
pub(super) fn of(settings: &Settings, marks: &Marks, is_versioned: bool) -> InlineTable {
    let mut map = InlineTable::new();
    map.extend(is_versioned.then_some(("version", Toml::from(i64::from(VERSION)))));
    map.extend(settings.name.as_deref().map(|name| ("name", name)));
    map.extend(
        (settings.diagonals != Settings::default().diagonals)
            .then(|| ("diagonals", settings.diagonals.name())),
    );
    let locked = Value::List(settings.locked.iter().map(|&door| door.into()).collect());
    map.extend((!settings.locked.is_empty()).then(|| ("locked", to_toml(&locked))));
    map.extend((!settings.find).then_some(("find", false)));
    let captions = || settings.captions.iter().collect::<Toml>();
    map.extend((!settings.captions.is_empty()).then(|| ("captions", captions())));

    let legend =
        settings.legend.iter().map(|(glyph, meaning)| (glyph.to_string(), legend::write(meaning)));
    let waypoints = settings.waypoints.iter().filter_map(|waypoint| {
        let is_drawn = marks
            .waypoints
            .iter()
            .any(|mark| mark.1 == waypoint.at && waypoint.name.parse() == Ok(mark.0));
        let (at, rest) = (to_toml(&waypoint.at.into()), fields(waypoint, &["name", "at"]));
        let entry = match (is_drawn, rest.is_empty()) {
            (true, true) => return None,
            (true, false) => rest.into(),
            (false, true) => at,
            (false, false) => {
                [("at".into(), at)].into_iter().chain(rest).collect::<InlineTable>().into()
            }
        };
        Some((&waypoint.name, entry))
    });
    let rooms = settings.rooms.iter().map(|room| (&room.name, room.waypoint.as_str()));
    let links = settings.links.iter().map(|line| {
        (
            &line.from,
            line.to
                .iter()
                .map(|(to, weight)| (to, to_toml(&(*weight).into())))
                .collect::<InlineTable>(),
        )
    });
    let mut routes = InlineTable::new();
    for route in &settings.routes {
        put(&mut routes, &[&route.from, &route.to], route.waypoints.iter().collect());
    }
    let agents = settings.agents.iter().enumerate().filter_map(|(index, agent)| {
        let is_drawn = agent.name == AgentSpec::YOU && marks.you.is_some();
        let table = fields(agent, if is_drawn { &["at"] } else { &[] });
        (!is_drawn || table.len() > 1 || index > 0).then_some((&agent.name, table))
    });
    let mut counts = HashMap::new();
    let portals = settings.portals.iter().map(|portal| {
        let count = counts.entry((&portal.from, &portal.to)).and_modify(|it| *it += 1).or_insert(0);
        (format!("{} {} {count}", portal.from, portal.to), fields(portal, &[]))
    });
    let expectations = settings
        .expectations
        .iter()
        .enumerate()
        .map(|(index, it)| (index.to_string(), fields(it, &[])));
    let tables = [
        ("map", map),
        ("legend", legend.collect()),
        ("waypoints", waypoints.collect()),
        ("rooms", rooms.collect()),
        ("links", links.collect()),
        ("routes", routes),
        ("portals", portals.collect()),
        ("agents", agents.collect()),
        ("expect", expectations.collect()),
    ];
    tables.into_iter().collect()
}

fn fields(owner: &impl Fields, left_out: &[&str]) -> InlineTable {
    let mut table = InlineTable::new();
    for (key, value) in owner.written().into_iter().filter(|(key, _)| !left_out.contains(key)) {
        put(&mut table, &key.split('.').collect::<Vec<_>>(), to_toml(&value));
    }
    table
}

fn put(table: &mut InlineTable, keys: &[&str], value: Toml) {
    match keys {
        [] => {}
        [key] => _ = table.insert(*key, value),
        [key, rest @ ..] => {
            if let Some(inner) =
                table.entry(*key).or_insert(InlineTable::new().into()).as_inline_table_mut()
            {
                put(inner, rest, value);
            }
        }
    }
}
