//! The state that all views share: the run, its file, and what the user has chosen.

mod document;
mod editing;
mod files;
mod game;
mod history;
mod insights;
mod layers;
mod log;
mod narration;
mod play;
mod reread;
mod rewinding;
mod rooms;
mod shown;
mod source;
mod survey;
pub(super) mod ticks;
mod timeline;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bungalow::grid::{Cell, Geometry, Keys, Point};
use bungalow::level::{Level, Mode, Place};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::sim::{Agent, Command, Recording, Sim};

pub(super) use self::document::{Document, blank_level, sentence};
pub(super) use self::files::{SaveError, UnsavedEdits};
use self::history::History;
use self::insights::on_copy;
pub(super) use self::insights::{BRIEF_WAIT, Derived, Insights};
use self::layers::Layers;
pub(super) use self::layers::{Layer, has_cone};
pub(super) use self::log::{Entry, Message, Tone};
pub(super) use self::play::{Fog, Play};
use self::reread::{Occasion, Reread};
pub(super) use self::rewinding::Keep;
use self::shown::Shown;
pub(super) use self::shown::{Exit, Leads};
use self::survey::{Fairness, Survey};
pub(super) use self::ticks::Clock;
pub(super) use self::timeline::Past;
use self::timeline::Timeline;
use super::action::Action;
use super::paint::Camera;
use crate::store::Origin;

/// How many cells of the chosen agent's trail are kept.
pub(super) const TRAIL: usize = 14;
/// How many cells the cursor dashes.
const DASH: i32 = 5;
/// The most cells of a level that is checked, playtested and prepared without being asked.
pub(super) const SMALL_LEVEL: usize = 256 * 256;
/// The most that running ticks may hold up a frame.
const TICKING_TIME: Duration = Duration::from_millis(40);

/// What the camera keeps in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Focus {
    #[default]
    Agent,
    Cursor,
    /// Nothing: the user has scrolled, or is working with the mouse.
    Free,
}

pub(super) struct Stage {
    /// The run as it is shown. All that changes it goes through the timeline.
    pub(super) sim: Sim,
    pub(super) timeline: Timeline,
    /// The last run before this one in which anything was done, and its map.
    earlier_run: Option<(Origin, Recording)>,
    /// While an earlier moment is shown.
    pub(super) past: Option<Past>,
    pub(super) seed: u64,
    pub(super) document: Document,
    history: History,
    rereading: Derived<Occasion, Reread>,
    pub(super) clock: Clock,
    pub(super) insights: Insights,
    pub(super) fairness: Fairness,
    pub(super) play: Play,
    pub(super) layers: Layers,
    pub(super) camera: Camera,
    pub(super) shown: Shown,
    /// Whether the sidebar has room for more than was asked for.
    pub(super) has_room: bool,
    pub(super) focus: Focus,
    /// The agent that takes orders.
    chosen: usize,
    /// The mode that it is to take once the rooms are found.
    pub(super) awaited_mode: Option<Mode>,
    /// Where it has been, the newest cell first.
    pub(super) trail: VecDeque<Cell>,
    /// The cursor is hidden until it is first moved.
    pub(super) cursor: Option<Cell>,
    /// The cell under the mouse, if that was used last.
    pub(super) hover: Option<Cell>,
    pub(super) message: Option<Message>,
    /// Which of the map's captions is shown. Past the last, none is.
    pub(super) caption: usize,
}

impl Stage {
    pub(super) fn new(document: Document, navigator: Navigator, seed: u64) -> Self {
        let sim = Sim::new(navigator, seed);
        let mut stage = Self {
            chosen: sim.lead(),
            layers: Layers::new(&sim),
            play: Play::new(&sim.agents()[sim.lead()]),
            timeline: Timeline::new(&sim, seed),
            earlier_run: None,
            past: None,
            sim,
            seed,
            document,
            history: History::default(),
            rereading: Derived::default(),
            clock: Clock::default(),
            insights: Insights::default(),
            fairness: Fairness::default(),
            camera: Camera::default(),
            shown: Shown::default(),
            has_room: false,
            focus: Focus::Agent,
            awaited_mode: None,
            trail: VecDeque::new(),
            cursor: None,
            hover: None,
            message: None,
            caption: 0,
        };
        stage.follow_focus();
        if !matches!(stage.document.origin, Origin::Bundled(_)) {
            stage.say(stage.document.notes().join(" "));
        }
        stage
    }

    pub(super) const fn navigator(&self) -> &Navigator {
        self.sim.navigator()
    }

    pub(super) const fn board(&self) -> Geometry {
        self.navigator().grid().geometry()
    }

    pub(super) const fn level(&self) -> &Level {
        self.navigator().level()
    }

    /// The level to save. It differs from the one on show only while that is of the past.
    pub(super) fn authored(&self) -> &Level {
        self.past.as_ref().map_or(&self.sim, |past| &past.present).navigator().level()
    }

    pub(super) const fn chosen(&self) -> usize {
        self.chosen
    }

    pub(super) fn agent(&self) -> &Agent {
        &self.sim.agents()[self.chosen]
    }

