//! A line to follow, measured along its length.

use crate::grid::Point;

/// What following a [`Track`] does at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AtEnd {
    /// Stays there.
    Stop,
    /// Starts again from the beginning.
    Restart,
    /// Turns back.
    Reverse,
}

/// Straight legs from point to point: at least one point, and none twice running.
///
/// ```
/// use bungalow::grid::Point;
/// use bungalow::motion::{AtEnd, Track};
///
/// let track = Track::new(Point::ZERO, [Point::new(3.0, 0.0), Point::new(3.0, 4.0)]);
/// assert_eq!(track.position(5.0, AtEnd::Stop), Point::new(3.0, 2.0));
/// assert_eq!(track.position(12.0, AtEnd::Reverse), Point::new(2.0, 0.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    points: Vec<Point>,
    /// How far along each point is.
    distances: Vec<f64>,
}

impl Track {
    /// A track from `start` through `points`.
    pub fn new(start: Point, points: impl IntoIterator<Item = Point>) -> Self {
        let mut points: Vec<_> = std::iter::once(start).chain(points).collect();
        points.dedup();
        let mut distances = vec![0.0];
        for (index, leg) in points.windows(2).enumerate() {
            distances.push(distances[index] + leg[0].distance(leg[1]));
        }
        Self { points, distances }
    }

    /// Its points, from the start.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// Its length.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Where one is after going a distance along it.
    pub fn position(&self, distance: f64, at_end: AtEnd) -> Point {
        let length = self.length();
        let along = match at_end {
            AtEnd::Restart if length > 0.0 => distance.rem_euclid(length),
            AtEnd::Reverse if length > 0.0 => {
                length - (distance.rem_euclid(2.0 * length) - length).abs()
            }
            _ => distance.max(0.0),
        };
        let leg = self.distances.partition_point(|&passed| passed <= along).saturating_sub(1);
        let from = self.points[leg];
        self.points.get(leg + 1).map_or(from, |&to| from.towards(to, along - self.distances[leg]))
    }

    /// This track moved by an offset, for a body whose origin is off its centre.
    #[must_use]
    pub fn shifted(mut self, by: Point) -> Self {
        for point in &mut self.points {
            *point += by;
        }
        self
    }
}
