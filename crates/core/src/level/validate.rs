//! The rules that make a level valid, as far as they show without working out its graph.

use std::collections::HashSet;

use super::{
    AgentSpec, Costs, Fault, Fields, Game, Level, LevelError, LinkLine, Mode, Place, Plan,
    Settings, did_you_mean, printable, quoted,
};
use crate::grid::{Cell, Geometry, GeometryError, Keys, Kind, Tile};

impl Level {
    /// Puts a plan and its settings together.
    ///
    /// # Errors
    /// With what is wrong, such as a glyph without a meaning or a link to no waypoint.
    pub fn new(plan: Plan, mut settings: Settings) -> Result<Self, LevelError> {
        settings.name_cells();
        let level = Self { plan, settings };
        let glyphs = level.plan.census().into_iter().map(|(glyph, ..)| glyph);
        LevelError::check(faults(&level, glyphs))?;
        Ok(level)
    }
}

/// The faults of a level's settings, and of those glyphs of its plan that are given.
pub(super) fn faults(level: &Level, glyphs: impl IntoIterator<Item = char>) -> Vec<Fault> {
    let mut check = Validator::new(level);
    let settings = level.settings();
    limits(&mut check, settings);
    if check.faults.is_empty() {
        captions(&mut check, &settings.captions);
        rules_of_board(&mut check, settings);
        floor(&mut check, settings, glyphs);
        for table in [waypoints, rooms, links, portals, agents, expectations] {
            table(&mut check, settings);
        }
    }
    check.faults
}

/// Why a glyph can't be drawn.
pub(super) struct GlyphFlaw {
    /// What is wrong, in words that follow the glyph in a message.
    problem: &'static str,
    help: &'static str,
}

/// What keeps a glyph from being drawn under some settings, if anything does.
pub(super) fn glyph_flaw(settings: &Settings, glyph: char) -> Option<GlyphFlaw> {
    let Some(tile) = settings.legend.tile(glyph) else {
        return Some(GlyphFlaw { problem: "has no meaning", help: "add it to the legend" });
    };
    (settings.geometry.cells().is_hex() && tile.barred() != 0 && !tile.bars_all_sides()).then_some(
        GlyphFlaw {
            problem: "has `no_entry` sides, and hexagons have no left, top, right or bottom",
            help: "use a wall, or a portal that runs one way",
        },
    )
}

/// Collects a level's faults, with the tests that settings of all kinds share.
struct Validator<'a> {
    level: &'a Level,
    faults: Vec<Fault>,
    waypoints: HashSet<&'a str>,
}

impl<'a> Validator<'a> {
    fn new(level: &'a Level) -> Self {
        let waypoints = level.settings.waypoints.iter().map(|it| it.name.as_str()).collect();
        Self { level, faults: Vec::new(), waypoints }
    }

    const fn is_full(&self) -> bool {
        self.faults.len() >= LevelError::MAX_FAULTS
    }

    fn fault(&mut self, setting: &[&str], message: String, help: impl Into<String>) {
        if !self.is_full() {
            self.faults.push(Fault::new(setting, message, help));
        }
    }

    fn name(&mut self, setting: &[&str], name: &str) {
        if name.trim().is_empty() || printable(name) != name {
            let message = format!("the name {} is empty or not printable", quoted(name));
            self.fault(setting, message, "choose another");
        }
    }

    /// Reports a fault unless the cell is inside the grid, and returns whether it is.
    fn inside(&mut self, setting: &[&str], what: &str, cell: Cell) -> bool {
        let size = self.level.size();
        if !size.contains(cell) {
            let message = format!("{what} at {cell} is outside the grid, which is {size}");
            let (x, y) = (size.width() - 1, size.height() - 1);
            self.fault(setting, message, format!("x runs from 0 to {x} and y from 0 to {y}"));
        }
        size.contains(cell)
    }

    fn on_floor(&mut self, setting: &[&str], what: &str, cell: Cell, costs: &Costs) {
        let tile = self.level.unlocked_tile(cell);
        let is_open =
            tile.is_walkable() || costs.tile(self.level.plan().glyph(cell), tile).is_walkable();
        if self.inside(setting, what, cell) && !is_open {
            let article = if matches!(tile.kind(), Kind::Wall | Kind::Window) { "a " } else { "" };
            let message = format!("{what} at {} is inside {article}{tile}", self.level.spot(cell));
            self.fault(setting, message, "move it onto floor");
        }
    }

