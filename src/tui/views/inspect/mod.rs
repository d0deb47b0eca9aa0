//! The inspector: a real search, a node at a time, on ground that can be drawn on.

mod panel;
mod picture;
mod query;
mod sketch;

use std::time::Duration;

use bungalow::grid::{Cell, Tile};
use bungalow::navigator::RouteOptions;
use bungalow::search::{Method, Node, Outcome, Path, Pathfinder, Search};

use self::picture::NodeValue;
use self::query::{Query, Scores};
use self::sketch::Sketch;
use super::trip::Trip;
use crate::tui::action::{Action, Context, Pen};
use crate::tui::input::Gesture;
use crate::tui::paint::{Canvas, Panel};
use crate::tui::scene;
use crate::tui::stage::{AnyDerived, BRIEF_WAIT, Clock, Derived, Focus, Stage};
use crate::tui::view::{Next, View};

/// The most nodes for one frame, so that no search freezes the screen.
const MAX_NODES_PER_FRAME: usize = 60_000;
/// The most work on an engine for one frame.
const PREPARING_PER_FRAME: usize = 100_000;
/// At the usual speed, how long it takes to show every node, and the fewest nodes in a second.
const SECONDS_FOR_ALL: f64 = 12.0;
const MIN_NODES_PER_SECOND: f64 = 30.0;

/// The revisions of the level and of the sketch, which together identify the grid that is searched.
#[derive(Clone, Copy, PartialEq)]
struct Revisions {
    level: u64,
    sketch: u64,
}

/// Everything that the search on show depends on. The search restarts when any of it changes.
#[derive(PartialEq)]
struct SearchKey {
    query: Query,
    /// An index into [`Method::ALL`].
    method: usize,
    revisions: Revisions,
}

/// What the scores were worked out for. The method is part of it only where it changes them: if choosing
/// it prepares an engine, or if there are keys to fetch.
type ScoresKey = (Query, Revisions, Option<Method>);

pub(crate) struct Inspector {
    query: Query,
    method: usize,
    search: Search,
    /// How the chosen agent moves.
    options: RouteOptions,
    /// The pathfinder for the chosen agent and the sketch. `None` if the level's own serves.
    own_finder: Option<Pathfinder>,
    /// What `search` was started for.
    search_key: Option<SearchKey>,
    /// How many nodes should have been expanded. To step back, the search restarts and runs to a
    /// lower target.
    target: usize,
    clock: Clock,
    /// Whether the method's engine is being made, a slice to a frame, before it can be shown.
    is_preparing: bool,
    scores: Derived<ScoresKey, (Scores, Option<Search>)>,
    /// Whether `search` waits for the order in which to fetch keys, which comes with the scores.
    awaits_keys: bool,
    /// The cell that the camera follows.
    front: Cell,
    value: NodeValue,
    sketch: Sketch,
    pen: Option<Pen>,
    /// What the mouse is drawing, and where it was last.
    stroke: Option<(Tile, Cell)>,
    holds_start: bool,
}

impl Inspector {
    pub(crate) fn new(stage: &Stage) -> Self {
        let query = Query::new(Trip::usual(stage));
        Self {
            search: query.search(Method::AStar),
            front: query.trip.from,
            query,
            method: 0,
            options: stage.route_options(),
            own_finder: None,
            search_key: None,
            target: 0,
            clock: Clock::default(),
            is_preparing: false,
            scores: Derived::default(),
            awaits_keys: false,
            value: NodeValue::F,
            sketch: Sketch::default(),
            pen: None,
            stroke: None,
            holds_start: false,
        }
    }

    fn finder<'a>(&'a self, stage: &'a Stage) -> &'a Pathfinder {
        self.own_finder.as_ref().unwrap_or_else(|| stage.navigator().pathfinder())
    }

    fn is_behind(&self) -> bool {
        self.search.path().is_none() && self.search.expanded() < self.target
    }

    fn scores(&self) -> Option<&Scores> {
        self.scores.get().map(|(scores, _)| scores)
    }

    /// The cheapest cost of any method, if the path on show costs more.
    fn cheaper_cost(&self) -> Option<f64> {
        self.scores()?.better_than(self.search.path()?.cost())
    }

