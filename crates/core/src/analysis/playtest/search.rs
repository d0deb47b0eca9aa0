//! The fastest way to the goal that no guard notices.
//!
//! A node is where the player stands, and the moment by which it must have left. Of two ways to one
//! node only the earlier counts, since it can wait there for the later.
//!
//! With a margin, each interval in which a cell is safe is that much shorter at both ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::PlaytestError;
use super::cycles::Cycle;
use super::intervals::Moment;
use super::pace::{Pace, SLACK, Waits};
use super::player::{Player, State, Step};
use super::watch::Watch;
use crate::grid::{Cell, Keys};
use crate::sim::{Leg, Sim};

/// The most nodes, which comes to about 400 MB.
const MAX_NODES: usize = 3_000_000;
/// With many keys, weighted A* is tried with ever larger weights, each of which tries fewer orders
/// of keys. Each pair is the heuristic's weight and the most nodes.
const PASSES: [(f64, usize); 3] = [(1.0, 400_000), (1.5, 400_000), (1000.0, MAX_NODES)];
/// A game is won on the goal's edge, which is at most this far from its centre.
const GOAL_RADIUS: f64 = 0.75;

/// A step, and when it begins, as a distance of the [`Pace`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) start: f64,
    pub(super) step: Step,
}

impl Move {
    fn end(self) -> f64 {
        self.start + self.step.length
    }

    /// Whether the next move can follow this one without a stop. With turns, every move begins from
    /// standing. The player also queues only one step, so none can follow a move that begins and
    /// ends between two moments.
    fn can_run_on(self, pace: &Pace) -> bool {
        !pace.has_turns() && pace.reaching(self.start) < pace.past(self.end())
    }

    /// The first moment after this move that counts as a wait. With turns, the rest of the move's
    /// last tick is part of the move, so a guard that has gone by then is not in the way.
    fn first_wait(self, pace: &Pace) -> Moment {
        if pace.has_turns() { pace.reaching(self.end()) + 1 } else { pace.past(self.end()) }
    }
}

/// What comes of a move.
enum Outcome {
    Safe,
    /// It wins, and this is the first moment on the goal.
    Wins(Moment),
    /// The player is seen on the cell that it leaves, or time runs out. Any later start fails too.
    TooLate,
    /// It fails, and so does any that starts before this moment.
    TooSoon(Moment),
}

/// A way to the goal.
pub(super) struct UnseenWay {
    pub(super) moves: Vec<Move>,
    /// The first moment on the goal.
    pub(super) arrival: Moment,
    /// False if not every order of the keys could be tried.
    pub(super) is_fastest: bool,
}

/// Where the player stands, the moment by which it must have left, and its [phase](Pace::phase).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stand {
    state: State,
    deadline: Moment,
    phase: u8,
}

/// Everywhere that the player can get to unseen, with the earliest that it can be there.
#[derive(Default)]
pub(super) struct Reached {
    earliest: FxHashMap<Stand, f64>,
    /// The length of the longest step that was tried.
    longest: f64,
}

impl Reached {
    /// Roughly how much memory the search took.
    pub(super) fn bytes(&self) -> usize {
        self.earliest.len() * (size_of::<(Stand, f64)>() + size_of::<Node>())
    }

    /// Each state that the player is in unseen, with the moment that it gets there. One who comes
    /// out of a portal into plain view has not got there unseen.
    pub(super) fn states(
        &self,
        watch: &Watch<'_>,
        pace: &Pace,
    ) -> impl Iterator<Item = (State, Moment)> {
        let all = self.earliest.iter().map(|(stand, &end)| (stand.state, pace.reaching(end)));
        all.filter(|&(state, moment)| watch.deadline(state.cell, moment) != Some(moment))
    }

