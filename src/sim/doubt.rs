//! Whether an edit gives an agent cause to think again.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::mover::Mover;
use crate::grid::{Point, line};
use crate::navigator::Change;

/// Cause to think again, which can wait until there is time for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Doubt {
    /// There may be a better way now.
    Better,
    /// Something has been put across its course.
    Cut,
}

impl Doubt {
    /// What a change to the ground means for a course. Most are too far off to be looked at closely.
    pub(super) fn of(mover: &Mover, cx: &Context<'_>, change: &Change) -> Option<Self> {
        let margin = cx.spec.size as f64 * 1.5 - 0.5;
        if mover.stops().is_empty()
            || !change.ground.may_have(|cell| mover.could_pass(cell, margin))
        {
            return None;
        }
        let (finder, profile) = (cx.finder(), cx.profile());
        let is_new_obstacle = |at| {
            !finder.grid().is_walkable(at)
                && change.ground.may_have(|cell| profile.covers(at, cell))
        };
        let is_cut = |(from, to): (Point, Point)| {
            let is_between = |at: i32, a: f64, b: f64| {
                (a.min(b) - margin..=a.max(b) + margin).contains(&at.into())
            };
            change.ground.may_have(|cell| {
                is_between(cell.x, from.x, to.x) && is_between(cell.y, from.y, to.y)
            }) && line(from, to).any(is_new_obstacle)
        };
        if mover.legs().any(is_cut) {
            return Some(Self::Cut);
        }
        change.may_shorten.then_some(Self::Better)
    }
}

/// Whether a course touches an obstacle within a distance.
pub(super) fn is_blocked(mover: &Mover, cx: &Context<'_>, within: f64) -> bool {
    let finder = cx.finder();
    mover.cells_ahead(within).any(|cell| !finder.grid().is_walkable(cell))
}
