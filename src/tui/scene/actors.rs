//! What moves: agents, their routes, shots and balls.

use std::collections::BTreeSet;

use bungalow::grid::{Area, Cell, Keys, Point};
use bungalow::level::Mode;
use bungalow::sim::{Agent, State};
use ratatui::style::{Color, Style};

use crate::tui::markers::{Marker, markers};
use crate::tui::paint::{Canvas, mix};
use crate::tui::stage::{Stage, TRAIL_LENGTH, body_of};

/// A route is cut off after this many points.
const MAX_ROUTE_POINTS: usize = 20_000;

/// A portal or a key that a route takes.
#[derive(Clone, Copy)]
pub(crate) enum Milestone {
    Portal(Cell, Cell),
    Key(Cell, Keys),
}

/// A route's points, each with whether it is reached through a portal.
#[derive(Default)]
pub(crate) struct RouteLine(Vec<(Point, bool)>);

impl RouteLine {
    /// Makes a line from a route's points. `portals` has the sorted indices of the points that are
    /// left through a portal.
    pub(crate) fn new(points: impl Iterator<Item = impl Into<Point>>, portals: &[usize]) -> Self {
        let follows_portal = |at: usize| at > 0 && portals.binary_search(&(at - 1)).is_ok();
        let points = points.map(Into::into).zip((0..MAX_ROUTE_POINTS).map(follows_portal));
        Self(points.collect())
    }

    pub(crate) fn ahead_of(agent: &Agent) -> Self {
        Self([(agent.position(), false)].into_iter().chain(agent.legs_ahead()).collect())
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, glyph: char, colour: Color) {
        for &[(from, _), (to, is_by_portal)] in self.0.array_windows() {
            if !is_by_portal {
                canvas.leg(from, to, glyph, colour);
            }
        }
    }

    /// The cells where the route comes out of portals.
    pub(crate) fn landings(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().filter(|&&(_, is_by_portal)| is_by_portal).map(|(point, _)| point.cell())
    }

    /// The portals and new keys along the route, in order, for an agent that starts with the keys
    /// `held`.
    pub(crate) fn milestones(&self, stage: &Stage, mut held: Keys) -> Vec<Milestone> {
        let legend = &stage.settings().legend;
        let mut milestones = Vec::new();
        let has_keys = legend.key_names(Keys::ALL - held).next().is_some();
        for &[(from, _), (to, is_by_portal)] in self.0.array_windows() {
            let (from, to) = (from.cell(), to.cell());
            if is_by_portal {
                milestones.push(Milestone::Portal(from, to));
            }
            let leg = stage.geometry().line(if is_by_portal { to } else { from }, to);
            for cell in leg.take_while(|_| has_keys) {
                let new = stage.grid().tile(cell).gives() - held;
                held |= new;
                milestones.extend(new.numbers().map(|it| Milestone::Key(cell, Keys::one(it))));
            }
        }
        milestones
    }

    /// The cells of the route's [milestones](Self::milestones), whose signs are to be highlighted.
    pub(crate) fn signs_used(&self, stage: &Stage, held: Keys) -> Vec<Cell> {
        let cells = |milestone| match milestone {
            Milestone::Portal(from, to) => [from, to],
            Milestone::Key(cell, _) => [cell; 2],
        };
        self.milestones(stage, held).into_iter().flat_map(cells).collect()
    }
}

/// The chosen agent's trail, the light about it, and its way ahead.
pub(crate) fn route(stage: &Stage, way: &RouteLine, canvas: &mut Canvas) {
    let agent = stage.agent();
    let theme = canvas.theme;
    let here = stage.agent_cell();
    for (age, &cell) in stage.trail.iter().enumerate().skip(1) {
        let strength = 1.0 - age as f64 / TRAIL_LENGTH as f64;
        if theme.has_few_shades {
            canvas.dot(cell, '·', mix(theme.floor, theme.amber, strength));
        } else if canvas.is_detailed() {
            canvas.dot(cell, '·', mix(theme.floor, theme.amber, 0.7 * strength));
        } else {
            canvas.tint(cell, theme.amber, 0.22 * strength, ' ');
        }
    }
    // Among hexagons, the light would hide their shapes.
    if !theme.has_few_shades && !canvas.is_overview() && !stage.is_hex() {
        let about = Area::from(here).grown(3).cells();
        for cell in about.filter(|&it| stage.grid().can_walk(here, it)) {
            canvas.light(cell, theme.amber, |place| 0.11 - 0.033 * agent.point().distance(place));
        }
    }
    if agent.mode() != Mode::Player || agent.ahead().nth(2).is_some() {
        way.paint(canvas, '•', theme.amber);
    }
    for place in agent.via().iter().filter_map(|place| stage.locate(place)) {
        beacon(stage, canvas, place);
        canvas.text(place, "○", theme.amber);
    }
    if let Some(goal) = stage.goal_cell().filter(|_| agent.state() != State::Arrived) {
        beacon(stage, canvas, goal);
        let style =
            if canvas.is_overview() { theme.badge(theme.amber) } else { theme.amber.into() };
        canvas.text(goal, "◎", style);
    }
}

