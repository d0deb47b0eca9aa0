//! All that takes an agent from any cell to any room by lookups.

use super::next::{Column, connect};
use super::step::{Steps, Zones};
use super::stops::Stops;
use super::work::{PastLimit, Work};
use super::{errands, shortcuts};
use bungalow_core::grid::{Cell, Grid, Keys};
use bungalow_core::navigator::{Navigator, Profile};

/// The most cells for which a table by cell is added.
pub(super) const MOST_CELLS: usize = 2048 * 2048;
const MOST_ENTRIES: usize = 1_000_000;

pub(super) struct Guide<'a> {
    pub(super) stops: Stops<'a>,
    /// Each room's own stop.
    pub(super) goals: Vec<usize>,
    /// By cell, unless there are too many.
    pub(super) step: Option<Vec<Option<Cell>>>,
    /// By room.
    pub(super) next: Result<Vec<Column>, PastLimit>,
}

impl<'a> Guide<'a> {
    /// For a profile, given its grid.
    pub(super) fn new(navigator: &'a Navigator, profile: Profile, grid: &'a Grid) -> Self {
        let begin = || {
            let mut stops = Stops::of(navigator, grid);
            let goals = goals(navigator, profile, &mut stops);
            (stops, goals)
        };
        let (mut stops, goals) = begin();
        if grid.size().area() > MOST_CELLS {
            return Self { stops, goals, step: None, next: Err(PastLimit("it needs `step`")) };
        }
        let (stops, zones, next) = match tables((navigator, profile), &mut stops, &goals) {
            Ok((zones, next)) => (stops, zones, Ok(next)),
            Err(limit) => (begin().0, Zones::one(grid), Err(limit)),
        };
        Self { step: Some(Steps::to(&stops, &zones).next), stops, goals, next }
    }

    /// The stops that `next` leads by from one room's own to another's.
    pub(super) fn sequence(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        let column = &self.next.as_ref().ok()?[to];
        let stops: Vec<_> =
            std::iter::successors(Some(self.goals[from]), |&at| column.next[at]).collect();
        (stops.last() == Some(&self.goals[to])).then_some(stops)
    }
}

/// An agent that can't stand on a room's waypoint gets the nearest place in the room where it can.
fn goals(navigator: &Navigator, profile: Profile, stops: &mut Stops<'_>) -> Vec<usize> {
    let with_keys = profile.with_keys(Keys::ALL);
    let finder = (profile != Profile::PLAIN).then(|| navigator.finder(with_keys));
    let goal = |(number, room): (usize, &bungalow_core::waypoints::Room)| {
        let cell = navigator.waypoint(room.waypoint).cell;
        let grid = finder.as_ref().map(|it| it.grid()).filter(|grid| !grid.is_walkable(cell));
        let stand = grid.and_then(|grid| {
            let fits = |at| grid.is_walkable(at) && navigator.room_at(at) == Some(number);
            let nearest = || grid.size().nearest(cell, fits).first().copied();
            navigator.standing_over(cell, with_keys).or_else(nearest)
        });
        stand.map_or(room.waypoint.index(), |stand| stops.add(stand))
    };
    navigator.rooms().iter().enumerate().map(goal).collect()
}

fn tables(
    mover: (&Navigator, Profile),
    stops: &mut Stops<'_>,
    goals: &[usize],
) -> Result<(Zones, Vec<Column>), PastLimit> {
    let fits = |stops: &Stops<'_>| {
        let past = PastLimit("it has more entries than the limit of 1,000,000");
        (stops.all.len().saturating_mul(goals.len()) <= MOST_ENTRIES).then_some(()).ok_or(past)
    };
    let (mut work, keys) = (Work::new(), errands::add_keys(stops));
    fits(stops)?;
    // A search over keys counts as the whole grid at least.
    work.foresee((goals.len() * keys.len()).saturating_mul(stops.grid.size().area()))?;
    let errands =
        work.map(goals, |goal, work| errands::to_goal(mover, stops, (&keys, goal), work))?;

    // Any way to a room either needs no key, or first leads to one.
    let targets = [goals, &keys].concat();
    let cells: Vec<_> = targets.iter().map(|&stop| stops.all[stop].cell).collect();
    let zones = Zones::new(stops.grid, &cells, &mut work)?;
    zones.fill_pockets(stops);
    connect(stops, &targets, &zones, &mut work)?;
    shortcuts::add(stops, (goals, &targets), &zones, &mut work)?;
    fits(stops)?;
    let columns = goals.iter().zip(&errands).map(|(&goal, it)| Column::to(stops, goal, it));
    Ok((zones, columns.collect()))
}
