//! Shares out a tick's searching among the agents.
//!
//! A search that is spread over ticks is kept as what it is for and how far it has got. Its working
//! memory can be made again from that, so a saved run needs none of it.

use super::schema::{self, Stored, stored};
use crate::cache::Transient;
use crate::grid::{Cell, Grid};
use crate::level::Mode;
use crate::navigator::{
    Change, Itinerary, Memory, Navigator, Profile, Reason, Router, Routing, Trip,
};
use crate::search::{DistanceField, Method, Search};

/// The nodes that may be expanded in a tick: a few milliseconds' worth.
const BUDGET: usize = 100_000;
/// The most nodes by which replanning after edits may overdraw its allowance.
const MAX_OWED: i32 = 5000;
/// The most nodes that the allowance for replanning can hold.
const MAX_SAVED: i32 = 100_000;
/// The nodes that every tick adds to the allowance for replanning.
const REFILL_PER_TICK: i32 = 200;
/// A tick adds one more node to the allowance for every this many agents.
const AGENTS_PER_REFILL_NODE: i32 = 16;
/// On a grid with more cells than this, one A* search could take longer than a tick.
const LARGE_GRID: usize = 512 * 512;
/// The most quarries that have a distance field.
const MAX_FIELDS: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Planner {
    memory: Memory,
    /// The nodes that may still be expanded in this tick.
    budget: usize,
    /// The nodes saved up for replanning after edits. After a single edit there are enough for
    /// every agent to replan at once. When edits come on every tick, agents keep their courses
    /// until they are about to be blocked.
    allowance: i32,
    long_search: Option<LongSearch>,
    search: Transient<Option<Search>>,
    fields: Vec<Field>,
}

/// The one search that is being spread over ticks.
#[derive(Clone, Copy, Debug)]
struct LongSearch {
    agent: usize,
    ends: (Cell, Cell),
    expanded: usize,
}

stored! { struct LongSearch { agent, ends, expanded } }

/// The distances to a quarry, shared by all the hunters that have no straight line to it.
#[derive(Clone, Debug, Default)]
struct Field {
    quarry: usize,
    source: Cell,
    extent: usize,
    distances: Transient<DistanceField>,
}

stored! { struct Field { quarry, source, extent; ..Self::default() } }

impl Default for Planner {
    fn default() -> Self {
        Self {
            memory: Memory::for_a_run(),
            budget: BUDGET,
            allowance: MAX_SAVED,
            long_search: None,
            search: Transient::default(),
            fields: Vec::new(),
        }
    }
}

impl Stored for Planner {
    type Schema = schema::Planner;

    fn save(&self) -> Self::Schema {
        let (long_search, fields) = (self.long_search.save(), self.fields.save());
        let engines = self.memory.accounts().save();
        Self::Schema { allowance: self.allowance, long_search, fields, engines }
    }

    /// The engines are left to [`resume`](Self::resume).
    fn load(saved: &Self::Schema) -> Self {
        let (long_search, fields) = (Stored::load(&saved.long_search), Stored::load(&saved.fields));
        Self { allowance: saved.allowance, long_search, fields, ..Self::default() }
    }
}

impl Planner {
    /// Restores a loaded planner's engines from their saved accounts, reusing what `old` has
    /// prepared where it matches.
    pub(super) fn resume(&mut self, navigator: &Navigator, saved: &schema::Planner, old: Self) {
        self.memory = old.memory;
        self.router(navigator).set_accounts(Stored::load(&saved.engines));
    }

    pub(super) const fn router<'a>(&'a mut self, navigator: &'a Navigator) -> Router<'a> {
        Router::new(navigator, &mut self.memory)
    }

    /// Whether this planner, loaded from a saved run, refers only to agents that exist.
    pub(super) fn is_valid(&self, agents: usize) -> bool {
        let quarries = self.fields.iter().map(|field| field.quarry);
        quarries.chain(self.long_search_agent()).all(|agent| agent < agents)
    }

    /// Resets the budget, at the start of a tick or a command.
    pub(super) fn renew_budget(&mut self) {
        self.budget = BUDGET;
        self.memory.forget_regions();
    }

    /// Adds to the allowance for replanning a small share of what a tick with this many agents
    /// costs anyway.
    pub(super) fn refill_allowance(&mut self, agents: usize) {
        let refill = REFILL_PER_TICK + agents as i32 / AGENTS_PER_REFILL_NODE;
        self.allowance = MAX_SAVED.min(self.allowance.saturating_add(refill));
    }

    pub(super) const fn budget(&self) -> usize {
        self.budget
    }

    pub(super) const fn spend(&mut self, nodes: usize) {
        self.budget = self.budget.saturating_sub(nodes);
    }

    pub(super) const fn has_allowance(&self) -> bool {
        self.allowance > 0 && self.budget > 0
    }

