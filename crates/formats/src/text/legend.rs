//! A line of `[legend]` to and from TOML.

use toml_edit::{InlineTable, Item, Value as Toml};

use super::value::{of_item, to_toml};
use bungalow_core::grid::{Kind, Side, Tile};
use bungalow_core::level::{Legend, Meaning, Value, choose};

pub(super) const KEYS: [&str; 7] = ["kind", "cost", "name", "no_entry", "opaque", "needs", "gives"];

/// What is wrong with one key of a line.
pub(super) enum Flaw {
    UnknownKey,
    UnknownKind(String),
    /// What the value should be, and an example.
    Expected(String, &'static str),
}

/// A line's meaning, as far as it can be read, and each key that can't.
pub(super) fn read(glyph: char, item: &Item) -> (Meaning, Vec<(&str, Flaw)>) {
    let usual = Legend::usual(glyph).filter(|tile| !tile.is_opaque());
    let mut meaning = Meaning::from(usual.map_or(Kind::Floor, Tile::kind));
    let entries =
        item.as_table_like().map_or_else(|| vec![("kind", item)], |it| it.iter().collect());
    let flaw = |(key, item)| Some((key, set(&mut meaning, key, &of_item(item)).err()?));
    let flaws = entries.into_iter().filter_map(flaw).collect();
    (meaning, flaws)
}

pub(super) const EXAMPLE: &str = "\"~\" = { kind = \"floor\", cost = 3, name = \"rug\" }";

fn set(meaning: &mut Meaning, key: &str, value: &Value) -> Result<(), Flaw> {
    let like = |example| move |expected| Flaw::Expected(expected, example);
    let (tile, keys) = (meaning.tile, || value.one_or_more(Value::name));
    match key {
        "kind" => {
            let kind = value.name().unwrap_or_default().parse::<Kind>();
            meaning.tile = tile.with_kind(kind.map_err(|it| Flaw::UnknownKind(it.to_string()))?);
        }
        "cost" => {
            let cost = value.number(0.01..=1000.0).map_err(like(EXAMPLE))?;
            meaning.tile = tile.with_cost(cost).unwrap_or(tile);
        }
        "name" => meaning.name = Some(value.name().map_err(like(EXAMPLE))?),
        "no_entry" => {
            let side = |value: &Value| {
                let side = choose("side", &value.name()?, &Side::ALL, Side::name);
                side.map_err(|_| "one of: left, right, top, bottom".to_owned())
            };
            let sides = value.one_or_more(side).map_err(like("v = { no_entry = [\"bottom\"] }"))?;
            meaning.tile =
                sides.into_iter().fold(tile, |tile, side| tile.with_no_entry(side, true));
        }
        "opaque" => {
            meaning.tile =
                tile.with_opaque(value.flag().map_err(like("\"*\" = { opaque = true }"))?);
        }
        "needs" => {
            meaning.needs = keys().map_err(like("D = { kind = \"door\", needs = \"brass\" }"))?;
        }
        "gives" => meaning.gives = keys().map_err(like("k = { gives = \"brass\" }"))?,
        _ => return Err(Flaw::UnknownKey),
    }
    Ok(())
}

pub(super) fn write(Meaning { tile, name, needs, gives }: &Meaning) -> Toml {
    let mut table = InlineTable::from_iter([("kind", tile.kind().name())]);
    table.extend((tile.cost() != 1.0).then(|| ("cost", to_toml(&tile.cost().into()))));
    let sides = || tile.no_entry().map(Side::name).collect::<Toml>();
    table.extend(tile.no_entry().next().map(|_| ("no_entry", sides())));
    table.extend(tile.is_cover().then_some(("opaque", true)));
    for (key, names) in [("needs", needs), ("gives", gives)] {
        table.extend(match &names[..] {
            [] => None,
            [only] => Some((key, Toml::from(only))),
            _ => Some((key, names.iter().collect())),
        });
    }
    table.extend(name.as_deref().map(|name| ("name", name)));
    if table.len() == 1 { tile.kind().name().into() } else { table.into() }
}
