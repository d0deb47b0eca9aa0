//! `sight`: one line of sight, or a whole field of view.

use std::io::Write;

use bungalow::level::printable;
use bungalow::sight::{FieldOfView, Sighting, Vision};
use serde_json::json;

use super::args::{MapArgs, amount};
use super::output::{self, Answer, Failure, Output, short};
use super::picture;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Where to look from: x,y, a waypoint, a room or an agent
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// What to look at [default: everything]
    #[arg(allow_hyphen_values = true)]
    to: Option<String>,
    /// How many cells far, centre to centre and inclusive [default: no limit]
    #[arg(long, value_name = "R", value_parser = amount)]
    range: Option<f64>,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let (grid, from) = (navigator.grid(), navigator.locate(navigator.parse_place(&args.from)?)?);
    let own = |cell| navigator.level().spot(cell).cell;
    let shown = |cell| printable(&navigator.level().spot(cell).to_string());
    let vision = args.range.map_or_else(Vision::default, Vision::within);
    let Some(to) = args.to.as_deref() else {
        let view = FieldOfView::new(grid, from, vision);
        let cells: Vec<_> =
            view.cells().chain((!view.contains(from)).then_some(from)).map(own).collect();
        if args.map.json {
            output::json(out, &std::collections::BTreeMap::from([("cells", cells)]))?;
        } else {
            picture::print(out, &navigator, from, |cell| {
                if cell == from { Some('@') } else { (!view.contains(cell)).then_some(' ') }
            })?;
            writeln!(out, "Cells in view from {}: {}", shown(from), cells.len())?;
        }
        return Ok(Answer::Yes);
    };
    let to = navigator.locate(navigator.parse_place(to)?)?;
    let sighting = vision.look(grid, from, to);
    let blocker = sighting.blocked_at().map(|cell| {
        let name = navigator.level().tile_name(cell);
        (cell, name.map_or_else(|| grid.tile(cell).to_string(), printable))
    });
    if args.map.json {
        let answer = json!({
            "visible": sighting == Sighting::Visible,
            "blocked_at": sighting.blocked_at().map(own),
            "blocked_by": blocker.map(|blocker| blocker.1),
            "distance": grid.geometry().distance(from, to),
        });
        output::json(out, &answer)?;
    } else if let Some((cell, what)) = blocker {
        let [from, to, cell] = [from, to, cell].map(shown);
        writeln!(out, "{to} is not visible from {from}: blocked by the {what} at {cell}")?;
    } else {
        let verdict = if sighting == Sighting::Visible { "visible" } else { "out of range" };
        let distance = short(grid.geometry().distance(from, to));
        writeln!(out, "{} is {verdict} from {}, {distance} cells away", shown(to), shown(from))?;
    }
    Ok(Answer::Yes)
}
