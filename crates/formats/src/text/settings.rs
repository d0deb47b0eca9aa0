//! Takes a level's settings from the TOML after its grid.

use std::collections::{HashMap, HashSet};

use bungalow_core::analysis::Code;
use bungalow_core::grid::{Cell, Cells, Diagonals, Kind, Pay, Side, Tile};
use bungalow_core::level::{
    AgentSpec, Allowed, Expectation, Fault, Fields, Game, Legend, LevelError, LinkLine, Meaning,
    PinnedRoute, Place, PortalSpec, RoomSpec, Settings, Value, WaypointSpec, did_you_mean, quoted,
};
use toml_edit::{ArrayOfTables, Item, Table, TableLike};

use super::value::of_item;
use crate::board::BoardRules;

pub(super) const MAP_KEYS: &[&str] = &[
    "version",
    "name",
    "cells",
    "diagonals",
    "diagonal_cost",
    "pay",
    "locked",
    "find",
    "captions",
];

/// The newest format that this release reads, and the one that it writes.
pub(super) const VERSION: i32 = 1;
pub(super) const TABLES: [&str; 12] = [
    "map",
    "legend",
    "waypoints",
    "rooms",
    "links",
    "routes",
    "portals",
    "agents",
    "expect",
    "allow",
    "source",
    "warps",
];

/// The name of the agent in the `[[agents]]` table at `index`. It is `agent1`, `agent2`… if the
/// table gives none.
pub(super) fn agent_name(table: &dyn TableLike, index: usize) -> String {
    let name = table.get("name").and_then(|name| of_item(name).name().ok());
    name.unwrap_or_else(|| format!("agent{}", index + 1))
}

/// The fault for a setting whose last key is not among the `known` ones.
pub(super) fn unknown_key(setting: &[&str], known: &[&str]) -> Fault {
    let key = setting[setting.len() - 1];
    let message = format!("unknown key {} in [{}]", quoted(key), setting[0]);
    Fault::new(setting, message, did_you_mean(key, known.iter().copied()))
}

/// An item as the table `[name]`, or a fault if it is anything else.
pub(super) fn one_table<'i>(name: &str, item: &'i Item) -> Result<&'i dyn TableLike, Fault> {
    let help = format!("write [{name}], with one bracket");
    item.as_table_like().ok_or_else(|| Fault::new(&[name], format!("`{name}` is one table"), help))
}

/// An item as the list of tables `[[name]]`, or a fault if it is anything else.
pub(super) fn listed_tables<'i>(name: &str, item: &'i Item) -> Result<&'i ArrayOfTables, Fault> {
    let message = format!("`{name}` is a list of tables");
    let help =
        format!("write [[{name}]], with two brackets, above each {}", name.trim_end_matches('s'));
    item.as_array_of_tables().ok_or_else(|| Fault::new(&[name], message, help))
}

/// The settings read from a file's TOML, with the faults found in them.
#[derive(Default)]
pub(super) struct Tables<'a> {
    /// The game that the settings apply to, if the file has no grid.
    game: Option<&'a Game>,
    /// The `[legend]` of a game's settings, whose keys are the game's own names and values.
    pub(super) values: Vec<(String, Meaning)>,
    pub(super) settings: Settings,
    pub(super) is_versioned: bool,
    /// The board's rules from `[map]`, which have not yet been applied to `settings`.
    pub(super) rules: BoardRules,
    /// The listed waypoints that have no `at`.
    unplaced: HashSet<String>,
    pub(super) faults: Vec<Fault>,
}

impl<'a> Tables<'a> {
    /// Reads every table, unless the version is one that this release does not know.
    pub(super) fn read(document: &Table, game: Option<&'a Game>) -> Result<Self, Fault> {
        let mut tables = Self { game, ..Self::default() };
        if let Some(version) = document.get("map").and_then(|map| map.get("version")) {
            tables.version(version);
        }
        if let Some(fault) = tables.faults.pop() {
            return Err(fault);
        }
        document.iter().for_each(|(name, item)| tables.table(name, item));
        Ok(tables)
    }

