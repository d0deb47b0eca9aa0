//! The outlines of Godot's collision shapes.

use bungalow_core::grid::Point;

use super::loader::{Loader, SectionRef};
use super::tree::Node;
use crate::Result;
use crate::import::project::Budget;
use crate::import::shape::{Shape, Transform};

/// How far an infinite shape is drawn, in pixels. No level is as large.
pub(super) const ENDLESS: f64 = 1.0e7;

/// The shapes that a collision node adds to its body or area, in the node's own pixels.
pub(super) fn of_node(node: &Node, loader: &mut Loader<'_>) -> Result<Vec<Shape>> {
    /// The `build_mode` of a filled polygon. The other mode collides only along the outline.
    const SOLIDS: i64 = 0;
    if node.get("disabled").is_on() {
        return Ok(Vec::new());
    }
    match node.class() {
        "CollisionShape2D" => match node.resource("shape", "shape", loader)? {
            Some(shape) => of_resource(&shape, &mut loader.budget),
            None => Ok(Vec::new()),
        },
        "CollisionPolygon2D" => {
            let mut points: Vec<_> = node.get("polygon").points().collect();
            loader.budget.spend(Budget::POINT * points.len())?;
            if node.get("build_mode").choice() == SOLIDS {
                return Ok(polygon(points).into_iter().collect());
            }
            points.extend(points.first().copied());
            Ok(vec![Shape::Line(points)])
        }
        _ => Ok(Vec::new()),
    }
}

pub(super) fn polygon(corners: Vec<Point>) -> Option<Shape> {
    (corners.len() > 2).then_some(Shape::Area(corners))
}

/// The outlines of a shape resource. A property that is not saved has Godot's default, as given
/// here.
pub(super) fn of_resource(shape: &SectionRef, budget: &mut Budget) -> Result<Vec<Shape>> {
    let number = |key, default| shape.get(key).number().unwrap_or(default);
    let point = |key, x, y| shape.get(key).point().unwrap_or(Point::new(x, y));
    let centred = |it: Shape, size: Point| it.moved(size * -0.5);
    let radius = number("radius", 10.0);
    let capsule = |height: f64| {
        let size = Point::new(2.0 * radius, height.max(2.0 * radius));
        centred(Shape::rounded(size, Point::new(radius, radius)), size)
    };
    let shapes = match shape.class() {
        "RectangleShape2D" => {
            let size = shape.get("size").point().unwrap_or(point("extents", 10.0, 10.0) * 2.0);
            vec![centred(Shape::rectangle(size), size)]
        }
        "CircleShape2D" => vec![capsule(0.0)],
        "CapsuleShape2D" if shape.file.is_godot_3 => {
            vec![capsule(number("height", 20.0) + 2.0 * radius)]
        }
        "CapsuleShape2D" => vec![capsule(number("height", 30.0))],
        "ConvexPolygonShape2D" => {
            polygon(shape.get("points").points().collect()).into_iter().collect()
        }
        "ConcavePolygonShape2D" => {
            let ends: Vec<_> = shape.get("segments").points().collect();
            ends.as_chunks::<2>().0.iter().map(|ends| Shape::Line(ends.into())).collect()
        }
        "SegmentShape2D" => vec![Shape::Line(vec![point("a", 0.0, 0.0), point("b", 0.0, 10.0)])],
        // A half-plane: everything behind a line.
        "WorldBoundaryShape2D" | "LineShape2D" => {
            let normal = point("normal", 0.0, -1.0);
            let on_line = normal * number("distance", number("d", 0.0));
            let along = Point::new(-normal.y, normal.x) * ENDLESS;
            let behind = Transform::axes(along, normal * -ENDLESS).moved(on_line - along * 0.5);
            vec![Shape::rectangle(Point::new(1.0, 1.0)).transformed(behind)]
        }
        _ => Vec::new(),
    };
    budget.spend(shapes.iter().map(|it| Budget::POINT * (2 + it.points().len())).sum())?;
    Ok(shapes)
}
