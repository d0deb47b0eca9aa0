//! Portals, keys and the doors that need them: a sign for what each is, and a letter for what it
//! goes with.

use std::collections::BTreeMap;

use bungalow::grid::{Cell, Keys, Kind};
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use crate::tui::paint::{Canvas, Theme};
use crate::tui::stage::Stage;

/// The two characters that mark a portal, a key or a door that needs one. Where a cell has one
/// column, only the letter shows.
#[derive(Clone, Copy)]
pub(crate) struct Sign {
    symbol: char,
    letter: char,
    colour: Color,
    /// Whether the sign marks a way in: a portal's entrance, or a cell that needs a key. Its letter
    /// is then on a block of colour.
    is_entrance: bool,
}

impl Sign {
    /// The sign for the first of `keys`, as it lies on the floor.
    pub(super) fn key(stage: &Stage, keys: Keys, theme: &Theme) -> Option<Self> {
        let number = keys.numbers().next()?;
        let colour = [theme.amber, theme.green, theme.red, theme.blue][number % 4];
        let letter = *key_letters(stage).get(number)?;
        Some(Self { symbol: '♀', letter, colour, is_entrance: false })
    }

    /// The sign for the end of the portal `index` that is on `cell`.
    pub(crate) fn portal(stage: &Stage, index: usize, cell: Cell, theme: &Theme) -> Self {
        let portal = stage.grid().portals()[index];
        let is_entrance = !portal.is_one_way() || portal.ends().0 == cell;
        let names = [stage.level().tile_name(cell), Some(stage.portal_name(index))];
        let symbol = match (portal.is_one_way(), is_entrance) {
            (true, true) => '»',
            (true, false) => '∘',
            _ if names.contains(&Some("stairs")) => '≡',
            _ => '∩',
        };
        let letter = char::from(b'a' + (index % 26) as u8);
        Self { symbol, letter, colour: theme.violet, is_entrance }
    }

    fn of_tile(stage: &Stage, cell: Cell, theme: &Theme) -> Option<Self> {
        let tile = stage.grid().tile(cell);
        let symbol = match tile.kind() {
            Kind::Door if tile.is_locked() => '×',
            Kind::Door => '+',
            _ => '░',
        };
        let gate = Self::key(stage, tile.needs(), theme);
        gate.map(|key| Self { symbol, is_entrance: true, ..key })
            .or_else(|| Self::key(stage, tile.gives(), theme))
    }

    fn styles(self, theme: &Theme) -> [Style; 2] {
        let plain = Style::new().fg(self.colour).bold();
        [plain, if self.is_entrance { theme.badge(self.colour) } else { plain }]
    }

    /// The sign and some words after it, for the sidebar.
    pub(crate) fn caption(self, words: &str, theme: &Theme) -> Vec<Span<'static>> {
        let [symbol, letter] = self.styles(theme);
        vec![
            Span::styled(self.symbol.to_string(), symbol),
            Span::styled(self.letter.to_string(), letter),
            Span::raw(format!(" {words}")),
        ]
    }

    fn draw(self, cell: Cell, [symbol, letter]: [Style; 2], canvas: &mut Canvas) {
        if canvas.is_overview() {
            return canvas.dot(cell, self.letter, letter.fg.unwrap_or(self.colour));
        }
        if canvas.is_detailed() {
            canvas.tint(cell, self.colour, 0.25, ' ');
        }
        let (column, row) = canvas.camera.project(cell);
        canvas.write((column, row), &self.symbol.to_string(), symbol);
        canvas.write((column + canvas.columns() - 1, row), &self.letter.to_string(), letter);
    }
}

/// For each key, the first letter of its name that no earlier key has.
fn key_letters(stage: &Stage) -> Vec<char> {
    let mut letters = Vec::new();
    for name in stage.key_names() {
        let own = name.chars().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_uppercase());
        letters.extend(own.chain('A'..='Z').find(|letter| !letters.contains(letter)));
    }
    letters
}

/// The signs in view. Of several on a cell, a portal that can be taken comes first.
pub(super) fn in_view(stage: &Stage, canvas: &Canvas) -> BTreeMap<Cell, Sign> {
    let theme = &canvas.theme;
    let mut signs = BTreeMap::new();
    if stage.has_keys() {
        signs.extend(canvas.cells().filter_map(|it| Some((it, Sign::of_tile(stage, it, theme)?))));
    }
    let portals = stage.grid().portals().iter().enumerate().skip(stage.first_own_portal());
    for (index, portal) in portals.rev() {
        for end in <[Cell; 2]>::from(portal.ends()).into_iter().filter(|&end| canvas.shows(end)) {
            let sign = Sign::portal(stage, index, end, theme);
            if sign.is_entrance || !signs.contains_key(&end) {
                signs.insert(end, sign);
            }
        }
    }
    signs
}

/// Draws every sign, and a game's doors. Those on the cells that a route uses are lit up in its colour.
pub(crate) fn signs(stage: &Stage, canvas: &mut Canvas, used: &[Cell], colour: Color) {
    let theme = canvas.theme;
    super::exits::exits(stage, canvas, used, colour);
    for (cell, sign) in in_view(stage, canvas) {
        let is_used = used.contains(&cell);
        let lit = [theme.badge(colour).bold().underlined(); 2];
        sign.draw(cell, if is_used { lit } else { sign.styles(&theme) }, canvas);
    }
}
