//! The question about the glyphs that a file gives no meaning, and the offer to keep the answers.

use bungalow::grid::Kind;
use bungalow::level::printable;

use super::files::{leave, save_as};
use super::{Item, Menu};
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// All of them in one list. The map behind it shows each as it is taken now.
pub(super) fn question(stage: &Stage) -> Option<Menu> {
    match stage.document.unknown.len() {
        0 => None,
        1 => Some(kinds(stage, 0)),
        _ => Some(list(stage)),
    }
}

fn list(stage: &Stage) -> Menu {
    let glyphs = stage.document.unknown.iter().enumerate().map(|(index, unknown)| {
        let label = format!("`{}` is {}", printable(&unknown.cell), unknown.kind);
        Item::new(Item::digit(index), label, move |stage| kinds(stage, index).into())
            .about(format!("{}.", unknown.problem.message()))
    });
    let items = [Item::new('y', "That is right", offer_to_keep)].into_iter().chain(glyphs);
    Menu::new("What are these glyphs?", items.chain([leave()]))
        .text("The file does not say. Choose one to change it.")
        .needing_answer()
}

fn kinds(stage: &Stage, index: usize) -> Menu {
    let (unknown, is_alone) = (&stage.document.unknown[index], stage.document.unknown.len() == 1);
    let items = Kind::ALL.iter().enumerate().map(|(key, &kind)| {
        Item::new(Item::digit(key), kind.name(), move |stage| {
            stage.define_glyph(index, kind);
            if is_alone { offer_to_keep(stage) } else { list(stage).into() }
        })
    });
    let place = unknown.problem.position();
    let place = place.map(|(line, column)| format!("Line {line}, column {column}: "));
    Menu::new(format!("What is `{}`?", printable(&unknown.cell)), items.chain([leave()]))
        .text(format!("{}{}.", place.unwrap_or_default(), unknown.problem.message()))
        .select(Kind::ALL.iter().position(|&kind| kind == unknown.kind).unwrap_or(0))
        .needing_answer()
}

fn offer_to_keep(stage: &mut Stage) -> Next {
    stage.document.unknown.clear();
    let write = |stage: &mut Stage| {
        if let Err(error) = stage.keep_answers() {
            stage.warn(format!("Not saved: {error}."));
        }
        Next::Stay
    };
    let items = [
        Some(Item::new('a', "Save the level as a new map", |stage| save_as(stage))),
        stage.can_keep_answers().then(|| Item::new('w', "Add a [legend] to this file", write)),
        Some(Item::new('n', "Not now", |_| Next::Stay)),
    ];
    Menu::new("Keep your answers?", items.into_iter().flatten())
        .text("Saved with the level, they are not asked for again.")
        .into()
}
