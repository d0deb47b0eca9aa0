//! A self-contained HTML page that plays a run.
//!
//! The run is simulated here, and kept as a `film`: what changed, and in which tick. The page's
//! script, `player.js`, only looks ticks up in the film.

mod film;
mod log;

use std::fmt::Write;

use bungalow_core::analysis::{self, Severity};
use bungalow_core::level::Mode;
use bungalow_core::navigator::Navigator;
use bungalow_core::sim::{Recording, Sim};

use self::film::Film;
use crate::WriteError;
use crate::export::svg::{dark_style, escaped};
use crate::export::{Export, Exported};

/// How long a level is played when there is no recording.
const IDLE_TICKS: u64 = 30 * Sim::TICKS_PER_SECOND as u64;

fn seconds(ticks: u64) -> String {
    format!("{:.1} s", Sim::seconds(ticks))
}

impl Export<'_> {
    /// A page that plays a run, beside the checker's findings and any playtest's verdict.
    ///
    /// It plays the [`recording`](Self::recording), or else the [`playtest`](Self::playtest)'s
    /// unseen run, to its end. With neither, the level is left to itself for 30 seconds, or until
    /// nothing moves. [`ticks`](Self::ticks) sets another length.
    ///
    /// # Errors
    /// If the recording can't be [started](Recording::start).
    pub fn html(&self) -> Result<Exported, WriteError> {
        let Some(recording) = self.recording.filter(|it| it.level != *self.navigator.level())
        else {
            return self.page(Vec::new());
        };
        let note = "the recording starts on a level of its own, so the page shows that one, \
                    with no playtest, route or traffic";
        let navigator = Navigator::new(recording.level.clone())?;
        let own = Export::new(&navigator).graph(self.shows_graph).recording(recording);
        Export { ticks: self.ticks, source: self.source, ..own }.page(vec![note.to_owned()])
    }

    fn page(&self, mut notes: Vec<String>) -> Result<Exported, WriteError> {
        let (recording, ticks) = (self.recording, self.ticks);
        let unseen = self.playtest.and_then(|it| it.run.as_ref()).filter(|_| recording.is_none());
        let seed = self.playtest.map_or(0, |playtest| playtest.seed);
        let empty = Recording::new(self.navigator.level().clone(), seed);
        let recording = recording.or(unseen.map(|run| &run.recording)).unwrap_or(&empty);
        let (what, length) = match recording.ticks() {
            0 => ("The level left to itself", IDLE_TICKS),
            length if unseen.is_some() => ("The fastest unseen run", length),
            length => ("A recording", length),
        };
        let may_rest = ticks.is_none() && recording.ticks() == 0;
        let film = Film::of(recording, ticks.unwrap_or(length), may_rest, &mut notes)?;
        let (picture, unit) = self.figure();
        notes.extend(picture.notes);
        let remarks = notes.iter().fold(String::new(), |all, note| all + " Note: " + note + ".");
        let text = format!(
            include_str!("page.html"),
            title = escaped(&self.title()),
            style = include_str!("style.css"),
            dark = dark_style(),
            caption = escaped(&format!("{what}, with seed {}.{remarks}", recording.seed())),
            picture = picture.text,
            ticks = film.ticks,
            verdict = self.verdict(),
            findings = self.findings(),
            rate = Sim::TICKS_PER_SECOND,
            unit = unit,
            // With every `<` escaped, no name in the JSON can close the script element or open a
            // comment.
            film = serde_json::to_string(&film).expect("every key is text").replace('<', "\\u003c"),
            script = include_str!("player.js"),
        );
        Ok(Exported { text, notes })
    }

    fn verdict(&self) -> String {
        let agents = &self.navigator.level().settings().agents;
        let Some(playtest) = self.playtest else {
            let has_player = agents.iter().any(|it| it.mode == Mode::Player && it.goal.is_some());
            let why = if has_player {
                "It was left out."
            } else {
                "The level has no player with a goal."
            };
            return format!("<p>{why}</p>");
        };
        let mut lines = playtest.details.lines().map(escaped).collect::<Vec<_>>();
        lines.extend(playtest.direct_ticks.map(|ticks| {
            let (time, share) = (seconds(ticks), playtest.blind_share * 100.0);
            format!(
                "The direct run takes {time}. Run blind, it goes unseen {share:.0}% of the time."
            )
        }));
        format!(
            r#"<p class="{}"><b>{}</b></p><p>{}</p>"#,
            playtest.unseen.map_or("warning", |unseen| if unseen { "good" } else { "error" }),
            escaped(&playtest.summary),
            lines.join("</p><p>")
        )
    }

    fn findings(&self) -> String {
        let findings = analysis::check(self.navigator);
        let mut items = String::new();
        for finding in &findings {
            let (severity, code) = (finding.severity, finding.code);
            let (message, remedy) = (escaped(&finding.message), escaped(finding.remedy));
            _ = writeln!(
                items,
                r#"<li><b class="{severity}">{severity}</b> <code>{code}</code> {message}. <i>Help: {remedy}.</i></li>"#
            );
        }
        if items.is_empty() {
            r#"<p class="good">Nothing is wrong.</p>"#.to_owned()
        } else {
            let errors = findings.iter().filter(|it| it.code.severity() == Severity::Error).count();
            let warnings = findings.len() - errors;
            format!("<p>Errors: {errors}. Warnings: {warnings}.</p><ul>\n{items}</ul>")
        }
    }
}
