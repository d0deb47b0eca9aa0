//! Records a run as a *film*: what the page has to draw, and the tick at which each thing changes.

use std::collections::{BTreeMap, HashMap};

use bungalow_core::grid::{Cell, Point};
use bungalow_core::level::{Level, LevelError};
use bungalow_core::sim::{Agent, Ending, Recording, Sim};
use serde::Serialize;

use super::log;
use crate::export::svg::{cells_path, colours, seen_by, tile_colour};

/// The approximate limit in bytes on movement, and separately on the shapes of what guards see.
const MAX_BYTES: usize = 4 << 20;
/// How many ticks pass between two counts of the bytes, since a count goes through every track.
const WEIGH_EVERY: u64 = 50;
const MAX_LINES: usize = 2000;
/// The most ticks in a film: an hour.
const MAX_TICKS: u64 = 3600 * Sim::TICKS_PER_SECOND as u64;
/// The most ticks summed over all agents.
const MAX_AGENT_TICKS: u64 = 20_000_000;

/// A run as the page's script plays it. The first number of each tuple is a tick.
#[derive(Default, Serialize)]
pub(super) struct Film {
    pub(super) ticks: u64,
    tracks: Vec<Track>,
    /// The SVG path of each distinct field of view. A track refers to them by index.
    shapes: Vec<String>,
    /// Where the shots and balls are, in hundredths of a cell.
    missiles: Vec<(u64, Vec<[i32; 2]>)>,
    /// The cells that an edit has changed: their new colour, and an SVG path.
    edits: Vec<(u64, &'static str, String)>,
    log: Vec<(u64, String)>,
}

struct Recorder {
    film: Film,
    /// Each agent's latest track, by its name.
    tracks: HashMap<String, usize>,
    shapes: HashMap<String, usize>,
    shape_bytes: usize,
    /// The bytes of the missiles and the edits.
    other_bytes: usize,
    /// The level as the film last showed it.
    shown: Level,
    /// The navigator's revision for `shown`.
    shown_revision: u64,
    ending: Option<Ending>,
}

impl Film {
    /// Runs a recording for `ticks` ticks. If `may_rest`, it stops early once nothing moves. Adds a
    /// note for anything that a limit leaves out.
    pub(super) fn of(
        recording: &Recording,
        ticks: u64,
        may_rest: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self, LevelError> {
        let mut sim = recording.start()?;
        let mut recorder = Recorder::new(&sim);
        let mut refusal = None;
        let mut cut = None;
        let mut agent_ticks = 0;
        while sim.ticks() < ticks
            && cut.is_none()
            && !(may_rest && sim.ticks() > 0 && sim.is_still())
        {
            if let Err(error) = recording.feed(&mut sim) {
                refusal.get_or_insert((sim.ticks(), error));
            }
            let shape = |level: &Level| (level.size(), level.settings().geometry.cells());
            if shape(sim.navigator().level()) != shape(&recorder.shown) {
                cut = Some("the level's size or its cells change there");
                break;
            }
            let events = sim.tick();
            for line in events.iter().filter_map(|event| log::event(&sim, event)) {
                recorder.log(&sim, line);
            }
            recorder.add_frame(&sim);
            agent_ticks += sim.agents().len() as u64;
            cut = match sim.ticks() {
                tick if tick == ticks => None,
                MAX_TICKS => Some("a page plays an hour at most"),
                _ if agent_ticks > MAX_AGENT_TICKS => {
                    Some("a page plays 20,000,000 ticks of all agents at most")
                }
                tick if tick % WEIGH_EVERY == 0 && recorder.bytes() > MAX_BYTES => {
                    Some("a page holds 4 MiB of movement at most")
                }
                _ => None,
            };
        }
        let mut film = recorder.film;
        film.tracks.iter_mut().for_each(Track::end_leg);
        notes.extend(refusal.map(|(tick, error)| {
            format!("left out what can't be done on this level, first at tick {tick}: {error}")
        }));
        notes.extend(cut.map(|why| format!("the run is cut off at tick {}: {why}", film.ticks)));
        if recorder.shape_bytes > MAX_BYTES {
            notes.push("left out what guards see after the first 4 MiB of it".to_owned());
        }
        if film.log.len() >= MAX_LINES {
            notes.push("left out the log after its first 2,000 lines".to_owned());
        }
        Ok(film)
    }
}

impl Recorder {
    fn new(sim: &Sim) -> Self {
        let mut recorder = Self {
            film: Film::default(),
            tracks: HashMap::new(),
            shapes: HashMap::new(),
            shape_bytes: 0,
            other_bytes: 0,
            shown: sim.navigator().level().clone(),
            shown_revision: sim.navigator().revision(),
            ending: None,
        };
        recorder.add_frame(sim);
        recorder
    }

