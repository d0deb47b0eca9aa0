//! What the author has marked on the floor: rooms and waypoints.

use std::collections::BTreeMap;

use bungalow::grid::{Cell, Tile};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::fixtures::signs;
use crate::tui::paint::{Canvas, clipped, mix};
use crate::tui::stage::Stage;

/// Names each room in view, on the first stretch of its bare floor that is long enough.
pub(in crate::tui) fn room_labels(stage: &Stage, canvas: &mut Canvas, with_keys: bool) {
    let (Some(navigator), theme) = (stage.graph().filter(|_| !canvas.is_overview()), canvas.theme)
    else {
        return;
    };
    let signs = signs(stage, canvas);
    let is_bare = |cell| {
        navigator.grid().tile(cell) == Tile::FLOOR
            && navigator.waypoint_at(cell).is_none()
            && !signs.contains_key(&cell)
            && stage.level().tile_name(cell) != Some("stairs")
    };
    let cells: Vec<_> = canvas
        .cells()
        .map(|cell| (cell, navigator.room_at(cell).filter(|_| is_bare(cell))))
        .collect();
    let key =
        |room: usize| if with_keys && room < 9 { format!("[{}]", room + 1) } else { String::new() };
    let needed =
        |room: usize| (key(room) + " " + &navigator.rooms()[room].name).trim_start().width();

    let mut stretches: BTreeMap<usize, (Cell, usize)> = BTreeMap::new();
    for stretch in cells.chunk_by(|a, b| a.0.y == b.0.y && a.1 == b.1) {
        let (start, Some(room)) = stretch[0] else { continue };
        let columns = stretch.len() * canvas.columns() as usize;
        let best = stretches.entry(room).or_insert((start, columns));
        if best.1 < needed(room).min(columns) {
            *best = (start, columns);
        }
    }
    for (room, (start, columns)) in stretches {
        let (key, (left, row)) = (key(room), canvas.camera.project(start));
        let gap = if key.is_empty() { 0 } else { key.len() + 1 };
        let is_legible = columns >= needed(room).min(gap + 5)
            && (columns >= needed(room) || !navigator.rooms()[room].name.starts_with("Room "));
        let name = if is_legible {
            clipped(&navigator.rooms()[room].name, columns - gap)
        } else {
            String::new()
        };
        let Some(spare) =
            columns.checked_sub(if name.is_empty() { key.len() } else { gap + name.width() })
        else {
            continue;
        };
        let left = left + spare as i32 / 2;
        canvas.write((left, row), &key, Style::new().fg(theme.amber).bold());
        canvas.write(
            (left + gap as i32, row),
            &name,
            mix(theme.dim, if with_keys { theme.text } else { theme.floor }, 0.4),
        );
    }
}

/// A diamond and a name, so that waypoint 2 never looks like the key of room 2.
pub(in crate::tui) fn waypoints(stage: &Stage, canvas: &mut Canvas) {
    let (Some(navigator), theme) = (stage.graph().filter(|_| !canvas.is_overview()), canvas.theme)
    else {
        return;
    };
    let signs = signs(stage, canvas);
    for waypoint in navigator.waypoints().iter().rev() {
        let position = stage.sim.waypoint_position(waypoint.id);
        if !canvas.shows(position) || signs.contains_key(&position.cell()) {
            continue;
        }
        if waypoint.found && navigator.grid().tile(waypoint.cell).no_entry().next().is_some() {
            continue;
        }
        if waypoint.found {
            canvas.text(position, "◇", mix(theme.floor, theme.cyan, 0.6));
            continue;
        }
        let is_free = |cell| {
            let tile = navigator.grid().tile(cell);
            let is_plain = tile.no_entry().next().is_none() && !tile.is_opaque();
            tile.is_walkable()
                && is_plain
                && navigator.waypoint_at(cell).is_none()
                && !signs.contains_key(&cell)
        };
        let free = (1..8).take_while(|&dx| is_free(position.cell().offset(dx, 0))).count();
        let room = (1 + free) * canvas.columns() as usize;
        let text = match waypoint.name.width() {
            width if width < room => format!("◆{}", waypoint.name),
            1 => waypoint.name.clone(),
            _ => "◆".to_owned(),
        };
        canvas.text(
            position,
            &text,
            if waypoint.name.width() <= 2 {
                theme.cyan
            } else {
                mix(theme.floor, theme.cyan, 0.75)
            },
        );
    }
}