    /// Adds cells to the sketch, except the start and the goal, and skips to the end of the new
    /// search.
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
        let now = Revisions { level: stage.navigator().revision(), sketch: self.sketch.revision };
        let spec = stage.agent().spec();
        let before = self.search_key.as_ref().map(|key| key.revisions);
        let is_only_drawn =
            before.is_some_and(|before| before.level == now.level) && spec.size == 1;
        let finder = self.own_finder.as_mut().filter(|_| is_only_drawn);
        if before != Some(now) && !finder.is_some_and(|finder| self.sketch.update(finder)) {
            self.options = stage.route_options();
            let finder = self.sketch.finder(stage.navigator(), &self.options, spec.size);
            self.own_finder = finder.map(|finder| finder.with_turn_cost(spec.turn_cost));
        }
        now
    }

    fn want_scores(&mut self, revisions: Revisions, method: Method, stage: &Stage) {
        let has_keys = stage.has_keys();
        let own = Some(method).filter(|&it| has_keys || needs_engine(it) && !self.is_preparing);
        let query = self.query.clone();
        let key = (query.clone(), revisions, own);
        self.scores.want_within(BRIEF_WAIT, stage.navigator(), key, || {
            let finder =
                self.own_finder.as_ref().unwrap_or_else(|| stage.navigator().pathfinder()).clone();
            move || {
                let begun = has_keys.then(|| query.begin(method, &finder));
                (Scores::of(&query, finder), begun)
            }
        });
    }

    /// Expands nodes up to the target, or for as long as a frame allows.
    fn catch_up(&mut self, stage: &Stage) {
        let finder = self.own_finder.as_ref().unwrap_or_else(|| stage.navigator().pathfinder());
        let end = self.target.min(self.search.expanded() + MAX_NODES_PER_FRAME);
        // `advance` returns early at the end of each leg, so it may take several calls.
        while self.search.advance(finder, end.saturating_sub(self.search.expanded())).is_none()
            && self.search.expanded() < end
        {}
        // The next node jumps about the map, so while the search plays, the camera follows it only
        // when it is nearer to the goal.
        let goal = self.query.trip.to;
        let is_followed =
            |next: &Cell| self.clock.is_paused || next.distance(goal) < self.front.distance(goal);
        self.front =
            self.search.queue(finder, 1).into_iter().find(is_followed).unwrap_or(self.front);
    }

    /// Why a paused search takes its next node, or why A* has had less to do than Dijkstra.
    fn lesson(&self, stage: &Stage) -> Option<String> {
        let (method, finder) = (self.search.method(), self.finder(stage));
        if let Some(path) = self.search.path() {
            let count = |method| Some(self.scores()?.score(method)?.expanded);
            let (fewer, more) = (count(Method::AStar)?, count(Method::Dijkstra)?);
            let cost = path.cost();
            let is_plain =
                self.query.weight == 1.0 && self.query.trip.via().is_empty() && !stage.has_keys();
            return match method {
                _ if !is_plain || fewer >= more => None,
                Method::AStar => Some(format!(
                    "A* took no cell whose f is over {cost:.1}: {fewer} nodes, to Dijkstra's {more}."
                )),
                Method::Dijkstra => Some(format!(
                    "With no h, it took each cell whose g is under {cost:.1}: {more} nodes, to A*'s {fewer}."
                )),
                _ => None,
            };
        }
        let next = *self.search.queue(finder, 1).first().filter(|_| self.clock.is_paused)?;
        let Node { g, h, .. } = self.search.node(finder, next)?;
        let least = match method {
            Method::AStar => format!("f is least: g {g:.1} so far + h {h:.1} to go = {:.1}", g + h),
            Method::Dijkstra => format!("g is least: {g:.1} so far. It takes no heed of the goal"),
            Method::Greedy => format!("h is least: {h:.1} to go. It takes no heed of the cost"),
            _ => return None,
        };
        Some(format!("Next is {}, whose {least}.", stage.cell_text(next)))
    }
}

