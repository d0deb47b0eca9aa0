//! Whether an edit gives an agent cause to plan again.

use super::context::Context;
use super::mover::Mover;
use super::schema::stored;
use crate::grid::Cell;
use crate::navigator::Change;

/// Cause to plan again, which can wait until there is time for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PendingReplan {
    /// There may be a better way now.
    Better,
    /// Something has been put across its course, first on this cell.
    Cut(Cell),
}

stored! { enum PendingReplan { Better, Cut(cell) } }

impl PendingReplan {
    /// The replan that a change calls for, if any. Most changes are ruled out by their distance
    /// from the course.
    pub(super) fn of(mover: &Mover, cx: &Context<'_>, change: &Change) -> Option<Self> {
        // How far from its position the body of an agent may touch a cell, diagonally too.
        let margin = cx.spec.size as f64 * 1.5 - 0.5;
        let level = cx.navigator.grid();
        // By way of a portal, any cell may be near.
        let is_near = |cell| !level.hops().is_empty() || mover.could_pass(cell, margin);
        if mover.stops().is_empty() || !change.terrain.may_have(is_near) {
            return None;
        }
        let (finder, profile) = (cx.finder(), cx.profile());
        let is_new_obstacle = |at| {
            !finder.grid().is_walkable(at)
                && change.terrain.may_have(|cell| profile.covers(at, cell))
        };
        let is_cut = |wall: Cell| {
            let wall = level.centre(wall);
            let is_between =
                |at: f64, a: f64, b: f64| (a.min(b) - margin..=a.max(b) + margin).contains(&at);
            mover.legs().any(|(from, to)| {
                is_between(wall.x, from.x, to.x)
                    && is_between(wall.y, from.y, to.y)
                    && level.geometry().trace(from, to).cells().any(is_new_obstacle)
            })
        };
        let has_new_wall =
            || change.terrain.may_have(|cell| !level.is_walkable(cell) && is_cut(cell));
        // Looking for new walls is enough only if nothing but a wall can block the course.
        let has_only_walls = level.has_only_plain_steps()
            && !mover.takes_portal()
            && level.needs().is_empty()
            && cx.spec.costs.is_empty();
        let cut = if !has_only_walls || has_new_wall() { obstacle(mover, cx) } else { None };
        cut.map(Self::Cut).or(change.may_shorten.then_some(Self::Better))
    }

    /// Whether the replan can't wait: the obstacle is within a stride and a step, or the course
    /// takes a portal.
    pub(super) fn is_urgent(self, mover: &Mover, cx: &Context<'_>) -> bool {
        /// More than the distance from a cell's centre to that of any neighbour.
        const ONE_STEP: f64 = 1.5;
        let Self::Cut(cell) = self else { return false };
        mover.position().distance(cx.centre(cell)) <= mover.stride(cx.spec, cx.tick) + ONE_STEP
            || mover.takes_portal()
    }
}

/// The first cell of a course that can't be walked on.
pub(super) fn obstacle(mover: &Mover, cx: &Context<'_>) -> Option<Cell> {
    mover.obstacles(cx.finder().grid()).flatten().next()
}
