//! How the screen is divided among the map, the sidebar and the lines above and below them.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Rect};

/// A sidebar of at least this many columns and rows is filled unasked.
const ROOMY: (u16, u16) = (26, 26);

/// The least and the most columns of each half of a sidebar that is in two.
const HALF: (u16, u16) = (33, 42);

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::tui) struct Layout {
    pub(super) title: Rect,
    pub(super) caption: Rect,
    pub(in crate::tui) map: Rect,
    pub(in crate::tui) sidebar: Rect,
    /// A second column, for the agents and the log.
    pub(super) aside: Rect,
    pub(in crate::tui) timeline: Rect,
    pub(super) message: Rect,
    pub(super) hints: Rect,
}

impl Layout {
    /// Unless the user has said, there is a sidebar where there is room for one.
    pub(in crate::tui) fn new(
        area: Rect,
        sidebar: Option<bool>,
        has_timeline: bool,
        caption: u16,
    ) -> Self {
        let line = |least| Length((area.height >= least).into());
        let timeline = if has_timeline { line(4) } else { Length(0) };
        let [title, caption, body, message, timeline, hints] =
            Split::vertical([line(5), Length(caption), Fill(1), line(3), timeline, line(7)])
                .areas(area);
        let width =
            if sidebar.unwrap_or(area.width >= 56) { (area.width / 4).clamp(22, 44) } else { 0 };
        let [map, sidebar] = Split::horizontal([Fill(1), Length(width)]).areas(body);
        Self { title, caption, map, sidebar, aside: Rect::ZERO, timeline, message, hints }
    }

    pub(in crate::tui) const fn is_roomy(&self) -> bool {
        self.sidebar.width >= ROOMY.0 && self.sidebar.height >= ROOMY.1
    }

    /// Gives the sidebar a second column, if the level leaves room for one.
    pub(in crate::tui) fn beside_level(self, columns: i32) -> Self {
        let body = self.map.union(self.sidebar);
        let half = ((i32::from(body.width) - columns - 2) / 2).clamp(0, HALF.1.into()) as u16;
        if self.sidebar.is_empty() || half < HALF.0 || body.height < ROOMY.1 {
            return self;
        }
        let [map, sidebar, aside] =
            Split::horizontal([Fill(1), Length(half), Length(half)]).areas(body);
        Self { map, sidebar, aside, ..self }
    }
}
