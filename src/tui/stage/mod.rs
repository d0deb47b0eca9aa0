//! The state that all views share: the run, its file, and what the user has chosen.

mod document;
mod editing;
mod game;
mod insights;
mod layers;
mod log;
mod narration;
mod play;
mod reloading;
mod rewinding;
mod running;
mod saving;
mod shown;
mod survey;
pub(super) mod ticks;
mod timeline;

use std::collections::VecDeque;

use bungalow::formats::ReadError;
use bungalow::grid::{Area, Cell, Geometry, Grid, Keys, Point};
use bungalow::level::{Game, Level, Mode, Place, Settings};
use bungalow::navigator::{Navigator, RouteOptions};
use bungalow::sim::{Agent, Recording, Sim};
use bungalow::waypoints::WaypointId;

pub(super) use self::document::{Document, blank_level, sentence};
use self::document::{History, Reread, RereadKey};
use self::insights::Job;
pub(super) use self::insights::{
    AnyDerived, BRIEF_WAIT, Derived, Insights, RouteQuery, TableRow, finder_for,
};
use self::layers::Layers;
pub(super) use self::layers::{Layer, has_cone};
pub(super) use self::log::{LogEntry, Tone};
pub(super) use self::play::{Fog, Play};
pub(super) use self::rewinding::KeptLevel;
pub(super) use self::saving::{SaveError, UnsavedEdits};
use self::shown::ShownMap;
pub(super) use self::shown::{Exit, Leads};
use self::survey::Fairness;
pub(super) use self::survey::costs_within;
pub(super) use self::ticks::Clock;
use self::timeline::{Past, Timeline};
use super::action::Action;
use super::paint::Camera;
use crate::store::Origin;

/// How many cells of the chosen agent's trail are kept.
pub(super) const TRAIL_LENGTH: usize = 14;
/// How many cells the cursor moves with Shift.
const CURSOR_DASH_CELLS: i32 = 5;
/// A level of up to this many cells is checked, playtested and prepared without the user asking.
pub(super) const SMALL_LEVEL_CELLS: usize = 256 * 256;

/// What the camera keeps in view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Focus {
    #[default]
    Agent,
    Cursor,
    /// Nothing: the user has scrolled, or is working with the mouse.
    Free,
}

/// What the top view needs of the stage. It is reset for each frame, and set in the view's
/// `prepare`.
#[derive(Default)]
pub(super) struct ViewNeeds {
    /// A cell to keep in view in place of the chosen agent.
    pub(super) subject: Option<Cell>,
    /// Whether found rooms and waypoints are shown, even on a level that has places of its own.
    pub(super) graph: bool,
    /// Whether a player's fog hides things. It does not in the editor, the inspector and the other
    /// views.
    pub(super) fog: bool,
}

/// What the message line says. It stays until the next command.
#[derive(Clone, Debug)]
pub(super) struct Message {
    pub(super) text: String,
    pub(super) tone: Tone,
    /// Whether the message is about an agent other than the chosen one, so that any new event may
    /// replace it.
    is_about_another: bool,
}

/// A portal as seen from one of its two ends.
#[derive(Clone, Copy)]
pub(super) struct PortalEnd {
    /// The portal's index among the level's portals.
    pub(super) index: usize,
    pub(super) other_end: Cell,
    /// Whether the portal can be taken from this end. False at the exit of a one-way portal.
    pub(super) is_entrance: bool,
}

/// What is left to do once a plan has been made on another thread.
type Continuation = Box<dyn FnOnce(&mut Stage) + Send>;

