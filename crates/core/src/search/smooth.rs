//! Replaces steps by straight legs.

use super::pickups;
use crate::grid::{Cell, Grid, Keys};

/// The corners of a path that cuts across wherever a straight leg is clear and no dearer than the
/// steps it replaces. The first and last cells stay, and so does each on which a key is taken.
pub fn smooth(grid: &Grid, path: &[Cell]) -> Vec<Cell> {
    let keys =
        if grid.gives().is_empty() { Vec::new() } else { pickups(grid, path.iter().copied()) };
    if keys.is_empty() {
        return smooth_leg(grid, path);
    }
    let (mut grid, mut line, mut start) = (grid.clone(), Vec::new(), 0);
    for (end, taken) in keys.into_iter().chain([(path.len() - 1, Keys::NONE)]) {
        line.pop();
        line.extend(smooth_leg(&grid, &path[start..=end]));
        grid.hold(grid.keys() | taken);
        start = end;
    }
    line
}

fn smooth_leg(grid: &Grid, path: &[Cell]) -> Vec<Cell> {
    let mut path = shortcut(grid, path);
    // A pass can leave a corner that the next makes needless; they are few, and fewer each time.
    loop {
        let shorter = shortcut(grid, &path);
        if shorter.len() == path.len() {
            return path;
        }
        path = shorter;
    }
}

/// One pass of smoothing. From each corner it finds a far point to cut to by doubling the stride
/// and then halving it, so a long straight run is not traced once for each of its cells.
fn shortcut(grid: &Grid, path: &[Cell]) -> Vec<Cell> {
    let Some(last) = path.len().checked_sub(1) else { return Vec::new() };
    let mut so_far = vec![0.0];
    for leg in path.windows(2) {
        so_far.push(so_far[so_far.len() - 1] + grid.leg_cost(leg[0], leg[1]));
    }
    let can_cut = |from: usize, to: usize| {
        grid.can_walk(path[from], path[to])
            && grid.leg_cost(path[from], path[to])
                <= (so_far[to] - so_far[from]) * (1.0 + 1e-12) + 1e-9
    };
    if last > 0 && can_cut(0, last) {
        return vec![path[0], path[last]];
    }
    let (mut kept, mut from) = (vec![path[0]], 0);
    while from < last {
        let (mut good, mut stride) = (from + 1, 1);
        while good + stride <= last && can_cut(from, good + stride) {
            (good, stride) = (good + stride, stride * 2);
        }
        while stride > 1 {
            stride /= 2;
            if good + stride <= last && can_cut(from, good + stride) {
                good += stride;
            }
        }
        kept.push(path[good]);
        from = good;
    }
    kept
}

/// A line without the points where it runs straight on, as far as each leg stays clear.
pub(crate) fn corners(grid: &Grid, path: &[Cell]) -> Vec<Cell> {
    let mut kept: Vec<Cell> = Vec::new();
    let mut can_extend = false;
    for &cell in path {
        let Some(&last) = kept.last() else {
            kept.push(cell);
            continue;
        };
        if last == cell {
            continue;
        }
        // A step past a corner is legal, but would not be as part of a longer leg.
        let is_clear = grid.obstacle_between(grid.centre(last), grid.centre(cell)).is_none()
            && grid.portal_cost(last, cell).is_none();
        if let [.., before, _] = kept[..]
            && can_extend
            && is_clear
            && grid.portal_cost(before, cell).is_none()
        {
            let (a, b) =
                (grid.geometry().between(before, last), grid.geometry().between(last, cell));
            if (a.x * b.y - a.y * b.x).abs() < 1e-3 && a.dot(b) > 0.0 {
                kept.pop();
            }
        }
        kept.push(cell);
        can_extend = is_clear;
    }
    kept
}
