//! Winning and losing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::saved::stored;
use super::{Agent, Event, EventKind};
use crate::level::Mode;

/// How a game has ended for an agent in mode `player`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// The tick that it ended in.
    pub tick: u64,
    /// The player's number.
    pub player: usize,
    /// What became of the player.
    #[serde(rename = "fate")]
    pub kind: EndingKind,
}

/// What became of a player. A number is that of the agent that did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EndingKind {
    /// It got to its goal.
    Won,
    /// It was caught.
    Caught(usize),
    /// It was hit for the [last](Agent::lives) time.
    Shot(usize),
}

impl EndingKind {
    /// Its name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Caught(_) => "caught",
            Self::Shot(_) => "shot",
        }
    }
}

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

    /// Gives the agents other numbers, and forgets what concerns one that has none.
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
