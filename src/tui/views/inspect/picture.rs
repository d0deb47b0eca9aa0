//! A search on the map: what it has visited, its frontier, the arrows to parents and the path.

use bungalow::grid::Cell;
use bungalow::search::{Method, Node, Pathfinder, Search};
use ratatui::style::Color;

use super::sketch::Sketch;
use crate::tui::paint::{Canvas, arrow, mix};
use crate::tui::scene::{self, RouteLine};
use crate::tui::stage::Stage;

/// The number that a large cell shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeValue {
    F,
    G,
    H,
}

impl NodeValue {
    pub(super) const fn next(self) -> Self {
        [Self::G, Self::H, Self::F][self as usize]
    }

    pub(super) const fn name(self) -> &'static str {
        ["f", "g", "h"][self as usize]
    }

    /// The value as text for a cell that is `columns` wide. It has a decimal only in a wide cell,
    /// and only if that leaves a column free.
    fn text(self, node: Node, columns: i32) -> String {
        let value = [node.g + node.h, node.g, node.h][self as usize];
        let fine = format!("{value:.1}");
        if columns > 4 && (fine.len() as i32) < columns { fine } else { format!("{value:.0}") }
    }
}

pub(super) fn sketch(sketch: &Sketch, canvas: &mut Canvas) {
    let theme = canvas.theme;
    for (cell, tile) in canvas.cells().filter_map(|cell| Some((cell, sketch.get(cell)?))) {
        // A drawn wall is told from the level's own by its grain and its colour.
        let (glyphs, ink, paper) = if tile.is_walkable() {
            scene::appearance(tile, None, &theme)
        } else {
            ("▓▓", mix(theme.wall, theme.violet, 0.45), theme.wall)
        };
        canvas.fill(cell, glyphs, ink, paper);
    }
}

pub(super) fn nodes(search: &Search, finder: &Pathfinder, value: NodeValue, canvas: &mut Canvas) {
    let (theme, geometry) = (canvas.theme, finder.grid().geometry());
    let nodes: Vec<_> =
        canvas.cells().filter_map(|cell| Some((cell, search.node(finder, cell)?))).collect();
    let dearest = nodes.iter().map(|(_, node)| node.g).fold(1.0, f64::max);
    for (cell, node) in nodes {
        let parent = node.parent.filter(|_| !canvas.is_overview());
        let back = parent.map_or("", |parent| arrow(geometry.between(cell, parent)));
        let (mark, colour, amount) = match (node.visited, search.method()) {
            (false, _) => ("o", theme.green, 0.3),
            (true, Method::Hierarchy) => ("x", theme.blue, 0.3),
            (true, _) => (back, theme.blue, 0.22 + 0.25 * node.g / dearest),
        };
        canvas.tint(cell, colour, amount, mark.chars().next().unwrap_or('·'));
        let ink = if node.visited { mix(colour, theme.text, 0.45) } else { colour };
        if has_figures(canvas) {
            let mark = if node.visited { mark } else { &format!("{mark}{back}") };
            write_in(canvas, cell, &value.text(node, canvas.cell_size().0), mark, ink);
        } else if let Some(mark) = mark.chars().next() {
            canvas.dot(cell, mark, ink);
            // Mud stays in sight beside the mark.
            if canvas.cell_size().0 == 2 && finder.grid().tile(cell).cost() > 1.0 {
                let (column, row) = canvas.camera.project(cell);
                canvas.write((column + 1, row), "~", theme.wood);
            }
        }
    }
    if let Some(&next) = search.queue(finder, 1).first() {
        canvas.tint(next, theme.green, 0.2, '*');
        if has_figures(canvas) {
            canvas.caption(next, 1, "next", theme.badge(theme.green));
        } else {
            canvas.text(next, "o", theme.badge(theme.green));
        }
    }
}

pub(super) fn path(
    search: &Search,
    finder: &Pathfinder,
    value: NodeValue,
    colour: Color,
    stage: &Stage,
    canvas: &mut Canvas,
) {
    let cells = search.path().map_or(&[][..], |path| path.cells());
    for &cell in cells {
        if has_figures(canvas) {
            let figure = search.node(finder, cell).map(|it| value.text(it, canvas.cell_size().0));
            canvas.fill(cell, "  ", colour, mix(canvas.theme.floor, colour, 0.3));
            write_in(canvas, cell, &figure.unwrap_or_default(), "•", colour);
        } else {
            canvas.dot(cell, '•', colour);
        }
    }
    let portals = search.path().map_or(&[][..], |path| path.portals());
    let way = RouteLine::new(cells.iter().copied(), portals);
    scene::signs(stage, canvas, &way.signs_used(stage, stage.agent().keys()), colour);
}

/// Whether a cell has room for a number above its mark.
fn has_figures(canvas: &Canvas) -> bool {
    canvas.cell_size().1 > 1
}

fn write_in(canvas: &mut Canvas, cell: Cell, figure: &str, mark: &str, ink: Color) {
    canvas.caption(cell, 0, figure, canvas.theme.text);
    canvas.caption(cell, 1, mark, ink);
}
