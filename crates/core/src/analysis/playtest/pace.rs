//! When the player gets how far.
//!
//! Its speed may swing, and what is left of a tick's stride carries on into the next step. So a time is
//! kept as the distance that it could have gone by then without ever stopping.

use std::ops::Range;

use super::intervals::Moment;
use crate::sim::Sim;

/// Distances that differ by less are the same but for rounding.
pub(super) const SLACK: f64 = 1e-7;

pub(super) struct Pace {
    /// That distance at each moment.
    distances: Vec<f64>,
    /// The mean ticks to a cell, and for each mean stride the first moment that is so far. Looking
    /// from there saves a search.
    rate: f64,
    marks: Vec<Moment>,
}

impl Pace {
    /// Up to the first moment that is `enough`, given its number and its distance.
    pub(super) fn of(sim: &Sim, player: usize, is_enough: impl Fn(Moment, f64) -> bool) -> Self {
        let (mut distances, mut gone) = (vec![0.0], 0.0);
        while !is_enough(distances.len() as Moment - 1, gone) {
            gone += sim.stride_of(player, distances.len() as u64);
            distances.push(gone);
        }
        let rate = distances.len() as f64 / gone.max(1.0);
        let mark =
            |index| distances.partition_point(|gone| gone * rate < index as f64 - 1.0) as Moment;
        Self { marks: (0..=distances.len()).map(mark).collect(), distances, rate }
    }

    /// The moment after the last that is known.
    pub(super) fn end(&self) -> Moment {
        self.distances.len() as Moment
    }

    #[inline]
    pub(super) fn at(&self, moment: Moment) -> f64 {
        self.distances.get(moment as usize).copied().unwrap_or(f64::INFINITY)
    }

    /// The first moment at which a distance has been gone.
    #[inline]
    pub(super) fn reaching(&self, distance: f64) -> Moment {
        self.first_beyond(distance - SLACK)
    }

    /// The first moment at which more than that has been gone.
    #[inline]
    pub(super) fn past(&self, distance: f64) -> Moment {
        self.first_beyond(distance + SLACK)
    }

    #[inline]
    fn first_beyond(&self, distance: f64) -> Moment {
        let mark = self.marks[((distance * self.rate) as usize).min(self.marks.len() - 1)];
        (mark..self.end()).find(|&moment| self.at(moment) > distance).unwrap_or(self.end())
    }

    /// The moments of a step at which the player is on the cell that it leaves, and on the one that it
    /// comes to. Just on the edge between them, it counts as on both.
    #[inline]
    pub(super) fn halves(&self, start: f64, length: f64, is_portal: bool) -> [Range<Moment>; 2] {
        let (first, end) = (self.past(start), self.past(start + length));
        let edge = start + if is_portal { length } else { length / 2.0 };
        let crossing = self.reaching(edge);
        [first..if is_portal { crossing } else { self.past(edge) }, crossing..end]
    }
}
