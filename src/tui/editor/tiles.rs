//! Painting tiles: by cell, drag, line, rectangle, fill and paste.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use bungalow::grid::{Area, Cell, Diagonals, Geometry, Point, Tile};
use bungalow::level::{Edit, Level, printable};

use super::palette;
use crate::tui::action::Tool;
use crate::tui::paint::Canvas;
use crate::tui::stage::Stage;

const WAYPOINT_KEPT: &str = "A waypoint keeps its floor. Move or delete it to build there.";

/// One use of a painting tool, from the press to the release.
pub(super) struct Stroke {
    tool: Tool,
    geometry: Geometry,
    start: Cell,
    end: Cell,
    /// Every cell that it has passed over.
    passed: Vec<Cell>,
}

impl Stroke {
    pub(super) fn new(tool: Tool, geometry: Geometry, start: Cell) -> Self {
        Self { tool, geometry, start, end: start, passed: vec![start] }
    }

    pub(super) fn extend(&mut self, to: Cell) {
        self.passed.extend(drawn_line(self.geometry, self.end, to).skip(1));
        self.end = to;
    }

    fn shape(&self) -> Vec<Cell> {
        let Self { start, end, .. } = *self;
        let corners = [start, Cell::new(end.x, start.y), end, Cell::new(start.x, end.y), start];
        let side = |&[from, to]: &[Cell; 2]| Area::between(from, to).cells();
        match self.tool {
            Tool::Paint => self.passed.clone(),
            Tool::Line => drawn_line(self.geometry, start, end).collect(),
            Tool::Outline => corners.array_windows().flat_map(side).collect(),
            Tool::Block | Tool::Smoke => Area::between(start, end).cells().collect(),
            _ => vec![end],
        }
    }

    /// The stroke's cells for a frame. A rectangle can have millions, so only those in view are gone through.
    pub(super) fn shown(&self, canvas: &Canvas) -> Vec<Cell> {
        let area = Area::between(self.start, self.end);
        match self.tool {
            Tool::Block | Tool::Smoke => {
                canvas.cells().filter(|&cell| area.contains(cell)).collect()
            }
            _ => self.shape(),
        }
    }

    pub(super) fn cells(&self, stage: &Stage) -> Vec<Cell> {
        if self.tool == Tool::Fill { flood(stage.level(), self.end) } else { self.shape() }
    }
}

/// A line as one would draw it, a cell thick.
fn drawn_line(geometry: Geometry, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = geometry.with_diagonals(Diagonals::Any).steps_between(from, to);
    let way = geometry.between(from, to);
    // The tiny offset makes a line that runs exactly between two cells keep to one side of them.
    let start =
        geometry.centre(from) + Point::new(1e-6f64.copysign(way.x), 2e-6f64.copysign(way.y));
    (0..=steps).map(move |step| geometry.cell_at(start + way * (step as f64 / steps.max(1) as f64)))
}

/// The cells that are like `start` and joined to it by their sides.
fn flood(level: &Level, start: Cell) -> Vec<Cell> {
    let size = level.size();
    let look = |cell| (level.tile(cell).with_lock(false), level.tile_name(cell));
    let mut is_seen = vec![false; size.area()];
    let mut waiting = vec![start];
    let mut cells = Vec::new();
    while let Some(cell) = waiting.pop() {
        if size.index(cell).is_some_and(|index| !std::mem::replace(&mut is_seen[index], true))
            && look(cell) == look(start)
        {
            cells.push(cell);
            waiting.extend(level.settings().geometry.sides(cell));
        }
    }
    cells
}

fn waypoint_cells(level: &Level) -> HashSet<Cell> {
    level.settings().waypoints.iter().map(|waypoint| waypoint.at).collect()
}

pub(super) fn paint(stage: &mut Stage, cells: Vec<Cell>, glyph: char) {
    let leads_nowhere = stage.settings().legend.name(glyph) == Some("stairs")
        && cells.iter().all(|&cell| stage.portals_at(cell).next().is_none());
    let done = if leads_nowhere { "To make stairs lead somewhere, press g." } else { "" };
    draw(stage, cells.into_iter().map(|cell| (cell, glyph)).collect(), done);
}

