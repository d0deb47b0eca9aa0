//! The menus of a whole game: its maps, its named places, and the notes on how it was read.

use std::collections::HashMap;

use bungalow::grid::Cell;
use bungalow::level::{Game, Warp, counted};

use super::{Item, Menu, files};
use crate::tui::action::Action;
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// The menu of a game's maps, to choose which is shown. For a level that is not a game of several
/// maps, it is the menu of other levels.
pub(crate) fn maps(stage: &Stage) -> Next {
    let Some(game) = stage.game() else { return files::levels(stage) };
    let mut order: Vec<_> = (0..game.maps.len()).collect();
    order.sort_by_cached_key(|&map| game.maps[map].name.to_lowercase());
    let (details, arrivals) = (details(stage, game), arrivals(stage, game));
    let mut others = vec![Item::new('o', "open another level…", |stage| files::levels(stage))];
    if !stage.document.notes().is_empty() {
        others.push(Item::new('n', "notes on how it was read…", |stage| notes(stage)));
    }
    let rows = order.len() + game.unread.len() + others.len();
    let maps = order.iter().enumerate().map(|(row, &index)| {
        let map = &game.maps[index];
        let middle = map.in_level(Cell::new(map.width / 2, map.height / 2));
        let cell = arrivals[index].unwrap_or(middle);
        Item::new(key(row, rows), map.label(), move |stage| {
            stage.visit(index, cell);
        })
        .detail(&details[index])
        .about(&map.file)
    });
    let unread = game.unread.iter().map(|map| {
        let why = format!("{} can't be read: {}", map.file, map.why);
        let about = why.clone();
        Item::new(None, &map.name, |stage| stage.warn(why)).detail("can't be read").about(about)
    });
    let shown = order.iter().position(|&map| stage.map() == game.maps.get(map)).unwrap_or(0);
    let menu = Menu::new("The game's maps", maps.chain(unread).chain(others));
    menu.always_typing().select(shown).into()
}

/// A menu of all the reader's notes, which may be more than the message line holds.
fn notes(stage: &Stage) -> Menu {
    Menu::new("Notes", stage.document.notes().into_iter().map(|note| Item::new(None, note, |_| ())))
}

/// The digit key for a row. A list long enough to be searched has none, since typing filters it.
fn key(row: usize, rows: usize) -> Option<char> {
    Item::digit(row).filter(|_| rows <= Menu::MAX_UNSEARCHED_ITEMS)
}

/// For each map, a floor cell to put the cursor on: where a player arrives, or else where one
/// leaves.
fn arrivals(stage: &Stage, game: &Game) -> Vec<Option<Cell>> {
    let mut arrivals = vec![None; game.maps.len()];
    let landings = game.starts.iter().copied().chain(game.warps.iter().filter_map(Warp::exit));
    let entries = game.warps.iter().flat_map(|warp| warp.entries.iter().copied());
    // On a door, `Enter` would send the agent on to the next map.
    let is_plain =
        |&cell: &Cell| stage.is_floor(cell) && stage.level().tile_name(cell) != Some("warp");
    for cell in landings.chain(entries).filter(is_plain) {
        arrivals[game.map_at(cell)].get_or_insert(cell);
    }
    arrivals
}

/// For each map: its size, its doors, its findings, and whether the chosen agent is in it.
fn details(stage: &Stage, game: &Game) -> Vec<String> {
    let mut doors = vec![0; game.maps.len()];
    game.warps.iter().filter(|warp| warp.is_counted()).for_each(|warp| doors[warp.map] += 1);
    let mut findings = HashMap::<_, usize>::new();
    for finding in stage.insights.findings.get().into_iter().flatten() {
        *findings.entry(finding.map.as_deref()).or_default() += 1;
    }
    let rows = game.maps.iter().zip(doors).map(|(map, doors)| {
        let size = format!("{}x{}", map.width, map.height);
        let found = findings.get(&Some(map.name.as_str())).map(|count| format!("  ! {count}"));
        let here = if map.area().contains(stage.agent_cell()) { "  @" } else { "" };
        format!("{size:>7} {:>9}{}{here}", counted(doors, "door"), found.unwrap_or_default())
    });
    rows.collect()
}

/// The menu of every named place, with the numbered ones first.
pub(super) fn places(stage: &mut Stage, title: &str, then: fn(Action, &mut Stage) -> Next) -> Next {
    let (numbered, waypoints) = (&stage.shown.numbered, stage.named_places());
    let others = waypoints.iter().filter(|it| numbered.iter().all(|place| place.cell != it.at));
    let mut others: Vec<_> = others.map(|it| stage.named_place(it)).collect();
    others.sort_by_cached_key(|place| stage.level().spot(place.cell).map);
    let count = numbered.len() + others.len();
    if count == 0 {
        stage.warn("No places are named here. Click a cell to go there.");
        return Next::Stay;
    }
    let items = numbered.iter().chain(&others).enumerate().map(|(row, place)| {
        let action = Action::GoTo(place.cell);
        Item::new(key(row, count), &place.name, move |stage| then(action, stage))
            .detail(stage.cell_text(place.cell))
    });
    Menu::new(title, items).always_typing().into()
}