/// The state that all views share. Its methods are spread over this folder's files, by topic.
pub(super) struct Stage {
    /// The run as it is shown. All that changes it goes through the timeline.
    pub(super) sim: Sim,
    pub(super) timeline: Timeline,
    /// The latest earlier run that had any input, and its map. `--record` writes it if the present
    /// run has none.
    earlier_run: Option<(Origin, Recording)>,
    /// The present, set aside while an earlier moment, a recording or the ghost is shown.
    pub(super) past: Option<Past>,
    pub(super) document: Document,
    history: History,
    rereading: Derived<RereadKey, Result<Reread, ReadError>>,
    /// A command or a first tick that is being planned on another thread. The run stands still
    /// meanwhile.
    planning: Option<Job<Continuation>>,
    /// The actions that have been put off until something is worked out, the oldest first.
    pub(super) deferred: VecDeque<Action>,
    pub(super) needs: ViewNeeds,
    pub(super) clock: Clock,
    pub(super) insights: Insights,
    pub(super) fairness: Fairness,
    pub(super) play: Play,
    pub(super) layers: Layers,
    pub(super) camera: Camera,
    pub(super) shown: ShownMap,
    /// Whether the sidebar is large enough to show optional extras.
    pub(super) has_roomy_sidebar: bool,
    pub(super) focus: Focus,
    /// The agent that takes orders.
    chosen: usize,
    /// The start and goal of the last trip that the user asked for. The inspector and the
    /// comparison open on it.
    pub(super) last_trip: Option<(Cell, Cell)>,
    /// The cells where the chosen agent has been, the newest first.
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
            document,
            history: History::default(),
            rereading: Derived::default(),
            planning: None,
            deferred: VecDeque::new(),
            needs: ViewNeeds::default(),
            clock: Clock::default(),
            insights: Insights::default(),
            fairness: Fairness::default(),
            camera: Camera::default(),
            shown: ShownMap::default(),
            has_roomy_sidebar: false,
            focus: Focus::Agent,
            last_trip: None,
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

    pub(super) const fn grid(&self) -> &Grid {
        self.navigator().grid()
    }

    /// Where a waypoint of the level on show is now.
    pub(super) fn waypoint_position(&self, id: WaypointId) -> Point {
        self.sim.waypoint_position(id).unwrap_or_default()
    }

    pub(super) const fn geometry(&self) -> Geometry {
        self.grid().geometry()
    }

    pub(super) fn is_hex(&self) -> bool {
        self.geometry().cells().is_hex()
    }

    pub(super) fn seed(&self) -> u64 {
        self.timeline.recording().seed()
    }

    pub(super) const fn settings(&self) -> &Settings {
        self.level().settings()
    }

    pub(super) fn locate(&self, place: impl Into<Place>) -> Option<Cell> {
        self.navigator().locate(place).ok()
    }

    pub(super) const fn level(&self) -> &Level {
        self.navigator().level()
    }

    /// The level as it is now, which is the one to save. It differs from [`level`](Self::level)
    /// only while the past is shown.
    pub(super) fn present_level(&self) -> &Level {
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
        self.locate(self.agent().goal()?)
    }

    /// Whether a cell is floor or a door, locked or not.
    pub(super) fn is_floor(&self, cell: Cell) -> bool {
        self.level().tile(cell).with_lock(false).is_walkable()
    }

    /// The names of all the level's keys.
    pub(super) fn key_names(&self) -> impl Iterator<Item = &str> {
        self.settings().legend.key_names(Keys::ALL)
    }

    pub(super) fn has_keys(&self) -> bool {
        self.key_names().next().is_some()
    }

    /// Hides the cursor, and keeps the chosen agent in view.
    pub(super) const fn focus_on_agent(&mut self) {
        (self.cursor, self.focus) = (None, Focus::Agent);
    }

    pub(super) fn choose(&mut self, agent: usize) {
        self.finish_planning();
        let agent = agent.min(self.sim.agents().len() - 1);
        if std::mem::replace(&mut self.chosen, agent) != agent {
            self.trail.clear();
            (self.play, self.last_trip) = (Play::new(self.agent()), None);
        }
    }

    /// The agent that is drawn on a cell; of several, the chosen one.
    pub(super) fn agent_at(&self, cell: Cell) -> Option<usize> {
        let is_there = |agent: &Agent| body_of(agent).contains(cell);
        if is_there(self.agent()) {
            return Some(self.chosen);
        }
        self.sim.agents().iter().position(is_there)
    }

    /// The cursor's cell. While it is hidden, it is on the view's subject or the chosen agent.
    pub(super) fn cursor_cell(&self) -> Cell {
        self.cursor.or(self.needs.subject).unwrap_or_else(|| self.agent_cell())
    }

    pub(super) fn put_cursor(&mut self, cell: Cell, focus: Focus) {
        self.cursor = Some(self.bounds().clamp(cell));
        self.hover = None;
        self.focus = focus;
    }

