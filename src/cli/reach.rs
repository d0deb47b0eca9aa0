//! `reach`: the cells within a cost of a place.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;

use bungalow::level::printable;
use bungalow::navigator::Reason;
use bungalow::search::Outcome;

use super::args::{AgentArgs, MapArgs, amount};
use super::output::{self, Answer, Failure, Output, short};
use super::picture;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// x,y, a waypoint, a room or an agent
    #[arg(allow_hyphen_values = true)]
    from: String,
    /// The most that getting to a cell may cost [default: no limit]
    #[arg(long, value_name = "C", value_parser = amount, allow_hyphen_values = true)]
    cost: Option<f64>,
    #[command(flatten)]
    agent: AgentArgs,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let from = navigator.locate(navigator.parse_place(&args.from)?)?;
    let options = args.agent.options();
    let reach = navigator.reach(from, args.cost.unwrap_or(f64::INFINITY), &options)?;
    if reach.outcome() == Outcome::OverLimit {
        return Err(Failure::new(format!("{}; give a lower --cost", Reason::OverLimit)));
    }
    let cells = reach.cells();
    let (count, furthest) = (cells.len(), cells.last().copied());
    let level = navigator.level();
    if args.map.json && level.spot(from).map.is_some() {
        let spots = cells.iter().map(|&(cell, cost)| (level.spot(cell), cost));
        let rows: Vec<_> = spots.map(|(at, cost)| (at.cell.x, at.cell.y, cost, at.map)).collect();
        output::json(out, &BTreeMap::from([("cells", rows)]))?;
    } else if args.map.json {
        output::json(out, &reach)?;
    } else if let Some((cell, cost)) = furthest {
        if picture::fits(&navigator, from) {
            let costs: HashMap<_, _> = cells.iter().copied().collect();
            picture::print(out, &navigator, from, |cell| match costs.get(&cell)? {
                _ if cell == from => Some('S'),
                // The epsilon keeps a whole cost that has come out as 2.999… from showing as 2.
                cost => char::from_digit((cost + 1e-6) as u32 % 10, 10),
            })?;
            writeln!(out, "Each cell shows the last whole digit of its cost.")?;
        }
        let within =
            args.cost.map(|most| format!(" for at most {}", short(most))).unwrap_or_default();
        let (from, cost) = (printable(&args.from), short(cost));
        let cell = printable(&level.spot(cell).to_string());
        writeln!(
            out,
            "Cells reached from {from}{within}: {count}. The furthest is {cell}, at {cost}."
        )?;
    } else {
        let reason = navigator.route(from, from, options)?.reason().map(|it| it.in_level(level));
        writeln!(out, "No cell is reached: {}.", printable(&reason.unwrap_or_default()))?;
    }
    Ok((count > 0).into())
}
