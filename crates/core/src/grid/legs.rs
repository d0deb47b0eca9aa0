//! Legs: going straight from one point to another, or through the portal that joins them.

use std::f64::consts::SQRT_2;

use super::{Cell, Grid, Point, Side};

impl Grid {
    /// A cell's centre on the plane.
    #[inline]
    pub(crate) fn centre(&self, cell: Cell) -> Point {
        self.geometry().centre(cell)
    }

    /// The cell that a point of the plane lies in.
    #[inline]
    pub(crate) fn cell_at(&self, point: Point) -> Cell {
        self.geometry().cell_at(point)
    }

    /// Whether an agent can go from one centre to another, straight or through one portal.
    pub fn can_walk(&self, from: Cell, to: Cell) -> bool {
        self.obstacle(from, to).is_none()
    }

    /// The first cell that stops an agent going straight from one centre to another: any that the
    /// [line](super::Geometry::line) touches and that is not walkable, or that it enters through a barred side. A legal
    /// step is never stopped, nor one through a portal.
    pub fn obstacle(&self, from: Cell, to: Cell) -> Option<Cell> {
        self.obstacle_between(self.centre(from), self.centre(to))
            .filter(|_| !self.can_step(from, to))
    }

    /// The first cell that stops the line between two points of the plane.
    pub(crate) fn obstacle_between(&self, from: Point, to: Point) -> Option<Cell> {
        let mut line = self.geometry().trace(from, to).cells();
        if !self.has_barred_sides() {
            return line.find(|&cell| !self.is_walkable(cell));
        }
        let first = self.cell_at(from);
        if self.geometry().cells().is_hex() {
            return line.find(|&cell| {
                !self.is_walkable(cell) || cell != first && self.tile(cell).bars_all_sides()
            });
        }
        // Past a corner a line touches four cells, and counts as going round it both ways.
        let mut last = [first; 3];
        line.find(|&cell| {
            let mut entered_by = last.into_iter().filter_map(|before| Side::facing(cell, before));
            let is_stopped =
                !self.is_walkable(cell) || entered_by.any(|side| self.tile(cell).bars(side));
            last = [last[1], last[2], cell];
            is_stopped
        })
    }

    /// The cost of the portal that a leg goes through, or `None` if the leg goes straight. A leg
    /// goes through a portal if one joins the two cell centres that it runs between, unless the
    /// straight line is clear and as cheap.
    pub fn portal_cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> Option<f64> {
        let (from, to): (Point, Point) = (from.into(), to.into());
        if self.hops().is_empty() || from != from.cell().into() || to != to.cell().into() {
            return None;
        }
        let cost = self.fixed_point().to_f64(self.hop(from.cell(), to.cell())?.cost);
        let [start, end] = [from, to].map(|end| self.geometry().to_plane(end));
        let is_clear =
            self.is_move(from.cell(), to.cell()) || self.obstacle_between(start, end).is_none();
        (!is_clear || cost < self.line_cost(start, end) - 1e-9).then_some(cost)
    }

    /// The cost of a leg: the length that it runs in each cell times that cell's cost, or else that
    /// of the [portal on it](Self::portal_cost). Whether the leg is clear is not looked at.
    ///
    /// On hexagons, or with a `diagonal_cost` or `pay` of the grid's own, it is the cost of the cheapest
    /// steps over the cells that it touches, so it is what the game would charge.
    pub fn leg_cost(&self, from: impl Into<Point>, to: impl Into<Point>) -> f64 {
        let (from, to) = (from.into(), to.into());
        let [start, end] = [from, to].map(|end| self.geometry().to_plane(end));
        self.portal_cost(from, to).unwrap_or_else(|| self.line_cost(start, end))
    }

    /// The cost of going straight between two points of the plane.
    pub(crate) fn line_cost(&self, from: Point, to: Point) -> f64 {
        if self.geometry().costs_legs_by_steps() {
            let is_beside = |from, to| self.geometry().around(from).any(|near| near == to);
            let legal = self.steps_along(from, to, |from, to| self.is_move(from, to));
            let cost = legal.or_else(|| self.steps_along(from, to, is_beside));
            return cost.map_or(f64::INFINITY, |cost| self.fixed_point().to_f64(cost));
        }
        let mean = match self.uniform_cost() {
            Some(_) => self.least_rate(),
            None => {
                self.geometry().trace(from, to).map(|at| at.share * self.tile(at.cell).cost()).sum()
            }
        };
        mean * from.distance(to)
    }

    /// The cost of the cheapest steps from end to end of a line, over the cells that it touches.
    fn steps_along(
        &self,
        from: Point,
        to: Point,
        is_step: impl Fn(Cell, Cell) -> bool,
    ) -> Option<u64> {
        // At most two cells of a line lie between two that are neighbours.
        let mut last = [(self.cell_at(from), Some(0)); 3];
        for cell in self.geometry().trace(from, to).cells().skip(1) {
            let steps = last.into_iter().filter(|&(before, _)| is_step(before, cell));
            let costs =
                steps.filter_map(|(before, cost)| Some(cost? + self.move_cost(before, cell)));
            last = [last[1], last[2], (cell, costs.min())];
        }
        last[2].1
    }

    /// The cost of the legs from each point to the next.
    pub(crate) fn path_cost<P: Copy + Into<Point>>(&self, path: &[P]) -> f64 {
        path.windows(2).fold(0.0, |sum, leg| sum + self.leg_cost(leg[0], leg[1]))
    }

    /// A quicker [`path_cost`](Self::path_cost) for cells that are each one step from the last,
    /// with no portal. The cells must be squares, and diagonals must count for their true length.
    pub(crate) fn cost_of_steps(&self, cells: &[Cell]) -> f64 {
        cells.array_windows().fold(0.0, |sum, &[from, to]| {
            let length = if from.x == to.x || from.y == to.y { 1.0 } else { SQRT_2 };
            sum + length * f64::midpoint(self.tile(from).cost(), self.tile(to).cost())
        })
    }

    /// The walkable cell nearest to `cell` in a straight line, if there is any.
    pub fn nearest_walkable(&self, cell: Cell) -> Option<Cell> {
        self.geometry().nearest(self.size(), cell, |cell| self.is_walkable(cell)).first().copied()
    }

    /// The walkable cell that an agent at a point of the plane stands on. Halfway through a step
    /// past a corner the point lies on the edge of a wall, where plain rounding could pick the
    /// wall.
    pub(crate) fn standing_cell(&self, point: Point) -> Option<Cell> {
        const EDGE: f64 = 1e-6;
        [(0.0, 0.0), (-EDGE, -EDGE), (EDGE, -EDGE), (-EDGE, EDGE), (EDGE, EDGE)]
            .into_iter()
            .map(|nudge| self.cell_at(point + nudge.into()))
            .find(|&cell| self.is_walkable(cell))
    }
}
