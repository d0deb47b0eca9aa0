//! When each cell is seen, and where the guards are, in a run that the player keeps out of.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::PlaytestError;
use super::intervals::{Intervals, Moment};
use crate::grid::{Cell, Grid, Point, Size};
use crate::sight::{FieldOfView, Sighting};
use crate::sim::{Agent, Sim, catches};

/// The most bytes, roughly, that may be kept.
const MOST_BYTES: usize = 400 << 20;

/// The indices of the cells that a guard sees, in order.
type View = Arc<[u32]>;

/// All that a view depends on: the guard's cell, facing, cone and range, and the bodies near it.
type Pose = (Cell, [u64; 3], Vec<Cell>);

/// One who hunts the player.
struct Guard {
    agent: usize,
    size: usize,
    pose: Option<Pose>,
    /// Each view with the moment that it begins at.
    views: Vec<(Moment, View)>,
    /// Where it is at each moment, if it is one that catches.
    track: Vec<Point>,
}

/// What is known of a cell that a guard has ever seen or come near.
#[derive(Default)]
struct Record {
    seen: Intervals,
    /// When one who stands on its centre is seen or caught.
    unsafe_to_wait: Intervals,
    /// When a guard might catch one who is somewhere on it.
    near: Intervals,
    /// The guards that ever might.
    catchers: Vec<usize>,
    /// How many see it now, and since when any has.
    watchers: (u32, Moment),
}

pub(super) struct Watch<'a> {
    grid: &'a Grid,
    player_size: usize,
    guards: Vec<Guard>,
    /// For each cell, 1 more than the number of its record, or 0.
    slots: Vec<u32>,
    records: Vec<Record>,
    bytes: usize,
}

/// Recording.
impl<'a> Watch<'a> {
    /// With no guard.
    pub(super) fn none(grid: &'a Grid) -> Self {
        let slots = vec![0; grid.size().area()];
        Self { grid, player_size: 1, guards: Vec::new(), slots, records: Vec::new(), bytes: 0 }
    }

    /// Of the moments before `end`, in a run that has not begun.
    pub(super) fn record(
        grid: &'a Grid,
        mut sim: Sim,
        player: usize,
        end: Moment,
    ) -> Result<Self, PlaytestError> {
        let agents = sim.agents().iter().enumerate();
        let hunters = agents.filter(|(_, agent)| agent.sighting().is_some_and(|it| it.0 == player));
        let guard = |(agent, it): (usize, &Agent)| Guard {
            agent,
            size: it.spec().size,
            pose: None,
            views: Vec::new(),
            track: Vec::new(),
        };
        let player_size = sim.agents()[player].spec().size;
        let mut watch =
            Self { player_size, guards: hunters.map(guard).collect(), ..Self::none(grid) };
        let (mut views, mut field) = (FxHashMap::default(), FieldOfView::default());
        sim.hide(player);
        for moment in 0..if watch.guards.is_empty() { 0 } else { end } {
            let bodies = sim.bodies_in_sight(player);
            for number in 0..watch.guards.len() {
                let agent = &sim.agents()[watch.guards[number].agent];
                let pose = pose(&sim, watch.guards[number].agent, &bodies);
                if watch.guards[number].pose.as_ref() != Some(&pose) {
                    let view = views.entry(pose.clone()).or_insert_with(|| {
                        let view = look(grid, agent, &pose, &mut field);
                        watch.bytes += 100 + size_of_val(&*view);
                        view
                    });
                    watch.guards[number].pose = Some(pose);
                    watch.change_view(number, Arc::clone(view), moment);
                }
                if agent.chases() {
                    watch.note_position(number, agent.position(), moment);
                }
            }
            if watch.bytes > MOST_BYTES {
                return Err(PlaytestError::TooLarge);
            }
            sim.tick();
        }
        (0..watch.guards.len()).for_each(|number| watch.change_view(number, View::default(), end));
        Ok(watch)
    }

    fn record_mut(&mut self, index: usize) -> &mut Record {
        if self.slots[index] == 0 {
            self.records.push(Record::default());
            (self.slots[index], self.bytes) =
                (self.records.len() as u32, self.bytes + size_of::<Record>());
        }
        &mut self.records[self.slots[index] as usize - 1]
    }

    fn change_view(&mut self, number: usize, view: View, moment: Moment) {
        for &index in &*view {
            let (count, since) = &mut self.record_mut(index as usize).watchers;
            (*count, *since) = (*count + 1, if *count == 0 { moment } else { *since });
        }
        let old = self.guards[number].views.last().map(|(_, old)| Arc::clone(old));
        for &index in &*old.unwrap_or_default() {
            let record = self.record_mut(index as usize);
            record.watchers.0 -= 1;
            if record.watchers.0 == 0 {
                record.seen.add(record.watchers.1..moment);
                record.unsafe_to_wait.add(record.watchers.1..moment);
                self.bytes += 3 * size_of::<Range<Moment>>();
            }
        }
        self.guards[number].views.push((moment, view));
        self.bytes += size_of::<(Moment, View)>();
    }

