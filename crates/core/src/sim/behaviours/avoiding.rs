//! Keeping clear of other agents while on a route.
//!
//! An agent side-steps another that is just ahead. If that fails and the other stands still, it
//! looks for a way round. If there is none, as in the only doorway, it squeezes past. If its goal
//! is taken, it makes for the nearest free cell.

use pathfinding::prelude::{astar, dijkstra_reach};

use super::steering::potential;
use crate::grid::{Cell, Flow, Grid, Point};
use crate::motion::{Body, Obstacles, Potential, Shape, Step};
use crate::navigator::STEERING_STEP;
use crate::sim::context::Context;
use crate::sim::course::{Finish, Intent, Intercept, Stop, along_cells, leg};
use crate::sim::mover::Mover;
use crate::sim::neighbours::Neighbours;
use crate::sim::schema::stored;

/// The distance, in cells, within which an agent claims its goal, and notices an agent that stands
/// in its way.
const NEAR: f64 = 2.5;
/// The most steps to the side in a row.
const MAX_SIDE_STEPS: u32 = 12;
/// The most times that an agent picks another cell to end on. Without a limit, a pursuer could take
/// each cell as soon as it is chosen.
const MAX_CHANGES: u32 = 8;
/// The most ways round that an agent tries without getting nearer. A way is planned by cells, so a
/// body between cells can still block it.
const MAX_WAYS: u32 = 8;
/// The most cells to look at for a way round, or for a free cell.
const MAX_CELLS: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Avoiding {
    /// The point that the agent is side-stepping to, and how many side steps it has taken in a row.
    side_step: Option<Point>,
    side_steps: u32,
    /// The cell that it will end on, and how often it has had to choose another.
    pub(in crate::sim) claim: Option<Cell>,
    changes: u32,
    rounding: Option<Rounding>,
    /// The stop that the agent has found no way round to, and so goes to past the others.
    squeezing_to: Option<Point>,
}

stored! { struct Avoiding { side_step, side_steps, claim, changes, rounding, squeezing_to } }

/// Counts the ways round that an agent has tried to the stop at `to`, since it was `distance` from it.
#[derive(Clone, Copy, Debug)]
struct Rounding {
    to: Point,
    distance: f64,
    ways: u32,
}

stored! { struct Rounding { to, distance, ways } }

impl Avoiding {
    pub(in crate::sim) fn next(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        others: &mut Neighbours,
    ) -> Intent {
        let Some(&next) = mover.stops().front() else { return Intent::Wait };
        if self.side_step == Some(next.point)
            || next.intercept != Intercept::None
            || next.portal.is_some()
        {
            return Intent::Wait;
        }
        let size = cx.spec.size;
        let is_held_up =
            mover.cells_ahead(cx.navigator.grid(), NEAR).any(|cell| others.is_stood_on(cell, size));
        self.find_place_to_stand(mover, cx, others, is_held_up)
            .or_else(|| self.step_aside(mover, cx, others))
            .or_else(|| if is_held_up { self.go_round(mover, cx, others) } else { None })
            .unwrap_or(Intent::Wait)
    }

    /// Near the end of the course, claims the goal's cell. If that is taken, returns a detour to
    /// the nearest free cell.
    fn find_place_to_stand(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        others: &mut Neighbours,
        is_held_up: bool,
    ) -> Option<Intent> {
        let (here, end, size) = (mover.position(), mover.end(), cx.spec.size);
        let is_last_stretch = mover.finish == Some(Finish::Arrival)
            && mover.stops().back().is_some_and(|last| last.intercept == Intercept::None)
            && !mover.stops().iter().any(|stop| stop.is_mandatory)
            && (here.distance(end) <= NEAR
                || is_held_up && !mover.stops().iter().rev().skip(1).any(Stop::is_significant));
        if !is_last_stretch || self.changes >= MAX_CHANGES {
            return None;
        }
        let goal = cx.cell_at(end);
        if !others.is_taken(goal, size, cx.index) {
            self.claim = self.claim.or((here.distance(end) <= NEAR).then_some(goal));
            self.claim.inspect(|&cell| others.claim(cell, size, cx.index));
            return None;
        }
        let (finder, agent) = (cx.finder(), cx.index);
        let is_free = |cell| !others.is_taken(cell, size, agent);
        let spot = nearest_free(cx, finder.grid(), goal, here, is_free)?;
        let stops = way_round(cx, others, here, spot).or_else(|| leg(cx, here, spot)?.ok())?;
        others.claim(spot, size, agent);
        (self.claim, self.changes) = (Some(spot), self.changes + 1);
        Some(Intent::Detour(mover.stops().len(), stops))
    }

