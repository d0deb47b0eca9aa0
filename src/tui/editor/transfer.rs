//! Moving, copying, flipping and deleting a rectangle with all that stands in it, each as one edit.

use std::collections::{HashMap, HashSet};

use bungalow::grid::{Area, Cell, Side, Tile};
use bungalow::level::{
    AgentSpec, Edit, Label, Level, LinkLine, Mode, Place, RoomSpec, Settings, WaypointSpec,
};

use super::{agents, palette, waypoints};
use crate::tui::action::Axis;
use crate::tui::stage::Stage;

/// How many cells away floor is looked for, for an agent whose start is built over.
const FLOOR_SEARCH_RADIUS: i32 = 32;

/// Where each cell of an area goes when that is moved or flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Transform {
    Shift(i32, i32),
    Flip(Axis),
}

impl Transform {
    /// The shift that takes one cell to another, or as near as keeps all of an area inside a level.
    /// Hexagons keep their shape only if they go by an even number of their rows or columns.
    pub(super) fn shift(area: Area, from: Cell, to: Cell, level: &Level) -> Self {
        let (size, cells) = (level.size(), level.settings().geometry.cells());
        let dx = (to.x - from.x).min(size.width() - 1 - area.last.x).max(-area.first.x);
        let dy = (to.y - from.y).min(size.height() - 1 - area.last.y).max(-area.first.y);
        match (cells.is_hex(), cells.has_shifted_columns()) {
            (false, _) => Self::Shift(dx, dy),
            (true, false) => Self::Shift(dx, dy - dy % 2),
            (true, true) => Self::Shift(dx - dx % 2, dy),
        }
    }

    /// Where a cell of an area goes.
    const fn cell(self, area: Area, cell: Cell) -> Cell {
        match self {
            Self::Shift(dx, dy) => cell.offset(dx, dy),
            Self::Flip(Axis::Across) => Cell::new(area.first.x + area.last.x - cell.x, cell.y),
            Self::Flip(Axis::Down) => Cell::new(cell.x, area.first.y + area.last.y - cell.y),
        }
    }

    /// The new top left cell of something in `area` that has its top left at `corner`, and the
    /// width and height `extent`.
    fn corner(self, area: Area, corner: Cell, extent: (i32, i32)) -> Cell {
        let far = corner.offset(extent.0 - 1, extent.1 - 1);
        Area::between(self.cell(area, corner), self.cell(area, far)).first
    }

    /// Where a whole area goes.
    pub(super) fn area(self, area: Area) -> Area {
        Area::between(self.cell(area, area.first), self.cell(area, area.last))
    }

    const fn side(self, side: Side) -> Side {
        match (self, side) {
            (Self::Flip(Axis::Across), Side::Left | Side::Right)
            | (Self::Flip(Axis::Down), Side::Top | Side::Bottom) => side.opposite(),
            _ => side,
        }
    }

    /// What becomes of an angle in degrees.
    fn angle(self, angle: f64) -> f64 {
        match self {
            Self::Shift(..) => angle,
            Self::Flip(Axis::Across) => (540.0 - angle) % 360.0,
            Self::Flip(Axis::Down) => (360.0 - angle) % 360.0,
        }
    }
}

/// The settings and the cells of a level, while they are being changed.
struct Draft<'a> {
    stage: &'a Stage,
    area: Area,
    settings: Settings,
    glyphs: HashMap<Cell, char>,
}

/// Moves or flips an area. Floor is left where it was.
pub(super) fn moved(stage: &Stage, area: Area, transform: Transform) -> Result<Edit, String> {
    let mut draft = Draft::new(stage, area);
    draft.write_down_agents();
    let labels = draft.clear_ground();
    draft.lay_ground(&labels, transform);
    let mut settings = std::mem::take(&mut draft.settings);
    for waypoint in settings.waypoints.iter_mut().filter(|it| area.contains(it.at)) {
        transform_waypoint(waypoint, area, transform);
    }
    for agent in &mut settings.agents {
        draft.turn_agent(agent, transform);
        let size = agent.size;
        agent.places_mut().for_each(|place| draft.transform_place(place, size, transform));
    }
    let ends = settings.portals.iter_mut().flat_map(|it| [&mut it.from, &mut it.to]);
    for place in ends.chain(settings.expectations.iter_mut().flat_map(|it| &mut it.route)) {
        draft.transform_place(place, 1, transform);
    }
    draft.settings = settings;
    draft.finish()
}

