//! Words on the map, which are shown whole in a clear place or not at all.

use ratatui::text::Line;

/// What has been drawn on a character, from the least important to the most. A label may cover only
/// the less important.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Drawn {
    Ground,
    Line,
    Mark,
}

/// Some columns of one row of the screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowSpan {
    pub(crate) left: i32,
    pub(crate) row: i32,
    pub(crate) width: i32,
}

#[derive(Default)]
pub(crate) struct Label {
    /// Alternative texts for the label, each with the spans where it may go. Both lists are in
    /// order of preference.
    pub(crate) forms: Vec<(Line<'static>, Vec<RowSpan>)>,
    /// Whether the label may be drawn over a line or a path.
    pub(crate) covers_lines: bool,
    /// The sign that the label names, with its column and row. If something has covered the sign,
    /// the label is not drawn.
    pub(crate) sign: Option<(&'static str, (i32, i32))>,
}

impl Label {
    /// The best form that has a clear place, and that place: as near a span's middle as it can be.
    pub(super) fn place(
        &self,
        drawn_at: impl Fn((i32, i32)) -> Drawn,
    ) -> Option<(&Line<'static>, (i32, i32))> {
        let most = if self.covers_lines { Drawn::Line } else { Drawn::Ground };
        self.forms.iter().find_map(|(line, spans)| {
            let width = line.width() as i32;
            // A label with no sign of its own keeps a column away from other marks, or they would
            // read as one word.
            let is_apart = |left, row| {
                self.sign.is_some()
                    || [left - 1, left + width].iter().all(|&x| drawn_at((x, row)) < Drawn::Mark)
            };
            let spot = spans.iter().filter(|it| it.width >= width).find_map(|span| {
                let spare = span.width - width;
                // From the middle outwards, to the right and the left in turn.
                let shifts = (0..=spare + 1).map(|n| spare / 2 + (n + 1) / 2 * (n % 2 * 2 - 1));
                shifts
                    .filter(|shift| (0..=spare).contains(shift))
                    .map(|shift| (span.left + shift, span.row))
                    .filter(|&(left, row)| is_apart(left, row))
                    .find(|&(left, row)| (left..left + width).all(|x| drawn_at((x, row)) <= most))
            });
            Some((line, spot?))
        })
    }
}
