//! Writes settings as TOML, changing only what differs in the author's own.

use std::collections::HashMap;

use bungalow_core::grid::{Cell, Geometry, Side};
use bungalow_core::level::{AgentSpec, Fields, Meaning, Place, PortalSpec, Settings, Value};
use toml_edit::{
    ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value as Toml,
};

use super::marks::Marks;
use super::settings::{VERSION, agent_name};
use super::value::to_toml;
use crate::ReadOptions;
use crate::board::BoardRules;

/// The settings as one TOML table for each of the file's tables, ready to compare. Lists become
/// keyed tables too: `agents` by name, `portals` by their ends, and `expect` and `allow` by index.
/// Whatever `marks` draws on the grid is left out, and so are the board's rules that match `usual`.
pub(super) fn tables_of(
    settings: &Settings,
    usual: Geometry,
    marks: &Marks,
    is_versioned: bool,
) -> InlineTable {
    // In a game of several maps, a cell is written with its map.
    let place = |cell: Cell| Place::from(settings.spot(cell).to_string().as_str());
    let cell = |cell| Value::from(&place(cell));
    let mut map = InlineTable::new();
    put_if(&mut map, is_versioned, "version", i64::from(VERSION).into());
    map.extend(settings.name.as_deref().map(|name| ("name", name)));
    map.extend(BoardRules::differences(usual, settings.geometry).keys());
    let locked = Value::List(settings.locked.iter().map(|&door| cell(door)).collect());
    put_if(&mut map, !settings.locked.is_empty(), "locked", to_toml(&locked));
    put_if(&mut map, !settings.find, "find", false.into());
    put_if(&mut map, !settings.captions.is_empty(), "captions", settings.captions.iter().collect());

    let legend =
        settings.legend.iter().map(|(glyph, meaning)| (glyph.to_string(), legend_entry(meaning)));
    let waypoints = settings.waypoints.iter().filter_map(|waypoint| {
        let is_drawn =
            waypoint.name.parse().is_ok_and(|it| marks.waypoints.contains(&(it, waypoint.at)));
        let (at, rest) = (to_toml(&cell(waypoint.at)), fields(waypoint, &["name", "at"]));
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
        let weights = line.to.iter().map(|(to, weight)| (to, to_toml(&(*weight).into())));
        (&line.from, weights.collect::<InlineTable>())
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
        let [from, to] = [&portal.from, &portal.to].map(|end| match *end {
            Place::Cell(cell) => place(cell),
            _ => end.clone(),
        });
        (format!("{from} {to} {count}"), fields(&PortalSpec { from, to, ..portal.clone() }, &[]))
    });
    let tables = [
        ("map", map),
        ("legend", legend.collect()),
        ("waypoints", waypoints.collect()),
        ("rooms", rooms.collect()),
        ("links", links.collect()),
        ("routes", routes),
        ("portals", portals.collect()),
        ("agents", agents.collect()),
        ("expect", numbered(&settings.expectations)),
        ("allow", numbered(&settings.allowed)),
    ];
    tables.into_iter().collect()
}

fn numbered(list: &[impl Fields]) -> InlineTable {
    list.iter().enumerate().map(|(index, it)| (index.to_string(), fields(it, &[]))).collect()
}

fn fields(owner: &impl Fields, left_out: &[&str]) -> InlineTable {
    let mut table = InlineTable::new();
    for (key, value) in owner.written().into_iter().filter(|(key, _)| !left_out.contains(key)) {
        put(&mut table, &key.split('.').collect::<Vec<_>>(), to_toml(&value));
    }
    table
}

fn put_if(table: &mut InlineTable, is_needed: bool, key: &str, value: Toml) {
    if is_needed {
        table.insert(key, value);
    }
}

/// Inserts a value at a path of keys, making any sub-tables on the way.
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

/// A line of `[legend]`.
fn legend_entry(Meaning { tile, name, needs, gives }: &Meaning) -> Toml {
    let mut table = InlineTable::from_iter([("kind", tile.kind().name())]);
    put_if(&mut table, tile.cost() != 1.0, "cost", to_toml(&tile.cost().into()));
    let sides = tile.no_entry().map(Side::name).collect();
    put_if(&mut table, tile.no_entry().next().is_some(), "no_entry", sides);
    put_if(&mut table, tile.is_cover(), "opaque", true.into());
    put_if(&mut table, !needs.is_empty(), "needs", one_or_more(needs));
    put_if(&mut table, !gives.is_empty(), "gives", one_or_more(gives));
    table.extend(name.as_deref().map(|name| ("name", name)));
    if table.len() == 1 { tile.kind().name().into() } else { table.into() }
}

/// A list of names, without brackets if it has only one.
pub(super) fn one_or_more(names: &[String]) -> Toml {
    if let [only] = names { only.into() } else { names.iter().collect() }
}

/// Gives a key of a table a value, making the table if there is none.
pub(super) fn set(document: &mut DocumentMut, table: &str, key: &str, value: Toml) {
    if let Some(table) = document.entry(table).or_insert(toml_edit::table()).as_table_like_mut() {
        replace(table.entry(key).or_insert(Item::None), value);
    }
}

/// Writes the meanings that were given as options into `[legend]`.
pub(super) fn add_legend(document: &mut DocumentMut, options: &ReadOptions) {
    for (key, meaning) in &options.legend {
        set(document, "legend", key, legend_entry(meaning));
    }
}

/// Changes a value, and keeps the spaces and the comment round it.
fn replace(item: &mut Item, mut value: Toml) {
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(value);
}