    pub(super) fn move_cursor(&mut self, action: Action) {
        let (dx, dy, steps) = match action {
            Action::Move(dx, dy) => (dx, dy, 1),
            Action::Dash(dx, dy) => (dx, dy, CURSOR_DASH_CELLS),
            _ => return,
        };
        let cell =
            (0..steps).fold(self.cursor_cell(), |cell, _| self.geometry().towards(cell, dx, dy));
        self.put_cursor(cell, Focus::Cursor);
    }

    /// The cell that the user is pointing at, by mouse or by cursor.
    pub(super) fn pointed(&self) -> Option<Cell> {
        self.hover.or(self.cursor)
    }

    pub(super) fn focus_point(&self) -> Option<Point> {
        match self.focus {
            Focus::Agent => Some(self.needs.subject.map_or(self.agent().position(), Point::from)),
            Focus::Cursor => Some(self.cursor_cell().into()),
            Focus::Free => None,
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        self.agent().mode() == Mode::Player && !self.play.is_looking
    }

    /// The fog, while there is a player for it to hide things from.
    pub(super) fn fog(&self) -> Option<&Fog> {
        self.play.fog.as_ref().filter(|_| self.agent().mode() == Mode::Player && self.needs.fog)
    }

    /// Whether what moves on a cell is to be drawn.
    pub(super) fn is_in_sight(&self, cell: Cell) -> bool {
        self.fog().is_none_or(|fog| fog.sees(cell))
    }

    /// Whether a cell's ground is to be drawn.
    pub(super) fn is_explored(&self, cell: Cell) -> bool {
        self.fog().is_none_or(|fog| fog.remembers(cell))
    }

    /// The place that a `Room` or `GoTo` action names. If there is no such place, it warns the
    /// user.
    pub(super) fn destination(&mut self, action: Action) -> Option<Place> {
        let index = match action {
            Action::GoTo(cell) => return Some(self.place_at(cell)),
            Action::Room(index) => index,
            _ => return None,
        };
        if self.has_places() {
            let place = self.shown.numbered.get(index).map(|place| self.place_at(place.cell));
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

    /// Moves to the next caption or the one before. After the last, none is shown, and then the
    /// first again.
    pub(super) fn turn_caption(&mut self, by: i32) {
        match self.settings().captions.len() {
            0 => self.say("This map has no captions."),
            count => {
                let next = self.caption.min(count) as i32 + by;
                self.caption = next.max(0) as usize % (count + 1);
            }
        }
    }

    /// The index of the first portal that is not a door or an edge of a game's own.
    pub(crate) fn first_own_portal(&self) -> usize {
        self.level().game().map_or(0, Game::portal_count)
    }

    /// The ends on `cell` of the author's portals, which leaves out a game's own doors and edges.
    pub(crate) fn portals_at(&self, cell: Cell) -> impl Iterator<Item = PortalEnd> {
        self.portal_ends(cell, self.first_own_portal())
    }

    fn portal_ends(&self, cell: Cell, first: usize) -> impl Iterator<Item = PortalEnd> {
        let portals = self.grid().portals().iter().enumerate().skip(first);
        portals.filter_map(move |(index, portal)| match portal.ends() {
            (from, to) if from == cell => {
                Some(PortalEnd { index, other_end: to, is_entrance: true })
            }
            (from, to) if to == cell => {
                Some(PortalEnd { index, other_end: from, is_entrance: !portal.is_one_way() })
            }
            _ => None,
        })
    }

    /// The portals that can be taken from a cell, a game's own included, with where they lead.
    pub(crate) fn portals_from(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        self.portal_ends(cell, 0)
            .filter(|end| end.is_entrance)
            .map(|end| (end.index, end.other_end))
    }

    pub(crate) fn portal_name(&self, index: usize) -> &str {
        let usual = if index < self.first_own_portal() { "door" } else { "portal" };
        self.settings().portals[index].name.as_deref().unwrap_or(usual)
    }

    /// Whether the level has a player with a goal, and so can be playtested.
    pub(crate) fn is_winnable(&self) -> bool {
        survey::is_winnable(self.present_level())
    }
}

/// The cells that an agent is drawn on.
pub(super) fn body_of(agent: &Agent) -> Area {
    let (corner, rest) = (agent.position().cell(), agent.spec().size as i32 - 1);
    Area::between(corner, corner.offset(rest, rest))
}
