//! Names in messages: made safe to print, matched without regard to case, and corrected.

use std::str::FromStr;

use crate::grid::{Cells, Diagonals, Kind, Pay};

/// The most characters of a name that a message shows, or that a guess goes by.
const LONGEST_NAME: usize = 60;
/// The most names that a message lists.
const MAX_LISTED: usize = 20;

/// The text with `�` in place of each character that could steer a terminal.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if steers(c) { char::REPLACEMENT_CHARACTER } else { c }).collect()
}

/// A name as it stands in a message: in backticks, printable, and cut if it is huge.
pub fn quoted(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("`{}…`", printable(&name[..end])),
        None => format!("`{}`", printable(name)),
    }
}

/// Whether two names are equal but for their case.
pub fn same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// A number of things, as in `1 room` and `2 rooms`.
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The first twenty names, with commas between.
pub fn listing<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    listing_of(&mut names.into_iter())
}

/// The work of [`listing`], which is compiled once for its many callers.
fn listing_of(mut names: &mut dyn Iterator<Item = &str>) -> String {
    let shown: Vec<_> = (&mut names).take(MAX_LISTED).map(quoted).collect();
    let shown = shown.join(", ").replace('`', "");
    match names.count() {
        0 if shown.is_empty() => "(none)".to_owned(),
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Advice for an unknown word: the nearest known one if any is near, or else all of them.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    advice_on(word, &mut known.into_iter())
}

/// The work of [`did_you_mean`], which is compiled once for its many callers.
fn advice_on(word: &str, known: &mut dyn Iterator<Item = &str>) -> String {
    let word: String = word.to_lowercase().chars().take(LONGEST_NAME).collect();
    let known: Vec<_> = known.collect();
    let near = known.iter().filter(|name| name.len() < LONGEST_NAME * char::MAX.len_utf8());
    let nearest = near
        .map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), *name))
        .min_by_key(|near| near.0);
    // One slip in three letters still counts as near.
    match nearest {
        Some((distance, name)) if distance <= (word.len() + 1) / 3 => {
            format!("did you mean {}?", quoted(name))
        }
        _ => format!("use one of: {}", listing(known)),
    }
}

/// A word that is none of those allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} {word}; {advice}")]
pub struct UnknownWord {
    what: &'static str,
    word: String,
    advice: String,
}

/// The option whose name is `word`, ignoring case. `what` is what the error calls the choice.
///
/// # Errors
/// If there is none.
pub fn choose<T: Copy>(
    what: &'static str,
    word: &str,
    options: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, UnknownWord> {
    options.iter().copied().find(|&option| same_name(name(option), word.trim())).ok_or_else(|| {
        UnknownWord {
            what,
            word: quoted(word),
            advice: did_you_mean(word, options.iter().map(|&option| name(option))),
        }
    })
}

/// Implements `FromStr` for enums that have `ALL` and `name`, given what an error calls each.
macro_rules! parse_by_name {
    ($($choice:ty: $what:literal,)*) => {$(
        impl FromStr for $choice {
            type Err = UnknownWord;
            fn from_str(word: &str) -> Result<Self, UnknownWord> {
                choose($what, word, Self::ALL, Self::name)
            }
        }
    )*};
}

parse_by_name! {
    Kind: "kind",
    Cells: "shape of cells",
    Pay: "way to pay",
    Diagonals: "rule for diagonals",
}
