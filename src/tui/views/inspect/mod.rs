//! The inspector: a real search, a node at a time, on ground that can be drawn on.

mod panel;
mod picture;
mod query;
mod sketch;

use std::time::Duration;

use bungalow::grid::{Cell, Tile};
use bungalow::navigator::RouteOptions;
use bungalow::search::{Method, Outcome, Path, Pathfinder, Search};

use self::picture::{NodeMarks, NodeValue};
use self::query::{Query, Scores};
use self::sketch::Sketch;
use super::trip::{Trip, TripDrag, Via};
use crate::tui::action::{Action, Context, Pen};
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::scene;
use crate::tui::stage::{BRIEF_WAIT, Clock, Derived, Focus, Stage};
use crate::tui::view::{Next, View};

/// The most nodes for one frame, so that no search freezes the screen.
const SLICE: usize = 60_000;
/// The most work on the hierarchy for one frame.
const PREPARING: usize = 500_000;
/// At the usual speed, how long it takes to show every node, and the fewest nodes in a second.
const SECONDS_FOR_ALL: f64 = 12.0;
const LEAST_RATE: f64 = 30.0;

/// The revisions of the level and of the sketch.
type Revisions = (u64, u64);

pub(crate) struct Inspector {
    query: Query,
    method: usize,
    search: Search,
    /// How the chosen agent moves, and the grid as it meets it unless that is the level's own.
    options: RouteOptions,
    own_finder: Option<Pathfinder>,
    /// What `search` is of.
    subject: Option<(Query, usize, Revisions)>,
    /// How many nodes are to have been expanded. Going back is going forwards again, less far.
    target: usize,
    clock: Clock,
    /// Whether the hierarchy is being made, a slice to a frame, before it can be shown.
    is_preparing: bool,
    /// The last part of its key is the method, if choosing that has prepared it.
    scores: Derived<(Query, Revisions, Option<Method>), Scores>,
    marks: NodeMarks,
    sketch: Sketch,
    pen: Option<Pen>,
    /// What the mouse is drawing, and where it was last.
    stroke: Option<(Tile, Cell)>,
    drag: TripDrag,
}

impl Inspector {
    pub(crate) fn new(stage: &Stage) -> Self {
        let query = Query::new(Trip::usual(stage), Via::usual(stage));
        Self {
            search: query.search(Method::AStar),
            query,
            method: 0,
            options: stage.route_options(),
            own_finder: None,
            subject: None,
            target: 0,
            clock: Clock::default(),
            is_preparing: false,
            scores: Derived::default(),
            marks: NodeMarks { has_arrows: true, figure: NodeValue::F },
            sketch: Sketch::default(),
            pen: None,
            stroke: None,
            drag: TripDrag::default(),
        }
    }

    fn finder<'a>(&'a self, stage: &'a Stage) -> &'a Pathfinder {
        self.own_finder.as_ref().unwrap_or_else(|| stage.navigator().pathfinder())
    }

    fn is_behind(&self) -> bool {
        self.search.path().is_none() && self.search.expanded() < self.target
    }

    /// The cheapest cost, if the path on show is dearer.
    fn better(&self) -> Option<f64> {
        self.scores.get()?.better_than(self.search.path()?.cost())
    }

    /// Draws, but never on an end. The answer is shown at once.
    fn draw(&mut self, cells: impl IntoIterator<Item = Cell>, tile: Tile, stage: &Stage) {
        for cell in cells.into_iter().filter(|&cell| !self.query.trip.ends_at(cell)) {
            self.sketch.draw(cell, tile, stage);
        }
        self.target = usize::MAX;
    }

    fn draw_at_cursor(&mut self, pen: Pen, stage: &Stage) {
        let cell = stage.cursor_cell();
        self.draw([cell], self.sketch.ink(pen, cell, stage), stage);
    }

    /// Brings the pathfinder up to date with the level and the sketch.
    fn update_finder(&mut self, stage: &Stage) -> Revisions {
        let (now, spec) =
            ((stage.navigator().revision(), self.sketch.revision), stage.agent().spec());
        let before = self.subject.as_ref().map(|subject| subject.2);
        let is_only_drawn = before.is_some_and(|before| before.0 == now.0) && spec.size == 1;
        let finder = self.own_finder.as_mut().filter(|_| is_only_drawn);
        if before != Some(now) && !finder.is_some_and(|finder| self.sketch.update(finder)) {
            self.options = stage.route_options();
            let finder = self.sketch.finder(stage.navigator(), &self.options, spec.size);
            self.own_finder = finder.map(|finder| finder.with_turn_cost(spec.turn_cost));
        }
        now
    }