    /// A side step round an agent that is just ahead, or `Wait` if there is no such agent. `None`
    /// if one is in the way and no side step is possible.
    fn step_aside(
        &mut self,
        mover: &Mover,
        cx: &Context<'_>,
        others: &Neighbours,
    ) -> Option<Intent> {
        let (finder, here, next) = (cx.finder(), mover.position(), mover.stops()[0]);
        let walls = Obstacles::of_grid(finder.grid());
        let all = others.as_obstacles(walls, cx.index);
        let mut body = Body::new(here, Shape::point());
        let potential = Potential { turn: 180.0, ..potential(cx.spec) };
        let ahead = here.towards(next.point, STEERING_STEP * potential.ahead) - here;
        if body.probe(ahead, &all).is_none_or(|hit| hit.body.is_none()) {
            self.side_steps = 0;
            return Some(Intent::Wait);
        }
        // A corner that another stands on is cut, if the way to the next is clear.
        if !all.is_free(&body.shape, next.point) {
            let after = mover.stops().get(1)?;
            let can_cut = next.pause == 0 && !next.is_mandatory && after.portal.is_none();
            let is_clear = can_cut && body.probe(after.point - here, &walls).is_none();
            return is_clear.then(|| Intent::Detour(1, vec![Stop { point: here, ..next }]));
        }
        let can_step = self.side_steps < MAX_SIDE_STEPS
            && potential.step(&mut body, next.point, STEERING_STEP, &all) == Step::Moved
            && (body.position - here).dot(ahead) > -1e-9
            && body.probe(next.point - body.position, &walls).is_none();
        can_step.then(|| {
            (self.side_step, self.side_steps) = (Some(body.position), self.side_steps + 1);
            Intent::Detour(0, vec![Stop::at(body.position)])
        })
    }

    /// A detour round standing agents, to the next [significant](Stop::is_significant) stop.
    fn go_round(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        others: &Neighbours,
    ) -> Option<Intent> {
        let count =
            mover.stops().iter().position(Stop::is_significant).unwrap_or(mover.stops().len() - 1);
        let target = mover.stops()[count].point;
        if self.squeezing_to == Some(target)
            || mover.stops()[count].portal.is_some()
            || cx.planner.budget() == 0
        {
            return None;
        }
        let (here, standing_cell) = (mover.position(), cx.standing_cell(target));
        let way = if self.may_try(here, target) {
            way_round(cx, others, here, standing_cell)
        } else {
            None
        };
        self.squeezing_to = way.is_none().then_some(target);
        let mut stops = way?;
        stops.pop_if(|last| last.point == target);
        Some(Intent::Detour(count, stops))
    }

    /// Counts an attempt to go round, and returns whether it is within [`MAX_WAYS`]. The count
    /// restarts when the agent has come a cell nearer.
    fn may_try(&mut self, from: Point, to: Point) -> bool {
        let distance = from.distance(to);
        self.rounding.take_if(|it| it.to != to || distance <= it.distance - 1.0);
        let rounding = self.rounding.get_or_insert(Rounding { to, distance, ways: 0 });
        rounding.ways = rounding.ways.saturating_add(1);
        rounding.ways <= MAX_WAYS
    }
}

/// The steps from a cell, with their costs. Nobody takes a portal just to keep out of the way.
fn on_foot(grid: &Grid, from: Cell) -> impl Iterator<Item = (Cell, u64)> {
    let steps = grid.steps(from, Flow::Away).filter(|step| step.direction.is_some());
    steps.map(|step| (step.cell, step.cost))
}

/// The cheapest way that avoids the cells of standing agents, and does not cut their corners.
fn way_round(
    cx: &mut Context<'_>,
    others: &Neighbours,
    from: Point,
    to: Cell,
) -> Option<Vec<Stop>> {
    let finder = cx.finder();
    let (grid, size) = (finder.grid(), cx.spec.size);
    if others.is_stood_on(to, size) || cx.planner.budget() == 0 {
        return None;
    }
    let mut expanded = 0;
    let onward = |&at: &Cell| {
        expanded += 1;
        let is_clear = move |next: &Cell| {
            let touched = [*next, Cell::new(at.x, next.y), Cell::new(next.x, at.y)];
            let touched = &touched[..if grid.geometry().cells().is_hex() { 1 } else { 3 }];
            expanded <= MAX_CELLS
                && touched.iter().all(|&it| it == at || !others.is_stood_on(it, size))
        };
        on_foot(grid, at).filter(move |(next, _)| is_clear(next))
    };
    let open = grid.least_costs();
    let rest = |&at: &Cell| open.between(at, to);
    let way = astar(&cx.standing_cell(from), onward, rest, |&at| at == to);
    cx.planner.spend(expanded);
    Some(along_cells(grid, from, &way?.0))
}

/// The free cell nearest to `goal`, by steps that can be taken both ways. Among equals, the one
/// nearest to `here`.
fn nearest_free(
    cx: &mut Context<'_>,
    grid: &Grid,
    goal: Cell,
    here: Point,
    is_free: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let onward = |&at: &Cell| on_foot(grid, at).filter(move |&(next, _)| grid.is_move(next, at));
    let most = if cx.planner.budget() == 0 { 0 } else { MAX_CELLS };
    let around = dijkstra_reach(&goal, onward).take(most).inspect(|_| cx.planner.spend(1));
    let mut around = around.skip_while(|it| !is_free(it.node));
    let first = around.next()?;
    let equals = around.take_while(|it| it.total_cost == first.total_cost).map(|it| it.node);
    let distance = |&cell: &Cell| here.distance(grid.centre(cell));
    equals
        .filter(|&cell| is_free(cell))
        .chain([first.node])
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
