//! `check`: the findings of one or more maps.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use bungalow::analysis::{Code, Finding, GameSummary, Report, Severity};
use bungalow::level::{Game, Level, printable};
use serde::Serialize;
use serde_json::{Value, json};

use super::output::{self, Answer, Failure, Output};
use crate::store::{OpenError, Origin, ReadFlags};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Paths, - for standard input, or bundled maps
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

#[derive(Serialize)]
struct InFile<'a> {
    /// In a game, the file of the finding's map.
    file: &'a str,
    #[serde(flatten)]
    finding: &'a Finding,
}

/// A map that can't be read is bad input, but the others are still checked.
pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let (mut rows, mut summaries, mut unreadable, mut is_passed) =
        (Vec::new(), Vec::new(), Vec::new(), true);
    for map in &args.maps {
        let name = Origin::named(map).to_string();
        let navigator = match args.reading.open(map) {
            Ok(navigator) => navigator,
            Err(error) => {
                rows.push(unreadable_row(&name, &error));
                unreadable.push(error.to_string());
                continue;
            }
        };
        let (report, level) = (Report::of(&navigator), navigator.level());
        let summary = Summary::of(&name, &report);
        is_passed &= summary.errors == 0 && (!args.strict || summary.warnings == 0);
        for finding in &report.findings {
            let row = InFile { file: file_of(level, finding).unwrap_or(&name), finding };
            if args.json { rows.push(json!(row)) } else { row.print(out, level)? }
        }
        if args.json { summaries.push(json!(summary)) } else { writeln!(out, "{summary}")? }
    }
    if args.json {
        output::json(out, &json!({ "findings": rows, "summaries": summaries }))?;
    }
    out.flush()?;
    if unreadable.is_empty() {
        Ok(is_passed.into())
    } else {
        Err(Failure::Bad(unreadable.join("\n\n")))
    }
}

fn unreadable_row(file: &str, error: &OpenError) -> Value {
    let message = match error {
        OpenError::Invalid(error) => error.problems()[0].message().to_owned(),
        other => other.to_string().replacen("error: ", "", 1),
    };
    json!({
        "file": file,
        "severity": "error",
        "code": "unreadable",
        "message": message,
        "at": null,
        "remedy": "see standard error",
    })
}

/// The file of a finding's map, unless the finding is about the settings.
fn file_of<'a>(level: &'a Level, finding: &Finding) -> Option<&'a str> {
    let (game, name) =
        (level.game()?, finding.map.as_ref().filter(|_| finding.expectation.is_none())?);
    let unread = || Some(game.unread.iter().find(|it| it.name == *name)?.file.as_str());
    game.map_named(name).map(|map| map.file.as_str()).or_else(unread)
}

impl InFile<'_> {
    fn print(&self, out: &mut Output, level: &Level) -> io::Result<()> {
        let Finding { severity, code, message, at, remedy, .. } = self.finding;
        let place = match self
            .finding
            .map
            .as_ref()
            .filter(|_| level.game().is_some_and(Game::has_several_maps))
        {
            _ if *code == Code::MapUnreadable => self.file.to_owned(),
            Some(map) => format!("{}, cell {map}:{at}", self.file),
            None => format!("{}, cell {at}", self.file),
        };
        let (message, place) = (printable(message), printable(&place));
        writeln!(out, "{severity}[{code}]: {message}\n  --> {place}\n  help: {remedy}\n")
    }
}

/// The counts for one MAP.
#[derive(Serialize)]
struct Summary<'a> {
    file: &'a str,
    #[serde(flatten)]
    game: Option<GameSummary>,
    errors: usize,
    warnings: usize,
    allowed: usize,
}

impl<'a> Summary<'a> {
    fn of(file: &'a str, report: &Report) -> Self {
        let errors = report.findings.iter().filter(|it| it.severity == Severity::Error).count();
        let (game, warnings) =
            (report.game.filter(|game| game.maps > 1), report.findings.len() - errors);
        Self { file, game, errors, warnings, allowed: report.allowed }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count, word| format!("{count} {word}{}", if count == 1 { "" } else { "s" });
        write!(f, "{}: ", self.file)?;
        if let Some(GameSummary { maps, warps, reached, .. }) = self.game {
            write!(
                f,
                "{}, {}, {reached} reached from the start; ",
                count(maps, "map"),
                count(warps, "warp")
            )?;
        }
        write!(f, "{}, {}", count(self.errors, "error"), count(self.warnings, "warning"))?;
        if self.allowed > 0 { write!(f, ", {} allowed", self.allowed) } else { Ok(()) }
    }
}
