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
                format!("no way to the goal: {}", reason.in_level(navigator.level())),
                format!("To mend that, {}.", reason.remedy()),
            ),
            None if self.run.is_some() => (self.summarise(navigator), self.explain_runs(navigator)),
            None => (self.summarise(navigator), self.explain_blockade(navigator)),
        };
        Self { summary, details, ..self }
    }

    fn summarise(&self, navigator: &Navigator) -> String {
        let searched = Sim::seconds(self.ticks_searched);
        if let Some(margin) = self.margin.map(Sim::seconds) {
            // A margin is rated by how many times a person could react in it.
            let rating = match margin / Self::REACTION {
                ..1.0 => "too tight",
                ..2.0 => "tight",
                ..8.0 => "fair",
                _ => "easy",
            };
            return format!("{rating}, {margin} s to spare");
        }
        match (self.ticks, &self.blocked) {
            (Some(ticks), _) => format!("unseen in {:.1} s", Sim::seconds(ticks)),
            (None, Some(Blockade { furthest, at, guards, .. }))
                if self.verdict == Verdict::Watched =>
            {
                match (furthest, room(navigator, *at)) {
                    (None, _) => "seen at the start".to_owned(),
                    _ if guards.is_empty() => format!("no unseen run within {searched} s"),
                    (_, Some(room)) => format!("no way past {room}"),
                    (_, None) => format!("no way past {}", navigator.level().spot(*at)),
                }
            }
            (None, _) => format!("undecided after {searched} s"),
        }
    }

    /// The margin and the unseen runs, a sentence to a line.
    fn explain_runs(&self, navigator: &Navigator) -> String {
        let (Some(margin), Some(safest), Some(fastest)) = (self.margin, &self.safest, &self.run)
        else {
            return String::new();
        };
        let or_more = if margin == Self::MAX_MARGIN { " or more" } else { "" };
        let person = if navigator.level().settings().agents[self.player].turns {
            "with turns, there is time to think".to_owned()
        } else {
            format!("a person reacts in about {} s", Self::REACTION)
        };
        let mut sentences = vec![format!(
            "A player can be {} s{or_more} early or late and go unseen; {person}.",
            Sim::seconds(margin)
        )];
        if let Some(Tightest { tick, at, guard, .. }) = &self.bottleneck {
            let (at, when) = (place(navigator, *at), Sim::seconds(*tick));
            sentences.push(format!(
                "That margin is set by {guard}, at {at}, {when:.1} s into the safest run."
            ));
        } else if margin < Self::MAX_MARGIN {
            sentences.push("That margin is set by the time that was searched.".to_owned());
        }
        let [safe, fast] = [safest, fastest].map(|run| Sim::seconds(run.recording.ticks()));
        sentences.push(format!(
            "The safest run takes {safe:.1} s, and the fastest unseen one {fast:.1} s."
        ));
        if !safest.is_best || !fastest.is_best {
            sentences.push("There may be better runs.".to_owned());
        }
        sentences.join("\n")
    }

    /// Where and by whom the way is closed.
    fn explain_blockade(&self, navigator: &Navigator) -> String {
        let Some(Blockade { furthest, at, guards, other_seeds }) = &self.blocked else {
            return "The guards make way for the player, so their rounds can't be foreseen."
                .to_owned();
        };
        let (at, by) = (place(navigator, *at), listing(guards.iter().map(String::as_str)));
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

fn place(navigator: &Navigator, cell: Cell) -> String {
    let spot = navigator.level().spot(cell);
    room(navigator, cell).map_or(spot.to_string(), |room| format!("{spot} in {room}"))
}

/// The name of a cell's room, if the level has several.
fn room(navigator: &Navigator, cell: Cell) -> Option<&str> {
    let room = navigator.room_at(cell).filter(|_| navigator.rooms().len() > 1)?;
    Some(&navigator.rooms()[room].name)
}
