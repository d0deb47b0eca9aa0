//! Drawing thin walls, and ways that run one way.

use std::collections::BTreeMap;

use bungalow::grid::{Cell, Side};

use super::meanings::alter;
use crate::tui::dialogs::{Item, Menu};
use crate::tui::scene;
use crate::tui::stage::Stage;
use crate::tui::view::Next;

/// What is between a cell and its neighbour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Barrier {
    /// The cell can be left that way, and not entered.
    OneWay,
    ThinWall,
}

impl Barrier {
    fn is_on(self, stage: &Stage, cell: Cell, side: Side) -> bool {
        let is_wall = scene::is_thin_wall(stage.navigator().grid(), cell, side);
        stage.level().tile(cell).bars(side) && is_wall == (self == Self::ThinWall)
    }

    /// The cells that a drag means, and their side. One that ends in the next row or column means
    /// the whole edge between the two. A longer one means a row of arrows.
    pub(super) fn span(self, from: Cell, to: Cell) -> Option<(Vec<Cell>, Side)> {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let across = if dx > 0 { Side::Right } else { Side::Left };
        let down = if dy > 0 { Side::Bottom } else { Side::Top };
        let row = |count| (0..count).map(|step| from.offset(step * dx.signum(), 0)).collect();
        let column = |count| (0..count).map(|step| from.offset(0, step * dy.signum())).collect();
        match (dx.abs(), dy.abs()) {
            (length, 1) => Some((row(length + 1), down)),
            (1, length) => Some((column(length + 1), across)),
            (length @ 2.., 0) if self == Self::OneWay => Some((row(length), across)),
            (0, length @ 2..) if self == Self::OneWay => Some((column(length), down)),
            _ => None,
        }
    }

    /// Ends a drag. One that has not moved asks which side is meant.
    pub(super) fn draw(self, stage: &mut Stage, from: Cell, to: Cell) -> Next {
        match self.span(from, to) {
            Some((cells, side)) => self.toggle(stage, cells, side),
            None if from == to => return self.ask_side(stage, from),
            None => stage.warn("End in the row or the column next to the one where you began."),
        }
        Next::Stay
    }

    fn ask_side(self, stage: &Stage, cell: Cell) -> Next {
        let items = Side::ALL.into_iter().zip("ltrb".chars()).map(|(side, key)| {
            let toggle = move |stage: &mut Stage| {
                self.toggle(stage, vec![cell], side);
                Next::Stay
            };
            Item::new(key, format!("{} {side}", scene::arrow(side)), toggle)
                .detail(if self.is_on(stage, cell, side) { "on" } else { "" })
        });
        let title = if self == Self::OneWay { "No way in from the" } else { "A thin wall at the" };
        Menu::new(title, items).into()
    }

    /// Puts it on a side of some cells, or takes it away if they all have it.
    fn toggle(self, stage: &mut Stage, mut cells: Vec<Cell>, side: Side) {
        let is_floor = |cell| stage.level().tile(cell).with_lock(false).is_walkable();
        cells.retain(|&cell| is_floor(cell) && (self == Self::OneWay || is_floor(side.of(cell))));
        if cells.is_empty() {
            return stage
                .warn("That needs floor or a door, and a thin wall needs it on both sides.");
        }
        let is_on = !cells.iter().all(|&cell| self.is_on(stage, cell, side));
        let done = match self {
            _ if !is_on => "Opened it again.",
            Self::OneWay => "Now one-way. The same again opens it.",
            Self::ThinWall => "Drew a thin wall. The same again takes it away.",
        };
        // In a row of arrows a cell is also the neighbour of another, so each has one change of both.
        let mut sides = BTreeMap::<Cell, Vec<_>>::new();
        for cell in cells {
            sides.entry(cell).or_default().push((side, is_on));
            let back = (side.opposite(), is_on && self == Self::ThinWall);
            sides.entry(side.of(cell)).or_default().push(back);
        }
        alter(stage, done, sides, |meaning, sides| {
            for (side, is_barred) in sides {
                meaning.tile = meaning.tile.with_no_entry(side, is_barred);
            }
        });
    }
}