    fn known_waypoint(&mut self, setting: &[&str], name: &str) {
        if !self.waypoints.contains(name) && !self.is_full() {
            let advice = match &self.level.settings.waypoints[..] {
                [] => "draw it on the grid, or list it under [waypoints]".to_owned(),
                known => did_you_mean(name, known.iter().map(|it| it.name.as_str())),
            };
            let message = format!("unknown waypoint {} in [{}]", quoted(name), setting[0]);
            self.fault(setting, message, advice);
        }
    }

    /// Holds values that were set directly to the ranges that a file is held to.
    fn ranges<T: Fields>(&mut self, setting: [&str; 2], owner: &T) {
        let mut copy = T::default();
        for field in T::FIELDS {
            if let Some(Err(fault)) = field.get(owner).map(|value| copy.set(field.key(), &value)) {
                let keys: Vec<_> = setting.into_iter().chain(field.key().split('.')).collect();
                self.fault(&keys, fault.message, fault.help);
            }
        }
    }
}

fn limits(check: &mut Validator<'_>, settings: &Settings) {
    let keys = settings.legend.all_keys().len();
    if keys > Keys::MAX_COUNT {
        let message =
            format!("{keys} different keys are more than the limit of {}", Keys::MAX_COUNT);
        check.fault(&["legend"], message, "let one key open several doors");
    }
    // A game's waypoints and portals are not written by hand, and nothing is found for them
    // unasked, so their limits are higher.
    let or_in_game = |most| if settings.game.is_some() { (1_000_000, "1,000,000") } else { most };
    for (table, count, (most, written)) in [
        ("waypoints", settings.waypoints.len(), or_in_game((Settings::MAX_WAYPOINTS, "20,000"))),
        ("agents", settings.agents.len(), (Settings::MAX_AGENTS, "50,000")),
        ("portals", settings.portals.len(), or_in_game((10_000, "10,000"))),
        ("expect", settings.expectations.len(), (1000, "1,000")),
    ] {
        if count > most {
            let message = format!("{count} {table} are more than the limit of {written}");
            check.fault(&[table], message, "split the level");
        }
    }
}

fn captions(check: &mut Validator<'_>, captions: &[String]) {
    const MAX_CAPTIONS: usize = 12;
    const LONGEST: usize = 240;
    if captions.len() > MAX_CAPTIONS {
        let message =
            format!("{} captions are more than the limit of {MAX_CAPTIONS}", captions.len());
        return check.fault(&["map", "captions"], message, "put the rest in comments");
    }
    for (index, text) in captions.iter().enumerate() {
        let (flaw, help) = if text.chars().count() > LONGEST {
            (format!("is longer than the limit of {LONGEST} characters"), "make two of it")
        } else if text.trim().is_empty() || printable(text) != *text {
            ("is empty or not printable".to_owned(), "write it as one line of plain text")
        } else {
            continue;
        };
        let setting = ["map", "captions", &index.to_string()];
        check.fault(&setting, format!("caption {} {flaw}", index + 1), help);
    }
}

/// Refuses settings that have no meaning on hexagons, and a `cells` or `pay` other than the one
/// that a game's maps were joined under.
fn rules_of_board(check: &mut Validator<'_>, settings: &Settings) {
    let (geometry, usual) = (settings.geometry, Geometry::default());
    let is_stale = |game: &Game| {
        game.pay != geometry.pay() && !game.edges.is_empty()
            || game.cells != geometry.cells() && (game.maps.len() > 1 || !game.warps.is_empty())
    };
    if settings.game.as_deref().is_some_and(is_stale) {
        let message = "the game's maps were joined under other rules of the board".to_owned();
        let help = "write `cells` or `pay` into its settings, and open it again";
        check.fault(&["map"], message, help);
    }
    if !geometry.cells().is_hex() {
        return;
    }
    let differs = [
        ("diagonals", geometry.diagonals() != usual.diagonals()),
        ("diagonal_cost", geometry.diagonal_cost() != usual.diagonal_cost()),
    ];
    for (key, _) in differs.into_iter().filter(|&(_, differs)| differs) {
        let message = GeometryError::NoDiagonals(key).to_string();
        check.fault(&["map", key], message, "each of the six steps is 1 long");
    }
    for (index, agent) in settings.agents.iter().enumerate().filter(|it| it.1.size > 1) {
        let name = quoted(&agent.name);
        let message = format!("{name} has a `size`, which has no meaning on hexagons");
        let help = "hexagons make no square to stand on; leave it out";
        check.fault(&["agents", &index.to_string(), "size"], message, help);
    }
}

