//! All of an agent that changes in a run. Nothing outside this module can write to it.

mod edits;
mod tick;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::behaviours::journey::Journey;
use super::behaviours::{Avoiding, Draw, Hunt, Patrol, Steering, Walk, player};
use super::context::Context;
use super::course::Stop;
use super::mover::Mover;
use super::orders::{Inventory, Orders};
use super::replan::PendingReplan;
use crate::grid::{Cell, Geometry, Grid, Point};
use crate::level::{AgentSpec, Mode, Place};
use crate::navigator::{Navigator, Reason};
use crate::sim::schema::stored;
use crate::waypoints::WaypointId;

/// How far an agent has got with its own business, hunting apart.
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

/// How an agent stands in a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CrowdPlace {
    /// It has just been put down, and so may as well be put on a free cell beside.
    Dropped,
    Walking,
    /// It has arrived on this cell.
    Taken(Cell),
}

stored! { enum CrowdPlace { Dropped, Walking, Taken(cell) } }

#[derive(Clone, Debug)]
pub(super) struct Actor {
    orders: Orders,
    progress: Progress,
    mover: Mover,
    inventory: Inventory,
    replan: Option<PendingReplan>,
    /// Why it had stopped before an edit had it try again, which is no news if it still holds.
    told: Option<Reason>,
    journey: Option<Journey>,
    walk: Walk,
    patrol: Patrol,
    steering: Steering,
    avoiding: Avoiding,
    hunt: Option<Hunt>,
    crowd_place: CrowdPlace,
    /// Its own, so that what one agent does changes no other's luck.
    rng: Xoshiro256PlusPlus,
}

stored! { struct Actor { orders, progress, mover, inventory, replan, told, journey, walk, patrol, steering, avoiding, hunt, crowd_place, rng } }

