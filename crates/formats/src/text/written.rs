//! A file's parsed settings together with their text, so that each fault can point at its line.

use std::ops::Range;

use bungalow_core::grid::{Geometry, GeometryError};
use bungalow_core::level::{AgentSpec, Fault, Game, LevelError, quoted};
use toml_edit::{Document, DocumentMut, Item};

use super::settings::{Tables, agent_name};
use crate::board::BoardRules;
use crate::error::Problems;
use crate::{Problem, Result, limits};

/// The parsed TOML of a file, with the position of each setting.
pub(super) struct SettingsText<'a> {
    /// The whole file.
    pub(super) text: &'a str,
    /// The byte of `text` at which the TOML starts.
    start: usize,
    pub(super) document: Document<&'a str>,
}

impl<'a> SettingsText<'a> {
    pub(super) fn parse(text: &'a str, part: Range<usize>) -> Result<Self> {
        let (start, toml) = (part.start, &text[part]);
        limits::check_parts(toml, b"=,[{", "values in its settings")?;
        let document = Document::parse(toml).map_err(|error| {
            let span = error.span().map(|span| start + span.start..start + span.end);
            let help =
                "the settings are TOML: text goes in quotes, and a key stands once in its table";
            Problem::new(error.message().replace('\n', "; "), help).at(text, span)
        })?;
        Ok(Self { text, start, document })
    }

    /// Reads the settings, collecting any faults. `game` is the game that they apply to, if the
    /// file has no grid. Fails at once for a version that this release does not know.
    pub(super) fn tables<'g>(&self, game: Option<&'g Game>) -> Result<Tables<'g>, Problems> {
        Tables::read(&self.document, game).map_err(|fault| self.problem(&fault).into())
    }

    /// An editable copy of the TOML.
    pub(super) fn to_edit(&self) -> DocumentMut {
        self.document.clone().into_mut()
    }

    /// `geometry` overridden by the rules `written` in this file, and then by those `given` as
    /// options.
    pub(super) fn geometry(
        &self,
        geometry: Geometry,
        written: BoardRules,
        given: BoardRules,
    ) -> Result<Geometry> {
        given.or(written).applied_to(geometry).map_err(|error| match error {
            GeometryError::NoDiagonals(key) if written.keys().any(|it| it.0 == key) => {
                self.problem(&Fault::new(&["map", key], error.to_string(), BoardRules::help(error)))
            }
            _ => error.into(),
        })
    }

    pub(super) fn is_only_a_legend(&self) -> bool {
        self.document.iter().all(|(name, _)| name == "legend")
    }

    /// Turns a level's faults into problems that point at their settings. It allows for a drawn
    /// `@`, which is an agent before the listed ones.
    pub(super) fn locate_faults(&self, error: &LevelError) -> Vec<Problem> {
        let listed = self.document.get("agents").and_then(Item::as_array_of_tables).into_iter();
        let mut names = listed.flatten().enumerate().map(|(index, table)| agent_name(table, index));
        let has_drawn_you = self.text[..self.start].matches('@').count() == 1
            && names.all(|name| name != AgentSpec::YOU);
        self.locate_faults_after(error, "agents", has_drawn_you.into())
    }

    /// Turns a level's faults into problems that point at their settings, where the level's `list`
    /// has `unwritten` entries before the first that the file lists.
    pub(super) fn locate_faults_after(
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

    pub(super) fn problems(&self, faults: &[Fault]) -> Vec<Problem> {
        faults.iter().map(|fault| self.problem(fault)).collect()
    }

    /// Turns a fault into a problem that points at its setting's value, or at the key if the key is
    /// unknown.
    pub(super) fn problem(&self, fault: &Fault) -> Problem {
        let (mut item, mut span) = (self.document.as_item(), None);
        let is_about_key = ["unknown key", "unknown table", "unknown waypoint"]
            .iter()
            .any(|start| fault.message.starts_with(start));
        for key in &fault.setting {
            let named = item.as_table_like().and_then(|table| table.get_key_value(key));
            let numbered = || item.get(key.parse::<usize>().ok()?);
            let Some(next) = named.map(|named| named.1).or_else(numbered) else { break };
            let key_span = named.and_then(|named| named.0.span());
            let names_key =
                is_about_key && fault.message.contains(&quoted(key)) || !next.is_value();
            let own = if names_key { key_span.or(next.span()) } else { next.span().or(key_span) };
            span = own.or(span);
            item = next;
        }
        Problem::from(fault)
            .at(self.text, span.map(|span| self.start + span.start..self.start + span.end))
    }
}
