//! Takes the *marks* (labels, waypoints and `@`) off the grid, and reports the glyphs that still
//! have no meaning.
//!
//! - Text in parentheses is a label. So is a word of three letters or more, not all the same, with
//!   any further such words that single spaces join to it.
//!   Without a `version`, letters that fill most of the drawing are tiles, and spell nothing.
//! - A digit or letter that stands once is a waypoint, and an `@` that stands once is `you`.

use std::collections::BTreeMap;

use bungalow_core::grid::{Cell, Kind, Tile};
use bungalow_core::level::{Label, Legend, Plan, quoted};
use unicode_width::UnicodeWidthChar;

use super::cells::TextGrid;
use super::guess::outline;
use crate::Problem;

/// The most cells of a label.
const MAX_LABEL: usize = 200;

/// The rules for which runs of letters are a label.
#[derive(Clone, Copy)]
pub(super) struct LabelRules {
    /// A run is a word only if its length is less than this times its number of different letters,
    /// so that `BBxxBB` can be read as tiles. At 0, no run is a word.
    max_repeats: usize,
    /// Whether a number or letter after a space continues the name, as in `Bedroom 2`. That is only
    /// possible if the floor is not drawn with spaces.
    are_numbered: bool,
}

impl LabelRules {
    /// The rules for a file that has a `version`.
    pub(super) fn of_legend(legend: &Legend) -> Self {
        Self { max_repeats: MAX_LABEL, are_numbered: legend.tile(' ') == Some(Tile::VOID) }
    }

    /// The rules for a file that has no `version`. If most open cells are letters with other
    /// letters above or below, they are tiles and spell no labels.
    pub(super) fn of_drawing(plan: &Plan, legend: &Legend, are_spaces_floor: bool) -> Self {
        let census = plan.census();
        let is_open = |glyph: char| glyph != Plan::BLANK && legend.tile(glyph) != Some(Tile::WALL);
        let count = |test: &dyn Fn(char) -> bool| -> usize {
            census.iter().filter(|it| is_open(it.0) && test(it.0)).map(|it| it.1).sum()
        };
        let is_letter = |cell| plan.glyph(cell).is_alphabetic() && is_open(plan.glyph(cell));
        let is_stacked = |&cell: &Cell| {
            is_letter(cell) && (is_letter(cell.offset(0, -1)) || is_letter(cell.offset(0, 1)))
        };
        let half = count(&|_| true) / 2;
        let are_tiles = count(&char::is_alphabetic) > half
            && plan.size().cells().filter(is_stacked).count() > half;
        Self { max_repeats: if are_tiles { 0 } else { 3 }, are_numbered: !are_spaces_floor }
    }
}

/// A note on the first capitalised word whose first letter the legend makes a tile, so that the
/// label loses it.
pub(super) fn note_on_capital(plan: &Plan, legend: &Legend) -> Option<String> {
    legend.iter().find(|(glyph, _)| glyph.is_uppercase())?;
    let is_small = |glyph: &char| glyph.is_lowercase() && legend.tile(*glyph).is_none();
    let word = (0..plan.size().height()).find_map(|y| {
        let runs = plan.row(y).chunk_by(|a, b| a.is_alphabetic() && b.is_lowercase());
        runs.into_iter().find(|run| {
            run.len() > 2
                && run[0].is_uppercase()
                && legend.get(run[0]).is_some()
                && run[1..3].iter().all(is_small)
        })
    })?;
    let (capital, word) = (word[0], String::from_iter(word));
    let whole = quoted(&format!("({word})"));
    Some(format!(
        "`{capital}` is a tile, so it is no part of {}; write {whole} for the whole name",
        quoted(&word)
    ))
}

/// What is drawn on the grid and is not a tile: labels, waypoints and `@`.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub(super) labels: Vec<Label>,
    pub(super) waypoints: Vec<(char, Cell)>,
    pub(super) you: Option<Cell>,
    /// The glyph that was put under the marks, and on how many cells.
    pub(super) floor: char,
    pub(super) covered: usize,
}

