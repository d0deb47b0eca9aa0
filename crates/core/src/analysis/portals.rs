//! Checks of where portals lead.

use super::Code;
use super::finding::Findings;
use super::survey::{Survey, what_is_at};
use crate::navigator::Navigator;

pub(super) fn check(navigator: &Navigator, survey: &Survey, findings: &mut Findings) {
    let grid = navigator.grid();
    for (from, to) in grid.portals().iter().map(|portal| portal.ends()) {
        let is_blocked = |&end: &_| {
            let (tile, glyph) =
                (grid.tile(end).with_lock(false), navigator.level().plan().glyph(end));
            !tile.is_walkable()
                && survey.own_costs.iter().all(|it| !it.costs.tile(glyph, tile).is_walkable())
        };
        if let Some(end) = [to, from].into_iter().find(is_blocked) {
            let (how, what) =
                (if end == to { "ends" } else { "starts" }, what_is_at(navigator, end));
            let message = format!("the portal from {from} to {to} {how} in the {what} at {end}");
            findings.add(Code::PortalBlocked, end, message, "put both its ends on the floor");
        } else if from == to {
            let message = format!("the portal at {from} leads to itself");
            findings.add(Code::UnusedPortal, from, message, "give it another `to`, or remove it");
        }
    }
}
