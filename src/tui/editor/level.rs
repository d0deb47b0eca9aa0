//! Edits to the level as a whole.

use bungalow::grid::{Diagonals, Size};
use bungalow::level::{Edit, Settings};

use super::palette;
use crate::tui::action::Action;
use crate::tui::dialogs::{self, Item, Menu, Prompt};
use crate::tui::stage::{Stage, blank_level};
use crate::tui::view::Next;

pub(super) fn menu(stage: &Stage) -> Next {
    Menu::new("The level", items(stage)).into()
}

pub(in crate::tui) fn items(stage: &Stage) -> Vec<Item> {
    let (settings, size) = (stage.level().settings(), stage.level().size());
    let then_stay = |deed: fn(&mut Stage)| {
        move |stage: &mut Stage| {
            deed(stage);
            Next::Stay
        }
    };
    vec![
        Item::new('s', "Resize…", |stage| ask_size(stage, "New size", resized))
            .detail(size.to_string()),
        Item::new('n', "Start anew…", |stage| {
            ask_size(stage, "The new map's size", |_, size| blank_level(size).map(Edit::replace))
        }),
        Item::new('t', "Title…", |stage| ask_title(stage))
            .detail(settings.name.clone().unwrap_or_default()),
        Item::new('d', "Diagonals…", |_| diagonals()).detail(settings.diagonals.name()),
        Item::new('o', "Order the room keys…", |stage| order_rooms(stage, 0)),
        Item::new('a', "Adopt found rooms and waypoints", then_stay(adopt)),
        Item::new('f', "Find rooms and waypoints", then_stay(toggle_finding))
            .detail(if settings.find { "on" } else { "off" }),
        Item::new('c', "Clear all waypoints and links", then_stay(clear)),
        Item::action('y', "Redo", Action::Redo),
        Item::new('S', "Save as…", |stage| dialogs::save_as(stage)),
    ]
}

#[expect(clippy::unnecessary_wraps, reason = "it is one of the ways to make an edit from a size")]
fn resized(stage: &Stage, size: Size) -> Option<Edit> {
    Some(Edit::resize(stage.level(), size, palette::glyph_of(stage, '.')))
}

fn ask_size(stage: &Stage, title: &str, edit: fn(&Stage, Size) -> Option<Edit>) -> Next {
    let accept = move |text: &str, stage: &mut Stage| {
        let numbers: Vec<_> = text
            .split(['x', 'X', ',', ' '])
            .filter(|part| !part.is_empty())
            .map(str::parse)
            .collect();
        let [Ok(width), Ok(height)] = numbers[..] else {
            return Err("Type a width and a height, as in 40x20.".to_owned());
        };
        let size = Size::new(width, height).map_err(|error| error.to_string())?;
        stage
            .try_edit(edit(stage, size).unwrap_or_default())
            .map(|()| Next::Stay)
            .map_err(|error| error.to_string())
    };
    Prompt::new(title, stage.level().size().to_string(), accept)
        .help("Width x height. u undoes it.")
        .into()
}

fn ask_title(stage: &Stage) -> Next {
    let accept = |text: &str, stage: &mut Stage| {
        let edit = Edit::settings(stage.level(), |settings| {
            settings.name = (!text.is_empty()).then(|| text.to_owned());
        });
        stage.try_edit(edit).map(|()| Next::Stay).map_err(|error| error.to_string())
    };
    Prompt::new(
        "The level's title",
        stage.level().settings().name.clone().unwrap_or_default(),
        accept,
    )
    .into()
}

fn diagonals() -> Next {
    let items = Diagonals::ALL.iter().enumerate().map(|(index, &rule)| {
        Item::new(Item::digit(index), rule.name(), move |stage| {
            stage.edit_settings(format!("Diagonals: {}.", rule.name()), |settings| {
                settings.diagonals = rule;
            });
            Next::Stay
        })
    });
    Menu::new("Diagonal steps", items).into()
}

fn adopt(stage: &mut Stage) {
    match stage.navigator().adoption() {
        Ok(edit) if edit.is_empty() => stage.say("All rooms and waypoints are your own already."),
        Ok(edit) => _ = stage.edit(edit, "The found rooms and waypoints are now your own."),
        Err(error) => stage.warn(error.to_string()),
    }
}

fn toggle_finding(stage: &mut Stage) {
    stage.edit_settings("", |settings| settings.find ^= true);
}

fn clear(stage: &mut Stage) {
    let remark = if stage.level().settings().find {
        " Hollow ones are found from the plan; m, then f, turns that off."
    } else {
        ""
    };
    stage.edit_settings(
        format!("Cleared your waypoints and links.{remark}"),
        |settings: &mut Settings| {
            while let Some(name) = settings.waypoints.last().map(|waypoint| waypoint.name.clone()) {
                settings.remove_waypoint(&name);
            }
        },
    );
}

/// Asks which room gets a key, and goes on to the next key.
fn order_rooms(stage: &Stage, key: usize) -> Next {
    let rooms = stage.navigator().rooms();
    if key + 1 >= rooms.len().min(10) {
        return Next::Stay;
    }
    let items = rooms.iter().enumerate().skip(key).map(|(index, room)| {
        let is_found = room.found;
        Item::new(Item::digit(index), &room.name, move |stage| {
            let adoption = if is_found {
                stage.navigator().adoption().unwrap_or_default()
            } else {
                Edit::default()
            };
            let edit = adoption.and_settings(stage.level(), |settings| {
                settings
                    .rooms
                    .get_mut(key..=index)
                    .into_iter()
                    .for_each(|rooms| rooms.rotate_right(1));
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
