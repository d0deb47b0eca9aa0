//! Changing what cells allow without repainting them: thin walls, one-way steps, smoke and keys.

use std::collections::BTreeMap;

use bungalow::grid::{Cell, Kind, Side};
use bungalow::level::{Edit, Meaning};

use super::agents;
use crate::tui::dialogs::{Item, Menu, Prompt};
use crate::tui::scene;
use crate::tui::stage::Stage;
use crate::tui::view::Next;

const SMOKE: &str = "smoke";
const KEY_NAMES: [&str; 8] = ["brass", "iron", "silver", "gold", "copper", "ruby", "jade", "oak"];

/// Applies `change` to the meaning of each cell, as one edit. Each cell gets a glyph with its new
/// meaning, which is added to the legend if need be.
fn change_meanings(
    stage: &mut Stage,
    done: &str,
    cells: &[Cell],
    change: &dyn Fn(Cell, &mut Meaning),
) {
    let level = stage.level();
    let mut drawn = Vec::new();
    let mut new = level.settings().clone();
    for &cell in cells.iter().filter(|&&cell| level.size().contains(cell)) {
        let old = level.plan().glyph(cell);
        let Some(mut meaning) = new.legend.meaning(old) else { continue };
        change(cell, &mut meaning);
        if new.legend.meaning(old).as_ref() == Some(&meaning) {
            continue;
        }
        let known = new.legend.iter().count();
        let glyph = new.legend.glyph_for(&meaning);
        if new.legend.iter().count() > known {
            agents::inherit_costs(&mut new.agents, old, glyph);
        }
        drawn.push((cell, glyph));
    }
    // `Edit::draw` does not know the new glyphs, and would move agents and locks off them. So its
    // changes to the settings are replaced, except those to labels.
    let edit = Edit::draw(level, drawn).and_settings(level, |settings| {
        new.labels = std::mem::take(&mut settings.labels);
        *settings = new;
    });
    stage.edit(edit, done);
}

/// What is between a cell and its neighbour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Barrier {
    /// The cell can be left through that side, but not entered through it.
    OneWay,
    ThinWall,
}

impl Barrier {
    fn is_on(self, stage: &Stage, cell: Cell, side: Side) -> bool {
        let is_wall = stage.grid().is_thin_wall(cell, side);
        stage.level().tile(cell).bars(side) && is_wall == (self == Self::ThinWall)
    }

    /// The cells that a drag puts the barrier on, and on which side of them. A drag that ends in
    /// the next row or column covers the whole edge between the two. A longer, straight drag makes
    /// a line of one-way cells. Any other gives `None`.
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

    /// Toggles the barrier for a finished drag. For a click with no drag, it asks which side is
    /// meant.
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
            let toggle = move |stage: &mut Stage| self.toggle(stage, vec![cell], side);
            Item::new(key, format!("{} {side}", scene::arrow(side)), toggle)
                .detail(if self.is_on(stage, cell, side) { "on" } else { "" })
        });
        let title = if self == Self::OneWay { "No way in from the" } else { "A thin wall at the" };
        Menu::new(title, items).into()
    }

    /// Puts the barrier on one side of `cells`, or removes it if they all have it.
    fn toggle(self, stage: &mut Stage, mut cells: Vec<Cell>, side: Side) {
        let is_floor = |cell| stage.is_floor(cell);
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
        // In a line of one-way cells, a cell is also the neighbour of another. Gather the changes
        // to all its sides, so that its meaning changes only once.
        let mut sides = BTreeMap::<Cell, Vec<_>>::new();
        for cell in cells {
            sides.entry(cell).or_default().push((side, is_on));
            let back = (side.opposite(), is_on && self == Self::ThinWall);
            sides.entry(side.of(cell)).or_default().push(back);
        }
        let cells: Vec<_> = sides.keys().copied().collect();
        change_meanings(stage, done, &cells, &|cell, meaning| {
            for &(side, is_barred) in &sides[&cell] {
                meaning.tile = meaning.tile.with_no_entry(side, is_barred);
            }
        });
    }
}

/// Makes cells block sight, or stop doing so if they all do.
pub(super) fn toggle_smoke(stage: &mut Stage, mut cells: Vec<Cell>) {
    let tile = |cell| stage.level().tile(cell).with_lock(false);
    cells.retain(|&cell| !tile(cell).is_solid());
    if cells.is_empty() {
        return stage.say("That blocks sight already.");
    }
    let is_on = !cells.iter().all(|&cell| tile(cell).is_opaque());
    let done = if is_on { "It blocks sight. The same again clears it." } else { "Cleared." };
    change_meanings(stage, done, &cells, &|_, meaning| {
        meaning.tile = meaning.tile.with_opaque(is_on);
        if !is_on {
            meaning.name.take_if(|name| name == SMOKE);
        } else if meaning.tile.kind() == Kind::Floor {
            meaning.name.get_or_insert_with(|| SMOKE.to_owned());
        }
    });
}

/// Asks which key lies on floor, or which one a door needs. Anything else becomes a door.
pub(super) fn ask_key(stage: &Stage, cell: Cell) -> Next {
    let used: Vec<_> = stage.key_names().collect();
    let spare = KEY_NAMES.into_iter().find(|name| !used.contains(name));
    let items = used.iter().copied().chain(spare).enumerate().map(|(index, name)| {
        let (key, detail) = (name.to_owned(), if Some(name) == spare { "new" } else { "" });
        Item::new(Item::digit(index), name, move |stage| set_key(stage, cell, Some(&key)))
            .detail(detail)
    });
    let named = Item::new('n', "another name…", move |_| {
        let accept = move |name: &str, stage: &mut Stage| {
            set_key(stage, cell, Some(name).filter(|name| !name.is_empty()));
            Ok(Next::Stay)
        };
        Prompt::new("The key's name", "", accept)
    });
    let none = Item::new('x', "none", move |stage| set_key(stage, cell, None));
    let is_floor = stage.level().tile(cell).kind() == Kind::Floor;
    let title = if is_floor { "Which key lies here?" } else { "Which key opens a door here?" };
    Menu::new(title, items.chain([named, none])).into()
}

pub(super) fn set_key(stage: &mut Stage, cell: Cell, key: Option<&str>) {
    let kind = stage.level().tile(cell).kind();
    let done = match key {
        Some(key) if kind == Kind::Floor => format!("The key {key} lies at {cell}."),
        Some(key) => format!("The door at {cell} needs the key {key}."),
        None => format!("There is no key to take or to hold at {cell}."),
    };
    change_meanings(stage, &done, &[cell], &|_, meaning| match (key, kind) {
        (None, _) => (meaning.needs, meaning.gives) = (Vec::new(), Vec::new()),
        (Some(key), Kind::Floor) => meaning.gives = vec![key.to_owned()],
        (Some(key), _) => {
            if kind != Kind::Door {
                *meaning = Kind::Door.into();
            }
            meaning.needs = vec![key.to_owned()];
        }
    });
}
