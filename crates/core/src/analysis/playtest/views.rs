//! The cells that a guard sees in a tick, past the bodies that block sight.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::grid::{Area, Cell, Grid, Point};
use crate::sight::{FieldOfView, Sighting, Vision};
use crate::sim::{Agent, Eye, Sim};

/// The indices of the cells that a guard sees, in order.
pub(super) type View = Rc<[u32]>;

/// All that a guard's view depends on, apart from other bodies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pose {
    cell: Cell,
    /// The direction of its gaze, normalised and rounded.
    gaze: [i32; 2],
    /// The bits of the two floats.
    cone_and_range: [u64; 2],
}

/// A view with no body in the way, and a box round all its lines of sight.
type OpenView = (View, Area);

/// Roughly how much memory is in use: `fixed` is spent once for each cell or pose, and `growing`
/// grows with the time recorded.
#[derive(Default)]
pub(super) struct Bytes {
    pub(super) fixed: usize,
    pub(super) growing: usize,
}

/// A guard's last pose, and the bodies that were near enough to be in the way.
pub(super) struct LastLook {
    pose: Pose,
    open: OpenView,
    bodies: Vec<Area>,
}

/// Keeps the view from each pose, since guards come back to the same ones.
pub(super) struct Views<'a> {
    grid: &'a Grid,
    known: FxHashMap<Pose, OpenView>,
}

impl<'a> Views<'a> {
    pub(super) fn new(grid: &'a Grid) -> Self {
        Self { grid, known: FxHashMap::default() }
    }

    /// The cells that an agent has seen in the last tick, or `None` if they are sure to be the same
    /// as in the tick before.
    pub(super) fn look(
        &mut self,
        sim: &Sim,
        number: usize,
        last: &mut Option<LastLook>,
        bodies: &[Area],
        bytes: &mut Bytes,
    ) -> Option<View> {
        let (grid, guard) = (self.grid, &sim.agents()[number]);
        let own = guard.footprint(grid);
        let now = pose(guard, (own.first, None));
        let (open, old_bodies) = match last.take() {
            Some(LastLook { pose, open, bodies }) if pose == now => (open, Some(bodies)),
            _ => (self.open_view(guard, (own.first, None), bytes), None),
        };
        let near = bodies_within(open.1, bodies, own);
        let passed = sim.trail(number).into_iter();
        let mut passed = passed.flat_map(|it| it.passed(grid.geometry(), own.first)).peekable();
        if passed.peek().is_none() {
            let is_new = old_bodies.as_ref() != Some(&near);
            let view = is_new.then(|| past_bodies(grid, &open.0, own.first, own, &near));
            *last = Some(LastLook { pose: now, open, bodies: near });
            return view;
        }
        // What it saw in passing is gone by the next tick, so this look is not kept.
        let mut cells = Vec::new();
        for eye in passed.chain([(own.first, None)]) {
            let (open, bounds) = self.open_view(guard, eye, bytes);
            let near = bodies_within(bounds, bodies, own);
            cells.extend(&*past_bodies(grid, &open, eye.0, own, &near));
        }
        cells.sort_unstable();
        cells.dedup();
        Some(cells.into())
    }

    fn open_view(&mut self, guard: &Agent, eye: Eye, bytes: &mut Bytes) -> OpenView {
        let grid = self.grid;
        let look = || {
            let field = FieldOfView::new(grid, eye.0, guard.vision_along(eye.1));
            let cells = || field.cells().filter(|&cell| !grid.solid().get(cell));
            let view: View = cells().map(|cell| grid.size().at(cell) as u32).collect();
            let is_new_each_time = guard.sweep_ticks() > 1 && !guard.is_still();
            let count = if is_new_each_time { &mut bytes.growing } else { &mut bytes.fixed };
            *count += size_of::<(Pose, OpenView)>() + size_of_val(&*view);
            let bounds = cells().fold(Area::from(eye.0), |so_far, cell| Area {
                first: Area::between(so_far.first, cell).first,
                last: Area::between(so_far.last, cell).last,
            });
            // A line between hexagons swings out of the rectangle that holds its ends.
            (view, bounds.grown(grid.geometry().cells().is_hex().into()))
        };
        self.known.entry(pose(guard, eye)).or_insert_with(look).clone()
    }
}

fn pose(guard: &Agent, (cell, heading): Eye) -> Pose {
    /// Along a leg, a heading changes in its last digits, so a gaze is rounded to so many parts.
    const PARTS: f64 = 1e9;
    let spec = guard.spec();
    let gaze = if spec.cone < 360.0 { guard.gaze(heading) } else { Point::new(1.0, 0.0) };
    let scale = PARTS / gaze.length();
    let gaze = [gaze.x, gaze.y].map(|part| (part * scale + 0.5) as i32);
    let cone_and_range = [spec.cone, spec.sight.unwrap_or(f64::INFINITY)].map(f64::to_bits);
    Pose { cell, gaze, cone_and_range }
}

/// The bodies other than a guard's own that reach into a box.
fn bodies_within(Area { first, last }: Area, bodies: &[Area], own: Area) -> Vec<Area> {
    let is_within = |&body: &Area| {
        let Area { first: near, last: far } = body;
        near.x <= last.x && near.y <= last.y && far.x >= first.x && far.y >= first.y && body != own
    };
    bodies.iter().copied().filter(is_within).collect()
}

/// What some bodies leave of a guard's view from a cell. Its `own` body hides nothing.
fn past_bodies(grid: &Grid, open: &View, eye: Cell, own: Area, bodies: &[Area]) -> View {
    if bodies.is_empty() {
        return Rc::clone(open);
    }
    let is_hex = grid.geometry().cells().is_hex();
    let is_hidden_by = |cell, bodies: &[Area]| {
        let has_body = |at| !own.contains(at) && bodies.iter().any(|body| body.contains(at));
        Vision::default().look_past(grid, eye, cell, has_body) != Sighting::Visible
    };
    let is_hidden = |cell| {
        if is_hex {
            // Between hexagons, two bodies can stop a line that neither does alone.
            is_hidden_by(cell, bodies)
        } else {
            bodies.iter().any(|&it| may_meet([eye, cell], it) && is_hidden_by(cell, &[it]))
        }
    };
    open.iter().copied().filter(|&index| !is_hidden(grid.size().cell(index as usize))).collect()
}

/// A quick test that is false if a line between squares passes wide of a body, or stops short of
/// it. Tracing the line takes far longer.
fn may_meet([eye, end]: [Cell; 2], body: Area) -> bool {
    let (way, half) = (Point::from(end) - eye.into(), body.width() as f64 / 2.0);
    let to = Point::from(body.first) + Point::new(half - 0.5, half - 0.5) - eye.into();
    let from_middle = to - way * 0.5;
    (way.x * to.y - way.y * to.x).abs() <= (way.x.abs() + way.y.abs()) * half
        && from_middle.x.abs() <= way.x.abs() / 2.0 + half
        && from_middle.y.abs() <= way.y.abs() / 2.0 + half
}
