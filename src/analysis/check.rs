//! The checker: what each of its parts needs to know, and the order that they run in.

use pathfinding::prelude::bfs_reach;

use super::finding::Findings;
use super::reach::Islands;
use super::{Code, Finding, reach, routes, walkers};
use crate::grid::Cell;
use crate::level::AgentSpec;
use crate::navigator::Navigator;
use crate::sim::start_of;
use crate::waypoints::{Link, WaypointId};

/// Everything that is wrong with a level, errors first, and at most 50 of a kind.
///
/// Reach is judged from where the first agent starts (`you`, if there is one); else from the first
/// listed room; else from the largest stretch of floor.
pub fn check(navigator: &mut Navigator) -> Vec<Finding> {
    let islands = Islands::of(navigator.grid());
    let mut findings = Findings::default();
    let Some(home) = home(navigator, &islands) else {
        findings.add(
            Code::StartBlocked,
            Cell::default(),
            "the level has no floor".to_owned(),
            "say which glyph or layer is wall, with --legend or --walls",
        );
        return findings.into_sorted();
    };
    let survey = Survey { home, islands };
    reach::rooms(navigator, &survey, &mut findings);
    reach::goals(navigator, &mut findings);
    reach::doorways(navigator, &mut findings);
    routes::links(navigator, &mut findings);
    // Past the limit on links, what goes by all of them would take too long to tell.
    if let Ok(links) = navigator.all_links() {
        routes::table(navigator, &survey, &links, &mut findings);
        routes::detours(navigator, &mut findings);
        routes::unused(navigator, &links, &mut findings);
        walkers::check(navigator, &survey, &links, &mut findings);
    }
    findings.into_sorted()
}

pub(super) struct Survey {
    /// The cell that reach is judged from.
    pub(super) home: Cell,
    pub(super) islands: Islands,
}

impl Survey {
    pub(super) fn can_reach(&self, cell: Cell) -> bool {
        self.islands.at(cell) == self.islands.at(self.home)
    }
}

fn home(navigator: &Navigator, islands: &Islands) -> Option<Cell> {
    let settings = navigator.level().settings();
    let you = settings.agents.iter().find(|agent| agent.name == AgentSpec::YOU);
    let start = you.or(settings.agents.first()).map(|agent| start_of(navigator, agent.at.as_ref()));
    let first_room = settings.rooms.first().and_then(|room| settings.waypoint(&room.waypoint));
    let written = start.or(first_room.map(|waypoint| waypoint.at));
    written.filter(|&cell| islands.at(cell).is_some()).or_else(|| islands.largest())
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
