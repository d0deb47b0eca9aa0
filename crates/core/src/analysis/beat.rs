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
    #[expect(clippy::missing_panics_doc, reason = "it can't happen")]
    pub fn new(navigator: &Navigator, agent: &AgentSpec) -> Self {
        let mut work = usize::MAX;
        let beat = navigator.with_router(|router| Self::within(router, agent, &mut work));
        beat.expect("its work has no limit")
    }

    /// The beat of each of the level's agents. `None` if that takes more than 20,000,000 cells,
    /// searched or listed.
    pub fn of_all(navigator: &Navigator) -> Option<Vec<Self>> {
        const MOST_CELLS: usize = 20_000_000;
        let (agents, mut work) = (navigator.level().settings().agents.iter(), MOST_CELLS);
        navigator
            .with_router(|router| agents.map(|it| Self::within(router, it, &mut work)).collect())
    }

    /// Takes the cells that it searches and lists from `work`. `None` if that runs out.
    fn within(router: &mut Router<'_>, agent: &AgentSpec, work: &mut usize) -> Option<Self> {
        if agent.patrol.is_empty() {
            return Some(Self::default());
        }
        let navigator = router.navigator;
        let at = (navigator.start_of(agent.at.as_ref()), navigator.profile_of(agent));
        Patrol { router, agent, at, work }.settle().ok()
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

/// A cell that is listed has to be kept and drawn, so it counts for more than one that is searched.
const LISTING: usize = 10;

struct OutOfWork;

struct Patrol<'a, 'n> {
    router: &'a mut Router<'n>,
    agent: &'a AgentSpec,
    /// Its cell, and its profile with the keys that it holds.
    at: (Cell, Profile),
    work: &'a mut usize,
}

impl Patrol<'_, '_> {
    /// Walks laps until it is where one has begun, with the same keys.
    fn settle(mut self) -> Result<Beat, OutOfWork> {
        let agent = self.agent;
        if let Some(goal) = &agent.goal {
            self.go(&agent.via, goal)?;
        }
        let mut places: Vec<_> = agent.patrol.iter().collect();
        if agent.repeat == Repeat::Back {
            places.extend(agent.patrol[1..].iter().rev().skip(1));
        }
        let mut starts = Vec::new();
        loop {
            let Some(first) = self.go_to_first(&places)? else {
                return Ok(Beat { is_broken: true, ..Beat::default() });
            };
            if agent.repeat == Repeat::Once {
                let beat = self.walk(&places[first + 1..])?;
                return Ok(Beat { is_broken: beat.is_broken || first > 0, ..beat });
            }
            starts.push(self.at);
            let beat = self.walk(&[&places[first + 1..], &places[..=first]].concat())?;
            if starts.contains(&self.at) {
                return Ok(beat);
            }
        }
    }

    /// Goes to the first of some places that it can get to, and gives its index.
    fn go_to_first(&mut self, places: &[&Place]) -> Result<Option<usize>, OutOfWork> {
        for (index, place) in places.iter().enumerate() {
            if self.go(&[], place)?.is_some() {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn walk(&mut self, places: &[&Place]) -> Result<Beat, OutOfWork> {
        let (navigator, agent) = (self.router.navigator, self.agent);
        let mut beat = Beat { cells: vec![self.at.0], ..Beat::default() };
        let mut has_skipped = false;
        for place in places {
            let Some(route) = self.go(&[], place)? else {
                (beat.is_broken, has_skipped) = (true, true);
                continue;
            };
            // A patrol that turns back for want of a way does not pause twice where it stands.
            if std::mem::take(&mut has_skipped) && route.path().len() == 1 {
                continue;
            }
            for (index, &[from, to]) in route.path().array_windows().enumerate() {
                let is_portal = route.portals().binary_search(&index).is_ok();
                let portal = is_portal.then(|| navigator.portal_between(from.cell(), to.cell()));
                beat.portals.extend(is_portal.then_some(beat.cells.len() - 1));
                let length = navigator.grid().geometry().distance(from.cell(), to.cell());
                beat.seconds += portal.flatten().map_or(length, |it| it.cost) / agent.speed;
                beat.cells.push(to.cell());
            }
            let waypoint = place.name().and_then(|_| navigator.waypoint_id_at(self.at.0));
            let written =
                waypoint.and_then(|id| navigator.level().settings().waypoints.get(id.index()));
            beat.seconds += written.map_or(0.0, |it| it.pause).max(agent.pause);
        }
        Ok(beat)
    }

    /// Goes to a place, if it can, and takes the keys on the way.
    fn go(&mut self, via: &[Place], place: &Place) -> Result<Option<Itinerary>, OutOfWork> {
        let (navigator, (from, profile)) = (self.router.navigator, self.at);
        let Some(trip) = self.router.trip(from, place, Mode::AStar, profile) else {
            return Ok(None);
        };
        let via: Vec<_> = via.iter().filter_map(|place| navigator.find_place(place)).collect();
        let options = Routing::default().profile(profile).turn_cost(self.agent.turn_cost);
        let route = self.router.plan(trip, &via, options);
        let work = route.expanded() + LISTING * route.path().len();
        *self.work = self.work.checked_sub(work).ok_or(OutOfWork)?;
        if route.is_found() {
            let keys = route.keys().iter().map(|key| key.1).chain([profile.keys()]).collect();
            self.at = (trip.to, profile.with_keys(keys));
        }
        Ok(route.is_found().then_some(route))
    }
}