    /// Whether more time would bring the player no further. That is so if every place where it can
    /// still be when time runs out could also be reached one cycle of the guards earlier.
    pub(super) fn is_final(&self, pace: &Pace, cycle: Option<Cycle>) -> bool {
        // A step that begins after this may have been left out only for want of time.
        let last = pace.reaching(pace.at(pace.end() - 1) - self.longest).saturating_sub(2);
        let mut left = self.earliest.iter().filter(|(stand, _)| stand.deadline > last).peekable();
        if left.peek().is_none() {
            return true;
        }
        let Some(Cycle { from, ticks, is_exact }) = cycle.and_then(|it| with_player(it, pace))
        else {
            return false;
        };
        // A cycle of a few ticks would be lost in the rounding.
        let ticks = if is_exact { Sim::TICKS_PER_SECOND.next_multiple_of(ticks) } else { ticks };
        let rounding = if is_exact { 1 } else { 2 };
        let mut by_cell = FxHashMap::<Cell, Vec<_>>::default();
        for (stand, &end) in &self.earliest {
            by_cell.entry(stand.state.cell).or_default().push((stand, pace.reaching(end)));
        }
        from.saturating_add(ticks) <= last
            && left.all(|(stand, &end)| {
                let then = pace.reaching(end).max(last) - ticks;
                by_cell[&stand.state.cell].iter().any(|&(earlier, arrival)| {
                    earlier.state.is_as_far_as(stand.state)
                        && (earlier.phase == stand.phase || cycle.is_some_and(|it| it.ticks == 1))
                        && arrival <= then + rounding
                        && then < earlier.deadline + rounding
                })
            })
    }
}

/// The cycle of the guards together with the player's turns, if it has one.
fn with_player(guards: Cycle, pace: &Pace) -> Option<Cycle> {
    match pace.waits {
        // The player's timing does not matter if the guards stand still.
        _ if guards.ticks == 1 => Some(guards),
        _ if pace.swings => None,
        Waits::Turns(ticks) => guards.with(Cycle { ticks, ..Cycle::NONE }),
        _ => Some(guards),
    }
}

struct Node {
    /// The move that leads to this node. For the start, it has no length.
    by: Move,
    parent: Option<u32>,
    deadline: Moment,
}

/// A safe-interval search, over the guards' watch and the player's pace and steps.
pub(super) struct Search<'a, 'n> {
    pub(super) watch: &'a Watch<'n>,
    pub(super) pace: &'a Pace,
    pub(super) player: &'a mut Player<'n>,
    /// How many ticks early or late a run must be able to be.
    pub(super) margin: Moment,
    /// If set, only runs that are won before this moment count. Places that leave too little time
    /// for that are not searched.
    pub(super) before: Option<Moment>,
}

impl<'a, 'n> Search<'a, 'n> {
    /// A search with no margin.
    pub(super) const fn new(
        watch: &'a Watch<'n>,
        pace: &'a Pace,
        player: &'a mut Player<'n>,
    ) -> Self {
        Self { watch, pace, player, margin: 0, before: None }
    }

    /// A range of moments, widened by the margin at both ends.
    const fn widened(&self, moments: &Range<Moment>) -> Range<Moment> {
        moments.start.saturating_sub(self.margin)..moments.end + self.margin
    }

    /// The first moment from one on at which the player must not be standing on a cell.
    fn deadline(&self, cell: Cell, from: Moment) -> Option<Moment> {
        let deadline = self.watch.deadline(cell, from.saturating_sub(self.margin))?;
        Some(deadline.saturating_sub(self.margin).max(from))
    }

    fn try_move(&self, from: Cell, attempt @ Move { start, step }: Move) -> Outcome {
        let Self { watch, pace, margin, .. } = *self;
        let seen = |cell, moments| watch.seen(cell).meeting(&self.widened(moments));
        let [leaving, mut coming] = pace.halves(start, step.length, step.is_portal);
        let has_won = self.player.has_won(step.to);
        // The game is won at the first moment that is sure to be on the goal.
        let last = if has_won { leaving.end } else { pace.reaching(attempt.end()) };
        let stops = has_won || pace.has_turns();
        if has_won {
            coming.end = last + 1;
        } else if stops {
            coming.end = coming.end.max(last + 1);
        }
        if coming.end.max(last + 1) > pace.end() || seen(from, &leaving).is_some() {
            return Outcome::TooLate;
        }
        if let Some(interval) = seen(step.to.cell, &coming) {
            let to_edge = if step.is_portal { step.length } else { step.length / 2.0 };
            return Outcome::TooSoon(pace.past(pace.at(interval.end + margin - 1) - to_edge));
        }
        let moments = leaving.start.min(last).max(1)..last + 1;
        let line = [from, step.to.cell].map(|cell| watch.grid.centre(cell));
        for cell in [from, step.to.cell] {
            for (guard, then) in watch.catchers(cell, line, self.widened(&moments)) {
                let is_caught = |&moment: &Moment| {
                    let late = f64::from(then) - f64::from(moment);
                    let mut legs = self.legs(from, attempt, moment, stops);
                    moment.abs_diff(then) <= margin
                        && legs.any(|leg| watch.catches(guard, leg.delayed(late)))
                };
                if let Some(moment) = moments.clone().find(is_caught) {
                    // The player must not get this far until the margin has passed after the catch.
                    let so_far = pace.at(moment) - start;
                    let not_before = pace.reaching(pace.at(then + margin) - so_far);
                    return Outcome::TooSoon(not_before.saturating_sub(1));
                }
            }
        }
        if has_won { Outcome::Wins(last) } else { Outcome::Safe }
    }

