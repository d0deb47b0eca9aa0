//! The question about a glyph that has no meaning, with an answer that is ready to paste.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

use super::Problem;
use super::error::Unknown;
use bungalow_core::grid::Kind;
use bungalow_core::level::printable;

/// The most that are asked about at once.
pub(super) const MOST: usize = 200;

/// `guess` is what it most likely is, and `advice` what else could be done about it.
pub(super) fn question(
    cell: &str,
    count: usize,
    guess: Kind,
    message: &str,
    advice: &str,
) -> Problem {
    let glyph = cell.parse::<char>().ok();
    let is_invisible =
        |glyph: &char| glyph.width().is_none_or(|width| width == 0) || printable(cell) != cell;
    let code = glyph.filter(is_invisible).map(u32::from);
    let word = code.map_or_else(|| printable(cell), |code| format!("\\u{code:04X}"));
    let flag = format!("--legend {}", for_a_shell(&format!("{word}={guess}")));
    let mut help =
        format!("{advice}pass {flag}, or another of floor, wall, door, window, furniture and void");
    if glyph.is_some() {
        let key = match code {
            Some(code) => format!("\\U{code:08X}"),
            None => cell.replace('\\', "\\\\").replace('"', "\\\""),
        };
        write!(help, "; or add `\"{key}\" = \"{guess}\"` under [legend]").ok();
    }
    Problem::new(message, help).about(Unknown { cell: cell.to_owned(), count, guess, flag })
}

/// A word that a shell passes on as it is.
fn for_a_shell(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "-_=.".contains(c));
    if is_plain && !word.starts_with('=') {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
