//! The changing state of a run that belongs to no one agent.

use super::actor::Actor;
use super::context::Context;
use super::planner::Planner;
use super::projectiles::Projectiles;
use super::schema::stored;
use super::score::Score;
use super::{Agent, Event};
use crate::navigator::Navigator;

#[derive(Clone, Debug, Default)]
pub(super) struct Shared {
    pub(super) seed: u64,
    /// The tick being run, or between ticks the next.
    pub(super) tick: u64,
    /// What has happened since the last tick.
    pub(super) events: Vec<Event>,
    /// How many of a recording's commands and edits it has been given since the last tick.
    pub(super) recorded: usize,
    pub(super) planner: Planner,
    pub(super) projectiles: Projectiles,
    pub(super) score: Score,
    /// The names of the keys, by the numbers that the agents know them by.
    pub(super) key_names: Vec<String>,
    /// Who plans first, so that a short budget starves nobody.
    pub(super) first_in_line: usize,
    /// Whether the last tick changed nothing, and nothing has happened since.
    pub(super) is_settled: bool,
}

stored! { struct Shared { seed, tick, events, recorded, planner, projectiles, score, first_in_line, is_settled; ..Self::default() } }

impl Shared {
    /// Borrows an agent's actor together with the context that its behaviours need.
    pub(super) const fn actor_and_context<'a>(
        &'a mut self,
        navigator: &'a Navigator,
        agents: &'a mut [Agent],
        index: usize,
    ) -> (&'a mut Actor, Context<'a>) {
        let Self { planner, events, tick, .. } = self;
        let Agent { spec, actor, .. } = &mut agents[index];
        let keys = actor.inventory.keys();
        (actor, Context { navigator, planner, events, tick: *tick, index, spec, keys })
    }

    /// Renumbers the agents in the projectiles and the score. Pending events are kept only if their
    /// agents' numbers are unchanged.
    pub(super) fn renumber(&mut self, number: impl Fn(usize) -> Option<usize>) {
        self.projectiles.renumber(&number);
        self.score.renumber(&number);
        let is_same = |agent| number(agent) == Some(agent);
        self.events.retain(|event| is_same(event.agent) && event.kind.target().is_none_or(is_same));
    }
}