/// Copies an area. The copies of waypoints, rooms and agents get names of their own.
pub(super) fn copied(stage: &Stage, area: Area, transform: Transform) -> Result<Edit, String> {
    let (mut draft, old) = (Draft::new(stage, area), stage.settings());
    draft.lay_ground(&draft.labels_inside(), transform);
    let inside = old.waypoints.iter().filter(|it| area.contains(it.at));
    let names: HashMap<_, _> =
        inside.clone().map(|it| it.name.as_str()).zip(waypoints::spare_names(stage)).collect();
    for waypoint in inside {
        let mut copy = waypoint.clone();
        copy.name.clone_from(&names[waypoint.name.as_str()]);
        transform_waypoint(&mut copy, area, transform);
        draft.settings.waypoints.push(copy);
    }
    for room in &old.rooms {
        let Some(waypoint) = names.get(room.waypoint.as_str()) else { continue };
        let name = agents::numbered(&room.name, |name| {
            draft.settings.room(name).is_some() || stage.navigator().locate(name).is_ok()
        });
        draft.settings.rooms.push(RoomSpec::new(name, waypoint));
    }
    for line in &old.links {
        let Some(from) = names.get(line.from.as_str()) else { continue };
        let to = line.to.iter().filter_map(|(to, it)| Some((names.get(to.as_str())?.clone(), *it)));
        // With none of its links inside, it gets automatic ones rather than be a dead end.
        let copy = LinkLine::new(from, to.collect());
        draft.settings.links.extend((copy.to.is_empty() == line.to.is_empty()).then_some(copy));
    }
    let send = |place: &mut Place| {
        if let Some(name) = place.name().and_then(|name| names.get(name)) {
            *place = Place::Named(name.clone());
        } else if let Some(cell) = cell_inside(stage, area, place) {
            *place = transform.cell(area, cell).into();
        }
    };
    let is_inside = |place: &Place| cell_inside(stage, area, place).is_some();
    for portal in old.portals.iter().filter(|it| is_inside(&it.from) && is_inside(&it.to)) {
        let mut copy = portal.clone();
        [&mut copy.from, &mut copy.to].into_iter().for_each(send);
        draft.settings.portals.push(copy);
    }
    let is_player = |agent: &AgentSpec| agent.name == AgentSpec::YOU || agent.mode == Mode::Player;
    for agent in old.agents.iter().filter(|it| starts_inside(stage, area, it) && !is_player(it)) {
        let mut copy = agent.clone();
        copy.name = agents::numbered(&agent.name, |name| {
            draft.settings.agents.iter().any(|other| other.name == name)
        });
        copy.places_mut().for_each(send);
        draft.settings.agents.push(copy);
    }
    draft.finish()
}

/// Leaves bare floor. A portal goes if either of its ends is in the area.
pub(super) fn deleted(stage: &Stage, area: Area) -> Result<Edit, String> {
    let (mut draft, old) = (Draft::new(stage, area), stage.settings());
    draft.clear_ground();
    let is_outside = |place| cell_inside(stage, area, place).is_none();
    let kept = old.portals.iter().filter(|it| is_outside(&it.from) && is_outside(&it.to));
    draft.settings.portals = kept.cloned().collect();
    for agent in old.agents.iter().filter(|it| starts_inside(stage, area, it)) {
        draft.settings.remove_agent(&agent.name);
    }
    for waypoint in old.waypoints.iter().filter(|it| area.contains(it.at)) {
        draft.settings.remove_waypoint(&waypoint.name);
    }
    draft.finish()
}

fn cell_inside(stage: &Stage, area: Area, place: &Place) -> Option<Cell> {
    stage.locate(place).filter(|&cell| area.contains(cell))
}