fn floor(check: &mut Validator<'_>, settings: &Settings, glyphs: impl IntoIterator<Item = char>) {
    for glyph in glyphs {
        if let Some(GlyphFlaw { problem, help }) = glyph_flaw(settings, glyph) {
            let message = format!("the glyph {} {problem}", quoted(&glyph.to_string()));
            check.fault(&["legend"], message, help);
        }
    }
    for &door in &settings.locked {
        let (setting, tile) = (["map", "locked"], check.level.unlocked_tile(door));
        if check.inside(&setting, "a door in `locked`", door) && tile.kind() != Kind::Door {
            let message = format!("`locked` lists {}, which is {tile}", settings.spot(door));
            check.fault(&setting, message, "only a door, `+`, can be locked");
        }
    }
    for label in &settings.labels {
        if label.cells().any(|(cell, _)| check.level.tile(cell) != Tile::FLOOR) {
            let message = format!("the label {} is not on plain floor", quoted(&label.text));
            check.fault(&[], message, "move or remove it");
        }
    }
    let tiles = settings.legend.iter().filter_map(|(_, meaning)| meaning.name.as_ref());
    let labels = settings.labels.iter().map(|label| &label.text);
    for name in settings.name.iter().chain(tiles).chain(settings.legend.all_keys()).chain(labels) {
        check.name(&["map", "name"], name);
    }
}

fn waypoints(check: &mut Validator<'_>, settings: &Settings) {
    let mut seen = HashSet::new();
    for waypoint in &settings.waypoints {
        let (setting, name) = (["waypoints", &waypoint.name], quoted(&waypoint.name));
        check.name(&setting, &waypoint.name);
        check.ranges(setting, waypoint);
        let what = format!("waypoint {name}");
        if waypoint.in_wall {
            check.inside(&setting, &what, waypoint.at);
        } else {
            check.on_floor(&setting, &what, waypoint.at, &Costs::default());
        }
        if !seen.insert(&waypoint.name) {
            check.fault(&setting, format!("two waypoints are named {name}"), "choose another name");
        }
        if Place::from(waypoint.name.as_str()).name().is_none() {
            let message = format!("the name {name} would be taken for a cell");
            check.fault(&setting, message, "choose another name");
        }
    }
}

fn rooms(check: &mut Validator<'_>, settings: &Settings) {
    let mut seen = HashSet::new();
    for room in &settings.rooms {
        let setting = ["rooms", &room.name];
        check.name(&setting, &room.name);
        check.known_waypoint(&setting, &room.waypoint);
        if !seen.insert(room.name.to_lowercase()) {
            let message = format!("two rooms are named {}", quoted(&room.name));
            check.fault(&setting, message, "names of rooms ignore case; choose another");
        }
    }
}

fn links(check: &mut Validator<'_>, settings: &Settings) {
    let mut lines = HashSet::new();
    for LinkLine { from, to } in &settings.links {
        check.known_waypoint(&["links", from], from);
        let (is_first_line, mut seen) = (lines.insert(from), HashSet::new());
        for (to, weight) in to {
            let setting = ["links", from, to];
            let link = || format!("the link from {} to {}", quoted(from), quoted(to));
            check.known_waypoint(&setting, to);
            if !(0.0..=LinkLine::MAX_WEIGHT).contains(weight) {
                let help = "a weight is a number from 0 to 1,000,000,000";
                check.fault(&setting, format!("the weight of {} is {weight}", link()), help);
            }
            if from == to {
                let help = "remove it; to make walkers wait, give the waypoint a `pause`";
                check.fault(&setting, format!("{} leads nowhere", link()), help);
            } else if !seen.insert(to) || !is_first_line {
                let help = "keep one line for each waypoint";
                check.fault(&setting, format!("{} is written twice", link()), help);
            }
        }
    }
    for route in &settings.routes {
        for (index, stop) in route.waypoints.iter().enumerate() {
            check.known_waypoint(&["routes", &route.from, &route.to, &index.to_string()], stop);
        }
    }
}

