//! When each cell is seen, and where the guards are, in a run that the player keeps out of.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::PlaytestError;
use super::cycles::{Cycle, CycleFinder};
use super::intervals::{Intervals, Moment, Visits};
use super::views::{Bytes, LastLook, View, Views};
use crate::grid::{Area, Cell, Grid, Point};
use crate::sim::{CatchRange, Leg, Sim, Trail};

/// The most bytes, roughly, that may be kept.
const MAX_BYTES: usize = 400 << 20;
/// Once the memory that grows with time is above this, its rate is used to predict whether the
/// whole recording will fit.
const BYTES_TO_PREDICT_FROM: usize = MAX_BYTES / 64;

/// An agent that hunts the player, and what has been recorded of it.
struct Guard {
    agent: usize,
    range: CatchRange,
    last_look: Option<LastLook>,
    /// Each view with the moment that it begins at.
    views: Vec<(Moment, View)>,
    trail: Trail,
    /// The corners of a box round the cells that it has lately been near, and at which moments.
    near: Option<([Cell; 2], Range<Moment>)>,
}

/// What is known of a cell that a guard has ever seen or come near. Being caught in a tick counts
/// for the moment that the tick ends at.
#[derive(Default)]
struct Record {
    seen: Intervals,
    /// When a big player whose position is this cell is seen.
    body_seen: Intervals,
    /// When a player who stands on its centre is seen or caught, once that has been asked.
    unsafe_to_wait: OnceCell<Intervals>,
    /// When each guard might catch a player who is somewhere on it.
    near: Visits,
    /// How many guards see the cell now, and since when it has been seen without a break.
    watchers: u32,
    watched_since: Moment,
}

/// A recording of when guards see each cell and where they go, while the player is hidden.
pub(super) struct Watch<'a> {
    pub(super) grid: &'a Grid,
    /// The run, at the first moment that has not been recorded, unless there is nothing to record.
    sim: Option<Sim>,
    player_size: usize,
    guards: Vec<Guard>,
    blockers: Vec<usize>,
    /// For the guards, and for the others whose bodies block sight, by their numbers as agents.
    cycles: FxHashMap<usize, CycleFinder>,
    /// For each cell, 1 more than the number of its record, or 0.
    slots: Vec<u32>,
    records: Vec<Record>,
    views: Views<'a>,
    bytes: Bytes,
}

/// The numbers of the agents other than the player whose bodies block sight.
pub(super) fn blockers(sim: &Sim, player: usize) -> Vec<usize> {
    let blocks = |&agent: &usize| agent != player && sim.agents()[agent].spec().blocks_sight;
    (0..sim.agents().len()).filter(blocks).collect()
}

/// Recording.
impl<'a> Watch<'a> {
    /// The watch of some of the guards, for the moments before `end`, in a run that has not begun.
    pub(super) fn record(
        grid: &'a Grid,
        mut sim: Sim,
        player: usize,
        guards: &[usize],
        end: Moment,
    ) -> Result<Self, PlaytestError> {
        let guard = |&agent: &usize| Guard {
            agent,
            range: CatchRange::of(&sim.agents()[agent], &sim.agents()[player]),
            last_look: None,
            views: Vec::new(),
            trail: Trail::default(),
            near: None,
        };
        let blockers = blockers(&sim, player);
        let finder = |&agent: &usize| (agent, CycleFinder::new(&sim.agents()[agent]));
        let cycles = guards.iter().chain(&blockers).map(finder).collect();
        let guards: Vec<_> = guards.iter().map(guard).collect();
        sim.hide(player);
        let mut watch = Self {
            grid,
            player_size: sim.agents()[player].spec().size,
            sim: (!guards.is_empty()).then_some(sim),
            guards,
            blockers,
            cycles,
            slots: vec![0; grid.size().area()],
            records: Vec::new(),
            views: Views::new(grid),
            bytes: Bytes::default(),
        };
        watch.record_until(end).map(|()| watch)
    }

    /// Goes on to record the moments before `end`.
    pub(super) fn record_until(&mut self, end: Moment) -> Result<(), PlaytestError> {
        let Some(mut sim) = self.sim.take_if(|sim| sim.ticks() < end.into()) else { return Ok(()) };
        for moment in sim.ticks() as Moment..end {
            let body = |&agent: &usize| sim.agents()[agent].footprint(self.grid);
            let bodies: Vec<_> = self.blockers.iter().map(body).collect();
            for number in 0..self.guards.len() {
                let Guard { agent, last_look, .. } = &mut self.guards[number];
                let view = self.views.look(&sim, *agent, last_look, &bodies, &mut self.bytes);
                if let Some(view) = view {
                    self.change_view(number, view, moment);
                }
                self.note_way(number, &sim, moment);
            }
            self.cycles.iter_mut().for_each(|(&agent, finder)| finder.note(&sim, agent, moment));
            let can_predict =
                self.bytes.growing > BYTES_TO_PREDICT_FROM && moment >= Sim::TICKS_PER_SECOND;
            let growth = if can_predict { f64::from(end) / f64::from(moment + 1) } else { 1.0 };
            if self.bytes.fixed as f64 + self.bytes.growing as f64 * growth > MAX_BYTES as f64 {
                return Err(PlaytestError::TooLarge);
            }
            sim.tick();
        }
        self.sim = Some(sim);
        for number in 0..self.guards.len() {
            self.change_view(number, View::default(), end);
            self.guards[number].last_look = None;
            self.change_near(number, None);
        }
        self.records.iter_mut().for_each(|record| _ = record.unsafe_to_wait.take());
        self.spread_over_body()
    }

