//! The inspector: a real search, a node at a time, forwards and back.

use std::time::Duration;

use bungalow::grid::Cell;
use bungalow::navigator::RouteOptions;
use bungalow::search::{Method, Outcome, Pathfinder, Search};

use super::trip::Trip;
use crate::tui::action::{Action, Context};
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::scene::{self, Way};
use crate::tui::stage::{Clock, Stage};
use crate::tui::view::{Next, View};

/// The most nodes for one frame, so that no search freezes the screen.
const SLICE: usize = 60_000;
/// The most work on the hierarchy for one frame.
const PREPARING: usize = 500_000;

pub(super) struct Inspector {
    trip: Trip,
    method: usize,
    search: Search,
    /// How the chosen agent moves, and the grid as it meets it unless that is the level's own.
    options: RouteOptions,
    own_finder: Option<Pathfinder>,
    /// What `search` is of: the trip, the method and the level's revision.
    subject: Option<(Trip, usize, u64)>,
    /// How many nodes are to have been expanded. Going back is going forwards again, less far.
    target: usize,
    clock: Clock,
    /// Whether the hierarchy is being made, a slice to a frame, before it can be shown.
    is_preparing: bool,
}

impl Inspector {
    pub(super) fn new(stage: &Stage) -> Self {
        let trip = Trip::usual(stage);
        let search = Search::new(Method::AStar, trip.from, trip.to);
        let options = stage.agent().route_options();
        Self {
            trip,
            method: 0,
            search,
            options,
            own_finder: None,
            subject: None,
            target: 0,
            clock: Clock::default(),
            is_preparing: false,
        }
    }

    fn finder<'a>(&'a self, stage: &'a Stage) -> &'a Pathfinder {
        self.own_finder.as_ref().unwrap_or_else(|| stage.navigator().pathfinder())
    }

    fn is_behind(&self) -> bool {
        self.search.path().is_none() && self.search.expanded() < self.target
    }
}

impl View for Inspector {
    fn context(&self, _: &Stage) -> Context {
        Context::Inspecting
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        match action {
            Action::Pause if self.search.path().is_some() => {
                (self.target, self.clock.is_paused) = (0, false);
            }
            Action::Pause => self.clock.is_paused ^= true,
            Action::Step(by) => {
                let now =
                    if self.search.path().is_some() { self.search.expanded() } else { self.target };
                (self.target, self.clock.is_paused) =
                    (now.saturating_add_signed(by as isize), true);
            }
            Action::Finish => self.target = usize::MAX,
            Action::Restart => self.target = 0,
            Action::Pace(by) => self.clock.change_pace(by),
            Action::Cycle => self.method = (self.method + 1) % Method::ALL.len(),
            Action::Pick(method) => self.method = method,
            _ => return self.trip.act(action, stage).then_some(Next::Stay),
        }
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        self.trip.point(gesture, cell, stage);
        Next::Stay
    }

    fn advance(&mut self, elapsed: Duration, stage: &mut Stage) {
        let area = stage.level().size().area() as f64;
        // The hierarchy looks only along a few lines.
        let nodes =
            if self.search.method() == Method::Hierarchy { 6.0 * area.sqrt() } else { area };
        let rate = (nodes / 12.0).max(30.0);
        self.target = self.target.saturating_add(self.clock.due(elapsed, rate));
    }

    fn is_moving(&self, _: &Stage) -> bool {
        self.is_preparing
            || self.is_behind()
            || self.search.path().is_none() && !self.clock.is_paused
    }

