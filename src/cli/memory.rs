//! The limit on the memory that a crowd's goals may need.

use std::collections::HashSet;

use bungalow::grid::Grid;
use bungalow::level::Mode;
use bungalow::navigator::Navigator;

use super::output::Failure;

const MAX_BYTES: u64 = 2 << 30;

/// Fails if planning for this many agents could need more than [`MAX_BYTES`].
pub(super) fn check_plan(grid: &Grid, agents: usize) -> Result<(), Failure> {
    // An estimate of the bytes for one agent's steps, in the search and in the solution, on a trip
    // from corner to corner.
    let steps = 16 * (grid.size().width() + grid.size().height()) as usize;
    check(agents, field_bytes(grid) + steps, "give fewer --agents")
}

/// Fails if the distance fields for the level's agents in mode `crowd` could need more than
/// [`MAX_BYTES`].
pub(super) fn check_run(navigator: &Navigator) -> Result<(), Failure> {
    let crowd = navigator.level().settings().agents.iter().filter(|it| it.mode == Mode::Crowd);
    let goals: HashSet<_> = crowd.filter_map(|agent| agent.goal.as_ref()).collect();
    if goals.is_empty() {
        return Ok(());
    }
    check(goals.len(), field_bytes(navigator.grid()), "give more of its agents the same goal")
}

/// The most bytes that one goal's distance field takes: two bits for each walkable cell, and four
/// bytes for each end of a one-way step.
fn field_bytes(grid: &Grid) -> usize {
    let sides: usize = grid.size().cells().map(|cell| grid.tile(cell).no_entry().count()).sum();
    let one_way = sides + grid.portals().iter().filter(|portal| portal.is_one_way()).count();
    grid.walkable_count() / 4 + 4 * grid.walkable_count().min(2 * one_way)
}

fn check(goals: usize, bytes_each: usize, remedy: &str) -> Result<(), Failure> {
    let bytes = goals as u64 * bytes_each as u64;
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Failure::new(format!(
        "a crowd with {goals} goals on this map may need {} MiB, which is over the limit of {} GiB; {remedy}",
        bytes.div_ceil(1 << 20),
        MAX_BYTES >> 30
    )))
}