    fn record_mut(&mut self, index: usize) -> &mut Record {
        if self.slots[index] == 0 {
            self.records.push(Record::default());
            self.slots[index] = self.records.len() as u32;
            self.bytes.fixed += size_of::<Record>();
        }
        &mut self.records[self.slots[index] as usize - 1]
    }

    fn change_view(&mut self, number: usize, view: View, moment: Moment) {
        let old = self.guards[number].views.last().map(|(_, old)| Rc::clone(old));
        if old.as_ref() == Some(&view) {
            return;
        }
        for &index in &*view {
            let record = self.record_mut(index as usize);
            if record.watchers == 0 {
                record.watched_since = moment;
            }
            record.watchers += 1;
        }
        for &index in &*old.unwrap_or_default() {
            let record = self.record_mut(index as usize);
            record.watchers -= 1;
            if record.watchers == 0 {
                record.seen.add(record.watched_since..moment);
                // It goes into two lists, which have room to spare.
                self.bytes.growing += 3 * size_of::<Range<Moment>>();
            }
        }
        let is_shared = Rc::strong_count(&view) > 1;
        self.bytes.growing +=
            size_of::<(Moment, View)>() + if is_shared { 0 } else { size_of_val(&*view) };
        self.guards[number].views.push((moment, view));
    }

    /// Notes the way that a guard went in the tick before a moment.
    fn note_way(&mut self, number: usize, sim: &Sim, moment: Moment) {
        let agent = self.guards[number].agent;
        let Some(trail) = sim.trail(agent) else {
            let at = sim.agents()[agent].point();
            self.guards[number].trail.restart(at);
            return self.note_leg(number, Leg { times: [0.0; 2], ends: [at; 2] }, moment);
        };
        for leg in trail.legs([0.0, 1.0]) {
            self.note_leg(number, leg.delayed(f64::from(moment - 1)), moment);
        }
    }

    fn note_leg(&mut self, number: usize, leg: Leg, moment: Moment) {
        let guard = &mut self.guards[number];
        if guard.trail.extend(leg.times[1], leg.ends[1]) {
            self.bytes.growing += size_of::<(f64, Point)>();
        }
        let bounds = guard.range.bounds(self.grid, leg);
        match &mut guard.near {
            Some((old, moments)) if *old == bounds => moments.end = moment + 1,
            _ => self.change_near(number, Some((bounds, moment..moment + 1))),
        }
    }

    /// Records a guard's visit on the cells that it has lately been near, and starts a new visit
    /// with `near`.
    fn change_near(&mut self, number: usize, near: Option<([Cell; 2], Range<Moment>)>) {
        let old = std::mem::replace(&mut self.guards[number].near, near);
        let (Some(([first, last], moments)), size) = (old, self.grid.size()) else { return };
        for cell in Area::between(first, last).within(size.into()).cells() {
            self.bytes.growing += self.record_mut(size.at(cell)).near.add(number, moments.clone());
        }
    }

    /// For a big player, works out `body_seen`: when any cell under its body is seen, for each
    /// position.
    fn spread_over_body(&mut self) -> Result<(), PlaytestError> {
        let (size, width) = (self.grid.size(), self.player_size as i32);
        if width == 1 {
            return Ok(());
        }
        self.records.iter_mut().for_each(|record| record.body_seen = record.seen.clone());
        let mut bytes = 0;
        // Each position takes in the cells to its right, and then the rows below.
        for (dx, dy) in [(1, 0), (0, 1)] {
            for cell in size.cells() {
                let mut all = Intervals::default();
                let row = (0..width).map(|by| cell.offset(by * dx, by * dy));
                let row = row.filter(|&it| size.contains(it)).filter_map(|it| self.at(it));
                all.add_all(row.flat_map(|record| record.body_seen.iter()));
                if all.next(0).is_some() {
                    bytes += all.bytes();
                    self.record_mut(size.at(cell)).body_seen = all;
                }
                if self.bytes() + bytes > MAX_BYTES {
                    return Err(PlaytestError::TooLarge);
                }
            }
        }
        Ok(())
    }

