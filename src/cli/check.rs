//! `check`: the findings of one or more maps.

use std::io::Write;
use std::path::PathBuf;

use bungalow::analysis::{Finding, Severity, check};
use bungalow::level::printable;
use serde::Serialize;
use serde_json::json;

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
    file: &'a str,
    #[serde(flatten)]
    finding: Finding,
}

/// A map that can't be read is bad input, but the others are still checked.
pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let (mut rows, mut unreadable, mut is_passed) = (Vec::new(), Vec::new(), true);
    for map in &args.maps {
        let file = Origin::named(map).to_string();
        let findings = match args.reading.open(map) {
            Ok(navigator) => check(&navigator),
            Err(error) => {
                let message = match &error {
                    OpenError::Invalid(error) => error.problems()[0].message().to_owned(),
                    other => other.to_string().replacen("error: ", "", 1),
                };
                rows.push(json!({
                    "file": file,
                    "severity": "error",
                    "code": "unreadable",
                    "message": message,
                    "at": null,
                    "remedy": "see standard error",
                }));
                unreadable.push(error.to_string());
                continue;
            }
        };
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        is_passed &= errors == 0 && (!args.strict || findings.is_empty());
        if args.json {
            rows.extend(findings.into_iter().map(|it| json!(InFile { file: &file, finding: it })));
            continue;
        }
        for Finding { severity, code, message, at, remedy, .. } in &findings {
            let message = printable(message);
            writeln!(
                out,
                "{severity}[{code}]: {message}\n  --> {file}, cell {at}\n  help: {remedy}\n"
            )?;
        }
        let count = |count, word| format!("{count} {word}{}", if count == 1 { "" } else { "s" });
        let warnings = count(findings.len() - errors, "warning");
        writeln!(out, "{file}: {}, {warnings}", count(errors, "error"))?;
    }
    if args.json {
        output::json(out, &json!({ "findings": rows }))?;
    }
    out.flush()?;
    if unreadable.is_empty() {
        Ok(is_passed.into())
    } else {
        Err(Failure::Bad(unreadable.join("\n\n")))
    }
}
