//! A game's doors and joined edges, each with where it leads, and the places that its maker named.

use bungalow::grid::{Area, Cell, Point, Side};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::terrain::arrow;
use crate::tui::paint::{Canvas, Label, RowSpan, Theme, clipped, mix};
use crate::tui::stage::{Exit, Leads, Stage};

/// The most columns of a name on the map.
const MAX_NAME_COLUMNS: usize = 22;
/// Places' names are written only if the view has this many characters for each place in it.
const SCREEN_AREA_PER_NAME: usize = 300;
/// Exits to one map that are no further apart than this have one label: a wide gate, or a whole edge.
const MAX_GROUP_GAP: i32 = 2;

/// An exit's sign, and its colour.
pub(crate) fn exit_sign(exit: &Exit, theme: &Theme) -> (&'static str, Color) {
    match (&exit.leads, exit.edge) {
        (Leads::Broken(_), _) => ("×", theme.red),
        (Leads::Unknown, _) => ("?", mix(theme.violet, theme.dim, 0.6)),
        (Leads::To(_), Some(side)) => (arrow(side), theme.violet),
        (Leads::To(_), None) => ("∩", theme.violet),
    }
}

/// Draws the exits of the map on show. Those that a route takes are lit, given the ends of its
/// portals in order.
pub(super) fn exits(stage: &Stage, canvas: &mut Canvas, ends: &[Cell], lit: Color) {
    let theme = canvas.theme;
    for group in groups(&stage.shown.exits) {
        let is_taken = |exit: &Exit| {
            let reach = if exit.edge.is_some() { 0 } else { MAX_GROUP_GAP };
            ends.array_windows()
                .any(|&[from, to]| exit.landing() == Some(to) && exit.steps_from(from) <= reach)
        };
        for &exit in &group {
            let (sign, own) = exit_sign(exit, &theme);
            draw(exit, sign, if is_taken(exit) { lit } else { own }, canvas);
        }
        let in_view = |it: &&Exit| canvas.shows(it.area.first) || canvas.shows(it.area.last);
        let shown: Vec<_> = group.iter().copied().filter(in_view).collect();
        let Some(exit) = shown.get(shown.len() / 2).filter(|it| it.leads != Leads::Unknown) else {
            continue;
        };
        let colour =
            if group.iter().any(|it| is_taken(it)) { lit } else { exit_sign(exit, &theme).1 };
        let name = clipped(&exit.destination, MAX_NAME_COLUMNS).fg(colour);
        // A short group is labelled as a whole, and a long edge at its middle.
        let whole = Area { first: shown[0].area.first, last: shown[shown.len() - 1].area.last };
        let is_short =
            whole.first.x <= whole.last.x && whole.first.y <= whole.last.y && shown.len() <= 4;
        label(stage, canvas, if is_short { whole } else { exit.area }, vec![name]);
    }
}

/// Groups neighbouring exits that lead to the same map, which a player sees as one way out.
fn groups(exits: &[Exit]) -> Vec<Vec<&Exit>> {
    let mut groups: Vec<Vec<&Exit>> = Vec::new();
    for exit in exits {
        let goes_with = |other: &&Exit| {
            (&other.destination, other.edge, other.landing().is_some())
                == (&exit.destination, exit.edge, exit.landing().is_some())
                && other.steps_from(exit.area.first).min(other.steps_from(exit.area.last))
                    <= MAX_GROUP_GAP
        };
        match groups.iter_mut().rev().find(|group| group.iter().rev().any(goes_with)) {
            Some(group) => group.push(exit),
            None => groups.push(vec![exit]),
        }
    }
    groups
}

