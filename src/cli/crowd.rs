//! `crowd`: solves a multi-agent scenario within a time limit.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bungalow::crowd::{CrowdError, Report, Solver, Status};
use bungalow::formats::Query;
use bungalow::level::counted;

use super::args::{MapArgs, amount, open_scenario};
use super::output::{self, Answer, Failure, Output, tell};
use super::{memory, screen};
use crate::store::Origin;
use crate::tui::Launch;

/// How much work the solver does between two checks of the time limit.
const WORK_PER_SLICE: usize = 4;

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
    look: screen::Look,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let navigator = args.map.open()?;
    let queries = open_scenario(&args.scen, navigator.grid().size())?;
    let (agents, rows) = (args.agents as usize, counted(queries.len(), "row"));
    let too_few =
        || Failure::new(format!("--agents is {agents}, but the scenario has only {rows}"));
    let queries = queries.get(..agents).ok_or_else(too_few)?;
    let trips: Vec<_> = queries.iter().map(|query| (query.from, query.to)).collect();
    memory::check_plan(navigator.grid(), trips.len())?;

    let began = Instant::now();
    let mut solver = Solver::new(navigator.grid(), &trips, args.seed)
        .map_err(|error| failure_naming_rows(error, queries))?;
    while began.elapsed().as_secs_f64() < args.time_limit
        && solver.advance(WORK_PER_SLICE) != Status::Impossible
        && !solver.is_polished()
    {}
    let until = Instant::now() + Duration::from_secs_f64(args.improve);
    while solver.status() == Status::Solved && Instant::now() < until {
        solver.advance(WORK_PER_SLICE);
    }
    let answer = Timed { report: solver.report(), time_ms: began.elapsed().as_secs_f64() * 1e3 };
    let (is_solved, sentence) = answer.verdict(args.time_limit);
    if args.map.json {
        output::json(out, &answer)?;
        if !answer.report.solved {
            tell(sentence);
        }
    } else {
        writeln!(out, "{sentence}")?;
    }
    if let Some(solution) = solver.solution().filter(|_| args.watch) {
        out.flush()?;
        screen::watch(Launch {
            origin: Origin::named(&args.map.map),
            flags: args.map.reading.clone(),
            seed: args.seed,
            look: args.look.into(),
            plan: Some(solution.clone()),
            play: None,
            record: None,
        })?;
    }
    Ok(is_solved)
}

#[derive(serde::Serialize)]
struct Timed {
    #[serde(flatten)]
    report: Report,
    time_ms: f64,
}

impl Timed {
    /// Whether there is a solution, and a sentence that says so.
    fn verdict(&self, time_limit: f64) -> (Answer, String) {
        let Self { report, time_ms } = self;
        match (report.sum_of_costs, report.makespan, report.lower_bound) {
            (Some(cost), Some(steps), Some(bound)) => {
                let agents = report.paths.len();
                let ratio = cost.max(1) as f64 / bound.max(1) as f64;
                let sentence = format!(
                    "Solved in {time_ms:.0} ms: {agents} agents, {steps} steps, sum of costs {cost}, {ratio:.2} times the lower bound of {bound}."
                );
                (Answer::Yes, sentence)
            }
            _ if report.outcome == Status::Impossible => {
                (Answer::No, "There is no solution.".to_owned())
            }
            _ => {
                let hint = "there may still be a solution. Try a longer --time-limit";
                (Answer::Unknown, format!("Ran out of time after {time_limit} s; {hint}."))
            }
        }
    }
}

/// Rewords a solver's error so that it names the scenario's rows and lines, not agents' indices.
fn failure_naming_rows(error: CrowdError, queries: &[Query]) -> Failure {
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
