//! Takes a level's settings from the TOML after its grid.

use std::collections::HashSet;

use bungalow_core::grid::{Kind, Side, Tile};
use bungalow_core::level::{
    AgentSpec, Expectation, Fault, Fields, Legend, LevelError, LinkLine, Meaning, PinnedRoute,
    PortalSpec, RoomSpec, Settings, Value, WaypointSpec, choose, did_you_mean, quoted,
};
use toml_edit::{Item, Table, TableLike};

use super::value::of_item;

/// The newest format that this release reads, and the one that it writes.
pub(super) const VERSION: i32 = 1;
pub(super) const TABLES: [&str; 9] =
    ["map", "legend", "waypoints", "rooms", "links", "routes", "portals", "agents", "expect"];

/// The name of the agent in a table that is at this place in the list.
pub(super) fn agent_name(table: &dyn TableLike, index: usize) -> String {
    table
        .get("name")
        .and_then(|name| of_item(name).name().ok())
        .unwrap_or_else(|| format!("agent{}", index + 1))
}

pub(super) fn listed_tables(item: &Item) -> Vec<&dyn TableLike> {
    item.as_array_of_tables().into_iter().flatten().map(|table| table as &dyn TableLike).collect()
}

#[derive(Default)]
pub(super) struct Reader {
    pub(super) settings: Settings,
    pub(super) is_versioned: bool,
    /// The listed waypoints that have no `at`.
    pub(super) unplaced: HashSet<String>,
    pub(super) faults: Vec<Fault>,
}

impl Reader {
    /// Reads every table, unless the version is one that this release does not know.
    pub(super) fn of(document: &Table) -> Self {
        let mut reader = Self::default();
        if let Some(version) = document.get("map").and_then(|map| map.get("version")) {
            reader.version(version);
        }
        if reader.faults.is_empty() {
            document.iter().for_each(|(name, item)| reader.table(name, item));
        }
        reader
    }

    fn fault(&mut self, setting: &[&str], message: String, help: impl Into<String>) {
        if self.faults.len() < LevelError::MOST {
            self.faults.push(Fault::new(setting, message, help));
        }
    }

    /// A value as a setting needs it, or else a fault that shows an example.
    fn expect<T>(
        &mut self,
        setting: &[&str],
        value: Result<T, String>,
        example: &str,
    ) -> Option<T> {
        let name = quoted(&setting[1..].join("."));
        value
            .map_err(|expected| {
                self.fault(
                    setting,
                    format!("{name} in [{}] must be {expected}", setting[0]),
                    format!("for example: {example}"),
                );
            })
            .ok()
    }