/// Whether a glyph can stand for a waypoint.
pub(super) fn is_name(glyph: char, legend: &Legend) -> bool {
    glyph.is_alphanumeric() && glyph.width() == Some(1) && legend.tile(glyph).is_none()
}

/// The commonest glyph of plain floor, which is what lies under the marks.
pub(super) fn usual_floor(census: &[(char, usize, Cell)], legend: &Legend) -> Option<char> {
    let is_plain = |glyph| legend.tile(glyph) == Some(Tile::FLOOR) && legend.name(glyph).is_none();
    census.iter().filter(|entry| is_plain(entry.0)).max_by_key(|entry| entry.1).map(|entry| entry.0)
}

impl Marks {
    /// Replaces the marks in the grid by floor. Returns them, and a problem for each glyph that
    /// still has no meaning.
    pub(super) fn extract(
        grid: &mut TextGrid<'_>,
        legend: &mut Legend,
        rules: LabelRules,
        text: &str,
    ) -> (Self, Vec<Problem>) {
        let plan = &mut grid.plan;
        let census = plan.census();
        if census.iter().all(|&(glyph, ..)| legend.tile(glyph).is_some()) {
            return Default::default();
        }
        let floor =
            usual_floor(&census, legend).unwrap_or_else(|| legend.glyph_for(&Tile::FLOOR.into()));
        let mut marks = Self { floor, ..Self::default() };
        for y in 0..plan.size().height() {
            let (row, mut x) = (plan.row_mut(y), 0);
            while x < row.len() {
                let length = label_length(&row[x..], legend, rules);
                if length == 0 {
                    // No label starts in the middle of a run of one glyph.
                    let is_same = |&&next: &&char| next == row[x] && next != '(';
                    x += 1 + row[x + 1..].iter().take_while(is_same).count();
                    continue;
                }
                let text = row[x..x + length].iter().collect();
                marks.labels.push(Label { at: Cell::new(x as i32, y), text });
                row[x..x + length].fill(floor);
                marks.covered += length;
                x += length;
            }
        }

        let unexplained: Vec<_> =
            plan.census().into_iter().filter(|&(glyph, ..)| legend.tile(glyph).is_none()).collect();
        let (edge, mut unknown) = (outline(plan), Vec::new());
        for (glyph, count, first) in unexplained {
            match count {
                1 if glyph == '@' => marks.you = Some(first),
                1 if is_name(glyph, legend) => marks.waypoints.push((glyph, first)),
                _ => {
                    unknown.push((glyph, count, first));
                    continue;
                }
            }
            grid.plan.set(first, floor);
            marks.covered += 1;
        }
        let asked = &unknown[..unknown.len().min(Problem::MAX_UNKNOWN)];
        let guesses = likeliest_kinds(grid, legend, asked, &edge);
        let ask = |(index, &entry): (usize, _)| {
            unknown_glyph_problem(grid, text, legend, entry, guesses.as_ref().map(|all| all[index]))
        };
        let questions = asked.iter().enumerate().map(ask).collect();
        for (glyph, ..) in unknown {
            legend.define(glyph, Tile::FLOOR);
        }
        (marks, questions)
    }
}

