//! Finds what makes a level invalid, as far as that shows without working out its graph.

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
    let settings = level.settings();
    let waypoints = settings.waypoints.iter().map(|waypoint| waypoint.name.as_str()).collect();
    let mut check = Check { level, settings, waypoints, faults: Vec::new() };
    check.limits();
    if check.faults.is_empty() {
        check.captions();
        check.board();
        check.floor(glyphs);
        check.waypoints();
        check.rooms();
        check.links();
        check.portals();
        check.agents();
        check.expectations();
    }
    check.faults
}

struct Check<'a> {
    level: &'a Level,
    settings: &'a Settings,
    waypoints: HashSet<&'a str>,
    faults: Vec<Fault>,
}

impl Check<'_> {
    fn is_full(&self) -> bool {
        self.faults.len() >= LevelError::MOST
    }

    fn fault(&mut self, setting: &[&str], message: String, help: impl Into<String>) {
        if !self.is_full() {
            self.faults.push(Fault::new(setting, message, help));
        }
    }

    fn limits(&mut self) {
        let (mut waypoints, mut portals) = (
            ("waypoints", self.settings.waypoints.len(), Settings::MOST_WAYPOINTS, "20,000"),
            ("portals", self.settings.portals.len(), Settings::MOST_PORTALS, "10,000"),
        );
        // A game's objects and doors are not written by hand, and nothing is found for them unasked.
        if self.settings.game.is_some() {
            (waypoints.2, waypoints.3) = (1_000_000, "1,000,000");
            (portals.2, portals.3) = (1_000_000, "1,000,000");
        }
        let agents = ("agents", self.settings.agents.len(), Settings::MOST_AGENTS, "50,000");
        let expectations = ("expect", self.settings.expectations.len(), 1000, "1,000");
        let keys = self.settings.legend.all_keys().len();
        if keys > Keys::MOST {
            let message =
                format!("{keys} different keys are more than the limit of {}", Keys::MOST);
            self.fault(&["legend"], message, "let one key open several doors");
        }
        for (table, count, most, written) in [waypoints, agents, portals, expectations] {
            if count > most {
                self.fault(
                    &[table],
                    format!("{count} {table} are more than the limit of {written}"),
                    "split the level",
                );
            }
        }
    }

    /// Refuses what has no meaning on hexagons, and rules that a game's maps were not joined by.
    fn board(&mut self) {
        let (board, usual) = (self.settings.geometry, Geometry::default());
        let is_stale = |game: &Game| {
            game.pay != board.pay() && !game.edges.is_empty()
                || game.cells != board.cells() && (game.maps.len() > 1 || !game.warps.is_empty())
        };
        if self.settings.game.as_deref().is_some_and(is_stale) {
            let message = "the game's maps were joined under other rules of the board".to_owned();
            self.fault(
                &["map"],
                message,
                "write `cells` or `pay` into its settings, and open it again",
            );
        }
        if !board.cells().is_hex() {
            return;
        }
        let differs = [
            ("diagonals", board.diagonals() != usual.diagonals()),
            ("diagonal_cost", board.diagonal_cost() != usual.diagonal_cost()),
        ];
        for (key, _) in differs.into_iter().filter(|&(_, differs)| differs) {
            let message = GeometryError::NoDiagonals(key).to_string();
            self.fault(&["map", key], message, "each of the six steps is 1 long");
        }
        for (index, agent) in self.settings.agents.iter().enumerate().filter(|it| it.1.size > 1) {
            let message =
                format!("{} has a `size`, which has no meaning on hexagons", quoted(&agent.name));
            self.fault(
                &["agents", &index.to_string(), "size"],
                message,
                "hexagons make no square to stand on; leave it out",
            );
        }
    }

    fn captions(&mut self) {
        const MOST: usize = 12;
        const LONGEST: usize = 240;
        let captions = &self.settings.captions;
        if captions.len() > MOST {
            let message = format!("{} captions are more than the limit of {MOST}", captions.len());
            return self.fault(&["map", "captions"], message, "put the rest in comments");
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
            self.fault(&setting, format!("caption {} {flaw}", index + 1), help);
        }
    }

    fn floor(&mut self, glyphs: impl IntoIterator<Item = char>) {
        let settings = self.settings;
        let has_no_such_sides = |tile: Tile| {
            settings.geometry.cells().is_hex() && tile.barred() != 0 && !tile.is_shut()
        };
        for glyph in glyphs {
            let (flaw, help) = match settings.legend.tile(glyph) {
                None => ("has no meaning", "add it to the legend"),
                Some(tile) if has_no_such_sides(tile) => (
                    "has `no_entry` sides, and hexagons have no left, top, right or bottom",
                    "use a wall, or a portal that runs one way",
                ),
                Some(_) => continue,
            };
            self.fault(
                &["legend"],
                format!("the glyph {} {flaw}", quoted(&glyph.to_string())),
                help,
            );
        }
        for &door in &settings.locked {
            let tile = self.level.unlocked_tile(door);
            if self.inside(&["map", "locked"], "a door in `locked`", door)
                && tile.kind() != Kind::Door
            {
                self.fault(
                    &["map", "locked"],
                    format!("`locked` lists {}, which is {tile}", self.level.spot(door)),
                    "only a door, `+`, can be locked",
                );
            }
        }
        for label in &settings.labels {
            if label.cells().any(|(cell, _)| self.level.tile(cell) != Tile::FLOOR) {
                self.fault(
                    &[],
                    format!("the label {} is not on plain floor", quoted(&label.text)),
                    "move or remove it",
                );
            }
        }
        let tile_names = settings.legend.iter().filter_map(|(_, meaning)| meaning.name.as_ref());
        for name in settings
            .name
            .iter()
            .chain(tile_names)
            .chain(settings.legend.all_keys())
            .chain(settings.labels.iter().map(|label| &label.text))
        {
            self.name(&["map", "name"], name);
        }
    }

    fn name(&mut self, setting: &[&str], name: &str) {
        if name.trim().is_empty() || printable(name) != name {
            self.fault(
                setting,
                format!("the name {} is empty or not printable", quoted(name)),
                "choose another",
            );
        }
    }

    fn inside(&mut self, setting: &[&str], what: &str, cell: Cell) -> bool {
        let size = self.level.size();
        if !size.contains(cell) {
            let help = format!(
                "x runs from 0 to {} and y from 0 to {}",
                size.width() - 1,
                size.height() - 1
            );
            self.fault(
                setting,
                format!("{what} at {cell} is outside the grid, which is {size}"),
                help,
            );
        }
        size.contains(cell)
    }

    fn on_floor(&mut self, setting: &[&str], what: &str, cell: Cell, costs: &Costs) {
        let tile = self.level.unlocked_tile(cell);
        let is_open =
            tile.is_walkable() || costs.tile(self.level.plan().glyph(cell), tile).is_walkable();
        if self.inside(setting, what, cell) && !is_open {
            let article = if matches!(tile.kind(), Kind::Wall | Kind::Window) { "a " } else { "" };
            self.fault(
                setting,
                format!("{what} at {} is inside {article}{tile}", self.level.spot(cell)),
                "move it onto floor",
            );
        }
    }

    fn known_waypoint(&mut self, setting: &[&str], name: &str) {
        if !self.waypoints.contains(name) && !self.is_full() {
            let known = self.settings.waypoints.iter().map(|waypoint| waypoint.name.as_str());
            let advice = if self.waypoints.is_empty() {
                "draw it on the grid, or list it under [waypoints]".to_owned()
            } else {
                did_you_mean(name, known)
            };
            self.fault(
                setting,
                format!("unknown waypoint {} in [{}]", quoted(name), setting[0]),
                advice,
            );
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

    fn waypoints(&mut self) {
        let mut seen = HashSet::new();
        for waypoint in &self.settings.waypoints {
            let (setting, name) = (["waypoints", &waypoint.name], quoted(&waypoint.name));
            self.name(&setting, &waypoint.name);
            self.ranges(setting, waypoint);
            let what = format!("waypoint {name}");
            if waypoint.in_wall {
                self.inside(&setting, &what, waypoint.at);
            } else {
                self.on_floor(&setting, &what, waypoint.at, &Costs::default());
            }
            if !seen.insert(&waypoint.name) {
                self.fault(
                    &setting,
                    format!("two waypoints are named {name}"),
                    "choose another name",
                );
            }
            if Place::from(waypoint.name.as_str()).name().is_none() {
                self.fault(
                    &setting,
                    format!("the name {name} would be taken for a cell"),
                    "choose another name",
                );
            }
        }
    }

    fn rooms(&mut self) {
        let mut seen = HashSet::new();
        for room in &self.settings.rooms {
            let setting = ["rooms", &room.name];
            self.name(&setting, &room.name);
            self.known_waypoint(&setting, &room.waypoint);
            if !seen.insert(room.name.to_lowercase()) {
                self.fault(
                    &setting,
                    format!("two rooms are named {}", quoted(&room.name)),
                    "names of rooms ignore case; choose another",
                );
            }
        }
    }

    fn links(&mut self) {
        let mut lines = HashSet::new();
        for LinkLine { from, to } in &self.settings.links {
            self.known_waypoint(&["links", from], from);
            let (is_first_line, mut seen) = (lines.insert(from), HashSet::new());
            for (to, weight) in to {
                let setting = ["links", from, to];
                let link = || format!("the link from {} to {}", quoted(from), quoted(to));
                self.known_waypoint(&setting, to);
                if !(0.0..=LinkLine::HEAVIEST).contains(weight) {
                    self.fault(
                        &setting,
                        format!("the weight of {} is {weight}", link()),
                        "a weight is a number from 0 to 1,000,000,000",
                    );
                }
                if from == to {
                    self.fault(
                        &setting,
                        format!("{} leads nowhere", link()),
                        "remove it; to make walkers wait, give the waypoint a `pause`",
                    );
                } else if !seen.insert(to) || !is_first_line {
                    self.fault(
                        &setting,
                        format!("{} is written twice", link()),
                        "keep one line for each waypoint",
                    );
                }
            }
        }
        for route in &self.settings.routes {
            for (index, stop) in route.waypoints.iter().enumerate() {
                self.known_waypoint(&["routes", &route.from, &route.to, &index.to_string()], stop);
            }
        }
    }

    fn portals(&mut self) {
        for (index, portal) in self.settings.portals.iter().enumerate() {
            let index = index.to_string();
            self.ranges(["portals", &index], portal);
            for (key, end) in portal.ends() {
                let setting = ["portals", &index, key];
                match (end, end.name()) {
                    (&Place::Cell(cell), _) => _ = self.inside(&setting, "a portal's end", cell),
                    (_, Some(name)) if !name.is_empty() => self.known_waypoint(&setting, name),
                    _ => self.fault(
                        &setting,
                        format!("a portal has no `{key}`"),
                        format!("add `{key} = [x, y]`, or a waypoint's name"),
                    ),
                }
            }
        }
    }

    fn expectations(&mut self) {
        for (index, expectation) in self.settings.expectations.iter().enumerate() {
            let index = index.to_string();
            self.ranges(["expect", &index], expectation);
            if let Some((key, why)) = expectation.misfit() {
                let help = "write `route = [FROM, TO]` with `at_most`, `at_least` or `reachable`; or `unseen = true`";
                self.fault(&["expect", &index, key], format!("in [[expect]], `{key}` {why}"), help);
            }
        }
    }

    fn agents(&mut self) {
        let agents = &self.settings.agents;
        let names: HashSet<_> = agents.iter().map(|agent| &agent.name).collect();
        let mut seen = HashSet::new();
        for (index, agent) in agents.iter().enumerate() {
            let index = index.to_string();
            self.agent(&index, agent);
            if !seen.insert(&agent.name) {
                self.fault(
                    &["agents", &index, "name"],
                    format!("two agents are named {}", quoted(&agent.name)),
                    "choose another name",
                );
            }
            let setting = ["agents", &index, "hunts"];
            match &agent.hunts {
                Some(quarry) if *quarry == agent.name => self.fault(
                    &setting,
                    format!("{} hunts itself", quoted(quarry)),
                    "name another agent",
                ),
                Some(quarry) if !names.contains(quarry) && !self.is_full() => {
                    let advice =
                        did_you_mean(quarry, agents.iter().map(|agent| agent.name.as_str()));
                    self.fault(
                        &setting,
                        format!("`hunts` names the unknown agent {}", quoted(quarry)),
                        advice,
                    );
                }
                _ => {}
            }
        }
    }

    fn agent(&mut self, index: &str, agent: &AgentSpec) {
        let name = quoted(&agent.name);
        self.name(&["agents", index, "name"], &agent.name);
        self.ranges(["agents", index], agent);
        for (key, place) in agent.places() {
            match (key, place) {
                ("at", &Place::Cell(cell)) => {
                    self.on_floor(
                        &["agents", index, key],
                        &format!("agent {name}"),
                        cell,
                        &agent.costs,
                    );
                }
                (_, &Place::Cell(cell)) => {
                    _ = self.inside(
                        &["agents", index, key],
                        &format!("the `{key}` of {name}"),
                        cell,
                    );
                }
                _ => {}
            }
        }
        if agent.mode == Mode::Crowd && agent.size > 1 {
            let message = format!("{name} is in a crowd, where `size` must be 1");
            self.fault(&["agents", index, "size"], message, "give a big agent another `mode`");
        }
        if let Some(key) =
            agent.unfit_for_crowd().filter(|&key| agent.mode == Mode::Crowd && key != "size")
        {
            let message = format!("{name} is in a crowd, where `{key}` is not offered");
            self.fault(&["agents", index, key], message, "give it another `mode`, such as astar");
        }
        let legend = &self.settings.legend;
        for (glyph, _) in agent.costs.iter().filter(|&(glyph, _)| legend.tile(glyph).is_none()) {
            let message = format!(
                "`costs` of {name} has {}, which is no tile's glyph",
                quoted(&glyph.to_string())
            );
            self.fault(
                &["agents", index, "costs"],
                message,
                "write it as it is drawn, or add it to the legend",
            );
        }
        if agent.via.len() > AgentSpec::MOST_VIA {
            let message = format!(
                "`via` of {name} has more places than the limit of {}",
                AgentSpec::MOST_VIA
            );
            self.fault(
                &["agents", index, "via"],
                message,
                "make it a `patrol` with `repeat = \"once\"`",
            );
        }
        if agent.swing.amount > agent.speed {
            let message = format!("`swing.amount` of {name} is more than its `speed`");
            self.fault(
                &["agents", index, "swing", "amount"],
                message,
                "a speed can't swing below 0",
            );
        }
    }
}