    fn bytes(&self) -> usize {
        self.other_bytes + self.film.tracks.iter().map(Track::bytes).sum::<usize>()
    }

    fn log(&mut self, sim: &Sim, line: String) {
        if self.film.log.len() < MAX_LINES {
            self.film.log.push((sim.ticks(), line));
        }
    }

    fn add_frame(&mut self, sim: &Sim) {
        let tick = sim.ticks();
        self.film.ticks = tick;
        self.add_edits(sim);
        self.add_agents(sim);
        let geometry = sim.navigator().grid().geometry();
        let missiles = sim.shots().chain(sim.balls()).map(|at| geometry.to_plane(at));
        let missiles: Vec<_> = missiles.map(in_hundredths).collect();
        self.other_bytes += "[1234,1234],".len() * missiles.len();
        push_if_new(&mut self.film.missiles, tick, missiles);
        if let (None, Some(ending)) = (self.ending, sim.ending()) {
            self.film.log.push((tick, log::ending(sim, ending)));
        }
        self.ending = sim.ending();
    }

    fn add_agents(&mut self, sim: &Sim) {
        let tick = sim.ticks();
        let Film { tracks, shapes, .. } = &mut self.film;
        for (agent, colour) in colours(sim) {
            let known =
                self.tracks.get(agent.name()).filter(|&&it| tracks[it].goes_on(agent, tick));
            let index = known.copied().unwrap_or_else(|| {
                self.tracks.insert(agent.name().to_owned(), tracks.len());
                tracks.push(Track::new(agent, colour, tick));
                tracks.len() - 1
            });
            let track = &mut tracks[index];
            track.follow(sim, agent);
            if agent.spec().hunts.is_none() {
                continue;
            }
            let angle = if agent.spec().cone < 360.0 { agent.facing().round() as i32 } else { 0 };
            let look = Some((sim.cell_of(agent), angle, self.shown_revision));
            if std::mem::replace(&mut track.last_look, look) != look {
                let shape = (self.shape_bytes <= MAX_BYTES).then(|| {
                    *self.shapes.entry(seen_by(sim, agent)).or_insert_with_key(|path| {
                        self.shape_bytes += path.len();
                        shapes.push(path.clone());
                        shapes.len() - 1
                    })
                });
                push_if_new(&mut track.sights, tick, shape);
            }
        }
    }