fn draw(exit: &Exit, sign: &str, colour: Color, canvas: &mut Canvas) {
    let theme = canvas.theme;
    let paper = mix(theme.floor, colour, 0.4);
    for cell in exit.area.cells() {
        match exit.edge {
            _ if canvas.is_overview() => canvas.dot(cell, '+', colour),
            Some(_) => canvas.tint(cell, colour, 0.14, ' '),
            None => {
                canvas.fill(cell, if theme.lacks_backgrounds { "░░" } else { "  " }, colour, paper);
            }
        }
    }
    if canvas.is_overview() {
        return;
    }
    let middle = (Point::from(exit.area.first) + exit.area.last.into()) * 0.5;
    let ink = if theme.lacks_backgrounds || exit.edge.is_some() {
        colour
    } else {
        mix(colour, theme.text, 0.5)
    };
    let middle = if canvas.is_large() { middle } else { middle.cell().into() };
    canvas.text(middle, sign, Style::new().fg(ink).bold());
}

/// Marks each named place of the map on show. Where there are many, their names are left out and
/// only their numbers are written.
pub(super) fn places(stage: &Stage, canvas: &mut Canvas, shows_numbers: bool) {
    let theme = canvas.theme;
    let in_view =
        stage.shown.places.iter().filter(|it| !canvas.is_overview() && canvas.shows(it.cell));
    let places: Vec<_> = in_view.collect();
    let has_names = places.len() * SCREEN_AREA_PER_NAME <= canvas.camera.area().area() as usize;
    for place in places {
        let key = stage.shown.numbered.iter().position(|it| it.cell == place.cell);
        let colour = mix(theme.floor, theme.cyan, if key.is_some() { 1.0 } else { 0.6 });
        let tile = stage.grid().tile(place.cell);
        let has_sign = stage.goal_cell() == Some(place.cell)
            || stage.exit_at(place.cell).is_some()
            || !(tile.needs() | tile.gives()).is_empty();
        if !has_sign {
            canvas.text(place.cell, "◆", colour);
        }
        let key =
            key.filter(|_| shows_numbers).map(|it| format!("[{}]", it + 1).fg(theme.amber).bold());
        let gap = (key.is_some() && has_names).then(|| " ".into());
        let name = has_names.then(|| clipped(&place.name, MAX_NAME_COLUMNS).fg(colour));
        label(stage, canvas, place.cell.into(), [key, gap, name].into_iter().flatten().collect());
    }
}

/// Asks for words beside a rectangle of cells: off the map if that is near, and else over a bare wall.
fn label(stage: &Stage, canvas: &mut Canvas, area: Area, words: Vec<Span<'static>>) {
    let Area { first, last } = area;
    let is_hidden = !stage.is_explored(first) && !stage.is_explored(last);
    if canvas.is_overview() || is_hidden || words.is_empty() {
        return;
    }
    let line = Line::from(words).bg(canvas.theme.background);
    let (top, bottom) = (canvas.row_of(first, 0), canvas.row_of(last, canvas.cell_size().1 - 1));
    let (width, right) = (line.width() as i32, bottom.left + bottom.width);
    let (middle, row) = ((top.left + right - width) / 2, top.row.midpoint(bottom.row));
    let mut sides = [
        (Side::Top.of(first), middle, top.row - 1),
        (Side::Bottom.of(last), middle, bottom.row + 1),
        (Side::Right.of(last), right + 1, row),
        (Side::Left.of(first), top.left - width - 1, row),
    ];
    let is_scenery = |cell| !stage.is_floor(cell) && stage.level().tile_name(cell).is_some();
    sides.sort_by_key(|&(cell, ..)| {
        stage.bounds().contains(cell).then(|| (is_scenery(cell), stage.is_floor(cell)))
    });
    let exact = sides.map(|(_, left, row)| RowSpan { left, row, width });
    // Near the edge of the screen, the label may have to slide sideways to fit.
    let slack = width / 2;
    let (left, width) = (middle - slack, width + 2 * slack);
    let loose = [top.row - 1, bottom.row + 1].map(|row| RowSpan { left, row, width });
    canvas.label(Label { forms: vec![(line, [&exact[..], &loose].concat())], ..Label::default() });
}
