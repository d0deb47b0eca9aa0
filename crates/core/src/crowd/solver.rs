//! Plans a fixed problem to its end.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::error::{CrowdError, distinct};
use super::floor::{Floor, Node};
use super::guide::Guide;
use super::lacam::{Lacam, Progress};
use super::pibt::Stepper;
use crate::grid::{Cell, Grid};

/// Where a [`Solver`] stands. Serde writes it as the outcome that a solver stopped now would have,
/// so `Measuring` and `Searching` are both `timeout`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Status {
    /// It is still measuring each agent's distance.
    #[serde(rename = "timeout")]
    Measuring,
    /// It is searching, and has no solution yet.
    #[serde(rename = "timeout")]
    Searching,
    /// It has a solution. Advancing further looks for a cheaper one.
    #[serde(rename = "solved")]
    Solved,
    /// There is no solution.
    #[serde(rename = "no-solution")]
    Impossible,
}

/// A way for every agent to get to its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    paths: Vec<Vec<Cell>>,
}

impl Solution {
    fn new(floor: &Floor, configurations: &[Arc<[Node]>]) -> Self {
        let last = &configurations[configurations.len() - 1];
        let path = |agent: usize| {
            let away = configurations.iter().rposition(|nodes| nodes[agent] != last[agent]);
            let arrival = away.map_or(0, |away| away + 1);
            configurations[..=arrival].iter().map(|nodes| floor.cell(nodes[agent])).collect()
        };
        Self { paths: (0..last.len()).map(path).collect() }
    }

    /// Each agent's cell at each step, from its start to its last arrival. It stays there after.
    pub fn paths(&self) -> &[Vec<Cell>] {
        &self.paths
    }

    /// The sum, over the agents, of the step at which each last arrives.
    pub fn sum_of_costs(&self) -> usize {
        self.paths.iter().map(|path| path.len() - 1).sum()
    }

    /// The step at which the last agent arrives.
    pub fn makespan(&self) -> usize {
        self.paths.iter().map(|path| path.len() - 1).max().unwrap_or(0)
    }
}

/// What a [`Solver`] has come to. Serde writes it as `crowd --json` prints it, but for the time taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether it has a solution. If not, `outcome` says whether there may be one.
    pub solved: bool,
    /// Where it stands.
    pub outcome: Status,
    /// The solution's [sum of costs](Solution::sum_of_costs).
    pub sum_of_costs: Option<usize>,
    /// The solver's [lower bound](Solver::lower_bound) on the sum of costs.
    pub lower_bound: Option<usize>,
    /// The step at which the last agent arrives.
    pub makespan: Option<usize>,
    /// Each agent's cell at each step, up to its last arrival. Empty if there is no solution.
    pub paths: Vec<Vec<Cell>>,
}

/// Solves a multi-agent pathfinding problem, a given amount of work at a time.
///
/// ```
/// use bungalow::crowd::{Solver, Status};
/// use bungalow::grid::{Cell, Grid, Size};
///
/// // In a bare corridor, two agents can't trade places.
/// let (left, right) = (Cell::new(0, 0), Cell::new(3, 0));
/// let mut solver = Solver::new(&Grid::new(Size::new(4, 1)?), &[(left, right), (right, left)], 0)?;
/// while matches!(solver.advance(100), Status::Measuring | Status::Searching) {}
/// assert_eq!(solver.status(), Status::Impossible);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    stepper: Stepper,
    starts: Vec<Node>,
    /// For each agent measured so far, the steps that it would need if it were alone.
    distances: Vec<usize>,
    search: Option<Lacam>,
    /// The guide of the attempt under way, and the steps for which it may still advise.
    guide: Option<(Guide, usize)>,
    /// The last guide's budget.
    budget: usize,
    best: Option<Solution>,
    /// How many solutions have been found, each by a new search from the start.
    attempts: usize,
    /// How many steps have been allowed for all attempts together.
    steps: usize,
    is_impossible: bool,
}

impl Solver {
    /// The most attempts without a guide.
    const QUICK_ATTEMPTS: usize = 8;
    /// The most moves of single agents in all attempts without a guide.
    const CHEAP_MOVES: usize = 400_000;

    /// A solver for a start and a goal for each agent.
    ///
    /// # Errors
    /// If a start or a goal is not walkable, or two agents share one.
    pub fn new(grid: &Grid, trips: &[(Cell, Cell)], seed: u64) -> Result<Self, CrowdError> {
        let floor = Floor::new(grid);
        let starts = distinct(&floor, trips.iter().map(|trip| trip.0), CrowdError::SharedStart)?;
        let goals = distinct(&floor, trips.iter().map(|trip| trip.1), CrowdError::SharedGoal)?;
        let is_impossible =
            starts.iter().zip(&goals).any(|(&start, &goal)| !floor.are_joined(start, goal));
        Ok(Self {
            stepper: Stepper::new(floor, &goals, seed),
            starts,
            distances: Vec::new(),
            search: None,
            guide: None,
            budget: 0,
            best: None,
            attempts: 0,
            steps: 0,
            is_impossible,
        })
    }