/// Edits a document that holds the settings `old` so that it holds `new`. Both come from
/// [`tables_of`].
pub(super) fn apply(document: &mut DocumentMut, old: &InlineTable, new: &InlineTable) {
    let empty = InlineTable::new();
    for (name, new) in new.iter().filter_map(|(name, table)| Some((name, table.as_inline_table()?)))
    {
        let old = old.get(name).and_then(Toml::as_inline_table).unwrap_or(&empty);
        if is_same_table(old, new) {
            continue;
        }
        let blank = if matches!(name, "agents" | "portals" | "expect" | "allow") {
            Item::ArrayOfTables(ArrayOfTables::new())
        } else {
            Item::Table(Table::new())
        };
        match document.entry(name).or_insert(blank) {
            Item::ArrayOfTables(list) if name == "agents" => patch_agents(list, old, new),
            Item::ArrayOfTables(list) => {
                let keys = old.iter().map(|(key, _)| key.to_owned()).collect();
                patch_list(list, keys, old, new);
            }
            Item::Table(written) => {
                patch_table(written, old, new);
                // Hexagons refuse these keys even at their default values. `old` omits defaults, so
                // the comparison above would not remove them.
                if name == "map" && new.contains_key("cells") {
                    written.retain(|key, _| !matches!(key, "diagonals" | "diagonal_cost"));
                }
                if name == "rooms" {
                    let order: HashMap<_, _> = new.iter().map(|entry| entry.0).zip(0..).collect();
                    written
                        .sort_values_by(|a, _, b, _| order.get(a.get()).cmp(&order.get(b.get())));
                }
            }
            _ => {}
        }
    }
}

fn is_same(a: &Toml, b: &Toml) -> bool {
    a.to_string() == b.to_string()
}

fn is_same_table(a: &InlineTable, b: &InlineTable) -> bool {
    a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
}

/// The old name of each renamed key, by its new name. A key counts as renamed if the tables are of
/// one length, and a new key stands in the position of a removed one.
fn renamings<'a>(old: &'a InlineTable, new: &'a InlineTable) -> HashMap<&'a str, &'a str> {
    let pairs = new.iter().zip(old.iter()).map(|(new, old)| (new.0, old.0));
    pairs
        .filter(|(to, from)| {
            old.len() == new.len() && !old.contains_key(to) && !new.contains_key(from)
        })
        .collect()
}

/// Edits a table that holds `old` so that it holds `new`, and leaves unchanged entries as written.
fn patch_table(written: &mut dyn TableLike, old: &InlineTable, new: &InlineTable) {
    let renamed = renamings(old, new);
    if !renamed.is_empty() {
        rename_keys(written, &renamed);
    }
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        written.remove(key);
    }
    for (key, value) in new {
        let before = old.get(renamed.get(key).unwrap_or(&key));
        if before.is_some_and(|before| is_same(before, value)) {
            continue;
        }
        let Some(item) = written.get_mut(key) else {
            written.insert(key, Item::Value(value.clone()));
            continue;
        };
        let is_inline = item.is_inline_table();
        if let (Some(inner), Some(new)) = (item.as_table_like_mut(), value.as_inline_table()) {
            let count = inner.len();
            let old = before.and_then(Toml::as_inline_table);
            patch_table(inner, old.unwrap_or(&InlineTable::new()), new);
            if is_inline && inner.len() != count {
                inner.fmt();
            }
        } else {
            replace(item, value.clone());
        }
    }
}

/// `toml_edit` can't rename a key in place, so all entries are taken out and put back in their
/// order.
fn rename_keys(written: &mut dyn TableLike, renamed: &HashMap<&str, &str>) {
    let keys: Vec<Key> = written.iter().filter_map(|(key, _)| written.key(key).cloned()).collect();
    let entries: Vec<_> =
        keys.into_iter().filter_map(|key| Some((written.get(&key)?.clone(), key))).collect();
    written.clear();
    for (item, key) in entries {
        let new = renamed
            .iter()
            .find(|(_, from)| **from == key.get())
            .map(|(to, _)| Key::new(*to).with_leaf_decor(key.leaf_decor().clone()));
        written.entry_format(&new.unwrap_or(key)).or_insert(item);
    }
}

/// Edits `[[agents]]`, and writes a `name` wherever the default for that position would be wrong.
fn patch_agents(list: &mut ArrayOfTables, old: &InlineTable, new: &InlineTable) {
    let names = list.iter().enumerate().map(|(index, table)| agent_name(table, index)).collect();
    patch_list(list, names, old, new);
    for (index, (agent, (name, _))) in list.iter_mut().zip(new).enumerate() {
        if agent_name(agent, index) != name {
            agent.insert("name", toml_edit::value(name));
        }
    }
}

/// Edits a list of tables from `old` to `new`. `keys` has the key in `old` of each table in the
/// list.
fn patch_list(list: &mut ArrayOfTables, keys: Vec<String>, old: &InlineTable, new: &InlineTable) {
    let (renamed, empty) = (renamings(old, new), InlineTable::new());
    let mut written: HashMap<_, _> = keys.into_iter().zip(std::mem::take(list)).collect();
    for (key, new) in new.iter().filter_map(|(key, table)| Some((key, table.as_inline_table()?))) {
        let key_before = *renamed.get(key).unwrap_or(&key);
        let kept = written.remove(key_before);
        let old = old.get(key_before).and_then(Toml::as_inline_table).filter(|_| kept.is_some());
        let mut entry = kept.unwrap_or_default();
        patch_table(&mut entry, old.unwrap_or(&empty), new);
        list.push(entry);
    }
}