    /// The way that a move takes the player in the tick before a moment. If it `stops` and is done
    /// by then, it stands for the rest of the tick.
    fn legs(
        &self,
        from: Cell,
        attempt: Move,
        moment: Moment,
        stops: bool,
    ) -> impl Iterator<Item = Leg> + use<> {
        let (pace, Move { start, step }) = (self.pace, attempt);
        let (from, to) = (self.watch.grid.centre(from), self.watch.grid.centre(step.to.cell));
        let span = [start.max(pace.at(moment - 1)), attempt.end().min(pace.at(moment))];
        let times = span.map(|distance| pace.time_of(distance, moment));
        let ends = span.map(|at| if step.is_portal { from } else { from.towards(to, at - start) });
        let until = if stops { f64::from(moment) } else { times[1] };
        let there = Leg { times: [times[1], until], ends: [to; 2] };
        let is_done = span[1] >= attempt.end() - SLACK;
        [Leg { times, ends }].into_iter().chain(is_done.then_some(there))
    }

    /// Where a move leaves the player.
    fn stand_after(&self, by: Move) -> Stand {
        let deadline = self.deadline(by.step.to.cell, by.first_wait(self.pace));
        let deadline = deadline.unwrap_or(Moment::MAX).min(self.pace.end());
        Stand { state: by.step.to, deadline, phase: self.pace.phase(by.end()) }
    }

    /// Tries a step from a node. For each interval in which the step's far cell is safe, adds the
    /// earliest move and its deadline to `new`, unless an earlier one is known. Returns a winning
    /// move and its moment, if there is one.
    fn try_step(
        &self,
        node: &Node,
        step: Step,
        reached: &mut Reached,
        new: &mut Vec<(Move, Moment)>,
    ) -> Option<(Move, Moment)> {
        let (pace, from) = (self.pace, node.by.step.to.cell);
        let mut next = pace.reaching(node.by.end());
        let mut start = node.by.can_run_on(pace).then(|| node.by.end());
        reached.longest = reached.longest.max(step.length);
        loop {
            if start.is_none() && next < node.deadline {
                (start, next) = (Some(pace.at(next)), pace.wait(next, next + 1));
            }
            let attempt = Move { start: start.take()?, step };
            let stand = self.stand_after(attempt);
            let is_known =
                reached.earliest.get(&stand).is_some_and(|&it| it <= attempt.end() + SLACK);
            if !is_known {
                match self.try_move(from, attempt) {
                    Outcome::TooLate => return None,
                    Outcome::Wins(moment) => return Some((attempt, moment)),
                    Outcome::TooSoon(moment) => {
                        next = pace.wait(next, moment);
                        continue;
                    }
                    Outcome::Safe => {
                        reached.earliest.insert(stand, attempt.end());
                        new.push((attempt, stand.deadline));
                    }
                }
            }
            // On to the far cell's next safe interval.
            next = pace.wait(next, pace.reaching(pace.at(stand.deadline) - step.length));
        }
    }

    /// The fastest way to the goal, or else how far the player gets.
    pub(super) fn run(&mut self) -> Result<Result<UnseenWay, Reached>, PlaytestError> {
        if !self.player.has_many_keys() {
            return self.a_star(None, 1.0, MAX_NODES).ok_or(PlaytestError::TooLarge);
        }
        // First search with every reachable key held from the start. If that fails, so does every
        // order of fetching them.
        let mut keys = self.player.start.keys;
        while let Some(Err(reached)) = self.a_star(Some(keys), 1.0, MAX_NODES) {
            let found = reached.earliest.keys().map(|it| self.player.keys_at(it.state.cell));
            let found: Keys = found.collect();
            if keys.contains(found) {
                return Ok(Err(reached));
            }
            keys |= found;
        }
        let pass = |(weight, most_nodes)| self.a_star(None, weight, most_nodes);
        PASSES.into_iter().find_map(pass).ok_or(PlaytestError::TooLarge)
    }

