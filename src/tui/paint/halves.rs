//! A character as two square pixels, one above the other.

use ratatui::buffer::Cell as Character;
use ratatui::style::Color;

use super::mix;

/// The glyph whose foreground is the upper pixel, and its background the lower.
pub(super) const SPLIT: &str = "▀";

/// The colours of a character's upper and lower halves. Behind a glyph, both are its background.
fn of(character: &Character) -> [Color; 2] {
    [if character.symbol() == SPLIT { character.fg } else { character.bg }, character.bg]
}

/// Turns a character into two pixels, replacing any glyph.
fn set(character: &mut Character, [upper, lower]: [Color; 2]) {
    character.reset();
    character.set_symbol(if upper == lower { " " } else { SPLIT }).set_fg(upper).set_bg(lower);
}

/// Gives new colours to the halves that `which` selects, replacing any glyph.
pub(super) fn paint(character: &mut Character, which: [bool; 2], colours: [Color; 2]) {
    let old = of(character);
    set(character, [0, 1].map(|half| if which[half] { colours[half] } else { old[half] }));
}

/// Tints each half by its own amount, and leaves a glyph as it is.
pub(super) fn tint(character: &mut Character, colour: Color, [upper, lower]: [f64; 2]) {
    if character.symbol() == SPLIT || character.symbol() == " " && upper != lower {
        let old = of(character);
        set(character, [mix(old[0], colour, upper), mix(old[1], colour, lower)]);
    } else {
        character.bg = mix(character.bg, colour, upper.midpoint(lower));
    }
}

/// Blends a character's two pixels into one background, so that a glyph can go on it.
pub(super) fn join(character: &mut Character) {
    let [upper, lower] = of(character);
    if upper != lower {
        character.set_char(' ').set_bg(mix(upper, lower, 0.5));
    }
}