/// Puts tiles on cells as one step of the author's work, each by the level's own glyph if it has one.
pub(crate) fn put_tiles(stage: &mut Stage, tiles: &BTreeMap<Cell, Tile>, done: &str) -> bool {
    let level = stage.level();
    let mut legend = stage.settings().legend.clone();
    let (census, count) = (level.plan().census(), tiles.len());
    let mut glyph_of = |tile: Tile| {
        // A name on plain floor or on a wall makes it something else, such as a rug.
        let is_alike = |&glyph: &char| {
            legend.tile(glyph) == Some(tile) && (legend.name(glyph).is_none() || tile.cost() > 1.0)
        };
        let own = census.iter().map(|entry| entry.0).find(is_alike);
        own.unwrap_or_else(|| legend.glyph_for(&tile.into()))
    };
    let taken = waypoint_cells(level);
    let tiles = tiles.iter().filter(|(cell, tile)| tile.is_walkable() || !taken.contains(cell));
    let cells: Vec<_> = tiles.map(|(&cell, &tile)| (cell, glyph_of(tile))).collect();
    let done =
        if cells.len() < count { format!("{done} {WAYPOINT_KEPT}") } else { done.to_owned() };
    let edit = Edit::draw(level, cells).and_settings(level, |settings| settings.legend = legend);
    stage.document.tracks_edits = true;
    stage.edit(edit, done)
}

/// Puts glyphs on cells as one edit. It skips any cell where a waypoint would end up on a tile that
/// can't be walked on.
fn draw(stage: &mut Stage, mut cells: Vec<(Cell, char)>, done: &str) {
    let (settings, count) = (stage.settings(), cells.len());
    let taken = waypoint_cells(stage.level());
    let is_walkable = |glyph| settings.legend.tile(glyph).is_some_and(Tile::is_walkable);
    cells.retain(|&(cell, glyph)| !taken.contains(&cell) || is_walkable(glyph));
    let spares_waypoint = cells.len() < count;
    if stage.edit(Edit::draw(stage.level(), cells), done) && spares_waypoint {
        stage.add_remark(WAYPOINT_KEPT);
    }
}

/// Puts a grid down with its top left corner at the cursor, as one step of the history.
pub(super) fn paste(stage: &mut Stage, text: &str) {
    let legend = &stage.settings().legend;
    let floor = palette::glyph_of(stage, '.');
    // Terminals paste a line's end as a carriage return.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (mut cells, mut others) = (Vec::new(), Vec::new());
    let (mut tiles, mut is_clipped) = (0, false);
    for (y, row) in (0..).zip(text.trim_matches('\n').lines()) {
        for (x, glyph) in (0..).zip(row.chars()) {
            let own = match (legend.get(glyph), legend.tile(glyph)) {
                (Some(_), _) => Some(glyph),
                // A space that the level gives no meaning leaves its cell as it is.
                _ if glyph == ' ' => continue,
                (None, tile) => tile.map(|_| palette::glyph_of(stage, glyph)),
            };
            match own {
                Some(_) => tiles += usize::from(glyph != ' '),
                None => others.push(glyph),
            }
            match stage.cursor_cell().offset(x, y) {
                cell if stage.level().size().contains(cell) => {
                    cells.push((cell, own.unwrap_or(floor)));
                }
                _ => is_clipped = true,
            }
        }
    }
    if tiles <= others.len() {
        return stage.warn("Not pasted: the text is not a grid of tiles.");
    }
    // Letters, digits and `@` mark waypoints, rooms and the start in a map file, so they are pasted
    // as floor. Any other unknown glyph is refused.
    if let Some(unknown) = others.iter().find(|&&it| !it.is_alphanumeric() && it != '@') {
        let unknown = printable(&unknown.to_string());
        return stage.warn(format!("Not pasted: `{unknown}` is not a tile of this level."));
    }
    let edge = if is_clipped { " What went over the edge is left out." } else { "" };
    let marks: String = BTreeSet::from_iter(others).into_iter().collect();
    let marks = if marks.is_empty() { marks } else { format!(" Taken as floor: `{marks}`.") };
    draw(stage, cells, &format!("Pasted.{edge}{marks}"));
}
