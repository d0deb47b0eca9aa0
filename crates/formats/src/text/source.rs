//! Reads `[source]` and `[[warps]]`, which say where a game's maps are and how they are joined.

use bungalow_core::level::{Fault, Value, quoted};
use toml_edit::{Item, Table, TableLike};

use super::settings::{listed_tables, one_table, unknown_key};
use super::value::of_item;
use crate::reading::Units;

/// The `[source]` table, and the `[[warps]]` rules.
#[derive(Clone, Default)]
pub(crate) struct SourceSpec {
    /// Files, folders and patterns, relative to the folder of the settings file.
    pub(crate) maps: Vec<String>,
    pub(crate) start: Vec<String>,
    pub(crate) walls: Vec<String>,
    pub(crate) edges: Option<bool>,
    pub(crate) level: Option<String>,
    pub(crate) cell_size: Option<f64>,
    pub(crate) rules: Vec<WarpRule>,
}

/// One `[[warps]]` rule. Each list holds the keys and values of one of its tables, as written.
#[derive(Clone, Default)]
pub(crate) struct WarpRule {
    pub(crate) matching: Vec<(String, String)>,
    pub(crate) unless: Vec<(String, String)>,
    pub(crate) land: Vec<(String, String)>,
    pub(crate) units: Units,
    pub(crate) is_passable: bool,
}

impl SourceSpec {
    pub(super) fn of(document: &Table) -> Result<Self, Fault> {
        const KEYS: [&str; 6] = ["maps", "start", "walls", "edges", "level", "cell_size"];
        let mut spec = Self { maps: vec![".".to_owned()], ..Self::default() };
        if let Some(source) = document.get("source") {
            let table = one_table("source", source)?;
            each_key(&["source"], table, &KEYS, |key, value| spec.set(key, value))?;
        }
        let Some(warps) = document.get("warps") else { return Ok(spec) };
        for (index, table) in listed_tables("warps", warps)?.iter().enumerate() {
            spec.rules.push(WarpRule::of(&["warps", &index.to_string()], table)?);
        }
        Ok(spec)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let place = |value: &Value| value.cell().map(|it| it.to_string()).or_else(|_| value.name());
        match key {
            "maps" => self.maps = value.one_or_more(Value::name)?,
            "start" => {
                self.start = place(value).map(|it| vec![it]).or_else(|_| value.list(place))?;
            }
            "walls" => self.walls = value.one_or_more(Value::name)?,
            "edges" => self.edges = Some(value.flag()?),
            "level" => self.level = Some(value.name()?),
            _ => self.cell_size = Some(value.number(1e-9..=1e9)?),
        }
        Ok(())
    }
}

impl WarpRule {
    fn of(setting: &[&str], table: &dyn TableLike) -> Result<Self, Fault> {
        const KEYS: [&str; 5] = ["match", "unless", "land", "units", "passable"];
        let mut rule = Self::default();
        each_key(setting, table, &KEYS, |key, value| rule.set(key, value))?;
        let has = |name: &str| {
            rule.matching.iter().any(|(_, value)| value.contains(&format!("{{{name}}}")))
        };
        let mut wanted = rule.land.iter().flat_map(|(_, value)| value.split('{').skip(1));
        let unknown = wanted
            .find_map(|rest| Some(rest.split_once('}')?.0).filter(|&it| it != "here" && !has(it)));
        let message = match unknown {
            _ if rule.matching.is_empty() => "this rule has no `match`".to_owned(),
            _ if has("x") != has("y") => "`match` has only one of {x} and {y}".to_owned(),
            _ if has("x") && !rule.land.is_empty() => {
                "this rule has both {x} and `land`".to_owned()
            }
            Some(name) => format!("`land` has {{{name}}}, which `match` does not"),
            None => return Ok(rule),
        };
        let help = r#"for example: match = { to = "{map}#{spot}" } with land = { "@name" = "{spot}" }; or match = { to = "{map},{x},{y}" }"#;
        Err(Fault::new(setting, message, help))
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match (key, value) {
            ("match", _) => self.matching = fields(value)?,
            ("unless", _) => self.unless = fields(value)?,
            ("land", _) => self.land = fields(value)?,
            ("passable", _) => self.is_passable = value.flag()?,
            (_, Value::Text(units)) if units == "tiles" => self.units = Units::Tiles,
            (_, Value::Text(units)) if units == "pixels" => self.units = Units::Pixels,
            _ => return Err("\"tiles\" or \"pixels\"".to_owned()),
        }
        Ok(())
    }
}

fn fields(table: &Value) -> Result<Vec<(String, String)>, String> {
    let text = |value: &Value| match value {
        Value::Text(text) => Some(text.clone()),
        Value::Flag(flag) => Some(flag.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let fields = match table {
        Value::Table(entries) => {
            entries.iter().map(|(key, it)| Some((key.clone(), text(it)?))).collect()
        }
        _ => None,
    };
    fields
        .ok_or_else(|| "a table of properties and their values, as { door = \"{map}\" }".to_owned())
}

/// Gives `set` each key and value of a table. An error of `set` says what the value must be.
fn each_key(
    setting: &[&str],
    table: &dyn TableLike,
    known: &[&str],
    mut set: impl FnMut(&str, &Value) -> Result<(), String>,
) -> Result<(), Fault> {
    table.iter().try_for_each(|(key, item): (&str, &Item)| {
        let place = [setting, &[key]].concat();
        let name = quoted(key);
        if !known.contains(&key) {
            return Err(unknown_key(&place, known));
        }
        set(key, &of_item(item))
            .map_err(|expected| Fault::new(&place, format!("{name} must be {expected}"), ""))
    })
}
