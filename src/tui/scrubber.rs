//! The timeline's row of the screen: the run from end to end, with its events marked.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};

use super::action::Action;
use super::paint::Surface;
use super::stage::{Entry, Stage, ticks};

/// Each column is a button, for its event if it has one, and else for its share of the time.
pub(super) fn draw(stage: &Stage, area: Rect, surface: &mut Surface) {
    let (now, end, theme) = (stage.sim.ticks(), stage.timeline.end(), surface.theme);
    let total = format!(" {} ", ticks::moment(end));
    let elapsed = format!("{:>1$} ", ticks::moment(now), total.len() - 1).fg(theme.amber);
    let rest = surface.line(area, elapsed, Action::Seek(0));
    let track = Rect { width: rest.width.saturating_sub(total.len() as u16), ..rest };
    let after = Rect { x: track.right(), width: rest.width - track.width, ..rest };
    surface.line(after, total.fg(theme.dim), Action::Seek(end));
    if track.is_empty() {
        return;
    }

    let last = u64::from(track.width - 1);
    let column_of = |tick: u64| ((tick.min(end) * last + end / 2) / end.max(1)) as usize;
    let mut marks: Vec<Option<&Entry>> = vec![None; track.width.into()];
    for entry in stage.timeline.log.entries() {
        let mark = &mut marks[column_of(entry.tick)];
        if mark.is_none_or(|other| other.rank < entry.rank) {
            *mark = Some(entry);
        }
    }
    for ((column, mark), place) in marks.into_iter().enumerate().zip(track.columns()) {
        let (glyph, style) = match mark {
            Some(entry) if column == column_of(now) => (entry.mark, theme.badge(theme.amber)),
            Some(entry) => (entry.mark, Style::new().fg(entry.tone.colour(&theme)).bold()),
            None if column == column_of(now) => ('●', theme.amber.into()),
            None if column < column_of(now) => ('─', theme.amber.into()),
            None => ('─', theme.wall.into()),
        };
        surface.buffer[place.as_position()].set_char(glyph).set_style(style);
        let moment = mark.map_or(column as u64 * end / last.max(1), |entry| entry.tick);
        surface.button(place, Action::Seek(moment));
    }
}
