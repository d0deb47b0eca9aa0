//! The waypoint table, in the sidebar.

use bungalow::navigator::Navigator;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::tui::action::Action;
use crate::tui::paint::{Panel, padded};
use crate::tui::stage::{Stage, TableRow};

/// The most rooms whose table is shown whole. A larger table is shown a page at a time.
const MAX_ROOMS: usize = 16;
/// How many rows a page has. They all start from the same room.
const PAGE: usize = 64;

/// The `(from, to)` rooms of the row that the chosen agent is following. If it follows none, `from`
/// is the room that it is in, and `to` is 0.
fn current(stage: &Stage, navigator: &Navigator) -> (usize, usize) {
    let in_use = stage.agent().journey().and_then(|journey| journey.table_entry);
    in_use.unwrap_or_else(|| (navigator.room_at(stage.agent_cell()).unwrap_or(0), 0))
}

pub(super) fn prepare(stage: &mut Stage) {
    let Some(navigator) = stage.graph() else { return };
    let (from, to) = current(stage, navigator);
    let page = (navigator.rooms().len() > MAX_ROOMS).then_some((from, to / PAGE * PAGE));
    stage.insights.table.want(stage.sim.navigator(), page, rows);
}

fn rows(navigator: &Navigator, page: Option<(usize, usize)>) -> Vec<TableRow> {
    let rooms = navigator.rooms();
    let (starts, ends) =
        page.map_or((0..MAX_ROOMS, 0..MAX_ROOMS), |(from, to)| (from..from + 1, to..to + PAGE));
    let pairs = starts.flat_map(|from| ends.clone().map(move |to| (from, to)));
    let row = |(from, to): (usize, usize)| {
        let names =
            navigator.entry(rooms.get(from)?, rooms.get(to)?).ok().and_then(|it| it.waypoints);
        let waypoints = names.map(|names| names.into_iter().map(str::to_owned).collect());
        Some(TableRow { from, to, waypoints })
    };
    pairs.filter(|(from, to)| from != to).filter_map(row).collect()
}

/// Adds up to `most` rows of the table to the sidebar, with the one in use among them.
pub(crate) fn table(stage: &Stage, panel: &mut Panel, most: usize) {
    let navigator = stage.navigator();
    let theme = panel.theme;
    let width = panel.width();
    panel.heading("Table");
    let Some(rows) = stage.insights.table.get() else { return panel.pending() };
    let in_use = stage.agent().journey().and_then(|journey| journey.table_entry);
    // A table that is too long to show whole starts with the rows from the room in use, and wraps round.
    let (room, fitting) = (current(stage, navigator).0, panel.height().min(most));
    let first = rows.iter().position(|row| row.from == room).filter(|_| rows.len() > fitting);
    let marked = rows.iter().position(|row| Some((row.from, row.to)) == in_use).unwrap_or(0);
    let first = first.unwrap_or(0).max((marked + 1).saturating_sub(most));
    let rooms = navigator.rooms();
    let widest = rooms.iter().map(|room| room.name.trim_start_matches("Room ").width()).max();
    let letters = widest.unwrap_or(0).min((width - width.min(12)) / 2).max(1);
    let mut above = None;
    for &TableRow { from, to, ref waypoints } in
        rows[first..].iter().chain(&rows[..first]).take(most)
    {
        let is_marked = in_use == Some((from, to));
        let start =
            if above.replace(from) != Some(from) || is_marked { &rooms[from].name } else { "" };
        let (start, end) = (short_name(start, letters), short_name(&rooms[to].name, letters));
        let sequence = waypoints.as_ref().map_or("none".fg(theme.red), |names| {
            short_sequence(names, width.saturating_sub(2 * letters + 2)).fg(theme.cyan)
        });
        let mark = if is_marked { '▸' } else { ' ' };
        let spans = [start.fg(theme.text), format!("{mark}{end} ").fg(theme.dim), sequence];
        let style = if is_marked { theme.badge(theme.amber) } else { Style::new() };
        panel.button(Line::from_iter(spans.map(|span| span.patch_style(style))), Action::Room(to));
    }
}

/// A room's name, cut or padded to `columns`. A number at its end is kept.
fn short_name(name: &str, columns: usize) -> String {
    if name.width() <= columns {
        return padded(name, columns);
    }
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let (stem, number) = (if stem == "Room " { "" } else { stem }, &name[stem.len()..]);
    let stem = stem.unicode_truncate(columns.saturating_sub(number.len())).0;
    padded(&(stem.trim_end().to_owned() + number), columns.max(number.len()))
}

/// Waypoints' names joined to fit in `columns`, with whole names left out of the middle if need be.
fn short_sequence(names: &[String], columns: usize) -> String {
    let Some((last, others)) = names.split_last() else { return String::new() };
    let with = |count: usize| {
        if count == others.len() {
            names.join("-")
        } else {
            format!("{}…{last}", others[..count].join("-"))
        }
    };
    let mut forms = (0..=others.len().min(columns)).rev().map(with);
    forms.find(|text| text.width() <= columns).unwrap_or_else(|| with(0))
}
