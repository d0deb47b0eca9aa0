//! The player's steps, with time and guards left aside.

use super::PlaytestError;
use crate::grid::{Cell, Flow, Geometry, Grid, Keys, Tile};
use crate::level::Mode;
use crate::navigator::{Navigator, Profile, Reason, Routing, Trip};
use crate::search::{DistanceField, Goal, KeyBound, Pathfinder};
use crate::sim::Sim;

/// Where the player is, with the keys that it holds and how many places of its `via` it has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) cell: Cell,
    pub(super) keys: Keys,
    pub(super) passed: u16,
}

impl State {
    /// Whether it has all the keys of another, and has passed as many places.
    pub(super) fn is_as_far_as(self, other: Self) -> bool {
        self.keys.contains(other.keys) && self.passed >= other.passed
    }
}

/// One step. Time goes by its length alone, whatever the ground costs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) to: State,
    pub(super) length: f64,
    pub(super) is_portal: bool,
}

pub(super) struct Player<'a> {
    navigator: &'a Navigator,
    profile: Profile,
    /// The player's own grid, with the keys of the state that was last asked about.
    grid: Grid,
    /// The keys that open something.
    wanted: Keys,
    via: Vec<Cell>,
    pub(super) goal: Cell,
    pub(super) start: State,
    /// For the goal and then each `via` place in reverse: the distances to it with every key held,
    /// and the length from it to the goal.
    legs: Vec<(DistanceField, f64)>,
    /// A lower bound on the length of fetching the keys, if there are many.
    tours: KeyBound,
}

impl<'a> Player<'a> {
    /// For a player that has a goal, in a run that has not begun.
    pub(super) fn new(navigator: &'a Navigator, sim: &Sim, player: usize) -> Option<Self> {
        let agent = &sim.agents()[player];
        let from = agent.position().cell();
        let profile = navigator.profile_of(agent.spec());
        let cell = |place| navigator.with_router(|it| it.trip(from, place, Mode::AStar, profile));
        let via = agent.via().iter().map(|place| Some(cell(place)?.to)).collect::<Option<_>>()?;
        let mut player = Self {
            navigator,
            profile,
            grid: navigator.finder(profile).grid().clone(),
            wanted: navigator.grid().needs().all(),
            via,
            goal: navigator.find_place(agent.goal()?)?,
            start: State { cell: from, keys: profile.keys, passed: 0 },
            legs: Vec::new(),
            tours: KeyBound::default(),
        };
        player.start = player.arrive(player.start, from);
        player.prepare_bounds();
        Some(player)
    }

    fn arrive(&self, State { keys, passed, .. }: State, cell: Cell) -> State {
        let places = self.via[passed as usize..].iter().take_while(|&&place| place == cell).count();
        State { cell, keys: keys | self.keys_at(cell), passed: passed + places as u16 }
    }

    pub(super) fn has_won(&self, state: State) -> bool {
        state.cell == self.goal && state.passed as usize == self.via.len()
    }

    /// Its states on a way, from the start.
    pub(super) fn states_along(&self, way: &[Step]) -> Vec<State> {
        [self.start].into_iter().chain(way.iter().map(|step| step.to)).collect()
    }

    /// Whether the player can be on one cell in more than one state, because of keys or `via` places.
    pub(super) fn has_stages(&self) -> bool {
        !self.via.is_empty() || !self.start.keys.contains(self.wanted)
    }

    /// Whether there are so many keys to fetch that not every set of them can be tried.
    pub(super) fn has_many_keys(&self) -> bool {
        (self.wanted - self.start.keys).numbers().count() >= KeyBound::MANY_KEYS
    }

    /// The keys on a cell that open something.
    pub(super) fn keys_at(&self, cell: Cell) -> Keys {
        self.grid.gives().get(cell) & self.wanted
    }

