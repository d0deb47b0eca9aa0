//! Converts between time and the distance that the player covers.
//!
//! The player's speed may swing, and what is left of a tick's stride carries on into the next step.
//! So a time is kept as the distance that the player could have gone by then without ever stopping.

use std::ops::Range;

use super::intervals::Moment;
use crate::sim::Agent;

/// Distances that differ by less are the same but for rounding.
pub(super) const SLACK: f64 = 1e-7;

/// How long the player can stand still for.
pub(super) enum Waits {
    AnyTicks,
    /// Whole turns of so many ticks.
    Turns(Moment),
    /// Whole turns whose length varies. The list has the length of a turn that begins at each moment.
    SwingingTurns(Vec<Moment>),
}

pub(super) struct Pace {
    /// The distance at each moment.
    distances: Vec<f64>,
    /// The mean ticks for each cell of distance.
    rate: f64,
    /// An index into `distances`: for each multiple of the mean stride, a moment no later than the
    /// one that reaches it. Scanning from there saves a binary search.
    marks: Vec<Moment>,
    pub(super) waits: Waits,
    pub(super) swings: bool,
}

impl Pace {
    /// A player's pace for the moments before `end`.
    pub(super) fn of(player: &Agent, end: Moment) -> Self {
        let (mut distances, mut gone) = (vec![0.0], 0.0);
        for tick in 1..end {
            gone += player.stride(tick.into());
            distances.push(gone);
        }
        let rate = distances.len() as f64 / gone.max(1.0);
        let mark =
            |index| distances.partition_point(|gone| gone * rate < index as f64 - 1.0) as Moment;
        let swings = player.spec().swing.amount > 0.0;
        let waits = match (player.spec().turns, swings) {
            (false, _) => Waits::AnyTicks,
            (true, false) => Waits::Turns(player.turn_ticks(1)),
            (true, true) => {
                Waits::SwingingTurns((1..=end).map(|tick| player.turn_ticks(tick.into())).collect())
            }
        };
        Self { marks: (0..=distances.len()).map(mark).collect(), distances, rate, waits, swings }
    }

    /// The moment after the last that is known.
    pub(super) fn end(&self) -> Moment {
        self.distances.len() as Moment
    }

    /// The distance at a moment.
    #[inline]
    pub(super) fn at(&self, moment: Moment) -> f64 {
        self.distances.get(moment as usize).copied().unwrap_or(f64::INFINITY)
    }

    /// The time, in ticks, at which `distance` is reached, clamped to the tick that ends at `moment`.
    pub(super) fn time_of(&self, distance: f64, moment: Moment) -> f64 {
        let (before, after) = (self.at(moment - 1), self.at(moment));
        f64::from(moment) - ((after - distance) / (after - before).max(SLACK)).clamp(0.0, 1.0)
    }

    /// The first moment at which a distance has been gone.
    #[inline]
    pub(super) fn reaching(&self, distance: f64) -> Moment {
        self.first_beyond(distance - SLACK)
    }

    /// The first moment at which more than a distance has been gone.
    #[inline]
    pub(super) fn past(&self, distance: f64) -> Moment {
        self.first_beyond(distance + SLACK)
    }

    #[inline]
    fn first_beyond(&self, distance: f64) -> Moment {
        let mark = self.marks[((distance * self.rate) as usize).min(self.marks.len() - 1)];
        (mark..self.end()).find(|&moment| self.at(moment) > distance).unwrap_or(self.end())
    }

    pub(super) const fn has_turns(&self) -> bool {
        !matches!(self.waits, Waits::AnyTicks)
    }

    /// The first moment from `wanted` on at which a player that stands from `moment` can set off.
    #[inline]
    pub(super) fn wait(&self, mut moment: Moment, wanted: Moment) -> Moment {
        match &self.waits {
            Waits::AnyTicks => moment.max(wanted),
            Waits::Turns(turn) => moment + wanted.saturating_sub(moment).next_multiple_of(*turn),
            Waits::SwingingTurns(turns) => {
                while moment < wanted {
                    moment += turns.get(moment as usize).unwrap_or(&1);
                }
                moment
            }
        }
    }

    /// The tick within a turn at which the player comes to stand after a distance. Waiting whole
    /// turns can only lead to a time with the same phase.
    #[inline]
    pub(super) fn phase(&self, distance: f64) -> u8 {
        let turn = match &self.waits {
            Waits::AnyTicks => return 0,
            Waits::Turns(turn) => *turn,
            Waits::SwingingTurns(turns) => turns[0],
        };
        (self.reaching(distance) % turn) as u8
    }

    /// The moments of a step at which the player counts as on the cell that it leaves, and those on
    /// the cell that it enters. The second range is never empty, however fast the player is.
    /// Exactly on the edge, it counts as on both cells.
    #[inline]
    pub(super) fn halves(&self, start: f64, length: f64, is_portal: bool) -> [Range<Moment>; 2] {
        let edge = start + if is_portal { length } else { length / 2.0 };
        let crossing = self.reaching(edge);
        let across = if is_portal { crossing } else { self.past(edge) };
        [self.past(start)..across, crossing..self.past(start + length).max(across + 1)]
    }
}
