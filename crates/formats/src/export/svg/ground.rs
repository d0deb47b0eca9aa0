//! The tiles, the sides that can't be entered, and the names of the rooms.

use std::collections::BTreeMap;
use std::fmt::Write;

use bungalow_core::grid::{Cell, Kind, Point, Side, Tile};
use bungalow_core::level::{Level, same_name};
use bungalow_core::navigator::Navigator;
use bungalow_core::waypoints::is_found_name;

use super::canvas::{
    Canvas, LabelKind, Xy, arrowhead, cells_path, rendering, shows_hexagons, stroke, swatch,
};
use super::palette::{self, DIM, INK, OUTLINE, PAPER, WALL};

/// A tile's colour and its legend text, which is empty for plain floor. `None` for void, which is
/// not drawn.
fn look(tile: Tile, name: Option<&str>) -> Option<(&'static str, &'static str)> {
    Some(match (tile.kind(), name) {
        (Kind::Void, _) => return None,
        (Kind::Wall | Kind::Furniture, Some("water")) => (palette::WATER, "water"),
        (Kind::Wall, _) => (WALL, "wall"),
        (Kind::Window, _) => (palette::WINDOW, "window"),
        (Kind::Furniture, _) => (palette::FURNITURE, "furniture"),
        (Kind::Door, _) if tile.is_locked() => (palette::RED, "locked door"),
        (Kind::Door, _) => (palette::DOOR, "door"),
        (_, Some("water")) if tile.cost() > 1.0 => (palette::WATER, "slow ground"),
        (_, Some("forest")) if tile.cost() > 1.0 => (palette::FOREST, "slow ground"),
        _ if tile.is_opaque() => (palette::COVER, "blocks sight"),
        _ if tile.cost() > 1.0 => (palette::MUD, "slow ground"),
        _ if tile.cost() < 1.0 => (palette::FAST_FLOOR, "fast ground"),
        (_, Some(_)) => (palette::NAMED_FLOOR, ""),
        (_, None) => (palette::FLOOR, ""),
    })
}

pub(in crate::export) fn colour(level: &Level, cell: Cell) -> &'static str {
    look(level.tile(cell), level.tile_name(cell)).map_or(PAPER, |look| look.0)
}

/// Draws the tiles, as one path for each colour and meaning.
pub(super) fn tiles(canvas: &mut Canvas, navigator: &Navigator) {
    /// The most tile names in one entry of the legend.
    const MAX_NAMES: usize = 4;
    let (level, grid) = (navigator.level(), navigator.grid());
    let mut looks = BTreeMap::<_, (String, Vec<&str>)>::new();
    for y in 0..grid.size().height() {
        let row: Vec<_> = (0..grid.size().width()).map(|x| Cell::new(x, y)).collect();
        let run_key = |&cell: &Cell| (level.plan().glyph(cell), grid.tile(cell).is_locked());
        for run in row.chunk_by(|a, b| run_key(a) == run_key(b)) {
            let name = level.tile_name(run[0]);
            let Some(look) = look(grid.tile(run[0]), name) else { continue };
            let (path, names) = looks.entry(look).or_default();
            path.push_str(&cells_path(grid, run.iter().copied()));
            names.extend(name.filter(|name| names.len() < MAX_NAMES && !names.contains(name)));
        }
    }
    let edges = if shows_hexagons(grid) {
        format!(r#"stroke="{OUTLINE}" stroke-width=".03""#)
    } else {
        rendering(grid).to_owned()
    };
    for ((colour, meaning), (path, names)) in looks {
        canvas.draw(format_args!(r#"<path {edges} fill="{colour}" d="{path}"/>"#));
        if ["blocks sight", "slow ground", "fast ground"].contains(&meaning) && !names.is_empty() {
            canvas.add_to_legend(swatch(colour, 1.0), &format!("{meaning}: {}", names.join(", ")));
        } else if !meaning.is_empty() {
            canvas.add_to_legend(swatch(colour, 1.0), meaning);
        }
    }
}

/// Draws the barred sides: a thin wall where both directions are barred, and otherwise an arrow.
pub(super) fn sides(canvas: &mut Canvas, navigator: &Navigator) {
    let grid = navigator.grid();
    let mut walls = String::new();
    let mut arrows = String::new();
    if !grid.has_barred_sides() || grid.geometry().cells().is_hex() {
        return;
    }
    for cell in grid.size().cells() {
        let is_open =
            |side: &Side| [cell, side.of(cell)].iter().all(|&at| grid.tile(at).is_walkable());
        for side in grid.tile(cell).no_entry().filter(is_open) {
            let (centre, out) = (Point::from(cell), Point::from(side.of(cell)) - cell.into());
            let (edge, along) = (centre + out * 0.5, Point::new(-out.y, out.x) * 0.5);
            if grid.is_thin_wall(cell, side) {
                _ = write!(walls, "M{}L{}", Xy(edge - along), Xy(edge + along));
            } else {
                arrows.push_str(&arrowhead(centre, edge, 0.3));
            }
        }
    }
    if !walls.is_empty() {
        canvas.draw(stroke(&walls, WALL, 0.14, ""));
        canvas.add_to_legend(stroke("M-.4 0h.8", WALL, 0.14, ""), "thin wall");
    }
    if !arrows.is_empty() {
        canvas.draw(stroke(&arrows, WALL, 0.07, ""));
        canvas.add_to_legend(stroke("M-.15-.25L.2 0L-.15.25", WALL, 0.1, ""), "one way");
    }
}

/// Labels the rooms. A name goes where the author drew it, or else in the middle of its room. If
/// the room is the whole level, or its middle is outside it, the name goes at its waypoint. A game
/// gets its maps' names instead.
pub(super) fn room_names(canvas: &mut Canvas, navigator: &Navigator) {
    if let Some(game) = navigator.level().whole_game() {
        for map in &game.maps {
            canvas.label(&map.label(), map.origin.offset(map.width / 2, 0), LabelKind::Room, INK);
        }
        return;
    }
    let mut sums = vec![(Point::ZERO, 0.0); navigator.rooms().len()];
    for cell in navigator.grid().size().cells() {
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
            canvas.label(&room.name, at, LabelKind::Detail, DIM);
        }
    }
}
