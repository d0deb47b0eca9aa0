//! Changes an author's TOML from saying one thing to saying another, and leaves the rest alone.

use std::collections::HashMap;

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};

use super::settings::agent_name;

/// `old` and `new` are as [`tables::of`](super::tables::of) gives them.
pub(super) fn settings(document: &mut DocumentMut, old: &InlineTable, new: &InlineTable) {
    let empty = InlineTable::new();
    for (name, new) in new.iter().filter_map(|(name, table)| Some((name, table.as_inline_table()?)))
    {
        let old = old.get(name).and_then(Value::as_inline_table).unwrap_or(&empty);
        if is_same_table(old, new) {
            continue;
        }
        let blank = if matches!(name, "agents" | "portals" | "expect") {
            Item::ArrayOfTables(ArrayOfTables::new())
        } else {
            Item::Table(Table::new())
        };
        match document.entry(name).or_insert(blank) {
            Item::ArrayOfTables(list) if name == "agents" => agents(list, old, new),
            Item::ArrayOfTables(list) => {
                let keys = old.iter().map(|(key, _)| key.to_owned()).collect();
                tables(list, keys, old, new);
            }
            Item::Table(written) => {
                table(written, old, new);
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

fn is_same(a: &Value, b: &Value) -> bool {
    a.to_string() == b.to_string()
}

fn is_same_table(a: &InlineTable, b: &InlineTable) -> bool {
    a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
}

/// For each new key that has taken the place of an old one, that one.
fn renamings<'a>(old: &'a InlineTable, new: &'a InlineTable) -> HashMap<&'a str, &'a str> {
    let pairs = new.iter().zip(old.iter()).map(|(new, old)| (new.0, old.0));
    pairs
        .filter(|(to, from)| {
            old.len() == new.len() && !old.contains_key(to) && !new.contains_key(from)
        })
        .collect()
}

fn table(written: &mut dyn TableLike, old: &InlineTable, new: &InlineTable) {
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
            table(
                inner,
                before.and_then(Value::as_inline_table).unwrap_or(&InlineTable::new()),
                new,
            );
            if is_inline && inner.len() != count {
                inner.fmt();
            }
        } else {
            let mut value = value.clone();
            *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *item = Item::Value(value);
        }
    }
}

/// A key can't be changed where it stands, so all are taken out and put back in their order.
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

fn agents(list: &mut ArrayOfTables, old: &InlineTable, new: &InlineTable) {
    let names = list.iter().enumerate().map(|(index, table)| agent_name(table, index)).collect();
    tables(list, names, old, new);
    for (index, (agent, (name, _))) in list.iter_mut().zip(new).enumerate() {
        if agent_name(agent, index) != name {
            agent.insert("name", toml_edit::value(name));
        }
    }
}

/// Changes a list of tables, given the key that each of those written has in `old`.
fn tables(list: &mut ArrayOfTables, keys: Vec<String>, old: &InlineTable, new: &InlineTable) {
    let (renamed, empty) = (renamings(old, new), InlineTable::new());
    let mut written: HashMap<_, _> = keys.into_iter().zip(std::mem::take(list)).collect();
    for (key, new) in new.iter().filter_map(|(key, table)| Some((key, table.as_inline_table()?))) {
        let key_before = *renamed.get(key).unwrap_or(&key);
        let kept = written.remove(key_before);
        let old = old.get(key_before).and_then(Value::as_inline_table).filter(|_| kept.is_some());
        let mut entry = kept.unwrap_or_default();
        table(&mut entry, old.unwrap_or(&empty), new);
        list.push(entry);
    }
}