    /// How the chosen agent moves.
    pub(super) fn route_options(&self) -> RouteOptions {
        self.sim.route_options(self.agent())
    }

    pub(super) fn agent_named(&self, name: &str) -> Option<&Agent> {
        Some(&self.sim.agents()[self.sim.agent_named(name)?])
    }

    pub(super) fn agent_cell(&self) -> Cell {
        self.sim.cell_of(self.agent())
    }

    /// The cell of the chosen agent's goal.
    pub(super) fn goal_cell(&self) -> Option<Cell> {
        self.navigator().locate(self.agent().goal()?).ok()
    }

    /// Whether a cell is floor or a door, locked or not.
    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        self.level().tile(cell).with_lock(false).is_walkable()
    }

    pub(super) fn has_keys(&self) -> bool {
        self.level().settings().legend.key_names(Keys::ALL).next().is_some()
    }

    /// Hides the cursor, and keeps the chosen agent in view.
    pub(super) const fn focus_on_agent(&mut self) {
        (self.cursor, self.focus) = (None, Focus::Agent);
    }

    pub(super) fn choose(&mut self, agent: usize) {
        let agent = agent.min(self.sim.agents().len() - 1);
        if std::mem::replace(&mut self.chosen, agent) != agent {
            self.trail.clear();
            (self.play, self.awaited_mode) = (Play::new(self.agent()), None);
        }
    }

    /// The agent that is drawn on a cell; of several, the chosen one.
    pub(super) fn agent_at(&self, cell: Cell) -> Option<usize> {
        let is_there = |agent: &Agent| covers(agent, cell);
        is_there(self.agent())
            .then_some(self.chosen)
            .or_else(|| self.sim.agents().iter().position(is_there))
    }

    /// The cursor's cell. While it is hidden, it is on the chosen agent.
    pub(super) fn cursor_cell(&self) -> Cell {
        self.cursor.unwrap_or_else(|| self.agent_cell())
    }

    pub(super) fn put_cursor(&mut self, cell: Cell, focus: Focus) {
        (self.cursor, self.hover, self.focus) = (Some(self.bounds().clamp(cell)), None, focus);
    }

    pub(super) fn move_cursor(&mut self, action: Action) {
        let (dx, dy, steps) = match action {
            Action::Move(dx, dy) => (dx, dy, 1),
            Action::Dash(dx, dy) => (dx, dy, DASH),
            _ => return,
        };
        let cell =
            (0..steps).fold(self.cursor_cell(), |cell, _| self.board().towards(cell, dx, dy));
        self.put_cursor(cell, Focus::Cursor);
    }

    /// The cell that the user is pointing at, by mouse or by cursor.
    pub(super) fn pointed(&self) -> Option<Cell> {
        self.hover.or(self.cursor)
    }

    pub(super) fn focus_point(&self) -> Option<Point> {
        match self.focus {
            Focus::Agent => Some(self.agent().position()),
            Focus::Cursor => Some(self.cursor_cell().into()),
            Focus::Free => None,
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.agent().mode() == Mode::Player && !self.play.is_looking
    }

    /// The fog, while there is a player for it to hide things from.
    pub(super) fn fog(&self) -> Option<&Fog> {
        self.play
            .fog
            .as_ref()
            .filter(|_| self.agent().mode() == Mode::Player && self.play.is_in_view)
    }

    /// Whether what moves on a cell is to be drawn.
    pub(super) fn is_in_sight(&self, cell: Cell) -> bool {
        self.fog().is_none_or(|fog| fog.sees(cell))
    }

    /// The place that an action names, or else a message that there is none.
    pub(super) fn destination(&mut self, action: Action) -> Option<Place> {
        let index = match action {
            Action::GoTo(cell) => return Some(self.place_at(cell)),
            Action::Room(index) => index,
            _ => return None,
        };
        if self.game().is_some() {
            let place = self.shown.keyed.get(index).map(|place| self.place_at(place.cell));
            if place.is_none() {
                self.warn(format!("No place has the key {} here. g lists them all.", index + 1));
            }
            return place;
        }
        let rooms = self.navigator().rooms();
        let place = rooms.get(index).map(|room| Place::Room(room.name.clone()));
        match rooms.len() {
            _ if place.is_some() => {}
            0 => self.warn("This level has no rooms. Click a cell, or name a room in the editor."),
            count => self.warn(format!("There is no room {}: the last is {count}.", index + 1)),
        }
        place
    }

    /// After the last caption there is none, and after that the first again.
    pub(super) fn turn_caption(&mut self, by: i32) {
        match self.level().settings().captions.len() {
            0 => self.say("This map has no captions."),
            count => {
                let next = self.caption.min(count) as i32 + by;
                self.caption = next.max(0) as usize % (count + 1);
            }
        }
    }

    /// Gives a command, and says why if it is refused.
    pub(super) fn command(&mut self, command: Command) -> bool {
        self.timeline
            .command(&mut self.sim, command)
            .map_err(|error| self.warn(format!("That can't be done: {error}.")))
            .is_ok()
    }

    pub(super) fn restart(&mut self) {
        self.remember_run();
        self.sim.restart();
        self.timeline = Timeline::new(&self.sim, self.seed);
        self.chosen = self.chosen.min(self.sim.agents().len() - 1);
        self.trail.clear();
        self.play.restart();
        self.focus = Focus::Agent;
    }

    pub(super) fn is_moving(&self) -> bool {
        let sways = || {
            self.level()
                .settings()
                .waypoints
                .iter()
                .any(|spec| spec.sway_x.or(spec.sway_y).is_some())
        };
        let waits_for_player =
            self.agent().mode() == Mode::Player && self.play.is_waiting(&self.sim, self.agent());
        !self.clock.is_paused
            && !waits_for_player
            && (!self.sim.is_still() || self.play.run.is_some() || sways())
    }

    /// Runs the ticks that are due. If they are too slow to keep up, time slows and the keys don't.
    pub(super) fn run(&mut self, elapsed: Duration) {
        if self.is_run_waiting_for_rooms() {
            return;
        }
        let (due, began) = (self.clock.due(elapsed, Sim::TICKS_PER_SECOND.into()), Instant::now());
        for _ in 0..due {
            if !self.is_moving() || began.elapsed() > TICKING_TIME {
                break;
            }
            self.tick();
        }
    }

    pub(super) fn tick(&mut self) {
        if let Some(step) = self.play.next_step(&self.sim, self.chosen)
            && self.timeline.command(&mut self.sim, step).is_err()
        {
            self.play.run = None;
        }
        self.timeline.tick(&mut self.sim).iter().for_each(|event| self.narrate(event));
        match self.sim.ending() {
            Some(ending) if ending.player == self.chosen => self.play.run = None,
            Some(_) => _ = self.command(Command::PlayOn),
            None => {}
        }
        self.play.look(&self.sim, self.chosen);
        self.extend_trail();
    }

    fn extend_trail(&mut self) {
        let cell = self.agent_cell();
        if self.trail.front() != Some(&cell) {
            self.trail.truncate(TRAIL - 1);
            self.trail.push_front(cell);
        }
    }

    /// The index of the first portal that is not a door or an edge of a game's own.
    pub(crate) fn first_own_portal(&self) -> usize {
        self.level().game().map_or(0, bungalow::level::Game::portal_count)
    }

    /// Each of the author's portals that has an end on a cell, with its other end and whether it
    /// leads there.
    pub(crate) fn portals_at(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell, bool)> {
        self.portal_ends(cell, self.first_own_portal())
    }

    fn portal_ends(&self, cell: Cell, first: usize) -> impl Iterator<Item = (usize, Cell, bool)> {
        let portals = self.navigator().grid().portals().iter().enumerate().skip(first);
        portals.filter_map(move |(index, portal)| match portal.ends() {
            (from, to) if from == cell => Some((index, to, true)),
            (from, to) if to == cell => Some((index, from, !portal.is_one_way())),
            _ => None,
        })
    }

    /// The portals that can be taken from a cell, a game's own included, with where they lead.
    pub(crate) fn portals_from(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        self.portal_ends(cell, 0).filter(|it| it.2).map(|(index, to, _)| (index, to))
    }

    pub(crate) fn portal_name(&self, index: usize) -> &str {
        let usual = if index < self.first_own_portal() { "door" } else { "portal" };
        self.level().settings().portals[index].name.as_deref().unwrap_or(usual)
    }

    pub(crate) fn is_winnable(&self) -> bool {
        survey::is_winnable(self.authored())
    }

    /// Has the level surveyed aside if it has changed, and takes in a survey that is finished.
    pub(crate) fn want_survey(&mut self) {
        if self.fairness.is_current || self.past.is_some() {
            return;
        }
        let is_small = self.level().size().area() <= SMALL_LEVEL;
        let has_rooms = is_small && self.game().is_none();
        let is_asked = self.fairness.is_ghost_awaited || self.layers.has(Layer::Exposure);
        if !(is_small || is_asked && self.is_winnable()) {
            self.fairness = Fairness::default();
            return;
        }
        let (seed, job) = (self.seed, &mut self.insights.survey);
        let (navigator, work) = (self.sim.navigator(), move |navigator: &mut Navigator| {
            Arc::new(Survey::new(navigator, seed, has_rooms))
        });
        job.want_within(Duration::ZERO, navigator, seed, || on_copy(navigator, work));
        let Some(new) = job.get().cloned() else { return };
        self.fairness.is_current = true;
        if let Some(old) = self.fairness.latest.replace(Arc::clone(&new)) {
            for change in new.changes_since(&old) {
                self.add_remark(&change);
            }
            let is_spoilt = old.unseen() == Some(true) && new.unseen() != Some(true);
            if let Some(message) = self.message.as_mut().filter(|_| is_spoilt) {
                message.tone = Tone::Bad;
            }
        }
    }
}

/// Whether an agent is drawn on a cell. A big one is on several.
fn covers(agent: &Agent, cell: Cell) -> bool {
    let (corner, sides) = (agent.position().cell(), 0..agent.spec().size as i32);
    sides.contains(&(cell.x - corner.x)) && sides.contains(&(cell.y - corner.y))
}
