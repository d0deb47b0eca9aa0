//! Collisions between a moving rounded rectangle and a hexagon of a grid.

use super::rounded_rect::{RoundedRect, SKIN, enter_circle};
use crate::grid::Point;

/// How far a hexagon's corners are from its centre, where its sides are 1 apart.
const RADIUS: f64 = 0.577_350_269_189_625_8;
const SLANT: f64 = 1.5 * RADIUS;
/// The outward normals of the eight sides of the Minkowski sum of a rectangle and a hexagon with a
/// corner at its top.
const NORMALS: [(f64, f64); 8] = [
    (1.0, 0.0),
    (0.5, SLANT),
    (0.0, 1.0),
    (-0.5, SLANT),
    (-1.0, 0.0),
    (-0.5, -SLANT),
    (0.0, -1.0),
    (0.5, -SLANT),
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Hexagon {
    pub(super) centre: Point,
    pub(super) has_flat_top: bool,
}

impl Hexagon {
    /// Exchanges x and y where that brings a corner to the top.
    fn upright(self, point: Point) -> Point {
        if self.has_flat_top { Point::new(point.y, point.x) } else { point }
    }

    /// The sides of the Minkowski sum of the hexagon and a shape's inner rectangle, each as its two
    /// ends and its normal. The shape meets the hexagon just when its centre is within its radius
    /// of that sum.
    fn sides(self, rect: RoundedRect) -> [(Point, Point, Point); 8] {
        let half = self.upright(rect.half);
        let [wide, high] =
            [Point::new(0.5, RADIUS / 2.0), Point::new(0.0, RADIUS)].map(|it| it + half);
        let corners = [
            (wide, 1, -1),
            (wide, 1, 1),
            (high, 1, 1),
            (high, -1, 1),
            (wide, -1, 1),
            (wide, -1, -1),
            (high, -1, -1),
            (high, 1, -1),
        ]
        .map(|(corner, x, y)| Point::new(corner.x * f64::from(x), corner.y * f64::from(y)));
        std::array::from_fn(|side| (corners[side], corners[(side + 1) % 8], NORMALS[side].into()))
    }

    pub(super) fn overlaps(self, rect: RoundedRect) -> bool {
        let (at, sides) = (self.upright(rect.centre - self.centre), self.sides(rect));
        let is_near = |&(start, end, _): &(Point, Point, Point)| {
            let along = (at - start).dot(end - start) / start.distance(end).max(SKIN);
            start.towards(end, along.max(0.0)).distance(at) < rect.radius - SKIN
        };
        sides.iter().all(|&(start, _, normal)| (at - start).dot(normal) < -SKIN)
            || sides.iter().any(is_near)
    }

    /// Like [`RoundedRect::impact`], for a rounded rectangle that moves against this hexagon.
    pub(super) fn impact(self, rect: RoundedRect, by: Point) -> Option<(f64, Point)> {
        let from = rect.centre - self.centre;
        if self.overlaps(rect) {
            return (from.dot(by) < 0.0).then(|| (0.0, from * from.length().recip()));
        }
        let (from, by, radius) = (self.upright(from), self.upright(by), rect.radius - SKIN);
        let meetings = self.sides(rect).into_iter().flat_map(|(start, end, normal)| {
            let (gap, speed) = ((from - start).dot(normal) - radius, -by.dot(normal));
            let (share, side) = (gap.max(0.0) / speed, Point::new(-normal.y, normal.x));
            let along = (from + by * share - start).dot(side);
            let is_met = speed > SKIN * SKIN
                && gap > -SKIN
                && share <= 1.0
                && (-SKIN..=start.distance(end) + SKIN).contains(&along);
            [is_met.then_some((share, normal)), enter_circle(from - start, by, radius.max(0.0))]
        });
        let (share, normal) = meetings.flatten().min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((share, self.upright(normal)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::grid::testing::{any_plain_grid, seeded};
    use crate::grid::{Cells, Point};
    use crate::motion::{Body, Obstacles, Response, Shape};

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_point_goes_where_the_line_does_and_a_ball_keeps_its_distance(
            grid in any_plain_grid(8, 8),
            cells in prop::sample::select(&Cells::ALL[1..]),
            angle in 0.0..360.0,
        ) {
            let grid = grid.with_cells(cells);
            let (walls, floor) = (Obstacles::of_grid(&grid), grid.size().cells().filter(|&it| grid.is_walkable(it)));
            for from in floor.clone().step_by(3) {
                let point = Body::new(grid.centre(from), Shape::point());
                for to in floor.clone() {
                    let hit = point.probe(grid.geometry().between(from, to), &walls);
                    prop_assert_eq!(hit.is_none(), grid.can_walk(from, to), "{} to {}", from, to);
                }
                let mut ball = Body { velocity: Point::from_angle(angle) * 3.0, ..Body::new(point.position, Shape::circle(0.3)) };
                for _ in 0..8 {
                    ball.coast(Response::Bounce(1.0), &walls);
                    let mut rim = (0..36).map(|n| ball.position + Point::from_angle(f64::from(10 * n)) * 0.299);
                    prop_assert!(rim.all(|at| grid.is_walkable(grid.cell_at(at))), "{:?}", ball);
                }
            }
        }
    }
}
