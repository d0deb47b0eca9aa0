//! Makes doors of the objects that a rule matches, and of those that are plainly doors.

use bungalow_core::grid::Point;
use bungalow_core::level::{Fault, did_you_mean, listing};

use super::catalog::Catalog;
use super::pattern::{Captures, Pattern};
use crate::import::{CLASS, Door, MapObject, Part, Target, names};
use crate::reading::Units;
use crate::text::WarpRule;

/// Patterns for a key and a value, which one of an object's fields must match.
pub(super) struct FieldPattern {
    key: Pattern,
    value: Pattern,
}

impl FieldPattern {
    pub(super) fn new((key, value): &(String, String)) -> Self {
        Self { key: Pattern::of_name(key), value: Pattern::of_value(value) }
    }

    /// The value of the last field that matches. The last is taken because, of a script's numbered
    /// commands, it runs last.
    fn find<'a>(&self, object: &'a MapObject) -> Option<&'a str> {
        let mut fields = object.fields.iter().rev();
        Some(&fields.find(|(key, value)| self.key.is_match(key) && self.value.is_match(value))?.1)
    }

    /// Whether an object has a matching field. If so, its captures are added to `captures`.
    pub(super) fn capture<'a>(&self, object: &'a MapObject, captures: &mut Captures<'a>) -> bool {
        self.find(object).inspect(|value| self.value.capture(value, captures)).is_some()
    }
}

struct Rule<'a> {
    written: &'a WarpRule,
    matching: Vec<FieldPattern>,
    unless: Vec<FieldPattern>,
}

impl<'a> Rule<'a> {
    fn new(written: &'a WarpRule) -> Self {
        let tests = |fields: &[_]| fields.iter().map(FieldPattern::new).collect();
        Self { written, matching: tests(&written.matching), unless: tests(&written.unless) }
    }

    /// Whether an object would match if the properties that give its landing were not required.
    fn nearly_matches(&self, object: &MapObject) -> bool {
        let names_map = |test: &FieldPattern| test.value.text.contains("{map}");
        let is_landing = |test: &FieldPattern| test.value.text.contains('{') && !names_map(test);
        self.matching.iter().any(names_map)
            && self.matching.iter().all(|test| is_landing(test) || test.find(object).is_some())
            && !self.is_excepted(object)
    }

    fn is_excepted(&self, object: &MapObject) -> bool {
        self.unless.iter().any(|test| test.find(object).is_some())
    }

    fn door(&self, object: &MapObject) -> Option<Door> {
        let mut captures = Captures::new();
        if !self.matching.iter().all(|test| test.capture(object, &mut captures))
            || self.is_excepted(object)
        {
            return None;
        }
        let WarpRule { land, units, is_passable, .. } = self.written;
        let number = |name| captures.get(name)?.parse::<f64>().ok();
        let filled = |(key, value): &(String, String)| {
            let fill = |text: String, (name, part): (&String, &&str)| {
                text.replace(&format!("{{{name}}}"), part)
            };
            (key.clone(), captures.iter().fold(value.clone(), fill))
        };
        let map = captures.get("map").map(|&name| name.to_owned());
        let target = match number("x").zip(number("y")) {
            Some(at) => Target::Position { at: Point::from(at), units: *units },
            None if !land.is_empty() => Target::Fields(land.iter().map(filled).collect()),
            None if map.is_some() => Target::Back,
            None => Target::Unknown,
        };
        Some(Door { is_passable: *is_passable, ..Door::of(object, map, target) })
    }
}

/// Makes a door of each object, by the first rule that matches it. Returns a fault for each rule
/// that matches no object.
pub(super) fn apply(written: &[WarpRule], parts: &mut [Part]) -> Vec<Fault> {
    let (rules, mut is_used): (Vec<_>, _) =
        (written.iter().map(Rule::new).collect(), vec![false; written.len()]);
    for Part { objects, doors, .. } in &mut *parts {
        for object in objects {
            let found =
                rules.iter().enumerate().find_map(|(index, it)| Some((index, it.door(object)?)));
            if let Some((index, door)) = found {
                is_used[index] = true;
                doors.push(door);
            }
        }
    }
    let fault = |index: usize| {
        let help = why_unused(&rules[index], parts);
        Fault::new(&["warps", &index.to_string(), "match"], "this rule matches no object", help)
    };
    (0..rules.len()).filter(|&index| !is_used[index]).map(fault).collect()
}

