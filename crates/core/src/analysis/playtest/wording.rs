//! A playtest's verdict in words.

use super::{Blockade, Playtest, Tightest, Verdict};
use crate::grid::Cell;
use crate::level::listing;
use crate::navigator::Navigator;
use crate::sim::Sim;

impl Playtest {
    /// The verdict in a few words, such as "unseen in 14.2 s" or "no way past Hall", given the
    /// navigator that it was made for.
    pub fn summary(&self, navigator: &Navigator) -> String {
        let place = |cell: Cell| room(navigator, cell).map_or(cell.to_string(), str::to_owned);
        match &self.verdict {
            Verdict::Unseen(run) => format!("unseen in {:.1} s", seconds(run.ticks())),
            Verdict::Watched(Blockade { furthest: None, .. }) => "seen at the start".to_owned(),
            Verdict::Watched(blockade) if blockade.guards.is_empty() => {
                format!("no unseen run within {} s", seconds(self.ticks_searched))
            }
            Verdict::Watched(blockade) => format!("no way past {}", place(blockade.closed)),
            Verdict::Unreachable(reason) => format!("no way to the goal: {reason}"),
            Verdict::Unconfirmed(cell) => format!("no run found that holds at {}", place(*cell)),
        }
    }

    /// A sentence or two to follow the [summary](Self::summary): the run's tightest moment, or who
    /// closes the way and where.
    pub fn details(&self, navigator: &Navigator) -> String {
        let agents = &navigator.level().settings().agents;
        let name = |&guard: &usize| agents.get(guard).map_or("a guard", |it| &it.name);
        let place = |cell: Cell| {
            room(navigator, cell).map_or(cell.to_string(), |room| format!("{cell} in {room}"))
        };
        match &self.verdict {
            Verdict::Unseen(run) => match run.tightest {
                Some(Tightest { tick, cell, guard, slack }) => format!(
                    "Tightest moment: after {} s, at {}, with {} s to spare before {} looks.",
                    seconds(tick),
                    place(cell),
                    seconds(slack),
                    name(&guard)
                ),
                None => "No guard ever looks where the player has been.".to_owned(),
            },
            Verdict::Watched(Blockade { furthest, closed, guards, other_seeds }) => {
                let (closed, by) = (place(*closed), listing(guards.iter().map(name)));
                let why = match furthest {
                    _ if guards.is_empty() => format!("The time runs out at {closed}."),
                    None => format!("The start is watched by {by}."),
                    Some(_) => format!("The way is closed at {closed} by {by}."),
                };
                match other_seeds.iter().find(|(_, ticks)| ticks.is_some()) {
                    Some((seed, _)) => format!("{why} With seed {seed} there is an unseen run."),
                    None if other_seeds.is_empty() => why,
                    None => format!("{why} {} other seeds do no better.", other_seeds.len()),
                }
            }
            Verdict::Unreachable(reason) => format!("To mend that, {}.", reason.remedy()),
            Verdict::Unconfirmed(_) => {
                "The guards make way for the player, so their rounds can't be foreseen.".to_owned()
            }
        }
    }
}

/// The name of a cell's room, if the level has several.
fn room(navigator: &Navigator, cell: Cell) -> Option<&str> {
    let room = navigator.room_at(cell).filter(|_| navigator.rooms().len() > 1)?;
    Some(&navigator.rooms()[room].name)
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(Sim::TICKS_PER_SECOND)
}
