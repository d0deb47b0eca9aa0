//! `convert`: writes a level as text, JSON or SVG.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use bungalow::formats;
use bungalow::level::printable;
use serde_json::json;

use super::args::{MapArgs, amount};
use super::output::{self, Answer, Failure, Output};
use crate::store::{self, Existing};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The file to write; its ending picks .map, .json or .svg
    out: PathBuf,
    /// For .json: give positions in pixels, with cells this wide
    #[arg(long, value_name = "PIXELS", value_parser = amount)]
    cell_size: Option<f64>,
    /// Replace OUT if it is there
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let (name, ending) = (
        args.out.display(),
        args.out.extension().unwrap_or_default().to_string_lossy().to_lowercase(),
    );
    match (ending.as_str(), args.cell_size) {
        (_, Some(0.0)) => return Err(Failure::new("--cell-size must be more than 0")),
        ("json", _) | ("map" | "svg", None) => {}
        ("map" | "svg", Some(_)) => return Err(Failure::new("--cell-size is only for .json")),
        _ => {
            return Err(Failure::new(format!(
                "can't tell what to write from the name {name}; end it in .map, .json or .svg"
            )));
        }
    }
    let mut navigator = args.map.open()?;
    let text = match ending.as_str() {
        "json" => formats::to_json(&navigator, args.cell_size)?,
        "svg" => formats::to_svg(&navigator)?,
        _ => {
            _ = navigator.apply(navigator.adoption()?)?;
            formats::to_text(navigator.level())?
        }
    };
    let written = store::write(
        &args.out,
        text.as_bytes(),
        if args.force { Existing::Replace } else { Existing::Refuse },
    )
    .map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::new(format!("{name} is already there; pass --force to replace it"))
        }
        _ => Failure::new(format!("can't write {name}: {error}")),
    })?;
    let shown = printable(&name.to_string());
    if let Some(remark) = written.remark() {
        output::note(format!("note: {shown}: {remark}"));
    }
    if args.map.json {
        output::json(out, &json!({ "file": name.to_string(), "bytes": text.len() }))?;
    } else {
        writeln!(
            out,
            "Wrote {shown}: {} rooms, {} waypoints.",
            navigator.rooms().len(),
            navigator.waypoints().len()
        )?;
    }
    Ok(Answer::Yes)
}
