//! A setting's value to and from TOML.

use bungalow_core::level::Value;
use toml_edit::{Array, InlineTable, Item, TableLike};

fn from_toml(value: &toml_edit::Value) -> Option<Value> {
    Some(match value {
        toml_edit::Value::String(text) => Value::Text(text.value().clone()),
        toml_edit::Value::Integer(number) => Value::Number(*number.value() as f64),
        toml_edit::Value::Float(number) => Value::Number(*number.value()),
        toml_edit::Value::Boolean(flag) => Value::Flag(*flag.value()),
        toml_edit::Value::Array(items) => {
            Value::List(items.iter().map(from_toml).collect::<Option<_>>()?)
        }
        toml_edit::Value::InlineTable(table) => of_table(table),
        toml_edit::Value::Datetime(_) => return None,
    })
}

fn of_table(table: &dyn TableLike) -> Value {
    Value::Table(table.iter().map(|(key, item)| (key.to_owned(), of_item(item))).collect())
}

/// An item's value. Anything that has no [`Value`], such as a date, becomes NaN, which every
/// setting refuses.
pub(super) fn of_item(item: &Item) -> Value {
    let value = item.as_value().and_then(from_toml);
    value.or_else(|| item.as_table_like().map(of_table)).unwrap_or(Value::Number(f64::NAN))
}

pub(super) fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Number(number) if f64::from(*number as i32) == *number => (*number as i64).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(to_toml).collect::<Array>().into(),
        Value::Table(entries) => {
            entries.iter().map(|(key, value)| (key, to_toml(value))).collect::<InlineTable>().into()
        }
    }
}

/// Formats a value as it is written in a map file.
pub fn format_value(value: &Value) -> String {
    to_toml(value).to_string()
}

/// Parses a value as someone would type it into a form: as in a map file, but a word needs no
/// quotes.
pub fn parse_value(text: &str) -> Value {
    /// No setting nests deeper, and a paste of brackets must not use up the stack.
    const MAX_DEPTH: usize = 8;
    parse_nested(text, MAX_DEPTH)
}

fn parse_nested(text: &str, levels: usize) -> Value {
    let text = text.trim();
    let as_toml = text.parse::<toml_edit::Value>().ok().as_ref().and_then(from_toml);
    as_toml.unwrap_or_else(|| {
        match text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(list) if levels > 0 => {
                let mut depth = 0;
                let is_between = |c: char| {
                    depth += i32::from(c == '[') - i32::from(c == ']');
                    c == ',' && depth == 0
                };
                Value::List(list.split(is_between).map(|it| parse_nested(it, levels - 1)).collect())
            }
            _ => Value::Text(text.to_owned()),
        }
    })
}
