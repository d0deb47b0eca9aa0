//! Writes the names, each where it covers no mark and no other name.

use bungalow_core::grid::{Grid, Kind, Point};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Label, LabelKind, Rounded, escaped};
use super::palette::PAPER;

/// The most labels to place, and marks to avoid. More could not be read, and each label is tested
/// against all the others.
const MAX_LABELS: usize = 1000;
/// The most characters of a label.
const MAX_CHARS: usize = 40;
/// The least font size, in pixels.
const MIN_FONT: f64 = 10.0;
/// How much worse it is for a label to cover a mark or another label than to lie on a wall.
const OVERLAP_PENALTY: f64 = 20.0;
/// The font size that labels are set in before they are scaled, as `picture` declares it.
const SET_FONT: f64 = 20.0;

/// A box, by its centre and half its size.
#[derive(Clone, Copy)]
struct Rect {
    centre: Point,
    half: Point,
}

impl Rect {
    fn overlap(self, other: Self) -> f64 {
        let (apart, reach) = (self.centre - other.centre, self.half + other.half);
        (reach.x - apart.x.abs()).max(0.0) * (reach.y - apart.y.abs()).max(0.0)
    }
}

/// About how wide a text is, at a font size of 1.
pub(super) fn width(text: &str) -> f64 {
    text.width() as f64 * 0.6
}

/// Cuts a text to `most` characters, with an ellipsis if it was longer.
pub(super) fn shortened(text: &str, most: usize) -> String {
    let cut = text.char_indices().nth(most).map(|(end, _)| format!("{}…", &text[..end]));
    cut.unwrap_or_else(|| text.to_owned())
}

/// A penalty for the wall cells along the middle of a box, where a name is hard to read.
fn on_walls(grid: &Grid, Rect { centre, half }: Rect) -> f64 {
    let [from, to] =
        [-half.x, half.x].map(|x| grid.geometry().to_cells(centre + Point::new(x, 0.0)));
    let cells = grid.geometry().line(from, to);
    cells.filter(|&cell| grid.tile(cell).kind() == Kind::Wall).count() as f64 * half.y
}

pub(super) fn write(canvas: &mut Canvas, grid: &Grid) {
    let mut labels = std::mem::take(&mut canvas.labels);
    let unit = canvas.unit;
    labels.sort_by_key(|label| label.kind);
    let marks = canvas.marks.iter().take(MAX_LABELS);
    let mut taken: Vec<_> =
        marks.map(|&at| Rect { centre: at, half: Point::new(0.4, 0.4) * unit }).collect();
    let last = canvas.corners[1] + Point::new(0.5, 0.5);
    for Label { text, at, kind, colour } in labels.into_iter().take(MAX_LABELS) {
        let text = shortened(&text, MAX_CHARS);
        let is_room = kind == LabelKind::Room;
        let font = f64::max(if is_room { 0.6 } else { 0.45 }, MIN_FONT / canvas.scale);
        let half = Point::new(width(&text) * font * if is_room { 0.55 } else { 0.5 }, font * 0.55);
        let (dx, dy) = (half.x + 0.48 * unit, half.y + 0.45 * unit);
        let shifts = [(0.0, 0.0), (0.0, -dy), (0.0, dy), (dx, 0.0), (-dx, 0.0)];
        let corners = [(dx, -dy), (dx, dy), (-dx, -dy), (-dx, dy)].map(|(x, y)| (x * 0.8, y));
        let spaces = shifts.into_iter().chain(corners).skip((!is_room).into()).map(|shift| {
            let inside = |at: f64, half: f64, end: f64| at.min(end - half).max(half - 1.0);
            let centre = at + shift.into();
            let (x, y) = (inside(centre.x, half.x, last.x), inside(centre.y, half.y, last.y));
            Rect { centre: Point::new(x, y), half }
        });
        let covered = |space: Rect| (taken.iter().map(|&it| space.overlap(it)).sum::<f64>(), space);
        let penalty =
            |&(overlap, space): &(f64, Rect)| OVERLAP_PENALTY * overlap + on_walls(grid, space);
        let best = spaces.map(covered).min_by(|a, b| penalty(a).total_cmp(&penalty(b)));
        let Some((overlap, space)) = best else { continue };
        if overlap > 0.0 && kind == LabelKind::Detail {
            continue;
        }
        taken.push(space);
        // Some programs round a font size, so the text is set large and scaled down.
        let place = format!(
            r#"transform="translate({} {}) scale({:.4})"{}"#,
            Rounded(space.centre.x),
            Rounded(space.centre.y + font * 0.35),
            font / SET_FONT,
            if is_room { r#" font-weight="bold""# } else { "" }
        );
        let text = escaped(&text);
        canvas.draw(format_args!(
            r#"<g {place}><text aria-hidden="true" fill="{PAPER}" stroke="{PAPER}" stroke-width="5" opacity=".85">{text}</text><text fill="{colour}">{text}</text></g>"#
        ));
    }
}
