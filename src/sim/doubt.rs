//! Whether an edit gives an agent cause to think again.

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::mover::Mover;
use crate::grid::{Cell, Point, line};
use crate::navigator::Change;

/// Cause to think again, which can wait until there is time for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Doubt {
    /// There may be a better way now.
    Better,
    /// Something has been put across its course, first on this cell.
    Cut(Cell),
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
                is_between(cell.x, from.x, to.x)
                    && is_between(cell.y, from.y, to.y)
                    && !cx.navigator.grid().is_walkable(cell)
            }) && line(from, to).any(is_new_obstacle)
        };
        if mover.legs().any(is_cut) {
            return obstacle(mover, cx).map(Self::Cut);
        }
        change.may_shorten.then_some(Self::Better)
    }

    /// This doubt and an older one as one.
    pub(super) const fn after(self, older: Option<Self>) -> Self {
        match (self, older) {
            (Self::Better, Some(older)) => older,
            _ => self,
        }
    }

    /// Whether it has to be settled in this tick.
    pub(super) fn is_urgent(self, mover: &Mover, cx: &Context<'_>) -> bool {
        let is_near = |cell: Cell| {
            mover.position().distance(cell.into()) <= mover.stride(cx.spec, cx.tick) + 1.5
        };
        matches!(self, Self::Cut(cell) if is_near(cell))
    }
}

/// The first cell of a course that can't be walked on.
pub(super) fn obstacle(mover: &Mover, cx: &Context<'_>) -> Option<Cell> {
    let finder = cx.finder();
    mover.legs().find_map(|(from, to)| finder.grid().obstacle_between(from, to))
}
