//! What has happened in a run, in words and marks.

use std::collections::{HashMap, VecDeque};

use bungalow::grid::{Keys, Point};
use bungalow::level::Mode;
use bungalow::sim::{Event, EventKind, Sim};
use ratatui::style::Color;

use crate::tui::paint::{Theme, clipped};

/// The most entries that the log keeps, dropping the oldest, and the widest text of one. Together
/// they keep a log of plain text to about 4 MB.
const MAX_ENTRIES: usize = 30_000;
const MAX_ENTRY_COLUMNS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub(crate) const fn colour(self, theme: &Theme) -> Color {
        match self {
            Self::Plain => theme.text,
            Self::Good => theme.green,
            Self::Bad => theme.red,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LogEntry {
    /// The first tick at which the entry has happened.
    pub(crate) tick: u64,
    pub(crate) text: String,
    pub(crate) mark: char,
    pub(crate) tone: Tone,
    /// Of the entries that share a column of the timeline, the one with the highest rank is marked.
    pub(crate) rank: u8,
}

impl LogEntry {
    /// The entry for an event. `None` if the event is not worth one.
    pub(super) fn of(event: &Event, sim: &Sim) -> Option<Self> {
        let name = |agent: usize| sim.agents()[agent].name();
        let is_in_crowd = sim.agents()[event.agent].mode() == Mode::Crowd;
        let (mark, tone, rank, happening) = match event.kind {
            EventKind::Caught(quarry) => ('×', Tone::Bad, 6, format!("caught {}", name(quarry))),
            EventKind::Hit(quarry) => ('*', Tone::Bad, 5, format!("hit {}", name(quarry))),
            EventKind::Saw(quarry) => ('!', Tone::Bad, 4, format!("saw {}", name(quarry))),
            EventKind::Arrived if !is_in_crowd => ('◎', Tone::Good, 3, "arrived".to_owned()),
            EventKind::Took(key) if has_use_for(sim, event.agent, key) => {
                let key = sim.navigator().level().settings().legend.key_names(key).next()?;
                ('$', Tone::Plain, 3, format!("took {key}"))
            }
            EventKind::Lost(quarry) => ('?', Tone::Plain, 2, format!("lost {}", name(quarry))),
            EventKind::Stuck(_) if !is_in_crowd => ('#', Tone::Plain, 1, "got stuck".to_owned()),
            _ => return None,
        };
        let text = clipped(&format!("{} {happening}", name(event.agent)), MAX_ENTRY_COLUMNS);
        Some(Self { tick: event.tick, text, mark, tone, rank })
    }
}

/// Whether a key matters to an agent: to the player, or to one whose way leads through its door.
/// Everyone else picks up keys too, but only in passing.
fn has_use_for(sim: &Sim, index: usize, key: Keys) -> bool {
    let (agent, grid) = (&sim.agents()[index], sim.navigator().grid());
    let mut from = sim.cell_of(agent);
    let meets_door = |(to, is_by_portal): (Point, bool)| {
        let (start, to) = (std::mem::replace(&mut from, to.cell()), to.cell());
        let mut leg = grid.geometry().line(if is_by_portal { to } else { start }, to);
        leg.any(|cell| (key - grid.tile(cell).needs()).is_empty())
    };
    index == sim.lead() || agent.mode() == Mode::Player || agent.legs_ahead().any(meets_door)
}

#[derive(Debug, Default)]
pub(crate) struct Log {
    /// In the order of time.
    pub(crate) entries: VecDeque<LogEntry>,
    /// For each agent's name, the tick at which it was first seen, and by whom. This is kept when
    /// old entries are dropped.
    pub(crate) first_seen: HashMap<String, (u64, String)>,
}

impl Log {
    /// How many entries there are up to a moment, that included.
    pub(crate) fn count_until(&self, tick: u64) -> usize {
        self.entries.partition_point(|entry| entry.tick <= tick)
    }

    pub(super) fn note_events(&mut self, events: &[Event], sim: &Sim) {
        for event in events {
            if let EventKind::Saw(quarry) = event.kind {
                let name = |agent: usize| sim.agents()[agent].name().to_owned();
                let sighting = || (event.tick, name(event.agent));
                self.first_seen.entry(name(quarry)).or_insert_with(sighting);
            }
            if let Some(entry) = LogEntry::of(event, sim) {
                self.add(entry);
            }
        }
    }

    /// Notes an edit, given how many doors were locked before it and after it.
    pub(super) fn note_edit(&mut self, tick: u64, before: usize, after: usize) {
        let text = match after.checked_signed_diff(before) {
            Some(1) => "door locked",
            Some(-1) => "door unlocked",
            _ => "level edited",
        };
        self.add(LogEntry { tick, text: text.to_owned(), mark: '+', tone: Tone::Plain, rank: 0 });
    }

    /// Forgets what came after a moment.
    pub(super) fn truncate(&mut self, moment: u64) {
        self.entries.truncate(self.count_until(moment));
        self.first_seen.retain(|_, (tick, _)| *tick <= moment);
    }

    fn add(&mut self, entry: LogEntry) {
        if self.entries.back() == Some(&entry) {
            return;
        }
        if self.entries.len() == MAX_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }
}