fn portals(check: &mut Validator<'_>, settings: &Settings) {
    for (index, portal) in settings.portals.iter().enumerate() {
        let index = index.to_string();
        check.ranges(["portals", &index], portal);
        for (key, end) in [("from", &portal.from), ("to", &portal.to)] {
            let setting = ["portals", &index, key];
            match end {
                &Place::Cell(cell) => _ = check.inside(&setting, "a portal's end", cell),
                Place::Named(name) | Place::Room(name) if !name.is_empty() => {
                    check.known_waypoint(&setting, name);
                }
                _ => {
                    let help = format!("add `{key} = [x, y]`, or a waypoint's name");
                    check.fault(&setting, format!("a portal has no `{key}`"), help);
                }
            }
        }
    }
}

fn expectations(check: &mut Validator<'_>, settings: &Settings) {
    for (index, expectation) in settings.expectations.iter().enumerate() {
        let index = index.to_string();
        check.ranges(["expect", &index], expectation);
        if let Some((key, why)) = expectation.conflicting_key() {
            let help = "write `route = [FROM, TO]` with `at_most`, `at_least` or `reachable`; or `unseen = true`";
            check.fault(&["expect", &index, key], format!("in [[expect]], `{key}` {why}"), help);
        }
    }
}

fn agents(check: &mut Validator<'_>, settings: &Settings) {
    let names = || settings.agents.iter().map(|agent| agent.name.as_str());
    let (known, mut seen) = (names().collect::<HashSet<_>>(), HashSet::new());
    for (index, spec) in settings.agents.iter().enumerate() {
        let index = index.to_string();
        agent(check, &index, spec);
        if !seen.insert(&spec.name) {
            let message = format!("two agents are named {}", quoted(&spec.name));
            check.fault(&["agents", &index, "name"], message, "choose another name");
        }
        let Some(quarry) = &spec.hunts else { continue };
        let setting = ["agents", &index, "hunts"];
        if *quarry == spec.name {
            check.fault(&setting, format!("{} hunts itself", quoted(quarry)), "name another agent");
        } else if !known.contains(quarry.as_str()) && !check.is_full() {
            let message = format!("`hunts` names the unknown agent {}", quoted(quarry));
            check.fault(&setting, message, did_you_mean(quarry, names()));
        }
    }
}

fn agent(check: &mut Validator<'_>, index: &str, agent: &AgentSpec) {
    let name = quoted(&agent.name);
    let setting = |key| ["agents", index, key];
    check.name(&setting("name"), &agent.name);
    check.ranges(["agents", index], agent);
    for (key, place) in agent.places() {
        let &Place::Cell(cell) = place else { continue };
        if key == "at" {
            check.on_floor(&setting(key), &format!("agent {name}"), cell, &agent.costs);
        } else {
            check.inside(&setting(key), &format!("the `{key}` of {name}"), cell);
        }
    }
    if let Some(key) = agent.unfit_for_crowd().filter(|_| agent.mode == Mode::Crowd) {
        let rule = if key == "size" { "must be 1" } else { "is not offered" };
        let message = format!("{name} is in a crowd, where `{key}` {rule}");
        check.fault(&setting(key), message, "give it another `mode`, such as astar");
    }
    let legend = &check.level.settings.legend;
    for (glyph, _) in agent.costs.iter().filter(|&(glyph, _)| legend.tile(glyph).is_none()) {
        let glyph = quoted(&glyph.to_string());
        let message = format!("`costs` of {name} has {glyph}, which is no tile's glyph");
        check.fault(&setting("costs"), message, "write it as it is drawn, or add it to the legend");
    }
    if agent.via.len() > AgentSpec::MAX_VIA {
        let most = AgentSpec::MAX_VIA;
        let message = format!("`via` of {name} has more places than the limit of {most}");
        check.fault(&setting("via"), message, "make it a `patrol` with `repeat = \"once\"`");
    }
    if agent.swing.amount > agent.speed {
        let message = format!("`swing.amount` of {name} is more than its `speed`");
        check.fault(&["agents", index, "swing", "amount"], message, "a speed can't swing below 0");
    }
}
