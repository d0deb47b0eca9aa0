//! The colours, and what the terminal can show of them. Everything is drawn in true colour and
//! Unicode, and reduced here.

use std::env;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub(crate) background: Color,
    /// Behind the title, the hints and dialogs.
    pub(crate) raised: Color,
    pub(crate) text: Color,
    pub(crate) dim: Color,
    pub(crate) floor: Color,
    pub(crate) wall: Color,
    pub(crate) wood: Color,
    /// Keys to press, room keys among them, and the route ahead.
    pub(crate) amber: Color,
    /// Waypoints and links.
    pub(crate) cyan: Color,
    pub(crate) blue: Color,
    pub(crate) green: Color,
    pub(crate) red: Color,
    pub(crate) violet: Color,
    /// The colours of hunters. They avoid the red of alarm, and the blue of sky and water.
    guards: [Color; 6],
    /// Whether backgrounds can't be shown, so that marks must stand in for tints.
    pub(crate) lacks_backgrounds: bool,
    /// Whether a faint tint would be lost, or come out as another colour.
    pub(crate) has_few_shades: bool,
    pub(crate) is_ascii: bool,
}

const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

impl Theme {
    const DARK: Self = Self {
        background: rgb(0x12_13_18),
        raised: rgb(0x23_25_2e),
        text: rgb(0xe4_e1_d8),
        dim: rgb(0x8d_91_9e),
        floor: rgb(0x20_1f_24),
        wall: rgb(0x6d_68_72),
        wood: rgb(0xc9_94_5a),
        amber: rgb(0xff_c8_57),
        cyan: rgb(0x5f_d7_d7),
        blue: rgb(0x6c_96_ff),
        green: rgb(0x7f_d0_78),
        red: rgb(0xff_62_5e),
        violet: rgb(0xd7_8c_f0),
        guards: [
            rgb(0xff_a0_50),
            rgb(0x58_e0_b0),
            rgb(0xff_90_c8),
            rgb(0xd0_e0_58),
            rgb(0x78_d8_ff),
            rgb(0xb8_a8_ff),
        ],
        lacks_backgrounds: false,
        has_few_shades: false,
        is_ascii: false,
    };

    const LIGHT: Self = Self {
        background: rgb(0xfb_f9_f4),
        raised: rgb(0xe9_e5_db),
        text: rgb(0x24_24_2b),
        dim: rgb(0x66_66_70),
        floor: rgb(0xf3_ef_e6),
        wall: rgb(0x74_70_7a),
        wood: rgb(0x93_5c_22),
        amber: rgb(0xa3_62_00),
        cyan: rgb(0x00_75_80),
        blue: rgb(0x1f_50_d0),
        green: rgb(0x23_7a_2b),
        red: rgb(0xc6_23_23),
        violet: rgb(0x8e_34_b0),
        guards: [
            rgb(0xc0_58_00),
            rgb(0x00_80_58),
            rgb(0xc0_28_80),
            rgb(0x68_78_00),
            rgb(0x00_70_a8),
            rgb(0x60_48_d0),
        ],
        ..Self::DARK
    };

    /// Whether a character can be split into two pixels, each of its own colour.
    pub(crate) const fn has_pixels(&self) -> bool {
        !self.lacks_backgrounds && !self.is_ascii
    }

    /// A colour for each of several things of a kind.
    pub(crate) const fn nth(&self, index: usize) -> Color {
        [self.cyan, self.amber, self.violet, self.green, self.red, self.blue][index % 6]
    }

    pub(crate) const fn guard(&self, index: usize) -> Color {
        self.guards[index % self.guards.len()]
    }

    /// From cool at 0 to hot at 1.
    pub(crate) fn heat(&self, amount: f64) -> Color {
        let (stops, place) = ([self.blue, self.green, self.amber, self.red], amount * 3.0);
        let stop = (place as usize).min(2);
        mix(stops[stop], stops[stop + 1], place - stop as f64)
    }