    /// Merges the listed waypoints into `all`, which are the drawn ones or the game's. A listed
    /// waypoint with no `at` keeps the position from `all`. One with an `at` replaces the game's,
    /// but must agree with a drawn one.
    pub(super) fn add_waypoints(&mut self, mut all: Vec<WaypointSpec>) {
        let listed = std::mem::take(&mut self.settings.waypoints);
        if listed.is_empty() {
            self.settings.waypoints = all;
            return;
        }
        let numbers: HashMap<_, usize> = all.iter().map(|it| it.name.clone()).zip(0..).collect();
        for waypoint in listed {
            let (setting, name) = (["waypoints", &waypoint.name], quoted(&waypoint.name));
            let has_at = !self.unplaced.contains(&waypoint.name);
            match numbers.get(&waypoint.name).map(|&index| &mut all[index]) {
                Some(own) if !has_at => {
                    let in_wall = own.in_wall || waypoint.in_wall;
                    *own = WaypointSpec { at: own.at, in_wall, ..waypoint };
                }
                Some(own) if self.game.is_some() || own.at == waypoint.at => *own = waypoint,
                Some(WaypointSpec { at, .. }) => {
                    let message =
                        format!("waypoint {name} is drawn at {at} and listed at {}", waypoint.at);
                    self.fault(&setting, message, "keep one of the two");
                }
                None if has_at => all.push(waypoint),
                None if self.game.is_some() => {
                    let message = format!("waypoint {name} is not the game's, and has no `at`");
                    self.fault(&setting, message, "add an `at`");
                }
                None => {
                    let message = format!("waypoint {name} is not drawn and has no `at`");
                    self.fault(&setting, message, "add `at = [x, y]`, or draw it on the grid");
                }
            }
        }
        self.settings.waypoints = all;
    }

    /// Joins the `@` that is drawn at a cell to any agent that is listed as `you`.
    pub(super) fn add_you(&mut self, at: Cell) {
        let agents = &mut self.settings.agents;
        let Some(index) = agents.iter().position(|agent| agent.name == AgentSpec::YOU) else {
            return agents.insert(0, AgentSpec::new(AgentSpec::YOU, at));
        };
        if *agents[index].at.get_or_insert(at.into()) != at.into() {
            let message = format!("`you` has an `at`, and is also drawn as `@` at {at}");
            self.fault(&["agents", &index.to_string(), "at"], message, "keep one of the two");
        }
    }

    fn fault(&mut self, setting: &[&str], message: String, help: impl Into<String>) {
        if self.faults.len() < LevelError::MAX_FAULTS {
            self.faults.push(Fault::new(setting, message, help));
        }
    }

    /// Unwraps a converted value. If the conversion failed, records a fault that says what was
    /// expected and shows `example`.
    fn expect<T>(
        &mut self,
        setting: &[&str],
        value: Result<T, String>,
        example: &str,
    ) -> Option<T> {
        let name = quoted(&setting[1..].join("."));
        let help = format!("for example: {example}");
        let message = |expected| format!("{name} in [{}] must be {expected}", setting[0]);
        value.map_err(|expected| self.fault(setting, message(expected), help)).ok()
    }

    fn unknown_key(&mut self, setting: &[&str], known: &[&str]) {
        let Fault { message, help, .. } = unknown_key(setting, known);
        self.fault(setting, message, help);
    }

