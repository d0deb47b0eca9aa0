//! The tool that selects a rectangle, and what can then be done with it.

use bungalow::grid::{Area, Cell};
use bungalow::level::{Edit, Place};

use super::transfer::{self, Transform};
use super::{agents, palette};
use crate::tui::action::Axis;
use crate::tui::paint::Canvas;
use crate::tui::stage::Stage;

/// A drag with the select tool. In `Moving` and `Copying`, the cell is where the area was grabbed.
#[derive(Clone, Copy)]
pub(super) enum SelectionDrag {
    /// The first corner of a new selection.
    Corner(Cell),
    Moving(Area, Cell),
    Copying(Area, Cell),
}

#[derive(Default)]
pub(super) struct Selection(Option<Area>);

impl Selection {
    /// The selected area, unless the level has shrunk and no longer contains it.
    pub(super) fn area(&self, stage: &Stage) -> Option<Area> {
        self.0.filter(|area| stage.level().size().contains(area.last))
    }

    /// Selects nothing, and returns whether anything was selected.
    pub(super) const fn clear(&mut self) -> bool {
        self.0.take().is_some()
    }

    pub(super) fn start_drag(&mut self, stage: &Stage, cell: Cell) -> SelectionDrag {
        self.0 = self.area(stage).filter(|area| area.contains(cell));
        self.0.map_or(SelectionDrag::Corner(cell), |area| SelectionDrag::Moving(area, cell))
    }

    pub(super) fn take_copy(&self, stage: &mut Stage) -> Option<SelectionDrag> {
        let area = self.needed(stage)?;
        let by = Some(stage.cursor_cell()).filter(|&cell| area.contains(cell));
        Some(SelectionDrag::Copying(area, by.unwrap_or(area.first)))
    }

    pub(super) fn end_drag(&mut self, drag: SelectionDrag, stage: &mut Stage) {
        let (cell, size) = (stage.cursor_cell(), stage.level().size());
        match drag {
            SelectionDrag::Corner(corner) => self.0 = Some(Area::between(corner, cell)),
            SelectionDrag::Moving(area, by) | SelectionDrag::Copying(area, by)
                if !size.contains(area.last)
                    || Transform::shift(area, by, cell, stage.level())
                        == Transform::Shift(0, 0) => {}
            SelectionDrag::Moving(area, by) => {
                self.move_area(
                    stage,
                    area,
                    Transform::shift(area, by, cell, stage.level()),
                    "Moved",
                );
            }
            SelectionDrag::Copying(area, by) => {
                let transform = Transform::shift(area, by, cell, stage.level());
                if apply(stage, transfer::copied(stage, area, transform), "Copied") {
                    self.0 = Some(transform.area(area));
                }
            }
        }
    }

    pub(super) fn flip(&mut self, stage: &mut Stage, axis: Axis) {
        let Some(area @ Area { first, last }) = self.needed(stage) else { return };
        let cells = stage.geometry().cells();
        let is_mirrored = cells.has_shifted_columns() == (axis == Axis::Across)
            && cells.is_shifted(first) == cells.is_shifted(last);
        if cells.is_hex() && !is_mirrored {
            let (lines, way) = if cells.has_shifted_columns() {
                ("columns", "left to right")
            } else {
                ("rows", "top to bottom")
            };
            return stage.warn(format!(
                "Hexagons keep their shape only when an odd number of {lines} is flipped {way}."
            ));
        }
        self.move_area(stage, area, Transform::Flip(axis), "Flipped");
    }

    pub(super) fn delete(&self, stage: &mut Stage) {
        if let Some(area) = self.needed(stage) {
            apply(stage, transfer::deleted(stage, area), "Deleted");
        }
    }

    /// The selected area. If there is none, it tells the user to select one.
    fn needed(&self, stage: &mut Stage) -> Option<Area> {
        let area = self.area(stage);
        if area.is_none() {
            stage.say("Select a rectangle first: drag over it, or press Enter at two corners.");
        }
        area
    }

    fn move_area(&mut self, stage: &mut Stage, area: Area, transform: Transform, verb: &str) {
        // The run moves an agent only when its `at` setting changes. A start given by name does not
        // change when the named place moves, so those agents are moved here.
        let riders = stage.sim.agents().iter().filter_map(|agent| {
            let at = agent.spec().at.clone().filter(|at| at.name().is_some())?;
            let is_inside = stage.navigator().locate(&at).is_ok_and(|cell| area.contains(cell));
            is_inside.then(|| (agent.name().to_owned(), at))
        });
        let riders: Vec<(String, Place)> = riders.collect();
        if apply(stage, transfer::moved(stage, area, transform), verb) {
            self.0 = Some(transform.area(area));
            for (name, at) in riders {
                agents::move_in_run(stage, name, &at);
            }
        }
    }

    pub(super) fn paint(&self, drag: Option<SelectionDrag>, stage: &Stage, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let cursor = stage.cursor_cell();
        let level = stage.level();
        let area = match drag {
            None => self.area(stage),
            Some(SelectionDrag::Corner(corner)) => Some(Area::between(corner, cursor)),
            Some(SelectionDrag::Moving(area, by) | SelectionDrag::Copying(area, by)) => {
                let to = Transform::shift(area, by, cursor, level).area(area);
                let (dx, dy) = (area.first.x - to.first.x, area.first.y - to.first.y);
                for cell in canvas.cells().filter(|&cell| to.contains(cell)) {
                    let glyph = level.plan().glyph(cell.offset(dx, dy));
                    let (glyphs, ink, paper) = palette::appearance(stage, glyph, &theme);
                    canvas.fill(cell, glyphs, ink, paper);
                }
                Some(to)
            }
        };
        let Some(area @ Area { first, last }) = area else { return };
        for cell in canvas.cells().filter(|&cell| area.contains(cell)) {
            canvas.tint(cell, theme.amber, 0.22, ':');
        }
        // A tint does not show on a wall.
        let (right, below) = (Cell::new(last.x, first.y), Cell::new(first.x, last.y));
        for (cell, mark) in [(first, "╭"), (right, "╮"), (below, "╰"), (last, "╯")] {
            canvas.text(cell, mark, theme.badge(theme.amber));
        }
    }
}

fn apply(stage: &mut Stage, edit: Result<Edit, String>, verb: &str) -> bool {
    match edit {
        Ok(edit) => stage.edit(edit, format!("{verb} the rectangle, with what stands in it.")),
        Err(why) => {
            stage.warn(format!("Not changed: {why}."));
            false
        }
    }
}
