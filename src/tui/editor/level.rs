//! Edits to the level as a whole.

use std::f64::consts::SQRT_2;
use std::fmt::Display;

use bungalow::grid::{Cells, Diagonals, Geometry, Pay, Size};
use bungalow::level::Edit;

use super::palette;
use crate::tui::action::Action;
use crate::tui::dialogs::{self, Item, Menu, Prompt};
use crate::tui::keys::DIGIT_KEYS;
use crate::tui::stage::{Stage, blank_level};
use crate::tui::view::Next;

pub(super) fn menu(stage: &Stage) -> Next {
    Menu::new("The level", items(stage)).into()
}

pub(crate) fn items(stage: &Stage) -> Vec<Item> {
    let (settings, size) = (stage.settings(), stage.level().size());
    let resize =
        |stage: &Stage, size| Edit::resize(stage.level(), size, palette::glyph_of(stage, '.'));
    let blank = |_: &Stage, size| blank_level(size).map(Edit::replace).unwrap_or_default();
    let geometry = stage.geometry();
    let finding = if settings.find { "on" } else { "off" };
    vec![
        Item::new('s', "Resize…", move |stage| ask_size(stage, "New size", resize))
            .detail(size.to_string()),
        Item::new('n', "Start anew…", move |stage| ask_size(stage, "The new map's size", blank)),
        Item::new('t', "Title…", |stage| ask_title(stage))
            .detail(settings.name.clone().unwrap_or_default()),
        Item::new('d', "Diagonals…", |_| {
            choose_rule("Diagonal steps", Diagonals::ALL, Geometry::with_diagonals)
        })
        .detail(if geometry.cells().is_hex() { "" } else { geometry.diagonals().name() }),
        Item::new('g', "A diagonal's cost…", |stage| ask_diagonal_cost(stage)),
        Item::new('h', "Cells…", |_| choose_rule("Cells", Cells::ALL, with_cells))
            .detail(geometry.cells().name()),
        Item::new('p', "Pay…", |_| choose_rule("Pay", Pay::ALL, Geometry::with_pay))
            .detail(geometry.pay().name()),
        Item::new('o', "Order the room keys…", |stage| order_rooms(stage, 0)),
        Item::new('a', "Adopt found rooms and waypoints", adopt),
        Item::new('f', "Find rooms and waypoints", toggle_finding).detail(finding),
        Item::new('c', "Clear all waypoints and links", clear),
        Item::action('X', "Expectations…", Action::Expectations),
        Item::action('y', "Redo", Action::Redo),
        Item::new('S', "Save as…", |stage| dialogs::save_as(stage)),
    ]
}

fn ask_size(stage: &Stage, title: &str, edit: fn(&Stage, Size) -> Edit) -> Next {
    let accept = move |text: &str, stage: &mut Stage| {
        let parts = text.split(['x', 'X', ',', ' ']).filter(|part| !part.is_empty());
        let numbers: Vec<_> = parts.map(str::parse).collect();
        let [Ok(width), Ok(height)] = numbers[..] else {
            return Err("Type a width and a height, as in 40x20.".to_owned());
        };
        let size = Size::new(width, height).map_err(|error| error.to_string())?;
        stage.try_edit(edit(stage, size)).map(Next::from)
    };
    Prompt::new(title, stage.level().size().to_string(), accept)
        .help("Width x height. u undoes it.")
        .into()
}

fn ask_title(stage: &Stage) -> Next {
    let accept = |text: &str, stage: &mut Stage| {
        let name = (!text.is_empty()).then(|| text.to_owned());
        stage.try_settings(|settings| settings.name = name).map(Next::from)
    };
    let title = stage.settings().name.clone().unwrap_or_default();
    Prompt::new("The level's title", title, accept).into()
}

/// Offers the choices for one of the board's rules.
fn choose_rule<T: Copy + Display>(
    title: &'static str,
    all: &'static [T],
    with: fn(Geometry, T) -> Geometry,
) -> Next {
    let items = all.iter().enumerate().map(|(index, &rule)| {
        Item::new(Item::digit(index), rule.to_string(), move |stage| {
            stage.edit_settings(format!("{title}: {rule}."), |settings| {
                settings.geometry = with(settings.geometry, rule);
            });
        })
    });
    Menu::new(title, items).into()
}

/// `geometry` with another shape of cell. Changing to hexagons resets the rules for diagonals.
fn with_cells(geometry: Geometry, cells: Cells) -> Geometry {
    if cells.is_hex() { Geometry::default().with_pay(geometry.pay()) } else { geometry }
        .with_cells(cells)
}

fn ask_diagonal_cost(stage: &Stage) -> Next {
    let accept = |text: &str, stage: &mut Stage| {
        let cost = if text.is_empty() { Ok(SQRT_2) } else { text.parse() }
            .map_err(|_| "Type a number from 1 to 2.")?;
        let geometry =
            stage.geometry().with_diagonal_cost(cost).map_err(|error| error.to_string())?;
        stage.try_settings(|settings| settings.geometry = geometry).map(Next::from)
    };
    let own = Some(stage.geometry().diagonal_cost()).filter(|&cost| cost != SQRT_2);
    let own = own.map(|cost| cost.to_string()).unwrap_or_default();
    let help = "From 1 to 2, or nothing for its length.";
    Prompt::new("A diagonal step counts for", own, accept).help(help).into()
}

fn adopt(stage: &mut Stage) {
    match stage.navigator().write_out_found() {
        Ok(edit) if edit.is_empty() => stage.say("All rooms and waypoints are your own already."),
        Ok(edit) => _ = stage.edit(edit, "The found rooms and waypoints are now your own."),
        Err(error) => stage.warn(error.to_string()),
    }
}

fn toggle_finding(stage: &mut Stage) {
    stage.edit_settings("", |settings| settings.find ^= true);
}

fn clear(stage: &mut Stage) {
    let remark = if stage.settings().find {
        " Hollow ones are found from the plan; m, then f, turns that off."
    } else {
        ""
    };
    stage.edit_settings(format!("Cleared your waypoints and links.{remark}"), |settings| {
        while let Some(name) = settings.waypoints.last().map(|waypoint| waypoint.name.clone()) {
            settings.remove_waypoint(&name);
        }
    });
}

/// Asks which room is to have the index `key`, and so the digit key `key + 1`, and then asks about
/// the next.
fn order_rooms(stage: &Stage, key: usize) -> Next {
    let rooms = stage.navigator().rooms();
    if key + 1 >= rooms.len().min(DIGIT_KEYS + 1) {
        return Next::Stay;
    }
    let items = rooms.iter().enumerate().skip(key).map(|(index, room)| {
        let is_found = room.found;
        Item::new(Item::digit(index), &room.name, move |stage| {
            let written_out = is_found.then(|| stage.navigator().write_out_found().ok()).flatten();
            let edit = written_out.unwrap_or_default().and_settings(stage.level(), |settings| {
                if let Some(rooms) = settings.rooms.get_mut(key..=index) {
                    rooms.rotate_right(1);
                }
            });
            stage.edit(edit, "");
            order_rooms(stage, key + 1)
        })
    });
    Menu::new(format!("Which room is key {}?", key + 1), items)
        .text("Esc keeps the rest as they are.")
        .searchable()
        .into()
}