    pub(super) fn spend_allowance(&mut self, nodes: usize) {
        self.allowance = self.allowance.saturating_sub(nodes as i32).max(-MAX_OWED);
    }

    /// The agent whose search is being spread over ticks.
    pub(super) fn long_search_agent(&self) -> Option<usize> {
        self.long_search.map(|search| search.agent)
    }

    pub(super) const fn drop_search(&mut self) {
        self.long_search = None;
    }

    /// Drops all that refers to agents by number, after they have been renumbered.
    pub(super) fn forget_agents(&mut self) {
        self.drop_search();
        self.fields.clear();
    }

    /// Tells the engines of a change, and discards the distance fields if walking has changed.
    pub(super) fn apply_change(&mut self, navigator: &Navigator, change: &Change) {
        self.router(navigator).apply_change(change);
        if !change.terrain.is_empty() {
            self.fields.iter_mut().for_each(|field| field.extent = 0);
        }
    }

    /// A route, or `None` if there is no time for it in this tick; the agent is then to ask again.
    pub(super) fn route(
        &mut self,
        navigator: &Navigator,
        agent: usize,
        trip: Trip,
        via: &[Cell],
        options: Routing,
    ) -> Option<Itinerary> {
        if self.budget == 0 {
            return None;
        }
        let (mut router, profile) = (self.router(navigator), options.profile);
        if options.mode == Mode::AStar
            && navigator.grid().size().area() > LARGE_GRID
            && !router.has_legs(via, options)
            && !router.query(profile, |query| query.is_quick(trip.from, trip.to))
        {
            return self.continue_long_search(navigator, agent, profile, trip);
        }
        let route = router.plan(trip, via, options);
        self.spend(route.expanded + route.path.len());
        Some(route)
    }

    /// Goes on with the search that is spread over ticks, unless another agent has that.
    fn continue_long_search(
        &mut self,
        navigator: &Navigator,
        agent: usize,
        profile: Profile,
        Trip { from, to, .. }: Trip,
    ) -> Option<Itinerary> {
        let ends = (from, to);
        self.long_search.take_if(|long| long.agent == agent && long.ends != ends);
        let long = self.long_search.get_or_insert(LongSearch { agent, ends, expanded: 0 });
        if long.agent != agent {
            return None;
        }
        let finder = navigator.finder(profile);
        let is_new = long.expanded == 0 || self.search.0.is_none();
        let search = self.search.0.get_or_insert_with(|| Search::new(Method::AStar, from, to));
        if is_new {
            search.reuse(from, to);
        }
        // After an edit, this call restarts the search. The next catches up to where it had got, at
        // no charge.
        search.advance(&finder, 0);
        let behind = long.expanded.saturating_sub(search.expanded());
        let path = search.advance(&finder, behind.saturating_add(self.budget)).cloned();
        let work = search.expanded().saturating_sub(long.expanded);
        long.expanded = search.expanded();
        self.spend(work);
        self.router(navigator).query(profile, |query| query.credit_search(work));
        let path = path?;
        self.drop_search();
        let outcome = path.outcome();
        Some(if path.is_found() {
            Itinerary::of_path(path)
        } else if profile == Profile::PLAIN
            && !navigator.has_locks_or_keys()
            && !navigator.grid().is_directed()
        {
            Itinerary::failed(outcome, Reason::Walled(to))
        } else {
            Itinerary::failed(outcome, self.router(navigator).explain_grid(from, to, profile))
        })
    }

    /// Whether a quarry has a field, or can be given one.
    pub(super) fn has_field_for(&self, quarry: usize) -> bool {
        self.fields.len() < MAX_FIELDS || self.fields.iter().any(|field| field.quarry == quarry)
    }

    /// The cells from `from` to a quarry at `to`, by the quarry's distance field. The list is empty
    /// if there is no way. `None` if the budget ran out first.
    pub(super) fn way_to_quarry(
        &mut self,
        grid: &Grid,
        quarry: usize,
        from: Cell,
        to: Cell,
    ) -> Option<Vec<Cell>> {
        let at = self.fields.iter().position(|field| field.quarry == quarry).unwrap_or_else(|| {
            self.fields.push(Field { quarry, source: to, ..Field::default() });
            self.fields.len() - 1
        });
        let Field { source, extent, distances: Transient(distances), .. } = &mut self.fields[at];
        if std::mem::replace(source, to) != to {
            *extent = 0;
        }
        if *extent == 0 || *extent != distances.extent() {
            distances.restart(grid, [to]);
            distances.extend(grid, *extent);
        }
        let is_decided = distances.extend_to(grid, from, &mut self.budget);
        *extent = distances.extent();
        let first = distances.distance(from).map(|_| from);
        is_decided.then(|| std::iter::successors(first, |&cell| distances.downhill(cell)).collect())
    }
}