    /// Marks a cell as seen at a moment, because a played run was noticed there.
    pub(super) fn forbid(&mut self, cell: Cell, moment: Moment) {
        let record = self.record_mut(self.grid.size().at(cell));
        for intervals in [&mut record.seen, &mut record.body_seen] {
            intervals.add(moment..moment + 1);
        }
        record.unsafe_to_wait.take();
    }
}

/// The times of the tick that ends at a moment.
fn tick_before(moment: Moment) -> [f64; 2] {
    [moment.saturating_sub(1), moment].map(f64::from)
}

/// Asking.
impl Watch<'_> {
    #[inline]
    fn at(&self, cell: Cell) -> Option<&Record> {
        self.records.get((self.slots[self.grid.size().at(cell)] as usize).checked_sub(1)?)
    }

    /// A player's wait on a cell, for the tick that ends at a moment.
    fn standing(&self, cell: Cell, moment: Moment) -> Leg {
        Leg { times: tick_before(moment), ends: [self.grid.centre(cell); 2] }
    }

    /// Roughly how much memory it takes.
    pub(super) const fn bytes(&self) -> usize {
        self.bytes.fixed + self.bytes.growing
    }

    /// For how many moments a cell is seen.
    pub(super) fn exposure(&self, cell: Cell) -> usize {
        self.at(cell).map_or(0, |record| record.seen.total())
    }

    /// When any part of a player whose position is on a cell is seen.
    #[inline]
    pub(super) fn seen(&self, cell: Cell) -> &Intervals {
        let Some(record) = self.at(cell) else { return Intervals::NONE };
        if self.player_size > 1 { &record.body_seen } else { &record.seen }
    }

    /// The first moment, at or after `from`, at which the player must not be standing on a cell.
    #[inline]
    pub(super) fn deadline(&self, cell: Cell, from: Moment) -> Option<Moment> {
        let record = self.at(cell)?;
        let find = || {
            let mut all = self.seen(cell).clone();
            let is_caught = |&(guard, moment): &(usize, Moment)| {
                all.meeting(&(moment..moment + 1)).is_none()
                    && self.catches(guard, self.standing(cell, moment))
            };
            let caught = record.near.during(0..Moment::MAX).filter(is_caught);
            all.add_all(caught.map(|(_, moment)| moment..moment + 1).collect::<Vec<_>>());
            all
        };
        Some(record.unsafe_to_wait.get_or_init(find).next(from)?.start)
    }

    /// Whether a player who starts on a cell is seen or caught before the first tick.
    pub(super) fn is_noticed_at_once(&self, start: Cell) -> bool {
        self.deadline(start, 0) == Some(0)
    }

    /// The guards that may come within reach of a line near a cell in the ticks that end at some
    /// moments, each with that moment.
    #[inline]
    pub(super) fn catchers(
        &self,
        cell: Cell,
        line: [Point; 2],
        moments: Range<Moment>,
    ) -> impl Iterator<Item = (usize, Moment)> {
        let may_touch = move |&(number, moment): &(usize, Moment)| {
            let (Guard { trail, range, .. }, times) = (&self.guards[number], tick_before(moment));
            trail.legs(times).any(|leg| range.may_touch(leg.within(times).ends, line))
        };
        let near = self.at(cell).map(|record| record.near.during(moments));
        near.into_iter().flatten().filter(may_touch)
    }

    /// Whether one of the [catchers](Self::catchers) catches the player on a leg.
    pub(super) fn catches(&self, number: usize, player: Leg) -> bool {
        let Guard { trail, range, .. } = &self.guards[number];
        trail.legs(player.times).any(|leg| range.contact(self.grid, leg, player).is_some())
    }

    /// The agents that see or catch a player who stands on a cell at a moment.
    pub(super) fn guards_of(&self, cell: Cell, moment: Moment) -> impl Iterator<Item = usize> {
        let minds = move |&(number, guard): &(usize, &Guard)| {
            let view = guard.views[..guard.views.partition_point(|view| view.0 <= moment)].last();
            let mut body =
                cell.square(self.player_size).filter_map(|it| self.grid.size().index(it));
            view.is_some_and(|view| body.any(|it| view.1.binary_search(&(it as u32)).is_ok()))
                || self.catches(number, self.standing(cell, moment))
        };
        self.guards.iter().enumerate().filter(minds).map(|(_, guard)| guard.agent)
    }

    /// The cycle of some guards or blockers together, if the run has shown one.
    pub(super) fn cycle(&self, agents: impl IntoIterator<Item = usize>) -> Option<Cycle> {
        agents.into_iter().try_fold(Cycle::NONE, |all, it| all.with(self.cycles[&it].cycle()?))
    }

    /// Whether a longer run would show a cycle that this one has not.
    pub(super) fn has_pending_cycle(&self) -> bool {
        self.cycles.values().any(|finder| finder.is_pending)
    }
}
