//! What an agent gains by standing on cells: keys, and the places on the way to its goal.

use super::EventKind;
use super::context::Context;
use super::saved::stored;
use crate::grid::{Cell, Keys};
use crate::level::{AgentSpec, Legend, Place};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gains {
    /// The keys that it was written with, and those that it has taken.
    given: Keys,
    found: Keys,
    /// How many places of its `via` it has been to, if it has any and is on the way to its written goal.
    passed: Option<usize>,
}

stored! { struct Gains { found, passed; ..Self::default() } }

impl Gains {
    pub(super) const fn keys(self) -> Keys {
        self.given.with(self.found)
    }

    /// The places that it must still go by.
    pub(super) fn via(self, spec: &AgentSpec) -> &[Place] {
        self.passed.and_then(|passed| spec.via.get(passed..)).unwrap_or_default()
    }

    /// For when it is given a goal. Its `via` is for the written one.
    pub(super) fn set_off(&mut self, spec: &AgentSpec, goal: Option<&Place>) {
        self.passed =
            (!spec.via.is_empty() && goal.is_some() && goal == spec.goal.as_ref()).then_some(0);
    }

    /// For when the agent or the legend has been rewritten, given the names that the keys had.
    pub(super) fn rename_keys(&mut self, spec: &AgentSpec, old: &[String], legend: &Legend) {
        let found: Vec<_> = self.found.numbers().filter_map(|number| old.get(number)).collect();
        (self.given, self.found) = (legend.keys_named(&spec.keys), legend.keys_named(&found));
    }

    /// Whether it makes any difference which cells the agent stands on.
    #[inline]
    pub(super) fn are_to_be_had(self, cx: &Context<'_>) -> bool {
        !cx.navigator.grid().gives().is_empty() || !self.via(cx.spec).is_empty()
    }

    pub(super) fn stand_on(&mut self, cx: &mut Context<'_>, cell: Cell) {
        let finder = cx.finder();
        // One that fits nowhere is left in a wall.
        if !finder.grid().is_walkable(cell) {
            return;
        }
        let new = finder.grid().gives().get(cell) - self.keys();
        new.numbers().for_each(|number| cx.report(EventKind::Took(Keys::one(number))));
        self.found |= new;
        cx.keys = self.keys();
        // In a room, a big agent need only cover the waypoint.
        let is_here = |place: &&Place| {
            cx.navigator.find_place(place).is_some_and(|at| {
                at == cell
                    || cx.profile().covers(cell, at) && cx.navigator.room_meant(place).is_some()
            })
        };
        let count = self.via(cx.spec).iter().take_while(is_here).count();
        self.passed = self.passed.map(|passed| passed + count);
    }
}
