//! Legs: going straight from one point to another, or through the portal that joins them.

use std::f64::consts::SQRT_2;

use super::{Cell, Grid, Point, Side};

impl Grid {
    /// Whether an agent can go from one centre to another, straight or through one portal.
    pub fn can_walk(&self, from: Cell, to: Cell) -> bool {
        self.obstacle(from, to).is_none()
    }

    /// The first cell that stops an agent going straight from one centre to another: any that the
    /// [line](super::Geometry::line) touches and that is not walkable, or that it enters through a barred side. A legal
    /// step is never stopped, nor one through a portal.
    pub fn obstacle(&self, from: Cell, to: Cell) -> Option<Cell> {
        self.obstacle_between(from.into(), to.into()).filter(|_| !self.can_step(from, to))
    }

    /// The first cell that stops the line between two points.
    pub(crate) fn obstacle_between(&self, from: Point, to: Point) -> Option<Cell> {
        if !self.has_sides() {
            return self.geometry().line(from, to).find(|&cell| !self.is_walkable(cell));
        }
        // Past a corner a line touches four cells, and counts as going round it both ways.
        let mut last = [from.cell(); 3];
        self.geometry().line(from, to).find(|&cell| {
            let mut entered_by = last.into_iter().filter_map(|before| Side::facing(cell, before));
            let is_stopped =
                !self.is_walkable(cell) || entered_by.any(|side| self.tile(cell).bars(side));
            last = [last[1], last[2], cell];
            is_stopped
        })
    }

    /// The cost of the portal that a leg goes through. It does if one joins the centres that it runs
    /// between, unless going straight is as cheap.
    pub fn portal_cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> Option<f64> {
        let (from, to): (Point, Point) = (from.into(), to.into());
        if self.hops().is_empty() || from != from.cell().into() || to != to.cell().into() {
            return None;
        }
        let cost = self.fixed_point().to_f64(self.hop(from.cell(), to.cell())?.cost);
        let is_clear =
            self.is_move(from.cell(), to.cell()) || self.obstacle_between(from, to).is_none();
        (!is_clear || cost < self.line_cost(from, to) - 1e-9).then_some(cost)
    }

    /// The cost of a leg: the length that it runs in each cell times that cell's cost, or else that
    /// of the [portal on it](Self::portal_cost). Whether the leg is clear is not looked at.
    pub fn leg_cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> f64 {
        let (from, to) = (from.into(), to.into());
        self.portal_cost(from, to).unwrap_or_else(|| self.line_cost(from, to))
    }

    fn line_cost(&self, from: Point, to: Point) -> f64 {
        let mean = match self.uniform_cost() {
            Some(_) => self.least_rate(),
            None => {
                self.geometry().trace(from, to).map(|at| at.share * self.tile(at.cell).cost()).sum()
            }
        };
        mean * from.distance(to)
    }

    /// The cost of the legs from each point to the next.
    pub fn path_cost<P: Copy + Into<Point>>(&self, path: &[P]) -> f64 {
        path.windows(2).fold(0.0, |sum, leg| sum + self.leg_cost(leg[0], leg[1]))
    }

    /// A quicker [`path_cost`](Self::path_cost), for cells that are each a step on foot from the last.
    pub(crate) fn cost_of_steps(&self, cells: &[Cell]) -> f64 {
        cells.array_windows().fold(0.0, |sum, &[from, to]| {
            let length = if from.x == to.x || from.y == to.y { 1.0 } else { SQRT_2 };
            sum + length * f64::midpoint(self.tile(from).cost(), self.tile(to).cost())
        })
    }

    /// The walkable cell nearest to `cell` in a straight line, if there is any.
    pub fn nearest_walkable(&self, cell: Cell) -> Option<Cell> {
        self.size().nearest(cell, |cell| self.is_walkable(cell)).first().copied()
    }

    /// The walkable cell that a point stands on. Halfway through a step past a corner, the point
    /// lies on the edge of a wall, and plain rounding could pick the wall.
    pub(crate) fn footing(&self, point: Point) -> Option<Cell> {
        const EDGE: f64 = 1e-6;
        [(0.0, 0.0), (-EDGE, -EDGE), (EDGE, -EDGE), (-EDGE, EDGE), (EDGE, EDGE)]
            .into_iter()
            .map(|nudge| (point + nudge.into()).cell())
            .find(|&cell| self.is_walkable(cell))
    }
}
