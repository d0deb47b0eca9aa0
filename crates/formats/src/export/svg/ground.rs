//! The tiles, the sides that can't be entered, and the names of the rooms.

use std::collections::BTreeMap;
use std::fmt::Write;

use bungalow_core::grid::{Cell, Kind, Point, Side, Tile};
use bungalow_core::level::{Level, same_name};
use bungalow_core::navigator::Navigator;
use bungalow_core::waypoints::is_found_name;

use super::canvas::{
    Canvas, INK, LabelKind, Xy, arrowhead, rendering, runs, shows_hexagons, stroke, swatch,
};

const WALL: &str = "#4a4743";
const FLOOR: &str = "#faf6ee";
const NAMED_FLOOR: &str = "#efe9d8";

/// A cell's colour, and what that stands for. Void is left as paper.
fn look(tile: Tile, has_name: bool) -> Option<(&'static str, &'static str)> {
    Some(match tile.kind() {
        Kind::Void => return None,
        Kind::Wall => (WALL, "wall"),
        Kind::Window => ("#a8d8ea", "window"),
        Kind::Furniture => ("#c9b8ae", "furniture"),
        Kind::Door if tile.is_locked() => ("#d1495b", "locked door"),
        Kind::Door => ("#e9b872", "door"),
        Kind::Floor if tile.is_opaque() => ("#b9c4b1", "blocks sight"),
        Kind::Floor if tile.cost() > 1.0 => ("#c8d3de", "slow ground"),
        Kind::Floor if tile.cost() < 1.0 => ("#dff0d8", "fast ground"),
        Kind::Floor if has_name => (NAMED_FLOOR, ""),
        Kind::Floor => (FLOOR, ""),
    })
}

pub(in crate::export) fn colour(level: &Level, cell: Cell) -> &'static str {
    let look = look(level.tile(cell), level.tile_name(cell).is_some());
    look.map_or(super::canvas::PAPER, |look| look.0)
}

/// One path for each colour.
pub(super) fn tiles(canvas: &mut Canvas, navigator: &Navigator) {
    let (level, grid) = (navigator.level(), navigator.grid());
    let mut looks = BTreeMap::<_, (String, Vec<&str>)>::new();
    for y in 0..grid.size().height() {
        let row: Vec<_> = (0..grid.size().width()).map(|x| Cell::new(x, y)).collect();
        let sort = |&cell: &Cell| (level.plan().glyph(cell), grid.tile(cell).is_locked());
        for run in row.chunk_by(|a, b| sort(a) == sort(b)) {
            let name = level.tile_name(run[0]);
            let Some(look) = look(grid.tile(run[0]), name.is_some()) else { continue };
            let (path, names) = looks.entry(look).or_default();
            path.push_str(&runs(grid, run.iter().copied()));
            names.extend(name.filter(|name| names.len() < 4 && !names.contains(name)));
        }
    }
    let edges = if shows_hexagons(grid) {
        r##"stroke="#b9b2a6" stroke-width=".03""##
    } else {
        rendering(grid)
    };
    for ((colour, meaning), (path, names)) in looks {
        canvas.draw(format_args!(r#"<path {edges} fill="{colour}" d="{path}"/>"#));
        if ["blocks sight", "slow ground", "fast ground"].contains(&meaning) && !names.is_empty() {
            canvas.explain(swatch(colour, 1.0), &format!("{meaning}: {}", names.join(", ")));
        } else if !meaning.is_empty() {
            canvas.explain(swatch(colour, 1.0), meaning);
        }
    }
}

/// A side that is barred from both ways is a thin wall. Any other has an arrow across it.
pub(super) fn sides(canvas: &mut Canvas, navigator: &Navigator) {
    let (grid, mut walls, mut arrows) = (navigator.grid(), String::new(), String::new());
    for cell in
        grid.size().cells().filter(|_| grid.has_sides() && !grid.geometry().cells().is_hex())
    {
        let is_open =
            |side: &Side| [cell, side.of(cell)].iter().all(|&at| grid.tile(at).is_walkable());
        for side in grid.tile(cell).no_entry().filter(is_open) {
            let (centre, out) = (Point::from(cell), Point::from(side.of(cell)) - cell.into());
            let (edge, along) = (centre + out * 0.5, Point::new(-out.y, out.x) * 0.5);
            if grid.tile(side.of(cell)).bars(side.opposite()) {
                _ = write!(walls, "M{}L{}", Xy(edge - along), Xy(edge + along));
            } else {
                arrows.push_str(&arrowhead(centre, edge, 0.3));
            }
        }
    }
    if !walls.is_empty() {
        canvas.draw(stroke(&walls, WALL, 0.14, ""));
        canvas.explain(stroke("M-.4 0h.8", WALL, 0.14, ""), "thin wall");
    }
    if !arrows.is_empty() {
        canvas.draw(stroke(&arrows, WALL, 0.07, ""));
        canvas.explain(stroke("M-.15-.25L.2 0L-.15.25", WALL, 0.1, ""), "one way");
    }
}

/// A name goes where the author drew it, or else in the middle of its room. A room that is the whole
/// level, or whose middle is outside it, has it at its waypoint.
pub(super) fn room_names(canvas: &mut Canvas, navigator: &Navigator) {
    let mut sums = vec![(Point::ZERO, 0.0); navigator.rooms().len()];
    for cell in canvas.size.cells() {
        if let Some(room) = navigator.room_at(cell) {
            sums[room] = (sums[room].0 + cell.into(), sums[room].1 + 1.0);
        }
    }
    let labels = &navigator.level().settings().labels;
    for (number, (room, (sum, count))) in navigator.rooms().iter().zip(sums).enumerate() {
        let drawn = labels.iter().find(|label| same_name(label.name(), &room.name));
        let middle = Some(sum * (1.0 / f64::max(count, 1.0)))
            .filter(|middle| navigator.room_at(middle.cell()) == Some(number))
            .filter(|_| navigator.rooms().len() > 1);
        let at = drawn.map(|label| label.middle().into()).or(middle);
        let at = at.unwrap_or_else(|| room.cell.into());
        if !is_found_name(&room.name) {
            canvas.label(&room.name, at, LabelKind::Room, INK);
        } else if navigator.rooms().len() > 1 {
            canvas.label(&room.name, at, LabelKind::Detail, "#857f76");
        }
    }
}