    /// Does at most `work` more units of work. A unit is measuring one agent's distance, or trying
    /// one step for all agents.
    ///
    /// Once it [is polished](Self::is_polished), agents look ahead to keep out of each other's way.
    /// That finds much cheaper solutions for a dense crowd, but a step takes tens of times as long.
    pub fn advance(&mut self, work: usize) -> Status {
        match self.status() {
            Status::Impossible => {}
            Status::Measuring => self.measure(work),
            Status::Searching | Status::Solved => self.search(work),
        }
        self.status()
    }

    fn measure(&mut self, agents: usize) {
        let Stepper { floor, goals, .. } = &mut self.stepper;
        for agent in (self.distances.len()..self.starts.len()).take(agents) {
            let start = self.starts[agent];
            if !goals.can_reach(floor, agent, start) {
                self.is_impossible = true;
                return;
            }
            self.distances.push(goals.distance(floor, agent, start));
        }
    }

    /// The guide for the next attempt, and the steps for which it may advise. The first has a small
    /// budget, so as to have something to show soon, and each later one has twice the last. Advice
    /// can go round in circles, so an attempt that runs a quarter longer than the best solution is
    /// finished without it.
    fn next_guide(&mut self) -> Option<(Guide, usize)> {
        const STATES_PER_AGENT: usize = 128;
        let makespan = self.best.as_ref()?.makespan();
        self.budget = self.budget.saturating_mul(2).max(STATES_PER_AGENT * self.starts.len());
        Some((Guide::new(self.budget), makespan + makespan / 4))
    }

    fn search(&mut self, steps: usize) {
        if self.search.is_none() && self.is_polished() {
            self.guide = self.next_guide();
        }
        let search = self.search.get_or_insert_with(|| {
            let mut order: Vec<_> = (0..self.starts.len() as u32).collect();
            order.sort_unstable_by_key(|&agent| (Reverse(self.distances[agent as usize]), agent));
            Lacam::new(&self.starts, order)
        });
        self.steps = self.steps.saturating_add(steps.min(Self::CHEAP_MOVES + 1));
        self.guide.take_if(|(_, left)| *left == 0);
        let (guide, steps) = self.guide.as_mut().map_or((None, steps), |(guide, left)| {
            let steps = steps.min(*left);
            *left -= steps;
            (Some(guide), steps)
        });
        match search.advance(&mut self.stepper, guide, steps) {
            Progress::Paused => {}
            Progress::Exhausted => self.is_impossible = true,
            Progress::Solved(configurations) => {
                let new = Solution::new(&self.stepper.floor, &configurations);
                self.best =
                    self.best.take().into_iter().chain([new]).min_by_key(Solution::sum_of_costs);
                (self.search, self.guide, self.attempts) = (None, None, self.attempts + 1);
            }
        }
    }

    /// Where it stands.
    pub fn status(&self) -> Status {
        match self.best {
            Some(_) => Status::Solved,
            None if self.is_impossible => Status::Impossible,
            None if self.distances.len() < self.starts.len() => Status::Measuring,
            None => Status::Searching,
        }
    }

    /// Where it stands and its cheapest solution, as plain data.
    pub fn report(&self) -> Report {
        let best = self.solution();
        Report {
            solved: best.is_some(),
            outcome: self.status(),
            sum_of_costs: best.map(Solution::sum_of_costs),
            lower_bound: self.lower_bound(),
            makespan: best.map(Solution::makespan),
            paths: best.map(|best| best.paths.clone()).unwrap_or_default(),
        }
    }

    /// The cheapest solution so far.
    pub const fn solution(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Whether it has a solution, and has tried for a cheaper one as often as that takes next to no
    /// time: up to eight attempts on a small problem, and just the one on a large.
    pub fn is_polished(&self) -> bool {
        self.best.as_ref().is_some_and(|best| {
            let steps = self.steps.saturating_add(best.makespan());
            self.attempts >= Self::QUICK_ATTEMPTS
                || steps.saturating_mul(self.starts.len()) > Self::CHEAP_MOVES
        })
    }

    /// The sum of the steps that each agent would need alone, once all are measured. `None` also
    /// if one of them can't reach its goal.
    pub fn lower_bound(&self) -> Option<usize> {
        (self.distances.len() == self.starts.len()).then(|| self.distances.iter().sum())
    }
}
