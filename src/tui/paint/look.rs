//! What the terminal can show. Everything is drawn in true colour and Unicode, and reduced here.

use std::env;

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::Theme;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Colours {
    #[default]
    True,
    Indexed,
    Basic,
    None,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Look {
    colours: Colours,
    ascii: bool,
    light: bool,
}

impl Look {
    pub(crate) fn of_environment(ascii: bool, light: bool) -> Self {
        let look = Self::of(|name| env::var(name).unwrap_or_default());
        Self { ascii, light: light || look.light, ..look }
    }

    pub(in crate::tui) fn of(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        let colours = match variable("COLORTERM").as_str() {
            _ if !variable("NO_COLOR").is_empty() => Colours::None,
            "truecolor" | "24bit" => Colours::True,
            _ if term.ends_with("direct") || cfg!(windows) => Colours::True,
            _ if term.contains("256") || term.contains("kitty") => Colours::Indexed,
            _ => Colours::Basic,
        };
        let light = matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        Self { colours, ascii: false, light }
    }

    #[cfg(test)]
    pub(in crate::tui) const fn in_ascii(self) -> Self {
        Self { ascii: true, ..self }
    }

    pub(in crate::tui) fn theme(self) -> Theme {
        let base = if self.light { Theme::LIGHT } else { Theme::DARK };
        Theme {
            is_flat: matches!(self.colours, Colours::Basic | Colours::None),
            has_few_shades: self.colours != Colours::True,
            is_ascii: self.ascii,
            ..base
        }
    }

    /// Reduces a frame to what can be shown.
    pub(in crate::tui) fn reduce(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = match self.colours {
                Colours::True => (cell.fg, cell.bg),
                Colours::Indexed => (indexed(cell.fg), indexed(cell.bg)),
                Colours::Basic => (basic(cell.fg), Color::Reset),
                Colours::None => (Color::Reset, Color::Reset),
            };
            if cell.symbol().contains(char::is_control) {
                cell.set_char('?');
            } else if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(in_ascii(cell.symbol().chars().next().unwrap_or(' ')));
            }
        }
    }
}

/// The nearest of xterm's 256 colours. Only what is nearly grey becomes grey, so that tints survive.
fn indexed(colour: Color) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let level = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
    let cube = [red, green, blue].map(level);
    Color::Indexed(if most - least < 30 || cube == [cube[0]; 3] {
        232 + (most.midpoint(least).saturating_sub(3) / 10).min(23)
    } else {
        16 + 36 * cube[0] + 6 * cube[1] + cube[2]
    })
}

/// The basic colour of the same hue. Greys become the terminal's own, which suits its background.
fn basic(colour: Color) -> Color {
    use Color::{Blue, Cyan, Green, Magenta, Red, Reset, Yellow};
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
    let is_on = |value: u8| usize::from(most - least > 50 && value > most.midpoint(least));
    [Reset, Red, Green, Yellow, Blue, Magenta, Cyan, Reset]
        [is_on(red) + 2 * is_on(green) + 4 * is_on(blue)]
}

fn in_ascii(glyph: char) -> char {
    const STAND_INS: &[(&str, char)] = &[
        ("█▓", '#'),
        ("▒", '%'),
        ("░", ':'),
        ("▀", '"'),
        ("▄", ','),
        ("·…", '.'),
        ("•◆", '*'),
        ("◇", '\''),
        ("●○∘", 'o'),
        ("♀", '$'),
        ("≡", '/'),
        ("∩", '{'),
        ("»", '}'),
        ("§", ';'),
        ("▁▔", '_'),
        ("◎", 'O'),
        ("×", 'x'),
        ("≈", '~'),
        ("─", '-'),
        ("━", '='),
        ("│▏▕", '|'),
        ("╭╮╰╯", '+'),
        ("═║", '='),
        ("→›▸", '>'),
        ("←◂", '<'),
        ("↑", '^'),
        ("↓", 'v'),
        ("↗↙╱", '/'),
        ("↘↖╲", '\\'),
    ];
    STAND_INS
        .iter()
        .find(|(glyphs, _)| glyphs.contains(glyph))
        .map_or('?', |&(_, stand_in)| stand_in)
}