    fn add_edits(&mut self, sim: &Sim) {
        let (level, revision) = (sim.navigator().level(), sim.navigator().revision());
        if revision == self.shown_revision {
            return;
        }
        self.shown_revision = revision;
        let old = std::mem::replace(&mut self.shown, level.clone());
        let mut changed = BTreeMap::<_, Vec<_>>::new();
        let (was, now) = (old.settings(), level.settings());
        let is_same_legend = was.legend == now.legend;
        let width = level.size().width();
        let is_redrawn = |&y: &i32| !is_same_legend || old.plan().row(y) != level.plan().row(y);
        let doors: Vec<_> = was.locked.symmetric_difference(&now.locked).map(|it| it.y).collect();
        let rows = (0..level.size().height()).filter(|y| is_redrawn(y) || doors.contains(y));
        for cell in rows.flat_map(|y| (0..width).map(move |x| Cell::new(x, y))) {
            let colour = tile_colour(level, cell);
            if colour != tile_colour(&old, cell) {
                changed.entry(colour).or_default().push(cell);
            }
        }
        for (colour, cells) in changed {
            let path = cells_path(sim.navigator().grid(), cells);
            self.other_bytes += path.len();
            self.film.edits.push((sim.ticks(), colour, path));
        }
        self.log(sim, "The level was changed".to_owned());
    }
}

/// One agent's part in a film. Each of its lists is in the order of the ticks that begin its items.
#[derive(Serialize)]
struct Track {
    name: String,
    colour: &'static str,
    size: usize,
    is_guard: bool,
    /// Keyframes: the tick, then x and y in hundredths of a cell. Between two, the agent moves
    /// straight at an even speed. Before the first and after the last, it is not in the run.
    places: Vec<(u64, i32, i32)>,
    facings: Vec<(u64, i32)>,
    states: Vec<(u64, String)>,
    /// The agent's field of view, as an index into the film's `shapes`.
    sights: Vec<(u64, Option<usize>)>,
    #[serde(skip)]
    leg: Leg,
    /// The cell, the angle and the level's revision that its sight was last worked out for.
    #[serde(skip)]
    last_look: Option<(Cell, i32, u64)>,
}

/// The straight stretch of movement since a track's last keyframe. Each end is a tick and a
/// position.
#[derive(Clone, Copy)]
struct Leg {
    start: (u64, Point),
    end: (u64, Point),
    /// The velocity in its first tick.
    velocity: Option<Point>,
}

/// A position in hundredths of a cell, as `player.js` expects it.
fn in_hundredths(point: Point) -> [i32; 2] {
    [point.x, point.y].map(|at| (at * 100.0).round() as i32)
}

/// Adds an item if it differs from the last.
fn push_if_new<T: PartialEq>(list: &mut Vec<(u64, T)>, tick: u64, value: T) {
    if list.last().is_none_or(|last| last.1 != value) {
        list.push((tick, value));
    }
}

impl Track {
    /// How far, in cells, the agent may stray from its leg's first velocity before a new keyframe
    /// is needed.
    const SLACK: f64 = 0.02;

    fn new(agent: &Agent, colour: &'static str, tick: u64) -> Self {
        let spec = agent.spec();
        let start = (tick, agent.point());
        let mut track = Self {
            name: spec.name.clone(),
            colour,
            size: spec.size,
            is_guard: spec.hunts.is_some(),
            places: Vec::new(),
            facings: Vec::new(),
            states: Vec::new(),
            sights: Vec::new(),
            leg: Leg { start, end: start, velocity: None },
            last_look: None,
        };
        track.end_leg();
        track
    }

    /// Whether this track can continue with `agent` at `tick`: it has no gap, and the agent is
    /// drawn the same way.
    fn goes_on(&self, agent: &Agent, tick: u64) -> bool {
        self.leg.end.0 + 1 == tick
            && self.size == agent.spec().size
            && self.is_guard == agent.spec().hunts.is_some()
    }

    /// Notes where the agent is, and what it is doing.
    fn follow(&mut self, sim: &Sim, agent: &Agent) {
        let (tick, position) = (sim.ticks(), agent.point());
        let Leg { start, velocity, .. } = self.leg;
        let expected = |velocity: Point| start.1 + velocity * (tick - start.0) as f64;
        if velocity.is_some_and(|it| expected(it).distance(position) > Self::SLACK) {
            self.end_leg();
        }
        if tick > self.leg.end.0 {
            self.leg.velocity.get_or_insert(position - self.leg.end.1);
            self.leg.end = (tick, position);
        }
        if self.is_guard {
            push_if_new(&mut self.facings, tick, agent.facing().round() as i32);
        }
        let keys = sim.navigator().level().settings().legend.key_names(agent.keys());
        let state = keys.fold(agent.state().to_string(), |text, key| text + ", has " + key);
        push_if_new(&mut self.states, tick, state);
    }

    /// Adds a keyframe at the end of the present leg, and starts a new leg there.
    fn end_leg(&mut self) {
        let (tick, point) = self.leg.end;
        let [x, y] = in_hundredths(point);
        self.places.push((tick, x, y));
        self.leg = Leg { start: self.leg.end, end: self.leg.end, velocity: None };
    }

    /// About how many bytes the track takes as JSON.
    fn bytes(&self) -> usize {
        /// Typical lengths of an item in the JSON: a keyframe or a state, and a tick with one number.
        const LONG_ITEM: usize = 16;
        const SHORT_ITEM: usize = 11;
        LONG_ITEM * (self.places.len() + self.states.len())
            + SHORT_ITEM * (self.facings.len() + self.sights.len())
    }
}