const fn needs_engine(method: Method) -> bool {
    matches!(method, Method::JumpPoints | Method::Hierarchy)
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
        match action {
            Action::Pause if self.search.path().is_some() => {
                (self.target, self.clock.is_paused) = (0, false);
            }
            Action::Pause => self.clock.is_paused ^= true,
            Action::Step(by) => {
                let end = self.search.path().map_or(usize::MAX, |_| self.search.expanded());
                let now = self.target.min(end);
                self.target = now.saturating_add_signed(by as isize);
                self.clock.is_paused = true;
            }
            Action::Finish => self.target = usize::MAX,
            Action::Restart => (self.target, self.clock.is_paused) = (0, true),
            Action::Pace(by) => self.clock.change_speed(by),
            Action::Cycle => self.method = (self.method + 1) % Method::ALL.len(),
            Action::Pick(method) => self.method = method,
            Action::Heuristic => self.query.next_heuristic(),
            Action::Weight(by) => self.query.change_weight(by),
            Action::NextNodeValue => self.value = self.value.next(),
            Action::Pen(pen) => self.pen = Some(pen).filter(|&pen| self.pen != Some(pen)),
            Action::Back if self.pen.is_some() => self.pen = None,
            Action::Sketch(pen) => self.draw_at_cursor(pen, stage),
            Action::Confirm if let Some(pen) = self.pen => self.draw_at_cursor(pen, stage),
            Action::Delete => self.sketch.clear(),
            Action::ApplySketch => self.sketch.keep(stage),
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
            self.draw(stage.geometry().line(last, cell), tile, stage);
            (self.stroke, stage.focus) = (Some((tile, cell)), Focus::Free);
        } else {
            self.query.trip.point(&mut self.holds_start, gesture, cell, stage);
            if gesture == Gesture::Drag {
                self.target = usize::MAX;
            }
        }
        Next::Stay
    }

    fn advance(&mut self, elapsed: Duration, stage: &mut Stage) {
        let area = stage.level().size().area() as f64;
        // The hierarchy expands nodes only along a few cuts, so its pace assumes six lines across
        // the level.
        let nodes =
            if self.search.method() == Method::Hierarchy { 6.0 * area.sqrt() } else { area };
        let rate = (nodes / SECONDS_FOR_ALL).max(MIN_NODES_PER_SECOND);
        self.target = self.target.saturating_add(self.clock.due(elapsed, rate));
    }

    fn is_moving(&self, _: &Stage) -> bool {
        self.is_preparing
            || self.scores.is_pending()
            || self.is_behind()
            || self.search.path().is_none() && !self.clock.is_paused
    }

    fn prepare(&mut self, stage: &mut Stage) {
        self.query.trip.fit(stage);
        let (revisions, method) = (self.update_finder(stage), Method::ALL[self.method]);
        let key = Some(SearchKey { query: self.query.clone(), method: self.method, revisions });
        let is_ready = match &mut self.own_finder {
            _ if !needs_engine(method) => true,
            Some(finder) => finder.prepare_some(PREPARING_PER_FRAME),
            None => stage.sim.navigator_mut().prepare_some(PREPARING_PER_FRAME),
        };
        let is_new = self.search_key != key || self.is_preparing && is_ready;
        self.is_preparing = !is_ready;
        if is_new {
            // Someone who has gone to the end wants to see the next answer too, not its beginning.
            self.target = if self.target == usize::MAX { usize::MAX } else { 0 };
            (self.search, self.search_key) = (self.query.search(method), key);
        }
        if is_new || self.target < self.search.expanded() {
            self.search.restart();
            (self.front, self.awaits_keys) = (self.query.trip.from, stage.has_keys());
        }
        self.want_scores(revisions, method, stage);
        if let Some((_, Some(begun))) = self.scores.get().filter(|_| self.awaits_keys) {
            (self.search, self.awaits_keys) = (begun.clone(), false);
        }
        if !self.awaits_keys {
            self.catch_up(stage);
        }
        stage.needs.subject = Some(self.front);
        let is_cut_off = self.search.path().is_some_and(|it| it.outcome() == Outcome::Unreachable);
        // What the level lets an agent reach says nothing of the sketch.
        if is_cut_off && self.sketch.count() == 0 {
            stage.insights.want_reachable(&stage.sim, self.query.trip.from, self.options.clone());
        }
    }

    fn paint(&self, stage: &Stage, canvas: &mut Canvas) {
        let (finder, theme) = (self.finder(stage), canvas.theme);
        picture::sketch(&self.sketch, canvas);
        if stage.insights.reachable.get().is_some() {
            scene::reachable(stage, canvas);
        } else {
            picture::nodes(&self.search, finder, self.value, canvas);
        }
        let colour = if self.cheaper_cost().is_some() { theme.red } else { theme.amber };
        picture::path(&self.search, finder, self.value, colour, stage, canvas);
        self.query.trip.paint(canvas);
    }

    fn panel(&self, stage: &Stage, panel: &mut Panel) {
        let finder = self.finder(stage);
        let query = &self.query;
        let is_roomy = panel.is_roomy();
        panel::methods(self.scores(), self.method, panel);
        if is_roomy {
            panel.row("");
        }
        let heuristic = format!("h = {}", query.heuristic_name(finder.grid().geometry()));
        panel.action(Action::Heuristic, &heuristic);
        panel.action(Action::Weight(1), &format!("weight {}", query.weight));
        query.trip.panel(panel);
        if is_roomy {
            for (pen, name) in [(Pen::Wall, "draw walls"), (Pen::Mud, "draw mud")] {
                panel.switch(Action::Pen(pen), name, self.pen == Some(pen));
            }
            if self.sketch.count() > 0 {
                panel.action(Action::Delete, "clear the drawing");
                panel.action(Action::ApplySketch, "put it in the level");
            }
            panel.action(Action::NextNodeValue, &format!("large cells show {}", self.value.name()));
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
        let pointed = stage.pointed().map(|cell| self.search.node(finder, cell));
        if let Some(node @ Some(_)) = pointed.filter(|_| !is_roomy) {
            panel::node(node, self.search.method(), panel);
            return panel::queue(stage, &self.search, finder, panel);
        }
        panel::queue(stage, &self.search, finder, panel);
        if let Some(node) = pointed {
            panel::node(node, self.search.method(), panel);
        }
    }

    fn guidance(&self, stage: &Stage) -> String {
        let (wanted, method) = (Method::ALL[self.method], self.search.method());
        if let Some((least, path)) = self.cheaper_cost().zip(self.search.path()) {
            let (cost, why) = (path.cost(), self.query.why_not_cheapest(method));
            return format!("Not the cheapest, {cost:.1} against {least:.1}: {why}.");
        }
        match self.search.path().map(Path::outcome) {
            _ if self.is_preparing => "That method is being prepared. Meanwhile this is A*.",
            _ if method != wanted && !self.query.trip.via().is_empty() => {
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
            _ if let Some(lesson) = self.lesson(stage) => return lesson,
            _ => "Arrows lead back to S, and o is the frontier. Drag S or G. w draws walls.",
        }
        .to_owned()
    }
}
