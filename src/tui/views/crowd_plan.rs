//! A crowd's finished plan, played back.

use std::time::Duration;

use bungalow::crowd::Solution;
use bungalow::grid::{Cell, Point};

use crate::tui::action::{Action, Context};
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::scene::{self, RouteLine};
use crate::tui::stage::{Clock, Focus, Stage};
use crate::tui::view::{Next, View};

/// How many frames an agent takes from one cell to the next.
const FRAMES_A_STEP: usize = 8;
/// Frames in a second, at normal speed.
const FRAME_RATE: f64 = 50.0;

pub(crate) struct CrowdPlan {
    plan: Solution,
    last_frame: usize,
    frame: usize,
    clock: Clock,
}

/// Whether a step of a plan is to a cell that only a portal could lead to.
fn is_leap(from: Cell, to: Cell) -> bool {
    // A diagonal step, at about 1.41, is the longest between neighbours.
    from.distance(to) > 1.5
}

impl CrowdPlan {
    pub(crate) fn new(plan: Solution) -> Self {
        let last_frame = plan.makespan() * FRAMES_A_STEP;
        Self { plan, last_frame, frame: 0, clock: Clock::default() }
    }

    fn position(&self, path: &[Cell]) -> Option<Point> {
        let at = |step: usize| path.get(step).or(path.last()).copied().map(Point::from);
        let (from, to) = (at(self.frame / FRAMES_A_STEP)?, at(self.frame / FRAMES_A_STEP + 1)?);
        if is_leap(from.cell(), to.cell()) {
            return Some(from);
        }
        Some(from + (to - from) * ((self.frame % FRAMES_A_STEP) as f64 / FRAMES_A_STEP as f64))
    }

    fn is_home(&self, path: &[Cell]) -> bool {
        self.position(path) == path.last().map(|&goal| goal.into())
    }
}

impl View for CrowdPlan {
    fn context(&self, _: &Stage) -> Context {
        Context::CrowdPlan
    }

    fn act(&mut self, action: Action, _: &mut Stage) -> Option<Next> {
        match action {
            Action::Pause if self.frame == self.last_frame => {
                (self.frame, self.clock.is_paused) = (0, false);
            }
            Action::Pause => self.clock.is_paused ^= true,
            Action::Step(by) => {
                let step = (self.frame / FRAMES_A_STEP).saturating_add_signed(by as isize);
                self.frame = (step * FRAMES_A_STEP).min(self.last_frame);
                self.clock.is_paused = true;
            }
            Action::Finish => self.frame = self.last_frame,
            Action::Restart => self.frame = 0,
            Action::Pace(by) => self.clock.change_speed(by),
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        if gesture == Gesture::Press {
            stage.put_cursor(cell, Focus::Cursor);
        }
        Next::Stay
    }

    fn advance(&mut self, elapsed: Duration, _: &mut Stage) {
        self.frame = (self.frame + self.clock.due(elapsed, FRAME_RATE)).min(self.last_frame);
    }

    fn is_moving(&self, _: &Stage) -> bool {
        self.frame < self.last_frame && !self.clock.is_paused
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let is_pointed =
            |path: &&Vec<Cell>| self.position(path).map(Point::cell) == stage.pointed();
        if let Some(path) = self.plan.paths().iter().find(is_pointed) {
            let ahead = path.get(self.frame / FRAMES_A_STEP..).unwrap_or_default();
            let steps = ahead.array_windows().enumerate();
            let portals: Vec<_> =
                steps.filter(|&(_, &[a, b])| is_leap(a, b)).map(|it| it.0).collect();
            RouteLine::new(ahead.iter().copied(), &portals).paint(canvas, '•', theme.amber);
        }
        scene::signs(stage, canvas, &[], theme.amber);
        for (index, path) in self.plan.paths().iter().enumerate() {
            let Some(position) = self.position(path) else { continue };
            let (glyph, colour) =
                if self.is_home(path) { ("◎", theme.dim) } else { ("●", theme.nth(index)) };
            if canvas.is_overview() {
                canvas.dot(position.cell(), '●', colour);
            } else {
                canvas.text(position, glyph, colour);
            }
        }
    }

    fn panel(&self, _: &Stage, panel: &mut Panel) {
        let paths = self.plan.paths();
        panel.row("");
        let (step, steps) = (self.frame / FRAMES_A_STEP, self.last_frame / FRAMES_A_STEP);
        panel.figure("step", &format!("{step} of {steps}"));
        let home = paths.iter().filter(|path| self.is_home(path)).count();
        panel.figure("at goal", &format!("{home} of {}", paths.len()));
        panel.figure("sum of costs", &self.plan.sum_of_costs().to_string());
        panel.figure("speed", &self.clock.status().unwrap_or_else(|| self.clock.speed()));
    }

    fn guidance(&self, _: &Stage) -> String {
        "Point at an agent to see its way.".to_owned()
    }
}