    fn note_position(&mut self, number: usize, position: Point, moment: Moment) {
        let (grid, sizes) = (self.grid, (self.guards[number].size, self.player_size));
        self.guards[number].track.push(position);
        self.bytes += size_of::<Point>();
        let corner = position.cell().offset(-(sizes.1 as i32), -(sizes.1 as i32));
        let around = corner.square((sizes.0 + sizes.1 + 1).min(Size::MAX));
        for (cell, index) in around.filter_map(|cell| Some((cell, grid.size().index(cell)?))) {
            let record = self.record_mut(index);
            record.near.add(moment..moment + 1);
            if !record.catchers.contains(&number) {
                record.catchers.push(number);
            }
            if catches(grid, (position, sizes.0), (cell.into(), sizes.1)) {
                record.unsafe_to_wait.add(moment..moment + 1);
            }
        }
    }

    /// Takes it that a cell is seen at a moment, as a real run has shown.
    pub(super) fn forbid(&mut self, cell: Cell, moment: Moment) {
        let record = self.record_mut(self.grid.size().at(cell));
        record.seen.add(moment..moment + 1);
        record.unsafe_to_wait.add(moment..moment + 1);
    }
}

fn pose(sim: &Sim, guard: usize, bodies: &[(usize, Cell)]) -> Pose {
    let agent = &sim.agents()[guard];
    let (cell, spec) = (sim.cell_of(agent), agent.spec());
    // Along a leg, a heading changes in its last digits.
    let facing = if spec.cone < 360.0 { (agent.facing() * 1e8).round() } else { 0.0 };
    let range = spec.sight.unwrap_or(f64::INFINITY);
    let near = bodies
        .iter()
        .filter(|&&(other, body)| other != guard && cell.distance(body) <= range + 1.0);
    (cell, [facing, spec.cone, range].map(f64::to_bits), near.map(|&(_, body)| body).collect())
}

fn look(grid: &Grid, agent: &Agent, (from, _, bodies): &Pose, field: &mut FieldOfView) -> View {
    let vision = agent.vision();
    field.update(grid, *from, vision);
    let is_seen = |&cell: &Cell| {
        !grid.solid().get(cell)
            && (bodies.is_empty()
                || vision.look_past(grid, *from, cell, |at| bodies.contains(&at))
                    == Sighting::Visible)
    };
    field.cells().filter(is_seen).map(|cell| grid.size().at(cell) as u32).collect()
}

/// Asking.
impl Watch<'_> {
    #[inline]
    fn at(&self, cell: Cell) -> Option<&Record> {
        self.records.get((self.slots[self.grid.size().at(cell)] as usize).checked_sub(1)?)
    }

    #[inline]
    pub(super) fn seen(&self, cell: Cell) -> &Intervals {
        self.at(cell).map_or(Intervals::NONE, |record| &record.seen)
    }

    /// The first moment from one on at which the player must not be standing on a cell.
    #[inline]
    pub(super) fn deadline(&self, cell: Cell, from: Moment) -> Option<Moment> {
        Some(self.at(cell)?.unsafe_to_wait.next(from)?.start)
    }

    /// Whether the player is caught at any of some moments, at which it is on a cell.
    #[inline]
    pub(super) fn is_caught(
        &self,
        cell: Cell,
        moments: Range<Moment>,
        position: impl Fn(Moment) -> Point,
    ) -> bool {
        let Some(record) = self.at(cell).filter(|it| it.near.meeting(&moments).is_some()) else {
            return false;
        };
        moments.into_iter().any(|moment| {
            record.catchers.iter().any(|&number| self.catches(number, position(moment), moment))
        })
    }

    fn catches(&self, number: usize, player: Point, moment: Moment) -> bool {
        let guard = &self.guards[number];
        let is_near = |&at| catches(self.grid, (at, guard.size), (player, self.player_size));
        guard.track.get(moment as usize).is_some_and(is_near)
    }

    /// The agents that see a cell at a moment, or would catch one who stands on it.
    pub(super) fn guards_of(&self, cell: Cell, moment: Moment) -> impl Iterator<Item = usize> {
        let index = self.grid.size().at(cell) as u32;
        let minds = move |&(number, guard): &(usize, &Guard)| {
            let view = guard.views[..guard.views.partition_point(|view| view.0 <= moment)].last();
            view.is_some_and(|view| view.1.binary_search(&index).is_ok())
                || self.catches(number, cell.into(), moment)
        };
        self.guards.iter().enumerate().filter(minds).map(|(_, guard)| guard.agent)
    }
}