fn starts_inside(stage: &Stage, area: Area, agent: &AgentSpec) -> bool {
    agent.at.as_ref().is_some_and(|at| cell_inside(stage, area, at).is_some())
}

fn transform_waypoint(waypoint: &mut WaypointSpec, area: Area, transform: Transform) {
    waypoint.at = transform.cell(area, waypoint.at);
    let mirrored = match transform {
        Transform::Shift(..) => None,
        Transform::Flip(Axis::Across) => waypoint.sway_x.as_mut(),
        Transform::Flip(Axis::Down) => waypoint.sway_y.as_mut(),
    };
    if let Some(wave) = mirrored {
        mirror(&mut wave.phase);
    }
}

/// Shifts a wave's phase by half a period, so that it starts in the opposite direction.
fn mirror(phase: &mut f64) {
    *phase += if *phase < 0.5 { 0.5 } else { -0.5 };
}

fn length(label: &Label) -> i32 {
    label.text.chars().count() as i32
}

/// A label's cells and one more at each end. Letters there would be read as part of it.
fn margin(label: &Label) -> Area {
    Area::between(label.at.offset(-1, 0), label.at.offset(length(label), 0))
}

impl<'a> Draft<'a> {
    fn new(stage: &'a Stage, area: Area) -> Self {
        Self { stage, area, settings: stage.settings().clone(), glyphs: HashMap::new() }
    }

    fn glyph(&self, cell: Cell) -> char {
        self.glyphs.get(&cell).copied().unwrap_or_else(|| self.stage.level().plan().glyph(cell))
    }

    fn tile(&self, cell: Cell) -> Tile {
        self.settings.legend.tile(self.glyph(cell)).unwrap_or(Tile::VOID)
    }

    /// Writes the present cell as the start of each agent in the area that has no start in the
    /// file, so that it moves with the area.
    fn write_down_agents(&mut self) {
        let (sim, specs) = (&self.stage.sim, &self.stage.settings().agents);
        for agent in sim.agents().iter().filter(|it| self.area.contains(sim.cell_of(it))) {
            let is_unasked = specs.is_empty() && agent.name() == AgentSpec::YOU;
            if (is_unasked || specs.iter().any(|it| it.at.is_none() && it.name == agent.name()))
                && let Some(spec) =
                    agents::listed_spec(&mut self.settings, self.stage, agent.name())
            {
                spec.at = Some(sim.cell_of(agent).into());
            }
        }
    }

    fn labels_inside(&self) -> Vec<Label> {
        let is_inside = |it: &&Label| self.area.contains(it.middle());
        self.stage.settings().labels.iter().filter(is_inside).cloned().collect()
    }

    /// Takes away the area's tiles, locks and labels, and returns the labels.
    fn clear_ground(&mut self) -> Vec<Label> {
        let (floor, labels) = (palette::glyph_of(self.stage, '.'), self.labels_inside());
        self.glyphs.extend(self.area.cells().map(|cell| (cell, floor)));
        self.settings.locked.retain(|&door| !self.area.contains(door));
        self.settings.labels.retain(|label| !labels.contains(label));
        labels
    }

    /// Puts the area's tiles, locks and `labels` at their transformed cells, replacing what was
    /// there.
    fn lay_ground(&mut self, labels: &[Label], transform: Transform) {
        let area = self.area;
        let level = self.stage.level();
        let mut turned = HashMap::new();
        for cell in area.cells() {
            let glyph = level.plan().glyph(cell);
            let glyph = *turned.entry(glyph).or_insert_with(|| self.turn_glyph(glyph, transform));
            self.glyphs.insert(transform.cell(area, cell), glyph);
        }
        let locks = level.settings().locked.iter().filter(|&&door| area.contains(door));
        self.settings.locked.retain(|&door| !transform.area(area).contains(door));
        self.settings.locked.extend(locks.map(|&door| transform.cell(area, door)));

        // A file has no way to say that a label's letter stands on stairs or on a rug.
        let fits = |was: &Label, now: &Label| {
            was.cells().zip(now.cells()).all(|((was, _), (now, _))| {
                self.tile(now) == Tile::FLOOR
                    && self.settings.legend.name(self.glyph(now)) == level.tile_name(was)
            })
        };
        let sent = labels.iter().filter_map(|label| {
            let mut sent = label.clone();
            sent.at = transform.corner(area, label.at, (length(label), 1));
            fits(label, &sent).then_some(sent)
        });
        let sent: Vec<_> = sent.collect();
        let is_clear = |label: &&Label| {
            fits(label, label)
                && label.cells().all(|(cell, _)| sent.iter().all(|it| !margin(it).contains(cell)))
        };
        let kept: Vec<_> = self.settings.labels.iter().filter(is_clear).cloned().collect();
        self.settings.labels = [kept, sent].concat();
    }

