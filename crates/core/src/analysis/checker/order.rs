//! The checker: the order that its parts run in.

use super::finding::{Code, Finding, Findings};
use super::reachable::Reachable;
use super::{agents, expectations, floor, found_names, keys, routes, soft_lock, walkers};
use crate::grid::Cell;
use crate::navigator::Navigator;

/// Everything that is wrong with a level, errors first, and at most 50 of a kind. A check that the
/// level is too large for is a finding too.
///
/// Reach is judged from where the first agent starts (`you`, if there is one); else from the first
/// room; else from the largest stretch of floor. Keys are fetched on the way, and what only another
/// agent can get to, by its own costs or keys, counts as reached.
pub fn check(navigator: &Navigator) -> Vec<Finding> {
    let mut findings = Findings::default();
    let Some(reachable) = Reachable::of(navigator) else {
        findings.add(
            Code::StartBlocked,
            Cell::default(),
            "the level has no floor".to_owned(),
            "say which glyph or layer is wall, with --legend or --walls",
        );
        return findings.into_sorted();
    };
    expectations::check(navigator, &mut findings);
    found_names::check(navigator, &mut findings);
    if !reachable.is_complete {
        findings.skip(
            "where each agent can get to",
            "there are too many keys or ways of moving",
            reachable.home,
        );
    }
    keys::check(navigator, &reachable, &mut findings);
    floor::portals(navigator, &reachable, &mut findings);
    floor::rooms(navigator, &reachable, &mut findings);
    floor::doorways(navigator, &mut findings);
    routes::links(navigator, &reachable, &mut findings);
    let links = navigator.links_or_skeleton();
    routes::table(navigator, &reachable, &links, &mut findings);
    walkers::check(navigator, &reachable, &links, &mut findings);
    navigator.with_router(|router| agents::check(router, &mut findings));
    navigator.with_router(|router| soft_lock::check(router, &mut findings));
    if navigator.count_links().is_ok() {
        routes::detours(navigator, &mut findings);
        routes::unused(navigator, &reachable, &links, &mut findings);
    } else {
        for what in ["whether a table route is long", "whether a waypoint is unused"] {
            findings.skip(what, "the level has more than 1,000,000 links", reachable.home);
        }
    }
    findings.into_sorted()
}
