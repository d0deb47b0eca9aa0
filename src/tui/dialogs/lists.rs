//! The menus of the running level: keys, rooms, modes, overlays, doors and findings.

use bungalow::analysis::Finding;
use bungalow::grid::{Cell, Kind};
use bungalow::level::{Map, Mode};

use super::{Item, Menu, game};
use crate::tui::action::{Action, Context};
use crate::tui::stage::{Layer, Stage};
use crate::tui::view::Next;
use crate::tui::{keys, overlays};

/// The help: a menu of the view's keys. Choosing a key performs its action, so the mouse can reach
/// everything.
pub(crate) fn help(context: Context) -> Next {
    let items = keys::by_topic(context).into_iter().map(|(topic, it)| Item::of_binding(it, topic));
    Menu::new("Help: this view's keys. / finds those of every view", items).searchable().into()
}

pub(crate) fn rooms(
    stage: &mut Stage,
    title: &str,
    callback: fn(Action, &mut Stage) -> Next,
) -> Next {
    if stage.has_places() {
        return game::places(stage, title, callback);
    }
    if stage.destination(Action::Room(0)).is_none() {
        return Next::Stay;
    }
    let items = stage.navigator().rooms().iter().enumerate().map(|(index, room)| {
        Item::new(Item::digit(index), &room.name, move |stage| callback(Action::Room(index), stage))
            .detail(room.cell.to_string())
    });
    Menu::new(title, items).searchable().into()
}

pub(crate) const fn about_mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Table => "looks its route up in the waypoint table",
        Mode::AStar => "searches the grid for the cheapest path",
        Mode::Walk => "draws a link at each waypoint, by weight",
        Mode::Patrol => "goes round stops of its own",
        Mode::Linear => "goes straight at its goal",
        Mode::Potential => "steers at its goal, and veers round things",
        Mode::Crowd => "plans with others, sharing no cell",
        Mode::Player => "is moved by you",
    }
}

pub(crate) fn modes(
    current: Mode,
    callback: impl Fn(Mode, &mut Stage) -> Next + Clone + 'static,
) -> Next {
    let items = Mode::ALL.iter().enumerate().map(|(index, &mode)| {
        let callback = callback.clone();
        Item::new(Item::digit(index), mode.to_string(), move |stage| callback(mode, stage))
            .detail(about_mode(mode))
    });
    Menu::new("Mode", items)
        .select(Mode::ALL.iter().position(|&mode| mode == current).unwrap_or(0))
        .into()
}

pub(crate) fn overlays(stage: &Stage) -> Next {
    Menu::new("Overlays", overlay_items(stage)).into()
}

pub(crate) fn overlay_items(stage: &Stage) -> impl Iterator<Item = Item> {
    let is_of_use = |layer| layer != Layer::Exposure || stage.is_winnable();
    overlays::ALL.into_iter().filter(move |it| is_of_use(it.0)).map(|(layer, key, name, about)| {
        let is_on = stage.layers.has(layer);
        let toggle = move |stage: &mut Stage| stage.layers.set(layer, !is_on);
        Item::new(key, name, toggle).detail(if is_on { "on" } else { "" }).about(about)
    })
}

/// The menu of the doors in view, to lock or unlock one. If there are more doors than digit keys,
/// those nearest to the cursor come first.
pub(crate) fn doors(stage: &mut Stage) -> Next {
    let (level, near) = (stage.level(), stage.cursor_cell());
    let in_view = stage.camera.cells();
    let mut doors: Vec<_> = in_view.filter(|&cell| level.tile(cell).kind() == Kind::Door).collect();
    if doors.is_empty() {
        stage.warn("There is no door in view. In the editor, + draws one.");
        return Next::Stay;
    }
    if doors.len() > keys::DIGIT_KEYS {
        doors.sort_by(|a, b| near.distance(*a).total_cmp(&near.distance(*b)));
    }
    let items = doors.into_iter().enumerate().map(|(index, door)| {
        let sides = [(0, -1), (-1, 0), (1, 0), (0, 1)].map(|(dx, dy)| door.offset(dx, dy));
        let floor = sides.into_iter().filter(|&side| level.tile(side).is_walkable());
        let rooms: Vec<_> = floor.filter_map(|side| stage.room_name(side)).collect();
        let toggle = move |stage: &mut Stage| stage.toggle_lock(door);
        let lock = if level.tile(door).is_locked() { "locked" } else { "open" };
        Item::new(Item::digit(index), rooms.join(" - "), toggle)
            .detail(format!("{lock}, at {}", stage.cell_text(door)))
    });
    Menu::new("Lock or unlock", items).searchable().into()
}

/// What can be done at a cell, for a right click.
pub(crate) fn cell(stage: &Stage, cell: Cell) -> Next {
    let tile = stage.level().tile(cell);
    let label = if tile.is_locked() { "Unlock the door" } else { "Lock the door" };
    let lock = (tile.kind() == Kind::Door).then(|| Item::action('d', label, Action::Lock));
    let peek = stage.exit_at(cell).map(|_| Item::action('>', "Look through", Action::LookThrough));
    let others = [
        Item::action(None, "Go here", Action::Confirm),
        Item::action('B', "Throw a ball this way", Action::Throw),
        Item::action('e', "Edit here", Action::Edit),
    ];
    Menu::new(format!("At {}", stage.cell_text(cell)), lock.into_iter().chain(peek).chain(others))
        .into()
}

/// What the checker has found. Choosing a finding goes to its place.
pub(crate) fn findings(stage: &mut Stage) -> Next {
    let findings = stage.insights.findings.get().cloned().unwrap_or_default();
    if findings.is_empty() {
        stage.say(overlays::without_findings(stage));
        return Next::Stay;
    }
    let items = findings.into_iter().enumerate().map(|(index, finding)| {
        let place = overlays::place_of(stage.level(), &finding);
        let Finding { code, cell, message, remedy, map, .. } = finding;
        let text = format!("{message}. To mend it, {remedy}.");
        let (label, about) = (format!("{} {code}", code.severity()), text.clone());
        let visit = move |stage: &mut Stage| {
            // A warp may lie outside its map, so its cell does not tell which that is.
            let is_meant = |it: &Map| Some(&it.name) == map.as_ref();
            match stage.game().map(|game| game.maps.iter().position(is_meant)) {
                Some(Some(map)) => stage.visit(map, cell),
                Some(None) if map.is_some() => {}
                _ => stage.look_at(cell),
            }
            stage.warn(text);
        };
        Item::new(Item::digit(index), label, visit).detail(format!("at {place}")).about(about)
    });
    let menu = Menu::new("Findings", items);
    if stage.game().is_some() { menu.always_typing() } else { menu }.into()
}