    /// The glyph for a tile with its barred sides mirrored. The legend gains one if need be.
    fn turn_glyph(&mut self, glyph: char, transform: Transform) -> char {
        let Some(old) = self.settings.legend.meaning(glyph) else { return glyph };
        let mut new = old.clone();
        for side in Side::ALL {
            new.tile = new.tile.with_no_entry(transform.side(side), old.tile.bars(side));
        }
        if new == old {
            return glyph;
        }
        let turned = self.settings.legend.glyph_for(&new);
        agents::inherit_costs(&mut self.settings.agents, glyph, turned);
        turned
    }

    fn turn_agent(&self, agent: &mut AgentSpec, transform: Transform) {
        let looks_one_way = agent.cone < 360.0 || agent.facing != 0.0;
        if looks_one_way && starts_inside(self.stage, self.area, agent) {
            agent.facing = transform.angle(agent.facing);
            if let (Some(sweep), Transform::Flip(_)) = (&mut agent.sweep, transform) {
                mirror(&mut sweep.phase);
            }
        }
    }

    /// Transforms a place if it is in the area. A place that names one of the author's waypoints,
    /// rooms or labels is left alone, since what it names moves.
    fn transform_place(&self, place: &mut Place, size: usize, transform: Transform) {
        let Some(cell) = cell_inside(self.stage, self.area, place) else { return };
        let old = self.stage.settings();
        let follows = |name: &str| {
            old.waypoint(name).is_some()
                || old.room(name).is_some()
                || self.labels_inside().iter().any(|it| it.name().eq_ignore_ascii_case(name))
        };
        if !place.name().is_some_and(follows) {
            let corner = transform.corner(self.area, cell, (size as i32, size as i32));
            *place = self.stage.level().size().clamp(corner).into();
        }
    }

    /// Turns the draft into an edit. It fails if a waypoint would be off the floor or share a cell.
    /// An agent's start that would be off the floor moves to floor nearby.
    fn finish(mut self) -> Result<Edit, String> {
        let level = self.stage.level();
        let mut taken = HashSet::new();
        for waypoint in self.settings.waypoints.iter().filter(|it| self.glyphs.contains_key(&it.at))
        {
            if !self.tile(waypoint.at).is_walkable() || !taken.insert(waypoint.at) {
                let old = level.settings().waypoints.iter().find(|old| old.at == waypoint.at);
                return Err(format!("waypoint {} is in the way", old.unwrap_or(waypoint).name));
            }
        }
        let mut agents = std::mem::take(&mut self.settings.agents);
        for AgentSpec { at, costs, .. } in &mut agents {
            let Some(Place::Cell(start)) = at else { continue };
            let suits =
                |&cell: &Cell| agents::can_stand_on(costs, self.glyph(cell), self.tile(cell));
            let around = |reach| Area::from(*start).grown(reach);
            *start = (0..FLOOR_SEARCH_RADIUS)
                .find_map(|reach| around(reach).cells().find(suits))
                .unwrap_or(*start);
        }
        self.settings.agents = agents;
        let mut cells: Vec<_> = self.glyphs.into_iter().collect();
        cells.sort_unstable();
        Ok(Edit::draw(level, cells).and_settings(level, |settings| *settings = self.settings))
    }
}
