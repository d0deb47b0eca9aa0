//! Refuses a crowd that would run the process out of memory, which would end it with no explanation.

use std::collections::HashSet;

use bungalow::grid::Grid;
use bungalow::level::Mode;
use bungalow::navigator::Navigator;

use super::output::Failure;

/// For a plan that takes so many agents to their goals.
pub(super) fn for_plan(grid: &Grid, agents: usize) -> Result<(), Failure> {
    // Each step of the search and of the solution, for a trip from corner to corner.
    let steps = 16 * (grid.size().width() + grid.size().height()) as usize;
    reserve(agents, field_bytes(grid) + steps, "give fewer --agents")
}

/// For a run of a level's agents in mode `crowd`.
pub(super) fn for_run(navigator: &Navigator) -> Result<(), Failure> {
    let crowd = navigator.level().settings().agents.iter().filter(|it| it.mode == Mode::Crowd);
    let goals: HashSet<_> = crowd.filter_map(|agent| agent.goal.as_ref()).collect();
    if goals.is_empty() {
        return Ok(());
    }
    reserve(goals.len(), field_bytes(navigator.grid()), "give more of its agents the same goal")
}

/// Each goal has a distance field, of up to two bits for each walkable cell, and four bytes for
/// each end of a one-way step.
fn field_bytes(grid: &Grid) -> usize {
    let sides: usize = grid.size().cells().map(|cell| grid.tile(cell).no_entry().count()).sum();
    let one_way = sides + grid.portals().iter().filter(|portal| portal.is_one_way()).count();
    grid.walkable_count() / 4 + 4 * grid.walkable_count().min(2 * one_way)
}

/// Asks for the memory in the pieces that it will be used in, and gives it back.
fn reserve(goals: usize, bytes: usize, remedy: &str) -> Result<(), Failure> {
    let piece = |_| {
        let mut piece = Vec::<u8>::new();
        piece.try_reserve_exact(bytes).map(|()| piece)
    };
    let mut pieces = Vec::with_capacity(goals);
    pieces.extend((0..goals).map(piece).map_while(Result::ok));
    if std::hint::black_box(pieces).len() == goals {
        return Ok(());
    }
    let megabytes = (goals as u64 * bytes as u64).div_ceil(1_000_000);
    Err(Failure::new(format!(
        "a crowd with {goals} goals on this map may need {megabytes} MB, which is more memory than there is; {remedy}"
    )))
}
