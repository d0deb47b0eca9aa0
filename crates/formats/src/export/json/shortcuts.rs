//! More waypoints for a small level whose own are so few that the way by them is long.

use super::next::{Column, connect};
use super::step::{Steps, Zones};
use super::stops::Stops;
use super::work::{PastLimit, Work};
use bungalow_core::grid::{Cell, Cost};

/// The most that trips by lookups should cost on average, as a multiple of the cheapest.
const MOST_MEAN: f64 = 1.3;
/// The most rooms times cells. Every trip is measured again for each stop that is added.
const MOST_TRIPS: usize = 250_000;
const MOST_ROUNDS: usize = 32;

/// Adds a stop on the cell whose trips lose most, until the mean is low enough.
pub(super) fn add(
    stops: &mut Stops<'_>,
    (goals, targets): (&[usize], &[usize]),
    zones: &Zones,
    work: &mut Work,
) -> Result<(), PastLimit> {
    if targets.len().saturating_mul(stops.grid.size().area()) > MOST_TRIPS {
        return Ok(());
    }
    for _ in 0..MOST_ROUNDS {
        let Some(cell) = worst_cell(stops, goals, zones, work)? else { break };
        stops.add(cell);
        connect(stops, targets, zones, work)?;
    }
    Ok(())
}

/// `None` if the trips that fetch no key are cheap enough, both one by one and in all.
fn worst_cell(
    stops: &Stops<'_>,
    goals: &[usize],
    zones: &Zones,
    work: &mut Work,
) -> Result<Option<Cell>, PastLimit> {
    let (size, to_stop) = (stops.grid.size(), Steps::to(stops, zones));
    let end = |cell| std::iter::successors(Some(cell), |&at| to_stop.next[size.at(at)]).last();
    let firsts: Vec<_> = size.cells().map(|cell| stops.on(end(cell)?)).collect();
    let (mut losses, mut excess_in_all, mut excess_by_trip) = (vec![0.0; size.area()], 0.0, 0.0);
    for &goal in goals {
        let onward = Column::to(stops, goal, &[]).costs;
        let field = work.field(stops.grid, stops.all[goal].cell)?;
        for (index, cell) in size.cells().enumerate() {
            let (Some(least), Some(first)) = (field.distance(cell), firsts[index]) else {
                continue;
            };
            if least > 0.0 && onward[first] != u64::MAX {
                let walked = Cost::to_f64(to_stop.costs[index] + onward[first]);
                losses[index] += walked - least;
                excess_in_all += walked - MOST_MEAN * least;
                excess_by_trip += walked / least - MOST_MEAN;
            }
        }
    }
    let free =
        size.cells().zip(losses).filter(|&(cell, loss)| loss > 0.0 && stops.on(cell).is_none());
    let worst = free.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell);
    Ok(worst.filter(|_| excess_in_all > 0.0 || excess_by_trip > 0.0))
}
