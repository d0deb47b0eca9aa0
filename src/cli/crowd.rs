//! `crowd`: solves a multi-agent scenario within a time limit.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bungalow::crowd::{CrowdError, Solution, Solver, Status};
use bungalow::formats::Query;
use serde_json::json;

use super::args::{Look, MapArgs, amount, open_scenario};
use super::output::{self, Answer, Failure, Output, note};
use super::{memory, screen};
use crate::store::Origin;
use crate::tui::Launch;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// A Moving AI .scen file: a start and a goal in each row
    scen: PathBuf,
    /// How many of the scenario's rows to take
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=50_000))]
    agents: u32,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = amount)]
    time_limit: f64,
    /// Go on looking for a cheaper solution for this long; the result then depends on the machine
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = amount)]
    improve: f64,
    /// The seed that breaks ties
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Play the solution on the screen
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    #[command(flatten)]
    look: Look,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let queries = open_scenario(&args.scen, navigator.grid().size())?;
    let too_few = || {
        Failure::new(format!(
            "--agents is {}, but the scenario has only {} rows",
            args.agents,
            queries.len()
        ))
    };
    let queries = queries.get(..args.agents as usize).ok_or_else(too_few)?;
    let trips: Vec<_> = queries.iter().map(|query| (query.from, query.to)).collect();
    memory::for_plan(navigator.grid(), trips.len())?;

    let began = Instant::now();
    let mut solver = Solver::new(navigator.grid(), &trips, args.seed)
        .map_err(|error| by_rows(error, queries))?;
    while began.elapsed().as_secs_f64() < args.time_limit
        && solver.advance(4) != Status::Impossible
        && !solver.is_polished()
    {}
    let until = Instant::now() + Duration::from_secs_f64(args.improve);
    while solver.status() == Status::Solved && Instant::now() < until {
        solver.advance(4);
    }
    let (outcome, excuse) = match solver.status() {
        Status::Solved => ("solved", String::new()),
        Status::Impossible => ("no-solution", "There is no solution.".to_owned()),
        _ => (
            "timeout",
            format!(
                "Ran out of time after {} s; there may still be a solution. Try a longer --time-limit.",
                args.time_limit
            ),
        ),
    };
    let (solution, time_ms) = (solver.solution(), began.elapsed().as_secs_f64() * 1e3);
    if args.map.json {
        let summary = json!({
            "solved": solution.is_some(),
            "outcome": outcome,
            "sum_of_costs": solution.map(Solution::sum_of_costs),
            "lower_bound": solver.lower_bound(),
            "makespan": solution.map(Solution::makespan),
            "time_ms": time_ms,
        });
        output::json(out, &Report { summary, paths: solution.map_or(&[], Solution::paths) })?;
        if solution.is_none() {
            note(excuse);
        }
    } else if let Some((solution, bound)) = solution.zip(solver.lower_bound()) {
        let (cost, steps) = (solution.sum_of_costs(), solution.makespan());
        let ratio = cost.max(1) as f64 / bound.max(1) as f64;
        writeln!(
            out,
            "Solved in {time_ms:.0} ms: {} agents, {steps} steps, sum of costs {cost}, {ratio:.2} times the lower bound of {bound}.",
            trips.len()
        )?;
    } else {
        writeln!(out, "{excuse}")?;
    }
    if let Some(solution) = solution.filter(|_| args.watch) {
        out.flush()?;
        let (origin, flags) = (Origin::named(&args.map.map), args.map.reading.clone());
        screen::watch(Launch {
            origin,
            flags,
            seed: args.seed,
            look: args.look.into(),
            plan: Some(solution.clone()),
            play: None,
            record: None,
        })?;
    }
    let is_decided = matches!(solver.status(), Status::Solved | Status::Impossible);
    Ok(is_decided.then_some(solution.is_some()).into())
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    summary: serde_json::Value,
    paths: &'a [Vec<bungalow::grid::Cell>],
}

/// The error in the scenario's own terms.
fn by_rows(error: CrowdError, queries: &[Query]) -> Failure {
    let rows = |a: usize, b: usize| {
        format!("rows {} and {} (lines {} and {})", a + 1, b + 1, queries[a].line, queries[b].line)
    };
    Failure::new(match error {
        CrowdError::Blocked(agent, cell) => format!(
            "row {} (line {}) has its start or goal at {cell}, which is not walkable",
            agent + 1,
            queries[agent].line
        ),
        CrowdError::SharedStart(a, b, cell) => {
            format!("{} share the start {cell}; each agent needs its own", rows(a, b))
        }
        CrowdError::SharedGoal(a, b, cell) => {
            format!("{} share the goal {cell}; each agent needs its own", rows(a, b))
        }
        error => error.to_string(),
    })
}
