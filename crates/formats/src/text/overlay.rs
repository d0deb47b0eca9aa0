//! A settings file for an imported game: applies it to the game's own level, and saves edits back
//! as differences from that level.

use std::collections::HashMap;

use bungalow_core::grid::Geometry;
use bungalow_core::level::{
    Fault, Game, Legend, Level, Meaning, Place, Settings, Value, WaypointSpec,
};
use toml_edit::InlineTable;

use super::frame::is_comment;
use super::marks::Marks;
use super::patch::{self, one_or_more, tables_of};
use super::settings::Tables;
use super::source::SourceSpec;
use super::value::to_toml;
use super::written::SettingsText;
use crate::board::BoardRules;
use crate::error::Problems;
use crate::reading::GameBase;
use crate::{Problem, ReadOptions, Result, WriteError};

/// Whether a text is a settings file for a game: it has no grid, and has `[source]` or `[[warps]]`.
pub(crate) fn is_overlay(text: &str) -> bool {
    let is_remark = |line: &&str| line.trim().is_empty() || is_comment(line);
    let mut lines = text.lines().skip_while(is_remark).map(str::trim).peekable();
    let is_ours = |line: &str| {
        let name = line.split('#').next().unwrap_or(line).trim_matches(['[', ']', ' ', '\t']);
        line.starts_with('[') && matches!(name, "source" | "warps")
    };
    lines.peek().is_some_and(|line| line.starts_with('[')) && lines.any(is_ours)
}

/// A parsed settings file that has no grid, and applies to another tool's files.
pub(crate) struct Overlay<'a> {
    written: SettingsText<'a>,
    rules: BoardRules,
    /// The `[legend]` entries. In an overlay their keys are the game's own names and values, and
    /// not glyphs.
    pub(crate) values: Vec<(String, Meaning)>,
    pub(crate) source: SourceSpec,
}

impl<'a> Overlay<'a> {
    /// Reads the settings that are needed to load the game. Places are resolved later, by
    /// [`Self::level`], once its maps are known.
    pub(crate) fn read(text: &'a str) -> Result<Self, Problems> {
        let written = SettingsText::parse(text, 0..text.len())?;
        let Tables { rules, values, .. } = written.tables(Some(&Game::default()))?;
        let source = SourceSpec::of(&written.document).map_err(|fault| written.problem(&fault))?;
        Ok(Self { written, rules, values, source })
    }

    /// The game's `own` geometry, overridden by these settings and then by the rules `given` as
    /// options.
    pub(crate) fn geometry(&self, own: Geometry, given: BoardRules) -> Result<Geometry> {
        self.written.geometry(own, self.rules, given)
    }

    /// Turns a fault into a problem that points at its setting.
    pub(crate) fn problem(&self, fault: &Fault) -> Problem {
        self.written.problem(fault)
    }

    /// The game's level with these settings applied. A waypoint or an agent in the settings
    /// replaces the game's one of the same name.
    pub(crate) fn level(&self, base: &GameBase, rules: BoardRules) -> Result<Level, Problems> {
        let theirs = base.settings.clone();
        let geometry = self.geometry(theirs.geometry, rules)?;
        let mut tables = self.written.tables(Some(&base.game))?;
        tables.add_waypoints(theirs.waypoints);
        if !tables.faults.is_empty() {
            return Err(Problems(self.written.problems(&tables.faults)));
        }
        let mut settings = Settings { geometry, legend: theirs.legend, ..tables.settings };
        settings.name = settings.name.or(theirs.name);
        settings.locked.extend(theirs.locked);
        settings.portals.splice(..0, theirs.portals);
        let is_own = |name: &str| settings.agents.iter().any(|agent| agent.name == name);
        let agents: Vec<_> = theirs.agents.into_iter().filter(|it| !is_own(&it.name)).collect();
        settings.agents.extend(agents);
        complete_names(&mut settings, &base.game);

        let unwritten = base.game.portal_count() + base.settings.portals.len();
        Level::of_game(base.plan.clone(), settings, base.game.clone()).map_err(|error| {
            Problems(self.written.locate_faults_after(&error, "portals", unwritten))
        })
    }

    /// The settings text with `[source]` set to these `maps`, and the options written into
    /// `[source]` and `[legend]`.
    pub(crate) fn with_options(&self, maps: &[String], options: &ReadOptions) -> String {
        let mut document = self.written.to_edit();
        let has_maps = document.get("source").is_some_and(|it| it.get("maps").is_some());
        let source = [
            ("maps", (!has_maps || maps != self.source.maps).then(|| one_or_more(maps))),
            ("walls", (!options.walls.is_empty()).then(|| one_or_more(&options.walls))),
            ("level", options.level.as_ref().map(toml_edit::Value::from)),
            ("cell_size", options.cell_size.map(|pixels| to_toml(&Value::Number(pixels)))),
        ];
        for (key, value) in source.into_iter().filter_map(|(key, it)| Some((key, it?))) {
            patch::set(&mut document, "source", key, value);
        }
        patch::add_legend(&mut document, options);
        document.to_string()
    }

    /// The settings text, edited to give `level`. The result has been read back and compared.
    pub(crate) fn with_level(
        &self,
        base: &GameBase,
        rules: BoardRules,
        level: &Level,
    ) -> Result<String, WriteError> {
        let old = self.level(base, rules)?;
        if old == *level {
            return Ok(self.written.text.to_owned());
        }
        let mut document = self.written.to_edit();
        patch::apply(&mut document, &own_tables(&old, base), &own_tables(level, base));
        let text = document.to_string();
        match Overlay::read(&text).and_then(|overlay| overlay.level(base, rules)) {
            Ok(new) if new == *level => Ok(text),
            _ => Err(WriteError::ReadOnly("a change to the game's own tiles or objects")),
        }
    }
}

/// Expands each bare waypoint name in rooms and portals to `MAP:NAME`, if exactly one waypoint
/// matches.
fn complete_names(settings: &mut Settings, game: &Game) {
    let Settings { waypoints, rooms, portals, .. } = settings;
    let ends = portals.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]);
    let ends = ends.filter_map(|end| if let Place::Named(name) = end { Some(name) } else { None });
    for name in rooms.iter_mut().map(|room| &mut room.waypoint).chain(ends) {
        let is_meant = |it: &&WaypointSpec| {
            let is_in_map = |(map, bare)| bare == name.as_str() && game.map_named(map).is_some();
            it.name == *name || it.name.split_once(':').is_some_and(is_in_map)
        };
        if let [only] = waypoints.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            name.clone_from(&only.name);
        }
    }
}

/// The settings tables for everything that a level adds to its game's own files.
fn own_tables(level: &Level, GameBase { settings: theirs, game, .. }: &GameBase) -> InlineTable {
    let mut own = Settings { legend: Legend::default(), ..level.settings().clone() };
    let waypoints: HashMap<_, _> = theirs.waypoints.iter().map(|it| (&it.name, it)).collect();
    own.waypoints.retain(|it| waypoints.get(&it.name) != Some(&it));
    own.agents.retain(|it| !theirs.agents.contains(it));
    own.locked.retain(|door| !theirs.locked.contains(door));
    own.portals.drain(..own.portals.len().min(game.portal_count() + theirs.portals.len()));
    own.name.take_if(|name| theirs.name.as_ref() == Some(name));
    tables_of(&own, theirs.geometry, &Marks::default(), false)
}