/// The kind to suggest for each unknown glyph, such that the level has both wall and floor. `None`
/// if that is impossible, or the grid has only one row.
fn likeliest_kinds(
    grid: &TextGrid<'_>,
    legend: &Legend,
    unknown: &[(char, usize, Cell)],
    edge: &BTreeMap<char, usize>,
) -> Option<Vec<Kind>> {
    let on_edge = |glyph| edge.get(&glyph).copied().unwrap_or(0);
    let has = |cell: &str| grid.stand_ins.iter().any(|it| it.1 == cell);
    let has_blanks = has("-1") || legend.tile('0') == Some(Tile::FLOOR);
    let guess = |&(glyph, count, _): &(char, usize, Cell)| {
        let cell = grid.stand_ins.text(glyph);
        let is_number = grid.layout.matrix.is_some() && cell.parse::<f64>().is_ok();
        match cell.as_str() {
            // In a robot's occupancy grid, whose values run up to 100, -1 is unexplored.
            "-1" if has("100") && !has("99") && !has("101") => Kind::Void,
            "-1" => Kind::Floor,
            _ if is_number && (has_blanks || cell.len() == 1) => Kind::Wall,
            _ if 4 * on_edge(glyph) > count.max(8) => Kind::Wall,
            _ => Kind::Floor,
        }
    };
    let mut kinds: Vec<_> = unknown.iter().map(guess).collect();
    let drawn = grid.plan.census().into_iter().filter(|entry| entry.0 != Plan::BLANK);
    let known: Vec<_> = drawn.filter_map(|entry| legend.tile(entry.0)).collect();
    let has_any = |kinds: &[Kind], is_walkable| {
        let guessed = kinds.iter().map(|&kind| Tile::new(kind));
        known.iter().copied().chain(guessed).any(|tile| tile.is_walkable() == is_walkable)
    };
    // The glyph with the greatest share of its cells on the outline is the likeliest wall.
    let share = |&index: &usize| 1000 * on_edge(unknown[index].0) / unknown[index].1;
    if !has_any(&kinds, false) {
        kinds[(0..unknown.len()).max_by_key(share)?] = Kind::Wall;
    } else if !has_any(&kinds, true) {
        kinds[(0..unknown.len()).min_by_key(share)?] = Kind::Floor;
    }
    let is_level = grid.plan.size().height() > 1 && has_any(&kinds, false) && has_any(&kinds, true);
    is_level.then_some(kinds)
}

/// How many cells at the start of a row are a label.
fn label_length(row: &[char], legend: &Legend, rules: LabelRules) -> usize {
    let row = &row[..row.len().min(MAX_LABEL)];
    if row[0] == '(' && legend.tile('(').is_none() {
        let is_text = |&&glyph: &&char| glyph.width() == Some(1) && !"()#".contains(glyph);
        let inside = row[1..].iter().take_while(is_text).count();
        let is_closed = row.get(inside + 1) == Some(&')')
            && row[1..=inside].iter().any(|glyph| glyph.is_alphanumeric());
        return if is_closed { inside + 2 } else { 0 };
    }
    // A word may have in it a letter that is a tile elsewhere, but not at either end.
    let word = |row: &[char], max_repeats: usize| {
        let run = row.iter().take_while(|glyph| glyph.is_alphabetic() && glyph.width() == Some(1));
        let is_tile = |at: usize| {
            legend.tile(row[at]).is_some()
                && !(row[at].is_lowercase()
                    && at > 0
                    && row.get(at + 1).is_some_and(|&next| next.is_lowercase() && next != row[at]))
        };
        let length = (0..run.count()).take_while(|&at| !is_tile(at)).count();
        let different = (0..length).filter(|&at| !row[..at].contains(&row[at])).count();
        if length >= 3 && different > 1 && length < max_repeats * different { length } else { 0 }
    };
    let starts = row[0].is_alphabetic() && rules.max_repeats > 0;
    let mut length = if starts { word(row, rules.max_repeats) } else { 0 };
    // When any letters may continue a name, repeats are not limited, so that the label ends at the
    // same cell with or without a `version`.
    let max_repeats = if rules.are_numbered { MAX_LABEL } else { rules.max_repeats };
    let further = |row: &[char]| match word(row, max_repeats) {
        0 if rules.are_numbered => row.iter().take_while(|&&glyph| is_name(glyph, legend)).count(),
        length => length,
    };
    while length > 0 && row.get(length) == Some(&' ') && further(&row[length + 1..]) > 0 {
        length += 1 + further(&row[length + 1..]);
    }
    length
}

