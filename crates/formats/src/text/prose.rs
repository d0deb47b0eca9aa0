//! Tells prose from a drawing. Version 1 of the format recognises comments by these rules, so they
//! must not change.

use std::collections::HashSet;

use bungalow_core::level::Legend;

/// Whether a paragraph is a remark and no part of the drawing: prose, perhaps with ruled lines
/// under or around it.
pub(super) fn is_remark(block: &[&str]) -> bool {
    let is_ornament = |line: &str| {
        line.trim().trim_start_matches(['#', '/', ' ']).chars().all(|c| "#=-*_~ ".contains(c))
    };
    let is_comment = |line: &str| line.starts_with("# ") && !line.trim_end().ends_with('#');
    let is_heading =
        |line: &str| block.len() == 1 && is_prose(line.trim_matches(['#', '=', '-', '*', ' ']));
    block.iter().any(|line| is_prose(line) || is_heading(line))
        && block
            .iter()
            .all(|line| is_prose(line) || is_heading(line) || is_ornament(line) || is_comment(line))
        || matches!(block, [line] if is_comment(line) && is_ornament(line))
}

/// Whether a line is prose: at least two fifths words, or a comment with a word in it, and not
/// between two walls. A row of letter tiles is told by having too few different letters for its
/// length, or by starting and ending with the same capital.
pub(super) fn is_prose(line: &str) -> bool {
    /// A longer line is a row of a large grid, whatever letters it has.
    const MAX_BYTES: usize = 1000;
    let line = line.trim();
    let body = line.trim_start_matches(['#', '/', ';']);
    let is_wall =
        |glyph: char| Legend::usual(glyph).is_some_and(|tile| !tile.is_walkable()) || glyph == '+';
    let (Some(first), Some(last)) = (line.chars().next(), line.chars().last()) else {
        return false;
    };
    let is_walled = is_wall(first) && is_wall(last) || first == last && !first.is_lowercase();
    if is_walled || line.len() > MAX_BYTES || body.contains("..") && !body.contains(' ') {
        return false;
    }
    let is_word = |word: &str| {
        let length = word.chars().count();
        let different = word.chars().collect::<HashSet<_>>().len();
        different >= 2
            && 2 * different >= length
            && (length >= 3 || word.chars().any(char::is_lowercase) || !word.is_ascii())
    };
    let in_words: usize = body
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| is_word(word))
        .map(|word| word.chars().count())
        .sum();
    let is_comment = body.len() < line.len() && body.starts_with(' ');
    in_words > 0
        && (is_comment
            || !body.contains(['#', '|'])
                && 5 * in_words >= 2 * body.chars().filter(|c| !c.is_whitespace()).count())
}