    /// Fills `steps` with the steps from a state, replacing its contents.
    pub(super) fn list_steps(&mut self, from: State, steps: &mut Vec<Step>) {
        if self.grid.keys() != from.keys {
            self.grid.hold(from.keys);
        }
        steps.clear();
        steps.extend(self.grid.steps(from.cell, Flow::Away).map(|step| Step {
            to: self.arrive(from, step.cell),
            length: step.direction.map_or(self.grid.fixed_point().to_f64(step.cost), |_| {
                self.grid.geometry().distance(from.cell, step.cell)
            }),
            is_portal: step.direction.is_none(),
        }));
    }

    /// The player's grid with all ground at cost 1, on which a cost is a length.
    fn by_length(&self) -> Grid {
        let (finder, geometry) = (self.navigator.finder(self.profile), self.grid.geometry());
        let grid = finder.grid().map(|_, tile| tile.with_raw_cost(Tile::COST_SCALE));
        grid.with_geometry(Geometry::from(geometry.diagonals()).with_cells(geometry.cells()))
    }

    /// The steps of a shortest way to the goal, or why there is none.
    pub(super) fn shortest(&mut self) -> Result<Result<Vec<Step>, Reason>, PlaytestError> {
        let path = Pathfinder::new(self.by_length())
            .find(self.start.cell, Goal::at(self.goal).via(self.via.clone()));
        if !path.outcome().is_reachable().ok_or(PlaytestError::TooManyKeys)? {
            let trip = Trip { from: self.start.cell, to: self.goal, room: None };
            let options = Routing::default().profile(self.profile);
            let route = self.navigator.with_router(|router| router.plan(trip, &self.via, options));
            let reason = route.reason.as_ref().filter(|reason| !reason.is_undecided());
            return reason.cloned().map(Err).ok_or(PlaytestError::TooManyKeys);
        }
        let (mut way, mut steps) = (Vec::<Step>::new(), Vec::new());
        for (index, &cell) in path.cells()[1..].iter().enumerate() {
            self.list_steps(way.last().map_or(self.start, |last| last.to), &mut steps);
            let is_portal = path.portals().contains(&index);
            way.extend(steps.iter().find(|it| (it.to.cell, it.is_portal) == (cell, is_portal)));
        }
        Ok(Ok(way))
    }

    /// Computes the distance fields and key tours for the lower bounds, such as
    /// [`length_left`](Self::length_left).
    fn prepare_bounds(&mut self) {
        /// With more cells than this in the fields of all legs, the earlier legs go without.
        const MAX_CELLS: usize = 1 << 24;
        /// The tours of the keys take some 200 bytes a cell.
        const MAX_CELLS_WITH_TOURS: usize = 1 << 18;
        let (mut grid, mut rest) = (self.by_length().with_keys(Keys::ALL), 0.0);
        let places = self.via.iter().chain([&self.goal]).rev();
        for &place in places.take((MAX_CELLS / grid.size().area()).max(1)) {
            rest += self.legs.last().and_then(|leg| leg.0.distance(place)).unwrap_or(0.0);
            self.legs.push((DistanceField::new(&grid, [place]), rest));
        }
        if self.has_many_keys() && grid.walkable_count() <= MAX_CELLS_WITH_TOURS {
            let floor: Vec<_> = grid.size().cells().filter(|&it| grid.is_walkable(it)).collect();
            let (keys, ends) = (self.wanted - self.start.keys, (self.start.cell, self.goal));
            self.tours = KeyBound::new(&mut grid, keys, &floor, ends);
        }
    }

    /// A lower bound on the length from a state to the goal, if it needed no more keys.
    pub(super) fn length_left(&self, state: State) -> f64 {
        match self.legs.get(self.via.len() - state.passed as usize) {
            Some((field, rest)) => field.distance(state.cell).unwrap_or(f64::INFINITY) + rest,
            None => self.legs.last().map_or(0.0, |leg| leg.1),
        }
    }

    /// A lower bound on the length from a state to the goal, by way of the keys that it must fetch.
    pub(super) fn length_left_by_keys(&self, state: State) -> f64 {
        let tour = Geometry::SQUARES.fixed_point().to_f64(self.tours.of(state.cell, state.keys));
        self.length_left(state).max(tour)
    }
}
