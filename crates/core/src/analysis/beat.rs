//! The lap that a patrol settles into, and how long it takes.

use crate::grid::Cell;
use crate::level::{AgentSpec, Mode, Place, Repeat};
use crate::navigator::{Itinerary, Navigator, Profile, Router, Routing};

/// The lap that an undisturbed patrol keeps walking, once it has been to its goal and taken the keys
/// on its way. As in a run, a place that it can't get to is left out.
///
/// ```
/// use bungalow::{analysis::Beat, formats, navigator::Navigator};
///
/// let guard = "name = 'guard'\nmode = 'patrol'\npatrol = ['A', 'B']\nspeed = 2\npause = 1";
/// let navigator = Navigator::new(formats::parse(&format!("A...B\n\n[[agents]]\n{guard}"))?)?;
/// let agents = &navigator.level().settings().agents;
/// let beat = Beat::new(&navigator, agents.last().unwrap());
/// assert_eq!((beat.cells().len(), beat.seconds()), (9, 6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Beat {
    cells: Vec<Cell>,
    portals: Vec<usize>,
    seconds: f64,
    is_broken: bool,
}

impl Beat {
    /// The beat of one of the level's agents, whatever its mode.
    pub fn new(navigator: &Navigator, agent: &AgentSpec) -> Self {
        navigator.with_router(|router| BeatWalker::new(router, agent, usize::MAX).steady_lap())
    }

    /// The beat of each of the level's agents. `None` if that takes more than 20,000,000 cells,
    /// searched or listed.
    pub fn of_all(navigator: &Navigator) -> Option<Vec<Self>> {
        let mut work = MAX_WORK;
        let beat = |agent| {
            navigator.with_router(|router| {
                let mut walker = BeatWalker::new(router, agent, work);
                let beat = walker.steady_lap();
                work = walker.work;
                (work > 0).then_some(beat)
            })
        };
        navigator.level().settings().agents.iter().map(beat).collect()
    }

    /// Every cell of the lap, from the first place that it can get to. Unless it is walked once, it
    /// ends there too. Empty if it can get to none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The index in [`cells`](Self::cells) of each that is left through a portal.
    pub fn portals(&self) -> &[usize] {
        &self.portals
    }

    /// How long the lap takes, with its pauses, at the agent's `speed`.
    pub const fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether it leaves out a place that it can't get to.
    pub const fn is_broken(&self) -> bool {
        self.is_broken
    }
}

/// The most cells that are searched or listed for the beats of all agents.
const MAX_WORK: usize = 20_000_000;
/// The work that is charged for each cell of a lap. It has to be kept and drawn, so it counts for
/// more than a searched cell.
const WORK_PER_LAP_CELL: usize = 10;

/// Follows a patrol from place to place by its routes, without running the simulation.
struct BeatWalker<'a, 'n> {
    router: &'a mut Router<'n>,
    agent: &'a AgentSpec,
    cell: Cell,
    /// The agent's profile, with the keys that it holds by now.
    profile: Profile,
    /// The cells that may still be searched or listed. At 0, every further trip fails.
    work: usize,
}

impl<'a, 'n> BeatWalker<'a, 'n> {
    fn new(router: &'a mut Router<'n>, agent: &'a AgentSpec, work: usize) -> Self {
        let cell = router.navigator.start_of(agent);
        Self { cell, profile: router.navigator.profile_of(agent), router, agent, work }
    }

    /// Walks laps until one ends on a cell and with keys that a lap has started with, and returns
    /// that lap.
    fn steady_lap(&mut self) -> Beat {
        let agent = self.agent;
        if agent.patrol.is_empty() {
            return Beat::default();
        }
        if let Some(goal) = &agent.goal {
            self.go(&agent.via, goal);
        }
        let mut places: Vec<_> = agent.patrol.iter().collect();
        if agent.repeat == Repeat::Back {
            places.extend(agent.patrol[1..].iter().rev().skip(1));
        }
        let mut starts = Vec::new();
        while let Some(first) = places.iter().position(|place| self.go(&[], place).is_some()) {
            if agent.repeat == Repeat::Once {
                let beat = self.walk(&places[first + 1..]);
                return Beat { is_broken: beat.is_broken || first > 0, ..beat };
            }
            starts.push((self.cell, self.profile));
            let beat = self.walk(&[&places[first + 1..], &places[..=first]].concat());
            if starts.contains(&(self.cell, self.profile)) {
                return beat;
            }
        }
        Beat { is_broken: true, ..Beat::default() }
    }

    fn walk(&mut self, places: &[&Place]) -> Beat {
        let (navigator, agent) = (self.router.navigator, self.agent);
        let mut beat = Beat { cells: vec![self.cell], ..Beat::default() };
        let mut has_skipped = false;
        for place in places {
            let Some(route) = self.go(&[], place) else {
                (beat.is_broken, has_skipped) = (true, true);
                continue;
            };
            // After skipping a place, a patrol whose next place is where it stands does not pause
            // there again.
            if std::mem::take(&mut has_skipped) && route.path.len() == 1 {
                continue;
            }
            for (index, &[from, to]) in route.path.array_windows().enumerate() {
                let (from, to) = (from.cell(), to.cell());
                let mut length = navigator.grid().geometry().distance(from, to);
                if route.portals.binary_search(&index).is_ok() {
                    beat.portals.push(beat.cells.len() - 1);
                    length = navigator.portal_between(from, to).map_or(length, |it| it.cost);
                }
                beat.seconds += length / agent.speed;
                beat.cells.push(to);
            }
            let waypoint = place.name().and_then(|_| navigator.waypoint_id_at(self.cell));
            let written = waypoint.and_then(|id| navigator.written_waypoint(id));
            beat.seconds += written.map_or(0.0, |it| it.pause).max(agent.pause);
        }
        beat
    }

    /// Goes to a place, if it can, and takes the keys on the way.
    fn go(&mut self, via: &[Place], place: &Place) -> Option<Itinerary> {
        if self.work == 0 {
            return None;
        }
        let navigator = self.router.navigator;
        let trip = self.router.trip(self.cell, place, Mode::AStar, self.profile)?;
        let via: Vec<_> = via.iter().filter_map(|place| navigator.find_place(place)).collect();
        let options = Routing::default().profile(self.profile).turn_cost(self.agent.turn_cost);
        let route = self.router.plan(trip, &via, options);
        self.work = self.work.saturating_sub(route.expanded + WORK_PER_LAP_CELL * route.path.len());
        if route.is_found() {
            self.cell = trip.to;
            self.profile = self.profile.gaining(route.keys_taken());
        }
        route.is_found().then_some(route)
    }
}
