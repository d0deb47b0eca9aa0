//! What the author has marked on the floor: rooms and waypoints.

use std::collections::BTreeMap;

use bungalow::grid::{Cell, Kind, Tile};
use bungalow::waypoints::Waypoint;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::tui::keys::DIGIT_KEYS;
use crate::tui::paint::{Canvas, Label, RowSpan, mix};
use crate::tui::stage::Stage;

/// Where a room's name can go.
#[derive(Default)]
struct NameSpans {
    floor: Vec<RowSpan>,
    /// Over smoke, water and the like, as well as floor.
    inside: Vec<RowSpan>,
    /// On the wall above the room.
    wall: Vec<RowSpan>,
}

/// Adds a cell's row to the span that it carries on, or starts one with it.
fn extend(spans: &mut Vec<RowSpan>, next: RowSpan) {
    match spans.last_mut() {
        Some(last) if (last.row, last.left + last.width) == (next.row, next.left) => {
            last.width += next.width;
        }
        _ => spans.push(next),
    }
}

/// Names each room in view: on its bare floor if it can, and else on its wall or over what is in it.
pub(super) fn room_labels(stage: &Stage, canvas: &mut Canvas, shows_numbers: bool) {
    let Some(navigator) = stage.graph().filter(|_| !canvas.is_overview()) else { return };
    let theme = canvas.theme;
    let (grid, last_row) = (navigator.grid(), canvas.cell_size().1 - 1);
    let mut rooms: BTreeMap<usize, NameSpans> = BTreeMap::new();
    for cell in canvas.cells().filter(|&cell| stage.is_explored(cell)) {
        let tile = grid.tile(cell);
        let is_wall = matches!(tile.kind(), Kind::Wall | Kind::Window);
        // Furniture is in no room, so a wall looks past it.
        let is_past_furniture = |it: &Cell| grid.tile(*it).kind() != Kind::Furniture;
        let below = || (1..4).map(|dy| cell.offset(0, dy)).find(is_past_furniture);
        let Some(inner) = (if is_wall { below() } else { Some(cell) }) else { continue };
        let is_inside = grid.tile(inner).kind() == Kind::Floor;
        let Some(room) = navigator.room_at(inner).filter(|_| is_inside && stage.is_explored(inner))
        else {
            continue;
        };
        let (places, span) = (rooms.entry(room).or_default(), canvas.row_of(cell, last_row));
        if is_wall {
            extend(&mut places.wall, span);
            continue;
        }
        extend(&mut places.inside, span);
        // An author's waypoint is left clear even while its sign is hidden, so that the name stays put.
        let is_marked = navigator.waypoint_at(cell).is_some_and(|waypoint| !waypoint.found);
        if tile == Tile::FLOOR && !is_marked && stage.level().tile_name(cell) != Some("stairs") {
            extend(&mut places.floor, span);
        }
    }
    for (room, NameSpans { mut floor, inside, wall }) in rooms {
        // Hexagons are open country as a rule, where a name belongs beside the place that it is for.
        if stage.is_hex() {
            let (column, row) = canvas.camera.project(navigator.rooms()[room].cell);
            let beside = [row - 1, row + 1].map(|row| RowSpan { left: column - 8, row, width: 17 });
            floor.splice(..0, beside);
        }
        let key = (shows_numbers && room < DIGIT_KEYS)
            .then(|| format!("[{}]", room + 1).fg(theme.amber).bold());
        let whole = |colour: Color| -> Line {
            let name = navigator.rooms()[room].name.clone().fg(colour);
            key.iter().flat_map(|key| [key.clone(), " ".into()]).chain([name]).collect()
        };
        let ink = mix(theme.dim, theme.text, if shows_numbers { 0.4 } else { 0.0 });
        let plate = whole(theme.text).bg(mix(theme.wall, theme.background, 0.7));
        let mut forms = vec![(whole(ink), floor.clone()), (plate.clone(), wall), (plate, inside)];
        forms.extend(key.map(|key| (key.into(), floor)));
        canvas.label(Label { forms, ..Label::default() });
    }
}

/// Draws each waypoint for which `is_shown` holds, as a diamond and a name. The diamond keeps
/// waypoint 2 from looking like the number of room 2.
pub(crate) fn waypoints(stage: &Stage, canvas: &mut Canvas, is_shown: &dyn Fn(&Waypoint) -> bool) {
    let Some(navigator) = stage.graph().filter(|_| !canvas.is_overview()) else { return };
    let theme = canvas.theme;
    let signs = super::signs::in_view(stage, canvas);
    for waypoint in navigator.waypoints().iter().rev().filter(|it| is_shown(it)) {
        let position = stage.waypoint_position(waypoint.id);
        if !canvas.shows(position) || signs.contains_key(&position.cell()) {
            continue;
        }
        if waypoint.found {
            if navigator.grid().tile(waypoint.cell).no_entry().next().is_none() {
                canvas.text(position, "◇", mix(theme.floor, theme.cyan, 0.6));
            }
            continue;
        }
        let width = waypoint.name.width() as i32;
        let (column, row) = canvas.camera.project(position);
        let colour = if width <= 2 { theme.cyan } else { mix(theme.floor, theme.cyan, 0.75) };
        let is_plain = |cell| {
            let tile = navigator.grid().tile(cell);
            tile.is_walkable() && tile.no_entry().next().is_none() && !tile.is_opaque()
        };
        let is_on_floor = |&(left, row): &(i32, i32)| {
            (left..left + width).all(|column| {
                let cell = canvas.camera.clip((column, row)).map(|it| canvas.camera.cell_at(it));
                cell.is_some_and(|cell| cell == position.cell() || is_plain(cell))
            })
        };
        let middle = column - (width - 1) / 2;
        let spots =
            [(column + 1, row), (column - width, row), (middle, row + 1), (middle, row - 1)];
        // Above or below its diamond, a short name would read as a number of some other kind.
        let spots = spots.into_iter().take(if width <= 2 { 1 } else { 4 }).filter(is_on_floor);
        let places: Vec<_> = spots.map(|(left, row)| RowSpan { left, row, width }).collect();
        let sign = if width == 1 && places.is_empty() { &waypoint.name } else { "◆" };
        canvas.text(position, sign, colour);
        canvas.label(Label {
            forms: vec![(waypoint.name.clone().fg(colour).into(), places)],
            covers_lines: width <= 2,
            sign: Some(("◆", (column, row))),
        });
    }
}
