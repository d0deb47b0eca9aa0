//! The comparison: the routing modes on the same trip.

use std::time::Duration;

use bungalow::grid::Cell;
use bungalow::level::{Mode, Place};
use bungalow::navigator::RouteOptions;
use bungalow::search::Outcome;
use ratatui::style::{Style, Stylize};

use super::trip::Trip;
use crate::comparison::{Trial, compare};
use crate::tui::action::{Action, Context};
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel, mix};
use crate::tui::scene::{self, RouteLine};
use crate::tui::stage::{AnyDerived, Derived, Stage};
use crate::tui::view::{Next, View};

/// The most cells to a side of the agent that is compared.
const MAX_AGENT_SIZE: usize = 64;
/// How many of [`Mode::ROUTING`] are shown by default: A*, the table and the walk.
const DEFAULT_MODE_COUNT: usize = 3;

pub(super) struct Comparison {
    trip: Trip,
    holds_start: bool,
    /// Whether the modes that only steer are shown too.
    shows_all: bool,
    /// The options for every mode: the chosen agent's way of moving, with the user's changes.
    options: RouteOptions,
    trials: Derived<(Place, Place, RouteOptions), Vec<Trial>>,
    /// The trial that is drawn on top.
    front: usize,
}

impl Comparison {
    pub(super) fn new(stage: &Stage) -> Self {
        Self {
            trip: Trip::usual(stage),
            holds_start: false,
            shows_all: matches!(stage.agent().mode(), Mode::Linear | Mode::Potential),
            options: stage.route_options().seed(stage.seed()),
            trials: Derived::default(),
            front: 0,
        }
    }

    fn size(&self) -> usize {
        self.options.size.unwrap_or(1)
    }

    fn trials(&self) -> &[Trial] {
        let all = self.trials.get().map_or(&[][..], Vec::as_slice);
        &all[..all.len().min(self.count())]
    }

    const fn count(&self) -> usize {
        if self.shows_all { Mode::ROUTING.len() } else { DEFAULT_MODE_COUNT }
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
            Action::Cycle => self.front = (self.front + 1) % self.count(),
            Action::Pick(trial) => self.front = trial,
            Action::AllModes => (self.shows_all, self.front) = (!self.shows_all, 0),
            Action::Partial => self.options.partial ^= true,
            Action::Smooth => self.options.smooth ^= true,
            Action::Grow(_) if stage.is_hex() => {
                stage.warn("A size has no meaning on hexagons.");
            }
            Action::Grow(by) => {
                self.options.size =
                    Some(self.size().saturating_add_signed(by as isize).clamp(1, MAX_AGENT_SIZE));
            }
            _ => return self.trip.act(action, stage).then_some(Next::Stay),
        }
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        self.trip.point(&mut self.holds_start, gesture, cell, stage);
        Next::Stay
    }

    fn advance(&mut self, _: Duration, _: &mut Stage) {}

    fn is_moving(&self, _: &Stage) -> bool {
        self.trials.is_pending()
    }

    fn prepare(&mut self, stage: &mut Stage) {
        self.trip.fit(stage);
        stage.needs.graph = stage.game().is_none();
        let options = self.options.clone().via(self.trip.via().iter().copied());
        let key = (self.trip.from.into(), self.trip.goal(stage), options);
        self.trials.want(stage.navigator(), key, |navigator, (from, to, options)| {
            compare(navigator, &from, &to, &options).unwrap_or_default()
        });
        if self.trials().first().is_some_and(|it| it.route.outcome() == Outcome::Unreachable) {
            stage.insights.want_reachable(&stage.sim, self.trip.from, self.options.clone());
        }
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (theme, trials) = (canvas.theme, self.trials());
        scene::reachable(stage, canvas);
        scene::waypoints(stage, canvas, &|_| true);
        let mut used = Vec::new();
        let behind = (0..trials.len()).rev().filter(|&index| index != self.front);
        for index in behind.chain([self.front]) {
            let Some(Trial { route, mode, .. }) = trials.get(index) else { continue };
            let portals: Vec<_> = route.portals().iter().map(|portal| portal.index).collect();
            let way = RouteLine::new(route.path().iter().copied(), &portals);
            if index == self.front {
                let glyph = if theme.lacks_backgrounds { mark(*mode) } else { '●' };
                way.paint(canvas, glyph, theme.nth(index));
                used = way.signs_used(stage, stage.agent().keys());
            } else {
                way.paint(canvas, '·', mix(theme.floor, theme.nth(index), 0.85));
            }
        }
        scene::signs(stage, canvas, &used, theme.nth(self.front));
        self.trip.paint(canvas);
    }

    fn panel(&self, _: &Stage, panel: &mut Panel) {
        let theme = panel.theme;
        panel.row("");
        for (index, trial) in self.trials().iter().enumerate() {
            let colour = theme.nth(index);
            let style = if index == self.front { theme.badge(colour) } else { colour.into() };
            let result = if trial.route.is_found() {
                trial.cost_text()
            } else {
                trial.route.outcome().name().to_owned()
            };
            panel.button(panel.pair(&trial.mode.to_string(), &result, style), Action::Pick(index));
            let work =
                panel.pair(&format!(" {} nodes", trial.expanded), &trial.time_text(), Style::new());
            panel.button(work.fg(theme.dim), Action::Pick(index));
            if let Some(preparing) = trial.preparing_text() {
                let preparing = panel.pair(" making, once", &preparing, Style::new());
                panel.button(preparing.fg(theme.dim), Action::Pick(index));
            }
        }
        if self.trials.is_pending() {
            panel.paragraph("Searching…", theme.dim);
        }
        panel.row("");
        self.trip.panel(panel);
        panel.switch(Action::AllModes, "all modes", self.shows_all);
        let RouteOptions { partial, smooth, .. } = self.options;
        panel.switches([(Action::Partial, "partial", partial), (Action::Smooth, "smooth", smooth)]);
        let size = format!("size {}", self.size());
        let smaller = (self.size() > 1).then_some((Action::Grow(-1), "smaller", false));
        panel.switches([(Action::Grow(1), &*size, self.size() > 1)].into_iter().chain(smaller));
    }

    fn guidance(&self, stage: &Stage) -> String {
        match self.trials().get(self.front).map(|trial| (trial.mode, trial.route.reason())) {
            Some((mode, Some(reason))) => format!("By {mode}: {}.", stage.reason_text(reason)),
            _ => "Click to move the goal, and right-click to move the start.".to_owned(),
        }
    }
}
