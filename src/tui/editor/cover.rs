//! Making cells block sight, as smoke does.

use bungalow::grid::{Cell, Kind};

use super::meanings::alter;
use crate::tui::stage::Stage;

const SMOKE: &str = "smoke";

/// Makes cells block sight, or stop doing so if they all do.
pub(super) fn toggle(stage: &mut Stage, mut cells: Vec<Cell>) {
    let tile = |cell| stage.level().tile(cell).with_lock(false);
    cells.retain(|&cell| !tile(cell).with_opaque(false).is_opaque());
    if cells.is_empty() {
        return stage.say("That blocks sight already.");
    }
    let is_on = !cells.iter().all(|&cell| tile(cell).is_opaque());
    let done = if is_on { "It blocks sight. The same again clears it." } else { "Cleared." };
    alter(stage, done, cells.into_iter().map(|cell| (cell, ())), |meaning, ()| {
        meaning.tile = meaning.tile.with_opaque(is_on);
        if !is_on {
            meaning.name.take_if(|name| name == SMOKE);
        } else if meaning.tile.kind() == Kind::Floor {
            meaning.name.get_or_insert_with(|| SMOKE.to_owned());
        }
    });
}