/// Shades the cells that can be reached, if a view has requested them to explain an unreachable
/// goal.
pub(crate) fn reachable(stage: &Stage, canvas: &mut Canvas) {
    let (Some(reach), theme) = (stage.insights.reachable.get(), canvas.theme) else { return };
    for cell in canvas.cells().filter(|&cell| reach.contains(cell)) {
        canvas.tint(cell, theme.green, 0.2, '░');
    }
}

pub(crate) fn agents(stage: &Stage, canvas: &mut Canvas) {
    let (all, theme) = (stage.sim.agents(), canvas.theme);
    let markers = markers(stage, &theme);
    // The chosen one comes last, and so on top.
    for index in (0..all.len()).filter(|&index| index != stage.chosen()).chain([stage.chosen()]) {
        let (agent, is_chosen) = (&all[index], index == stage.chosen());
        let (position, is_big) = (agent.position(), agent.spec().size > 1);
        if !is_big && !canvas.shows(position) || !stage.is_in_sight(stage.sim.cell_of(agent)) {
            continue;
        }
        let marker = markers[index];
        for cell in body_of(agent).cells().filter(|_| is_big) {
            canvas.tint(cell, marker.colour, 0.35, '▒');
        }
        if canvas.is_large() {
            if is_chosen || marker.is_lit {
                let colour = if marker.is_lit { marker.colour } else { theme.amber };
                glow(stage, canvas, position, colour, 0.45);
            }
            token(canvas, position, marker, is_chosen);
        } else if canvas.is_overview() && !is_chosen {
            canvas.dot(position.cell(), marker.letter, marker.colour);
        } else {
            let Marker { letter, sign, .. } = marker;
            let text = match (canvas.columns(), sign) {
                (1, _) if is_chosen || sign.is_empty() => letter.to_string(),
                (1, _) => sign.to_owned(),
                (_, "") if position.x.fract() == 0.0 => format!("{letter} "),
                _ => format!("{letter}{sign}"),
            };
            let marker = Marker { is_lit: marker.is_lit || canvas.is_overview(), ..marker };
            canvas.write_legibly(canvas.camera.project(position), &text, marker.style(&theme));
        }
    }
    let crowd = all.iter().filter(|agent| agent.mode() == Mode::Crowd);
    let trouble = crowd.chain([stage.agent()]).filter_map(|agent| agent.reason()?.cell());
    for cell in trouble.collect::<BTreeSet<_>>() {
        canvas.tint(cell, theme.red, 0.45, '×');
    }
}

/// Draws an agent among large cells, as its letter on a token like a board game's. It moves a
/// column at a time.
fn token(canvas: &mut Canvas, position: Point, marker: Marker, is_chosen: bool) {
    let (theme, (column, row)) = (canvas.theme, canvas.camera.project(position));
    let Marker { letter, colour, sign, .. } = marker;
    let is_counter = letter != '●' || is_chosen;
    let (left, right) = match (theme.has_pixels(), is_chosen) {
        (false, true) => ("[", "]"),
        (false, false) => ("(", ")"),
        (true, _) => ("▐", "▌"),
    };
    if is_counter {
        canvas.write((column - 1, row), left, colour);
        canvas.write((column + 1, row), right, colour);
    }
    let is_lit = if theme.has_pixels() { is_counter } else { is_chosen || marker.is_lit };
    canvas.write((column, row), &letter.to_string(), Marker { is_lit, ..marker }.style(&theme));
    canvas.write((column + 1 + i32::from(is_counter), row), sign, Style::new().fg(colour).bold());
}

/// Draws a glow on the floor, which has `strength` at `centre` and fades out a little over a cell
/// away.
fn glow(stage: &Stage, canvas: &mut Canvas, centre: Point, colour: Color, strength: f64) {
    let about = Area::from(centre.cell()).grown(1).cells();
    let centre = stage.geometry().to_plane(centre);
    for cell in about.filter(|&cell| stage.grid().is_walkable(cell)) {
        canvas.light(cell, colour, |place| strength * (1.0 - centre.distance(place) / 1.15));
    }
}

/// Highlights the chosen agent's goal or one of its via places.
fn beacon(stage: &Stage, canvas: &mut Canvas, cell: Cell) {
    if canvas.is_detailed() {
        glow(stage, canvas, cell.into(), canvas.theme.amber, 0.5);
    } else {
        canvas.tint(cell, canvas.theme.amber, 0.35, ' ');
    }
}

pub(crate) fn projectiles(stage: &Stage, canvas: &mut Canvas) {
    let theme = canvas.theme;
    let is_seen = |point: &Point| stage.is_in_sight(point.cell());
    for ball in stage.sim.balls().filter(is_seen) {
        canvas.text(ball, "o", Style::new().fg(theme.green).bold());
    }
    for shot in stage.sim.shots().filter(is_seen) {
        if !canvas.is_overview() {
            glow(stage, canvas, shot, mix(theme.red, theme.amber, 0.6), 0.9);
        }
        canvas.text(shot, "*", theme.badge(mix(theme.red, theme.amber, 0.7)).bold());
    }
}