    /// Weighted A* over the safe intervals. With `given` keys, the player holds just those
    /// throughout. `None` if it needs more than `most_nodes`.
    fn a_star(
        &mut self,
        given: Option<Keys>,
        weight: f64,
        most_nodes: usize,
    ) -> Option<Result<UnseenWay, Reached>> {
        let as_given = |state: State| State { keys: given.unwrap_or(state.keys), ..state };
        let (start, is_fastest) = (as_given(self.player.start), weight == 1.0);
        if self.deadline(start.cell, 0) == Some(0) {
            return Some(Err(Reached::default()));
        }
        if self.player.has_won(start) {
            return Some(Ok(UnseenWay { moves: Vec::new(), arrival: 0, is_fastest }));
        }
        let by = Move { start: 0.0, step: Step { to: start, length: 0.0, is_portal: false } };
        let (stand, mut reached) = (self.stand_after(by), Reached::default());
        reached.earliest.insert(stand, 0.0);
        let mut nodes = vec![Node { by, parent: None, deadline: stand.deadline }];
        // Floats that are not negative sort as their bits.
        let (mut queue, mut steps) = (BinaryHeap::from([(Reverse(0), 0)]), Vec::new());
        let (mut best, mut new) = (None::<(Moment, u32, Move)>, Vec::new());
        let furthest = self.before.map_or(f64::MAX, |moment| self.pace.at(moment - 1));
        while let Some((Reverse(least), number)) = queue.pop() {
            let is_beaten =
                |arrival| f64::from_bits(least) > self.pace.at(arrival - 1) + GOAL_RADIUS;
            if best.is_some_and(|best| !is_fastest || is_beaten(best.0)) {
                break;
            }
            let node @ &Node { by, deadline, .. } = &nodes[number as usize];
            let stand = Stand { state: by.step.to, deadline, phase: self.pace.phase(by.end()) };
            if reached.earliest[&stand] < by.end() {
                continue;
            }
            self.player.list_steps(by.step.to, &mut steps);
            for step in steps.iter().map(|&step| Step { to: as_given(step.to), ..step }) {
                if let Some((by, moment)) = self.try_step(node, step, &mut reached, &mut new)
                    && best.map(|best| best.0).or(self.before).is_none_or(|best| moment < best)
                {
                    best = Some((moment, number, by));
                }
            }
            for (by, deadline) in new.drain(..) {
                let left = match given {
                    Some(_) => self.player.length_left(by.step.to),
                    None => self.player.length_left_by_keys(by.step.to),
                };
                let left = (left - GOAL_RADIUS).max(0.0);
                if by.end() + left <= furthest {
                    let total = by.end() + weight * left;
                    queue.push((Reverse(total.to_bits()), nodes.len() as u32));
                    nodes.push(Node { by, parent: Some(number), deadline });
                }
            }
            if nodes.len() > most_nodes {
                return None;
            }
        }
        let Some((arrival, number, last)) = best else { return Some(Err(reached)) };
        let back = std::iter::successors(Some(number), |&number| nodes[number as usize].parent);
        let mut moves: Vec<_> =
            [last].into_iter().chain(back.map(|number| nodes[number as usize].by)).collect();
        moves.pop();
        moves.reverse();
        Some(Ok(UnseenWay { moves, arrival, is_fastest }))
    }

    /// The run of a player who stands at the start until a moment, and then goes along a way without
    /// waiting, unless it is noticed.
    pub(super) fn blind_run(&self, way: &[Step], moment: Moment) -> Option<UnseenWay> {
        let (pace, mut from) = (self.pace, self.player.start.cell);
        let (mut moves, mut start, mut arrival) = (Vec::new(), pace.at(moment), 0);
        let mut standing = 0..moment + 1;
        for &step in way {
            if self.watch.deadline(from, standing.start).is_some_and(|it| it < standing.end) {
                return None;
            }
            let attempt = Move { start, step };
            match self.try_move(std::mem::replace(&mut from, step.to.cell), attempt) {
                Outcome::Safe => {}
                Outcome::Wins(moment) => arrival = moment,
                Outcome::TooLate | Outcome::TooSoon(_) => return None,
            }
            let stop = pace.reaching(attempt.end());
            (start, standing) = if attempt.can_run_on(pace) {
                (attempt.end(), 0..0)
            } else {
                (pace.at(stop), attempt.first_wait(pace)..stop + 1)
            };
            moves.push(attempt);
        }
        let is_noticed = self.watch.is_noticed_at_once(self.player.start.cell);
        (!is_noticed).then_some(UnseenWay { moves, arrival, is_fastest: false })
    }
}
