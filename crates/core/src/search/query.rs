//! Answers a query, by whichever engine is chosen for it.

use rustc_hash::FxHashSet;

use super::best_first::Order;
use super::engines::Engines;
use super::jump::direct_path;
use super::scratch::{Engine, SHORT_TRIP};
use super::{DistanceField, Goal, KeySearch, Outcome, Path, Scratch, flood, pickups};
use crate::cache::Cache;
use crate::grid::{Cell, Flow, Grid, TurnCost};
use crate::parallel;

/// A grid, its engines, and the asker's working memory. The engines are locked only to choose one
/// and to settle up, so threads search side by side.
pub(crate) struct Query<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) engines: &'a Cache<Engines>,
    pub(crate) scratch: &'a mut Scratch,
}

/// How a query is to be answered.
enum Choice {
    Ask(Engine),
    Answered(Path),
}

impl Query<'_> {
    /// The cheapest path to a goal, given what a turn costs.
    #[inline]
    pub(crate) fn answer(&mut self, from: Cell, goal: &Goal, turn: TurnCost) -> Path {
        if goal.leaving_blocked && !self.grid.is_walkable(from) && self.grid.size().contains(from) {
            return self.leaving(from, goal, turn);
        }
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

    /// The path from a blocked cell. A fast engine is asked from each of its neighbours, and all else
    /// is done by A* on a copy of the grid in which the cell is open.
    fn leaving(&mut self, from: Cell, goal: &Goal, turn: TurnCost) -> Path {
        let (grid, to) = (self.grid, goal.to);
        let exits =
            grid.moves_out_of(from).iter().map(|direction| (direction, from.step(direction)));
        let exits: Vec<_> = exits.collect();
        let is_plain = KeySearch { grid, from, turn }.is_plain()
            && goal.or.is_empty()
            && goal.via.is_empty()
            && grid.hops().iter().all(|hop| hop.from != from);
        if is_plain && exits.iter().all(|&(_, exit)| self.is_quick(exit, to)) {
            let paths = exits.into_iter().map(|(direction, exit)| {
                let step = grid.step_costs(Flow::Away).of(
                    grid.least_cost(),
                    grid.tile(exit).raw_cost(),
                    direction,
                );
                Path::found(vec![from, exit], grid.fixed_point().to_f64(step), 0)
                    .then(self.find(exit, to))
            });
            // Of equally cheap ways out, that towards the goal looks best.
            let aside = |path: &Path| {
                grid.geometry().centre(path.cells[1]).distance(grid.geometry().centre(to)).to_bits()
            };
            let best = paths
                .filter(Path::is_found)
                .min_by_key(|path| (grid.fixed_point().nearest(path.cost), aside(path)));
            if let Some(best) = best {
                return best;
            }
        }
        let grid = &grid.opened_at(from);
        let engines = &Engines::new(grid, 0).into();
        let path = Query { grid, engines, scratch: self.scratch }.answer(from, goal, turn);
        self.credit_search(path.expanded);
        path
    }

    #[inline]
    fn by_way_of(&mut self, search: KeySearch<'_>, via: &[Cell], to: Cell) -> Path {
        if search.is_plain() {
            self.find_via(search.from, via, to)
        } else {
            self.search_keys(search, via, to)
        }
    }

    /// The cheapest path of a search on this grid that fetches keys or counts turns.
    pub(crate) fn search_keys(&mut self, search: KeySearch<'_>, via: &[Cell], to: Cell) -> Path {
        let only_fetches = via.is_empty() && search.turn.is_free();
        match only_fetches.then(|| self.engines.lock().key_fields(self.grid)).flatten() {
            Some(fields) => fields.find(search, to, self.scratch),
            None => search.find(via, to),
        }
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
        if grid.has_one_way_steps() {
            let reached = DistanceField::away(grid, [from]);
            let ends =
                grid.geometry().nearest(grid.size(), aim, |cell| reached.distance(cell).is_some());
            let end = ends.into_iter().min_by_key(|&end| reached.fixed_distance(end));
            return self.find(from, end.unwrap_or(from));
        }
        let mut expanded = 0;
        // A round that fails has flooded the start's region, so the next knows just what is in it.
        loop {
            let nearest = {
                let regions = &self.engines.lock().regions;
                grid.geometry().nearest(grid.size(), aim, |cell| {
                    regions.known_outcome(grid, from, cell).is_none()
                })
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

    /// The engine for a query, or its answer if it needs none: its ends are known to be cut off, or it
    /// is a short trip over squares of one cost.
    #[inline]
    fn choose(&self, from: Cell, to: Cell) -> Choice {
        let (grid, mut engines) = (self.grid, self.engines.lock());
        if let Some(outcome) = engines.regions.known_outcome(grid, from, to) {
            return Choice::Answered(Path::none(outcome, 0));
        }
        let is_short = grid.geometry().steps_between(from, to) <= SHORT_TRIP;
        let engine = engines.choose(grid, is_short);
        let may_skip_engines = is_short && engines.account().is_some_and(|it| !it.is_fresh());
        drop(engines);
        if may_skip_engines {
            let direct = if grid.is_even() { direct_path(grid, from, to) } else { None };
            if let Some(path) = direct.or_else(|| flood::path(grid, from, to)) {
                return Choice::Answered(path);
            }
        }
        Choice::Ask(engine)
    }

    /// Whether a query would be answered without going from cell to cell.
    pub(crate) fn is_quick(&self, from: Cell, to: Cell) -> bool {
        !matches!(self.choose(from, to), Choice::Ask(Engine::AStar))
    }

    /// Credits the cells that A* has expanded, here or in a search of the asker's own.
    pub(crate) fn credit_search(&self, cells: usize) {
        self.engines.lock().credit_search(self.grid, cells);
    }

    /// The cheapest path between two cells, with the keys that the grid holds and no cost for turns.
    pub(crate) fn find(&mut self, from: Cell, to: Cell) -> Path {
        let engine = match self.choose(from, to) {
            Choice::Ask(engine) => engine,
            Choice::Answered(path) => return path,
        };
        let path = self.scratch.find(self.grid, &engine, from, to);
        self.settle(&engine, path, from, to)
    }

    /// Does [`find`](Self::find) for many trips. They go in batches, for each of which the engines
    /// are chosen first and credited last, so the answers do not depend on how many threads there are.
    pub(super) fn find_all(&mut self, mut trips: &[(Cell, Cell)]) -> Vec<Path> {
        /// Batches begin with one trip and double up to this, so that preparing does not come late.
        const MAX_BATCH: usize = 512;
        let (grid, mut paths) = (self.grid, Vec::with_capacity(trips.len()));
        let spare = Cache::from(vec![Box::new(std::mem::take(self.scratch))]);
        while !trips.is_empty() {
            let batch;
            (batch, trips) = trips.split_at((paths.len() / 2).clamp(1, MAX_BATCH).min(trips.len()));
            let jobs: Vec<_> =
                batch.iter().map(|&(from, to)| (self.choose(from, to), from, to)).collect();
            let found = parallel::map(&jobs, |(), (choice, from, to)| {
                let Choice::Ask(engine) = choice else { return None };
                let mut scratch = spare.lock().pop().unwrap_or_default();
                let path = scratch.find(grid, engine, *from, *to);
                spare.lock().push(scratch);
                path
            });
            for ((choice, from, to), path) in jobs.into_iter().zip(found) {
                paths.push(match (choice, path) {
                    (Choice::Answered(path), _) => path,
                    // Only the asker's own memory tells what is cut off.
                    (Choice::Ask(Engine::AStar), Some(path)) if !path.is_found() => {
                        self.find(from, to)
                    }
                    (Choice::Ask(engine), path) => self.settle(&engine, path, from, to),
                });
            }
        }
        *self.scratch = *spare.lock().pop().unwrap_or_default();
        paths
    }

    /// Credits what an engine has answered. If it could not tell, A* does.
    #[inline]
    fn settle(&mut self, engine: &Engine, path: Option<Path>, from: Cell, to: Cell) -> Path {
        let grid = self.grid;
        match (engine, path) {
            (Engine::AStar, Some(path)) => {
                let mut engines = self.engines.lock();
                if path.outcome == Outcome::Unreachable {
                    engines.regions.isolate(grid, self.scratch.cells.seen());
                }
                engines.credit_search(grid, path.expanded);
                path
            }
            (Engine::JumpPoints(_), Some(path)) => path,
            (Engine::Hierarchy(_), Some(path)) => {
                self.engines.lock().credit_saving(grid, saving(grid, &path));
                path
            }
            (engine, None) => {
                if let Engine::Hierarchy(too_narrow) = engine {
                    self.engines.lock().widen(grid, too_narrow);
                }
                self.by_cells(from, to)
            }
        }
    }

    fn by_cells(&mut self, from: Cell, to: Cell) -> Path {
        let path = self.scratch.find(self.grid, &Engine::AStar, from, to);
        self.settle(&Engine::AStar, path, from, to)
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
    pub(crate) fn find_nearest(
        &mut self,
        from: Cell,
        mut is_goal: impl FnMut(Cell) -> bool,
    ) -> Path {
        if !self.grid.is_walkable(from) {
            return Path::none(Outcome::StartBlocked, 0);
        }
        self.scratch.cells.begin(self.grid, [from], Order::Cost);
        let path = self.scratch.advance_until(self.grid, usize::MAX, &mut is_goal);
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
    let direct = grid.fixed_point().to_f64(grid.least_costs().between(from, to));
    let breadth = (path.cost * path.cost - direct * direct).max(0.0).sqrt();
    let boxed = path.cost * breadth / (grid.least_rate() * grid.least_rate());
    (whole.min(boxed as usize) / ONE_IN).saturating_sub(path.expanded)
}
