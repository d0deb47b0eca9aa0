//! Runs the checks that suit a level, in order.

use serde::Serialize;

use super::finding::{Code, Finding, Findings};
use super::reachable::Reachable;
use super::warps::GameSummary;
use super::{agents, expectations, floor, found_names, keys, routes, soft_lock, walkers, warps};
use crate::grid::Cell;
use crate::level::{Game, Settings};
use crate::navigator::Navigator;

/// What the checker makes of a level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What [`check`] gives.
    pub findings: Vec<Finding>,
    /// How many more the level's `[[allow]]` lets pass.
    pub allowed: usize,
    /// How a game's maps hang together, if the level is a game's.
    pub game: Option<GameSummary>,
}

impl Report {
    /// Checks a level.
    pub fn of(navigator: &Navigator) -> Self {
        let (level, mut findings) = (navigator.level(), Findings::new(navigator.level()));
        expectations::check(navigator, &mut findings);
        found_names::check(navigator, &mut findings);
        let game = level.game().map(|game| warps::check(navigator, game, &mut findings));
        // For a level imported from another tool, run only the checks that concern what the
        // settings have added.
        let Settings { portals, agents, rooms, links, legend, .. } = level.settings();
        let has_graph = level.game().is_none() || !rooms.is_empty() || !links.is_empty();
        let has_portals = portals.len() > level.game().map_or(0, Game::portal_count);
        if has_graph || has_portals || !agents.is_empty() || !legend.all_keys().is_empty() {
            of_floor_and_agents(navigator, has_graph, &mut findings);
        }
        Self { allowed: findings.silenced, findings: findings.into_sorted(), game }
    }
}

/// Everything that is wrong with a level, errors first, and but for a game's doors at most 50 of a
/// kind. A check that the level is too large for is a finding too.
///
/// Reach is judged from where the first agent starts (`you`, if there is one); else from a game's
/// start; else from the first room; else from the largest stretch of floor. Keys are fetched on the
/// way, and what only another agent can get to, by its own costs or keys, counts as reached.
pub fn check(navigator: &Navigator) -> Vec<Finding> {
    Report::of(navigator).findings
}

fn of_floor_and_agents(navigator: &Navigator, has_graph: bool, findings: &mut Findings<'_>) {
    let Some(reachable) = Reachable::of(navigator) else {
        let remedy = "say which glyph or layer is wall, with --legend or --walls";
        let message = "the level has no floor".to_owned();
        return findings.add(Code::StartBlocked, Cell::default(), message, remedy);
    };
    if !reachable.is_complete {
        let why = "there are too many keys or ways of moving";
        findings.skip("where each agent can get to", why, reachable.home);
    }
    keys::check(navigator, &reachable, findings);
    floor::portals(navigator, &reachable, findings);
    if has_graph {
        of_rooms_and_links(navigator, &reachable, findings);
    }
    navigator.with_router(|router| agents::check(router, findings));
    navigator.with_router(|router| soft_lock::check(router, findings));
}

fn of_rooms_and_links(navigator: &Navigator, reachable: &Reachable, findings: &mut Findings<'_>) {
    floor::rooms(navigator, reachable, findings);
    floor::doorways(navigator, findings);
    routes::links(navigator, reachable, findings);
    let links = navigator.links_or_skeleton();
    routes::table(navigator, reachable, &links, findings);
    walkers::check(navigator, reachable, &links, findings);
    if navigator.level().game().is_some() {
        return;
    }
    if navigator.count_links().is_ok() {
        routes::detours(navigator, findings);
        routes::unused(navigator, reachable, findings);
    } else {
        for what in ["whether a table route is long", "whether a waypoint is unused"] {
            findings.skip(what, "the level has more than 1,000,000 links", reachable.home);
        }
    }
}