fn why_unused(rule: &Rule<'_>, parts: &[Part]) -> String {
    let objects = || parts.iter().flat_map(|part| &part.objects);
    let never_passed =
        rule.matching.iter().find(|test| objects().all(|it| test.find(it).is_none()));
    let Some(FieldPattern { key: pattern, .. }) = never_passed else {
        return "no object has all that it asks for, or a rule above it takes them".to_owned();
    };
    let key = &pattern.text;
    let fields = || objects().flat_map(|object| &object.fields);
    if let Some((_, value)) = fields().find(|field| pattern.is_match(&field.0)) {
        return format!("no `{key}` has such a value; one is \"{value}\"");
    }
    let mut keys: Vec<_> = fields().map(|it| it.0.clone()).collect();
    keys.sort_unstable();
    keys.dedup();
    format!("no object has `{key}`; {}", did_you_mean(key, keys.iter().map(String::as_str)))
}

/// A note on the objects that name a map, but are not warps because they lack the landing that a
/// rule asks for.
pub(super) fn near_misses(written: &[WarpRule], parts: &[Part]) -> Option<String> {
    let rules: Vec<_> = written.iter().map(Rule::new).collect();
    let is_missed = |object: &&MapObject| {
        rules.iter().any(|rule| rule.matching.len() > 1 && rule.nearly_matches(object))
            && rules.iter().all(|rule| rule.door(object).is_none())
    };
    let mut names = Vec::new();
    for Part { name, objects, .. } in parts {
        let labels =
            objects.iter().filter(is_missed).map(|it| it.labels().next().unwrap_or("object"));
        names.extend(labels.map(|label| format!("{name}:{label}")));
    }
    let about =
        "these name a map and are no warps, since they lack the landing that a rule asks for";
    (!names.is_empty()).then(|| format!("{about}: {}", listing(names.iter().map(String::as_str))))
}

/// Makes doors of the objects with `dest_map`, `dest_x` and `dest_y`, as the Mana engines have them.
/// Returns a note if there are any.
pub(super) fn apply_usual(parts: &mut [Part], catalog: &Catalog) -> Option<String> {
    let matching = ["map", "x", "y"].map(|it| (format!("dest_{it}"), format!("{{{it}}}"))).into();
    let mut written = WarpRule { matching, ..WarpRule::default() };
    written.units = guess_units(&written, parts, catalog)?;
    let units = if written.units == Units::Pixels { "pixels" } else { "tiles" };
    apply(&[written], parts);
    (parts.len() > 1)
        .then(|| format!("took the objects with dest_map, dest_x and dest_y as warps, in {units}"))
}

/// Guesses the units of a rule's landings: pixels if, read as tiles, most would be outside their
/// maps. `None` if the rule matches nothing.
pub(super) fn guess_units(written: &WarpRule, parts: &[Part], catalog: &Catalog) -> Option<Units> {
    let (rule, mut balance) = (Rule::new(written), None);
    for (here, part) in parts.iter().enumerate() {
        for door in part.objects.iter().filter_map(|object| rule.door(object)) {
            let balance = balance.get_or_insert(0);
            if let (Target::Position { at, .. }, Some(to)) =
                (door.target, door.map.and_then(|it| catalog.find(&it, here)))
            {
                let is_inside = parts[to].draft.size.contains(parts[to].cell_at(at, Units::Tiles));
                *balance += if is_inside { 1 } else { -1 };
            }
        }
    }
    balance.map(|balance: i32| if balance < 0 { Units::Pixels } else { Units::Tiles })
}

/// Makes a door of each object whose class is a door or a portal, and which refers to an object in
/// another map. A door that refers to another door in its own map counts too. A teleporter within a
/// map is a portal already.
pub(super) fn follow_references(part: &mut Part) {
    let is_door = |object: &MapObject| {
        object.values(CLASS).any(|it| names::has_word(it, "door doorway entrance"))
    };
    let is_portal = |object: &MapObject| object.values(CLASS).any(names::says_portal);
    if !part.has_unique_ids {
        return;
    }
    for object in part.objects.iter().filter(|it| is_door(it) || is_portal(it)) {
        for id in &object.references {
            let here = part.objects.iter().find(|other| other.id == *id);
            if here.is_none_or(|other| !is_portal(object) && is_door(other)) {
                part.doors.push(Door::of(object, None, Target::Id(id.clone())));
            }
        }
    }
}