    fn want_scores(&mut self, revisions: Revisions, stage: &Stage) {
        let is_prepared = |it: &Method| matches!(it, Method::JumpPoints | Method::Hierarchy);
        let key = (self.query.clone(), revisions, Some(self.search.method()).filter(is_prepared));
        let (query, own_finder) = (self.query.clone(), self.own_finder.as_ref());
        self.scores.want_within(BRIEF_WAIT, stage.navigator(), key, || {
            let finder = own_finder.unwrap_or_else(|| stage.navigator().pathfinder()).clone();
            move || Scores::of(&query, finder)
        });
    }
}

impl View for Inspector {
    fn context(&self, _: &Stage) -> Context {
        Context::Inspecting
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> Option<Next> {
        let is_tuning = matches!(action, Action::Heuristic | Action::Weight(_) | Action::Via);
        if is_tuning && self.search.path().is_some() {
            self.target = usize::MAX;
        }
        match (action, self.pen) {
            (Action::Pause, _) if self.search.path().is_some() => {
                (self.target, self.clock.is_paused) = (0, false);
            }
            (Action::Pause, _) => self.clock.is_paused ^= true,
            (Action::Step(by), _) => {
                let now =
                    if self.search.path().is_some() { self.search.expanded() } else { self.target };
                (self.target, self.clock.is_paused) =
                    (now.saturating_add_signed(by as isize), true);
            }
            (Action::Finish, _) => self.target = usize::MAX,
            (Action::Restart, _) => self.target = 0,
            (Action::Pace(by), _) => self.clock.change_pace(by),
            (Action::Cycle, _) => self.method = (self.method + 1) % Method::ALL.len(),
            (Action::Pick(method), _) => self.method = method,
            (Action::Heuristic, _) => self.query.next_heuristic(),
            (Action::Weight(by), _) => self.query.change_weight(by),
            (Action::Via, _) => self.query.via.toggle(stage),
            (Action::Arrows, _) => self.marks.has_arrows ^= true,
            (Action::Figures, _) => self.marks.figure = self.marks.figure.next(),
            (Action::Pen(pen), _) => self.pen = Some(pen).filter(|&pen| self.pen != Some(pen)),
            (Action::Back, Some(_)) => self.pen = None,
            (Action::Sketch(pen), _) | (Action::Confirm, Some(pen)) => {
                self.draw_at_cursor(pen, stage);
            }
            (Action::Delete, _) => self.sketch.clear(),
            (Action::Keep, _) => self.sketch.keep(stage),
            _ => return self.query.trip.act(action, stage).then_some(Next::Stay),
        }
        Some(Next::Stay)
    }

    fn point(&mut self, gesture: Gesture, cell: Cell, stage: &mut Stage) -> Next {
        let cell = stage.bounds().clamp(cell);
        if matches!(gesture, Gesture::Press | Gesture::Release) {
            let draws = gesture == Gesture::Press && !self.query.trip.ends_at(cell);
            let pen = self.pen.filter(|_| draws);
            self.stroke = pen.map(|pen| (self.sketch.ink(pen, cell, stage), cell));
        }
        if let (Gesture::Press | Gesture::Drag, Some((tile, last))) = (gesture, self.stroke) {
            self.draw(stage.navigator().grid().geometry().line(last, cell), tile, stage);
            (self.stroke, stage.focus) = (Some((tile, cell)), Focus::Free);
        } else {
            self.drag.point(&mut self.query.trip, gesture, cell, stage);
            if gesture == Gesture::Drag {
                self.target = usize::MAX;
            }
        }
        Next::Stay
    }

    fn advance(&mut self, elapsed: Duration, stage: &mut Stage) {
        let area = stage.level().size().area() as f64;
        // The hierarchy looks only along a few lines, so it is shown at the pace for six.
        let nodes =
            if self.search.method() == Method::Hierarchy { 6.0 * area.sqrt() } else { area };
        let rate = (nodes / SECONDS_FOR_ALL).max(LEAST_RATE);
        self.target = self.target.saturating_add(self.clock.due(elapsed, rate));
    }

    fn is_moving(&self, _: &Stage) -> bool {
        self.is_preparing
            || self.scores.is_awaited()
            || self.is_behind()
            || self.search.path().is_none() && !self.clock.is_paused
    }

    fn prepare(&mut self, stage: &mut Stage) {
        self.query.trip.fit(stage);
        let (revisions, method) = (self.update_finder(stage), Method::ALL[self.method]);
        let subject = Some((self.query.clone(), self.method, revisions));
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
            (self.search, self.subject) = (self.query.search(method), subject);
        }
        if self.target < self.search.expanded() {
            self.search.restart();
        }
        let finder = self.own_finder.as_ref().unwrap_or_else(|| stage.sim.navigator().pathfinder());
        let end = self.target.min(self.search.expanded() + SLICE);
        // A slice stops short at the end of a leg.
        while self.search.advance(finder, end.saturating_sub(self.search.expanded())).is_none()
            && self.search.expanded() < end
        {}
        let is_cut_off = self.search.path().is_some_and(|it| it.outcome() == Outcome::Unreachable);
        // What the level lets an agent reach says nothing of the sketch.
        if is_cut_off && self.sketch.count() == 0 {
            stage.insights.want_reachable(
                stage.sim.navigator(),
                self.query.trip.from,
                self.options.clone(),
            );
        }
        self.want_scores(revisions, stage);
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (finder, theme) = (self.finder(stage), canvas.theme);
        picture::sketch(&self.sketch, canvas);
        if stage.insights.reachable.get().is_some() {
            scene::reachable(stage, canvas);
        } else {
            picture::nodes(&self.search, finder, self.marks, canvas);
        }
        let colour = if self.better().is_some() { theme.red } else { theme.amber };
        picture::path((&self.search, finder), self.marks, colour, stage, canvas);
        self.query.via.paint(canvas);
        self.query.trip.paint(canvas);
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        let (finder, query, is_roomy) = (self.finder(stage), &self.query, panel.is_roomy());
        panel::methods(self.scores.get(), self.method, panel);
        if is_roomy {
            panel.row("");
        }
        let heuristic = format!("h = {}", query.heuristic_name(finder.grid().geometry()));
        panel.option(Context::Inspecting, Action::Heuristic, &heuristic, false);
        let weight = format!("weight {}", query.weight);
        panel.choice("[ ]", &weight, false, Action::Weight(1));
        query.via.panel(Context::Inspecting, panel);
        if is_roomy {
            for (pen, name) in [(Pen::Wall, "draw walls"), (Pen::Mud, "draw mud")] {
                panel.option(Context::Inspecting, Action::Pen(pen), name, self.pen == Some(pen));
            }
            if self.sketch.count() > 0 {
                panel.option(Context::Inspecting, Action::Delete, "clear the drawing", false);
                panel.option(Context::Inspecting, Action::Keep, "put it in the level", false);
            }
            panel.option(Context::Inspecting, Action::Arrows, "arrows to parents", false);
            let figure = format!("large cells show {}", self.marks.figure.name());
            panel.option(Context::Inspecting, Action::Figures, &figure, false);
            panel.heading(self.search.method().name());
        }
        panel.figure("expanded", &self.search.expanded().to_string());
        match self.search.path() {
            Some(path) if path.is_found() => panel.figure("cost", &format!("{:.2}", path.cost())),
            Some(path) => panel.figure("outcome", path.outcome().name()),
            None if self.clock.is_paused => panel.figure("paused", ""),
            None => panel.figure("speed, + and -", &self.clock.speed()),
        }
        // On a short screen, a node that is pointed at comes before the queue.
        let is_urgent = |&cell: &Cell| !is_roomy && self.search.node(finder, cell).is_some();
        let first = stage.pointed().filter(is_urgent);
        if let Some(cell) = first {
            panel::node(&self.search, finder, cell, panel);
        }
        panel::queue(stage, &self.search, finder, panel);
        if let Some(cell) = stage.pointed().filter(|_| first.is_none()) {
            panel::node(&self.search, finder, cell, panel);
        }
    }

