//! A playtest's verdict in words.

use super::{Blockade, Playtest, Tightest, Verdict};
use crate::grid::Cell;
use crate::level::listing;
use crate::navigator::{Navigator, Reason};
use crate::sim::Sim;

impl Playtest {
    /// This playtest with its summary and details, given why the goal can't be reached, if it can't.
    pub(super) fn worded(self, navigator: &Navigator, unreachable: Option<&Reason>) -> Self {
        let (summary, details) = match unreachable {
            Some(reason) => (
                format!("no way to the goal: {reason}"),
                format!("To mend that, {}.", reason.remedy()),
            ),
            None => (self.summarise(navigator), self.explain(navigator)),
        };
        Self { summary, details, ..self }
    }

    fn summarise(&self, navigator: &Navigator) -> String {
        let searched = seconds(self.ticks_searched);
        match (self.ticks, &self.blocked) {
            (Some(ticks), _) => format!("unseen in {:.1} s", seconds(ticks)),
            (None, Some(Blockade { furthest, at, guards, .. }))
                if self.verdict == Verdict::Watched =>
            {
                match (furthest, room(navigator, *at)) {
                    (None, _) => "seen at the start".to_owned(),
                    _ if guards.is_empty() => format!("no unseen run within {searched} s"),
                    (_, Some(room)) => format!("no way past {room}"),
                    (_, None) => format!("no way past {at}"),
                }
            }
            (None, _) => format!("undecided after {searched} s"),
        }
    }

    fn explain(&self, navigator: &Navigator) -> String {
        let place = |cell: Cell| {
            room(navigator, cell).map_or(cell.to_string(), |room| format!("{cell} in {room}"))
        };
        if let Some(run) = &self.run {
            let doubt = if run.is_fastest { "" } else { " There may be a faster run." };
            let Some(Tightest { tick, at, guard, slack }) = &self.tightest else {
                return format!("No guard ever looks where the player has been.{doubt}");
            };
            let (tick, at, slack) = (seconds(*tick), place(*at), seconds(*slack));
            return format!(
                "Tightest moment: after {tick} s, at {at}, with {slack} s to spare before {guard} looks.{doubt}"
            );
        }
        let Some(Blockade { furthest, at, guards, other_seeds }) = &self.blocked else {
            return "The guards make way for the player, so their rounds can't be foreseen."
                .to_owned();
        };
        let (at, by) = (place(*at), listing(guards.iter().map(String::as_str)));
        let why = match furthest {
            _ if guards.is_empty() => format!("The time runs out at {at}"),
            None => format!("The start is watched by {by}"),
            Some(_) => format!("The way is closed at {at} by {by}"),
        };
        let doubt = match self.verdict {
            Verdict::Unknown => {
                ", but there may be a run that was not found: the guards' rounds can't be shown to repeat"
            }
            _ => "",
        };
        match other_seeds.iter().find(|other| other.ticks.is_some()) {
            Some(other) => {
                format!("{why}{doubt}. With seed {} there is an unseen run.", other.seed)
            }
            None if other_seeds.is_empty() => format!("{why}{doubt}."),
            None => format!("{why}{doubt}. {} other seeds do no better.", other_seeds.len()),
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