    /// A background, faded as far as it takes for an ink to be read on it.
    pub(super) fn paper_for(&self, ink: Color, paper: Color) -> Color {
        const MIN_CONTRAST: f64 = 3.5;
        let mut faded = (0..8).map(|step| mix(paper, self.background, f64::from(step) / 8.0));
        faded.find(|&paper| contrast(ink, paper) >= MIN_CONTRAST).unwrap_or(self.background)
    }

    /// Text on a block of colour. Reversing makes it stand out where there are no colours too.
    pub(crate) const fn badge(&self, colour: Color) -> Style {
        Style::new().fg(colour).bg(self.background).add_modifier(Modifier::REVERSED)
    }
}

/// The ratio of two colours' luminances: from 1 for the same, to 21 for black and white.
fn contrast(a: Color, b: Color) -> f64 {
    let [a, b] = [a, b].map(|colour| {
        let Color::Rgb(red, green, blue) = colour else { return 0.05 };
        let light = |value: u8| (f64::from(value) / 255.0).powf(2.2);
        // WCAG's weights and offset, with a plain gamma of 2.2 in place of the sRGB curve.
        0.05 + 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue)
    });
    a.max(b) / a.min(b)
}

/// The colour that is `amount` of the way from one to another.
pub(crate) fn mix(from: Color, to: Color, amount: f64) -> Color {
    let (Color::Rgb(r0, g0, b0), Color::Rgb(r1, g1, b1)) = (from, to) else { return to };
    // This is the innermost step of drawing, and whole numbers are several times as fast.
    // `share` is in 4096ths (12 bits), and adding 2048 rounds to the nearest.
    let share = (amount.clamp(0.0, 1.0) * 4096.0) as u32;
    let part =
        |a: u8, b: u8| ((u32::from(a) * (4096 - share) + u32::from(b) * share + 2048) >> 12) as u8;
    Color::Rgb(part(r0, r1), part(g0, g1), part(b0, b1))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Colours {
    #[default]
    True,
    Indexed,
    Basic,
    None,
}

/// How to draw for this terminal: its depth of colour, its character set and its background.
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

    /// Detects the look from environment variables. `variable` gives each one's value, or an empty
    /// string.
    pub(crate) fn of(variable: impl Fn(&str) -> String) -> Self {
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
    pub(crate) const fn in_ascii(self) -> Self {
        Self { ascii: true, ..self }
    }

    pub(crate) fn theme(self) -> Theme {
        let base = if self.light { Theme::LIGHT } else { Theme::DARK };
        Theme {
            lacks_backgrounds: matches!(self.colours, Colours::Basic | Colours::None),
            has_few_shades: self.colours != Colours::True,
            is_ascii: self.ascii,
            ..base
        }
    }

    /// Reduces a frame to what can be shown.
    pub(crate) fn reduce(self, buffer: &mut Buffer) {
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
    // Colours 16 to 231 are a 6x6x6 cube with the levels 0, 95, 135, 175, 215 and 255. Colours 232
    // to 255 are greys from 8 up, in steps of 10.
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
        ("♣", '&'),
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
    STAND_INS.iter().find(|it| it.0.contains(glyph)).map_or('?', |it| it.1)
}

#[cfg(test)]
mod tests {
    use bungalow::formats::{self, Export};
    use bungalow::navigator::Navigator;

    use super::*;

    #[test]
    fn an_exported_page_has_the_screens_colours() {
        let navigator = Navigator::new(formats::parse("@.G").unwrap()).unwrap();
        let page = Export::new(&navigator).html().unwrap().text;
        let colours = |it: Theme| {
            let ground = [it.background, it.text, it.dim, it.floor, it.wall];
            let accents = [it.amber, it.cyan, it.blue, it.green, it.red, it.violet];
            let all = ground.into_iter().chain(accents).chain(it.guards);
            all.map(|colour| colour.to_string().to_lowercase())
        };
        for (light, dark) in colours(Theme::LIGHT).zip(colours(Theme::DARK)) {
            assert!(page.contains(&format!("[fill='{light}'] {{ fill: {dark} }}")), "{light}");
        }
    }
}
