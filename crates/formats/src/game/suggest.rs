//! Writes a rule to paste, for a game whose objects name other maps.

use std::collections::BTreeMap;

use bungalow_core::level::{Value, printable};
use regex_lite::Regex;

use super::catalog::Catalog;
use super::rules;
use crate::format_value;
use crate::import::{LAYER, MapObject, NAME, Part, names};
use crate::reading::Units;
use crate::text::WarpRule;

/// An object that names a map, and that map.
type Example<'a> = (&'a MapObject, &'a Part);

/// A note with the rule that would match most objects.
pub(super) fn rule(parts: &[Part], catalog: &Catalog) -> Option<String> {
    let numbers = Regex::new(r"^([,;: ]+)-?[\d.]+([,;: ]+)-?[\d.]+").ok()?;
    let mut shapes = BTreeMap::<_, Vec<Example<'_>>>::new();
    for (here, part) in parts.iter().enumerate() {
        for object in &part.objects {
            for (key, value) in object.fields.iter().filter(|field| field.0 != LAYER) {
                let Some((before, to, after)) =
                    named_map(value, |it| catalog.find(it, here).filter(|&to| to != here))
                else {
                    continue;
                };
                let after = match numbers.captures(after) {
                    Some(found) => format!("{}{{x}}{}{{y}}*", &found[1], &found[2]),
                    None if after.is_empty() => String::new(),
                    None => format!("{}{{spot}}", &after[..after.ceil_char_boundary(1)]),
                };
                let bare = key.trim_end_matches(|it: char| it.is_ascii_digit());
                let key = if bare.len() < key.len() { format!("{bare}*") } else { key.clone() };
                let field = (key, format!("{before}{{map}}{after}"));
                shapes.entry(field).or_default().push((object, &parts[to]));
            }
        }
    }
    let (field, examples) = shapes.into_iter().max_by_key(|(_, examples)| examples.len())?;
    let mut rule = WarpRule { matching: vec![field], ..WarpRule::default() };
    add_landing(&mut rule, &examples);
    let table = |fields: &[(String, String)]| {
        let fields = fields.iter().map(|(key, value)| (key.clone(), value.as_str().into()));
        printable(&format_value(&Value::Table(fields.collect())))
    };
    let count = examples.len();
    let mut note = format!(
        "{count} {} another map. If such objects are warps, add this to bungalow.toml:\n[[warps]]\nmatch = {}",
        if count == 1 { "object names" } else { "objects name" },
        table(&rule.matching)
    );
    if !rule.land.is_empty() {
        note = format!("{note}\nland = {}", table(&rule.land));
    }
    if rules::guess_units(&rule, parts, catalog)? == Units::Pixels {
        note += "\nunits = \"pixels\"";
    }
    Some(note)
}

/// The first word of a text that names a map, as the text before it, the map's index, and the text
/// after it.
fn named_map(text: &str, find: impl Fn(&str) -> Option<usize>) -> Option<(&str, usize, &str)> {
    /// A map's name that comes later than this is in a sentence, and not in a command.
    const MAX_WORDS: usize = 8;
    let words = text.split([' ', ',', ';', '#', '|', '(', ')', '"']).take(MAX_WORDS);
    [text].into_iter().chain(words).filter(|word| word.parse::<f64>().is_err()).find_map(|word| {
        let (map, (before, after)) = (find(word)?, text.split_once(word)?);
        Some((before, map, after))
    })
}

/// Extends a rule with the properties that give the landing in at least half of the examples.
fn add_landing(rule: &mut WarpRule, examples: &[Example<'_>]) {
    let commonest = |test: &dyn Fn(&str, &str, &Part) -> bool| {
        let mut counts = BTreeMap::<_, usize>::new();
        for (object, to) in examples {
            for (key, _) in object.properties().filter(|(key, value)| test(key, value, to)) {
                *counts.entry(key).or_default() += 1;
            }
        }
        let (key, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
        (2 * count >= examples.len()).then(|| key.clone())
    };
    let axis = |name| {
        commonest(&|key, value, _| {
            names::has_word(key, name) && value.parse::<f64>().is_ok() && !key.contains("scale")
        })
    };
    let is_pair = |value: &str| {
        value.split(',').count() == 2 && value.split(',').all(|it| it.trim().parse::<f64>().is_ok())
    };
    let is_name = |_: &str, value: &str, to: &Part| {
        !value.is_empty()
            && to.objects.iter().any(|object| object.values(NAME).any(|name| name == value))
    };
    let by_name = vec![(NAME.to_owned(), "{spot}".to_owned())];
    if rule.matching[0].1.contains("{spot}") {
        rule.land = by_name;
    } else if rule.matching[0].1.contains("{x}") {
        // The value that names the map has the landing too.
    } else if let Some((x, y)) = axis("x").zip(axis("y")) {
        rule.matching.extend([(x, "{x}".to_owned()), (y, "{y}".to_owned())]);
    } else if let Some(key) = commonest(&is_name).filter(|key| *key != rule.matching[0].0) {
        rule.matching.push((key, "{spot}".to_owned()));
        rule.land = by_name;
    } else if let Some(key) = commonest(&|_, value, _| is_pair(value)) {
        rule.matching.push((key, "{x},{y}".to_owned()));
    }
}
