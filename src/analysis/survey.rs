//! What the parts of the checker share: where reach is judged from, and where links lead.

use pathfinding::prelude::bfs_reach;

use crate::grid::{Cell, Regions};
use crate::level::AgentSpec;
use crate::navigator::Navigator;
use crate::waypoints::{Link, WaypointId};

pub(super) struct Survey {
    /// The cell that reach is judged from.
    pub(super) home: Cell,
    pub(super) regions: Regions,
}

impl Survey {
    /// `None` if the level has no floor.
    pub(super) fn of(navigator: &Navigator) -> Option<Self> {
        let (regions, agents) =
            (Regions::of(navigator.grid()), &navigator.level().settings().agents);
        let lead = agents.iter().find(|agent| agent.name == AgentSpec::YOU).or(agents.first());
        let start = lead.map(|agent| navigator.start_of(agent.at.as_ref()));
        let first_room = || Some(navigator.waypoint(navigator.rooms().first()?.waypoint).cell);
        let largest = || regions.all().iter().rev().max_by_key(|it| it.area).map(|it| it.first);
        let home = start.or_else(first_room).filter(|&cell| regions.at(cell).is_some());
        Some(Self { home: home.or_else(largest)?, regions })
    }

    pub(super) fn can_reach(&self, cell: Cell) -> bool {
        self.regions.at(cell) == self.regions.at(self.home)
    }
}

/// For each waypoint, those that it leads to.
pub(super) struct Arrows(pub(super) Vec<Vec<usize>>);

impl Arrows {
    pub(super) fn new(count: usize, pairs: impl Iterator<Item = (WaypointId, WaypointId)>) -> Self {
        let mut arrows = vec![Vec::new(); count];
        pairs.for_each(|(from, to)| arrows[from.index()].push(to.index()));
        Self(arrows)
    }

    pub(super) fn for_walkers(count: usize, links: &[Link]) -> Self {
        Self::new(
            count,
            links.iter().filter(|link| link.is_for_walkers()).map(|link| (link.from, link.to)),
        )
    }

    /// Whether each waypoint can be got to from one.
    pub(super) fn reach(&self, from: WaypointId) -> Vec<bool> {
        let mut reached = vec![false; self.0.len()];
        bfs_reach(from.index(), |&at| self.0[at].iter().copied()).for_each(|at| reached[at] = true);
        reached
    }
}
