//! What an agent has been told to do.

use super::saved::stored;
use crate::level::{AgentSpec, Mode, Place};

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
        let by_graph = spec.mode.goes_by_graph();
        let routing = if by_graph { Mode::Table } else { Mode::AStar };
        Self { mode: spec.mode, routing, goal: spec.goal.clone(), is_standing: false }
    }

    /// The mode that it finds the way to a goal by.
    pub(super) fn routing(&self) -> Mode {
        if self.routing == Mode::Table && self.mode != Mode::Crowd {
            Mode::Table
        } else {
            Mode::AStar
        }
    }

    pub(super) const fn steers(&self) -> bool {
        self.mode.steers()
    }

    pub(super) const fn goes_round(&self) -> bool {
        matches!(self.mode, Mode::Walk | Mode::Patrol)
    }

    /// A crowd's agents all move alike, so one that has been told to join and can't goes by A*.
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
