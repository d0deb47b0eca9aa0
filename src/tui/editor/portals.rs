//! Adding, moving, turning and deleting portals.

use bungalow::grid::Cell;
use bungalow::level::PortalSpec;

use crate::tui::stage::{PortalEnd, Stage};

/// A portal in words.
pub(super) fn label(stage: &Stage, index: usize) -> String {
    let portal = stage.grid().portals()[index];
    let ((from, to), name) = (portal.ends(), stage.portal_name(index));
    let (from, to) = (stage.cell_text(from), stage.cell_text(to));
    if portal.is_one_way() {
        format!("{name} from {from} to {to}")
    } else {
        format!("{name} between {from} and {to}")
    }
}

/// Whether a portal's end can be put on a cell. If not, it warns the user.
pub(super) fn fits(stage: &mut Stage, cell: Cell) -> bool {
    let is_floor = stage.is_floor(cell);
    if !is_floor {
        stage.warn("A portal's end needs floor.");
    }
    is_floor
}

pub(super) fn add(stage: &mut Stage, from: Cell, to: Cell) {
    if !fits(stage, to) {
        return;
    }
    let mut spec = PortalSpec::new(stage.place_at(from), stage.place_at(to));
    let is_on_stairs = [from, to].iter().any(|&end| stage.level().tile_name(end) == Some("stairs"));
    spec.name = is_on_stairs.then(|| "stairs".to_owned());
    let hint = if is_on_stairs { "" } else { " For stairs, press n and name it stairs." };
    let (from, to) = (stage.cell_text(from), stage.cell_text(to));
    let done = format!("Joined {from} and {to}.{hint} V makes it one-way, and i has its settings.");
    stage.edit_settings(done, |settings| settings.portals.push(spec));
}

fn change(stage: &mut Stage, index: usize, change: impl FnOnce(&mut PortalSpec)) {
    if index < stage.settings().portals.len()
        && stage.edit_settings("", |settings| change(&mut settings.portals[index]))
    {
        stage.say(format!("Now: {}.", label(stage, index)));
    }
}

/// Moves the end of a portal that is on a cell.
pub(super) fn move_end(stage: &mut Stage, end: Cell, to: Cell) {
    let Some(PortalEnd { index, other_end, .. }) = stage.portals_at(end).next() else { return };
    if other_end == to {
        stage.warn("Its other end is there.");
    } else if fits(stage, to) {
        let is_first = stage.grid().portals()[index].ends().0 == end;
        let place = stage.place_at(to);
        change(stage, index, |spec| {
            *(if is_first { &mut spec.from } else { &mut spec.to }) = place;
        });
    }
}

pub(super) fn reverse(stage: &mut Stage, index: usize) {
    change(stage, index, |spec| std::mem::swap(&mut spec.from, &mut spec.to));
}

pub(super) fn toggle_one_way(stage: &mut Stage, index: usize) {
    change(stage, index, |spec| spec.one_way ^= true);
}

pub(super) fn remove(stage: &mut Stage, index: usize) {
    if index < stage.settings().portals.len() {
        let done = format!("Deleted the {}.", label(stage, index));
        stage.edit_settings(done, |settings| _ = settings.portals.remove(index));
    }
}
