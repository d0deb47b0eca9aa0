//! Writes a level into a map's text, changing as little as it can.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use bungalow_core::grid::{Cell, Geometry, Tile};
use bungalow_core::level::{AgentSpec, Label, Legend, Level, Place, Plan, Settings};
use toml_edit::{DocumentMut, InlineTable};

use super::cells::Layout;
use super::frame::Frame;
use super::map::TextMap;
use super::marks::{Marks, is_name, usual_floor};
use super::patch::{self, tables_of};
use crate::ReadOptions;

/// How much a candidate text states explicitly.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// No more than the author did.
    AsWritten,
    /// The legend and the version, so that nothing is guessed.
    Versioned,
    /// The legend, the version, and a visible glyph wherever there would be a space.
    NoSpaces,
}

/// Candidate texts for a level, from the least changed to the most explicit. The caller takes the
/// first that reads back as the level.
pub(crate) fn candidate_texts<'a>(
    text: &'a str,
    old: Option<&'a TextMap>,
    level: &'a Level,
) -> impl Iterator<Item = String> + 'a {
    let details: &[Detail] = match old {
        None => &[Detail::Versioned, Detail::NoSpaces],
        // With a version, a remark in the margin would be part of the grid.
        Some(old) if old.has_remarks => &[Detail::AsWritten],
        Some(_) => &[Detail::AsWritten, Detail::Versioned, Detail::NoSpaces],
    };
    details.iter().filter_map(move |&detail| candidate_text(text, old, level, detail))
}

/// A map's text with the meanings from the options added to its legend.
pub(crate) fn with_legend(text: &str, options: &ReadOptions) -> Option<String> {
    let frame = Frame::of(text);
    let mut document: DocumentMut = text[frame.settings.clone()].parse().ok()?;
    patch::add_legend(&mut document, options);
    Some(with_settings(text, 0, &frame, &document))
}

/// The text from byte `start` on, with its settings replaced by `document`.
fn with_settings(text: &str, start: usize, frame: &Frame, document: &DocumentMut) -> String {
    let mut above = text[start..frame.settings.start].to_owned();
    let mut toml = document.to_string();
    if frame.settings.is_empty() && !toml.is_empty() {
        above = format!("{}\n\n", above.trim_end_matches('\n'));
        toml = toml.trim_start().to_owned();
    } else if !text[frame.settings.clone()].ends_with('\n') && toml.ends_with('\n') {
        toml.pop();
    }
    [&above, &toml, &text[frame.settings.end..]].concat()
}

fn candidate_text(
    text: &str,
    old: Option<&TextMap>,
    level: &Level,
    detail: Detail,
) -> Option<String> {
    let mut settings = level.settings().clone();
    let marks = marks_for(level, old);
    let plan = drawing(level, old, &marks, &mut settings.legend, detail);
    let frame = old.map(|old| old.frame.clone()).unwrap_or_default();
    let layout = old.filter(|_| detail == Detail::AsWritten).map_or(Layout::PLAIN, |it| it.layout);
    let rows = rows(&plan, text, old.map_or(&[], |old| &old.rows), layout);

    let mut document: DocumentMut = text[frame.settings.clone()].parse().ok()?;
    let mut before = old.map_or_else(InlineTable::new, |old| {
        tables_of(old.level().settings(), Geometry::default(), &old.marks, old.is_versioned)
    });
    if let Some(legend) = before.get_mut("legend").and_then(|it| it.as_inline_table_mut())
        && detail > Detail::AsWritten
    {
        legend.retain(|glyph, _| {
            document.get("legend").is_some_and(|written| written.get(glyph).is_some())
        });
    }
    // Rows that are no longer shifted no longer say that they are hexagons.
    if let Some(map) = before.get_mut("map").and_then(|map| map.as_inline_table_mut())
        && old.is_some_and(|old| old.layout.cells != layout.cells)
        && document.get("map").is_none_or(|map| map.get("cells").is_none())
    {
        map.remove("cells");
    }
    let is_versioned = detail > Detail::AsWritten || old.is_some_and(|old| old.is_versioned);
    let after = tables_of(&settings, Geometry::default(), &marks, is_versioned);
    patch::apply(&mut document, &before, &after);

    let rest = with_settings(text, frame.grid.end, &frame, &document);
    Some([&text[..frame.grid.start], &rows, &rest].concat())
}

