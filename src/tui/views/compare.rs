//! The comparison: every routing mode on the same trip.

use std::time::Duration;

use bungalow::grid::Cell;
use bungalow::level::Mode;
use bungalow::navigator::RouteOptions;
use bungalow::search::Outcome;
use ratatui::style::{Style, Stylize};

use super::trip::{Trip, TripDrag, Via};
use crate::comparison::{Trial, compare};
use crate::tui::action::{Action, Context};
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel, mix};
use crate::tui::scene::{self, RouteLine};
use crate::tui::stage::{Derived, Stage};
use crate::tui::view::{Next, View};

/// The most cells to a side of the agent that is compared.
const LARGEST: usize = 64;

pub(super) struct Comparison {
    trip: Trip,
    via: Via,
    drag: TripDrag,
    /// What every mode is held to: the chosen agent's way of moving, and what the user has changed.
    options: RouteOptions,
    trials: Derived<(Trip, RouteOptions), Vec<Trial>>,
    /// The trial that is drawn on top.
    front: usize,
}

impl Comparison {
    pub(super) fn new(stage: &Stage) -> Self {
        let options = stage.route_options().seed(stage.seed);
        Self {
            trip: Trip::usual(stage),
            via: Via::usual(stage),
            drag: TripDrag::default(),
            options,
            trials: Derived::default(),
            front: 0,
        }
    }

    fn size(&self) -> usize {
        self.options.size.unwrap_or(1)
    }

    fn trials(&self) -> &[Trial] {
        self.trials.get().map_or(&[], Vec::as_slice)
    }
}

/// A path's mark, which tells it from the others without colour.
fn mark(mode: Mode) -> char {
    mode.name().chars().next().unwrap_or('•')
}

impl View for Comparison {
    fn context(&self, _: &Stage) -> Context {
        Context::Comparing
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        match action {
            Action::Cycle => self.front = (self.front + 1) % Mode::ROUTING.len(),
            Action::Pick(trial) => self.front = trial,
            Action::Via => self.via.toggle(stage),
            Action::Partial => self.options.partial ^= true,
            Action::Smooth => self.options.smooth ^= true,
            Action::Grow(_) if stage.board().cells().is_hex() => {
                stage.warn("A size has no meaning on hexagons.")
            }
            Action::Grow(by) => {
                self.options.size =
                    Some(self.size().saturating_add_signed(by as isize).clamp(1, LARGEST));
            }
            _ => return self.trip.act(action, stage).then_some(Next::Stay),
        }
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        self.drag.point(&mut self.trip, gesture, cell, stage);
        Next::Stay
    }

    fn advance(&mut self, _: Duration, _: &mut Stage) {}

    fn is_moving(&self, _: &Stage) -> bool {
        self.trials.is_awaited()
    }

    fn prepare(&mut self, stage: &mut Stage) {
        self.trip.fit(stage);
        let (from, to) = (self.trip.from.into(), self.trip.goal(stage));
        let options = self.options.clone().via(self.via.cells().iter().copied());
        self.trials.want(stage.navigator(), (self.trip, options.clone()), move |navigator| {
            compare(navigator, &from, &to, &options).unwrap_or_default()
        });
        if self
            .trials()
            .iter()
            .any(|trial| trial.mode == Mode::AStar && trial.route.outcome() == Outcome::Unreachable)
        {
            stage.insights.want_reachable(
                stage.sim.navigator(),
                self.trip.from,
                self.options.clone(),
            );
        }
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (theme, trials) = (canvas.theme, self.trials());
        scene::reachable(stage, canvas);
        scene::waypoints(stage, canvas);
        let mut used = Vec::new();
        for index in (0..trials.len())
            .rev()
            .filter(|&index| index != self.front)
            .chain((self.front < trials.len()).then_some(self.front))
        {
            let route = &trials[index].route;
            let portals: Vec<_> = route.portals().iter().map(|portal| portal.index).collect();
            let way = RouteLine::new(route.path().iter().copied(), &portals);
            if index == self.front {
                let glyph = if theme.is_flat { mark(trials[index].mode) } else { '●' };
                way.paint(canvas, glyph, theme.nth(index));
                used = way.signs_used(stage, stage.agent().keys());
            } else {
                way.paint(canvas, '·', mix(theme.floor, theme.nth(index), 0.85));
            }
        }
        scene::signs(stage, canvas, &used, theme.nth(self.front));
        self.via.paint(canvas);
        self.trip.paint(canvas);
    }

    fn panel(&self, _: &Stage, panel: &mut Panel) {
        let theme = panel.theme;
        panel.row("");
        for (index, trial) in self.trials().iter().enumerate() {
            let style = if index == self.front {
                theme.badge(theme.nth(index))
            } else {
                Style::new().fg(theme.nth(index))
            };
            let result = if trial.route.is_found() {
                trial.cost_text()
            } else {
                trial.route.outcome().name().to_owned()
            };
            panel.button(panel.pair(&trial.mode.to_string(), &result, style), Action::Pick(index));
            let work =
                panel.pair(&format!(" {} nodes", trial.expanded), &trial.time_text(), Style::new());
            panel.button(work.fg(theme.dim), Action::Pick(index));
            if let Some(making) = trial.making_text() {
                let making = panel.pair(" making, once", &making, Style::new());
                panel.button(making.fg(theme.dim), Action::Pick(index));
            }
        }
        if self.trials.is_awaited() {
            panel.paragraph("Searching…", theme.dim);
        }
        panel.row("");
        self.via.panel(Context::Comparing, panel);
        panel.choice("p", "partial", self.options.partial, Action::Partial);
        panel.choice("m", "smooth", self.options.smooth, Action::Smooth);
        let size = self.size();
        panel.choice("+", &format!("size {size}"), size > 1, Action::Grow(1));
        if size > 1 {
            panel.choice("-", "smaller", false, Action::Grow(-1));
        }
    }

    fn guidance(&self, stage: &Stage) -> String {
        let trouble = self
            .trials()
            .get(self.front)
            .and_then(|trial| Some((trial.mode, trial.route.reason()?)));
        trouble.map_or(
            "Click to move the goal, and right-click to move the start.".to_owned(),
            |(mode, reason)| format!("By {mode}: {}.", stage.why(reason)),
        )
    }
}