    fn version(&mut self, item: &Item) {
        self.is_versioned = true;
        let version = of_item(item).whole(1..=i32::MAX).map_err(|_| "a whole number from 1".into());
        let version = self.expect(&["map", "version"], version, "version = 1");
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
            "portals" | "expect" | "agents" | "allow" => return self.list(name, item),
            "source" | "warps" if self.game.is_some() => return,
            "source" | "warps" => {
                let message =
                    format!("`{name}` is for settings over a game, and this file has a grid");
                return self.fault(&[name], message, "remove the grid, or this table");
            }
            _ => {
                let message = format!("unknown table {}", quoted(name));
                return self.fault(&[name], message, did_you_mean(name, TABLES));
            }
        };
        match one_table(name, item) {
            Ok(table) => table.iter().for_each(|(key, item)| entry(self, key, item)),
            Err(fault) => self.faults.push(fault),
        }
    }

    fn list(&mut self, name: &str, item: &Item) {
        let tables = match listed_tables(name, item) {
            Ok(tables) => tables,
            Err(fault) => return self.faults.push(fault),
        };
        for (index, table) in tables.iter().enumerate() {
            let setting = [name, &index.to_string()];
            match name {
                "portals" => {
                    let portal = self.fields(&setting, "", table, PortalSpec::default());
                    self.settings.portals.push(portal);
                }
                "expect" => {
                    let expectation = self.fields(&setting, "", table, Expectation::default());
                    self.settings.expectations.push(expectation);
                }
                "agents" => {
                    let agent = AgentSpec { name: agent_name(table, index), ..Default::default() };
                    let agent = self.fields(&setting, "", table, agent);
                    self.settings.agents.push(agent);
                }
                _ => self.allowed(setting[1], table),
            }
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
                let doors =
                    self.expect(&setting, value.list(|it| self.cell(it)), "locked = [[5, 2]]");
                self.settings.locked = doors.into_iter().flatten().collect();
            }
            "cells" => {
                let cells = value.one_of(Cells::ALL, Cells::name);
                self.rules.cells = self.expect(&setting, cells, "cells = \"hex-odd-rows\"");
            }
            "diagonals" => {
                let rule = value.one_of(Diagonals::ALL, Diagonals::name);
                self.rules.diagonals = self.expect(&setting, rule, "diagonals = \"strict\"");
            }
            "pay" => {
                let pay = value.one_of(Pay::ALL, Pay::name);
                self.rules.pay = self.expect(&setting, pay, "pay = \"entering\"");
            }
            "diagonal_cost" => {
                self.rules.diagonal_cost =
                    self.expect(&setting, value.number(1.0..=2.0), "diagonal_cost = 1.5");
            }
            _ => self.unknown_key(&setting, MAP_KEYS),
        }
    }

    fn legend(&mut self, key: &str, item: &Item) {
        let glyph = key.parse::<char>().ok().filter(|_| self.game.is_none());
        if glyph.is_none() && self.game.is_none() {
            let message = format!("{} in [legend] is not one glyph", quoted(key));
            return self.fault(&["legend", key], message, "give each glyph a line of its own");
        }
        let usual = glyph.and_then(Legend::usual).filter(|tile| !tile.is_opaque());
        let mut meaning = Meaning::from(usual.map_or(Kind::Floor, Tile::kind));
        let parts =
            item.as_table_like().map_or_else(|| vec![("kind", item)], |it| it.iter().collect());
        for (part, item) in parts {
            self.meaning(&["legend", key, part], &of_item(item), &mut meaning);
        }
        match glyph {
            Some(glyph) => self.settings.legend.define(glyph, meaning),
            None => self.values.push((key.to_owned(), meaning)),
        }
    }

    /// Sets one part of a glyph's meaning.
    fn meaning(&mut self, setting: &[&str; 3], value: &Value, meaning: &mut Meaning) -> Option<()> {
        const KEYS: [&str; 7] = ["kind", "cost", "name", "no_entry", "opaque", "needs", "gives"];
        const EXAMPLE: &str = "\"~\" = { kind = \"floor\", cost = 3, name = \"rug\" }";
        let tile = meaning.tile;
        let keys = || value.one_or_more(Value::name);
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
                let all = [Side::Left, Side::Right, Side::Top, Side::Bottom];
                let sides = value.one_or_more(|value| value.one_of(&all, Side::name));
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
            waypoint = self.fields(&["waypoints", name], "", table, waypoint);
            self.unplaced.extend((!table.contains_key("at")).then(|| name.to_owned()));
        } else {
            let example =
                if self.has_several_maps() { "door = \"town:5,2\"" } else { "door = [5, 2]" };
            let at = self.expect(&["waypoints", name], self.cell(&of_item(item)), example);
            let Some(at) = at else { return };
            waypoint.at = at;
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
                .number(0.0..=LinkLine::MAX_WEIGHT)
                .map_err(|range| format!("a weight: {range}"));
            Some((to.to_owned(), self.expect(&["links", from, to], weight, EXAMPLE)?))
        };
        let to = table.iter().filter_map(link).collect();
        self.settings.links.push(LinkLine::new(from, to));
    }

    fn routes(&mut self, from: &str, item: &Item) {
        const EXAMPLE: &str = "Hall.Kitchen = [\"A\", \"B\"]";
        let expected = || "followed by a dot and the room that it leads to".to_owned();
        let table =
            self.expect(&["routes", from], item.as_table_like().ok_or_else(expected), EXAMPLE);
        for (to, item) in table.into_iter().flat_map(TableLike::iter) {
            let way = self.expect(&["routes", from, to], of_item(item).list(Value::name), EXAMPLE);
            let route = |waypoints| PinnedRoute { from: from.into(), to: to.into(), waypoints };
            self.settings.routes.extend(way.map(route));
        }
    }

    fn allowed(&mut self, index: &str, table: &dyn TableLike) {
        let allowed = self.fields(&["allow", index], "", table, Allowed::default());
        let codes: Vec<_> = Code::ALL.iter().map(Code::to_string).collect();
        if !codes.contains(&allowed.code) {
            let message = match allowed.code.as_str() {
                "" => "this [[allow]] has no `code`".to_owned(),
                code => format!("no finding has the code {}", quoted(code)),
            };
            let advice = did_you_mean(&allowed.code, codes.iter().map(String::as_str));
            self.fault(&["allow", index, "code"], message, advice);
        }
        self.settings.allowed.push(allowed);
    }

    fn has_several_maps(&self) -> bool {
        self.game.is_some_and(Game::has_several_maps)
    }

    /// The level's cell for `[x, y]`, or in a game for `MAP:x,y`.
    fn cell(&self, value: &Value) -> Result<Cell, String> {
        let spot = value.name().ok().and_then(|text| self.game?.parse_spot(&text));
        match spot {
            Some((map, own)) if map.area().size().contains(own) => Ok(map.in_level(own)),
            Some((map, _)) => {
                Err(format!("inside {}, which is {}x{}", map.name, map.width, map.height))
            }
            None if self.has_several_maps() => {
                Err("a cell of one of the game's maps, as \"MAP:x,y\"".to_owned())
            }
            None => value.cell(),
        }
    }

    /// Converts a field's value for the level. In a game, a waypoint's or a portal's `MAP:x,y`
    /// becomes a cell of the whole level. Other places stay as written, but a bare cell is refused
    /// if there are several maps.
    fn in_level(&self, table: &str, key: &str, value: Value) -> Result<Value, Fault> {
        fn has_cell(value: &Value) -> bool {
            match value {
                Value::List(items) => value.cell().is_ok() || items.iter().any(has_cell),
                Value::Text(text) => Place::from(text.as_str()).name().is_none(),
                _ => false,
            }
        }
        let Some(game) = self.game else { return Ok(value) };
        let is_spot = value.name().is_ok_and(|text| game.parse_spot(&text).is_some());
        let is_cell = match (table, key) {
            ("waypoints", "at") => true,
            ("portals", "from" | "to") => is_spot || has_cell(&value),
            ("agents", "at" | "goal" | "via" | "patrol") | ("expect", "route") => {
                game.has_several_maps() && has_cell(&value)
            }
            _ => false,
        };
        if !is_cell {
            return Ok(value);
        }
        self.cell(&value).map(Value::from).map_err(|expected| {
            Fault::new(&[key], format!("`{key}` must be {expected}"), "for example: \"town:4,4\"")
        })
    }

    /// Sets the fields of `owner` from a table, and returns it. In a sub-table, `prefix` is the
    /// path to it, such as `fire.`.
    fn fields<T: Fields>(
        &mut self,
        owner_key: &[&str],
        prefix: &str,
        table: &dyn TableLike,
        mut owner: T,
    ) -> T {
        for (key, item) in table.iter() {
            let key = format!("{prefix}{key}");
            let has_parts = T::FIELDS.iter().any(|field| {
                field.key().strip_prefix(&key).is_some_and(|rest| rest.starts_with('.'))
            });
            if let Some(table) = item.as_table_like().filter(|_| has_parts) {
                // Writing a sub-table turns on the flag of the same name, if there is one.
                owner.set(&key, &true.into()).ok();
                owner = self.fields(owner_key, &format!("{key}."), table, owner);
            } else if let Err(fault) =
                self.in_level(owner_key[0], &key, of_item(item)).and_then(|it| owner.set(&key, &it))
            {
                let setting: Vec<_> = owner_key.iter().copied().chain(key.split('.')).collect();
                self.fault(&setting, fault.message, fault.help);
            }
        }
        owner
    }
}