/// The marks to draw on the grid: every label, waypoint and `@` that can be drawn, except those
/// that the author chose to list in the settings.
fn marks_for(level: &Level, old: Option<&TextMap>) -> Marks {
    let Settings { legend, labels, waypoints, agents, .. } = level.settings();
    let mut letters: HashSet<_> =
        labels.iter().flat_map(|label| label.cells().map(|(cell, _)| cell)).collect();
    // A mark is read back as lying on the commonest floor, so it can only replace a glyph that
    // costs every agent the same as that floor.
    let costed = level.settings().costed_glyphs();
    let floor = usual_floor(&level.plan().census(), legend);
    let is_as_floor = |glyph| {
        floor.is_none_or(|floor| {
            glyph == floor || !costed.contains(&glyph) && !costed.contains(&floor)
        })
    };
    let is_bare = |cell: Cell, letters: &HashSet<Cell>| {
        level.tile(cell) == Tile::FLOOR
            && is_as_floor(level.plan().glyph(cell))
            && level.tile_name(cell).is_none()
            && !letters.contains(&cell)
    };
    let mut marks = Marks { labels: labels.clone(), ..Marks::default() };
    let lettered = waypoints.iter().filter(|waypoint| waypoint.name.chars().count() == 1);
    let lettered: HashSet<_> = lettered.map(|waypoint| waypoint.at).collect();
    for (index, waypoint) in waypoints.iter().enumerate() {
        // Drawn waypoints are read back first, sorted by name. A new text must keep the level's
        // order, which a saved run depends on, so drawing stops at the first that is out of order.
        let is_in_order = marks.waypoints.len() == index
            && (index == 0 || waypoints[index - 1].name < waypoint.name);
        if old.is_none() && !is_in_order {
            break;
        }
        let Some(glyph) = waypoint.name.parse().ok().filter(|&glyph| is_name(glyph, legend)) else {
            continue;
        };
        let drawn_at = old
            .and_then(|old| old.marks.waypoints.iter().find(|mark| mark.0 == glyph))
            .map(|mark| mark.1);
        let was_listed = drawn_at.is_none()
            && old.is_some_and(|old| old.level().settings().waypoint(&waypoint.name).is_some());
        // Letters side by side could be taken for a word.
        let touches = |cell: Cell| letters.contains(&cell) || lettered.contains(&cell);
        let is_apart = drawn_at == Some(waypoint.at)
            || !touches(waypoint.at.offset(-1, 0)) && !touches(waypoint.at.offset(1, 0));
        if !was_listed && is_apart && is_bare(waypoint.at, &letters) {
            letters.insert(waypoint.at);
            marks.waypoints.push((glyph, waypoint.at));
        }
    }
    let was_listed = old.is_some_and(|old| {
        old.marks.you.is_none()
            && old.level().settings().agents.iter().any(|agent| agent.name == AgentSpec::YOU)
    });
    if let Some(&Place::Cell(at)) =
        agents.iter().find(|agent| agent.name == AgentSpec::YOU).and_then(|you| you.at.as_ref())
    {
        marks.you =
            (!was_listed && legend.tile('@').is_none() && is_bare(at, &letters)).then_some(at);
    }
    marks
}

/// The glyph to write for each cell: the old one if its meaning is unchanged, and otherwise the
/// author's usual glyph for the new meaning. Any new glyphs are added to `legend`.
fn drawing(
    level: &Level,
    old: Option<&TextMap>,
    marks: &Marks,
    legend: &mut Legend,
    detail: Detail,
) -> Plan {
    let (new_plan, old_plan) = (level.plan(), old.map(|old| old.level().plan()));
    let given = legend.clone();
    let meaning = |glyph| given.meaning(glyph);
    let costed = level.settings().costed_glyphs();
    let is_alike = |a: char, b: char| {
        a == b || meaning(a) == meaning(b) && !costed.contains(&a) && !costed.contains(&b)
    };
    let mut authors = old_plan.map(Plan::census).unwrap_or_default();
    authors.sort_unstable_by_key(|&(_, count, first)| (Reverse(count), first.y, first.x));
    let mut choices = HashMap::new();
    let mut choose = |glyph: char, was: Option<char>| {
        *choices.entry((glyph, was)).or_insert_with(|| {
            let own = authors.iter().map(|entry| entry.0);
            let mut candidates =
                was.into_iter().chain(own.clone().find(|&own| own == glyph)).chain(own);
            candidates.find(|&candidate| is_alike(candidate, glyph)).unwrap_or(glyph)
        })
    };
    let mut visible = HashMap::new();
    let mut plan = Plan::from_fn(level.size(), |cell| {
        let glyph = new_plan.glyph(cell);
        let was = old_plan.filter(|old| old.size().contains(cell)).map(|old| old.glyph(cell));
        let glyph = if old.is_none() || was == Some(glyph) { glyph } else { choose(glyph, was) };
        if detail < Detail::NoSpaces || !matches!(glyph, ' ' | Plan::BLANK) {
            return glyph;
        }
        *visible.entry(glyph).or_insert_with(|| {
            meaning(glyph).map_or(glyph, |meaning| legend.visible_glyph_for(&meaning))
        })
    });
    let drawn = marks.waypoints.iter().map(|&(glyph, cell)| (cell, glyph));
    let drawn = drawn.chain(marks.you.map(|cell| (cell, '@')));
    for (cell, glyph) in marks.labels.iter().flat_map(Label::cells).chain(drawn) {
        plan.set(cell, glyph);
    }
    plan
}

/// The plan as lines of text. Each keeps the indent and the trailing text of the `old` row of the
/// same index.
fn rows(plan: &Plan, text: &str, old: &[Range<usize>], layout: Layout) -> String {
    let indent = |row: &str| row.chars().take(layout.indent).collect::<String>();
    let usual = old.iter().map(|row| &text[row.clone()]).find(|row| !row.trim().is_empty());
    let line = |y: i32| {
        let (row, rest) = old.get(y as usize).map_or(("", ""), |row| {
            (&text[row.clone()], text[row.end..].split('\n').next().unwrap_or_default())
        });
        let mut new = indent(if row.trim().is_empty() { usual.unwrap_or_default() } else { row });
        new.push_str(&" ".repeat(layout.shift(y)));
        let drawn = plan.row(y).iter().rposition(|&glyph| glyph != Plan::BLANK);
        for (x, &glyph) in plan.row(y)[..drawn.map_or(0, |last| last + 1)].iter().enumerate() {
            new.extend((x > 0 && layout.pitch > 1).then_some(' '));
            new.push(if glyph == Plan::BLANK { ' ' } else { glyph });
        }
        if new.trim_end() == row.trim_end() {
            [row, rest].concat()
        } else if new.ends_with(' ') && drawn.is_some() {
            [&new, rest].concat()
        } else {
            [new.trim_end(), &row[row.trim_end().len()..], rest].concat()
        }
    };
    (0..plan.size().height()).map(line).collect::<Vec<_>>().join("\n")
}
