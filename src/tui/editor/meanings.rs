//! Changing what cells mean without repainting them.

use bungalow::grid::Cell;
use bungalow::level::{Edit, Meaning};

use super::costs;
use crate::tui::stage::Stage;

/// Changes the meanings of cells as one step. Each gets a glyph that means that, new if need be.
pub(super) fn alter<T>(
    stage: &mut Stage,
    done: &str,
    changes: impl IntoIterator<Item = (Cell, T)>,
    change: impl Fn(&mut Meaning, T),
) {
    let (level, mut cells) = (stage.level(), Vec::new());
    let mut new = level.settings().clone();
    for (cell, how) in changes.into_iter().filter(|&(cell, _)| level.size().contains(cell)) {
        let old = level.plan().glyph(cell);
        let Some(mut meaning) = new.legend.meaning(old) else { continue };
        change(&mut meaning, how);
        if new.legend.meaning(old).as_ref() == Some(&meaning) {
            continue;
        }
        let known = new.legend.iter().count();
        let glyph = new.legend.glyph_for(&meaning);
        if new.legend.iter().count() > known {
            costs::inherit(&mut new.agents, old, glyph);
        }
        cells.push((cell, glyph));
    }
    // Drawing does not know the new glyphs, and would move agents and locks off them.
    let edit = Edit::draw(level, cells).and_settings(level, |settings| {
        new.labels = std::mem::take(&mut settings.labels);
        *settings = new;
    });
    stage.edit(edit, done);
}
