//! The fastest way to the goal that no guard notices.
//!
//! A node is where the player stands, and the moment by which it must have left. Of two ways to one
//! node only the earlier counts, since it can wait there for the later.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::PlaytestError;
use super::intervals::Moment;
use super::pace::{Pace, SLACK};
use super::runner::{Runner, State, Stride};
use super::watch::Watch;
use crate::grid::{Cell, Point};

/// The most nodes, which comes to about 400 MB.
const MOST_NODES: usize = 3_000_000;

/// A step, and when it begins, as a distance of the [`Pace`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) start: f64,
    pub(super) stride: Stride,
}

impl Move {
    fn end(self) -> f64 {
        self.start + self.stride.length
    }

    /// Whether another can follow without a stop. The player keeps only one step in hand, so not if
    /// this one begins and ends between two moments.
    fn can_run_on(self, pace: &Pace) -> bool {
        pace.reaching(self.start) < pace.past(self.end())
    }
}

/// What comes of a move.
pub(super) enum Outcome {
    Safe,
    /// It wins, and this is the first moment on the goal.
    Wins(Moment),
    /// It is seen on the cell that it leaves, as any that starts later would be.
    TooLate,
    /// It fails, and so does any that starts before this moment.
    TooSoon(Moment),
}

/// The guards' watch, and the player's pace and steps.
pub(super) struct Sneak<'a, 'n> {
    pub(super) watch: &'a Watch<'n>,
    pub(super) pace: &'a Pace,
    pub(super) runner: &'a mut Runner<'n>,
}

pub(super) enum Found {
    /// The moves, and the first moment on the goal.
    Way(Vec<Move>, Moment),
    /// Everywhere that the player can get to unseen.
    Nothing(Vec<State>),
}

/// For each state and deadline, the earliest that it has been come to.
type Earliest = FxHashMap<(State, Moment), f64>;

struct Node {
    /// The move to it. That of the start has no length.
    by: Move,
    parent: Option<u32>,
    deadline: Moment,
}

impl Sneak<'_, '_> {
    pub(super) fn try_move(&self, from: Cell, Move { start, stride }: Move) -> Outcome {
        let Self { watch, pace, .. } = *self;
        let (to, [leaving, mut coming]) =
            (stride.to.cell, pace.halves(start, stride.length, stride.is_portal));
        let has_won = self.runner.has_won(stride.to);
        if has_won {
            // The game is won at the first moment that is sure to be on the goal.
            coming.end = leaving.end.max(coming.start) + 1;
        }
        if coming.end > pace.end() || pace.reaching(start + stride.length) == pace.end() && !has_won
        {
            return Outcome::TooLate;
        }
        if watch.seen(from).meeting(&leaving).is_some() {
            return Outcome::TooLate;
        }
        if let Some(interval) = watch.seen(to).meeting(&coming) {
            return Outcome::TooSoon(pace.past(
                pace.at(interval.end - 1)
                    - stride.length / if stride.is_portal { 1.0 } else { 2.0 },
            ));
        }
        let position = |moment| match pace.at(moment) - start {
            gone if gone >= stride.length - SLACK => to.into(),
            _ if stride.is_portal => from.into(),
            gone => Point::from(from).towards(to.into(), gone),
        };
        let last = coming.end.saturating_sub(1);
        if watch.is_caught(from, leaving, position) || watch.is_caught(to, coming, position) {
            return Outcome::TooSoon(0);
        }
        if has_won { Outcome::Wins(last) } else { Outcome::Safe }
    }

    /// When the player must have left a cell that it has come to by a move.
    fn deadline(&self, by: Move) -> Moment {
        let deadline = self.watch.deadline(by.stride.to.cell, self.pace.past(by.end()));
        deadline.unwrap_or(Moment::MAX).min(self.pace.end())
    }