    fn unknown_key(&mut self, setting: &[&str], known: &[&'static str]) {
        let key = setting[setting.len() - 1];
        self.fault(
            setting,
            format!("unknown key {} in [{}]", quoted(key), setting[0]),
            did_you_mean(key, known.iter().copied()),
        );
    }

    fn version(&mut self, item: &Item) {
        self.is_versioned = true;
        let version = self.expect(
            &["map", "version"],
            of_item(item).whole(1..=i32::MAX).map_err(|_| "a whole number from 1".to_owned()),
            "version = 1",
        );
        if let Some(version) = version.filter(|&version| version > VERSION) {
            let message = format!(
                "the file has format `version` {version}, and this bungalow reads up to {VERSION}"
            );
            self.fault(&["map", "version"], message, "upgrade bungalow");
        }
    }

    fn table(&mut self, name: &str, item: &Item) {
        let entry: fn(&mut Self, &str, &Item) = match name {
            "map" => Self::map,
            "legend" => Self::legend,
            "waypoints" => Self::waypoint,
            "rooms" => Self::room,
            "links" => Self::links,
            "routes" => Self::routes,
            "portals" => return self.list(name, item, Self::portal),
            "expect" => return self.list(name, item, Self::expectation),
            "agents" => return self.list(name, item, Self::agent),
            _ => {
                return self.fault(
                    &[name],
                    format!("unknown table {}", quoted(name)),
                    did_you_mean(name, TABLES),
                );
            }
        };
        match item.as_table_like() {
            Some(table) => table.iter().for_each(|(key, item)| entry(self, key, item)),
            None => self.fault(
                &[name],
                format!("`{name}` is one table"),
                format!("write [{name}], with one bracket"),
            ),
        }
    }

    fn list(&mut self, name: &str, item: &Item, entry: fn(&mut Self, usize, &dyn TableLike)) {
        if !item.is_array_of_tables() {
            let help = format!(
                "write [[{name}]], with two brackets, above each {}",
                name.trim_end_matches('s')
            );
            self.fault(&[name], format!("`{name}` is a list of tables"), help);
        }
        for (index, table) in listed_tables(item).into_iter().enumerate() {
            entry(self, index, table);
        }
    }

    fn map(&mut self, key: &str, item: &Item) {
        let (setting, value) = (["map", key], of_item(item));
        match key {
            "version" => {}
            "name" => {
                self.settings.name = self.expect(&setting, value.name(), "name = \"Two rooms\"");
            }
            "captions" => {
                let text = |it: &Value| match it {
                    Value::Text(text) => Ok(text.clone()),
                    _ => Err(String::new()),
                };
                let lines = value.list(text).map_err(|_| "a list of lines in quotes".to_owned());
                self.settings.captions =
                    self.expect(&setting, lines, "captions = [\"Press 2.\"]").unwrap_or_default();
            }
            "find" => {
                self.settings.find =
                    self.expect(&setting, value.flag(), "find = false").unwrap_or(true);
            }
            "locked" => {
                self.settings.locked = self
                    .expect(&setting, value.list(Value::cell), "locked = [[5, 2]]")
                    .into_iter()
                    .flatten()
                    .collect();
            }
            "diagonals" => {
                let rule = value
                    .name()
                    .ok()
                    .and_then(|word| word.parse().ok())
                    .ok_or_else(|| "one of: none, strict, loose, any".to_owned());
                self.settings.diagonals =
                    self.expect(&setting, rule, "diagonals = \"strict\"").unwrap_or_default();
            }
            _ => self.unknown_key(
                &setting,
                &["version", "name", "diagonals", "locked", "find", "captions"],
            ),
        }
    }

    fn legend(&mut self, key: &str, item: &Item) {
        let Ok(glyph) = key.parse::<char>() else {
            return self.fault(
                &["legend", key],
                format!("{} in [legend] is not one glyph", quoted(key)),
                "give each glyph a line of its own",
            );
        };
        let usual = Legend::usual(glyph).filter(|tile| !tile.is_opaque());
        let mut meaning = Meaning::from(usual.map_or(Kind::Floor, Tile::kind));
        let parts =
            item.as_table_like().map_or_else(|| vec![("kind", item)], |it| it.iter().collect());
        for (part, item) in parts {
            self.meaning(&["legend", key, part], &of_item(item), &mut meaning);
        }
        self.settings.legend.define(glyph, meaning);
    }

    /// Sets one part of a glyph's meaning.
    fn meaning(&mut self, setting: &[&str; 3], value: &Value, meaning: &mut Meaning) -> Option<()> {
        const KEYS: [&str; 7] = ["kind", "cost", "name", "no_entry", "opaque", "needs", "gives"];
        const EXAMPLE: &str = "\"~\" = { kind = \"floor\", cost = 3, name = \"rug\" }";
        let (tile, keys) = (meaning.tile, || value.one_or_more(Value::name));
        match setting[2] {
            "kind" => match value.name().unwrap_or_default().parse() {
                Ok(kind) => meaning.tile = tile.with_kind(kind),
                Err(error) => {
                    let message = format!("in [legend], {} has an {error}", quoted(setting[1]));
                    self.fault(setting, message, format!("for example: {EXAMPLE}"));
                }
            },
            "cost" => {
                let cost = self.expect(setting, value.number(0.01..=1000.0), EXAMPLE)?;
                meaning.tile = tile.with_cost(cost).ok()?;
            }
            "name" => meaning.name = self.expect(setting, value.name(), EXAMPLE),
            "no_entry" => {
                let sides = value.one_or_more(|value| {
                    let side = choose("side", &value.name()?, &Side::ALL, Side::name);
                    side.map_err(|_| "one of: left, right, top, bottom".to_owned())
                });
                for side in self.expect(setting, sides, "v = { no_entry = [\"bottom\"] }")? {
                    meaning.tile = meaning.tile.with_no_entry(side, true);
                }
            }
            "opaque" => {
                let is_opaque = self.expect(setting, value.flag(), "\"*\" = { opaque = true }")?;
                meaning.tile = tile.with_opaque(is_opaque);
            }
            "needs" => {
                let example = "D = { kind = \"door\", needs = \"brass\" }";
                meaning.needs = self.expect(setting, keys(), example)?;
            }
            "gives" => meaning.gives = self.expect(setting, keys(), "k = { gives = \"brass\" }")?,
            _ => self.unknown_key(setting, &KEYS),
        }
        Some(())
    }

    fn waypoint(&mut self, name: &str, item: &Item) {
        let mut waypoint = WaypointSpec::default();
        if let Some(table) = item.as_table_like() {
            self.fields(&["waypoints", name], "", table, &mut waypoint);
            self.unplaced.extend((!table.contains_key("at")).then(|| name.to_owned()));
        } else if let Some(at) =
            self.expect(&["waypoints", name], of_item(item).cell(), "door = [5, 2]")
        {
            waypoint.at = at;
        } else {
            return;
        }
        self.settings.waypoints.push(WaypointSpec { name: name.to_owned(), ..waypoint });
    }

    fn room(&mut self, name: &str, item: &Item) {
        let waypoint = of_item(item).name().map_err(|_| "the name of a waypoint".to_owned());
        let waypoint = self.expect(&["rooms", name], waypoint, "Hall = \"A\"");
        self.settings.rooms.extend(waypoint.map(|waypoint| RoomSpec::new(name, waypoint)));
    }

    fn links(&mut self, from: &str, item: &Item) {
        const EXAMPLE: &str = "A = { B = 1, C = 3 }";
        let table =
            item.as_table_like().ok_or_else(|| "a table of waypoints and weights".to_owned());
        let Some(table) = self.expect(&["links", from], table, EXAMPLE) else { return };
        let link = |(to, weight): (&str, &Item)| {
            let weight = of_item(weight)
                .number(0.0..=LinkLine::HEAVIEST)
                .map_err(|range| format!("a weight: {range}"));
            Some((to.to_owned(), self.expect(&["links", from, to], weight, EXAMPLE)?))
        };
        let to = table.iter().filter_map(link).collect();
        self.settings.links.push(LinkLine::new(from, to));
    }

    fn routes(&mut self, from: &str, item: &Item) {
        const EXAMPLE: &str = "Hall.Kitchen = [\"A\", \"B\"]";
        let table = item
            .as_table_like()
            .ok_or_else(|| "followed by a dot and the room that it leads to".to_owned());
        for (to, item) in
            self.expect(&["routes", from], table, EXAMPLE).into_iter().flat_map(TableLike::iter)
        {
            let waypoints =
                self.expect(&["routes", from, to], of_item(item).list(Value::name), EXAMPLE);
            self.settings
                .routes
                .extend(waypoints.map(|waypoints| PinnedRoute::new(from, to, waypoints)));
        }
    }

    fn portal(&mut self, index: usize, table: &dyn TableLike) {
        let mut portal = PortalSpec::default();
        self.fields(&["portals", &index.to_string()], "", table, &mut portal);
        self.settings.portals.push(portal);
    }

    fn expectation(&mut self, index: usize, table: &dyn TableLike) {
        let mut expectation = Expectation::default();
        self.fields(&["expect", &index.to_string()], "", table, &mut expectation);
        self.settings.expectations.push(expectation);
    }

    fn agent(&mut self, index: usize, table: &dyn TableLike) {
        let mut agent = AgentSpec { name: agent_name(table, index), ..AgentSpec::default() };
        self.fields(&["agents", &index.to_string()], "", table, &mut agent);
        self.settings.agents.push(agent);
    }

    fn fields<T: Fields>(
        &mut self,
        owner_key: &[&str],
        prefix: &str,
        table: &dyn TableLike,
        owner: &mut T,
    ) {
        for (key, item) in table.iter() {
            let key = format!("{prefix}{key}");
            let has_parts = T::FIELDS.iter().any(|field| {
                field.key().strip_prefix(&key).is_some_and(|rest| rest.starts_with('.'))
            });
            if let Some(table) = item.as_table_like().filter(|_| has_parts) {
                // A table switches its behaviour on, if it is one that has a switch.
                owner.set(&key, &true.into()).ok();
                self.fields(owner_key, &format!("{key}."), table, owner);
            } else if let Err(fault) = owner.set(&key, &of_item(item)) {
                let setting: Vec<_> = owner_key.iter().copied().chain(key.split('.')).collect();
                self.fault(&setting, fault.message, fault.help);
            }
        }
    }
}
