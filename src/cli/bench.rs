//! `bench`: checks and times a scenario's queries.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use bungalow::search::{Pathfinder, Reference};
use indicatif::{ProgressBar, ProgressDrawTarget};
use serde_json::json;

use super::args::{MapArgs, open_scenario};
use super::output::{self, Answer, Failure, Output, short, tell};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// A Moving AI .scen file
    scen: PathBuf,
    /// What answers the queries
    #[arg(long, default_value = "auto", ignore_case = true)]
    engine: Engine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Engine {
    /// The fastest for the map
    Auto,
    /// Plain A*
    Astar,
    /// The A* of the pathfinding crate
    Reference,
}

/// The progress bar appears only once the queries have taken this long.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// How many of the wrong answers are printed. The rest are only counted.
const MAX_WRONG_SHOWN: usize = 5;

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Answer, Failure> {
    let grid = args.map.open()?.grid().clone();
    let queries = open_scenario(&args.scen, grid.size())?;
    let mut finder = Pathfinder::new(grid);
    if args.engine != Engine::Auto {
        finder = finder.with_memory_budget(0);
    }
    let began = Instant::now();
    finder.prepare();
    let prepare_ms = began.elapsed().as_secs_f64() * 1e3;

    let (mut costs, mut spent) = (Vec::with_capacity(queries.len()), Duration::ZERO);
    let bar =
        ProgressBar::with_draw_target(Some(queries.len() as u64), ProgressDrawTarget::stderr());
    for query in &queries {
        let began = Instant::now();
        let path = match args.engine {
            Engine::Reference => Reference::new(finder.grid()).find(query.from, query.to),
            _ => finder.find(query.from, query.to),
        };
        spent += began.elapsed();
        costs.push(path.is_found().then(|| path.cost()));
        if spent > PROGRESS_DELAY {
            bar.set_position(costs.len() as u64);
        }
    }
    bar.finish_and_clear();

    let wrong: Vec<_> =
        queries.iter().zip(&costs).filter(|(query, cost)| !query.agrees(**cost)).collect();
    for (query, cost) in wrong.iter().take(MAX_WRONG_SHOWN) {
        let [expected, found] =
            [query.length, **cost].map(|cost| cost.map_or("no path".to_owned(), short));
        tell(format_args!(
            "line {}: from {} to {} the scenario has {expected}, and the search {found}",
            query.line, query.from, query.to
        ));
    }
    let mean_us = spent.as_secs_f64() * 1e6 / queries.len() as f64;
    if args.map.json {
        let answer = json!({
            "queries": queries.len(),
            "wrong": wrong.len(),
            "prepare_ms": prepare_ms,
            "prepared_bytes": finder.prepared_bytes(),
            "mean_us": mean_us,
            "costs": costs,
        });
        output::json(out, &answer)?;
    } else {
        let times = format!("{prepare_ms:.1} ms to prepare, then {mean_us:.1} us a query");
        writeln!(out, "{} queries, {} wrong; {times}", queries.len(), wrong.len())?;
    }
    Ok(wrong.is_empty().into())
}