    /// Adds to `new` the earliest move of a stride for each interval in which its far cell is safe, unless
    /// an earlier one is known. Gives the one that wins, if there is any, with its moment.
    fn try_stride(
        &self,
        node: &Node,
        stride: Stride,
        earliest: &mut Earliest,
        new: &mut Vec<(Move, Moment)>,
    ) -> Option<(Move, Moment)> {
        let (pace, from) = (self.pace, node.by.stride.to.cell);
        let mut rest = pace.reaching(node.by.end());
        let mut start = node.by.can_run_on(pace).then(|| node.by.end());
        loop {
            if start.is_none() && rest < node.deadline {
                (start, rest) = (Some(pace.at(rest)), rest + 1);
            }
            let attempt = Move { start: start.take()?, stride };
            let deadline = self.deadline(attempt);
            let is_known = earliest
                .get(&(stride.to, deadline))
                .is_some_and(|&known| known <= attempt.end() + SLACK);
            let next_interval = || pace.reaching(pace.at(deadline) - stride.length);
            rest = rest.max(match (!is_known).then(|| self.try_move(from, attempt)) {
                None => next_interval(),
                Some(Outcome::TooLate) => return None,
                Some(Outcome::TooSoon(moment)) => moment,
                Some(Outcome::Wins(moment)) => return Some((attempt, moment)),
                Some(Outcome::Safe) => {
                    earliest.insert((stride.to, deadline), attempt.end());
                    new.push((attempt, deadline));
                    next_interval()
                }
            });
        }
    }

    /// A* over the nodes, given a lower bound on the length that is left.
    pub(super) fn search(&mut self, rest: &impl Fn(State) -> f64) -> Result<Found, PlaytestError> {
        let start = self.runner.start;
        if self.watch.deadline(start.cell, 0) == Some(0) {
            return Ok(Found::Nothing(Vec::new()));
        }
        if self.runner.has_won(start) {
            return Ok(Found::Way(Vec::new(), 0));
        }
        let by = Move { start: 0.0, stride: Stride { to: start, length: 0.0, is_portal: false } };
        let mut nodes = vec![Node { by, parent: None, deadline: self.deadline(by) }];
        let mut earliest = Earliest::from_iter([((start, nodes[0].deadline), 0.0)]);
        // The last step counts only as far as the goal's edge. Floats that are not negative sort as their bits.
        let key = |by: Move| (by.end() + (rest(by.stride.to) - 0.75).max(0.0)).to_bits();
        let (mut queue, mut strides) = (BinaryHeap::from([(Reverse(key(by)), 0)]), Vec::new());
        let (mut best, mut new) = (None::<(Moment, u32, Move)>, Vec::new());
        while let Some((Reverse(least), number)) = queue.pop() {
            if best.is_some_and(|best| f64::from_bits(least) > self.pace.at(best.0 - 1) + 0.75) {
                break;
            }
            let node = &nodes[number as usize];
            if earliest[&(node.by.stride.to, node.deadline)] < node.by.end() {
                continue;
            }
            self.runner.list_strides(node.by.stride.to, &mut strides);
            for &stride in &strides {
                if let Some((by, moment)) = self.try_stride(node, stride, &mut earliest, &mut new)
                    && best.is_none_or(|best| moment < best.0)
                {
                    best = Some((moment, number, by));
                }
            }
            for (by, deadline) in new.drain(..).filter(|(by, _)| rest(by.stride.to).is_finite()) {
                queue.push((Reverse(key(by)), nodes.len() as u32));
                nodes.push(Node { by, parent: Some(number), deadline });
            }
            if nodes.len() > MOST_NODES {
                return Err(PlaytestError::TooLarge);
            }
        }
        let Some((moment, number, last)) = best else {
            // One who comes out of a portal into plain view has not got there unseen.
            let is_unseen = |state: State, arrival| {
                let moment = self.pace.reaching(arrival);
                self.watch.deadline(state.cell, moment) != Some(moment)
            };
            earliest.retain(|&(state, _), &mut arrival| is_unseen(state, arrival));
            return Ok(Found::Nothing(earliest.into_keys().map(|(state, _)| state).collect()));
        };
        let back = std::iter::successors(Some(number), |&number| nodes[number as usize].parent);
        let mut moves: Vec<_> =
            [last].into_iter().chain(back.map(|number| nodes[number as usize].by)).collect();
        moves.pop();
        moves.reverse();
        Ok(Found::Way(moves, moment))
    }

    /// Whether a run along a way, begun at a moment and never waiting, goes unnoticed.
    pub(super) fn is_blind_run_safe(&self, way: &[Stride], moment: Moment) -> bool {
        let (mut from, mut start) = (self.runner.start.cell, self.pace.at(moment));
        self.watch.deadline(from, moment) != Some(moment)
            && way.iter().all(|&stride| {
                let attempt = Move { start, stride };
                start = if attempt.can_run_on(self.pace) {
                    attempt.end()
                } else {
                    self.pace.at(self.pace.reaching(attempt.end()))
                };
                let outcome = self.try_move(std::mem::replace(&mut from, stride.to.cell), attempt);
                matches!(outcome, Outcome::Safe | Outcome::Wins(_))
            })
    }
}
