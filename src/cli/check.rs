//! `check`: the findings of one or more maps.

use std::collections::HashSet;
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bungalow::analysis::{Finding, GameSummary, Report, Severity};
use bungalow::formats::{Opened, Source};
use bungalow::level::{Edit, Level, counted, printable};
use bungalow::navigator::Navigator;
use serde::Serialize;
use serde_json::{Value, json};

use super::output::{self, Answer, Failure, Output};
use crate::store::{self, Existing, OpenError, Origin, ReadFlags};
use crate::tui::place_of;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Files, games' folders, - for standard input, or bundled maps
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Write an [[allow]] for each present finding into the map or its settings, so that only new ones fail. New settings also keep the flags for reading
    #[arg(long)]
    accept: bool,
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
    /// The line of the finding's `[[expect]]`, if it is about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(flatten)]
    finding: &'a Finding,
}

/// Checks each map. A map that can't be read makes the command fail as bad input, but only after
/// the others have been checked.
pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let (mut rows, mut summaries, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
    let (mut is_passed, mut noted) = (true, HashSet::new());
    for origin in args.maps.iter().map(|map| Origin::named(map)) {
        let name = origin.to_string();
        let Opened { mut navigator, source, notes, .. } = match args.reading.read(&origin) {
            Ok(opened) => opened,
            Err(error) => {
                rows.push(unreadable_row(&name, &error));
                unreadable.push(error.to_string());
                continue;
            }
        };
        output::notes_on(&origin, notes.into_iter().filter(|line| noted.insert(line.clone())));
        let mut report = Report::of(&navigator);
        // A game's folder has no settings file yet. One is written even if there is nothing to
        // allow, because it also stores the flags for reading.
        if args.accept && (!report.findings.is_empty() || origin.path().is_some_and(Path::is_dir)) {
            report = accept(report, &mut navigator, &source, &origin)?;
        }
        let level = navigator.level();
        let summary = Summary::of(&name, &report);
        is_passed &= summary.errors == 0 && (!args.strict || summary.warnings == 0);
        for finding in &report.findings {
            let line = finding.expectation.and_then(|index| source.line_of_expectation(index));
            let row = InFile { file: file_of(level, finding).unwrap_or(&name), line, finding };
            if args.json {
                rows.push(json!(row));
            } else {
                row.print(out, level)?;
            }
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

/// Adds an `[[allow]]` for every finding, saves the map or its settings, and returns the new
/// report.
fn accept(
    mut report: Report,
    navigator: &mut Navigator,
    source: &Source,
    origin: &Origin,
) -> Result<Report, Failure> {
    let own = origin
        .path()
        .ok_or_else(|| Failure::new(format!("--accept has no file to write for {origin}")))?;
    let before = navigator.level().settings().allowed.len();
    // A report has only a limited number of findings of each kind, so allowing them can reveal
    // more.
    while !report.findings.is_empty() {
        let mut seen = HashSet::new();
        let allowed =
            report.findings.iter().map(Finding::allowance).filter(|it| seen.insert(it.clone()));
        _ = navigator.apply(Edit::settings(navigator.level(), |it| it.allowed.extend(allowed)))?;
        report = Report::of(navigator);
    }
    let level = navigator.level();
    let (path, bytes, existing) = match source.settings_path().filter(|path| path != own) {
        Some(path) => (path.clone(), source.settings(level, &path)?, Existing::Refuse),
        None => (own.to_owned(), source.with_level(level)?, Existing::Replace),
    };
    let name = Origin::File(path.clone());
    let written = store::write(&path, &bytes, existing).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::new(format!("{name} is already there; check that with --accept"))
        }
        _ => Failure::new(format!("can't write {name}: {error}")),
    })?;
    let count = level.settings().allowed.len() - before;
    let hint = if own.is_dir() || path == own { "" } else { "; check that file from now on" };
    output::note(&format!("wrote {count} [[allow]] into {name}{hint}"));
    output::notes_on(&name, written.remark());
    Ok(report)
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
    let game = level.game()?;
    let name = finding.map.as_ref().filter(|_| finding.expectation.is_none())?;
    let unread = || Some(game.unread.iter().find(|it| it.name == *name)?.file.as_str());
    game.map_named(name).map(|map| map.file.as_str()).or_else(unread)
}

impl InFile<'_> {
    fn print(&self, out: &mut Output, level: &Level) -> io::Result<()> {
        let Finding { severity, code, message, remedy, has_cell, .. } = self.finding;
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let cell =
            if *has_cell { &format!(", cell {}", place_of(level, self.finding)) } else { "" };
        let place = printable(&format!("{}{line}{cell}", self.file));
        let message = printable(message);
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
        let game = report.game.filter(|game| game.maps > 1);
        let warnings = report.findings.len() - errors;
        Self { file, game, errors, warnings, allowed: report.allowed }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file)?;
        if let Some(GameSummary { maps, warps, reached, .. }) = self.game {
            let (maps, warps) = (counted(maps, "map"), counted(warps, "warp"));
            write!(f, "{maps}, {warps}, {reached} reached from the start; ")?;
        }
        write!(f, "{}, {}", counted(self.errors, "error"), counted(self.warnings, "warning"))?;
        if self.allowed > 0 { write!(f, ", {} allowed", self.allowed) } else { Ok(()) }
    }
}
