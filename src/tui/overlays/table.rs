//! The waypoint table, in the sidebar.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::action::Action;
use crate::tui::paint::{Panel, clipped};
use crate::tui::stage::Stage;

/// Up to `most` rows of the table, with the one in use among them.
pub(crate) fn table(stage: &Stage, panel: &mut Panel, most: usize) {
    let (navigator, theme, width) = (stage.navigator(), panel.theme, panel.width());
    let rooms = navigator.rooms();
    let in_use = stage.agent().journey().and_then(|journey| journey.table_entry);
    let others = rooms.len().saturating_sub(1);
    // A table that is too long to show whole starts with the row in use, and wraps round.
    let in_row = in_use.map(|entry| entry.0).or_else(|| navigator.room_at(stage.agent_cell()));
    let first = in_row.filter(|_| rooms.len() * others > panel.height().min(most)).unwrap_or(0);
    let widest = rooms.iter().map(|room| room.name.trim_start_matches("Room ").width()).max();
    let letters = widest.unwrap_or(0).min((width - width.min(12)) / 2).max(1);
    panel.heading("Table");
    let place = in_use.map_or(0, |(from, to)| to - usize::from(to > from));
    let skipped = (place + 1).saturating_sub(most);
    panel.list((rooms.len() * others).saturating_sub(skipped).min(most), |row| {
        let index = row + skipped;
        let from = (first + index / others) % rooms.len();
        let to = index % others + usize::from(index % others >= from);
        let is_marked = in_use == Some((from, to));
        let (start, end) =
            (short_name(&rooms[from].name, letters), short_name(&rooms[to].name, letters));
        let names = navigator.entry(&rooms[from], &rooms[to]).ok().and_then(|it| it.waypoints);
        let sequence = names.map(|it| short_sequence(it, width.saturating_sub(2 * letters + 2)));
        let colour = if sequence.is_some() { theme.cyan } else { theme.red };
        let line = Line::from(vec![
            Span::styled(
                if index.is_multiple_of(others) || row == 0 || is_marked {
                    start
                } else {
                    " ".repeat(letters)
                },
                theme.text,
            ),
            format!("{}{end} ", if is_marked { '▸' } else { ' ' }).fg(theme.dim),
            sequence.unwrap_or_else(|| "none".to_owned()).fg(colour),
        ]);
        let spans = line.spans.into_iter().map(|span| {
            span.patch_style(if is_marked { theme.badge(theme.amber) } else { Style::new() })
        });
        (spans.collect(), Some(Action::Room(to)))
    });
}

/// A room's name in so many columns. One that ends in a number keeps that.
fn short_name(name: &str, columns: usize) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = &name[stem.len()..];
    let stem = if stem == "Room " { "" } else { stem };
    let short = clipped(&format!("{stem:columns$}  "), columns.saturating_sub(number.len()) + 1)
        .replace('…', "");
    let short = if name.width() <= columns {
        name.to_owned()
    } else {
        short.trim_end().to_owned() + number
    };
    format!("{short}{}", " ".repeat(columns.saturating_sub(short.width())))
}

/// A sequence in so many columns, with whole waypoints left out of its middle if need be.
fn short_sequence(mut names: Vec<&str>, columns: usize) -> String {
    let last = names.pop().unwrap_or_default();
    let with = |count: usize| {
        let gap = if count < names.len() {
            "…"
        } else if count > 0 {
            "-"
        } else {
            ""
        };
        format!("{}{gap}{last}", names[..count].join("-"))
    };
    (0..=names.len().min(columns))
        .rev()
        .map(with)
        .find(|text| text.width() <= columns)
        .unwrap_or_else(|| with(0))
}
