//! The part of an agent that changes during a run.

mod edits;
mod tick;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::behaviours::journey::Journey;
use super::behaviours::{Avoiding, Hunt, Patrol, Steering, Walk, player};
use super::context::Context;
use super::course::Stop;
use super::mover::Mover;
use super::orders::{Inventory, Orders};
use super::replan::PendingReplan;
use crate::grid::{Cell, Geometry, Grid};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::{Navigator, Reason};
use crate::sim::schema::stored;
use crate::waypoints::WaypointId;

/// How far an agent has got with its orders. Hunting has a state of its own.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Progress {
    Idle,
    /// It needs a course.
    Unplanned,
    Underway,
    Arrived,
    Resting(Reason),
    Stuck(Reason),
}

stored! { enum Progress { Idle, Unplanned, Underway, Arrived, Resting(reason), Stuck(reason) } }

/// An agent's status as a member of a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CrowdPlace {
    /// It has just been placed, so if its cell is taken it can be put on a free one without walking
    /// there.
    Dropped,
    Walking,
    /// It has arrived on this cell.
    Taken(Cell),
}

stored! { enum CrowdPlace { Dropped, Walking, Taken(cell) } }

/// An agent's changing state: its orders, its mover, and the state of each behaviour.
#[derive(Clone, Debug)]
pub(super) struct Actor {
    pub(super) orders: Orders,
    pub(super) progress: Progress,
    pub(super) mover: Mover,
    pub(super) inventory: Inventory,
    replan: Option<PendingReplan>,
    /// The reason that the agent had stopped for before an edit made it try again. If it stops for
    /// the same reason, no second event is reported.
    reported_reason: Option<Reason>,
    pub(super) journey: Option<Journey>,
    pub(super) walk: Walk,
    pub(super) patrol: Patrol,
    steering: Steering,
    avoiding: Avoiding,
    pub(super) hunt: Option<Hunt>,
    pub(super) crowd_place: CrowdPlace,
    /// The agent's own generator, so that what one agent does changes no other's random numbers.
    rng: Xoshiro256PlusPlus,
}

stored! { struct Actor { orders, progress, mover, inventory, replan, reported_reason, journey, walk, patrol, steering, avoiding, hunt, crowd_place, rng } }

/// Making an actor, and reading its state.
impl Actor {
    pub(super) fn new(spec: &AgentSpec, grid: &Grid, start: Cell, index: usize, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ index as u64);
        let orders = Orders::of(spec);
        let has_orders =
            (orders.goal.is_some() || orders.goes_round()) && spec.mode != Mode::Player;
        let mut inventory = Inventory::default();
        inventory.restart_via(spec, spec.goal.as_ref());
        Self {
            orders,
            inventory,
            progress: if has_orders { Progress::Unplanned } else { Progress::Idle },
            mover: Mover::new(grid.geometry(), start, spec.facing, rng.random()),
            replan: None,
            reported_reason: None,
            journey: None,
            walk: Walk::default(),
            patrol: Patrol::default(),
            steering: Steering::default(),
            avoiding: Avoiding::default(),
            hunt: None,
            crowd_place: CrowdPlace::Dropped,
            rng,
        }
    }

    /// The cell that an agent with `avoid` has reserved to end on.
    pub(super) fn claim(&self) -> Option<Cell> {
        self.avoiding.claim.filter(|_| self.mover.finish.is_some())
    }

    pub(super) const fn reason(&self) -> Option<&Reason> {
        match &self.progress {
            Progress::Stuck(reason) | Progress::Resting(reason) => Some(reason),
            _ => None,
        }
    }

    pub(super) fn needs_plan(&self, has_spare_time: bool) -> bool {
        has_spare_time && self.replan.is_some() || self.progress == Progress::Unplanned
    }

    pub(super) fn is_still(&self, spec: &AgentSpec) -> bool {
        self.mover.is_done()
            && !self.needs_plan(true)
            && self.progress != Progress::Underway
            && self.hunt.as_ref().is_none_or(|hunt| hunt.is_still(spec))
    }

    /// The waypoints of its journey and of its last draw, which callers can ask for.
    fn waypoints(&self) -> impl Iterator<Item = WaypointId> {
        let drawn = self.walk.last_draw.into_iter().flat_map(|link| [link.from, link.to]);
        self.journey.iter().flat_map(|journey| journey.waypoints.iter().copied()).chain(drawn)
    }

    /// The rooms whose entry in the table it follows.
    fn rooms(&self) -> impl Iterator<Item = usize> {
        self.journey.iter().filter_map(|journey| journey.table_entry).flat_map(<[usize; 2]>::from)
    }

    /// Whether this actor, loaded from a saved run, is possible on this level with this many agents.
    pub(super) fn is_valid(&self, navigator: &Navigator, agents: usize) -> bool {
        let size = navigator.grid().size();
        self.mover.is_valid(navigator.grid())
            && self.steering.is_valid(size)
            && self.hunt.as_ref().is_none_or(|hunt| hunt.is_valid(agents, size))
            && self.avoiding.claim.is_none_or(|cell| size.contains(cell))
    }

    /// Rebuilds what a saved run leaves out. Another release may have found other waypoints and
    /// rooms, so the journey and the last draw, which are only for display, are dropped if they
    /// name one that does not exist.
    pub(super) fn resume(&mut self, spec: &AgentSpec, navigator: &Navigator) {
        self.mover.geometry = navigator.grid().geometry();
        let legend = &navigator.level().settings().legend;
        self.inventory.rename_keys(spec, legend.all_keys(), legend);
        if !self.waypoints().all(|id| id.index() < navigator.waypoints().len())
            || !self.rooms().all(|room| room < navigator.rooms().len())
        {
            (self.journey, self.walk.last_draw) = (None, None);
        }
    }
}

