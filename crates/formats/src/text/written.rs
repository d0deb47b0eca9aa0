//! A file's settings beside their text, so that each fault can be shown at its place.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use bungalow_core::grid::{Geometry, GeometryError};
use bungalow_core::level::{
    AgentSpec, Fault, Game, LevelError, Meaning, Settings, WaypointSpec, quoted,
};
use toml_edit::{Document, Item};

use super::marks::Marks;
use super::settings::{Reader, agent_name};
use crate::board::Board;
use crate::error::Problems;
use crate::{Problem, limits};

/// The settings as read, with all that is wrong with them.
pub(super) struct Written<'a> {
    pub(super) settings: Settings,
    pub(super) is_versioned: bool,
    pub(super) board: Board,
    pub(super) problems: Vec<Problem>,
    text: &'a str,
    start: usize,
    pub(super) document: Document<&'a str>,
    /// The legend of settings over a game, which is about the game's own values.
    pub(super) values: Vec<(String, Meaning)>,
    /// The listed waypoints that have no `at`.
    pub(super) unplaced: HashSet<String>,
}

impl<'a> Written<'a> {
    /// `game` is the one that the settings are over, if they have no grid.
    pub(super) fn read(
        text: &'a str,
        part: Range<usize>,
        game: Option<&Game>,
    ) -> Result<Self, Problems> {
        let (start, toml) = (part.start, &text[part]);
        limits::check_parts(toml, b"=,[{", "values in its settings")?;
        let document = Document::parse(toml).map_err(|error| {
            let span = error.span().map(|span| start + span.start..start + span.end);
            let help =
                "the settings are TOML: text goes in quotes, and a key stands once in its table";
            Problem::new(error.message().replace('\n', "; "), help).at(text, span)
        })?;
        let Reader { settings, board, is_versioned, unplaced, values, faults, .. } =
            Reader::of(&document, game);
        let mut written = Self {
            settings,
            board,
            is_versioned,
            problems: Vec::new(),
            text,
            start,
            document,
            values,
            unplaced,
        };
        written.problems = faults.iter().map(|fault| written.problem(fault)).collect();
        let has_unknown_version =
            faults.first().is_some_and(|fault| fault.setting == ["map", "version"]);
        if has_unknown_version { Err(Problems(written.problems)) } else { Ok(written) }
    }

    /// A board under the rules that are written, and over those the ones that are `given`.
    pub(super) fn board(&self, board: Geometry, given: Board) -> Result<Geometry, Problem> {
        given.or(self.board).over(board).map_err(|error| match error {
            GeometryError::NoDiagonals(key) if self.board.keys().any(|it| it.0 == key) => {
                self.problem(&Fault::new(&["map", key], error.to_string(), Board::help(error)))
            }
            _ => error.into(),
        })
    }

    pub(super) fn is_only_a_legend(&self) -> bool {
        self.document.iter().all(|(name, _)| name == "legend")
    }

    /// Joins what is drawn on the grid to what is written here.
    pub(super) fn add_marks(&mut self, marks: &Marks) {
        let mut faults = Vec::new();
        let listed = std::mem::take(&mut self.settings.waypoints);
        let mut drawn = marks.waypoints.clone();
        drawn.sort_unstable();
        self.settings.waypoints =
            drawn.iter().map(|&(glyph, at)| WaypointSpec::new(glyph, at)).collect();
        let numbers: HashMap<_, _> =
            drawn.iter().enumerate().map(|(index, mark)| (mark.0.to_string(), index)).collect();
        for waypoint in listed {
            let (setting, name) = (["waypoints", &waypoint.name], quoted(&waypoint.name));
            match (numbers.get(&waypoint.name), self.unplaced.contains(&waypoint.name)) {
                (Some(&index), is_unplaced) if is_unplaced || waypoint.at == drawn[index].1 => {
                    self.settings.waypoints[index] =
                        WaypointSpec { at: drawn[index].1, ..waypoint };
                }
                (Some(&index), _) => faults.push(Fault::new(
                    &setting,
                    format!(
                        "waypoint {name} is drawn at {} and listed at {}",
                        drawn[index].1, waypoint.at
                    ),
                    "keep one of the two",
                )),
                (None, true) => faults.push(Fault::new(
                    &setting,
                    format!("waypoint {name} is not drawn and has no `at`"),
                    "add `at = [x, y]`, or draw it on the grid",
                )),
                (None, false) => self.settings.waypoints.push(waypoint),
            }
        }
        self.settings.labels.clone_from(&marks.labels);
        let agents = &mut self.settings.agents;
        match (marks.you, agents.iter().position(|agent| agent.name == AgentSpec::YOU)) {
            (Some(at), None) => agents.insert(0, AgentSpec::new(AgentSpec::YOU, at)),
            (Some(at), Some(index))
                if agents[index].at.as_ref().is_none_or(|listed| *listed == at.into()) =>
            {
                agents[index].at = Some(at.into());
            }
            (Some(at), Some(index)) => faults.push(Fault::new(
                &["agents", &index.to_string(), "at"],
                format!("`you` has an `at`, and is also drawn as `@` at {at}"),
                "keep one of the two",
            )),
            (None, _) => {}
        }
        let problems: Vec<_> =
            faults.iter().take(LevelError::MOST).map(|fault| self.problem(fault)).collect();
        self.problems.extend(problems);
    }

    /// The faults of the whole level, whose agents may have a drawn `you` before the listed ones.
    pub(super) fn place(&self, error: &LevelError) -> Vec<Problem> {
        let listed = self.document.get("agents").and_then(Item::as_array_of_tables).into_iter();
        let mut names = listed.flatten().enumerate().map(|(index, table)| agent_name(table, index));
        let has_drawn_you = self.text[..self.start].matches('@').count() == 1
            && names.all(|name| name != AgentSpec::YOU);
        self.place_after(error, "agents", has_drawn_you.into())
    }

    /// The faults of a level in which one list has so many entries before those that are written.
    pub(super) fn place_after(
        &self,
        error: &LevelError,
        list: &str,
        unwritten: usize,
    ) -> Vec<Problem> {
        let problem = |mut fault: Fault| {
            if let [table, index, ..] = &mut fault.setting[..]
                && table == list
            {
                *index = index.parse().unwrap_or(0_usize).saturating_sub(unwritten).to_string();
            }
            self.problem(&fault)
        };
        error.faults().iter().cloned().map(problem).collect()
    }

    pub(super) fn problem(&self, fault: &Fault) -> Problem {
        let (mut item, mut span) = (self.document.as_item(), None);
        let is_about_key = ["unknown key", "unknown table", "unknown waypoint"]
            .iter()
            .any(|start| fault.message.starts_with(start));
        for key in &fault.setting {
            let named = item.as_table_like().and_then(|table| table.get_key_value(key));
            let Some(next) =
                named.map(|named| named.1).or_else(|| item.get(key.parse::<usize>().ok()?))
            else {
                break;
            };
            let key_span = named.and_then(|named| named.0.span());
            let names_key =
                is_about_key && fault.message.contains(&quoted(key)) || !next.is_value();
            span = if names_key { key_span.or(next.span()) } else { next.span().or(key_span) }
                .or(span);
            item = next;
        }
        Problem::from(fault)
            .at(self.text, span.map(|span| self.start + span.start..self.start + span.end))
    }
}