/// What can be asked of it.
impl Actor {
    pub(super) fn new(
        spec: &AgentSpec,
        (grid, start): (&Grid, Cell),
        index: usize,
        seed: u64,
    ) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ index as u64);
        let orders = Orders::of(spec);
        let has_orders =
            (orders.goal.is_some() || orders.goes_round()) && spec.mode != Mode::Player;
        let mut inventory = Inventory::default();
        inventory.set_off(spec, spec.goal.as_ref());
        Self {
            orders,
            inventory,
            progress: if has_orders { Progress::Unplanned } else { Progress::Idle },
            mover: Mover::new(grid.geometry(), start, spec.facing, rng.random()),
            replan: None,
            told: None,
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

    pub(super) const fn orders(&self) -> &Orders {
        &self.orders
    }

    pub(super) const fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(super) const fn mover(&self) -> &Mover {
        &self.mover
    }

    pub(super) const fn inventory(&self) -> Inventory {
        self.inventory
    }

    pub(super) const fn journey(&self) -> Option<&Journey> {
        self.journey.as_ref()
    }

    pub(super) const fn last_draw(&self) -> Option<Draw> {
        self.walk.last_draw()
    }

    pub(super) const fn hunt(&self) -> Option<&Hunt> {
        self.hunt.as_ref()
    }

    pub(super) const fn patrol(&self) -> &Patrol {
        &self.patrol
    }

    pub(super) const fn crowd_place(&self) -> CrowdPlace {
        self.crowd_place
    }

    /// The cell that it means to end on, if it minds others.
    pub(super) fn claim(&self) -> Option<Cell> {
        self.avoiding.claim().filter(|_| self.mover.finish().is_some())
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

    /// The waypoints that it gives out by id.
    fn ids(&self) -> impl Iterator<Item = WaypointId> {
        let drawn = self.last_draw().into_iter().flat_map(|link| [link.from, link.to]);
        self.journey.iter().flat_map(|journey| journey.waypoints.iter().copied()).chain(drawn)
    }

    fn rooms(&self) -> impl Iterator<Item = usize> {
        self.journey.iter().filter_map(|journey| journey.table_entry).flat_map(<[usize; 2]>::from)
    }

    /// Whether a run of so many agents on a level could have it.
    pub(super) fn is_sound(&self, navigator: &Navigator, agents: usize) -> bool {
        let size = navigator.grid().size();
        self.mover.is_sound(navigator.grid())
            && self.steering.is_sound(size)
            && self.hunt.as_ref().is_none_or(|hunt| hunt.is_sound(agents, size))
            && self.avoiding.claim().is_none_or(|cell| size.contains(cell))
    }

    /// Works out what a saved run leaves out. Another release may have found other waypoints and
    /// rooms, so what is only kept for show is forgotten if it names one that there isn't.
    pub(super) fn resume(&mut self, spec: &AgentSpec, navigator: &Navigator) {
        self.mover.set_board(navigator.grid().geometry());
        let legend = &navigator.level().settings().legend;
        self.inventory.rename_keys(spec, legend.all_keys(), legend);
        if !self.ids().all(|id| id.index() < navigator.waypoints().len())
            || !self.rooms().all(|room| room < navigator.rooms().len())
        {
            self.journey = None;
            self.walk.forget_draw();
        }
    }
}

/// What can be done to it from outside.
impl Actor {
    pub(super) fn send(&mut self, goal: Option<Place>, spec: &AgentSpec) {
        self.inventory.set_off(spec, goal.as_ref());
        (self.orders.goal, self.orders.is_standing) = (goal, false);
        self.start_over();
    }

    pub(super) fn set_mode(&mut self, mode: Mode, spec: &AgentSpec) {
        let goal = self.orders.goal.clone();
        self.orders.set_mode(mode, spec, self.progress == Progress::Arrived);
        if self.orders.goal != goal {
            self.inventory.set_off(spec, self.orders.goal.as_ref());
        }
        self.crowd_place = CrowdPlace::Walking;
        self.start_over();
    }

    pub(super) fn put(&mut self, cell: Cell) {
        self.mover.put(cell);
        self.crowd_place = CrowdPlace::Dropped;
        self.start_over();
    }

    /// Has it stand where it is until it is given a goal or a mode.
    pub(super) fn stand(&mut self, spec: &AgentSpec) {
        self.send(None, spec);
        self.orders.is_standing = true;
    }

    pub(super) const fn turn(&mut self, heading: Point) {
        self.mover.turn(heading);
    }

    pub(super) fn begin_beat(&mut self) {
        self.start_over();
        self.patrol = Patrol::default();
    }

    pub(super) fn set_quarry(&mut self, quarry: Option<usize>) {
        let old = self.hunt.take();
        if quarry.is_none() && old.as_ref().is_some_and(Hunt::is_in_charge) {
            self.start_over();
        }
        self.hunt =
            quarry.map(|quarry| old.map_or_else(|| Hunt::new(quarry), |hunt| hunt.of(quarry)));
    }

    pub(super) fn step(&mut self, cx: &mut Context<'_>, dx: i32, dy: i32) {
        let (stops, refused) = player::step(&self.short_of_cut(cx), cx, dx, dy);
        self.take_course(cx, stops);
        if (dx, dy) == (0, 0) {
            self.mover.wait(self.mover.turn_ticks(cx.spec, cx.tick));
        } else if let Some(way) = refused {
            self.mover.turn(way);
        }
    }

    /// False if it stands on no portal that leads there.
    pub(super) fn take_portal(&mut self, cx: &Context<'_>, to: Option<Cell>) -> bool {
        player::take_portal(&self.short_of_cut(cx), cx, to)
            .map(|stops| self.take_course(cx, stops))
            .is_some()
    }

    /// For when it or the legend has been rewritten, given the names that the keys had.
    pub(super) fn rename_keys(&mut self, cx: &mut Context<'_>, old: &[String]) {
        self.inventory.rename_keys(cx.spec, old, &cx.navigator.level().settings().legend);
        if std::mem::replace(&mut cx.keys, self.inventory.keys()) != self.inventory.keys()
            && self.progress != Progress::Idle
        {
            self.plan_again();
        }
    }

    pub(super) fn stroll(&mut self, cx: &mut Context<'_>, to: Cell) {
        let stops = player::stroll(&self.mover, cx, to);
        self.take_course(cx, stops);
    }

    /// Drops its course and any pause for these stops.
    pub(super) fn take_course(&mut self, cx: &Context<'_>, stops: Vec<Stop>) {
        self.mover.halt();
        self.mover.extend(cx.finder().grid(), stops, None);
        self.replan = None;
    }

    /// For a member of a crowd, which is planned with the others.
    pub(super) fn set_progress(&mut self, progress: Progress) {
        self.progress = progress;
    }

    pub(super) const fn set_crowd_place(&mut self, crowd_place: CrowdPlace) {
        self.crowd_place = crowd_place;
    }

    /// Keeps it on its cell when the rules of the board have been edited.
    pub(super) fn follow_board(&mut self, board: Geometry) {
        let (old, cell) = (self.mover.board(), self.mover.cell());
        self.mover.set_board(board);
        if old.cells() != board.cells() {
            self.put(cell);
        }
    }

    /// Moves it to the nearest floor if it is in a wall.
    pub(super) fn leave_wall(&mut self, cx: &Context<'_>) {
        let (finder, position) = (cx.finder(), self.mover.position());
        let (grid, cell) = (finder.grid(), self.mover.cell());
        if grid.footing(position).is_none() {
            self.put(grid.nearest_walkable(cell).unwrap_or_else(|| grid.size().clamp(cell)));
        }
    }

    /// Breaks off what it was about, so as to take that up again later.
    fn leave_orders(&mut self) {
        (self.walk, self.steering, self.avoiding, self.journey) = Default::default();
        self.patrol.leave();
    }

    /// Drops its course, to be given another once any pause is over.
    fn plan_again(&mut self) {
        self.told = self.reason().cloned();
        self.mover.drop_course();
        (self.progress, self.replan) = (Progress::Unplanned, None);
        self.leave_orders();
        self.hunt.iter_mut().for_each(Hunt::forget_course);
    }

    pub(super) fn start_over(&mut self) {
        self.plan_again();
        self.mover.halt();
        self.told = None;
        if let CrowdPlace::Taken(_) = self.crowd_place {
            self.crowd_place = CrowdPlace::Walking;
        }
    }
}
