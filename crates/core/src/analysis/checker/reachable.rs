//! What the parts of the checker share: where reach is judged from, and what is reached from there.

use std::collections::{HashMap, HashSet};

use super::states::States;
use crate::grid::{BitRows, Cell, Grid, Keys, Regions};
use crate::level::AgentSpec;
use crate::navigator::{Navigator, Profile};
use crate::search::with_reachable_keys;

/// The most cells searched in seeing where agents can get to.
const MAX_CELLS: usize = 1 << 24;
/// The most steps between states that are tried for the same purpose.
const MAX_STEPS: usize = 500_000;
/// The most ways of moving that are followed, however small the level. Each takes a grid of its own.
const MAX_PROFILES: usize = 1024;

/// Where the level's agents can get to.
pub(super) struct Reachable {
    /// The cell that reach is judged from, and the keys that are held there.
    pub(super) home: Cell,
    pub(super) profile: Profile,
    /// The connected regions of floor, with no key held.
    pub(super) regions: Regions,
    /// One agent for each set of own costs.
    pub(super) own_costs: Vec<AgentSpec>,
    /// False if some agents were left out, or it was too much work to tell which keys are of use.
    pub(super) is_complete: bool,
    /// Where someone can get to, unless that is simply the home's region.
    reached: Option<BitRows>,
}

impl Reachable {
    /// `None` if the level has no floor.
    pub(super) fn of(navigator: &Navigator) -> Option<Self> {
        let (grid, agents) = (navigator.grid(), &navigator.level().settings().agents);
        let regions = Regions::of(grid);
        let lead = agents.iter().find(|agent| agent.name == AgentSpec::YOU).or(agents.first());
        let start = lead.map(|agent| navigator.start_of(agent));
        let start = start.or_else(|| navigator.level().game()?.starts.first().copied());
        let first_room = || match navigator.level().game() {
            Some(_) => None,
            None => navigator.rooms().first().map(|room| room.cell),
        };
        let largest = || regions.all().iter().rev().max_by_key(|it| it.area).map(|it| it.first);
        let home = start.or_else(first_room).filter(|&cell| regions.at(cell).is_some());
        let home = home.or_else(largest)?;
        let keys = lead.map_or(Keys::NONE, |agent| navigator.profile_of(agent).keys);
        let mut seen = HashSet::new();
        let own_costs =
            agents.iter().filter(|it| !it.costs.is_empty() && seen.insert(it.costs.id()));
        let own_costs = own_costs.cloned().collect();
        let profile = Profile::PLAIN.with_keys(keys);
        let mut reachable =
            Self { home, profile, regions, own_costs, is_complete: true, reached: None };
        if grid.has_one_way_steps() || !grid.needs().is_empty() || !reachable.own_costs.is_empty() {
            reachable.follow_agents(navigator);
        }
        Some(reachable)
    }

    /// Works out `reached`. An agent's cells count only if they overlap those reached from `home`,
    /// so an agent that is walled in adds nothing.
    fn follow_agents(&mut self, navigator: &Navigator) {
        let (size, mut steps) = (navigator.grid().size(), MAX_STEPS);
        let from_home = reach(navigator.finder(self.profile).grid(), self.home, &mut steps);
        let (mut all, mut cells) = (from_home.clone(), 0);
        let mut known = HashMap::from([(self.profile, vec![from_home.clone()])]);
        for agent in &navigator.level().settings().agents {
            let profile = navigator.profile_of(agent).with_size(1);
            let start = navigator.start_of(agent);
            let alike = known.entry(profile).or_default();
            if !size.contains(start) || alike.iter().any(|reached| reached.get(start)) {
                continue;
            }
            if cells > MAX_CELLS {
                self.is_complete = false;
                break;
            }
            cells += size.area().max(MAX_CELLS / MAX_PROFILES);
            let own = reach(navigator.finder(profile).grid(), start, &mut steps);
            if size.cells().any(|cell| own.get(cell) && from_home.get(cell)) {
                all = BitRows::from_fn(size, |cell| all.get(cell) || own.get(cell));
            }
            alike.push(own);
        }
        self.is_complete &= steps > 0;
        self.reached = Some(all);
    }

    /// Whether every agent can go just where any other of its size can, and back.
    pub(super) const fn is_plain(&self) -> bool {
        self.reached.is_none()
    }

    /// Whether some agent can get to a cell.
    pub(super) fn has(&self, cell: Cell) -> bool {
        match &self.reached {
            Some(reached) => reached.get(cell),
            None => self.regions.at(cell) == self.regions.at(self.home),
        }
    }
}

/// The cells that can be reached from a cell, fetching keys. A key beyond a one-way step may be
/// reachable and still of no use. If telling that takes more than `steps`, every key within reach
/// counts as held, so that no reachable cell is called unreachable.
fn reach(grid: &Grid, from: Cell, steps: &mut usize) -> BitRows {
    if grid.has_one_way_steps() && !grid.keys_to_fetch().is_empty() && *steps > 0 {
        let States { zones, nodes, is_complete } = States::new(grid, &[from], &[], steps);
        if is_complete {
            let mut is_reached = vec![false; zones.count()];
            for node in &nodes {
                is_reached[node.state.zone] = true;
            }
            let has = |cell| zones.at(cell).is_some_and(|zone| is_reached[zone]);
            return BitRows::from_fn(grid.size(), has);
        }
    }
    let field = with_reachable_keys(grid, from).1;
    BitRows::from_fn(grid.size(), |cell| field.distance(cell).is_some())
}

/// The name of a cell's tile, or else of its kind.
pub(super) fn what_is_at(navigator: &Navigator, cell: Cell) -> &str {
    navigator.level().tile_name(cell).unwrap_or(navigator.grid().tile(cell).kind().name())
}