    fn prepare(&mut self, stage: &mut Stage) {
        self.trip.fit(stage);
        let (subject, method) = (
            Some((self.trip, self.method, stage.navigator().revision())),
            Method::ALL[self.method],
        );
        if self.subject.is_none_or(|(.., revision)| revision != stage.navigator().revision()) {
            self.options = stage.agent().route_options();
            self.own_finder = (self.options != RouteOptions::default())
                .then(|| stage.navigator().pathfinder_for(self.options));
        }
        let was_preparing = self.is_preparing;
        self.is_preparing = method == Method::Hierarchy
            && !match &mut self.own_finder {
                Some(finder) => finder.prepare_some(PREPARING),
                None => stage.sim.navigator_mut().prepare_some(PREPARING),
            };
        if self.subject != subject || was_preparing && !self.is_preparing {
            if method == Method::JumpPoints {
                match &mut self.own_finder {
                    Some(finder) => finder.prepare(),
                    None => stage.sim.navigator_mut().prepare(),
                }
            }
            // Someone who has gone to the end wants to see the next answer too, not its beginning.
            self.target = if self.target == usize::MAX { usize::MAX } else { 0 };
            (self.search, self.subject) =
                (Search::new(method, self.trip.from, self.trip.to), subject);
        }
        if self.target < self.search.expanded() {
            self.search.restart();
        }
        let nodes = (self.target - self.search.expanded()).min(SLICE);
        let finder = self.own_finder.as_ref().unwrap_or_else(|| stage.sim.navigator().pathfinder());
        let path = self.search.advance(finder, nodes);
        if path.is_some_and(|path| path.outcome() == Outcome::Unreachable) {
            stage.insights.want_reach(stage.sim.navigator(), self.trip.from, self.options);
        }
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (finder, theme) = (self.finder(stage), canvas.theme);
        let nodes: Vec<_> = canvas
            .cells()
            .filter_map(|cell| Some((cell, self.search.node(finder, cell)?)))
            .collect();
        let dearest = nodes.iter().map(|(_, node)| node.g).fold(1.0, f64::max);
        if stage.insights.reach.get().is_some() {
            scene::reach(stage, canvas);
        } else {
            for (cell, node) in nodes {
                if self.search.method() == Method::Hierarchy {
                    let (mark, colour) =
                        if node.visited { ('x', theme.blue) } else { ('o', theme.green) };
                    canvas.tint(cell, colour, 0.3, mark);
                    canvas.dot(cell, mark, colour);
                } else if node.visited {
                    canvas.tint(cell, theme.blue, 0.22 + 0.25 * node.g / dearest, '·');
                } else {
                    canvas.tint(cell, theme.green, 0.3, 'o');
                    canvas.dot(cell, 'o', theme.green);
                }
            }
        }
        for &cell in self.search.path().map_or(&[][..], |path| path.cells()) {
            canvas.dot(cell, '•', theme.amber);
        }
        let way = self.search.path().map_or_else(Way::default, |path| {
            Way::new(path.cells().iter().map(|&cell| cell.into()), path.portals())
        });
        scene::fixtures(
            stage,
            canvas,
            &way.fixtures_used(stage, stage.agent().keys()),
            theme.amber,
        );
        self.trip.paint(canvas);
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        panel.row("");
        for (index, method) in Method::ALL.iter().enumerate() {
            panel.choice(
                if index == self.method { "▸" } else { " " },
                method.name(),
                index == self.method,
                Action::Pick(index),
            );
        }
        panel.heading(self.search.method().name());
        panel.figure("expanded", &self.search.expanded().to_string());
        match self.search.path() {
            Some(path) if path.is_found() => panel.figure("cost", &format!("{:.2}", path.cost())),
            Some(path) => panel.figure("outcome", path.outcome().name()),
            None if self.clock.is_paused => panel.figure("paused", ""),
            None => panel.figure("speed, + and -", &self.clock.speed()),
        }
        let Some(cell) = stage.pointed() else { return };
        let node = self.search.node(self.finder(stage), cell);
        panel.heading(match (node.map(|node| node.visited), self.search.method()) {
            (None, _) => "Not reached",
            (Some(true), Method::Hierarchy) => "From the start",
            (Some(false), Method::Hierarchy) => "From the goal",
            (Some(true), _) => "Visited",
            (Some(false), _) => "On the frontier",
        });
        for (name, value) in node.iter().flat_map(|node| {
            [("g, so far", node.g), ("h, to go", node.h), ("f, in all", node.g + node.h)]
        }) {
            panel.figure(name, &format!("{value:.2}"));
        }
    }

    fn guidance(&self, _: &Stage) -> String {
        let wanted = Method::ALL[self.method];
        match self.search.path().map(bungalow::search::Path::outcome) {
            _ if self.is_preparing => "The hierarchy is being prepared. Meanwhile this is A*.",
            _ if self.search.method() != wanted && wanted == Method::Hierarchy => {
                "The hierarchy can't be used for this trip or this level, so this is A*."
            }
            _ if self.search.method() != wanted => {
                "Jump points need even costs and strict diagonals, so this is A*."
            }
            Some(Outcome::Unreachable) => "The goal can't be reached. All that can be is shaded.",
            Some(Outcome::StartBlocked) => "The start is not on the floor.",
            Some(Outcome::GoalBlocked) => "The goal is not on the floor.",
            _ if wanted == Method::Hierarchy => {
                "It looks only at the cuts round the start (x) and the goal (o), until they meet."
            }
            _ => "Visited cells are shaded, and o is the frontier. Point at one for g, h and f.",
        }
        .to_owned()
    }
}
