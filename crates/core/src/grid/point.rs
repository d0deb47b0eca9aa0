//! Positions and displacements in real numbers.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Cell;

/// A position or displacement in real numbers. It serialises as `[x, y]`.
///
/// Angles are in degrees: 0 points right and 90 points down, so they grow clockwise on a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

impl Point {
    /// No displacement at all.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `x,y`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The displacement of length 1 at an angle, the same on every platform.
    pub fn from_angle(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        Self::new(cos, sin)
    }

    /// The angle of a displacement, from -180 to 180.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    /// The length of a displacement.
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The straight distance to another point.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// The cell that the point lies in.
    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new(nearest(self.x), nearest(self.y))
    }

    /// Whether a line from one point to another runs straight on through this one.
    pub(crate) fn is_between(self, before: Self, after: Self) -> bool {
        let lengths = before.distance(self) * self.distance(after);
        (self - before).dot(after - self) > lengths * (1.0 - 1e-12)
    }

    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The point `distance` along the way to `goal`, and exactly `goal` once that is within reach.
    #[must_use]
    pub fn towards(self, goal: Self, distance: f64) -> Self {
        let gap = self.distance(goal);
        if gap <= distance { goal } else { self + (goal - self) * (distance / gap) }
    }
}

/// Rounds halves up. `f64::floor` is a library call on baseline x86-64, and this is hot.
#[inline]
fn nearest(value: f64) -> i32 {
    let shifted = value + 0.5;
    let truncated = shifted as i32;
    truncated.saturating_sub(i32::from(f64::from(truncated) > shifted))
}

impl Cell {
    /// The straight distance between two centres.
    pub fn distance(self, other: Self) -> f64 {
        Point::from(self).distance(other.into())
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self::new(cell.x.into(), cell.y.into())
    }
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self::new(x, y)
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[f64; 2]>::deserialize(deserializer).map(|[x, y]| Self::new(x, y))
    }
}

impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}
