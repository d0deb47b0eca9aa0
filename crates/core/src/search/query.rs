//! Answers a query, by whichever engine is chosen for it.

use rustc_hash::FxHashSet;

use super::best_first::Order;
use super::engines::{Engine, Engines};
use super::scratch::Space;
use super::{DistanceField, Goal, KeySearch, Outcome, Path, Scratch, pickups};
use crate::cache::Cache;
use crate::grid::{Cell, Cost, Grid};

/// A grid, its engines, and the asker's working memory. The engines are locked only to choose one
/// and to settle up, so threads search side by side.
pub(crate) struct Query<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) engines: &'a Cache<Engines>,
    pub(crate) scratch: &'a mut Scratch,
}

impl Query<'_> {
    /// The cheapest path to a goal, given what a turn costs in fixed point.
    #[inline]
    pub(crate) fn answer(&mut self, from: Cell, goal: &Goal, turn: u64) -> Path {
        let search = KeySearch { grid: self.grid, from, turn };
        let whole = if goal.or.is_empty() {
            self.by_way_of(search, &goal.via, goal.to)
        } else {
            self.nearest_of(search, goal)
        };
        if goal.partial && matches!(whole.outcome, Outcome::Unreachable | Outcome::GoalBlocked) {
            let near = self.partial(search, goal);
            return Path { expanded: whole.expanded + near.expanded, ..near };
        }
        whole
    }

    #[inline]
    fn by_way_of(&mut self, search: KeySearch<'_>, via: &[Cell], to: Cell) -> Path {
        if search.is_plain() { self.find_via(search.from, via, to) } else { search.find(via, to) }
    }

    fn nearest_of(&mut self, search: KeySearch<'_>, goal: &Goal) -> Path {
        let ends: FxHashSet<_> = goal.or.iter().chain([&goal.to]).collect();
        let is_goal = |cell| ends.contains(&cell);
        if !search.is_plain() {
            return search.find_nearest(&goal.via, is_goal);
        }
        let Some((&last, earlier)) = goal.via.split_last() else {
            return self.find_nearest(search.from, is_goal);
        };
        self.find_via(search.from, earlier, last).then(self.find_nearest(last, is_goal))
    }

    /// By as many of the cells on the way as can be reached, and then towards the next.
    fn partial(&mut self, search: KeySearch<'_>, Goal { to, via, .. }: &Goal) -> Path {
        let (mut so_far, mut passed) = (Path::found(vec![search.from], 0.0, 0), 0);
        while let Some(&place) = via.get(passed) {
            match self.by_way_of(search, &via[..passed], place) {
                further if further.is_found() => (so_far, passed) = (further, passed + 1),
                unknown if unknown.outcome == Outcome::OverLimit => return unknown,
                _ => break,
            }
        }
        let (from, aim) = (so_far.cells[so_far.cells.len() - 1], *via.get(passed).unwrap_or(to));
        let onward = if search.is_plain() {
            self.towards(from, aim)
        } else {
            let taken = pickups(self.grid, so_far.cells).into_iter().map(|(_, keys)| keys);
            let grid = &self.grid.clone().with_keys(taken.chain([self.grid.keys()]).collect());
            KeySearch { grid, from, ..search }.find_partial(aim)
        };
        let path = match onward.cells.last() {
            Some(&end) if passed > 0 => self.by_way_of(search, &via[..passed], end),
            _ => onward,
        };
        if path.cells.is_empty() { path } else { Path { outcome: Outcome::Partial, ..path } }
    }

    /// The path to the reachable cell that is nearest to another in a straight line.
    fn towards(&mut self, from: Cell, aim: Cell) -> Path {
        let grid = self.grid;
        if grid.is_directed() {
            let reached = DistanceField::away(grid, [from]);
            let ends = grid.size().nearest(aim, |cell| reached.distance(cell).is_some());
            let end = ends.into_iter().min_by_key(|&end| reached.fixed_distance(end));
            return self.find(from, end.unwrap_or(from));
        }
        let mut expanded = 0;
        // A round that fails has flooded the start's region, so the next knows just what is in it.
        loop {
            let nearest = {
                let regions = &self.engines.lock().regions;
                grid.size().nearest(aim, |cell| regions.known_outcome(grid, from, cell).is_none())
            };
            let paths: Vec<_> = nearest.iter().map(|&end| self.find(from, end)).collect();
            expanded += paths.iter().map(Path::expanded).sum::<usize>();
            let found = paths.into_iter().filter(Path::is_found);
            if let Some(best) = found.min_by(|a, b| a.cost.total_cmp(&b.cost)) {
                return Path { expanded, ..best };
            }
            // The faster engines tell that there is no way without a flood.
            if self.engines.lock().regions.known_outcome(grid, from, nearest[0]).is_none() {
                expanded += self.by_cells(from, nearest[0]).expanded;
            }
        }
    }

    /// The engine for a query, or its outcome if it is known to have no path.
    #[inline]
    fn engine(&self, from: Cell, to: Cell) -> Result<Engine, Outcome> {
        let mut engines = self.engines.lock();
        let known = engines.regions.known_outcome(self.grid, from, to);
        known.map_or_else(|| Ok(engines.choose(self.grid, from, to)), Err)
    }

    /// Whether a query would be answered without going from cell to cell.
    pub(crate) fn is_quick(&self, from: Cell, to: Cell) -> bool {
        !matches!(self.engine(from, to), Ok(Engine::AStar))
    }

    /// Credits the cells that A* has expanded, here or in a search of the asker's own.
    pub(crate) fn credit_search(&self, cells: usize) {
        self.engines.lock().credit_search(self.grid, cells);
    }

    /// The cheapest path between two cells, with the keys that the grid holds and no cost for turns.
    pub(crate) fn find(&mut self, from: Cell, to: Cell) -> Path {
        let grid = self.grid;
        let hierarchy = match self.engine(from, to) {
            Err(outcome) => return Path::none(outcome, 0),
            Ok(Engine::AStar) => return self.by_cells(from, to),
            Ok(Engine::JumpPoints(graph)) => {
                return self.scratch.find(grid, Space::Jumps(&graph), from, to);
            }
            Ok(Engine::Hierarchy(hierarchy)) => hierarchy,
        };
        let Some(path) = self.scratch.find_by_hierarchy(grid, &hierarchy, from, to) else {
            self.engines.lock().widen(grid, &hierarchy);
            return self.by_cells(from, to);
        };
        self.engines.lock().credit_saving(grid, saving(grid, &path));
        path
    }

    fn by_cells(&mut self, from: Cell, to: Cell) -> Path {
        let path = self.scratch.find(self.grid, Space::Cells, from, to);
        let mut engines = self.engines.lock();
        if path.outcome == Outcome::Unreachable {
            engines.regions.isolate(self.grid, self.scratch.cells.seen());
        }
        engines.credit_search(self.grid, path.expanded);
        path
    }

    /// The paths from each cell to the next, as [`find`](Self::find) gives them, joined.
    #[inline]
    pub(crate) fn find_via(&mut self, from: Cell, via: &[Cell], to: Cell) -> Path {
        let first = self.find(from, via.first().copied().unwrap_or(to));
        let ends = via.iter().skip(1).chain([&to]);
        via.iter().zip(ends).fold(first, |path, (&from, &to)| {
            if path.is_found() { path.then(self.find(from, to)) } else { path }
        })
    }

    /// The cheapest path to any cell that is a goal, with the keys that the grid holds.
    pub(crate) fn find_nearest(&mut self, from: Cell, is_goal: impl FnMut(Cell) -> bool) -> Path {
        if !self.grid.is_walkable(from) {
            return Path::none(Outcome::StartBlocked, 0);
        }
        self.scratch.cells.begin(self.grid, [from], Order::Cost);
        let path = self.scratch.advance_until(self.grid, usize::MAX, is_goal);
        path.unwrap_or_else(|| Path::none(Outcome::Unreachable, 0))
    }
}

/// How many more cells A* would have expanded for a path than the hierarchy did.
///
/// A* expands every cell that could lie on a cheaper path if the rest were open ground. Those fill an
/// ellipse round the two ends. Walls and dear ground keep it out of most of that.
fn saving(grid: &Grid, path: &Path) -> usize {
    /// On the benchmark maps, A* seldom expands less than one cell in so many of the ellipse's box.
    const ONE_IN: usize = 8;
    let whole = grid.size().area();
    let (Some(&from), Some(&to)) = (path.cells.first(), path.cells.last()) else {
        return whole / ONE_IN;
    };
    let direct = Cost::to_f64(grid.least_costs().between(from, to));
    let breadth = (path.cost * path.cost - direct * direct).max(0.0).sqrt();
    let boxed = path.cost * breadth / (grid.least_rate() * grid.least_rate());
    (whole.min(boxed as usize) / ONE_IN).saturating_sub(path.expanded)
}
