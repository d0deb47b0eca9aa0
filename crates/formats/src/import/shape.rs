//! Points, lines and areas, and the transforms that place them.

use bungalow_core::grid::Point;

/// The outline of an object, or of something that is collided with.
#[derive(Clone, Debug, Default)]
pub(super) enum Shape {
    /// It has a position and no size.
    #[default]
    None,
    /// Points that are joined in turn. To close it, give the first again.
    Line(Vec<Point>),
    /// The corners of a filled polygon, which may be concave.
    Area(Vec<Point>),
}

impl Shape {
    /// A rectangle whose top left corner is at 0,0.
    pub(super) fn rectangle(size: Point) -> Self {
        Self::Area(vec![Point::ZERO, Point::new(size.x, 0.0), size, Point::new(0.0, size.y)])
    }

    /// A rectangle from 0,0 whose corners are rounded: an ellipse if `radius` is half of `size`,
    /// and a capsule if it is half of the shorter side both ways.
    pub(super) fn rounded(size: Point, radius: Point) -> Self {
        const CORNERS: u32 = 48;
        let (straight, round) = (Transform::scale(size * 0.5 - radius), Transform::scale(radius));
        let corner = |index| {
            let out = Point::from_angle(f64::from(2 * index + 1) * 180.0 / f64::from(CORNERS));
            let quarter = Point::new(out.x.signum(), out.y.signum());
            size * 0.5 + straight.apply(quarter) + round.apply(out)
        };
        Self::Area((0..CORNERS).map(corner).collect())
    }

    pub(super) fn points(&self) -> &[Point] {
        match self {
            Self::None => &[],
            Self::Line(points) | Self::Area(points) => points,
        }
    }

    /// Each straight part of its outline.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        let points = self.points();
        let closing = points.first().filter(|_| matches!(self, Self::Area(_)));
        points.iter().copied().zip(points.iter().skip(1).chain(closing).copied())
    }

    pub(super) fn transformed(&self, transform: Transform) -> Self {
        let points = self.points().iter().map(|&point| transform.apply(point)).collect();
        match self {
            Self::None => Self::None,
            Self::Line(_) => Self::Line(points),
            Self::Area(_) => Self::Area(points),
        }
    }

    pub(super) fn moved(&self, by: Point) -> Self {
        self.transformed(Transform::translation(by))
    }

    /// The top left and bottom right corners of the upright rectangle round it.
    pub(super) fn bounds(&self) -> Option<[Point; 2]> {
        bounds(self.points().iter().copied())
    }
}

/// The top left and bottom right corners of the upright rectangle round some points.
pub(super) fn bounds(points: impl IntoIterator<Item = Point>) -> Option<[Point; 2]> {
    points.into_iter().map(|point| [point; 2]).reduce(|[low, high], [Point { x, y }, _]| {
        [Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y))]
    })
}

/// How a tile is mirrored.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Flips {
    /// Left and right change places.
    pub(super) horizontal: bool,
    /// Top and bottom change places.
    pub(super) vertical: bool,
    /// The x and y axes change places.
    pub(super) diagonal: bool,
}

impl Flips {
    /// Reads the flips from a tile's number, given the bit for each: horizontal, vertical, diagonal.
    pub(super) fn from_bits(number: u32, masks: [u32; 3]) -> Self {
        let [horizontal, vertical, diagonal] = masks.map(|mask| number & mask != 0);
        Self { horizontal, vertical, diagonal }
    }
}

/// An affine transform: what becomes of a step right, of a step down, and of 0,0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transform {
    pub(super) x: Point,
    pub(super) y: Point,
    pub(super) origin: Point,
}

impl Default for Transform {
    fn default() -> Self {
        Self::scale(Point::new(1.0, 1.0))
    }
}

impl Transform {
    pub(super) const fn axes(x: Point, y: Point) -> Self {
        Self { x, y, origin: Point::ZERO }
    }

    pub(super) const fn scale(by: Point) -> Self {
        Self::axes(Point::new(by.x, 0.0), Point::new(0.0, by.y))
    }

    pub(super) fn translation(by: Point) -> Self {
        Self::default().moved(by)
    }

    /// The scaling that brings `size` to 1 by 1.
    pub(super) const fn inverse_scale(size: Point) -> Self {
        Self::scale(Point::new(1.0 / size.x, 1.0 / size.y))
    }

    /// A clockwise turn about 0,0.
    pub(super) fn rotation(degrees: f64) -> Self {
        let x = Point::from_angle(degrees);
        Self::axes(x, Point::new(-x.y, x.x))
    }

    /// Mirrors across either axis, after swapping x with y if the flip is diagonal. Tiled and Godot
    /// both flip tiles in this order.
    pub(super) fn flips(Flips { horizontal, vertical, diagonal }: Flips) -> Self {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let Self { x, y, .. } = Self::scale(Point::new(sign(horizontal), sign(vertical)));
        if diagonal { Self::axes(y, x) } else { Self::axes(x, y) }
    }

    /// This transform, and after it a move.
    pub(super) fn moved(self, by: Point) -> Self {
        Self { origin: self.origin + by, ..self }
    }

    /// This transform, and after it another.
    pub(super) fn then(self, next: Self) -> Self {
        let turn = Self::axes(next.x, next.y);
        Self { x: turn.apply(self.x), y: turn.apply(self.y), origin: next.apply(self.origin) }
    }

    /// The transform that undoes this one, or `None` if this one is singular.
    pub(super) fn inverse(self) -> Option<Self> {
        let Self { x, y, origin } = self;
        let scale = 1.0 / (x.x * y.y - x.y * y.x);
        let turn = Self::axes(Point::new(y.y, -x.y) * scale, Point::new(-y.x, x.x) * scale);
        scale.is_normal().then(|| turn.moved(turn.apply(origin) * -1.0))
    }

    pub(super) fn apply(self, point: Point) -> Point {
        self.origin + self.x * point.x + self.y * point.y
    }
}

/// Whether two segments cross: each has the other's ends on opposite sides.
pub(super) fn segments_cross(a: (Point, Point), b: (Point, Point)) -> bool {
    let is_left = |(from, to): (Point, Point), at: Point| {
        (to.x - from.x) * (at.y - from.y) > (to.y - from.y) * (at.x - from.x)
    };
    is_left(a, b.0) != is_left(a, b.1) && is_left(b, a.0) != is_left(b, a.1)
}

/// How far a point is from a segment.
pub(super) fn distance_to_segment((from, to): (Point, Point), at: Point) -> f64 {
    let (way, off) = (to - from, at - from);
    from.towards(to, ((way.x * off.x + way.y * off.y) / way.length()).max(0.0)).distance(at)
}
