//! The outline of a body.

use std::sync::Arc;

use super::rounded_rect::{RoundedRect, SKIN};
use crate::grid::Point;

/// A rectangle, a circle or a bit mask, centred on its body's position. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The shape itself, or the bounding box of a mask.
    pub(super) outline: RoundedRect,
    /// A mask's runs of set bits.
    runs: Option<Arc<[RoundedRect]>>,
}

impl Shape {
    /// The least half width or radius of any shape. Even a point has this size, so that it can't
    /// slip between two walls that meet at a corner. That makes it follow the grid's rule for a
    /// straight line.
    const MIN_HALF_SIZE: f64 = 100.0 * SKIN;

    /// A shape with no size to speak of.
    pub const fn point() -> Self {
        Self::rectangle(0.0, 0.0)
    }

    /// An upright rectangle.
    pub const fn rectangle(width: f64, height: f64) -> Self {
        let half = Point::new(
            (width / 2.0).max(Self::MIN_HALF_SIZE),
            (height / 2.0).max(Self::MIN_HALF_SIZE),
        );
        Self { outline: RoundedRect { centre: Point::ZERO, half, radius: 0.0 }, runs: None }
    }

    /// A circle.
    pub const fn circle(radius: f64) -> Self {
        let radius = radius.max(Self::MIN_HALF_SIZE);
        Self { outline: RoundedRect { centre: Point::ZERO, half: Point::ZERO, radius }, runs: None }
    }

    /// A mask of `width` by `height` square pixels, each `pixel` across, solid where `is_set(x, y)`.
    pub fn mask(
        width: usize,
        height: usize,
        pixel: f64,
        is_set: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let corner = |x: usize, y: usize| {
            Point::new(x as f64 - width as f64 / 2.0, y as f64 - height as f64 / 2.0) * pixel
        };
        let (mut runs, mut least, mut most) = (Vec::new(), (width, height), (0, 0));
        for y in 0..height {
            let mut x = 0;
            while let Some(start) = (x..width).find(|&x| is_set(x, y)) {
                x = (start..width).find(|&x| !is_set(x, y)).unwrap_or(width);
                runs.push(RoundedRect::between(corner(start, y), corner(x, y + 1)));
                (least, most) = ((least.0.min(start), least.1.min(y)), (most.0.max(x), y + 1));
            }
        }
        Self {
            outline: RoundedRect::between(corner(least.0, least.1), corner(most.0, most.1)),
            runs: Some(runs.into()),
        }
    }

    /// The pieces of the shape when its body is at `position`.
    pub(super) fn rects(&self, position: Point) -> impl Iterator<Item = RoundedRect> + Clone {
        let rects = self.runs.as_deref().unwrap_or(std::slice::from_ref(&self.outline));
        rects.iter().map(move |rect| rect.shifted(position))
    }
}