/// The problem for a glyph that has no meaning, given its count and its first cell.
fn unknown_glyph_problem(
    grid: &TextGrid<'_>,
    text: &str,
    legend: &Legend,
    (glyph, count, first): (char, usize, Cell),
    guess: Option<Kind>,
) -> Problem {
    /// How many cells are searched for the glyph's second occurrence, which the error points at.
    const MAX_SEARCHED: usize = 1 << 16;
    let cell = grid.stand_ins.text(glyph);
    let name = quoted(&cell);
    let mut at = first;
    let (message, advice) = match glyph.width() {
        _ if glyph == '@' || is_name(glyph, legend) => {
            let rest = grid.plan.size().cells().skip(grid.plan.size().at(first) + 1);
            at = rest
                .take(MAX_SEARCHED)
                .find(|&cell| grid.plan.glyph(cell) == glyph)
                .unwrap_or(first);
            let times = if count == 2 { "twice".to_owned() } else { format!("{count} times") };
            let what = if glyph == '@' { "you" } else { "a waypoint" };
            let message = format!("{name} stands {times}, first at {first}, so it can't be {what}");
            (message, "keep one of them; or if it is a tile, ")
        }
        Some(2) => (
            format!("{name} is a double-width character, so it could be one cell or two"),
            "name a room under [rooms]; or to make it one cell, ",
        ),
        _ if glyph == '\t' => (
            "a tab stands in the grid, and could be any number of cells".to_owned(),
            "put spaces in its place; or to make it one cell, ",
        ),
        Some(0) | None => (
            format!("the invisible character U+{:04X} stands in the grid", u32::from(glyph)),
            "remove it, or ",
        ),
        _ => (format!("{name} has no meaning ({count} in the grid)"), ""),
    };
    let problem = match guess {
        Some(guess) => Problem::unknown_cell(&cell, count, guess, &message, advice),
        None => Problem::new(
            message,
            "this may be no level, since it has one row or one glyph; if it is, say what each glyph is under [legend]",
        ),
    };
    problem.at(text, grid.span(text, at))
}

/// The note on how each glyph was taken. It leaves out `#` as wall and `.` as floor.
pub(super) fn summary(grid: &TextGrid<'_>, legend: &Legend, marks: &Marks) -> Option<String> {
    /// The most glyphs or names that are listed for one meaning.
    const MAX_LISTED: usize = 12;
    let name = |glyph| match glyph {
        ' ' => "space".to_owned(),
        _ => quoted(&grid.stand_ins.text(glyph)),
    };
    let mut groups: Vec<(String, Vec<String>, usize)> = Vec::new();
    for (glyph, count, _) in grid.plan.census() {
        let count = count - if glyph == marks.floor { marks.covered } else { 0 };
        let is_plain = matches!(glyph, '#' | '.') && legend.tile(glyph) == Legend::usual(glyph);
        let tile = legend.tile(glyph).filter(|_| count > 0 && glyph != Plan::BLANK && !is_plain);
        let called = |tile: Tile| match tile.no_entry().next() {
            Some(_) => format!("one-way {tile}"),
            None if legend.get(glyph).is_none() && Legend::STAIRS.contains(&glyph) => {
                "stairs".to_owned()
            }
            None => tile.to_string(),
        };
        let Some(tile) = tile.map(called) else { continue };
        match groups.iter_mut().find(|group| group.0 == tile) {
            Some(group) => {
                group.1.push(name(glyph));
                group.2 += count;
            }
            None => groups.push((tile, vec![name(glyph)], count)),
        }
    }
    let some = |names: &[String]| match names.split_at_checked(MAX_LISTED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(" "), rest.len())
        }
        _ => names.join(" "),
    };
    let tiles =
        groups.iter().map(|(tile, names, count)| format!("{} as {tile} ({count})", some(names)));
    let mut parts: Vec<_> = tiles.collect();
    let waypoints: Vec<_> = marks.waypoints.iter().map(|&(glyph, _)| name(glyph)).collect();
    let labels: Vec<_> = marks.labels.iter().map(|label| quoted(label.name())).collect();
    for (names, one, several) in
        [(waypoints, "a waypoint", "waypoints"), (labels, "a room's name", "names of rooms")]
    {
        if !names.is_empty() {
            parts.push(format!(
                "{} as {}",
                some(&names),
                if names.len() == 1 { one } else { several }
            ));
        }
    }
    parts.extend(marks.you.map(|_| "`@` as you".to_owned()));
    (!parts.is_empty()).then(|| format!("read {}", parts.join(", ")))
}
