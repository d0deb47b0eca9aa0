//! The rounded rectangle, which all shapes are made of, and collisions between a moving one and a
//! still one.

use crate::grid::Point;

/// An upright rectangle, grown all round by a radius. A circle is one with no width or height.
///
/// Two of them meet just when the centre of one enters their Minkowski sum, which is a rounded
/// rectangle too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct RoundedRect {
    pub(super) centre: Point,
    /// Half the width and height of the inner rectangle.
    pub(super) half: Point,
    pub(super) radius: f64,
}

/// Shapes that overlap by less than this only touch, so one can slide along another.
pub(super) const SKIN: f64 = 1e-9;

impl RoundedRect {
    pub(super) fn between(a: Point, b: Point) -> Self {
        let half = Point::new((a.x - b.x).abs(), (a.y - b.y).abs()) * 0.5;
        Self { centre: (a + b) * 0.5, half, radius: 0.0 }
    }

    pub(super) fn shifted(self, by: Point) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    /// The top left and bottom right corners of its bounding box.
    pub(super) fn corners(self) -> (Point, Point) {
        let reach = self.half + Point::new(self.radius, self.radius);
        (self.centre - reach, self.centre + reach)
    }

    /// The bounding box of all that it passes over in a move.
    pub(super) fn swept(self, by: Point) -> Self {
        let grown = Point::new(by.x.abs(), by.y.abs()) * 0.5;
        Self { centre: self.centre + by * 0.5, half: self.half + grown, ..self }
    }

    /// The half size and the radius of the Minkowski sum of the two, shrunk by [`SKIN`].
    fn sum(self, other: Self) -> (Point, f64) {
        let (half, radius) = (self.half + other.half, self.radius + other.radius - SKIN);
        if radius > 0.0 { (half, radius) } else { (half + Point::new(radius, radius), 0.0) }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        let ((half, radius), apart) = (self.sum(other), self.centre - other.centre);
        let (x, y) = (apart.x.abs() - half.x, apart.y.abs() - half.y);
        (x < 0.0 && y < 0.0) || Point::new(x.max(0.0), y.max(0.0)).length() < radius
    }

    /// The share of the move `by` after which this meets `other`, and the way that `other` faces
    /// there. Of two that overlap already, only a move deeper in is stopped.
    pub(super) fn impact(self, by: Point, other: Self) -> Option<(f64, Point)> {
        let from = self.centre - other.centre;
        let (half, radius) = self.sum(other);
        // Most moves pass wide of a circle round the two, or lead away from it.
        let (aside, widest) = (from.x * by.y - from.y * by.x, half.x + half.y + radius);
        let is_leaving = from.dot(by) > 0.0 && from.dot(from) > widest * widest;
        if is_leaving || aside * aside > widest * widest * by.dot(by) {
            return None;
        }
        if self.overlaps(other) {
            return (from.dot(by) < 0.0).then(|| (0.0, from * from.length().recip()));
        }
        let sides = [Point::new(radius, 0.0), Point::new(0.0, radius)]
            .map(|grown| enter_box(from, by, half + grown));
        let corners = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]
            .map(|(x, y)| enter_circle(from - Point::new(half.x * x, half.y * y), by, radius));
        sides.into_iter().chain(corners).flatten().min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// The share of the move `by` after which a point enters a box centred on the origin, and the box's
/// normal there.
fn enter_box(from: Point, by: Point, half: Point) -> Option<(f64, Point)> {
    // The shares of the move between which it is within the box on one axis.
    let within = |from: f64, by: f64, half: f64| {
        if by == 0.0 {
            return (from.abs() < half).then_some((f64::NEG_INFINITY, f64::INFINITY));
        }
        let near = half.copysign(by);
        (half > 0.0).then(|| ((-near - from) / by, (near - from) / by))
    };
    let (x, y) = (within(from.x, by.x, half.x)?, within(from.y, by.y, half.y)?);
    let (enter, leave) = (x.0.max(y.0), x.1.min(y.1));
    let normal =
        if x.0 > y.0 { Point::new(-by.x.signum(), 0.0) } else { Point::new(0.0, -by.y.signum()) };
    (enter < leave && (0.0..=1.0).contains(&enter)).then_some((enter, normal))
}

/// The share of the move `by` after which a point enters a circle centred on the origin, and the
/// circle's normal there.
pub(super) fn enter_circle(from: Point, by: Point, radius: f64) -> Option<(f64, Point)> {
    let speed_squared = by.dot(by);
    if radius == 0.0 || speed_squared == 0.0 {
        return None;
    }
    let closest = -from.dot(by) / speed_squared;
    let miss = from + by * closest;
    let depth = radius * radius - miss.dot(miss);
    let enter = closest - (depth / speed_squared).sqrt();
    (depth > 0.0 && closest > 0.0 && enter <= 1.0)
        .then(|| (enter.max(0.0), (from + by * enter) * radius.recip()))
}