    fn guidance(&self, _: &Stage) -> String {
        let (wanted, method) = (Method::ALL[self.method], self.search.method());
        if let Some((least, path)) = self.better().zip(self.search.path()) {
            let (cost, why) = (path.cost(), self.query.why_not_cheapest(method));
            return format!("Not the cheapest, {cost:.1} against {least:.1}: {why}.");
        }
        match self.search.path().map(Path::outcome) {
            _ if self.is_preparing => "The hierarchy is being prepared. Meanwhile this is A*.",
            _ if method != wanted && !self.query.via.cells().is_empty() => {
                "That method goes by no places on the way, so this is A*. v leaves them out."
            }
            _ if method != wanted && wanted == Method::Hierarchy => {
                "The hierarchy can't be used for this trip or this level, so this is A*."
            }
            _ if method != wanted => {
                "Jump points need even costs and strict diagonals, so this is A*."
            }
            Some(Outcome::Unreachable) => "The goal can't be reached. All that can be is shaded.",
            Some(Outcome::StartBlocked) => "The start is not on the floor.",
            Some(Outcome::GoalBlocked) => "The goal is not on the floor.",
            _ if self.pen.is_some() && self.sketch.count() == 0 => {
                "Drag to draw, or to rub out. The level itself stays as it is. Esc stops."
            }
            _ if self.sketch.count() > 0 => {
                "The drawing goes when you leave. x clears it, and W puts it in the level."
            }
            _ if wanted == Method::Hierarchy => {
                "It looks only at the cuts round the start (x) and the goal (o), until they meet."
            }
            _ => "Arrows lead back to S, and o is the frontier. Drag S or G. w draws walls.",
        }
        .to_owned()
    }
}
