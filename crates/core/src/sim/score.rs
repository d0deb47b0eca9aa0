//! Counts hits, and notes when a player wins or loses.

use std::collections::BTreeMap;

use super::schema::stored;
use super::{Agent, Ending, EndingKind, Event, EventKind};
use crate::level::Mode;

#[derive(Clone, Debug, Default)]
pub(super) struct Score {
    /// How often each player has been hit.
    hits: BTreeMap<usize, u32>,
    pub(super) ending: Option<Ending>,
}

stored! { struct Score { hits, ending } }

impl Score {
    pub(super) fn hits(&self, player: usize) -> u32 {
        self.hits.get(&player).copied().unwrap_or(0)
    }

    pub(super) fn count(&mut self, event: &Event, agents: &[Agent]) {
        let player = event.kind.target().unwrap_or(event.agent);
        if agents[player].mode() != Mode::Player {
            return;
        }
        let kind = match event.kind {
            EventKind::Arrived if agents[player].goal().is_some() => EndingKind::Won,
            EventKind::Caught(_) => EndingKind::Caught(event.agent),
            EventKind::Hit(_) => {
                let hits = self.hits.entry(player).or_default();
                *hits = hits.saturating_add(1);
                if *hits != agents[player].lives() {
                    return;
                }
                EndingKind::Shot(event.agent)
            }
            _ => return,
        };
        self.ending.get_or_insert(Ending { tick: event.tick, player, kind });
    }

    /// Renumbers the agents, and drops the hits or the ending of any that has gone.
    pub(super) fn renumber(&mut self, number: impl Fn(usize) -> Option<usize>) {
        self.hits =
            self.hits.iter().filter_map(|(&player, &hits)| Some((number(player)?, hits))).collect();
        self.ending = self.ending.and_then(|Ending { tick, player, kind }| {
            let kind = match kind {
                EndingKind::Won => EndingKind::Won,
                EndingKind::Caught(by) => EndingKind::Caught(number(by)?),
                EndingKind::Shot(by) => EndingKind::Shot(number(by)?),
            };
            Some(Ending { tick, player: number(player)?, kind })
        });
    }
}
