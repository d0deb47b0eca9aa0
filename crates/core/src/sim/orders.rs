//! What an agent has been told to do, and what it has collected on the way: keys, and the places of its `via`.

use super::EventKind;
use super::context::Context;
use super::schema::stored;
use crate::grid::{Cell, Keys};
use crate::level::{AgentSpec, Legend, Mode, Place};

#[derive(Clone, Debug)]
pub(super) struct Orders {
    pub(super) mode: Mode,
    /// Table or A*: how a walker or a patrol goes to a goal.
    routing: Mode,
    pub(super) goal: Option<Place>,
    /// Whether it has been put somewhere by a command, and waits there for orders.
    pub(super) is_standing: bool,
}

stored! { struct Orders { mode, routing, goal, is_standing } }

impl Orders {
    pub(super) fn of(spec: &AgentSpec) -> Self {
        let routing = if spec.mode.goes_by_graph() { Mode::Table } else { Mode::AStar };
        Self { mode: spec.mode, routing, goal: spec.goal.clone(), is_standing: false }
    }

    /// The mode that it finds the way to a goal by.
    pub(super) fn routing(&self) -> Mode {
        let is_by_table = self.routing == Mode::Table && self.mode != Mode::Crowd;
        if is_by_table { Mode::Table } else { Mode::AStar }
    }

    /// Whether the mode keeps the agent moving with no goal.
    pub(super) const fn goes_round(&self) -> bool {
        matches!(self.mode, Mode::Walk | Mode::Patrol)
    }

    /// Whether the agent moves as part of the crowd. Members must all move alike, so an agent in
    /// mode `crowd` that is unfit for one goes by A* instead.
    pub(super) fn is_in_crowd(&self, spec: &AgentSpec) -> bool {
        self.mode == Mode::Crowd && spec.unfit_for_crowd().is_none()
    }

    pub(super) fn chases(&self, spec: &AgentSpec) -> bool {
        spec.chase && !self.is_in_crowd(spec) && self.mode != Mode::Player
    }

    pub(super) fn set_mode(&mut self, mode: Mode, spec: &AgentSpec, has_arrived: bool) {
        // A walk is begun at once, and a goal that has been reached is not one to go back to.
        if mode == Mode::Walk || has_arrived && mode != self.mode {
            self.goal = None;
        }
        if mode == Mode::Player {
            self.goal.clone_from(&spec.goal);
        }
        if matches!(mode, Mode::Table | Mode::AStar) {
            self.routing = mode;
        }
        (self.mode, self.is_standing) = (mode, false);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Inventory {
    /// The keys that the agent's settings give it.
    given: Keys,
    /// The keys that it has picked up.
    found: Keys,
    /// How many places of its `via` it has been to, if it has any and is on the way to its written goal.
    passed: Option<usize>,
}

stored! { struct Inventory { found, passed; ..Self::default() } }

impl Inventory {
    pub(super) const fn keys(self) -> Keys {
        self.given.with(self.found)
    }

    /// The places that it must still go by.
    pub(super) fn via(self, spec: &AgentSpec) -> &[Place] {
        self.passed.and_then(|passed| spec.via.get(passed..)).unwrap_or_default()
    }

    /// Restarts the `via` places for a new goal. They only apply to the goal in the agent's settings.
    pub(super) fn restart_via(&mut self, spec: &AgentSpec, goal: Option<&Place>) {
        self.passed =
            (!spec.via.is_empty() && goal.is_some() && goal == spec.goal.as_ref()).then_some(0);
    }

    /// Renumbers the keys after the agent's settings or the legend have changed. `old` has the
    /// names that the keys had.
    pub(super) fn rename_keys(&mut self, spec: &AgentSpec, old: &[String], legend: &Legend) {
        let found: Vec<_> = self.found.numbers().filter_map(|number| old.get(number)).collect();
        (self.given, self.found) = (legend.keys_named(&spec.keys), legend.keys_named(&found));
    }

    /// Whether there is anything to collect: keys in the level, or `via` places still to pass.
    #[inline]
    pub(super) fn can_collect(self, cx: &Context<'_>) -> bool {
        !cx.navigator.grid().gives().is_empty() || !self.via(cx.spec).is_empty()
    }

    /// Picks up the keys on a cell, and counts the `via` places there as passed.
    pub(super) fn collect_at(&mut self, cx: &mut Context<'_>, cell: Cell) {
        let has_no_new_key = self.keys().contains(cx.navigator.grid().gives().get(cell));
        if has_no_new_key && cx.spec.size == 1 && self.via(cx.spec).is_empty() {
            return;
        }
        let finder = cx.finder();
        // An agent that fits nowhere is left in a wall, and collects nothing there.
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