/// Changes made by commands and edits.
impl Actor {
    pub(super) fn send(&mut self, goal: Option<Place>, spec: &AgentSpec) {
        self.inventory.restart_via(spec, goal.as_ref());
        (self.orders.goal, self.orders.is_standing) = (goal, false);
        self.start_over();
    }

    pub(super) fn set_mode(&mut self, mode: Mode, spec: &AgentSpec) {
        let goal = self.orders.goal.clone();
        self.orders.set_mode(mode, spec, self.progress == Progress::Arrived);
        if self.orders.goal != goal {
            self.inventory.restart_via(spec, self.orders.goal.as_ref());
        }
        self.crowd_place = CrowdPlace::Walking;
        self.start_over();
    }

    pub(super) fn put(&mut self, cell: Cell) {
        self.mover.put(cell);
        self.crowd_place = CrowdPlace::Dropped;
        self.start_over();
    }

    pub(super) fn begin_beat(&mut self) {
        self.start_over();
        self.patrol = Patrol::default();
    }

    pub(super) fn set_quarry(&mut self, quarry: Option<usize>) {
        if let Some(quarry) = quarry {
            self.hunt.get_or_insert_with(|| Hunt::new(quarry)).quarry = quarry;
        } else if self.hunt.take().is_some_and(|hunt| hunt.is_in_charge()) {
            self.start_over();
        }
    }

    pub(super) fn step(&mut self, cx: &mut Context<'_>, dx: i32, dy: i32) {
        let (stops, refused) = player::step(&self.mover_before_obstacle(cx), cx, dx, dy);
        self.take_course(cx, stops);
        if (dx, dy) == (0, 0) {
            self.mover.pause = self.mover.turn_ticks(cx.spec, cx.tick);
        } else if let Some(way) = refused {
            self.mover.heading = way;
        }
    }

    /// Renumbers the agent's keys after its settings or the legend have changed. `old` has the
    /// names that the keys had.
    pub(super) fn rename_keys(&mut self, cx: &mut Context<'_>, old: &[String]) {
        self.inventory.rename_keys(cx.spec, old, &cx.navigator.level().settings().legend);
        let old_keys = std::mem::replace(&mut cx.keys, self.inventory.keys());
        if cx.keys != old_keys && self.progress != Progress::Idle {
            self.plan_again();
        }
    }

    /// Replaces the course with `stops`, and ends any pause.
    pub(super) fn take_course(&mut self, cx: &Context<'_>, stops: Vec<Stop>) {
        self.mover.halt();
        self.mover.extend(cx.finder().grid(), stops, None);
        self.replan = None;
    }

    /// Gives the mover the grid's geometry. If the shape of the cells has changed, the agent stays
    /// on its cell.
    pub(super) fn set_geometry(&mut self, geometry: Geometry) {
        let cell = self.mover.cell();
        let old = std::mem::replace(&mut self.mover.geometry, geometry);
        if old.cells() != geometry.cells() {
            self.put(cell);
        }
    }

    /// Moves it to the nearest floor if it is in a wall.
    pub(super) fn leave_wall(&mut self, cx: &Context<'_>) {
        let finder = cx.finder();
        let grid = finder.grid();
        if grid.standing_cell(self.mover.position()).is_none() {
            let cell = self.mover.cell();
            self.put(grid.nearest_walkable(cell).unwrap_or_else(|| grid.size().clamp(cell)));
        }
    }

    /// Resets the behaviours that carry out the orders, so that they can start afresh later.
    fn suspend_orders(&mut self) {
        (self.walk, self.steering, self.avoiding, self.journey) = Default::default();
        self.patrol.leave();
    }

    /// Drops its course, to be given another once any pause is over.
    fn plan_again(&mut self) {
        self.reported_reason = self.reason().cloned();
        self.mover.drop_course();
        (self.progress, self.replan) = (Progress::Unplanned, None);
        self.suspend_orders();
        self.hunt.iter_mut().for_each(Hunt::forget_course);
    }

    /// Drops the course and any pause, and has the agent plan from scratch.
    pub(super) fn start_over(&mut self) {
        self.plan_again();
        self.mover.halt();
        self.reported_reason = None;
        if let CrowdPlace::Taken(_) = self.crowd_place {
            self.crowd_place = CrowdPlace::Walking;
        }
    }
}
